#include "training/surface_samples.h"

#include "body/muscle/statics.h"
#include "body/skeleton/posture.h"

// A coordinate with no real limits is sampled this far from rest, in radians or metres.
static const double FARTHEST = M_PI;
// The share of coordinates that are drawn evenly over their range. The others keep nearer to rest.
static const double EVEN_SHARE = 0.5;
// The share of muscles that are tensed whatever the others do.
static const double LONE_SHARE = 0.06;

static void draw_pose(Posture *posture, Random *random, double *values) {
    for (int p = 0; p < posture->limbs->postural_count; p++) {
        const Postural *postural = &posture->limbs->posturals[p];
        values[p] = random_between(random, fmax(postural->neutral - postural->below, -FARTHEST),
                                   fmin(postural->neutral + postural->above, FARTHEST));
        if (random_between(random, 0, 1) > EVEN_SHARE)
            values[p] *= random_between(random, 0, 1);
    }
    posture_spread(posture, values);
}

static void draw_forces(Statics *statics, Random *random, const double *q, float *forces) {
    int muscles = statics->musculature->muscle_count;
    double level = square(random_between(random, 0, 1)); // most movement is at low effort
    for (int m = 0; m < muscles; m++)
        statics->activations[m] =
            random_between(random, 0, random_between(random, 0, 1) < LONE_SHARE ? 1 : level);
    statics_pose(statics, q, NULL, NULL);
    statics_evaluate(statics);
    for (int m = 0; m < muscles; m++)
        forces[m] = (float)statics->states[m].force;
}

static void order_by_nearness(SurfaceSample *samples, int count, int dofs) {
    for (int s = 1; s < count; s++) {
        int nearest = s;
        double least = INFINITY;
        for (int other = s; other < count; other++) {
            double distance = 0;
            for (int d = 0; d < dofs; d++)
                distance += square(samples[other].q[d] - samples[s - 1].q[d]);
            nearest = distance < least ? other : nearest;
            least = fmin(least, distance);
        }
        SurfaceSample next = samples[nearest];
        samples[nearest] = samples[s];
        samples[s] = next;
    }
}

SurfaceSample *surface_samples_draw(Scope *scope, const Model *model, int count, Random *random) {
    SurfaceSample *samples = NEW(scope, SurfaceSample, count);
    Scope *scratch = scope_child(scope);
    Posture *posture = posture_create(scratch, model->skeleton, model->limbs);
    Statics *statics = statics_create(scratch, model->musculature, 0);
    double *values = NEW(scratch, double, model->limbs->postural_count);
    for (int s = 0; s < count; s++) {
        draw_pose(posture, random, values);
        samples[s] = (SurfaceSample){COPY(scope, double, posture->pose->q, model->skeleton->dof_count),
                                     NEW(scope, float, model->musculature->muscle_count)};
        draw_forces(statics, random, samples[s].q, samples[s].forces);
    }
    order_by_nearness(samples, count, model->skeleton->dof_count);
    scope_destroy(scratch);
    return samples;
}
