// What release 0.2.0 wrote must open whole. The script `record` made its archive from the files in `inputs`.
#include "body/import/edition.h"
#include "tests/support/release.h"
#include "tests/support/worlds.h"

TEST(bodies_keep_their_parts_and_their_hashes) {
    unpack_release();
    for (const char *const *body =
             WORDS("neck", "arm", "upper-body", "human", "scaled.yaml", "assembled.yaml", "exported.osim");
         *body; body++) {
        const cJSON *then = parse_json(slurp(scope_format(scope, "%s.json", path_stem(scope, *body)))),
                    *now = parse_json(sinew("info %s --json", *body).out);
        for (const char *const *key =
                 WORDS("bone_names", "coordinate_names", "muscle_names", "synergy_names", "effectors");
             *key; key++)
            assert_true(cJSON_Compare(json_at(then, *key), json_at(now, *key), true));
        uint64_t hash = digest_value(cJSON_GetStringValue(json_at(then, "hash")));
        assert_true(model_as_stored(scope, model_load(scope, *body, NOWHERE), hash, NOWHERE)->hash == hash);
    }
}

// A fitted tendon enters the hash, and these paths have other lengths now.
TEST(a_body_whose_wraps_were_corrected_answers_to_its_former_hash) {
    const struct {
        const char *wraps;
        uint64_t hash;
    } cases[] = {{"a: {bone: ground, ellipsoid: [.03, .05, .02], at: [0, 0, .004], side: -x}, b: {bone: "
                  "ground, sphere: .001, at: [1, 0, 0]}",
                  0x6e37c5553964f1f7},
                 {"a: {bone: ground, cylinder: .03, side: x}, b: {bone: c, sphere: .04, at: [0, -.04, 0]}",
                  0xd9f7add887927df3},
                 {"a: {bone: ground, cylinder: .03, length: .002, side: -x}, b: {bone: c, cylinder: .02, at: "
                  "[0, .05, 0]}",
                  0xcf21a4445ce71775}};
    for (int i = 0; i < COUNT(cases); i++) {
        const Model *model = model_load(
            scope,
            put("b.yaml",
                "format: 1\nbones: {c: {mass: 1}}\nwraps: {%s}\nmuscles: {m: {force: 1, fibre_length: .05, "
                "path: [[ground, .01, .1, .005], [c, .012, -.1, .01]], wraps: [a, b]}}\n",
                cases[i].wraps),
            NOWHERE);
        assert_true(model->hash != cases[i].hash);
        assert_true(model_has_hash(model, cases[i].hash));
        assert_false(model_has_hash(model, cases[!i].hash));
    }
}

TEST(nets_of_every_format_open_with_their_tuning) {
    unpack_release();
    const Model *neck = model_load(scope, "neck", NOWHERE), *arm = model_load(scope, "arm-1", NOWHERE);
    assert_contains(slurp("neck-bundled/manifest.yaml"), "format: 1\n");
    Tuning tuning = controller_load(scope, neck, "neck-bundled", "neck", NOWHERE)->tuning;
    assert_near(tuning.relaxed[0].strain, 1.87922, 0);
    assert_near(tuning.braced[0].rate, 0.167042, 0);
    assert_near(tuning.scaling, 0, 0);
    assert_contains(slurp("arm-bundled/manifest.yaml"), "format: 2\n");
    assert_near(controller_load(scope, arm, "arm-bundled", "arm", NOWHERE)->tuning.long_loop, 7.5, 0);
    assert_contains(slurp("robot-nets/manifest.yaml"), "format: 3\n");
    for (const char *const *body = WORDS("neck", "robot.yaml", "misread.osim"); *body; body++) {
        Run *run = play("body: %s\nnets: %s-nets\nduration: 3\nevents: [{at: 0, head: {%s: 12}}]", *body,
                        path_stem(scope, *body), **body == 'r' ? "yaw" : "pitch");
        assert_between(run->actors->outcomes->error, 0, 3 * DEGREE);
    }
}

TEST(a_stopped_training_goes_on_and_a_finished_one_stays) {
    unpack_release();
    for (const char *const *body = WORDS("robot.yaml", "misread.osim"); *body; body++) {
        const char *stem = path_stem(scope, *body);
        Result result = sinew("train %s -o %s-stopped --config long.yaml", *body, stem);
        assert_int_equal(result.status, 0);
        assert_contains(result.err, "resuming from this checkpoint");
        assert_null(strstr(result.err, "round 1 of 3:"));
        assert_contains(sinew("train %s -o %s-nets --config small.yaml", *body, stem).err,
                        "finished already");
    }
}

static void release_model(void *model) {
    sinew_model_destroy(model);
}

static void check_world(const char *name, const char *body, const char *nets, sinew_detail detail) {
    const sinew_agent agent = 1 + (UINT64_C(1) << 32);
    sinew_model *model;
    assert_ok(sinew_model_load(&(sinew_model_def){sizeof(sinew_model_def), body, nets, NULL, NULL}, &model));
    scope_defer(scope, release_model, model);
    sinew_world *world = new_world((sinew_world_def){0});
    Bytes saved = file_read(scope, scope_format(scope, "%s.world", name), MEGABYTES(1), NOWHERE),
          bones = file_read(scope, scope_format(scope, "%s.bones", name), MEGABYTES(1), NOWHERE);
    assert_ok(sinew_world_restore(world, saved.data, saved.size, (const sinew_model *[]){model}, 1));
    const float *now = bones_of(world, agent), *then = (const float *)(const void *)bones.data;
    // A kinematic gait is stored as its footsteps, and the legs between take the present gait's shape.
    bool walks = false;
    for (size_t i = 0; i < bones.size / sizeof *then; i++) {
        walks |=
            detail != SINEW_DETAIL_FULL && !strcmp(sinew_model_bone_name(model, (int)(i / 7)), "femur_r");
        assert_near(now[i], then[i], walks ? 0.12 : 1e-3);
    }
    assert_near(channel_vec3(world, agent, "detail").x, detail, 0);
    assert_int_equal(sinew_agent_set_tone(world, 1, 0), SINEW_BAD_INPUT);
    assert_ok(sinew_world_step(world, 1));
    assert_near(channel_vec3(world, agent, "root").x, 0.5, 0.01);
    if (!nets)
        assert_between(vec_angle(channel_vec3(world, agent, "gaze"), vec3(2, 0, -1)), 0, DEGREE);
}

TEST(worlds_of_every_detail_restore_and_go_on) {
    unpack_release();
    check_world("full", "human", NULL, SINEW_DETAIL_FULL);
    check_world("kinematic", "human", NULL, SINEW_DETAIL_KINEMATIC);
    check_world("neck", "human", NULL, SINEW_DETAIL_NECK);
    check_world("upper-body", "human", NULL, SINEW_DETAIL_UPPER_BODY);
    check_world("robot", "robot.yaml", "robot-nets", SINEW_DETAIL_FULL);
    check_world("misread", "misread.osim", "misread-nets", SINEW_DETAIL_FULL);
}

TEST(a_runs_folder_takes_the_stored_surface_again) {
    unpack_release();
    Mesh then = mesh_read(scope, "run/skin/00003.obj");
    Result result = sinew("skin run --surface limb.surface --obj");
    assert_int_equal(result.status, 0);
    assert_null(strstr(result.err, "cannot be read"));
    Mesh now = mesh_read(scope, "run/skin/00003.obj");
    assert_int_equal(now.vertex_count, then.vertex_count);
    for (int v = 0; v < now.vertex_count; v++)
        assert_between(vec_distance(now.vertices[v], then.vertices[v]), 0, 1e-4);
}

TEST(every_command_writes_again_where_the_release_did) {
    unpack_release();
    for (const char *const *command = WORDS(
             "analyze limb.yaml run/motion.sto -o analysis", "run bend.yaml -o run",
             "crowd walk.csv -o crowd --unit m", "samples robot.yaml -o samples --nets robot-nets --count 4",
             "scale arm --height 1.7 -o scaled.yaml", "assemble supination -o assembled.yaml",
             "export limb.yaml -o exported.osim", "export robot.yaml -o exported.xml",
             "surface limb.yaml -o limb.surface --tets 600 --samples 20",
             "train robot.yaml -o neck-nets --config long.yaml --replace");
         *command; command++) {
        Result result = sinew("%s", *command);
        assert_contains(result.status ? result.err : "(status 0)", "(status 0)");
    }
    assert_false(file_exists("run/motion.bvh"));
}

RUN_TESTS(CASE(a_body_whose_wraps_were_corrected_answers_to_its_former_hash),
          CASE(bodies_keep_their_parts_and_their_hashes), CASE(nets_of_every_format_open_with_their_tuning),
          CASE(a_stopped_training_goes_on_and_a_finished_one_stays),
          CASE(worlds_of_every_detail_restore_and_go_on), CASE(a_runs_folder_takes_the_stored_surface_again),
          CASE(every_command_writes_again_where_the_release_did))
