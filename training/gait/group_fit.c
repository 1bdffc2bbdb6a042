#include "training/gait/group_fit.h"

#include "training/fitting/backprop.h"

enum { TEST_SAMPLES = 1024, WIDE = 96, NARROW = 64, FEW_MUSCLES = 24, SOLVER_ROUNDS = 3 };
static const double TORQUE_SCALE = 0.2; // of a dof's strength, for an input of 1
// The share of samples that are varied, and by how much at most: in rad, rad/s, and as a share of strength.
static const double VARIED = 0.5, ANGLE_SPREAD = 0.15, SPEED_SPREAD = 1, TORQUE_SPREAD = 0.15;
static const double OVERDRIVEN = 0.1, MOST_OVERDRIVE = 4; // the share in which one torque is multiplied

GroupNet group_net_create(Scope *scope, const MuscleGroup *group, Random random) {
    int width = group->muscle_count > FEW_MUSCLES ? WIDE : NARROW;
    GroupNet net = {
        .net = net_create(scope, (int[]){3 * group->dof_count, width, width, group->muscle_count}, 3)};
    net_scatter_weights(net.net, random);
    for (int i = 0; i < group->dof_count; i++)
        net.scales[i] = ceil(TORQUE_SCALE * fmax(group->strengths[i][0], group->strengths[i][1]));
    return net;
}

typedef struct {
    const GroupFit *fit;
    const MuscleGroup *group;
    const GroupNet *net;
    Recruiter *recruiter;
    Random random;
} Fitter;

static Demand draw_demand(Fitter *f, bool varies) {
    const DemandLog *log;
    do
        log = &f->fit->logs[random_below(&f->random, f->fit->log_count)];
    while (!log->count);
    Demand demand = log->demands[random_below(&f->random, log->count)][f->fit->group];
    if (!varies || random_between(&f->random, 0, 1) > VARIED)
        return demand;
    double size = square(random_between(&f->random, 0.2, 1));
    int overdriven = random_between(&f->random, 0, VARIED) < OVERDRIVEN
                         ? random_below(&f->random, f->group->dof_count)
                         : -1;
    for (int i = 0; i < f->group->dof_count; i++) {
        const double *strengths = f->group->strengths[i];
        double torque =
            demand.torque[i] * (i == overdriven ? random_between(&f->random, 1, MOST_OVERDRIVE) : 1) +
            size * TORQUE_SPREAD * random_between(&f->random, -strengths[1], strengths[0]);
        demand.q[i] += (float)(size * random_between(&f->random, -ANGLE_SPREAD, ANGLE_SPREAD));
        demand.speed[i] +=
            (float)((demand.speed[i] != 0) * size * random_between(&f->random, -SPEED_SPREAD, SPEED_SPREAD));
        demand.torque[i] = (float)clamp(torque, -strengths[1], strengths[0]);
    }
    return demand;
}

static Solutions draw_samples(Scope *scope, Fitter *f, int count, bool varies) {
    LeastSquares *problem = f->recruiter->problem;
    Solutions solutions =
        solutions_create(scope, 3 * f->group->dof_count, problem->columns, f->group->dof_count, count);
    for (int j = 0; j < problem->columns; j++)
        solutions.least[j] = (float)problem->low[j];
    for (int sample = 0; sample < count; sample++) {
        Demand demand = draw_demand(f, varies);
        float *rows = solution_rows(&solutions, sample);
        group_net_inputs(f->net, f->group->dof_count, &demand, solution_inputs(&solutions, sample));
        for (int j = 0; j < problem->columns; j++)
            problem->x[j] = 0.1;
        recruiter_solve(f->recruiter, &demand, SOLVER_ROUNDS);
        for (int j = 0; j < problem->columns; j++) {
            rows[j] = (float)problem->x[j];
            for (int k = problem->start[j]; k < problem->start[j + 1]; k++)
                rows[(problem->row[k] + 1) * solutions.width + j] = (float)problem->value[k];
        }
    }
    return solutions;
}

static double test(Scope *scope, Fitter *f) {
    Solutions fresh = draw_samples(scope, f, TEST_SAMPLES, false);
    double squares[MOST_GROUP_DOFS], sum = 0;
    int terms = 0;
    imitation_errors(scope, f->net->net, &fresh, squares);
    for (int i = 0; i < f->group->dof_count; i++)
        if (f->fit->biped->column[f->group->dofs[i]] >= 0) {
            sum += squares[i] / square(f->recruiter->weights[i]);
            terms++;
        }
    return sqrt(sum / max_int(terms, 1));
}

double group_fit(Scope *holder, const GroupFit *fit, const GroupNet *net) {
    Scope *scope = scope_child(holder);
    const MuscleGroup *group = &fit->biped->groups[fit->group];
    Fitter f = {fit, group, net, recruiter_create(scope, fit->biped, group), fit->random};
    Solutions solutions = draw_samples(scope, &f, fit->samples, true);
    imitate(scope, net->net, &solutions, fit->schedule, &f.random);
    double error = test(scope, &f);
    scope_destroy(scope);
    return error;
}
