# The head for contact. The sizes are our own estimates, from the skull.
format: 1
contact: effectors
colliders:
  cranium: {bone: skull, capsule: 0.078, from: [-0.012, 0.058, 0], to: [0.028, 0.055, 0]}
  jaw: {bone: skull, sphere: 0.045, at: [0.055, -0.02, 0]}
