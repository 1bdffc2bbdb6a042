# The muscles that move the right clavicle and scapula on the trunk. They need the neck's c6 and c7.
#
# The paths are our own, drawn from textbook attachments. Peak forces and fibre lengths start from those of Seth et al.
# (2019), shared among more fascicles. The lower trapezius and serratus anterior are stronger, because they do the
# work of the scapula's contact with the ribs too. Subclavius is our estimate.
format: 1

# Straight lines stretch further than fibres that wrap and slide, so the passive force starts late.
muscle_defaults: {tendon: rigid, curves: {passive_start: 0.15, passive_strain: 0.9}}

muscles:
  # Trapezius, below the part that comes from the skull.
  trapezius_clavicular_r:
    {layer: superficial, force: 200, fibre_length: 0.11, rest_stretch: 0.95,
     path: [{bone: c6, world: [-0.033, 1.522, 0.005]}, [clavicle_r, -0.059, 0.023, 0.11]]}
  trapezius_acromial_r:
    {layer: superficial, force: 600, fibre_length: 0.102, rest_stretch: 0.94,
     path: [{bone: c7, world: [-0.047, 1.505, 0.005]}, [scapula_r, -0.02, 0.002, 0.002]]}
  trapezius_transversus_superior_r:
    {layer: superficial, force: 440, fibre_length: 0.1, rest_stretch: 0.9,
     path: [{bone: t1, world: [-0.052, 1.488, 0.005]}, [scapula_r, -0.042, -0.012, -0.016]]}
  trapezius_transversus_inferior_r:
    {layer: superficial, force: 470, fibre_length: 0.09, rest_stretch: 0.85,
     path: [{bone: t3, world: [-0.075, 1.445, 0.006]}, [scapula_r, -0.06, -0.023, -0.044]]}
  trapezius_ascendens_superior_r:
    {layer: superficial, force: 260, fibre_length: 0.12, rest_stretch: 0.85,
     path: [{bone: t7, world: [-0.095, 1.348, 0.005]}, [scapula_r, -0.072, -0.038, -0.067]]}
  trapezius_ascendens_inferior_r:
    {layer: superficial, force: 260, fibre_length: 0.15, rest_stretch: 0.86,
     path: [{bone: t11, world: [-0.095, 1.241, 0.005]}, {bone: rib8_r, world: [-0.098, 1.335, 0.042]},
       [scapula_r, -0.073, -0.043, -0.076]]}

  # The rhomboids.
  rhomboid_minor_r:
    {layer: intermediate, force: 200, fibre_length: 0.08, rest_stretch: 0.77,
     path: [{bone: t1, world: [-0.052, 1.487, 0.005]}, [scapula_r, -0.073, -0.05, -0.092]]}
  rhomboid_major_superior_r:
    {layer: intermediate, force: 200, fibre_length: 0.093, rest_stretch: 0.76,
     path: [{bone: t2, world: [-0.061, 1.465, 0.005]}, [scapula_r, -0.077, -0.086, -0.085]]}
  rhomboid_major_inferior_r:
    {layer: intermediate, force: 210, fibre_length: 0.128, rest_stretch: 0.75,
     path: [{bone: t4, world: [-0.074, 1.421, 0.005]}, [scapula_r, -0.081, -0.132, -0.074]]}

  # Serratus anterior, by the rib that each slip leaves.
  serratus_anterior_2_r:
    {layer: deep, force: 390, fibre_length: 0.087, rest_stretch: 0.91,
     path: [{bone: rib2_r, world: [0.024, 1.446, 0.087]}, {bone: rib2_r, world: [-0.008, 1.454, 0.086]},
       [scapula_r, -0.047, -0.024, -0.082]]}
  serratus_anterior_3_r:
    {layer: deep, force: 250, fibre_length: 0.11, rest_stretch: 0.99,
     path: [{bone: rib3_r, world: [0.047, 1.416, 0.099]}, {bone: rib3_r, world: [0.014, 1.422, 0.112]},
       {bone: rib3_r, world: [-0.022, 1.424, 0.102]}, [scapula_r, -0.066, -0.059, -0.088]]}
  serratus_anterior_4_r:
    {layer: deep, force: 250, fibre_length: 0.12, rest_stretch: 1.01,
     path: [{bone: rib4_r, world: [0.052, 1.391, 0.111]}, {bone: rib4_r, world: [0.014, 1.395, 0.125]},
       {bone: rib4_r, world: [-0.023, 1.396, 0.118]}, [scapula_r, -0.069, -0.094, -0.081]]}
  serratus_anterior_5_r:
    {layer: deep, force: 250, fibre_length: 0.14, rest_stretch: 1,
     path: [{bone: rib5_r, world: [0.06, 1.367, 0.118]}, {bone: rib5_r, world: [0.022, 1.368, 0.135]},
       {bone: rib5_r, world: [-0.019, 1.367, 0.13]}, [scapula_r, -0.07, -0.126, -0.071]]}
  serratus_anterior_6_r:
    {layer: intermediate, force: 250, fibre_length: 0.15, rest_stretch: 1.01,
     path: [{bone: rib6_r, world: [0.062, 1.336, 0.126]}, {bone: rib6_r, world: [0.02, 1.34, 0.141]},
       {bone: rib6_r, world: [-0.024, 1.343, 0.137]}, [scapula_r, -0.07, -0.138, -0.067]]}
  serratus_anterior_7_r:
    {layer: intermediate, force: 250, fibre_length: 0.16, rest_stretch: 0.98,
     path: [{bone: rib7_r, world: [0.057, 1.306, 0.133]}, {bone: rib7_r, world: [0.017, 1.316, 0.145]},
       {bone: rib7_r, world: [-0.024, 1.326, 0.139]}, [scapula_r, -0.073, -0.143, -0.065]]}
  serratus_anterior_8_r:
    {layer: intermediate, force: 250, fibre_length: 0.16, rest_stretch: 0.96,
     path: [{bone: rib8_r, world: [0.046, 1.274, 0.138]}, {bone: rib8_r, world: [0.01, 1.29, 0.148]},
       {bone: rib8_r, world: [-0.028, 1.304, 0.142]}, [scapula_r, -0.075, -0.147, -0.065]]}

  # In front.
  pectoralis_minor_3_r:
    {layer: intermediate, force: 200, fibre_length: 0.09, rest_stretch: 0.84,
     path: [{bone: rib3_r, world: [0.07, 1.407, 0.079]}, [scapula_r, 0.021, -0.024, -0.015]]}
  pectoralis_minor_5_r:
    {layer: intermediate, force: 230, fibre_length: 0.115, rest_stretch: 0.84,
     path: [{bone: rib5_r, world: [0.086, 1.358, 0.097]}, [scapula_r, 0.023, -0.028, -0.012]]}
  subclavius_r:
    {layer: deep, force: 150, fibre_length: 0.05, rest_stretch: 0.86,
     path: [{bone: rib1_r, world: [0.052, 1.456, 0.046]}, [clavicle_r, -0.037, 0.007, 0.085]]}
