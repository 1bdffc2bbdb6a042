# A school feeds and courts among rocks, and a fish of twice their size hunts them.
format: 1
body: fish
duration: 60
water: {tank: [10, 2.4, 7]}
things:
  boulder: {at: [0.4, -0.7, 0], radius: 0.75}
  stack: {at: [-2.6, -0.4, -1.6], radius: 0.3, length: 2.4}
  stone: {at: [2.8, -1.1, 1.7], radius: 0.45}
food: {count: 8, every: 10}
agents:
  school:
    count: 30
    at: [-2.8, 0, 0.4]
    habits: {schools: true, courts: true, eats: food, hunger: 0.35, libido: 0.4, hunger_time: 400, libido_time: 400}
  pike:
    size: 2
    at: [3.5, 0.3, -2]
    heading: 180
    habits: {eats: school, speed: 0.3, hunger: 0.3, hunger_time: 120}
