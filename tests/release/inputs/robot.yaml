# Two arms that swing in upright planes and a head that turns: enough for every action, and quick to run.
format: 1
timestep: 0.002
mirror: true
bones:
  skull:
    at: [0, 1.6, 0]
    mass: 3
    inertia: [0.02, 0.02, 0.02]
    joint: {turn: {axis: y, range: [-60, 60], damping: 0.2}}
  upper_r:
    at: [0, 1.4, 0.2]
    mass: 2
    centre_of_mass: [0, -0.15, 0]
    inertia: [0.02, 0.004, 0.02]
    joint: {shoulder_r: {axis: z, range: [-40, 80], damping: 0.5}}
  lower_r:
    parent: upper_r
    at: [0, -0.3, 0]
    mass: 1.5
    centre_of_mass: [0, -0.15, 0]
    inertia: [0.015, 0.002, 0.014]
    joint: {elbow_r: {axis: z, range: [5, 130], rest: 40, damping: 0.3}}
muscle_defaults: {force: 2500, fibre_length: 0.18, tendon_length: 0.02}
muscles:
  turner_r: {force: 150, fibre_length: 0.16, path: [[ground, -0.18, 1.6, 0.03], [skull, 0, 0, 0.03]]}
  raiser_r: {path: [[ground, 0.04, 1.41, 0.2], [upper_r, 0, -0.2, 0]]}
  lowerer_r: {path: [[ground, -0.03, 1.42, 0.2], [upper_r, 0, -0.18, 0]]}
  flexor_r: {path: [[upper_r, 0, -0.1, 0], [lower_r, 0.02, -0.04, 0]]}
  extensor_r: {path: [[upper_r, 0, -0.08, 0], [lower_r, -0.02, 0.025, 0]]}
synergies:
  lift: {range: [-20, 60], moves: {shoulder_r: 1, shoulder_l: 1}}
  twist: {range: [-60, 60], moves: {shoulder_r: 1, shoulder_l: -1}}
effectors:
  head: {bone: skull}
  hand_r: {bone: lower_r, point: [0, -0.33, 0], radius: 0.04}
