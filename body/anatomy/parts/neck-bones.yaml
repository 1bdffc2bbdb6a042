# The cervical spine, skull and eyes of a man of 1.78 m.
#
# Each bone's origin is the centre of the joint below it. Landmarks are on the right side. The geometry is our
# own, drawn to textbook proportions. A vertebra's mass includes its slice of the neck. Disc stiffness is about
# inverse to each joint's range.
format: 1
mirror: true

bones:
  c7:
    parent: thorax
    at: [0, 0, 0]
    mass: 0.28
    centre_of_mass: [0.002, 0.009, 0]
    inertia: &slice [2.6e-4, 5.0e-4, 2.6e-4]
    joint:
      c7_pitch: {axis: z, range: [-7, 6], stiffness: 41, damping: 0.82}
      c7_roll: {axis: x, range: [-6, 6], stiffness: 33, damping: 0.88}
      c7_yaw: {axis: y, range: [-5, 5], stiffness: 13, damping: 0.44}
    landmarks:
      front: [0.017, 0.010, 0.007]
      transverse: [0.000, 0.011, 0.033]
      articular: [-0.015, 0.009, 0.022]
      spinous: [-0.046, 0.006, 0.004]
    shapes:
      # The body, the arch, its articular pillars, and the transverse processes.
      - &body_and_arch
        - {ellipsoid: [0.0105, 0.0078, 0.0128], at: [0.003, 0.009, 0]}
        - {tube: [[0, 0.01, 0.008, 0.003], [-0.01, 0.01, 0.017, 0.0032], [-0.018, 0.009, 0.011, 0.003],
            [-0.024, 0.008, 0, 0.003]], mirror: true}
        - {ellipsoid: [0.0058, 0.0088, 0.0058], at: [-0.011, 0.009, 0.02], orientation: [0, 0, -20], mirror: true}
        - {tube: [[0.006, 0.011, 0.008, 0.0026], [0.007, 0.0105, 0.023, 0.0026], [0, 0.0095, 0.027, 0.0026],
            [-0.007, 0.01, 0.02, 0.0024]], mirror: true}
      - {tube: [[-0.023, 0.008, 0, 0.0035], [-0.044, 0.004, 0, 0.004]]}
  c6:
    parent: c7
    at: [0.0055, 0.0175, 0]
    mass: 0.24
    centre_of_mass: [0.002, 0.009, 0]
    inertia: *slice
    joint:
      c6_pitch: {axis: z, range: [-10, 9], stiffness: 29, damping: 0.58}
      c6_roll: {axis: x, range: [-8, 8], stiffness: 25, damping: 0.66}
      c6_yaw: {axis: y, range: [-6, 6], stiffness: 11, damping: 0.36}
    landmarks: &typical
      front: [0.016, 0.010, 0.007]
      anterior_tubercle: [0.008, 0.011, 0.024]
      transverse: [0.000, 0.010, 0.027]
      articular: [-0.014, 0.009, 0.022]
      spinous: [-0.035, 0.005, 0.004]
      # Where fascia holds the long muscles to the column.
      behind_deep: [-0.036, 0.010, 0.012]
      behind: [-0.046, 0.012, 0.015]
      behind_outer: [-0.040, 0.012, 0.032]
      beside: [-0.018, 0.010, 0.034]
      nape: [-0.056, 0.012, 0.030]
    shapes: &typical_shapes
      - *body_and_arch
      - {tube: [[-0.023, 0.008, 0, 0.003], [-0.03, 0.0055, 0.001, 0.0026],
          [-0.035, 0.004, 0.004, 0.0026]], mirror: true}
  c5:
    parent: c6
    at: [0.0035, 0.0175, 0]
    mass: 0.22
    centre_of_mass: [0.002, 0.009, 0]
    inertia: *slice
    joint:
      c5_pitch: {axis: z, range: [-11, 10], stiffness: 26, damping: 0.52}
      c5_roll: {axis: x, range: [-8, 8], stiffness: 25, damping: 0.66}
      c5_yaw: {axis: y, range: [-7, 7], stiffness: 10, damping: 0.32}
    landmarks: *typical
    shapes: *typical_shapes
  c4:
    parent: c5
    at: [0.002, 0.0175, 0]
    mass: 0.21
    centre_of_mass: [0.002, 0.009, 0]
    inertia: *slice
    joint:
      c4_pitch: {axis: z, range: [-11, 10], stiffness: 26, damping: 0.52}
      c4_roll: {axis: x, range: [-9, 9], stiffness: 22, damping: 0.58}
      c4_yaw: {axis: y, range: [-7, 7], stiffness: 10, damping: 0.32}
    landmarks: *typical
    shapes: *typical_shapes
  c3:
    parent: c4
    at: [0.0005, 0.0175, 0]
    mass: 0.21
    centre_of_mass: [0.002, 0.009, 0]
    inertia: *slice
    joint:
      c3_pitch: {axis: z, range: [-9, 9], stiffness: 30, damping: 0.6}
      c3_roll: {axis: x, range: [-9, 9], stiffness: 22, damping: 0.58}
      c3_yaw: {axis: y, range: [-7, 7], stiffness: 10, damping: 0.32}
    landmarks:
      <<: *typical
      hyoid: [0.048, -0.002, 0.009]
    shapes:
      - *typical_shapes
      # The hyoid.
      - {tube: [[0.047, -0.001, 0, 0.003], [0.044, -0.001, 0.011, 0.0026],
          [0.026, 0.003, 0.018, 0.0018]], mirror: true}
  c2:
    parent: c3
    at: [-0.001, 0.0175, 0]
    mass: 0.25
    centre_of_mass: [0.002, 0.010, 0]
    inertia: *slice
    joint:
      c2_pitch: {axis: z, range: [-7, 7], stiffness: 38, damping: 0.76}
      c2_roll: {axis: x, range: [-9, 9], stiffness: 22, damping: 0.58}
      c2_yaw: {axis: y, range: [-5, 5], stiffness: 13, damping: 0.44}
    landmarks:
      front: [0.015, 0.011, 0.005]
      transverse: [-0.001, 0.012, 0.027]
      spinous: [-0.039, 0.009, 0.005]
    shapes:
      - *body_and_arch
      - {tube: [[0.004, 0.012, 0, 0.0065], [0.005, 0.033, 0, 0.0042]]}
      - {ellipsoid: [0.009, 0.004, 0.009], at: [0.003, 0.018, 0.016], mirror: true}
      - {tube: [[-0.022, 0.01, 0, 0.0048], [-0.037, 0.008, 0.004, 0.0042]], mirror: true}
  c1:
    parent: c2
    at: [0.003, 0.027, 0]
    mass: 0.22
    centre_of_mass: [-0.004, 0.004, 0]
    inertia: *slice
    joint:
      c1_pitch: {axis: z, range: [-9, 10], stiffness: 28, damping: 0.56}
      c1_roll: {axis: x, range: [-4, 4], stiffness: 50, damping: 1.32}
      c1_yaw: {axis: y, range: [-44, 44], stiffness: 0.8, damping: 0.08}
    landmarks:
      front: [0.014, 0.004, 0.003]
      lateral_mass: [0.007, 0.003, 0.020]
      transverse: [-0.005, 0.002, 0.038]
      posterior_tubercle: [-0.035, 0.002, 0.004]
    shapes:
      - {tube: [[0.012, 0.004, 0, 0.0036], [0.007, 0.004, 0.016, 0.004], [-0.012, 0.003, 0.021, 0.0032],
          [-0.026, 0.003, 0.013, 0.003], [-0.032, 0.003, 0, 0.0036]], mirror: true}
      - {ellipsoid: [0.01, 0.007, 0.007], at: [0, 0.004, 0.019], mirror: true}
      - {tube: [[-0.002, 0.003, 0.02, 0.004], [-0.005, 0.002, 0.037, 0.0036]], mirror: true}
  skull:
    parent: c1
    at: [-0.004, 0.020, 0]
    mass: 4.3
    centre_of_mass: [0.017, 0.048, 0]
    inertia: [0.0207, 0.015, 0.0226]
    joint:
      skull_pitch: {axis: z, range: [-14, 18], stiffness: 15, damping: 0.3}
      skull_roll: {axis: x, range: [-6, 6], stiffness: 33, damping: 0.88}
      skull_yaw: {axis: y, range: [-4, 4], stiffness: 16, damping: 0.54}
    landmarks:
      basilar: [0.024, 0.013, 0.007]
      basilar_outer: [0.017, 0.010, 0.015]
      jugular: [0.000, 0.008, 0.037]
      mastoid: [-0.007, 0.002, 0.054]
      mastoid_back: [-0.018, 0.009, 0.053]
      nuchal_outer: [-0.042, 0.017, 0.047]
      nuchal_middle: [-0.062, 0.019, 0.030]
      nuchal_inner: [-0.068, 0.014, 0.011]
      protuberance: [-0.078, 0.026, 0.008]
      lower_nuchal_outer: [-0.043, 0.010, 0.032]
      lower_nuchal_middle: [-0.049, 0.006, 0.022]
      lower_nuchal_inner: [-0.052, 0.005, 0.008]
      chin: [0.082, -0.058, 0.008]
    shapes:
      # The vault, forehead, base and condyles.
      - {ellipsoid: [0.09, 0.066, 0.069], at: [0.003, 0.069, 0]}
      - {ellipsoid: [0.046, 0.05, 0.053], at: [0.046, 0.072, 0]}
      - {ellipsoid: [0.058, 0.032, 0.054], at: [-0.018, 0.036, 0]}
      - {tube: [[0.03, 0.024, 0, 0.011], [0.012, 0.012, 0, 0.008]]}
      - {ellipsoid: [0.01, 0.008, 0.006], at: [0.003, -0.002, 0.017], mirror: true}
      - {tube: [[-0.012, 0.024, 0.052, 0.01], [-0.007, 0.004, 0.053, 0.0055]], mirror: true}
      # The face, brow, cheek and its arch, and the bridge of the nose.
      - {ellipsoid: [0.036, 0.036, 0.052], at: [0.056, 0.038, 0]}
      - {ellipsoid: [0.029, 0.022, 0.027], at: [0.067, 0.001, 0]}
      - {tube: [[0.091, 0.058, 0, 0.006], [0.09, 0.061, 0.03, 0.0065], [0.08, 0.053, 0.051, 0.0055], [0.078, 0.03, 0.053, 0.006], [0.085, 0.018, 0.038, 0.0075], [0.089, 0.017, 0.017, 0.007]], mirror: true}
      - {tube: [[0.069, 0.02, 0.05, 0.0075], [0.045, 0.018, 0.06, 0.004],
          [0.012, 0.021, 0.058, 0.0045]], mirror: true}
      - {tube: [[0.09, 0.054, 0, 0.005], [0.099, 0.031, 0, 0.0045]]}
      # The orbits, the temples and the nose.
      - {ellipsoid: [0.024, 0.0155, 0.0168], at: [0.091, 0.04, 0.031], mirror: true, carve: true}
      - {ellipsoid: [0.026, 0.03, 0.009], at: [0.044, 0.04, 0.066], mirror: true, carve: true}
      - {ellipsoid: [0.02, 0.0135, 0.0085], at: [0.099, 0.015, 0], carve: true}
      # The jaw and its teeth, which are held shut in a body that has no jaw of its own.
      - unless: jaw
        shapes:
          - {tube: [[0.084, -0.054, 0, 0.008], [0.076, -0.053, 0.017, 0.0075], [0.05, -0.045, 0.033, 0.0065],
              [0.024, -0.035, 0.043, 0.0055]], mirror: true}
          - {tube: [[0.086, -0.039, 0, 0.006], [0.078, -0.038, 0.018, 0.0062],
              [0.048, -0.032, 0.03, 0.0062]], mirror: true}
          - {plate: [[0.024, -0.033, 0.043, 0.004], [0.047, -0.036, 0.034, 0.004], [0.045, 0.006, 0.045, 0.003],
              [0.03, -0.006, 0.047, 0.003], [0.015, 0.011, 0.051, 0.0048]], mirror: true}
          - {ellipsoid: [0.0033, 0.0048, 0.0033], at: [0.0905, -0.03, 0.004], mirror: true}
          - {ellipsoid: [0.0033, 0.0048, 0.0033], at: [0.087, -0.03, 0.0116], mirror: true}
          - {ellipsoid: [0.0033, 0.0048, 0.0033], at: [0.081, -0.03, 0.0181], mirror: true}
          - {ellipsoid: [0.0033, 0.0048, 0.0033], at: [0.073, -0.03, 0.0217], mirror: true}
          - {ellipsoid: [0.0033, 0.0048, 0.0033], at: [0.064, -0.03, 0.0238], mirror: true}
          - {ellipsoid: [0.0033, 0.0048, 0.0033], at: [0.054, -0.03, 0.0252], mirror: true}
      # The upper teeth.
      - {ellipsoid: [0.0036, 0.0058, 0.0036], at: [0.0925, -0.0185, 0.0042], mirror: true}
      - {ellipsoid: [0.0036, 0.0058, 0.0036], at: [0.089, -0.0185, 0.0122], mirror: true}
      - {ellipsoid: [0.0036, 0.0058, 0.0036], at: [0.083, -0.0185, 0.019], mirror: true}
      - {ellipsoid: [0.0036, 0.0058, 0.0036], at: [0.075, -0.0185, 0.0228], mirror: true}
      - {ellipsoid: [0.0036, 0.0058, 0.0036], at: [0.066, -0.0185, 0.025], mirror: true}
      - {ellipsoid: [0.0036, 0.0058, 0.0036], at: [0.056, -0.0185, 0.0265], mirror: true}

effectors:
  head: {bone: skull, point: [0.017, 0.048, 0]}

eyes:
  right_eye: {bone: skull, point: [0.078, 0.040, 0.031]}

markers:
  front_head_r: {bone: skull, point: [0.085, 0.085, 0.055]}
  back_head_r: {bone: skull, point: [-0.075, 0.07, 0.055]}
  top_head: {bone: skull, point: [0.005, 0.15, 0]}
  nose: {bone: skull, point: [0.115, 0.018, 0]}
  ear_r: {bone: skull, point: [0, 0.028, 0.078]}
