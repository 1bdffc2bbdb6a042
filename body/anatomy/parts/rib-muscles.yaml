# The muscles that matter only when the ribs move: 146 fascicles a side.
#
# An intercostal sheet is cut into slips, named for the space and the part of the chest's wall. All forces and fibre
# lengths are our own estimates. There is no pressure in the chest or the belly.
format: 1
mirror: true

# Straight lines stretch further than fibres that wrap and slide, so the passive force starts late.
muscle_defaults: {tendon: rigid, specific_tension: 6.0e+5, curves: {passive_start: 0.15, passive_strain: 0.9}}

muscles:
  # The external intercostals run down and forward.
  external_intercostal_<top>_angle_r:
    each: {top: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], base: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    layer: intermediate
    force: 80
    fibre_share: 0.9
    path: [rib<top>_r.angle, rib<base>_r.back]

  external_intercostal_<top>_back_r:
    each: {top: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], base: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    layer: intermediate
    force: 70
    fibre_share: 0.9
    path: [rib<top>_r.back, rib<base>_r.flank]

  external_intercostal_<top>_flank_r:
    each: {top: [1, 2, 3, 4, 5, 6, 7, 8, 9], base: [2, 3, 4, 5, 6, 7, 8, 9, 10]}
    layer: intermediate
    force: 55
    fibre_share: 0.9
    path: [rib<top>_r.flank, rib<base>_r.side]

  external_intercostal_<top>_side_r:
    each: {top: [1, 2, 3, 4, 5, 6, 7, 8, 9], base: [2, 3, 4, 5, 6, 7, 8, 9, 10]}
    layer: intermediate
    force: 45
    fibre_share: 0.9
    path: [rib<top>_r.side, rib<base>_r.chest]

  external_intercostal_<top>_chest_r:
    each: {top: [1, 2, 3, 4, 5, 6, 7, 8, 9], base: [2, 3, 4, 5, 6, 7, 8, 9, 10]}
    layer: intermediate
    force: 35
    fibre_share: 0.9
    path: [rib<top>_r.chest, rib<base>_r.front]

  # The internal intercostals run down and back. Those by the sternum lift the ribs.
  internal_intercostal_<top>_back_r:
    each: {top: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11], base: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    layer: deep
    force: 45
    fibre_share: 0.9
    path: [rib<top>_r.under_back, rib<base>_r.under_angle]

  internal_intercostal_<top>_flank_r:
    each: {top: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], base: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11]}
    layer: deep
    force: 45
    fibre_share: 0.9
    path: [rib<top>_r.under_flank, rib<base>_r.under_back]

  internal_intercostal_<top>_side_r:
    each: {top: [1, 2, 3, 4, 5, 6, 7, 8, 9], base: [2, 3, 4, 5, 6, 7, 8, 9, 10]}
    layer: deep
    force: 45
    fibre_share: 0.9
    path: [rib<top>_r.under_side, rib<base>_r.under_flank]

  internal_intercostal_<top>_chest_r:
    each: {top: [1, 2, 3, 4, 5, 6, 7, 8, 9], base: [2, 3, 4, 5, 6, 7, 8, 9, 10]}
    layer: deep
    force: 55
    fibre_share: 0.9
    path: [rib<top>_r.under_chest, rib<base>_r.under_side]

  internal_intercostal_<top>_front_r:
    each: {top: [1, 2, 3, 4, 5, 6, 7, 8, 9], base: [2, 3, 4, 5, 6, 7, 8, 9, 10]}
    layer: deep
    force: 65
    fibre_share: 0.9
    path: [rib<top>_r.under_front, rib<base>_r.under_chest]

  internal_intercostal_<top>_parasternal_r:
    each: {top: [1, 2, 3, 4, 5, 6, 7, 8, 9], base: [2, 3, 4, 5, 6, 7, 8, 9, 10]}
    layer: deep
    force: 80
    fibre_share: 0.9
    path: [rib<top>_r.under_tip, rib<base>_r.under_front]

  # The first rib's levator comes from the neck, and is left out.
  levator_costae_rib<rib>_r:
    each: {top: [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11], rib: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    layer: deep
    force: 70
    fibre_share: 0.9
    path: [<top>.transverse, rib<rib>_r.angle]

  levator_costae_longus_rib<rib>_r:
    each: {top: [t7, t8, t9, t10], rib: [9, 10, 11, 12]}
    layer: deep
    force: 40
    fibre_share: 0.8
    path: [<top>.transverse, rib<rib>_r.angle]

  serratus_posterior_superior_rib<rib>_r:
    each: {top: [t1, t2, t3], rib: [3, 4, 5], via: [[], [], [rib4_r.over_angle]]}
    layer: intermediate
    force: 45
    fibre_share: 0.6
    path: [<top>.spinous, <via>, rib<rib>_r.back]

  serratus_posterior_inferior_rib<rib>_r:
    each: {base: [t11, t12, l1, l2], rib: [9, 10, 11, 12], via: [[rib10_r.over_angle], [], [], []]}
    layer: intermediate
    force: 45
    fibre_share: 0.6
    path: [rib<rib>_r.back, <via>, <base>.spinous]

  subcostal_rib<top>_rib<base>_r:
    each: {top: [7, 8, 9, 10], base: [9, 10, 11, 12]}
    layer: deep
    force: 25
    fibre_share: 0.8
    path: [rib<top>_r.under_back, rib<base>_r.under_angle]

  transversus_thoracis_rib<rib>_r:
    each: {rib: [2, 3, 4, 5, 6], end: [under_body, under_body, under_body, under_xiphoid, under_xiphoid]}
    layer: deep
    force: 35
    fibre_share: 0.85
    path: [rib<rib>_r.under_tip, sternum.<end>]

  # Only the costal slips: the rest squeezes the belly and turns no joint. The linea alba moves with the vertebra
  # behind it.
  transversus_abdominis_rib<rib>_r:
    each:
      rib: [7, 8, 9, 10]
      level: [t10, t11, t12, l1]
      alba: [[0.113, 1.272, 0], [0.111, 1.24, 0], [0.108, 1.21, 0], [0.104, 1.18, 0]]
    layer: deep
    force: 60
    fibre_share: 0.85
    path: [rib<rib>_r.under_tip, {bone: <level>, world: <alba>}]

  # The costal slips lift the lower ribs toward a dome that the viscera are taken to hold still.
  diaphragm_rib<rib>_r:
    each:
      rib: [7, 8, 9, 10, 11, 12]
      start: [tip, front, chest, side, tip, tip]
      dome: [[0.078, 1.33, 0.062], [0.06, 1.325, 0.088], [0.035, 1.32, 0.105], [0.005, 1.32, 0.105],
        [-0.018, 1.32, 0.09], [-0.035, 1.32, 0.07]]
      force: [110, 130, 130, 130, 90, 70]
    layer: deep
    force: <force>
    fibre_share: 0.6
    path: [rib<rib>_r.under_<start>, {bone: t9, world: <dome>}, {bone: t9, world: [0.03, 1.345, 0.02]}]
