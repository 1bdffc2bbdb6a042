// A plain picture of an episode, drawn without a graphics card.
#pragma once

#include "body/import/sculpt.h"
#include "control/task/task.h"

typedef struct {
    uint8_t *pixels; // [height][width][3]
    int width, height;
} Picture;

// `meshes` are the bones' own. It takes its depths from `scope`.
void task_draw(Scope *scope, const Task *task, const Agent *agent, const Mesh *meshes, Vec3 target,
               Picture picture);
