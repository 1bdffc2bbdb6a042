#include "tools/tank/tank_run.h"

#include "base/clock.h"
#include "base/rigid.h"

#include <stdlib.h>
#include <string.h>

const char *const SWIM_STATUS_NAMES[] = {"reached", "missed", "out_of_range", "interrupted"};

enum { BUNDLES_FOR_THREADS = 8 };
// In lengths: a shoal starts on a lattice of this spacing, each within the second distance of its site.
static const Vec3 SPACING = {1.4, 0.8, 0.8};
static const double JITTER = 0.1;
// A course is judged over the later half of its time, which must be so long, but over no more than the
// second.
static const double LEAST_MEASURED = 1, MOST_MEASURED = 4; // s
static const double STOPPED = 0.2;                         // lengths a second
static const double SPEED_TOLERANCE = 0.1, HEADING_TOLERANCE = 10 * DEGREE;

static bool has_room(const Habitat *habitat, const SoftBody *body, Frame frame) {
    for (int m = 0; m < body->mass_count; m++)
        if (habitat_clearance(habitat, frame_apply(&frame, body->masses[m].at)) < 0.02 * body->length)
            return false;
    return true;
}

static bool is_taken(const TankRun *run, int before, Vec3 at, double length) {
    for (int i = 0; i < before; i++)
        if (vec_distance(swimmer_centre(&run->swimmers->list[i]), at) < length / 2)
            return true;
    return false;
}

// The sites go outward in shells, which are twice as wide as they are high. Those with no room are passed
// over.
static void place_shoal(const TankRun *run, int index) {
    const Shoal *shoal = &run->swimmers->shoals[index];
    const ShoalScript *script = &run->scenario->scripts[index];
    Frame home = {rotation_about(vec_axis(1), script->heading), script->at};
    Random random = random_stream(run->scenario->seed, MOST_SWIMMERS + 1 + (uint64_t)index);
    int placed = 0, shells = shoal->count > 1 ? 4 + (int)ceil(sqrt(shoal->count)) : 1;
    for (int shell = 0; shell < shells && placed < shoal->count; shell++) {
        int side = 2 * shell + 1, levels = 2 * (shell / 2) + 1;
        for (int i = 0; i < side * side * levels && placed < shoal->count; i++) {
            int x = i % side - shell, z = i / side % side - shell, y = i / (side * side) - shell / 2;
            if (abs(x) < shell && abs(z) < shell && 2 * abs(y) < shell)
                continue;
            Vec3 site = vec_times(vec3(x, y, z), SPACING);
            for (int axis = 0; axis < 3 && shoal->count > 1; axis++)
                site = vec_step(site, vec_axis(axis), random_between(&random, -JITTER, JITTER));
            Frame frame = {home.rotation, frame_apply(&home, vec_scale(site, shoal->body->length))};
            if (has_room(&run->swimmers->habitat, shoal->body, frame) &&
                (shoal->count == 1 || !is_taken(run, shoal->first, frame.origin, shoal->body->length)))
                swimmers_start(run->world, shoal->first + placed++, script->gait, frame, script->velocity);
        }
    }
    if (placed < shoal->count)
        fail(run->scope, script->place,
             "there is room for %d of %d swimmers of %g m round %g, %g, %g, clear of the things and within "
             "the tank, whose middle is the origin; give another 'at', or make the tank larger",
             placed, shoal->count, shoal->body->length, script->at.x, script->at.y, script->at.z);
}

static void start_shoal(TankRun *run, int index, Names *taken) {
    const Shoal *shoal = &run->swimmers->shoals[index];
    const ShoalScript *script = &run->scenario->scripts[index];
    place_shoal(run, index);
    for (int i = shoal->first; i < shoal->first + shoal->count; i++) {
        const char *name = script->name ? script->name : shoal->body->name;
        run->names[i] =
            shoal->count > 1 ? scope_format(run->scope, "%s_%d", name, i - shoal->first + 1) : name;
        names_add(run->scope, taken, run->names[i], "swimmer", script->place);
        run->goal_of[i] = -1;
        if (script->lesson || !script->gait)
            swimmers_order(
                run->world, i,
                (SwimOrder){script->lesson ? SWIM_TWITCHES : SWIM_OPEN_LOOP, .twitches = script->lesson});
    }
}

static void excite(const TankRun *run, bool at_start) {
    float levels[MOST_SPRINGS];
    for (int s = 0; s < run->scenario->shoal_count; s++) {
        const Shoal *shoal = &run->swimmers->shoals[s];
        int muscles = shoal->body->muscle_count;
        if (!run->scenario->scripts[s].excitations)
            continue;
        memset(levels, 0, sizeof *levels * (size_t)muscles);
        excitations_at(run->scenario->scripts[s].excitations,
                       run->world->time + (at_start ? 0 : CONTROL_PERIOD / 2), muscles, levels);
        for (const Swimmer *own = &run->swimmers->list[shoal->first];
             own < &run->swimmers->list[shoal->first + shoal->count]; own++)
            for (int m = 0; m < muscles && own->fate == SWIMMER_ALIVE; m++)
                (at_start ? own->bundle->activations : own->bundle->excitations)[m][own->lane] =
                    (float)clamp(levels[m], 0, 1);
    }
}

TankRun *tank_run_start(Scope *scope, const TankScenario *scenario) {
    TankRun *run = NEW(scope, TankRun, 1);
    *run = (TankRun){scenario,
                     scope,
                     world_create(scope, scenario->timestep, scenario->seed),
                     .names = NEW(scope, const char *, scenario->swimmer_count),
                     .goal_of = NEW(scope, int, scenario->swimmer_count),
                     .last_row = lround(scenario->duration / CONTROL_PERIOD)};
    for (int i = 0; i < scenario->thing_names.count; i++)
        environment_add(run->world->environment, i, &scenario->props[i], 0);
    run->swimmers = swimmers_add(run->world, scenario->habitat, scenario->shoals, scenario->shoal_count);
    if (run->swimmers->bundle_count >= BUNDLES_FOR_THREADS)
        run->world->threads.workers = workers_create(scope, 0);
    Names taken = {0};
    for (int s = 0; s < scenario->shoal_count; s++)
        start_shoal(run, s, &taken);
    for (int i = 0; i < scenario->habitat->feeding.count; i++)
        if (habitat_clearance(&run->swimmers->habitat, run->swimmers->habitat.morsels[i].at) < 0)
            fail(scope, IN_FILE(scenario->path),
                 "the food lies outside the tank or inside a thing; move its 'at', or widen its 'spread'");
    excite(run, true);
    return run;
}

static SwimStatus judge_course(const Swimmer *swimmer, const SwimGoal *goal, double seconds) {
    const SoftBody *body = swimmer->bundle->body;
    double wanted = goal->order.speed, unit = body->length * body->tempo;
    if (fabs(goal->speed - wanted) <= (wanted > 0 ? SPEED_TOLERANCE * fmax(wanted, unit) : STOPPED * unit) &&
        (wanted == 0 || fabs(remainder(goal->heading - goal->order.heading, 2 * M_PI)) <= HEADING_TOLERANCE))
        return SWIM_REACHED;
    if (wanted > swim_gait_fastest(swimmer->gait) * unit)
        return SWIM_OUT_OF_RANGE;
    return seconds < LEAST_MEASURED ? SWIM_INTERRUPTED : SWIM_MISSED;
}

static void close_goal(TankRun *run, int index) {
    if (run->goal_of[index] < 0)
        return;
    const Swimmer *swimmer = &run->swimmers->list[index];
    SwimGoal *goal = &run->goals[run->goal_of[index]];
    Vec3 travel = vec_sub(swimmer_centre(swimmer), goal->measured_at);
    double seconds = run->world->time - goal->measured_from;
    run->goal_of[index] = -1;
    goal->order = swimmer->order;
    goal->order.seen = isfinite(goal->error);
    goal->speed = vec_length(travel) / fmax(seconds, CONTROL_PERIOD);
    goal->heading = angle_near(heading_of(travel), goal->order.heading);
    if (swimmer->fate != SWIMMER_ALIVE && goal->order.reached == 0)
        goal->status = SWIM_MISSED;
    else if (goal->order.kind == SWIM_COURSE)
        goal->status = judge_course(swimmer, goal, seconds);
    else
        goal->status = goal->order.reached > 0    ? SWIM_REACHED
                       : run->row < run->last_row ? SWIM_INTERRUPTED
                                                  : SWIM_MISSED;
}

static void give_order(TankRun *run, int index, SwimOrder order, double until) {
    const Swimmer *swimmer = &run->swimmers->list[index];
    const SwimOrder *last = &swimmer->order;
    const SoftBody *body = swimmer->bundle->body;
    close_goal(run, index);
    if (isnan(order.speed))
        order.speed = last->kind == SWIM_COURSE && order.kind == SWIM_COURSE
                          ? last->speed
                          : swim_gait_cruise(swimmer->gait) * body->length * body->tempo;
    if (isnan(order.heading))
        order.heading = last->kind == SWIM_COURSE ? last->heading : heading_of(swimmer->swim.forward[0]);
    swimmers_order(run->world, index, order);
    if (order.kind == SWIM_FREELY)
        return;
    run->goal_of[index] = run->goal_count;
    *APPEND(run->scope, run->goals, run->goal_count) =
        (SwimGoal){index,
                   order,
                   until,
                   until - fmin(MOST_MEASURED, (until - run->world->time) / 2),
                   swimmer_centre(swimmer),
                   .error = INFINITY};
}

static void take_orders(TankRun *run) {
    const TankScenario *scenario = run->scenario;
    const TankEvent *end = scenario->events + scenario->event_count;
    for (; run->next_event < scenario->event_count &&
           scenario->events[run->next_event].time < run->world->time + CONTROL_PERIOD / 2;
         run->next_event++) {
        const TankEvent *event = &scenario->events[run->next_event], *next = event + 1;
        const Shoal *shoal = &run->swimmers->shoals[event->shoal];
        while (event->mass < 0 && next < end && (next->shoal != event->shoal || next->mass >= 0))
            next++;
        for (int i = shoal->first; i < shoal->first + shoal->count && event->mass < 0; i++)
            give_order(run, i, event->order, next < end ? next->time : scenario->duration);
    }
}

// Each gives a row the share of its impulse that falls in it. With a `sign` of 0, it clears what it gave.
static void push(const TankRun *run, double sign) {
    for (const TankEvent *event = run->scenario->events;
         event < run->scenario->events + run->scenario->event_count; event++) {
        double start = (double)run->row * CONTROL_PERIOD,
               share =
                   (fmin(start + CONTROL_PERIOD, event->time + event->duration) - fmax(start, event->time)) /
                   CONTROL_PERIOD;
        const Shoal *shoal = &run->swimmers->shoals[event->shoal];
        const SoftBody *body = shoal->body;
        for (int i = 0; event->mass >= 0 && share > 0 && i < shoal->count * body->mass_count; i++) {
            const Swimmer *swimmer = &run->swimmers->list[shoal->first + i / body->mass_count];
            int m = i % body->mass_count;
            double part =
                event->mass == body->mass_count ? body->masses[m].mass / body->mass : m == event->mass;
            Vecs *force = &swimmer->bundle->pushes[m];
            if (swimmer->fate == SWIMMER_ALIVE)
                vecs_put(
                    force, swimmer->lane,
                    vec_scale(vec_step(vecs_get(force, swimmer->lane), event->force, share * part), sign));
        }
    }
}

static void watch_goals(TankRun *run) {
    for (int i = 0; i < run->swimmers->count && run->goal_count; i++) {
        const Swimmer *swimmer = &run->swimmers->list[i];
        SwimGoal *goal = run->goal_of[i] < 0 ? NULL : &run->goals[run->goal_of[i]];
        if (goal && run->world->time < goal->measured_from + CONTROL_PERIOD / 2)
            goal->measured_at = swimmer_centre(swimmer);
        if (goal && swimmer->order.seen)
            goal->error = fmin(goal->error, vec_distance(swimmer_mouth(swimmer), swimmer->order.point));
        if (run->row == run->last_row)
            close_goal(run, i);
    }
}

bool tank_run_advance(TankRun *run) {
    if (run->row == run->last_row)
        return false;
    take_orders(run);
    excite(run, false);
    push(run, 1);
    double start = wall_clock();
    world_advance(run->world, (double)(run->row + 1) * CONTROL_PERIOD);
    run->seconds_spent += wall_clock() - start;
    push(run, 0);
    run->row++;
    watch_goals(run);
    return true;
}

int tank_run_count(const TankRun *run, Fate fate) {
    int count = 0;
    for (int i = 0; i < run->swimmers->count; i++)
        count += run->swimmers->list[i].fate == fate;
    return count;
}
