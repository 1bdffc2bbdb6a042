# Written by sinew train.
format: 1
body: {name: human, hash: "f8a34d75641e1b48"}
training:
  effort: quick
  seed: 1
  digest: "8e604b70a57803c5"
  finished: true
  round: 0
  score: 24.2753
tuning: # lists are for 0, 1, 1.7 m/s, and for recovery
  swing_time: [0.5026, 0.4937, 0.3795, 0.5408]
  double_time: [0.08961, 0.1518, 0.1135, 0.06473]
  most_hurry: [1.52, 1.348, 1.087, 1.944]
  foot_gain: [0.9674, 1.107, 1.032, 1.198]
  foot_behind: [0.03787, 0.1583, 0.1838, 0.1615]
  foot_outside: [0.03695, 0.01353, 0.0256, 0.009609]
  lift: [0.04685, 0.05699, 0.0283, 0.07657]
  lift_at: [0.689, 0.4517, 0.6979, 0.4531]
  arrival: [0.917, 1.065, 1.054, 1.2]
  landing_speed: [0.4736, 0.4095, 0.4146, 0.4303]
  landing_hip: [-5.603, 18.02, 23.58, 20.83]
  landing_toes: [1.885, 8.632, 9.813, 7.543]
  landing_abduction: [16.54, 8.947, 0.05895, 2.111]
  swing_knee: [1.252, 1.393, 1.592, 1.459]
  swing_ankle: [0.2957, -0.02335, 0.0184, 0.01974]
  landing_knee: [0.04518, 0.1351, 0.01628, 0.3161]
  loaded_knee: [0.3212, 0.1539, 0.06855, 0.151]
  middle_knee: [0.4182, 0.1792, 0.2254, 0.2069]
  late_knee: [0.4361, 0.3074, 0.4388, 0.6192]
  pressure: [0.4443, 0.4131, -0.1065, 0.6404]
  pressure_by_lead: [3.791, 5.45, 4.364, 5.924]
  heel_rise_at: [0.329, 0.2317, 0.2395, 0.1968]
  heel_rise_ankle: [0.3978, 0.3205, 0.2997, 0.4159]
  heel_rise_rate: [2.877, 1.713, 3.42, 0.009847]
  early_force: [1.416, 1.128, 0.9348, 0.8926]
  double_force: [1.404, 1.259, 1.329, 1.152]
  middle_force: [1.058, 1.085, 0.7991, 1.176]
  late_force: [0.8572, 0.8236, 1.22, 0.92]
  most_force: [1.505, 1.321, 1.598, 1.556]
  push: [1.195, 1.245, 0.9746, 1.068]
  push_shape: [0.3662, 0.3173, 0.8992, 0.5525]
  push_forward: [0.01749, -0.06725, 0.1025, -0.05334]
  push_pressure: [1.228, 1.34, 1.169, 1.267]
  push_knee: [1.04, 0.9687, 1.461, 1.114]
  push_knee_drive: [-18.02, 3.679, 37.14, -5.861]
  push_ankle: [0.2316, -0.2882, -0.06331, 0.2515]
  lean: [0.08642, 0.02626, 0.06191, 0.05565]
  list: [-0.0006268, -0.02946, -0.04017, -0.04952]
  twist: [0.08346, 0.1846, 0.0403, 0.1667]
  pose_lead: 0.01873
  speed_trust: 0.6396
  muscle_lead: 0.003674
  ankle_speed: -0.3769
  push_speed: 0.8458
  ankle_lead: 0.001635
  activation_lag: 0.004824
  tendon_gain: 0.4206
  smoothing: 0.002401
  speed_slack: 0.3702
  alarm_from: 0.3615
  alarm_time: 0.5563
  hurry_ahead: 1.082
  hurry_ahead_from: 0.09519
  hurry_back: 4.819
  hurry_back_from: 0.02455
  hurry_out: 13.94
  hurry_out_from: 0.1868
  hurry_across: 4.632
  linger_out: 0.8551
  linger_out_from: 0.076
  linger_back: 3.151
  touchdown: -0.002287
  side_gain: 1.03
  speed_integral: 0.0409
  side_integral: 0.07
  pressure_travel: 0.06838
  farthest_ahead: 0.5038
  farthest_behind: 0.5263
  farthest_out: 0.3512
  feet_apart: 0.1642
  cross_from: 0.002274
  cross_beyond: -0.04915
  backward_behind: 0.09745
  backward_outside: -0.02295
  backward_push: 0.9378
  sidestep_lead: 0.0704
  sidestep_trail: 0.03733
  turn_outside: -0.01643
  turn_bank: 0.07395
  turn_foot: 0.1481
  turn_pelvis: -0.05988
  slope_behind: 0.8087
  slope_push: 1.396
  slope_knee: 0.9633
  landing_depth: 0.01527
  most_swing: 46.91
  swing_rate: 19.92
  lift_rate: 35.1
  swing_damping: 0.624
  clearance: 0.01772
  clearance_gain: 1321
  swing_knee_weight: 0.06391
  swing_effort: 0.001577
  ankle_stiffness: 23.34
  toes_up: 0.5122
  ankle_return: 0.3049
  swing_levelling: 7
  brace_from: 0.9247
  brace_knee: 0.555
  pressure_by_speed: 5.811
  most_pressure: 0.9842
  least_pressure: -0.0131
  ball_pressure: 1.108
  heel_rise_approach: 5.835
  heel_rise_by_speed: 1.746
  heel_rate: 12.56
  heel_damping: 0.6325
  side_pressure: -0.266
  side_pressure_gain: 8.738
  side_capture: 0.02837
  most_side_pressure: 1.159
  planting: 165.6
  knee_rate: 11.08
  knee_damping: 1.841
  knee_weight: 0.1311
  knee_stiffness: 24.02
  force_weight: 1.559
  twist_weight: 0.5818
  stance_levelling: 3.76
  toe_pressure: 0.008032
  push_by_speed: 0.7852
  push_rate: 12.55
  push_damping: 0.4355
  push_stiffness: 23.9
  pitch_rate: 8.249
  roll_rate: 12.84
  yaw_rate: 9.163
  pelvis_damping: 1.29
  pitch_weight: 0.5003
  roll_weight: 0.395
  yaw_weight: 0.4059
  hip_strategy: 0.9036
  side_hip_strategy: -0.09005
  pelvis_roll_share: 0.3577
  pelvis_yaw_share: 0.2951
  pelvis_pitch_share: 0.28
  stand_gain: 0.2816
  stand_side_gain: 0.6102
  stand_integral: 1.325
  stand_knee: 0.2523
  stand_knee_rate: 7.934
  stand_roll_rate: 9.371
  stand_roll_weight: 0.1638
  stand_damping: 22.8
  least_share: 0.07372
  step_ahead: 0.6414
  step_behind: -0.5239
  step_aside: 0.9298
  settle_margin: 0.03012
  unload_time: 0.04229
  start_time: 0.03222
  start_inside: 0.03455
  start_ahead: 0.03564
nets:
  right-leg:
    file: walk-1-5a6e45fb.net
    checksum: "5a6e45fbad825cba"
    scales: [88, 80, 44, 54, 10, 67, 21, 4]
  left-leg:
    file: walk-2-0d2e9314.net
    checksum: "0d2e931480a5f521"
    scales: [88, 80, 44, 54, 10, 67, 21, 4]
end: true
