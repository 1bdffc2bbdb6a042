#include "body/import/load.h"
#include "tools/cli/tissue_cli.h"
#include "training/surface/surface_fit.h"

enum { USUAL_SAMPLES = 900 };

static void learn_surface(Scope *scope, const Arguments *arguments) {
    const char *path = option_text(arguments, "output");
    const Model *model = model_load(scope, arguments->operands[0], NOWHERE);
    const TissueOptions *options = tissue_options_given(arguments, model);
    SurfaceFit fit = {.settings = options->settings,
                      .samples = (int)option_integer(arguments, "samples", LEAST_SURFACE_SAMPLES,
                                                     MOST_SURFACE_SAMPLES, USUAL_SAMPLES),
                      .seed = (uint64_t)option_integer(arguments, "seed", 0, 1LL << 53, 1),
                      .progress = progress_create(scope, 0)};
    if (folder_exists(path) || !*path_name(path))
        fail(scope, NOWHERE, "'%s' is a folder; name a file, such as arm.surface", path);
    Output *output = output_create(scope, path); // first, so that a long fit cannot end with nowhere to go
    fit.flesh = flesh_create(scope, model, &options->skin);
    SurfaceErrors errors;
    const Surface *surface = surface_fit(scope, &fit, &errors);
    surface_write(scope, surface, output);
    output_commit(scope, output);
    print_notes(scope);
    fprintf(
        stderr,
        "Learned the skin of '%s' from %d samples of %d tetrahedra. On %d more, it is %.2f mm RMS from the "
        "tissue\n(%.1f mm at worst), where plain skinning is %.2f mm. A frame takes %.2f ms.\n"
        "To use it, put 'tissue: {surface: %s}' in a scenario, with the path as seen from there.\n",
        model->body->name, fit.samples, surface->tets, fit.samples / 10, 1e3 * errors.learned,
        1e3 * errors.worst, 1e3 * errors.skinning, 1e3 * errors.seconds, path);
}

const Command SURFACE_COMMAND = {
    .name = "surface",
    .summary = "Learn a real-time skin from samples of a body's tissue",
    .operands = {"BODY"},
    .options = {{"output", "FILE", "where the surface goes"},
                {"samples", "N", "how many poses to simulate (default 900)"},
                {"seed", "N", "picks the samples (default 1)"},
                TISSUE_OPTIONS},
    .details = BODY_HELP,
    .example = "sinew surface arm -o arm.surface",
    .run = learn_surface,
};
