#include "tests/support/markers.h"
#include "tools/subject/landmarks.h"

static double factor(Result result, const char *bone) {
    return json_number(parse_json(result.out), scope_format(scope, "factors/%s/1", bone));
}

static const Marker *marker(const Body *body, const char *name) {
    return &body->markers[names_require(scope, &body->marker_names, name, "marker", NOWHERE)];
}

TEST(the_tutorial_s_set_up_gives_opensim_s_factors_and_mass) {
    Result result =
        sinew("scale %s --setup %s -o s.yaml --json", shared("gait/gait2354/gait2354_simbody.osim"),
              shared("gait/gait2354/subject01_Setup_Scale.xml"));
    static const struct {
        const char *bone;
        double factor;
    } APPLIED[] = {{"pelvis", 1.02458},  {"femur_l", 1.14724}, {"tibia_r", 0.988523},
                   {"talus_r", 1.11398}, {"toes_l", 1.02708},  {"torso", 1.07972}};
    for (int i = 0; i < COUNT(APPLIED); i++)
        assert_near(factor(result, APPLIED[i].bone), APPLIED[i].factor, 2e-5);
    const Body *ours = model_load(scope, "s.yaml", NOWHERE)->body,
               *theirs = model_load(scope, shared("gait/gait2354/subject01_simbody.osim"), NOWHERE)->body;
    for (int b = 1; b < ours->bone_names.count; b++)
        assert_near(ours->bones[b].mass, theirs->bones[b].mass, 1e-6);
    assert_near(ours->muscles->force, theirs->muscles->force, 0);
    result = sinew("ik s.yaml %s --from 1 --until 1.02 -o out --json",
                   shared("gait/gait2354/subject01_static.trc"));
    assert_between(json_number(parse_json(result.out), "marker_error_max"), 0, 0.001);
}

TEST(without_a_set_up_the_tutorial_s_pelvis_is_still_opensim_s) {
    assert_near(
        factor(sinew("scale %s --markers %s -o s.yaml --json", shared("gait/gait2354/gait2354_simbody.osim"),
                     shared("gait/gait2354/subject01_static.trc")),
               "pelvis"),
        1.025, 0.005);
}

// A subject whose segments each have a factor of their own.
static const Skeleton *subject(void) {
    assert_int_equal(
        sinew(
            "scale walker --factors "
            "pelvis=1.1,trunk=1.1,thigh=0.9,shank=0.95,foot=1.15,upper_arm=1.05,forearm=0.85 -o subject.yaml")
            .status,
        0);
    return model_load(scope, "subject.yaml", NOWHERE)->skeleton;
}

static void check_factors(Result result, double within) {
    static const struct {
        const char *bone;
        double factor;
    } FACTORS[] = {{"pelvis", 1.1},       {"t5", 1.1},         {"femur_r", 0.9}, {"tibia_l", 0.95},
                   {"calcaneus_r", 1.15}, {"humerus_l", 1.05}, {"ulna_r", 0.85}};
    for (int i = 0; i < COUNT(FACTORS); i++)
        assert_near(factor(result, FACTORS[i].bone), FACTORS[i].factor, within);
}

// Keeps only the markers in `names`, which pairs the body's with the trial's, on the right side.
static const char *put_renamed(const Skeleton *skeleton, const char *const *names) {
    Trial trial = trial_of_poses(skeleton, skeleton->rest, 1);
    for (int m = 0; m < trial.marker_count; m++) {
        const char *own = trial.names[m];
        trial.names[m] = scope_format(scope, "*%d", m);
        for (const char *const *pair = names; *pair; pair += 2)
            if (!strncmp(own, pair[0], strlen(own) - 2) && strlen(own) == strlen(pair[0]) + 2)
                trial.names[m] =
                    scope_format(scope, "%c%s", own[strlen(own) - 1] == 'r' ? 'R' : 'L', pair[1]);
    }
    return put_trc("m.trc", &trial);
}

TEST(bare_names_are_joint_centres_or_skin_by_the_width_of_the_hips) {
    const Skeleton *skeleton = subject();
    put_renamed(skeleton, WORDS("hip_centre", "Hip", "knee_centre", "Knee", "ankle_centre", "Ankle", "heel",
                                "Heel", "toe_tip", "BigToe", "shoulder_centre", "Shoulder", "elbow_centre",
                                "Elbow", "wrist_centre", "Wrist"));
    check_factors(sinew("scale walker --markers m.trc -o s.yaml --json"), 1e-3);
    put_renamed(skeleton, WORDS("asis", "ASIS", "trochanter", "Hip", "lateral_knee", "Knee", "lateral_ankle",
                                "Ankle", "heel", "Heel", "toe", "Toe", "acromion", "Shoulder",
                                "lateral_elbow", "Elbow", "wrist_centre", "Wrist"));
    check_factors(sinew("scale walker --markers m.trc -o s.yaml --json"), 0.02);
}

TEST(markers_are_moved_and_clusters_added_even_while_the_subject_moves) {
    subject();
    put("worn.yaml",
        "format: 1\ninclude: subject.yaml\nmarkers:\n  THIGH1: {bone: femur_r, point: [0.05, -0.2, 0.07]}\n"
        "  SHIN1: {bone: tibia_l, point: [0.04, -0.2, 0]}\n  WAND: {bone: pelvis, point: [1, 0, 0]}\n"
        "  t10: {bone: t10, point: [-0.11, 0, 0]}\n");
    const Skeleton *skeleton = model_load(scope, "worn.yaml", NOWHERE)->skeleton;
    double *poses = NEW(scope, double, 3 * skeleton->dof_count);
    for (int i = 0; i < 3 * skeleton->dof_count; i++) {
        int d = i % skeleton->dof_count;
        poses[i] = skeleton->rest[d] + (strstr(skeleton_coordinate(skeleton, d)->name, "_flexion")
                                            ? 0.2 * (i - d) / skeleton->dof_count
                                            : 0);
    }
    Trial trial = trial_of_poses(skeleton, poses, 3);
    Result result = sinew("scale walker --markers %s -o s.yaml --json", put_trc("m.trc", &trial));
    check_factors(result, 0.01);
    const Body *body = model_load(scope, "s.yaml", NOWHERE)->body;
    for (const char *const *name = WORDS("THIGH1", "SHIN1", "t10"); *name; name++) {
        assert_int_equal(marker(body, *name)->bone, marker(skeleton->body, *name)->bone);
        assert_near(vec_distance(marker(body, *name)->point, marker(skeleton->body, *name)->point), 0, 0.008);
    }
    assert_int_equal(names_exact(&body->marker_names, "WAND"), -1);
}

TEST(a_set_up_scales_single_axes_and_says_what_it_cannot_use) {
    const Skeleton *skeleton = subject();
    Trial trial = trial_of_poses(skeleton, skeleton->rest, 1);
    put_trc("static.trc", &trial);
    const char *format =
        "<OpenSimDocument><ScaleTool><mass>60</mass><ModelScaler><scaling_order>%s</"
        "scaling_order><MeasurementSet file='set.xml'/>"
        "<marker_file>C:\\lab\\static.trc</marker_file></ModelScaler></ScaleTool></OpenSimDocument>";
    const char *measurements = "";
    for (const char *const *pair = WORDS("hip_centre_r knee_centre_r", "asis_r ASIS_X"); *pair; pair++)
        measurements =
            scope_format(scope,
                         "%s<Measurement><MarkerPairSet><objects><MarkerPair><markers>%s</markers></"
                         "MarkerPair></objects></MarkerPairSet>"
                         "<BodyScaleSet><objects><BodyScale "
                         "name='femur_r'><axes>Y</axes></BodyScale></objects></BodyScaleSet></Measurement>",
                         measurements, *pair);
    put("set.xml", "<MeasurementSet><objects>%s</objects></MeasurementSet>", measurements);
    Result result =
        sinew("scale walker --setup %s -o s.yaml --json", put("setup.xml", format, "measurements"));
    assert_contains(result.err, "lacks the marker 'ASIS_X'");
    assert_near(factor(result, "femur_r"), 0.9, 1e-5);
    assert_near(json_number(parse_json(result.out), "factors/femur_r/0"), 1, 0);
    assert_near(json_number(parse_json(result.out), "mass"), 60, 1e-6);
    assert_contains(sinew("scale walker --setup %s -o s.yaml", put("setup.xml", format, "measurement")).err,
                    "'measurements'");
}

RUN_TESTS(CASE(the_tutorial_s_set_up_gives_opensim_s_factors_and_mass),
          CASE(without_a_set_up_the_tutorial_s_pelvis_is_still_opensim_s),
          CASE(bare_names_are_joint_centres_or_skin_by_the_width_of_the_hips),
          CASE(markers_are_moved_and_clusters_added_even_while_the_subject_moves),
          CASE(a_set_up_scales_single_axes_and_says_what_it_cannot_use))
