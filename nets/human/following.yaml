# Written by `./dev following`. The bundled gait, as it is tuned for pedestrians who follow a root.
format: 1
tuning: # lists are for 0, 1, 1.7 m/s, and for recovery
  swing_time: [0.2992, 0.3422, 0.336, 0.4019]
  double_time: [0.04597, 0.07834, 0.09218, 0.02037]
  most_hurry: [1.49, 1.248, 1.307, 2.268]
  foot_gain: [0.9101, 1.062, 0.9799, 1.196]
  foot_behind: [0.03955, 0.1484, 0.2263, 0.204]
  foot_outside: [0.06203, 0.01328, 0.04514, -0.004151]
  lift: [0.02968, 0.04922, 0.04159, 0.1236]
  lift_at: [0.5399, 0.4593, 0.4909, 0.5865]
  arrival: [1.001, 1.183, 1.135, 1.281]
  landing_speed: [0.3149, 0.6433, 0.5057, 0.7158]
  landing_hip: [4.148, 23.72, -0.7554, 27.39]
  landing_toes: [-3.61, -0.6513, 12.97, -3.982]
  landing_abduction: [15.18, 20.08, 0.7201, 13.65]
  swing_knee: [1.426, 1.173, 1.421, 1.487]
  swing_ankle: [0.3934, 0.1493, 0.2037, 0.1977]
  landing_knee: [0.09298, 0.1592, 0.1057, 0.3428]
  loaded_knee: [0.2044, 0.347, 0.2249, 0.4272]
  middle_knee: [0.5254, 0.3027, 0.5013, 0.3003]
  late_knee: [0.337, 0.4419, 0.4969, 0.6991]
  pressure: [-0.02697, -0.1073, -0.3246, 0.08877]
  pressure_by_lead: [4.968, 4.45, 3.446, 3.73]
  heel_rise_at: [0.336, 0.1866, 0.2082, 0.262]
  heel_rise_ankle: [0.2996, 0.1776, 0.3378, 0.1142]
  heel_rise_rate: [2.209, 1.596, 3.073, 1.986]
  early_force: [1.119, 1.358, 0.7968, 0.778]
  double_force: [1.512, 1.074, 1.002, 0.8526]
  middle_force: [1.076, 1.079, 0.719, 1.137]
  late_force: [1.178, 0.8129, 1.062, 0.8233]
  most_force: [0.9697, 1.487, 1.179, 2.233]
  push: [1.105, 0.9592, 1.139, 0.5087]
  push_shape: [0.2877, 0.2937, 0.6307, 0.2971]
  push_forward: [-0.123, -0.239, 0.2069, -0.2158]
  push_pressure: [0.6718, 1.133, 1.457, 1.005]
  push_knee: [1.394, 1.01, 1.562, 1.305]
  push_knee_drive: [-67.58, 5.398, 74.33, 29.3]
  push_ankle: [0.3246, -0.1798, 0.158, 0.1612]
  lean: [0.0118, -0.05701, 0.05768, -0.09274]
  list: [0.04065, -0.08432, -0.06931, -0.06908]
  twist: [0.0669, 0.1253, -0.05141, 0.1051]
  pose_lead: 0.01723
  speed_trust: 0.7219
  muscle_lead: 0.001738
  ankle_speed: -0.1519
  push_speed: 0.6261
  ankle_lead: 0.002944
  activation_lag: 0.002305
  tendon_gain: 0.5882
  smoothing: 0.01054
  speed_slack: 0.3577
  alarm_from: 0.3441
  alarm_time: 0.704
  hurry_ahead: 5.623
  hurry_ahead_from: 0.2388
  hurry_back: 2.328
  hurry_back_from: 0.2019
  hurry_out: 13.43
  hurry_out_from: 0.2549
  hurry_across: 9.09
  linger_out: 0.7779
  linger_out_from: 0.05875
  linger_back: 7.491
  touchdown: -0.004669
  side_gain: 1.014
  speed_integral: 0.09664
  side_integral: 0.03036
  pressure_travel: 0.1189
  farthest_ahead: 0.5405
  farthest_behind: 0.5116
  farthest_out: 0.4027
  feet_apart: 0.1265
  cross_from: 0.1936
  cross_beyond: -0.07841
  backward_behind: 0.187
  backward_outside: -0.0697
  backward_push: 0.6497
  sidestep_lead: -0.05772
  sidestep_trail: 0.3831
  turn_outside: -0.008523
  turn_bank: 0.0289
  turn_foot: 0.119
  turn_pelvis: -0.09613
  slope_behind: 0.3763
  slope_push: 0.7332
  slope_knee: -1.048
  landing_depth: 0.01277
  most_swing: 30.99
  swing_rate: 19.05
  lift_rate: 31.26
  swing_damping: 0.3585
  clearance: 0.01581
  clearance_gain: 833.4
  swing_knee_weight: 0.1574
  swing_effort: 0.001473
  ankle_stiffness: 34.01
  toes_up: 0.5424
  ankle_return: 0.3835
  swing_levelling: 6.391
  brace_from: 0.8099
  brace_knee: 0.8133
  pressure_by_speed: 5.63
  most_pressure: 1.073
  least_pressure: -0.02174
  ball_pressure: 1.317
  heel_rise_approach: 16.67
  heel_rise_by_speed: 2.424
  heel_rate: 10.12
  heel_damping: 1.048
  side_pressure: -0.4658
  side_pressure_gain: 7.489
  side_capture: 0.03003
  most_side_pressure: 1.416
  planting: 178.8
  knee_rate: 12.91
  knee_damping: 1.568
  knee_weight: 0.1032
  knee_stiffness: 40.68
  force_weight: 1.326
  twist_weight: 0.3617
  stance_levelling: 5.025
  toe_pressure: 0.01813
  push_by_speed: 1.344
  push_rate: 14
  push_damping: 0.4369
  push_stiffness: 5.196
  pitch_rate: 8.953
  roll_rate: 12.59
  yaw_rate: 8.524
  pelvis_damping: 1.116
  pitch_weight: 0.3302
  roll_weight: 0.4921
  yaw_weight: 0.3228
  hip_strategy: 0.6511
  side_hip_strategy: 0.004974
  pelvis_roll_share: 0.3936
  pelvis_yaw_share: 0.9981
  pelvis_pitch_share: 0.1432
  stand_gain: 0.5214
  stand_side_gain: 1.077
  stand_integral: 1.19
  stand_knee: 0.2011
  stand_knee_rate: 15.21
  stand_roll_rate: 7.15
  stand_roll_weight: 0.2235
  stand_damping: 33.24
  least_share: 0.1303
  step_ahead: 0.6534
  step_behind: -0.8455
  step_aside: 0.8946
  settle_margin: 0.02192
  unload_time: 0.07006
  start_time: 0.07874
  start_inside: 0.04003
  start_ahead: 0.0616
following:
  closing_ahead: 1.236
  closing_aside: 1.116
  most_closing: 0.6364
  foresight_ahead: 0.2524
  foresight_aside: 0.4242
  foresight_turn: 0.07921
  sidestep: 0.2246
  easy_sidestep: 0.1113
  speed_memory: 0.0321
  most_lack: 0.2414
  shift_ahead: 0.1397
  shift_aside: 0.1685
  urging: 0.8437
  yielding: 0.6481
  horizon: 1.169
  room: 0.5185
  dodging: 1.331
  dodge_time: 0.6532
  most_dodge: 0.3057
  trust_in_speed: 0.03503
  trust_in_plan: 0.3757
