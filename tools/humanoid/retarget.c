#include "tools/humanoid/retarget.h"

static const double MOST_DROP = 0.15; // of a leg, by which the hips come down to let a foot reach

static Vec3 joint_at(const Rig *rig, int joint) {
    return rig->nodes[rig->joints[joint]].world.shift;
}

static Vec3 nearest_axis(Vec3 v) {
    int axis = fabs(v.x) > fmax(fabs(v.y), fabs(v.z)) ? 0 : fabs(v.y) > fabs(v.z) ? 1 : 2;
    return vec_scale(vec_axis(axis), copysign(1, vec_at(v, axis)));
}

// Takes the rig's axes to the humanoid's: a VRM 0 faces the other way, and some have z up.
static Quat find_facing(const Rig *rig) {
    Vec3 up = nearest_axis(vec_sub(joint_at(rig, JOINT_UPPER_LEG), joint_at(rig, JOINT_FOOT))),
         across = vec_sub(joint_at(rig, JOINT_UPPER_LEG), joint_at(rig, JOINT_UPPER_LEG + SIDE_JOINTS)),
         ahead = vec_unit(vec_cross(across, up));
    return quat_inverse(rotation_to_quat((Mat3){vec_cross(up, ahead), up, ahead}));
}

static double leg_length(Vec3 hip, Vec3 knee, Vec3 ankle) {
    return vec_distance(hip, knee) + vec_distance(knee, ankle);
}

// The rig may rest in an A-pose, or with bent limbs. Its hand keeps its angle to its forearm.
static void find_rest_turns(Retarget *self, Quat facing) {
    const Rig *rig = self->rig;
    Quat straighten = QUAT_IDENTITY;
    for (int j = 0; j < HUMANOID_JOINTS; j++) {
        HumanoidJoint kind = humanoid_kind(j);
        if (kind != JOINT_LOWER_ARM && kind != JOINT_HAND && kind != JOINT_LOWER_LEG)
            straighten = QUAT_IDENTITY;
        if (kind == JOINT_UPPER_ARM || kind == JOINT_LOWER_ARM || kind == JOINT_UPPER_LEG ||
            kind == JOINT_LOWER_LEG)
            straighten = quat_mul(quat_between(quat_apply(quat_mul(straighten, facing),
                                                          vec_sub(joint_at(rig, j + 1), joint_at(rig, j))),
                                               self->humanoid.offsets[j + 1]),
                                  straighten);
        if (rig->joints[j] >= 0)
            self->from_rest[j] =
                quat_mul(quat_mul(straighten, facing), rig->nodes[rig->joints[j]].world.turn);
    }
}

// Both stand on the plane of their origins, unless the rig's feet are far from it.
Retarget retarget_create(Scope *scope, const Rig *rig, const Model *model) {
    Retarget self = {rig, humanoid_create(model->skeleton), .world = NEW(scope, Rigid, rig->node_count)};
    Rigid own[HUMANOID_JOINTS];
    Quat facing = find_facing(rig);
    double leg =
        leg_length(joint_at(rig, JOINT_UPPER_LEG), joint_at(rig, JOINT_LOWER_LEG), joint_at(rig, JOINT_FOOT));
    humanoid_place(&self.humanoid, NULL, own);
    self.size =
        leg_length(own[JOINT_UPPER_LEG].shift, own[JOINT_LOWER_LEG].shift, own[JOINT_FOOT].shift) / leg;
    find_rest_turns(&self, facing);
    self.hips = quat_apply(facing, vec_sub(joint_at(rig, JOINT_HIPS),
                                           vec_lerp(joint_at(rig, JOINT_UPPER_LEG),
                                                    joint_at(rig, JOINT_UPPER_LEG + SIDE_JOINTS), 0.5)));
    double height = quat_apply(facing, joint_at(rig, JOINT_FOOT)).y;
    self.rise = height > 0 && height < leg / 2 ? height - own[JOINT_FOOT].shift.y / self.size : 0;
    for (int side = 0; side < 2; side++) {
        int foot = JOINT_FOOT + side * SIDE_JOINTS;
        Vec3 usual = vec_scale(self.humanoid.offsets[foot + 1], 1 / self.size),
             toes = rig->joints[foot + 1] < 0
                        ? vec_step(usual, vec_axis(1), -self.rise)
                        : quat_apply(facing, vec_sub(joint_at(rig, foot + 1), joint_at(rig, foot)));
        self.ankles[side] = vec_scale(toes, -1);
        self.toes[side] = vec_step(vec_sub(toes, usual), vec_axis(1), self.rise);
    }
    return self;
}

// Nodes that are no joints keep their rest in their parents.
static void place_nodes(Retarget *self, const Quat turns[HUMANOID_JOINTS], Vec3 hips) {
    const Rig *rig = self->rig;
    for (int i = 0; i < rig->node_count; i++) {
        int n = rig->order[i], parent = rig->nodes[n].parent;
        self->world[n] =
            parent < 0 ? rig->nodes[n].world
                       : rigid_mul(rigid_mul(self->world[parent], rigid_inverse(rig->nodes[parent].world)),
                                   rig->nodes[n].world);
        for (int j = 0; j < HUMANOID_JOINTS; j++)
            if (rig->joints[j] == n)
                self->world[n] = (Rigid){turns[j], j ? self->world[n].shift : hips};
    }
}

// The knee keeps its axis. `at` has the hip, the knee and the ankle as they are, and `turns` the first two's.
static void bend_leg(const Vec3 at[3], Vec3 ankle, Vec3 axis, Quat turns[2]) {
    double thigh = vec_distance(at[0], at[1]), shank = vec_distance(at[1], at[2]),
           span = clamp(vec_distance(at[0], ankle), fabs(thigh - shank) + 1e-9, thigh + shank),
           along = (span + (thigh * thigh - shank * shank) / span) / 2;
    Vec3 down = vec_unit(vec_sub(ankle, at[0])),
         knee = vec_step(vec_step(at[0], down, along), vec_unit(vec_cross(down, axis)),
                         sqrt(fmax(0, thigh * thigh - along * along)));
    turns[0] = quat_mul(quat_between(vec_sub(at[1], at[0]), vec_sub(knee, at[0])), turns[0]);
    turns[1] = quat_mul(quat_between(vec_sub(at[2], at[1]), vec_sub(ankle, knee)), turns[1]);
}

// The toes stay flat while a heel rises, so the rig's foot is placed from them.
static void plant_feet(Retarget *self, const Rigid *own, Quat turns[HUMANOID_JOINTS], Vec3 *hips) {
    Vec3 at[2][3], ankles[2];
    double drop = 0;
    for (int side = 0; side < 2; side++) {
        int top = JOINT_UPPER_LEG + side * SIDE_JOINTS;
        const Rigid *foot = &own[top + 2], *toes = foot + 1;
        for (int i = 0; i < 3; i++)
            at[side][i] = self->world[self->rig->joints[top + i]].shift;
        ankles[side] =
            vec_add(vec_step(quat_apply(toes->turn, self->toes[side]), toes->shift, 1 / self->size),
                    quat_apply(foot->turn, self->ankles[side]));
        Vec3 way = vec_sub(at[side][0], ankles[side]);
        double length = leg_length(at[side][0], at[side][1], at[side][2]);
        drop = fmax(drop, fmin(MOST_DROP * length,
                               way.y - sqrt(fmax(0, length * length - way.x * way.x - way.z * way.z))));
    }
    hips->y -= drop;
    for (int side = 0; side < 2; side++) {
        int top = JOINT_UPPER_LEG + side * SIDE_JOINTS;
        bend_leg(at[side], vec_step(ankles[side], vec_axis(1), drop), quat_apply(own[top].turn, vec_axis(0)),
                 &turns[top]);
    }
}

void retarget_pose(Retarget *self, const HumanoidPose *pose, HumanoidPose *out) {
    const Rig *rig = self->rig;
    Rigid own[HUMANOID_JOINTS];
    Quat turns[HUMANOID_JOINTS];
    humanoid_place(&self->humanoid, pose, own);
    for (int j = 0; j < HUMANOID_JOINTS; j++)
        turns[j] = quat_mul(own[j].turn, self->from_rest[j]);
    Vec3 between = vec_lerp(own[JOINT_UPPER_LEG].shift, own[JOINT_UPPER_LEG + SIDE_JOINTS].shift, 0.5),
         hips = vec_step(vec_step(quat_apply(own[JOINT_HIPS].turn, self->hips), between, 1 / self->size),
                         vec_axis(1), self->rise);
    place_nodes(self, turns, hips);
    plant_feet(self, own, turns, &hips);
    place_nodes(self, turns, hips);
    for (int j = 0; j < HUMANOID_JOINTS; j++) {
        int parent = rig->joints[j] < 0 ? -1 : rig->nodes[rig->joints[j]].parent;
        Rigid above = rigid_inverse(parent < 0 ? (Rigid){QUAT_IDENTITY, {0, 0, 0}} : self->world[parent]);
        out->turns[j] = quat_mul(above.turn, turns[j]);
        if (j == JOINT_HIPS)
            out->hips = vec_scale(rigid_apply(above, hips), parent < 0 ? 1 : 1 / rig->nodes[parent].scale);
    }
}
