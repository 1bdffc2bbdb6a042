#include "training/sampling/explorer.h"

// Shares of the varied postures.
static const double KEY_POSES = 0.4, RESTING_LIMBS = 0.15, RESTING_FREE_LIMBS = 0.5, QUIET_JOINTS = 0.35,
                    TOO_FAR = 0.1;
static const double OVERREACH = 0.25; // metres

// A posture is easy if it lacks no more than the first. A spine's springs leave some lack in every posture,
// so that rises to the second times the lack at rest, up to the third.
static const double EASY_LACK = 0.1, OVER_REST = 2, MOST_LACK = 0.4;

int explorer_dimensions(const Limbs *limbs) {
    int dimensions = 3 * __builtin_popcountll(limbs->heads);
    for (int p = 0; p < limbs->postural_count; p++)
        dimensions += !moves_heads_only(limbs, limbs->posturals[p].moves);
    return dimensions;
}

Explorer *explorer_create(Scope *scope, const Model *model, const Controller *controller) {
    const Limbs *limbs = model->limbs;
    const Ranges *ranges = &controller->workspace.limbs->ranges;
    Explorer *explorer = NEW(scope, Explorer, 1);
    *explorer =
        (Explorer){.controller = controller,
                   .inverse = workspace_inverse(scope, &controller->workspace, model),
                   .widest = ranges->limit_count && !ranges->strict ? limbs : controller->workspace.limbs,
                   .loops = loop_solver_create(scope, model->skeleton),
                   .goals = NEW(scope, Goal, model->body->effector_names.count),
                   .values = NEW(scope, double, limbs->postural_count),
                   .dimensions = explorer_dimensions(limbs)};
    explorer->sensitivity = sensitivity_create(scope, explorer->inverse);
    explorer->numbers = NEW(scope, double, explorer->dimensions);
    int weakest;
    explorer->easy_lack =
        clamp(OVER_REST * inverse_hold(explorer->inverse, model->skeleton->rest, NULL, &weakest), EASY_LACK,
              MOST_LACK);
    return explorer;
}

Explorer **explorers_create(Scope *scope, const Model *model, const Controller *controller, int count) {
    Explorer **explorers = NEW(scope, Explorer *, count);
    for (int i = 0; i < count; i++)
        explorers[i] = explorer_create(scope, model, controller);
    return explorers;
}

bool explorer_holds_easily(const Explorer *explorer, const double *q, const double *loads) {
    int weakest;
    return inverse_hold(explorer->inverse, q, loads, &weakest) <= explorer->easy_lack;
}

const double *explorer_draw(Explorer *explorer, Random *random) {
    for (int i = 0; i < explorer->dimensions; i++)
        explorer->numbers[i] = random_between(random, 0, 1);
    return explorer->numbers;
}

static bool happens(Random *variety, double chance) {
    return variety && random_between(variety, 0, 1) < chance;
}

static void close_loops(const Explorer *explorer) {
    if (!explorer->loops)
        return;
    loops_close(explorer->loops, explorer->inverse->posture->pose->q, NULL);
    pose_place(explorer->inverse->posture->pose);
}

// A trunk is mostly near upright and a shoulder low, and limbs without an effector seldom go far. Returns the
// effectors at rest.
static Effectors spread(Explorer *explorer, const double *numbers, bool key_pose, Random *variety) {
    const Limbs *limbs = explorer->inverse->posture->limbs;
    bool rests[MOST_LIMBS];
    Effectors resting = 0;
    for (int l = 0; l < limbs->limb_count; l++) {
        Effectors moves = limbs->limbs[l].moves;
        rests[l] = happens(variety, !moves ? RESTING_FREE_LIMBS : RESTING_LIMBS * (limbs->hands != 0));
        resting |= rests[l] && serves_one(moves) ? moves : 0;
    }
    for (int p = 0; p < limbs->postural_count; p++) {
        const Postural *postural = &limbs->posturals[p];
        explorer->values[p] = 0;
        if (moves_heads_only(limbs, postural->moves))
            continue;
        double number = *numbers++,
               value = postural->neutral + lerp(-postural->below, postural->above, number);
        if (!serves_one(postural->moves))
            value *= fabs(2 * number - 1);
        else if (postural->synergy && value > 0)
            value *= number;
        if ((key_pose || !postural->moves) && !postural->synergy && happens(variety, QUIET_JOINTS))
            value *= square(random_between(variety, 0, 1));
        explorer->values[p] = rests[limbs->limb_of[postural->dofs[0]]] ? 0 : value;
    }
    posture_spread(explorer->inverse->posture, explorer->values);
    close_loops(explorer);
    return resting;
}

// A hand's goal is where some posture within the joints' ranges puts it.
static void reach(Explorer *explorer, Effectors hands, Random *variety) {
    Posture *posture = explorer->inverse->posture;
    const Limbs *narrow = posture->limbs;
    for (int e = 0; e < posture->rows / 3; e++) {
        explorer->goals[e] = goal_at(posture->pose, e);
        if (!(hands & EFFECTOR(e)) || !happens(variety, TOO_FAR))
            continue;
        posture->limbs = explorer->widest;
        for (int i = 0; i < 3; i++)
            explorer->goals[e].point = vec_step(explorer->goals[e].point, vec_axis(i),
                                                random_between(variety, -OVERREACH, OVERREACH));
    }
    posture_solve(posture, explorer->goals, hands, 0);
    posture->limbs = narrow;
    close_loops(explorer);
}

void explorer_pick(Explorer *explorer, const double *numbers, double extent, Random *variety) {
    Posture *posture = explorer->inverse->posture;
    const Limbs *limbs = posture->limbs;
    bool key_pose = happens(variety, KEY_POSES);
    Effectors resting = spread(explorer, numbers + 3 * __builtin_popcountll(limbs->heads), key_pose, variety);
    if (!key_pose && limbs->hands & ~resting)
        reach(explorer, limbs->hands & ~resting, variety);
    if (!limbs->heads)
        return;
    const Workspace *workspace = &explorer->controller->workspace;
    for (int e = 0; e < posture->rows / 3; e++) {
        if (!(limbs->heads & EFFECTOR(e)))
            continue;
        Vec3 cube = vec_scale(vec_step(vec_from(numbers), vec3(1, 1, 1), -0.5), 2 * extent);
        explorer->goals[e] =
            (Goal){.set = true,
                   .turn = mat_mul(workspace_base(posture),
                                   rotation_from_yaw_pitch_roll(workspace_point(workspace, cube)))};
        numbers += 3;
    }
    posture_solve(posture, explorer->goals, limbs->heads & ~resting, limbs->spared_by_heads);
}
