// The scene of a run that has one agent.
#pragma once

#include "tools/run/run.h"
#include "tools/scene/scene.h"

Scene *run_scene_open(Scope *scope, const Actor *actor, long rows);
void run_scene_add(Scene *scene, const Actor *actor);
// Gives it its story and its marks, for the latest `most` goals and touches.
void run_scene_tell(Scene *scene, const Actor *actor, int most);
