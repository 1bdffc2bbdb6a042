#include "control/voluntary/workspace.h"

static const Vec3 BOX = {75 * DEGREE, 45 * DEGREE, 35 * DEGREE};
static const double FARTHEST = 1.25, NEAREST = 0.01, TURNED_WITHIN = 0.05 * DEGREE;
static const double SPARING = 0.6;
// The share of its reach within which a neck is at ease.
static const double COMFORTABLE = 0.6;
// A joint with no spring to take up a reserve falls, so it may lack only this share of its strength.
static const double BARE_SHARE = 0.02, SPRING_YIELDS = 5;
// A posture that is too heavy is drawn back to this share of the last that holds, to leave the reflexes some
// strength.
static const double SPARE = 0.9;
// So many postures on the way from rest are tried, since one that can be held may lie beyond some that
// cannot.
enum { WAYPOINTS = 3 };
enum { MOST_SPARINGS = 8, FEW_DOFS = 8 };

static double box_norm(Vec3 v) {
    return fmax(fabs(v.x), fmax(fabs(v.y), fabs(v.z)));
}

typedef struct {
    Inverse *inverse;
    Goal *goals;
    Vec3 turns;    // 1 for each of yaw, pitch and roll that the neck has at all, else 0
    double *blame; // [dof_count]: how much it has limited the rays so far
} Survey;

Workspace workspace_create(Scope *scope, const Model *model) {
    const Skeleton *skeleton = model->skeleton;
    Workspace workspace = {.shares = NEW(scope, double, skeleton->dof_count), .limbs = model->limbs};
    for (int d = 0; d < skeleton->dof_count; d++)
        workspace.shares[d] = 1;
    for (int ray = 0; ray < WORKSPACE_RAYS; ray++)
        workspace.reach[ray] = FARTHEST;
    return workspace;
}

Inverse *workspace_inverse(Scope *scope, const Workspace *workspace, const Model *model) {
    Inverse *inverse = inverse_create(scope, model, workspace->shares);
    inverse->posture->limbs = workspace->limbs;
    posture_share(inverse->posture, workspace->shares);
    return inverse;
}

// Where a ray ends in the cube from -1 to 1.
static Vec3 ray_end(int ray) {
    int row = ray / WORKSPACE_SIDE, layer = row / WORKSPACE_SIDE, middle = WORKSPACE_SIDE / 2;
    return vec_scale(vec3(layer - middle, row % WORKSPACE_SIDE - middle, ray % WORKSPACE_SIDE - middle),
                     1.0 / middle);
}

void workspace_confine(Workspace *workspace, Vec3 angles) {
    for (int ray = 0; ray < WORKSPACE_RAYS; ray++)
        workspace->reach[ray] =
            fmin(workspace->reach[ray], 1 / box_norm(vec_over(vec_times(ray_end(ray), BOX), angles)));
}

static bool can_hold(Survey *survey, Vec3 angles, int *weakest) {
    Posture *posture = survey->inverse->posture;
    int head = body_head(posture->pose->skeleton->body);
    survey->goals[head] =
        (Goal){.set = true, .turn = rotation_from_yaw_pitch_roll(vec_times(angles, survey->turns))};
    posture_solve(posture, survey->goals, EFFECTOR(head), posture->limbs->spared_by_heads);
    *weakest = -1;
    return vec_length(goal_error(&survey->goals[head], posture->pose, head)) < TURNED_WITHIN &&
           inverse_hold(survey->inverse, posture->pose->q, NULL, weakest) <= 1;
}

static double probe(Survey *survey, Vec3 cube) {
    double low = NEAREST, high = FARTHEST;
    int culprit = -1, weakest;
    for (int i = 0; i < 8; i++) {
        double trial = (low + high) / 2;
        bool held = can_hold(survey, vec_scale(vec_times(cube, BOX), trial), &weakest);
        *(held ? &low : &high) = trial;
        culprit = held ? culprit : weakest;
    }
    if (culprit >= 0)
        survey->blame[culprit] += pow(low, -4);
    return low;
}

// Small when the shortest of the box's diagonals is long.
static double cramp(Survey *survey, const double *shares) {
    Posture *posture = survey->inverse->posture;
    inverse_share(survey->inverse, shares);
    for (int d = 0; d < posture->pose->skeleton->dof_count; d++)
        survey->blame[d] = 0;
    double sum = 0;
    for (int i = 0; i < 8; i++)
        sum += pow(probe(survey, vec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1)), -4);
    return sum;
}

// Keeps a change to one dof's share if it helps enough to be worth a less even posture.
static bool try_share(Survey *survey, double *shares, int dof, double factor, double *best) {
    shares[dof] *= factor;
    double trial = cramp(survey, shares);
    bool helps = trial < (1 - 0.07 * fabs(log(factor))) * *best;
    if (helps)
        *best = trial;
    else
        shares[dof] /= factor;
    return helps;
}

// Takes work from the dof that most limits the head, for as long as that helps. Where dofs are few, each is
// then tried both ways, since a weak joint also depends on how the others stand.
static void spare_weak_joints(Survey *survey, double *shares, int dof_count) {
    double best = cramp(survey, shares);
    for (int round = 0; round < MOST_SPARINGS; round++) {
        int weakest = 0;
        for (int d = 0; d < dof_count; d++)
            weakest = survey->blame[d] > survey->blame[weakest] ? d : weakest;
        if (!try_share(survey, shares, weakest, SPARING, &best))
            break;
    }
    for (int d = 0; d < dof_count && dof_count <= FEW_DOFS; d++)
        for (int way = -2; way <= 2; way += 4)
            for (int round = 0; round < 2 && try_share(survey, shares, d, pow(SPARING, way), &best);
                 round++) {
            }
    inverse_share(survey->inverse, shares);
}

static Vec3 find_turns(Scope *scope, const Model *model) {
    const Skeleton *skeleton = model->skeleton;
    const Pose *pose = pose_create(scope, skeleton);
    Vec3 sum = {0};
    for (int m = skeleton->links[model->body->effectors[body_head(model->body)].bone].last_mobility; m >= 0;
         m = skeleton->mobilities[m].parent)
        if (!(model->limbs->moves[skeleton->mobilities[m].dof] & model->limbs->spared_by_heads))
            sum = vec_add(sum, vec_times(pose->motions[m].angular, pose->motions[m].angular));
    return vec3(sum.y > 1e-6, sum.z > 1e-6, sum.x > 1e-6);
}

void workspace_survey(Scope *scope, Workspace *workspace, const Model *model) {
    int dofs = model->skeleton->dof_count;
    if (body_head(model->body) < 0 || !dofs)
        return;
    Scope *scratch = scope_child(scope);
    Survey survey = {workspace_inverse(scratch, workspace, model),
                     NEW(scratch, Goal, model->body->effector_names.count), find_turns(scratch, model),
                     NEW(scratch, double, dofs)};
    spare_weak_joints(&survey, workspace->shares, dofs);
    for (int ray = 0; ray < WORKSPACE_RAYS; ray++)
        workspace->reach[ray] = box_norm(ray_end(ray)) < 1 ? 0 : probe(&survey, ray_end(ray));
    scope_destroy(scratch);
}

// Interpolating the inverse of the reach keeps flat walls flat.
static double reach_toward(const Workspace *workspace, Vec3 cube) {
    double norm = box_norm(cube), inverse = 0, shares[3];
    if (norm == 0)
        return FARTHEST;
    int cells[3];
    for (int i = 0; i < 3; i++) {
        double at = (vec_at(cube, i) / norm + 1) * (WORKSPACE_SIDE - 1) / 2;
        cells[i] = min_int((int)at, WORKSPACE_SIDE - 2);
        shares[i] = at - cells[i];
    }
    for (int corner = 0; corner < 8; corner++) {
        double weight = 1;
        int ray = 0;
        for (int i = 0; i < 3; i++) {
            int upper = corner >> i & 1;
            weight *= upper ? shares[i] : 1 - shares[i];
            ray = ray * WORKSPACE_SIDE + cells[i] + upper;
        }
        inverse += weight / fmax(workspace->reach[ray], NEAREST);
    }
    return 1 / inverse;
}

Vec3 workspace_point(const Workspace *workspace, Vec3 cube) {
    return vec_scale(vec_times(cube, BOX), reach_toward(workspace, cube));
}

// The turn, with its angles drawn in toward zero as far as needed to lie inside, and by up to the eyes' share
// to be comfortable.
static Mat3 limit_turn(const Workspace *workspace, Mat3 turn, double eyes_share) {
    // A pitch past the vertical also reads as a half turn in both yaw and roll; the smaller reading is meant.
    Vec3 angles = rotation_to_yaw_pitch_roll(turn);
    Vec3 over = {angles.x - copysign(M_PI, angles.x), copysign(M_PI, angles.y) - angles.y,
                 angles.z - copysign(M_PI, angles.z)};
    if (vec_length(over) < vec_length(angles) - 1e-6)
        angles = over;
    Vec3 cube = vec_over(angles, BOX);
    double most = reach_toward(workspace, cube) / fmax(box_norm(cube), 1e-9),
           kept = clamp(1 - eyes_share / fmax(vec_length(angles), 1e-9), COMFORTABLE * most, most);
    return kept < 1 ? rotation_from_yaw_pitch_roll(vec_scale(angles, kept)) : turn;
}

int neck_base(const Skeleton *skeleton, const Limbs *limbs) {
    int m = skeleton->links[skeleton->body->effectors[body_head(skeleton->body)].bone].last_mobility;
    while (m >= 0 && !(limbs->moves[skeleton->mobilities[m].dof] & limbs->spared_by_heads))
        m = skeleton->mobilities[m].parent;
    return m < 0 ? GROUND : skeleton->mobilities[m].bone;
}

Mat3 workspace_base(const Posture *posture) {
    return pose_turn(posture->pose, neck_base(posture->pose->skeleton, posture->limbs));
}

void workspace_face(const Workspace *workspace, Posture *posture, const Goal *goals, double eyes_share) {
    const Body *body = posture->pose->skeleton->body;
    Goal limited[MOST_EFFECTORS];
    Effectors sought = 0;
    for (int e = 0; e < body->effector_names.count; e++) {
        limited[e] = goals[e];
        sought |= goals[e].set && body->effectors[e].gazes ? EFFECTOR(e) : 0;
    }
    Goal *head = &limited[body_head(body)];
    Mat3 base = workspace_base(posture);
    if (head->set)
        head->turn =
            mat_mul(base, limit_turn(workspace, mat_mul(mat_transpose(base), head->turn), eyes_share));
    posture_solve(posture, limited, sought, posture->limbs->spared_by_heads);
}

// A neck has been mapped already, so it counts as at rest.
static bool holds_share(Inverse *inverse, const Posture *posture, const double *held, Effectors hands,
                        double share) {
    const Skeleton *skeleton = posture->pose->skeleton;
    double *q = inverse->posture->pose->q;
    for (int d = 0; d < skeleton->dof_count; d++) {
        Effectors moves = posture->limbs->moves[d];
        double kept = moves & hands && !posture->pinned[d] ? share : (moves & posture->limbs->hands) != 0;
        q[d] = lerp(skeleton->rest[d], posture->pose->q[d], kept);
    }
    int weakest;
    bool holds = inverse_hold(inverse, q, held, &weakest) <= 1 || !(posture->limbs->moves[weakest] & hands);
    for (int d = 0; d < skeleton->dof_count; d++)
        if (posture->limbs->moves[d] & hands)
            holds &= fabs(inverse->statics->reserves[d]) <=
                     BARE_SHARE * inverse->statics->strengths[d] + SPRING_YIELDS * inverse->yields[d];
    return holds;
}

bool workspace_within_strength(Inverse *inverse, Posture *posture, const double *held, Effectors hands) {
    const Skeleton *skeleton = posture->pose->skeleton;
    double low = 0, high = INFINITY;
    for (int i = WAYPOINTS; i > 0; i--)
        if (!holds_share(inverse, posture, i == WAYPOINTS ? held : NULL, hands, (double)i / WAYPOINTS))
            high = (double)i / WAYPOINTS;
    if (isinf(high))
        return true;
    for (int i = 0; i < 6; i++) {
        double share = (low + high) / 2;
        *(holds_share(inverse, posture, held, hands, share) ? &low : &high) = share;
    }
    for (int d = 0; d < skeleton->dof_count; d++)
        if (posture->limbs->moves[d] & hands && !posture->pinned[d])
            posture->pose->q[d] = lerp(skeleton->rest[d], posture->pose->q[d], SPARE * low);
    pose_place(posture->pose);
    return false;
}
