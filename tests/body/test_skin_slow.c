// Skins of whole bodies.
#include "tests/support/skin.h"
#include "tests/support/support.h"

static Vec3 joint(const Flesh *flesh, const char *bone) {
    return flesh->bind->frames[bone_named(flesh, bone)].origin;
}

// The skin around the middle of a bone must follow that bone.
static void check_follows(const Skinning *skinning, const char *bone, const char *next) {
    const Flesh *flesh = skinning->flesh;
    Vec3 middle = vec_lerp(joint(flesh, bone), joint(flesh, next), 0.55);
    int near = 0;
    for (int v = 0; v < flesh->skin.vertex_count; v++)
        if (vec_distance(flesh->skin.vertices[v], middle) < 0.07) {
            assert_int_equal(skinning->weights[v].bones[0], bone_named(flesh, bone));
            near++;
        }
    assert_true(near > 0);
}

static void check_no_webs(const Flesh *flesh, const Interior *interior, const char *elbow, const char *knee) {
    Vec3 armpit = vec_lerp(joint(flesh, "humerus_r"), joint(flesh, elbow), 0.6);
    assert_false(interior_holds(interior, vec3(armpit.x, armpit.y - 0.06, armpit.z - 0.06)));
    Vec3 thigh = vec_lerp(joint(flesh, "femur_r"), joint(flesh, knee), 0.35);
    assert_false(interior_holds(interior, vec3(thigh.x, thigh.y, 0)));
}

TEST(the_humans_skin_holds_his_bones_and_his_mass) {
    const Flesh *flesh = make_flesh("human", "");
    check_sphere(&flesh->skin);
    assert_between(flesh->skin.vertex_count, 10000, 30000);
    assert_near(1010 * mesh_volume(&flesh->skin) / body_mass(flesh->model->body), 1, 0.08);
    const Interior *interior = interior_create(scope, &flesh->skin);
    for (int b = 1; b < flesh->model->skeleton->bone_count; b++)
        assert_between(share_under_skin(flesh, interior, b), 0.99, 1);
    for (int i = 0; i <= 80; i++)
        assert_true(interior_holds(interior, vec3(0.02, 0.9 + 0.01 * i, 0)));
    check_no_webs(flesh, interior, "ulna_r", "tibia_r");
}

TEST(fat_thickens_the_neck_and_leaves_the_eyes_open) {
    double volumes[2];
    for (int i = 0; i < 2; i++) {
        const Flesh *flesh = make_flesh("neck", i ? "fat: 0.03" : "fat: 0");
        check_sphere(&flesh->skin);
        const Interior *interior = interior_create(scope, &flesh->skin);
        const Eye *eye = flesh->model->body->eyes;
        Vec3 centre = frame_apply(&flesh->bind->frames[eye->bone], eye->point);
        assert_true(interior_holds(interior, centre));
        assert_true(
            interior_is_clear(interior, vec_step(centre, vec3(1, 0, 0), 0.5 * eye->radius), vec3(1, 0, 0)));
        assert_between(share_under_skin(flesh, interior, eye->bone), 0.98, 1);
        volumes[i] = mesh_volume(&flesh->skin);
    }
    assert_between(volumes[1] / volumes[0], 1.3, 2);
}

TEST(an_imported_body_gets_a_skin) {
    const Flesh *flesh = make_flesh(shared("models/rajagopal/rajagopal.osim"), "");
    check_sphere(&flesh->skin);
    assert_near(1010 * mesh_volume(&flesh->skin) / body_mass(flesh->model->body), 1, 0.15);
    for (int b = 1; b < flesh->model->skeleton->bone_count; b++)
        assert_true(flesh->covered[b]);
    check_no_webs(flesh, interior_create(scope, &flesh->skin), "ulna_r", "tibia_r");
}

TEST(makehumans_mesh_fits_the_human) {
    const Flesh *flesh = make_flesh(
        "human", scope_format(scope,
                              "skin: {file: %s, scale: 0.1, forward: z, pose: {shoulder_abduction_r: 42, "
                              "shoulder_abduction_l: 42, elbow_flexion_r: 45, elbow_flexion_l: 45, "
                              "hip_adduction_r: -7, hip_adduction_l: -7}}",
                              shared("skin/makehuman_body.obj")));
    print_message("%s\n", scope_take_note(scope));
    check_sphere(&flesh->skin);
    assert_int_equal(flesh->skin.vertex_count, 13380);
    const Interior *interior = interior_create(scope, &flesh->skin);
    for (int b = 1; b < flesh->model->skeleton->bone_count; b++) {
        bool by_the_mouth = flesh->bind->frames[b].origin.y > 1.55; // which the mesh leaves hollow
        assert_between(share_under_skin(flesh, interior, b), by_the_mouth ? 0.7 : 0.9, 1);
    }
    const Skinning *skinning = skinning_create(scope, flesh);
    check_follows(skinning, "humerus_r", "ulna_r");
    check_follows(skinning, "humerus_l", "ulna_l");
    check_follows(skinning, "femur_l", "tibia_l");
    check_follows(skinning, "tibia_r", "talus_r");
}

RUN_TESTS(CASE(fat_thickens_the_neck_and_leaves_the_eyes_open),
          CASE(the_humans_skin_holds_his_bones_and_his_mass), CASE(an_imported_body_gets_a_skin),
          CASE(makehumans_mesh_fits_the_human))
