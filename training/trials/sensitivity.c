#include "training/trials/sensitivity.h"

#include <string.h>

// A usual reflex's excitation for a unit of strain, with the muscle's own stiffness; and the least of any
// joint, in N m.
static const double REFLEX_GAIN = 3, LEAST_STIFFNESS = 1e-3;

Sensitivity *sensitivity_create(Scope *scope, const Model *model) {
    Sensitivity *s = NEW(scope, Sensitivity, 1);
    s->place_of = NEW(scope, int, model->skeleton->dof_count);
    for (int d = 0; d < model->skeleton->dof_count; d++)
        s->place_of[d] = moves_heads_only(model->limbs, model->limbs->moves[d]) ? s->count++ : -1;
    s->stiffness = NEW(scope, double, s->count * s->count);
    s->factor = NEW(scope, double, s->count * s->count);
    s->yields = NEW(scope, double, 3 * s->count);
    return s;
}

static void add_muscle(Sensitivity *s, const Statics *statics, int m) {
    const Musculature *musculature = statics->musculature;
    double stiffness = REFLEX_GAIN * statics->states[m].gain / musculature->hills[m].muscle->fibre_length;
    for (int k = musculature->arm_start[m]; k < musculature->arm_start[m + 1]; k++)
        for (int l = musculature->arm_start[m], i = s->place_of[musculature->arm_dof[k]];
             l < musculature->arm_start[m + 1] && i >= 0; l++)
            if (s->place_of[musculature->arm_dof[l]] >= 0)
                s->stiffness[i * s->count + s->place_of[musculature->arm_dof[l]]] +=
                    stiffness * statics->arms[k] * statics->arms[l];
}

void sensitivity_find(Sensitivity *s, const Inverse *inverse, int head) {
    const Statics *statics = inverse->statics;
    const Skeleton *skeleton = statics->pose->skeleton;
    int dofs = skeleton->dof_count;
    size_t size = sizeof(double) * (size_t)(s->count * s->count);
    memset(s->stiffness, 0, size);
    for (int d = 0; d < dofs; d++) {
        if (s->place_of[d] < 0)
            continue;
        s->stiffness[s->place_of[d] * (s->count + 1)] =
            skeleton_coordinate(skeleton, d)->stiffness + LEAST_STIFFNESS;
        for (int axis = 0; axis < 3; axis++)
            s->yields[axis * s->count + s->place_of[d]] =
                inverse->posture->jacobian[(3 * head + axis) * dofs + d];
    }
    for (int m = 0; m < statics->musculature->muscle_count; m++)
        add_muscle(s, statics, m);
    for (int axis = 0; axis < 3; axis++)
        cholesky_solve(memcpy(s->factor, s->stiffness, size), &s->yields[axis * s->count], s->count);
}

double sensitivity_gain(const Sensitivity *s, const Inverse *inverse, int axis, int muscle) {
    const Statics *statics = inverse->statics;
    const Musculature *musculature = statics->musculature;
    double turn = 0;
    for (int k = musculature->arm_start[muscle]; k < musculature->arm_start[muscle + 1]; k++)
        if (s->place_of[musculature->arm_dof[k]] >= 0)
            turn += s->yields[axis * s->count + s->place_of[musculature->arm_dof[k]]] * statics->arms[k];
    return turn * statics->states[muscle].gain;
}
