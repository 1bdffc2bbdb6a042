// The postures at which muscles can steer a limb, and the planner's keeping to them.
#include "control/voluntary/placement.h"
#include "control/voluntary/steering.h"
#include "tests/support/support.h"
#include "training/sampling/explorer.h"
#include "training/sampling/polytope.h"
#include "training/sampling/survey.h"
#include "training/session/training.h"

static bool is_inside(Points faces, const double *point) {
    for (const double *face = faces.values; face < faces.values + faces.count * faces.dimensions;
         face += faces.dimensions)
        if (vec_dot(vec_from(face), vec_from(point)) > face[3])
            return false;
    return true;
}

// The region is a cube less all that lies beyond two slanted planes.
TEST(a_polytope_finds_the_planes_that_part_two_sets) {
    enum { POINTS = 1500 };
    Random random = {2};
    for (int trial = 0; trial < 5; trial++) {
        Vec3 normals[2];
        for (int i = 0; i < 2; i++)
            normals[i] =
                vec_unit(vec3(i ? 1 : -1, random_between(&random, -1, 1), random_between(&random, -1, 1)));
        Points sets[2] = {{3, 0, NEW(scope, double, 3 * POINTS)}, {3, 0, NEW(scope, double, 3 * POINTS)}},
               faces = {0};
        int wrong[2] = {0};
        for (int i = 0; i < 2 * POINTS; i++) {
            double point[3];
            for (int k = 0; k < 3; k++)
                point[k] = random_between(&random, -1, 1);
            bool out = fmax(vec_dot(normals[0], vec_from(point)), vec_dot(normals[1], vec_from(point))) > 0.6;
            if (i < POINTS)
                memcpy(&sets[out].values[3 * sets[out].count++], point, sizeof point);
            if (i == POINTS)
                faces = polytope_between(scope, &sets[0], &sets[1], (Points){3, 1, (double[3]){0}}, 0.1);
            wrong[out] += i >= POINTS && is_inside(faces, point) == out;
        }
        assert_between(faces.count, 2, 12);
        assert_between(wrong[0], 0, 0.05 * POINTS);
        assert_between(wrong[1], 0, 0.03 * POINTS);
    }
}

static Controller *surveyed(const Model *model, Survey *survey) {
    Recipe recipe = recipe_for(EFFORT_QUICK, 1);
    Executor executor = executor_create(scope, 2);
    prepare_numerics();
    return survey_body(&executor, model, &recipe, survey);
}

static const Model *own_leg(void) {
    return model_load(scope, shared("cases/control/own_leg.yaml"), NOWHERE);
}

// At 80 degrees the calf has lost its leverage. The foot can be balanced there, but not brought back.
TEST(a_posture_that_can_be_held_but_not_left_cannot_be_steered) {
    const Model *model = own_leg();
    Workspace workspace = workspace_create(scope, model);
    Steering *steering = steering_create(scope, &workspace, model, (int[]){0, 1, 2}, 3);
    double q[] = {10 * DEGREE, -60 * DEGREE, 10 * DEGREE};
    int weakest;
    assert_true(steering_calibrate(steering, COPY(scope, double, model->skeleton->rest, 3)));
    assert_true(can_steer(steering, q));
    q[2] = 80 * DEGREE;
    assert_between(inverse_hold(steering->inverse, q, NULL, &weakest), 0, 1);
    assert_false(can_steer(steering, q));
}

// The file gives the hip 120 degrees each way, and the ankle 90.
TEST(a_published_leg_gets_ranges_like_lifes) {
    const Model *model = own_leg();
    Survey survey;
    const Ranges *ranges = &surveyed(model, &survey)->workspace.limbs->ranges;
    int hip = skeleton_free_dof(model->skeleton, "hip_flexion_r"),
        ankle = skeleton_free_dof(model->skeleton, "ankle_angle_r");
    assert_non_null(ranges->low);
    assert_between(ranges->low[hip] / DEGREE, -50, -20);
    assert_between(ranges->high[hip] / DEGREE, 80, 120);
    assert_between(ranges->low[ankle] / DEGREE, -85, -45);
    assert_between(ranges->high[ankle] / DEGREE, 25, 65);
    assert_between(survey.shares[0], 0.2, 0.5); // the hip keeps half of its range, and a straight leg less
}

// The ranges are not shrunk to make the goals easy.
TEST(the_planner_reaches_nearly_wherever_the_muscles_can_steer) {
    const Model *model = own_leg();
    const Workspace *workspace = &surveyed(model, &(Survey){0})->workspace;
    Steering *steering = steering_create(scope, workspace, model, (int[]){0, 1, 2}, 3);
    Posture *posture = posture_create(scope, model->skeleton, workspace->limbs);
    Pose *pose = pose_create(scope, model->skeleton);
    Random random = {7};
    int reached = 0;
    assert_true(steering_calibrate(steering, pose->q));
    for (int i = 0; i < 300; i++) {
        do // an island of postures with the thigh far back cannot be reached from rest
            random_pose(model->skeleton, &random, 1, pose->q);
        while (pose->q[0] < -60 * DEGREE || !can_steer(steering, pose->q));
        pose_place(pose);
        Goal goal = goal_at(pose, 0);
        posture_solve(posture, &goal, EFFECTOR(0), 0);
        reached += vec_length(goal_error(&goal, posture->pose, 0)) < POINT_IN_RANGE;
    }
    assert_between(reached / 300.0, 0.9, 1);
}

TEST(plans_keep_within_the_limits_and_say_when_a_goal_is_outside) {
    const Model *model = own_leg();
    const Controller *controller = surveyed(model, &(Survey){0});
    Voluntary *planner = voluntary_create(scope, model, controller, DRIVE_NONE, CONTROL_PERIOD, 0, NULL);
    Pose *pose = pose_create(scope, model->skeleton);
    Random random = {6};
    int reached = 0;
    double excesses[3] = {0}; // past the limits: before, during and after a move
    voluntary_reset(planner);
    for (int i = 0; i < 40; i++) {
        random_pose(model->skeleton, &random, 1, pose->q);
        pose_place(pose);
        Vec3 goal = goal_at(pose, 0).point;
        bool in_range = voluntary_reach(planner, 0, goal, (Obstacles){0}, 10 * i, 0);
        for (int step = 1; step <= 30; step++) {
            plan_at(planner->plan, 10 * i + 0.1 * step, &planner->motion);
            pose_set(pose, planner->motion.q, NULL);
            excesses[1] = fmax(excesses[1], limbs_excess(controller->workspace.limbs, pose, EFFECTOR(0)));
        }
        excesses[2] = limbs_excess(controller->workspace.limbs, pose, EFFECTOR(0));
        assert_between(excesses[1], 0, fmax(excesses[0], excesses[2]) + 3 * DEGREE);
        assert_between(excesses[2], 0, in_range ? 20 * DEGREE : DEGREE);
        assert_between(pose->q[2] / DEGREE, -90, 65); // short of where the foot would flip
        excesses[0] = excesses[2];
        excesses[1] = 0;
        double miss = vec_distance(goal, goal_at(pose, 0).point);
        assert_int_equal(in_range, miss < POINT_IN_RANGE);
        assert_between(miss, 0, vec_distance(goal, goal_at(pose_create(scope, model->skeleton), 0).point));
        reached += in_range;
    }
    assert_between(reached, 12, 30);
}

// Its clavicle carries the arm only through a constraint.
TEST(postures_of_a_shoulder_close_its_loop) {
    const char *locks = "";
    for (const char *const *name = WORDS("rot_x", "rot_y", "rot_z", "tx", "ty", "tz"); *name; name++)
        locks = scope_format(scope, "%s  ground_thorax_%s: {locked: true}\n", locks, *name);
    const Model *model =
        model_load(scope,
                   put("arm.yaml", "format: 1\nimport: %s\neffectors: {hand: {bone: hand}}\ncoordinates:\n%s",
                       shared("models/shoulder/shoulder.osim"), locks),
                   NOWHERE);
    assert_int_equal(model->limbs->limb_count, 1);
    Posture *posture = posture_create(scope, model->skeleton, model->limbs);
    Vec3 rest = goal_at(posture->pose, 0).point;
    Random random = {8};
    for (int i = 0; i < 10; i++) {
        Goal goal = {true, .point = vec_add(rest, vec3(random_between(&random, 0, 0.3),
                                                       random_between(&random, 0.2, 0.4), 0))};
        posture_solve(posture, &goal, EFFECTOR(0), 0);
        assert_between(vec_length(goal_error(&goal, posture->pose, 0)), 0, POINT_IN_RANGE);
        assert_between(loop_separation(posture->pose, model->body->loops), 0, 1e-4);
    }
}

RUN_TESTS(CASE(the_planner_reaches_nearly_wherever_the_muscles_can_steer),
          CASE(a_polytope_finds_the_planes_that_part_two_sets),
          CASE(a_posture_that_can_be_held_but_not_left_cannot_be_steered),
          CASE(a_published_leg_gets_ranges_like_lifes),
          CASE(plans_keep_within_the_limits_and_say_when_a_goal_is_outside),
          CASE(postures_of_a_shoulder_close_its_loop))
