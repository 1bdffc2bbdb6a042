# A man's right arm on a fixed trunk and shoulder girdle, at standing height.
format: 1
name: arm
timestep: 0.002
include:
  - parts/pelvis.yaml
  - {file: parts/spine.yaml, locked: true}
  - {file: parts/ribs.yaml, locked: true}
  - {file: parts/girdle.yaml, locked: true}
  - parts/arm.yaml
  - parts/arm-muscles.yaml
  - parts/trunk-colliders.yaml
  - parts/arm-colliders.yaml
