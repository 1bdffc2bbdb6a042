# An eel of 0.6 m: a snout, ten cross-sections of four masses, and the two tips of the tail. It has the fish's
# springs, but is long and slender, with muscles all along it. The figures are our own.
format: 1
mirror: true
metacentric_height: 0.0004

masses:
  snout: {at: [0, 0, 0], mass: 0.004}
  back_<n>_r:
    each: &sections
      n: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
      x: [-0.04, -0.095, -0.15, -0.205, -0.26, -0.315, -0.37, -0.425, -0.48, -0.535]
      y: [0.013, 0.017, 0.018, 0.018, 0.018, 0.018, 0.018, 0.018, 0.017, 0.015]
      z: [0.012, 0.015, 0.015, 0.015, 0.015, 0.014, 0.013, 0.012, 0.01, 0.008]
      mass: [0.007, 0.014, 0.015, 0.015, 0.015, 0.014, 0.013, 0.012, 0.009, 0.006]
    at: [<x>, <y>, <z>]
    mass: <mass>
  belly_<n>_r: {each: *sections, at: [<x>, -<y>, <z>], mass: <mass>}
  tail_top: {at: [-0.6, 0.018, 0], mass: 0.002}
  tail_bottom: {at: [-0.6, -0.018, 0], mass: 0.002}

muscles:
  epaxial_<n>_r:
    each: &myotomes {n: [1, 2, 3, 4, 5, 6, 7, 8], a: [2, 3, 4, 5, 6, 7, 8, 9], b: [3, 4, 5, 6, 7, 8, 9, 10]}
    between: [back_<a>_r, back_<b>_r]
    stiffness: 2000
    shortening: 0.25
  hypaxial_<n>_r: {each: *myotomes, between: [belly_<a>_r, belly_<b>_r], stiffness: 2000, shortening: 0.25}

antagonists:
  myotome_<n>:
    each: *myotomes
    muscles: [epaxial_<n>_l, hypaxial_<n>_l]
    against: [epaxial_<n>_r, hypaxial_<n>_r]

springs:
  head_r:
    between: [[snout, back_1_r], [snout, belly_1_r], [back_1_r, back_2_r], [belly_1_r, belly_2_r]]
    stiffness: 6000
  section_<n>_r:
    each: *sections
    between: [[back_<n>_r, back_<n>_l], [belly_<n>_r, belly_<n>_l], [back_<n>_r, belly_<n>_r], [back_<n>_r, belly_<n>_l]]
    stiffness: 8000
  flank_<a>_r:
    each: &segments {a: [1, 2, 3, 4, 5, 6, 7, 8, 9], b: [2, 3, 4, 5, 6, 7, 8, 9, 10]}
    between: [[back_<a>_r, belly_<b>_r], [belly_<a>_r, back_<b>_r]]
    stiffness: 600
  spine_<a>_r:
    each: *segments
    between: [[back_<a>_r, back_<b>_l], [belly_<a>_r, belly_<b>_l]]
    stiffness: 8000
  rays_r:
    between: [[back_10_r, tail_top], [back_10_r, tail_bottom], [belly_10_r, tail_top], [belly_10_r, tail_bottom], [tail_top, tail_bottom]]
    stiffness: 400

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
    faces: [[back_10_r, back_10_l, belly_10_l, belly_10_r]]

fins:
  caudal:
    faces:
      - [back_10_r, tail_top, tail_bottom, belly_10_r]
      - [back_10_l, tail_top, tail_bottom, belly_10_l]
    outline: [[-0.5, 0, 0], [-0.44, 0.016, 0], [-0.48, 0.024, 0], [-0.53, 0.026, 0], [-0.57, 0.022, 0], [-0.595, 0.013, 0], [-0.605, 0, 0],
              [-0.595, -0.013, 0], [-0.57, -0.022, 0], [-0.53, -0.026, 0], [-0.48, -0.024, 0], [-0.44, -0.016, 0]]
  pectoral_r:
    outline: [[-0.07, -0.004, 0.012], [-0.074, -0.004, 0.032], [-0.088, -0.004, 0.044], [-0.102, -0.004, 0.04], [-0.104, -0.004, 0.026], [-0.086, -0.004, 0.012]]
    steers: true

eyes: {at: [-0.024, 0.005, 0.0075], radius: 0.003, field: 300, range: 20}
