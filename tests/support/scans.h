// Scans of a body that a known field has warped.
#pragma once

#include "body/import/sculpt.h"
#include "tests/support/support.h"

// A stretch of up to 8%, and waves of about 0.6 m that strain by up to 8% more.
typedef struct {
    Vec3 stretch, waves[3], phases;
    Frame scanner; // which takes the warped world into the scan, in metres
} KnownField;

KnownField known_field(uint64_t seed);
Vec3 known_field_apply(const KnownField *field, Vec3 point);
// Writes a bone's warped surface in millimetres, with 0.5 mm of noise along each axis. With `half`, the lower
// half is missing.
const char *put_scan(const char *name, const KnownField *field, const Mesh *mesh, Frame frame, bool half);
