#include "tools/run/tissue_options.h"

TissueOptions *tissue_options_read(Scope *scope, const Model *model, const Yml *node) {
    if (!node || (node->kind == YML_SCALAR && !yml_flag(node)))
        return NULL;
    const Yml *map = node->kind == YML_SCALAR ? NULL : node;
    yml_allow(map, WORDS("tets", "obj", "inertia", "fat", "skin", "surface"));
    const Yml *tets = yml_find(map, "tets"), *surface = yml_find(map, "surface");
    for (const char *const *key = WORDS("tets", "inertia", "fat", "skin"); *key && surface; key++)
        if (yml_find(map, *key))
            fail(scope, yml_find(map, *key)->place,
                 "a learned 'surface' takes the place of the simulated tissue; remove it or '%s'", *key);
    TissueOptions *options = NEW(scope, TissueOptions, 1);
    *options = (TissueOptions){
        .settings = {.tets = tets ? (int)yml_integer(tets, LEAST_TETS, MOST_TETS) : USUAL_TETS,
                     .inertia = yml_flag_or(map, "inertia", false)},
        .skin = skin_settings_read(scope, model, map),
        .obj = yml_flag_or(map, "obj", false)};
    if (surface)
        options->surface = surface_read(
            scope, model, path_beside(scope, surface->place.file, yml_text(surface)), surface->place);
    return options;
}
