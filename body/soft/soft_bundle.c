#include "body/soft/soft_bundle.h"

// A body has diverged if a mass is this many of its radii from its centre.
static const float FURTHEST = 3;

SoftBundle *soft_bundle_create(Scope *scope, const SoftBody *body, bool in_water) {
    SoftBundle *bundle = NEW(scope, SoftBundle, 1);
    int masses = body->mass_count;
    *bundle = (SoftBundle){.body = body,
                           .in_water = in_water,
                           .places = NEW(scope, Vecs, masses),
                           .velocities = NEW(scope, Vecs, masses),
                           .water_momenta = NEW(scope, Vecs, masses),
                           .activations = NEW(scope, Lanes, body->muscle_count),
                           .excitations = NEW(scope, Lanes, body->muscle_count),
                           .fin_angles = NEW(scope, Lanes, body->fin_count),
                           .pushes = NEW(scope, Vecs, masses),
                           .barriers = NEW(scope, Barrier, MOST_BARRIERS * masses)};
    for (int lane = 0; lane < LANES; lane++)
        soft_bundle_place(bundle, lane, FRAME_IDENTITY, vec3(0, 0, 0));
    return bundle;
}

SoftScratch soft_scratch_create(Scope *scope, int mass_count, int block_count) {
    return (SoftScratch){NEW(scope, MatrixBlock, block_count), NEW(scope, MatrixBlock, mass_count),
                         NEW(scope, MatrixBlock, mass_count), NEW(scope, Vecs, mass_count)};
}

void soft_bundle_place(SoftBundle *bundle, int lane, Frame frame, Vec3 velocity) {
    const SoftBody *body = bundle->body;
    bundle->origins[lane] = frame.origin;
    for (int m = 0; m < body->mass_count; m++) {
        vecs_put(&bundle->places[m], lane, mat_apply(&frame.rotation, body->masses[m].at));
        vecs_put(&bundle->velocities[m], lane, velocity);
        vecs_put(&bundle->water_momenta[m], lane, vec3(0, 0, 0));
        vecs_put(&bundle->pushes[m], lane, vec3(0, 0, 0));
    }
    for (int m = 0; m < body->muscle_count; m++)
        bundle->activations[m][lane] = bundle->excitations[m][lane] = 0;
    for (int f = 0; f < body->fin_count; f++)
        bundle->fin_angles[f][lane] = 0;
    vecs_put(&bundle->velocity, lane, velocity);
    vecs_put(&bundle->forward, lane, frame.rotation.x);
    vecs_put(&bundle->up, lane, frame.rotation.y);
    bundle->diverged[lane] = 0;
}

// The places stay small, so that single precision serves anywhere in the world.
static void follow_centre(SoftBundle *bundle) {
    const SoftBody *body = bundle->body;
    Vecs centre = {0};
    bundle->velocity = bundle->forward = bundle->up = (Vecs){0};
    for (int m = 0; m < body->mass_count; m++) {
        Lanes share = lanes_all((float)(body->masses[m].mass / body->mass));
        centre = vecs_step(centre, bundle->places[m], share);
        bundle->velocity = vecs_step(bundle->velocity, bundle->velocities[m], share);
    }
    for (int m = 0; m < body->mass_count; m++) {
        Vecs place = bundle->places[m] = vecs_sub(bundle->places[m], centre);
        bundle->forward = vecs_step(bundle->forward, place, lanes_all((float)body->axis_weights[m].x));
        bundle->up = vecs_step(bundle->up, place, lanes_all((float)body->axis_weights[m].y));
        bundle->diverged |= ~(vecs_dot(place, place) < (float)square(FURTHEST * body->radius));
    }
    for (int lane = 0; lane < LANES; lane++)
        if (!bundle->diverged[lane])
            bundle->origins[lane] = vec_add(bundle->origins[lane], vecs_get(&centre, lane));
}

void soft_bundle_step(SoftBundle *bundle, const SoftScratch *scratch, double timestep, int steps) {
    for (int i = 0; i < steps; i++)
        PICK_KERNEL(soft_step)(bundle, scratch, (float)timestep);
    follow_centre(bundle);
}

Frame soft_bundle_frame(const SoftBundle *bundle, int lane) {
    return (Frame){axes_from(vecs_get(&bundle->forward, lane), vecs_get(&bundle->up, lane)),
                   bundle->origins[lane]};
}
