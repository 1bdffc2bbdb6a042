// A deforming mesh as numbered OBJ files, in the folder `skin` of a run.
#pragma once

#include "body/import/mesh.h"
#include "storage/results.h"

// A whole file.
void obj_write(Output *output, const Mesh *mesh);

typedef struct ObjFrames ObjFrames;

ObjFrames *obj_frames_open(Results *results, const Mesh *mesh);
void obj_frames_add(ObjFrames *frames, const Vec3 *vertices);
