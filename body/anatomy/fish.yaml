# A fish of 0.3 m, laid out as Tu and Terzopoulos's (1994): a snout, five cross-sections of four masses, and
# the two tips of the tail. The sizes and stiffnesses are our own, for a trout's build at the density of water.
format: 1
mirror: true
metacentric_height: 0.0004

masses:
  snout: {at: [0, 0, 0], mass: 0.006}
  back_<n>_r:
    each: &sections
      n: [1, 2, 3, 4, 5]
      x: [-0.04, -0.09, -0.145, -0.195, -0.245]
      y: [0.021, 0.03, 0.028, 0.02, 0.011]
      z: [0.013, 0.017, 0.016, 0.012, 0.008]
      mass: [0.012, 0.0225, 0.0215, 0.012, 0.0045]
    at: [<x>, <y>, <z>]
    mass: <mass>
  belly_<n>_r: {each: *sections, at: [<x>, -<y>, <z>], mass: <mass>}
  tail_top: {at: [-0.3, 0.036, 0], mass: 0.002}
  tail_bottom: {at: [-0.3, -0.036, 0], mass: 0.002}

muscles:
  epaxial_<n>_r:
    each: &myotomes {n: [1, 2, 3], a: [2, 3, 4], b: [3, 4, 5], stiffness: [3000, 2600, 2000]}
    between: [back_<a>_r, back_<b>_r]
    stiffness: <stiffness>
    damping_time: 0.008
    shortening: 0.32
  hypaxial_<n>_r:
    each: *myotomes
    between: [belly_<a>_r, belly_<b>_r]
    stiffness: <stiffness>
    damping_time: 0.008
    shortening: 0.32

antagonists:
  myotome_<n>:
    each: {n: [1, 2, 3]}
    muscles: [epaxial_<n>_l, hypaxial_<n>_l]
    against: [epaxial_<n>_r, hypaxial_<n>_r]

springs:
  head_r:
    between: [[snout, back_1_r], [snout, belly_1_r], [back_1_r, back_2_r], [belly_1_r, belly_2_r]]
    stiffness: 6000
  section_<n>_r:
    each: {n: [1, 2, 3, 4, 5]}
    between: [[back_<n>_r, back_<n>_l], [belly_<n>_r, belly_<n>_l], [back_<n>_r, belly_<n>_r], [back_<n>_r, belly_<n>_l]]
    stiffness: 8000
  flank_<a>_r:
    each: &segments {a: [1, 2, 3, 4], b: [2, 3, 4, 5]}
    between: [[back_<a>_r, belly_<b>_r], [belly_<a>_r, back_<b>_r]]
    stiffness: 500
  spine_<a>_r: # these cross the midline, so the body bends freely and hardly shortens
    each: *segments
    between: [[back_<a>_r, back_<b>_l], [belly_<a>_r, belly_<b>_l]]
    stiffness: 8000
  rays_r:
    between: [[back_5_r, tail_top], [back_5_r, tail_bottom], [belly_5_r, tail_top], [belly_5_r, tail_bottom], [tail_top, tail_bottom]]
    stiffness: 1500

surface:
  head_r:
    faces: [[snout, back_1_r, belly_1_r], [snout, back_1_l, back_1_r], [snout, belly_1_r, belly_1_l]]
  segment_<a>_r:
    each: *segments
    faces:
      - [back_<a>_r, back_<b>_r, belly_<b>_r, belly_<a>_r]
      - [back_<a>_l, back_<b>_l, back_<b>_r, back_<a>_r]
      - [belly_<a>_r, belly_<b>_r, belly_<b>_l, belly_<a>_l]
  peduncle: # it lies within the tail fin
    dry: true
    faces: [[back_5_r, back_5_l, belly_5_l, belly_5_r]]

fins:
  caudal:
    faces:
      - [back_5_r, tail_top, tail_bottom, belly_5_r]
      - [back_5_l, tail_top, tail_bottom, belly_5_l]
    outline: [[-0.225, 0, 0], [-0.235, 0.011, 0], [-0.255, 0.018, 0], [-0.28, 0.034, 0], [-0.304, 0.041, 0], [-0.296, 0.02, 0], [-0.285, 0, 0],
              [-0.296, -0.02, 0], [-0.304, -0.041, 0], [-0.28, -0.034, 0], [-0.255, -0.018, 0], [-0.235, -0.011, 0]]
  pectoral_r:
    outline: [[-0.06, -0.016, 0.012], [-0.066, -0.016, 0.036], [-0.084, -0.016, 0.054], [-0.096, -0.016, 0.052], [-0.096, -0.016, 0.034], [-0.078, -0.016, 0.012]]
    steers: true
  pelvic_r:
    outline: [[-0.158, -0.024, 0.006], [-0.17, -0.028, 0.024], [-0.19, -0.03, 0.03], [-0.192, -0.026, 0.016], [-0.178, -0.022, 0.005]]
    steers: true
  dorsal:
    outline: [[-0.125, 0.028, 0], [-0.105, 0.03, 0], [-0.122, 0.05, 0], [-0.14, 0.058, 0], [-0.152, 0.042, 0], [-0.166, 0.033, 0], [-0.162, 0.024, 0]]

eyes: {at: [-0.028, 0.007, 0.0095], radius: 0.0048, field: 300, range: 20}
