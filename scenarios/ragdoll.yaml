# A limp man is pushed over, and comes to rest on the ground. Nothing excites his muscles.
format: 1
body: human
ground: true
control: none
duration: 4
record_bones: true
events:
  - {at: 0, push: {bone: t6, force: [-350, 0, 80], for: 0.2}}
