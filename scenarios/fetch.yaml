# A man walks to a lamp and touches it. Then he turns, walks to a ball at the height of his knee, and squats to touch that.
format: 1
body: human
ground: true
duration: 26
things:
  lamp: {at: [3.5, 1.3, 0.6], radius: 0.06, appears: 0.5}
  ball: {at: [3, 0.5, -2.2], radius: 0.08, appears: 9}
events:
  - {at: 0, touch: true}
