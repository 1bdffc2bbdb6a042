#include "base/text.h"
#include "tools/run/props.h"
#include "tools/tank/tank_scenario.h"

#include <stdlib.h>

enum { MOST_ORDERS = 100000 };           // one for each event and swimmer
static const double FASTEST_ORDER = 100; // m/s

static SwimOrder read_target(const TankScenario *scenario, const Yml *to) {
    if (to->kind != YML_SCALAR)
        return (SwimOrder){SWIM_TO_POINT, .point = yml_vec3(to, LONGEST), .thing = -1};
    return (SwimOrder){SWIM_TO_SIGHT, .thing = names_require(to->scope, &scenario->thing_names, to->text,
                                                             "thing", to->place)};
}

static SwimOrder read_swim(const TankScenario *scenario, const Yml *node) {
    if (node->kind == YML_SCALAR && text_same(node->text, "free"))
        return (SwimOrder){SWIM_FREELY, .thing = -1};
    yml_allow(node, WORDS("speed", "heading", "to"));
    const Yml *to = yml_find(node, "to");
    if (!yml_map(node) || (to && yml_find(node, "heading")))
        fail(node->scope, node->place,
             "give 'swim' a 'speed' with either a 'heading' or a place to go 'to'; or write 'swim: free'");
    SwimOrder order = to ? read_target(scenario, to) : (SwimOrder){SWIM_COURSE, .thing = -1};
    order.speed = yml_number_or(node, "speed", to ? 1e-3 : 0, FASTEST_ORDER, NAN);
    order.heading = DEGREE * yml_number_or(node, "heading", -3600, 3600, NAN);
    return order;
}

static SwimOrder read_reach(const TankScenario *scenario, const Yml *node) {
    yml_allow(node, WORDS("effector", "to"));
    yml_choice_or(node, "effector", WORDS("head"), 0);
    SwimOrder order = read_target(scenario, yml_require(node, "to"));
    order.speed = NAN;
    return order;
}

// A soft body's masses are its bones, and its mouth is its one effector.
static void read_push(const SoftBody *body, const Yml *node, TankEvent *event) {
    yml_allow(node, WORDS("bone", "effector", "force", "for"));
    const Yml *bone = yml_find(node, "bone");
    event->mass = bone ? names_require(node->scope, &body->mass_names, yml_text(bone), "mass", bone->place)
                       : yml_choice_or(node, "effector", WORDS("head"), body->mass_count);
    event->force = yml_vec3(yml_require(node, "force"), LARGEST);
    event->duration = yml_number(yml_require(node, "for"), 1e-6, LONGEST_RUN);
}

static void add_events(Scope *scope, TankScenario *scenario, const Yml *node, int shoal) {
    const Yml *swim = yml_find(node, "swim"), *reach = yml_find(node, "reach"),
              *push = yml_find(node, "push");
    const ShoalScript *script = &scenario->scripts[shoal];
    TankEvent event = {yml_number(yml_require(node, "at"), 0, LONGEST_RUN), scenario->event_count, shoal,
                       node->place, .mass = -1};
    if (!swim == !reach && (swim || !push))
        fail(scope, node->place, "give the event either 'swim' or 'reach', or a 'push'");
    if ((swim || reach) && (!script->gait || script->lesson))
        fail(scope, node->place,
             "only a body that swims by itself takes orders; remove its 'control' or 'excitations'");
    if (event.time >= scenario->duration) {
        note(scope, node->place, "this event comes after the run's end, and is left out");
        return;
    }
    if (swim || reach) {
        event.order = swim ? read_swim(scenario, swim) : read_reach(scenario, reach);
        *APPEND(scope, scenario->events, scenario->event_count) = event;
    }
    if (push) {
        read_push(scenario->shoals[shoal].body, push, &event);
        *APPEND(scope, scenario->events, scenario->event_count) = event;
    }
}

static bool concerns(const TankScenario *scenario, const Yml *node, int shoal) {
    const Yml *agent = scenario->shoal_names.count > 1 ? yml_require(node, "agent") : yml_find(node, "agent");
    if (!agent || (agent->kind == YML_SCALAR && text_same(agent->text, "all")))
        return true;
    bool named = false;
    for (int i = 0; i < (agent->kind == YML_SCALAR ? 1 : yml_list(agent)); i++) {
        const Yml *item = agent->kind == YML_SCALAR ? agent : &agent->items[i];
        named |=
            names_require(node->scope, &scenario->shoal_names, yml_text(item), "agent", item->place) == shoal;
    }
    return named;
}

static int by_time(const void *a, const void *b) {
    const TankEvent *first = a, *second = b;
    return first->time != second->time ? (first->time > second->time ? 1 : -1)
                                       : first->number - second->number;
}

void tank_events_read(Scope *scope, TankScenario *scenario, const Yml *events) {
    for (int i = 0, orders = 0; i < yml_list(events); i++) {
        const Yml *node = &events->items[i];
        yml_allow(node, WORDS("at", "agent", "swim", "reach", "push"));
        for (int shoal = 0; shoal < scenario->shoal_count; shoal++)
            if (concerns(scenario, node, shoal)) {
                add_events(scope, scenario, node, shoal);
                orders += scenario->shoals[shoal].count;
            }
        if (orders > MOST_ORDERS)
            fail(scope, node->place,
                 "the events give more than %d orders, counting each swimmer's; use fewer", MOST_ORDERS);
    }
    if (scenario->event_count)
        qsort(scenario->events, (size_t)scenario->event_count, sizeof *scenario->events, by_time);
}
