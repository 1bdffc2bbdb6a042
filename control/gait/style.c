// How people differ in their walk. The ranges are our own.
#include "control/gait/gait.h"

Gait gait_create(Random random) {
    static const double PERIODS[IDLE_MOTIONS][2] = {{9, 17}, {4.5, 8}, {3.4, 4.6}}; // s
    Gait gait = {.style = {.tempo = 1}};
    WalkingStyle *style = &gait.style;
    style->cadence = random_between(&random, 0.96, 1.04);
    style->arm_swing = random_between(&random, 0.65, 1.35);
    style->sway = random_between(&random, 0.7, 1.25);
    style->lean = random_between(&random, 0.75, 1.4);
    style->width = random_between(&random, 0.75, 1);
    style->toe_out = random_between(&random, 1, 9) * DEGREE;
    style->head_start = random_between(&random, 0, 1);
    for (int i = 0; i < IDLE_MOTIONS; i++) {
        style->rates[i] = 2 * M_PI / random_between(&random, PERIODS[i][0], PERIODS[i][1]);
        style->phases[i] = random_between(&random, 0, 2 * M_PI);
    }
    gait.swings = random_below(&random, 2);
    return gait;
}
