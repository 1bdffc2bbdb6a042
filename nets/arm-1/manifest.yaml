# Written by sinew train.
format: 2
body: {name: arm, hash: "6e916eebdc5371ea", dof: 7, muscles: 42}
training: {effort: quick, seed: 1, samples: 36000, steps: 16000}
tuning: {delay: 0.02, lead: 0.02, scaling: 5, long_loop: 7.5, correction: 1.5}
closed_loop: # errors 3 s after random commands
  right_hand:
    unit: mm
    uncorrected: {mean: 3.662, worst: 6.542, diverged: 0}
    corrected: {mean: 0.502, worst: 1.532, diverged: 0}
workspace:
  shares: [1, 1, 1, 1, 1, 1,
          1]
regions:
  - name: humerus_r
    relaxed: {strain: 1.94882, rate: 0.0457267}
    braced: {strain: 2.92323, rate: 0.06859}
    nets:
      pose:
        file: pose-1-809721e6.net
        checksum: "809721e6be718270"
        held_out: {activation_rms: 0.0165, task_rms: 0.0401}
      tone:
        file: tone-1-a7cf237b.net
        checksum: "a7cf237b21c722d4"
        held_out: {activation_rms: 0.0167, task_rms: 0.0419}
      movement:
        file: movement-1-defd85ae.net
        checksum: "defd85ae9b5ec347"
        held_out: {activation_rms: 0.0089, task_rms: 0.0570}
    muscles: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19,
      20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39,
      40, 41]
    inputs:
      loads: [0]
      mean: [0.526185647, 0.307972733, 0.282733702, 1.01774285, -0.0641029378, -0.00433758906,
          -0.0126024128]
      basis:
        - [-0.801971472, 0.0137475952, 0.0473318667, -1.06922473, 0.0939415059, 0.00727470969,
          -0.016292936]
        - [1.19910255, 0.00870730773, -0.0802009225, -0.905106988, -0.0223952175, -0.0858821379,
          -0.0176900655]
        - [-0.166352087, 0.636274469, -0.679354426, -0.0886737485, -2.16145383, -0.135396767,
          0.0477951574]
        - [0.0448492616, -1.8845449, 1.56710861, -0.0803606074, -1.05342585, 0.093989993,
          -0.0033588019]
        - [-0.168665673, -2.17657891, -2.47515111, -8.59270241e-06, 0.17412914, -0.336196061,
          0.129517617]
        - [-0.16246975, 0.10744818, 0.483438866, 0.129682999, 0.143676887, -4.1082082,
          -0.024166725]
        - [0.0406458813, 0.150877199, 0.278403871, -0.122353699, 0.129876736, -0.00957107997,
          7.70944701]
end: true
