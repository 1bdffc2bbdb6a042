#include "training/trials/evaluation.h"

#include "training/sampling/survey.h"

const char *const TEST_NAMES[] = {"uncorrected", "corrected", "disturbed", NULL};

static const double MOVE_TIME = 3;
static const uint64_t MOVES_SEED = 3;
// Errors below this many radians are too small to tell controllers apart.
static const double LEAST_ERROR = 1e-4;

void evaluate_nets(const Executor *executor, const Model *model, const Controller *controller,
                   Evaluation *evaluation) {
    Scope *scratch = scope_child(executor->scope);
    Recipe recipe = recipe_for(EFFORT_QUICK, 0);
    Samples *samples = samples_create(scratch, model, controller, 0, MOST_TEST_SAMPLES);
    samples_draw(samples, executor, &recipe, 0, NULL);
    samples_project(scratch, samples, executor);
    for (int r = 0; r < controller->region_count; r++)
        for (NetKind kind = 0; kind < NET_KINDS; kind++) {
            Fit *fit = &(Fit){samples, r, kind, .net = controller->regions[r].nets[kind]};
            fit_take_samples(fit);
            evaluation->held_out[r][kind] = fit_test(fit, shard_create(scratch, &fit, 1));
        }
    scope_destroy(scratch);
}

static LoopErrors gather(const Trials *trials, int protocol, int effector) {
    LoopErrors sum = {0};
    for (int move = 0; move < TESTED_EPISODES * EPISODE; move++) {
        MoveErrors errors = trials_move(trials, protocol, move, effector);
        if (isnan(errors.held))
            sum.diverged++;
        else
            sum = (LoopErrors){sum.mean + errors.held, fmax(sum.worst, errors.held),
                               sum.tracking + square(errors.tracking), sum.diverged};
    }
    double count = fmax(1, TESTED_EPISODES * EPISODE - sum.diverged);
    return (LoopErrors){sum.mean / count, sum.worst, sqrt(sum.tracking / count), sum.diverged};
}

static void run_tests(Trials *trials, const Controller *controller, Evaluation *evaluation) {
    const Body *body = trials->model->body;
    bool nets = trials->drive == DRIVE_NETS;
    for (Test test = 0; test < TESTS; test++) {
        Protocol protocol = {
            controller->tuning, RESTING_TONE, MOVE_TIME, test == TEST_DISTURBED, 1, 1, false};
        protocol.tuning.correction *= test != TEST_UNCORRECTED;
        bool mapped = nets && test == TEST_UNCORRECTED;
        trials_run(trials, &protocol, 1, mapped ? MAPPED_EPISODES : TESTED_EPISODES);
        for (int e = 0, count = body->effector_names.count; e < count; e++) {
            EffectorFigures *figures = &evaluation->effectors[e];
            (nets ? figures->nets : figures->baseline)[test] = gather(trials, 0, e);
            for (int move = 0; move < TESTED_EPISODES * EPISODE && nets && test == TEST_CORRECTED; move++)
                if (trials_move(trials, 0, move, e).held == figures->nets[test].worst)
                    figures->stray = trials_move(trials, 0, move, e).stray;
            for (int move = 0; move < MAPPED_MOVES && mapped; move++) {
                figures->places[move] =
                    place_of(&trials->moves->goals[move * count + e], &body->effectors[e]);
                figures->errors[move] = trials_move(trials, 0, move, e).held;
            }
        }
    }
}

static double score_of(const Body *body, const Evaluation *evaluation) {
    double logs = 0, diverged = 0;
    for (int e = 0; e < body->effector_names.count; e++) {
        const LoopErrors *errors = evaluation->effectors[e].nets;
        double scale = body->effectors[e].gazes ? 1 : RADIANS_A_METRE;
        logs += log(scale * errors[TEST_CORRECTED].tracking + LEAST_ERROR);
        for (Test test = 0; test < TESTS; test++) {
            logs += log(scale * errors[test].mean + LEAST_ERROR);
            diverged += errors[test].diverged;
        }
    }
    return exp(logs / ((TESTS + 1) * body->effector_names.count)) + diverged;
}

void evaluate_loop(const Executor *executor, const Model *model, const Controller *controller,
                   EngineKind engine, bool brief, Evaluation *evaluation) {
    Scope *scratch = scope_child(executor->scope);
    Moves moves = moves_draw(scratch, executor, model, controller, MAPPED_EPISODES,
                             recipe_for(EFFORT_QUICK, 0).heaviest_load, MOVES_SEED);
    AgentSettings settings = AGENT_DEFAULTS;
    settings.engine = engine;
    settings.drive = DRIVE_NETS;
    run_tests(trials_create(scratch, executor, model, controller, settings, &moves), controller, evaluation);
    for (int e = 0; e < model->body->effector_names.count; e++)
        for (Test test = 0; test < TESTS; test++) {
            brief &= test == TEST_UNCORRECTED ||
                     !is_poor(&model->body->effectors[e], &evaluation->effectors[e].nets[test]);
            evaluation->effectors[e].baseline[test] = (LoopErrors){NAN, NAN, NAN, NAN};
        }
    settings.drive = DRIVE_INVERSE_DYNAMICS;
    if (!brief)
        run_tests(trials_create(scratch, executor, model, controller, settings, &moves), controller,
                  evaluation);
    evaluation->score = score_of(model->body, evaluation);
    scope_destroy(scratch);
}

double evaluation_work(void) {
    return EPISODE * MOVE_TIME *
           (MAPPED_EPISODES + TESTED_EPISODES * (TESTS - 1 + TESTS * trial_work(DRIVE_INVERSE_DYNAMICS)));
}
