# A walking man does not see a kerb. He trips and lands on his hands.
# It takes him more than one try to get up, and he walks on.
format: 1
body: human
ground: true
duration: 40
things:
  kerb: {at: [3.1, 0.04, 0], box: [0.1, 0.08, 3]}
events:
  - {at: 0, rise: true}
  - {at: 0.5, walk: {speed: 1.4}}
