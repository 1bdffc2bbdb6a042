#include "control/locomotion/gait_controller.h"

#include "base/text.h"
#include "body/import/load.h"
#include "control/voluntary/controller.h"

const char *const GROUP_NAMES[] = {"right-leg", "left-leg", "waist", NULL};

static const char *const KEYS[] = {"format", "body", "training", "figures", "tuning", "nets", "end", NULL};
const SkillFile GAIT_SKILL = {"walk", GAIT_FILE, GAIT_FORMAT, KEYS, "this gait belongs"};

static void read_parameters(const Yml *node, const GaitParameter *parameters, GaitTuning *tuning) {
    const char **names = NULL;
    int count = 0;
    for (const GaitParameter *p = parameters; p->name; p++)
        *APPEND(node->scope, names, count) = p->name;
    *APPEND(node->scope, names, count) = NULL;
    yml_allow(node, names);
    for (const GaitParameter *p = parameters; p->name; p++) {
        const Yml *value = yml_require(node, p->name);
        int size = gait_parameter_size(p);
        if (size > 1)
            yml_numbers(value, (double[GAIT_STYLES]){0}, size, LARGEST);
        for (int i = 0; i < size; i++)
            *gait_parameter_in(tuning, p, i) =
                yml_number(size > 1 ? &value->items[i] : value, p->low, p->high);
    }
}

static GroupNet read_net(Scope *scope, const Yml *node, const char *folder, const MuscleGroup *group) {
    const Yml *scales = yml_require(node, "scales");
    GroupNet net = {.net = net_load(scope, node, folder, 3 * group->dof_count, group->muscle_count)};
    yml_numbers(scales, net.scales, group->dof_count, LARGEST);
    for (int i = 0; i < group->dof_count; i++)
        yml_number(&scales->items[i], 1e-9, LARGEST);
    return net;
}

GaitController *gait_controller_untrained(Scope *scope, const Biped *biped) {
    Scope *scratch = scope_child(scope);
    GaitController *controller = NEW(scope, GaitController, 1);
    controller->biped = biped;
    read_parameters(
        yml_require(skill_file_read(scratch, &GAIT_SKILL, path_bundled(scratch, "nets/human"), NOWHERE),
                    "tuning"),
        GAIT_PARAMETERS, &controller->tuning);
    scope_destroy(scratch);
    return controller;
}

GaitController *gait_controller_load(Scope *scope, const Biped *biped, const Model *model, const char *folder,
                                     const char *body, Place named_at) {
    Scope *scratch = scope_child(scope);
    const Yml *root = skill_file_load(scratch, &GAIT_SKILL, model_identity(model), folder, body, named_at);
    GaitController *controller = NEW(scope, GaitController, 1);
    controller->biped = biped;
    read_parameters(yml_require(root, "tuning"), GAIT_PARAMETERS, &controller->tuning);
    for (int g = 0; g < MUSCLE_GROUPS; g++)
        if (biped->groups[g].muscle_count)
            controller->nets[g] = read_net(scope, yml_require(yml_require(root, "nets"), GROUP_NAMES[g]),
                                           folder, &biped->groups[g]);
    scope_advise(scope, NULL);
    scope_destroy(scratch);
    return controller;
}

void gait_controller_follow(Scope *scope, GaitController *controller, bool is_bundled) {
    Scope *scratch = scope_child(scope);
    const Yml *root =
        yml_load(scratch, path_bundled(scratch, "nets/human/following.yaml"), GAIT_FORMAT, NOWHERE);
    read_parameters(yml_require(root, "following"), FOLLOWING_PARAMETERS, &controller->tuning);
    if (is_bundled)
        read_parameters(yml_require(root, "tuning"), GAIT_PARAMETERS, &controller->tuning);
    scope_destroy(scratch);
}

const char *gait_controller_bundled(Scope *scope, const Model *model) {
    const char *folder = bundled_path(scope, "nets", model->body->name, "");
    return folder && model_has_hash(model, stored_body_hash(scope, folder, GAIT_FILE)) ? folder : NULL;
}
