#include "training/sampling/survey.h"

#include "training/sampling/explorer.h"
#include "training/sampling/weakness.h"

static const double LEAST_HELD = 0.05; // of the postures

typedef struct {
    Survey survey;
    const Body *body;
    Explorer **explorers;
} Surveyor;

static void try_posture(void *context, int index, int worker) {
    const Surveyor *surveyor = context;
    Explorer *explorer = surveyor->explorers[worker];
    const Pose *pose = explorer->inverse->posture->pose;
    Random random = random_stream(0, (uint64_t)index);
    explorer_pick(explorer, explorer_draw(explorer, &random), 1, NULL);
    for (int e = 0, count = surveyor->body->effector_names.count; e < count; e++) {
        Goal goal = goal_at(pose, e);
        surveyor->survey.places[index * count + e] = place_of(&goal, &surveyor->body->effectors[e]);
    }
    surveyor->survey.lacks[index] =
        inverse_hold(explorer->inverse, pose->q, NULL, &surveyor->survey.weakest[index]);
}

Survey survey_postures(const Executor *executor, const Model *model, const Controller *controller) {
    Scope *scope = executor->scope, *scratch = scope_child(scope);
    Surveyor surveyor = {{NEW(scope, Vec3, SURVEY_POSTURES * model->body->effector_names.count),
                          NEW(scope, double, SURVEY_POSTURES),
                          NEW(scope, int, SURVEY_POSTURES),
                          {0}},
                         model->body,
                         explorers_create(scratch, model, controller, executor->threads)};
    workers_run(executor->workers, SURVEY_POSTURES, try_posture, &surveyor);
    for (int e = 0; e < model->body->effector_names.count; e++)
        surveyor.survey.shares[e] =
            model->limbs->hands & EFFECTOR(e) ? share_of_reach(executor, model, controller, e) : NAN;
    scope_destroy(scratch);
    return surveyor.survey;
}

static void check_parts(Scope *scope, const Model *model) {
    Place top = {model->body->path, 1};
    if (!model->musculature->muscle_count || !model->skeleton->dof_count)
        fail(scope, top, "the body needs muscles and free coordinates to be trained; add them");
    if (!model->body->effector_names.count)
        fail(scope, top,
             "the body has no effector to control; name one and its bone, as in '--effector hand=hand_r', or "
             "in a body file 'effectors: {head: {bone: skull}}'");
    for (int e = 0; e < model->body->effector_names.count; e++) {
        const Effector *effector = &model->body->effectors[e];
        if (model->skeleton->links[effector->bone].last_mobility < 0)
            fail(scope, effector->place, "no joint moves the effector '%s'; put it on another bone",
                 effector->name);
    }
}

// Such as the root of a walking model, which stands on the ground's reaction.
static bool has_unmuscled_load(Scope *scope, const Model *model, const Inverse *at_rest) {
    const Weakness *weaknesses = find_weaknesses(scope, model);
    for (int d = 0; d < model->skeleton->dof_count; d++)
        if (weaknesses[d] == WEAKNESS_UNCROSSED && !(inverse_lack(at_rest, d) <= 1))
            return true;
    return false;
}

// The joints that lack most in any of the postures that cannot be held, the oftenest first.
static const char *list_culprits(Scope *scope, const Skeleton *skeleton, const Survey *survey, int *first) {
    int *blame = NEW(scope, int, skeleton->dof_count), count = 0;
    const char **names = NULL;
    for (int i = 0; i < SURVEY_POSTURES; i++)
        blame[survey->weakest[i]] += survey->lacks[i] > 1;
    for (;;) {
        int worst = 0;
        for (int d = 0; d < skeleton->dof_count; d++)
            worst = blame[d] > blame[worst] ? d : worst;
        if (!blame[worst])
            return join_names(scope, names, count);
        *first = count ? *first : worst;
        *APPEND(scope, names, count) =
            scope_format(scope, "'%s' in %d", skeleton_coordinate(skeleton, worst)->name, blame[worst]);
        blame[worst] = 0;
    }
}

static int count_held(const Survey *survey, double most_lack) {
    int held = 0;
    for (int i = 0; i < SURVEY_POSTURES; i++)
        held += survey->lacks[i] <= most_lack;
    return held;
}

Controller *survey_body(const Executor *executor, const Model *model, const Recipe *recipe, Survey *survey) {
    model_require_mass(executor->scope, model);
    Scope *scope = executor->scope;
    check_parts(scope, model);
    Controller *controller = controller_create(scope, model);
    Workspace *workspace = &controller->workspace;
    Inverse *inverse = workspace_inverse(scope, workspace, model);
    int weakest;
    bool rests = inverse_hold(inverse, model->skeleton->rest, NULL, &weakest) <= 1;
    const char *weak = weakness_text(scope, model, &weakest);
    Place place = skeleton_coordinate(model->skeleton, weakest)->place;
    if (has_unmuscled_load(scope, model, inverse))
        fail(scope, place, "the body cannot hold itself up:%s", weak);
    find_ranges(executor, model, recipe, workspace);
    workspace_survey(scope, workspace, model);
    if (recipe->head.x > 0)
        workspace_confine(workspace, recipe->head);
    *survey = survey_postures(executor, model, controller);
    int held = count_held(survey, rests ? 2 : 1);
    if (held < LEAST_HELD * SURVEY_POSTURES && !rests && weak)
        fail(scope, place, "the body cannot hold itself up:%s", weak);
    if (held < LEAST_HELD * SURVEY_POSTURES) {
        const char *culprits = list_culprits(scope, model->skeleton, survey, &weakest);
        fail(scope, skeleton_coordinate(model->skeleton, weakest)->place,
             "the muscles can hold only %d of %d postures. The joint that lacks strength most is %s; "
             "strengthen their muscles, narrow their ranges or lock them",
             held, SURVEY_POSTURES, culprits);
    }
    if (weak || !rests)
        note(scope, place, "warning: %s%s",
             rests ? "the muscles may not be able to steer the body:"
                   : "the body cannot hold its rest pose, from which every run starts",
             weak ? weak : "");
    return controller;
}
