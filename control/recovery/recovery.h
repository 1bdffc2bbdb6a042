// The supervisor of the whole body. It stands if that will do, and else steps, and else falls well. From the
// floor it takes the skill nearest to standing whose precondition holds, and settles if there is none.
#pragma once

#include "control/locomotion/locomotion.h"
#include "control/recovery/performer.h"
#include "control/recovery/repertoire.h"

#define HANDOVER_TIME 0.8 // s in which the upper body comes to rest, once it stands again

// What the supervisor is asked.
typedef struct {
    bool rises; // whenever it is down
    bool sits;
    Seat seat; // as it was seen when it was asked to sit
} RecoveryGoal;

typedef struct {
    const Repertoire *repertoire;
    Locomotion *locomotion;
    Performer performer;
    RecoveryGoal goal;
    Skill skill;
    int starts;       // of manoeuvres, so far
    bool failed;      // whether the last manoeuvre that ended left the body otherwise than it should
    bool rests;       // whether it lies limp, having settled
    bool holds_upper; // whether the tracker still has the upper body, while the legs stand or step
    bool hampered;    // as in a Situation
    int doubts;       // periods running in which no step would do
    bool passive;     // whether it leaves every choice to its owner, as in training
} Recovery;

Recovery *recovery_create(Scope *scope, const Repertoire *repertoire, Locomotion *locomotion, bool uses_nets,
                          double *held);
// It stands, and has done nothing yet. Its goal stays.
void recovery_reset(Recovery *recovery);
// Between locomotion_sense and locomotion_act.
void recovery_tick(Recovery *recovery);
// Starts a skill, whatever its precondition says.
void recovery_begin(Recovery *recovery, Skill skill, bool mirrored);
// Whether the manoeuvre has lost the capture point that it steers, and so has failed before its end.
bool recovery_topples(const Recovery *recovery, const Situation *now);
// As it was last felt.
Situation recovery_situation(const Recovery *recovery);
// Those that a skill's precondition heeds.
Features recovery_features(const Recovery *recovery, const Situation *now, Skill skill, bool mirrored);

static inline bool recovery_has_legs(const Recovery *recovery) {
    return recovery->skill >= FIRST_MANOEUVRE;
}
// Whether the tracker has any muscles.
static inline bool recovery_performs(const Recovery *recovery) {
    return recovery->holds_upper || (recovery_has_legs(recovery) && !recovery->rests);
}
// Whether the manoeuvre, or the handover, has been played to its end.
static inline bool recovery_is_through(const Recovery *recovery) {
    const SkillKind *kind = &SKILL_KINDS[recovery->skill];
    return performer_has_held(&recovery->performer, max_int(kind->key_count, 1), kind->hold);
}
