// A table of excitations or EMG, whose channels name muscles, groups or functions.
#pragma once

#include "base/yml.h"
#include "body/engine/model.h"
#include "tools/table/table.h"

typedef struct {
    const Table *table;
    int *columns;  // [muscle_count]; -1 if no channel drives it
    double *scale; // [columns]: from its values to 0 to 1
} Excitations;

// `node` is the file's name, or {file, unit}. Without the muscles' model, no channel names a group.
const Excitations *excitations_read(Scope *scope, const Names *muscles, const Model *model, const Yml *node,
                                    double duration);
// Sets the excitation of each muscle that a channel drives.
void excitations_at(const Excitations *excitations, double time, int muscle_count, float *out);
