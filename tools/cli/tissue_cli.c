#include "tools/cli/tissue_cli.h"

#include "base/text.h"

#include <string.h>

enum { SKIN_FILE_FORMAT = 1 };

static Yml skin_from_file(Scope *scope, const char *path) {
    const Yml *root = yml_load(scope, path, SKIN_FILE_FORMAT, NOWHERE);
    yml_allow(root, WORDS("format", "skin"));
    return *yml_require(root, "skin");
}

TissueOptions *tissue_options_given(const Arguments *arguments, const Model *model) {
    Scope *scope = arguments->scope;
    Yml map = {.kind = YML_MAP, .key = "tissue", .scope = scope};
    option_integer(arguments, "tets", LEAST_TETS, MOST_TETS, USUAL_TETS); // so that a refusal names the flag
    for (const char *const *key = WORDS("tets", "obj", "inertia", "fat", "skin", "surface"); *key; key++) {
        for (int i = 0; arguments->command->options[i].name; i++) {
            const char *value = option_text(arguments, arguments->command->options[i].name);
            if (!value || strcmp(arguments->command->options[i].name, *key) != 0)
                continue;
            *APPEND(scope, map.items, map.count) =
                !strcmp(*key, "skin") && (text_ends(value, ".yaml") || text_ends(value, ".yml"))
                    ? skin_from_file(scope, value)
                    : (Yml){.kind = YML_SCALAR, .key = *key, .text = *value ? value : "true", .scope = scope};
        }
    }
    TissueOptions *options = tissue_options_read(scope, model, &map);
    options->settings.threads = (int)option_integer(arguments, "threads", 1, 1024, 0);
    return options;
}

void print_tissue(const TissuePass *pass) {
    double milliseconds = 1000 * pass->seconds_spent / (double)pass->frames;
    if (!pass->tissue) {
        fprintf(stderr, "Skin: %ld frames of a learned surface, at %.2f ms each\n", pass->frames,
                milliseconds);
        return;
    }
    fprintf(stderr, "Tissue: %ld frames of %d tetrahedra, at %.0f ms each; volume from %.1f%% to %.1f%%\n",
            pass->frames, tissue_report(pass->tissue).tets, milliseconds, 100 * pass->least_volume,
            100 * pass->most_volume);
    if (pass->most_inverted)
        fprintf(stderr, "warning: up to %d tetrahedra were inside out at once; the skin may fold there\n",
                pass->most_inverted);
}
