#include "control/swimming/routines.h"

#include "control/swimming/intention.h"

// Weights of directions.
static const double SEPARATION = 1.6, COHESION = 0.9, SCHOOL_WHIM = 0.45, LEVELLING = 0.5;
static const double WHIM_RATE = 0.3; // rad/√s
// In lengths. An obstacle matters from the first distance when it lies alongside, and from the second ahead.
static const double ALONGSIDE = 1.2, AHEAD = 4, TOUCHING = 0.4;
static const double THING_SHARE = 0.6;  // of that extra distance, for a thing, which it need only pass
static const double WHIM_TIME = 4;      // s
static const double BESIDE = 1.5;       // lengths from a partner
static const double DEPTH_REACH = 4;    // lengths, over which a course comes back to its height
static const double SLOWEST = 0.3;      // lengths a second, of a pursuer
static const double LONGEST_LEAD = 0.6; // s by which a pursuer aims ahead

typedef struct {
    Swimmer *swimmer;
    const Waters *waters;
    const Appearance *self;
    const SoftBody *body;
    double unit_speed; // m/s in one of the gait's lengths a second
    double distance;   // lengths to where it is going; infinite if that is nowhere
} Pilot;

static Vec3 level(Vec3 way) {
    return vec_unit(vec3(way.x, 0, way.z));
}

static void head_for(Pilot *pilot, Vec3 point, double speed) {
    Swimmer *swimmer = pilot->swimmer;
    Vec3 offset = vec_scale(vec_sub(point, pilot->self->centre), 1 / pilot->body->length);
    swimmer->way = vec_unit(swim_way_to(&swimmer->swim, swimmer->gait, offset));
    swimmer->speed = speed;
    pilot->distance = vec_length(offset);
}

// Its whim strays at random, and is drawn after the way that it truly goes.
static Vec3 wander(const Pilot *pilot, double period) {
    Mind *mind = &pilot->swimmer->mind;
    double turn = WHIM_RATE * sqrt(period) * random_normal(&mind->random),
           rise = mind->whim.y * (1 - period / 2) + 0.15 * sqrt(period) * random_normal(&mind->random);
    Vec3 drawn = vec_lerp(mind->whim, pilot->self->forward, period / WHIM_TIME);
    mind->whim = vec_step(way_of_heading(heading_of(drawn) + turn), vec_axis(1), rise);
    return mind->whim;
}

// It heads as its schoolmates do, draws toward their middle, and hurries if that is ahead.
static void school(Pilot *pilot, const Percept *percept, Vec3 whim) {
    Swimmer *swimmer = pilot->swimmer;
    double distance = vec_length(percept->school_offset);
    Vec3 heading = percept->school_heading;
    heading.y *= LEVELLING;
    swimmer->way = vec_step(vec_step(heading, whim, SCHOOL_WHIM), vec_unit(percept->school_offset),
                            COHESION * smoothstep(0, 5, distance));
    swimmer->speed *= 1 + clamp(0.12 * vec_dot(percept->school_offset, pilot->self->forward), -0.3, 0.5);
}

// It makes away from the predator, and out of the line that the predator swims along. As its fear fades, it
// goes back to the way that it had.
static void flee(Pilot *pilot, double fastest) {
    Swimmer *swimmer = pilot->swimmer;
    const Mind *mind = &swimmer->mind;
    Vec3 away = vec_unit(vec_sub(pilot->self->centre, mind->focus_at)), course = vec_unit(mind->focus_motion),
         aside = level(vec_step(away, course, -vec_dot(away, course)));
    Vec3 escape = vec_step(vec_step(away, aside, 1.2 * fmax(0, vec_dot(away, course))),
                           level(pilot->self->forward), 0.6);
    swimmer->way = vec_lerp(vec_unit(swimmer->way), vec_unit(escape), smoothstep(0.1, 0.7, mind->fear));
    swimmer->speed = lerp(swimmer->speed, fastest, mind->fear);
}

static void pursue(Pilot *pilot, double speed) {
    speed = fmax(speed, SLOWEST * pilot->unit_speed);
    const Mind *mind = &pilot->swimmer->mind;
    double lead = fmin(LONGEST_LEAD, vec_distance(mind->focus_at, pilot->self->centre) / speed);
    head_for(pilot,
             vec_step(mind->focus_at, mind->focus_motion, pilot->waters->time - mind->focus_seen + lead),
             speed);
}

// The male follows the female. She keeps to her school, or else waits for him and leads him round a slow
// circle.
static void court(Pilot *pilot, const Percept *percept, int index, double period) {
    Swimmer *swimmer = pilot->swimmer;
    double distance = vec_distance(swimmer->mind.focus_at, pilot->self->centre) / pilot->body->length;
    swimmer->mind.together += distance < BESIDE ? period : 0;
    if (is_male(index)) {
        pursue(pilot, vec_length(swimmer->mind.focus_motion) +
                          swimmer->speed * lerp(-0.2, 0.6, smoothstep(0.5, 2.5, distance)));
    } else if (percept->schoolmates) {
        school(pilot, percept, swimmer->way);
    } else {
        swimmer->way = way_of_heading(heading_of(pilot->self->forward) + 15 * DEGREE);
        swimmer->speed *= 0.6;
    }
}

static void follow_intention(Pilot *pilot, int index, double period) {
    Swimmer *swimmer = pilot->swimmer;
    const Habits *habits = pilot->waters->shoals[swimmer->shoal].habits;
    Percept percept = swimmer_perceive(pilot->waters, swimmer, index);
    mind_update(&swimmer->mind, habits, pilot->waters, &percept, period);
    Intention intention = swimmer->mind.intention;
    double fastest = swim_gait_fastest(swimmer->gait) * pilot->unit_speed;
    swimmer->way = wander(pilot, period);
    swimmer->speed = habits->speed * pilot->body->length;
    if ((intention == INTENT_SCHOOL || intention == INTENT_FLEE) && percept.schoolmates)
        school(pilot, &percept, swimmer->way);
    if (intention == INTENT_FORAGE || intention == INTENT_HUNT)
        pursue(pilot, intention == INTENT_HUNT ? fastest : 1.2 * swimmer->speed);
    else if (intention == INTENT_COURT)
        court(pilot, &percept, index, period);
    else if (intention == INTENT_FLEE)
        flee(pilot, fastest);
    if (intention == INTENT_HUNT || pilot->distance < BESIDE)
        return;
    double ahead = vec_dot(percept.crowding, pilot->self->forward);
    swimmer->way =
        vec_step(vec_unit(swimmer->way),
                 vec_limit(vec_step(percept.crowding, pilot->self->forward, -ahead), 0.6), SEPARATION);
    swimmer->speed *= 1 + clamp(ahead, -0.4, 0.4);
}

// Until it has seen its target, it circles to look for it. It does so again if it finds the target's place
// empty.
static void seek(Pilot *pilot) {
    SwimOrder *order = &pilot->swimmer->order;
    Thing target = order->thing >= 0 ? environment_seen(pilot->waters->habitat->environment, order->thing,
                                                        pilot->waters->time)
                                     : (Thing){true, .position = order->point};
    Vec3 near_side = order->thing >= 0 ? habitat_near_side(pilot->waters->habitat, order->thing,
                                                           target.position, pilot->self->centre)
                                       : order->point;
    if (order->kind == SWIM_TO_POINT ||
        (target.present && swimmer_sees(pilot->waters, pilot->body, pilot->self, near_side))) {
        order->seen = true;
        order->point = near_side;
    } else if (order->seen && swimmer_sees(pilot->waters, pilot->body, pilot->self, order->point)) {
        order->seen = false;
    }
    if (order->seen) {
        head_for(pilot, order->point, order->speed);
    } else {
        pilot->swimmer->way = way_of_heading(heading_of(pilot->self->forward) + 60 * DEGREE);
        pilot->swimmer->speed = order->speed;
    }
}

// From 0 to 1. It has to turn from a wall that it faces, but only from a thing that it would hit.
static double threat_ahead(const Pilot *pilot, int obstacle, Separation from) {
    const Habitat *habitat = pilot->waters->habitat;
    double facing = fmax(0, -vec_dot(pilot->self->forward, from.normal)), length = pilot->body->length;
    if (obstacle < habitat->wall_count || facing == 0 || from.distance > AHEAD * length)
        return facing;
    Vec3 ahead =
        vec_step(pilot->self->centre, pilot->self->forward, fmin(from.distance / facing, AHEAD * length));
    return THING_SHARE * facing *
           smoothstep(2 * TOUCHING, TOUCHING, habitat_separation(habitat, obstacle, ahead).distance / length);
}

// It slides along the obstacles, on the side that it already leans to, and veers off as it comes near. What
// lies beyond its goal does not count.
static void avoid(const Pilot *pilot) {
    const Habitat *habitat = pilot->waters->habitat;
    Swimmer *swimmer = pilot->swimmer;
    Vec3 push = {0}, forward = pilot->self->forward, way = vec_unit(swimmer->way);
    double urgency = 0;
    for (int i = 0; i < habitat->obstacle_count; i++) {
        Separation from = habitat_separation(habitat, i, pilot->self->centre);
        double zone = fmin(lerp(ALONGSIDE, AHEAD, threat_ahead(pilot, i, from)), pilot->distance - TOUCHING),
               weight = zone > TOUCHING ? smoothstep(zone, TOUCHING, from.distance / pilot->body->length) : 0;
        push = vec_step(push, from.normal, weight);
        urgency = fmax(urgency, weight);
    }
    Vec3 normal = vec_unit(push), leaning = vec_step(forward, way, 0.1);
    if (urgency == 0 || vec_dot(way, normal) > urgency)
        return;
    Vec3 along = vec_step(leaning, normal, -vec_dot(leaning, normal));
    along.y *= LEVELLING;
    along = vec_unit(vec_step(along, vec_cross(vec_axis(1), normal), 0.02));
    swimmer->way = vec_lerp(way, vec_step(along, normal, urgency), fmin(1, 3 * urgency));
}

void swimmer_decide(Swimmer *swimmer, int index, const Waters *waters, double period) {
    const Shoal *shoal = &waters->shoals[swimmer->shoal];
    const SwimOrder *order = &swimmer->order;
    Pilot pilot = {
        swimmer, waters, &waters->appearances[index], shoal->body, shoal->body->length * shoal->body->tempo,
        INFINITY};
    swimmer->way = level(pilot.self->forward);
    swimmer->speed = 0;
    if (order->kind == SWIM_FREELY && shoal->habits) {
        follow_intention(&pilot, index, period);
    } else if (order->kind == SWIM_COURSE) {
        swimmer->way =
            vec_step(way_of_heading(order->heading), vec_axis(1),
                     (order->point.y - pilot.self->centre.y) / (DEPTH_REACH * shoal->body->length));
        swimmer->speed = order->speed;
    } else if (order->kind >= SWIM_TO_POINT && order->reached == 0) {
        seek(&pilot);
    }
    if (swimmer->speed > 0)
        avoid(&pilot);
}
