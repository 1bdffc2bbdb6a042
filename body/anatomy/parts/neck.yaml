# The neck and head, with 36 muscles a side.
#
# The paths are our own. Peak forces and fibre lengths start from those of Mortensen, Vasavada and Merryweather
# (2018). They were then fitted so that the neck holds its range with its greatest moments near measured ones. That
# makes the deep muscles stronger than life: each stands for its neighbours too.
format: 1
mirror: true
include: [neck-bones.yaml]

# Straight lines stretch further than fibres that wrap and slide, so the passive force starts late.
muscle_defaults: {tendon: rigid, specific_tension: 6.0e+5, curves: {passive_start: 0.15, passive_strain: 0.9}}

muscles:
  # Deep: the suboccipital and prevertebral muscles, and the multifidus.
  rectus_capitis_posterior_major_r:
    {layer: deep, force: 55, fibre_length: 0.048, rest_stretch: 0.95,
     path: [c2.spinous, skull.lower_nuchal_middle]}
  rectus_capitis_posterior_minor_r:
    {layer: deep, force: 40, fibre_length: 0.026, rest_stretch: 0.95,
     path: [c1.posterior_tubercle, skull.lower_nuchal_inner]}
  obliquus_capitis_superior_r:
    {layer: deep, force: 95, fibre_length: 0.030, rest_stretch: 1.05,
     path: [c1.transverse, skull.lower_nuchal_outer]}
  obliquus_capitis_inferior_r:
    {layer: deep, force: 185, fibre_length: 0.046, rest_stretch: 1.1,
     path: [c2.spinous, c1.transverse]}
  rectus_capitis_anterior_r:
    {layer: deep, force: 75, fibre_length: 0.020, rest_stretch: 1.15,
     path: [c1.lateral_mass, skull.basilar_outer]}
  rectus_capitis_lateralis_r:
    {layer: deep, force: 75, fibre_length: 0.018, rest_stretch: 1.05,
     path: [c1.transverse, skull.jugular]}
  longus_capitis_r:
    {layer: deep, force: 145, fibre_length: 0.055,
     path: [c4.anterior_tubercle, [c2, 0.017, 0.012, 0.014], skull.basilar]}
  longus_colli_superior_r:
    {layer: deep, force: 80, fibre_length: 0.045, rest_stretch: 0.95,
     path: [c5.anterior_tubercle, [c3, 0.016, 0.010, 0.013], c1.front]}
  longus_colli_vertical_r:
    {layer: deep, force: 120, fibre_length: 0.060, rest_stretch: 0.9,
     path: [{bone: t2, world: [0.010, 1.470, 0.007]}, c7.front, c5.front, c3.front, c2.front]}
  longus_colli_inferior_r:
    {layer: deep, force: 80, fibre_length: 0.045, rest_stretch: 0.9,
     path: [{bone: t2, world: [0.009, 1.466, 0.009]}, [c7, 0.016, 0.006, 0.015], c5.anterior_tubercle]}
  multifidus_c2_c5_r:
    {layer: deep, force: 95, fibre_length: 0.045, rest_stretch: 1.1,
     path: [c5.articular, c2.spinous]}
  multifidus_c3_c6_r:
    {layer: deep, force: 45, fibre_length: 0.042,
     path: [c6.articular, c3.spinous]}
  multifidus_c4_c7_r:
    {layer: deep, force: 50, fibre_length: 0.042, rest_stretch: 0.95,
     path: [c7.articular, c4.spinous]}
  multifidus_c5_t1_r:
    {layer: deep, force: 100, fibre_length: 0.042, rest_stretch: 1.05,
     path: [[thorax, -0.024, -0.008, 0.027], c5.spinous]}
  multifidus_c6_t2_r:
    {layer: deep, force: 85, fibre_length: 0.042,
     path: [{bone: t2, world: [-0.034, 1.473, 0.027]}, c6.spinous]}
  multifidus_c7_t3_r:
    {layer: deep, force: 100, fibre_length: 0.042,
     path: [{bone: t3, world: [-0.044, 1.453, 0.026]}, c7.spinous]}

  # Intermediate: the long extensors and the lateral muscles.
  semispinalis_cervicis_c2_r:
    {layer: intermediate, force: 90, fibre_length: 0.075, rest_stretch: 0.9,
     path: [[thorax, -0.028, -0.010, 0.025], c5.behind_deep, c2.spinous]}
  semispinalis_cervicis_c4_r:
    {layer: intermediate, force: 60, fibre_length: 0.068, rest_stretch: 0.95,
     path: [{bone: t4, world: [-0.050, 1.434, 0.025]}, [c7, -0.040, 0.008, 0.013], c4.spinous]}
  semispinalis_capitis_lateral_r:
    {layer: intermediate, force: 85, fibre_length: 0.085, rest_stretch: 0.85,
     path: [c6.articular, [c3, -0.040, 0.012, 0.022], skull.nuchal_middle]}
  semispinalis_capitis_medial_r:
    {layer: intermediate, force: 110, fibre_length: 0.120, rest_stretch: 0.85,
     path: [{bone: t3, world: [-0.052, 1.452, 0.026]}, c6.behind, c3.behind, skull.nuchal_inner]}
  longissimus_capitis_r:
    {layer: intermediate, force: 35, fibre_length: 0.085, rest_stretch: 0.85,
     path: [[thorax, -0.026, -0.008, 0.033], c4.beside, skull.mastoid_back]}
  longissimus_cervicis_r:
    {layer: intermediate, force: 45, fibre_length: 0.100, rest_stretch: 0.95,
     path: [{bone: t4, world: [-0.046, 1.436, 0.033]}, c6.beside, c3.transverse]}
  iliocostalis_cervicis_r:
    {layer: intermediate, force: 45, fibre_length: 0.080,
     path: [{bone: rib3_r, world: [-0.046, 1.440, 0.058]}, c5.transverse]}
  scalenus_anterior_r:
    {layer: intermediate, force: 85, fibre_length: 0.060,
     path: [{bone: rib1_r, world: [0.036, 1.474, 0.045]}, c4.anterior_tubercle]}
  scalenus_medius_r:
    {layer: intermediate, force: 70, fibre_length: 0.070, rest_stretch: 0.9,
     path: [{bone: rib1_r, world: [0.014, 1.485, 0.053]}, c3.transverse]}
  scalenus_posterior_r:
    {layer: intermediate, force: 55, fibre_length: 0.062,
     path: [{bone: rib2_r, world: [-0.008, 1.470, 0.066]}, c5.transverse]}
  levator_scapulae_c1_r:
    {layer: intermediate, force: 40, fibre_length: 0.135, rest_stretch: 0.85,
     path: [{bone: scapula_r, world: [-0.056, 1.470, 0.076]}, c1.transverse]}
  levator_scapulae_c3_r:
    {layer: intermediate, force: 55, fibre_length: 0.113, rest_stretch: 0.95,
     path: [{bone: scapula_r, world: [-0.064, 1.450, 0.074]}, c3.transverse]}

  # Superficial.
  sternomastoid_r:
    {layer: superficial, force: 115, fibre_length: 0.140, rest_stretch: 1.05,
     path: [{bone: sternum, world: [0.062, 1.460, 0.012]}, skull.mastoid]}
  cleidomastoid_r:
    {layer: superficial, force: 55, fibre_length: 0.130, rest_stretch: 0.85,
     path: [{bone: clavicle_r, world: [0.056, 1.472, 0.036]}, skull.mastoid]}
  cleido_occipitalis_r:
    {layer: superficial, force: 60, fibre_length: 0.140, rest_stretch: 1.05,
     path: [{bone: clavicle_r, world: [0.052, 1.474, 0.050]}, skull.nuchal_outer]}
  # With the jaw shut, the muscles below and above the hyoid pull as one strap from sternum to chin.
  sternohyoid_r:
    {layer: superficial, force: 65, fibre_length: 0.115, rest_stretch: 0.85,
     path: [{bone: sternum, world: [0.054, 1.460, 0.010]}, c3.hyoid, skull.chin]}
  splenius_capitis_medial_r:
    {layer: superficial, force: 60, fibre_length: 0.105, rest_stretch: 0.85,
     path: [[c7, -0.050, 0.010, 0.003], [c4, -0.046, 0.014, 0.024], skull.nuchal_outer]}
  splenius_capitis_lateral_r:
    {layer: superficial, force: 80, fibre_length: 0.130, rest_stretch: 0.85,
     path: [{bone: t2, world: [-0.070, 1.460, 0.003]}, c5.behind_outer, skull.mastoid_back]}
  splenius_cervicis_r:
    {layer: superficial, force: 80, fibre_length: 0.120, rest_stretch: 0.95,
     path: [{bone: t4, world: [-0.082, 1.418, 0.003]}, c6.behind_outer, c2.transverse]}
  trapezius_descendens_r:
    {layer: superficial, force: 70, fibre_length: 0.130, rest_stretch: 0.85,
     path: [{bone: clavicle_r, world: [-0.005, 1.488, 0.125]}, c4.nape, skull.protuberance]}
