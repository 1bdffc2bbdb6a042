// Published limbs, from their bare files.
#include "body/import/setup.h"
#include "tests/support/support.h"
#include "training/session/training.h"

TEST(a_published_leg_trains_at_the_first_try_and_follows_a_walk) {
    const char *leg = shared("models/leg6dof9/leg6dof9.osim");
    Result result = sinew("train %s --effector foot=toes_r --hold pelvis -o nets", leg);
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "'foot' works");
    put("walk.yaml", "format: 1\nbody: %s\nnets: nets\nduration: 16\nevents: [{at: 0, track: %s}]", leg,
        shared("motions/gait2392_walk.mot"));
    assert_int_equal(sinew("run walk.yaml -o out").status, 0);
    const cJSON *summary = parse_json(slurp("out/summary.json"));
    for (const char *const *name = WORDS("hip_flexion_r", "knee_angle_r", "ankle_angle_r"); *name; name++)
        assert_between(
            json_number(summary, scope_format(scope, "goals/0/coordinates/%s/tracking_rms", *name)), 0, 3);
}

// A straight path would twist the hanging arm inward by 100 degrees, where its muscles' wraps jump.
TEST(a_shoulders_path_keeps_to_postures_that_can_be_steered) {
    const char *locked[] = {
        "ground_thorax_rot_x", "ground_thorax_rot_y", "ground_thorax_rot_z", "ground_thorax_tx",
        "ground_thorax_ty",    "ground_thorax_tz",    "elbow_flexion",       "pro_sup"};
    Setup setup = {&(NamedEffector){"hand", "hand", {0, 0, 0}}, locked, 1, COUNT(locked), NOWHERE};
    const Model *model =
        model_set_up(scope, model_load(scope, shared("models/shoulder/shoulder.osim"), NOWHERE), &setup);
    Recipe recipe = recipe_for(EFFORT_QUICK, 1);
    Executor executor = executor_create(scope, 2);
    prepare_numerics();
    Voluntary *planner = voluntary_create(scope, model, survey_body(&executor, model, &recipe, &(Survey){0}),
                                          DRIVE_NONE, CONTROL_PERIOD, 0, NULL);
    int plane = skeleton_free_dof(model->skeleton, "plane_elv"),
        rise = skeleton_free_dof(model->skeleton, "shoulder_elv"),
        twist = skeleton_free_dof(model->skeleton, "axial_rot");
    voluntary_reset(planner);
    assert_true(voluntary_reach(planner, 0, vec3(0.386, -0.02, 0.352), (Obstacles){0}, 0, 0));
    const double *q = planner->motion.q;
    for (int step = 0; step < 100; step++) {
        plan_at(planner->plan, 0.01 * step, &planner->motion);
        assert_between((q[plane] + q[twist]) / DEGREE, 0, q[rise] < 25 * DEGREE ? 75 : 180);
    }
}

RUN_TESTS(CASE(a_shoulders_path_keeps_to_postures_that_can_be_steered),
          CASE(a_published_leg_trains_at_the_first_try_and_follows_a_walk))
