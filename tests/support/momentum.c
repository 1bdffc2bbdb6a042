#include "tests/support/momentum.h"

static const double SPAN = 0.1; // s

MomentumCheck check_momentum(Run *run, double seconds, void (*step)(Run *run)) {
    const Simulation *simulation = run->actors->agent->simulation;
    double mass = body_mass(simulation->model->body), weight = mass * STANDARD_GRAVITY;
    int steps = (int)lround(SPAN / simulation->timestep);
    MomentumCheck check = {0};
    Vec3 last = {0};
    for (int span = 0; span < lround(seconds / SPAN); span++) {
        Vec3 mean = vec_scale(simulation->gravity, mass), velocity = {0};
        for (int i = 0; i < steps; i++) {
            Vec3 before = centre_of_mass(simulation->pose);
            Spatial reactions[REACTION_PARTS];
            step(run);
            simulation_reactions(simulation, reactions);
            for (int part = 0; part < REACTION_PARTS; part++)
                mean = vec_step(mean, reactions[part].linear, 1.0 / steps);
            velocity = vec_scale(vec_sub(centre_of_mass(simulation->pose), before), 1 / simulation->timestep);
        }
        if (span)
            check.unexplained =
                fmax(check.unexplained,
                     vec_distance(mean, vec_scale(vec_sub(velocity, last), mass / SPAN)) / weight);
        check.hardest = fmax(check.hardest, mean.y / weight);
        last = velocity;
    }
    print_message("forces and momentum agree within %.2f%% of the weight\n", 100 * check.unexplained);
    return check;
}
