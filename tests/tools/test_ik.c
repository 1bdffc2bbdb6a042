#include "tests/support/markers.h"
#include "tools/capture/motion.h"
#include "tools/subject/landmarks.h"
#include "tools/subject/tracking.h"

enum { FRAMES = 40 };

static const Skeleton *set_free(const char *body) {
    Solid ground = ground_create(0, NAN);
    return model_load_free(scope, body, NULL, &ground, NOWHERE)->skeleton;
}

static int dof(const Skeleton *skeleton, const char *name) {
    assert_true(skeleton_free_dof(skeleton, name) >= 0);
    return skeleton_free_dof(skeleton, name);
}

// From one random posture to another. The root goes anywhere, and faces any way.
static double *random_motion(const Skeleton *skeleton, uint64_t seed) {
    int dofs = skeleton->dof_count;
    Random random = random_stream(seed, 0);
    double *ends = NEW(scope, double, 2 * dofs), *poses = NEW(scope, double, FRAMES *dofs);
    LoopSolver *loops = loop_solver_create(scope, skeleton);
    for (int i = 0; i < 2 * dofs; i++) {
        const Coordinate *c = skeleton_coordinate(skeleton, i % dofs);
        double share = random_between(&random, 0, 1);
        ends[i] = strstr(c->name, "pelvis_rotation") ? lerp(-3, 3, i < dofs ? share : 0.7 + share / 10)
                  : isfinite(c->low)
                      ? lerp(c->rest, lerp(c->low, c->high, share), c->stiffness > 12 ? 0.1 : 0.7)
                      : c->rest + (share - 0.5) * (c->slides ? 2 : 0.6);
    }
    for (int f = 0; f < FRAMES; f++) {
        for (int d = 0; d < dofs; d++)
            poses[f * dofs + d] = lerp(ends[d], ends[dofs + d], ease(f / (FRAMES - 1.0)));
        if (loops)
            loops_close(loops, &poses[f * dofs], NULL);
    }
    return poses;
}

static Tracking track(const Skeleton *skeleton, const Trial *trial, const char *tasks) {
    IkTasks *read = NEW(scope, IkTasks, 1);
    *read = tasks ? ik_tasks_read(scope, skeleton, tasks) : NO_TASKS;
    return track_markers(scope, skeleton, trial_read(scope, put_trc("m.trc", trial), NOWHERE), read, NULL);
}

static double worst_angle(const Tracking *tracking, const Skeleton *skeleton, const double *poses,
                          const char *name) {
    double worst = 0;
    for (int f = 0, d = dof(skeleton, name); f < tracking->trial.frame_count; f++)
        worst = fmax(worst, fabs(remainder(tracked_pose(tracking, f)[d] - poses[f * skeleton->dof_count + d],
                                           2 * M_PI)));
    return worst / DEGREE;
}

static double worst_marker(const Tracking *tracking) {
    double worst = 0;
    for (int i = 0; i < tracking->trial.frame_count * tracking->match.count; i++)
        worst = fmax(worst, tracking->errors[i]);
    return worst;
}

static const char *all_notes(void) {
    const char *notes = "";
    for (const char *text; (text = scope_take_note(scope));)
        notes = scope_format(scope, "%s\n%s", notes, text);
    return notes;
}

TEST(bundled_bodies_recover_random_motions_from_any_heading) {
    for (int seed = 0; seed < 12; seed++) {
        const Skeleton *skeleton = set_free(seed < 10 ? "walker" : "human");
        const double *poses = random_motion(skeleton, (uint64_t)seed);
        Trial trial = trial_of_poses(skeleton, poses, FRAMES);
        Tracking tracking = track(skeleton, &trial, NULL);
        assert_between(worst_marker(&tracking), 0, 0.005);
        for (const char *const *name = WORDS("pelvis_rotation", "hip_flexion_r", "hip_rotation_l",
                                             "knee_flexion_l", "ankle_dorsiflexion_r", "elbow_flexion_l");
             *name; name++)
            assert_between(worst_angle(&tracking, skeleton, poses, *name), 0, 1);
        Pose *pose = pose_create(scope, skeleton);
        pose_set(pose, tracked_pose(&tracking, FRAMES / 2), NULL);
        for (int l = 0; l < skeleton->body->loop_names.count; l++)
            assert_near(loop_separation(pose, &skeleton->body->loops[l]), skeleton->loop_distances[l],
                        LOOP_CLOSED);
    }
}

TEST(a_closed_loop_moves_a_bone_that_has_no_marker) {
    put("bars.yaml", "format: 1\nbones:\n"
                     "  a: {mass: 1, joint: {crank: {axis: z}}}\n"
                     "  b: {parent: a, at: [0, 0.2, 0], mass: 1, joint: {coupler: {axis: z}}}\n"
                     "  c: {at: [0.4, 0, 0], mass: 1, joint: {rocker: {axis: z}}}\n"
                     "loops: {pin: {from: {bone: b, at: [0.4, 0.1, 0]}, to: {bone: c, at: [0, 0.3, 0]}}}\n"
                     "markers: {M: {bone: c, point: [0, 0.25, 0]}}\n");
    const Skeleton *skeleton = model_load(scope, "bars.yaml", NOWHERE)->skeleton;
    const double *poses = random_motion(skeleton, 1);
    Trial trial = trial_of_poses(skeleton, poses, FRAMES);
    Tracking tracking = track(skeleton, &trial, NULL);
    assert_between(fabs(poses[0] - poses[3 * (FRAMES - 1)]), 0.05, 1);
    assert_between(worst_angle(&tracking, skeleton, poses, "crank"), 0, 0.01);
}

TEST(a_held_arm_follows_its_markers_wherever_the_subject_stands) {
    const Skeleton *skeleton = model_load(scope, "arm", NOWHERE)->skeleton;
    const double *poses = random_motion(skeleton, 2);
    Trial trial = trial_of_poses(skeleton, poses, FRAMES);
    for (int i = 0; i < FRAMES * trial.marker_count; i++)
        trial.points[i] = frame_apply(
            &(Frame){rotation_about(vec_axis(1), 2 + 1e-4 * (i - i % trial.marker_count)), {3, 0, 1}},
            trial.points[i]);
    Tracking tracking = track(skeleton, &trial, NULL);
    assert_between(worst_angle(&tracking, skeleton, poses, "shoulder_flexion_r"), 0, 0.5);
    assert_between(worst_angle(&tracking, skeleton, poses, "elbow_flexion_r"), 0, 0.5);
}

TEST(gaps_are_passed_over_or_bridged_and_said) {
    const Skeleton *skeleton = set_free("walker");
    const double *poses = random_motion(skeleton, 3);
    Trial trial = trial_of_poses(skeleton, poses, FRAMES);
    for (int f = 10; f < 20; f++)
        trial_frame(&trial, f)[trial_find(&trial, "lateral_knee_r")] = GAP;
    Tracking tracking = track(skeleton, &trial, NULL);
    assert_between(worst_angle(&tracking, skeleton, poses, "knee_flexion_r"), 0, 0.5);
    assert_null(strstr(all_notes(), "gaps"));

    int tibia = names_exact(&skeleton->body->bone_names, "tibia_l");
    for (int m = 0; m < trial.marker_count; m++) {
        trial_frame(&trial, 30)[m] = trial_frame(&trial, FRAMES - 1)[m] = GAP;
        for (int f = 15; f < 25 && bone_carries(skeleton->body, tibia, skeleton->body->markers[m].bone); f++)
            trial_frame(&trial, f)[m] = GAP;
    }
    tracking = track(skeleton, &trial, NULL);
    assert_int_equal(tracking.trial.frame_count, FRAMES - 1);
    assert_contains(all_notes(), "longest from 0.15 to 0.24 s");
    for (const char *const *name =
             WORDS("knee_flexion_l", "ankle_dorsiflexion_l", "hip_flexion_r", "pelvis_rotation");
         *name; name++)
        assert_between(worst_angle(&tracking, skeleton, poses, *name), 0, 1);
}

TEST(plug_in_gait_s_names_z_up_and_a_wrong_unit_give_the_same_motion) {
    const Skeleton *skeleton = set_free("walker");
    double *poses = COPY(scope, double, skeleton->rest, skeleton->dof_count);
    poses[dof(skeleton, "knee_flexion_l")] = 0.7;
    Trial trial = trial_of_poses(skeleton, poses, 1);
    static const char *const NAMES[][2] = {{"asis_r", "Ann:RASI"},
                                           {"asis_l", "Ann:LASI"},
                                           {"sacrum", "Ann:SACR"},
                                           {"heel_l", "Ann:LHEE"},
                                           {"lateral_knee_l", "Ann:LKNE"},
                                           {"lateral_ankle_l", "Ann:LANK"},
                                           {"second_metatarsal_l", "Ann:LTOE"}};
    for (int m = 0; m < trial.marker_count; m++) {
        trial.names[m] = scope_format(scope, "other%d", m);
        trial.points[m] = vec_scale(vec3(trial.points[m].x, -trial.points[m].z, trial.points[m].y), 1e-3);
        for (int i = 0; i < COUNT(NAMES); i++)
            trial.names[m] =
                strcmp(skeleton->body->markers[m].name, NAMES[i][0]) ? trial.names[m] : NAMES[i][1];
    }
    Tracking tracking = track(skeleton, &trial, NULL);
    const char *notes = all_notes();
    assert_contains(notes, "taken as metres");
    assert_contains(notes, "stands along z");
    assert_contains(notes, "do not settle these coordinates");
    assert_int_equal(tracking.match.count, COUNT(NAMES));
    assert_between(worst_angle(&tracking, skeleton, poses, "knee_flexion_l"), 0, 0.5);
}

static const char *put_tasks(const char *tasks) {
    return put("tasks.xml",
               "<OpenSimDocument><InverseKinematicsTool><IKTaskSet><objects>%s</objects></IKTaskSet>"
               "<coordinate_file>q.sto</coordinate_file></InverseKinematicsTool></OpenSimDocument>",
               tasks);
}

TEST(tasks_weigh_markers_and_coordinates_as_in_opensim) {
    put("slider.yaml",
        "format: 1\nbones: {a: {mass: 1, joint: {x: {axis: x, slides: true, range: [-0.01, 0.05]}}}}\n"
        "markers: {A: {bone: a}, B: {bone: a, point: [0, 1, 0]}, C: {bone: a, point: [0, 2, 0]}}\n");
    put("q.sto", "time\tx\n0\t0.03\n1\t1\n");
    const Skeleton *skeleton = model_load(scope, "slider.yaml", NOWHERE)->skeleton;
    Trial trial = trial_of_poses(skeleton, skeleton->rest, 1);
    trial.points[0].x = 0.01;
    trial.points[1].x = 0.05;
    trial.points[2].x = 0.12;
#define A_AND_B                                                                                              \
    "<IKMarkerTask name='A'><weight>3</weight></IKMarkerTask><IKMarkerTask "                                 \
    "name='b'><weight>1</weight></IKMarkerTask>"
    static const struct {
        const char *tasks;
        double x;
    } CASES[] = {
        {"", 0.05}, // clamped
        {A_AND_B, 0.02},
        {A_AND_B "<IKMarkerTask name='C'><apply>false</apply><weight>9</weight></IKMarkerTask>", 0.02},
        {A_AND_B "<IKCoordinateTask name='x'><weight>1</weight></IKCoordinateTask>", 0.01},
        {A_AND_B "<IKCoordinateTask "
                 "name='x'><weight>3</weight><value_type>manual_value</value_type><value>0.04</value></"
                 "IKCoordinateTask>",
         0.035},
        {A_AND_B
         "<IKCoordinateTask name='x'><weight>1</weight><value_type>from_file</value_type></IKCoordinateTask>",
         0.025}};
    for (int i = 0; i < COUNT(CASES); i++)
        assert_near(*track(skeleton, &trial, put_tasks(CASES[i].tasks)).q, CASES[i].x, 1e-6);
    put("free.yaml", "format: 1\ninclude: slider.yaml\ncoordinates: {x: {clamped: false}}\n");
    assert_int_equal(sinew("export free.yaml -o free.osim").status, 0);
    assert_near(*track(model_load(scope, "free.osim", NOWHERE)->skeleton, &trial, NULL).q, 0.06, 1e-6);
}

TEST(opensim_s_tutorial_walk_is_matched) {
    const char *body = shared("gait/gait2354/subject01_simbody.osim");
    Result result =
        sinew("ik %s %s --tasks %s -o out --json", body, shared("gait/gait2354/subject01_walk1.trc"),
              shared("gait/gait2354/subject01_Setup_IK.xml"));
    assert_near(json_number(parse_json(result.out), "marker_error_rms"), 0.022, 1e-4);
    const Skeleton *skeleton = model_load(scope, body, NOWHERE)->skeleton;
    RecordedMotion ours = recorded_motion_of(scope, skeleton, table_read(scope, "out/motion.sto", NOWHERE),
                                             (MotionOptions){0}),
                   theirs = recorded_motion_of(
                       scope, skeleton,
                       table_read(scope, shared("gait/gait2354/subject01_walk1_ik.mot"), NOWHERE),
                       (MotionOptions){0});
    assert_int_equal(ours.rows, theirs.rows);
    assert_near(ours.time[1], theirs.time[1], 1e-7); // the trial has 0.417
    for (int i = 0; i < ours.rows * ours.dofs; i++)
        assert_near(ours.values.q[i], theirs.values.q[i], 0.25 * DEGREE);
}

TEST(markers_that_cannot_be_followed_are_refused) {
    const Skeleton *skeleton = set_free("walker");
    Trial trial = trial_of_poses(skeleton, random_motion(skeleton, 4), 3);
    put_trc("good.trc", &trial);
    put("none.trc", "Units\nmm\nFrame#\tTime\tA\t\t\tB\n1\t0\t1\t2\t3\t4\t5\t6\n");
    trial.times[2] = 0;
    put_trc("time.trc", &trial);
    trial.times[2] = 1;
    Random random = random_stream(1, 1);
    for (int m = 1; m < trial.marker_count; m++) {
        const char **other = &trial.names[random_below(&random, m)], *name = *other;
        *other = trial.names[m];
        trial.names[m] = name;
    }
    put_trc("mixed.trc", &trial);
    put_tasks("<IKMarkerTask name='A'><weight>-1</weight></IKMarkerTask>");
    put("other.xml", "<OpenSimDocument><ScaleTool/></OpenSimDocument>");
    static const char *const CASES[][2] = {
        {"none.trc", "The file has: A, B"},       {"time.trc", "time.trc:7"},
        {"mixed.trc", "check their labels"},      {"good.trc --from 5", "lasts from 0 to 0.02 s"},
        {"good.trc --tasks tasks.xml", "weight"}, {"good.trc --tasks other.xml", "no <IKTaskSet>"}};
    for (int i = 0; i < COUNT(CASES); i++) {
        Result result = sinew("ik walker %s -o out", CASES[i][0]);
        assert_int_equal(result.status, 2);
        assert_contains(result.err, CASES[i][1]);
        assert_false(folder_exists("out"));
    }
    assert_int_equal(sinew("run %s -o run", put("s.yaml", "format: 1\nbody: neck\nduration: 0.02\n")).status,
                     0);
    assert_contains(sinew("ik walker good.trc -o run").err, "holds an earlier run");
}

RUN_TESTS(CASE(bundled_bodies_recover_random_motions_from_any_heading),
          CASE(a_closed_loop_moves_a_bone_that_has_no_marker),
          CASE(a_held_arm_follows_its_markers_wherever_the_subject_stands),
          CASE(gaps_are_passed_over_or_bridged_and_said),
          CASE(plug_in_gait_s_names_z_up_and_a_wrong_unit_give_the_same_motion),
          CASE(tasks_weigh_markers_and_coordinates_as_in_opensim), CASE(opensim_s_tutorial_walk_is_matched),
          CASE(markers_that_cannot_be_followed_are_refused))
