#include "training/session/training.h"

#include "base/clock.h"
#include "body/import/edition.h"
#include "training/sampling/regions.h"
#include "training/session/checkpoint.h"
#include "training/session/pace.h"
#include "training/session/report.h"
#include "training/session/store.h"
#include "training/trials/calibration.h"
#include "training/trials/tuning.h"

#include <cblas.h>
#include <gsl/gsl_errno.h>
#include <string.h>
#include <unistd.h>

static const double SAVING_PERIOD = 15; // seconds

typedef struct {
    const Training *training;
    bool writes; // rank 0 alone does
    Executor executor;
    State *state;
    Survey survey;
    Incumbent incumbent;
    Pace pace;
    const char *activity;
    double clock, saved_at; // by the wall clock
    Trained trained;
    jmp_buf stop;
} Session;

void prepare_numerics(void) {
    openblas_set_num_threads(1); // its threads would make sums depend on the machine's cores
    gsl_set_error_handler_off();
}

static void count_time(Session *session) {
    session->state->seconds += wall_clock() - session->clock;
    session->clock = wall_clock();
}

static void save(Session *session) {
    count_time(session);
    session->saved_at = session->clock;
    if (!session->writes)
        return;
    journal_flush(session->executor.journal);
    checkpoint_save(session->state, session->training->folder);
}

static void forecast(const Session *session) {
    const Progress *progress = session->training->progress;
    const State *state = session->state;
    char stage[64];
    double left, done = pace_forecast(&session->pace, state->model, &left);
    if (state->rounds > 1)
        snprintf(stage, sizeof stage, "round %d of %d, %s", state->round + 1, state->rounds,
                 session->activity);
    if (session->training->deadline > 0)
        left = fmax(0, fmin(left, session->training->deadline - wall_clock()));
    if (progress)
        progress->forecast(progress->context, state->rounds > 1 ? stage : session->activity, done, left);
}

Ending training_must_stop(const Training *training, const Executor *executor) {
    bool interrupted = cluster_any(&training->cluster, training->interrupted && *training->interrupted);
    bool late =
        cluster_any(&training->cluster,
                    training->deadline > 0 && wall_clock() + executor_slice(executor) > training->deadline);
    return interrupted ? TRAINING_INTERRUPTED : late ? TRAINING_OUT_OF_TIME : TRAINING_FINISHED;
}

static void rest(void *context, WorkKind kind, double amount, double seconds) {
    Session *session = context;
    const Training *training = session->training;
    pace_add(&session->pace, kind, amount, seconds);
    session->state->work_seconds[kind] += seconds;
    forecast(session);
    if (seconds == 0) // so that every sitting gets somewhere, however short it is
        return;
    session->trained.ending = training_must_stop(training, &session->executor);
    if (session->trained.ending || wall_clock() - session->saved_at > SAVING_PERIOD)
        save(session);
    if (session->trained.ending)
        longjmp(session->stop, 1);
}

// Another training's controller stays until this one's is better or finished. The manifest comes last, as it
// says that all is done.
static void publish(Session *session) {
    const State *state = session->state;
    const char *folder = session->training->folder;
    session->trained.stored = state_is_finished(state) || state->evaluation->score < session->incumbent.score;
    if (!session->writes || !session->trained.stored)
        return;
    report_write(state->scope, folder,
                 &(Report){state->model, state->best, state->evaluation, &session->survey, state});
    store_controller(state, folder);
}

// It goes up when a pass comes to have other jobs, so that an earlier release's journal is not taken for
// theirs.
static const uint64_t JOB_ORDER = 2;

static void start_pass(Session *session) {
    const State *state = session->state;
    pace_start_pass(&session->pace, state);
    if (session->writes)
        journal_begin(session->executor.journal, recipe_digest(state->recipe, state->model->hash) +
                                                     (JOB_ORDER << 48) + ((uint64_t)state->round << 32) +
                                                     (uint64_t)state->pass);
}

static void start_first_fits(Session *session) {
    State *state = session->state;
    const Training *training = session->training;
    const char *old = path_join(state->scope, training->folder, "checkpoint.bin");
    bool migrated =
        !state->recipe->start && cluster_any(&training->cluster, session->writes && file_exists(old));
    if (migrated) {
        find_coordinates(state->scope, state->recipe, state->samples, true, state->controller);
        migrated = checkpoint_migrate(state, &training->cluster, training->folder);
    }
    if (!migrated) {
        if (!state->recipe->start)
            find_coordinates(state->scope, state->recipe, state->samples, false, state->controller);
        state_start_fits(state);
        return;
    }
    save(session);
    if (session->writes)
        unlink(old);
}

static void run_pass(Session *session) {
    State *state = session->state;
    session->activity = "sampling";
    samples_draw(state->samples, &session->executor, state->recipe,
                 state_passes_before(state, state->round) + state->pass, &state->focus);
    if (!state->fit_count) {
        start_first_fits(session);
        if (state->round) // an old checkpoint has moved it on
            return;
    }
    samples_project(state->scope, state->samples, &session->executor);
    for (int f = 0; f < state->fit_count; f++)
        fit_take_samples(state->fits[f]);
    session->activity = "fitting nets";
    fit_together(&session->executor, state->recipe, state->fits, state->fit_count,
                 (state->pass + 1) * state->fits[0]->round.steps);
    for (int f = 0; f < state->fit_count; f++)
        if (!(state->fits[f]->curve[(state->pass + 1) * POINTS_A_PASS - 1].activation < 100))
            fail_run(state->scope, NOWHERE,
                     "the fit has run away; lower 'learning_rate' or choose another 'trainer'");
    state->pass++;
}

static void run_trials(Session *session) {
    State *state = session->state;
    const Model *model = state->model;
    Scope *scope = scope_child(state->scope);
    // The state stays as it is until the round ends, so that a resumed round asks for the same trials.
    Controller tuned = *state->controller;
    session->activity = "tuning reflexes";
    tune_loop(&session->executor, model, state->recipe, state->round, &tuned);
    Controller *calibrated = controller_as_stored(scope, model, &tuned);
    calibrate(&session->executor, model, state->recipe, state->round, calibrated);
    session->activity = "testing";
    Controller *stored = controller_as_stored(scope, model, calibrated);
    Evaluation *evaluation = scope_alloc(scope, 1, evaluation_size(model));
    evaluate_nets(&session->executor, model, stored, evaluation);
    // The baseline would take most of a quick warm start's time.
    bool brief = recipe_round(state->recipe, model, state->round).gains == GAINS_KEPT;
    evaluate_loop(&session->executor, model, stored, ENGINE_JOINT_SPACE, brief, evaluation);
    if (state->round + 1 < state->rounds)
        find_focus(&session->executor, model, state->recipe, state->round, stored, &state->focus);

    count_time(session);
    Milestone *milestone = &state->milestones[state->round];
    *milestone = (Milestone){.seconds = state->seconds, .score = evaluation->score};
    for (int e = 0; e < model->body->effector_names.count; e++)
        for (Test test = 0; test < TESTS; test++)
            milestone->errors[e][test] = evaluation->effectors[e].nets[test].mean;
    if (!state->best || evaluation->score < state->evaluation->score) {
        memcpy(state->evaluation, evaluation, evaluation_size(model));
        state_take_best(state, scope, stored, state->round);
    } else {
        scope_destroy(scope);
    }
    state->controller->tuning = tuned.tuning;
    state->round++;
    state->pass = 0;
    state_start_fits(state);
}

static void run_rounds(Session *session) {
    State *state = session->state;
    if (state->best)
        publish(session);
    while (!state_is_finished(state)) {
        bool fitted = state->pass == recipe_round(state->recipe, state->model, state->round).passes;
        start_pass(session);
        (fitted ? run_trials : run_pass)(session);
        save(session);
        if (fitted)
            publish(session);
        if (fitted && !state_is_finished(state))
            note(state->scope, NOWHERE, "round %d of %d: %s", state->round, state->rounds,
                 milestone_text(state->fits_scope, state));
    }
}

// Nets that are partly fitted, with the usual gains, are better than none.
static void store_untested(Session *session) {
    State *state = session->state;
    const char *folder = session->training->folder;
    if (state->best || !state->fit_count || !session->writes ||
        (file_exists(path_join(state->scope, folder, "manifest.yaml")) && !session->incumbent.unfinished))
        return;
    Scope *scope = scope_child(state->scope);
    state_take_best(state, scope, controller_as_stored(scope, state->model, state->controller), -1);
    store_controller(state, folder);
    session->trained.stored = true;
}

static void clear_away(const Training *training) {
    const uint64_t hashes[] = {training->model->hash, training->model->body->former.hash};
    for (int i = 0; i < COUNT(hashes); i++)
        for (const char *const *stem = WORDS("journal", "checkpoint"); *stem; stem++)
            unlink(checkpoint_path(training->scope, training->folder, *stem, &training->recipe, hashes[i]));
}

static void begin(Session *session) {
    const Training *training = session->training;
    Scope *scope = training->scope;
    const Model *model = training->model;
    Executor surveying = session->executor;
    surveying.rest = NULL; // there is no state to save yet
    Controller *controller = survey_body(&surveying, model, &training->recipe, &session->survey);
    const Controller *start = training->recipe.start;
    controller->tuning = recipe_fix(&training->recipe, (start ? start : controller)->tuning);
    if (start) {
        controller->region_count = start->region_count;
        controller->regions = COPY(scope, Region, start->regions, start->region_count);
    } else {
        find_regions(scope, model, &training->recipe, controller);
    }
    session->trained.survey = &session->survey;
    session->trained.state = session->state = state_create(scope, model, &training->recipe, controller);
    checkpoint_resume(session->state, &training->cluster, training->folder);
    if (session->writes)
        session->executor.journal = journal_open(
            scope, checkpoint_path(scope, training->folder, "journal", &training->recipe, model->hash));
}

const Model *training_edition(const Training *training) {
    Scope *scope = training->scope;
    const Model *model = training->model,
                *first = training->replace ? NULL : model_first_edition(scope, model);
    bool started = first && !training->cluster.rank &&
                   (model_has_hash(first, nets_body_hash(scope, training->folder)) ||
                    (checkpoint_exists(scope, training->folder, &training->recipe, first->hash) &&
                     !checkpoint_exists(scope, training->folder, &training->recipe, model->hash)));
    if (!cluster_any(&training->cluster, started))
        return model;
    note_first_edition(scope, model, IN_FILE(training->folder));
    note(scope, NOWHERE, "to train the present edition, choose another folder or add --replace");
    return first;
}

Trained train(const Training *training) {
    Session *session = NEW(training->scope, Session, 1);
    *session = (Session){.training = training,
                         .writes = !training->cluster.rank,
                         .clock = wall_clock(),
                         .saved_at = wall_clock(),
                         .executor = {training->scope, training->threads,
                                      workers_create(training->scope, training->threads), training->cluster,
                                      training->slice, NULL, rest, session}};
    prepare_numerics();
    if (session->writes)
        session->incumbent = folder_claim(training->scope, training->folder, training->model,
                                          &training->recipe, training->replace);
    if (cluster_any(&training->cluster, session->incumbent.finished)) {
        session->trained = (Trained){.ending = TRAINING_WAS_FINISHED, .stored = true};
    } else {
        begin(session);
        if (setjmp(session->stop)) {
            store_untested(session);
            return session->trained;
        }
        run_rounds(session);
    }
    if (session->writes)
        clear_away(training);
    return session->trained;
}
