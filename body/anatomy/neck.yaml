# A man's head and neck on a fixed upper thorax, at standing height.
format: 1
name: neck
include: [parts/fixed-thorax.yaml, parts/neck.yaml, parts/head-colliders.yaml]
