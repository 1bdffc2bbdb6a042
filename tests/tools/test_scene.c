#include "tests/support/support.h"
#include "tools/scene/scene.h"

// Positive only if the surface is closed and faces outward.
static double volume(const Mesh *mesh) {
    double sum = 0;
    for (int t = 0; t < mesh->triangle_count; t++) {
        const int *c = mesh->triangles[t].corners;
        sum += mat_determinant((Mat3){mesh->vertices[c[0]], mesh->vertices[c[1]], mesh->vertices[c[2]]}) / 6;
    }
    return sum;
}

TEST(a_sculpted_ellipsoid_has_its_volume) {
    Mesh mesh = sculpt(
        scope,
        &(Shape){.kind = SHAPE_ELLIPSOID, .frame = {MAT3_IDENTITY, {1, 2, 3}}, .size = {0.01, 0.04, 0.03}},
        1);
    assert_near(volume(&mesh) / (4 * M_PI / 3 * 0.01 * 0.04 * 0.03), 1, 0.08);
}

TEST(every_mesh_format_gives_the_same_tetrahedron) {
    static const int FACES[4][3] = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}};
    put("t.obj", "# a corner\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nv 0 0 1\r\nvn 0 0 1\r\nf 1//1 3//1 "
                 "2//1\r\nf 1 2 4\r\nf 1 4 3\r\nf -3 -2 -1\r\n");
    put("t.vtp", "<VTKFile><PolyData><Piece><Points><DataArray format='ascii'>0 0 0 1 0 0 0 1 0 0 0 "
                 "1</DataArray></Points>"
                 "<Polys><DataArray Name='connectivity'>0 1 3 0 3 2</DataArray><DataArray Name='offsets'>3 "
                 "6</DataArray></Polys>"
                 "<Strips><DataArray Name='connectivity'>0 2 1 3</DataArray><DataArray "
                 "Name='offsets'>4</DataArray></Strips>"
                 "</Piece></PolyData></VTKFile>");
    const char *text = "solid t\n";
    char binary[84 + 4 * 50] = {"solid but binary"};
    binary[80] = 4;
    for (int i = 0; i < 12; i++) {
        Vec3 v = vec_axis(FACES[i / 3][i % 3] - 1);
        text =
            scope_format(scope, "%s vertex %g %g %g\n%s", text, v.x, v.y, v.z, i % 3 == 2 ? "endloop\n" : "");
        memcpy(binary + 84 + i / 3 * 50 + 12 * (1 + i % 3), (float[]){(float)v.x, (float)v.y, (float)v.z},
               12);
    }
    put("t.STL", "%s", text);
    put_bytes("b.stl", binary, sizeof binary);
    for (const char *const *name = WORDS("t.obj", "t.vtp", "t.STL", "b.stl"); *name; name++) {
        Mesh mesh = mesh_read(scope, *name);
        assert_int_equal(mesh.triangle_count, 4);
        assert_near(volume(&mesh), 1.0 / 6, 1e-12);
    }
}

TEST(missing_and_broken_meshes_get_plain_shapes_and_one_warning) {
    put("broken.obj", "v 0 0 0\nf 1 2 3\n");
    put("b.yaml", "format: 1\nbones:\n  a: {mass: 1, shapes: [{mesh: one.vtp}]}\n  b: {mass: 1, shapes: "
                  "[{mesh: two.vtp}]}\n"
                  "  c: {mass: 1, shapes: [{mesh: broken.obj}]}\n");
    const Mesh *meshes = bone_meshes(scope, model_load(scope, "b.yaml", NOWHERE)->skeleton);
    for (int b = 1; b <= 3; b++)
        assert_true(volume(&meshes[b]) > 0);
    assert_contains(scope_take_note(scope), "broken.obj:2");
    assert_contains(scope_take_note(scope), "one.vtp, two.vtp");
    assert_null(scope_take_note(scope));
}

TEST(a_long_motion_is_thinned_but_keeps_its_end) {
    const Model *model = model_load(scope, put("b.yaml", "format: 1\nbones: {a: {mass: 1}}\n"), NOWHERE);
    Scene *scene = scene_create(scope, model, "long", 400000, NULL, 0);
    Moment moment = {.pose = pose_create(scope, model->skeleton)};
    for (int row = 0; row < 400000; row++) {
        moment.time = row * 0.01;
        scene_add(scene, &moment);
    }
    assert_between(scene->frame_count, 40000, 90000);
    assert_near(scene->times[scene->frame_count - 1], 3999.99, 1e-3);
}

RUN_TESTS(CASE(a_sculpted_ellipsoid_has_its_volume), CASE(every_mesh_format_gives_the_same_tetrahedron),
          CASE(missing_and_broken_meshes_get_plain_shapes_and_one_warning),
          CASE(a_long_motion_is_thinned_but_keeps_its_end))
