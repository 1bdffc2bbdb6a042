// Writes a body in another format. What that format cannot say is refused by name or noted.
#pragma once

#include "body/engine/model.h"
#include "storage/output.h"

// Starts a body file, of the format that the path's extension names, with a stamp that tells later if it was
// edited.
Output *export_open(Scope *scope, const char *path);
// That stamp, at the start of any XML or YAML file.
void export_stamp(Output *output);
void export_osim(Scope *scope, const Model *model, FILE *out);
void export_mjcf(Scope *scope, const Model *model, FILE *out);
void export_yaml(Scope *scope, const Model *model, FILE *out);

// Comments for a .yaml, each of one line. An array has one for each part, and may be NULL.
typedef struct {
    const char **bones, **muscles, **wraps, **effectors;
} Remarks;

void export_remarked_yaml(Scope *scope, const Model *model, const Remarks *remarks, FILE *out);

// The bone whose joint declares each coordinate: the first that it moves.
int *coordinate_owners(Scope *scope, const Body *body);
// The body, with each coupled stop turned into limits at its coordinates' ranges. A note says so.
const Body *with_plain_stops(Scope *scope, const Body *body);
// Whether it has no room between its ends, and pulls alike from both sides.
static inline bool stop_is_spring(const Stop *stop) {
    return stop->low == stop->high && stop->transition == 0 && stop->low_stiffness == stop->high_stiffness;
}
// Says so if the body was imported with less than its file had.
void note_import_losses(Scope *scope, const Body *body);
// The parts of a vector for three "%.15g".
#define XYZ(v) (v).x + 0.0, (v).y + 0.0, (v).z + 0.0
#define G "%.15g"
#define GGG G " " G " " G
