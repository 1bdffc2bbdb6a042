#include "training/gait/street.h"

#include "control/agent/handover.h"
#include "control/world/world.h"

static const double FRAME = 0.04, RUN_UP = 2, DURATION = 7; // s; the run-up is kinematic
static const double MEETING = 3, SHOVE_TIME = 0.15;         // s
// For each metre that it strays on average, up to the next; for a fall; and for being alarmed throughout.
static const double STRAYING_COST = 12, FARTHEST = 1.2, FALL_COST = 12, ALARM_COST = 0.5;
enum { WAVES = 3 };

// A steady pace along x, with waves ahead and aside.
typedef struct {
    double speed, way;       // m/s, and 1 or -1
    double rates[2][WAVES];  // rad/s
    double speeds[2][WAVES]; // m/s
    double phases[2][WAVES];
    double halting; // rad/s, at which its clock slows to a stop and goes on; or 0
    double grade;
    Vec3 offset;
} Route;

static Route route_create(double speed, double way, Random *random) {
    Route route = {speed, way, .halting = 0};
    for (int i = 0; i < 2 * WAVES; i++) {
        route.rates[i % 2][i / 2] = random_between(random, 0.4, 2.6);
        route.speeds[i % 2][i / 2] = random_between(random, 0, 0.16) * fmin(1, speed / 0.6);
        route.phases[i % 2][i / 2] = random_between(random, 0, 2 * M_PI);
    }
    return route;
}

static sinew_root root_on(const Route *route, double time) {
    double t = route->halting > 0 ? time + sin(route->halting * time) / route->halting : time,
           places[2] = {route->speed * t, 0}, speeds[2] = {route->speed, 0};
    for (int axis = 0; axis < 2; axis++)
        for (int w = 0; w < WAVES; w++) {
            double angle = route->rates[axis][w] * t + route->phases[axis][w];
            places[axis] += route->speeds[axis][w] / route->rates[axis][w] * sin(angle);
            speeds[axis] += route->speeds[axis][w] * cos(angle);
        }
    return (sinew_root){{route->offset.x + route->way * places[0], route->grade * places[0],
                         route->offset.z + route->way * places[1]},
                        atan2(-speeds[1], speeds[0]) + (route->way < 0) * M_PI};
}

static int lay_routes(StreetKind kind, Random *random, Route routes[2]) {
    double low = kind == STREET_DAWDLING   ? 0.15
                 : kind == STREET_HURRYING ? 1.3
                                           : 0.6,
           high = kind == STREET_DAWDLING  ? 0.6
                  : kind == STREET_SLOPING ? 1.2
                                           : 1.5;
    routes[0] = route_create(random_between(random, low, high), 1, random);
    routes[0].halting = kind == STREET_DAWDLING ? random_between(random, 0.5, 1.3) : 0;
    if (kind == STREET_SLOPING) // up is the harder
        routes[0].grade = (random_below(random, 3) ? 1 : -1) * random_between(random, 0.05, 0.115);
    if (kind > STREET_CLIPPING)
        return 1;
    routes[1] = route_create(random_between(random, 0.6, 1.4), -1, random);
    routes[1].offset = vec_sub(vec_from(root_on(&routes[0], MEETING).position),
                               vec_from(root_on(&routes[1], MEETING).position));
    routes[1].offset.z +=
        (random_below(random, 2) ? 1 : -1) *
        (kind == STREET_PASSING ? random_between(random, 0.15, 0.45) : random_between(random, 0.3, 0.42));
    return 2;
}

// At a shoulder or the chest, and mostly from ahead, as in a bump.
static void shove(Agent *agent, Random *random) {
    const Disc *disc = &agent->pedestrian->body->discs[1 + random_below(random, DISCS - 1)];
    double side = random_between(random, -1, 1),
           direction = agent->root.now[HEADING].value + M_PI * (1 + side * sqrt(fabs(side)));
    agent_push(agent, disc->bone, disc->at,
               vec_scale(heading_direction(direction), random_between(random, 30, 70) / SHOVE_TIME),
               SHOVE_TIME);
}

// One who is not on its legs pays as if it had strayed as far as can be.
static double frame_cost(const Agent *agent) {
    if (!agent->pedestrian || agent->frozen || agent->balance->locomotion->plan.phase == GAIT_FALLEN)
        return STRAYING_COST * FARTHEST / 2 + ALARM_COST;
    Root real = pedestrian_root(agent);
    return STRAYING_COST * fmin(FARTHEST, vec_distance(root_position(&real), vec_from(agent->root.goal))) +
           ALARM_COST * agent->balance->locomotion->plan.alarm;
}

double street_play(Scope *holder, const Character *character, const GaitTuning *tuning, StreetKind kind,
                   Random random) {
    Scope *scope = scope_child(holder);
    Character own = *character;
    PedestrianBody body = *character->pedestrian;
    GaitController gait = *body.gait;
    gait.tuning = *tuning;
    body.gait = &gait;
    own.pedestrian = &body;
    Route routes[2];
    Agent *agents[2];
    int count = lay_routes(kind, &random, routes), frames = (int)lround(DURATION / FRAME);
    int shoves[] = {(int)(random_between(&random, 1, 1.6) / FRAME),
                    (int)(random_between(&random, 3.8, 4.4) / FRAME)};
    World *world = world_create(scope, 0, random_bits(&random));
    AgentSettings settings = AGENT_DEFAULTS;
    settings.autonomous = kind != STREET_CLIPPING;
    for (int i = 0; i < count; i++) {
        sinew_root root = root_on(&routes[i], -RUN_UP);
        agents[i] = world_add(world, &own, settings, &root, SINEW_DETAIL_KINEMATIC);
    }
    double cost = 0;
    for (int frame = 1 - (int)lround(RUN_UP / FRAME); frame <= frames; frame++) {
        for (int i = 0; i < count; i++) {
            sinew_root root = root_on(&routes[i], frame * FRAME);
            if (frame > 0 && !agents[i]->pedestrian && !handover_obstacle(agents[i]))
                world_set_detail(world, agents[i], SINEW_DETAIL_LEGS);
            if (kind == STREET_SHOVED && agents[i]->pedestrian && (frame == shoves[0] || frame == shoves[1]))
                shove(agents[i], &random);
            agent_move_root(agents[i], &root);
        }
        world_advance(world, world->time + FRAME);
        for (int i = 0; i < count && frame > 0; i++)
            cost += frame_cost(agents[i]) / frames;
    }
    for (const sinew_event *event; (event = queue_take(&world->events));)
        cost += FALL_COST * (event->kind == SINEW_EVENT_FELL || event->kind == SINEW_EVENT_DIVERGED);
    scope_destroy(scope);
    return cost;
}
