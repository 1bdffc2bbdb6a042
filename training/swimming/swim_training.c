#include "training/swimming/swim_training.h"

#include "base/text.h"
#include "training/session/journalled.h"
#include "training/swimming/swim_store.h"

typedef struct {
    Journalled *journalled;
    SwimLearner learner;
    SwimExam exam;
} Session;

double swim_training_length(Scope *scope, Effort effort, const char *path) {
    static const double LENGTHS[] = {[EFFORT_QUICK] = 1, [EFFORT_STANDARD] = 5, [EFFORT_OVERNIGHT] = 50};
    const Yml *root = path ? yml_load(scope, path, RECIPE_FORMAT, NOWHERE) : NULL;
    yml_allow(root, WORDS("format", "length"));
    return yml_number_or(root, "length", 0.001, 1000, LENGTHS[effort]);
}

static void run_rounds(void *context) {
    static const struct {
        const char *activity;
        void (*learn)(SwimLearner *learner);
    } ROUNDS[SWIM_ROUNDS] = {{"twitching", learn_twitches},
                             {"refining the beat", learn_beats},
                             {"learning to turn", learn_turns},
                             {"learning to steer", learn_steering}};
    Session *session = context;
    Journalled *journalled = session->journalled;
    SwimLearner *learner = &session->learner;
    for (; journalled->round < SWIM_ROUNDS; journalled->round++) {
        journalled->activity = ROUNDS[journalled->round].activity;
        ROUNDS[journalled->round].learn(learner);
    }
    journalled->activity = "testing";
    session->exam = swim_exam_take(learner->scope, &learner->pool, &learner->gait);
    if (!journalled->writes)
        return;
    const char *folder = journalled->training->folder;
    swim_report_write(learner->scope, folder, learner, &session->exam);
    swim_store(learner->scope, folder, learner->pool.body, &learner->gait,
               journalled_lines(journalled, true, SWIM_ROUNDS, session->exam.score));
}

static void load_incumbent(void *context, Scope *scope) {
    const Session *session = context;
    swim_gait_load(scope, session->learner.pool.body, session->journalled->training->folder, "", NOWHERE);
}

SwimTrained train_swimming(const Training *training, const SoftBody *body, double length) {
    Scope *scope = training->scope;
    Session *session = NEW(scope, Session, 1);
    Journalled *journalled = session->journalled =
        journalled_create(training, soft_body_identity(body), SWIM_ROUNDS);
    const double settings[] = {length, body->timestep, body->sight, body->field,
                               (double)training->recipe.seed};
    journalled->digest = hash_bytes(body->hash, settings, sizeof settings);
    journalled->per_job = 1 / swim_learning_work(length);
    session->learner = (SwimLearner){scope, swim_pool_create(scope, &journalled->executor, body),
                                     random_stream(training->recipe.seed, 0), .length = length};
    Ending ending =
        journalled_run(journalled, &(SkillTraining){&SWIM_SKILL, load_incumbent, run_rounds, session});
    return (SwimTrained){ending, min_int(journalled->round, SWIM_ROUNDS - 1),
                         ending == TRAINING_FINISHED ? &session->exam : NULL};
}
