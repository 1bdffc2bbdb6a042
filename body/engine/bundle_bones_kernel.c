// A bundle's kinematics and dynamics. Spatial vectors are about the plan's origin.
#include "body/engine/bundle.h"

// Turns frames about one of their own axes.
static inline void turn(Frames *frames, int axis, Lanes angle) {
    Lanes sine, cosine;
    Vecs *first = &frames->axes[(axis + 1) % 3], *second = &frames->axes[(axis + 2) % 3], old = *first;
    lanes_sine_and_cosine(angle, &sine, &cosine);
    *first = vecs_step(vecs_scale(old, cosine), *second, sine);
    *second = vecs_step(vecs_scale(*second, cosine), old, -sine);
}

static inline void place_bone(Bundle *bundle, int b, const Lanes *q) {
    const Skeleton *skeleton = bundle->plan->model->skeleton;
    const Bone *bone = &skeleton->body->bones[b];
    const Link *link = &skeleton->links[b];
    const Frames *parent = &bundle->frames[bone->parent];
    Frames frames = *parent;
    Spatials velocity = bundle->velocities[bone->parent];
    frames.origin = frames_apply(parent, bone->in_parent.origin);
    for (int i = 0; i < 3 && link->turned; i++)
        frames.axes[i] = frames_turn(parent, mat_column(&bone->in_parent.rotation, i));
    for (const Stage *stage = link->stages; stage < link->stages + bone->axis_count; stage++) {
        int d = skeleton->mobilities[stage->mobility].dof;
        Vecs direction = frames.axes[stage->principal];
        bundle->motions[d] = (Spatials){direction, vecs_cross(frames.origin, direction)};
        velocity = spatials_step(velocity, bundle->motions[d], bundle->speed[d]);
        turn(&frames, stage->principal, q[d]);
    }
    bundle->frames[b] = frames;
    bundle->velocities[b] = velocity;
}

static inline void give_bones(const Bundle *bundle, int lane) {
    Pose *pose = bundle->members[lane]->pose;
    Vec3 origin = bundle->plan->origin;
    for (int b = 1; b < pose->skeleton->bone_count; b++) {
        if (pose->skeleton->links[b].last_mobility < 0)
            continue;
        const Frames *frames = &bundle->frames[b];
        Vec3 spin = vecs_get(&bundle->velocities[b].angular, lane);
        pose->frames[b] = (Frame){{vecs_get(&frames->axes[0], lane), vecs_get(&frames->axes[1], lane),
                                   vecs_get(&frames->axes[2], lane)},
                                  vec_add(origin, vecs_get(&frames->origin, lane))};
        pose->velocities[b] =
            (Spatial){spin, vec_sub(vecs_get(&bundle->velocities[b].linear, lane), vec_cross(spin, origin))};
    }
}

void KERNEL(bundle_place)(Bundle *bundle, unsigned due) {
    const Skeleton *skeleton = bundle->plan->model->skeleton;
    Lanes q[BUNDLE_DOFS];
    for (int lane = 0; lane < LANES; lane++) {
        const Pose *pose = bundle_lane(bundle, lane)->pose;
        for (int d = 0; d < skeleton->dof_count; d++) {
            q[d][lane] = (float)pose->q[d];
            bundle->speed[d][lane] = (float)pose->speed[d];
        }
    }
    for (int b = 0; b < skeleton->bone_count; b++) {
        const Frame *rest = &skeleton->rest_frames[b];
        if (skeleton->links[b].last_mobility >= 0) {
            place_bone(bundle, b, q);
            continue;
        }
        bundle->frames[b] =
            (Frames){{vecs_all(rest->rotation.x), vecs_all(rest->rotation.y), vecs_all(rest->rotation.z)},
                     vecs_all(vec_sub(rest->origin, bundle->plan->origin))};
        bundle->velocities[b] = (Spatials){0};
    }
    for (; due; due &= due - 1)
        give_bones(bundle, __builtin_ctz(due));
}

// What the members' steps start from.
typedef struct {
    Lanes timestep, torques[BUNDLE_DOFS], dampers[BUNDLE_DOFS];
    Spatials wrenches[BUNDLE_BONES];
    Spatials velocity, acceleration; // of the ground, with gravity as an acceleration upward
} Inputs;

static inline void gather(const Bundle *bundle, int lane, Inputs *in) {
    const Simulation *simulation = bundle_lane(bundle, lane);
    const Skeleton *skeleton = simulation->model->skeleton;
    Vec3 origin = bundle->plan->origin;
    in->timestep[lane] = (float)simulation->timestep;
    for (int d = 0; d < skeleton->dof_count; d++) {
        in->torques[d][lane] = (float)simulation->loads->torques[d];
        in->dampers[d][lane] = (float)simulation->dampers[d];
    }
    for (int b = 1; b < skeleton->bone_count; b++) {
        Spatial wrench = wrench_about(simulation->loads->wrenches[b], origin);
        vecs_put(&in->wrenches[b].angular, lane, wrench.angular);
        vecs_put(&in->wrenches[b].linear, lane, wrench.linear);
    }
    vecs_put(&in->velocity.angular, lane, simulation->spin);
    vecs_put(&in->velocity.linear, lane, vec_cross(simulation->spin, origin));
    vecs_put(&in->acceleration.angular, lane, simulation->angular_acceleration);
    vecs_put(&in->acceleration.linear, lane,
             vec_sub(vec_cross(simulation->angular_acceleration, origin), simulation->gravity));
}

// An articulated inertia, by its columns for a spin about each axis and then a slide along each.
typedef struct {
    Spatials columns[6], bias;
} Articulated;

static inline Lanes part(const Spatials *s, int index) {
    return ((const Lanes *)s)[index];
}

static inline Spatials apply(const Articulated *inertia, const Spatials *motion) {
    Spatials sum = {0};
    for (int i = 0; i < 6; i++)
        sum = spatials_step(sum, inertia->columns[i], part(motion, i));
    return sum;
}

static inline void add_point_mass(Articulated *inertia, Vecs at, Lanes mass) {
    for (int i = 0; i < 3; i++) {
        Vecs axis = vecs_all(vec_axis(i)), swept = vecs_cross(axis, at);
        inertia->columns[i] =
            spatials_step(inertia->columns[i], (Spatials){vecs_cross(at, swept), swept}, mass);
        inertia->columns[3 + i] =
            spatials_step(inertia->columns[3 + i], (Spatials){vecs_cross(at, axis), axis}, mass);
    }
}

// With what it holds.
static inline void own_inertia(const Bundle *bundle, int b, Articulated *inertia) {
    const Body *body = bundle->plan->model->body;
    const Bone *bone = &body->bones[b];
    const Frames *frames = &bundle->frames[b];
    *inertia = (Articulated){0};
    for (int k = 0; k < 3; k++) {
        Vecs turned = frames_turn(frames, mat_column(&bone->inertia, k));
        for (int i = 0; i < 3; i++)
            inertia->columns[i].angular =
                vecs_step(inertia->columns[i].angular, turned, ((const Lanes *)&frames->axes[k])[i]);
    }
    add_point_mass(inertia, frames_apply(frames, bone->centre), lanes_all((float)bone->mass));
    for (int e = 0; e < body->effector_names.count; e++) {
        Lanes held = {0};
        if (body->effectors[e].bone != b)
            continue;
        for (int lane = 0; lane < LANES; lane++)
            held[lane] = (float)bundle_lane(bundle, lane)->loads->held[e];
        add_point_mass(inertia, frames_apply(frames, body->effectors[e].point), held);
    }
}

// Each bias is the wrench that the bone would need if no dof accelerated.
static inline void start_bones(const Bundle *bundle, const Inputs *in, Articulated *bones) {
    const Skeleton *skeleton = bundle->plan->model->skeleton;
    Spatials accelerations[BUNDLE_BONES];
    for (int b = 0; b < skeleton->bone_count; b++) {
        const Link *link = &skeleton->links[b];
        accelerations[b] = in->acceleration;
        if (link->last_mobility < 0)
            continue;
        int parent = skeleton->body->bones[b].parent;
        Spatials velocity = spatials_add(in->velocity, bundle->velocities[parent]),
                 acceleration = accelerations[parent];
        for (int m = link->first_mobility; m < link->first_mobility + link->mobility_count; m++) {
            int d = skeleton->mobilities[m].dof;
            acceleration =
                spatials_step(acceleration, motions_cross(velocity, bundle->motions[d]), bundle->speed[d]);
            velocity = spatials_step(velocity, bundle->motions[d], bundle->speed[d]);
        }
        accelerations[b] = acceleration;
        own_inertia(bundle, b, &bones[b]);
        bones[b].bias = spatials_step(spatials_add(apply(&bones[b], &acceleration),
                                                   wrenches_cross(velocity, apply(&bones[b], &velocity))),
                                      in->wrenches[b], lanes_all(-1));
    }
}

// The articulated-body algorithm, as in articulated_kernel.c.
void KERNEL(bundle_accelerate)(const Bundle *bundle, Lanes *changes) {
    const Skeleton *skeleton = bundle->plan->model->skeleton;
    Inputs in;
    Articulated bones[BUNDLE_BONES];
    Spatials momenta[BUNDLE_DOFS], accelerations[BUNDLE_DOFS]; // by mobility; the first are over their pivots
    for (int lane = 0; lane < LANES; lane++)
        gather(bundle, lane, &in);
    start_bones(bundle, &in, bones);
    for (int b = skeleton->bone_count - 1; b > 0; b--) {
        const Link *link = &skeleton->links[b];
        Articulated *bone = &bones[b];
        for (int m = link->first_mobility + link->mobility_count - 1; m >= link->first_mobility; m--) {
            int d = skeleton->mobilities[m].dof;
            Spatials momentum = apply(bone, &bundle->motions[d]);
            Lanes inverse = 1.0f / (spatials_dot(bundle->motions[d], momentum) + in.timestep * in.dampers[d]);
            changes[d] = (in.torques[d] - spatials_dot(bundle->motions[d], bone->bias)) * inverse;
            momenta[m] =
                (Spatials){vecs_scale(momentum.angular, inverse), vecs_scale(momentum.linear, inverse)};
            for (int i = 0; i < 6; i++)
                bone->columns[i] = spatials_step(bone->columns[i], momenta[m], -part(&momentum, i));
            bone->bias = spatials_step(bone->bias, momentum, changes[d]);
        }
        int parent = skeleton->body->bones[b].parent;
        if (skeleton->links[parent].last_mobility < 0)
            continue;
        for (int i = 0; i < 6; i++)
            bones[parent].columns[i] = spatials_add(bones[parent].columns[i], bone->columns[i]);
        bones[parent].bias = spatials_add(bones[parent].bias, bone->bias);
    }
    for (int m = 0; m < skeleton->mobility_count; m++) {
        const Mobility *mobility = &skeleton->mobilities[m];
        Spatials above = mobility->parent < 0 ? (Spatials){0} : accelerations[mobility->parent];
        Lanes acceleration = changes[mobility->dof] - spatials_dot(momenta[m], above);
        accelerations[m] = spatials_step(above, bundle->motions[mobility->dof], acceleration);
        changes[mobility->dof] = in.timestep * acceleration;
    }
}
