#include "training/surface/surface_samples.h"

#include "body/muscle/statics.h"
#include "body/skeleton/posture.h"

// The tissue has to pass through the poses between two that are drawn, so some of those are samples too.
enum { SAMPLES_A_LEG = 3 };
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

static void order_by_nearness(double **poses, int count, int dofs) {
    for (int s = 1; s < count; s++) {
        int nearest = s;
        double least = INFINITY;
        for (int other = s; other < count; other++) {
            double distance = 0;
            for (int d = 0; d < dofs; d++)
                distance += square(poses[other][d] - poses[s - 1][d]);
            nearest = distance < least ? other : nearest;
            least = fmin(least, distance);
        }
        double *next = poses[nearest];
        poses[nearest] = poses[s];
        poses[s] = next;
    }
}

static double **draw_tour(Scope *scope, const Model *model, int count, Random *random) {
    Posture *posture = posture_create(scope, model->skeleton, model->limbs);
    double *values = NEW(scope, double, model->limbs->postural_count), **poses = NEW(scope, double *, count);
    for (int i = 0; i < count; i++) {
        draw_pose(posture, random, values);
        poses[i] = COPY(scope, double, posture->pose->q, model->skeleton->dof_count);
    }
    order_by_nearness(poses, count, model->skeleton->dof_count);
    return poses;
}

SurfaceSample *surface_samples_draw(Scope *scope, const Model *model, int count, Random *random) {
    SurfaceSample *samples = NEW(scope, SurfaceSample, count);
    Scope *scratch = scope_child(scope);
    Statics *statics = statics_create(scratch, model->musculature, 0);
    double **tour = draw_tour(scratch, model, (count - 1) / SAMPLES_A_LEG + 2, random);
    for (int s = 0; s < count; s++) {
        samples[s] = (SurfaceSample){NEW(scope, double, model->skeleton->dof_count),
                                     NEW(scope, float, model->musculature->muscle_count)};
        int leg = s / SAMPLES_A_LEG;
        for (int d = 0; d < model->skeleton->dof_count; d++)
            samples[s].q[d] =
                lerp(tour[leg][d], tour[leg + 1][d], (double)(s % SAMPLES_A_LEG) / SAMPLES_A_LEG);
        draw_forces(statics, random, samples[s].q, samples[s].forces);
    }
    scope_destroy(scratch);
    return samples;
}
