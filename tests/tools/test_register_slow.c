#include "body/tissue/skin.h"
#include "tests/support/scans.h"
#include "tools/registration/cloud.h"

static int bone(const Model *model, const char *name) {
    return names_require(scope, &model->body->bone_names, name, "bone", NOWHERE);
}

static Vec3 json_point(const cJSON *json, const char *path) {
    return vec3(json_number(json_at(json, path), "0"), json_number(json_at(json, path), "1"),
                json_number(json_at(json, path), "2"));
}

static Frame frame_in_scan(const cJSON *json, const char *name) {
    const cJSON *entry = json_at(json_at(json, "bones"), name);
    Vec3 axis = json_point(entry, "orientation");
    return (Frame){rotation_from_quat((Quat){axis.x, axis.y, axis.z, json_number(entry, "orientation/3")}),
                   json_point(entry, "position")};
}

static double surface_error(const KnownField *field, const Mesh *own, Frame before, const char *file,
                            Frame after) {
    Mesh truth = {0}, found = {0}, read = mesh_read(scope, file);
    mesh_add(scope, &truth, own, vec3(1, 1, 1), before);
    for (Vec3 *p = truth.vertices; p < truth.vertices + truth.vertex_count; p++)
        *p = known_field_apply(field, *p);
    mesh_add(scope, &found, &read, vec3(1, 1, 1), after);
    Cloud dense = cloud_of_mesh(scope, &found, 20000), sparse = cloud_of_mesh(scope, &truth, 2000);
    return cloud_distance(&dense, &sparse);
}

// The hip and knee are bent in the scan, which lies anywhere, and the lower half of the femur is missing.
TEST(a_known_warp_is_recovered_through_noise_and_a_missing_half) {
    static const char *const BONES[] = {"femur_r", "pelvis", "tibia_r"};
    const Model *model = model_load(scope, "walker", NOWHERE);
    const Mesh *meshes = bone_meshes(scope, model->skeleton);
    KnownField field = known_field(2);
    Pose *pose = pose_create(scope, model->skeleton);
    pose->q[skeleton_free_dof(model->skeleton, "hip_flexion_r")] =
        pose->q[skeleton_free_dof(model->skeleton, "knee_flexion_r")] = 0.4;
    pose_place(pose);
    folder_prepare(scope, "scans");
    for (int i = 0; i < COUNT(BONES); i++)
        put_scan(WORDS("scans/Right_Femur.obj", "scans/pelvis.obj", "scans/tibia-R.obj")[i], &field,
                 &meshes[bone(model, BONES[i])], pose->frames[bone(model, BONES[i])], i == 0);
    const cJSON *json = parse_json(sinew("register walker scans --unit mm -o subject --json").out);
    assert_int_equal(rename("subject", "moved"), 0);
    const Model *subject = model_load(scope, "moved/body.yaml", NOWHERE);
    for (int i = 0; i < COUNT(BONES); i++) {
        int b = bone(model, BONES[i]);
        Frame found = frame_in_scan(json, BONES[i]);
        assert_between(
            surface_error(&field, &meshes[b], pose->frames[b], subject->body->bones[b].shapes->file, found),
            0, 0.001);
        double squares = 0, count = 0;
        for (int m = 0; m < model->body->muscle_names.count; m++)
            for (int p = 0; p < model->body->muscles[m].path.point_count; p++) {
                const PathPoint *own = &model->body->muscles[m].path.points[p];
                if (own->bone != b)
                    continue;
                squares +=
                    square(vec_distance(known_field_apply(&field, frame_apply(&pose->frames[b], own->at)),
                                        frame_apply(&found, subject->body->muscles[m].path.points[p].at)));
                count++;
            }
        assert_between(sqrt(squares / count), 1e-5, 0.003);
    }
    // The knee lies in the missing half, and the posture is no part of the new body.
    const Frame *rest = subject->skeleton->rest_frames;
    int hip = bone(model, "femur_r"), knee = bone(model, "tibia_r");
    assert_near(vec_distance(rest[hip].origin, rest[knee].origin),
                vec_distance(known_field_apply(&field, pose->frames[hip].origin),
                             known_field_apply(&field, pose->frames[knee].origin)),
                0.003);
    assert_between(vec_angle(rest[knee].rotation.y, vec_axis(1)), 0, 3 * DEGREE);
}

TEST(wraps_fibres_and_bones_that_were_not_scanned_follow) {
    const char *file = shared("models/arm26/arm26.osim");
    const Model *model = model_load(scope, file, NOWHERE);
    Mesh big = {0};
    mesh_add(scope, &big, &bone_meshes(scope, model->skeleton)[bone(model, "r_humerus")], vec3(1.2, 1.2, 1.2),
             FRAME_IDENTITY);
    put_scan("r_humerus.obj", &(KnownField){.stretch = {1, 1, 1}, .scanner = FRAME_IDENTITY}, &big,
             FRAME_IDENTITY, false);
    assert_int_equal(sinew("register %s r_humerus.obj --unit mm -o subject", file).status, 0);
    const Body *a = model->body, *b = model_load(scope, "subject/body.yaml", NOWHERE)->body;
    for (int m = 0; m < a->muscle_names.count; m++)
        assert_near(b->muscles[m].fibre_length / a->muscles[m].fibre_length, 1.2, 0.02);
    for (int w = 0; w < a->wrap_names.count; w++)
        assert_near(b->wraps[w].radii.x / a->wraps[w].radii.x, 1.2, 0.04);
    assert_near(b->bones[3].centre.y / a->bones[3].centre.y, 1.2, 0.02);
}

TEST(a_neck_takes_another_model_s_skull_and_vertebrae) {
    const char *other = shared("models/neck/neck.osim");
    const cJSON *json = parse_json(
        sinew("register neck %s --keep-pose --height 1.78 --mass 75 -o subject --json", other).out);
    assert_int_equal(cJSON_GetArraySize(json_at(json, "distances")), 8);
    for (const cJSON *distance = json_at(json, "distances")->child; distance; distance = distance->next)
        assert_between(distance->valuedouble, 0, strcmp(distance->string, "skull") ? 0.002 : 0.004);
    const Model *subject = model_load(scope, "subject/body.yaml", NOWHERE);
    assert_near(vec_distance(subject->skeleton->rest_frames[bone(subject, "skull")].origin,
                             frame_in_scan(json, "skull").origin),
                0, 1e-5);
    Result result =
        sinew("run %s -o run",
              put("s.yaml",
                  "format: 1\nbody: subject/body.yaml\nduration: 1\nevents: [{at: 0, head: {yaw: 30}}]\n"));
    assert_int_equal(result.status, 0);
    assert_between(json_number(parse_json(slurp("run/summary.json")), "goals/0/error"), 0, 1);
}

TEST(a_skin_in_another_pose_gives_the_limbs_lengths) {
    assert_int_equal(sinew("scale walker --height 1.65 --lengths thigh=0.43,shank=0.38 -o truth.yaml").status,
                     0);
    const Model *truth = model_load(scope, "truth.yaml", NOWHERE);
    const char *pose = "skin: {file: truth.yaml, pose: {shoulder_abduction_r: 80, shoulder_abduction_l: 25, "
                       "hip_adduction_r: -6, hip_adduction_l: -6}}";
    SkinSettings settings = skin_settings_read(
        scope, truth, yml_parse(scope, "pose.yaml", (Bytes){scope_format(scope, "%s", pose), strlen(pose)}));
    settings.file = NULL;
    KnownField field = {.stretch = {1, 1, 1}, .scanner = known_field(4).scanner};
    put_scan("skin.obj", &field, &flesh_create(scope, truth, &settings)->skin, FRAME_IDENTITY, false);
    assert_contains(sinew("register walker --skin skin.obj --unit mm -o subject").err, "only roughly");
    const Model *subject = model_load(scope, "subject/body.yaml", NOWHERE);
    for (const char *const *ends = WORDS("femur_r", "tibia_r", "tibia_l", "talus_l", "humerus_r", "ulna_r",
                                         "ulna_l", "hand_l", "pelvis", "skull");
         *ends; ends += 2)
        assert_near(vec_distance(subject->skeleton->rest_frames[bone(subject, ends[0])].origin,
                                 subject->skeleton->rest_frames[bone(subject, ends[1])].origin),
                    vec_distance(truth->skeleton->rest_frames[bone(truth, ends[0])].origin,
                                 truth->skeleton->rest_frames[bone(truth, ends[1])].origin),
                    0.02);
    assert_near(subject->body->person.height, 1.65, 0.02);
}

TEST(the_wrong_unit_bone_side_or_frame_is_named) {
    const Model *model = model_load(scope, "walker", NOWHERE);
    const Mesh *meshes = bone_meshes(scope, model->skeleton);
    KnownField field = known_field(1);
    put_scan("femur.obj", &field, &meshes[bone(model, "femur_r")],
             model->skeleton->rest_frames[bone(model, "femur_r")], true);
    put_scan("tibia.obj", &field, &meshes[bone(model, "tibia_r")], FRAME_IDENTITY, false);
    static const char *const CASES[][2] = {
        {"femur_r=femur.obj", "give --unit mm"},
        {"femur.obj --unit mm", "names no one bone"},
        {"femur_r=tibia.obj --unit mm", "more like 'tibia_r' than 'femur_r'"},

        {"femur_r=femur.obj tibia_r=tibia.obj --unit mm", "add --separate"},
        {"", "give either"}};
    for (int i = 0; i < COUNT(CASES); i++) {
        Result result = sinew("register walker %s -o out", CASES[i][0]);
        assert_int_equal(result.status, 2);
        assert_contains(result.err, CASES[i][1]);
        assert_false(folder_exists("out"));
    }
    assert_contains(sinew("register walker femur_l=femur.obj --unit mm -o out").err,
                    "'femur_r' fits it a little better");
}

RUN_TESTS(CASE(a_known_warp_is_recovered_through_noise_and_a_missing_half),
          CASE(wraps_fibres_and_bones_that_were_not_scanned_follow),
          CASE(a_neck_takes_another_model_s_skull_and_vertebrae),
          CASE(a_skin_in_another_pose_gives_the_limbs_lengths),
          CASE(the_wrong_unit_bone_side_or_frame_is_named))
