# A standing man is nudged, and sways. He is shoved from behind and from the side, and steps. Then he is shoved as he
# walks. Each push lasts 0.1 s, so 400 N is 40 N·s.
format: 1
body: human
ground: true
duration: 23
events:
  - {at: 1, push: {bone: pelvis, force: [150, 0, 0], for: 0.1}}
  - {at: 3, push: {bone: pelvis, force: [700, 0, 0], for: 0.1}}
  - {at: 8, push: {bone: pelvis, force: [0, 0, 500], for: 0.1}}
  - {at: 13, walk: {speed: 1.2}}
  - {at: 17, push: {bone: pelvis, force: [0, 0, -300], for: 0.1}}
