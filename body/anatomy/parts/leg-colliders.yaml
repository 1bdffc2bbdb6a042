# The legs for contact. Five spheres make each sole, as soft as a shoe. The sizes are our own estimates, from the bones and muscles.
format: 1
mirror: true
contact: effectors
feet: {right: talus_r, left: talus_l}
colliders:
  thigh_r: {bone: femur_r, capsule: 0.07, from: [0.005, -0.12, 0.005], to: [0.005, -0.25, 0], group: leg_r, ignores: [leg_r]}
  # The knees differ a little, as people's do. With exact symmetry, a fall straight onto them would stay balanced for seconds.
  knee_r: {bone: femur_r, capsule: 0.052, from: [0.003, -0.33, 0], to: [0, -0.425, 0], group: leg_r, ignores: [leg_r], mirror: false}
  knee_l: {bone: femur_l, capsule: 0.049, from: [0.003, -0.33, 0], to: [0, -0.425, 0], group: leg_l, ignores: [leg_l], mirror: false}
  calf_r: {bone: tibia_r, capsule: 0.048, from: [-0.018, -0.09, 0.003], to: [-0.015, -0.22, 0.003], group: leg_r, ignores: [leg_r]}
  ankle_r: {bone: tibia_r, capsule: 0.034, from: [-0.005, -0.3, 0.003], to: [0, -0.41, 0.003], group: leg_r, ignores: [leg_r]}
  instep_r: {bone: calcaneus_r, capsule: 0.028, from: [0.02, -0.002, 0], to: [0.1, -0.014, 0.004], group: leg_r, ignores: [leg_r]}
  inner_heel_r: {bone: calcaneus_r, sphere: 0.025, at: [-0.028, -0.025, -0.008], stiffness: 5.0e+6, group: leg_r, ignores: [leg_r]}
  outer_heel_r: {bone: calcaneus_r, sphere: 0.025, at: [-0.028, -0.025, 0.016], stiffness: 5.0e+6, group: leg_r, ignores: [leg_r]}
  inner_ball_r: {bone: calcaneus_r, sphere: 0.02, at: [0.135, -0.03, -0.024], stiffness: 5.0e+6, group: leg_r, ignores: [leg_r]}
  outer_ball_r: {bone: calcaneus_r, sphere: 0.02, at: [0.116, -0.03, 0.034], stiffness: 5.0e+6, group: leg_r, ignores: [leg_r]}
  toe_r: {bone: toes_r, sphere: 0.012, at: [0.056, 0, -0.012], stiffness: 5.0e+6, group: leg_r, ignores: [leg_r]}
