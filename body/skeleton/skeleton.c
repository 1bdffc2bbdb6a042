#include "body/skeleton/skeleton.h"

#include "base/rigid.h"
#include "body/skeleton/floating.h"
#include "body/skeleton/loops.h"

static void number_dofs(Scope *scope, Skeleton *skeleton) {
    const Body *body = skeleton->body;
    int count = body->coordinate_names.count, *leaders = NEW(scope, int, count);
    skeleton->dof_of = NEW(scope, int, count);
    skeleton->coordinate_of = NEW(scope, int, count);
    skeleton->coordinate_order = NEW(scope, int, count);
    skeleton->rest = NEW(scope, double, count);
    for (int c = 0; c < count; c++) {
        leaders[c] = body->coordinates[c].leader;
        skeleton->dof_of[c] = coordinate_is_free(&body->coordinates[c]) ? skeleton->dof_count++ : -1;
        if (skeleton->dof_of[c] >= 0) {
            skeleton->coordinate_of[skeleton->dof_of[c]] = c;
            skeleton->rest[skeleton->dof_of[c]] = body->coordinates[c].rest;
        }
    }
    int stray = order_tree(scope, leaders, count, skeleton->coordinate_order);
    if (stray >= 0)
        fail(scope, body->coordinates[stray].place,
             "coordinate '%s' follows itself through its couplings; free one coordinate in the cycle",
             body->coordinates[stray].name);
    for (int i = 0; i < count; i++) {
        int c = skeleton->coordinate_order[i];
        if (leaders[c] >= 0)
            skeleton->dof_of[c] = skeleton->dof_of[leaders[c]];
    }
}

static bool is_identity(Mat3 m) {
    return m.x.x == 1 && m.y.y == 1 && m.z.z == 1 && m.x.y == 0 && m.x.z == 0 && m.y.z == 0;
}

static void link_bone(Scope *scope, Skeleton *skeleton, int b) {
    const Bone *bone = &skeleton->body->bones[b];
    Stage *stages = NEW(scope, Stage, bone->axis_count);
    Link *link = &skeleton->links[b];
    *link = (Link){.stages = stages,
                   .first_mobility = skeleton->mobility_count,
                   .last_mobility = b == GROUND ? -1 : skeleton->links[bone->parent].last_mobility,
                   .base = -1,
                   .turned = !is_identity(bone->in_parent.rotation),
                   .offset = !is_identity(bone->in_bone.rotation) || vec_length(bone->in_bone.origin) > 0,
                   .out = frame_inverse(bone->in_bone)};
    for (int a = 0; a < bone->axis_count; a++) {
        const Axis *axis = &bone->axes[a];
        stages[a] = (Stage){axis, -1, -1};
        for (int i = 0; i < 3; i++)
            if (vec_distance(axis->direction, vec_axis(i)) == 0)
                stages[a].principal = i;
        int dof = axis->amount.coordinate < 0 ? -1 : skeleton->dof_of[axis->amount.coordinate];
        if (dof < 0 || function_is_constant(&axis->amount.function))
            continue;
        stages[a].mobility = skeleton->mobility_count;
        *APPEND(scope, skeleton->mobilities, skeleton->mobility_count) =
            (Mobility){b, dof, link->last_mobility};
        link->last_mobility = stages[a].mobility;
        link->mobility_count++;
    }
}

static void close_loops_at_rest(Scope *scope, Skeleton *skeleton) {
    const Body *body = skeleton->body;
    LoopSolver *solver = loop_solver_create(scope, skeleton);
    skeleton->loop_distances = NEW(scope, double, body->loop_names.count);
    for (int l = 0; l < body->loop_names.count; l++)
        skeleton->loop_distances[l] = isnan(body->loops[l].distance)
                                          ? loop_separation(solver->pose, &body->loops[l])
                                          : body->loops[l].distance;
    if (!solver || loops_close(solver, skeleton->rest, NULL) < LOOP_CLOSED)
        return;
    const Loop *loop = loop_widest(solver->pose);
    fail(scope, loop->place,
         "the loop '%s' cannot close near the rest pose; move its two ends together, or free a coordinate "
         "between them",
         loop->name);
}

Skeleton *skeleton_compile(Scope *scope, const Body *body) {
    Skeleton *skeleton = NEW(scope, Skeleton, 1);
    skeleton->body = body;
    skeleton->bone_count = body->bone_names.count;
    skeleton->links = NEW(scope, Link, skeleton->bone_count);
    number_dofs(scope, skeleton);
    for (int b = 0; b < skeleton->bone_count; b++)
        link_bone(scope, skeleton, b);
    skeleton_find_bases(scope, skeleton);
    close_loops_at_rest(scope, skeleton);
    skeleton->rest_frames = pose_create(scope, skeleton)->frames;
    return skeleton;
}

static void turn(Mat3 *rotation, const Stage *stage, double angle) {
    if (stage->principal < 0) {
        *rotation = mat_mul(*rotation, rotation_about(stage->axis->direction, angle));
        return;
    }
    Vec3 *columns[] = {&rotation->x, &rotation->y, &rotation->z, &rotation->x, &rotation->y};
    Vec3 *first = columns[stage->principal + 1], *second = columns[stage->principal + 2], a = *first,
         b = *second;
    double c, s;
    sine_and_cosine(angle, &s, &c);
    *first = vec_step(vec_scale(a, c), b, s);
    *second = vec_step(vec_scale(b, c), a, -s);
}

static bool turns_by_quaternion(const Pose *pose, int b) {
    int base = pose->skeleton->links[b].base;
    return pose->orientations && base >= 0 && pose->skeleton->bases[base].bone == b;
}

// Takes the place of the joint's three turns. `frame` is the one that its slides have left.
static void turn_base(Pose *pose, const Link *link, Frame *frame) {
    for (const Stage *stage = link->stages + 3; stage < link->stages + 6; stage++) {
        Vec3 direction = mat_apply(&frame->rotation, stage->axis->direction);
        pose->axes[stage->mobility] = pose->motions[stage->mobility] =
            (Spatial){direction, vec_cross(frame->origin, direction)};
        pose->amounts[stage->mobility] = pose_driven(pose, &stage->axis->amount);
    }
    frame->rotation = mat_mul(frame->rotation, rotation_from_quat(pose->orientations[link->base]));
}

static void place_bone(Pose *pose, int b) {
    const Bone *bone = &pose->skeleton->body->bones[b];
    const Link *link = &pose->skeleton->links[b];
    const Frame *parent = &pose->frames[bone->parent];
    Frame frame = {link->turned ? mat_mul(parent->rotation, bone->in_parent.rotation) : parent->rotation,
                   frame_apply(parent, bone->in_parent.origin)};
    bool floats = turns_by_quaternion(pose, b);
    for (const Stage *stage = link->stages; stage < link->stages + (floats ? 3 : bone->axis_count); stage++) {
        Jet amount = pose_driven(pose, &stage->axis->amount);
        Vec3 direction = stage->principal < 0 ? mat_apply(&frame.rotation, stage->axis->direction)
                                              : mat_column(&frame.rotation, stage->principal);
        Spatial axis = {.linear = direction};
        if (stage->axis->slides) {
            frame.origin = vec_step(frame.origin, direction, amount.value);
        } else {
            axis = (Spatial){direction, vec_cross(frame.origin, direction)};
            turn(&frame.rotation, stage, amount.value);
        }
        if (stage->mobility >= 0) {
            pose->axes[stage->mobility] = axis;
            pose->amounts[stage->mobility] = amount;
            pose->motions[stage->mobility] = spatial_scale(axis, amount.slope);
        }
    }
    if (floats)
        turn_base(pose, link, &frame);
    pose->frames[b] = link->offset ? frame_mul(frame, link->out) : frame;
}

static void find_coordinates(Pose *pose) {
    const Skeleton *skeleton = pose->skeleton;
    for (int i = 0; i < skeleton->body->coordinate_names.count; i++) {
        int c = skeleton->coordinate_order[i];
        const Coordinate *coordinate = &skeleton->body->coordinates[c];
        if (coordinate->leader >= 0)
            pose->coordinates[c] = function_of(&coordinate->coupling, pose->coordinates[coordinate->leader]);
        else
            pose->coordinates[c] = coordinate->locked ? (Jet){coordinate->rest, 0, 0}
                                                      : (Jet){pose->q[skeleton->dof_of[c]], 1, 0};
    }
}

void pose_place(Pose *pose) {
    find_coordinates(pose);
    for (int b = 1; b < pose->skeleton->bone_count; b++)
        if (pose->skeleton->links[b].last_mobility >= 0)
            place_bone(pose, b);
}

void pose_place_bones(Pose *pose, const int *bones, int count) {
    find_coordinates(pose);
    for (int i = 0; i < count; i++)
        place_bone(pose, bones[i]);
}

void pose_move(Pose *pose) {
    const Skeleton *skeleton = pose->skeleton;
    for (int b = 1; b < skeleton->bone_count; b++) {
        const Link *link = &skeleton->links[b];
        int parent = skeleton->body->bones[b].parent;
        Spatial velocity = pose->velocities[parent], bias = pose->biases[parent];
        for (int m = link->first_mobility; m < link->first_mobility + link->mobility_count; m++) {
            double speed = pose->speed[skeleton->mobilities[m].dof];
            Spatial added = spatial_scale(pose->motions[m], speed);
            bias = spatial_add(bias, motion_cross(velocity, added));
            if (pose->amounts[m].second_derivative != 0)
                bias = spatial_step(bias, pose->axes[m], pose->amounts[m].second_derivative * speed * speed);
            velocity = spatial_add(velocity, added);
        }
        if (turns_by_quaternion(pose, b)) // its axes keep their directions, and move only with the pivot
            bias = (Spatial){.linear = vec_cross(
                                 velocity_at(velocity, frame_apply(&pose->frames[b],
                                                                   skeleton->body->bones[b].in_bone.origin)),
                                 velocity.angular)};
        pose->velocities[b] = velocity;
        pose->biases[b] = bias;
    }
}

void pose_set(Pose *pose, const double *q, const double *speed) {
    for (int d = 0; d < pose->skeleton->dof_count; d++) {
        pose->q[d] = q[d];
        pose->speed[d] = speed ? speed[d] : 0;
    }
    pose_place(pose);
    pose_move(pose);
}

Pose *pose_create(Scope *scope, const Skeleton *skeleton) {
    Pose *pose = NEW(scope, Pose, 1);
    *pose = (Pose){.skeleton = skeleton,
                   .q = COPY(scope, double, skeleton->rest, skeleton->dof_count),
                   .speed = NEW(scope, double, skeleton->dof_count),
                   .coordinates = NEW(scope, Jet, skeleton->body->coordinate_names.count),
                   .frames = NEW(scope, Frame, skeleton->bone_count),
                   .axes = NEW(scope, Spatial, skeleton->mobility_count),
                   .amounts = NEW(scope, Jet, skeleton->mobility_count),
                   .motions = NEW(scope, Spatial, skeleton->mobility_count),
                   .velocities = NEW(scope, Spatial, skeleton->bone_count),
                   .biases = NEW(scope, Spatial, skeleton->bone_count)};
    pose->frames[GROUND] = FRAME_IDENTITY;
    pose_place(pose); // for the coordinates
    for (int b = 1; b < skeleton->bone_count; b++)
        place_bone(pose, b); // the only time that fixed bones are placed
    return pose;
}
