// A clip as BVH, in metres and with Mixamo's names.
#include "tools/humanoid/clip.h"

// Each joint's middle angle is the one that stays farthest from a right angle.
static bool turns_about_x_first(int joint) {
    return humanoid_kind(joint) >= JOINT_UPPER_LEG;
}

static Vec3 angles_of(int joint, Quat turn) {
    Mat3 r = rotation_from_quat(turn);
    return turns_about_x_first(joint)
               ? rotation_to_xyz(r)
               : vec3(atan2(r.z.x, r.z.z), asin(clamp(-r.z.y, -1, 1)), atan2(r.x.y, r.y.y));
}

static void write_offset(FILE *out, int depth, Vec3 offset, double scale) {
    fprintf(out, "%*s{\n%*s OFFSET %.6f %.6f %.6f\n", depth, "", depth, "", scale * offset.x,
            scale * offset.y, scale * offset.z);
}

// Writes a joint and all below it, and lists them in the order of their channels.
static void write_joint(const Humanoid *humanoid, double scale, FILE *out, int joint, int depth, int *order,
                        int *count) {
    fprintf(out, "%*s%s %s\n", depth, "", joint ? "JOINT" : "ROOT", HUMANOID_NAMES[joint].mixamo);
    write_offset(out, depth, joint ? humanoid->offsets[joint] : vec3(0, 0, 0), scale);
    fprintf(out, "%*s CHANNELS %s %s Zrotation\n", depth, "", joint ? "3" : "6 Xposition Yposition Zposition",
            turns_about_x_first(joint) ? "Xrotation Yrotation" : "Yrotation Xrotation");
    int first = *count;
    order[(*count)++] = joint;
    for (int child = joint + 1; child < HUMANOID_JOINTS; child++)
        if (HUMANOID_NAMES[child].parent == joint)
            write_joint(humanoid, scale, out, child, depth + 1, order, count);
    if (*count == first + 1) {
        fprintf(out, "%*s End Site\n", depth, "");
        write_offset(out, depth + 1,
                     joint == JOINT_HEAD                  ? vec3(0, 0.16, 0)
                     : humanoid_kind(joint) == JOINT_TOES ? vec3(0, 0, 0.065)
                                                          : vec3(joint == JOINT_HAND ? 0.18 : -0.18, 0, 0),
                     scale);
        fprintf(out, "%*s }\n", depth, "");
    }
    fprintf(out, "%*s}\n", depth, "");
}

void clip_write_bvh(const Clip *clip, double period, FILE *out) {
    Humanoid humanoid = humanoid_create(clip->model->skeleton);
    int order[HUMANOID_JOINTS], count = 0;
    double angles[HUMANOID_JOINTS][3] = {0}; // they go on past a half turn, so that readers can interpolate
    fputs("HIERARCHY\n", out);
    write_joint(&humanoid, clip->scale, out, JOINT_HIPS, 0, order, &count);
    fprintf(out, "MOTION\nFrames: %d\nFrame Time: %g\n", clip->count, period);
    for (const HumanoidPose *pose = clip->poses; pose < clip->poses + clip->count; pose++) {
        Vec3 hips = vec_scale(pose->hips, clip->scale);
        fprintf(out, "%.5f %.5f %.5f", hips.x, hips.y, hips.z);
        for (int i = 0; i < count; i++) {
            Vec3 now = angles_of(order[i], pose->turns[order[i]]);
            for (int k = 0; k < 3; k++)
                fprintf(out, " %.3f", (angles[i][k] = angle_near(vec_at(now, k), angles[i][k])) / DEGREE);
        }
        fputc('\n', out);
    }
}
