format: 1
body: limb.yaml
duration: 0.1
record_forces: true
conditions: {flexor: {strength: 0.5}}
tissue: {surface: limb.surface, obj: true}
events:
  - {at: 0, pose: {elbow: 60}}
