# The first edition of `arm`, for what was stored with it. It must not change.
format: 1
name: arm
timestep: 0.002
include:
  - parts/pelvis.yaml
  - {file: parts/spine.yaml, locked: true}
  - {file: parts/ribs.yaml, locked: true}
  - {file: parts/girdle-1.yaml, locked: true}
  - parts/arm-1.yaml
  - parts/arm-muscles-1.yaml
  - parts/trunk-colliders.yaml
  - parts/arm-colliders.yaml
