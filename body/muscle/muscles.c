#include "body/muscle/muscles.h"

// Moment arms serve only for estimates here, so they may be this many seconds old, as long as no dof
// has moved this far since.
static const double ARM_REFRESH_PERIOD = 0.25, ARM_REFRESH_TRAVEL = 0.15;

Paths *paths_create(Scope *scope, const Musculature *musculature) {
    Paths *paths = NEW(scope, Paths, 1);
    *paths = (Paths){.musculature = musculature,
                     .length = NEW(scope, float, lane_padded(musculature->cord_count)),
                     .speed = NEW(scope, float, lane_padded(musculature->cord_count)),
                     .bones = NEW(scope, BoneQuads, musculature->skeleton->bone_count),
                     .points = NEW(scope, Quad, musculature->segment_count),
                     .directions = NEW(scope, Quad, musculature->segment_count),
                     .per_length = NEW(scope, float, musculature->segment_count),
                     .stretches = NEW(scope, Stretch, musculature->most_stretches),
                     .slips = NEW(scope, Slip, musculature->most_slips),
                     .stretch_cords = NEW(scope, int, musculature->most_stretches),
                     .slip_cords = NEW(scope, int, musculature->most_slips)};
    return paths;
}

// Returns how fast it lengthens the path.
static double keep_stretch(Paths *paths, const Pose *pose, Stretch stretch, int cord) {
    paths->stretch_cords[paths->stretch_count] = cord;
    paths->stretches[paths->stretch_count++] = stretch;
    return spatial_dot(stretch.wrench,
                       spatial_step(pose->velocities[stretch.to], pose->velocities[stretch.from], -1));
}

// Adds each detour to the straight segment that has been measured already.
static void measure_bends(Paths *paths, const Pose *pose) {
    const Musculature *musculature = paths->musculature;
    Frame frame = FRAME_IDENTITY;
    for (int b = 0; b < musculature->bend_count; b++) {
        const Bend *bend = &musculature->bends[b];
        const Wrap *wrap = bend->obstacle.wrap;
        if (!b || wrap != bend[-1].obstacle.wrap)
            frame = frame_mul(pose->frames[wrap->bone], wrap->frame);
        Vec3 ends[2] = {bend->ends[0], bend->ends[1]}, points[2] = {0};
        for (int i = 0; i < 2; i++)
            if (bend->bones[i] != wrap->bone)
                ends[i] =
                    frame_unapply(&frame, points[i] = frame_apply(&pose->frames[bend->bones[i]], ends[i]));
        Detour detour;
        if (!wrap_detour(&bend->obstacle, ends, &detour, NULL))
            continue;
        paths->length[bend->cord] += (float)detour.excess;
        for (int i = 0; i < 2; i++)
            if (bend->bones[i] != wrap->bone) {
                Spatial wrench = wrench_at(points[i], mat_apply(&frame.rotation, detour.slopes[i]));
                paths->speed[bend->cord] += (float)keep_stretch(
                    paths, pose, (Stretch){wrap->bone, bend->bones[i], wrench}, bend->cord);
            }
    }
}

static void measure_routed(Paths *paths, const Pose *pose) {
    const Musculature *musculature = paths->musculature;
    for (int r = 0; r < musculature->routed_count; r++) {
        int cord = musculature->routed[r];
        Trace trace;
        path_trace(&musculature->hills[cord].muscle->path, pose, &trace, NULL);
        double speed = 0;
        for (int s = 0; s < trace.stretch_count; s++)
            speed += keep_stretch(paths, pose, trace.stretches[s], cord);
        for (const Slip *slip = trace.slips; slip < trace.slips + trace.slip_count; slip++) {
            speed += slip->slope * pose->speed[slip->dof];
            paths->slip_cords[paths->slip_count] = cord;
            paths->slips[paths->slip_count++] = *slip;
        }
        paths->length[cord] = (float)trace.length;
        paths->speed[cord] = (float)speed;
    }
}

void paths_update(Paths *paths, const Pose *pose) {
    int count = pose->skeleton->bone_count;
    paths->origin = pose->frames[count / 2].origin;
    for (int b = 0; b < count; b++) {
        const Frame *frame = &pose->frames[b];
        paths->bones[b] = (BoneQuads){
            to_quad(frame->rotation.x),           to_quad(frame->rotation.y),
            to_quad(frame->rotation.z),           to_quad(vec_sub(frame->origin, paths->origin)),
            to_quad(pose->velocities[b].angular), to_quad(velocity_at(pose->velocities[b], paths->origin))};
    }
    PICK_KERNEL(measure_segments)(paths);
    paths->stretch_count = paths->slip_count = 0;
    measure_bends(paths, pose);
    measure_routed(paths, pose);
}

Muscles *muscles_create(Scope *scope, const Musculature *musculature) {
    const Skeleton *skeleton = musculature->skeleton;
    int padded = lane_padded(musculature->cord_count);
    Muscles *muscles = NEW(scope, Muscles, 1);
    *muscles = (Muscles){.paths = paths_create(scope, musculature),
                         .excitation = NEW(scope, float, padded),
                         .activation = NEW(scope, float, padded),
                         .force = NEW(scope, float, padded),
                         .span = NEW(scope, float, padded),
                         .span_speed = NEW(scope, float, padded),
                         .slope = NEW(scope, float, padded),
                         .springing = NEW(scope, float, padded),
                         .wrenches = NEW(scope, Quad, 2 * skeleton->bone_count),
                         .block_arms = NEW(scope, Lanes, musculature->block_dof_count),
                         .damping = NEW(scope, Lanes, skeleton->dof_count),
                         .arms = NEW(scope, double, musculature->arm_start[musculature->cord_count]),
                         .scratch = NEW(scope, double, skeleton->dof_count)};
    return muscles;
}

static double refresh_arms(Muscles *muscles, const Pose *pose, int cord) {
    const Musculature *musculature = muscles->paths->musculature;
    double length = musculature_measure(musculature, pose, cord, muscles->scratch, muscles->arms);
    for (int k = musculature->arm_start[cord]; k < musculature->arm_start[cord + 1]; k++)
        muscles->block_arms[musculature->arm_slot[k]][cord % LANES] = (float)muscles->arms[k];
    return length;
}

void muscles_settle(Muscles *muscles, const Pose *pose) {
    const Musculature *musculature = muscles->paths->musculature;
    for (int c = 0; c < musculature->cord_count; c++) {
        const Hill *hill = &musculature->hills[c];
        const HillBlock *block = &musculature->blocks[c / LANES];
        double activation = fminf(fmaxf(muscles->excitation[c], block->least_activation[c % LANES]),
                                  block->most_activation[c % LANES]);
        muscles->activation[c] = (float)activation;
        muscles->span[c] = (float)hill_settle(hill, refresh_arms(muscles, pose, c), 0, activation, true).span;
        muscles->span_speed[c] = 0;
    }
    muscles->refresh_due = 0;
    muscles->next_refresh = 0;
}

static void add_pulls(const Muscles *muscles, Loads *loads) {
    const Paths *paths = muscles->paths;
    const Musculature *musculature = paths->musculature;
    for (int b = 1; b < musculature->skeleton->bone_count; b++) {
        Quad moment = muscles->wrenches[2 * b], force = muscles->wrenches[2 * b + 1];
        Spatial wrench = wrench_at(paths->origin, vec3(force[0], force[1], force[2]));
        wrench.angular = vec_add(wrench.angular, vec3(moment[0], moment[1], moment[2]));
        loads->wrenches[b] = spatial_add(loads->wrenches[b], wrench);
    }
    for (int s = 0; s < paths->stretch_count; s++) {
        const Stretch *stretch = &paths->stretches[s];
        double force = muscles->force[paths->stretch_cords[s]];
        loads->wrenches[stretch->from] = spatial_step(loads->wrenches[stretch->from], stretch->wrench, force);
        loads->wrenches[stretch->to] = spatial_step(loads->wrenches[stretch->to], stretch->wrench, -force);
    }
    for (int k = 0; k < paths->slip_count; k++)
        loads->torques[paths->slips[k].dof] -= muscles->force[paths->slip_cords[k]] * paths->slips[k].slope;
}

void muscles_refresh_arms(Muscles *muscles, const Pose *pose, double elapsed) {
    int count = muscles->paths->musculature->cord_count;
    double fastest = ARM_REFRESH_TRAVEL / ARM_REFRESH_PERIOD;
    for (int d = 0; d < pose->skeleton->dof_count; d++)
        fastest = fabs(pose->speed[d]) > fastest ? fabs(pose->speed[d]) : fastest;
    muscles->refresh_due += count * fmin(1, elapsed * fastest / ARM_REFRESH_TRAVEL);
    for (; muscles->refresh_due >= 1; muscles->refresh_due--) {
        refresh_arms(muscles, pose, muscles->next_refresh);
        muscles->next_refresh = (muscles->next_refresh + 1) % count;
    }
}

void muscles_step(Muscles *muscles, const Pose *pose, double timestep, Loads *loads) {
    paths_update(muscles->paths, pose);
    PICK_KERNEL(contract_fibres)(muscles, (float)timestep);
    PICK_KERNEL(pull_segments)(muscles, loads);
    add_pulls(muscles, loads);
}
