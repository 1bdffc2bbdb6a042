#include "tests/support/support.h"

static const Model *hanging_weight(const char *settings) {
    return model_load(
        scope,
        put("body.yaml",
            "format: 1\nbones:\n  weight: {at: [0, -.3, 0], mass: 5, inertia: [.01, .01, .01],\n"
            "    joint: {y: {axis: y, slides: true}}}\n"
            "muscles:\n  m: {force: 200, fibre_length: .1, %s, path: [[ground, 0, 0, 0], [weight, 0, 0, "
            "0]]}\n",
            settings),
        NOWHERE);
}

static const char *const KINDS[] = {"model: millard", "model: millard, tendon: elastic, pennation: 20",
                                    "model: thelen", "model: thelen, tendon: elastic, pennation: 20"};

TEST(the_curves_pass_through_their_published_points) {
    const Curve *const *millard = hanging_weight("model: millard")->musculature->hills->curves;
    assert_near(curve_at(millard[CURVE_ACTIVE], 1).value, 1, 1e-4);
    assert_near(curve_at(millard[CURVE_ACTIVE], 0.44).value, 0, 1e-6);
    assert_near(curve_at(millard[CURVE_VELOCITY], -1).value, 0, 1e-6);
    assert_near(curve_at(millard[CURVE_VELOCITY], 0).slope, 5, 0.05);
    assert_near(curve_at(millard[CURVE_VELOCITY], 3).value, 1.4, 1e-6);
    assert_near(curve_at(millard[CURVE_PASSIVE], 1.7).value, 1, 1e-5);
    assert_near(curve_at(millard[CURVE_TENDON], 1.049).value, 1, 1e-4);
    const Curve *const *thelen = hanging_weight("model: thelen")->musculature->hills->curves;
    assert_near(curve_at(thelen[CURVE_ACTIVE], 1.3).value, exp(-0.09 / 0.45), 1e-5);
    assert_near(curve_at(thelen[CURVE_VELOCITY], -0.25).value, 0.375, 1e-5); // Hill's hyperbola
    assert_near(curve_at(thelen[CURVE_PASSIVE], 1.6).value, 1, 1e-5);
    assert_near(curve_at(thelen[CURVE_TENDON], 1.04).value, 1, 1e-4);
}

TEST(a_hanging_weight_settles_where_statics_says) {
    for (int i = 0; i < COUNT(KINDS); i++) {
        const Model *model = hanging_weight(KINDS[i]);
        Simulation *simulation = simulation_create(scope, model, ENGINE_AUTO, 1e-3);
        simulation->muscles->excitation[0] = 0.4f;
        for (int step = 0; step < 6000; step++)
            assert_true(simulation_step(simulation));
        assert_near(simulation->muscles->force[0], 5 * 9.80665, 0.01);
        assert_near(hill_settle(model->musculature->hills, 0.3 - simulation->pose->q[0], 0, 0.4, true).force,
                    5 * 9.80665, 0.05);
    }
}

TEST(a_muscle_never_pushes) {
    Random random = {4};
    for (int i = 0; i < COUNT(KINDS); i++) {
        const Model *model = hanging_weight(KINDS[i]);
        Muscles *muscles = muscles_create(scope, model->musculature);
        Pose *pose = pose_create(scope, model->skeleton);
        Loads *loads = loads_create(scope, model->skeleton);
        muscles_settle(muscles, pose);
        for (int step = 0; step < 3000; step++) {
            double q = 0.12 * sin(step * 0.03), speed = 3.6 * cos(step * 0.03);
            pose_set(pose, &q, &speed);
            if (step % 50 == 0)
                muscles->excitation[0] = (float)random_below(&random, 2);
            muscles_step(muscles, pose, 1e-3, loads);
            assert_between(muscles->force[0], 0, 1e5);
        }
    }
}

TEST(activation_follows_first_order_dynamics) {
    Simulation *simulation = simulation_create(scope, hanging_weight("model: millard"), ENGINE_AUTO, 1e-3);
    double exact = 0.01;
    for (int step = 0; step < 200; step++) {
        double excitation = step < 60 ? 0.9 : 0.1;
        simulation->muscles->excitation[0] = (float)excitation;
        simulation_step(simulation);
        for (int k = 0; k < 100; k++)
            exact += 1e-5 * (excitation - exact) /
                     (excitation > exact ? 0.01 * (0.5 + 1.5 * exact) : 0.04 / (0.5 + 1.5 * exact));
        assert_near(simulation->muscles->activation[0], exact, 0.035);
    }
}

TEST(both_kernels_match_the_double_precision_paths_and_forces) {
    const Model *model = model_load(scope, "neck", NOWHERE);
    Statics *statics = statics_create(scope, model->musculature, 0);
    Muscles *muscles = muscles_create(scope, model->musculature);
    Loads *loads = loads_create(scope, model->skeleton);
    Random random = {5};
    double q[24], speed[24], torques[24];
    for (int trial = 0; trial < 20; trial++) {
        random_pose(model->skeleton, &random, 0.9, q);
        random_pose(model->skeleton, &random, 5, speed);
        for (int m = 0; m < 72; m++)
            statics->activations[m] = muscles->excitation[m] = (float)random_between(&random, 0.01, 1);
        statics_pose(statics, q, speed, NULL);
        statics_evaluate(statics);
        muscles_settle(muscles, statics->pose);
        loads_clear(loads, model->skeleton);
        muscles_step(muscles, statics->pose, 1e-3, loads);
        loads_add_passive(loads, statics->pose, 0);
        inverse_dynamics(statics->dynamics, statics->pose, NULL, statics->gravity, loads, torques);
        for (int d = 0; d < 24; d++)
            assert_near(torques[d], statics->reserves[d], 2e-3);
        if (trial % 2) {
            measure_segments_portable(muscles->paths);
            contract_fibres_portable(muscles, 1e-3f);
        }
        for (int m = 0; m < 72; m++) {
            assert_near(muscles->paths->length[m], statics->lengths[m], 2e-7);
            assert_near(muscles->paths->speed[m], statics->speeds[m], 2e-6);
            assert_near(muscles->force[m], statics->states[m].force, 0.02);
        }
    }
}

TEST(moment_arms_are_minus_the_slope_of_length) {
    const Musculature *musculature = model_load(scope, "neck", NOWHERE)->musculature;
    Statics *at = statics_create(scope, musculature, 0), *beside = statics_create(scope, musculature, 0);
    Random random = {6};
    double q[24];
    random_pose(musculature->skeleton, &random, 0.9, q);
    statics_pose(at, q, NULL, NULL);
    for (int d = 0; d < 24; d++) {
        q[d] += 1e-7;
        statics_pose(beside, q, NULL, NULL);
        q[d] -= 1e-7;
        for (int m = 0; m < 72; m++)
            assert_near(statics_arm(at, m, d), (at->lengths[m] - beside->lengths[m]) / 1e-7, 1e-6);
    }
}

RUN_TESTS(CASE(the_curves_pass_through_their_published_points),
          CASE(a_hanging_weight_settles_where_statics_says), CASE(a_muscle_never_pushes),
          CASE(activation_follows_first_order_dynamics),
          CASE(both_kernels_match_the_double_precision_paths_and_forces),
          CASE(moment_arms_are_minus_the_slope_of_length))
