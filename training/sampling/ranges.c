// Published models often give a joint a range far beyond life's. Where many of a limb's postures overstretch
// a muscle, each of its joints keeps the range through which it can go from rest with the help of one other.
#include "training/sampling/survey.h"

#include "base/random.h"

#include <string.h>

enum { PROBES = 64, STEPS = 48, HELPING_PLACES = 5 };
// Below this share of such postures a limb is left as it is, and each plan finds out what is too heavy.
static const double MANY_OVERSTRETCHED = 0.3;
// A sound posture needs no more reserve than this, and stretches no muscle by this share of its peak force.
static const double MOST_LACK = 0.5, MOST_PASSIVE = 1;
// A joint's range also ends where the muscles on one side have less than this share of their torque at rest.
static const double LEAST_AUTHORITY = 0.3;

typedef struct {
    const Executor *executor;
    const Model *model;
    Inverse **inverses; // [threads]
    const Statics *at_rest;
    double *low, *high;
    int *dofs, dof_count; // that may be narrowed
    double *ends[2];      // two for each of those, low and high: alone, and with help
    bool helped;
    bool overstretched[PROBES];
} Ranger;

static double *rest_posture(const Ranger *ranger, int worker) {
    const Skeleton *skeleton = ranger->model->skeleton;
    return memcpy(ranger->inverses[worker]->posture->pose->q, skeleton->rest,
                  sizeof(double) * (size_t)skeleton->dof_count);
}

// Follows inverse_hold.
static bool is_overstretched(const Ranger *ranger, int worker) {
    const Body *body = ranger->model->body;
    for (int m = 0; m < body->muscle_names.count; m++)
        if (ranger->inverses[worker]->statics->states[m].passive >
            ranger->at_rest->states[m].passive + MOST_PASSIVE * body->muscles[m].force)
            return true;
    return false;
}

static bool is_sound(const Ranger *ranger, int worker, const double *q) {
    int weakest;
    return inverse_hold(ranger->inverses[worker], q, NULL, &weakest) <= MOST_LACK &&
           !is_overstretched(ranger, worker);
}

static void probe(void *context, int index, int worker) {
    Ranger *ranger = context;
    double *q = rest_posture(ranger, worker);
    Random random = random_stream(0, (uint64_t)index);
    for (int i = 0; i < ranger->dof_count; i++)
        q[ranger->dofs[i]] =
            random_between(&random, ranger->low[ranger->dofs[i]], ranger->high[ranger->dofs[i]]);
    int weakest;
    inverse_hold(ranger->inverses[worker], q, NULL, &weakest);
    ranger->overstretched[index] = is_overstretched(ranger, worker);
}

static double authority(const Statics *statics, int dof, int way) {
    double torque = 0;
    for (int m = 0; m < statics->musculature->muscle_count; m++)
        torque += fmax(0, way * statics_arm(statics, m, dof) * statics->states[m].gain);
    return torque;
}

static bool can_be_at(const Ranger *ranger, int worker, int dof, double value) {
    for (int help = -1; help < ranger->helped * ranger->dof_count * HELPING_PLACES; help++) {
        double *q = rest_posture(ranger, worker);
        const double *alone = &ranger->ends[0][2 * (help / HELPING_PLACES)];
        if (help >= 0)
            q[ranger->dofs[help / HELPING_PLACES]] =
                lerp(alone[0], alone[1], (help % HELPING_PLACES) / (HELPING_PLACES - 1.0));
        q[dof] = value;
        bool sound = is_sound(ranger, worker, q);
        for (int way = -1; way <= 1 && help < 0; way += 2)
            if (authority(ranger->inverses[worker]->statics, dof, way) <
                LEAST_AUTHORITY * authority(ranger->at_rest, dof, way))
                return false;
        if (sound)
            return true;
    }
    return false;
}

// With help, the end is the first step that fails, since postures keep clear of their ranges' ends.
static void find_end(void *context, int index, int worker) {
    const Ranger *ranger = context;
    int dof = ranger->dofs[index / 2];
    double low = ranger->low[dof], high = ranger->high[dof],
           step = (index % 2 ? high - low : low - high) / STEPS;
    double end = ranger->helped ? ranger->ends[0][index] : ranger->model->skeleton->rest[dof];
    while (end + step > low && end + step < high && can_be_at(ranger, worker, dof, end + step))
        end += step;
    ranger->ends[ranger->helped][index] = clamp(end + ranger->helped * step, low, high);
}

static bool narrow_limb(Ranger *ranger, const Recipe *recipe, int limb) {
    const Limbs *limbs = ranger->model->limbs;
    ranger->dof_count = 0;
    for (int p = 0; p < limbs->postural_count; p++) {
        const Postural *postural = &limbs->posturals[p];
        int d = *postural->dofs;
        bool given = recipe->low && recipe->low[d] < recipe->high[d];
        // A coupled stop is a sign that someone has thought about the range.
        if (limbs->limb_of[d] == limb && !postural->synergy && postural->partner == p && !given)
            ranger->dofs[ranger->dof_count++] = d;
    }
    int overstretched = 0;
    workers_run(ranger->executor->workers, ranger->dof_count ? PROBES : 0, probe, ranger);
    for (int i = 0; i < PROBES; i++)
        overstretched += ranger->overstretched[i];
    if (!ranger->dof_count || overstretched < MANY_OVERSTRETCHED * PROBES)
        return false;
    for (int helped = 0; helped < 2; helped++) {
        ranger->helped = helped;
        workers_run(ranger->executor->workers, 2 * ranger->dof_count, find_end, ranger);
    }
    for (int i = 0; i < ranger->dof_count; i++) {
        ranger->low[ranger->dofs[i]] = ranger->ends[1][2 * i];
        ranger->high[ranger->dofs[i]] = ranger->ends[1][2 * i + 1];
    }
    return true;
}

static void tell_ranges(Scope *scope, const Skeleton *skeleton, const Ranger *ranger) {
    const char *list = "";
    for (int i = 0; i < ranger->dof_count; i++) {
        int d = ranger->dofs[i];
        const Coordinate *c = skeleton_coordinate(skeleton, d);
        double unit = c->slides ? 1 : DEGREE;
        list = scope_format(scope, "%s%s%s %.3g to %.3g", list, i ? ", " : "", c->name, ranger->low[d] / unit,
                            ranger->high[d] / unit);
    }
    note(scope, NOWHERE, "the muscles cannot work over the joints' whole ranges, so postures keep to: %s",
         list);
}

void find_ranges(const Executor *executor, const Model *model, const Recipe *recipe, Workspace *workspace) {
    Scope *scope = executor->scope, *scratch = scope_child(scope);
    int dofs = model->skeleton->dof_count, weakest;
    Inverse *at_rest = workspace_inverse(scratch, workspace, model);
    // With nowhere to start from, the survey will say what is wrong.
    bool holds = inverse_hold(at_rest, model->skeleton->rest, NULL, &weakest) <= MOST_LACK;
    Ranger ranger = {.executor = executor,
                     .model = model,
                     .inverses = NEW(scratch, Inverse *, executor->threads),
                     .at_rest = at_rest->statics,
                     .low = NEW(scope, double, dofs),
                     .high = NEW(scope, double, dofs),
                     .dofs = NEW(scratch, int, dofs),
                     .ends = {NEW(scratch, double, 2 * dofs), NEW(scratch, double, 2 * dofs)}};
    for (int t = 0; t < executor->threads; t++)
        ranger.inverses[t] = workspace_inverse(scratch, workspace, model);
    for (int d = 0; d < dofs; d++) {
        limbs_range(model->skeleton, d, &ranger.low[d], &ranger.high[d]);
        if (recipe->low && recipe->low[d] < recipe->high[d]) {
            ranger.low[d] = recipe->low[d];
            ranger.high[d] = recipe->high[d];
        }
    }
    bool narrowed = recipe->low;
    for (int l = 0; l < model->limbs->limb_count && holds; l++) {
        if (moves_heads_only(model->limbs, model->limbs->limbs[l].moves) || !narrow_limb(&ranger, recipe, l))
            continue;
        narrowed = true;
        tell_ranges(scope, model->skeleton, &ranger);
    }
    if (narrowed)
        workspace_narrow(scope, workspace, model, ranger.low, ranger.high);
    scope_destroy(scratch);
}
