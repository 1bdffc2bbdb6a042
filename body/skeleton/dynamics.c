#include "body/skeleton/dynamics.h"

Dynamics *dynamics_create(Scope *scope, const Skeleton *skeleton) {
    Dynamics *dynamics = NEW(scope, Dynamics, 1);
    *dynamics = (Dynamics){.inertias = NEW(scope, Inertia, skeleton->bone_count),
                           .accelerations = NEW(scope, Spatial, skeleton->bone_count),
                           .wrenches = NEW(scope, Spatial, skeleton->bone_count)};
    return dynamics;
}

static void add_held(Inertia *inertia, const Pose *pose, const Loads *loads, int bone) {
    const Body *body = pose->skeleton->body;
    for (int e = 0; e < body->effector_names.count; e++)
        if (body->effectors[e].bone == bone && loads->held[e] > 0) {
            Inertia held =
                inertia_in_world(&pose->frames[bone], loads->held[e], body->effectors[e].point, (Mat3){0});
            *inertia = inertia_add(inertia, &held);
        }
}

// Recursive Newton-Euler. Gravity enters as an upward acceleration of the ground.
void inverse_dynamics(Dynamics *dynamics, const Pose *pose, const double *accelerations, Vec3 gravity,
                      const Loads *loads, double *torques) {
    const Skeleton *skeleton = pose->skeleton;
    const Bone *bones = skeleton->body->bones;
    dynamics->accelerations[GROUND] = (Spatial){.linear = vec_scale(gravity, -1)};
    for (int b = 1; b < skeleton->bone_count; b++) {
        const Link *link = &skeleton->links[b];
        Spatial acceleration = dynamics->accelerations[bones[b].parent];
        for (int m = link->first_mobility; accelerations && m < link->first_mobility + link->mobility_count;
             m++)
            acceleration =
                spatial_step(acceleration, pose->motions[m], accelerations[skeleton->mobilities[m].dof]);
        dynamics->accelerations[b] = acceleration;
        if (link->last_mobility < 0)
            continue;
        Inertia *inertia = &dynamics->inertias[b];
        *inertia = inertia_in_world(&pose->frames[b], bones[b].mass, bones[b].centre, bones[b].inertia);
        add_held(inertia, pose, loads, b);
        Spatial needed =
            spatial_add(inertia_apply(inertia, spatial_add(acceleration, pose->biases[b])),
                        wrench_cross(pose->velocities[b], inertia_apply(inertia, pose->velocities[b])));
        dynamics->wrenches[b] = spatial_step(needed, loads->wrenches[b], -1);
    }
    for (int d = 0; d < skeleton->dof_count; d++)
        torques[d] = -loads->torques[d];
    for (int b = skeleton->bone_count - 1; b > 0; b--) {
        const Link *link = &skeleton->links[b];
        for (int m = link->first_mobility; m < link->first_mobility + link->mobility_count; m++)
            torques[skeleton->mobilities[m].dof] += spatial_dot(pose->motions[m], dynamics->wrenches[b]);
        if (skeleton->links[bones[b].parent].last_mobility >= 0)
            dynamics->wrenches[bones[b].parent] =
                spatial_add(dynamics->wrenches[bones[b].parent], dynamics->wrenches[b]);
    }
}
