# One fish at five moments of its training, side by side. The first four play the twitches of a generation,
# from the random ones that it started with. The last has made a beat of them, and steers.
format: 1
body: fish
duration: 4
agents:
  random twitches: {at: [0, 0, -0.8], control: {lesson: 1}}
  first progress: {at: [0, 0, -0.4], control: {lesson: 2}}
  a rhythm forms: {at: [0, 0, 0], control: {lesson: 3}}
  best twitches: {at: [0, 0, 0.4], control: {lesson: 4}}
  a steady beat: {at: [0, 0, 0.8]}
events:
  - {at: 0, agent: a steady beat, swim: {speed: 1, heading: 0}}
