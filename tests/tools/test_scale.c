#include "tests/support/support.h"
#include "tools/subject/subject.h"

static const Model *scaled(const char *body, const char *options, const char *file) {
    assert_contains(sinew("scale %s %s -o %s", body, options, file).err, "Wrote");
    return model_load(scope, file, NOWHERE);
}

static Vec3 origin(const Model *model, const char *bone) {
    return model->skeleton->rest_frames[names_require(scope, &model->body->bone_names, bone, "bone", NOWHERE)]
        .origin;
}

static double span(const Model *model, const char *from, const char *to) {
    return vec_distance(origin(model, from), origin(model, to));
}

static SubjectFit fit_markers(const Build *build, const char *file) {
    Trial trial = trial_read(scope, file, NOWHERE);
    return subject_fit(scope, build, &(Subject){.markers = &trial});
}

static double factor_of(const Build *build, const SubjectFit *fit, SegmentKind kind) {
    return fit->scaling.factors[build_bone(build, kind, 0)].y;
}

TEST(height_and_mass_scale_everything_alike) {
    const Model *model = model_load(scope, "arm", NOWHERE),
                *small = scaled("arm", "--height 1.5 --mass 50", "s.yaml");
    const Body *a = model->body, *b = small->body;
    double length = 1.5 / 1.78, mass = 50 / 74.5, volume = (47 * 50 * 1.5 + 1285) / (47 * 74.5 * 1.78 + 1285);
    assert_near(body_mass(b) / body_mass(a), mass, 1e-9);
    int bone = names_exact(&a->bone_names, "humerus_r"),
        elbow = names_exact(&a->coordinate_names, "elbow_flexion_r");
    assert_near(b->bones[bone].inertia.x.x / a->bones[bone].inertia.x.x, mass * square(length), 1e-9);
    assert_near(b->bones[bone].shapes[0].size.x / a->bones[bone].shapes[0].size.x, length, 1e-9);
    assert_near(b->bones[bone].shapes[3].radii[0] / a->bones[bone].shapes[3].radii[0], length, 1e-9);
    assert_near(b->coordinates[elbow].stiffness / a->coordinates[elbow].stiffness, volume, 1e-9);
    assert_near(b->effectors->radius, length * a->effectors->radius, 1e-9);
    assert_near(
        vec_distance(vec_scale(pose_effector(pose_create(scope, model->skeleton), a->effectors), length),
                     pose_effector(pose_create(scope, small->skeleton), b->effectors)),
        0, 1e-9);
    for (int m = 0; m < a->muscle_names.count; m++) {
        assert_near(b->muscles[m].fibre_length, length * a->muscles[m].fibre_length, 1e-7);
        assert_near(b->muscles[m].tendon_length, length * a->muscles[m].tendon_length, 1e-7);
        assert_near(b->muscles[m].force / a->muscles[m].force, volume / length, 1e-6);
    }
    const Body *back = scaled("s.yaml", "--height 1.78 --mass 74.5", "back.yaml")->body;
    assert_near(body_mass(back), body_mass(a), 1e-9);
    assert_near(back->muscles->force, a->muscles->force, 1e-6);
}

TEST(uneven_factors_stretch_a_box_into_a_box) {
    put("box.yaml", "format: 1\nbones: {box: {mass: 12, inertia: [2, 2, 2], joint: {a: {axis: x}}}}\n");
    const Bone *box = &scaled("box.yaml", "--factors box=1:2:3", "s.yaml")->body->bones[1];
    assert_near(box->mass, 72, 1e-9);
    assert_near(box->inertia.x.x, 72 * (4 + 9) / 12.0, 1e-9);
    assert_near(box->inertia.z.z, 72 * (1 + 4) / 12.0, 1e-9);
}

TEST(measured_segments_keep_the_height_and_the_feet_on_the_ground) {
    const Model *model = model_load(scope, "human", NOWHERE),
                *tall =
                    scaled("human", "--height 1.9 --mass 80 --lengths thigh=0.5,Shank=0.44,upper_arm_l=0.3",
                           "s.yaml");
    assert_near(span(tall, "femur_l", "tibia_l"), 0.5, 1e-9);
    assert_near(span(tall, "tibia_r", "talus_r"), 0.44, 1e-9);
    assert_near(span(tall, "humerus_l", "ulna_l"), 0.3, 1e-9);
    assert_near(span(tall, "humerus_r", "ulna_r"), 0.295 * 1.9 / 1.78, 1e-9);
    assert_near(body_mass(tall->body), 80, 1e-9);
    double rest = (1.9 - 0.5 - 0.44) / (1.78 - 0.43 - 0.425);
    assert_near(origin(tall, "toes_r").y, rest * origin(model, "toes_r").y, 1e-9);
    assert_near(origin(tall, "skull").y + rest * (1.78 - origin(model, "skull").y), 1.9, 1e-3);
}

TEST(a_bones_own_factor_outranks_its_segments) {
    const Model *model = scaled("arm", "--factors radius_r=1,forearm=1.2", "s.yaml");
    assert_near(span(model, "ulna_r", "radius_r"), 1.2 * 0.016, 1e-9);
    assert_near(span(model, "radius_r", "hand_r"), hypot(0.272, 0.016), 1e-9);
}

TEST(legs_and_a_trunk_are_only_part_of_a_stated_mass) {
    put("b.yaml", "format: 1\nperson: {height: 1.8, mass: 80}\nbones:\n  torso: {mass: 30, inertia: [1, 1, "
                  "1], joint: {a: {axis: x}}}\n"
                  "  foot_r: {mass: 1, parent: torso, mirror: true}\n");
    assert_near(body_mass(scaled("b.yaml", "--mass 40", "s.yaml")->body), 16, 1e-9);
}

// The knee of this model slides along splines, and its pelvis on a coordinate.
TEST(a_published_model_scales_evenly_and_stands) {
    const char *file = shared("models/gait2392/gait2392.osim");
    const Model *model = model_load(scope, file, NOWHERE),
                *small = scaled(file, "--from-height 1.8 --height 1.44 --keep-strength", "s.osim");
    Pose *a = pose_create(scope, model->skeleton), *b = pose_create(scope, small->skeleton);
    assert_near(origin(small, "calcn_r").y, 0.8 * origin(model, "calcn_r").y, 1e-9);
    assert_near(b->q[skeleton_free_dof(small->skeleton, "pelvis_ty")], 0.8 * 0.95, 1e-6);
    Random random = random_stream(3, 0);
    random_pose(model->skeleton, &random, 0.7, a->q);
    pose_place(a);
    pose_set(b, a->q, NULL);
    Trace *traces = NEW(scope, Trace, 2);
    for (int m = 0; m < model->musculature->muscle_count; m++) {
        path_trace(&model->body->muscles[m].path, a, &traces[0], NULL);
        path_trace(&small->body->muscles[m].path, b, &traces[1], NULL);
        assert_near(traces[1].length, 0.8 * traces[0].length, 1e-8);
        assert_near(small->body->muscles[m].force, model->body->muscles[m].force, 1e-6);
    }
}

TEST(a_model_is_measured_by_its_own_markers_and_keeps_its_meshes) {
    const char *file = shared("models/arm26/arm26.osim"), *row = "";
    const Model *model = model_load(scope, file, NOWHERE),
                *subject = scaled(file, "--factors base=1.1,upper_arm=1.1,forearm=1.1", "s.osim");
    assert_int_equal(subject->body->marker_names.count, 3);
    for (const Marker *m = subject->body->markers; m < subject->body->markers + 3; m++) {
        Vec3 at = frame_apply(&subject->skeleton->rest_frames[m->bone], m->point);
        row = scope_format(scope, "%s\t%f\t%f\t%f", row, at.x, at.y, at.z);
    }
    Build build = build_find(scope, model->skeleton);
    SubjectFit fit =
        fit_markers(&build, put("m.trc", "Frame#\tTime\tRSHO\t\t\tRELB\t\t\tRWRA\n1\t0%s\n", row));
    assert_near(factor_of(&build, &fit, SEGMENT_UPPER_ARM), 1.1, 1e-4);
    assert_near(factor_of(&build, &fit, SEGMENT_FOREARM), 1.1, 1e-4);
    const Shape *mesh = subject->body->bones[2].shapes;
    assert_near(mesh->size.y, 1.1, 1e-12);
    assert_true(file_exists(mesh->file));
}

// The markers are 0.414 m apart on the upper arm and 0.3 m on the forearm. The arm's own are 0.3485 m, and
// 0.272 m to the styloid or 0.28 m to the wrist's centre.
TEST(markers_read_alike_however_they_are_saved) {
    static const char *const FILES[] = {
        "PathFileType\t4\t(X/Y/"
        "Z)\tm.trc\nDataRate\tUnits\n100\tmm\nFrame#\tTime\tRSHO\t\t\tRELB\t\t\tRWRA\t\t\n"
        "\t\tX1\tY1\tZ1\tX2\tY2\tZ2\tX3\tY3\tZ3\n\n1\t0\t5\t1414\t5\t5\t1000\t5\t5\t700\t5\n",
        // Gaps of each kind and one wild frame, with z up, a subject's prefix and the left side.
        "Units\r\nm\r\nFrame#\tTime\tAnn:L.Acromium\t\t\tAnn:L.Elbow\t\t\tAnn:L.Wrist."
        "Lat\r\n1\t0\t\t\t\t1\t1\t1\t1\t1\t0.7\r\n"
        "2\t0.1\t1\t1\t1.414\t1\t1\t1\r\n3\t0.2\t0\t0\t0\tNaN\tNaN\tNaN\t1\t1\t0.7\r\n4\t0.3\t1\t1\t1."
        "414\t1\t1\t1\t1\t1\t0.7\r\n"
        "5\t0.4\t1\t1\t9\t1\t1\t1\t1\t1\t-9\r\n",
        "\357\273\277cm;;;\nframe;time;racr;;;rlel;;;RFAradius\n1;0,0;141,4;1;1;100;1;1;70;1;1\n",
        // The header's unit is wrong.
        "m\nFrame# Time right_shoulder right_elbow right_wrist\n1  0.0  5 1414 5  5 1000 5  5 700 5\n"};
    Build build = build_find(scope, model_load(scope, "arm", NOWHERE)->skeleton);
    for (int i = 0; i < COUNT(FILES); i++) {
        SubjectFit fit = fit_markers(&build, put("m.trc", "%s", FILES[i]));
        assert_near(factor_of(&build, &fit, SEGMENT_UPPER_ARM), 0.414 / 0.3485, 1e-3);
        assert_near(factor_of(&build, &fit, SEGMENT_FOREARM), 0.3 / 0.275, 0.025);
        assert_between(factor_of(&build, &fit, SEGMENT_TRUNK), 1.11, 1.19);
        assert_int_equal(scope_take_note(scope) != NULL, i == 3);
    }
}

TEST(what_cannot_be_scaled_is_refused) {
    put("part.yaml", "%s", slurp(SOURCE_DIR "/tests/tools/limb.yaml"));
    put("none.trc", "Frame#\tTime\tA\t\t\tB\n1\t0\t1\t2\t3\t4\t5\t6\n");
    put("short.trc", "Frame# Time RKNE RANK\n1 0 1 2 3\n");
    put("marks.trc", "Frame#\tTime\tRKNE\n1\t0\t1\t2\t1,414.5\n");
    static const char *const CASES[][2] = {{"--markers marks.trc", "thousands"},
                                           {"", "nothing is said"},
                                           {"--height 1.6", "--from-height"},
                                           {"--height 160", "write 1.6"},
                                           {"--factors uper=1.1", "'upper'"},
                                           {"--factors upper=1,1", "decimal points"},
                                           {"--factors upper=110", "outside"},
                                           {"--lengths thigh=0.4", "no bone"},
                                           {"--markers none.trc", "The file has: A, B"},
                                           {"--markers short.trc", "short.trc:2"}};
    for (int i = 0; i < COUNT(CASES); i++) {
        Result result = sinew("scale part.yaml %s -o s.yaml", CASES[i][0]);
        assert_int_equal(result.status, 2);
        assert_contains(result.err, CASES[i][1]);
        assert_false(file_exists("s.yaml"));
    }
    assert_contains(sinew("scale part.yaml --mass 60 -o part.yaml").err, "an input of the command");
}

RUN_TESTS(CASE(height_and_mass_scale_everything_alike), CASE(uneven_factors_stretch_a_box_into_a_box),
          CASE(measured_segments_keep_the_height_and_the_feet_on_the_ground),
          CASE(a_bones_own_factor_outranks_its_segments),
          CASE(legs_and_a_trunk_are_only_part_of_a_stated_mass),
          CASE(a_published_model_scales_evenly_and_stands),
          CASE(a_model_is_measured_by_its_own_markers_and_keeps_its_meshes),
          CASE(markers_read_alike_however_they_are_saved), CASE(what_cannot_be_scaled_is_refused))
