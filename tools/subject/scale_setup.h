// The set-up file of OpenSim's scale tool.
#pragma once

#include "tools/subject/placement.h"

typedef struct {
    const Xml *tool;
    const char *markers; // a trial that takes the place of those that the file names; or NULL
    Vec3 up;             // of the trial; zero to leave that to the file
    double mass;         // kg, of the scaled body; 0 if it is not stated
    bool even_mass;      // every bone's mass changes by the same factor
} ScaleSetup;

ScaleSetup scale_setup_read(Scope *scope, const char *path, const char *markers, Vec3 up);
// Gives the body the markers of the file's marker set.
void scale_setup_add_markers(Scope *scope, const ScaleSetup *setup, Body *body);
// Sets the factors, [bone_count], that its measurements and manual scales give. The others stay as they are.
void scale_setup_measure(Scope *scope, const ScaleSetup *setup, const Skeleton *skeleton, Vec3 *factors);
Placement scale_setup_place(Scope *scope, const ScaleSetup *setup, Body *body, const Skeleton *skeleton);
