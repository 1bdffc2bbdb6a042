// What `sinew train --skill rise` gives a body: its manoeuvres and their nets, and every skill's
// precondition. Many agents share one.
#pragma once

#include "control/locomotion/skill_file.h"
#include "control/recovery/precondition.h"
#include "control/recovery/region_nets.h"

#define REPERTOIRE_FILE "rise.yaml"
extern const SkillFile RISE_SKILL;

#define QUICKEST_KEY 0.08 // s
#define SLOWEST_KEY 2.0

typedef struct {
    const BodyMap *map;
    Manoeuvre manoeuvres[SKILLS]; // from FIRST_MANOEUVRE on
    Precondition preconditions[SKILLS];
    const RegionNets *nets; // or NULL
    bool borrowed;          // whether it was trained for another body
} Repertoire;

typedef struct {
    const char *name;
    double low, high;
} GainKind;
extern const GainKind GAIN_KINDS[GAINS];
extern const char *const SHIFT_NAMES[SHIFTS];

// `model` is the body as its file has it. Refuses a file that is damaged or belongs to another body; `body`
// is how the user would name it to retrain.
Repertoire *repertoire_load(Scope *scope, const BodyMap *map, const Model *model, const char *folder,
                            const char *body, Place named_at);
// The one that was trained for this very body, or else the one for the bundled body that is most like it,
// without its nets.
Repertoire *repertoire_bundled(Scope *scope, const BodyMap *map, const Model *model);
// That bundled body's nets, for a training to start from; or NULL if their shapes do not suit this body.
const RegionNets *repertoire_nets_like(Scope *scope, const BodyMap *map);
