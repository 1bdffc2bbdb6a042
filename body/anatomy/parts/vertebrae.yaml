# The lumbar and thoracic spine of a man of 1.78 m.
#
# Each bone's origin is the centre of the disc below it, but for t1's, which is the base of the neck. No frame is
# turned. Landmarks are on the right side; `groove`, `behind` and `beside` are where fascia holds the muscles to the
# column. The geometry is our own, drawn to textbook proportions. A vertebra's mass includes its slice of the trunk.
# Discs are linear springs. Lumbar ones have the 6 to 11 N m a degree measured under large loads
# (doi 10.1016/0021-9290(86)90111-9); thoracic ones are our estimate, and stand for the rib cage's stiffness too.
# The top five are stiffer still: the sternum and both girdles hang from t1, whose load in life the upper ribs share.
format: 1

bones:
  l5:
    parent: sacrum
    at: [0, 0, 0]
    mass: 1.6
    centre_of_mass: [0.048, 0.017, 0]
    inertia: [0.008, 0.0115, 0.0042]
    joint:
      l5_pitch: {axis: z, range: [-12, 6], stiffness: 350, damping: 8.8}
      l5_roll: {axis: x, range: [-7, 7], stiffness: 400, damping: 10}
      l5_yaw: {axis: y, range: [-4, 4], stiffness: 450, damping: 11.2}
    landmarks: {front: [0.026, 0.01, 0.008], side: [0.006, 0.017, 0.028], transverse: [-0.017, 0.029, 0.047],
      accessory: [-0.025, 0.03, 0.027], mamillary: [-0.03, 0.042, 0.019], lamina: [-0.036, 0.026, 0.009],
      spinous: [-0.052, 0.023, 0.005], groove: [-0.045, 0.023, 0.014], behind: [-0.048, 0.023, 0.027],
      beside: [-0.045, 0.023, 0.052]}
    shapes:
      # The body; the arch with its transverse process; the articular processes; the spine.
      - {ellipsoid: [0.018, 0.0143, 0.025], at: [0.0065, 0.017, 0], orientation: [0, 0, -20]}
      - {ellipsoid: [0.019, 0.0045, 0.026], at: [0.0034, 0.0085, 0], orientation: [0, 0, -20]}
      - {ellipsoid: [0.019, 0.0045, 0.026], at: [0.0096, 0.0255, 0], orientation: [0, 0, -20]}
      - {tube: [[-0.0015, 0.0242, 0.012, 0.005], [-0.0169, 0.0287, 0.016, 0.005],
          [-0.0293, 0.0268, 0.002, 0.005]], mirror: true}
      - {tube: [[-0.015, 0.028, 0.016, 0.0045], [-0.0169, 0.0287, 0.043, 0.0035]], mirror: true}
      - {tube: [[-0.0229, 0.0415, 0.018, 0.0045], [-0.0217, 0.0273, 0.014, 0.004],
          [-0.0309, 0.0136, 0.014, 0.004]], mirror: true}
      - {plate: [[-0.0285, 0.0319, 0, 0.003], [-0.0485, 0.029, 0, 0.0035], [-0.0485, 0.017, 0, 0.004],
          [-0.0323, 0.0215, 0, 0.003]]}
  l4:
    parent: l5
    at: [0.013, 0.034, 0]
    mass: 1.6
    centre_of_mass: [0.035, 0.018, 0]
    inertia: [0.008, 0.0115, 0.0042]
    joint:
      l4_pitch: {axis: z, range: [-12, 6], stiffness: 350, damping: 8.8}
      l4_roll: {axis: x, range: [-7, 7], stiffness: 400, damping: 10}
      l4_yaw: {axis: y, range: [-4, 4], stiffness: 450, damping: 11.2}
    landmarks: {front: [0.023, 0.015, 0.008], side: [0.003, 0.018, 0.027], transverse: [-0.023, 0.025, 0.045],
      accessory: [-0.031, 0.024, 0.027], mamillary: [-0.039, 0.035, 0.019], lamina: [-0.041, 0.018, 0.009],
      spinous: [-0.064, 0.016, 0.005], groove: [-0.057, 0.016, 0.014], behind: [-0.059, 0.016, 0.027],
      beside: [-0.057, 0.016, 0.052]}
    shapes:
      - {ellipsoid: [0.0177, 0.0154, 0.024], at: [0.0025, 0.018, 0], orientation: [0, 0, -8]}
      - {ellipsoid: [0.0187, 0.0045, 0.025], at: [0.0011, 0.0081, 0], orientation: [0, 0, -8]}
      - {ellipsoid: [0.0187, 0.0045, 0.025], at: [0.0039, 0.0279, 0], orientation: [0, 0, -8]}
      - {tube: [[-0.0068, 0.0234, 0.012, 0.005], [-0.0228, 0.0246, 0.016, 0.005],
          [-0.0346, 0.0202, 0.002, 0.005]], mirror: true}
      - {tube: [[-0.0208, 0.0243, 0.016, 0.0045], [-0.0228, 0.0246, 0.041, 0.0035]], mirror: true}
      - {tube: [[-0.0313, 0.0359, 0.018, 0.0045], [-0.0272, 0.0222, 0.014, 0.004],
          [-0.0334, 0.0069, 0.014, 0.004]], mirror: true}
      - {plate: [[-0.0349, 0.0253, 0, 0.003], [-0.0605, 0.022, 0, 0.0035], [-0.0605, 0.01, 0, 0.004],
          [-0.0364, 0.0144, 0, 0.003]]}
  l3:
    parent: l4
    at: [0.005, 0.036, 0]
    mass: 1.55
    centre_of_mass: [0.03, 0.018, 0]
    inertia: [0.0078, 0.0111, 0.0041]
    joint:
      l3_pitch: {axis: z, range: [-12, 6], stiffness: 350, damping: 8.8}
      l3_roll: {axis: x, range: [-7, 7], stiffness: 400, damping: 10}
      l3_yaw: {axis: y, range: [-4, 4], stiffness: 450, damping: 11.2}
    landmarks: {front: [0.019, 0.02, 0.008], side: [-0.001, 0.018, 0.026], transverse: [-0.027, 0.02, 0.048],
      accessory: [-0.035, 0.018, 0.027], mamillary: [-0.045, 0.027, 0.019], lamina: [-0.044, 0.01, 0.009],
      spinous: [-0.07, 0.008, 0.005], groove: [-0.064, 0.008, 0.014], behind: [-0.066, 0.008, 0.027],
      beside: [-0.064, 0.008, 0.052]}
    shapes:
      - {ellipsoid: [0.0174, 0.0159, 0.023], at: [-0.001, 0.0185, 0], orientation: [0, 0, 3]}
      - {ellipsoid: [0.0184, 0.0045, 0.024], at: [-0.0005, 0.008, 0], orientation: [0, 0, 3]}
      - {ellipsoid: [0.0184, 0.0045, 0.024], at: [-0.0015, 0.029, 0], orientation: [0, 0, 3]}
      - {tube: [[-0.0112, 0.022, 0.012, 0.005], [-0.0271, 0.0201, 0.016, 0.005],
          [-0.0378, 0.0136, 0.002, 0.005]], mirror: true}
      - {tube: [[-0.0251, 0.0202, 0.016, 0.0045], [-0.0271, 0.0201, 0.044, 0.0035]], mirror: true}
      - {tube: [[-0.0376, 0.0296, 0.018, 0.0045], [-0.031, 0.0169, 0.014, 0.004],
          [-0.0341, 0.0007, 0.014, 0.004]], mirror: true}
      - {plate: [[-0.0391, 0.0185, 0, 0.003], [-0.067, 0.0135, 0, 0.0035], [-0.067, 0.0015, 0, 0.004],
          [-0.0385, 0.0075, 0, 0.003]]}
  l2:
    parent: l3
    at: [-0.002, 0.037, 0]
    mass: 1.55
    centre_of_mass: [0.032, 0.018, 0]
    inertia: [0.0078, 0.0111, 0.0041]
    joint:
      l2_pitch: {axis: z, range: [-12, 6], stiffness: 350, damping: 8.8}
      l2_roll: {axis: x, range: [-7, 7], stiffness: 400, damping: 10}
      l2_yaw: {axis: y, range: [-4, 4], stiffness: 450, damping: 11.2}
    landmarks: {front: [0.017, 0.022, 0.008], side: [-0.003, 0.018, 0.025], transverse: [-0.029, 0.017, 0.043],
      accessory: [-0.037, 0.014, 0.027], mamillary: [-0.047, 0.023, 0.019], lamina: [-0.045, 0.006, 0.009],
      spinous: [-0.07, 0.002, 0.005], groove: [-0.064, 0.002, 0.014], behind: [-0.066, 0.002, 0.027],
      beside: [-0.064, 0.002, 0.052]}
    shapes:
      - {ellipsoid: [0.0171, 0.0159, 0.022], at: [-0.003, 0.0185, 0], orientation: [0, 0, 9]}
      - {ellipsoid: [0.0181, 0.0045, 0.023], at: [-0.0014, 0.0081, 0], orientation: [0, 0, 9]}
      - {ellipsoid: [0.0181, 0.0045, 0.023], at: [-0.0046, 0.0289, 0], orientation: [0, 0, 9]}
      - {tube: [[-0.0135, 0.0209, 0.012, 0.005], [-0.0291, 0.0174, 0.016, 0.005],
          [-0.0391, 0.0097, 0.002, 0.005]], mirror: true}
      - {tube: [[-0.0272, 0.0177, 0.016, 0.0045], [-0.0291, 0.0174, 0.039, 0.0035]], mirror: true}
      - {tube: [[-0.0406, 0.0257, 0.018, 0.0045], [-0.0326, 0.0138, 0.014, 0.004],
          [-0.0341, -0.0026, 0.014, 0.004]], mirror: true}
      - {plate: [[-0.0408, 0.0145, 0, 0.003], [-0.067, 0.0075, 0, 0.0035], [-0.067, -0.0045, 0, 0.004],
          [-0.0391, 0.0037, 0, 0.003]]}
  l1:
    parent: l2
    at: [-0.006, 0.037, 0]
    mass: 1.5
    centre_of_mass: [0.038, 0.018, 0]
    inertia: [0.0075, 0.0108, 0.0039]
    joint:
      l1_pitch: {axis: z, range: [-12, 6], stiffness: 350, damping: 8.8}
      l1_roll: {axis: x, range: [-7, 7], stiffness: 400, damping: 10}
      l1_yaw: {axis: y, range: [-4, 4], stiffness: 450, damping: 11.2}
    landmarks: {front: [0.016, 0.022, 0.008], side: [-0.003, 0.018, 0.024], transverse: [-0.03, 0.016, 0.039],
      accessory: [-0.037, 0.012, 0.027], mamillary: [-0.048, 0.021, 0.019], lamina: [-0.045, 0.004, 0.009],
      spinous: [-0.066, 0, 0.005], groove: [-0.06, 0, 0.014], behind: [-0.062, 0, 0.027], beside: [-0.06, 0, 0.052]}
    shapes:
      - {ellipsoid: [0.0168, 0.0154, 0.021], at: [-0.0035, 0.018, 0], orientation: [0, 0, 11]}
      - {ellipsoid: [0.0178, 0.0045, 0.022], at: [-0.0016, 0.0082, 0], orientation: [0, 0, 11]}
      - {ellipsoid: [0.0178, 0.0045, 0.022], at: [-0.0054, 0.0278, 0], orientation: [0, 0, 11]}
      - {tube: [[-0.0141, 0.02, 0.012, 0.005], [-0.0296, 0.016, 0.016, 0.005],
          [-0.0392, 0.008, 0.002, 0.005]], mirror: true}
      - {tube: [[-0.0276, 0.0164, 0.016, 0.0045], [-0.0296, 0.016, 0.035, 0.0035]], mirror: true}
      - {tube: [[-0.0413, 0.0239, 0.018, 0.0045], [-0.0329, 0.0123, 0.014, 0.004],
          [-0.0338, -0.0042, 0.014, 0.004]], mirror: true}
      - {plate: [[-0.0412, 0.0127, 0, 0.003], [-0.0635, 0.006, 0, 0.0035], [-0.0635, -0.006, 0, 0.004],
          [-0.0391, 0.0019, 0, 0.003]]}
  t12:
    parent: l1
    at: [-0.007, 0.036, 0]
    mass: 1.15
    centre_of_mass: [0.045, 0.016, 0]
    inertia: [0.0057, 0.0083, 0.003]
    joint:
      t12_pitch: {axis: z, range: [-6, 4], stiffness: 300, damping: 7.5}
      t12_roll: {axis: x, range: [-6, 6], stiffness: 300, damping: 7.5}
      t12_yaw: {axis: y, range: [-6, 6], stiffness: 190, damping: 4.8}
    landmarks: {transverse: [-0.038, 0.011, 0.027], lamina: [-0.041, 0.009, 0.009], spinous: [-0.063, 0, 0.005],
      groove: [-0.056, 0.011, 0.014], behind: [-0.06, 0.011, 0.028], side: [0, 0.012, 0.024],
      beside: [-0.06, 0.006, 0.054]}
    shapes:
      - {ellipsoid: [0.0163, 0.0149, 0.0206], at: [-0.003, 0.0155, 0], orientation: [0, 0, 11]}
      - {ellipsoid: [0.0173, 0.0045, 0.0216], at: [-0.0012, 0.0062, 0], orientation: [0, 0, 11]}
      - {ellipsoid: [0.0173, 0.0045, 0.0216], at: [-0.0048, 0.0248, 0], orientation: [0, 0, 11]}
      - {tube: [[-0.062, -0.0005, 0, 0.004], [-0.0364, 0.0141, 0.003, 0.0045], [-0.0292, 0.0135, 0.016, 0.0045],
          [-0.0339, 0.0115, 0.027, 0.0045]], mirror: true}
      - {tube: [[-0.0104, 0.0171, 0.009, 0.0035], [-0.0292, 0.0135, 0.014, 0.0035],
          [-0.0302, -0.0024, 0.011, 0.0035]], mirror: true}
  t11:
    parent: t12
    at: [-0.006, 0.031, 0]
    mass: 1.05
    centre_of_mass: [0.051, 0.015, 0]
    inertia: [0.0052, 0.0075, 0.0027]
    joint:
      t11_pitch: {axis: z, range: [-6, 4], stiffness: 300, damping: 7.5}
      t11_roll: {axis: x, range: [-6, 6], stiffness: 300, damping: 7.5}
      t11_yaw: {axis: y, range: [-6, 6], stiffness: 190, damping: 4.8}
    landmarks: {transverse: [-0.036, 0.012, 0.027], lamina: [-0.039, 0.011, 0.009], spinous: [-0.059, 0, 0.005],
      groove: [-0.052, 0.01, 0.014], behind: [-0.056, 0.01, 0.028], side: [0.001, 0.011, 0.023],
      beside: [-0.056, 0.005, 0.054]}
    shapes:
      - {ellipsoid: [0.0159, 0.014, 0.0198], at: [-0.002, 0.0147, 0], orientation: [0, 0, 8]}
      - {ellipsoid: [0.0169, 0.0045, 0.0208], at: [-0.0008, 0.0061, 0], orientation: [0, 0, 8]}
      - {ellipsoid: [0.0169, 0.0045, 0.0208], at: [-0.0032, 0.0234, 0], orientation: [0, 0, 8]}
      - {tube: [[-0.058, -0.0003, 0, 0.004], [-0.0342, 0.0153, 0.003, 0.0045], [-0.027, 0.0143, 0.016, 0.0045],
          [-0.0318, 0.0126, 0.027, 0.0045]], mirror: true}
      - {tube: [[-0.0093, 0.0167, 0.009, 0.0035], [-0.027, 0.0143, 0.014, 0.0035],
          [-0.0289, -0.0009, 0.011, 0.0035]], mirror: true}
  t10:
    parent: t11
    at: [-0.004, 0.0295, 0]
    mass: 0.95
    centre_of_mass: [0.055, 0.014, 0]
    inertia: [0.0047, 0.0068, 0.0024]
    joint:
      t10_pitch: {axis: z, range: [-6, 4], stiffness: 300, damping: 7.5}
      t10_roll: {axis: x, range: [-6, 6], stiffness: 300, damping: 7.5}
      t10_yaw: {axis: y, range: [-6, 6], stiffness: 190, damping: 4.8}
    landmarks: {transverse: [-0.034, 0.013, 0.032], lamina: [-0.037, 0.012, 0.009], spinous: [-0.056, -0.001, 0.005],
      groove: [-0.049, 0.009, 0.014], behind: [-0.053, 0.009, 0.028]}
    shapes:
      - {ellipsoid: [0.0155, 0.0132, 0.019], at: [-0.0013, 0.014, 0], orientation: [0, 0, 5]}
      - {ellipsoid: [0.0165, 0.0045, 0.02], at: [-0.0006, 0.006, 0], orientation: [0, 0, 5]}
      - {ellipsoid: [0.0165, 0.0045, 0.02], at: [-0.0019, 0.022, 0], orientation: [0, 0, 5]}
      - {tube: [[-0.0553, -0.001, 0, 0.004], [-0.0321, 0.0163, 0.003, 0.0045], [-0.0249, 0.0149, 0.016, 0.0045],
          [-0.0298, 0.0135, 0.032, 0.0045]], mirror: true}
      - {tube: [[-0.0085, 0.0164, 0.009, 0.0035], [-0.0249, 0.0149, 0.014, 0.0035],
          [-0.0277, 0.0004, 0.011, 0.0035]], mirror: true}
  t9:
    parent: t10
    at: [-0.0025, 0.028, 0]
    mass: 0.87
    centre_of_mass: [0.057, 0.013, 0]
    inertia: [0.0043, 0.0062, 0.0022]
    joint:
      t9_pitch: {axis: z, range: [-4, 4], stiffness: 280, damping: 7}
      t9_roll: {axis: x, range: [-5, 5], stiffness: 280, damping: 7}
      t9_yaw: {axis: y, range: [-6, 6], stiffness: 190, damping: 4.8}
    landmarks: {transverse: [-0.032, 0.014, 0.032], lamina: [-0.034, 0.013, 0.009], spinous: [-0.054, -0.003, 0.005],
      groove: [-0.047, 0.008, 0.014], behind: [-0.051, 0.008, 0.028]}
    shapes:
      - {ellipsoid: [0.0151, 0.0124, 0.0182], at: [-0.0003, 0.0132, 0], orientation: [0, 0, 2]}
      - {ellipsoid: [0.0161, 0.0045, 0.0192], at: [0, 0.006, 0], orientation: [0, 0, 2]}
      - {ellipsoid: [0.0161, 0.0045, 0.0192], at: [-0.0005, 0.0205, 0], orientation: [0, 0, 2]}
      - {tube: [[-0.0532, -0.0028, 0, 0.004], [-0.0296, 0.0172, 0.003, 0.0045], [-0.0225, 0.0155, 0.016, 0.0045],
          [-0.0275, 0.0143, 0.032, 0.0045]], mirror: true}
      - {tube: [[-0.0074, 0.016, 0.009, 0.0035], [-0.0225, 0.0155, 0.014, 0.0035],
          [-0.0261, 0.0017, 0.011, 0.0035]], mirror: true}
  t8:
    parent: t9
    at: [-0.0005, 0.0265, 0]
    mass: 0.8
    centre_of_mass: [0.058, 0.012, 0]
    inertia: [0.004, 0.0057, 0.002]
    joint:
      t8_pitch: {axis: z, range: [-4, 4], stiffness: 280, damping: 7}
      t8_roll: {axis: x, range: [-5, 5], stiffness: 280, damping: 7}
      t8_yaw: {axis: y, range: [-6, 6], stiffness: 190, damping: 4.8}
    landmarks: {transverse: [-0.029, 0.016, 0.032], lamina: [-0.032, 0.015, 0.009], spinous: [-0.051, -0.004, 0.005],
      groove: [-0.044, 0.008, 0.014], behind: [-0.048, 0.008, 0.028]}
    shapes:
      - {ellipsoid: [0.0147, 0.0116, 0.0174], at: [0.0005, 0.0125, 0], orientation: [0, 0, -2]}
      - {tube: [[-0.0505, -0.0035, 0, 0.004], [-0.0272, 0.0185, 0.003, 0.0045], [-0.0203, 0.0162, 0.016, 0.0045],
          [-0.0253, 0.0154, 0.032, 0.0045]], mirror: true}
      - {tube: [[-0.0064, 0.0157, 0.009, 0.0035], [-0.0203, 0.0162, 0.014, 0.0035],
          [-0.0247, 0.0034, 0.011, 0.0035]], mirror: true}
  t7:
    parent: t8
    at: [0.001, 0.025, 0]
    mass: 0.74
    centre_of_mass: [0.057, 0.012, 0]
    inertia: [0.0037, 0.0053, 0.0019]
    joint:
      t7_pitch: {axis: z, range: [-4, 4], stiffness: 280, damping: 7}
      t7_roll: {axis: x, range: [-5, 5], stiffness: 280, damping: 7}
      t7_yaw: {axis: y, range: [-6, 6], stiffness: 190, damping: 4.8}
    landmarks: {transverse: [-0.027, 0.017, 0.032], lamina: [-0.03, 0.016, 0.009], spinous: [-0.048, -0.003, 0.005],
      groove: [-0.041, 0.007, 0.014], behind: [-0.045, 0.007, 0.028]}
    shapes:
      - {ellipsoid: [0.0143, 0.011, 0.0166], at: [0.0015, 0.012, 0], orientation: [0, 0, -6]}
      - {tube: [[-0.0475, -0.003, 0, 0.004], [-0.0244, 0.0198, 0.003, 0.0045], [-0.0177, 0.017, 0.016, 0.0045],
          [-0.0228, 0.0166, 0.032, 0.0045]], mirror: true}
      - {tube: [[-0.0051, 0.0157, 0.009, 0.0035], [-0.0177, 0.017, 0.014, 0.0035],
          [-0.023, 0.0049, 0.011, 0.0035]], mirror: true}
  t6:
    parent: t7
    at: [0.003, 0.024, 0]
    mass: 0.69
    centre_of_mass: [0.054, 0.011, 0]
    inertia: [0.0034, 0.005, 0.0018]
    joint:
      t6_pitch: {axis: z, range: [-4, 4], stiffness: 280, damping: 7}
      t6_roll: {axis: x, range: [-5, 5], stiffness: 280, damping: 7}
      t6_yaw: {axis: y, range: [-6, 6], stiffness: 190, damping: 4.8}
    landmarks: {transverse: [-0.025, 0.018, 0.032], lamina: [-0.028, 0.018, 0.009], spinous: [-0.046, -0.002, 0.005],
      groove: [-0.039, 0.006, 0.014], behind: [-0.043, 0.006, 0.028]}
    shapes:
      - {ellipsoid: [0.0139, 0.0104, 0.0158], at: [0.002, 0.0115, 0], orientation: [0, 0, -10]}
      - {tube: [[-0.045, -0.0015, 0, 0.004], [-0.022, 0.0208, 0.003, 0.0045], [-0.0155, 0.0176, 0.016, 0.0045],
          [-0.0206, 0.0175, 0.032, 0.0045]], mirror: true}
      - {tube: [[-0.0044, 0.0157, 0.009, 0.0035], [-0.0155, 0.0176, 0.014, 0.0035],
          [-0.0216, 0.0063, 0.011, 0.0035]], mirror: true}
  t5:
    parent: t6
    at: [0.004, 0.023, 0]
    mass: 0.64
    centre_of_mass: [0.05, 0.011, 0]
    inertia: [0.0029, 0.0042, 0.0015]
    joint:
      t5_pitch: {axis: z, range: [-4, 4], stiffness: 400, damping: 10}
      t5_roll: {axis: x, range: [-5, 5], stiffness: 400, damping: 10}
      t5_yaw: {axis: y, range: [-6, 6], stiffness: 400, damping: 10}
    landmarks: {transverse: [-0.024, 0.013, 0.032], lamina: [-0.027, 0.012, 0.009], spinous: [-0.045, 0.001, 0.005],
      groove: [-0.038, 0.006, 0.014], behind: [-0.042, 0.006, 0.028]}
    shapes:
      - {ellipsoid: [0.0135, 0.0097, 0.015], at: [0.0023, 0.0109, 0], orientation: [0, 0, -12]}
      - {tube: [[-0.0437, 0.0009, 0, 0.004], [-0.0217, 0.0158, 0.003, 0.0045], [-0.0147, 0.0138, 0.016, 0.0045],
          [-0.0197, 0.0129, 0.032, 0.0045]], mirror: true}
      - {tube: [[-0.0047, 0.0138, 0.009, 0.0035], [-0.0147, 0.0138, 0.014, 0.0035],
          [-0.0188, 0.0022, 0.011, 0.0035]], mirror: true}
  t4:
    parent: t5
    at: [0.0045, 0.0217, 0]
    mass: 0.6
    centre_of_mass: [0.045, 0.01, 0]
    inertia: [0.0023, 0.0033, 0.0011]
    joint:
      t4_pitch: {axis: z, range: [-4, 4], stiffness: 500, damping: 12.5}
      t4_roll: {axis: x, range: [-5, 5], stiffness: 500, damping: 12.5}
      t4_yaw: {axis: y, range: [-6, 6], stiffness: 500, damping: 12.5}
    landmarks: {transverse: [-0.023, 0.012, 0.032], lamina: [-0.026, 0.011, 0.009], spinous: [-0.044, 0.002, 0.005],
      groove: [-0.037, 0.005, 0.014], behind: [-0.041, 0.005, 0.028]}
    shapes:
      - {ellipsoid: [0.0131, 0.0091, 0.015], at: [0.0026, 0.0102, 0], orientation: [0, 0, -14]}
      - {tube: [[-0.0433, 0.0022, 0, 0.004], [-0.0214, 0.0152, 0.003, 0.0045], [-0.0143, 0.0132, 0.016, 0.0045],
          [-0.0194, 0.0122, 0.032, 0.0045]], mirror: true}
      - {tube: [[-0.0044, 0.0132, 0.009, 0.0035], [-0.0143, 0.0132, 0.014, 0.0035],
          [-0.0184, 0.002, 0.011, 0.0035]], mirror: true}
  t3:
    parent: t4
    at: [0.0053, 0.0205, 0]
    mass: 0.56
    centre_of_mass: [0.034, 0.01, 0]
    inertia: [0.0018, 0.0025, 0.0008]
    joint:
      t3_pitch: {axis: z, range: [-4, 4], stiffness: 700, damping: 17.5}
      t3_roll: {axis: x, range: [-5, 5], stiffness: 700, damping: 17.5}
      t3_yaw: {axis: y, range: [-6, 6], stiffness: 700, damping: 17.5}
    landmarks: {transverse: [-0.023, 0.012, 0.032], lamina: [-0.026, 0.011, 0.009], spinous: [-0.044, 0.004, 0.005],
      groove: [-0.037, 0.005, 0.014], behind: [-0.041, 0.005, 0.028]}
    shapes:
      - {ellipsoid: [0.0127, 0.0091, 0.015], at: [0.0034, 0.0103, 0], orientation: [0, 0, -17]}
      - {tube: [[-0.0426, 0.0043, 0, 0.004], [-0.0206, 0.0152, 0.003, 0.0045], [-0.0136, 0.0132, 0.016, 0.0045],
          [-0.0186, 0.0123, 0.032, 0.0045]], mirror: true}
      - {tube: [[-0.0036, 0.0132, 0.009, 0.0035], [-0.0136, 0.0132, 0.014, 0.0035],
          [-0.0176, 0.0021, 0.011, 0.0035]], mirror: true}
  t2:
    parent: t3
    at: [0.0067, 0.0205, 0]
    mass: 0.5
    centre_of_mass: [0.028, 0.01, 0]
    inertia: [0.0013, 0.0018, 0.0006]
    joint:
      t2_pitch: {axis: z, range: [-4, 4], stiffness: 1000, damping: 25}
      t2_roll: {axis: x, range: [-5, 5], stiffness: 1000, damping: 25}
      t2_yaw: {axis: y, range: [-6, 6], stiffness: 1000, damping: 25}
    landmarks: {transverse: [-0.022, 0.012, 0.032], lamina: [-0.025, 0.011, 0.009], spinous: [-0.043, 0.006, 0.005],
      groove: [-0.036, 0.005, 0.014], behind: [-0.04, 0.005, 0.028]}
    shapes:
      - {ellipsoid: [0.0123, 0.009, 0.015], at: [0.004, 0.0102, 0], orientation: [0, 0, -18]}
      - {tube: [[-0.042, 0.0062, 0, 0.004], [-0.02, 0.0151, 0.003, 0.0045], [-0.013, 0.0131, 0.016, 0.0045],
          [-0.018, 0.0122, 0.032, 0.0045]], mirror: true}
      - {tube: [[-0.003, 0.0131, 0.009, 0.0035], [-0.013, 0.0131, 0.014, 0.0035],
          [-0.0169, 0.002, 0.011, 0.0035]], mirror: true}
  t1:
    parent: t2
    at: [0.0081, 0.0203, 0]
    joint_in_bone: {at: [-0.0074, -0.02, 0]}
    stands_for: [thorax]
    mass: 0.45
    centre_of_mass: [0.012, -0.01, 0]
    inertia: [0.0009, 0.0013, 0.0004]
    joint:
      t1_pitch: {axis: z, range: [-4, 4], stiffness: 1200, damping: 30}
      t1_roll: {axis: x, range: [-5, 5], stiffness: 1200, damping: 30}
      t1_yaw: {axis: y, range: [-6, 6], stiffness: 1200, damping: 30}
    landmarks: {transverse: [-0.03, -0.008, 0.032], lamina: [-0.033, -0.009, 0.009], spinous: [-0.051, -0.012, 0.005],
      groove: [-0.044, -0.015, 0.014], behind: [-0.048, -0.015, 0.028]}
    shapes:
      - {ellipsoid: [0.0119, 0.0088, 0.015], at: [-0.0037, -0.01, 0], orientation: [0, 0, -18]}
      - {tube: [[-0.0497, -0.012, 0, 0.004], [-0.0277, -0.005, 0.003, 0.0045], [-0.0207, -0.007, 0.016, 0.0045],
          [-0.0257, -0.008, 0.032, 0.0045]], mirror: true}
      - {tube: [[-0.0107, -0.007, 0.009, 0.0035], [-0.0207, -0.007, 0.014, 0.0035],
          [-0.0247, -0.018, 0.011, 0.0035]], mirror: true}

markers:
  c7: {bone: t1, point: [-0.064, 0.008, 0]}
  t10: {bone: t10, point: [-0.085, -0.004, 0]}
