// `sinew train --effector` and `--hold`.
#include "base/text.h"
#include "body/import/setup.h"
#include "tools/cli/training_cli.h"
#include "training/sampling/weakness.h"

#include <string.h>

// A bone's origin is its joint. Where its centre of mass is this many metres from there, the user may well
// have meant its far end.
static const double LONG_BONE = 0.06;

static Vec3 read_point(Scope *scope, const char *text, const char *whole) {
    double values[3];
    for (int i = 0; i < 3; i++) {
        size_t length = strcspn(text, ",");
        if (!text_number(text_trim(scope_text(scope, text, length)), &values[i]) ||
            !(fabs(values[i]) <= LONGEST) || (text[length] == ',') != (i < 2))
            fail(scope, NOWHERE,
                 "in '--effector %s', the point should be three numbers in metres, such as @0,-0.2,0.05",
                 whole);
        text += length + (i < 2);
    }
    return vec_from(values);
}

static NamedEffector read_effector(Scope *scope, const Body *body, const char *text) {
    const char *equals = strchr(text, '='), *at = equals ? equals + strcspn(equals, "@") : NULL;
    if (!equals || equals == text || at == equals + 1)
        fail(scope, NOWHERE, "--effector takes a name and a bone, such as foot=toes_r, not '%s'", text);
    const Bone *bone = &body->bones[names_require(
        scope, &body->bone_names, text_trim(scope_text(scope, equals + 1, (size_t)(at - equals - 1))), "bone",
        NOWHERE)];
    NamedEffector named = {text_trim(scope_text(scope, text, (size_t)(equals - text))), bone->name,
                           *at ? read_point(scope, at + 1, text) : vec3(0, 0, 0)};
    if (!*at && !text_same(named.name, "head") && vec_length(bone->centre) > LONG_BONE)
        note(scope, NOWHERE,
             "'%s' is at the origin of '%s'; for another point, such as its centre of mass, give "
             "%s=%s@%.2g,%.2g,%.2g",
             named.name, bone->name, named.name, bone->name, bone->centre.x, bone->centre.y, bone->centre.z);
    return named;
}

static void lock(Scope *scope, Setup *setup, const Skeleton *skeleton, int dof) {
    const char *name = skeleton_coordinate(skeleton, dof)->name;
    for (int i = 0; i < setup->locked_count; i++)
        if (setup->locked[i] == name)
            return;
    *APPEND(scope, setup->locked, setup->locked_count) = name;
}

static void hold(Scope *scope, Setup *setup, const Skeleton *skeleton, const char *name) {
    int bone = names_require(scope, &skeleton->body->bone_names, name, "bone", NOWHERE);
    for (int m = skeleton->links[bone].last_mobility; m >= 0; m = skeleton->mobilities[m].parent)
        lock(scope, setup, skeleton, skeleton->mobilities[m].dof);
}

// A joint that no muscle crosses is left free if it carries an effector, since the user should then choose
// what to hold.
static bool lock_idle_joints(Scope *scope, Setup *setup, const Model *model) {
    const Weakness *weaknesses = find_weaknesses(scope, model);
    int before = setup->locked_count;
    for (Weakness kind = WEAKNESS_UNCROSSED; kind < WEAKNESS_OVERLOADED; kind++) {
        int first = setup->locked_count;
        for (int d = 0; d < model->skeleton->dof_count; d++)
            if (weaknesses[d] == kind && (kind != WEAKNESS_UNCROSSED || !model->limbs->moves[d]))
                lock(scope, setup, model->skeleton, d);
        if (setup->locked_count > first)
            note(scope, NOWHERE, "locking these, since %s: %s", WEAKNESS_CAUSES[kind],
                 join_names(scope, setup->locked + first, setup->locked_count - first));
    }
    return setup->locked_count > before;
}

const Model *model_with_options(const Arguments *arguments, const Model *model) {
    Scope *scope = arguments->scope;
    int effector_count, hold_count;
    const char *const *effectors = option_texts(arguments, "effector", &effector_count);
    const char *const *holds = option_texts(arguments, "hold", &hold_count);
    if (!effector_count && !hold_count)
        return model;
    Setup *setup = NEW(scope, Setup, 1);
    Names names = {0};
    for (int i = 0; i < effector_count; i++) {
        NamedEffector named = read_effector(scope, model->body, effectors[i]);
        names_add(scope, &names, named.name, "effector", NOWHERE);
        *APPEND(scope, setup->effectors, setup->effector_count) = named;
    }
    for (int i = 0; i < hold_count; i++)
        hold(scope, setup, model->skeleton, holds[i]);
    const Model *held = model_set_up(scope, model, setup);
    return lock_idle_joints(scope, setup, held) ? model_set_up(scope, model, setup) : held;
}
