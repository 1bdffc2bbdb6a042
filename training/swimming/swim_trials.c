#include "training/swimming/swim_trials.h"

#include <string.h>

static const double USUAL_LENGTH = 0.3;                       // m
static const double NEAREST_TARGET = 1, FURTHEST_TARGET = 10; // lengths

typedef struct {
    const SwimPool *pool;
    const SwimTrial *trials;
    int count;
    long settled, ticks;
} Batch;

// One trial's running figures.
typedef struct {
    Vec3 last, forward; // at the previous tick
    Vec3 side;          // of its course
    double low, high;   // of the tail, along that
} Gauge;

SwimPool swim_pool_create(Scope *scope, const Executor *executor, const SoftBody *body) {
    SwimPool pool = {executor, body, NEW(scope, World *, executor->threads),
                     sqrt(body->length / USUAL_LENGTH)};
    for (int t = 0; t < executor->threads; t++)
        swimmers_add(pool.worlds[t] = world_create(scope, 0, 0), NEW(scope, Habitat, 1),
                     &(Shoal){body, .count = LANES}, 1);
    return pool;
}

static void measure_sweep(const Swimmer *swimmer, double seconds_left, Gauge *gauge, SwimOutcome *outcome) {
    const SwimOrder *order = &swimmer->order;
    if (order->kind != SWIM_STROKE ||
        seconds_left * swimmer->gait->beats[(int)order->stroke.pace].frequency > 1)
        return;
    if (isinf(gauge->low))
        gauge->side = vec_cross(vec_unit(outcome->travel), vec_axis(1));
    double across = vec_dot(
        gauge->side, soft_bundle_mass(swimmer->bundle, swimmer->lane, swimmer->bundle->body->mass_count - 1));
    gauge->low = fmin(gauge->low, across);
    gauge->high = fmax(gauge->high, across);
    outcome->sweep = (gauge->high - gauge->low) / swimmer->bundle->body->length;
}

static void measure(const Batch *batch, const Swimmer *swimmer, long tick, Gauge *gauge,
                    SwimOutcome *outcome) {
    const SoftBody *body = batch->pool->body;
    Vec3 centre = vec_scale(swimmer_centre(swimmer), 1 / body->length), forward = swimmer->swim.forward[1];
    if (tick > batch->settled) {
        outcome->travel = vec_add(outcome->travel, vec_sub(centre, gauge->last));
        outcome->path += vec_distance(centre, gauge->last);
        outcome->turned += vec_cross(vec_unit(gauge->forward), vec_unit(forward)).y;
        for (int m = 0; m < body->muscle_count; m++)
            outcome->effort += square(swimmer->bundle->activations[m][swimmer->lane]) /
                               (double)(body->muscle_count * (batch->ticks - batch->settled));
        measure_sweep(swimmer, (double)(batch->ticks - tick) * CONTROL_PERIOD, gauge, outcome);
    }
    gauge->last = centre;
    gauge->forward = forward;
    outcome->nearest =
        fmin(outcome->nearest, vec_distance(swimmer_mouth(swimmer), swimmer->order.point) / body->length);
    outcome->reached = swimmer->order.reached;
    outcome->diverged = swimmer->fate == SWIMMER_DIVERGED;
}

static void play(void *context, int job, int worker, void *result) {
    const Batch *batch = context;
    World *world = batch->pool->worlds[worker];
    SwimOutcome *outcomes = result;
    Gauge gauges[LANES];
    world->time = 0;
    world->swimmers->ticks = 0;
    for (int lane = 0; lane < LANES; lane++) {
        const SwimTrial *trial = &batch->trials[min_int(LANES * job + lane, batch->count - 1)];
        swimmers_start(world, lane, trial->gait, FRAME_IDENTITY, vec3(0, 0, 0));
        swimmers_order(world, lane, trial->order);
        gauges[lane] = (Gauge){.forward = vec_axis(0), .low = INFINITY, .high = -INFINITY};
        outcomes[lane].nearest = INFINITY;
    }
    for (long tick = 1, busy = LANES; tick <= batch->ticks && busy; tick++) {
        world_advance(world, (double)tick * CONTROL_PERIOD);
        busy = 0;
        for (int lane = 0; lane < LANES; lane++)
            if (outcomes[lane].reached == 0) {
                measure(batch, &world->swimmers->list[lane], tick, &gauges[lane], &outcomes[lane]);
                busy++;
            }
    }
}

void swim_trials_run(const SwimPool *pool, const SwimTrial *trials, int count, SwimSpan span,
                     SwimOutcome *outcomes) {
    Scope *scratch = scope_child(pool->executor->scope);
    Batch batch = {pool, trials, count, lround(span.settling * pool->time_scale / CONTROL_PERIOD),
                   lround(span.seconds * pool->time_scale / CONTROL_PERIOD)};
    SwimOutcome *results = NEW(scratch, SwimOutcome, lane_padded(count));
    executor_run(pool->executor, &(Jobs){WORK_TRIALS, span.seconds, lane_blocks(count),
                                         LANES * sizeof *results, results, play, &batch, NULL});
    memcpy(outcomes, results, sizeof *results * (size_t)count);
    scope_destroy(scratch);
}

SwimOrder random_target(const SwimPool *pool, const SwimGait *gait, Random *random) {
    Vec3 point;
    do {
        point.x = random_between(random, -FURTHEST_TARGET, FURTHEST_TARGET);
        point.y = random_between(random, -FURTHEST_TARGET, FURTHEST_TARGET);
        point.z = random_between(random, -FURTHEST_TARGET, FURTHEST_TARGET);
    } while (vec_length(point) > FURTHEST_TARGET || vec_length(point) < NEAREST_TARGET);
    return (SwimOrder){SWIM_TO_SIGHT, .speed = swim_gait_cruise(gait) * pool->body->length,
                       .point = vec_scale(point, pool->body->length), .thing = -1};
}
