#include "control/voluntary/effector_track.h"

#include "control/voluntary/placement.h"

#include <string.h>

static const double KNOT_SPACING = 0.04; // s
// A joint that would move further between two knots has jumped to another solution.
static const double JUMP = 0.3; // rad

Vec3 effector_track_at(const EffectorTrack *track, double time) {
    time = clamp(time, 0, track->duration);
    return vec3(function_at(&track->curves[0], time).value, function_at(&track->curves[1], time).value,
                function_at(&track->curves[2], time).value);
}

// `first` is whether the posture is not yet that of an earlier knot.
static void place_hand(Voluntary *voluntary, const Goal *goals, int hand, bool first) {
    Posture *posture = voluntary->posture;
    double before[MOST_COORDINATES], change = 0;
    memcpy(before, posture->pose->q, sizeof(double) * (size_t)voluntary->plan->count);
    posture_solve(posture, goals, EFFECTOR(hand), ~EFFECTOR(hand));
    for (int d = 0; d < voluntary->plan->count; d++)
        change = fmax(change, fabs(posture->pose->q[d] - before[d]));
    if (!first && change > JUMP) {
        pose_set(posture->pose, before, NULL);
        posture_adjust(posture, hand, goals[hand], TIGHT, 0);
    }
    if (voluntary->loops)
        placement_close_loops(voluntary, EFFECTOR(hand), posture->pinned);
}

// Returns whether the effector gets there.
static bool place(Voluntary *voluntary, int effector, Vec3 values, const Frame *axes, bool first) {
    Goal goals[MOST_EFFECTORS] = {0};
    bool gazes = voluntary->model->limbs->heads & EFFECTOR(effector);
    goals[effector] = (Goal){true, rotation_from_yaw_pitch_roll(values), frame_unapply(axes, values)};
    if (gazes)
        workspace_face(&voluntary->controller->workspace, voluntary->posture, goals, 0);
    else
        place_hand(voluntary, goals, effector, first);
    return placement_miss(voluntary, &goals[effector], effector) < (gazes ? TURN_IN_RANGE : POINT_IN_RANGE);
}

bool effector_track_solve(Scope *scope, Voluntary *voluntary, int effector, const EffectorTrack *given,
                          const Frame *axes, Track *track) {
    int dofs = voluntary->plan->count, count = 1 + (int)ceil(given->duration / KNOT_SPACING);
    double *times = NEW(scope, double, count), **values = NEW(scope, double *, dofs);
    for (int d = 0; d < dofs; d++)
        if (voluntary->model->limbs->moves[d] == EFFECTOR(effector))
            values[d] = NEW(scope, double, count);
    *track = (Track){NEW(scope, const Function *, dofs), given->duration};
    voluntary->goals[effector].set = false;
    placement_unpin(voluntary, effector);
    if (voluntary->model->limbs->hands & EFFECTOR(effector))
        place_hands(voluntary, -1);
    bool in_range = true;
    for (int knot = 0; knot < count; knot++) {
        times[knot] = given->duration * knot / (count - 1);
        in_range &= place(voluntary, effector, effector_track_at(given, times[knot]), axes, !knot);
        for (int d = 0; d < dofs; d++)
            if (values[d])
                values[d][knot] = voluntary->posture->pose->q[d];
    }
    for (int d = 0; d < dofs; d++) {
        if (!values[d])
            continue;
        Function curve = function_through(scope, FUNCTION_NATURAL_SPLINE, times, values[d], count, NOWHERE);
        track->curves[d] = COPY(scope, Function, &curve, 1);
    }
    return in_range;
}
