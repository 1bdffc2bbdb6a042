// The shoves and trips that upset a body in training.
#pragma once

#include "training/rising/stunt.h"

typedef struct {
    StuntScene scene;
    GaitGoal goal;    // that it has from the start
    double load;      // kg in the right hand
    Vec3 bend;        // rad: the flexion, bend and twist that its trunk takes
    double shoved_at; // s
    bool on_chest;
    double direction; // rad to the left of forward
    double impulse;   // N·s, for a body of 75 kg
} Upset;

// A shove that should topple it, most often as it stands.
Upset toppling_upset(Random *random);
// A kerb across its walk.
Upset tripping_upset(Random *random);
Upset toppling_or_tripping_upset(Random *random);
// One of the many things that it may be doing, and a shove that it may or may not withstand.
Upset doubtful_upset(Random *random);
// Draws its shove afresh. At a severity of 1 that is about what the bundled gait withstands.
void upset_draw_shove(Upset *upset, double severity, Random *random);

Stunt *upset_start(Scope *scope, const Character *character, const Upset *upset);
// One control period, in which the shove may begin. False once it has diverged.
bool upset_tick(Stunt *stunt, const Upset *upset);
// Lets the supervisor choose, until it begins a fall. False if it keeps its feet.
bool upset_play(Stunt *stunt, const Upset *upset);
