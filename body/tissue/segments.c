#include "body/tissue/segments.h"

// A limb begins at a bone that is longer than a clavicle and lies off the midline. In metres.
static const double LONG_BONE = 0.19, OFF_MIDLINE = 0.03, SHOULDER_OFFSET = 0.13;
static const double ARM_OUT = 40 * DEGREE, LEG_OUT = 11 * DEGREE, ELBOW = 55 * DEGREE, KNEE = 12 * DEGREE;
enum { TRIALS = 90 };

static bool is_long(const Skeleton *skeleton, int bone) {
    const Frame *rest = skeleton->rest_frames;
    for (int b = bone + 1; b < skeleton->bone_count; b++)
        if (skeleton->body->bones[b].parent == bone &&
            vec_distance(rest[b].origin, rest[bone].origin) > LONG_BONE)
            return true;
    return false;
}

// The free coordinate that turns a bone most widely on its parent, or -1.
static int hinge_of(const Skeleton *skeleton, int bone) {
    int widest = -1;
    double most = 0;
    for (int i = 0; bone >= 0 && i < skeleton->links[bone].mobility_count; i++) {
        int dof = skeleton->mobilities[skeleton->links[bone].first_mobility + i].dof;
        const Coordinate *c = skeleton_coordinate(skeleton, dof);
        if (!c->slides && c->high - c->low > most) {
            most = c->high - c->low;
            widest = dof;
        }
    }
    return widest;
}

static Vec3 upper_direction(const Pose *pose, const Extremity *limb) {
    return vec_unit(vec_sub(pose->frames[limb->bones[1]].origin, pose->frames[limb->bones[0]].origin));
}

static Vec3 lower_direction(const Pose *pose, const Extremity *limb) {
    const Frame *lower = &pose->frames[limb->bones[1]];
    Vec3 end = limb->bones[2] >= 0 ? pose->frames[limb->bones[2]].origin
                                   : frame_apply(lower, pose->skeleton->body->bones[limb->bones[1]].centre);
    return vec_unit(vec_sub(end, lower->origin));
}

// The way, 1 or -1, in which a hinge has more room.
static double bending_sign(const Coordinate *hinge) {
    return hinge->low + hinge->high < 0 ? -1 : 1;
}

// Elbows bend forward and knees back. If there is no telling, shoulders are wider than hips.
static bool is_arm(Pose *pose, const Extremity *limb, double middle) {
    const Skeleton *skeleton = pose->skeleton;
    int dof = hinge_of(skeleton, limb->bones[1]);
    const Coordinate *hinge = dof < 0 ? NULL : skeleton_coordinate(skeleton, dof);
    if (!hinge || fabs(hinge->low + hinge->high) < 30 * DEGREE)
        return fabs(skeleton->rest_frames[limb->bones[0]].origin.z - middle) > SHOULDER_OFFSET;
    pose_set(pose, skeleton->rest, NULL);
    pose->q[dof] = bending_sign(hinge) * ELBOW;
    pose_place(pose);
    return lower_direction(pose, limb).x > 0;
}

static int head_bone(const Body *body) {
    int gazing = body_head(body);
    return body->eye_names.count ? body->eyes[0].bone : gazing >= 0 ? body->effectors[gazing].bone : -1;
}

Segments segments_find(Scope *scope, const Skeleton *skeleton) {
    const Body *body = skeleton->body;
    const Frame *rest = skeleton->rest_frames;
    int count = skeleton->bone_count, head = head_bone(body);
    Segments s = {.part = NEW(scope, Part, count), .limb = NEW(scope, int, count)};
    if (count > 1 && !is_long(skeleton, 1))
        s.middle = rest[1].origin.z;
    s.limb[GROUND] = -1;
    for (int b = 1; b < count; b++) {
        int parent = body->bones[b].parent;
        double offset = rest[b].origin.z - s.middle;
        s.part[b] = s.part[parent];
        s.limb[b] = s.limb[parent];
        if (s.limb[b] >= 0) {
            int level = (int)s.part[b] - PART_UPPER, *bones = s.limbs[s.limb[b]].bones;
            if (s.part[b] == PART_END || vec_distance(rest[b].origin, rest[bones[level]].origin) <= LONG_BONE)
                continue;
            s.part[b]++;
            if (bones[level + 1] < 0 || body->bones[b].mass > 4 * body->bones[bones[level + 1]].mass)
                bones[level + 1] = b;
        } else if (b == head) {
            s.part[b] = PART_HEAD;
        } else if (fabs(offset) > OFF_MIDLINE && is_long(skeleton, b)) {
            s.part[b] = PART_UPPER;
            s.limb[b] = s.limb_count;
            *APPEND(scope, s.limbs, s.limb_count) = (Extremity){{b, -1, -1}, .side = offset < 0 ? -1 : 1};
        }
    }
    Pose *pose = pose_create(scope, skeleton);
    for (int i = 0; i < s.limb_count; i++)
        s.limbs[i].arm = is_arm(pose, &s.limbs[i], s.middle);
    return s;
}

// Of the joints between the limb and the midline, sets the one coordinate that best points the limb out
// and least shifts its root.
static void abduct(Pose *pose, const Extremity *limb, double middle) {
    const Skeleton *skeleton = pose->skeleton;
    double out = limb->arm ? ARM_OUT : LEG_OUT, best_value = 0;
    Vec3 wanted = {0, -cos(out), limb->side * sin(out)};
    pose_place(pose);
    double least = vec_angle(upper_direction(pose, limb), wanted);
    Vec3 joint = pose->frames[limb->bones[0]].origin;
    int best = -1;
    for (int m = skeleton->links[limb->bones[0]].last_mobility;
         m >= 0 && fabs(skeleton->rest_frames[skeleton->mobilities[m].bone].origin.z - middle) > OFF_MIDLINE;
         m = skeleton->mobilities[m].parent) {
        int dof = skeleton->mobilities[m].dof;
        const Coordinate *c = skeleton_coordinate(skeleton, dof);
        double was = pose->q[dof];
        for (int i = -TRIALS; i <= TRIALS && !c->slides; i++) {
            pose->q[dof] = clamp(was + i * DEGREE, c->low, c->high);
            pose_place(pose);
            double cost = vec_angle(upper_direction(pose, limb), wanted) + 0.1 * fabs(pose->q[dof] - was) +
                          3 * vec_distance(pose->frames[limb->bones[0]].origin, joint);
            if (cost < least - 0.01 * (best != dof)) {
                least = cost;
                best = dof;
                best_value = pose->q[dof];
            }
        }
        pose->q[dof] = was;
    }
    if (best >= 0)
        pose->q[best] = best_value;
}

Pose *spread_pose(Scope *scope, const Skeleton *skeleton, const Segments *segments) {
    Pose *pose = pose_create(scope, skeleton);
    for (const Extremity *limb = segments->limbs; limb < segments->limbs + segments->limb_count; limb++) {
        abduct(pose, limb, segments->middle);
        int dof = hinge_of(skeleton, limb->bones[1]);
        if (dof < 0)
            continue;
        const Coordinate *hinge = skeleton_coordinate(skeleton, dof);
        pose->q[dof] = clamp(bending_sign(hinge) * (limb->arm ? ELBOW : KNEE), hinge->low, hinge->high);
    }
    pose_place(pose);
    pose_move(pose);
    return pose;
}
