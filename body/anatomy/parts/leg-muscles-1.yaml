# The muscles of the legs, 61 a side. They need the pelvis, the lumbar spine and leg.yaml.
#
# The paths are our own. Peak forces and pennation are from the model of Rajagopal et al. (2016), shared out by our
# estimate where we split a muscle. Those of the quadriceps, hamstrings, gastrocnemius, soleus, piriformis, gemelli,
# quadratus femoris, pectineus and fibularis tertius are from OpenSim's gait2392, after Delp et al. (1990). Those of the
# obturators, popliteus, plantaris and the foot's own muscles are our estimates. Fibre lengths start from the same
# sources. With rigid tendons the fibres take up all of a path's travel, so many were lengthened, up to threefold, to
# stay within about 0.6 to 1.4 of optimal. Those muscles keep more strength at the ends of the range than in life.
format: 1
mirror: true

wraps:
  # Each lies across the body, and is turned so that its side faces the paths.
  brim_r: {bone: pelvis, at: [0, 0, 0.087], cylinder: 0.035, side: x}
  buttock_r: {bone: pelvis, at: [-0.006, -0.004, 0.12], orientation: [0, 0, 45], cylinder: 0.042, side: -x}
  greater_trochanter_r: {bone: femur_r, at: [-0.006, -0.012, 0.05], orientation: [0, 0, -25], cylinder: 0.034, side: -x}
  ischium_r: {bone: pelvis, at: [-0.032, -0.042, 0.08], orientation: [0, 0, 60], cylinder: 0.036, side: -x}
  femoral_trochlea_r: {bone: femur_r, at: [0.007, -0.426, 0], orientation: [0, 0, -15], cylinder: 0.034, side: x}

muscle_defaults: {tendon: rigid, curves: {passive_start: 0.2, passive_strain: 1.0}}

muscles:
  # Iliopsoas. It bends over the brim of the pelvis, in front of the hip.
  psoas_l1_r:
    {layer: deep, force: 300, fibre_length: 0.188, rest_stretch: 1.15, pennation: 12,
     path: [{bone: l1, world: [-0.025, 1.192, 0.024]}, {bone: l3, world: [-0.012, 1.118, 0.036]},
       &beside_l5 {bone: l5, world: [-0.014, 1.05, 0.043]}, &groin {bone: pelvis, world: [0.057, 0.964, 0.079]},
       femur_r.lesser_trochanter]}
  psoas_l2_r:
    {layer: deep, force: 300, fibre_length: 0.188, rest_stretch: 1.15, pennation: 12,
     path: [{bone: l2, world: [-0.018, 1.155, 0.025]}, {bone: l4, world: [-0.013, 1.082, 0.038]}, *beside_l5, *groin,
       femur_r.lesser_trochanter]}
  psoas_l3_r:
    {layer: deep, force: 290, fibre_length: 0.188, rest_stretch: 1.15, pennation: 12,
     path: [{bone: l3, world: [-0.014, 1.118, 0.026]}, *beside_l5, *groin, femur_r.lesser_trochanter]}
  psoas_l4_r:
    {layer: deep, force: 280, fibre_length: 0.188, rest_stretch: 1.15, pennation: 12,
     path: [{bone: l4, world: [-0.016, 1.082, 0.027]}, {bone: l5, world: [-0.013, 1.047, 0.036]}, *groin,
       femur_r.lesser_trochanter]}
  psoas_l5_r:
    {layer: deep, force: 260, fibre_length: 0.188, rest_stretch: 1.15, pennation: 12,
     path: [{bone: l5, world: [-0.023, 1.047, 0.028]}, *groin, femur_r.lesser_trochanter]}
  iliacus_medial_r:
    {layer: deep, force: 510, fibre_length: 0.158, rest_stretch: 1.15, pennation: 16,
     wraps: [{wrap: brim_r, from: 2, to: 3}],
     path: [{bone: pelvis, world: [-0.052, 1.045, 0.08]}, {bone: pelvis, world: [0.026, 0.982, 0.083]},
       [femur_r, 0.001, -0.07, 0.022]]}
  iliacus_lateral_r:
    {layer: deep, force: 510, fibre_length: 0.182, rest_stretch: 1.14, pennation: 16,
     wraps: [{wrap: brim_r, from: 2, to: 3}],
     path: [{bone: pelvis, world: [-0.006, 1.048, 0.116]}, {bone: pelvis, world: [0.036, 0.986, 0.09]},
       [femur_r, 0.002, -0.077, 0.027]]}
  # The buttock.
  gluteus_maximus_superior_r:
    {layer: superficial, force: 984, fibre_length: 0.156, rest_stretch: 0.94, pennation: 20,
     wraps: [{wrap: greater_trochanter_r, from: 2, to: 3}],
     path: [{bone: pelvis, world: [-0.1, 1.042, 0.06]}, {bone: pelvis, world: [-0.092, 0.975, 0.105]},
       [femur_r, -0.022, -0.065, 0.065], [femur_r, -0.008, -0.095, 0.056]]}
  gluteus_maximus_middle_r:
    {layer: superficial, force: 1406, fibre_length: 0.188, rest_stretch: 0.89, pennation: 21,
     wraps: [{wrap: buttock_r, from: 2, to: 3}],
     path: [{bone: sacrum, world: [-0.094, 0.978, 0.04]}, {bone: pelvis, world: [-0.098, 0.935, 0.082]},
       [femur_r, -0.024, -0.095, 0.05], [femur_r, -0.011, -0.125, 0.045]]}
  gluteus_maximus_inferior_r:
    {layer: superficial, force: 948, fibre_length: 0.255, rest_stretch: 0.85, pennation: 22,
     wraps: [{wrap: ischium_r, from: 2, to: 3}],
     path: [{bone: sacrum, world: [-0.102, 0.926, 0.016]}, {bone: pelvis, world: [-0.076, 0.878, 0.056]},
       [femur_r, -0.01, -0.165, 0.036]]}
  gluteus_medius_anterior_r:
    {layer: intermediate, force: 1093, fibre_length: 0.103, rest_stretch: 1.06, pennation: 18,
     path: [{bone: pelvis, world: [0.03, 1.03, 0.135]}, [femur_r, -0.009, -0.008, 0.068]]}
  gluteus_medius_middle_r:
    {layer: intermediate, force: 765, fibre_length: 0.088, rest_stretch: 0.94, pennation: 18,
     path: [{bone: pelvis, world: [-0.02, 1.056, 0.125]}, [femur_r, -0.012, 0.006, 0.058]]}
  gluteus_medius_posterior_r:
    {layer: intermediate, force: 871, fibre_length: 0.091, rest_stretch: 0.95, pennation: 18,
     path: [{bone: pelvis, world: [-0.08, 1.035, 0.075]}, femur_r.trochanter_back]}
  gluteus_minimus_anterior_r:
    {layer: deep, force: 374, fibre_length: 0.081, rest_stretch: 1.02, pennation: 10,
     path: [{bone: pelvis, world: [0.036, 1, 0.116]}, [femur_r, 0.003, -0.008, 0.064]]}
  gluteus_minimus_middle_r:
    {layer: deep, force: 395, fibre_length: 0.083, rest_stretch: 1.01,
     path: [{bone: pelvis, world: [0.002, 1.018, 0.117]}, [femur_r, -0.002, 0.002, 0.058]]}
  gluteus_minimus_posterior_r:
    {layer: deep, force: 447, fibre_length: 0.065, rest_stretch: 1.02, pennation: 1,
     path: [{bone: pelvis, world: [-0.042, 0.996, 0.083]}, [femur_r, -0.006, 0.006, 0.054]]}
  tensor_fasciae_latae_r:
    {layer: superficial, force: 411, fibre_length: 0.239, rest_stretch: 1.14, pennation: 3,
     path: [{bone: pelvis, world: [0.046, 1.022, 0.131]}, [femur_r, 0.018, -0.095, 0.072],
       [femur_r, 0.01, -0.395, 0.044], [tibia_r, 0.01, -0.04, 0.039]]}
  # The short rotators of the hip.
  piriformis_r:
    {layer: deep, force: 444, fibre_length: 0.057, rest_stretch: 1.07, pennation: 10,
     path: [{bone: sacrum, world: [-0.078, 0.97, 0.028]}, {bone: pelvis, world: [-0.062, 0.952, 0.068]},
       femur_r.trochanter_tip]}
  obturator_internus_r:
    {layer: deep, force: 250, fibre_length: 0.055, rest_stretch: 1.03,
     path: [{bone: pelvis, world: [-0.008, 0.89, 0.036]}, {bone: pelvis, world: [-0.05, 0.9, 0.049]},
       {bone: pelvis, world: [-0.054, 0.902, 0.06]}, femur_r.trochanteric_fossa]}
  gemellus_superior_r:
    {layer: deep, force: 70, fibre_length: 0.054, rest_stretch: 1.06,
     path: [{bone: pelvis, world: [-0.059, 0.916, 0.053]}, [femur_r, -0.018, 0.003, 0.046]]}
  gemellus_inferior_r:
    {layer: deep, force: 94, fibre_length: 0.062, rest_stretch: 1.01,
     path: [{bone: pelvis, world: [-0.053, 0.89, 0.068]}, [femur_r, -0.021, -0.003, 0.046]]}
  obturator_externus_r:
    {layer: deep, force: 250, fibre_length: 0.06,
     path: [{bone: pelvis, world: [0.02, 0.89, 0.028]}, {bone: pelvis, world: [-0.014, 0.892, 0.082]},
       [femur_r, -0.024, -0.022, 0.032], [femur_r, -0.023, -0.01, 0.045]]}
  quadratus_femoris_r:
    {layer: deep, force: 381, fibre_length: 0.083, rest_stretch: 0.9,
     path: [{bone: pelvis, world: [-0.046, 0.87, 0.069]}, [femur_r, -0.026, -0.026, 0.052]]}
  # The adductors.
  pectineus_r:
    {layer: intermediate, force: 266, fibre_length: 0.1, rest_stretch: 1.13,
     path: [{bone: pelvis, world: [0.04, 0.932, 0.046]}, [femur_r, -0.005, -0.1, 0.026]]}
  adductor_longus_r:
    {layer: superficial, force: 917, fibre_length: 0.135, rest_stretch: 1.03, pennation: 8,
     path: [{bone: pelvis, world: [0.05, 0.908, 0.02]}, [femur_r, 0.002, -0.215, 0.014]]}
  adductor_brevis_r:
    {layer: intermediate, force: 626, fibre_length: 0.112, rest_stretch: 0.98, pennation: 7,
     path: [{bone: pelvis, world: [0.037, 0.894, 0.02]}, [femur_r, -0.003, -0.14, 0.023]]}
  adductor_magnus_proximal_r:
    {layer: deep, force: 597, fibre_length: 0.11, rest_stretch: 0.85, pennation: 18,
     path: [{bone: pelvis, world: [0.014, 0.874, 0.026]}, [femur_r, -0.009, -0.118, 0.028]]}
  adductor_magnus_middle_r:
    {layer: deep, force: 597, fibre_length: 0.161, rest_stretch: 0.74, pennation: 12,
     path: [{bone: pelvis, world: [-0.008, 0.86, 0.036]}, [femur_r, -0.002, -0.185, 0.02]]}
  adductor_magnus_distal_r:
    {layer: deep, force: 597, fibre_length: 0.181, rest_stretch: 0.69, pennation: 11,
     path: [{bone: pelvis, world: [-0.026, 0.857, 0.046]}, [femur_r, 0, -0.265, 0.009]]}
  adductor_magnus_ischial_r:
    {layer: intermediate, force: 597, fibre_length: 0.199, rest_stretch: 0.68, pennation: 10,
     path: [{bone: pelvis, world: [-0.04, 0.856, 0.052]}, [femur_r, 0.003, -0.404, -0.03]]}
  gracilis_r:
    {layer: superficial, force: 281, fibre_length: 0.228, pennation: 10,
     path: [{bone: pelvis, world: [0.02, 0.875, 0.016]}, [tibia_r, -0.02, -0.032, -0.041],
       [tibia_r, 0.004, -0.07, -0.024], [tibia_r, 0.013, -0.088, -0.015]]}
  # The front of the thigh.
  sartorius_r:
    {layer: superficial, force: 249, fibre_length: 0.403, rest_stretch: 1.08, pennation: 1,
     path: [{bone: pelvis, world: [0.053, 1.01, 0.121]}, [femur_r, 0.05, -0.15, -0.004],
       [femur_r, 0.012, -0.3, -0.042], [femur_r, -0.015, -0.4, -0.046], [tibia_r, -0.006, -0.042, -0.042],
       [tibia_r, 0.017, -0.08, -0.014]]}
  rectus_femoris_r:
    {layer: superficial, force: 1169, fibre_length: 0.238, rest_stretch: 0.96, pennation: 5,
     wraps: [{wrap: femoral_trochlea_r, from: 1, to: 2}],
     path: [{bone: pelvis, world: [0.039, 0.97, 0.099]}, patella_r.base, patella_r.front, patella_r.apex,
       tibia_r.tuberosity]}
  vastus_intermedius_r:
    {layer: deep, force: 1365, fibre_length: 0.139, rest_stretch: 0.71, pennation: 3,
     wraps: [{wrap: femoral_trochlea_r, from: 2, to: 3}],
     path: [[femur_r, 0.019, -0.16, 0.035], [femur_r, 0.032, -0.27, 0.02], patella_r.base, patella_r.front,
       patella_r.apex, tibia_r.tuberosity]}
  vastus_lateralis_r:
    {layer: intermediate, force: 1871, fibre_length: 0.133, rest_stretch: 0.71, pennation: 5,
     wraps: [{wrap: femoral_trochlea_r, from: 2, to: 3}],
     path: [[femur_r, 0.002, -0.095, 0.057], [femur_r, 0.022, -0.25, 0.052], patella_r.base_outer, patella_r.front,
       patella_r.apex, tibia_r.tuberosity]}
  vastus_medialis_r:
    {layer: intermediate, force: 1294, fibre_length: 0.137, rest_stretch: 0.72, pennation: 5,
     wraps: [{wrap: femoral_trochlea_r, from: 2, to: 3}],
     path: [[femur_r, 0.006, -0.175, 0.018], [femur_r, 0.025, -0.33, -0.022], patella_r.base_inner, patella_r.front,
       patella_r.apex, tibia_r.tuberosity]}
  # The back of the thigh and knee.
  biceps_femoris_long_r:
    {layer: superficial, force: 896, fibre_length: 0.251, rest_stretch: 0.91,
     path: [{bone: pelvis, world: [-0.048, 0.878, 0.073]}, [tibia_r, -0.027, -0.03, 0.04], fibula_r.head]}
  biceps_femoris_short_r:
    {layer: intermediate, force: 804, fibre_length: 0.173, pennation: 23,
     path: [[femur_r, -0.005, -0.235, 0.03], [tibia_r, -0.024, -0.031, 0.042], fibula_r.head]}
  semitendinosus_r:
    {layer: superficial, force: 410, fibre_length: 0.284, rest_stretch: 0.92, pennation: 5,
     path: [{bone: pelvis, world: [-0.046, 0.866, 0.071]}, [tibia_r, -0.034, -0.038, -0.031],
       [tibia_r, -0.006, -0.075, -0.024], [tibia_r, 0.01, -0.098, -0.015]]}
  semimembranosus_r:
    {layer: intermediate, force: 1288, fibre_length: 0.221, rest_stretch: 0.93, pennation: 15,
     path: [{bone: pelvis, world: [-0.046, 0.889, 0.078]}, [tibia_r, -0.03, -0.03, -0.024],
       [tibia_r, -0.016, -0.047, -0.021]]}
  popliteus_r:
    {layer: deep, force: 200, fibre_length: 0.035,
     path: [[femur_r, -0.006, -0.43, 0.038], [tibia_r, -0.023, -0.03, 0.026], [tibia_r, -0.024, -0.055, 0.004],
       [tibia_r, -0.008, -0.09, -0.011]]}
  # The calf.
  gastrocnemius_medial_r:
    {layer: superficial, force: 1558, fibre_length: 0.144, rest_stretch: 1.14, pennation: 17,
     path: [[femur_r, -0.008, -0.398, -0.017], [femur_r, -0.02, -0.406, -0.022], [tibia_r, -0.052, -0.14, -0.02],
       calcaneus_r.heel]}
  gastrocnemius_lateral_r:
    {layer: superficial, force: 683, fibre_length: 0.152, rest_stretch: 1.14, pennation: 8,
     path: [[femur_r, -0.008, -0.398, 0.019], [femur_r, -0.02, -0.406, 0.023], [tibia_r, -0.05, -0.13, 0.022],
       calcaneus_r.heel]}
  plantaris_r:
    {layer: intermediate, force: 60, fibre_length: 0.162, rest_stretch: 1.15,
     path: [[femur_r, -0.008, -0.39, 0.017], [femur_r, -0.019, -0.402, 0.016], [tibia_r, -0.052, -0.125, 0.002],
       [calcaneus_r, -0.047, -0.009, -0.002]]}
  soleus_medial_r:
    {layer: intermediate, force: 1775, fibre_length: 0.062, rest_stretch: 1.09, pennation: 25,
     path: [[tibia_r, -0.008, -0.125, -0.008], [tibia_r, -0.031, -0.22, -0.01], calcaneus_r.heel]}
  soleus_lateral_r:
    {layer: intermediate, force: 1775, fibre_length: 0.063, rest_stretch: 1.09, pennation: 25,
     path: [[fibula_r, -0.007, -0.035, -0.002], [tibia_r, -0.033, -0.21, 0.02], calcaneus_r.heel]}
  tibialis_posterior_r:
    {layer: deep, force: 1730, fibre_length: 0.038, pennation: 13,
     path: [[tibia_r, -0.008, -0.14, 0.01], [tibia_r, -0.016, -0.37, -0.016], [tibia_r, -0.009, -0.42, -0.029],
       [calcaneus_r, 0.012, 0.007, -0.026], [calcaneus_r, 0.045, -0.001, -0.025]]}
  flexor_digitorum_longus_r:
    {layer: deep, force: 423, fibre_length: 0.045, rest_stretch: 1.05, pennation: 13,
     path: [[tibia_r, -0.009, -0.18, -0.003], [tibia_r, -0.018, -0.375, -0.016], tibia_r.behind_medial_malleolus,
       [calcaneus_r, 0.008, -0.004, -0.025], [calcaneus_r, 0.055, -0.03, -0.006], [calcaneus_r, 0.125, -0.047, 0.012],
       toes_r.third_below, [toes_r, 0.052, -0.011, 0.013]]}
  flexor_hallucis_longus_r:
    {layer: deep, force: 908, fibre_length: 0.053, rest_stretch: 1.02, pennation: 15,
     path: [[fibula_r, -0.005, -0.19, -0.008], [tibia_r, -0.023, -0.412, -0.008],
       [calcaneus_r, -0.002, -0.01, -0.017], [calcaneus_r, 0.075, -0.026, -0.022],
       [calcaneus_r, 0.132, -0.047, -0.025], toes_r.hallux_below, [toes_r, 0.06, -0.01, -0.025]]}
  # The front and side of the shin. Retinacula hold their tendons down at the ankle.
  tibialis_anterior_r:
    {layer: superficial, force: 1227, fibre_length: 0.068, rest_stretch: 0.98, pennation: 11,
     path: [[tibia_r, 0.012, -0.125, 0.015], [tibia_r, 0.023, -0.29, 0.006], [tibia_r, 0.032, -0.392, -0.017],
       [calcaneus_r, 0.068, -0.003, -0.027]]}
  extensor_hallucis_longus_r:
    {layer: deep, force: 286, fibre_length: 0.076, rest_stretch: 0.94, pennation: 11,
     path: [[fibula_r, 0.008, -0.15, -0.005], [tibia_r, 0.031, -0.394, -0.002], [calcaneus_r, 0.075, 0.011, -0.014],
       [calcaneus_r, 0.13, -0.024, -0.025], toes_r.hallux_above, [toes_r, 0.058, 0.002, -0.025]]}
  extensor_digitorum_longus_r:
    {layer: intermediate, force: 603, fibre_length: 0.075, rest_stretch: 0.92, pennation: 13,
     path: [[fibula_r, 0.008, -0.06, 0], [tibia_r, 0.028, -0.396, 0.006], [calcaneus_r, 0.072, 0.01, 0.008],
       [calcaneus_r, 0.126, -0.028, 0.012], toes_r.third_above, [toes_r, 0.05, -0.002, 0.013]]}
  fibularis_tertius_r:
    {layer: intermediate, force: 180, fibre_length: 0.079, rest_stretch: 0.98, pennation: 13,
     path: [[fibula_r, 0.01, -0.26, -0.008], [tibia_r, 0.024, -0.398, 0.016], [calcaneus_r, 0.066, -0.023, 0.037]]}
  fibularis_longus_r:
    {layer: superficial, force: 1115, fibre_length: 0.051, pennation: 14,
     path: [[fibula_r, 0, -0.05, 0.007], [fibula_r, -0.005, -0.32, -0.001], fibula_r.behind_malleolus,
       [calcaneus_r, 0.008, -0.026, 0.023], [calcaneus_r, 0.044, -0.034, 0.027],
       [calcaneus_r, 0.076, -0.021, -0.013]]}
  fibularis_brevis_r:
    {layer: intermediate, force: 521, fibre_length: 0.045, pennation: 12,
     path: [[fibula_r, 0.001, -0.2, 0.002], [fibula_r, -0.002, -0.378, -0.009], [calcaneus_r, 0.012, -0.017, 0.025],
       [calcaneus_r, 0.053, -0.029, 0.04]]}
  # The foot.
  extensor_hallucis_brevis_r:
    {layer: intermediate, force: 50, fibre_length: 0.03,
     path: [[calcaneus_r, 0.026, -0.004, 0.019], [calcaneus_r, 0.072, 0.01, 0.002],
       [calcaneus_r, 0.128, -0.025, -0.021], [toes_r, 0.023, 0.009, -0.024]]}
  extensor_digitorum_brevis_r:
    {layer: intermediate, force: 90, fibre_length: 0.03,
     path: [[calcaneus_r, 0.028, -0.008, 0.026], [calcaneus_r, 0.075, -0.003, 0.02],
       [calcaneus_r, 0.126, -0.029, 0.015], [toes_r, 0.018, 0.005, 0.015]]}
  flexor_hallucis_brevis_r:
    {layer: deep, force: 180, fibre_length: 0.025,
     path: [[calcaneus_r, 0.062, -0.019, -0.006], [calcaneus_r, 0.132, -0.047, -0.021],
       [toes_r, 0.023, -0.008, -0.024]]}
  flexor_digitorum_brevis_r:
    {layer: superficial, force: 140, fibre_length: 0.025,
     path: [calcaneus_r.tubercle, [calcaneus_r, 0.125, -0.048, 0.011], [toes_r, 0.018, -0.008, 0.012],
       [toes_r, 0.036, -0.005, 0.013]]}
  abductor_hallucis_r:
    {layer: superficial, force: 200, fibre_length: 0.025,
     path: [[calcaneus_r, -0.028, -0.04, -0.009], [calcaneus_r, 0.05, -0.028, -0.028],
       [calcaneus_r, 0.132, -0.044, -0.033], [toes_r, 0.022, -0.005, -0.032]]}
  abductor_digiti_minimi_pedis_r:
    {layer: superficial, force: 110, fibre_length: 0.025,
     path: [[calcaneus_r, -0.028, -0.042, 0.017], [calcaneus_r, 0.055, -0.041, 0.04],
       [calcaneus_r, 0.11, -0.047, 0.046], [toes_r, -0.003, -0.007, 0.046]]}
