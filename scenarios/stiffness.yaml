# The same push on the hand, at low and then at high tone. Co-contraction makes the arm give way less.
format: 1
body: arm
duration: 9
events:
  - {at: 0, tone: 0, reach: {to: [0.38, 1.2, 0.2]}}
  - {at: 3, push: &shove {force: [0, -15, 0], for: 0.15}}
  - {at: 5, tone: 1}
  - {at: 7, push: *shove}
