#include "body/engine/bundle.h"

static const double WIDEST_ANGLE = M_PI; // rad, that lanes_sine_and_cosine takes with room to spare

static bool is_plain_hinge(const Skeleton *skeleton, const Stage *stage) {
    const Driven *amount = &stage->axis->amount;
    if (stage->mobility < 0 || stage->principal < 0 || stage->axis->slides)
        return false;
    const Coordinate *coordinate = &skeleton->body->coordinates[amount->coordinate];
    return coordinate_is_free(coordinate) && fmax(-coordinate->low, coordinate->high) <= WIDEST_ANGLE &&
           amount->function.kind == FUNCTION_LINEAR && amount->function.slope == 1 &&
           amount->function.intercept == 0;
}

static bool has_plain_joints(const Skeleton *skeleton) {
    bool plain = !skeleton->base_count && skeleton->mobility_count == skeleton->dof_count &&
                 !skeleton->body->loop_names.count;
    for (int b = 1; b < skeleton->bone_count; b++) {
        const Link *link = &skeleton->links[b];
        plain &= link->last_mobility < 0 || !link->offset;
        for (int a = 0; a < skeleton->body->bones[b].axis_count && link->last_mobility >= 0; a++)
            plain &= is_plain_hinge(skeleton, &link->stages[a]);
    }
    return plain;
}

static bool suits(const Model *model) {
    const Skeleton *skeleton = model->skeleton;
    const Musculature *musculature = model->musculature;
    return skeleton->dof_count && skeleton->bone_count <= BUNDLE_BONES &&
           skeleton->dof_count <= BUNDLE_DOFS &&
           musculature->arm_start[musculature->cord_count] <= BUNDLE_ARMS && !musculature->bend_count &&
           !musculature->routed_count && !musculature->any_elastic &&
           (model->body->contact != CONTACT_ALL || !model->body->collider_names.count) &&
           has_plain_joints(skeleton);
}

BundlePlan *bundle_plan(Scope *scope, const Model *model) {
    if (!suits(model))
        return NULL;
    const Skeleton *skeleton = model->skeleton;
    const Musculature *musculature = model->musculature;
    BundlePlan *plan = NEW(scope, BundlePlan, 1);
    *plan =
        (BundlePlan){model, skeleton->rest_frames[skeleton->mobilities[skeleton->dof_count / 2].bone].origin,
                     .first_crossing = NEW(scope, int, musculature->segment_count + 1)};
    int count = 0;
    for (int s = 0; s < musculature->segment_count; plan->first_crossing[++s] = count) {
        const Segment *segment = &musculature->segments[s];
        for (int from = skeleton->links[segment->from].last_mobility,
                 to = skeleton->links[segment->to].last_mobility;
             from != to;) {
            double sign;
            int dof = skeleton->mobilities[skeleton_walk(skeleton, &from, &to, &sign)].dof,
                arm = musculature->arm_start[segment->cord];
            while (musculature->arm_dof[arm] != dof)
                arm++;
            *APPEND(scope, plan->crossings, count) = (Crossing){dof, arm, (float)-sign};
        }
    }
    return plan;
}

void bundle_begin(Bundle *bundle) {
    PICK_KERNEL(bundle_place)(bundle, (1u << bundle->count) - 1);
}

// Returns those that are still sound.
static unsigned move_members(Bundle *bundle, unsigned due) {
    Lanes changes[BUNDLE_DOFS];
    for (unsigned left = due; left; left &= left - 1)
        simulation_set_dampers(bundle->members[__builtin_ctz(left)]);
    PICK_KERNEL(bundle_accelerate)(bundle, changes);
    for (unsigned left = due; left; left &= left - 1) {
        int lane = __builtin_ctz(left);
        Simulation *simulation = bundle->members[lane];
        Pose *pose = simulation->pose;
        for (int d = 0; d < pose->skeleton->dof_count; d++) {
            pose->speed[d] += changes[d][lane];
            pose->q[d] += simulation->timestep * pose->speed[d];
        }
        simulation->spin = simulation->angular_acceleration = vec3(0, 0, 0);
        if (simulation_keep_step(simulation, -1))
            pose_place_bones(pose, NULL, 0); // for its coordinates
        else
            due &= ~(1u << lane);
    }
    return due;
}

void bundle_step(Bundle *bundle, unsigned due) {
    due = move_members(bundle, due);
    PICK_KERNEL(bundle_place)(bundle, due);
    PICK_KERNEL(bundle_measure)(bundle, due);
    for (unsigned left = due; left; left &= left - 1) {
        Simulation *simulation = bundle->members[__builtin_ctz(left)];
        PICK_KERNEL(contract_fibres)(simulation->muscles, (float)simulation->timestep);
        loads_clear(simulation->loads, simulation->model->skeleton);
        loads_add_passive(simulation->loads, simulation->pose, simulation->timestep);
    }
    PICK_KERNEL(bundle_pull)(bundle, due);
}
