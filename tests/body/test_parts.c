// Bodies made of parts: rules, borrowed names, coupled stops, synergies, and postures within them.
#include "tests/support/anatomy.h"

static const char *const CHAIN =
    "format: 1\nbones:\n  <name>:\n    each: {name: [a, b, c], parent: [ground, a, b]}\n    parent: "
    "<parent>\n"
    "    at: [0, 0.1, 0]\n    mass: 1\n    inertia: [0.01, 0.01, 0.01]\n    stands_for: [old_<name>]\n"
    "    joint: {<name>_bend: {axis: z, range: [-30, 30]}}\n    landmarks: {back: [-0.05, 0, 0]}\n";

TEST(a_rule_is_its_items_written_out) {
    const Model *ruled = model_load(
        scope,
        put("ruled.yaml",
            "%smuscles:\n  m_<top>:\n    each: {top: [b, c], force: [10, 20], via: [[], [old_b.back]]}\n"
            "    force: <force>\n    fibre_share: 0.5\n    path: [a.back, <via>, {bone: <top>, world: "
            "[-0.05, 0.4, 0]}]\n",
            CHAIN),
        NOWHERE);
    const Model *plain = model_load(
        scope,
        put("plain.yaml",
            "%smuscles:\n  m_b: {force: 10, fibre_length: 0.15, path: [a.back, [b, -0.05, 0.2, 0]]}\n"
            "  m_c: {force: 20, fibre_length: 0.15, path: [a.back, b.back, [c, -0.05, 0.1, 0]]}\n",
            CHAIN),
        NOWHERE);
    assert_true(ruled->hash == plain->hash);
    assert_string_equal(ruled->body->muscles[1].name, "m_c");
}

TEST(faulty_rules_and_limits_are_explained) {
    static const char *const CASES[][2] = {
        {"muscles: {m_<top>: {each: {top: [b, c], force: [1]}}}", "equally long"},
        {"muscles: {m_<tpo>: {each: {top: [b]}}}", "did you mean 'top'"},
        {"muscles: {m: {each: {top: [b, c]}, force: 1, fibre_share: 0.5, path: [a.back, <top>.back]}}",
         "given twice"},
        {"stops: {s: {coordinates: [a_bend, a_bend]}}", "twice"},
        {"synergies: {curl: {range: [5, 9], moves: {a_bend: 1}}}", "includes zero"},
        {"timestep: 0.003", "divide"}};
    for (int i = 0; i < COUNT(CASES); i++) {
        Result result = sinew("info %s", put("bad.yaml", "%s%s\n", CHAIN, CASES[i][0]));
        assert_int_equal(result.status, 2);
        assert_contains(result.err, "bad.yaml:12");
        assert_contains(result.err, CASES[i][1]);
    }
}

TEST(a_locked_part_has_no_freedom) {
    put("chain.yaml", "%ssynergies: {curl: {range: [-9, 9], moves: {a_bend: 1}}}\n", CHAIN);
    const Model *model = model_load(
        scope, put("body.yaml", "format: 1\ninclude: [{file: chain.yaml, locked: true}]"), NOWHERE);
    assert_int_equal(model->skeleton->dof_count + model->body->synergy_names.count, 0);
}

static double stop_torque(const Model *model, const char *angles) {
    Pose *pose = pose_create(scope, model->skeleton);
    Loads *loads = loads_create(scope, model->skeleton);
    int dof = dof_named(model, "shoulder_rotation_r");
    pose_set(pose, pose_from(model, angles), NULL);
    loads_add_passive(loads, pose, 0);
    const Coordinate *c = skeleton_coordinate(model->skeleton, dof);
    return loads->torques[dof] - c->stiffness * (c->rest - pose->q[dof]);
}

TEST(a_swung_shoulder_twists_less) {
    const Model *model = model_load(scope, "arm", NOWHERE);
    const Coordinate *twist = skeleton_coordinate(model->skeleton, dof_named(model, "shoulder_rotation_r"));
    const char *twisted = scope_format(scope, "shoulder_rotation_r %f", 0.9 * twist->high / DEGREE);
    assert_near(stop_torque(model, twisted), 0, 1e-9);
    assert_near(stop_torque(model, "shoulder_flexion_r 118"), 0, 1e-9);
    assert_between(stop_torque(model, scope_format(scope, "%s shoulder_flexion_r 118", twisted)), -100, -5);
}

TEST(inverse_kinematics_finds_every_reachable_point_within_the_limits) {
    const Model *model = model_load(scope, "upper-body", NOWHERE);
    const Body *body = model->body;
    Posture *posture = posture_create(scope, model->skeleton, model->limbs);
    Pose *source = pose_create(scope, model->skeleton);
    int hand = names_exact(&body->effector_names, "left_hand");
    Random random = {5};
    for (int trial = 0; trial < 150; trial++) {
        Goal goals[3] = {0};
        pose_set(source, natural_pose(model, &random, 0.95, WORDS("trunk", "shoulder", "elbow", "wrist")),
                 NULL);
        goals[hand] = goal_at(source, hand);
        posture_solve(posture, goals, EFFECTOR(hand), 0);
        assert_between(vec_length(goal_error(&goals[hand], posture->pose, hand)), 0, 0.002);
        for (int d = 0; d < model->skeleton->dof_count; d++)
            assert_between(posture->pose->q[d], skeleton_coordinate(model->skeleton, d)->low,
                           skeleton_coordinate(model->skeleton, d)->high);
        for (const CoupledStop *stop = body->coupled_stops;
             stop < body->coupled_stops + body->coupled_stop_count; stop++) {
            double values[MOST_COUPLED], slopes[MOST_COUPLED];
            for (int i = 0; i < stop->count; i++)
                values[i] = posture->pose->coordinates[stop->coordinates[i]].value;
            assert_between(coupled_stop_level(body, stop, values, slopes), 0, 1);
        }
    }
}

RUN_TESTS(CASE(a_rule_is_its_items_written_out), CASE(faulty_rules_and_limits_are_explained),
          CASE(a_locked_part_has_no_freedom), CASE(a_swung_shoulder_twists_less),
          CASE(inverse_kinematics_finds_every_reachable_point_within_the_limits))
