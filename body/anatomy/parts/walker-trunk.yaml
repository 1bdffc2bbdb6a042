# The walker's trunk and neck. Two joints in each stand for all of `human`'s, and each muscle for several of his.
# The ranges, springs and forces are our own estimates, from the sums of those that they stand for.
format: 1

coordinates:
  l4_pitch: {locked: false, range: [-35, 15], stiffness: 110, damping: 4}
  l4_roll: {locked: false, range: [-20, 20], stiffness: 120, damping: 4}
  l4_yaw: {locked: false, range: [-18, 18], stiffness: 80, damping: 2.5}
  t12_pitch: {locked: false, range: [-28, 12], stiffness: 100, damping: 3}
  t12_roll: {locked: false, range: [-18, 18], stiffness: 100, damping: 3}
  t12_yaw: {locked: false, range: [-28, 28], stiffness: 35, damping: 1.5}
  c7_pitch: {locked: false, range: [-35, 30], stiffness: 6, damping: 0.3}
  c7_roll: {locked: false, range: [-28, 28], stiffness: 6, damping: 0.3}
  c7_yaw: {locked: false, range: [-28, 28], stiffness: 2.5, damping: 0.15}
  c1_pitch: {locked: false, range: [-22, 28], stiffness: 7, damping: 0.2}
  c1_roll: {locked: false, range: [-12, 12], stiffness: 14, damping: 0.4}
  c1_yaw: {locked: false, range: [-46, 46], stiffness: 0.8, damping: 0.08}

# A joint that stands for several would go too far past its range in a fall, so these back the usual stops.
stops:
  l4_pitch: {coordinate: l4_pitch, range: [-37, 17], low_stiffness: 4000, high_stiffness: 4000}
  l4_roll: {coordinate: l4_roll, range: [-22, 22], low_stiffness: 4000, high_stiffness: 4000}
  t12_pitch: {coordinate: t12_pitch, range: [-30, 14], low_stiffness: 4000, high_stiffness: 4000}
  t12_roll: {coordinate: t12_roll, range: [-20, 20], low_stiffness: 4000, high_stiffness: 4000}
  c7_pitch: {coordinate: c7_pitch, range: [-37, 32], low_stiffness: 4000, high_stiffness: 4000}
  c7_roll: {coordinate: c7_roll, range: [-30, 30], low_stiffness: 4000, high_stiffness: 4000}
  c1_pitch: {coordinate: c1_pitch, range: [-24, 30], low_stiffness: 4000, high_stiffness: 4000}
  c1_roll: {coordinate: c1_roll, range: [-14, 14], low_stiffness: 4000, high_stiffness: 4000}

synergies:
  trunk_flexion: {range: [-12, 40], posture_cost: 30, moves: {l4_pitch: -0.58, t12_pitch: -0.42}}
  trunk_bend: {range: [-20, 20], posture_cost: 30, moves: {l4_roll: 0.52, t12_roll: 0.48}}
  trunk_twist: {range: [-30, 30], posture_cost: 30, moves: {l4_yaw: 0.35, t12_yaw: 0.65}}

# Straight lines stretch further than fibres that wrap and slide, so the passive force starts late.
muscle_defaults: {tendon: rigid, specific_tension: 6.0e+5, curves: {passive_start: 0.15, passive_strain: 0.9}}

muscles:
  <name>_r:
    mirror: true
    each:
      name: [multifidus_lumborum, multifidus_thoracis, quadratus_lumborum, spinalis_thoracis, iliocostalis_lumborum,
        iliocostalis_thoracis, longissimus_thoracis, internal_oblique, external_oblique, rectus_abdominis]
      layer: [deep, deep, deep, intermediate, intermediate, intermediate, intermediate, intermediate, superficial,
        superficial]
      force: [700, 600, 450, 600, 600, 450, 800, 550, 650, 550]
      share: [0.8, 0.9, 0.9, 0.6, 0.8, 0.7, 0.5, 0.95, 0.95, 0.85]
      path:
        - [l2.spinous, l4.groove, sacrum.s1]
        - [t11.spinous, l1.transverse]
        - [l1.transverse, pelvis.crest_flank]
        - [t8.spinous, t12.behind, l2.spinous]
        - [l1.transverse, l3.beside, pelvis.crest_back]
        - [rib8_r.back, l2.transverse]
        - [t6.transverse, t10.behind, l1.behind, l3.behind, sacrum.crest_low]
        - [rib9_r.over_cartilage, pelvis.crest_top]
        - [rib9_r.flank, pelvis.semilunar, pelvis.alba_4]
        - [rib7_r.cartilage, pelvis.pubic_crest]
    layer: <layer>
    force: <force>
    fibre_share: <share>
    path: <path>

  <part>_r:
    mirror: true
    each:
      part: [rectus_capitis_posterior, obliquus_capitis_inferior, longissimus_capitis, longus_capitis, longus_colli,
        semispinalis_cervicis, semispinalis_capitis, scalenus_medius, splenius_capitis, sternomastoid]
      layer: [deep, deep, deep, deep, deep, intermediate, intermediate, intermediate, superficial, superficial]
      force: [120, 200, 150, 220, 300, 250, 220, 220, 220, 230]
      fibre: [0.05, 0.05, 0.045, 0.06, 0.07, 0.085, 0.12, 0.075, 0.13, 0.14]
      path:
        - [c2.spinous, skull.lower_nuchal_middle]
        - [c2.spinous, c1.transverse]
        - [c3.articular, skull.nuchal_outer]
        - [c4.anterior_tubercle, [c2, 0.017, 0.012, 0.014], skull.basilar]
        - [{bone: t2, world: [0.012, 1.468, 0.008]}, c6.front, c2.front]
        - [{bone: t3, world: [-0.052, 1.452, 0.026]}, c5.behind_deep, c2.spinous]
        - [{bone: t3, world: [-0.052, 1.452, 0.026]}, c6.behind, c3.behind, skull.nuchal_inner]
        - [{bone: rib1_r, world: [0.024, 1.48, 0.05]}, c3.transverse]
        - [{bone: t2, world: [-0.070, 1.460, 0.003]}, c5.behind_outer, skull.mastoid_back]
        - [{bone: sternum, world: [0.06, 1.464, 0.022]}, skull.mastoid]
    layer: <layer>
    force: <force>
    fibre_length: <fibre>
    rest_stretch: 0.95
    path: <path>
