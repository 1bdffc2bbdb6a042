#include "training/training.h"

#include "training/checkpoint.h"

#include <cblas.h>
#include <gsl/gsl_errno.h>

const char *const EFFORT_NAMES[] = {"quick", "standard", "overnight", NULL};

// Fits pause this often for a checkpoint.
enum { STEPS_BETWEEN_CHECKPOINTS = 4000 };

Budget budget_for(Effort effort) {
    static const Budget BUDGETS[] = {
        {.samples = 36000, .steps = 16000, .width = 64, .movement_width = 96, .trials = 4},
        {.samples = 200000, .steps = 200000, .width = 96, .movement_width = 128, .trials = 12},
        {.samples = 1000000, .steps = 3000000, .width = 128, .movement_width = 192, .trials = 48}};
    return BUDGETS[effort];
}

typedef struct {
    Fit **fits;
    int count, until;
} Fitting;

// The last fits are the movement nets, which take longest, so they start first.
static void advance_fit(void *context, int index, int worker) {
    (void)worker;
    Fitting *fitting = context;
    fit_advance(fitting->fits[fitting->count - 1 - index], fitting->until);
}

static double share_fitted(void *context) {
    const Fitting *fitting = context;
    double done = 0, total = 0;
    for (int f = 0; f < fitting->count; f++) {
        done += (double)fitting->fits[f]->step * fitting->fits[f]->net->weight_count;
        total += (double)fitting->fits[f]->steps * fitting->fits[f]->net->weight_count;
    }
    return done / total;
}

static void fit_nets(Training *training, const Samples *samples) {
    Controller *controller = training->controller;
    Fitting fitting = {.count = controller->region_count * NET_KINDS};
    fitting.fits = NEW(training->scope, Fit *, fitting.count);
    for (int f = 0; f < fitting.count; f++)
        fitting.fits[f] = fit_create(training, samples, &controller->regions[f % controller->region_count],
                                     f / controller->region_count, 100 + (uint64_t)f);
    checkpoint_resume(training, fitting.fits, fitting.count);
    for (fitting.until = fitting.fits[0]->step; fitting.until < training->budget.steps;) {
        fitting.until += STEPS_BETWEEN_CHECKPOINTS;
        parallel_for(training->scope, training->threads, fitting.count, advance_fit, &fitting,
                     training->progress, "fitting nets", share_fitted);
        checkpoint_save(training, fitting.fits, fitting.count);
    }
    training->held_out = NEW(training->scope, HeldOut, fitting.count);
    for (int f = 0; f < fitting.count; f++)
        training->held_out[f % controller->region_count * NET_KINDS + f / controller->region_count] =
            fit_test(fitting.fits[f]);
}

static void check_body(const Training *training) {
    const Model *model = training->model;
    Place top = {model->body->path, 1};
    if (!model->musculature->muscle_count || !model->skeleton->dof_count)
        fail(training->scope, top, "the body needs muscles and free coordinates to be trained; add them");
    if (!model->body->effector_names.count)
        fail(training->scope, top,
             "the body has no effector to control; in a body file, add one such as 'effectors: {head: {bone: "
             "skull}}'");
    for (int e = 0; e < model->body->effector_names.count; e++) {
        const Effector *effector = &model->body->effectors[e];
        if (model->skeleton->links[effector->bone].last_mobility < 0)
            fail(training->scope, effector->place, "no joint moves the effector '%s'; put it on another bone",
                 effector->name);
    }
}

void train(Training *training) {
    openblas_set_num_threads(1); // its threads would make sums depend on the machine's cores
    gsl_set_error_handler_off();
    check_body(training);
    if (!training->replace)
        check_folder(training);
    folder_create(training->scope, training->folder);
    training->controller = controller_untrained(training->scope, training->model);
    find_regions(training);
    const Samples *samples = samples_draw(training);
    training->sample_count = samples->count;
    find_coordinates(training, samples);
    fit_nets(training, samples);
    tune_loop(training);
    evaluate_loop(training);
    store_controller(training);
    checkpoint_remove(training);
}
