#include "tests/support/skin.h"

#include "tests/support/support.h"

Flesh *make_flesh(const char *body, const char *tissue) {
    const Model *model = model_load(scope, body, NOWHERE);
    SkinSettings settings = skin_settings_read(
        scope, model, yml_load(scope, put("tissue.yaml", "format: 1\n%s\n", tissue), 1, NOWHERE));
    return flesh_create(scope, model, &settings);
}

void check_sphere(const Mesh *mesh) {
    Fans fans = mesh_fans(scope, mesh);
    for (int v = 0; v < mesh->vertex_count; v++)
        EACH_WEDGE(w, &fans, v) {
            assert_ptr_equal(fans_find(&fans, v, w->next), w);
            assert_non_null(fans_find(&fans, w->next, v));
        }
    assert_int_equal(2 * mesh->vertex_count - mesh->triangle_count, 4);
    assert_int_equal(mesh_closed(scope, mesh, "skin").triangle_count, mesh->triangle_count);
    assert_true(mesh_volume(mesh) > 0);
}

double share_under_skin(const Flesh *flesh, const Interior *interior, int bone) {
    const Mesh *mesh = &flesh->bones[bone];
    int inside = 0, count = 0;
    for (int v = 0; v < mesh->vertex_count; v += 5, count++)
        inside += interior_holds(interior, frame_apply(&flesh->bind->frames[bone], mesh->vertices[v]));
    return (double)inside / count;
}

int bone_named(const Flesh *flesh, const char *name) {
    return names_require(scope, &flesh->model->body->bone_names, name, "bone", NOWHERE);
}
