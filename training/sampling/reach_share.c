// Random postures mark the cells of a grid that the hand can enter. One point in each of some of those cells
// is then planned for, so that the share is of space and not of postures.
#include "training/sampling/survey.h"

#include "control/voluntary/placement.h"
#include "training/sampling/explorer.h"

enum { POSTURES = 8000, SIDE = 20, CELLS = SIDE * SIDE * SIDE, TRIED_CELLS = 200 };

typedef struct {
    int hand;
    Vec3 points[TRIED_CELLS];
    Inverse **inverses; // [threads]
    Posture **postures;
    Steering **steerings;
} Trier;

static int scatter(Scope *scope, const Model *model, int hand, Vec3 *points) {
    const Limbs *limbs = model->limbs;
    Posture *posture = posture_create(scope, model->skeleton, limbs);
    LoopSolver *loops = loop_solver_create(scope, model->skeleton);
    double *values = NEW(scope, double, limbs->postural_count);
    Random random = random_stream(0, 0);
    int count = 0;
    for (int i = 0; i < POSTURES; i++) {
        for (int p = 0; p < limbs->postural_count; p++) {
            const Postural *postural = &limbs->posturals[p];
            if (postural->moves & EFFECTOR(hand))
                values[p] = postural->neutral + random_between(&random, -postural->below, postural->above);
        }
        posture_spread(posture, values);
        if (loops && !(loops_close(loops, posture->pose->q, NULL) < LOOP_CLOSED))
            continue;
        if (loops)
            pose_place(posture->pose);
        points[count++] = goal_at(posture->pose, hand).point;
    }
    return count;
}

// Keeps the first point of each cell. Returns how many that is.
static int thin(Scope *scope, Vec3 *points, int count) {
    double low[3] = {INFINITY, INFINITY, INFINITY}, size = 1e-9;
    for (int i = 0; i < 3 * count; i++)
        low[i % 3] = fmin(low[i % 3], vec_at(points[i / 3], i % 3));
    for (int i = 0; i < 3 * count; i++)
        size = fmax(size, vec_at(points[i / 3], i % 3) - low[i % 3]);
    bool *marked = NEW(scope, bool, CELLS);
    int kept = 0;
    for (int i = 0; i < count; i++) {
        int cell = 0;
        for (int k = 0; k < 3; k++)
            cell = SIDE * cell + min_int(SIDE - 1, (int)(SIDE * (vec_at(points[i], k) - low[k]) / size));
        points[kept] = points[i];
        kept += !marked[cell];
        marked[cell] = true;
    }
    return kept;
}

static void try_point(void *context, int index, int worker, void *result) {
    const Trier *trier = context;
    Posture *posture = trier->postures[worker];
    Goal goals[MOST_EFFECTORS];
    goals[trier->hand] = (Goal){.set = true, .point = trier->points[index]};
    posture_solve(posture, goals, EFFECTOR(trier->hand), 0);
    steering_stretch(trier->steerings[worker], posture, trier->hand, goals[trier->hand]);
    *(bool *)result =
        vec_length(goal_error(&goals[trier->hand], posture->pose, trier->hand)) < POINT_IN_RANGE &&
        workspace_within_strength(trier->inverses[worker], posture, NULL, EFFECTOR(trier->hand));
}

double share_of_reach(const Executor *executor, const Model *model, const Controller *controller, int hand) {
    Scope *scope = scope_child(executor->scope);
    const Workspace *workspace = &controller->workspace;
    Trier trier = {hand, .inverses = NEW(scope, Inverse *, executor->threads),
                   .postures = NEW(scope, Posture *, executor->threads),
                   .steerings = NEW(scope, Steering *, executor->threads)};
    for (int t = 0; t < executor->threads; t++) {
        trier.inverses[t] = workspace_inverse(scope, workspace, model);
        trier.steerings[t] = steering_of_hands(scope, workspace, model);
        trier.postures[t] = posture_create(scope, model->skeleton, workspace->limbs);
        trier.postures[t]->clearance = clearance_create(scope, model->skeleton, model->limbs);
        posture_share(trier.postures[t], workspace->shares);
    }
    Vec3 *points = NEW(scope, Vec3, POSTURES);
    int cells = thin(scope, points, scatter(scope, model, hand, points)), tried = min_int(cells, TRIED_CELLS),
        reached = 0;
    for (int i = 0; i < tried; i++)
        trier.points[i] = points[i * cells / tried];
    bool results[TRIED_CELLS];
    executor_run(
        executor,
        &(Jobs){
            .count = tried, .size = sizeof(bool), .results = results, .job = try_point, .context = &trier});
    for (int i = 0; i < tried; i++)
        reached += results[i];
    scope_destroy(scope);
    return (double)reached / max_int(tried, 1);
}
