// What `sinew train --skill walk` gives a body. Many agents share one.
#pragma once

#include "control/locomotion/recruitment.h"
#include "control/locomotion/skill_file.h"
#include "control/locomotion/tuning.h"

enum { GAIT_FORMAT = 1 };
#define GAIT_FILE "walk.yaml"
extern const SkillFile GAIT_SKILL;

extern const char *const GROUP_NAMES[]; // by muscle group

typedef struct {
    const Biped *biped;
    GaitTuning tuning;
    GroupNet nets[MUSCLE_GROUPS]; // none if the body is untrained
} GaitController;

// With the bundled tuning, and no nets.
GaitController *gait_controller_untrained(Scope *scope, const Biped *biped);
// `model` is the body as its file has it. Refuses a gait that is damaged or belongs to another body; `body`
// is how the user would name it to retrain.
GaitController *gait_controller_load(Scope *scope, const Biped *biped, const Model *model, const char *folder,
                                     const char *body, Place named_at);
// Readies it for a pedestrian. The bundled gait also takes constants that were tuned for that.
void gait_controller_follow(Scope *scope, GaitController *controller, bool is_bundled);
// The folder of the bundled gait that was trained for this very body, or NULL.
const char *gait_controller_bundled(Scope *scope, const Model *model);
