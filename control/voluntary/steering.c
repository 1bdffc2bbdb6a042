#include "control/voluntary/steering.h"

#include "control/voluntary/placement.h"
#include "control/voluntary/stiffness.h"

#include <string.h>

// A joint should have a share to spare of the torque that the muscles on that side have at rest. A limb that
// cannot go farther just falls short, but one that cannot come back is lost. So the share toward rest grows
// to the second, over the third in radians.
static const double SPARE = 0.02, HOMEWARD_SPARE = 0.2, FAR = 0.8;
// A posture needs no more reserve than the first, or at a joint with a spring the second, and stretches no
// muscle by the third share of its peak force.
static const double MOST_LACK = 0.03, MOST_SPRUNG_LACK = 0.3, MOST_PASSIVE = 1;
// A torque counts as given if no more than this share of it is left.
static const double LEFT_OVER = 0.1;
// A light joint may ring unless the stretch reflex's gain is as low as this.
static const double LOW_GAIN = 0.3;
static const double GIMBAL_MARGIN = 12 * DEGREE;
static const double NUDGE = 1e-4; // rad or m
// Past the limits, a goal may need the first reserve, and the way to it the second. A hand that misses by
// under the third, in metres, is left as it is.
static const double STRETCHED_LACK = 0.1, PASSING_LACK = 2, LEAST_STRETCH = 5e-4;
enum { MOST_HALVINGS = 3, WAYPOINTS = 4 };

Steering *steering_create(Scope *scope, const Workspace *workspace, const Model *model, const int *dofs,
                          int count) {
    Inverse *inverse = workspace_inverse(scope, workspace, model);
    const Statics *statics = inverse->statics;
    int muscles = model->musculature->muscle_count, weakest;
    Steering *steering = NEW(scope, Steering, 1);
    *steering = (Steering){model->limbs,
                           inverse,
                           loop_solver_create(scope, model->skeleton),
                           dofs,
                           count,
                           scope_alloc(scope, (size_t)count, sizeof *steering->spares),
                           NEW(scope, double, muscles),
                           NEW(scope, double, statics->problem->rows),
                           NEW(scope, Inertia, model->skeleton->bone_count),
                           NEW(scope, double, model->skeleton->dof_count * model->skeleton->dof_count),
                           NEW(scope, double, count *count)};
    inverse_hold(inverse, model->skeleton->rest, NULL, &weakest);
    for (int m = 0; m < muscles; m++) {
        steering->passive[m] = statics->states[m].passive;
        for (int i = 0; i < count; i++) {
            double torque = statics_arm(statics, m, dofs[i]) * statics->states[m].gain;
            steering->spares[i][torque > 0] += SPARE * fabs(torque);
        }
    }
    return steering;
}

// Where two axes of a joint fall into line, a small error spins both of them without bound.
static bool nears_gimbal_lock(const Steering *steering) {
    const Pose *pose = steering->inverse->statics->pose;
    const Limbs *limbs = steering->inverse->posture->limbs;
    const Mobility *mobilities = pose->skeleton->mobilities;
    for (int m = 2; m < pose->skeleton->mobility_count; m++) {
        const Mobility *first = &mobilities[m - 2], *last = &mobilities[m];
        Vec3 a = pose->axes[m - 2].angular, b = pose->axes[m].angular;
        if (first->bone == last->bone && first->dof != last->dof && first->dof != mobilities[m - 1].dof &&
            limbs->moves[last->dof] == limbs->moves[*steering->dofs] &&
            fabs(vec_dot(a, b)) > cos(GIMBAL_MARGIN) * vec_length(a) * vec_length(b))
            return true;
    }
    return false;
}

// Other limbs are at rest, where they may well be too weak.
static bool can_hold(Steering *steering, double *q, double most_lack) {
    const Statics *statics = steering->inverse->statics;
    const Body *body = statics->pose->skeleton->body;
    int weakest;
    if (steering->loops && !(loops_close(steering->loops, q, NULL) < LOOP_CLOSED))
        return false;
    inverse_hold(steering->inverse, q, NULL, &weakest);
    memcpy(steering->held, statics->problem->residual, sizeof(double) * (size_t)statics->problem->rows);
    for (int i = 0; i < steering->count; i++)
        if (!(inverse_lack(steering->inverse, steering->dofs[i]) <=
              fmax(most_lack, steering->inverse->yields[steering->dofs[i]] > 0 ? MOST_SPRUNG_LACK : 0)))
            return false;
    for (int m = 0; m < body->muscle_names.count; m++)
        if (statics->states[m].passive > steering->passive[m] + MOST_PASSIVE * body->muscles[m].force)
            return false;
    return !nears_gimbal_lock(steering);
}

static void add_torque(const Statics *statics, int dof, double torque) {
    int dofs = statics->pose->skeleton->dof_count;
    statics->problem->target[dof] += statics->weights[dof] * torque;
    for (int t = 0; t < statics->task_rows; t++)
        statics->problem->target[dofs + t] += statics->tasks[t * dofs + dof] * torque;
}

static double length_of(const double *vector, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += square(vector[i]);
    return sqrt(sum);
}

// Follows can_hold, whose problem stays linearised.
static bool can_give(const Steering *steering, int index, int up, double share) {
    const Statics *statics = steering->inverse->statics;
    LeastSquares *problem = statics->problem;
    int dof = steering->dofs[index], dofs = statics->pose->skeleton->dof_count;
    double torque = (up ? share : -share) * steering->spares[index][up];
    if (torque == 0)
        return true;
    memcpy(problem->residual, steering->held, sizeof(double) * (size_t)problem->rows);
    add_torque(statics, dof, torque);
    least_squares_solve(problem);
    add_torque(statics, dof, -torque);
    return length_of(problem->residual, dofs) - length_of(steering->held, dofs) <
           LEFT_OVER * fabs(statics->weights[dof] * torque) + problem->tolerance;
}

// Gravity and the muscles' changing arms may push a limb on from where it strays, harder than the reflexes
// pull it back. It follows can_hold, and leaves the statics elsewhere.
static bool is_stable(const Steering *steering, double *q) {
    Statics *statics = steering->inverse->statics;
    const int *dofs = steering->dofs;
    int count = steering->count, all = statics->pose->skeleton->dof_count;
    double before[MOST_COORDINATES], *stiffness = steering->stiffness;
    reflex_stiffness(statics, LOW_GAIN, steering->carried, steering->reflexes);
    for (int i = 0; i < count * count; i++)
        stiffness[i] = steering->reflexes[dofs[i / count] * all + dofs[i % count]];
    statics_evaluate(statics);
    memcpy(before, statics->reserves, sizeof(double) * (size_t)all);
    for (int i = 0; i < count; i++) {
        double value = q[dofs[i]];
        q[dofs[i]] += NUDGE;
        statics_pose(statics, q, NULL, NULL);
        statics_evaluate(statics);
        q[dofs[i]] = value;
        for (int j = 0; j < count; j++)
            stiffness[max_int(i, j) * count + min_int(i, j)] +=
                (statics->reserves[dofs[j]] - before[dofs[j]]) / NUDGE / (i == j ? 1 : 2);
    }
    return cholesky_factor(stiffness, count);
}

bool steering_calibrate(Steering *steering, double *q) {
    if (!can_hold(steering, q, MOST_LACK) || !is_stable(steering, q))
        return false;
    can_hold(steering, q, MOST_LACK);
    for (int i = 0; i < steering->count; i++)
        for (int up = 0; up < 2; up++)
            for (int halvings = 1; !can_give(steering, i, up, 2); halvings++)
                steering->spares[i][up] *= halvings <= MOST_HALVINGS ? 0.5 : 0;
    return true;
}

// `outward` is the share of its spare torque that a joint needs away from rest. It follows can_hold.
static bool has_spare(const Steering *steering, const double *q, double outward) {
    for (int i = 0; i < 2 * steering->count; i++) {
        int dof = steering->dofs[i / 2], up = i % 2;
        double away = (up ? -1 : 1) * (q[dof] - steering->inverse->statics->pose->skeleton->rest[dof]);
        if (!can_give(steering, i / 2, up, lerp(outward, HOMEWARD_SPARE / SPARE, clamp(away / FAR, 0, 1))))
            return false;
    }
    return true;
}

bool can_steer(Steering *steering, double *q) {
    return can_hold(steering, q, MOST_LACK) && has_spare(steering, q, 1) && is_stable(steering, q);
}

Steering *steering_of_hands(Scope *scope, const Workspace *workspace, const Model *model) {
    const Limbs *limbs = workspace->limbs;
    int *dofs = NULL, count = 0;
    for (int d = 0; d < model->skeleton->dof_count; d++)
        if (limbs->limbs[limbs->limb_of[d]].limited && limbs->moves[d] & limbs->hands)
            *APPEND(scope, dofs, count) = d;
    if (!count)
        return NULL;
    Steering *steering = steering_create(scope, workspace, model, dofs, count);
    return steering_calibrate(steering,
                              COPY(scope, double, model->skeleton->rest, model->skeleton->dof_count))
               ? steering
               : NULL;
}

static bool can_go_and_return(Steering *steering, const double *from, const double *to) {
    double q[MOST_COORDINATES];
    for (int i = WAYPOINTS; i > 0; i--) {
        for (int d = 0; d < steering->inverse->statics->pose->skeleton->dof_count; d++)
            q[d] = lerp(from[d], to[d], (double)i / WAYPOINTS);
        bool is_goal = i == WAYPOINTS;
        if (!can_hold(steering, q, is_goal ? STRETCHED_LACK : PASSING_LACK))
            return false;
        if (is_goal && !(has_spare(steering, q, 0) && is_stable(steering, q)))
            return false;
    }
    return true;
}

void steering_stretch(Steering *steering, Posture *posture, int hand, Goal goal) {
    Pose *pose = posture->pose;
    if (!steering || posture->limbs->ranges.strict ||
        vec_length(goal_error(&goal, pose, hand)) < LEAST_STRETCH)
        return;
    const Limbs *narrow = posture->limbs;
    double within[MOST_COORDINATES];
    memcpy(within, pose->q, sizeof(double) * (size_t)pose->skeleton->dof_count);
    posture->limbs = steering->whole;
    for (int round = 0; round < 2; round++)
        posture_adjust(posture, hand, goal, TIGHT, 0);
    posture->limbs = narrow;
    if (vec_length(goal_error(&goal, pose, hand)) >= POINT_IN_RANGE ||
        !can_go_and_return(steering, within, pose->q))
        pose_set(pose, within, NULL);
}
