#include "training/gait/gait_training.h"

#include "base/text.h"
#include "control/agent/standing.h"
#include "control/locomotion/stand_in.h"
#include "storage/output.h"
#include "training/gait/gait_report.h"
#include "training/gait/gait_store.h"
#include "training/session/journalled.h"

#include <string.h>

// The search's standard deviation, in spreads; and the share of its gradient that it follows at first and at
// last.
static const double SEARCH_SIZE = 0.7, FIRST_RATE = 1.1, LAST_RATE = 0.4;
// The shoves start at this severity, and gain the next in each of the eager rounds. After those they follow
// what the body withstands, since only trials that some candidates fail can tell the sturdier ones.
static const double FIRST_SEVERITY = 0.4, SEVERITY_STEP = 0.1;
// Of what it withstands. A walk has three shoves, and a standing body's are often weaker than the most.
static const double WALKING_SHARE = 0.85, STANDING_SHARE = 1.1;
// The eager rounds find a gait, and the later ones make it sturdy and cheap.
static const double SURCHARGES[2][GAIT_COSTS] = {{0}, {[COST_FALL] = 1, [COST_ENERGY] = 3}};
// The nets are fitted again in so many first rounds, and then in every so many.
enum { EAGER_ROUNDS = 4, ROUNDS_A_FIT = 8 };
// Scores vary much from round to round, so it waits this many for a gain, or one in so many of the effort's.
enum { LEAST_PATIENCE = 12, PATIENCE_SHARE = 8 };
enum { FEW_MUSCLES = 40 };
// Where a body with no waist starts, in the units of tuning.h.
static const double RIGID_TWIST = -0.1, RIGID_OUTSIDE = 0.04, RIGID_YAW_WEIGHT = 1.5;

// A body with few muscles is quick to try, and needs more tuning.
GaitRecipe gait_recipe_for(Effort effort, const Model *model) {
    static const int ROUNDS[] = {[EFFORT_QUICK] = 4, [EFFORT_STANDARD] = 24, [EFFORT_OVERNIGHT] = 200};
    return (GaitRecipe){ROUNDS[effort],
                        model->musculature->muscle_count < FEW_MUSCLES ? 60 : 36,
                        16,
                        {8, 4, 30000, 2500, 0.004},
                        {8, 2, 30000, 2500, 0.0015},
                        max_int(LEAST_PATIENCE, ROUNDS[effort] / PATIENCE_SHARE)};
}

void gait_recipe_read(Scope *scope, GaitRecipe *recipe, const char *path) {
    const Yml *root = yml_load(scope, path, RECIPE_FORMAT, NOWHERE);
    yml_allow(root, WORDS("format", "rounds"));
    if (!yml_find(root, "rounds"))
        return;
    recipe->rounds = (int)yml_integer(yml_find(root, "rounds"), 0, MOST_ROUNDS);
    recipe->patience = 0;
}

typedef struct {
    Journalled *journalled;
    const Training *training;
    const GaitRecipe *recipe;
    Coach *coach;
    GaitProgress progress;
    bool stored;
} Session;

// Another training's gait stays until this one's is better or finished. Rounds that the journal replays were
// written when they were new.
static void publish(Session *session) {
    const GaitProgress *progress = &session->progress;
    const Training *training = session->training;
    bool finished = gait_is_finished(progress);
    session->stored = finished || progress->exam.score < session->journalled->incumbent.score;
    if (!session->journalled->writes || !session->stored || !(session->journalled->works || finished))
        return;
    gait_report_write(training->scope, training->folder, progress);
    gait_store(training->scope, training->folder, training->model, &progress->best,
               journalled_lines(session->journalled, finished, progress->best_round, progress->exam.score));
}

static void examine(Session *session) {
    GaitProgress *progress = &session->progress;
    const Coach *coach = session->coach;
    session->journalled->activity = "testing";
    Exam exam = exam_take(session->coach);
    progress->scores[progress->round + (progress->best_round >= 0)] = exam.score;
    session->journalled->round = progress->round += progress->best_round >= 0;
    if (progress->best_round < 0 || exam.score < progress->exam.score) {
        progress->best_round = progress->round;
        progress->exam = exam;
        progress->best = coach->controller;
        memcpy(progress->torque_errors, coach->torque_errors, sizeof progress->torque_errors);
        for (GroupNet *net = progress->best.nets; net < progress->best.nets + MUSCLE_GROUPS; net++)
            net->net = net->net ? net_copy(coach->scope, net->net) : NULL;
    }
    int patience = session->recipe->patience;
    if (patience && progress->round < progress->rounds &&
        scores_have_settled(progress->scores, progress->round + 1, patience))
        progress->idle_rounds = patience;
    publish(session);
}

static Shoves round_shoves(const GaitProgress *progress, const Biped *biped) {
    if (progress->round < EAGER_ROUNDS)
        return usual_shoves(biped, FIRST_SEVERITY + SEVERITY_STEP * progress->round);
    Shoves shoves = usual_shoves(biped, FIRST_SEVERITY);
    for (ShoveKind kind = 0; kind < SHOVE_KINDS; kind++)
        shoves.impulses[kind] =
            fmax(shoves.impulses[kind], (kind == SHOVE_WALKING ? WALKING_SHARE : STANDING_SHARE) *
                                            progress->exam.withstood.impulses[kind]);
    return shoves;
}

static void run_rounds(void *context) {
    Session *session = context;
    const GaitRecipe *recipe = session->recipe;
    GaitProgress *progress = &session->progress;
    Coach *coach = session->coach;
    const Biped *biped = coach->controller.biped;
    Random random = random_stream(session->training->recipe.seed, 0);
    GaitSearch search =
        gait_search_create(coach->scope, &coach->controller.tuning, GAIT_PARAMETERS, recipe->population);
    session->journalled->activity = "fitting nets";
    coach_fit(coach, recipe->first_fit, usual_shoves(biped, recipe->rounds ? FIRST_SEVERITY : 1),
              (Random){random_bits(&random)});
    examine(session);
    for (int turn = 0; !gait_is_finished(progress);) {
        Shoves shoves = round_shoves(progress, biped);
        session->journalled->activity = "tuning the gait";
        for (int g = 0; g < recipe->generations; g++, turn++) {
            session->journalled->done = (double)turn / (recipe->rounds * recipe->generations);
            coach_tune(coach, &search,
                       (Generation){turn,
                                    shoves,
                                    SURCHARGES[progress->round >= EAGER_ROUNDS],
                                    SEARCH_SIZE,
                                    lerp(FIRST_RATE, LAST_RATE, session->journalled->done),
                                    {random_bits(&random)}});
        }
        session->journalled->activity = "fitting nets";
        if (progress->round < EAGER_ROUNDS || (progress->round + 1) % ROUNDS_A_FIT == 0)
            coach_fit(coach, recipe->later_fit, shoves, (Random){random_bits(&random)});
        examine(session);
        if (session->journalled->works && !gait_is_finished(progress))
            note(coach->scope, NOWHERE, "round %d of %d: a score of %.1f; the best is %.1f. %s",
                 progress->round, recipe->rounds, progress->scores[progress->round], progress->exam.score,
                 exam_shoves_text(coach->scope, &progress->exam, biped));
    }
}

// All that the results depend on.
static uint64_t digest_of(const Session *session, const GaitController *start) {
    const GaitRecipe *recipe = session->recipe;
    const uint64_t parts[] = {session->training->model->hash, session->training->recipe.seed,
                              (uint64_t)recipe->rounds, (uint64_t)recipe->generations};
    uint64_t digest =
        hash_bytes(hash_bytes(HASH_START, parts, sizeof parts), &start->tuning, sizeof start->tuning);
    return digest_colliders(digest, start->biped->model->body);
}

static const GaitController *find_start(Session *session) {
    Scope *scope = session->training->scope;
    const Model *model = session->training->model, *standing = model_standing(scope, model, NULL);
    bool upper = stands_with_upper_body(model);
    const Biped *biped = biped_create(scope, standing, !upper),
                *player = upper ? stand_in_for(scope, biped).biped : biped;
    for (int i = model->body->ignored_count; i < standing->body->ignored_count; i++)
        note(scope, NOWHERE, "%s", standing->body->ignored[i]);
    session->progress.on_stand_in = player != biped;
    GaitController *start = gait_controller_untrained(scope, player);
    // A trunk that cannot turn against its pelvis would swing with it.
    for (int style = 0; style < GAIT_STYLES && player == biped && !biped->groups[TRUNK_GROUP].dof_count;
         style++) {
        start->tuning.styles[style].twist = RIGID_TWIST;
        start->tuning.styles[style].foot_outside = RIGID_OUTSIDE;
        start->tuning.yaw_weight = RIGID_YAW_WEIGHT;
    }
    return start;
}

static void load_incumbent(void *context, Scope *scope) {
    const Session *session = context;
    gait_controller_load(scope, session->coach->controller.biped, session->training->model,
                         session->training->folder, "", NOWHERE);
}

GaitTrained train_gait(const Training *training, const GaitRecipe *recipe) {
    Scope *scope = training->scope;
    Session *session = NEW(scope, Session, 1);
    *session = (Session){journalled_create(training, model_identity(training->model), recipe->rounds),
                         training, recipe,
                         .progress = {.model = training->model,
                                      .scores = NEW(scope, double, recipe->rounds + 1),
                                      .rounds = recipe->rounds,
                                      .best_round = -1}};
    const GaitController *start = find_start(session);
    session->journalled->digest = digest_of(session, start);
    session->coach = coach_create(scope, &session->journalled->executor, start);
    Ending ending = journalled_run(session->journalled,
                                   &(SkillTraining){&GAIT_SKILL, load_incumbent, run_rounds, session});
    return ending == TRAINING_WAS_FINISHED ? (GaitTrained){ending, .stored = true}
                                           : (GaitTrained){ending, &session->progress, session->stored};
}
