// A stretch of path over several wrap objects in a row. Each object wraps the path as its neighbours have
// deflected it, in a fixed number of passes, so that the length is continuous in the pose.
#pragma once

#include "base/spatial.h"
#include "body/muscle/wrap.h"

// Positions are in the world.
typedef struct {
    int count;
    Obstacle obstacles[MOST_PATH_WRAPS]; // in order from the first end
    Frame frames[MOST_PATH_WRAPS];       // of each wrap object
    Vec3 ends[2];
} Series;

// The part of a path that lies on one object, in the world.
typedef struct {
    bool touches;
    Vec3 points[ARC_POINTS];
} Arc;

// Removes the objects that have no effect on the stretch. Two objects are nested if one holds the other's
// centre at rest. These are not in a row, and only the one that makes the stretch longer is kept.
void series_prune(Series *series, const Frame *rest_frames);
// In m. `arcs`, unless NULL, gets one for each object.
double series_excess(const Series *series, Arc *arcs);
// The slope of `excess` by one end's position, and by the motion of all the objects on one bone.
Vec3 series_end_slope(const Series *series, double excess, int end);
Spatial series_bone_slope(const Series *series, double excess, int bone);
