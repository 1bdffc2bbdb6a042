// Takes up a walk in the middle of a step, by walking up to the root from some way back.
#include "control/gait/gait.h"

// The run-up is at least so many frames of this many seconds, in which the gait settles; and at most so many.
static const double FRAME = 0.02;
enum { FEWEST_FRAMES = 75, MOST_FRAMES = 200 };

static Root root_before(const Root *root, double seconds) {
    Root start = *root;
    for (int i = 0; i < ROOT_VALUES; i++) {
        Jet now = root->now[i];
        now.slope *= i != HEADING;
        start.now[i] = (Jet){now.value - seconds * now.slope, now.slope, 0};
        start.lead[i] = start.now[i].value;
        start.goal[i] = now.value;
    }
    start.time_left = seconds;
    return start;
}

// In steps, from -1 to 1.
static double phase_beyond(const Gait *gait, int swings, double phase) {
    return remainder(gait->swings + gait->phase - swings - phase, 2);
}

// A first run-up finds how long the second must be.
void gait_join(Gait *gait, const GaitShape *shape, const Terrain *terrain, const Root *root, int swings,
               double phase) {
    Gait trial = *gait;
    Root moving = root_before(root, MOST_FRAMES * FRAME);
    int frames = 0;
    gait_stand(&trial, shape, &(Terrain){0}, &moving);
    for (; frames < MOST_FRAMES &&
           (frames < FEWEST_FRAMES || fabs(phase_beyond(&trial, swings, phase)) > 0.6 * trial.rate * FRAME);
         frames++)
        gait_advance(&trial, shape, &(Terrain){0}, &moving, FRAME);
    moving = root_before(root, frames * FRAME);
    gait_stand(gait, shape, terrain, &moving);
    while (frames--)
        gait_advance(gait, shape, terrain, &moving, FRAME);
}
