// A migration. A tendon that is fitted to its path enters the body's hash, so to know what release 0.2.0
// stored for a body takes the length that it gave each wrapped path. No physics uses it.
#pragma once

#include "body/muscle/path.h"

double path_former_length(const Path *path, const Pose *rest);
