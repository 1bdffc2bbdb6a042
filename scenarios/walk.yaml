# A man stands, sets off, speeds up, turns left and stops. His muscles alone carry him.
format: 1
body: human
ground: true
duration: 29
events:
  - {at: 1, walk: {speed: 1}}
  - {at: 9, walk: {speed: 1.4}}
  - {at: 15.5, walk: {heading: 90}}
  - {at: 22.5, walk: {speed: 0}}
