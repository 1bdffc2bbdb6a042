#include "tests/support/support.h"

TEST(the_neck_has_its_parts) {
    const Model *model = model_load(scope, "neck", NOWHERE);
    const Body *body = model->body;
    assert_int_equal(model->skeleton->dof_count, 24);
    assert_int_equal(body->muscle_names.count, 72);
    assert_int_equal(body->eye_names.count, 2);
    assert_null(ode_obstacle(scope, model));
    for (int m = 0; m < 72; m += 2) {
        assert_non_null(body->muscles[m].layer);
        assert_near(body->muscles[m].tendon_length, body->muscles[m + 1].tendon_length, 1e-12);
        assert_near(body->muscles[m].path.points[0].at.z, -body->muscles[m + 1].path.points[0].at.z, 0);
    }
}

// About the C7-T1 joint, with every agonist fully active. Men's means and deviations:
// doi 10.1007/s10439-014-1046-0.
TEST(the_necks_greatest_moments_are_human) {
    static const struct {
        const char *name;
        int dof;
        double sign, mean, deviation;
    } MOMENTS[] = {{"extension", 0, 1, 51, 11},
                   {"flexion", 0, -1, 30, 6},
                   {"lateral", 1, 1, 32, 9},
                   {"axial", 2, 1, 13, 5}};
    Statics *statics = statics_create(scope, model_load(scope, "neck", NOWHERE)->musculature, 0);
    for (int m = 0; m < 72; m++)
        statics->activations[m] = 1;
    statics_evaluate(statics);
    for (int i = 0; i < COUNT(MOMENTS); i++) {
        double moment = 0;
        for (int m = 0; m < 72; m++)
            moment +=
                fmax(0, MOMENTS[i].sign * statics_arm(statics, m, MOMENTS[i].dof) * statics->states[m].force);
        print_message("%s %.1f N m\n", MOMENTS[i].name, moment);
        assert_near(moment, MOMENTS[i].mean, 2 * MOMENTS[i].deviation);
    }
}

RUN_TESTS(CASE(the_neck_has_its_parts), CASE(the_necks_greatest_moments_are_human))
