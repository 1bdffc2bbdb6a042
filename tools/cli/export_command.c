#include "base/file.h"
#include "base/text.h"
#include "body/engine/ground.h"
#include "body/import/load.h"
#include "tools/cli/cli.h"
#include "tools/export/export.h"

static void export_body(Scope *scope, const Arguments *arguments) {
    const char *path = option_text(arguments, "output");
    void (*write)(Scope *, const Model *, FILE *) = text_ends(path, ".osim")  ? export_osim
                                                    : text_ends(path, ".xml") ? export_mjcf
                                                    : text_ends(path, ".yaml") || text_ends(path, ".yml")
                                                        ? export_yaml
                                                        : NULL;
    if (!write)
        fail(scope, NOWHERE, "cannot tell what '%s' should be; end it in .osim, .xml (MJCF) or .yaml", path);
    const Model *model = model_load(scope, arguments->operands[0], NOWHERE);
    if (option_text(arguments, "ground") && body_can_be_set_free(model->body)) {
        Solid ground = ground_create(0, NAN);
        model = model_load_free(scope, arguments->operands[0], NULL, &ground, NOWHERE);
    }
    Output *output = export_open(scope, path);
    write(scope, model, output->stream);
    output_commit(scope, output);
    print_notes(scope);
    fprintf(stderr, "Wrote %s\n", path);
}

const Command EXPORT_COMMAND = {
    .name = "export",
    .summary = "Write a body for OpenSim or MuJoCo, or as one YAML file",
    .operands = {"BODY"},
    .options = {{"output", "FILE", "an .osim, an MJCF .xml or a .yaml"},
                {"ground", NULL,
                 "set a held body free, as a scenario's ground does, so that its runs fit the file"}},
    .details = BODY_HELP,
    .example = "sinew export neck -o neck.osim",
    .run = export_body,
};
