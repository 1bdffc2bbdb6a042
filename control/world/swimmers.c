#include "control/world/swimmers.h"

#include "control/swimming/intention.h"
#include "control/swimming/routines.h"

#include <string.h>

enum { TICKS_A_DECISION = 5 };
static const double NEIGHBOURLY = 2; // mean lengths
static const double COURTSHIP = 3;   // s together

static void add_shoal(Scope *scope, Swimmers *all, int index) {
    Shoal *shoal = &all->shoals[index];
    shoal->first = all->count;
    for (int i = 0; i < shoal->count; i++) {
        if (i % LANES == 0)
            *APPEND(scope, all->bundles, all->bundle_count) =
                (BundleOfSwimmers){soft_bundle_create(scope, shoal->body, !all->habitat.vacuum), all->count,
                                   min_int(LANES, shoal->count - i)};
        *APPEND(scope, all->list, all->count) =
            (Swimmer){index, all->bundles[all->bundle_count - 1].bundle, .lane = i % LANES};
    }
    all->autonomous |= shoal->habits != NULL;
}

Swimmers *swimmers_add(World *world, const Habitat *habitat, const Shoal *shoals, int shoal_count) {
    Scope *scope = world->scope;
    Swimmers *all = NEW(scope, Swimmers, 1);
    all->habitat = *habitat;
    all->habitat.environment = world->environment;
    all->habitat.random = random_stream(world->seed, MOST_SWIMMERS);
    all->shoals = COPY(scope, Shoal, shoals, all->shoal_count = shoal_count);
    all->timestep = world->timestep;
    int masses = 0, blocks = 0, capacity = 1;
    double lengths = 0;
    for (int s = 0; s < shoal_count; s++) {
        add_shoal(scope, all, s);
        masses = max_int(masses, shoals[s].body->mass_count);
        blocks = max_int(blocks, shoals[s].body->block_count);
        lengths += shoals[s].count * shoals[s].body->length;
    }
    for (int job = 0; job < min_int(SWIMMER_JOBS, all->bundle_count); job++)
        all->scratches[job] = soft_scratch_create(scope, masses, blocks);
    while (capacity < all->count)
        capacity *= 2;
    all->appearances = NEW(scope, Appearance, all->count);
    all->neighbours = neighbours_create(scope, capacity);
    all->neighbours.reach = NEIGHBOURLY * lengths / all->count;
    habitat_update(&all->habitat, 0);
    for (int i = 0; i < habitat->feeding.count; i++)
        habitat_strew(&all->habitat, i, 0);
    return world->swimmers = all;
}

void swimmers_start(const World *world, int index, const SwimGait *gait, Frame frame, Vec3 velocity) {
    Swimmer *swimmer = &world->swimmers->list[index];
    const Habits *habits = world->swimmers->shoals[swimmer->shoal].habits;
    Random random = random_stream(world->seed, (uint64_t)index);
    soft_bundle_place(swimmer->bundle, swimmer->lane, frame, velocity);
    *swimmer =
        (Swimmer){swimmer->shoal,
                  swimmer->bundle,
                  swimmer->lane,
                  gait,
                  .senses.axes = frame.rotation,
                  .swim = swim_start(frame.rotation.x, habits ? random_between(&random, 0, 2 * M_PI) : 0),
                  .way = frame.rotation.x};
    if (habits)
        swimmer->mind = mind_start(habits, random, frame.rotation.x, world->time);
}

void swimmers_order(const World *world, int index, SwimOrder order) {
    Swimmer *swimmer = &world->swimmers->list[index];
    order.given = world->time;
    if (order.kind == SWIM_COURSE)
        order.point = swimmer_centre(swimmer);
    swimmer->order = order;
}

static void excite(const Swimmer *swimmer, const double *signals) {
    const SoftBody *body = swimmer->bundle->body;
    for (int p = 0; p < body->antagonist_count; p++) {
        const Antagonists *pair = &body->antagonists[p];
        for (int i = 0; i < pair->counts[0] + pair->counts[1]; i++)
            swimmer->bundle->excitations[pair->muscles[i]][swimmer->lane] =
                (float)clamp(i < pair->counts[0] ? signals[p] : -signals[p], 0, 1);
    }
}

static void use_gait(Swimmer *swimmer, double *signals) {
    const SoftBody *body = swimmer->bundle->body;
    double period = CONTROL_PERIOD * body->tempo, unit_speed = body->length * body->tempo;
    Swim *swim = &swimmer->swim;
    swim_steer(swim, swimmer->gait, &swimmer->senses, swimmer->way, swimmer->speed / unit_speed, period);
    if (swimmer->order.kind == SWIM_STROKE) {
        double climb = swim->stroke.climb;
        swim->stroke = swimmer->order.stroke;
        swim->stroke.climb = climb;
    }
    swim_beat(swim, swimmer->gait, body->antagonist_count, period, signals);
    for (int f = 0; f < body->fin_count; f++)
        if (body->fins[f].steers)
            swimmer->bundle->fin_angles[f][swimmer->lane] =
                (float)swim_fin_angle(swim, &swimmer->senses, &body->fins[f]);
    swimmer->senses = (SwimSenses){soft_bundle_frame(swimmer->bundle, swimmer->lane).rotation,
                                   vec_scale(swimmer_velocity(swimmer), 1 / unit_speed)};
}

// Bundles take turns to decide, and so share that work among the ticks.
static void control(const Swimmers *all, const Waters *waters, int index, int bundle) {
    Swimmer *swimmer = &all->list[index];
    const SoftBody *body = swimmer->bundle->body;
    const SwimOrder *order = &swimmer->order;
    double signals[MOST_ANTAGONISTS];
    if (order->kind == SWIM_OPEN_LOOP)
        return;
    if (order->kind == SWIM_TWITCHES) {
        twitches_at(order->twitches, body->antagonist_count, (waters->time - order->given) * body->tempo,
                    signals);
    } else {
        if ((all->ticks + bundle) % TICKS_A_DECISION == 0)
            swimmer_decide(swimmer, index, waters, TICKS_A_DECISION * CONTROL_PERIOD);
        use_gait(swimmer, signals);
    }
    excite(swimmer, signals);
}

static void step_bundles(void *work, int job) {
    const Swimmers *all = work;
    int jobs = min_int(SWIMMER_JOBS, all->bundle_count);
    const Waters waters = {&all->habitat,
                           all->shoals,
                           all->shoal_count,
                           all->appearances,
                           &all->neighbours,
                           (double)all->ticks * CONTROL_PERIOD,
                           all->ticks / TICKS_A_DECISION};
    for (int b = job * all->bundle_count / jobs; b < (job + 1) * all->bundle_count / jobs; b++) {
        const BundleOfSwimmers *own = &all->bundles[b];
        SoftBundle *bundle = own->bundle;
        if (bundle->barrier_count)
            memset(bundle->barriers, 0, sizeof(Barrier) * MOST_BARRIERS * (size_t)bundle->body->mass_count);
        bundle->barrier_count = 0;
        for (int lane = 0; lane < own->count; lane++)
            if (all->list[own->first + lane].fate == SWIMMER_ALIVE) {
                control(all, &waters, own->first + lane, b);
                habitat_bar(&all->habitat, bundle, lane, CONTROL_PERIOD);
            }
        int steps =
            (int)lround(CONTROL_PERIOD / (all->timestep > 0 ? all->timestep : bundle->body->timestep));
        soft_bundle_step(bundle, &all->scratches[job], CONTROL_PERIOD / steps, steps);
    }
}

static void take_roll(Swimmers *all) {
    for (int i = 0; i < all->count; i++) {
        const Swimmer *swimmer = &all->list[i];
        const Mind *mind = &swimmer->mind;
        bool alive = swimmer->fate == SWIMMER_ALIVE;
        all->appearances[i] = (Appearance){alive, mind->libido > RECEPTIVE && mind->intention != INTENT_FLEE,
                                           swimmer_centre(swimmer), swimmer_velocity(swimmer),
                                           vec_unit(swimmer->swim.forward[0])};
        all->neighbours.people[i] = (Presence){.id = alive, .eyes = swimmer_centre(swimmer)};
    }
    if (all->autonomous)
        neighbours_sort(&all->neighbours, all->count);
}

// Its lane rests from here on, where it was, and nobody sees it.
static void end_life(Swimmer *swimmer, Fate fate, double time) {
    swimmer->fate = fate;
    swimmer->fate_time = time;
    soft_bundle_place(swimmer->bundle, swimmer->lane, (Frame){MAT3_IDENTITY, swimmer_centre(swimmer)},
                      vec3(0, 0, 0));
}

static bool can_bite(const Swimmer *swimmer, Vec3 point) {
    return vec_distance(swimmer_mouth(swimmer), point) < GAPE * swimmer->bundle->body->length;
}

static void settle_intention(Swimmers *all, Swimmer *swimmer, double time) {
    const Habits *habits = all->shoals[swimmer->shoal].habits;
    Mind *mind = &swimmer->mind;
    if (mind->intention == INTENT_FORAGE) {
        const Morsel *morsel = &all->habitat.morsels[mind->focus];
        if (morsel->appears > time || !can_bite(swimmer, morsel->at))
            return;
        habitat_strew(&all->habitat, mind->focus, time + all->habitat.feeding.delay);
        swimmer->meals++;
        mind_fulfil(mind, habits, time);
        return;
    }
    Swimmer *other = &all->list[mind->focus];
    if (other->fate != SWIMMER_ALIVE)
        return;
    if (mind->intention == INTENT_HUNT && can_bite(swimmer, swimmer_centre(other))) {
        end_life(other, SWIMMER_EATEN, time);
        swimmer->meals++;
        mind_fulfil(mind, habits, time);
    } else if (mind->together > COURTSHIP && other->mind.intention == INTENT_COURT) {
        swimmer->matings++;
        other->matings++;
        mind_fulfil(mind, habits, time);
        mind_fulfil(&other->mind, habits, time);
    }
}

// On one thread and in order, since two may want the same morsel.
static void settle(Swimmers *all, double time) {
    for (Swimmer *swimmer = all->list; swimmer < all->list + all->count; swimmer++) {
        SwimOrder *order = &swimmer->order;
        if (swimmer->fate != SWIMMER_ALIVE)
            continue;
        if (swimmer->bundle->diverged[swimmer->lane])
            end_life(swimmer, SWIMMER_DIVERGED, time);
        else if (order->seen && order->reached == 0 && can_bite(swimmer, order->point))
            order->reached = time;
        else if (swimmer_is_free(all, swimmer) && swimmer->mind.focus >= 0)
            settle_intention(all, swimmer, time);
    }
}

void swimmers_advance(World *world, double end) {
    Swimmers *all = world->swimmers;
    while ((double)(all->ticks + 1) * CONTROL_PERIOD < end + CONTROL_PERIOD / 2) {
        habitat_update(&all->habitat, (double)all->ticks * CONTROL_PERIOD);
        take_roll(all);
        world_spread(world, min_int(SWIMMER_JOBS, all->bundle_count), step_bundles, all);
        settle(all, (double)++all->ticks * CONTROL_PERIOD);
    }
}
