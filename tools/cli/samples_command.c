#include "body/import/load.h"
#include "tools/cli/training_cli.h"
#include "tools/output/tables.h"
#include "training/sampling/regions.h"
#include "training/sampling/survey.h"

// A line of counts, and then a line of inputs and a line of outputs for each sample.
static void write_fann(Results *results, const Samples *samples, int r, NetKind kind) {
    const Region *region = &samples->controller->regions[r];
    Scope *scope = results->scope;
    Output *output = results_add(results, scope_format(scope, "%s-%d.data", NET_NAMES[kind], r + 1));
    int inputs = region_net_inputs(region, kind);
    fprintf(output->stream, "%d %d %d\n", samples->fitted, inputs, region->muscle_count);
    for (int s = 0; s < samples->fitted; s++) {
        for (int i = 0; i < inputs; i++)
            fprintf(output->stream, "%.7g%c", sample_inputs(samples, s, r)[i], i + 1 < inputs ? ' ' : '\n');
        for (int i = 0; i < region->muscle_count; i++)
            fprintf(output->stream, "%.5f%c", sample_target(samples, s, r, kind, i),
                    i + 1 < region->muscle_count ? ' ' : '\n');
        output_check(scope, output);
    }
    output_finish(scope, output);
}

static void write_csv(Results *results, const Samples *samples) {
    static const char *const RATES[] = {"", ".speed", ".acceleration"};
    Scope *scope = results->scope;
    const Body *body = samples->model->body;
    int effectors = body->effector_names.count, dofs = samples->model->skeleton->dof_count,
        muscles = body->muscle_names.count, count = 0;
    const char **names = NULL;
    *APPEND(scope, names, count) = "tone";
    for (int e = 0; e < effectors; e++)
        *APPEND(scope, names, count) = scope_format(scope, "%s.load", body->effectors[e].name);
    for (int i = 0; i < 3 * dofs; i++)
        *APPEND(scope, names, count) = scope_format(
            scope, "%s%s", skeleton_coordinate(samples->model->skeleton, i % dofs)->name, RATES[i / dofs]);
    int first = count;
    for (int i = 0; i < NET_KINDS * muscles; i++)
        *APPEND(scope, names, count) =
            scope_format(scope, "%s.%s", body->muscles[i % muscles].name, NET_NAMES[i / muscles]);
    TableWriter *table = table_open_by(results, "samples.csv", "sample", names, count);
    table->figures = 7;
    float *row = NEW(scope, float, count);
    for (int s = 0; s < samples->fitted; s++) {
        for (int i = 0; i < first; i++)
            row[i] = i ? samples_at(samples, s)->values[i - 1] : samples_at(samples, s)->tone;
        for (int r = 0; r < samples->controller->region_count; r++)
            for (int i = 0; i < NET_KINDS * samples->controller->regions[r].muscle_count; i++)
                row[first + i % NET_KINDS * muscles +
                    samples->controller->regions[r].muscles[i / NET_KINDS]] =
                    sample_target(samples, s, r, i % NET_KINDS, i / NET_KINDS);
        table_write_floats(scope, table, s + 1, row);
    }
    table_finish(scope, table);
}

static void export_samples(Scope *scope, const Arguments *arguments) {
    const char *folder = option_text(arguments, "output");
    const Model *model = model_for_nets(scope, model_load(scope, arguments->operands[0], NOWHERE),
                                        option_text(arguments, "nets"));
    Recipe recipe = recipe_for(EFFORT_QUICK, (uint64_t)option_integer(arguments, "seed", 0, 1LL << 53, 1));
    recipe.samples = (int)option_integer(arguments, "count", 1, 2000000, 10000);
    Executor executor = executor_with_progress(arguments, "sampling", WORK_SAMPLING, recipe.samples);
    Controller *trained =
        find_controller(scope, model, arguments->operands[0], option_text(arguments, "nets"));
    Results *results = results_open(scope, folder, RESULTS_SAMPLES);
    Controller *controller = trained ? trained : survey_body(&executor, model, &recipe, &(Survey){0});
    if (!trained)
        find_regions(scope, model, &recipe, controller);
    Samples *samples = samples_create(scope, model, controller, recipe.samples, 0);
    samples_draw(samples, &executor, &recipe, 0, NULL);
    if (!trained)
        find_coordinates(scope, &recipe, samples, false, controller);
    samples_project(scope, samples, &executor);
    samples->fitted = min_int(samples->fitted, recipe.samples);
    write_csv(results, samples);
    for (int i = 0; i < controller->region_count * NET_KINDS; i++)
        write_fann(results, samples, i / NET_KINDS, i % NET_KINDS);
    results_commit(results);
    fprintf(stderr, "Wrote %d samples to %s.\n", samples->fitted, folder);
}

const Command SAMPLES_COMMAND = {
    .name = "samples",
    .summary = "Write training samples as CSV and in FANN's format",
    .operands = {"BODY"},
    .options = {{"output", "DIR", "where samples.csv and a .data file for each net go"},
                {"nets", "DIR",
                 "use the workspace and the inputs of these nets (default: the bundled ones, if any)"},
                {"count", "N", "how many to draw (default 10000); those that cannot be held are left out"},
                {"seed", "N", "picks the samples, as in training (default 1)"},
                THREADS_OPTION},
    .details = BODY_HELP,
    .example = "sinew samples neck -o samples --count 5000",
    .run = export_samples,
};
