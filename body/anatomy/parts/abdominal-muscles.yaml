# The rectus abdominis and the obliques: 18 fascicles a side.
#
# A fascicle that ends in an aponeurosis is carried on to the linea alba, which moves with the pelvis below the navel
# and with the sternum above it. Nothing stands for the pressure in the belly. The forces are our own estimates.
# Fibres take up nearly the whole path, which is longer than life, because a straight line shortens more than a wall
# that bulges.
format: 1
mirror: true

# Straight lines stretch further than fibres that wrap and slide, so the passive force starts late.
muscle_defaults: {tendon: rigid, specific_tension: 6.0e+5, curves: {passive_start: 0.15, passive_strain: 0.9}}

muscles:
  rectus_abdominis_<top>_r:
    each:
      top: [xiphoid, rib7, rib6, rib5]
      start: [sternum.xiphoid, rib7_r.cartilage, rib6_r.cartilage, rib5_r.tip]
      end: [pubic_crest, pubic_crest, pubic_tubercle, pubic_tubercle]
      via: [[], [], [rib7_r.over_cartilage], []]
      force: [280, 70, 60, 60]
    layer: superficial
    force: <force>
    fibre_share: 0.85
    path: [<start>, <via>, pelvis.<end>]

  external_oblique_rib<rib>_r:
    each:
      rib: [5, 6, 7, 8, 9, 10, 11, 12]
      start: [front, front, chest, side, side, flank, flank, tip]
      via: [[rib7_r.over_cartilage], [rib7_r.over_tip, rib8_r.over_cartilage], [rib9_r.over_tip],
        [rib10_r.over_front, pelvis.semilunar], [rib10_r.over_chest, pelvis.inguinal], [rib11_r.over_tip], [], []]
      end: [pelvis.alba_1, pelvis.alba_2, pelvis.alba_3, pelvis.alba_4, pelvis.pubic_tubercle, pelvis.anterior_spine,
        pelvis.crest_tubercle, pelvis.crest_top]
      force: [65, 85, 95, 90, 100, 90, 80, 60]
    layer: superficial
    force: <force>
    fibre_share: 0.95
    path: [rib<rib>_r.<start>, <via>, <end>]

  internal_oblique_<top>_r:
    each:
      top: [rib12, rib11, rib10, rib9, rib8, alba]
      start: [rib12_r.tip, rib11_r.tip, rib10_r.over_cartilage, rib9_r.over_cartilage, rib8_r.over_cartilage,
        sternum.alba]
      end: [crest_back, crest_inner, crest_flank, crest_top, crest_tubercle, anterior_spine]
      force: [50, 80, 100, 100, 90, 80]
    layer: intermediate
    force: <force>
    fibre_share: 0.99
    path: [<start>, pelvis.<end>]
