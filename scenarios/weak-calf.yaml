# In mid-walk, the right calf loses most of its strength. Nothing tells the controller. That leg pushes off less and its
# heel rises late, so the walker limps, and pays more for each metre.
format: 1
body: walker
ground: true
duration: 22
record_energy: true
events:
  - {at: 0.5, walk: {speed: 1.1}}
  - {at: 10, conditions: {right triceps surae: {strength: 0.35}}, walk: {speed: 1.1}}
