// OpenSim's choice of the plane in which a path goes round an ellipsoid.
#pragma once

#include "body/muscle/wrap.h"

typedef struct {
    Vec3 point;    // m; the path lies in the half plane from the line through this point
    double margin; // m that the line may move before the point jumps
} WrapPlane;

static inline double least_radius(Vec3 radii) {
    return fmin(radii.x, fmin(radii.y, radii.z));
}

// `chord` holds where the line enters and leaves the ellipsoid, whose half axes are `radii`.
WrapPlane wrap_plane(Vec3 radii, Vec3 side, WrapMethod method, const Vec3 chord[2]);
