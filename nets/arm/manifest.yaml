# Written by sinew train.
format: 3
body: {name: arm, hash: "16bb6cfaacd7bb2e", dof: 7, muscles: 42}
training:
  effort: quick
  seed: 1
  digest: "0c45558853e1c08b"
  finished: true
  round: 1
  samples: 36000
  steps: 16000
  score: 0.00114234
tuning: {delay: 0.02, lead: 0.014, scaling: 5, long_loop: 7.5, correction: 1.4}
closed_loop: # errors 3 s after random commands
  right_hand:
    unit: mm
    uncorrected: {mean: 0.770, worst: 1.938, diverged: 0}
    corrected: {mean: 0.027, worst: 0.236, diverged: 0}
    disturbed: {mean: 0.114, worst: 0.294, diverged: 0}
workspace:
  shares: [1, 1, 1, 1, 1, 1,
          1]
regions:
  - name: humerus_r
    relaxed: {strain: 2.19918, rate: 0.0338619}
    braced: {strain: 2.19918, rate: 0.0338619}
    nets:
      pose:
        file: pose-1-fccbd536.net
        checksum: "fccbd536639b2e65"
        held_out: {activation_rms: 0.0208, task_rms: 0.0471}
      tone:
        file: tone-1-b8307be8.net
        checksum: "b8307be898f367f1"
        held_out: {activation_rms: 0.0197, task_rms: 0.0474}
      movement:
        file: movement-1-72b904b9.net
        checksum: "72b904b9e9ee58ef"
        held_out: {activation_rms: 0.0109, task_rms: 0.0867}
    muscles: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19,
      20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39,
      40, 41]
    inputs:
      loads: [0]
      mean: [0.48984924, 0.367283234, 0.275426135, 1.01583841, -0.0673071318, -0.0015701223,
          -0.0122888944]
      basis:
        - [-1.14243972, 0.00815025949, 0.0694471546, -0.508790922, 0.0735206691, 0.0365071288,
          -0.00675195365]
        - [0.575980253, 0.00389361776, -0.0169453908, -1.29308221, 0.0434805456, -0.0573030063,
          -0.0228907483]
        - [-0.115643966, 1.24266305, -0.816839708, -0.0918150769, -1.74317915, -0.103847486,
          0.0416027166]
        - [0.0348241379, 1.77641886, -0.730714412, 0.0837509327, 1.59997847, 0.0227996917,
          -0.0296382694]
        - [0.161992989, 1.41102257, 2.75412979, 0.0158058648, -0.32052251, 0.358443975,
          -0.121697795]
        - [-0.142539841, 0.137333486, 0.47519843, 0.114745596, 0.11834078, -4.04356051,
          -0.0497854921]
        - [0.0325066122, 0.124696962, 0.290222328, -0.114871546, 0.139379321, -0.0545052957,
          7.51450823]
end: true
