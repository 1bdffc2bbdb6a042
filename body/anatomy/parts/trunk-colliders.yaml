# The trunk for contact, as capsules that lie across it. The sizes are our own estimates, from the bones and muscles.
format: 1
contact: effectors
colliders:
  hips: {bone: pelvis, capsule: 0.105, from: [-0.025, 0.02, -0.06], to: [-0.025, 0.02, 0.06], group: trunk, ignores: [trunk]}
  belly: {bone: l3, capsule: 0.1, from: [0.024, 0, -0.04], to: [0.024, 0, 0.04], group: trunk, ignores: [trunk]}
  lower_chest: {bone: t11, capsule: 0.11, from: [0.048, 0, -0.035], to: [0.048, 0, 0.035], group: trunk, ignores: [trunk]}
  chest: {bone: t6, capsule: 0.108, from: [0.046, -0.014, -0.035], to: [0.046, -0.014, 0.035], group: trunk, ignores: [trunk]}
  upper_chest: {bone: t2, capsule: 0.07, from: [0.01, -0.02, -0.06], to: [0.01, -0.02, 0.06], group: trunk, ignores: [trunk]}
