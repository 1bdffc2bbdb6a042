# Two curls with empty hands, two with 5 kg in each and two with 10 kg. The plan is the same for every set, so
# only the muscles' effort changes.
format: 1
body: upper-body
duration: 20
events:
  - {at: 0, pose: {pronation_r: -75, pronation_l: -75, shoulder_rotation_r: 0, shoulder_rotation_l: 0}, over: 0.8}
  - {at: 1, pose: &up {elbow_flexion_r: 110, elbow_flexion_l: 110}, over: 1.2}
  - {at: 2.5, pose: &down {elbow_flexion_r: 15, elbow_flexion_l: 15}, over: 1.2}
  - {at: 4, pose: *up, over: 1.2}
  - {at: 5.5, pose: *down, over: 1.2}
  - {at: 7, hold: {effector: right_hand, mass: 5}}
  - {at: 7, hold: {effector: left_hand, mass: 5}}
  - {at: 7.5, pose: *up, over: 1.2}
  - {at: 9, pose: *down, over: 1.2}
  - {at: 10.5, pose: *up, over: 1.2}
  - {at: 12, pose: *down, over: 1.2}
  - {at: 13.5, hold: {effector: right_hand, mass: 10}}
  - {at: 13.5, hold: {effector: left_hand, mass: 10}}
  - {at: 14, pose: *up, over: 1.2}
  - {at: 15.5, pose: *down, over: 1.2}
  - {at: 17, pose: *up, over: 1.2}
  - {at: 18.5, pose: *down, over: 1.2}
