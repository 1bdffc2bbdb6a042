// The search for a posture that meets goals.
#include "body/skeleton/posture_parts.h"

#include "base/random.h"
#include "body/skeleton/loops.h"

#include <string.h>

enum { MOST_ITERATIONS = 100, MOST_STARTS = 4, ADJUSTMENTS = 12, PROJECTIONS = 3 };

// Keeps the equations solvable where an effector cannot move in some direction.
static const double SLACK = 1e-6;
// A hand that misses by more, in metres, may be caught on the wrong side of a limit, and starts again
// elsewhere.
static const double CAUGHT = 0.001;
// A posture keeps this many metres clear. An intrusion counts this many times a goal's miss, so that the goal
// gives way.
static const double MARGIN = 0.003, INTRUSION_WEIGHT = 5;
// A radian past a limit counts as an intrusion of this many metres.
static const double LIMIT_LEVER = 0.1;
// The slack with which an adjustment takes intrusions.
static const double INTRUSION_SLACK = 2e-5;

static void rest_active(Posture *posture) {
    for (int p = 0; p < posture->limbs->postural_count; p++) {
        const Postural *postural = &posture->limbs->posturals[p];
        for (int k = 0; k < postural->count && posture->active[p]; k++)
            posture->pose->q[postural->dofs[k]] =
                posture->pose->skeleton->rest[postural->dofs[k]] + posture->beyond[postural->dofs[k]];
    }
}

static void activate(Posture *posture, Effectors effectors, Effectors spared) {
    memset(posture->beyond, 0, sizeof(double) * (size_t)posture->pose->skeleton->dof_count);
    for (int p = 0; p < posture->limbs->postural_count; p++) {
        const Postural *postural = &posture->limbs->posturals[p];
        posture->effort[p] = posture->anchor[p] = posture->preferred[p];
        posture->active[p] = postural->moves & effectors && !(postural->moves & spared);
        for (int k = 0; k < postural->count; k++)
            posture->active[p] &= !posture->pinned[postural->dofs[k]];
    }
}

void posture_relax(Posture *posture, Effectors effectors, Effectors spared) {
    activate(posture, effectors, spared);
    rest_active(posture);
    for (int p = 0; p < posture->limbs->postural_count; p++)
        postural_add(&posture->limbs->posturals[p], posture->active[p] * posture->preferred[p],
                     posture->pose->q);
    pose_place(posture->pose);
}

// The unknown is an unbounded "effort" for each coordinate, which saturates toward the limits.
static void apply_efforts(Posture *posture) {
    rest_active(posture);
    for (int p = 0; p < posture->limbs->postural_count; p++) {
        if (!posture->active[p])
            continue;
        const Postural *postural = &posture->limbs->posturals[p];
        posture->shrink[p] = 1 / sqrt(sqrt(1 + crowding(posture, p)));
        postural_add(postural, postural->neutral + posture->effort[p] * posture->shrink[p], posture->pose->q);
    }
    pose_place_bones(posture->pose, posture->bones, posture->bone_count);
}

// Takes one row of the reduced Jacobian through that saturation.
static void row_by_efforts(Posture *posture, double *row) {
    const Postural *posturals = posture->limbs->posturals;
    double *by_efforts = posture->change;
    for (int p = 0; p < posture->limbs->postural_count; p++) {
        double along = row[p] * posture->effort[p], room = room_for(&posturals[p], posture->effort[p]);
        for (int other = posturals[p].partner; other != p; other = posturals[other].partner)
            along += row[other] * posture->effort[other];
        double share = posture->effort[p] * posture->shrink[p] / room;
        by_efforts[p] =
            posture->shrink[p] * (row[p] - along * posture->shrink[p] * share * share * share / room);
    }
    memcpy(row, by_efforts, sizeof(double) * (size_t)posture->limbs->postural_count);
}

typedef struct {
    const Goal *goals;
    Effectors sought;
    double slack;
    Effectors cleared; // the hands whose limbs keep the margin
    double margin;     // m
    double intrusion_weight;
} Task;

static Vec3 task_error(const Posture *posture, const Task *task, int e) {
    return task->sought & EFFECTOR(e) ? goal_error(&task->goals[e], posture->pose, e) : vec3(0, 0, 0);
}

static int find_intrusions(const Posture *posture, const Task *task, Intrusion *found) {
    return task->cleared
               ? clearance_check(posture->clearance, posture->pose, task->cleared, task->margin, found)
               : 0;
}

// Fills the rows of the loops, and of the limits that the hands' limbs have passed. Returns how many there
// are.
static int find_constraints(const Posture *posture, const Task *task) {
    const Limbs *limbs = posture->limbs;
    const Skeleton *skeleton = posture->pose->skeleton;
    Effectors hands = (task->sought | task->cleared) & limbs->hands;
    int dofs = skeleton->dof_count, count = hands & limbs->looped ? 3 * loop_block_count(skeleton->body) : 0;
    if (count)
        loops_linearise(posture->pose, posture->constraints, posture->gaps);
    for (int i = 0, most = count + MOST_BINDING_LIMITS; i < limbs->ranges.limit_count && count < most; i++) {
        const double *limit = ranges_limit(&limbs->ranges, dofs, i);
        posture->gaps[count] = LIMIT_LEVER * (limit_sum(skeleton, limit, posture->pose->q) - limit[dofs]);
        if (posture->gaps[count] <= 0 || !(limbs->limbs[limbs->limb_of_limit[i]].moves & hands))
            continue;
        for (int d = 0; d < dofs; d++)
            posture->constraints[count * dofs + d] = LIMIT_LEVER * limit[d];
        count++;
    }
    return count;
}

static double squared_miss(const Posture *posture, const Task *task) {
    Intrusion found[MOST_INTRUSIONS];
    double sum = 0;
    for (int e = 0; e < posture->rows / 3; e++)
        sum += square(vec_length(task_error(posture, task, e)));
    for (int i = find_intrusions(posture, task, found) - 1; i >= 0; i--)
        sum += square(task->intrusion_weight * found[i].depth);
    for (int i = find_constraints(posture, task) - 1; i >= 0; i--)
        sum += square(task->intrusion_weight * posture->gaps[i]);
    return sum;
}

static double cost(const Posture *posture, const Task *task) {
    double sum = squared_miss(posture, task) / task->slack;
    for (int p = 0; p < posture->limbs->postural_count; p++)
        sum += square(posture->effort[p] - posture->anchor[p]) / posture->compliance[p];
    return sum;
}

// From slopes by the dofs to those by the active postural coordinates.
static void reduce_row(const Posture *posture, const double *slopes, double weight, double *row) {
    for (int p = 0; p < posture->limbs->postural_count; p++) {
        const Postural *postural = &posture->limbs->posturals[p];
        row[p] = 0;
        for (int k = 0; k < postural->count && posture->active[p]; k++)
            row[p] += postural->weights[k] * weight * slopes[postural->dofs[k]];
    }
}

// How fast each active postural coordinate parts the two shapes, times the weight.
static void reduce_intrusion(Posture *posture, const Intrusion *intrusion, double weight, double *row) {
    const Pose *pose = posture->pose;
    const Skeleton *skeleton = pose->skeleton;
    memset(posture->gradient, 0, sizeof(double) * (size_t)skeleton->dof_count);
    for (int side = 0; side < 2; side++)
        for (int m = skeleton->links[intrusion->bones[side]].last_mobility; m >= 0;
             m = skeleton->mobilities[m].parent)
            posture->gradient[skeleton->mobilities[m].dof] +=
                (side ? -weight : weight) *
                vec_dot(intrusion->normal, velocity_at(pose->motions[m], intrusion->point));
    reduce_row(posture, posture->gradient, 1, row);
}

// Fills the rows of the goals, the intrusions and the constraints, by the efforts, with what each asks.
// Returns how many there are.
static int linearise_task(Posture *posture, const Task *task) {
    Intrusion found[MOST_INTRUSIONS];
    int count = posture->limbs->postural_count, first = posture->rows + find_intrusions(posture, task, found),
        rows = first + find_constraints(posture, task);
    posture_linearise(posture, posture->pose);
    posture_reduce(posture, task->sought);
    for (int i = 0; i < rows; i++) {
        double *row = &posture->reduced[i * count];
        if (i < posture->rows) {
            posture->multipliers[i] = vec_at(task_error(posture, task, i / 3), i % 3);
        } else if (i >= first) {
            reduce_row(posture, &posture->constraints[(i - first) * posture->pose->skeleton->dof_count],
                       task->intrusion_weight, row);
            posture->multipliers[i] = -task->intrusion_weight * posture->gaps[i - first];
        } else {
            reduce_intrusion(posture, &found[i - posture->rows], task->intrusion_weight, row);
            posture->multipliers[i] = task->intrusion_weight * found[i - posture->rows].depth;
        }
        row_by_efforts(posture, row);
        for (int p = 0; p < count; p++)
            posture->multipliers[i] += row[p] * (posture->effort[p] - posture->anchor[p]);
    }
    return rows;
}

// One Gauss-Newton step, shortened until it lowers the cost. Returns about how far any coordinate moved.
static double improve(Posture *posture, const Task *task) {
    int count = posture->limbs->postural_count;
    double before = cost(posture, task), largest = 0, moved = 0;
    posture_distribute(posture, linearise_task(posture, task), task->slack);
    for (int p = 0; p < count; p++) {
        posture->change[p] -= posture->effort[p] - posture->anchor[p];
        largest = fmax(largest, fabs(posture->change[p]));
        moved =
            fmax(moved, fabs(posture->change[p]) * square(square(posture->shrink[p])) * posture->shrink[p]);
    }
    double length = fmin(1, 0.6 / (largest + 1e-12)), taken = 0;
    for (int halvings = 0; halvings < 6; halvings++, length /= 2) {
        for (int p = 0; p < count; p++)
            posture->effort[p] += (length - taken) * posture->change[p];
        taken = length;
        apply_efforts(posture);
        if (cost(posture, task) <= before)
            break;
    }
    return taken * moved;
}

// Goals are tightened by stages: a loose one lets the posture settle without fighting the constraint.
static double settle(Posture *posture, Task *task) {
    apply_efforts(posture);
    for (int stage = 0, i = 0; stage < 3; stage++) {
        task->slack = SLACK * (stage == 0 ? 1e4 : stage == 1 ? 1e2 : 1);
        while (i++ < MOST_ITERATIONS * (stage + 1) / 3 && improve(posture, task) > 2e-4) {
        }
    }
    return sqrt(squared_miss(posture, task));
}

// Those that move and carry a sought effector, any shape that its limb keeps clear of, or a loop.
static void list_bones(Posture *posture, const Task *task) {
    const Body *body = posture->pose->skeleton->body;
    int *bones = posture->bones, effectors = body->effector_names.count,
        shapes = task->cleared ? posture->clearance->shape_count : 0,
        ends = (task->sought | task->cleared) & posture->limbs->looped ? 2 * body->loop_names.count : 0;
    memset(bones, 0, sizeof(int) * (size_t)body->bone_names.count);
    for (int i = 0; i < effectors + shapes + ends; i++) {
        int end = i - effectors - shapes;
        int b = end >= 0                     ? body->loops[end / 2].bones[end % 2]
                : i >= effectors             ? posture->clearance->shapes[i - effectors].bone
                : task->sought & EFFECTOR(i) ? body->effectors[i].bone
                                             : GROUND;
        for (; b != GROUND; b = body->bones[b].parent)
            bones[b] = posture->pose->skeleton->links[b].last_mobility >= 0;
    }
    posture->bone_count = 0;
    for (int b = 1; b < body->bone_names.count; b++)
        if (bones[b])
            bones[posture->bone_count++] = b;
}

// A hand that misses starts again from other postures.
static void search(Posture *posture, Task *task) {
    const Limbs *limbs = posture->limbs;
    size_t size = sizeof(double) * (size_t)limbs->postural_count;
    list_bones(posture, task);
    double least = settle(posture, task);
    Random random = {1};
    for (int start = 1; start < MOST_STARTS && least > CAUGHT && task->sought & limbs->hands; start++) {
        memcpy(posture->best, posture->effort, size);
        for (int p = 0; p < limbs->postural_count; p++)
            posture->effort[p] = posture->active[p] * random_between(&random, -limbs->posturals[p].below,
                                                                     limbs->posturals[p].above);
        double miss = settle(posture, task);
        if (miss < 0.5 * least) {
            least = miss;
        } else {
            memcpy(posture->effort, posture->best, size);
            apply_efforts(posture);
        }
    }
    pose_place(posture->pose);
}

// Most postures are clear as they are, and are found sooner without the intrusions.
void posture_solve(Posture *posture, const Goal *goals, Effectors sought, Effectors spared) {
    Intrusion found[MOST_INTRUSIONS];
    Task task = {goals, sought, .margin = MARGIN, .intrusion_weight = INTRUSION_WEIGHT};
    activate(posture, sought, spared);
    search(posture, &task);
    task.cleared = posture->clearance ? sought & posture->limbs->hands : 0;
    if (find_intrusions(posture, &task, found))
        search(posture, &task);
}

// The inverse of the saturation, short of the limits. Synergies may overlap, so they take turns at what is
// left.
static void anchor_at_pose(Posture *posture) {
    const Pose *pose = posture->pose;
    const Postural *posturals = posture->limbs->posturals;
    int count = posture->limbs->postural_count;
    double left[MOST_COORDINATES];
    for (int d = 0; d < pose->skeleton->dof_count; d++)
        left[d] = pose->q[d] - pose->skeleton->rest[d];
    for (int sweep = 0; sweep < PROJECTIONS; sweep++)
        for (int p = 0; p < count; p++) {
            if (!posture->active[p])
                continue;
            double value = postural_value(&posturals[p], left);
            postural_add(&posturals[p], -value, left);
            posture->effort[p] = value + (sweep ? posture->effort[p] : -posturals[p].neutral);
        }
    for (int p = 0; p < count; p++)
        posture->anchor[p] =
            posture->active[p] ? posture->effort[p] / sqrt(sqrt(fmax(1 - crowding(posture, p), 0.02))) : 0;
    memcpy(posture->effort, posture->anchor, sizeof(double) * (size_t)count);
}

void posture_adjust(Posture *posture, int hand, Goal goal, double looseness, double margin) {
    Pose *pose = posture->pose;
    int dofs = pose->skeleton->dof_count;
    Goal goals[MOST_EFFECTORS];
    goals[hand] = goal;
    Task task = {goals,  goal.set ? EFFECTOR(hand) : 0,    looseness, EFFECTOR(hand),
                 margin, sqrt(looseness / INTRUSION_SLACK)};
    double given[MOST_COORDINATES];
    memcpy(given, pose->q, sizeof(double) * (size_t)dofs);
    activate(posture, EFFECTOR(hand), ~EFFECTOR(hand));
    anchor_at_pose(posture);
    list_bones(posture, &task);
    apply_efforts(posture);
    for (int d = 0; d < dofs; d++)
        posture->beyond[d] = given[d] - pose->q[d];
    apply_efforts(posture);
    for (int i = 0; i < ADJUSTMENTS && improve(posture, &task) > 1e-3; i++) {
    }
    pose_place(pose);
}
