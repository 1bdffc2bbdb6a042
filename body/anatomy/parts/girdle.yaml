# The right clavicle and scapula of a man of 1.78 m.
#
# Each bone's origin is its joint: the sternoclavicular and the acromioclavicular. The geometry is our own, drawn to
# textbook proportions. Soft springs and dampers of our own choosing stand for the ligaments. Two synergies keep the
# scapula within about a millimetre of its path on the ribs (scapulothoracic.yaml). In the first, a degree is one of
# the blade's upward turn, and the clavicle rises and draws back with it.
# Each mass includes the muscles on the bone.
format: 1

bones:
  clavicle_r:
    parent: sternum
    at: [-0.001, 0.008, 0.02]
    mass: 0.3
    centre_of_mass: [-0.028, 0.01, 0.068]
    inertia: [7.0e-4, 8.0e-4, 3.0e-4]
    joint:
      clavicle_protraction_r: {axis: y, range: [-42, 20], stiffness: 6, damping: 2}
      clavicle_elevation_r: {axis: -x, range: [-12, 25], stiffness: 15, damping: 2}
    shapes:
      - {tube: [[0, 0, 0, 0.0085], [-0.001, 0.005, 0.032, 0.006], [-0.021, 0.01, 0.068, 0.0055],
          [-0.051, 0.017, 0.102, 0.0055], [-0.063, 0.018, 0.138, 0.006]]}
  scapula_r:
    parent: clavicle_r
    at: [-0.063, 0.018, 0.138]
    mass: 0.7
    centre_of_mass: [-0.045, -0.055, -0.04]
    inertia: [1.8e-3, 1.2e-3, 1.7e-3]
    joint:
      # About the vertical, the normal to the blade, and the line of its spine. A positive tilt takes the top back.
      scapula_protraction_r: {axis: y, range: [-15, 40], stiffness: 3, damping: 1}
      scapula_upward_rotation_r: {axis: [-0.8, 0, 0.6], range: [-15, 62], stiffness: 3, damping: 1}
      scapula_tilt_r: {axis: [0.6, 0, 0.8], range: [-10, 30], stiffness: 3, damping: 1}
    shapes:
      # The blade, and the glenoid with its hollow.
      - {plate: [[-0.05, -0.016, -0.08, 0.004], [-0.028, -0.032, -0.033, 0.0035], [-0.017, -0.04, -0.012, 0.007],
          [-0.044, -0.084, -0.036, 0.0055], [-0.078, -0.144, -0.068, 0.0045], [-0.07, -0.052, -0.09, 0.004]]}
      - {ellipsoid: [0.012, 0.017, 0.006], at: [-0.016, -0.04, -0.007], orientation: [0, 25, 0]}
      - {ellipsoid: [0.025, 0.025, 0.025], at: [-0.004, -0.039, 0.02], carve: true}
      # The spine on its web, the acromion and the coracoid.
      - {plate: [[-0.07, -0.048, -0.086, 0.003], [-0.048, -0.026, -0.033, 0.003], [-0.029, -0.036, -0.028, 0.003]]}
      - {tube: [[-0.07, -0.046, -0.086, 0.004], [-0.048, -0.024, -0.033, 0.0055], [-0.026, -0.006, 0.007, 0.0065],
          [-0.004, -0.002, 0.012, 0.006]]}
      - {plate: [[-0.026, -0.005, 0.007, 0.004], [-0.02, -0.005, 0.025, 0.0035], [0.006, -0.003, 0.024, 0.0035],
          [0.004, -0.001, 0.01, 0.004]]}
      - {tube: [[-0.018, -0.03, -0.018, 0.0055], [-0.002, -0.019, -0.019, 0.005], [0.02, -0.026, -0.009, 0.0045]]}

synergies:
  shoulder_elevation_r:
    range: [-3, 58]
    posture_cost: 2
    moves: {clavicle_protraction_r: -0.42, clavicle_elevation_r: 0.193, scapula_protraction_r: 0.555,
      scapula_upward_rotation_r: 0.943, scapula_tilt_r: 0.37}
  shoulder_protraction_r:
    range: [-12, 10]
    posture_cost: 3
    moves: {clavicle_protraction_r: 1, clavicle_elevation_r: 0.048, scapula_protraction_r: 0.061,
      scapula_upward_rotation_r: -0.061, scapula_tilt_r: 0.052}

markers:
  acromion_r: {bone: scapula_r, point: [0, 0.018, 0.018]}
