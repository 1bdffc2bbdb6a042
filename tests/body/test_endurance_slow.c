#include "tests/support/support.h"

// Each muscle is switched fully on or off at random, about five times a second.
static void thrash(const char *body) {
    Simulation *simulation = simulation_create(scope, model_load(scope, body, NOWHERE), ENGINE_AUTO, 1e-3);
    Random random = {12};
    int muscles = simulation->model->musculature->muscle_count;
    for (int step = 0; step < 600000; step++) {
        for (int m = 0; m < muscles && step % 10 == 0; m++)
            if (random_below(&random, 20) == 0)
                simulation->muscles->excitation[m] = (float)random_below(&random, 2);
        assert_true(simulation_step(simulation));
    }
    for (int m = 0; m < muscles; m++)
        assert_between(simulation->muscles->force[m], 0, 1e5);
}

TEST(the_published_neck_stays_finite_for_ten_minutes) {
    thrash(shared("models/neck/neck.osim"));
}

TEST(arm26_stays_finite_for_ten_minutes) {
    thrash(shared("models/arm26/arm26.osim"));
}

RUN_TESTS(CASE(the_published_neck_stays_finite_for_ten_minutes), CASE(arm26_stays_finite_for_ten_minutes))
