#include "tools/tank/tank_watch.h"

#include <string.h>

const char SOFT_APPROXIMATIONS[] = "Water acts on each face by itself and stays still, so there are no "
                                   "wakes. The angles of the steering fins are "
                                   "prescribed, and only the water's force on them acts. Swimmers keep apart "
                                   "by their senses, and do not collide.";

enum { MOST_SPANS = 400 };

TankWatch *tank_watch_create(const TankRun *run) {
    TankWatch *watch = NEW(run->scope, TankWatch, 1);
    *watch = (TankWatch){run,
                         NEW(run->scope, ShoalWatch, run->scenario->shoal_count),
                         COPY(run->scope, Swimmer, run->swimmers->list, run->swimmers->count),
                         INFINITY,
                         story_create(run->scope),
                         0};
    for (int s = 0; s < run->scenario->shoal_count; s++)
        watch->shoals[s].briefest = INFINITY;
    return watch;
}

static void tell(TankWatch *watch, StorySpan span) {
    if (watch->span_count++ < MOST_SPANS)
        story_add_span(watch->story, span);
}

// A hunt or a male's courtship is told when it ends.
static void note_change(TankWatch *watch, int index) {
    const TankRun *run = watch->run;
    const Swimmer *now = &run->swimmers->list[index], *before = &watch->before[index];
    ShoalWatch *shoal = &watch->shoals[now->shoal];
    const Mind *mind = &before->mind;
    bool fulfilled = now->meals > before->meals || now->matings > before->matings,
         hunts = mind->intention == INTENT_HUNT;
    shoal->changes++;
    if (!fulfilled && now->mind.intention != INTENT_FLEE)
        shoal->briefest = fmin(shoal->briefest, now->mind.since - mind->since);
    if (mind->focus >= 0 && (hunts || (mind->intention == INTENT_COURT && is_male(index))) &&
        watch->span_count < MOST_SPANS)
        tell(watch, (StorySpan){hunts ? "hunt" : "court", mind->since, run->world->time,
                                scope_format(run->scope, "%s %s %s", run->names[index],
                                             hunts ? "hunts" : "courts", run->names[mind->focus]),
                                !fulfilled ? "gave up"
                                : hunts    ? "caught it"
                                           : "they mated",
                                false, run->names[index]});
}

static void measure_clearance(TankWatch *watch, const Swimmer *swimmer) {
    const Habitat *habitat = &watch->run->swimmers->habitat;
    const SoftBody *body = swimmer->bundle->body;
    if (habitat_clearance(habitat, swimmer_centre(swimmer)) - 1.5 * body->radius >= watch->clearance)
        return;
    for (int m = 0; m < body->mass_count; m++)
        watch->clearance =
            fmin(watch->clearance,
                 habitat_clearance(habitat, soft_bundle_mass(swimmer->bundle, swimmer->lane, m)));
}

static void watch_shoal(TankWatch *watch, int index) {
    const Swimmers *all = watch->run->swimmers;
    const Shoal *shoal = &all->shoals[index];
    ShoalWatch *own = &watch->shoals[index];
    Vec3 directions = {0};
    int moving = 0;
    for (int i = shoal->first; i < shoal->first + shoal->count; i++) {
        const Swimmer *swimmer = &all->list[i];
        if (swimmer->fate != SWIMMER_ALIVE)
            continue;
        directions = vec_add(directions, vec_unit(swimmer_velocity(swimmer)));
        moving += vec_length(swimmer_velocity(swimmer)) > 0;
        own->spent[swimmer->mind.intention] += swimmer_is_free(all, swimmer);
        if (swimmer->mind.since != watch->before[i].mind.since)
            note_change(watch, i);
        watch->before[i] = *swimmer;
        measure_clearance(watch, swimmer);
    }
    own->polarisation += moving > 1 ? vec_length(directions) / moving : 0;
    own->rows += moving > 1;
}

void tank_watch_add_row(TankWatch *watch) {
    for (int s = 0; s < watch->run->scenario->shoal_count; s++)
        watch_shoal(watch, s);
}

const char *swim_goal_text(const TankRun *run, const SwimGoal *goal) {
    const SwimOrder *order = &goal->order;
    if (order->kind == SWIM_COURSE)
        return order->speed == 0 ? "stop"
                                 : scope_format(run->scope, "swim at %.3g m/s, heading %.0f", order->speed,
                                                order->heading / DEGREE + 0.0);
    if (order->thing >= 0)
        return scope_format(run->scope, "swim to %s", run->scenario->thing_names.names[order->thing]);
    return scope_format(run->scope, "swim to %g, %g, %g", order->point.x, order->point.y, order->point.z);
}

const char *swim_goal_verdict(const TankRun *run, const SwimGoal *goal) {
    const char *status = spoken(run->scope, SWIM_STATUS_NAMES[goal->status]);
    Fate fate = run->swimmers->list[goal->swimmer].fate;
    if (goal->status == SWIM_MISSED && fate != SWIMMER_ALIVE &&
        run->swimmers->list[goal->swimmer].fate_time <= goal->until)
        return fate == SWIMMER_EATEN ? "missed, for it was eaten" : "missed, for it diverged";
    if (goal->order.kind == SWIM_COURSE)
        return scope_format(run->scope, "%s, at %.2f m/s and %ld°", status, goal->speed,
                            lround(goal->heading / DEGREE));
    if (goal->status == SWIM_REACHED)
        return scope_format(run->scope, "reached after %.2f s", goal->order.reached - goal->order.given);
    return goal->order.seen ? scope_format(run->scope, "%s, by %.2f m", status, goal->error)
                            : "missed, for it never saw it";
}

static void add_goal(TankWatch *watch, cJSON *list, const SwimGoal *goal) {
    const TankRun *run = watch->run;
    const SwimOrder *order = &goal->order;
    cJSON *json = json_append(list);
    cJSON_AddStringToObject(json, "kind", "swim");
    cJSON_AddStringToObject(json, "agent", run->names[goal->swimmer]);
    json_add_figure(json, "at", order->given);
    json_add_figure(json, "ended", order->reached > 0 ? order->reached : goal->until);
    cJSON_AddStringToObject(json, "status", SWIM_STATUS_NAMES[goal->status]);
    if (order->kind == SWIM_COURSE) {
        cJSON_AddItemToObject(
            json, "target",
            cJSON_CreateDoubleArray((double[]){order->speed, round_figures(order->heading / DEGREE, 9)}, 2));
        json_add_figure(json, "speed", goal->speed);
        json_add_figure(json, "heading", goal->heading / DEGREE);
    } else if (order->seen) {
        cJSON_AddItemToObject(json, "target", json_vec3(order->point));
        json_add_figure(json, "error", goal->error);
    }
    tell(watch,
         (StorySpan){"swim", order->given, order->reached > 0 ? order->reached : goal->until,
                     scope_format(run->scope, "%s: %s", run->names[goal->swimmer], swim_goal_text(run, goal)),
                     swim_goal_verdict(run, goal),
                     goal->status == SWIM_MISSED || goal->status == SWIM_OUT_OF_RANGE,
                     run->names[goal->swimmer]});
}

static void add_shoal(const TankWatch *watch, cJSON *map, int index) {
    const TankRun *run = watch->run;
    const Shoal *shoal = &run->swimmers->shoals[index];
    const ShoalWatch *own = &watch->shoals[index];
    const char *name = run->scenario->scripts[index].name;
    cJSON *json = cJSON_AddObjectToObject(map, name ? name : shoal->body->name);
    double meals = 0, matings = 0, eaten = 0, rows = 0;
    for (const Swimmer *s = &run->swimmers->list[shoal->first];
         s < &run->swimmers->list[shoal->first + shoal->count]; s++) {
        meals += s->meals;
        matings += s->matings / 2.0;
        eaten += s->fate == SWIMMER_EATEN;
    }
    cJSON_AddStringToObject(json, "body", shoal->body->name);
    json_add_figure(json, "length", shoal->body->length);
    cJSON_AddNumberToObject(json, "count", shoal->count);
    cJSON_AddNumberToObject(json, "eaten", eaten);
    if (own->rows)
        json_add_figure(json, "polarisation", own->polarisation / (double)own->rows);
    for (int i = 0; i < INTENTIONS; i++)
        rows += (double)own->spent[i];
    if (rows == 0)
        return;
    cJSON_AddNumberToObject(json, "meals", meals);
    cJSON_AddNumberToObject(json, "matings", matings);
    json_add_figure(json, "changes_a_minute", 60 * (double)own->changes / (rows * CONTROL_PERIOD));
    if (isfinite(own->briefest))
        json_add_figure(json, "briefest_intention", own->briefest);
    cJSON *shares = cJSON_AddObjectToObject(json, "intentions");
    for (int i = 0; i < INTENTIONS; i++)
        json_add_figure(shares, INTENTION_NAMES[i], (double)own->spent[i] / rows);
}

cJSON *tank_watch_summary(TankWatch *watch) {
    const TankRun *run = watch->run;
    cJSON *json = json_object(run->scope);
    cJSON_AddNumberToObject(json, "format", SUMMARY_FORMAT);
    cJSON_AddStringToObject(json, "scenario", run->scenario->name);
    cJSON_AddStringToObject(json, "engine", "soft");
    json_add_figure(json, "simulated_seconds", run->world->time);
    json_add_figure(json, "realtime_factor", run->world->time / fmax(run->seconds_spent, 1e-9));
    cJSON_AddNumberToObject(json, "agents", run->swimmers->count);
    cJSON_AddNumberToObject(json, "diverged", tank_run_count(run, SWIMMER_DIVERGED));
    cJSON_AddStringToObject(json, "approximations", SOFT_APPROXIMATIONS);
    if (isfinite(watch->clearance))
        json_add_figure(json, "least_clearance", watch->clearance);
    cJSON *goals = cJSON_AddArrayToObject(json, "goals"), *shoals = cJSON_AddObjectToObject(json, "by_agent");
    for (int i = 0; i < run->goal_count; i++)
        add_goal(watch, goals, &run->goals[i]);
    for (int s = 0; s < run->scenario->shoal_count; s++)
        add_shoal(watch, shoals, s);
    story_set_sentence(
        watch->story,
        scope_format(run->scope, "%d soft bod%s %s. %s", run->swimmers->count,
                     run->swimmers->count == 1 ? "y" : "ies",
                     run->swimmers->habitat.vacuum ? "in a vacuum" : "in water, moved by muscles",
                     SOFT_APPROXIMATIONS));
    return json;
}
