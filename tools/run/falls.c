#include "tools/run/falls.h"

#include "body/engine/ground.h"
#include "tools/output/json.h"

#include <string.h>

const char *const ORDER_STATUS_NAMES[] = {"reached", "out_of_range", "missed", "interrupted"};

Falls *falls_start(Scope *scope, const Agent *agent) {
    Falls *falls = NEW(scope, Falls, 1);
    *falls = (Falls){scope, agent, agent->balance ? agent->balance->recovery : NULL,
                     .impacts = impacts_create(scope, agent->simulation)};
    return falls;
}

static bool is_down(const Falls *falls) {
    return falls->count && isinf(falls->list[falls->count - 1].rose_at);
}

static OrderStatus judge(const Falls *falls, const PostureOrder *order) {
    const Recovery *recovery = falls->recovery;
    bool failed = false, began = false, sits = order->event.action == ACTION_SIT;
    for (int i = order->first_spell; i < falls->spell_count; i++) {
        failed |= falls->spells[i].failed;
        began |= falls->spells[i].skill == SKILL_SIT_DOWN;
    }
    if (sits ? skill_sits(recovery->skill) && recovery_is_through(recovery) : !recovery_has_legs(recovery))
        return ORDER_REACHED;
    return sits && !began ? ORDER_OUT_OF_RANGE : failed ? ORDER_MISSED : ORDER_INTERRUPTED;
}

void falls_close(Falls *falls) {
    PostureOrder *order = falls->order_count ? &falls->orders[falls->order_count - 1] : NULL;
    if (!order || isfinite(order->ended))
        return;
    order->ended = agent_time(falls->agent);
    order->status = judge(falls, order);
    order->seat = falls->recovery->goal.seat;
}

void falls_begin_order(Falls *falls, const Event *event) {
    falls_close(falls);
    *APPEND(falls->scope, falls->orders, falls->order_count) =
        (PostureOrder){*event, falls->spell_count, .ended = INFINITY};
}

// A body that rests has no manoeuvre.
static void follow_manoeuvres(Falls *falls, double time) {
    const Recovery *recovery = falls->recovery;
    ManoeuvreSpell *last = falls->spell_count ? &falls->spells[falls->spell_count - 1] : NULL;
    bool begins = recovery->starts > falls->spell_count;
    if (last && isinf(last->to) && (begins || !recovery_has_legs(recovery) || recovery->rests)) {
        last->to = time;
        last->failed = recovery->failed;
    }
    if (!begins)
        return;
    *APPEND(falls->scope, falls->spells, falls->spell_count) =
        (ManoeuvreSpell){recovery->skill, recovery->performer.mirrored, false, time, INFINITY};
    falls->landing &= recovery->skill >= SKILL_SETTLE;
}

// With no balance, a body has fallen once more than its feet touch the floor.
static bool has_fallen(const Falls *falls) {
    if (falls->agent->balance)
        return falls->agent->balance->locomotion->plan.phase == GAIT_FALLEN;
    Spatial wrenches[REACTION_PARTS];
    simulation_reactions(falls->agent->simulation, wrenches);
    return is_down(falls) || vec_length(wrenches[ON_THE_REST].linear) > 0;
}

void falls_add_step(Falls *falls) {
    const Simulation *simulation = falls->agent->simulation;
    int colliders = simulation->model->body->collider_names.count;
    double time = agent_time(falls->agent) - simulation->timestep;
    if (has_fallen(falls) && !is_down(falls)) {
        *APPEND(falls->scope, falls->list, falls->count) =
            (Fall){time, INFINITY, falls->spell_count, NEW(falls->scope, Impact, colliders)};
        impacts_clear(&falls->impacts, simulation);
        falls->landing = true;
    } else if (is_down(falls) && !has_fallen(falls)) {
        falls->list[falls->count - 1].rose_at = time;
        falls->landing = false;
    }
    if (falls->recovery)
        follow_manoeuvres(falls, time);
    impacts_add_step(&falls->impacts, simulation);
    if (falls->landing)
        memcpy(falls->list[falls->count - 1].impacts, falls->impacts.list,
               sizeof(Impact) * (size_t)colliders);
}

const char *fall_text(Scope *scope, const Falls *falls, const Fall *fall) {
    const Recovery *recovery = falls->recovery;
    return scope_format(scope, "fell at %.2f s, and %s", fall->at,
                        isfinite(fall->rose_at) ? scope_format(scope, "stood again at %.2f s", fall->rose_at)
                        : !recovery             ? "cannot get up"
                        : recovery->goal.rises  ? "was still down at the end"
                                                : "lay there, since it was not told 'rise: true'");
}

const char *order_text(Scope *scope, const PostureOrder *order) {
    if (order->status != ORDER_OUT_OF_RANGE)
        return ORDER_STATUS_NAMES[order->status];
    return order->seat.height > 0
               ? scope_format(scope, "out of range: the seat is %.2f m high, and %.2f m behind the ankles",
                              order->seat.height, order->seat.behind)
               : "out of range: the seat is not behind the body";
}

static void describe_fall(const Falls *falls, const Fall *fall, cJSON *json) {
    const Body *body = falls->agent->simulation->model->body;
    json_add_figure(json, "at", fall->at);
    cJSON_AddBoolToObject(json, "rose", isfinite(fall->rose_at));
    if (isfinite(fall->rose_at))
        json_add_figure(json, "rose_at", fall->rose_at);
    cJSON *skills = cJSON_AddArrayToObject(json, "skills"),
          *impacts = cJSON_AddObjectToObject(json, "impacts");
    for (int i = fall->first_spell; i < falls->spell_count && falls->spells[i].from < fall->rose_at; i++) {
        const ManoeuvreSpell *spell = &falls->spells[i];
        cJSON *skill = json_append(skills);
        cJSON_AddStringToObject(skill, "name", SKILL_KINDS[spell->skill].name);
        if (!SKILL_KINDS[spell->skill].symmetric)
            cJSON_AddStringToObject(skill, "side", spell->mirrored ? "left" : "right");
        json_add_figure(skill, "at", spell->from);
        cJSON_AddBoolToObject(skill, "failed", spell->failed);
    }
    for (int c = 0; c < body->collider_names.count; c++) {
        if (!(fall->impacts[c].force > 0))
            continue;
        cJSON *impact = cJSON_AddObjectToObject(impacts, body->colliders[c].name);
        cJSON_AddStringToObject(impact, "bone", body->bones[body->colliders[c].bone].name);
        json_add_figure(impact, "speed", fall->impacts[c].speed);
        json_add_figure(impact, "peak_force", fall->impacts[c].force);
    }
}

cJSON *order_json(const PostureOrder *order) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "kind", ACTION_NAMES[order->event.action]);
    json_add_figure(json, "at", order->event.time);
    json_add_figure(json, "ended", order->ended);
    cJSON_AddStringToObject(json, "status", ORDER_STATUS_NAMES[order->status]);
    return json;
}

void falls_describe(const Falls *falls, cJSON *summary, cJSON *approximations) {
    cJSON *list = cJSON_AddArrayToObject(summary, "falls");
    for (int i = 0; i < falls->count; i++)
        describe_fall(falls, &falls->list[i], json_append(list));
    if (!falls->spell_count)
        return;
    if (falls->recovery->performer.tracker->statics)
        cJSON_AddItemToArray(approximations,
                             cJSON_CreateString("in falling, rising and sitting, static optimisation "
                                                "recruits the muscles, and no net does"));
    if (falls->recovery->goal.seat.height > 0)
        cJSON_AddItemToArray(approximations,
                             cJSON_CreateString("the seat's place is known exactly, with no delay"));
    if (falls->recovery->repertoire->borrowed)
        cJSON_AddItemToArray(approximations,
                             cJSON_CreateString("the skills of falling, rising and sitting were "
                                                "trained for a bundled body, and not for this one"));
}
