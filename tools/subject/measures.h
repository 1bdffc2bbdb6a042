// Segments' sizes from the distances between a subject's landmarks.
#pragma once

#include "tools/subject/landmarks.h"

// Sets each segment's factor, the mean of both sides, or 0 where no markers measure it. Fails if none do.
// `height` is the body's own. It also settles the trial's unit.
void measure_segments(Scope *scope, Trial *trial, const Build *build, double height,
                      double factors[SEGMENT_KINDS]);
