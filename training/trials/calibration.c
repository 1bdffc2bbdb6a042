#include "training/trials/calibration.h"

#include "training/rollout/rollout.h"
#include "training/sampling/explorer.h"
#include "training/trials/regression.h"

enum { POSTURES_A_TRIAL = 256, MOST_ROUND_FACTOR = 3, CHECKING_SHARE = 16 };
static const double SETTLING_TIME = 1, EXTENT = 0.95;

typedef struct {
    Explorer *explorer;
    Clearance *clearance; // NULL without hands
    Motion motion;        // which is still
    float *inputs, *hidden, *scratch;
} Rig;

typedef struct {
    const Controller *controller;
    Regression regression;
    Rollouts *rollouts;
    Rig *rigs; // [threads]
    uint64_t seed;
} Calibration;

static int posture_count(const Model *model, const Recipe *recipe, int index) {
    Round round = recipe_round(recipe, model, index);
    return round.gains == GAINS_REFINED
               ? POSTURES_A_TRIAL * min_int(round.passes, MOST_ROUND_FACTOR) * round.trials
               : 0;
}

double calibration_work(const Model *model, const Recipe *recipe, int index) {
    return posture_count(model, recipe, index) * SETTLING_TIME * (1 + 1.0 / CHECKING_SHARE);
}

static void find_features(const Rig *rig, const Region *region, const Agent *agent, float *features) {
    Net hidden = *region->nets[NET_POSE];
    int count = hidden.sizes[--hidden.layer_count];
    region_inputs(region, agent->voluntary->plan->count, &rig->motion, agent->voluntary->held, 0,
                  rig->inputs);
    PICK_KERNEL(net_run)(&hidden, rig->inputs, rig->hidden, rig->scratch);
    for (int i = 0; i < count; i++)
        features[i] = tanhf(rig->hidden[i]);
    features[count] = 1;
}

// An output that is clipped has no say.
static void find_gains(const Rig *rig, const Region *region, const Agent *agent, int errors, float *gains) {
    for (int i = 0; i < region->muscle_count; i++) {
        int m = region->muscles[i];
        double level = agent->reflex->command.relaxed[m],
               least = agent->simulation->model->body->muscles[m].least_activation;
        for (int row = 0; row < errors && level > least + 1e-4 && level < 1; row++)
            gains[row * lane_padded(region->muscle_count) + i] =
                (float)((1 - tone_bracing(RESTING_TONE)) *
                        sensitivity_gain(rig->explorer->sensitivity, row, m));
    }
}

// Its row stays all zeros if the posture cannot be held.
static void hold_posture(Rollout *rollout, void *context, int candidate, int index, void *result) {
    (void)candidate;
    const Calibration *c = context;
    Rig *rig = &c->rigs[rollout->worker];
    Agent *agent = rollout->agent;
    const Limbs *limbs = agent->simulation->model->limbs;
    const Pose *posture = rig->explorer->inverse->posture->pose;
    Random random = random_stream(c->seed, (uint64_t)index);
    explorer_pick(rig->explorer, explorer_draw(rig->explorer, &random), EXTENT, NULL);
    if ((rig->clearance && clearance_overlap(rig->clearance, posture, limbs->hands) > 0) ||
        !explorer_holds_easily(rig->explorer, posture->q, NULL))
        return;
    plan_hold(agent->voluntary->plan, posture->q);
    agent_settle(agent);
    while (agent_time(agent) < SETTLING_TIME)
        if (!rollout_step(rollout))
            return;
    float *row = result;
    for (int i = 0; i < c->regression.errors; i++) {
        Goal goal = goal_at(posture, i / 3);
        row[i] = (float)(radians_for(limbs, i / 3) *
                         vec_at(goal_error(&goal, agent->simulation->pose, i / 3), i % 3));
    }
    sensitivity_find(rig->explorer->sensitivity);
    rig->motion.q = posture->q;
    for (int r = 0; r < c->controller->region_count; r++) {
        const LastLayer *layer = &c->regression.layers[r];
        find_features(rig, &c->controller->regions[r], agent, row + layer->row_at);
        find_gains(rig, &c->controller->regions[r], agent, c->regression.errors,
                   row + layer->row_at + layer->features);
    }
}

static float *hold_postures(Scope *scope, Calibration *c, int count) {
    size_t size = sizeof(float) * (size_t)c->regression.width;
    float *rows = scope_alloc(scope, (size_t)count, size);
    ControlParameters parameters = {c->controller->tuning, SKILL_DEFAULTS};
    rollouts_run(c->rollouts, &(RolloutBatch){&parameters, 1, count, SETTLING_TIME, size, hold_posture, c},
                 rows);
    return rows;
}

static Rig rig_create(Scope *scope, const Model *model, const Controller *controller) {
    int inputs = 0, scratch = 0;
    for (const Region *region = controller->regions; region < controller->regions + controller->region_count;
         region++) {
        inputs = max_int(inputs, region_net_inputs(region, NET_MOVEMENT));
        scratch = max_int(scratch, net_scratch_size(region->nets[NET_POSE]));
    }
    return (Rig){explorer_create(scope, model, controller),
                 clearance_create(scope, model->skeleton, model->limbs),
                 motion_create(scope, model->skeleton->dof_count),
                 NEW(scope, float, inputs),
                 NEW(scope, float, scratch),
                 NEW(scope, float, scratch)};
}

// The gains are estimates, so the change is tried on postures that it has not seen, and sized to suit them.
void calibrate(const Executor *executor, const Model *model, const Recipe *recipe, int index,
               Controller *controller) {
    int count = posture_count(model, recipe, index), checking = count / CHECKING_SHARE;
    if (!count)
        return;
    Scope *scratch = scope_child(executor->scope);
    AgentSettings settings = {
        .engine = ENGINE_JOINT_SPACE, .delay = controller->tuning.delay, .drive = DRIVE_NETS, .reflex = true};
    Calibration c = {controller, regression_for(controller, model->body->effector_names.count),
                     rollouts_of_agent(scratch, executor, model, controller, settings),
                     NEW(scratch, Rig, executor->threads),
                     random_stream(recipe->seed, (UINT64_C(6) << 32) + (uint64_t)index).state};
    for (int t = 0; t < executor->threads; t++)
        c.rigs[t] = rig_create(scratch, model, controller);
    const float *rows = hold_postures(scratch, &c, count),
                *change = regression_solve(scratch, &c.regression, rows + checking * c.regression.width,
                                           count - checking);
    regression_apply(&c.regression, change, 1);
    float share = regression_best_share(&c.regression, rows, hold_postures(scratch, &c, checking), checking);
    regression_apply(&c.regression, change, share - 1);
    scope_destroy(scratch);
}
