# A man from the pelvis up. The pelvis is fixed, and each rib moves with its vertebra.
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
  - {file: parts/girdle.yaml, mirror: true}
  - {file: parts/scapulothoracic.yaml, mirror: true}
  - {file: parts/girdle-muscles.yaml, mirror: true}
  - {file: parts/arm.yaml, mirror: true}
  - {file: parts/arm-muscles.yaml, mirror: true}
  - parts/trunk-colliders.yaml
  - parts/head-colliders.yaml
  - {file: parts/arm-colliders.yaml, mirror: true}
