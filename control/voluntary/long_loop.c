#include "control/voluntary/long_loop.h"

#include "body/skeleton/dynamics.h"

static bool is_trunk(const Limbs *limbs, Effectors moves) {
    return moves & limbs->hands && !serves_one(moves);
}

// A synergy's error is weighed by momentum, to which a light vertebra's shaking adds little.
static double *find_senses(Scope *scope, const Skeleton *skeleton, const Limbs *limbs) {
    int dofs = skeleton->dof_count, count = 0;
    for (int p = 0; p < limbs->postural_count; p++)
        count = is_trunk(limbs, limbs->posturals[p].moves) ? p + 1 : count;
    double *senses = NEW(scope, double, count *dofs);
    Scope *scratch = scope_child(scope);
    for (int p = 0; p < count; p++) {
        const Postural *postural = &limbs->posturals[p];
        double *motion = NEW(scratch, double, dofs), *momentum = NEW(scratch, double, dofs), inertia = 0;
        postural_add(postural, 1, motion);
        inverse_dynamics(dynamics_create(scratch, skeleton), pose_create(scratch, skeleton), motion,
                         vec3(0, 0, 0), loads_create(scratch, skeleton), momentum);
        for (int d = 0; d < dofs; d++)
            inertia += motion[d] * momentum[d];
        for (int d = 0; d < dofs; d++)
            senses[p * dofs + d] = (motion[d] != 0) * momentum[d] / inertia;
    }
    scope_destroy(scratch);
    return senses;
}

LongLoop *long_loop_create(Scope *scope, const Skeleton *skeleton, const Limbs *limbs, int delay_ticks) {
    int dofs = skeleton->dof_count;
    LongLoop *loop = NEW(scope, LongLoop, 1);
    *loop = (LongLoop){.commands = delay_line_create(scope, sizeof(double) * (size_t)dofs, delay_ticks),
                       .senses = find_senses(scope, skeleton, limbs),
                       .wanted = NEW(scope, double, dofs),
                       .dofs = dofs};
    return loop;
}

void long_loop_reset(LongLoop *loop) {
    delay_line_fill(&loop->commands, NULL);
}

// The trunk answers for its own postural coordinates, and each arm then for its hand. A neck adds nothing.
void long_loop_sense(LongLoop *loop, Posture *posture, const Pose *pose, const Motion *planned) {
    const Limbs *limbs = posture->limbs;
    double *command = delay_line_push(&loop->commands);
    if (!limbs->hands)
        return;
    for (int d = 0; d < loop->dofs; d++) {
        loop->wanted[d] = loop->stiffness * (planned->q[d] - pose->q[d]) +
                          loop->damping * (planned->speed[d] - pose->speed[d]);
        command[d] = 0;
    }
    for (const Postural *p = limbs->posturals; p < limbs->posturals + limbs->postural_count; p++) {
        if (!is_trunk(limbs, p->moves))
            continue;
        double along = 0;
        for (int k = 0; k < p->count; k++)
            along +=
                loop->senses[(p - limbs->posturals) * loop->dofs + p->dofs[k]] * loop->wanted[p->dofs[k]];
        postural_add(p, along, command);
    }
    Vec3 accelerations[MOST_EFFECTORS];
    for (int e = 0; e < posture->rows / 3; e++)
        accelerations[e] = posture_moves(posture, e, limbs->hands & EFFECTOR(e) ? loop->wanted : command);
    posture_nudge(posture, accelerations, command);
}

void long_loop_act(const LongLoop *loop, double *acceleration) {
    const double *arrived = delay_line_output(&loop->commands);
    for (int d = 0; d < loop->dofs; d++)
        acceleration[d] += arrived[d];
}
