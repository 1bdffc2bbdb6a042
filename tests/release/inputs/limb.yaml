# Two bones, a hinge and a muscle on each side: the least that has flesh, and quick to mesh.
format: 1
name: limb
timestep: 0.002
bones:
  upper:
    at: [0, 1.2, 0]
    mass: 1
    shapes: [{tube: [[0, 0, 0, 0.012], [0, -0.2, 0, 0.012]]}]
  lower:
    parent: upper
    at: [0, -0.2, 0]
    mass: 0.6
    centre_of_mass: [0, -0.07, 0]
    inertia: [0.004, 0.001, 0.004]
    joint: {elbow: {axis: z, range: [5, 100], rest: 30, damping: 0.2}}
    shapes: [{tube: [[0, 0, 0, 0.012], [0, -0.15, 0, 0.012]]}]
muscle_defaults: {force: 700, fibre_length: 0.14}
muscles:
  flexor: {path: [[upper, 0.025, -0.01, 0], [lower, 0.015, -0.04, 0]]}
  extensor: {path: [[upper, -0.025, -0.01, 0], [upper, -0.025, -0.19, 0], [lower, -0.02, -0.02, 0]]}
effectors:
  hand: {bone: lower, point: [0, -0.15, 0]}
