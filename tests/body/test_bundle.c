#include "base/random.h"
#include "body/engine/bundle.h"
#include "body/import/load.h"
#include "tests/support/support.h"

static const double TIMESTEP = 0.001;

// Each lane has its own excitations, load, push and motion of the ground.
static void drive(Simulation *simulation, int lane, int step) {
    Random random = random_stream((uint64_t)lane, (uint64_t)(step / 50));
    const Model *model = simulation->model;
    double time = step * TIMESTEP;
    int skull = model->body->effectors->bone;
    for (int m = 0; m < model->musculature->muscle_count; m++)
        simulation->muscles->excitation[m] = (float)random_between(&random, 0.1, 0.4);
    Vec3 force = {random_normal(&random), random_normal(&random), random_normal(&random)};
    simulation->loads->wrenches[skull] =
        spatial_add(simulation->loads->wrenches[skull],
                    wrench_at(simulation->pose->frames[skull].origin, vec_scale(force, 10)));
    if (lane % 2)
        simulation->loads->held[0] = 0.3 * lane;
    else
        simulation_carry(simulation, model->body->gravity, vec3(2, -1, lane / 2.0),
                         vec3(0.3, 2 * sin(9 * time), -0.5), vec3(0, 18 * cos(9 * time), 0));
}

static Bundle *bundle_of(const Model *model, int count) {
    Bundle *bundle = NEW(scope, Bundle, 1);
    bundle->plan = bundle_plan(scope, model);
    assert_non_null(bundle->plan);
    for (; bundle->count < count; bundle->count++)
        (bundle->members[bundle->count] = simulation_create(scope, model, ENGINE_JOINT_SPACE, TIMESTEP))
            ->bundled = true;
    bundle_begin(bundle);
    return bundle;
}

TEST(eight_necks_in_lanes_move_as_each_does_in_joint_space) {
    const Model *model = model_load(scope, "neck", NOWHERE);
    Bundle *bundle = bundle_of(model, LANES);
    Simulation *alone[LANES];
    double apart = 0, travel = 0, forces = 0;
    for (int lane = 0; lane < LANES; lane++)
        alone[lane] = simulation_create(scope, model, ENGINE_JOINT_SPACE, TIMESTEP);
    for (int step = 0; step < 400; step++) {
        for (int lane = 0; lane < LANES; lane++) {
            drive(bundle->members[lane], lane, step);
            drive(alone[lane], lane, step);
            assert_true(simulation_step(alone[lane]));
        }
        bundle_step(bundle, 0xff);
        for (int lane = 0; lane < LANES; lane++) {
            const Effector *head = model->body->effectors;
            Vec3 at = pose_effector(alone[lane]->pose, head);
            apart = fmax(apart, vec_distance(at, pose_effector(bundle->members[lane]->pose, head)));
            travel =
                fmax(travel,
                     vec_distance(at, frame_apply(&model->skeleton->rest_frames[head->bone], head->point)));
            for (int m = 0; m < model->musculature->muscle_count; m++)
                forces = fmax(
                    forces, fabsf(alone[lane]->muscles->force[m] - bundle->members[lane]->muscles->force[m]) /
                                model->body->muscles[m].force);
        }
    }
    print_message("%.3f mm apart in %.0f mm of travel; forces within %.2f%% of their peaks\n", 1e3 * apart,
                  1e3 * travel, 100 * forces);
    assert_between(travel, 0.05, 0.3);
    assert_between(apart, 0, 1e-4);
    assert_between(forces, 0, 0.02);
}

TEST(a_lane_is_the_same_alone_or_beside_ones_that_wait_or_diverge) {
    const Model *model = model_load(scope, "neck", NOWHERE);
    Bundle *full = bundle_of(model, 3), *single = bundle_of(model, 1);
    for (int step = 0; step < 60; step++) {
        for (int lane = 0; lane < 3; lane++)
            drive(full->members[lane], lane, step);
        drive(*single->members, 2, step);
        if (step == 20)
            full->members[0]->loads->torques[3] = NAN;
        bundle_step(full, 4u | (step % 2 ? 2u : 0) | (step <= 20));
        bundle_step(single, 1);
    }
    assert_true(full->members[0]->diverged >= 0);
    assert_true(isfinite(full->members[0]->pose->q[3]));
    assert_int_equal(full->members[1]->steps, 30);
    assert_memory_equal(full->members[2]->pose->q, single->members[0]->pose->q,
                        sizeof(double) * (size_t)model->skeleton->dof_count);
}

TEST(a_body_with_wraps_or_couplers_is_not_bundled) {
    assert_null(bundle_plan(scope, model_load(scope, "arm", NOWHERE)));
    assert_null(bundle_plan(scope, model_load(scope, "upper-body", NOWHERE)));
}

RUN_TESTS(CASE(eight_necks_in_lanes_move_as_each_does_in_joint_space),
          CASE(a_lane_is_the_same_alone_or_beside_ones_that_wait_or_diverge),
          CASE(a_body_with_wraps_or_couplers_is_not_bundled))
