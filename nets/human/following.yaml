# Written by `./dev following`. The bundled gait, as it is tuned for pedestrians who follow a root.
format: 1
tuning: # lists are for 0, 1, 1.7 m/s, and for recovery
  swing_time: [0.4729, 0.4159, 0.3537, 0.4024]
  double_time: [0.05738, 0.08985, 0.1019, 0.02193]
  most_hurry: [1.188, 1.286, 1.04, 1.732]
  foot_gain: [0.943, 1.033, 0.9197, 1.173]
  foot_behind: [0.07199, 0.1638, 0.1951, 0.2068]
  foot_outside: [0.04266, -0.002455, 0.02137, 0.003929]
  lift: [0.03555, 0.04438, 0.05039, 0.1064]
  lift_at: [0.6055, 0.484, 0.6385, 0.5094]
  arrival: [0.8584, 1.095, 1.065, 1.201]
  landing_speed: [0.3526, 0.7173, 0.4839, 0.7475]
  landing_hip: [-8.13, 20.82, 28.89, 21.87]
  landing_toes: [-2.152, 6.934, 9.904, 2.683]
  landing_abduction: [16.49, 14.2, 3.522, 0.08372]
  swing_knee: [1.545, 1.532, 1.394, 1.488]
  swing_ankle: [0.2772, 0.1285, 0.136, 0.2388]
  landing_knee: [-0.003519, 0.0819, -0.04519, 0.2693]
  loaded_knee: [0.4429, 0.3267, 0.1794, 0.3486]
  middle_knee: [0.4434, 0.1939, 0.2676, 0.2169]
  late_knee: [0.4329, 0.2772, 0.4401, 0.6092]
  pressure: [0.2999, -0.09903, -0.396, -0.2058]
  pressure_by_lead: [2.816, 4.007, 4.569, 5.147]
  heel_rise_at: [0.2896, 0.212, 0.2105, 0.214]
  heel_rise_ankle: [0.3263, 0.3764, 0.255, 0.4333]
  heel_rise_rate: [2.17, 1.551, 3.308, 0.6427]
  early_force: [1.367, 1.281, 0.7444, 0.8973]
  double_force: [1.461, 1.175, 1.344, 1.014]
  middle_force: [0.9577, 0.917, 0.6494, 1.143]
  late_force: [1.21, 0.956, 1.366, 1.361]
  most_force: [1.265, 1.575, 1.492, 1.815]
  push: [1.298, 1.08, 1.081, 0.8889]
  push_shape: [0.477, 0.3016, 0.4896, 0.3699]
  push_forward: [-0.02813, -0.1654, 0.1586, -0.1427]
  push_pressure: [1.116, 1.103, 1.285, 1.103]
  push_knee: [1.152, 0.88, 1.521, 1.019]
  push_knee_drive: [-44.99, 0.6457, 35.02, -13.47]
  push_ankle: [0.01927, -0.3571, -0.09493, -0.009024]
  lean: [0.1104, -0.04379, 0.08085, -0.0631]
  list: [-0.01366, -0.05852, -0.04712, -0.05333]
  twist: [0.01913, 0.1507, 0.01847, 0.1251]
  pose_lead: 0.02179
  speed_trust: 0.7944
  muscle_lead: 0.0006275
  ankle_speed: -0.3844
  push_speed: 0.8614
  ankle_lead: 0.004819
  activation_lag: 0.004474
  tendon_gain: 0.5439
  smoothing: 0.01484
  speed_slack: 0.3962
  alarm_from: 0.2839
  alarm_time: 0.5756
  hurry_ahead: 1.474
  hurry_ahead_from: 0.1457
  hurry_back: 5.472
  hurry_back_from: 0.1269
  hurry_out: 12.63
  hurry_out_from: 0.1856
  hurry_across: 1.084
  linger_out: 2.022
  linger_out_from: 0.02682
  linger_back: 2.291
  touchdown: -0.005658
  side_gain: 1.031
  speed_integral: 0.04807
  side_integral: 0.05464
  pressure_travel: 0.1052
  farthest_ahead: 0.5116
  farthest_behind: 0.5885
  farthest_out: 0.3182
  feet_apart: 0.1437
  cross_from: 0.07664
  cross_beyond: -0.04553
  backward_behind: 0.1357
  backward_outside: 0.02601
  backward_push: 0.8474
  sidestep_lead: -0.2222
  sidestep_trail: 0.2496
  turn_outside: -0.00936
  turn_bank: 0.08204
  turn_foot: 0.1821
  turn_pelvis: -0.1798
  slope_behind: 0.4674
  slope_push: 1.953
  slope_knee: 1.129
  landing_depth: 0.03214
  most_swing: 27.79
  swing_rate: 21.54
  lift_rate: 34.22
  swing_damping: 0.5173
  clearance: 0.01949
  clearance_gain: 917
  swing_knee_weight: 0.1129
  swing_effort: 0.001688
  ankle_stiffness: 19.34
  toes_up: 0.5637
  ankle_return: 0.1919
  swing_levelling: 3.944
  brace_from: 0.8996
  brace_knee: 0.8428
  pressure_by_speed: 5.994
  most_pressure: 0.957
  least_pressure: 0.07877
  ball_pressure: 1.078
  heel_rise_approach: 9.749
  heel_rise_by_speed: 1.151
  heel_rate: 14.43
  heel_damping: 0.4459
  side_pressure: -0.3762
  side_pressure_gain: 5.56
  side_capture: 0.01629
  most_side_pressure: 1.137
  planting: 287.7
  knee_rate: 12.1
  knee_damping: 1.51
  knee_weight: 0.1203
  knee_stiffness: 0.01142
  force_weight: 1.191
  twist_weight: 0.4465
  stance_levelling: 1.847
  toe_pressure: 0.01924
  push_by_speed: 1.108
  push_rate: 17.6
  push_damping: 0.3649
  push_stiffness: 13.87
  pitch_rate: 5.98
  roll_rate: 17.76
  yaw_rate: 8.344
  pelvis_damping: 1.046
  pitch_weight: 0.4203
  roll_weight: 0.3972
  yaw_weight: 0.3801
  hip_strategy: 0.7307
  side_hip_strategy: -0.341
  pelvis_roll_share: 0.3877
  pelvis_yaw_share: 0.6046
  pelvis_pitch_share: 0.1187
  stand_gain: 0.576
  stand_side_gain: 0.9003
  stand_integral: 1.427
  stand_knee: 0.2531
  stand_knee_rate: 10.78
  stand_roll_rate: 10.13
  stand_roll_weight: 0.111
  stand_damping: 34.76
  least_share: 0.2424
  step_ahead: 0.6158
  step_behind: -0.5292
  step_aside: 1.562
  settle_margin: 0.02366
  unload_time: 0.06588
  start_time: 0.02934
  start_inside: 0.04461
  start_ahead: 0.03133
following:
  closing_ahead: 0.6672
  closing_aside: 1.031
  most_closing: 0.4119
  foresight_ahead: 0.08043
  foresight_aside: 0.1292
  foresight_turn: -0.008808
  sidestep: 0.1739
  easy_sidestep: 0.07917
  speed_memory: 0.08558
  most_lack: 0.4368
  shift_ahead: 0.25
  shift_aside: 0.1371
  urging: 0.2975
  yielding: 0.3725
  horizon: 1.814
  room: 0.5414
  dodging: 1.132
  dodge_time: 0.5952
  most_dodge: 0.2156
  trust_in_speed: 0.05133
  trust_in_plan: 0.5139
