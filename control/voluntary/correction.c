#include "control/voluntary/correction.h"

#include <string.h>

// No dof is shifted by more than this share of its range.
static const double MOST_SHIFT = 0.15;
// A shift that no effector needs fades in this many seconds, so that none gathers in a neck's many joints.
static const double MEMORY = 4;
// A shift grows no more once it leaves the muscles this much short, or it would wind up.
static const double MOST_SHORTFALL = 0.1;

Correction *correction_create(Scope *scope, const Posture *posture, int delay_ticks) {
    int dofs = posture->pose->skeleton->dof_count, width = posture->rows + dofs;
    Correction *correction = NEW(scope, Correction, 1);
    *correction =
        (Correction){.errors = delay_line_create(scope, sizeof(double) * (size_t)width, delay_ticks),
                     .shift = NEW(scope, double, dofs),
                     .change = NEW(scope, double, dofs)};
    return correction;
}

void correction_reset(Correction *correction, const Posture *posture) {
    memset(correction->shift, 0, sizeof(double) * (size_t)posture->pose->skeleton->dof_count);
    delay_line_fill(&correction->errors, NULL);
}

// A neck's many joints cannot each be put in their place, and need not be. Nor need a spine's or the ribs',
// whose synergies are what counts.
static void find_joint_errors(const Limbs *limbs, const double *off_plan, double *errors) {
    for (const Postural *p = limbs->posturals; p < limbs->posturals + limbs->postural_count; p++) {
        if (moves_heads_only(limbs, p->moves))
            continue;
        for (int k = 0; k < p->count && serves_one(p->moves); k++)
            errors[p->dofs[k]] = off_plan[p->dofs[k]];
        if (!serves_one(p->moves))
            postural_add(p, postural_value(p, off_plan), errors);
    }
}

// An effector's error is exact once its move has ended, and linear in the joints' until then.
void correction_sense(Correction *correction, const Posture *posture, const Plan *plan, const Goal *aims,
                      const Pose *pose, double time) {
    const Limbs *limbs = posture->limbs;
    double *errors = delay_line_push(&correction->errors), *off_plan = correction->change;
    Effectors moving = 0;
    for (int d = 0; d < plan->count; d++) {
        if (correction->wait > 0 && time < plan->trajectories[d].end + correction->wait) {
            memset(errors, 0, sizeof(double) * (size_t)(posture->rows + plan->count));
            return;
        }
        moving |= time < plan->trajectories[d].end ? limbs->moves[d] : 0;
        off_plan[d] = trajectory_at(&plan->trajectories[d], time).value - pose->q[d];
    }
    for (int e = 0; e < posture->rows / 3; e++) {
        Vec3 error =
            moving & EFFECTOR(e) ? posture_moves(posture, e, off_plan) : goal_error(&aims[e], pose, e);
        for (int i = 0; i < 3; i++)
            *errors++ = vec_at(error, i);
    }
    memset(errors, 0, sizeof(double) * (size_t)plan->count);
    find_joint_errors(limbs, off_plan, errors);
}

// A limb with limits has light joints that may stick and slip, and the correction would set them hunting.
// While its hand has a goal, only that counts.
static bool is_left_alone(const Limbs *limbs, int dof, Effectors sought) {
    return limbs->limbs[limbs->limb_of[dof]].limited && limbs->moves[dof] & sought & limbs->hands;
}

void correction_advance(Correction *correction, Posture *posture, Effectors sought, double period) {
    const double *arrived = delay_line_output(&correction->errors);
    int dofs = posture->pose->skeleton->dof_count;
    double share = correction->rate * period, *change = correction->change;
    Vec3 offsets[MOST_EFFECTORS];
    for (int e = 0; e < posture->rows / 3; e++)
        offsets[e] = vec_scale(vec_from(&arrived[3 * e]), share);
    for (int d = 0; d < dofs; d++)
        change[d] = share * !is_left_alone(posture->limbs, d, sought) * arrived[posture->rows + d] -
                    correction->shift[d] * period / MEMORY;
    posture_nudge(posture, offsets, sought, change);
    for (int d = 0; d < dofs; d++) {
        const Coordinate *coordinate = skeleton_coordinate(posture->pose->skeleton, d);
        double most = MOST_SHIFT * fmin(coordinate->high - coordinate->low, 2 * M_PI);
        if (correction->shortfall && correction->shortfall[d] * change[d] > 0)
            change[d] *= fmax(1 - fabsf(correction->shortfall[d]) / MOST_SHORTFALL, 0);
        correction->shift[d] = clamp(correction->shift[d] + change[d], -most, most);
    }
}
