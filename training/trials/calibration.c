#include "training/trials/calibration.h"

#include "training/rollout/rollout.h"
#include "training/sampling/explorer.h"
#include "training/trials/sensitivity.h"

#include <cblas.h>
#include <string.h>

enum { POSTURES_A_TRIAL = 256, MOST_ROUND_FACTOR = 3, CHECKING_SHARE = 16, ITERATIONS = 150 };
static const double SETTLING_TIME = 1.6, EXTENT = 0.95, MOST_LACK = 0.2;
static const double RIDGE = 0.015;
// Larger errors count in proportion, and not squared.
static const double USUAL_ERROR = 0.1 * DEGREE;

typedef struct {
    Explorer *explorer;
    Sensitivity *sensitivity;
    float *hidden, *scratch;
} Rig;

// A row is the head's error; the last hidden layer's values, and 1 for the bias; and three rows of how the
// outputs would turn the head. It is all zeros for a posture that cannot be held.
typedef struct {
    const Controller *controller;
    Rollouts *rollouts;
    Rig *rigs; // [threads]
    uint64_t seed;
    int head, features, outputs, width;
} Calibration;

static int posture_count(const Model *model, const Recipe *recipe, int index, const Controller *controller) {
    bool suits = index > 0 && controller->region_count == 1 && model->body->effector_names.count == 1 &&
                 model->limbs->heads;
    return suits ? POSTURES_A_TRIAL * min_int(index, MOST_ROUND_FACTOR) *
                       recipe_round(recipe, model, index).trials
                 : 0;
}

double calibration_work(const Model *model, const Recipe *recipe, int index, const Controller *controller) {
    return posture_count(model, recipe, index, controller) * SETTLING_TIME * (1 + 1.0 / CHECKING_SHARE);
}

static void find_features(const Calibration *c, const Rig *rig, const Agent *agent, float *features) {
    Net hidden = *c->controller->regions->nets[NET_POSE];
    hidden.layer_count--;
    PICK_KERNEL(net_run)(&hidden, agent->voluntary->inputs, rig->hidden, rig->scratch);
    for (int i = 0; i < c->features; i++)
        features[i] = i + 1 < c->features ? tanhf(rig->hidden[i]) : 1;
}

// An output that is clipped has no say.
static void find_gains(const Calibration *c, const Rig *rig, const Agent *agent, float *gains) {
    const Region *region = c->controller->regions;
    sensitivity_find(rig->sensitivity, rig->explorer->inverse, c->head);
    for (int i = 0; i < region->muscle_count; i++) {
        int m = region->muscles[i];
        double level = agent->reflex->command.relaxed[m],
               least = agent->simulation->model->body->muscles[m].least_activation;
        for (int axis = 0; axis < 3 && level > least + 1e-4 && level < 1; axis++)
            gains[axis * c->outputs + i] =
                (float)((1 - tone_bracing(RESTING_TONE)) *
                        sensitivity_gain(rig->sensitivity, rig->explorer->inverse, axis, m));
    }
}

static void hold_posture(Rollout *rollout, void *context, int candidate, int index, void *result) {
    (void)candidate;
    const Calibration *c = context;
    const Rig *rig = &c->rigs[rollout->worker];
    const Pose *posture = rig->explorer->inverse->posture->pose;
    Agent *agent = rollout->agent;
    Random random = random_stream(c->seed, (uint64_t)index);
    int weakest;
    explorer_pick(rig->explorer, explorer_draw(rig->explorer, &random), EXTENT, NULL);
    if (!(inverse_hold(rig->explorer->inverse, posture->q, NULL, &weakest) <= MOST_LACK))
        return;
    plan_hold(agent->voluntary->plan, posture->q);
    agent_settle(agent);
    while (agent_time(agent) < SETTLING_TIME)
        if (!rollout_step(rollout))
            return;
    Goal goal = goal_at(posture, c->head);
    float *row = result;
    for (int axis = 0; axis < 3; axis++)
        row[axis] = (float)vec_at(goal_error(&goal, agent->simulation->pose, c->head), axis);
    find_features(c, rig, agent, row + 3);
    find_gains(c, rig, agent, row + 3 + c->features);
}

static float *hold_postures(Scope *scope, Calibration *c, int count) {
    float *rows = NEW(scope, float, (size_t)count *(size_t)c->width);
    ControlParameters parameters = {c->controller->tuning, SKILL_DEFAULTS};
    rollouts_run(c->rollouts,
                 &(RolloutBatch){&parameters, 1, count, SETTLING_TIME, sizeof(float) * (size_t)c->width,
                                 hold_posture, c},
                 rows);
    return rows;
}

// The slope, by the layer's weights, of the squared turns that `change` would give; or of the errors
// themselves, if that is NULL. `outputs` has a row a posture.
static void pull(const Calibration *c, const float *rows, int count, const float *change, float *outputs,
                 float *slope) {
    if (change)
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, count, c->outputs, c->features, 1, rows + 3,
                    c->width, change, c->outputs, 0, outputs, c->outputs);
    for (int i = 0; i < count; i++) {
        const float *row = &rows[i * c->width], *gains = row + 3 + c->features;
        float turn[3] = {row[0], row[1], row[2]}, *out = &outputs[i * c->outputs];
        if (change)
            cblas_sgemv(CblasRowMajor, CblasNoTrans, 3, c->outputs, 1, gains, c->outputs, out, 1, 0, turn, 1);
        cblas_sgemv(CblasRowMajor, CblasTrans, 3, c->outputs,
                    (float)(1 / (1 + cblas_snrm2(3, row, 1) / USUAL_ERROR)), gains, c->outputs, turn, 1, 0,
                    out, 1);
    }
    cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, c->features, c->outputs, count, 1, rows + 3,
                c->width, outputs, c->outputs, 0, slope, c->outputs);
}

static float dot(int count, const float *a, const float *b) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += (double)a[i] * b[i];
    return (float)sum;
}

// Ridge regression, by conjugate gradients.
static float *find_change(Scope *scope, const Calibration *c, const float *rows, int count) {
    int size = c->features * c->outputs;
    float *change = NEW(scope, float, size), *residual = NEW(scope, float, size),
          *bent = NEW(scope, float, size);
    float *outputs = NEW(scope, float, (size_t)count *(size_t)c->outputs), ridge = 0;
    for (int i = 0; i < count; i++) {
        const float *features = &rows[i * c->width + 3], *gains = features + c->features;
        ridge += (float)RIDGE * dot(c->features, features, features) * dot(3 * c->outputs, gains, gains) /
                 (3.0f * (float)count);
    }
    pull(c, rows, count, NULL, outputs, residual);
    float *way = COPY(scope, float, residual, size), left = dot(size, residual, residual), first = left;
    for (int i = 0; i < ITERATIONS && left > 1e-10f * first; i++) {
        pull(c, rows, count, way, outputs, bent);
        cblas_saxpy(size, ridge, way, 1, bent, 1);
        float length = left / dot(size, way, bent), before = left;
        cblas_saxpy(size, length, way, 1, change, 1);
        cblas_saxpy(size, -length, bent, 1, residual, 1);
        left = dot(size, residual, residual);
        for (int k = 0; k < size; k++)
            way[k] = residual[k] + left / before * way[k];
    }
    return change;
}

// The gains are estimates, so the change is tried on postures that it has not seen, and sized to suit them.
static float best_share(const Calibration *c, const float *before, const float *after, int count) {
    double along = 0, size = 1e-30;
    for (int i = 0; i < count; i++)
        for (int axis = 0, at = i * c->width; axis < 3; axis++) {
            double weight = 1 / (1 + cblas_snrm2(3, &before[at], 1) / USUAL_ERROR),
                   gone = before[at + axis] - after[at + axis];
            along += weight * gone * before[at + axis];
            size += weight * gone * gone;
        }
    return (float)clamp(along / size, 0, 2);
}

void calibrate(const Executor *executor, const Model *model, const Recipe *recipe, int index,
               Controller *controller) {
    int count = posture_count(model, recipe, index, controller), checking = count / CHECKING_SHARE;
    if (!count)
        return;
    Scope *scratch = scope_child(executor->scope);
    const Net *net = controller->regions->nets[NET_POSE];
    AgentSettings settings = {
        .engine = ENGINE_JOINT_SPACE, .delay = controller->tuning.delay, .drive = DRIVE_NETS, .reflex = true};
    Calibration c = {controller,
                     rollouts_of_agent(scratch, executor, model, controller, settings),
                     NEW(scratch, Rig, executor->threads),
                     random_stream(recipe->seed, (UINT64_C(6) << 32) + (uint64_t)index).state,
                     body_head(model->body),
                     net->sizes[net->layer_count - 1] + 1,
                     lane_padded(net->sizes[net->layer_count]),
                     0};
    c.width = 3 + c.features + 3 * c.outputs;
    for (int t = 0; t < executor->threads; t++)
        c.rigs[t] =
            (Rig){explorer_create(scratch, model, controller), sensitivity_create(scratch, model),
                  NEW(scratch, float, lane_padded(c.features)), NEW(scratch, float, net_scratch_size(net))};
    const float *rows = hold_postures(scratch, &c, count),
                *change = find_change(scratch, &c, rows + checking * c.width, count - checking);
    float *layer = net->layers[net->layer_count - 1];
    cblas_saxpy(c.features * c.outputs, 1, change, 1, layer, 1);
    float share = best_share(&c, rows, hold_postures(scratch, &c, checking), checking);
    cblas_saxpy(c.features * c.outputs, share - 1, change, 1, layer, 1);
    scope_destroy(scratch);
}
