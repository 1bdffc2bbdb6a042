#include "control/voluntary/controller.h"

const char *const NET_NAMES[] = {"pose", "tone", "movement", NULL};

void region_inputs(const Region *region, int dof_count, const Motion *motion, double tone, float *inputs) {
    int count = region->input_count;
    for (int i = 0; i < count; i++) {
        const double *row = &region->basis[i * dof_count];
        double position = 0, speed = 0, acceleration = 0;
        for (int d = 0; d < dof_count; d++) {
            position += row[d] * (motion->q[d] - region->mean[d]);
            speed += row[d] * motion->speed[d];
            acceleration += row[d] * motion->acceleration[d];
        }
        inputs[i] = (float)position;
        inputs[count + i] = (float)(speed * SPEED_SCALE);
        inputs[2 * count + i] = (float)(acceleration * ACCELERATION_SCALE);
    }
    inputs[3 * count] = (float)(2 * tone - 1);
}

Controller *controller_create(Scope *scope, const Model *model) {
    Controller *controller = NEW(scope, Controller, 1);
    controller->tuning = (Tuning){.relaxed = {0.8, 0.05},
                                  .braced = {1.6, 0.08},
                                  .delay = DEFAULT_DELAY,
                                  .lead = 0.025,
                                  .correction = 0.8};
    controller->workspace = workspace_create(scope, model->skeleton);
    return controller;
}

Controller *controller_untrained(Scope *scope, const Model *model) {
    Controller *controller = controller_create(scope, model);
    workspace_survey(scope, &controller->workspace, model);
    return controller;
}
