#include "body/muscle/metabolism.h"
#include "tests/support/support.h"
#include "tools/table/table.h"

static double value(const char *table, const char *column, int row) {
    const Table *read = table_read(scope, scope_format(scope, "out/%s.sto", table), NOWHERE);
    return table_at(read, row, table_column(scope, read, column, WORDS(NULL)));
}

// A level forearm of 2 kg, with its mass 0.15 m from the elbow, and a muscle that pulls straight up 0.03 m
// from it.
static const char *const LEVER =
    "format: 1\nbones: {forearm: {orientation: [0, 90, 0], mass: 2, centre_of_mass: [0.15, 0, 0], inertia: "
    "[0.01, 0.01, 0.01], joint: {q: {axis: z}}}}\n"
    "muscles: {flexor: {force: 1000, fibre_length: 0.1, tendon_length: 0.2, tendon: rigid, path: [[ground, "
    "0, 0.3, -0.03], [forearm, 0.03, 0, 0]]}}\n";

TEST(an_elbow_bears_the_muscle_s_pull_less_the_weight) {
    const char *body = put("b.yaml", "%s", LEVER), *motion = put("m.sto", "inDegrees=no\ntime\tq\n0\t0\n");
    Result result = sinew("analyze %s %s --static -o out --json", body, motion);
    double weight = 2 * STANDARD_GRAVITY;
    assert_near(value("force", "flexor", 0), 5 * weight, 0.01);
    assert_near(value("joint_reactions", "forearm_fy", 0), -4 * weight, 0.01);
    assert_near(value("joint_reactions", "forearm_mz", 0), value("reserve", "q_moment", 0), 1e-6);
    assert_false(file_exists("out/residuals.sto"));

    const Hill *hill = model_load(scope, body, NOWHERE)->musculature->hills;
    double activation = value("activation", "flexor", 0),
           power = metabolic_rate(hill, (FibreState){activation, activation, 0.1, 0});
    assert_near(value("metabolic_power", "flexor", 0), power, 1e-3);
    assert_near(json_number(parse_json(result.out), "metabolic_power"), power, 1e-3);
}

// It swings through its level pose at 2 rad/s, with the muscle all but slack.
TEST(a_joint_gives_the_centripetal_force_in_the_axes_that_are_asked_for) {
    put("b.yaml", "%s", LEVER);
    put("m.sto", "inDegrees=no\ntime\tq\n0\t-0.02\n0.01\t0\n0.02\t0.02\n");
    assert_int_equal(sinew("analyze b.yaml m.sto --activation 0 -o out").status, 0);
    assert_near(value("joint_reactions", "forearm_fx", 1), -2 * 0.15 * 4, 1e-5);
    assert_int_equal(
        sinew("analyze b.yaml m.sto --activation 0 --reaction-axes ground --from 0.01 -o out").status, 0);
    assert_near(value("joint_reactions", "forearm_fz", 0), 2 * 0.15 * 4, 1e-5);
}

// A beam of 4 kg is hinged at one end, and a loop holds it up at three quarters of its length.
TEST(a_loop_takes_its_share_of_the_load) {
    put("b.yaml", "format: 1\nbones: {beam: {mass: 4, centre_of_mass: [0.5, 0, 0], inertia: [1, 1, 1], "
                  "joint: {q: {axis: z}}}}\n"
                  "loops: {stay: {from: {bone: beam, at: [0.75, 0, 0]}, to: {bone: ground, at: [0.75, 1, "
                  "0]}, distance: rest}}\n");
    assert_int_equal(sinew("analyze b.yaml %s --static --activation 0 -o out",
                           put("m.sto", "inDegrees=no\ntime\tq\n0\t0\n"))
                         .status,
                     0);
    assert_near(value("joint_reactions", "beam_fy", 0), 4 * STANDARD_GRAVITY / 3, 1e-4);
    assert_near(value("joint_reactions", "beam_mz", 0), 0, 1e-4);
}

static const cJSON *residuals_with(const char *body, const char *loads) {
    return json_at(
        parse_json(
            sinew("analyze %s run/motion.sto %s --from 0.3 --until 0.55 -o out --json", body, loads).out),
        "residuals");
}

TEST(a_simulated_stance_leaves_no_residual_but_a_lighter_body_does) {
    assert_int_equal(
        sinew("run %s -o run", put("s.yaml", "format: 1\nbody: walker\nground: true\nduration: 0.6\n"))
            .status,
        0);
    const char *forces = "";
    for (const char *side = "rl"; *side; side++)
        forces = scope_format(
            scope,
            "%s<ExternalForce><applied_to_body>calcaneus_%c</"
            "applied_to_body><force_identifier>ground_force_%c_v</force_identifier>"
            "<point_identifier>ground_force_%c_p</point_identifier><torque_identifier>ground_torque_%c_</"
            "torque_identifier></ExternalForce>",
            forces, *side, *side, *side, *side);
    put("loads.xml",
        "<ExternalLoads><objects>%s</objects><datafile>run/ground_reactions.mot</datafile></ExternalLoads>",
        forces);
    const cJSON *residuals = residuals_with("walker", "--loads loads.xml");
    assert_true(cJSON_IsTrue(json_at(residuals, "within_limits")));
    assert_between(json_number(residuals, "peak_force"), 0, 5);
    assert_near(json_number(residuals, "force_limit"), 0.05 * 74.5 * STANDARD_GRAVITY, 2);
    assert_near(json_number(residuals, "moment_limit"), 0.01 * 0.97 * 74.5 * STANDARD_GRAVITY, 0.5);
    assert_int_equal(sinew("scale walker --mass 64.5 -o light.yaml").status, 0);
    residuals = residuals_with("light.yaml", "--loads loads.xml");
    assert_true(cJSON_IsFalse(json_at(residuals, "within_limits")));
    assert_near(json_number(residuals, "rms_force"), 10 * STANDARD_GRAVITY, 6);
}

// Measured peaks in walking are 2 to 4 body weights, and static optimisation is known to give somewhat more.
TEST(one_run_goes_from_markers_and_plates_to_the_hip_s_load) {
    Result result =
        sinew("analyze %s %s --tasks %s --loads %s -o out", shared("gait/gait2354/subject01_simbody.osim"),
              shared("gait/gait2354/subject01_walk1.trc"), shared("gait/gait2354/subject01_Setup_IK.xml"),
              shared("gait/gait2354/subject01_walk1_grf.xml"));
    assert_contains(result.err, "filtered at 6 Hz");
    assert_true(file_exists("out/motion.sto") && file_exists("out/marker_errors.sto"));
    double peak = 0;
    for (int row = 0; row < 73; row += 2)
        peak = fmax(peak, -value("joint_reactions", "femur_r_fy", row));
    assert_between(peak / (72.6 * STANDARD_GRAVITY), 2.5, 6);
}

RUN_TESTS(CASE(an_elbow_bears_the_muscle_s_pull_less_the_weight),
          CASE(a_joint_gives_the_centripetal_force_in_the_axes_that_are_asked_for),
          CASE(a_loop_takes_its_share_of_the_load),
          CASE(a_simulated_stance_leaves_no_residual_but_a_lighter_body_does),
          CASE(one_run_goes_from_markers_and_plates_to_the_hip_s_load))
