# Each kind of command in turn: a head turn, a look, and the same push at low and at high tone.
format: 1
body: neck
duration: 12
events:
  - {at: 0, head: {yaw: 30, pitch: -10, roll: 0}}
  - {at: 2, look_at: [1.0, 1.9, 0.6]}
  - {at: 4, head: {}, tone: 0}
  - {at: 6, push: {effector: head, force: [0, 0, 30], for: 0.1}}
  - {at: 9, tone: 1}
  - {at: 10, push: {effector: head, force: [0, 0, 30], for: 0.1}}
