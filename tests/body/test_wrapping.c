#include "tests/support/support.h"

static double excess(Wrap wrap, Vec3 from, Vec3 to) {
    Detour detour;
    return wrap_detour(&wrap, (Vec3[]){from, to}, &detour, NULL) ? detour.excess : 0;
}

TEST(detours_have_their_textbook_lengths) {
    Wrap cylinder = {.kind = WRAP_CYLINDER, .radii = {1, 1, 9}},
         sphere = {.kind = WRAP_SPHERE, .radii = {1, 1, 1}};
    Wrap ball = {.kind = WRAP_ELLIPSOID, .radii = {1, 1, 1}},
         barrel = {.kind = WRAP_ELLIPSOID, .radii = {1, 1, 300}};
    double round = 2 * sqrt(3) + M_PI / 3;
    Vec3 from = {-2, 1e-7, 0}, to = {2, 1e-7, 0};
    assert_near(excess(cylinder, from, to), round - 4, 1e-6);
    assert_near(excess(sphere, from, to), round - 4, 1e-6);
    assert_near(excess(ball, from, to), round - 4, 1e-6);
    assert_near(excess(barrel, from, to), round - 4, 1e-5);
    assert_near(excess(cylinder, vec3(-2, 1e-7, 0), vec3(2, 1e-7, 3)), hypot(round, 3) - 5, 1e-6);
    assert_near(excess(cylinder, vec3(-1, -2, 0), vec3(1, -2, 0)), 0, 0);
    cylinder.side = vec3(0, 1, 0); // now a pulley
    assert_near(excess(cylinder, vec3(-1, -2, 0), vec3(1, -2, 0)), 4 + M_PI - 2, 1e-9);
}

typedef struct {
    double jump, mismatch;
} Faults;

// Between neighbouring poses, the length must change as its moment arms say. A step that seems not to is
// halved until it is seen to be only a corner or a steep stretch, or is a true jump.
static double unexplained(Pose *pose, const Path *path, int dof, double from, double to, int depth,
                          Faults *faults) {
    double lengths[3], arms[3], all[MOST_COORDINATES];
    const double at[] = {from, to, from + 1e-7};
    for (int i = 0; i < 3; i++) {
        Trace trace;
        pose->q[dof] = at[i];
        pose_place(pose);
        path_trace(path, pose, &trace, NULL);
        memset(all, 0, sizeof(double) * (size_t)pose->skeleton->dof_count);
        trace_add_arms(&trace, pose, all);
        lengths[i] = trace.length;
        arms[i] = all[dof];
    }
    if (!depth)
        faults->mismatch =
            fmax(faults->mismatch, fabs((lengths[2] - lengths[0]) / 1e-7 + (arms[0] + arms[2]) / 2));
    double gap = fabs(lengths[1] - lengths[0] + (to - from) * (arms[0] + arms[1]) / 2),
           middle = (from + to) / 2;
    if (gap < 2e-6 || depth == 14)
        return gap;
    return fmax(unexplained(pose, path, dof, from, middle, depth + 1, faults),
                unexplained(pose, path, dof, middle, to, depth + 1, faults));
}

static void sweep(const char *file, int rounds) {
    const Model *model = model_load(scope, file, NOWHERE);
    const Musculature *musculature = model->musculature;
    Pose *pose = pose_create(scope, model->skeleton);
    Random random = {9};
    Faults worst = {0};
    for (int m = 0; m < musculature->muscle_count; m++) {
        Path path = model->body->muscles[m].path; // a conditional point is a jump of the model's own making
        path.points = COPY(scope, PathPoint, path.points, path.point_count);
        for (int p = 0; p < path.point_count; p++)
            path.points[p].condition = -1;
        Faults faults = {0};
        for (int k = musculature->arm_start[m]; k < musculature->arm_start[m + 1] && path.wrap_count; k++) {
            const Coordinate *c = skeleton_coordinate(model->skeleton, musculature->arm_dof[k]);
            double low = fmax(c->low, -M_PI) + 1e-4, step = (fmin(c->high, M_PI) - low - 1e-4) / 40;
            for (int round = 0; round < rounds; round++) {
                random_pose(model->skeleton, &random, (round + 0.5) / rounds, pose->q);
                for (int i = 0; i < 40; i++)
                    faults.jump =
                        fmax(faults.jump, unexplained(pose, &path, musculature->arm_dof[k], low + i * step,
                                                      low + (i + 1) * step, 0, &faults));
            }
        }
        if (faults.jump > 1e-5 || faults.mismatch > 1e-4)
            print_message("%s: jump %.3g mm, mismatch %.3g mm\n", model->body->muscles[m].name,
                          1e3 * faults.jump, 1e3 * faults.mismatch);
        worst = (Faults){fmax(worst.jump, faults.jump), fmax(worst.mismatch, faults.mismatch)};
    }
    print_message("%s: jump %.2g mm, arm against slope %.2g mm\n", model->body->name, 1e3 * worst.jump,
                  1e3 * worst.mismatch);
    assert_between(worst.jump, 0, 1e-5);
    assert_between(worst.mismatch, 0, 1e-4);
}

TEST(every_kind_of_wrap_in_a_body_file_is_continuous) {
    sweep(put("b.yaml",
              "format: 1\nbones:\n  a: {mass: 1, inertia: [1, 1, 1], joint: {z: {axis: z, range: [-150, "
              "150]}, x: {axis: x, range: [-60, 60]}}}\n"
              "wraps:\n  ball: {bone: ground, sphere: .03}\n  cap: {bone: ground, sphere: .03, side: x}\n"
              "  egg: {bone: a, ellipsoid: [.03, .05, .02], orientation: [10, 20, 30], side: -y}\n"
              "  drum: {bone: ground, cylinder: .025, length: .04, side: x}\n"
              "muscle_defaults: {force: 100, fibre_length: .05}\nmuscles:\n"
              "  one: {path: &p [[ground, .01, .1, .005], [a, .012, -.045, 0]], wraps: [ball]}\n  two: "
              "{path: *p, wraps: [cap]}\n"
              "  three: {path: *p, wraps: [egg]}\n  four: {path: *p, wraps: [drum]}\n  all: {path: *p, "
              "wraps: [drum, egg, cap]}\n"),
          10);
}

// A step measures simple wrapped paths by parts, and spheres in closed form; a drawing takes the general way.
TEST(the_steps_pass_agrees_with_the_general_one) {
    const Model *model = model_load(scope, "human", NOWHERE);
    Pose *pose = pose_create(scope, model->skeleton);
    Paths *paths = paths_create(scope, model->musculature);
    double *arms = NEW(scope, double, model->skeleton->dof_count);
    Random random = {4};
    for (int trial = 0; trial < 10; trial++) {
        random_pose(model->skeleton, &random, 0.9, pose->q);
        for (int d = 0; d < model->skeleton->dof_count; d++)
            pose->speed[d] = random_between(&random, -1, 1);
        pose_set(pose, pose->q, pose->speed);
        paths_update(paths, pose);
        for (int m = 0; m < model->musculature->muscle_count; m++) {
            Trace trace;
            Drawing drawing;
            double speed = 0;
            path_trace(&model->body->muscles[m].path, pose, &trace, &drawing);
            trace_add_arms(&trace, pose, arms);
            for (int d = 0; d < model->skeleton->dof_count; arms[d++] = 0)
                speed -= arms[d] * pose->speed[d];
            assert_near(paths->length[m], trace.length, 1e-6);
            assert_near(paths->speed[m], speed, 1e-4);
        }
    }
}

TEST(arm26_is_continuous) {
    sweep(shared("models/arm26/arm26.osim"), 10);
}

TEST(rajagopal_is_continuous) {
    sweep(shared("models/rajagopal/rajagopal.osim"), 3);
}

TEST(fullbody_is_continuous) {
    sweep(shared("models/fullbody/fullbody.osim"), 1);
}

RUN_TESTS(CASE(detours_have_their_textbook_lengths), CASE(every_kind_of_wrap_in_a_body_file_is_continuous),
          CASE(the_steps_pass_agrees_with_the_general_one), CASE(arm26_is_continuous),
          CASE(rajagopal_is_continuous), CASE(fullbody_is_continuous))
