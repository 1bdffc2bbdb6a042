#include "training/gait/group_fit.h"

#include "training/fitting/soap.h"

#include <string.h>

enum { BATCH = 256, WIDE = 96, NARROW = 64, FEW_MUSCLES = 24, SOLVER_ROUNDS = 3 };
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
    int input_size, answer_size; // floats a sample
    float *inputs, *answers, *least;
    Backprop pass;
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

static void draw_sample(Fitter *f, int index, bool varies) {
    LeastSquares *problem = f->recruiter->problem;
    Demand demand = draw_demand(f, varies);
    float *rows = &f->answers[(size_t)index * (size_t)f->answer_size];
    group_net_inputs(f->net, f->group->dof_count, &demand, &f->inputs[index * f->input_size]);
    for (int j = 0; j < problem->columns; j++)
        problem->x[j] = 0.1;
    recruiter_solve(f->recruiter, &demand, SOLVER_ROUNDS);
    for (int j = 0; j < problem->columns; j++) {
        rows[j] = (float)problem->x[j];
        for (int k = problem->start[j]; k < problem->start[j + 1]; k++)
            rows[(problem->row[k] + 1) * lane_padded(problem->columns) + j] = (float)problem->value[k];
    }
}

// Returns the mean square of the steered dofs' errors, in N·m.
static double run_batch(Fitter *f, const int batch[BATCH]) {
    int last = f->net->net->layer_count, width = lane_padded(f->group->muscle_count), terms = 0;
    double squares = 0;
    for (int row = 0; row < BATCH; row++)
        memcpy(&f->pass.values[0][row * f->input_size], &f->inputs[batch[row] * f->input_size],
               sizeof(float) * (size_t)f->input_size);
    backprop_forward(&f->pass);
    for (int row = 0; row < BATCH; row++) {
        float torques[MOST_GROUP_DOFS];
        Answers answers = {&f->answers[(size_t)batch[row] * (size_t)f->answer_size], f->least,
                           f->group->dof_count, width / LANES};
        PICK_KERNEL(group_errors)
        (&answers, &f->pass.values[last][row * width], &f->pass.errors[last][row * width], torques);
        for (int i = 0; i < f->group->dof_count; i++)
            if (f->fit->biped->column[f->group->dofs[i]] >= 0) {
                squares += square(torques[i] / f->recruiter->weights[i]);
                terms++;
            }
    }
    return squares / max_int(terms, 1);
}

static double test(Fitter *f) {
    enum { BATCHES = 4 };
    double squares = 0;
    int batch[BATCH];
    for (int i = 0; i < BATCHES; i++) {
        for (int row = 0; row < BATCH; row++)
            draw_sample(f, batch[row] = row, false);
        squares += run_batch(f, batch);
    }
    return sqrt(squares / BATCHES);
}

double group_fit(Scope *holder, const GroupFit *fit, const GroupNet *net) {
    Scope *scope = scope_child(holder);
    const MuscleGroup *group = &fit->biped->groups[fit->group];
    int width = lane_padded(group->muscle_count), room = max_int(fit->samples, BATCH), batch[BATCH];
    Fitter f = {fit,
                group,
                net,
                recruiter_create(scope, fit->biped, group),
                fit->random,
                lane_padded(3 * group->dof_count),
                (group->dof_count + 1) * width,
                .least = NEW(scope, float, width),
                .pass = backprop_create(scope, net->net, BATCH)};
    f.inputs = NEW(scope, float, room *f.input_size);
    f.answers = NEW(scope, float, (size_t)room *(size_t)f.answer_size);
    for (int j = 0; j < group->muscle_count; j++)
        f.least[j] = (float)f.recruiter->problem->low[j];
    for (int s = 0; s < fit->samples; s++)
        draw_sample(&f, s, true);
    Soap soaps[MOST_NET_LAYERS];
    for (int layer = 0; layer < net->net->layer_count; layer++)
        soaps[layer] = soap_create(scope, net->net, layer, BATCH);
    float *gradient = NEW(scope, float, net->net->weight_count);
    for (int step = 0; step < fit->steps; step++) {
        for (int row = 0; row < BATCH; row++)
            batch[row] = random_below(&f.random, fit->samples);
        run_batch(&f, batch);
        backprop_backward(&f.pass, gradient);
        for (int layer = 0; layer < net->net->layer_count; layer++)
            soap_step(&soaps[layer], gradient + (soaps[layer].weights - net->net->weights), step,
                      lerp(fit->first_rate, fit->last_rate, (double)step / fit->steps));
    }
    double error = test(&f);
    scope_destroy(scope);
    return error;
}
