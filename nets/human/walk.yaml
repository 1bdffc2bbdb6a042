# Written by sinew train.
format: 1
body: {name: human, hash: "22879e2723510918"}
tuning: # lists are for 0, 1, 1.7 m/s, and for recovery
  swing_time: [0.4525, 0.4869, 0.378, 0.4909]
  double_time: [0.09424, 0.1555, 0.1197, 0.07297]
  most_hurry: [1.163, 1.189, 1.145, 1.77]
  foot_gain: [0.9786, 1.07, 1.013, 1.135]
  foot_behind: [-0.003353, 0.1439, 0.1669, 0.1681]
  foot_outside: [0.03574, 0.01367, 0.016, -0.005629]
  lift: [0.05316, 0.06187, 0.04026, 0.08468]
  lift_at: [0.6028, 0.3717, 0.6933, 0.2989]
  arrival: [1.044, 1.086, 1.095, 1.157]
  landing_speed: [0.5305, 0.4773, 0.3154, 0.4992]
  landing_hip: [20.94, 38.39, 39.15, 51.35]
  landing_toes: [4.545, 12.58, 7.275, 12.92]
  landing_abduction: [-12.74, 14.64, 10.54, 25.11]
  swing_knee: [1.262, 1.583, 1.542, 1.466]
  swing_ankle: [0.341, 0.01035, 0.09092, 0.03317]
  landing_knee: [0.108, 0.109, 0.1855, 0.1354]
  loaded_knee: [0.4299, 0.2, 0.1911, 0.1018]
  middle_knee: [0.4154, 0.2007, 0.1628, 0.2141]
  late_knee: [0.2899, 0.1484, 0.2235, 0.4136]
  pressure: [-0.4895, 0.4409, 0.0263, 0.6479]
  pressure_by_lead: [5.006, 6.394, 3.424, 6.937]
  heel_rise_at: [0.281, 0.2282, 0.2106, 0.2007]
  heel_rise_ankle: [0.4177, 0.2734, 0.2025, 0.296]
  heel_rise_rate: [2.499, 1.539, 1.152, 0.8937]
  early_force: [1.362, 1.562, 0.9971, 1.464]
  double_force: [1.082, 1.031, 0.9904, 1.035]
  middle_force: [1.514, 1.047, 0.8817, 0.9807]
  late_force: [0.8062, 0.8336, 1.599, 0.7971]
  most_force: [1.438, 1.269, 1.492, 1.583]
  push: [0.8568, 1.081, 0.9639, 0.9064]
  push_shape: [0.3618, 0.2547, 0.8561, 0.2353]
  push_forward: [0.01081, 0.05899, 0.1002, 0.1082]
  push_pressure: [1.296, 1.47, 0.917, 1.329]
  push_knee: [1.037, 0.9085, 1.393, 1.024]
  push_knee_drive: [-11.07, 8.003, 23.01, 7.214]
  push_ankle: [0.189, -0.3003, -0.2948, -0.2471]
  lean: [0.07974, 0.02903, 0.08263, 0.02972]
  list: [-0.01026, -0.004242, -0.009238, -0.0209]
  twist: [-0.03979, 0.1987, 0.1193, 0.0233]
  pose_lead: 0.009389
  speed_trust: 0.666
  muscle_lead: 0.02254
  ankle_speed: 0.1091
  push_speed: 1.021
  ankle_lead: 0.002059
  activation_lag: 0.003237
  tendon_gain: 0.02471
  smoothing: 0.005289
  speed_slack: 0.6035
  alarm_from: 0.4028
  alarm_time: 1.1
  hurry_ahead: 2.929
  hurry_ahead_from: 0.1592
  hurry_back: 0.8457
  hurry_back_from: -0.0561
  hurry_out: 18.41
  hurry_out_from: 0.1827
  hurry_across: 2.494
  linger_out: 1.035
  linger_out_from: 0.06649
  linger_back: 1.222
  touchdown: 0.002411
  side_gain: 1.022
  speed_integral: 0.04228
  side_integral: 0.04723
  pressure_travel: 0.06374
  farthest_ahead: 0.4647
  farthest_behind: 0.4418
  farthest_out: 0.3222
  feet_apart: 0.1926
  cross_from: -0.06539
  cross_beyond: -0.01502
  backward_behind: 0.08397
  backward_outside: -0.06
  backward_push: 0
  sidestep_lead: 0.04506
  sidestep_trail: 0.2341
  turn_outside: -0.01466
  turn_bank: 0.05652
  turn_foot: 0.128
  turn_pelvis: -0.1268
  slope_behind: 0.01958
  slope_push: 1.724
  slope_knee: 0.514
  landing_depth: 0.01201
  most_swing: 35.73
  swing_rate: 17.45
  lift_rate: 33.76
  swing_damping: 0.5561
  clearance: 0.02591
  clearance_gain: 835.2
  swing_knee_weight: 0.083
  swing_effort: 0.003875
  ankle_stiffness: 25.16
  toes_up: 0.4888
  ankle_return: 0.3499
  swing_levelling: 10.08
  brace_from: 0.897
  brace_knee: 0.2893
  pressure_by_speed: 5.128
  most_pressure: 0.9228
  least_pressure: -0.03907
  ball_pressure: 0.8949
  heel_rise_approach: 25.17
  heel_rise_by_speed: -0.7773
  heel_rate: 14.46
  heel_damping: 0.8619
  side_pressure: -0.03705
  side_pressure_gain: 11.54
  side_capture: 0.05164
  most_side_pressure: 0.7994
  planting: 271.8
  knee_rate: 12.89
  knee_damping: 1.784
  knee_weight: 0.1193
  knee_stiffness: 30.39
  force_weight: 1.5
  twist_weight: 0.4896
  stance_levelling: 16.03
  toe_pressure: 0.0009736
  push_by_speed: 1.162
  push_rate: 14.51
  push_damping: 0.506
  push_stiffness: 17.1
  pitch_rate: 8.504
  roll_rate: 13.12
  yaw_rate: 7.937
  pelvis_damping: 1.295
  pitch_weight: 0.4156
  roll_weight: 0.3816
  yaw_weight: 0.4509
  hip_strategy: 1.293
  side_hip_strategy: 0.1548
  pelvis_roll_share: 0.2211
  pelvis_yaw_share: 0.6864
  pelvis_pitch_share: 0.1702
  stand_gain: 0.3318
  stand_side_gain: 0.5008
  stand_integral: 1.17
  stand_knee: 0.1746
  stand_knee_rate: 11.55
  stand_roll_rate: 8.692
  stand_roll_weight: 0.2851
  stand_damping: 22.62
  least_share: 0.08371
  step_ahead: 0.9547
  step_behind: -0.3384
  step_aside: 0.4691
  settle_margin: 0.04283
  unload_time: 0.02285
  start_time: 0.04115
  start_inside: 0.02261
  start_ahead: 0.09732
nets:
  right-leg:
    file: walk-1-8b295331.net
    checksum: "8b295331f21b2b47"
    scales: [88, 80, 44, 54, 10, 67, 21, 4]
  left-leg:
    file: walk-2-ad7e7d17.net
    checksum: "ad7e7d170716eb68"
    scales: [88, 80, 44, 54, 10, 67, 21, 4]
end: true
