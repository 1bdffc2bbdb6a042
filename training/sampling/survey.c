#include "training/sampling/survey.h"

#include "training/sampling/explorer.h"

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
                          NEW(scope, double, SURVEY_POSTURES), NEW(scope, int, SURVEY_POSTURES)},
                         model->body,
                         explorers_create(scratch, model, controller, executor->threads)};
    workers_run(executor->workers, SURVEY_POSTURES, try_posture, &surveyor);
    scope_destroy(scratch);
    return surveyor.survey;
}

static void check_parts(Scope *scope, const Model *model) {
    Place top = {model->body->path, 1};
    if (!model->musculature->muscle_count || !model->skeleton->dof_count)
        fail(scope, top, "the body needs muscles and free coordinates to be trained; add them");
    if (!model->body->effector_names.count)
        fail(scope, top,
             "the body has no effector to control; in a body file, add one such as 'effectors: {head: {bone: "
             "skull}}'");
    for (int e = 0; e < model->body->effector_names.count; e++) {
        const Effector *effector = &model->body->effectors[e];
        if (model->skeleton->links[effector->bone].last_mobility < 0)
            fail(scope, effector->place, "no joint moves the effector '%s'; put it on another bone",
                 effector->name);
    }
}

// `statics` has been solved at rest.
static const char *shortfall(Scope *scope, const Statics *statics, int dof) {
    const Coordinate *c = skeleton_coordinate(statics->pose->skeleton, dof);
    const char *unit = c->slides ? "N" : "N m";
    return scope_format(scope,
                        "'%s' lacks strength: at rest its load is %.3g %s, and its muscles are %.3g %s short",
                        c->name, fabs(statics->needed[dof]), unit, fabs(statics->reserves[dof]), unit);
}

// Such as the root of a walking model, which stands on the ground's reaction.
static void refuse_unmuscled(Scope *scope, const Statics *statics, int weakest) {
    const Skeleton *skeleton = statics->pose->skeleton;
    const double none = 1e-6 * skeleton->body->muscles->force;
    if (statics->strengths[weakest] > none)
        return;
    const char *locks = "";
    for (int d = 0; d < skeleton->dof_count; d++)
        if (statics->strengths[d] <= none)
            locks = scope_format(scope, "%s\n  %s: {locked: true}", locks,
                                 skeleton_coordinate(skeleton, d)->name);
    fail(scope, skeleton_coordinate(skeleton, weakest)->place,
         "the body cannot hold itself up. %s, for none crosses it. Lock such coordinates in a body "
         "file:\ncoordinates:%s",
         shortfall(scope, statics, weakest), locks);
}

static void check_postures(const Executor *executor, const Model *model, Survey survey, const char *at_rest,
                           int weakest) {
    int held = 0, *blame = NEW(executor->scope, int, model->skeleton->dof_count);
    for (int i = 0; i < SURVEY_POSTURES; i++) {
        if (survey.lacks[i] <= (at_rest ? 1 : 2))
            held++;
        else if (!at_rest && ++blame[survey.weakest[i]] > blame[weakest])
            weakest = survey.weakest[i];
    }
    const Coordinate *c = skeleton_coordinate(model->skeleton, weakest);
    if (held < LEAST_HELD * SURVEY_POSTURES && at_rest)
        fail(executor->scope, c->place, "the body cannot hold itself up. %s. Strengthen them, or lock it",
             at_rest);
    if (held < LEAST_HELD * SURVEY_POSTURES)
        fail(executor->scope, c->place,
             "the muscles can hold only %d of %d postures, and '%s' lacks strength most; strengthen its "
             "muscles, narrow its range or lock it",
             held, SURVEY_POSTURES, c->name);
    if (at_rest)
        note(executor->scope, c->place,
             "warning: the body cannot hold its rest pose, from which every run starts. %s. Strengthen them, "
             "or change its 'rest'",
             at_rest);
}

Controller *survey_body(const Executor *executor, const Model *model, const Recipe *recipe, Survey *survey) {
    model_require_mass(executor->scope, model);
    Scope *scope = executor->scope;
    check_parts(scope, model);
    Controller *controller = controller_create(scope, model);
    Workspace *workspace = &controller->workspace;
    Inverse *inverse = workspace_inverse(scope, workspace, model);
    int weakest;
    const char *at_rest = NULL;
    if (!(inverse_hold(inverse, model->skeleton->rest, NULL, &weakest) <= 1)) {
        refuse_unmuscled(scope, inverse->statics, weakest);
        at_rest = shortfall(scope, inverse->statics, weakest);
    }
    find_ranges(executor, model, recipe, workspace);
    workspace_survey(scope, workspace, model);
    if (recipe->head.x > 0)
        workspace_confine(workspace, recipe->head);
    *survey = survey_postures(executor, model, controller);
    check_postures(executor, model, *survey, at_rest, weakest);
    return controller;
}
