# Two quiet breaths and a deep one. The muscles of the ribs lift and lower them; there are no lungs.
format: 1
body: human
duration: 14
events:
  - {at: 0.5, pose: {breath: 3}, over: 1.4}
  - {at: 2.2, pose: {breath: 0}, over: 1.8}
  - {at: 4.5, pose: {breath: 3}, over: 1.4}
  - {at: 6.2, pose: {breath: 0}, over: 1.8}
  - {at: 8.5, pose: {breath: 7}, over: 2}
  - {at: 11, pose: {breath: -2}, over: 2.2}
