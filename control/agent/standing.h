// Makes characters that stand on their own legs.
#pragma once

#include "body/engine/ground.h"
#include "control/agent/character.h"

// Whether the voluntary layer would keep all that is above the pelvis: the body is held there, and has
// effectors.
bool stands_with_upper_body(const Model *model);
// The body as it stands: set free if it is held, and with any joint above the pelvis locked that no muscle
// crosses and nothing else holds. `ground` may be NULL.
const Model *model_standing(Scope *scope, const Model *model, const Solid *ground);
// `upper` is the held body's controller if stands_with_upper_body, and else NULL.
Character *character_standing(Scope *scope, const Model *model, const Controller *upper,
                              const GaitController *gait);
