# The agent looks at each thing that appears, and touches it with the nearer hand. It leans in for the far ones,
# and gives up on the balloon, which is out of reach.
format: 1
body: upper-body
engine: ode
duration: 20
things:
  apple: {at: [0.42, 1.25, 0.22], radius: 0.04, appears: 0.5, leaves: 4}
  cup: {at: [0.4, 1.15, -0.25], radius: 0.04, appears: 3.5, leaves: 7}
  lamp: {at: [0.45, 1.6, 0.35], radius: 0.05, appears: 6.5, leaves: 10.5}
  ball: {at: [0.78, 1.3, -0.2], radius: 0.05, appears: 10, leaves: 14}
  balloon: {at: [1.15, 1.55, 0.3], radius: 0.09, appears: 13, leaves: 16.5}
  bubble: {at: [0.45, 1.25, -0.3], to: [0.45, 1.4, -0.2], radius: 0.04, appears: 16}
events:
  - {at: 0, touch: true}
