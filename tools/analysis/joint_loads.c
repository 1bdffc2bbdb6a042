#include "tools/analysis/joint_loads.h"

#include <string.h>

JointLoads *joint_loads_create(Scope *scope, const Statics *statics, LoopSolver *loops) {
    const Skeleton *skeleton = statics->pose->skeleton;
    JointLoads *loads = NEW(scope, JointLoads, 1);
    *loads = (JointLoads){.statics = statics,
                          .loops = loops,
                          .borne = NEW(scope, Spatial, skeleton->bone_count),
                          .torques = NEW(scope, double, skeleton->dof_count),
                          .trace = NEW(scope, Trace, 1)};
    for (const Mobility *m = skeleton->mobilities; m < skeleton->mobilities + skeleton->mobility_count; m++)
        if (loads->root == GROUND &&
            skeleton->links[skeleton->body->bones[m->bone].parent].last_mobility < 0 &&
            skeleton_coordinate(skeleton, m->dof)->slides && statics->weights[m->dof] == 0)
            loads->root = m->bone;
    for (int b = 1; b < skeleton->bone_count; b++)
        if (skeleton->links[b].mobility_count && b != loads->root)
            *APPEND(scope, loads->bones, loads->count) = b;
    return loads;
}

static void add_cords(JointLoads *loads) {
    const Statics *statics = loads->statics;
    for (int c = 0; c < statics->musculature->cord_count; c++) {
        double force = statics->states[c].force;
        path_trace(&body_cord(statics->pose->skeleton->body, c)->path, statics->pose, loads->trace, NULL);
        for (const Stretch *s = loads->trace->stretches;
             s < loads->trace->stretches + loads->trace->stretch_count; s++) {
            loads->borne[s->from] = spatial_step(loads->borne[s->from], s->wrench, -force);
            loads->borne[s->to] = spatial_step(loads->borne[s->to], s->wrench, force);
        }
    }
}

// The loops give the torques that neither the muscles nor the reserves do.
static void add_loops(JointLoads *loads) {
    const Statics *statics = loads->statics;
    const Musculature *musculature = statics->musculature;
    const Body *body = musculature->skeleton->body;
    for (int d = 0; d < musculature->skeleton->dof_count; d++)
        loads->torques[d] = statics->needed[d] - statics->reserves[d];
    for (int m = 0; m < musculature->muscle_count; m++)
        for (int k = musculature->arm_start[m]; k < musculature->arm_start[m + 1]; k++)
            loads->torques[musculature->arm_dof[k]] -= statics->arms[k] * statics->states[m].force;
    const double *forces = loops_bear(loads->loops, loads->torques);
    for (const Loop *loop = body->loops; loop < body->loops + body->loop_names.count;
         loop += loops_in_block(body, loop))
        for (int turns = 0; turns <= loop->welds; turns++, forces += 3) {
            LoopBlock block = loop_block(statics->pose, loop, turns);
            for (int i = 0; i < 6; i++) {
                Spatial *borne = &loads->borne[block.bones[i / 3]];
                *borne = spatial_step(*borne, block.wrenches[i / 3][i % 3], -forces[i % 3]);
            }
        }
}

void joint_loads_find(JointLoads *loads) {
    const Skeleton *skeleton = loads->statics->pose->skeleton;
    memset(loads->borne, 0, sizeof(Spatial) * (size_t)skeleton->bone_count);
    add_cords(loads);
    if (loads->loops)
        add_loops(loads);
    for (int b = skeleton->bone_count - 1; b > 0; b--) {
        int parent = skeleton->body->bones[b].parent;
        loads->borne[parent] = spatial_add(loads->borne[parent], loads->borne[b]);
        if (skeleton->links[b].last_mobility >=
            0) // inverse dynamics has summed its wrenches up the tree already
            loads->borne[b] = spatial_add(loads->borne[b], loads->statics->dynamics->wrenches[b]);
    }
}

void joint_reaction(const JointLoads *loads, int bone, ReactionAxes axes, double values[6]) {
    const Pose *pose = loads->statics->pose;
    const Bone *own = &pose->skeleton->body->bones[bone];
    Spatial wrench = wrench_about(loads->borne[bone], frame_apply(&pose->frames[bone], own->in_bone.origin));
    const Mat3 *turn = &pose->frames[axes == AXES_BONE     ? bone
                                     : axes == AXES_PARENT ? own->parent
                                                           : GROUND]
                            .rotation;
    for (int i = 0; i < 6; i++)
        values[i] = vec_at(mat_unapply(turn, i < 3 ? wrench.linear : wrench.angular), i % 3);
}

// A planar model's joint bears what lies outside its plane.
static void keep_free_parts(const JointLoads *loads, double values[6]) {
    const Pose *pose = loads->statics->pose;
    const Link *link = &pose->skeleton->links[loads->root];
    double freedom[6] = {0};
    for (int m = link->first_mobility; m < link->first_mobility + link->mobility_count; m++) {
        bool turns = vec_length(pose->axes[m].angular) > 0;
        for (int i = 0; i < 3; i++)
            freedom[3 * turns + i] += square(vec_at(turns ? pose->axes[m].angular : pose->axes[m].linear, i));
    }
    for (int i = 0; i < 6 && link->mobility_count < 6; i++)
        values[i] = freedom[i] > 0.5 ? values[i] : 0;
}

// Heights count from the lowest bone, since a lab's floor need not lie at y = 0.
static double centre_height(const Pose *pose) {
    const Body *body = pose->skeleton->body;
    double moment = 0, lowest = INFINITY;
    for (int b = 1; b < body->bone_names.count; b++) {
        double height = frame_apply(&pose->frames[b], body->bones[b].centre).y;
        moment += body->bones[b].mass * height;
        lowest = fmin(lowest, height);
    }
    return moment / fmax(body_mass(body), 1e-9) - lowest;
}

void joint_loads_residual(JointLoads *loads, double values[6]) {
    const Statics *statics = loads->statics;
    joint_reaction(loads, loads->root, AXES_GROUND, values);
    keep_free_parts(loads, values);
    Vec3 load = {0};
    for (int b = 1; b < statics->pose->skeleton->bone_count; b++)
        load = vec_add(load, statics->external->wrenches[b].linear);
    double force = vec_length(vec_from(values)), moment = vec_length(vec_from(values + 3));
    Residuals *r = &loads->residuals;
    *r = (Residuals){fmax(r->peak_force, force),
                     fmax(r->peak_moment, moment),
                     r->force_squares + square(force),
                     r->moment_squares + square(moment),
                     fmax(r->peak_load, vec_length(load)),
                     r->heights + centre_height(statics->pose),
                     r->rows + 1,
                     force};
}
