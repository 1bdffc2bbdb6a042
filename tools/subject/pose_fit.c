#include "tools/subject/pose_fit.h"

#include "base/least_squares.h"
#include "tools/subject/landmarks.h"

#include <string.h>

enum { MOST_ROUNDS = 100, HEADINGS = 4 };
// Costs are in m² of a marker of mean weight.
static const double MARKER_STIFFNESS =
    1e4;                                 // N/m; a joint's spring counts against one so stiff on each marker
static const double LEAST_SPRING = 1e-8; // keeps at rest what nothing else decides
static const double ANCHOR_SPRING = 1e-3;
static const double LOOP_WEIGHT = 1e4;
static const double LEAST_DAMPING = 1e-7;
static const double LONGEST_TURN = 0.5; // rad, in one step
static const double SETTLED = 1e-4;     // rad or m; the error that such a step leaves is about a tenth of it

struct PoseFit {
    const TrackedMarker *markers;
    int marker_count;
    const IkTasks *tasks;
    Pose *pose;
    LoopSolver *loops;      // NULL without loops
    int *bones, bone_count; // that bear on the fit, each after its parent
    int *dofs, size;        // the same
    int *unknown_of;        // [dof_count]: its place in `dofs`, or -1
    bool *is_root;          // [dof_count]: whether it belongs to a free joint that carries all the markers
    Limits *bounds, *clamps, *ranges; // [dof_count]; the first is one of the others
    bool root_only;

    const Vec3 *points;
    double time, scale, seen_count; // `scale` brings the mean weight of the seen markers to 1
    const bool *anchored;
    double *springs, *centres; // [dof_count]

    Inertia *inertias;        // [bone_count]
    Spatial *pulls;           // [bone_count]
    double *hessian, *factor; // [size][size]
    double *gradient, *step;  // [size]
    double *start, *best;     // [dof_count]
    bool *pinned;             // [dof_count]
};

static void mark_bones(const Body *body, int bone, int *counts) {
    for (; bone != GROUND; bone = body->bones[bone].parent)
        counts[bone]++;
}

static void list_unknowns(Scope *scope, PoseFit *fit) {
    const Skeleton *skeleton = fit->pose->skeleton;
    const Body *body = skeleton->body;
    int *carried = NEW(scope, int, skeleton->bone_count), *looped = NEW(scope, int, skeleton->bone_count);
    bool *used = NEW(scope, bool, skeleton->dof_count);
    for (int m = 0; m < fit->marker_count; m++)
        mark_bones(body, fit->markers[m].marker.bone, carried);
    for (int i = 0; i < 2 * body->loop_names.count; i++)
        mark_bones(body, body->loops[i / 2].bones[i % 2], looped);
    for (int t = 0; t < fit->tasks->coordinate_count; t++)
        used[skeleton->dof_of[fit->tasks->coordinates[t].coordinate]] = true;
    for (int b = 1; b < skeleton->bone_count; b++) {
        const Link *link = &skeleton->links[b];
        const Mobility *first = &skeleton->mobilities[link->first_mobility],
                       *end = first + link->mobility_count;
        int slides = 0;
        if (!carried[b] && !looped[b])
            continue;
        fit->bones[fit->bone_count++] = b;
        for (const Mobility *m = first; m < end; m++)
            slides += skeleton_coordinate(skeleton, m->dof)->slides;
        for (const Mobility *m = first; m < end; m++) {
            used[m->dof] = true;
            fit->is_root[m->dof] |= slides > 1 && carried[b] == fit->marker_count;
        }
    }
    for (int d = 0; d < skeleton->dof_count; d++) {
        fit->unknown_of[d] = used[d] ? fit->size : -1;
        if (used[d])
            fit->dofs[fit->size++] = d;
    }
}

// A subject may face any way in the lab, whatever range the root has.
static void find_bounds(PoseFit *fit) {
    const Skeleton *skeleton = fit->pose->skeleton;
    const Limits none = {-INFINITY, INFINITY};
    for (int d = 0; d < skeleton->dof_count; d++) {
        fit->ranges[d] =
            fit->is_root[d] ? none : coordinate_limits(skeleton->body, skeleton->coordinate_of[d]);
        fit->clamps[d] = skeleton_coordinate(skeleton, d)->clamped ? fit->ranges[d] : none;
    }
    fit->bounds = fit->clamps;
}

PoseFit *pose_fit_create(Scope *scope, const Skeleton *skeleton, const TrackedMarker *markers, int count,
                         const IkTasks *tasks) {
    int dofs = skeleton->dof_count, bones = skeleton->bone_count;
    PoseFit *fit = NEW(scope, PoseFit, 1);
    *fit = (PoseFit){.markers = markers,
                     .marker_count = count,
                     .tasks = tasks,
                     .pose = pose_create(scope, skeleton),
                     .loops = loop_solver_create(scope, skeleton),
                     .bones = NEW(scope, int, bones),
                     .dofs = NEW(scope, int, dofs),
                     .unknown_of = NEW(scope, int, dofs),
                     .is_root = NEW(scope, bool, dofs),
                     .clamps = NEW(scope, Limits, dofs),
                     .ranges = NEW(scope, Limits, dofs),
                     .springs = NEW(scope, double, dofs),
                     .centres = NEW(scope, double, dofs),
                     .inertias = NEW(scope, Inertia, bones),
                     .pulls = NEW(scope, Spatial, bones),
                     .gradient = NEW(scope, double, dofs),
                     .step = NEW(scope, double, dofs),
                     .start = NEW(scope, double, dofs),
                     .best = NEW(scope, double, dofs),
                     .pinned = NEW(scope, bool, dofs)};
    list_unknowns(scope, fit);
    find_bounds(fit);
    fit->hessian = NEW(scope, double, fit->size * fit->size);
    fit->factor = NEW(scope, double, fit->size * fit->size);
    return fit;
}

void pose_fit_aim(PoseFit *fit, const Vec3 *points, double time, const bool *anchored) {
    double sum = 0;
    fit->points = points;
    fit->time = time;
    fit->anchored = anchored;
    fit->seen_count = 0;
    for (const TrackedMarker *m = fit->markers; m < fit->markers + fit->marker_count; m++)
        if (is_seen(points[m->column])) {
            sum += m->weight;
            fit->seen_count++;
        }
    fit->scale = sum > 0 ? fit->seen_count / sum : 0;
    fit->seen_count = fmax(fit->seen_count, 1);
}

static void set_springs(PoseFit *fit, const double *q) {
    const Skeleton *skeleton = fit->pose->skeleton;
    for (int d = 0; d < skeleton->dof_count; d++) {
        bool anchored = fit->anchored && fit->anchored[d];
        fit->springs[d] = skeleton_coordinate(skeleton, d)->stiffness / MARKER_STIFFNESS +
                          (anchored ? ANCHOR_SPRING : LEAST_SPRING);
        fit->centres[d] = anchored || fit->is_root[d] ? q[d] : skeleton->rest[d];
    }
}

static double task_error(const PoseFit *fit, const CoordinateTask *task) {
    return fit->pose->coordinates[task->coordinate].value - function_at(&task->value, fit->time).value;
}

static double marker_cost(const PoseFit *fit) {
    double cost = 0;
    for (const TrackedMarker *m = fit->markers; m < fit->markers + fit->marker_count; m++)
        if (is_seen(fit->points[m->column])) {
            Vec3 error = vec_sub(marker_at(fit->pose->frames, &m->marker), fit->points[m->column]);
            cost += fit->scale * m->weight * vec_dot(error, error);
        }
    return cost;
}

// Closes the loops in `q`, poses the body there, and returns the cost.
static double evaluate(PoseFit *fit, double *q) {
    double gap = fit->loops ? loops_close(fit->loops, q, fit->pinned) : 0;
    memcpy(fit->pose->q, q, sizeof *q * (size_t)fit->pose->skeleton->dof_count);
    pose_place_bones(fit->pose, fit->bones, fit->bone_count);
    double cost = marker_cost(fit) + LOOP_WEIGHT * square(gap);
    for (const CoordinateTask *t = fit->tasks->coordinates;
         t < fit->tasks->coordinates + fit->tasks->coordinate_count; t++)
        cost += fit->seen_count * t->weight * square(task_error(fit, t));
    for (const int *d = fit->dofs; d < fit->dofs + fit->size; d++)
        cost += fit->springs[*d] * square(q[*d] - fit->centres[*d]);
    return cost;
}

// JᵀWJ is the mass matrix of the markers as point masses, and JᵀW·error the torque of springs on them. So
// both come from one sum up the tree, as in the composite-rigid-body algorithm.
static void sum_markers(PoseFit *fit) {
    const Skeleton *skeleton = fit->pose->skeleton;
    memset(fit->inertias, 0, sizeof(Inertia) * (size_t)skeleton->bone_count);
    memset(fit->pulls, 0, sizeof(Spatial) * (size_t)skeleton->bone_count);
    for (const TrackedMarker *m = fit->markers; m < fit->markers + fit->marker_count; m++) {
        if (!is_seen(fit->points[m->column]))
            continue;
        int bone = m->marker.bone;
        double weight = fit->scale * m->weight;
        Vec3 at = marker_at(fit->pose->frames, &m->marker);
        fit->inertias[bone] = inertia_add(
            &fit->inertias[bone], &(Inertia){weight, vec_scale(at, weight), parallel_axis(weight, at)});
        fit->pulls[bone] =
            spatial_step(fit->pulls[bone], wrench_at(at, vec_sub(at, fit->points[m->column])), weight);
    }
    for (int i = fit->bone_count - 1; i >= 0; i--) {
        int bone = fit->bones[i], parent = skeleton->body->bones[bone].parent;
        fit->inertias[parent] = inertia_add(&fit->inertias[parent], &fit->inertias[bone]);
        fit->pulls[parent] = spatial_add(fit->pulls[parent], fit->pulls[bone]);
    }
}

// Only the lower triangle is kept.
static void add_marker_terms(PoseFit *fit) {
    const Skeleton *skeleton = fit->pose->skeleton;
    const Spatial *motions = fit->pose->motions;
    for (int m = 0; m < skeleton->mobility_count; m++) {
        int bone = skeleton->mobilities[m].bone, i = fit->unknown_of[skeleton->mobilities[m].dof];
        if (fit->inertias[bone].mass == 0)
            continue;
        Spatial momentum = inertia_apply(&fit->inertias[bone], motions[m]);
        fit->gradient[i] += spatial_dot(motions[m], fit->pulls[bone]);
        for (int above = m; above >= 0; above = skeleton->mobilities[above].parent) {
            int k = fit->unknown_of[skeleton->mobilities[above].dof];
            fit->hessian[max_int(i, k) * fit->size + min_int(i, k)] +=
                (i == k && above != m ? 2 : 1) * spatial_dot(motions[above], momentum);
        }
    }
}

static void add_loop_terms(PoseFit *fit) {
    const LoopSolver *loops = fit->loops;
    for (int r = 0; r < loops->rows; r++) {
        const double *row = &loops->jacobian[r * fit->pose->skeleton->dof_count];
        for (int a = 0; a < loops->dof_count; a++)
            for (int b = 0; b <= a; b++)
                fit->hessian[fit->unknown_of[loops->dofs[a]] * fit->size + fit->unknown_of[loops->dofs[b]]] +=
                    LOOP_WEIGHT * row[loops->dofs[a]] * row[loops->dofs[b]];
    }
}

// Half the cost's gradient, and Gauss and Newton's estimate of its Hessian, at the pose that was last
// evaluated.
static void linearise(PoseFit *fit) {
    int size = fit->size;
    memset(fit->hessian, 0, sizeof(double) * (size_t)(size * size));
    for (int i = 0; i < size; i++) {
        int d = fit->dofs[i];
        fit->hessian[i * size + i] = fit->springs[d];
        fit->gradient[i] = fit->springs[d] * (fit->pose->q[d] - fit->centres[d]);
    }
    sum_markers(fit);
    add_marker_terms(fit);
    for (const CoordinateTask *t = fit->tasks->coordinates;
         t < fit->tasks->coordinates + fit->tasks->coordinate_count; t++) {
        int i = fit->unknown_of[fit->pose->skeleton->dof_of[t->coordinate]];
        double slope = fit->pose->coordinates[t->coordinate].slope, weight = fit->seen_count * t->weight;
        fit->hessian[i * size + i] += weight * slope * slope;
        fit->gradient[i] += weight * slope * task_error(fit, t);
    }
    if (fit->loops)
        add_loop_terms(fit);
}

static bool find_step(PoseFit *fit, double damping) {
    int size = fit->size;
    memcpy(fit->factor, fit->hessian, sizeof(double) * (size_t)(size * size));
    for (int i = 0; i < size; i++) {
        fit->factor[i * size + i] += fit->pinned[fit->dofs[i]] ? square(LARGEST) : damping;
        fit->step[i] = -fit->gradient[i];
    }
    return cholesky_solve(fit->factor, fit->step, size);
}

// Pins each dof that lies at a bound and would move past it. Returns whether there were any.
static bool pin_blocked(PoseFit *fit, const double *direction, double sign) {
    bool any = false;
    for (int i = 0; i < fit->size; i++) {
        int d = fit->dofs[i];
        bool blocked = sign * direction[i] > 0 ? fit->start[d] >= fit->bounds[d].high - 1e-9
                                               : fit->start[d] <= fit->bounds[d].low + 1e-9;
        any |= blocked && !fit->pinned[d];
        fit->pinned[d] |= blocked;
    }
    return any;
}

// Moves `q` from the start, and returns the size of the step; infinite if there is none.
static double take_step(PoseFit *fit, double damping, double *q) {
    for (const int *d = fit->dofs; d < fit->dofs + fit->size; d++)
        fit->pinned[*d] = fit->root_only && !fit->is_root[*d];
    pin_blocked(fit, fit->gradient, -1);
    do
        if (!find_step(fit, damping))
            return INFINITY;
    while (pin_blocked(fit, fit->step, 1));
    double turn = 0, size = 0;
    for (int i = 0; i < fit->size; i++) {
        size = fmax(size, fabs(fit->step[i]));
        if (!skeleton_coordinate(fit->pose->skeleton, fit->dofs[i])->slides)
            turn = fmax(turn, fabs(fit->step[i]));
    }
    double share = turn > LONGEST_TURN ? LONGEST_TURN / turn : 1;
    for (int i = 0; i < fit->size; i++) {
        int d = fit->dofs[i];
        q[d] = clamp(fit->start[d] + share * fit->step[i], fit->bounds[d].low, fit->bounds[d].high);
    }
    return size;
}

// Levenberg and Marquardt's method. It returns the cost, and leaves the body posed at `q`.
static double descend(PoseFit *fit, double *q) {
    size_t bytes = sizeof *q * (size_t)fit->pose->skeleton->dof_count;
    for (const int *d = fit->dofs; d < fit->dofs + fit->size; d++) {
        q[*d] = clamp(q[*d], fit->bounds[*d].low, fit->bounds[*d].high);
        fit->pinned[*d] = false;
    }
    double cost = evaluate(fit, q), damping = LEAST_DAMPING;
    bool moved = true;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (moved) {
            linearise(fit);
            memcpy(fit->start, q, bytes);
        }
        double size = take_step(fit, damping, q), next = isfinite(size) ? evaluate(fit, q) : INFINITY;
        if (size < SETTLED)
            return next;
        moved = next < cost;
        cost = moved ? next : cost;
        damping = moved ? fmax(damping / 10, LEAST_DAMPING) : fmax(10 * damping, 1e-4);
    }
    if (!moved)
        memcpy(q, fit->start, bytes);
    return evaluate(fit, q);
}

double pose_fit_solve(PoseFit *fit, double *q) {
    set_springs(fit, q);
    descend(fit, q);
    return sqrt(marker_cost(fit) / fit->seen_count);
}

// The root's dof that turns it about the vertical at rest, or -1.
static int find_heading(PoseFit *fit, double *q) {
    const Skeleton *skeleton = fit->pose->skeleton;
    evaluate(fit, q);
    for (int m = 0; m < skeleton->mobility_count; m++)
        if (fit->is_root[skeleton->mobilities[m].dof] && fabs(fit->pose->motions[m].angular.y) > 0.9)
            return skeleton->mobilities[m].dof;
    return -1;
}

// The body at rest is first laid over the markers, from each of several headings. The joints then move within
// their ranges, which keeps a knee or an elbow from bending the wrong way.
double pose_fit_search(PoseFit *fit, double *q) {
    const Skeleton *skeleton = fit->pose->skeleton;
    size_t bytes = sizeof *q * (size_t)skeleton->dof_count;
    memcpy(q, skeleton->rest, bytes);
    memcpy(fit->best, q, bytes);
    set_springs(fit, q);
    int heading = find_heading(fit, q);
    double least = INFINITY;
    fit->bounds = fit->ranges;
    fit->root_only = true;
    for (int i = 0; i < (heading < 0 ? 1 : HEADINGS); i++) {
        memcpy(q, skeleton->rest, bytes);
        if (heading >= 0)
            q[heading] += remainder(2 * M_PI * i / HEADINGS, 2 * M_PI);
        double cost = descend(fit, q);
        // The same turn has a second set of angles, in which the other two are upside down.
        for (int d = 0; d < skeleton->dof_count; d++)
            if (fit->is_root[d] && d != heading && !skeleton_coordinate(skeleton, d)->slides)
                cost *= 1 + 1e-3 * fabs(q[d]);
        if (cost < least)
            memcpy(fit->best, q, bytes);
        least = fmin(least, cost);
    }
    memcpy(q, fit->best, bytes);
    if (heading >= 0)
        q[heading] = remainder(q[heading], 2 * M_PI);
    fit->root_only = false;
    descend(fit, q);
    fit->bounds = fit->clamps;
    return pose_fit_solve(fit, q);
}

void pose_fit_uncertainty(PoseFit *fit, const double *q, double *spreads) {
    const Skeleton *skeleton = fit->pose->skeleton;
    int size = fit->size;
    memcpy(fit->best, q, sizeof *q * (size_t)skeleton->dof_count);
    set_springs(fit, q);
    evaluate(fit, fit->best);
    linearise(fit);
    bool factored = cholesky_factor(fit->hessian, size);
    for (int d = 0; d < skeleton->dof_count; d++) {
        spreads[d] = INFINITY;
        fit->pinned[d] = false; // here: whether anything bears on it
    }
    for (int m = 0; m < skeleton->mobility_count; m++)
        fit->pinned[skeleton->mobilities[m].dof] |= fit->inertias[skeleton->mobilities[m].bone].mass > 0;
    for (int t = 0; t < fit->tasks->coordinate_count; t++)
        fit->pinned[skeleton->dof_of[fit->tasks->coordinates[t].coordinate]] = true;
    for (int i = 0; fit->loops && i < fit->loops->dof_count; i++)
        fit->pinned[fit->loops->dofs[i]] = true;
    for (int i = 0; i < size && factored; i++) {
        if (!fit->pinned[fit->dofs[i]])
            continue;
        memset(fit->step, 0, sizeof(double) * (size_t)size);
        fit->step[i] = 1;
        cholesky_substitute(fit->hessian, fit->step, size);
        spreads[fit->dofs[i]] = sqrt(fit->step[i]);
    }
}
