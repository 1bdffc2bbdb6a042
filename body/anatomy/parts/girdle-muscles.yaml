# The muscles that move the right clavicle and scapula on the trunk. They need the neck's vertebrae.
#
# The paths are our own, drawn from textbook attachments. Peak forces and fibre lengths start from those of Seth et al.
# (2019), shared among more fascicles. Paths and forces were then fitted so that the girdle holds the arm throughout
# its range, which makes serratus anterior about a third stronger. Subclavius is our estimate.
format: 1

# The lower slips of serratus anterior run round the ribs, to wherever the blade's lower angle is. That hangs from
# the sternum, so it dips into the cylinder as the spine bends.
wraps:
  rib_cage_r: {bone: t6, at: [0.044, 0, 0.04], cylinder: 0.0955, orientation: [90, 0, 0], firm: true}

# Straight lines stretch further than fibres that wrap and slide, so the passive force starts late.
muscle_defaults: {tendon: rigid, specific_tension: 6.0e+5, curves: {passive_start: 0.15, passive_strain: 0.9}}

muscles:
  # Trapezius, below the part that comes from the skull.
  trapezius_clavicular_r:
    {layer: superficial, force: 370, fibre_length: 0.11, rest_stretch: 1.13,
     path: [{bone: c5, world: [-0.032, 1.541, 0.005]}, [clavicle_r, -0.06, 0.023, 0.115]]}
  trapezius_acromial_r:
    {layer: superficial, force: 540, fibre_length: 0.102, rest_stretch: 1.15,
     path: [{bone: c6, world: [-0.034, 1.523, 0.005]}, [scapula_r, -0.006, 0.005, 0.008]]}
  trapezius_transversus_superior_r:
    {layer: superficial, force: 390, fibre_length: 0.1, rest_stretch: 0.96,
     path: [{bone: c7, world: [-0.047, 1.505, 0.005]}, [scapula_r, -0.034, -0.006, -0.007]]}
  trapezius_transversus_inferior_r:
    {layer: superficial, force: 360, fibre_length: 0.09, rest_stretch: 0.86,
     path: [{bone: t2, world: [-0.061, 1.466, 0.005]}, [scapula_r, -0.057, -0.02, -0.035]]}
  trapezius_ascendens_superior_r:
    {layer: superficial, force: 210, fibre_length: 0.12, rest_stretch: 0.9,
     path: [{bone: t7, world: [-0.095, 1.348, 0.005]}, [scapula_r, -0.071, -0.038, -0.069]]}
  trapezius_ascendens_inferior_r:
    {layer: superficial, force: 210, fibre_length: 0.15, rest_stretch: 0.92,
     path: [{bone: t11, world: [-0.095, 1.241, 0.005]}, {bone: rib8_r, world: [-0.102, 1.338, 0.042]},
       [scapula_r, -0.073, -0.044, -0.077]]}

  # The rhomboids.
  rhomboid_minor_r:
    {layer: intermediate, force: 190, fibre_length: 0.112, rest_stretch: 0.72,
     path: [{bone: t1, world: [-0.052, 1.487, 0.005]}, [scapula_r, -0.073, -0.05, -0.092]]}
  rhomboid_major_superior_r:
    {layer: intermediate, force: 190, fibre_length: 0.112, rest_stretch: 0.73,
     path: [{bone: t2, world: [-0.061, 1.465, 0.005]}, [scapula_r, -0.075, -0.088, -0.086]]}
  rhomboid_major_inferior_r:
    {layer: intermediate, force: 200, fibre_length: 0.134, rest_stretch: 0.73,
     path: [{bone: t4, world: [-0.074, 1.421, 0.005]}, [scapula_r, -0.082, -0.133, -0.074]]}

  # Serratus anterior, by the rib that each slip leaves.
  serratus_anterior_2_r:
    {layer: deep, force: 320, fibre_length: 0.088, rest_stretch: 0.84,
     path: [{bone: rib2_r, world: [0.024, 1.446, 0.087]}, {bone: rib2_r, world: [-0.01, 1.458, 0.09]},
       [scapula_r, -0.047, -0.024, -0.082]]}
  serratus_anterior_3_r:
    {layer: deep, force: 230, fibre_length: 0.11, rest_stretch: 0.97,
     path: [{bone: rib3_r, world: [0.047, 1.416, 0.099]}, {bone: rib3_r, world: [0.014, 1.422, 0.112]},
       {bone: rib3_r, world: [-0.025, 1.428, 0.105]}, [scapula_r, -0.066, -0.06, -0.088]]}
  serratus_anterior_4_r:
    {layer: deep, force: 280, fibre_length: 0.12, rest_stretch: 0.98,
     path: [{bone: rib4_r, world: [0.052, 1.391, 0.111]}, {bone: rib4_r, world: [0.014, 1.395, 0.125]},
       {bone: rib4_r, world: [-0.03, 1.405, 0.125]}, [scapula_r, -0.07, -0.097, -0.085]]}
  serratus_anterior_5_r:
    {layer: deep, force: 240, fibre_length: 0.14, rest_stretch: 1,
     path: [{bone: rib5_r, world: [0.06, 1.367, 0.118]}, {bone: rib5_r, world: [0.022, 1.368, 0.135]},
       {bone: rib5_r, world: [-0.024, 1.369, 0.131]}, [scapula_r, -0.07, -0.127, -0.072]]}
  serratus_anterior_6_r:
    {layer: intermediate, force: 260, fibre_length: 0.15, rest_stretch: 1.18,
     wraps: [rib_cage_r],
     path: [{bone: rib6_r, world: [0.084, 1.325, 0.112]}, [scapula_r, -0.074, -0.139, -0.068]]}
  serratus_anterior_7_r:
    {layer: intermediate, force: 240, fibre_length: 0.146, rest_stretch: 1.17,
     wraps: [rib_cage_r],
     path: [{bone: rib7_r, world: [0.084, 1.293, 0.114]}, [scapula_r, -0.073, -0.144, -0.064]]}
  serratus_anterior_8_r:
    {layer: intermediate, force: 230, fibre_length: 0.14, rest_stretch: 1.17,
     wraps: [rib_cage_r],
     path: [{bone: rib8_r, world: [0.064, 1.268, 0.136]}, [scapula_r, -0.075, -0.148, -0.066]]}

  # In front.
  pectoralis_minor_3_r:
    {layer: intermediate, force: 200, fibre_length: 0.09, rest_stretch: 0.87,
     path: [{bone: rib3_r, world: [0.07, 1.407, 0.079]}, [scapula_r, 0.024, -0.023, -0.012]]}
  pectoralis_minor_5_r:
    {layer: intermediate, force: 220, fibre_length: 0.115, rest_stretch: 0.84,
     path: [{bone: rib5_r, world: [0.074, 1.363, 0.108]}, [scapula_r, 0.023, -0.023, -0.009]]}
  subclavius_r:
    {layer: deep, force: 150, fibre_length: 0.05, rest_stretch: 0.88,
     path: [{bone: rib1_r, world: [0.052, 1.456, 0.046]}, [clavicle_r, -0.037, 0.007, 0.085]]}
