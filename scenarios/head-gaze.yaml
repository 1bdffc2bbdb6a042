# The head chooses by itself what to watch. Moving and new things draw its attention, and pall in time.
format: 1
body: neck
duration: 20
seed: 1
things:
  pendulum: {at: [1.0, 1.62, -0.55], sway: [0, 0, 0.22], period: 2.6}
  butterfly: {at: [0.85, 1.85, 0.55], sway: [0.1, 0.14, 0.25], phase: [0, 90, 0], period: 4.5}
  cup: {at: [0.75, 1.25, 0.1], salience: 0.9}
  bird: {at: [1.2, 2.2, 1.3], to: [1.2, 2.0, -1.4], appears: 7, leaves: 11, salience: 2.5}
  ball: {at: [0.9, 1.3, -1.0], to: [0.7, 1.35, 0.9], appears: 14, leaves: 17.5, salience: 2.5}
events:
  - {at: 0.5, attend: true}
