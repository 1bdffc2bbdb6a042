# The bones of the right arm of a man of 1.78 m. With every coordinate at zero it hangs with the palm to the thigh.
#
# Each bone's origin is the centre of the joint above it. The geometry is our own, drawn to textbook proportions.
# Masses and inertias follow de Leva (1996), with the forearm shared between its two bones. The elbow has no carrying
# angle, and the hand is one bone in a loose grip. Joint springs and dampers are our own estimates.
format: 1

bones:
  humerus_r:
    parent: scapula_r
    at: [-0.004, -0.039, 0.02]
    mass: 2.03
    centre_of_mass: [0, -0.168, 0]
    inertia: [0.0135, 0.0042, 0.0135]
    joint:
      # Abduction stops short of 90°, where the other two axes would line up. Positive rotation is inward.
      shoulder_flexion_r: {axis: z, range: [-50, 135], stop: false, stiffness: 1.5, damping: 0.6}
      shoulder_abduction_r: {axis: -x, range: [-20, 80], rest: 8, stop: false, stiffness: 1.5, damping: 0.6}
      shoulder_rotation_r: {axis: y, range: [-25, 75], rest: 15, stop: false, stiffness: 2.5, damping: 0.6}
    shapes:
      # The head, and the greater and lesser tubercles.
      - {ellipsoid: [0.0225, 0.0225, 0.0225]}
      - {ellipsoid: [0.015, 0.018, 0.013], at: [0.001, -0.005, 0.011]}
      - {ellipsoid: [0.008, 0.011, 0.008], at: [0.016, -0.008, -0.002]}
      - {tube: [[0.001, -0.015, 0.003, 0.016], [0.001, -0.05, 0.002, 0.0105], [0, -0.13, 0.001, 0.01],
          [-0.002, -0.22, 0, 0.009], [-0.003, -0.262, 0, 0.009]]}
      # The flare to the epicondyles, the trochlea and the capitulum.
      - {plate: [[-0.003, -0.24, 0, 0.007], [-0.002, -0.289, 0.024, 0.0055], [-0.002, -0.29, -0.029, 0.006]]}
      - {tube: [[0, -0.295, -0.016, 0.012], [0, -0.295, -0.005, 0.0105], [0, -0.295, 0.004, 0.011]]}
      - {ellipsoid: [0.011, 0.011, 0.01], at: [0, -0.295, 0.016]}
  ulna_r:
    parent: humerus_r
    at: [0, -0.295, 0]
    mass: 0.62
    centre_of_mass: [-0.006, -0.105, -0.004]
    inertia: [0.0033, 6.0e-4, 0.0033]
    joint:
      elbow_flexion_r: {axis: z, range: [0, 145], rest: 10, stiffness: 0.5, damping: 0.3}
    shapes:
      # The olecranon and the shaft, the coronoid process, and the head with its styloid.
      - {tube: [[-0.015, 0.006, -0.006, 0.006], [-0.015, -0.01, -0.006, 0.007], [-0.009, -0.032, -0.007, 0.0085],
          [-0.012, -0.09, -0.007, 0.0065], [-0.014, -0.18, -0.004, 0.0055], [-0.014, -0.248, 0, 0.005]]}
      - {tube: [[-0.007, -0.026, -0.007, 0.008], [0.006, -0.016, -0.007, 0.004]]}
      - {ellipsoid: [0.0075, 0.008, 0.0075], at: [-0.014, -0.256, 0]}
      - {tube: [[-0.017, -0.258, 0.001, 0.003], [-0.018, -0.266, 0.001, 0.002]]}
  radius_r:
    parent: ulna_r
    at: [0, 0, 0.016]
    mass: 0.6
    centre_of_mass: [0.004, -0.142, -0.006]
    inertia: [0.0032, 6.0e-4, 0.0032]
    joint:
      # The axis runs from the head of the ulna to the capitulum.
      pronation_r: {axis: [0.014, 0.256, 0.016], range: [-80, 75], stiffness: 0.8, damping: 0.2, posture_cost: 3}
    shapes:
      # The head, the bowed shaft, the tuberosity, and the broad end with its styloid.
      - {ellipsoid: [0.0105, 0.005, 0.0105], at: [-0.001, -0.016, -0.001]}
      - {tube: [[-0.001, -0.019, -0.001, 0.0065], [-0.001, -0.048, -0.002, 0.006], [0.008, -0.13, -0.006, 0.0065],
          [0.008, -0.21, -0.013, 0.0065], [0.007, -0.248, -0.016, 0.0085]]}
      - {ellipsoid: [0.005, 0.009, 0.005], at: [-0.002, -0.048, -0.008]}
      - {ellipsoid: [0.014, 0.009, 0.0095], at: [0.007, -0.255, -0.016]}
      - {tube: [[0.015, -0.255, -0.016, 0.005], [0.018, -0.267, -0.016, 0.0025]]}
  hand_r:
    parent: radius_r
    at: [0, -0.272, -0.016]
    mass: 0.46
    centre_of_mass: [0.002, -0.062, -0.01]
    inertia: [8.0e-4, 5.0e-4, 1.1e-3]
    joint:
      # Positive deviation is toward the thumb.
      wrist_flexion_r: {axis: x, range: [-45, 45], stop: false, stiffness: 3, damping: 0.25, posture_cost: 10}
      wrist_deviation_r: {axis: z, range: [-25, 15], stiffness: 6, damping: 0.3, posture_cost: 10}
    shapes:
      # The carpals, and the pisiform.
      - {ellipsoid: [0.016, 0.007, 0.007], at: [0, -0.002, 0]}
      - {ellipsoid: [0.02, 0.008, 0.0075], at: [0.001, -0.015, 0]}
      - {ellipsoid: [0.004, 0.005, 0.004], at: [-0.014, -0.009, -0.009]}
      # Each finger from the base of its metacarpal, index first; then the thumb.
      - {tube: [[0.012, -0.024, 0.001, 0.0055], [0.018, -0.055, 0.003, 0.004], [0.025, -0.087, 0, 0.0062],
          [0.026, -0.104, -0.012, 0.004], [0.026, -0.118, -0.026, 0.005], [0.025, -0.114, -0.05, 0.004],
          [0.024, -0.1, -0.062, 0.003]]}
      - {tube: [[0.002, -0.025, 0.002, 0.0055], [0.004, -0.056, 0.005, 0.004], [0.005, -0.089, 0.002, 0.0064],
          [0.005, -0.108, -0.011, 0.004], [0.005, -0.123, -0.027, 0.0052], [0.005, -0.116, -0.054, 0.0042],
          [0.005, -0.1, -0.064, 0.003]]}
      - {tube: [[-0.007, -0.024, 0.001, 0.005], [-0.01, -0.053, 0.003, 0.0035], [-0.013, -0.083, 0, 0.0058],
          [-0.014, -0.101, -0.013, 0.0038], [-0.014, -0.114, -0.028, 0.0048], [-0.013, -0.106, -0.053, 0.004],
          [-0.012, -0.09, -0.062, 0.003]]}
      - {tube: [[-0.015, -0.022, 0, 0.005], [-0.022, -0.049, 0, 0.0033], [-0.029, -0.075, -0.004, 0.0052],
          [-0.031, -0.089, -0.014, 0.0034], [-0.032, -0.1, -0.026, 0.0043], [-0.03, -0.095, -0.044, 0.0036],
          [-0.028, -0.082, -0.053, 0.0027]]}
      - {tube: [[0.018, -0.017, -0.006, 0.006], [0.028, -0.032, -0.016, 0.0045], [0.037, -0.048, -0.027, 0.006],
          [0.04, -0.071, -0.046, 0.005], [0.036, -0.089, -0.058, 0.0035]]}

stops:
  # A load bends the wrist further back than its muscles can, as when the hand bears weight.
  wrist_r: {coordinate: wrist_flexion_r, range: [-75, 45], low_stiffness: 3000, high_stiffness: 3000}
  # The coupled stop is too soft to bear a fall.
  shoulder_flexion_r: {coordinate: shoulder_flexion_r, range: [-52, 137], low_stiffness: 3000, high_stiffness: 3000}
  shoulder_abduction_r: {coordinate: shoulder_abduction_r, range: [-22, 82], low_stiffness: 3000, high_stiffness: 3000}
  shoulder_rotation_r: {coordinate: shoulder_rotation_r, range: [-27, 77], low_stiffness: 3000, high_stiffness: 3000}
  shoulder_r: {coordinates: [shoulder_flexion_r, shoulder_abduction_r, shoulder_rotation_r]}

effectors:
  right_hand: {bone: hand_r, point: [0, -0.08, -0.03], radius: 0.04}

markers:
  shoulder_centre_r: {bone: humerus_r, fixed: true}
  elbow_centre_r: {bone: humerus_r, point: [0, -0.295, 0], fixed: true}
  lateral_elbow_r: {bone: humerus_r, point: [0, -0.29, 0.042]}
  medial_elbow_r: {bone: humerus_r, point: [0, -0.29, -0.047]}
  wrist_centre_r: {bone: radius_r, point: [0, -0.272, -0.016], fixed: true}
  radial_styloid_r: {bone: radius_r, point: [0.033, -0.262, -0.016]}
  ulnar_styloid_r: {bone: radius_r, point: [-0.033, -0.26, -0.016]}
  knuckle_r: {bone: hand_r, point: [0.02, -0.078, 0.02]}
