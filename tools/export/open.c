#include "base/text.h"
#include "tools/export/export.h"

#define PROMISE "Sinew writes over this file only while it is unchanged: "

void export_stamp(Output *output) {
    if (text_ends(output->path, ".osim") || text_ends(output->path, ".xml"))
        output_stamp(output, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- " PROMISE, " -->\n");
    else
        output_stamp(output, "# " PROMISE, "\n");
}

Output *export_open(Scope *scope, const char *path) {
    Output *output = output_create(scope, path);
    export_stamp(output);
    return output;
}

void note_import_losses(Scope *scope, const Body *body) {
    if (body->ignored_count)
        note(scope, IN_FILE(body->path),
             "what Sinew leaves out of this body, or approximates, is so in the new file too; 'sinew info' "
             "lists it");
}
