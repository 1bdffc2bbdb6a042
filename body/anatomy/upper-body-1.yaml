# The first edition of `upper-body`, for what was stored with it. It must not change.
format: 1
name: upper-body
timestep: 0.005 # ODE's cost is cubic in the joints, and control is as accurate as at 2 ms
include:
  - parts/pelvis.yaml
  - parts/spine.yaml
  - {file: parts/ribs.yaml, locked: true}
  - parts/back-muscles.yaml
  - parts/abdominal-muscles.yaml
  - parts/neck.yaml
  - {file: parts/girdle-1.yaml, mirror: true}
  - {file: parts/girdle-muscles-1.yaml, mirror: true}
  - {file: parts/arm-1.yaml, mirror: true}
  - {file: parts/arm-muscles-1.yaml, mirror: true}
  - parts/trunk-colliders.yaml
  - parts/head-colliders.yaml
  - {file: parts/arm-colliders.yaml, mirror: true}
