#include "base/file.h"
#include "base/text.h"
#include "body/import/load.h"
#include "tools/cli/cli.h"
#include "tools/export/export.h"
#include "tools/ontology/assembly.h"
#include "tools/ontology/order.h"

static void assemble_body(Scope *scope, const Arguments *arguments) {
    const char *path = option_text(arguments, "output");
    const Model *model = model_load(scope, "human", NOWHERE);
    const Groups *human = groups_create(scope, model);
    Movements movements = order_read(human->ontology, arguments->repeated, arguments->repeated_count);
    if (!text_ends(path, ".yaml") && !text_ends(path, ".yml"))
        fail(scope, NOWHERE, "'%s' would not open as a body; end it in .yaml ('sinew export' converts that)",
             path);
    Assembly assembly = assemble(model, human, movements, path);
    Output *output = export_open(scope, path);
    assembly_write(scope, &assembly, output->stream);
    output_commit(scope, output);
    int dofs = assembly.model->skeleton->dof_count;
    fprintf(stderr, "%sWrote %s: %d bones, %d degree%s of freedom, %d muscles\n", assembly.summary, path,
            assembly.model->body->bone_names.count - 1, dofs, dofs == 1 ? "" : "s",
            assembly.model->body->muscle_names.count);
}

const Command ASSEMBLE_COMMAND = {
    .name = "assemble",
    .summary = "Write a body with just the parts that some functions need",
    .operands = {"FUNCTION..."},
    .options = {{"output", "FILE", "the body, a .yaml"}},
    .details =
        "A FUNCTION is such as \"elbow flexion\", on the right unless it says \"left\" or \"both\".\n"
        "'sinew anatomy' lists them. Antagonists and stabilisers are added, and other joints are fixed.",
    .example = "sinew assemble \"knee flexion\" \"hip abduction\" -o leg.yaml",
    .run = assemble_body,
};
