# A curl with empty hands and one with 10 kg in each, under the skin. The plan is the same for both, so any
# difference in the arms' shape comes from the muscles' force.
format: 1
body: upper-body
duration: 8
tissue: {tets: 40000}
events:
  - {at: 0, pose: {pronation_r: -75, pronation_l: -75, shoulder_rotation_r: 0, shoulder_rotation_l: 0}, over: 0.8}
  - {at: 1, pose: &up {elbow_flexion_r: 110, elbow_flexion_l: 110}, over: 1.2}
  - {at: 2.5, pose: &down {elbow_flexion_r: 15, elbow_flexion_l: 15}, over: 1.2}
  - {at: 4, hold: {effector: right_hand, mass: 10}}
  - {at: 4, hold: {effector: left_hand, mass: 10}}
  - {at: 4.7, pose: *up, over: 1.2}
  - {at: 6.4, pose: *down, over: 1.2}
