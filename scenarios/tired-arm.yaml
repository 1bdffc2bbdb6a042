# The arm holds out a 17.5 kg dumbbell. Its three main elbow flexors tire at the published rates, and after a minute the
# dumbbell sinks. Once it is put down, they start to recover.
format: 1
body: arm
duration: 92
conditions:
  biceps: {fatigue: elbow}
  brachialis: {fatigue: elbow}
  brachioradialis: {fatigue: elbow}
events:
  - {at: 0, pose: {elbow_flexion_r: 65, pronation_r: -75, shoulder_rotation_r: 0}, over: 1}
  - {at: 1.5, hold: {mass: 17.5}}
  - {at: 74, pose: {elbow_flexion_r: 10}, over: 1.5}
  - {at: 76, hold: {mass: 0}, tone: 0}
