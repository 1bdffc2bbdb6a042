// One body's motion on the humanoid skeleton.
#pragma once

#include "body/engine/model.h"
#include "body/skeleton/humanoid.h"

#include <stdio.h>

typedef struct {
    const char *name;
    const Model *model;
    double scale;              // the world's metres in one of the model's, in which the poses are
    const HumanoidPose *poses; // [count]
    int first, count;          // frames of the reel
} Clip;

// Clips on one clock.
typedef struct {
    const char *title;
    const Clip *clips;
    int clip_count, frame_count;
    double period; // s
    bool in_place; // whether people must stay where they are, and so at their size
} Reel;

void clip_write_bvh(const Clip *clip, double period, FILE *out);
