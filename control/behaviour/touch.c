#include "control/behaviour/touch.h"

// In seconds: how long the eyes lead the hand; and the wait after a move before its result is judged.
static const double GAZE_LEAD = 0.15, PATIENCE = 0.3;
static const double PRESS_DURATION = 0.7, WITHDRAW_DURATION = 0.45;
// Gaps between the hand and the surface, in metres. A press aims inside the thing, so a small error still
// lands.
static const double HOVER_GAP = 0.025, PRESS_GAP = -0.012, WITHDRAW_GAP = 0.08;
enum { MOST_PRESSES = 3, SIDE_ROUNDS = 3 };

Touch *touch_create(Scope *scope, Voluntary *voluntary, Gaze *gaze, const double *radii, int thing_count,
                    double delay) {
    const Body *body = voluntary->model->body;
    const Pose *rest = pose_create(scope, voluntary->model->skeleton);
    Touch *touch = NEW(scope, Touch, 1);
    *touch = (Touch){.voluntary = voluntary,
                     .gaze = gaze,
                     .delay = delay,
                     .count = thing_count,
                     .radii = radii,
                     .tried = NEW(scope, bool, thing_count),
                     .homes = NEW(scope, Vec3, body->effector_names.count)};
    for (int e = 0; e < body->effector_names.count; e++)
        touch->homes[e] = pose_effector(rest, &body->effectors[e]);
    return touch;
}

void touch_feel(Touch *touch, int effector, int thing, double time) {
    if (effector == touch->hand && thing == touch->thing)
        touch->felt_at = fmin(touch->felt_at, time + touch->delay);
}

void touch_stop(Touch *touch, double time) {
    if (touch->phase > TOUCH_LOOKING)
        voluntary_release(touch->voluntary, touch->hand, time);
    touch->phase = TOUCH_IDLE;
}

static const Effector *hand_of(const Touch *touch) {
    return &touch->voluntary->model->body->effectors[touch->hand];
}

// By where the hands rest, or the one that is already out would cross the body for everything.
static int nearer_hand(const Touch *touch, Vec3 point) {
    const Body *body = touch->voluntary->model->body;
    int best = -1;
    for (int e = 0; e < body->effector_names.count; e++)
        if (!body->effectors[e].gazes &&
            (best < 0 || vec_distance(touch->homes[e], point) < vec_distance(touch->homes[best], point)))
            best = e;
    return best;
}

static TouchNews choose(Touch *touch, const Thing *things, const Pose *pose, double time) {
    int best = -1;
    for (int i = 0; i < touch->count; i++)
        if (things[i].present && touch->radii[i] > 0 && !touch->tried[i] &&
            things[i].salience > (best < 0 ? 0 : things[best].salience))
            best = i;
    if (best < 0)
        return NEWS_NONE;
    touch->tried[best] = true;
    touch->thing = best;
    touch->hand = nearer_hand(touch, things[best].position);
    touch->phase = TOUCH_LOOKING;
    touch->phase_ends = time + GAZE_LEAD;
    touch->felt_at = INFINITY;
    touch->presses = 0;
    touch->offset = vec3(0, 0, 0);
    if (touch->gaze)
        gaze_look_at(touch->gaze, pose, things[best].position, time, 0);
    return NEWS_CHOSEN;
}

static Vec3 wanted(const Touch *touch, const Thing *thing) {
    double gap = touch->phase == TOUCH_REACHING   ? HOVER_GAP
                 : touch->phase == TOUCH_PRESSING ? PRESS_GAP
                                                  : WITHDRAW_GAP;
    return vec_add(
        beside_thing(thing->position, touch->radii[touch->thing], hand_of(touch), touch->side, gap),
        touch->offset);
}

static void begin(Touch *touch, TouchPhase phase, const Thing *thing, double time, double duration) {
    touch->phase = phase;
    touch->pursuit =
        pursuit_start(touch->voluntary, touch->hand, wanted(touch, thing), thing->velocity, time, duration);
    touch->phase_ends =
        touch->pursuit.arrival + (phase == TOUCH_PRESSING || !touch->pursuit.in_range ? PATIENCE : 0);
}

// The hand meets the side that faces it. If that is too far, it tries the side that it can get nearest to.
static void reach(Touch *touch, const Thing *thing, Vec3 hand, double time) {
    touch->side = vec_unit(vec_sub(hand, thing->position));
    begin(touch, TOUCH_REACHING, thing, time, 0);
    for (int round = 1; round < SIDE_ROUNDS && !touch->pursuit.in_range; round++) {
        touch->side = vec_unit(vec_sub(touch->voluntary->aims[touch->hand].point, thing->position));
        begin(touch, TOUCH_REACHING, thing, time, 0);
    }
}

static TouchNews let_go(Touch *touch, double time, TouchNews news) {
    touch_stop(touch, time);
    return news;
}

static TouchNews press(Touch *touch, const Thing *thing, Vec3 hand, double time) {
    if (!touch->pursuit.in_range && (touch->phase == TOUCH_REACHING || touch->presses == MOST_PRESSES))
        return let_go(touch, time, NEWS_TOO_FAR);
    if (touch->presses == MOST_PRESSES)
        return let_go(touch, time, NEWS_MISSED);
    if (touch->presses++)
        touch->offset = vec_sub(wanted(touch, thing), hand);
    begin(touch, TOUCH_PRESSING, thing, time, PRESS_DURATION);
    return NEWS_NONE;
}

TouchNews touch_tick(Touch *touch, const Thing *things, const Pose *pose, double time) {
    if (touch->phase == TOUCH_IDLE)
        return choose(touch, things, pose, time);
    const Thing *thing = &things[touch->thing];
    Vec3 hand = pose_effector(pose, hand_of(touch));
    bool over = time >= touch->phase_ends - 1e-9;
    if (touch->phase == TOUCH_WITHDRAWING)
        return over ? let_go(touch, time, NEWS_LET_GO) : NEWS_NONE;
    if (time >= touch->felt_at) {
        touch->side = vec_unit(vec_sub(hand, thing->position));
        begin(touch, TOUCH_WITHDRAWING, thing, time, WITHDRAW_DURATION);
        return NEWS_FELT;
    }
    if (!thing->present)
        return let_go(touch, time, NEWS_GONE);
    if (over && touch->phase != TOUCH_LOOKING)
        return press(touch, thing, hand, time);
    if (over)
        reach(touch, thing, hand, time);
    else if (touch->phase != TOUCH_LOOKING)
        pursuit_tick(&touch->pursuit, wanted(touch, thing), thing->velocity, time);
    return NEWS_NONE;
}
