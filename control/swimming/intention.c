#include "control/swimming/intention.h"

const char *const INTENTION_NAMES[] = {"wander", "school", "forage", "hunt", "court", "flee", NULL};

static const double HUNGRY = 0.5;
// A flight starts at the first fear, and ends at the second.
static const double ALARMED = 0.4, CALM = 0.1;
static const double FEARED = 7, DREADED = 2;                                 // lengths from a predator
static const double FEAR_TIME = 1, MEMORY = 1.5, PATIENCE = 12, RESTING = 8; // s
static const double MORSEL = 0.35;                                           // of hunger

static Intention idle_intention(const Habits *habits) {
    return habits->schools ? INTENT_SCHOOL : INTENT_WANDER;
}

// Each starts with drives of its own, so that a school does not grow hungry all at once.
Mind mind_start(const Habits *habits, Random random, Vec3 forward, double time) {
    Mind mind = {
        .intention = idle_intention(habits), .since = time, .focus = -1, .whim = forward, .random = random};
    mind.hunger =
        habits->hunger + fmin(habits->hunger, 1 - habits->hunger) * random_between(&mind.random, -0.5, 0.5);
    mind.libido =
        habits->libido + fmin(habits->libido, 1 - habits->libido) * random_between(&mind.random, -0.5, 0.5);
    return mind;
}

static void intend(Mind *mind, Intention intention, double time) {
    mind->intention = intention;
    mind->since = mind->focus_seen = time;
    mind->focus = -1;
    mind->together = 0;
}

void mind_fulfil(Mind *mind, const Habits *habits, double time) {
    mind->hunger = mind->intention == INTENT_HUNT     ? 0
                   : mind->intention == INTENT_FORAGE ? fmax(0, mind->hunger - MORSEL)
                                                      : mind->hunger;
    mind->libido = mind->intention == INTENT_COURT ? 0 : mind->libido;
    intend(mind, idle_intention(habits), time);
}

// The stronger of hunger and libido wins, if it is strong enough and its object is in sight.
static Intention strongest_desire(const Mind *mind, const Habits *habits, const Percept *percept) {
    bool hungry = mind->hunger > HUNGRY && (percept->morsel.index >= 0 || percept->prey.index >= 0),
         amorous = mind->libido > RECEPTIVE && percept->partner.index >= 0;
    if (amorous && (!hungry || mind->libido > mind->hunger))
        return INTENT_COURT;
    if (hungry)
        return percept->prey.distance < percept->morsel.distance ? INTENT_HUNT : INTENT_FORAGE;
    return idle_intention(habits);
}

static void choose(Mind *mind, const Habits *habits, const Percept *percept, double time) {
    Intention idle = idle_intention(habits);
    if (mind->fear > ALARMED && mind->intention != INTENT_FLEE)
        intend(mind, INTENT_FLEE, time);
    if (time < mind->since + LEAST_INTENTION)
        return;
    if (mind->intention == INTENT_FLEE) {
        if (mind->fear < CALM)
            intend(mind, idle, time);
    } else if (mind->intention != idle) {
        bool weary = time > mind->since + PATIENCE;
        mind->rests_until = weary ? time + RESTING : mind->rests_until;
        if (weary || time > mind->focus_seen + MEMORY)
            intend(mind, idle, time);
    } else if (time >= mind->rests_until && strongest_desire(mind, habits, percept) != idle) {
        intend(mind, strongest_desire(mind, habits, percept), time);
    }
}

static void attend(Mind *mind, const Waters *waters, const Percept *percept) {
    const int objects[INTENTIONS] = {-1,
                                     -1,
                                     [INTENT_FORAGE] = percept->morsel.index,
                                     [INTENT_HUNT] = percept->prey.index,
                                     [INTENT_COURT] = percept->partner.index,
                                     [INTENT_FLEE] = percept->predator.index};
    int object = objects[mind->intention];
    if (object < 0)
        return;
    bool is_food = mind->intention == INTENT_FORAGE;
    mind->together = object == mind->focus ? mind->together : 0;
    mind->focus = object;
    mind->focus_seen = waters->time;
    mind->focus_at = is_food ? waters->habitat->morsels[object].at : waters->appearances[object].centre;
    mind->focus_motion = is_food ? vec3(0, 0, 0) : waters->appearances[object].velocity;
}

// A hungry fish gains no libido.
void mind_update(Mind *mind, const Habits *habits, const Waters *waters, const Percept *percept,
                 double period) {
    bool eats = habits->forages;
    for (int s = 0; s < waters->shoal_count; s++)
        eats |= habits->hunts[s];
    mind->hunger = eats ? fmin(1, mind->hunger + period / habits->hunger_time) : 0;
    mind->libido =
        habits->courts ? fmin(1, mind->libido + (1 - mind->hunger) * period / habits->libido_time) : 0;
    mind->fear =
        fmax(mind->fear * exp(-period / FEAR_TIME), smoothstep(FEARED, DREADED, percept->predator.distance));
    choose(mind, habits, percept, waters->time);
    attend(mind, waters, percept);
}
