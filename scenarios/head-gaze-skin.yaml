# The start of head-gaze, under the skin.
format: 1
body: neck
duration: 11.5
seed: 1
tissue: true
things:
  pendulum: {at: [0.46, 1.66, -0.26], sway: [0, 0, 0.1], period: 2.6}
  butterfly: {at: [0.42, 1.74, 0.2], sway: [0.04, 0.06, 0.1], phase: [0, 90, 0], period: 4.5}
  cup: {at: [0.4, 1.45, 0.03], salience: 0.9}
  bird: {at: [0.5, 1.82, 0.35], to: [0.5, 1.76, -0.45], appears: 7, leaves: 11, salience: 2.5}
events:
  - {at: 0.5, attend: true}
