// The force plates of a C3D file, of its types 1 to 4.
#pragma once

#include "base/spatial.h"
#include "tools/capture/c3d.h"

enum { MOST_PLATES = 64 };

// In SI units and the lab's axes.
typedef struct {
    Frame surface;     // at the middle of its top, which faces this frame's y
    Spatial *wrenches; // [sample_count] on whatever stands on it, about the lab's origin
} ForcePlate;

typedef struct {
    const char *path;
    ForcePlate *plates;
    int count, sample_count;
    double start, rate; // s, of the first sample; and samples a second
} ForcePlates;

// `unit` is the metres in one of the file's units of length. A file may have no plates.
ForcePlates force_plates_read(Scope *scope, const C3d *c3d, double unit);
// The lab's axis that the first plate faces, or zero if there is none.
Vec3 force_plates_up(const C3d *c3d);
