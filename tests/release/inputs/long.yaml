# A training that is stopped on the way.
format: 1
rounds: 3
samples: 320
steps: 400
batch: 32
learning_rate: 0.02
hidden: [8]
trials: 2
