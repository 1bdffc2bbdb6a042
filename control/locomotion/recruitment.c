#include "control/locomotion/recruitment.h"

#include <string.h>

// A dof that is not steered is mostly left to its springs, since holding it exactly would waste effort.
static const double STEERED_WEIGHT = 0.25, TOES_WEIGHT = 0.15, OTHER_WEIGHT = 0.02;
static const double TOLERANCE = 0.01;
// Fibres take half of a path's speed where the tendon, at peak force, stretches by this share of their
// length.
static const double SHARING_STRETCH = 0.2;

void group_net_inputs(const GroupNet *net, int dof_count, const Demand *demand, float *inputs) {
    for (int i = 0; i < dof_count; i++) {
        inputs[i] = ANGLE_INPUT * demand->q[i];
        inputs[dof_count + i] = SPEED_INPUT * demand->speed[i];
        inputs[2 * dof_count + i] = demand->torque[i] / (float)net->scales[i];
    }
}

Recruiter *recruiter_create(Scope *scope, const Biped *biped, const MuscleGroup *group) {
    const Musculature *musculature = biped->model->musculature;
    int most = group->muscle_count * group->dof_count, *start = NEW(scope, int, group->muscle_count + 1),
        *rows = NEW(scope, int, most), *arm_of = NEW(scope, int, most), count = 0;
    for (int j = 0; j < group->muscle_count; j++) {
        int muscle = group->muscles[j];
        for (int k = musculature->arm_start[muscle]; k < musculature->arm_start[muscle + 1]; k++)
            for (int i = 0; i < group->dof_count; i++)
                if (group->dofs[i] == musculature->arm_dof[k]) {
                    arm_of[count] = k;
                    rows[count++] = i;
                }
        start[j + 1] = count;
    }
    Recruiter *recruiter = NEW(scope, Recruiter, 1);
    *recruiter = (Recruiter){
        .biped = biped,
        .group = group,
        .pose = pose_create(scope, musculature->skeleton),
        .problem = least_squares_create(scope, group->dof_count, group->muscle_count, start, rows),
        .arm_of = arm_of,
        .arms = NEW(scope, double, musculature->arm_start[musculature->cord_count]),
        .scratch = NEW(scope, double, musculature->skeleton->dof_count),
        .lengths = NEW(scope, double, group->muscle_count),
        .speeds = NEW(scope, double, group->muscle_count)};
    pose_set(recruiter->pose, biped->upright->q, NULL);
    recruiter->problem->tolerance = TOLERANCE;
    for (int j = 0; j < group->muscle_count; j++)
        recruiter->problem->low[j] = musculature->hills[group->muscles[j]].muscle->least_activation;
    for (int i = 0; i < group->dof_count; i++) {
        int dof = group->dofs[i];
        bool toes = dof == biped->legs[0].toes.dof || dof == biped->legs[1].toes.dof;
        recruiter->weights[i] = biped->column[dof] >= 0 ? STEERED_WEIGHT : toes ? TOES_WEIGHT : OTHER_WEIGHT;
    }
    return recruiter;
}

// A compliant tendon takes up most of a quick stretch.
static double fibres_share(const Hill *hill) {
    if (!hill->elastic)
        return 1;
    const Muscle *muscle = hill->muscle;
    double stretch =
        muscle->tendon_length / muscle->fibre_length / curve_at(hill->curves[CURVE_TENDON], 2).slope;
    return 1 / (1 + square(1.4 * stretch / SHARING_STRETCH));
}

static void measure(Recruiter *recruiter, const Demand *demand) {
    const Musculature *musculature = recruiter->biped->model->musculature;
    const MuscleGroup *group = recruiter->group;
    const LeastSquares *problem = recruiter->problem;
    for (int i = 0; i < group->dof_count; i++)
        recruiter->pose->q[group->dofs[i]] = demand->q[i];
    pose_place(recruiter->pose);
    for (int j = 0; j < group->muscle_count; j++) {
        double speed = 0;
        recruiter->lengths[j] = musculature_measure(musculature, recruiter->pose, group->muscles[j],
                                                    recruiter->scratch, recruiter->arms);
        for (int k = problem->start[j]; k < problem->start[j + 1]; k++)
            speed -= recruiter->arms[recruiter->arm_of[k]] * demand->speed[problem->row[k]];
        recruiter->speeds[j] = speed * fibres_share(&musculature->hills[group->muscles[j]]);
    }
}

static void linearise(Recruiter *recruiter, const Demand *demand) {
    const MuscleGroup *group = recruiter->group;
    LeastSquares *problem = recruiter->problem;
    for (int i = 0; i < group->dof_count; i++)
        problem->target[i] = recruiter->weights[i] * demand->torque[i];
    for (int j = 0; j < group->muscle_count; j++) {
        double activation = fmax(problem->x[j], problem->low[j]);
        HillState state = hill_settle(&recruiter->biped->model->musculature->hills[group->muscles[j]],
                                      recruiter->lengths[j], recruiter->speeds[j], activation, true);
        double at_zero = state.force > 0 ? state.force - state.gain * activation : state.passive;
        for (int k = problem->start[j]; k < problem->start[j + 1]; k++) {
            double arm = recruiter->weights[problem->row[k]] * recruiter->arms[recruiter->arm_of[k]];
            problem->value[k] = arm * state.gain;
            problem->target[problem->row[k]] -= arm * at_zero;
        }
    }
}

void recruiter_solve(Recruiter *recruiter, const Demand *demand, int rounds) {
    measure(recruiter, demand);
    memset(recruiter->problem->residual, 0, sizeof(double) * (size_t)recruiter->group->dof_count);
    for (int round = 0; round < rounds; round++) {
        linearise(recruiter, demand);
        least_squares_solve(recruiter->problem);
    }
}
