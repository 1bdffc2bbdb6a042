#include "body/skeleton/loops.h"

#include "base/least_squares.h"

#include <string.h>

// Keeps the equations solvable where some repeat others, as a planar linkage's do.
static const double REGULARISATION = 1e-12;
static const double LONGEST_STEP = 0.3; // rad or m
static const double PINNED_FREEDOM = 1e-5;
enum { MOST_ROUNDS = 60 };

int loops_in_block(const Body *body, const Loop *first) {
    int count = 1;
    while (first->distance != 0 && count < 3 && first + count < body->loops + body->loop_names.count &&
           first[count].distance != 0 && first[count].bones[0] == first->bones[0] &&
           first[count].bones[1] == first->bones[1])
        count++;
    return count;
}

static LoopBlock frame_block(const Pose *pose, const Loop *loop, bool turns) {
    LoopBlock block = {.bones = {loop->bones[0], loop->bones[1]}};
    Frame frames[2];
    for (int side = 0; side < 2; side++) {
        double sign = side ? -1 : 1;
        frames[side] = frame_mul(pose->frames[loop->bones[side]], loop->frames[side]);
        Vec3 at = frames[side].origin;
        Spatial velocity = pose->velocities[loop->bones[side]], bias = pose->biases[loop->bones[side]];
        for (int i = 0; i < 3; i++) {
            Vec3 direction = vec_scale(vec_axis(i), sign);
            block.wrenches[side][i] = turns ? (Spatial){.angular = direction} : wrench_at(at, direction);
        }
        Vec3 speed = turns ? velocity.angular : velocity_at(velocity, at);
        block.gap_rate = vec_step(block.gap_rate, speed, sign);
        block.bias = vec_step(
            block.bias,
            turns ? bias.angular : vec_add(velocity_at(bias, at), vec_cross(velocity.angular, speed)), sign);
    }
    block.gap = turns ? rotation_error(frames[0].rotation, frames[1].rotation)
                      : vec_sub(frames[0].origin, frames[1].origin);
    return block;
}

double loop_separation(const Pose *pose, const Loop *loop) {
    return vec_length(frame_block(pose, loop, false).gap);
}

static double distance_of(const Pose *pose, const Loop *loop) {
    return pose->skeleton->loop_distances[loop - pose->skeleton->body->loops];
}

// Each row is a point constraint's part along the line u between its ends. With r and v for their separation
// and relative velocity, the bias gains (v² − (u·v)²) / |r|.
static LoopBlock distance_block(const Pose *pose, const Loop *first) {
    LoopBlock block = {.bones = {first->bones[0], first->bones[1]}};
    for (int i = 0; i < loops_in_block(pose->skeleton->body, first); i++) {
        LoopBlock point = frame_block(pose, first + i, false);
        double length = fmax(vec_length(point.gap), LOOP_CLOSED);
        Vec3 along = vec_scale(point.gap, 1 / length);
        double rate = vec_dot(along, point.gap_rate);
        block.gap = vec_step(block.gap, vec_axis(i), length - distance_of(pose, first + i));
        block.gap_rate = vec_step(block.gap_rate, vec_axis(i), rate);
        block.bias = vec_step(block.bias, vec_axis(i),
                              vec_dot(along, point.bias) +
                                  (vec_dot(point.gap_rate, point.gap_rate) - square(rate)) / length);
        for (int k = 0; k < 6; k++)
            block.wrenches[k / 3][i] =
                spatial_step(block.wrenches[k / 3][i], point.wrenches[k / 3][k % 3], vec_at(along, k % 3));
    }
    return block;
}

LoopBlock loop_block(const Pose *pose, const Loop *loop, bool turns) {
    return loop->distance != 0 ? distance_block(pose, loop) : frame_block(pose, loop, turns);
}

int loop_block_count(const Body *body) {
    int count = 0;
    for (int l = 0; l < body->loop_names.count; l += loops_in_block(body, &body->loops[l]))
        count += 1 + body->loops[l].welds;
    return count;
}

static double loop_gap(const Pose *pose, const Loop *loop) {
    return fmax(fabs(loop_separation(pose, loop) - distance_of(pose, loop)),
                loop->welds ? vec_length(frame_block(pose, loop, true).gap) : 0);
}

const Loop *loop_widest(const Pose *pose) {
    const Body *body = pose->skeleton->body;
    const Loop *widest = body->loops;
    for (int l = 1; l < body->loop_names.count; l++)
        widest = loop_gap(pose, &body->loops[l]) > loop_gap(pose, widest) ? &body->loops[l] : widest;
    return widest;
}

static void linearise_block(const Pose *pose, const LoopBlock *block, double *rows) {
    const Skeleton *skeleton = pose->skeleton;
    double sign;
    memset(rows, 0, 3 * sizeof *rows * (size_t)skeleton->dof_count);
    for (int from = skeleton->links[block->bones[0]].last_mobility,
             to = skeleton->links[block->bones[1]].last_mobility;
         from != to;) {
        int m = skeleton_walk(skeleton, &from, &to, &sign);
        for (int i = 0; i < 3; i++)
            rows[i * skeleton->dof_count + skeleton->mobilities[m].dof] +=
                spatial_dot(pose->motions[m], block->wrenches[sign > 0][i]);
    }
}

void loops_linearise(const Pose *pose, double *jacobian, double *gaps) {
    const Body *body = pose->skeleton->body;
    for (int l = 0, row = 0; l < body->loop_names.count; l += loops_in_block(body, &body->loops[l]))
        for (int turns = 0; turns <= body->loops[l].welds; turns++, row += 3) {
            LoopBlock block = loop_block(pose, &body->loops[l], turns);
            linearise_block(pose, &block, &jacobian[row * pose->skeleton->dof_count]);
            for (int i = 0; i < 3 && gaps; i++)
                gaps[row + i] = vec_at(block.gap, i);
        }
}

// Bones above both ends move them alike, and so do not bear on a gap.
static void list_bones(LoopSolver *solver) {
    const Body *body = solver->pose->skeleton->body;
    int *bones = solver->bones;
    for (const Loop *loop = body->loops; loop < body->loops + body->loop_names.count; loop++)
        for (int ends[] = {loop->bones[0], loop->bones[1]}; ends[0] != ends[1];) {
            int *deeper = &ends[ends[1] > ends[0]];
            bones[*deeper] = true;
            *deeper = body->bones[*deeper].parent;
        }
    for (int b = 1; b < body->bone_names.count; b++)
        if (bones[b] && solver->pose->skeleton->links[b].last_mobility >= 0)
            bones[solver->bone_count++] = b;
}

static void list_dofs(LoopSolver *solver) {
    const Skeleton *skeleton = solver->pose->skeleton;
    const Body *body = skeleton->body;
    bool marks[MOST_COORDINATES] = {0};
    for (const Loop *loop = body->loops; loop < body->loops + body->loop_names.count; loop++)
        skeleton_mark_between(skeleton, loop->bones[0], loop->bones[1], marks);
    for (int d = 0; d < skeleton->dof_count; d++)
        if (marks[d])
            solver->dofs[solver->dof_count++] = d;
}

LoopSolver *loop_solver_create(Scope *scope, const Skeleton *skeleton) {
    int rows = 3 * loop_block_count(skeleton->body);
    if (!rows)
        return NULL;
    LoopSolver *solver = NEW(scope, LoopSolver, 1);
    *solver = (LoopSolver){.pose = pose_create(scope, skeleton),
                           .bones = NEW(scope, int, skeleton->bone_count),
                           .dofs = NEW(scope, int, skeleton->dof_count),
                           .rows = rows,
                           .jacobian = NEW(scope, double, rows * skeleton->dof_count),
                           .gaps = NEW(scope, double, rows),
                           .freedom = NEW(scope, double, skeleton->dof_count),
                           .gram = NEW(scope, double, rows *rows)};
    list_bones(solver);
    list_dofs(solver);
    return solver;
}

static double row_times(const LoopSolver *solver, int row, const double *vector) {
    const double *values = &solver->jacobian[row * solver->pose->skeleton->dof_count];
    double sum = 0;
    for (const int *d = solver->dofs; d < solver->dofs + solver->dof_count; d++)
        sum += values[*d] * vector[*d];
    return sum;
}

// Takes from `vector` the shortest x with J x = gaps, but no more than `most` of it. With the dofs' freedoms
// F, that is F Jᵀ (J F Jᵀ)⁻¹ gaps.
static void subtract_least(LoopSolver *solver, double *vector, double most) {
    int rows = solver->rows, dofs = solver->pose->skeleton->dof_count;
    const int *end = solver->dofs + solver->dof_count;
    double step[MOST_COORDINATES], squares = 0;
    for (int i = 0; i < rows; i++) {
        for (const int *d = solver->dofs; d < end; d++)
            step[*d] = solver->freedom[*d] * solver->jacobian[i * dofs + *d];
        for (int k = 0; k <= i; k++)
            solver->gram[i * rows + k] = row_times(solver, k, step) + (i == k) * REGULARISATION;
    }
    if (!cholesky_solve(solver->gram, solver->gaps, rows))
        return;
    for (const int *d = solver->dofs; d < end; d++) {
        step[*d] = 0;
        for (int i = 0; i < rows; i++)
            step[*d] += solver->freedom[*d] * solver->jacobian[i * dofs + *d] * solver->gaps[i];
        squares += square(step[*d]);
    }
    double share = fmin(1, most / sqrt(squares));
    for (const int *d = solver->dofs; d < end; d++)
        vector[*d] -= share * step[*d];
}

// Gauss-Newton.
double loops_close(LoopSolver *solver, double *q, const bool *pinned) {
    for (int d = 0; d < solver->pose->skeleton->dof_count; d++)
        solver->freedom[d] = pinned && pinned[d] ? PINNED_FREEDOM : 1;
    for (int round = 0;; round++) {
        memcpy(solver->pose->q, q, sizeof(double) * (size_t)solver->pose->skeleton->dof_count);
        pose_place_bones(solver->pose, solver->bones, solver->bone_count);
        loops_linearise(solver->pose, solver->jacobian, solver->gaps);
        double widest = 0;
        for (int i = 0; i < solver->rows; i += 3)
            widest = fmax(widest, vec_length(vec_from(&solver->gaps[i])));
        if (widest < 1e-4 * LOOP_CLOSED || round == MOST_ROUNDS)
            return widest;
        subtract_least(solver, q, LONGEST_STEP);
    }
}

void loops_project(LoopSolver *solver, double *vector) {
    for (int i = 0; i < solver->rows; i++)
        solver->gaps[i] = row_times(solver, i, vector);
    subtract_least(solver, vector, INFINITY);
}

const double *loops_bear(LoopSolver *solver, double *torques) {
    loops_project(solver, torques);
    return solver->gaps; // where subtract_least leaves its multipliers
}
