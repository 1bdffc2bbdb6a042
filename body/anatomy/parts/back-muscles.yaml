# The deep muscles of the back and the quadratus lumborum: 142 fascicles a side.
#
# A fascicle is named for its upper and then its lower attachment. The shares of force among the fascicles start from
# the full-body model of Wilkinson (2021), evened out between levels and scaled so that the greatest extension is near
# a man's. The forces of the rotatores, semispinalis, spinalis, thoracic iliocostalis and the muscles between
# neighbouring processes are our own estimates. So are the fibre lengths, which are long enough for the trunk's range.
format: 1
mirror: true

# Straight lines stretch further than fibres that wrap and slide, so the passive force starts late.
muscle_defaults: {tendon: rigid, specific_tension: 6.0e+5, curves: {passive_start: 0.15, passive_strain: 0.9}}

muscles:
  # Above the obliques, the rotatores are stronger than life, so that the thorax can twist with its ribs locked.
  rotator_brevis_<top>_<base>_r:
    each:
      top: [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11]
      base: [t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12]
      force: [130, 130, 110, 90, 90, 90, 90, 90, 90, 70, 60]
    layer: deep
    force: <force>
    fibre_share: 0.85
    path: [<top>.lamina, <base>.transverse]

  rotator_longus_<top>_<base>_r:
    each:
      top: [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10]
      base: [t3, t4, t5, t6, t7, t8, t9, t10, t11, t12]
      force: [130, 110, 90, 90, 90, 90, 90, 90, 70, 60]
    layer: deep
    force: <force>
    fibre_share: 0.75
    path: [<top>.lamina, <base>.transverse]

  interspinalis_<top>_<base>_r:
    each: {top: [t1, t2, t11, t12, l1, l2, l3, l4], base: [t2, t3, t12, l1, l2, l3, l4, l5]}
    layer: deep
    force: 25
    fibre_share: 0.95
    rest_stretch: 0.9
    path: [<top>.spinous, <base>.spinous]

  intertransversarius_<top>_<base>_r:
    each:
      top: [t10, t11, t12, l1, l2, l3, l4]
      base: [t11, t12, l1, l2, l3, l4, l5]
      force: [25, 25, 25, 40, 40, 40, 40]
    layer: deep
    force: <force>
    fibre_share: 0.85
    path: [<top>.transverse, <base>.transverse]

  intertransversarius_medialis_<top>_<base>_r:
    each: {top: [l1, l2, l3, l4, l5], base: [l2, l3, l4, l5, sacrum]}
    layer: deep
    force: 25
    fibre_share: 0.9
    path: [<top>.accessory, <base>.mamillary]

  # The thoracic multifidus spans three or four discs.
  multifidus_<top>_<base>_r:
    each:
      top: [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12]
      base: [t4, t5, t6, t7, t8, t9, t10, t11, t12, l1, l2, l3]
      process: [transverse, transverse, transverse, transverse, transverse, transverse, transverse, transverse,
        transverse, mamillary, mamillary, mamillary]
      force: [110, 90, 70, 70, 70, 70, 70, 70, 70, 70, 70, 70]
    layer: deep
    force: <force>
    fibre_share: 0.7
    path: [<top>.spinous, <base>.<process>]

  multifidus_longus_<top>_<base>_r:
    each:
      top: [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12]
      base: [t5, t6, t7, t8, t9, t10, t11, t12, l1, l2, l3, l4]
      process: [transverse, transverse, transverse, transverse, transverse, transverse, transverse, transverse,
        mamillary, mamillary, mamillary, mamillary]
      force: [110, 110, 110, 110, 110, 110, 110, 110, 80, 70, 60, 50]
    layer: deep
    force: <force>
    fibre_share: 0.65
    path: [<top>.spinous, <base>.<process>]

  # The lumbar multifidus: short fascicles from the laminae, and long ones from the spines.
  multifidus_laminar_<top>_<base>_r:
    each:
      top: [l1, l2, l3, l4, l5]
      base: [l3, l4, l5, s1, s1]
      end: [l3.mamillary, l4.mamillary, l5.mamillary, sacrum.mamillary, sacrum.s1]
    layer: deep
    force: 30
    fibre_share: 0.8
    path: [<top>.lamina, <end>]

  multifidus_<lumbar>_<base>_r:
    each:
      lumbar: [l1, l1, l1, l1, l2, l2, l2, l3, l3, l4, l5]
      base: [l4, l5, s1, ilium, l5, s1, ilium, s1, ilium, s2, s3]
      end: [l4.mamillary, l5.mamillary, sacrum.mamillary, pelvis.posterior_spine, l5.mamillary, sacrum.mamillary,
        pelvis.posterior_spine, sacrum.s1, pelvis.posterior_spine, sacrum.s2, sacrum.s3]
      force: [40, 40, 40, 50, 40, 50, 60, 70, 70, 95, 80]
    layer: deep
    force: <force>
    fibre_share: 0.75
    path: [<lumbar>.spinous, <end>]

  semispinalis_thoracis_<top>_<base>_r:
    each: {top: [t1, t2, t3, t4], base: [t7, t8, t9, t10]}
    layer: intermediate
    force: 60
    fibre_share: 0.5
    path: [<top>.spinous, <base>.transverse]

  spinalis_thoracis_<top>_<base>_r:
    each:
      top: [t2, t4, t6, t8]
      base: [l2, l1, t12, t11]
      via: [[t7.groove, t11.groove], [t9.groove, t10.groove], [t10.groove], []]
    layer: intermediate
    force: 45
    fibre_share: 0.45
    path: [<top>.spinous, <via>, <base>.spinous]

  # The higher a fascicle of the longissimus starts, the higher its tendon ends.
  longissimus_thoracis_<top>_r:
    each:
      top: [t1, t2, t3, t4, t5, t6, t7, t8, t9, t10, t11, t12]
      end: [l2.spinous, l2.spinous, l3.spinous, l3.spinous, l4.spinous, l5.spinous, sacrum.crest, sacrum.crest,
        sacrum.crest_low, sacrum.crest_low, sacrum.s3, sacrum.s3]
      via: [[t5.behind, t8.behind], [t6.behind, t8.behind], [t8.behind, t10.behind], [t10.behind],
        [t9.behind, l3.behind], [t10.behind, l3.behind], [t11.behind, l3.behind], [t12.behind, l3.behind],
        [l2.behind, l3.behind], [l3.behind], [l3.behind], [l3.behind]]
      force: [65, 60, 55, 45, 40, 35, 35, 35, 35, 35, 35, 35]
    layer: intermediate
    force: <force>
    fibre_share: 0.45
    path: [<top>.transverse, <via>, <end>]

  longissimus_thoracis_rib<rib>_r:
    each:
      rib: [4, 5, 6, 7, 8, 9, 10, 11, 12]
      end: [l4.spinous, l5.spinous, sacrum.crest, sacrum.s2, sacrum.s2, sacrum.s3, pelvis.posterior_spine,
        pelvis.posterior_spine, pelvis.posterior_spine]
      via: [[t9.behind, l3.behind], [t12.behind, l3.behind], [t12.behind, l3.behind], [l1.behind, l3.behind],
        [l2.behind, l3.behind], [l2.behind, l3.behind], [l3.beside], [l3.beside], [l3.behind]]
      force: [20, 20, 20, 20, 25, 25, 30, 30, 30]
      share: [0.45, 0.45, 0.45, 0.45, 0.5, 0.55, 0.6, 0.65, 0.65]
    layer: intermediate
    force: <force>
    fibre_share: <share>
    path: [rib<rib>_r.neck, <via>, <end>]

  longissimus_lumborum_<top>_r:
    each: {top: [l1, l2, l3, l4, l5], force: [55, 60, 65, 70, 75]}
    layer: intermediate
    force: <force>
    fibre_share: 0.75
    path: [<top>.accessory, pelvis.posterior_spine]

  iliocostalis_thoracis_rib<top>_rib<base>_r:
    each:
      top: [1, 2, 3, 4, 5, 6]
      base: [7, 8, 9, 10, 11, 12]
      via: [[rib6_r.behind], [rib7_r.behind], [rib7_r.behind], [rib7_r.behind], [rib7_r.behind], [rib8_r.behind]]
    layer: intermediate
    force: 55
    fibre_share: 0.55
    path: [rib<top>_r.angle, <via>, rib<base>_r.angle]

  iliocostalis_lumborum_rib<rib>_r:
    each:
      rib: [5, 6, 7, 8, 9, 10, 11, 12]
      end: [posterior_spine, posterior_spine, posterior_spine, posterior_spine, crest_back, crest_back, crest_back,
        crest_back]
      via: [[rib9_r.behind, l3.beside], [rib10_r.behind, l3.beside], [rib11_r.behind, l3.beside],
        [rib11_r.over_angle, l3.beside], [l3.beside], [l3.beside], [l3.beside], [l3.beside]]
      force: [25, 30, 30, 35, 45, 65, 80, 80]
      share: [0.55, 0.55, 0.55, 0.55, 0.65, 0.7, 0.75, 0.8]
    layer: intermediate
    force: <force>
    fibre_share: <share>
    path: [rib<rib>_r.angle, <via>, pelvis.<end>]

  iliocostalis_lumborum_<top>_r:
    each: {top: [l1, l2, l3, l4], force: [75, 90, 100, 100]}
    layer: intermediate
    force: <force>
    fibre_share: 0.8
    path: [<top>.transverse, pelvis.crest_back]

  quadratus_lumborum_<top>_ilium_r:
    each:
      top: [rib12, t12, l1, l2, l3, l4]
      start: [rib12_r.below, t12.side, l1.transverse, l2.transverse, l3.transverse, l4.transverse]
      end: [crest_flank, crest_inner, crest_inner, crest_inner, crest_inner, crest_inner]
      force: [55, 50, 45, 45, 45, 50]
    layer: deep
    force: <force>
    fibre_share: 0.85
    path: [<start>, pelvis.<end>]

  quadratus_lumborum_rib12_<base>_r:
    each: {base: [l2, l3, l4]}
    layer: deep
    force: 45
    fibre_share: 0.75
    path: [rib12_r.below, <base>.transverse]
