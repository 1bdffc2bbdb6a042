# The bones that the neck stands on and pulls against, fixed in space.
format: 1
bones:
  thorax:
    at: [0, 1.5, 0]
    mass: 0
