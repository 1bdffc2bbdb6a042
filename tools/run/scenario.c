#include "tools/run/scenario.h"

#include "base/text.h"
#include "body/import/load.h"
#include "tools/run/events.h"

static void read_things(Scope *scope, Scenario *scenario, const Yml *root, Names *names) {
    scenario->props = props_read(scope, yml_find(root, "things"), scenario->duration, names);
    scenario->prop_count = names->count;
    scenario->radii = NEW(scope, double, names->count);
    bool free_things = false;
    for (int i = 0; i < names->count; i++) {
        const Prop *prop = &scenario->props[i];
        scenario->radii[i] = prop->shape.kind == COLLIDER_SPHERE ? prop->shape.size.x : 0;
        free_things |= prop->mass > 0;
    }
    scenario->contact =
        yml_choice_or(root, "contact", CONTACT_MODES,
                      scenario->ground || free_things ? CONTACT_ALL : (int)scenario->model->body->contact);
}

static void read_body(Scope *scope, Scenario *scenario, const Yml *root) {
    const Yml *name = yml_require(root, "body");
    scenario->model = model_load(scope, yml_text(name), name->place);
    scenario->set_free = scenario->ground && body_can_be_set_free(scenario->model->body);
    if (scenario->set_free && !scenario->open_loop)
        fail(scope, yml_find(root, "ground")->place,
             "on a ground this body is free, and no controller can balance it; add 'control: none' or "
             "'excitations'");
    if (scenario->set_free)
        scenario->model = model_load_free(scope, yml_text(name), scenario->ground, name->place);
}

static void note_unmet_ground(Scope *scope, const Scenario *scenario, const Yml *ground) {
    if (scenario->ground &&
        (!scenario->model->body->collider_names.count || scenario->contact != CONTACT_ALL))
        note(
            scope, ground->place,
            "warning: the body passes through the ground; give it 'colliders', and leave 'contact' at 'all'");
}

static void read_control(Scope *scope, Scenario *scenario, const Yml *root, const char *body) {
    const Yml *control = yml_find(root, "control"), *nets = yml_find(root, "nets");
    AgentSettings *settings = &scenario->settings;
    yml_allow(control, WORDS("voluntary", "reflex", "correction", "delay"));
    settings->drive = yml_choice_or(control, "voluntary", DRIVE_NAMES, DRIVE_NETS);
    settings->reflex = yml_flag_or(control, "reflex", true);
    settings->correction = yml_flag_or(control, "correction", true);
    settings->delay = yml_number_or(control, "delay", 0, LONGEST_DELAY, DEFAULT_DELAY);
    const char *folder = nets ? path_beside(scope, scenario->path, yml_text(nets))
                              : controller_bundled(scope, scenario->model);
    if (folder) {
        scenario->controller =
            controller_load(scope, scenario->model, folder, body, nets ? nets->place : NOWHERE);
        return;
    }
    const char *advice =
        scope_format(scope, "run 'sinew train %s -o DIR' and add 'nets: DIR'", shell_word(scope, body));
    if (settings->drive == DRIVE_NETS && yml_find(control, "voluntary"))
        fail(scope, yml_find(control, "voluntary")->place,
             "this body has no nets; %s, or use 'voluntary: inverse-dynamics'", advice);
    if (settings->drive == DRIVE_NETS) {
        note(scope, yml_find(root, "body")->place,
             "this body has no nets, so inverse dynamics stands in; for nets, %s", advice);
        settings->drive = DRIVE_INVERSE_DYNAMICS;
    }
    scenario->controller = controller_untrained(scope, scenario->model);
}

static bool is_open_loop(Scope *scope, const Yml *root) {
    const Yml *control = yml_find(root, "control"), *excitations = yml_find(root, "excitations");
    bool none = control && control->kind == YML_SCALAR && text_same(control->text, "none");
    if (excitations && control && !none)
        fail(scope, excitations->place, "'excitations' takes the place of 'control'; remove one");
    return none || excitations;
}

Scenario *scenario_load(Scope *scope, const char *name) {
    Scenario *scenario = NEW(scope, Scenario, 1);
    scenario->path = find_input(scope, "scenarios", name, NOWHERE);
    scenario->name = path_stem(scope, scenario->path);
    const Yml *root = yml_load(scope, scenario->path, SCENARIO_FORMAT, NOWHERE);
    if (!yml_find(root, "body") &&
        (yml_find(root, "bones") || yml_find(root, "import") || yml_find(root, "include")))
        fail(scope, root->place,
             "this looks like a body, not a scenario; name it under 'body' in a scenario file");
    yml_allow(root, WORDS("format", "body", "nets", "engine", "timestep", "duration", "seed", "control",
                          "excitations", "conditions", "things", "events", "record_forces", "record_bones",
                          "tissue", "ground", "contact"));
    const Yml *body = yml_require(root, "body"), *seed = yml_find(root, "seed"),
              *events = yml_find(root, "events");
    const Yml *excitations = yml_find(root, "excitations"), *timestep = yml_find(root, "timestep");
    scenario->duration = yml_number(yml_require(root, "duration"), CONTROL_PERIOD, LONGEST_RUN);
    scenario->seed = seed ? (uint64_t)yml_integer(seed, 0, 1LL << 53) : 1;
    scenario->settings = AGENT_DEFAULTS;
    scenario->settings.engine = yml_choice_or(root, "engine", ENGINE_NAMES, ENGINE_AUTO);
    scenario->open_loop = is_open_loop(scope, root);
    scenario->ground = ground_read(scope, yml_find(root, "ground"));
    read_body(scope, scenario, root);
    scenario->settings.timestep = timestep ? read_timestep(timestep) : timestep_for(scenario->model->body);

    if (excitations)
        scenario->excitations = excitations_read(scope, scenario->model, excitations, scenario->duration);
    scenario->regimen = (Regimen){.scope = scope, .model = scenario->model};
    regimen_read_conditions(&scenario->regimen, yml_find(root, "conditions"), 0);
    scenario->tissue = tissue_options_read(scope, scenario->model, yml_find(root, "tissue"));
    Names things = {0};
    read_things(scope, scenario, root, &things);
    note_unmet_ground(scope, scenario, yml_find(root, "ground"));
    events_read(scope, scenario, &things, events);
    regimen_sort(&scenario->regimen);
    // With conditions, forces cannot be found again from the activations.
    scenario->record_forces = yml_flag_or(root, "record_forces", false) || scenario->regimen.has_conditions;
    scenario->record_bones = yml_flag_or(root, "record_bones", false);
    if (!scenario->open_loop)
        read_control(scope, scenario, root,
                     bundled_path(scope, "bodies", body->text, ".yaml") ? body->text
                                                                        : scenario->model->body->path);
    return scenario;
}
