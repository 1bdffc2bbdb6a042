#include "training/trials/moves.h"

#include "control/voluntary/placement.h"

#include <string.h>

enum { MOST_TRIES = 200, MOST_LIGHTENINGS = 4, MOST_REDRAWS = 20 };
static const double EXTENT = 0.95;
static const double LOAD_SHARE = 0.4; // of the heaviest that the nets have met
// A push takes this share of the weakest joint's strength, and is at most so many times its bone's weight.
static const double PUSH_SHARE = 0.3, MOST_WEIGHTS = 5, GRAVITY = 9.81;

typedef struct {
    Moves moves;
    const Model *model;
    Explorer **explorers; // [threads]
    Posture **postures;
    Voluntary **planners; // NULL each, unless there are hands and colliders
    double heaviest;
} Picker;

static bool can_hold(const Explorer *explorer, Posture *tried, const double *q, const double *loads) {
    memcpy(tried->pose->q, q, sizeof(double) * (size_t)tried->pose->skeleton->dof_count);
    return explorer_holds_easily(explorer, q, loads) &&
           (!tried->limbs->hands ||
            workspace_within_strength(explorer->inverse, tried, loads, tried->limbs->hands));
}

static bool is_inside_itself(const Posture *posture, const Pose *pose) {
    return posture->clearance && clearance_overlap(posture->clearance, pose, posture->limbs->hands) > 0;
}

static Vec3 draw_push(const Statics *statics, const Pose *pose, const Effector *effector, Random *random) {
    const Skeleton *skeleton = pose->skeleton;
    double height = random_between(random, -1, 1), turn = random_between(random, 0, 2 * M_PI),
           radius = sqrt(1 - height * height);
    Vec3 way = {radius * cos(turn), height, radius * sin(turn)};
    double size = MOST_WEIGHTS * GRAVITY * skeleton->body->bones[effector->bone].mass;
    for (int m = skeleton->links[effector->bone].last_mobility; m >= 0; m = skeleton->mobilities[m].parent) {
        double torque = fabs(spatial_dot(pose->motions[m], wrench_at(pose_effector(pose, effector), way)));
        size = fmin(size, PUSH_SHARE * statics->strengths[skeleton->mobilities[m].dof] / (torque + 1e-9));
    }
    return vec_scale(way, size);
}

static void lighten(const Picker *picker, int worker, const double *q, double *loads) {
    for (int i = 1; picker->model->limbs->hands && i <= MOST_LIGHTENINGS &&
                    !can_hold(picker->explorers[worker], picker->postures[worker], q, loads);
         i++)
        for (int e = 0; e < picker->model->body->effector_names.count; e++)
            loads[e] *= i < MOST_LIGHTENINGS ? 0.5 : 0;
}

static void draw_move(const Picker *picker, int worker, int move, Random *random) {
    const Model *model = picker->model;
    const Moves *moves = &picker->moves;
    Explorer *explorer = picker->explorers[worker];
    Pose *pose = explorer->inverse->posture->pose;
    int effectors = model->body->effector_names.count, dofs = model->skeleton->dof_count, tries = 0;
    double *q = &moves->poses[move * dofs];
    do {
        explorer_pick(explorer, explorer_draw(explorer, random), EXTENT, NULL);
        memcpy(q, pose->q, sizeof(double) * (size_t)dofs);
    } while ((is_inside_itself(picker->postures[worker], pose) ||
              !can_hold(explorer, picker->postures[worker], q, NULL)) &&
             ++tries < MOST_TRIES);
    memcpy(&moves->numbers[move * moves->dimensions], explorer->numbers,
           sizeof(double) * (size_t)moves->dimensions);
    lighten(picker, worker, q, &moves->loads[move / EPISODE * effectors]);
    pose_set(pose, q, NULL);
    for (int e = 0; e < effectors; e++) {
        moves->goals[move * effectors + e] = goal_at(pose, e);
        moves->pushes[move * effectors + e] =
            draw_push(explorer->inverse->statics, pose, &model->body->effectors[e], random);
    }
    for (int d = 0; d < dofs; d++)
        q[d] = model->limbs->moves[d] ? NAN : q[d];
}

// Whether the planner finds a way to every goal, from rest and in the order of a trial.
static bool is_passable(Voluntary *planner, const Moves *moves, int episode) {
    const double interval = 10; // s, longer than any move
    const Limbs *limbs = planner->model->limbs;
    int effectors = planner->model->body->effector_names.count;
    voluntary_reset(planner);
    for (int i = 0; i < EPISODE; i++) {
        const Goal *goals = &moves->goals[(episode * EPISODE + i) * effectors];
        voluntary_pose(planner, &moves->poses[(episode * EPISODE + i) * planner->plan->count], i * interval,
                       0);
        for (int e = 0; e < effectors; e++)
            if (limbs->hands & EFFECTOR(e))
                voluntary_reach(planner, e, goals[e].point, (Obstacles){0}, i * interval, 0);
        for (int e = 0; e < effectors; e++)
            if (limbs->heads & EFFECTOR(e) && !voluntary_turn(planner, e, goals[e].turn, 0, i * interval, 0))
                return false;
        for (int e = 0; e < effectors; e++)
            if (limbs->hands & EFFECTOR(e) && placement_miss(planner, &goals[e], e) >= POINT_IN_RANGE)
                return false;
    }
    return true;
}

// An arm that stops short of the body or of the other arm says nothing of the nets.
static void draw_episode(void *context, int episode, int worker) {
    const Picker *picker = context;
    Voluntary *planner = picker->planners[worker];
    Random random = random_stream(picker->moves.seed, (uint64_t)episode);
    int tries = 0;
    do {
        for (int e = 0, count = picker->model->body->effector_names.count; e < count; e++)
            if (picker->model->limbs->hands & EFFECTOR(e))
                picker->moves.loads[episode * count + e] =
                    random_between(&random, 0, LOAD_SHARE * picker->heaviest);
        for (int i = 0; i < EPISODE; i++)
            draw_move(picker, worker, episode * EPISODE + i, &random);
    } while (planner && !is_passable(planner, &picker->moves, episode) && ++tries < MOST_REDRAWS);
}

Moves moves_draw(Scope *scope, const Executor *executor, const Model *model, const Controller *controller,
                 int episodes, double heaviest, uint64_t seed) {
    Scope *scratch = scope_child(scope);
    Picker picker = {.model = model,
                     .explorers = explorers_create(scratch, model, controller, executor->threads),
                     .postures = NEW(scratch, Posture *, executor->threads),
                     .planners = NEW(scratch, Voluntary *, executor->threads),
                     .heaviest = heaviest};
    for (int t = 0; t < executor->threads; t++) {
        picker.postures[t] = posture_create(scratch, model->skeleton, controller->workspace.limbs);
        picker.postures[t]->clearance = clearance_create(scratch, model->skeleton, model->limbs);
        if (model->limbs->hands && model->body->collider_names.count)
            picker.planners[t] =
                voluntary_create(scratch, model, controller, DRIVE_NONE, CONTROL_PERIOD, 0, NULL);
    }
    int count = episodes * EPISODE, effectors = model->body->effector_names.count,
        dimensions = picker.explorers[0]->dimensions;
    picker.moves = (Moves){episodes,
                           dimensions,
                           NEW(scope, double, count *dimensions),
                           NEW(scope, Goal, count * effectors),
                           NEW(scope, double, count * model->skeleton->dof_count),
                           NEW(scope, Vec3, count * effectors),
                           NEW(scope, double, episodes *effectors),
                           seed};
    workers_run(executor->workers, episodes, draw_episode, &picker);
    scope_destroy(scratch);
    return picker.moves;
}
