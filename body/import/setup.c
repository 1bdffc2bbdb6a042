#include "body/import/setup.h"

#include "base/text.h"
#include "body/import/load.h"

static const char *copy_of(Scope *scope, const char *text) {
    return scope_format(scope, "%s", text);
}

const Setup *setup_read(Scope *scope, const Yml *node) {
    yml_allow(node, WORDS("effectors", "locked"));
    const Yml *effectors = yml_find(node, "effectors"), *locked = yml_find(node, "locked");
    Setup *setup = NEW(scope, Setup, 1);
    setup->place = (Place){copy_of(scope, node->place.file), node->place.line};
    for (int i = 0; i < yml_map(effectors); i++) {
        const Yml *item = &effectors->items[i];
        yml_allow(item, WORDS("bone", "point"));
        *APPEND(scope, setup->effectors, setup->effector_count) =
            (NamedEffector){copy_of(scope, item->key), copy_of(scope, yml_text(yml_require(item, "bone"))),
                            yml_vec3(yml_require(item, "point"), LONGEST)};
    }
    for (int i = 0; i < yml_list(locked); i++)
        *APPEND(scope, setup->locked, setup->locked_count) = copy_of(scope, yml_text(&locked->items[i]));
    return setup;
}

void setup_apply(Scope *scope, const Setup *setup, Body *body) {
    body->setup = setup;
    for (int i = 0; i < setup->effector_count; i++) {
        const NamedEffector *named = &setup->effectors[i];
        int index = names_find(&body->effector_names, named->name);
        Effector *effector =
            index < 0 ? body_add_effector(scope, body, named->name, setup->place) : &body->effectors[index];
        effector->bone = names_require(scope, &body->bone_names, named->bone, "bone", setup->place);
        effector->point = named->point;
        effector->gazes = text_same(named->name, "head");
    }
    for (int i = 0; i < setup->locked_count; i++)
        body->coordinates[names_require(scope, &body->coordinate_names, setup->locked[i], "coordinate",
                                        setup->place)]
            .locked = true;
}

const Model *model_set_up(Scope *scope, const Model *model, const Setup *setup) {
    Body named = *model->body;
    named.setup = setup;
    return model_compile(scope, body_load_again(scope, &(Model){.body = &named}));
}
