// A folder of results. Its new files take their places together, and none of an earlier set stays among them.
#pragma once

#include "storage/output.h"

typedef enum {
    RESULTS_RUN,  // of a scenario or a crowd
    RESULTS_SKIN, // the part of a run that its tissue changes
    RESULTS_ANALYSIS,
    RESULTS_KINEMATICS, // inverse kinematics, which may share its folder with an analysis
    RESULTS_REGISTRATION,
    RESULTS_PAGE,
    RESULTS_SAMPLES
} ResultsKind;

typedef struct {
    Scope *scope;
    const char *folder;
    const char **earlier; // [earlier_count] the files of this kind of set that the folder held
    Output **drafts;      // [draft_count]
    int earlier_count, draft_count;
} Results;

// Guards every file that a set of this kind may have, and refuses a folder that holds another kind. Call it
// after reading the inputs, and before the work.
Results *results_open(Scope *scope, const char *folder, ResultsKind kind);
// Opens a file of the set. `name` is relative to the folder.
Output *results_add(Results *results, const char *name);
void results_commit(Results *results);
