# The bones of the legs of a man of 1.78 m, straight and with the soles on the ground. They hang from a pelvis.
#
# Each bone's origin is the centre of the joint above it. The geometry is our own, drawn to textbook proportions.
# The masses and inertias of thigh, shank and foot follow de Leva (1996); their split among bones is our estimate, as
# are the joints' stiffness and damping. The knee turns about a fixed axis, and the patella rides on the tibia.
format: 1
mirror: true

stops:
  # The coupled stop is too soft to bear a squat.
  hip_flexion_r: {coordinate: hip_flexion_r, range: [-35, 125]}
  # These back the usual stops, which give too far in a fall.
  hip_adduction_r: {coordinate: hip_adduction_r, range: [-38, 23], low_stiffness: 3000, high_stiffness: 3000}
  knee_r: {coordinate: knee_flexion_r, range: [-7, 149], low_stiffness: 4000, high_stiffness: 4000}
  ankle_r: {coordinate: ankle_dorsiflexion_r, range: [-43, 38], low_stiffness: 4000, high_stiffness: 4000}
  hip_r: {coordinates: [hip_flexion_r, hip_adduction_r, hip_rotation_r]}

bones:
  femur_r:
    parent: pelvis
    at: [0, 0, 0.087]
    mass: 10.6
    centre_of_mass: [0.002, -0.176, 0.008]
    inertia: [0.212, 0.0435, 0.212]
    joint:
      hip_flexion_r: {axis: z, range: [-25, 125], stop: false, stiffness: 2, damping: 1.5}
      hip_adduction_r: {axis: x, range: [-35, 20], stop: false, stiffness: 4, damping: 1.5}
      hip_rotation_r: {axis: y, range: [-30, 25], stop: false, stiffness: 2, damping: 0.8}  # positive inward
    landmarks:
      trochanter_tip: [-0.011, 0.007, 0.056]
      trochanter_back: [-0.021, 0.001, 0.059]
      trochanteric_fossa: [-0.019, 0.000, 0.045]
      lesser_trochanter: [0.000, -0.066, 0.017]
    shapes:
      # The head, the neck and the trochanters.
      - {ellipsoid: [0.023, 0.023, 0.023]}
      - {tube: [[0, 0, 0, 0.015], [-0.004, -0.018, 0.024, 0.013], [-0.007, -0.036, 0.044, 0.017]]}
      - {ellipsoid: [0.017, 0.025, 0.013], at: [-0.009, -0.019, 0.056]}
      - {ellipsoid: [0.008, 0.009, 0.011], at: [-0.005, -0.064, 0.026]}
      # The shaft, which bows forward and slants in toward the knee.
      - {tube: [[-0.006, -0.04, 0.047, 0.018], [0, -0.09, 0.042, 0.015], [0.008, -0.2, 0.029, 0.0135],
          [0.008, -0.31, 0.015, 0.0145], [0.006, -0.375, 0.006, 0.017], [0.005, -0.408, 0.001, 0.021]]}
      # The condyles and the trochlea.
      - {ellipsoid: [0.027, 0.024, 0.014], at: [0.005, -0.43, 0.024], mirror: true}
      - {ellipsoid: [0.02, 0.022, 0.032], at: [0.012, -0.417, 0]}
  tibia_r:
    parent: femur_r
    at: [0, -0.43, 0]
    mass: 2.8
    centre_of_mass: [-0.008, -0.185, -0.002]
    inertia: [0.032, 0.005, 0.0335]
    joint:
      knee_flexion_r: {axis: -z, range: [-3, 145], stiffness: 1, damping: 0.6}
      knee_rotation_r: {axis: y, range: [-10, 10], stiffness: 15, damping: 0.5}  # positive inward
    landmarks:
      tuberosity: [0.031, -0.078, 0.002]
      behind_medial_malleolus: [-0.012, -0.422, -0.027]
    shapes:
      - {ellipsoid: [0.024, 0.012, 0.037], at: [0.002, -0.038, 0]}
      - {tube: [[0.003, -0.052, 0, 0.021], [0.005, -0.1, 0, 0.015], [0.004, -0.2, 0, 0.012],
          [0.001, -0.33, 0, 0.011], [0, -0.39, 0, 0.015]]}
      # The tuberosity and the crest below it.
      - {tube: [[0.021, -0.075, 0.002, 0.008], [0.015, -0.13, 0.001, 0.006], [0.007, -0.28, 0, 0.006]]}
      - {ellipsoid: [0.017, 0.01, 0.021], at: [0, -0.399, -0.001]}
      - {ellipsoid: [0.01, 0.016, 0.006], at: [0.003, -0.414, -0.022]}
  patella_r:
    parent: tibia_r
    at: [0.043, 0.002, 0.002]
    mass: 0.05
    inertia: [1.0e-5, 6.0e-6, 6.0e-6]
    landmarks:
      base: [0.002, 0.020, 0]
      base_inner: [0.001, 0.018, -0.010]
      base_outer: [0.001, 0.018, 0.010]
      # The quadriceps' tendon runs over the front, and on as the patellar ligament.
      front: [0.009, 0.004, 0]
      apex: [0.004, -0.020, 0]
    shapes:
      - {ellipsoid: [0.007, 0.017, 0.02], at: [-0.001, 0.002, 0]}
      - {ellipsoid: [0.005, 0.012, 0.01], at: [-0.001, -0.009, 0]}
  fibula_r:
    parent: tibia_r
    at: [-0.014, -0.06, 0.036]
    mass: 0.4
    centre_of_mass: [0, -0.15, -0.003]
    inertia: [0.0042, 0.0003, 0.0042]
    landmarks:
      head: [-0.005, 0.005, 0.008]
      behind_malleolus: [-0.005, -0.378, -0.009]
    shapes:
      - {ellipsoid: [0.01, 0.012, 0.009]}
      - {tube: [[0, 0, 0, 0.006], [0, -0.15, -0.003, 0.006], [0.005, -0.31, -0.011, 0.0055],
          [0.007, -0.355, -0.009, 0.006]]}
      - {ellipsoid: [0.009, 0.017, 0.006], at: [0.007, -0.366, -0.008]}
  talus_r:
    parent: tibia_r
    at: [0, -0.425, 0]
    mass: 0.1
    centre_of_mass: [0.004, -0.004, 0]
    inertia: [1.0e-4, 1.0e-4, 1.0e-4]
    joint:
      ankle_dorsiflexion_r: {axis: [-0.1, -0.14, 0.985], range: [-40, 35], stiffness: 3, damping: 0.3}
    shapes:
      - {ellipsoid: [0.019, 0.015, 0.015], at: [0, -0.001, 0.002]}
      - {tube: [[0.008, -0.005, 0, 0.01], [0.028, -0.013, -0.007, 0.011]]}
  # With the midfoot and the metatarsals.
  calcaneus_r:
    parent: talus_r
    at: [0, -0.025, 0]
    mass: 0.78
    centre_of_mass: [0.04, -0.016, 0.004]
    inertia: [0.0008, 0.0026, 0.0025]
    joint:
      subtalar_inversion_r: {axis: [0.73, 0.65, -0.21], range: [-15, 25], stiffness: 3, damping: 0.2}
    landmarks:
      heel: [-0.049, -0.009, 0.006]
      tubercle: [-0.022, -0.046, 0.002]
    shapes:
      - {tube: [[-0.034, -0.031, 0.005, 0.018], [-0.01, -0.013, 0.007, 0.015], [0.026, -0.018, 0.016, 0.012]]}
      - {ellipsoid: [0.012, 0.02, 0.014], at: [-0.039, -0.025, 0.005]}
      # The sustentaculum, the navicular, the cuboid and the cuneiforms.
      - {ellipsoid: [0.011, 0.005, 0.01], at: [0.004, 0, -0.01]}
      - {ellipsoid: [0.007, 0.011, 0.016], at: [0.046, 0.005, -0.009]}
      - {ellipsoid: [0.014, 0.01, 0.012], at: [0.05, -0.021, 0.022]}
      - {ellipsoid: [0.012, 0.012, 0.008], at: [0.066, -0.005, -0.017]}
      - {ellipsoid: [0.011, 0.009, 0.013], at: [0.065, -0.002, 0.003]}
      # The metatarsals, from the first.
      - {tube: [[0.083, -0.012, -0.019, 0.009], [0.11, -0.024, -0.022, 0.0065], [0.137, -0.036, -0.025, 0.009]]}
      - {tube: [[0.08, -0.007, -0.002, 0.006], [0.11, -0.022, -0.003, 0.004], [0.139, -0.038, -0.004, 0.006]]}
      - {tube: [[0.078, -0.011, 0.01, 0.006], [0.106, -0.025, 0.011, 0.004], [0.133, -0.039, 0.012, 0.0055]]}
      - {tube: [[0.07, -0.02, 0.022, 0.006], [0.098, -0.03, 0.025, 0.004], [0.125, -0.04, 0.027, 0.0055]]}
      - {tube: [[0.058, -0.031, 0.035, 0.007], [0.088, -0.037, 0.038, 0.004], [0.115, -0.041, 0.041, 0.0055]]}
  toes_r:
    parent: calcaneus_r
    at: [0.133, -0.038, 0]
    mass: 0.15
    centre_of_mass: [0.026, -0.001, 0]
    inertia: [1.5e-4, 2.0e-4, 1.0e-4]
    joint:
      toe_extension_r: {axis: [-0.3, 0, 0.954], range: [-25, 45], stiffness: 1, damping: 0.05}
    landmarks:
      # The four lesser toes' tendons are drawn on the third.
      hallux_above: [0.026, 0.010, -0.026]
      hallux_below: [0.026, -0.009, -0.026]
      third_above: [0.016, 0.006, 0.013]
      third_below: [0.016, -0.008, 0.013]
    shapes:
      - {tube: [[0.02, 0.001, -0.026, 0.0075], [0.033, 0, -0.026, 0.0055], [0.045, -0.002, -0.026, 0.007],
          [0.066, -0.006, -0.025, 0.005]]}
      - {tube: [[0.016, 0, -0.004, 0.0048], [0.04, 0.001, -0.004, 0.004], [0.064, -0.008, -0.004, 0.0035]]}
      - {tube: [[0.01, -0.001, 0.012, 0.0045], [0.033, 0, 0.013, 0.0038], [0.055, -0.008, 0.013, 0.0035]]}
      - {tube: [[0.002, -0.002, 0.027, 0.0045], [0.023, -0.001, 0.028, 0.0036], [0.043, -0.008, 0.028, 0.0035]]}
      - {tube: [[-0.008, -0.003, 0.042, 0.0045], [0.011, -0.003, 0.043, 0.0036], [0.027, -0.008, 0.042, 0.0035]]}

markers:
  hip_centre_r: {bone: femur_r, fixed: true}
  trochanter_r: {bone: femur_r, point: [-0.009, -0.01, 0.09]}
  knee_centre_r: {bone: femur_r, point: [0, -0.43, 0], fixed: true}
  lateral_knee_r: {bone: femur_r, point: [0, -0.43, 0.058]}
  medial_knee_r: {bone: femur_r, point: [0, -0.43, -0.056]}
  ankle_centre_r: {bone: tibia_r, point: [0, -0.425, 0], fixed: true}
  lateral_ankle_r: {bone: tibia_r, point: [-0.007, -0.43, 0.046]}
  medial_ankle_r: {bone: tibia_r, point: [0.003, -0.418, -0.04]}
  heel_r: {bone: calcaneus_r, point: [-0.068, -0.005, 0.004]}
  first_metatarsal_r: {bone: calcaneus_r, point: [0.137, -0.012, -0.038]}
  second_metatarsal_r: {bone: calcaneus_r, point: [0.137, -0.005, -0.004]}
  fifth_metatarsal_r: {bone: calcaneus_r, point: [0.115, -0.022, 0.055]}
  toe_r: {bone: toes_r, point: [0.044, 0.024, -0.01]}
  toe_tip_r: {bone: toes_r, point: [0.078, 0.012, -0.015]}
