format: 1
tuning: # lists are for 0, 1, 1.7 m/s, and for recovery
  swing_time: [0.472, 0.4368, 0.3585, 0.4682]
  double_time: [0.08123, 0.1357, 0.1201, 0.04893]
  most_hurry: [1.258, 1.42, 1.173, 2.199]
  foot_gain: [1.006, 1.074, 0.9324, 1.236]
  foot_behind: [0.06192, 0.1681, 0.1785, 0.1972]
  foot_outside: [0.04493, 0.01411, 0.03265, 0.02139]
  lift: [0.04654, 0.06481, 0.03746, 0.1396]
  lift_at: [0.5849, 0.3947, 0.6331, 0.3972]
  arrival: [0.9381, 1.09, 1.085, 1.215]
  landing_speed: [0.514, 0.5008, 0.3676, 0.5762]
  landing_hip: [-8.458, 17.52, 32.14, 28.7]
  landing_toes: [1.744, 8.699, 9.891, 5.271]
  landing_abduction: [7.551, 6.806, -1.104, -0.9646]
  swing_knee: [1.476, 1.534, 1.54, 1.439]
  swing_ankle: [0.3267, 0.01073, -0.005171, 0.04911]
  landing_knee: [-0.04868, 0.1491, 0.01477, 0.3004]
  loaded_knee: [0.4274, 0.3484, 0.1837, 0.2996]
  middle_knee: [0.4371, 0.1615, 0.2497, 0.1959]
  late_knee: [0.4472, 0.2469, 0.4533, 0.5994]
  pressure: [0.2123, 0.1212, -0.2697, 0.2907]
  pressure_by_lead: [3.998, 4.946, 4.206, 5.947]
  heel_rise_at: [0.3129, 0.1854, 0.191, 0.174]
  heel_rise_ankle: [0.3317, 0.3552, 0.3404, 0.4891]
  heel_rise_rate: [2.469, 1.662, 3.4, 0.3243]
  early_force: [1.201, 1.136, 0.9506, 0.936]
  double_force: [1.538, 1.321, 1.467, 1.157]
  middle_force: [1.138, 1.192, 0.7686, 1.288]
  late_force: [1.017, 0.9497, 1.236, 1.189]
  most_force: [1.402, 1.449, 1.692, 1.813]
  push: [1.302, 1.433, 1.045, 1.206]
  push_shape: [0.3307, 0.2844, 0.5164, 0.3205]
  push_forward: [0.07769, -0.07426, 0.09912, -0.05772]
  push_pressure: [1.107, 1.355, 1.224, 1.473]
  push_knee: [1.15, 1.049, 1.605, 1.219]
  push_knee_drive: [-27.52, 2.961, 40.2, -18.6]
  push_ankle: [0.206, -0.3144, -0.01501, 0.1722]
  lean: [0.07617, 0.01771, 0.06638, 0.03141]
  list: [-0.02983, -0.0365, -0.03681, -0.03781]
  twist: [0.03169, 0.1747, 0.007453, 0.1455]
  pose_lead: 0.01673
  speed_trust: 0.6836
  muscle_lead: 0.005252
  ankle_speed: -0.2884
  push_speed: 0.6965
  ankle_lead: 0.008059
  activation_lag: 0.004036
  tendon_gain: 0.2939
  smoothing: 0.001774
  speed_slack: 0.4628
  alarm_from: 0.3354
  alarm_time: 0.4756
  hurry_ahead: 2.958
  hurry_ahead_from: 0.1016
  hurry_back: 3.188
  hurry_back_from: 0.03581
  hurry_out: 12.71
  hurry_out_from: 0.1815
  hurry_across: 1.56
  linger_out: 1.918
  linger_out_from: 0.0565
  linger_back: 4.255
  touchdown: -0.002233
  side_gain: 1.093
  speed_integral: 0.04386
  side_integral: 0.07386
  pressure_travel: 0.09117
  farthest_ahead: 0.5035
  farthest_behind: 0.5411
  farthest_out: 0.2916
  feet_apart: 0.1508
  cross_from: 0.05441
  cross_beyond: -0.01269
  backward_behind: 0.1361
  backward_outside: -0.005171
  backward_push: 0.6873
  sidestep_lead: 0.01707
  sidestep_trail: 0.08122
  turn_outside: -0.0272
  turn_bank: 0.1036
  turn_foot: 0.1883
  turn_pelvis: -0.1186
  slope_behind: 0.9914
  slope_push: 2.104
  slope_knee: 1.105
  landing_depth: 0.02809
  most_swing: 37.54
  swing_rate: 21.57
  lift_rate: 29.84
  swing_damping: 0.5549
  clearance: 0.02146
  clearance_gain: 1335
  swing_knee_weight: 0.08978
  swing_effort: 0.001874
  ankle_stiffness: 25.84
  toes_up: 0.5519
  ankle_return: 0.1986
  swing_levelling: 4.579
  brace_from: 0.9042
  brace_knee: 0.6087
  pressure_by_speed: 6.264
  most_pressure: 0.9128
  least_pressure: 0.04643
  ball_pressure: 0.9199
  heel_rise_approach: 8.119
  heel_rise_by_speed: 1.708
  heel_rate: 12.59
  heel_damping: 0.5913
  side_pressure: -0.3488
  side_pressure_gain: 7.811
  side_capture: 0.04324
  most_side_pressure: 1.167
  planting: 186.7
  knee_rate: 12.32
  knee_damping: 1.756
  knee_weight: 0.1515
  knee_stiffness: 9.79
  force_weight: 0.8846
  twist_weight: 0.3462
  stance_levelling: 3.4
  toe_pressure: 0.01266
  push_by_speed: 0.6847
  push_rate: 14.07
  push_damping: 0.3169
  push_stiffness: 17.4
  pitch_rate: 8.161
  roll_rate: 16.31
  yaw_rate: 7.749
  pelvis_damping: 1.261
  pitch_weight: 0.3511
  roll_weight: 0.3006
  yaw_weight: 0.4364
  hip_strategy: 0.3656
  side_hip_strategy: 0.0277
  pelvis_roll_share: 0.4442
  pelvis_yaw_share: 0.2074
  pelvis_pitch_share: 0.195
  stand_gain: 0.245
  stand_side_gain: 0.6803
  stand_integral: 1.449
  stand_knee: 0.2309
  stand_knee_rate: 9.379
  stand_roll_rate: 9.804
  stand_roll_weight: 0.1471
  stand_damping: 30.74
  least_share: 0.1125
  step_ahead: 0.7333
  step_behind: -0.5564
  step_aside: 1.196
  settle_margin: 0.02795
  unload_time: 0.05142
  start_time: 0.02693
  start_inside: 0.03744
  start_ahead: 0.04996
following:
  closing_ahead: 0.7792
  closing_aside: 0.9521
  most_closing: 0.414
  foresight_ahead: 0.2139
  foresight_aside: 0.2156
  foresight_turn: 0.1573
  sidestep: 0.2217
  easy_sidestep: 0.1683
  speed_memory: 0.1233
  most_lack: 0.3393
  shift_ahead: 0.2588
  shift_aside: 0.05774
  urging: -0.06964
  yielding: 0.3983
  horizon: 1.846
  room: 0.5323
  dodging: 0.9461
  dodge_time: 0.3817
  most_dodge: 0.449
  trust_in_speed: 0.2322
  trust_in_plan: 0.3279
