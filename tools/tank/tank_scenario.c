#include "tools/tank/tank_scenario.h"

#include "base/text.h"
#include "body/import/load.h"
#include "body/import/soft_reader.h"
#include "control/voluntary/voluntary.h"
#include "tools/run/props.h"

#include <string.h>

// An agent may give these for itself, or take the scenario's.
#define SHOAL_KEYS "body", "nets", "control", "excitations", "size", "habits", "at", "heading", "velocity"

static const double FASTEST_START = 20; // m/s

static bool names_soft_body(const Yml *map) {
    const Yml *body = map->kind == YML_MAP ? yml_find(map, "body") : NULL;
    return body && body->kind == YML_SCALAR && is_soft_body(body->scope, body->text, body->place);
}

bool is_tank_scenario(const Yml *root) {
    const Yml *agents = yml_find(root, "agents");
    bool soft = yml_find(root, "water") || names_soft_body(root);
    for (int i = 0; agents && agents->kind == YML_MAP && i < min_int(agents->count, MOST_SHOALS); i++)
        soft = soft || names_soft_body(&agents->items[i]);
    return soft;
}

static const Yml *find_either(const Yml *own, const Yml *root, const char *key) {
    return yml_find(own, key) ? yml_find(own, key) : yml_find(root, key);
}

static void read_prey(const TankScenario *scenario, const Yml *eats, int own, Habits *habits) {
    for (int i = 0; i < (eats && eats->kind == YML_SCALAR ? 1 : yml_list(eats)); i++) {
        const Yml *item = eats->kind == YML_SCALAR ? eats : &eats->items[i];
        if (text_same(yml_text(item), "food")) {
            habits->forages = true;
            continue;
        }
        int prey = names_require(item->scope, &scenario->shoal_names, item->text, "agent", item->place);
        if (prey == own)
            fail(item->scope, item->place, "'%s' cannot eat its own kind; make its prey another agent",
                 item->text);
        habits->hunts[prey] = true;
    }
}

static const Habits *read_habits(const TankScenario *scenario, const Yml *node, int own) {
    Habits *habits = NEW(node->scope, Habits, 1);
    const SoftBody *body = scenario->shoals[own].body;
    double cruise = 0.35 * swim_gait_fastest(scenario->scripts[own].gait) * body->length * body->tempo;
    yml_allow(node,
              WORDS("schools", "courts", "eats", "speed", "hunger", "hunger_time", "libido", "libido_time"));
    *habits = (Habits){.schools = yml_flag_or(node, "schools", false),
                       .courts = yml_flag_or(node, "courts", false),
                       .speed = yml_number_or(node, "speed", 1e-3, FASTEST_START, cruise) / body->length,
                       .hunger = yml_number_or(node, "hunger", 0, 1, 0.3),
                       .libido = yml_number_or(node, "libido", 0, 1, 0.3),
                       .hunger_time = yml_number_or(node, "hunger_time", 0.1, LONGEST_RUN, 240),
                       .libido_time = yml_number_or(node, "libido_time", 0.1, LONGEST_RUN, 240)};
    read_prey(scenario, yml_find(node, "eats"), own, habits);
    return habits;
}

static void read_control(const TankScenario *scenario, const Yml *own, const Yml *root, int index) {
    Scope *scope = root->scope;
    ShoalScript *script = &scenario->scripts[index];
    Shoal *shoal = &scenario->shoals[index];
    const Yml *holder = yml_find(own, "control") || yml_find(own, "excitations") ? own : root,
              *control = yml_find(holder, "control"), *excitations = yml_find(holder, "excitations"),
              *habits = find_either(own, root, "habits"), *body = find_either(own, root, "body"),
              *nets = yml_find(own, "body") ? yml_find(own, "nets") : find_either(own, root, "nets");
    bool none = control && control->kind == YML_SCALAR && text_same(control->text, "none");
    if (excitations && control && !none)
        fail(scope, excitations->place, "'excitations' takes the place of 'control'; remove one");
    if (excitations)
        script->excitations =
            excitations_read(scope, &shoal->body->muscle_names, NULL, excitations, scenario->duration);
    if (!none && !excitations) {
        yml_allow(control, WORDS("lesson"));
        script->gait = swim_gait_load(scope, shoal->body,
                                      nets ? path_beside(scope, scenario->path, yml_text(nets)) : NULL,
                                      yml_text(body), (nets ? nets : body)->place);
        if (yml_find(control, "lesson"))
            script->lesson = &script->gait->lessons[yml_integer(yml_find(control, "lesson"), 1, LESSONS) - 1];
    }
    if (script->gait && !script->lesson)
        shoal->habits = habits ? read_habits(scenario, habits, index) : NULL;
    else if (yml_find(own, "habits"))
        fail(scope, habits->place,
             "'habits' needs a body that swims by itself; remove them, or its 'control' or 'excitations'");
}

static void read_shoal(TankScenario *scenario, const Yml *own, const Yml *root, int index) {
    Scope *scope = root->scope;
    const Yml *named = yml_find(own, "body") ? yml_find(own, "body") : yml_require(root, "body"),
              *size = find_either(own, root, "size"), *count = yml_find(own, "count"),
              *heading = find_either(own, root, "heading"), *at = find_either(own, root, "at"),
              *velocity = find_either(own, root, "velocity");
    const SoftBody *body = soft_body_load(scope, yml_text(named), named->place);
    scenario->shoals[index] = (Shoal){size ? soft_body_scaled(scope, body, yml_number(size, 0.25, 10)) : body,
                                      .count = count ? (int)yml_integer(count, 1, MOST_SWIMMERS) : 1};
    scenario->scripts[index] = (ShoalScript){
        own == root ? NULL : own->key, own->place, .at = at ? yml_vec3(at, LONGEST) : vec3(0, 0, 0),
        .velocity = velocity ? yml_vec3(velocity, FASTEST_START) : vec3(0, 0, 0),
        .heading = heading ? DEGREE * yml_number(heading, -720, 720) : 0};
    scenario->swimmer_count += scenario->shoals[index].count;
    if (scenario->swimmer_count > MOST_SWIMMERS)
        fail(scope, own->place, "there are more than %d swimmers; use fewer", MOST_SWIMMERS);
    read_control(scenario, own, root, index);
}

static void read_shoals(TankScenario *scenario, const Yml *root) {
    Scope *scope = root->scope;
    const Yml *agents = yml_find(root, "agents");
    if (agents && (yml_map(agents) < 1 || agents->count > MOST_SHOALS))
        fail(scope, agents->place, "give from 1 to %d agents, such as 'school: {count: 30}'", MOST_SHOALS);
    scenario->shoal_count = agents ? agents->count : 1;
    scenario->shoals = NEW(scope, Shoal, scenario->shoal_count);
    scenario->scripts = NEW(scope, ShoalScript, scenario->shoal_count);
    for (int i = 0; i < yml_map(agents); i++) {
        yml_allow(&agents->items[i], WORDS("count", SHOAL_KEYS));
        names_add(scope, &scenario->shoal_names, agents->items[i].key, "agent", agents->items[i].place);
    }
    for (int i = 0; i < scenario->shoal_count; i++)
        read_shoal(scenario, agents ? &agents->items[i] : root, root, i);
}

static void read_water(Habitat *habitat, const Yml *water) {
    if (!water || water->kind == YML_SCALAR) {
        habitat->vacuum = water && !yml_flag(water);
        return;
    }
    yml_allow(water, WORDS("tank"));
    const Yml *tank = yml_find(water, "tank");
    habitat->tank = tank ? vec_scale(yml_vec3(tank, LONGEST), 0.5) : vec3(0, 0, 0);
    for (int i = 0; i < yml_list(tank); i++)
        yml_number(&tank->items[i], SMALLEST_THING, LONGEST);
}

// By default it lies anywhere in a tank that those who eat it can turn in.
static void read_food(const TankScenario *scenario, const Yml *root) {
    const Yml *food = yml_find(root, "food");
    Feeding *feeding = &scenario->habitat->feeding;
    Vec3 tank = scenario->habitat->tank;
    bool eaten = false;
    for (const Shoal *shoal = scenario->shoals; shoal < scenario->shoals + scenario->shoal_count; shoal++)
        if (shoal->habits && shoal->habits->forages) {
            eaten = true;
            feeding->margin = fmax(feeding->margin, 1.5 * shoal->body->length);
        }
    yml_allow(food, WORDS("count", "every", "at", "spread"));
    if (eaten != (food != NULL))
        note(root->scope, (food ? food : root)->place,
             food ? "warning: nobody eats the food; add 'eats: food' to some habits"
                  : "warning: there is no food to eat; add some, as in 'food: {count: 5}'");
    double spread = yml_number_or(food, "spread", 0, LONGEST, tank.x > 0 ? -1 : 1);
    feeding->count = food ? (int)yml_integer(yml_require(food, "count"), 1, MOST_MORSELS) : 0;
    feeding->delay = yml_number_or(food, "every", 0, LONGEST_RUN, 10);
    feeding->centre = yml_vec3_or(food, "at", LONGEST, vec3(0, 0, 0));
    feeding->reach = spread >= 0 ? vec3(spread, spread, spread) : yml_find(food, "at") ? vec3(0, 0, 0) : tank;
}

static void read_things(TankScenario *scenario, const Yml *root) {
    scenario->props =
        props_read(root->scope, yml_find(root, "things"), scenario->duration, &scenario->thing_names);
    for (const Prop *prop = scenario->props; prop < scenario->props + scenario->thing_names.count; prop++)
        if (prop->mass > 0)
            fail(root->scope, prop->shape.place,
                 "water does not act on things, so '%s' cannot have a 'mass'; remove that", prop->shape.name);
}

const TankScenario *tank_scenario_read(Scope *scope, const char *path, const Yml *root) {
    yml_allow(root, WORDS("format", "duration", "timestep", "seed", "engine", "water", "things", "food",
                          "agents", "events", "record_bones", SHOAL_KEYS));
    yml_choice_or(root, "engine", WORDS("auto"), 0);
    const Yml *seed = yml_find(root, "seed"), *timestep = yml_find(root, "timestep");
    TankScenario *scenario = NEW(scope, TankScenario, 1);
    *scenario =
        (TankScenario){.path = path,
                       .name = path_stem(scope, path),
                       .duration = yml_number(yml_require(root, "duration"), CONTROL_PERIOD, LONGEST_RUN),
                       .timestep = timestep ? read_timestep(timestep) : 0,
                       .seed = seed ? (uint64_t)yml_integer(seed, 0, 1LL << 53) : 1,
                       .record_bones = yml_flag_or(root, "record_bones", false),
                       .habitat = NEW(scope, Habitat, 1)};
    read_water(scenario->habitat, yml_find(root, "water"));
    read_things(scenario, root);
    read_shoals(scenario, root);
    read_food(scenario, root);
    tank_events_read(scope, scenario, yml_find(root, "events"));
    return scenario;
}
