#include "tests/support/support.h"

static double excess(Wrap wrap, Vec3 from, Vec3 to) {
    Detour detour;
    return wrap_detour(&(Obstacle){.wrap = &wrap}, (Vec3[]){from, to}, &detour, NULL) ? detour.excess : 0;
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

TEST(a_torus_holds_a_path_in_its_hole) {
    Wrap torus = {.kind = WRAP_TORUS, .radii = {3, 3, 1}};
    assert_near(excess(torus, vec3(1, 0, -2), vec3(1.5, 0, 2)), 0, 0);
    assert_near(excess(torus, vec3(3, 0, -2), vec3(3, 0, 2)), 2 * sqrt(3) + M_PI / 3 - 4, 1e-9);
    assert_near(excess(torus, vec3(0, -5, -1), vec3(0, -5, 1)), 4 + M_PI - 2, 1e-9);
}

static double rest_length(const char *body) {
    const Model *model = model_load(scope, body, NOWHERE);
    Trace trace;
    path_trace(&model->body->muscles->path, pose_create(scope, model->skeleton), &trace, NULL);
    return trace.length;
}

// A belt rises straight up to one pulley, runs level to the other, and falls straight down.
TEST(two_objects_on_a_stretch_give_the_length_of_a_belt) {
    for (const char *const *order = WORDS("a, b", "b, a"); *order; order++)
        assert_near(rest_length(put("b.yaml",
                                    "format: 1\nbones: {c: {mass: 1}}\n"
                                    "wraps: {a: {bone: ground, cylinder: .02, side: y}, b: {bone: c, at: "
                                    "[.1, 0, 0], cylinder: .02, side: y}}\n"
                                    "muscles: {m: {force: 1, fibre_length: .1, path: [[ground, -.02, -.1, "
                                    "0], [c, .12, -.1, 0]], wraps: [%s]}}\n",
                                    *order)),
                    0.3 + 0.02 * M_PI, 2e-5);
}

TEST(of_nested_objects_the_one_with_the_longer_detour_counts) {
    for (const char *const *order = WORDS("core, shell", "shell, core", "shell"); *order; order++)
        assert_near(
            rest_length(put("b.yaml",
                            "format: 1\nbones: {c: {mass: 1}}\n"
                            "wraps: {core: {bone: ground, sphere: .015}, shell: {bone: c, cylinder: .02}}\n"
                            "muscles: {m: {force: 1, fibre_length: .05, path: [[ground, -.04, 1e-9, "
                            "0], [c, .04, 1e-9, 0]], wraps: [%s]}}\n",
                            *order)),
            0.02 * (2 * sqrt(3) + M_PI / 3), 1e-8);
}

static double arm_at(const Model *model, const char *muscle, const char *const *coordinates,
                     const double *degrees, double *length) {
    Statics *statics = statics_create(scope, model->musculature, 0);
    double *q = COPY(scope, double, model->skeleton->rest, model->skeleton->dof_count);
    const int *dof_of = model->skeleton->dof_of, m = names_exact(&model->body->muscle_names, muscle);
    for (int i = 0; coordinates[i]; i++)
        q[dof_of[names_exact(&model->body->coordinate_names, coordinates[i])]] = degrees[i] * DEGREE;
    statics_pose(statics, q, NULL, NULL);
    *length = statics->lengths[m];
    return statics_arm(statics, m, dof_of[names_exact(&model->body->coordinate_names, *coordinates)]);
}

// The figures are OpenSim 4.5.2's. The lengths are along its own points and arcs.
TEST(published_muscles_keep_to_their_objects) {
    const Model *leg = model_load(scope, shared("models/rajagopal/rajagopal.osim"), NOWHERE),
                *whole = model_load(scope, shared("models/fullbody/fullbody.osim"), NOWHERE);
    double length;
    assert_near(arm_at(leg, "glmax1_r", WORDS("hip_flexion_r", "hip_adduction_r", "hip_rotation_r"),
                       (double[]){24, 8, -28}, &length),
                -0.049, 0.001);
    arm_at(leg, "gasmed_r", WORDS("knee_angle_r"), (double[]){0}, &length);
    assert_near(length, 0.46073, 1e-4);
    assert_near(arm_at(whole, "BRD_r", WORDS("elbow_flex_r"), (double[]){0}, &length), 0.0015, 0.001);
}

typedef struct {
    double jump, mismatch;
    double steepest; // m; a greater moment arm is not compared with the slope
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
    if (!depth && fabs(arms[0]) < faults->steepest)
        faults->mismatch =
            fmax(faults->mismatch, fabs((lengths[2] - lengths[0]) / 1e-7 + (arms[0] + arms[2]) / 2));
    double gap = fabs(lengths[1] - lengths[0] + (to - from) * (arms[0] + arms[1]) / 2),
           middle = (from + to) / 2;
    if (gap < 2e-6 || depth == 26)
        return gap;
    return fmax(unexplained(pose, path, dof, from, middle, depth + 1, faults),
                unexplained(pose, path, dof, middle, to, depth + 1, faults));
}

static void sweep(const char *file, int rounds, double steepest) {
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
        Faults faults = {.steepest = steepest};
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
        worst.jump = fmax(worst.jump, faults.jump);
        worst.mismatch = fmax(worst.mismatch, faults.mismatch);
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
              "  ring: {bone: ground, torus: .02, tube: .005, at: [.01, .05, 0], orientation: [70, 0, 20]}\n"
              "  reel: {bone: ground, cylinder: .015, at: [0, .05, 0]}\n"
              "muscle_defaults: {force: 100, fibre_length: .05}\nmuscles:\n"
              "  one: {path: &p [[ground, .01, .1, .005], [a, .012, -.045, 0]], wraps: [ball]}\n  two: "
              "{path: *p, wraps: [cap]}\n"
              "  three: {path: *p, wraps: [egg]}\n  four: {path: *p, wraps: [drum]}\n  five: {path: *p, "
              "wraps: [ring]}\n"
              "  six: {path: *p, wraps: [{wrap: egg, method: midpoint}]}\n  seven: {path: *p, wraps: [{wrap: "
              "egg, method: axial}]}\n"
              "  two_drums: {path: *p, wraps: [drum, reel]}\n  all: {path: *p, wraps: [drum, egg, cap]}\n"),
          10, INFINITY);
}

// Ramps over several objects compound, and there a difference is too coarse a measure of the slope.
TEST(objects_in_a_row_at_random_are_continuous) {
    Random random = {12};
    for (int trial = 0; trial < 10; trial++) {
        double r[6];
        for (int i = 0; i < COUNT(r); i++)
            r[i] = random_between(&random, -0.007, 0.007);
        sweep(put("b.yaml",
                  "format: 1\nbones:\n  a: {mass: 1, inertia: [1, 1, 1], joint: {z: {axis: z, range: [-120, "
                  "120]}, x: {axis: x, range: [-40, 40]}}}\n"
                  "wraps:\n  ball: {bone: ground, sphere: .015, at: [%f, %f, 0]}\n"
                  "  egg: {bone: a, ellipsoid: [.015, .02, .015], at: [%f, %f, 0], side: x}\n"
                  "  drum: {bone: ground, cylinder: .02, at: [%f, %f, 0], side: x}\n"
                  "muscles:\n  m: {force: 1, fibre_length: .05, path: [[ground, .01, .12, .005], [a, .012, "
                  "-.11, 0]], wraps: [ball, egg, drum]}\n",
                  r[0], r[1] + 0.06, r[2], r[3] - 0.06, r[4], r[5]),
              4, 0.5);
    }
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
    sweep(shared("models/arm26/arm26.osim"), 10, INFINITY);
}

TEST(rajagopal_is_continuous) {
    sweep(shared("models/rajagopal/rajagopal.osim"), 3, INFINITY);
}

TEST(fullbody_is_continuous) {
    sweep(shared("models/fullbody/fullbody.osim"), 1, INFINITY);
}

// The point slides in toward the axis. Once it is inside, the path is a tangent and an arc.
TEST(a_firm_cylinder_keeps_a_path_whose_point_sinks_into_it) {
    const Model *model =
        model_load(scope,
                   put("firm.yaml", "format: 1\nbones: {b: {mass: 1, joint: {x: {axis: x, slides: "
                                    "true}}}}\nwraps: {w: {bone: ground, cylinder: 0.1, firm: true}}\n"
                                    "muscles: {m: {force: 1, fibre_length: 0.1, wraps: [w], path: [[ground, "
                                    "-0.2, 0.1, 0], [b, 0.1, 0, 0]]}}\n"),
                   NOWHERE);
    Statics *statics = statics_create(scope, model->musculature, 0);
    for (int step = 0; step <= 20; step++) {
        statics_pose(statics, (double[]){-0.001 * step}, NULL, NULL);
        assert_near(statics->lengths[0], 0.2 + 0.1 * M_PI / 2, 1e-8);
        assert_near(statics_arm(statics, 0, 0), 0, 1e-6);
    }
}

RUN_TESTS(CASE(a_firm_cylinder_keeps_a_path_whose_point_sinks_into_it),
          CASE(a_torus_holds_a_path_in_its_hole), CASE(two_objects_on_a_stretch_give_the_length_of_a_belt),
          CASE(of_nested_objects_the_one_with_the_longer_detour_counts),
          CASE(published_muscles_keep_to_their_objects), CASE(detours_have_their_textbook_lengths),
          CASE(every_kind_of_wrap_in_a_body_file_is_continuous),
          CASE(objects_in_a_row_at_random_are_continuous), CASE(the_steps_pass_agrees_with_the_general_one),
          CASE(arm26_is_continuous), CASE(rajagopal_is_continuous), CASE(fullbody_is_continuous))
