// A body as a trunk, a head and limbs, found from its proportions and joints and never from names.
// The body is taken to stand along y and face x, as OpenSim's models do.
#pragma once

#include "body/skeleton/skeleton.h"

typedef enum { PART_TRUNK, PART_HEAD, PART_UPPER, PART_LOWER, PART_END } Part;
enum { LIMB_PARTS = 3 };

typedef struct {
    int bones[LIMB_PARTS]; // the first of the upper part, the lower, and the hand or foot; -1 if absent
    bool arm;
    double side; // 1 on the right, -1 on the left
} Extremity;

typedef struct {
    Part *part; // [bone_count]
    int *limb;  // [bone_count]: its limb, or -1
    Extremity *limbs;
    int limb_count;
    double middle; // the z of the plane between left and right
} Segments;

Segments segments_find(Scope *scope, const Skeleton *skeleton);
// Arms out with the elbows part bent, and legs apart, as far as the joints' ranges allow.
Pose *spread_pose(Scope *scope, const Skeleton *skeleton, const Segments *segments);
