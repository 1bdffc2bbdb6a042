# The lumbar and thoracic spine, and the ways in which postures bend it.
format: 1
include: [vertebrae.yaml]

# Degrees at each disc for one degree of the trunk. Flexion is forward, bending to the right, and twisting to the left.
synergies:
  trunk_flexion:
    range: [-12, 40]
    posture_cost: 30
    moves: {l5_pitch: -0.13, l4_pitch: -0.14, l3_pitch: -0.14, l2_pitch: -0.13, l1_pitch: -0.11, t12_pitch: -0.07,
      t11_pitch: -0.06, t10_pitch: -0.05, t9_pitch: -0.04, t8_pitch: -0.035, t7_pitch: -0.03, t6_pitch: -0.025,
      t5_pitch: -0.015, t4_pitch: -0.01, t3_pitch: -0.007, t2_pitch: -0.005, t1_pitch: -0.003}
  trunk_bend:
    range: [-20, 20]
    posture_cost: 30
    moves: {l5_roll: 0.09, l4_roll: 0.11, l3_roll: 0.12, l2_roll: 0.12, l1_roll: 0.11, t12_roll: 0.09, t11_roll: 0.08,
      t10_roll: 0.07, t9_roll: 0.055, t8_roll: 0.045, t7_roll: 0.035, t6_roll: 0.03, t5_roll: 0.015, t4_roll: 0.01,
      t3_roll: 0.01, t2_roll: 0.005, t1_roll: 0.005}
  trunk_twist:
    range: [-30, 30]
    posture_cost: 30
    moves: {l5_yaw: 0.07, l4_yaw: 0.07, l3_yaw: 0.07, l2_yaw: 0.07, l1_yaw: 0.075, t12_yaw: 0.12, t11_yaw: 0.12,
      t10_yaw: 0.105, t9_yaw: 0.085, t8_yaw: 0.06, t7_yaw: 0.05, t6_yaw: 0.045, t5_yaw: 0.025, t4_yaw: 0.015,
      t3_yaw: 0.01, t2_yaw: 0.005, t1_yaw: 0.005}
