# A training that takes a second.
format: 1
rounds: 2
samples: 640
steps: 600
batch: 32
learning_rate: 0.02
hidden: [8]
trials: 2
