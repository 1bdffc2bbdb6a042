// What a body can hold, found before any net is fitted.
#pragma once

#include "training/executor/executor.h"
#include "training/sampling/recipe.h"

enum { SURVEY_POSTURES = 320 };

// Postures from all over the workspace.
typedef struct {
    Vec3 *places;  // [postures][effector_count]: a hand's position, or a head's yaw, pitch and roll
    double *lacks; // [postures]: the reserve that it needs, where 1 is the most that counts as held
    int *weakest;  // [postures]: the dof that lacks most
    double shares[MOST_EFFECTORS]; // of a hand, as share_of_reach finds it; NAN for a head
} Survey;

Survey survey_postures(const Executor *executor, const Model *model, const Controller *controller);

// Of the space into which the joints' whole ranges can put a hand, the share in which the planner finds a
// posture that the muscles can hold.
double share_of_reach(const Executor *executor, const Model *model, const Controller *controller, int hand);

// An untrained controller with its workspace. Fails, naming the joints, if the body cannot hold itself up.
Controller *survey_body(const Executor *executor, const Model *model, const Recipe *recipe, Survey *survey);
// Narrows the ranges of the limbs' joints, if they reach beyond where the muscles can steer them.
void find_ranges(const Executor *executor, const Model *model, const Recipe *recipe, Workspace *workspace);

static inline Vec3 place_of(const Goal *goal, const Effector *effector) {
    return effector->gazes ? rotation_to_yaw_pitch_roll(goal->turn) : goal->point;
}
