# The muscles of the right arm, from the trunk and the shoulder girdle to the hand.
#
# The paths are our own: drawn from textbook attachments, then adjusted to clear the bones and to give torque about
# every axis throughout the shoulder's range. Biceps, brachialis and triceps have the peak forces of OpenSim's arm26
# (after Holzbaur, Murray and Delp 2005). Forces at the shoulder are our estimates, guided by Seth et al. (2019), and
# those in the forearm are our estimates. Fibre lengths start from those models and from Murray, Buchanan and Delp
# (2000). They are lengthened where one line overstates a muscle's excursion, most of all at the shoulder.
format: 1

# No path comes to lie across the centre of a sphere, so none needs a side.
wraps:
  under_deltoid_r: {bone: scapula_r, at: [-0.004, -0.039, 0.02], sphere: 0.03}
  humeral_head_r: {bone: scapula_r, at: [-0.004, -0.039, 0.02], sphere: 0.0245}
  behind_elbow_r: {bone: humerus_r, at: [0, -0.295, 0], cylinder: 0.022,
    orientation: [0, 0, -135], side: x}
  before_elbow_r: {bone: humerus_r, at: [0, -0.295, 0], cylinder: 0.015,
    orientation: [0, 0, 0], side: x}
  radial_shaft_r: {bone: ulna_r, at: [-0.0055, -0.1, 0.0097], cylinder: 0.012,
    orientation: [-86.4, 3.1, 29.8], side: x}
  radial_neck_r: {bone: ulna_r, at: [-0.0027, -0.05, 0.0129], cylinder: 0.009,
    orientation: [-86.4, 3.1, -90.2], side: x}
  ulnar_head_r: {bone: ulna_r, at: [-0.0126, -0.23, 0.0016], cylinder: 0.007,
    orientation: [-86.4, 3.1, 59.8], side: x}

# Straight lines stretch further than fibres that wrap and slide, so the passive force starts late.
muscle_defaults: {tendon: rigid, curves: {passive_start: 0.15, passive_strain: 0.9}}

muscles:
  # The deltoid.
  deltoid_clavicular_r:
    {layer: superficial, force: 700, fibre_length: 0.176, rest_stretch: 1.1,
     wraps: [{wrap: under_deltoid_r, from: 2, to: 3}],
     path: [[clavicle_r, -0.045, 0.022, 0.107], [clavicle_r, -0.035, 0.013, 0.134],
       [humerus_r, 0.011, -0.066, -0.001], [humerus_r, 0.012, -0.125, 0.005]]}
  deltoid_acromial_anterior_r:
    {layer: superficial, force: 750, fibre_length: 0.148, rest_stretch: 1.09,
     wraps: [{wrap: under_deltoid_r, from: 2, to: 3}],
     path: [[scapula_r, 0.006, 0.003, 0.028], [scapula_r, 0.003, -0.007, 0.051], [humerus_r, 0.015, -0.058, 0.008],
       [humerus_r, 0.005, -0.128, 0.012]]}
  deltoid_acromial_posterior_r:
    {layer: superficial, force: 750, fibre_length: 0.099, rest_stretch: 1.03,
     wraps: [{wrap: under_deltoid_r, from: 2, to: 3}],
     path: [[scapula_r, -0.021, 0, 0.028], [scapula_r, -0.025, -0.01, 0.047], [humerus_r, 0.006, -0.061, 0.012],
       [humerus_r, -0.001, -0.128, 0.014]]}
  deltoid_spinal_r:
    {layer: superficial, force: 650, fibre_length: 0.105, rest_stretch: 0.84,
     wraps: [{wrap: under_deltoid_r, from: 2, to: 3}],
     path: [[scapula_r, -0.045, -0.018, -0.014], [scapula_r, -0.039, -0.031, 0.032],
       [humerus_r, -0.015, -0.056, 0.021], [humerus_r, -0.006, -0.122, 0.009]]}

  # The rotator cuff and teres major.
  supraspinatus_anterior_r:
    {layer: deep, force: 500, fibre_length: 0.079, rest_stretch: 0.94,
     wraps: [{wrap: humeral_head_r, from: 2, to: 3}],
     path: [[scapula_r, -0.057, -0.026, -0.07], [scapula_r, -0.005, -0.011, -0.006],
       [humerus_r, 0.006, 0.018, 0.016]]}
  supraspinatus_posterior_r:
    {layer: deep, force: 400, fibre_length: 0.088, rest_stretch: 0.84,
     wraps: [{wrap: humeral_head_r, from: 2, to: 3}],
     path: [[scapula_r, -0.064, -0.033, -0.073], [scapula_r, -0.007, -0.019, -0.011],
       [humerus_r, -0.019, 0.016, 0.004]]}
  infraspinatus_superior_r:
    {layer: deep, force: 750, fibre_length: 0.091, rest_stretch: 1.02,
     wraps: [{wrap: humeral_head_r, from: 2, to: 3}],
     path: [[scapula_r, -0.07, -0.065, -0.072], [scapula_r, -0.035, -0.028, -0.003],
       [humerus_r, -0.002, 0.015, 0.02]]}
  infraspinatus_inferior_r:
    {layer: deep, force: 750, fibre_length: 0.074, rest_stretch: 0.86,
     wraps: [{wrap: humeral_head_r, from: 2, to: 3}],
     path: [[scapula_r, -0.076, -0.111, -0.064], [scapula_r, -0.034, -0.074, 0.006],
       [humerus_r, -0.009, -0.007, 0.024]]}
  teres_minor_r:
    {layer: deep, force: 600, fibre_length: 0.082, rest_stretch: 0.85,
     wraps: [humeral_head_r],
     path: [[scapula_r, -0.046, -0.096, -0.038], [humerus_r, -0.022, -0.009, 0.01]]}
  subscapularis_superior_r:
    {layer: deep, force: 650, fibre_length: 0.07, rest_stretch: 0.87,
     wraps: [{wrap: humeral_head_r, from: 2, to: 3}],
     path: [[scapula_r, -0.054, -0.048, -0.078], [scapula_r, 0.006, -0.028, -0.016],
       [humerus_r, 0.023, 0.007, -0.005]]}
  subscapularis_inferior_r:
    {layer: deep, force: 850, fibre_length: 0.094, rest_stretch: 0.93,
     wraps: [{wrap: humeral_head_r, from: 2, to: 3}],
     path: [[scapula_r, -0.059, -0.114, -0.066], [scapula_r, -0.017, -0.059, -0.002],
       [humerus_r, 0.026, -0.005, -0.002]]}
  teres_major_r:
    {layer: intermediate, force: 450, fibre_length: 0.14, rest_stretch: 0.71,
     wraps: [humeral_head_r],
     path: [[scapula_r, -0.07, -0.139, -0.059], [humerus_r, 0.004, -0.041, -0.012]]}

  # Pectoralis major, latissimus dorsi and coracobrachialis.
  pectoralis_major_clavicular_r:
    {layer: superficial, force: 410, fibre_length: 0.156, rest_stretch: 1.03,
     wraps: [{wrap: humeral_head_r, from: 2, to: 3}],
     path: [[clavicle_r, 0.001, 0.004, 0.043], [clavicle_r, -0.015, -0.008, 0.081],
       [humerus_r, 0.007, -0.062, 0.007]]}
  pectoralis_major_sternal_r:
    {layer: superficial, force: 600, fibre_length: 0.178, rest_stretch: 0.87,
     path: [{bone: sternum, world: [0.087, 1.4, 0.012]}, {bone: rib3_r, world: [0.083, 1.395, 0.097]},
       [humerus_r, 0.012, -0.047, 0.002]]}
  pectoralis_major_costal_r:
    {layer: superficial, force: 450, fibre_length: 0.186, rest_stretch: 0.79,
     path: [{bone: rib6_r, world: [0.11, 1.316, 0.066]}, {bone: rib5_r, world: [0.084, 1.357, 0.119]},
       [humerus_r, 0.014, -0.039, -0.001]]}
  latissimus_dorsi_thoracic_r:
    {layer: superficial, force: 200, fibre_length: 0.224, rest_stretch: 0.68,
     wraps: [{wrap: humeral_head_r, from: 3, to: 4}],
     path: [{bone: t8, world: [-0.094, 1.32, 0.005]}, {bone: rib8_r, world: [-0.092, 1.328, 0.072]},
       {bone: rib7_r, world: [-0.056, 1.336, 0.128]}, [humerus_r, 0.006, -0.042, -0.009]]}
  latissimus_dorsi_lumbar_r:
    {layer: superficial, force: 315, fibre_length: 0.282, rest_stretch: 0.73,
     wraps: [{wrap: humeral_head_r, from: 3, to: 4}],
     path: [{bone: l1, world: [-0.089, 1.174, 0.005]}, {bone: rib10_r, world: [-0.084, 1.255, 0.078]},
       {bone: rib8_r, world: [-0.051, 1.307, 0.136]}, [humerus_r, 0.008, -0.039, -0.01]]}
  latissimus_dorsi_iliac_r:
    {layer: superficial, force: 270, fibre_length: 0.326, rest_stretch: 0.75,
     wraps: [{wrap: humeral_head_r, from: 3, to: 4}],
     path: [{bone: pelvis, world: [-0.076, 1.073, 0.08]}, {bone: rib10_r, world: [-0.046, 1.24, 0.13]},
       {bone: rib8_r, world: [-0.026, 1.304, 0.148]}, [humerus_r, 0.009, -0.036, -0.01]]}
  coracobrachialis_r:
    {layer: intermediate, force: 300, fibre_length: 0.124, rest_stretch: 1.08,
     path: [[scapula_r, 0.024, -0.026, -0.009], [humerus_r, -0.003, -0.145, -0.011]]}

  # The elbow.
  biceps_long_r:
    {layer: superficial, force: 624, fibre_length: 0.264, rest_stretch: 1.1,
     wraps: [{wrap: humeral_head_r, from: 1, to: 2}, {wrap: before_elbow_r, from: 4, to: 5}],
     path: [[scapula_r, -0.012, -0.021, -0.001], [humerus_r, 0.017, 0.01, 0.021], [humerus_r, 0.021, -0.03, 0.005],
       [humerus_r, 0.02, -0.155, 0.003], [radius_r, -0.005, -0.048, -0.014]]}
  biceps_short_r:
    {layer: superficial, force: 436, fibre_length: 0.303, rest_stretch: 1.1,
     wraps: [{wrap: before_elbow_r, from: 2, to: 3}],
     path: [[scapula_r, 0.023, -0.028, -0.006], [humerus_r, 0.02, -0.155, -0.005],
       [radius_r, -0.005, -0.048, -0.014]]}
  brachialis_r:
    {layer: deep, force: 987, fibre_length: 0.102, rest_stretch: 1.09,
     wraps: [before_elbow_r],
     path: [[humerus_r, 0.01, -0.185, -0.001], [ulna_r, 0.005, -0.025, -0.007]]}
  brachioradialis_r:
    {layer: superficial, force: 200, fibre_length: 0.298, rest_stretch: 1.1,
     path: [[humerus_r, 0.006, -0.217, 0.009], [ulna_r, 0.026, -0.11, 0.02], [radius_r, 0.017, -0.257, -0.01]]}
  triceps_long_r:
    {layer: superficial, force: 799, fibre_length: 0.186, rest_stretch: 0.7,
     wraps: [{wrap: behind_elbow_r, from: 2, to: 3}],
     path: [[scapula_r, -0.015, -0.06, -0.01], [humerus_r, -0.026, -0.206, -0.007], [ulna_r, -0.024, -0.007, -0.006]]}
  triceps_lateral_r:
    {layer: superficial, force: 624, fibre_length: 0.114, rest_stretch: 0.71,
     wraps: [{wrap: behind_elbow_r, from: 2, to: 3}],
     path: [[humerus_r, -0.009, -0.08, 0.006], [humerus_r, -0.021, -0.215, 0.008], [ulna_r, -0.024, -0.007, -0.003]]}
  triceps_medial_r:
    {layer: deep, force: 624, fibre_length: 0.114, rest_stretch: 0.71,
     wraps: [{wrap: behind_elbow_r, from: 2, to: 3}],
     path: [[humerus_r, -0.01, -0.16, -0.003], [humerus_r, -0.019, -0.234, -0.004], [ulna_r, -0.024, -0.007, -0.007]]}
  anconeus_r:
    {layer: deep, force: 150, fibre_length: 0.04, rest_stretch: 0.81,
     path: [[humerus_r, -0.007, -0.293, 0.028], [ulna_r, -0.022, -0.015, 0.011], [ulna_r, -0.018, -0.048, -0.002]]}

  # The forearm.
  pronator_teres_r:
    {layer: superficial, force: 550, fibre_length: 0.073, rest_stretch: 1.06,
     wraps: [{wrap: radial_shaft_r, from: 2, to: 3}],
     path: [[humerus_r, 0.005, -0.283, -0.029], [ulna_r, 0.012, -0.052, -0.016], [radius_r, 0.012, -0.111, 0.003]]}
  pronator_quadratus_r:
    {layer: deep, force: 320, fibre_length: 0.035, rest_stretch: 0.93,
     wraps: [ulnar_head_r],
     path: [[ulna_r, -0.021, -0.224, -0.002], [radius_r, 0.013, -0.238, -0.023]]}
  supinator_r:
    {layer: deep, force: 550, fibre_length: 0.045, rest_stretch: 0.91,
     wraps: [radial_neck_r],
     path: [[ulna_r, -0.018, -0.038, -0.002], [radius_r, 0.003, -0.066, 0.005]]}

  # The wrist. The long muscles of the fingers and thumb end on the hand, and move only the wrist.
  flexor_carpi_radialis_r:
    {layer: superficial, force: 210, fibre_length: 0.071, rest_stretch: 1,
     path: [[humerus_r, 0.003, -0.29, -0.033], [ulna_r, 0.012, -0.07, -0.016], [radius_r, 0.009, -0.26, -0.032],
       [hand_r, 0.009, -0.013, -0.016], [hand_r, 0.012, -0.027, -0.005]]}
  palmaris_longus_r:
    {layer: superficial, force: 50, fibre_length: 0.069, rest_stretch: 1,
     path: [[humerus_r, 0.002, -0.291, -0.034], [ulna_r, 0.008, -0.07, -0.02], [radius_r, 0.001, -0.258, -0.035],
       [hand_r, 0.001, -0.015, -0.019], [hand_r, 0.003, -0.06, -0.002]]}
  flexor_carpi_ulnaris_r:
    {layer: superficial, force: 320, fibre_length: 0.058, rest_stretch: 0.94,
     path: [[humerus_r, -0.003, -0.294, -0.034], [ulna_r, -0.012, -0.07, -0.02], [radius_r, -0.019, -0.259, -0.031],
       [hand_r, -0.017, -0.012, -0.014]]}
  flexor_digitorum_superficialis_r:
    {layer: intermediate, force: 250, fibre_length: 0.075, rest_stretch: 0.96,
     path: [[humerus_r, 0.001, -0.293, -0.033], [ulna_r, 0.004, -0.07, -0.017], [radius_r, -0.003, -0.26, -0.032],
       [hand_r, -0.003, -0.013, -0.016], [hand_r, -0.004, -0.085, -0.009], [hand_r, 0.005, -0.116, -0.029]]}
  flexor_digitorum_profundus_r:
    {layer: deep, force: 300, fibre_length: 0.075, rest_stretch: 0.93,
     path: [[ulna_r, -0.007, -0.085, -0.013], [radius_r, -0.003, -0.261, -0.029], [hand_r, -0.002, -0.012, -0.013],
       [hand_r, 0.004, -0.084, -0.007], [hand_r, 0.005, -0.114, -0.028], [hand_r, 0.005, -0.102, -0.059]]}
  flexor_pollicis_longus_r:
    {layer: deep, force: 110, fibre_length: 0.055, rest_stretch: 0.95,
     path: [[radius_r, 0.006, -0.13, -0.013], [radius_r, 0.007, -0.261, -0.029], [hand_r, 0.008, -0.012, -0.013],
       [hand_r, 0.028, -0.048, -0.029], [hand_r, 0.032, -0.084, -0.055]]}
  extensor_carpi_radialis_longus_r:
    {layer: superficial, force: 260, fibre_length: 0.124, rest_stretch: 1.1,
     path: [[humerus_r, 0.002, -0.27, 0.02], [ulna_r, 0.013, -0.04, 0.031], [radius_r, 0.019, -0.26, -0.004],
       [hand_r, 0.018, -0.013, 0.011], [hand_r, 0.014, -0.028, 0.006]]}
  extensor_carpi_radialis_brevis_r:
    {layer: intermediate, force: 330, fibre_length: 0.069, rest_stretch: 1.01,
     path: [[humerus_r, 0, -0.29, 0.03], [ulna_r, 0.005, -0.044, 0.033], [radius_r, 0.009, -0.26, 0],
       [hand_r, 0.008, -0.013, 0.016], [hand_r, 0.003, -0.03, 0.007]]}
  extensor_carpi_ulnaris_r:
    {layer: superficial, force: 220, fibre_length: 0.06, rest_stretch: 0.97,
     path: [[humerus_r, -0.005, -0.291, 0.031], [ulna_r, -0.015, -0.072, 0.014], [radius_r, -0.022, -0.26, -0.005],
       [hand_r, -0.022, -0.012, 0.01], [hand_r, -0.02, -0.026, 0.003]]}
  extensor_digitorum_r:
    {layer: superficial, force: 300, fibre_length: 0.07, rest_stretch: 0.96,
     path: [[humerus_r, -0.003, -0.292, 0.03], [ulna_r, -0.008, -0.06, 0.027], [radius_r, -0.003, -0.26, 0],
       [hand_r, -0.003, -0.013, 0.016], [hand_r, 0.005, -0.092, 0.011], [hand_r, 0.005, -0.127, -0.021]]}
  extensor_pollicis_longus_r:
    {layer: deep, force: 90, fibre_length: 0.055, rest_stretch: 0.93,
     path: [[ulna_r, -0.01, -0.15, 0.004], [radius_r, 0.012, -0.26, -0.003], [hand_r, 0.017, -0.012, 0.01],
       [hand_r, 0.044, -0.05, -0.021], [hand_r, 0.044, -0.076, -0.046]]}
  abductor_pollicis_longus_r:
    {layer: deep, force: 140, fibre_length: 0.055, rest_stretch: 0.92,
     path: [[radius_r, 0.007, -0.134, 0.003], [radius_r, 0.025, -0.259, -0.019], [hand_r, 0.025, -0.012, -0.005],
       [hand_r, 0.026, -0.02, -0.008]]}
