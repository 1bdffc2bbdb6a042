#include "control/skills/touch.h"

static const double PATIENCE = 0.3;           // s after a move, before its result is judged
static const double WITHDRAW_DURATION = 0.45; // s
static const double WITHDRAW_GAP = 0.08;      // m
enum { MOST_PRESSES = 3, SIDE_ROUNDS = 3 };

void touch_stop(Touch *touch, const Senses *senses, const Commands *commands) {
    PlacedCollider room[THING_SLOTS];
    if (touch->phase > TOUCH_LOOKING)
        voluntary_release(commands->voluntary, touch->reach.hand, senses_obstacles(senses, -1, room),
                          senses->time);
    touch->phase = TOUCH_IDLE;
}

// By where the hands rest, or the one that is already out would cross the body for everything.
static int nearer_hand(const Skeleton *skeleton, Vec3 point) {
    const Body *body = skeleton->body;
    int best = -1;
    double least = INFINITY;
    for (int e = 0; e < body->effector_names.count; e++) {
        const Effector *hand = &body->effectors[e];
        double distance = vec_distance(frame_apply(&skeleton->rest_frames[hand->bone], hand->point), point);
        if (!hand->gazes && (best < 0 || distance < least)) {
            best = e;
            least = distance;
        }
    }
    return best;
}

static TouchStatus choose(Touch *touch, const Senses *senses, const Commands *commands) {
    int index = -1;
    Thing best = {0};
    for (int i = 0; i < senses->environment->thing_count; i++) {
        Thing thing = thing_set_has(&touch->tried, i) ? (Thing){0} : senses_thing(senses, i);
        if (thing.present && thing.radius > 0 && thing.salience > best.salience) {
            best = thing;
            index = i;
        }
    }
    if (index < 0)
        return TOUCH_GOES_ON;
    thing_set_put(&touch->tried, index, true);
    int hand = nearer_hand(commands->voluntary->model->skeleton, senses_relative(senses, best).position);
    *touch = (Touch){touch->tried, TOUCH_LOOKING, senses->time + commands->tuning->glance_time,
                     .reach = {.hand = hand, .thing = index}};
    return TOUCH_CHOSEN;
}

static Vec3 wanted(const Touch *touch, const Commands *commands, const Thing *thing) {
    double gap = touch->phase == TOUCH_REACHING   ? commands->tuning->hover_gap
                 : touch->phase == TOUCH_PRESSING ? -commands->tuning->press_depth
                                                  : WITHDRAW_GAP;
    return vec_add(reach_beside(&touch->reach, commands, thing, gap), touch->offset);
}

static void begin(Touch *touch, const Senses *senses, const Commands *commands, TouchPhase phase,
                  const Thing *thing, double duration) {
    touch->phase = phase;
    reach_start(&touch->reach, senses, commands, wanted(touch, commands, thing), thing->velocity, duration);
    touch->phase_ends =
        touch->reach.arrival + (phase == TOUCH_PRESSING || !touch->reach.in_range ? PATIENCE : 0);
}

// The hand meets the side that faces it. If that is too far, it tries the side that it can get nearest to.
static void approach(Touch *touch, const Senses *senses, const Commands *commands, const Thing *thing,
                     Vec3 hand) {
    for (int round = 0; round < SIDE_ROUNDS && !(round && touch->reach.in_range); round++) {
        touch->reach.side = vec_unit(vec_sub(hand, thing->position));
        begin(touch, senses, commands, TOUCH_REACHING, thing, 0);
        hand = commands->voluntary->aims[touch->reach.hand].point;
    }
}

static TouchStatus let_go(Touch *touch, const Senses *senses, const Commands *commands, TouchStatus status) {
    touch_stop(touch, senses, commands);
    return status;
}

static TouchStatus press(Touch *touch, const Senses *senses, const Commands *commands, const Thing *thing,
                         Vec3 hand) {
    if (!touch->reach.in_range && (touch->phase == TOUCH_REACHING || touch->presses == MOST_PRESSES))
        return let_go(touch, senses, commands, TOUCH_TOO_FAR);
    if (touch->presses == MOST_PRESSES)
        return let_go(touch, senses, commands, TOUCH_MISSED);
    if (touch->presses++)
        touch->offset = vec_sub(wanted(touch, commands, thing), hand);
    begin(touch, senses, commands, TOUCH_PRESSING, thing, commands->tuning->press_duration);
    return TOUCH_GOES_ON;
}

TouchStatus touch_tick(Touch *touch, const Senses *senses, const Commands *commands) {
    if (touch->phase == TOUCH_IDLE)
        return choose(touch, senses, commands);
    Reach *reach = &touch->reach;
    Thing thing = senses_relative(senses, senses_thing(senses, reach->thing));
    Vec3 hand = senses->felt->effectors[reach->hand].point;
    bool over = senses->time >= touch->phase_ends - 1e-9;
    if (touch->phase == TOUCH_WITHDRAWING)
        return over ? let_go(touch, senses, commands, TOUCH_DONE) : TOUCH_GOES_ON;
    if (thing_set_has(&senses->felt->effectors[reach->hand].touches, reach->thing)) {
        reach->side = vec_unit(vec_sub(hand, thing.position));
        begin(touch, senses, commands, TOUCH_WITHDRAWING, &thing, WITHDRAW_DURATION);
        return TOUCH_FELT;
    }
    if (!thing.present)
        return let_go(touch, senses, commands, TOUCH_GONE);
    if (over && touch->phase != TOUCH_LOOKING)
        return press(touch, senses, commands, &thing, hand);
    if (over)
        approach(touch, senses, commands, &thing, hand);
    else if (touch->phase != TOUCH_LOOKING)
        reach_keep_up(reach, senses, commands, wanted(touch, commands, &thing), thing.velocity);
    return TOUCH_GOES_ON;
}
