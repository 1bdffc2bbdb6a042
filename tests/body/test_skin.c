// Bellies, generated skins, skinning, and the checks on a user's mesh.
#include "body/tissue/bellies.h"
#include "tests/support/skin.h"
#include "tests/support/support.h"

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
#define FACES "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"

// Runs a statement that uses `trial` as its scope, and expects it to be refused in these words.
#define assert_refused(statement, words)                                                                     \
    do {                                                                                                     \
        Scope *trial = scope_trial(scope);                                                                   \
        if (!CATCH(trial)) {                                                                                 \
            statement;                                                                                       \
            assert_true(!"refused");                                                                         \
        }                                                                                                    \
        assert_contains(scope_error(trial), words);                                                          \
    } while (0)

static Mesh read_closed(Scope *in, const char *text) {
    Mesh mesh = mesh_read(in, put("mesh.obj", "%s", text));
    return mesh_closed(in, &mesh, "mesh.obj");
}

TEST(a_contour_is_a_sphere_even_of_a_ring) {
    Field field = field_create(scope, box_include(BOX_EMPTY, vec3(0, 0, 0), 0.15), 0.005, 0.02);
    for (int i = 0; i < 90; i++)
        field_add_ball(&field, vec3(0.08 * cos(4 * i * DEGREE), 0.08 * sin(4 * i * DEGREE), 0), 0.03, 0.02);
    Mesh contour = field_contour(scope, &field), mesh = field_remesh(scope, &field, &contour, 0.01);
    check_sphere(&contour);
    check_sphere(&mesh);
    assert_true(mesh.vertex_count < contour.vertex_count / 2);
    assert_near(mesh_volume(&mesh) / (2 * square(M_PI * 0.03) * 0.08), 1, 0.06);
}

TEST(a_belly_has_its_muscles_volume) {
    const Model *model = model_load(scope, "arm", NOWHERE);
    const Pose *rest = pose_create(scope, model->skeleton);
    double made = 0, wanted = 0;
    for (int m = 0; m < model->body->muscle_names.count; m++) {
        Belly belly = belly_create(scope, model, rest, m);
        Mesh surface = {0};
        belly_add_surface(scope, &surface, &belly);
        check_sphere(&surface);
        assert_true(belly.points[belly.count - 1].tendon && !belly.points[belly.count * 2 / 5].tendon);
        made += mesh_volume(&surface);
        wanted += belly_volume(&model->body->muscles[m]);
    }
    assert_between(made / wanted, 0.8, 1); // an octagon has 0.9 of its circle's area
}

static void check_skinning(const Flesh *flesh) {
    const Skinning *skinning = skinning_create(scope, flesh);
    const Mesh *skin = &flesh->skin;
    Frame *moves = NEW(scope, Frame, flesh->model->skeleton->bone_count);
    Mesh moved = *skin;
    moved.vertices = NEW(scope, Vec3, skin->vertex_count);
    skinning_moves(skinning, flesh->bind, moves);
    skinning_apply(skinning, moves, moved.vertices);
    for (int v = 0; v < skin->vertex_count; v++)
        assert_between(vec_distance(moved.vertices[v], skin->vertices[v]), 0, 1e-6);

    const Pose *rest = pose_create(scope, flesh->model->skeleton);
    skinning_moves(skinning, rest, moves);
    skinning_apply(skinning, moves, moved.vertices);
    Flesh posed = *flesh;
    posed.bind = rest;
    const Interior *interior = interior_create(scope, &moved);
    assert_between(share_under_skin(&posed, interior, bone_named(flesh, "hand_r")), 0.99, 1);
    assert_between(share_under_skin(&posed, interior, bone_named(flesh, "humerus_r")), 0.99, 1);
    for (const Triangle *t = skin->triangles; t < skin->triangles + skin->triangle_count; t++) {
        int a = t->corners[0], b = t->corners[1];
        assert_between(vec_distance(moved.vertices[a], moved.vertices[b]) /
                           vec_distance(skin->vertices[a], skin->vertices[b]),
                       0, 2);
    }
}

TEST(the_arms_skin_covers_the_arm_and_follows_it) {
    const Flesh *flesh = make_flesh("arm", "");
    check_sphere(&flesh->skin);
    const Interior *interior = interior_create(scope, &flesh->skin);
    for (int b = bone_named(flesh, "humerus_r"); b <= bone_named(flesh, "hand_r"); b++)
        assert_between(share_under_skin(flesh, interior, b), 0.999, 1);
    assert_between(share_under_skin(flesh, interior, bone_named(flesh, "scapula_r")), 0.9, 1);
    assert_false(flesh->covered[bone_named(flesh, "pelvis")]);
    assert_int_equal(flesh->belly_count, flesh->model->body->muscle_names.count);
    for (int v = 0; v < flesh->muscles.vertex_count; v++)
        assert_true(interior_holds(interior, flesh->muscles.vertices[v]));
    check_skinning(flesh);
}

TEST(meshes_work_as_exporters_save_them) {
    const char *texts[] = {
        CORNERS FACES,
        CORNERS "f 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n",                                   // inside out
        CORNERS "f 1 2 3\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",                                   // one face turned
        CORNERS "v 1 0 0\nv 0 1.000001 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 5 6 7\n", // a seam
        CORNERS "v 9 9 9\n" FACES "f 1 1 2\n",                                            // litter
        CORNERS FACES "v 2 0 0\nv 2.1 0 0\nv 2 0.1 0\nf -3 -2 -1\n",                      // an eyelash
        CORNERS "f 1/1/1 3//1 \\\r\n 2/1 # base\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
        "v 0 0 0\rv 1 0 0\rv 0 1 0\rv 0 0 1\rf 1 3 2\rf 1 2 4\rf 1 4 3\rf 2 3 4\r",
    };
    for (int i = 0; i < COUNT(texts); i++) {
        Mesh mesh = read_closed(scope, texts[i]);
        check_sphere(&mesh);
        assert_near(mesh_volume(&mesh), 1.0 / 6, 1e-5);
    }
}

TEST(broken_meshes_are_refused) {
    assert_refused(read_closed(trial, ""), "no faces");
    assert_refused(read_closed(trial, "v 0 0 0\nv nan 0 0\n"), "mesh.obj:2: a vertex is not a finite point");
    assert_refused(read_closed(trial, CORNERS "f 1 3 x\n"), "mesh.obj:5: a face");
    assert_refused(read_closed(trial, CORNERS "f 1 3 2\nf 1 2 4\nf 1 4 3\n"), "open: 3 edges");
    assert_refused(read_closed(trial, CORNERS FACES "v 1 -1 -1\nf 1 2 5\n"), "3 faces share an edge");
    assert_refused(read_closed(trial, CORNERS "f 1 2 3\nf 1 3 2\n"), "flat");
    assert_refused(read_closed(trial, CORNERS FACES CORNERS "f 5 7 6\nf 5 6 8\nf 5 8 7\nf 6 7 8\n"),
                   "2 separate pieces");
}

static SkinSettings read_settings(Scope *in, const Model *model, const char *text) {
    return skin_settings_read(in, model,
                              yml_load(in, put("tissue.yaml", "format: 1\n%s\n", text), 1, NOWHERE));
}

TEST(wrong_settings_are_refused) {
    const Model *arm = model_load(scope, "arm", NOWHERE);
    put("a.obj", CORNERS FACES);
    assert_refused(read_settings(trial, arm, "fat: 10"), "in metres");
    assert_refused(read_settings(trial, arm, "skin: b.obj"), "no file");
    assert_refused(read_settings(trial, arm, "skin: {file: a.obj, scael: 1}"), "scale");
    assert_refused(read_settings(trial, arm, "skin: {file: a.obj, forward: -y}"), "two different axes");
    assert_refused(read_settings(trial, arm, "skin: {file: a.obj, pose: {elbow_flexion: 3}}"),
                   "elbow_flexion_r");
    assert_refused(read_settings(trial, arm, "skin: {file: a.obj, pose: {clavicle_elevation_r: 3}}"),
                   "locked");
}

// The body's own skin stands for a user's, saved in centimetres with z up.
TEST(a_mesh_is_placed_by_its_scale_and_axes_or_refused) {
    const Flesh *flesh = make_flesh("arm", "");
    const Mesh *own = &flesh->skin;
    Mesh saved = {0}, far = {0}, other = read_closed(scope, CORNERS FACES);
    Mat3 turn = {{0, -1, 0}, {0, 0, 1}, {-1, 0, 0}};
    mesh_add(scope, &saved, own, vec3(100, 100, 100), (Frame){turn, {0, 0, 0}});
    mesh_add(scope, &far, &saved, vec3(1, 1, 1), (Frame){MAT3_IDENTITY, {5000, 0, 0}});
    const SkinSettings right = read_settings(
        scope, flesh->model, "skin: {file: mesh.obj, scale: 0.01, forward: -y, up: +Z, fit: false}");
    Mesh placed = skin_fit(scope, flesh, own, &saved, &right);
    for (int v = 0; v < own->vertex_count; v++)
        assert_between(vec_distance(placed.vertices[v], own->vertices[v]), 0, 1e-9);
    assert_contains(scope_take_note(scope), "0.0% sticks out");

    SkinSettings unscaled = right, unturned = right, small = right;
    unscaled.scale = 1;
    unturned.axes = MAT3_IDENTITY;
    small.scale = 0.008;
    assert_refused(skin_fit(trial, flesh, own, &saved, &unscaled), "0.01, if it is in centimetres");
    assert_refused(skin_fit(trial, flesh, own, &saved, &unturned), "forward: -y, up: z");
    assert_refused(skin_fit(trial, flesh, own, &saved, &small), "lies outside the mesh");
    assert_refused(skin_fit(trial, flesh, own, &far, &right), "50 m from the body");
    assert_refused(skin_fit(trial, flesh, own, &other, &right), "not shaped like the body");
}

RUN_TESTS(CASE(a_contour_is_a_sphere_even_of_a_ring), CASE(a_belly_has_its_muscles_volume),
          CASE(the_arms_skin_covers_the_arm_and_follows_it), CASE(meshes_work_as_exporters_save_them),
          CASE(broken_meshes_are_refused), CASE(wrong_settings_are_refused),
          CASE(a_mesh_is_placed_by_its_scale_and_axes_or_refused))
