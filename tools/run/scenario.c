#include "tools/run/scenario.h"

#include "base/text.h"
#include "body/import/load.h"
#include "tools/film/group.h"
#include "tools/run/characters.h"
#include "tools/run/events.h"

#include <string.h>

enum { MOST_SCRIPTS = 100 };
// An agent may give these for itself, or take the scenario's.
#define SHARED_KEYS "body", "nets", "engine", "control", "excitations", "conditions", "contact"

// One agent's keys.
typedef struct {
    const Yml *root;
    const Yml *own; // the root, if the scenario has no 'agents'
} Keys;

// The agent's own map if it has either key, and else the scenario's.
static const Yml *holder_of(Keys keys, const char *key, const char *other) {
    return yml_find(keys.own, key) || yml_find(keys.own, other) ? keys.own : keys.root;
}

static const Yml *body_of(Keys keys) {
    return yml_require(holder_of(keys, "body", "body"), "body");
}

static const Yml *nets_of(Keys keys) {
    return yml_find(holder_of(keys, "nets", "body"), "nets");
}

static bool is_open_loop(const Yml *holder) {
    const Yml *control = yml_find(holder, "control"), *excitations = yml_find(holder, "excitations");
    bool none = control && control->kind == YML_SCALAR && text_same(control->text, "none");
    if (excitations && control && !none)
        fail(holder->scope, excitations->place, "'excitations' takes the place of 'control'; remove one");
    return none || excitations;
}

static Character *load_character(Scope *scope, const Scenario *scenario, Keys keys, const Script *script) {
    const Yml *tissue = yml_find(keys.root, "tissue");
    return scenario_character(scope, scenario, script, body_of(keys), nets_of(keys),
                              tissue && tissue->kind == YML_MAP ? yml_find(tissue, "surface") : NULL);
}

static bool same_text(const Yml *a, const Yml *b) {
    return a && b ? strcmp(yml_text(a), yml_text(b)) == 0 : a == b;
}

// An earlier agent's character, if that has the same body and nets; or NULL.
static Character *find_character(const Scenario *scenario, Keys keys, const Script *script) {
    const Yml *agents = yml_find(keys.root, "agents");
    for (const Script *earlier = scenario->scripts; earlier < script; earlier++) {
        Keys theirs = {keys.root, &agents->items[earlier - scenario->scripts]};
        if (earlier->settings.open_loop == script->settings.open_loop &&
            (!scenario->ground || earlier->detail == script->detail) &&
            same_text(body_of(theirs), body_of(keys)) && same_text(nets_of(theirs), nets_of(keys)))
            return earlier->character;
    }
    return NULL;
}

// Returns whether there are nets, if they are wanted. `is_first` is whether no earlier agent has its
// character.
static bool check_nets(Keys keys, const Yml *control, const Script *script, bool is_gait, bool is_first) {
    Scope *scope = keys.root->scope;
    const char *lack = is_gait ? "no nets for walking" : "no nets";
    if (script->settings.drive != DRIVE_NETS ||
        (is_gait ? script->character->gait->nets->net != NULL : script->controller->region_count > 0))
        return true;
    const char *advice = training_advice(scope, body_of(keys), script->model, is_gait ? " --skill walk" : "");
    if (yml_find(control, "voluntary"))
        fail(scope, yml_find(control, "voluntary")->place,
             "this body has %s; %s, or use 'voluntary: inverse-dynamics'", lack, advice);
    if (is_first)
        note(scope, body_of(keys)->place, "this body has %s, so inverse dynamics stands in; for nets, %s",
             lack, advice);
    return false;
}

static void read_control(Keys keys, const Yml *control, Script *script, bool is_first) {
    AgentSettings *settings = &script->settings;
    const Yml *noise = yml_find(control, "noise");
    bool stands = script->character->gait;
    yml_allow(control, WORDS("voluntary", "reflex", "correction", "delay", "noise"));
    settings->drive = yml_choice_or(control, "voluntary", DRIVE_NAMES, DRIVE_NETS);
    settings->reflex = yml_flag_or(control, "reflex", true);
    settings->correction = yml_flag_or(control, "correction", true);
    settings->delay = yml_number_or(control, "delay", 0, LONGEST_DELAY, DEFAULT_DELAY);
    settings->noise = yml_number_or(control, "noise", 0, 100, 1);
    if (noise && !stands)
        fail(noise->scope, noise->place,
             "'noise' is in the senses of balance, and this body does not stand; remove it");
    if (stands && (settings->drive == DRIVE_NONE || !settings->reflex))
        fail(control->scope, control->place,
             "a body cannot stand without its voluntary layer and its reflexes; keep both, or use 'control: "
             "none'");
    bool gait = stands && check_nets(keys, control, script, true, is_first),
         upper = script->controller && check_nets(keys, control, script, false, is_first);
    if (!gait && !upper)
        settings->drive = DRIVE_INVERSE_DYNAMICS;
}

static void require_full_detail(const Script *script, const Yml *node) {
    if (node && script->detail != SINEW_DETAIL_FULL)
        fail(node->scope, node->place, "'%s' needs muscles throughout; give '%s' 'detail: full'", node->key,
             script->name);
}

static void read_place(Keys keys, Script *script) {
    const Yml *own = keys.own, *autonomous = yml_find(own, "autonomous"),
              *detail = yml_find(holder_of(keys, "detail", "detail"), "detail");
    Character *character = script->character;
    Vec3 at = yml_vec3(yml_require(own, "at"), LONGEST);
    bool can_look = character->head >= 0 && script->controller;
    script->root = (sinew_root){{at.x, at.y, at.z}, DEGREE * yml_number_or(own, "heading", -720, 720, 0)};
    script->settings.autonomous = yml_flag_or(own, "autonomous", can_look);
    if (script->settings.autonomous && !can_look)
        fail(own->scope, autonomous->place,
             "an autonomous agent needs a head and a controller; remove the key");
    if (script->settings.open_loop && script->detail != SINEW_DETAIL_FULL)
        fail(own->scope, detail->place, "an open loop needs muscles throughout; give '%s' 'detail: full'",
             script->name);
    if ((script->settings.autonomous || script->detail != SINEW_DETAIL_FULL) && !character->has_levels)
        character_add_levels(character, NULL, NULL);
    if (script->detail != SINEW_DETAIL_KINEMATIC && !character->levels[script->detail].model)
        fail(own->scope, detail->place, "'%s' has no stand-in for that level of detail; use 'full'",
             script->model->body->name);
}

static void read_contact(const Scenario *scenario, Keys keys, Script *script) {
    bool free_things = false;
    for (int i = 0; i < scenario->prop_count; i++)
        free_things |= scenario->props[i].mass > 0;
    const Yml *holder = holder_of(keys, "contact", "contact");
    const Body *body = script->model->body;
    bool on_floor = scenario->ground || script->character->gait;
    require_full_detail(script, yml_find(keys.own, "contact"));
    script->settings.in_island = script->detail == SINEW_DETAIL_FULL;
    script->settings.contact = yml_choice_or(holder, "contact", CONTACT_MODES,
                                             on_floor || free_things ? CONTACT_ALL : (int)body->contact);
    if (scenario->ground && script->settings.in_island &&
        (!body->collider_names.count || script->settings.contact != CONTACT_ALL))
        note(
            holder->scope, yml_find(keys.root, "ground")->place,
            "warning: the body passes through the ground; give it 'colliders', and leave 'contact' at 'all'");
}

// Several agents run on joint-space unless they say otherwise.
static void read_script(Scope *scope, const Scenario *scenario, Keys keys, Script *script) {
    const Yml *loop = holder_of(keys, "control", "excitations"), *excitations = yml_find(loop, "excitations"),
              *conditions = yml_find(holder_of(keys, "conditions", "conditions"), "conditions");
    script->settings = AGENT_DEFAULTS;
    script->settings.engine = yml_choice_or(holder_of(keys, "engine", "engine"), "engine", ENGINE_NAMES,
                                            script->name ? ENGINE_JOINT_SPACE : ENGINE_AUTO);
    script->settings.open_loop = is_open_loop(loop);
    script->detail =
        yml_choice_or(holder_of(keys, "detail", "detail"), "detail", DETAIL_NAMES, SINEW_DETAIL_FULL);
    if (script->detail == SINEW_DETAIL_LEGS)
        fail(scope, yml_find(holder_of(keys, "detail", "detail"), "detail")->place,
             "'legs' is for crowds; in a scenario, a body at full detail walks if you add 'ground: true'");
    Character *shared = find_character(scenario, keys, script);
    script->character = shared ? shared : load_character(scope, scenario, keys, script);
    script->model = script->character->model;
    script->controller = script->character->levels[SINEW_DETAIL_FULL].controller;
    if (script->name)
        read_place(keys, script);
    if (!script->settings.open_loop)
        read_control(keys, yml_find(loop, "control"), script, !shared);
    if (excitations)
        script->excitations = excitations_read(scope, &script->model->body->muscle_names, script->model,
                                               excitations, scenario->duration);
    read_contact(scenario, keys, script);
    require_full_detail(script, conditions);
    script->regimen = (Regimen){.scope = scope, .model = script->model};
    regimen_read_conditions(&script->regimen, conditions, 0);
}

// Agents that may touch share the shortest of their timesteps.
static void set_timesteps(Scenario *scenario, const Yml *timestep) {
    double shortest = timestep ? read_timestep(timestep) : INFINITY;
    for (const Script *script = scenario->scripts;
         !timestep && script < scenario->scripts + scenario->script_count; script++)
        shortest = script->settings.in_island ? fmin(shortest, timestep_for(script->model->body)) : shortest;
    for (Script *script = scenario->scripts; script < scenario->scripts + scenario->script_count; script++)
        script->settings.timestep = timestep || script->settings.in_island ? shortest : 0;
}

static void read_scripts(Scope *scope, Scenario *scenario, const Yml *root) {
    const Yml *agents = yml_find(root, "agents"), *detail = yml_find(root, "detail"),
              *tissue = yml_find(root, "tissue");
    if (agents && (yml_map(agents) < 1 || agents->count > MOST_SCRIPTS))
        fail(scope, agents->place, "give from 1 to %d agents, such as 'first: {at: [0, 0, 0]}'",
             MOST_SCRIPTS);
    if (agents && tissue)
        fail(scope, tissue->place, "'tissue' cannot go with 'agents'; remove one");
    if (detail && !agents)
        fail(scope, detail->place, "'detail' is for a scenario that has 'agents'; remove it");
    scenario->script_count = agents ? agents->count : 1;
    scenario->scripts = NEW(scope, Script, scenario->script_count);
    for (int i = 0; i < scenario->script_count; i++) {
        const Yml *own = agents ? &agents->items[i] : root;
        if (agents) {
            yml_allow(own, WORDS("at", "heading", "autonomous", "detail", SHARED_KEYS));
            names_add(scope, &scenario->agent_names, scenario->scripts[i].name = own->key, "agent",
                      own->place);
        }
        read_script(scope, scenario, (Keys){root, own}, &scenario->scripts[i]);
    }
    set_timesteps(scenario, yml_find(root, "timestep"));
    scenario->tissue = tissue_options_read(scope, scenario->scripts->model, tissue);
}

Scenario *scenario_load(Scope *scope, const char *name) {
    const char *path = find_input(scope, "scenarios", name, NOWHERE);
    return scenario_read(scope, path, yml_load(scope, path, SCENARIO_FORMAT, NOWHERE));
}

Scenario *scenario_read(Scope *scope, const char *path, const Yml *root) {
    Scenario *scenario = NEW(scope, Scenario, 1);
    scenario->path = path;
    scenario->name = path_stem(scope, path);
    if (!yml_find(root, "body") &&
        (yml_find(root, "bones") || yml_find(root, "import") || yml_find(root, "include")))
        fail(scope, root->place,
             "this looks like a body, not a scenario; name it under 'body' in a scenario file");
    yml_allow(root,
              WORDS("format", "timestep", "duration", "seed", "things", "events", "record_forces",
                    "record_bones", "record_energy", "tissue", "ground", "agents", "detail", SHARED_KEYS));
    if (!yml_find(root, "agents"))
        yml_require(root, "body");
    const Yml *seed = yml_find(root, "seed");
    scenario->duration = yml_number(yml_require(root, "duration"), CONTROL_PERIOD, LONGEST_RUN);
    scenario->seed = seed ? (uint64_t)yml_integer(seed, 0, 1LL << 53) : 1;
    scenario->record_forces = yml_flag_or(root, "record_forces", false);
    scenario->record_bones = yml_flag_or(root, "record_bones", false);
    scenario->record_energy = yml_flag_or(root, "record_energy", false);
    scenario->ground = ground_read(scope, yml_find(root, "ground"));
    scenario->props = props_read(scope, yml_find(root, "things"), scenario->duration, &scenario->thing_names);
    scenario->prop_count = scenario->thing_names.count;
    read_scripts(scope, scenario, root);
    events_read(scope, scenario, yml_find(root, "events"));
    return scenario;
}
