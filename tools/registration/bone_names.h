// Tells which bone a file's name, or another model's name for a bone, means.
#pragma once

#include "body/model/body.h"

// The bone, or -1. It knows such forms as "Femur Right", "r_femur", "cerv3", "vertebrae_C3" and "atlas".
int bone_called(Scope *scope, const Body *body, const char *name);
// Whether two bones are of one series, as two vertebrae or two ribs of a side are.
bool bones_are_serial(Scope *scope, const char *a, const char *b);
