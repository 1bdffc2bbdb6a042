// The scapulohumeral rhythm, for poses and tracks. Once a shoulder is asked to flex or abduct past its range,
// its two angles are taken as the arm's on the chest, and the girdle takes about a third of the elevation.
#pragma once

#include "body/skeleton/skeleton.h"

typedef struct {
    int dofs[2];      // the shoulder's flexion and abduction; -1 if the body lacks what the rhythm needs
    int synergies[2]; // the girdle's elevation and protraction
    int scapula;
    double side; // 1 for the right, and -1 for the left
    bool in_use;
    double angles[2]; // rad, as they were last asked for
} Rhythm;

Rhythm rhythm_find(Scope *scope, const Skeleton *skeleton, bool left);
// Takes it into use, with a note, or out of use where the girdle is named. `named` and `highest` have a value
// a dof: whether a pose or a track names it, and the most that it asks. Returns whether that one needs
// sharing.
bool rhythm_applies(Scope *scope, Rhythm *rhythm, const Skeleton *skeleton, const bool *named,
                    const double *highest, Place place);
// Keeps the two angles in `q`, but for any that is NAN.
void rhythm_remember(Rhythm *rhythm, const double *q);
// Replaces the two angles in `q`, where NAN is the last that was asked for, and sets the girdle's
// coordinates. `synergies` gets the girdle's two values, and `pose` is scratch.
void rhythm_share(Rhythm *rhythm, Pose *pose, double *q, double *synergies);
