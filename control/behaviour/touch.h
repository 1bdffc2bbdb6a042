// Touches each solid thing once: look, reach to near its surface, press gently until it is felt, and
// withdraw.
#pragma once

#include "control/behaviour/attention.h"
#include "control/behaviour/gaze.h"
#include "control/behaviour/pursuit.h"

typedef enum { TOUCH_IDLE, TOUCH_LOOKING, TOUCH_REACHING, TOUCH_PRESSING, TOUCH_WITHDRAWING } TouchPhase;
// An attempt is chosen, and ends in one of the next four. Then the hand is let go.
typedef enum {
    NEWS_NONE,
    NEWS_CHOSEN,
    NEWS_FELT,
    NEWS_TOO_FAR,
    NEWS_MISSED,
    NEWS_GONE,
    NEWS_LET_GO
} TouchNews;

typedef struct {
    Voluntary *voluntary;
    Gaze *gaze; // NULL with no head
    double delay;
    int count;
    const double *radii; // a thing; 0 unless it is solid
    bool *tried;         // a thing
    Vec3 *homes;         // [effector_count]: where it rests
    TouchPhase phase;
    int thing, hand, presses;
    double phase_ends, felt_at;
    Vec3 side;   // the direction from the thing's centre to where the hand meets it
    Vec3 offset; // how far the hand was seen to fall short
    Pursuit pursuit;
} Touch;

// The body must have an effector that is not a head. Contact is felt `delay` seconds late.
Touch *touch_create(Scope *scope, Voluntary *voluntary, Gaze *gaze, const double *radii, int thing_count,
                    double delay);
// Reports a contact.
void touch_feel(Touch *touch, int effector, int thing, double time);
// The caller keeps the gaze's target on the thing that is chosen.
TouchNews touch_tick(Touch *touch, const Thing *things, const Pose *pose, double time);
// Drops the present attempt, and lets the hand go back to rest.
void touch_stop(Touch *touch, double time);

// Where an effector's point is when its sphere is `gap` from a thing's surface, on that side of it.
static inline Vec3 beside_thing(Vec3 centre, double radius, const Effector *effector, Vec3 side, double gap) {
    return vec_step(centre, side, radius > 0 ? radius + effector->radius + gap : 0);
}
