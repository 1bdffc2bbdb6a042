# The right scapula glides on the ribs. Two points of its inner border, the root of its spine and its lower angle,
# each keep to a sphere that is fitted to the rib cage under their paths. The spheres are fixed to the sternum, so
# they do not breathe, and they hold the blade down as well as off.
format: 1

loops:
  scapula_root_r:
    {from: {bone: scapula_r, at: [-0.07, -0.052, -0.09]}, to: {bone: sternum, at: [0.0005, -0.0825, 0.0276]},
     distance: rest}
  scapula_angle_r:
    {from: {bone: scapula_r, at: [-0.078, -0.144, -0.068]}, to: {bone: sternum, at: [-0.0133, -0.1147, 0.0282]},
     distance: rest}
