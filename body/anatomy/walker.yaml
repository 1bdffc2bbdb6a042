# A light man for walking. He has `human`'s bones, legs and arms, but only two joints in his back and two in his neck.
# He is held at the pelvis until a scenario sets him on the ground.
format: 1
name: walker
timestep: 0.005 # ODE's cost is cubic in the joints
standing_timestep: 0.0025 # which keeps the footfalls' error under 2% of its weight
include:
  - parts/pelvis.yaml
  - {file: parts/vertebrae.yaml, locked: true}
  - {file: parts/ribs.yaml, locked: true}
  - {file: parts/neck-bones.yaml, locked: true}
  - parts/walker-trunk.yaml
  - {file: parts/girdle.yaml, mirror: true, locked: true}
  - {file: parts/arm.yaml, mirror: true}
  - {file: parts/arm-muscles.yaml, mirror: true}
  - parts/leg.yaml
  - parts/leg-muscles.yaml
  - parts/trunk-colliders.yaml
  - parts/head-colliders.yaml
  - {file: parts/arm-colliders.yaml, mirror: true}
  - parts/leg-colliders.yaml
