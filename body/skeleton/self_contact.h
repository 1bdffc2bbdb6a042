#pragma once

#include "body/skeleton/skeleton.h"

// Whether two colliders of one body may touch.
bool colliders_meet(const Skeleton *skeleton, const Collider *first, const Collider *second);
