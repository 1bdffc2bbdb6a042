#include "training/sampling/weakness.h"

#include "control/voluntary/workspace.h"

const char *const WEAKNESS_CAUSES[] = {NULL, "no muscle crosses them", "the muscles turn them only one way",
                                       "their muscles have next to no leverage on them"};

// A side counts if it has the first share of the range. Its torque is none if it is under the second share of
// the other side's.
static const double LEAST_ROOM = 0.25, LEAST_TORQUE = 0.01;

// A muscle has no leverage on a joint where its moment arm is under this share of that on another.
static const double LEAST_LEVERAGE = 0.1;

const char *join_names(Scope *scope, const char *const *names, int count) {
    const char *list = "";
    for (int i = 0; i < count; i++)
        list = scope_format(scope, "%s%s%s", list, i ? ", " : "", names[i]);
    return list;
}

// With no regard for the effectors, or sound joints would strain to make up for weak ones.
static Inverse *hold_rest(Scope *scope, const Model *model) {
    Workspace workspace = workspace_create(scope, model);
    Inverse *inverse = workspace_inverse(scope, &workspace, model);
    int weakest;
    for (int t = 0; t < inverse->statics->task_rows; t++)
        inverse->task_weights[t] = 0;
    inverse_hold(inverse, model->skeleton->rest, NULL, &weakest);
    return inverse;
}

// Halfway to the end of its range, with the other joints at rest.
static bool falls_toward(Scope *scope, const Statics *statics, int dof, double end) {
    const Skeleton *skeleton = statics->pose->skeleton;
    Pose *pose = pose_create(scope, skeleton);
    double *torques = NEW(scope, double, skeleton->dof_count);
    pose->q[dof] = (pose->q[dof] + end) / 2;
    pose_place(pose);
    inverse_dynamics(dynamics_create(scope, skeleton), pose, NULL, statics->gravity,
                     loads_create(scope, skeleton), torques);
    return torques[dof] * (end - skeleton->rest[dof]) < 0;
}

// A loop or a spring may do what the joint's own muscles cannot.
static bool is_helped(const Statics *statics, int dof) {
    const Skeleton *skeleton = statics->pose->skeleton;
    for (int row = 0; row < statics->loop_rows; row++)
        if (statics->loop_jacobian[row * skeleton->dof_count + dof] != 0)
            return true;
    return skeleton_coordinate(skeleton, dof)->stiffness > 0;
}

static bool has_leverage(const Statics *statics, int dof) {
    const Musculature *musculature = statics->musculature;
    bool slides = skeleton_coordinate(musculature->skeleton, dof)->slides;
    for (int m = 0; m < musculature->muscle_count; m++) {
        double longest = 0;
        for (int k = musculature->arm_start[m]; k < musculature->arm_start[m + 1]; k++)
            if (skeleton_coordinate(musculature->skeleton, musculature->arm_dof[k])->slides == slides)
                longest = fmax(longest, fabs(statics->arms[k]));
        if (fabs(statics_arm(statics, m, dof)) > LEAST_LEVERAGE * longest)
            return true;
    }
    return false;
}

static bool turns_one_way(Scope *scope, const Statics *statics, int dof) {
    const Skeleton *skeleton = statics->pose->skeleton;
    double torques[2] = {0}, ends[2];
    for (int m = 0; m < statics->musculature->muscle_count; m++) {
        double torque = statics_arm(statics, m, dof) * statics->musculature->hills[m].muscle->force;
        torques[torque > 0] += fabs(torque);
    }
    limbs_range(skeleton, dof, &ends[0], &ends[1]);
    int up = torques[1] < torques[0];
    return torques[up] < LEAST_TORQUE * torques[!up] &&
           fabs(ends[up] - skeleton->rest[dof]) > LEAST_ROOM * (ends[1] - ends[0]) &&
           !falls_toward(scope, statics, dof, ends[up]);
}

static Weakness weakness_of(Scope *scope, const Inverse *inverse, int dof) {
    const Statics *statics = inverse->statics;
    const Skeleton *skeleton = statics->pose->skeleton;
    bool lacks = !(inverse_lack(inverse, dof) <= 1);
    if (statics->strengths[dof] <= 1e-6 * skeleton->body->muscles->force)
        return lacks || skeleton_coordinate(skeleton, dof)->stiffness == 0 ? WEAKNESS_UNCROSSED
                                                                           : WEAKNESS_NONE;
    if (lacks || is_helped(statics, dof))
        return lacks ? WEAKNESS_OVERLOADED : WEAKNESS_NONE;
    if (!has_leverage(statics, dof))
        return WEAKNESS_NO_LEVERAGE;
    return turns_one_way(scope, statics, dof) ? WEAKNESS_ONE_WAY : WEAKNESS_NONE;
}

const Weakness *find_weaknesses(Scope *scope, const Model *model) {
    Weakness *weaknesses = NEW(scope, Weakness, model->skeleton->dof_count);
    if (!model->musculature->muscle_count || !model->skeleton->dof_count)
        return weaknesses;
    Scope *scratch = scope_child(scope);
    const Inverse *inverse = hold_rest(scratch, model);
    for (int d = 0; d < model->skeleton->dof_count; d++)
        weaknesses[d] = weakness_of(scratch, inverse, d);
    scope_destroy(scratch);
    return weaknesses;
}

static const char *line_for(Scope *scope, const Inverse *inverse, int dof, Weakness weakness) {
    const Statics *statics = inverse->statics;
    const Coordinate *c = skeleton_coordinate(statics->pose->skeleton, dof);
    const char *unit = c->slides ? "N" : "N m";
    if (weakness == WEAKNESS_ONE_WAY)
        return scope_format(scope, "'%s' is turned only one way by its muscles", c->name);
    if (weakness == WEAKNESS_NO_LEVERAGE)
        return scope_format(scope, "'%s' is crossed only by muscles with next to no leverage on it", c->name);
    if (inverse_lack(inverse, dof) <= 1)
        return scope_format(scope, "'%s' is crossed by no muscle", c->name);
    return scope_format(scope, "'%s' lacks strength: at rest its load is %.3g %s, and %s", c->name,
                        fabs(statics->needed[dof]), unit,
                        weakness == WEAKNESS_UNCROSSED ? "no muscle crosses it"
                                                       : scope_format(scope, "its muscles are %.3g %s short",
                                                                      fabs(statics->reserves[dof]), unit));
}

const char *weakness_text(Scope *scope, const Model *model, int *first) {
    const Skeleton *skeleton = model->skeleton;
    const Inverse *inverse = hold_rest(scope, model);
    const char *lines = "", *locks = "";
    int held = GROUND; // the last bone whose joint carries an effector and has no muscles
    for (int d = 0; d < skeleton->dof_count; d++) {
        Weakness weakness = weakness_of(scope, inverse, d);
        if (!weakness)
            continue;
        *first = *lines ? *first : d;
        lines = scope_format(scope, "%s\n  %s", lines, line_for(scope, inverse, d, weakness));
        locks =
            scope_format(scope, "%s\n  %s: {locked: true}", locks, skeleton_coordinate(skeleton, d)->name);
        for (int m = 0; m < skeleton->mobility_count; m++)
            if (skeleton->mobilities[m].dof == d && weakness == WEAKNESS_UNCROSSED && model->limbs->moves[d])
                held = max_int(held, skeleton->mobilities[m].bone);
    }
    if (!*lines)
        return NULL;
    return scope_format(scope, "%s\n%s, or lock them in a body file:\ncoordinates:%s", lines,
                        held == GROUND
                            ? "Strengthen those joints' muscles"
                            : scope_format(scope, "Add '--hold %s'", model->body->bones[held].name),
                        locks);
}
