#include "storage/results.h"

#include "base/names.h"
#include "storage/authorship.h"
#include "storage/litter.h"

#include <unistd.h>

// Files that several kinds of set have. One set would garble another that has the same.
enum { PAGE = 1, MOTION = 2 };

// Patterns are fnmatch's.
static const struct {
    const char *noun;
    const char *files;  // in the folder
    const char *frames; // in its folder `skin`; may be NULL
    const char *sign;   // the file by which a folder is known to hold such a set; may be NULL
    int shares;
} KINDS[] = {
    [RESULTS_RUN] = {"run",
                     "@(index.html|scene?(-humanoid).glb|summary.json|motion?(-humanoid?(-+([0-9]))).bvh|"
                     "ground_reactions.mot|@(effectors|plan|"
                     "gaze|bones|things|landmarks|swimmers).csv|"
                     "@(motion|?(eye_)activation|plan|force|capacity|metabolic_power).sto)",
                     "[0-9][0-9][0-9][0-9]+([0-9]).obj", "summary.json", PAGE | MOTION},
    [RESULTS_SKIN] = {"skin", "@(index.html|scene.glb|summary.json)", "[0-9][0-9][0-9][0-9]+([0-9]).obj",
                      NULL, 0},
    [RESULTS_ANALYSIS] = {"analysis",
                          "@(index.html|@(?(fibre_|tendon_)length|activation|force|inverse_dynamics|reserve|"
                          "joint_reactions|metabolic_power|residuals|moment_arm_*).sto)",
                          NULL, "reserve.sto", PAGE},
    [RESULTS_KINEMATICS] = {"inverse kinematics",
                            "@(@(motion|marker_errors).sto|ground_reactions.@(mot|xml))", NULL,
                            "marker_errors.sto", MOTION},
    [RESULTS_REGISTRATION] = {"registration", "@(body.yaml|bone-*.obj)", NULL, NULL, 0},
    [RESULTS_PAGE] = {"page", "index.html", NULL, NULL, PAGE},
    [RESULTS_SAMPLES] = {"samples", "@(samples.csv|@(pose|tone|movement)-+([0-9]).data)", NULL, NULL, 0},
};

static bool holds(Scope *scope, const char *folder, ResultsKind kind) {
    return KINDS[kind].sign && file_author(scope, path_join(scope, folder, KINDS[kind].sign)) == AUTHOR_SINEW;
}

static void guard_earlier(Results *results, const char *folder, const char *pattern) {
    for (const char **path = folder_list(results->scope, folder, pattern); *path; path++) {
        output_guard(results->scope, *path);
        *APPEND(results->scope, results->earlier, results->earlier_count) = *path;
    }
}

Results *results_open(Scope *scope, const char *folder, ResultsKind kind) {
    for (int other = 0; other < COUNT(KINDS); other++)
        if (KINDS[kind].shares & KINDS[other].shares && holds(scope, folder, other) &&
            !holds(scope, folder, kind))
            fail(scope, IN_FILE(path_join(scope, folder, KINDS[other].sign)),
                 "this folder holds an earlier %s, which the %s would partly replace; choose another folder",
                 KINDS[other].noun, KINDS[kind].noun);
    Results *results = NEW(scope, Results, 1);
    *results = (Results){.scope = scope, .folder = folder};
    guard_earlier(results, folder, KINDS[kind].files);
    const char *skin = path_join(scope, folder, "skin");
    if (KINDS[kind].frames && folder_exists(skin)) {
        guard_earlier(results, skin, KINDS[kind].frames);
        folder_prepare(scope, skin);
    }
    folder_prepare(scope, folder);
    return results;
}

Output *results_add(Results *results, const char *name) {
    Output *output = output_open(results->scope, path_join(results->scope, results->folder, name));
    *APPEND(results->scope, results->drafts, results->draft_count) = output;
    return output;
}

static void stop_holding(void *unused) {
    (void)unused;
    litter_hold_signals(false);
}

void results_commit(Results *results) {
    Scope *scope = results->scope, *scratch = scope_child(scope);
    Names written = {0};
    for (int i = 0; i < results->draft_count; i++) {
        output_finish(scope, results->drafts[i]);
        names_add(scratch, &written, path_name(results->drafts[i]->path), "file", NOWHERE);
    }
    litter_hold_signals(true);
    scope_defer(scratch, stop_holding, NULL);
    for (int i = 0; i < results->draft_count; i++)
        output_commit(scope, results->drafts[i]);
    for (int i = 0; i < results->earlier_count; i++)
        if (names_exact(&written, path_name(results->earlier[i])) < 0) {
            output_guard(scratch, results->earlier[i]);
            unlink(results->earlier[i]);
            rmdir(path_beside(scratch, results->earlier[i], "")); // `skin`, once it is empty
        }
    scope_destroy(scratch);
}
