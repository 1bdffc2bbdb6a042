format: 1
tuning: # lists are for 0, 1, 1.7 m/s, and for recovery
  swing_time: [0.4811, 0.4517, 0.3687, 0.484]
  double_time: [0.08034, 0.1211, 0.1222, 0.03891]
  most_hurry: [1.211, 1.301, 1.119, 2.027]
  foot_gain: [0.9694, 1.068, 0.9266, 1.204]
  foot_behind: [0.06104, 0.1618, 0.1799, 0.1957]
  foot_outside: [0.04245, 0.01043, 0.03477, 0.01573]
  lift: [0.04609, 0.06545, 0.04535, 0.1277]
  lift_at: [0.6178, 0.4006, 0.6463, 0.3563]
  arrival: [0.9126, 1.085, 1.078, 1.195]
  landing_speed: [0.4458, 0.4701, 0.3301, 0.5407]
  landing_hip: [-8.22, 21.53, 35.15, 29.56]
  landing_toes: [-0.8429, 7.566, 9.133, 4.587]
  landing_abduction: [6.963, 8.986, 3.326, 1.826]
  swing_knee: [1.38, 1.487, 1.535, 1.434]
  swing_ankle: [0.3732, 0.05663, -0.001405, 0.08979]
  landing_knee: [-0.01049, 0.1126, -0.01194, 0.2976]
  loaded_knee: [0.4016, 0.3109, 0.1818, 0.2938]
  middle_knee: [0.4186, 0.1605, 0.2738, 0.1941]
  late_knee: [0.4429, 0.2404, 0.4276, 0.6072]
  pressure: [0.2048, 0.02206, -0.3582, 0.2762]
  pressure_by_lead: [3.931, 4.875, 4.268, 5.955]
  heel_rise_at: [0.2941, 0.1836, 0.1889, 0.1714]
  heel_rise_ankle: [0.318, 0.3296, 0.3108, 0.4819]
  heel_rise_rate: [2.648, 1.871, 3.602, 0.671]
  early_force: [1.357, 1.217, 1.017, 0.9538]
  double_force: [1.493, 1.202, 1.352, 1.089]
  middle_force: [1.137, 1.184, 0.753, 1.358]
  late_force: [1.027, 0.8851, 1.154, 1.062]
  most_force: [1.383, 1.54, 1.614, 1.951]
  push: [1.271, 1.303, 1.016, 1.037]
  push_shape: [0.3751, 0.2689, 0.5432, 0.3311]
  push_forward: [0.08472, -0.06941, 0.15, -0.03176]
  push_pressure: [1.136, 1.269, 1.179, 1.3]
  push_knee: [1.154, 1.072, 1.616, 1.243]
  push_knee_drive: [-31, 2.264, 38.21, -15.08]
  push_ankle: [0.1827, -0.2849, 0.0566, 0.1332]
  lean: [0.06737, 0.01633, 0.08056, 0.01312]
  list: [-0.02225, -0.02802, -0.02771, -0.03067]
  twist: [0.01559, 0.2005, 0.03439, 0.143]
  pose_lead: 0.01915
  speed_trust: 0.6792
  muscle_lead: -0.0009712
  ankle_speed: -0.2057
  push_speed: 0.4644
  ankle_lead: 0.006978
  activation_lag: 0.003463
  tendon_gain: 0.3313
  smoothing: 0.004676
  speed_slack: 0.4688
  alarm_from: 0.3237
  alarm_time: 0.4751
  hurry_ahead: 3.614
  hurry_ahead_from: 0.1196
  hurry_back: 3.818
  hurry_back_from: 0.05424
  hurry_out: 13.65
  hurry_out_from: 0.1851
  hurry_across: 3.549
  linger_out: 0.4481
  linger_out_from: 0.06324
  linger_back: 2.755
  touchdown: -0.003419
  side_gain: 1.058
  speed_integral: 0.04172
  side_integral: 0.06158
  pressure_travel: 0.1017
  farthest_ahead: 0.4768
  farthest_behind: 0.5097
  farthest_out: 0.2979
  feet_apart: 0.1458
  cross_from: 0.007276
  cross_beyond: -0.02718
  backward_behind: 0.1149
  backward_outside: 0.004222
  backward_push: 0.6985
  sidestep_lead: -0.02643
  sidestep_trail: 0.09665
  turn_outside: -0.01338
  turn_bank: 0.1008
  turn_foot: 0.2509
  turn_pelvis: -0.1591
  slope_behind: 0.9472
  slope_push: 2.339
  slope_knee: 0.6675
  landing_depth: 0.02958
  most_swing: 36.46
  swing_rate: 20.51
  lift_rate: 30.25
  swing_damping: 0.5568
  clearance: 0.02653
  clearance_gain: 1072
  swing_knee_weight: 0.1084
  swing_effort: 0.001243
  ankle_stiffness: 23.84
  toes_up: 0.5475
  ankle_return: 0.2133
  swing_levelling: 3.889
  brace_from: 0.9055
  brace_knee: 0.5941
  pressure_by_speed: 6.632
  most_pressure: 1.017
  least_pressure: 0.08009
  ball_pressure: 0.8979
  heel_rise_approach: 8.397
  heel_rise_by_speed: 1.898
  heel_rate: 12.27
  heel_damping: 0.5219
  side_pressure: -0.2907
  side_pressure_gain: 5.422
  side_capture: 0.03639
  most_side_pressure: 1.194
  planting: 219.3
  knee_rate: 11.85
  knee_damping: 1.55
  knee_weight: 0.1504
  knee_stiffness: 21.36
  force_weight: 0.6725
  twist_weight: 0.4674
  stance_levelling: 2.755
  toe_pressure: 0.01136
  push_by_speed: 0.8602
  push_rate: 15.18
  push_damping: 0.3261
  push_stiffness: 14.96
  pitch_rate: 7.351
  roll_rate: 14.14
  yaw_rate: 7.309
  pelvis_damping: 1.224
  pitch_weight: 0.4277
  roll_weight: 0.4816
  yaw_weight: 0.5575
  hip_strategy: 0.2847
  side_hip_strategy: -0.102
  pelvis_roll_share: 0.5349
  pelvis_yaw_share: 0.3225
  pelvis_pitch_share: 0.1914
  stand_gain: 0.3094
  stand_side_gain: 0.7148
  stand_integral: 1.479
  stand_knee: 0.2168
  stand_knee_rate: 9.573
  stand_roll_rate: 9.321
  stand_roll_weight: 0.1729
  stand_damping: 28
  least_share: 0.1302
  step_ahead: 0.7174
  step_behind: -0.5678
  step_aside: 1.382
  settle_margin: 0.0281
  unload_time: 0.05117
  start_time: 0.02719
  start_inside: 0.04136
  start_ahead: 0.04644
following:
  closing_ahead: 0.9377
  closing_aside: 0.9194
  most_closing: 0.4332
  foresight_ahead: 0.1936
  foresight_aside: 0.2747
  foresight_turn: 0.2346
  sidestep: 0.1852
  easy_sidestep: 0.1073
  speed_memory: 0.1285
  most_lack: 0.3405
  shift_ahead: 0.1902
  shift_aside: 0.03892
  urging: 0.1324
  yielding: 0.4457
  horizon: 1.983
  room: 0.5973
  dodging: 1.057
  dodge_time: 0.2745
  most_dodge: 0.3909
  trust_in_speed: 0.07895
  trust_in_plan: 0.4124
