#include "base/text.h"
#include "body/import/load.h"
#include "body/import/soft_reader.h"
#include "storage/results.h"
#include "tools/cli/cli.h"
#include "tools/scene/scene.h"
#include "tools/tank/tank_film.h"

#include <string.h>

static void write_page(Scope *scope, const Model *model, FILE *out) {
    Scene *scene = scene_create(scope, model, model->body->name, 1, NULL, 0);
    scene_add(scene, &(Moment){.pose = pose_create(scope, model->skeleton)});
    scene_add_head(scene);
    story_set_sentence(scene->story,
                       scope_format(scope, "The body '%s' at rest, with %d bones and %d muscles.",
                                    model->body->name, model->body->bone_names.count - 1,
                                    model->body->muscle_names.count));
    scene_write_page(scene, out);
}

static void show(Scope *scope, const Arguments *arguments) {
    const char *name = arguments->operands[0];
    const SoftBody *soft = is_soft_body(scope, name, NOWHERE) ? soft_body_load(scope, name, NOWHERE) : NULL;
    const Model *model = soft ? NULL : model_load(scope, name, NOWHERE);
    const char *path = option_text(arguments, "output");
    if (!path)
        path = scope_format(scope, "%s.html", path_stem(scope, soft ? soft->path : model->body->path));
    else if (!text_ends(path, ".html"))
        path = path_join(scope, path, "index.html");
    if (!strcmp(path_name(path), "index.html")) // as a run's or an analysis's page is called
        results_open(scope, path_beside(scope, path, "."), RESULTS_PAGE);
    Output *output = output_create(scope, path);
    if (soft)
        soft_body_write_page(scope, soft, output->stream);
    else
        write_page(scope, model, output->stream);
    output_commit(scope, output);
    print_notes(scope);
    fprintf(stderr, "Open %s in a browser\n", path);
}

const Command SHOW_COMMAND = {
    .name = "show",
    .summary = "Make a page of a body at rest",
    .operands = {"BODY"},
    .options = {{"output", "PAGE",
                 "an .html file, or a folder for index.html (default: the body's name.html)"}},
    .output_optional = true,
    .details = BODY_HELP,
    .example = "sinew show neck -o neck.html",
    .run = show,
};
