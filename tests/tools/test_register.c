#include "tests/support/scans.h"
#include "tools/registration/bone_names.h"

TEST(files_are_known_by_the_names_that_people_give_bones) {
    const Body *body = body_load(scope, "human", NOWHERE);
    static const char *const NAMES[][2] = {{"Femur Right", "femur_r"},
                                           {"l_tibia", "tibia_l"},
                                           {"vertebrae_L3", "l3"},
                                           {"cerv3", "c3"},
                                           {"Atlas", "c1"},
                                           {"rscapula", "scapula_r"},
                                           {"rib_left_10", "rib10_l"},
                                           {"rib10_L", "rib10_l"},
                                           {"thoracic12", "t12"},
                                           {"femur", NULL},
                                           {"hip_left", "pelvis"},
                                           {"clavicula_right", "clavicle_r"}};
    for (int i = 0; i < COUNT(NAMES); i++)
        assert_int_equal(bone_called(scope, body, NAMES[i][0]),
                         NAMES[i][1] ? names_exact(&body->bone_names, NAMES[i][1]) : -1);
}

// Each bone's scan lies in its own frame. The muscle's second point slides with the joint.
TEST(separate_bones_are_joined_again_at_their_new_size) {
    put("b.yaml",
        "format: 1\nperson: {height: 1.8, mass: 80}\nbones:\n"
        "  upper: {mass: 1, shapes: [{tube: [[0, 0, 0, 0.03], [0.02, -0.1, 0, 0.015], [0, -0.2, 0.02, "
        "0.02]]}]}\n"
        "  lower: {parent: upper, at: [0, -0.2, 0], mass: 1, inertia: [1, 1, 1], joint: {q: {axis: z}}}\n"
        "muscles:\n  m: {force: 100, fibre_length: 0.1, tendon_length: 0.1, path: [[upper, 0.03, 0, 0],\n"
        "    {bone: upper, point: [0.03, {coordinate: q, function: {spline: [[-90, -0.17], [0, -0.18], [90, "
        "-0.2]]}}, 0]}, [lower, 0.02, -0.02, 0]]}\n");
    const Model *model = model_load(scope, "b.yaml", NOWHERE);
    put_scan("upper.obj", &(KnownField){.stretch = {1.1, 1.1, 1.1}, .scanner = known_field(1).scanner},
             &bone_meshes(scope, model->skeleton)[1], FRAME_IDENTITY, false);
    assert_int_equal(sinew("register b.yaml upper.obj --unit mm --separate -o out").status, 0);
    const Body *body = model_load(scope, "out/body.yaml", NOWHERE)->body;
    assert_near(body->bones[2].in_parent.origin.y, -0.22, 0.002);
    assert_near(function_at(&body->muscles->path.points[1].moves[1].function, M_PI / 2).value, -0.22, 0.002);
    assert_near(body->muscles->fibre_length, 0.11, 0.002);
    put("out/body.yaml", "%s# mine\n", slurp("out/body.yaml"));
    assert_int_equal(sinew("register b.yaml upper.obj --unit mm -o out").status, 2);
}

RUN_TESTS(CASE(files_are_known_by_the_names_that_people_give_bones),
          CASE(separate_bones_are_joined_again_at_their_new_size))
