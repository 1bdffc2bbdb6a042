// The body's segments, as anthropometry names them, found from the names of its bones.
#pragma once

#include "body/skeleton/skeleton.h"

typedef enum {
    SEGMENT_FOOT,
    SEGMENT_SHANK,
    SEGMENT_THIGH,
    SEGMENT_PELVIS,
    SEGMENT_TRUNK,
    SEGMENT_NECK,
    SEGMENT_HEAD,
    SEGMENT_UPPER_ARM,
    SEGMENT_FOREARM,
    SEGMENT_HAND,
    SEGMENT_KINDS
} SegmentKind;
extern const char *const SEGMENT_NAMES[];

// The bundled man, whose proportions stand in where a body has no joints to measure between.
#define USUAL_PERSON ((Person){1.78, 74.5})

typedef struct {
    const Skeleton *skeleton;
    SegmentKind *kinds; // [bone_count]
    int *sides;         // [bone_count]: 1 for right, -1 for left, 0 for neither
} Build;

// A bone whose name says nothing goes with its parent.
Build build_find(Scope *scope, const Skeleton *skeleton);
// The segment's bone that is nearest the ground in the tree, or -1. Side 0 is either.
int build_bone(const Build *build, SegmentKind kind, int side);
// Whether it has two legs and a trunk, and so a whole person's mass.
bool build_is_whole(const Build *build);
// From joint to joint where the body has both; else the usual share of `height`.
double build_length(const Build *build, SegmentKind kind, int side, double height);
// The height that its legs suggest, or else its arms, or else the usual one.
double build_height(const Build *build);
// The share of a standing person's height that lies in the segment.
double segment_rise(SegmentKind kind);

// The name's letters and digits in lower case, without a side that stands as a word of its own.
const char *name_without_side(Scope *scope, const char *name, int *side);
