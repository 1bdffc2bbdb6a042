// A deforming mesh as numbered OBJ files, in the folder `skin` of a run. Other files there are left alone.
#pragma once

#include "base/file.h"
#include "body/import/mesh.h"

typedef struct ObjFrames ObjFrames;

ObjFrames *obj_frames_open(Scope *scope, const char *run_folder, const Mesh *mesh);
// Writes the next frame as a draft.
void obj_frames_add(ObjFrames *frames, const Vec3 *vertices);
// Puts the drafts in place, and removes the frames that an earlier, longer run had after them.
void obj_frames_commit(ObjFrames *frames);
void obj_frames_remove(Scope *scope, const char *run_folder);
