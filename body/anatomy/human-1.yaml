# The first edition of `human`, for what was stored with it. It must not change.
format: 1
name: human
engine: joint-space
timestep: 0.002
include:
  - parts/pelvis.yaml
  - parts/spine.yaml
  - parts/ribs.yaml
  - parts/back-muscles.yaml
  - parts/abdominal-muscles.yaml
  - parts/rib-muscles.yaml
  - parts/neck.yaml
  - {file: parts/girdle-1.yaml, mirror: true}
  - {file: parts/girdle-muscles-1.yaml, mirror: true}
  - {file: parts/arm-1.yaml, mirror: true}
  - {file: parts/arm-muscles-1.yaml, mirror: true}
  - parts/leg-1.yaml
  - parts/leg-muscles-1.yaml
  - parts/trunk-colliders.yaml
  - parts/head-colliders.yaml
  - {file: parts/arm-colliders.yaml, mirror: true}
  - parts/leg-colliders.yaml
