// The bones' motion as BVH, in metres. Some readers add a joint's position channels to its offset, and others
// put them in its place. So a joint has either an offset or, if it slides, position channels, and never both.
#include "tools/scene/scene.h"

#include <string.h>

static bool slides(const Scene *scene, int bone) {
    for (int f = 1; f < scene->frame_count; f++)
        if (vec_distance(scene_local(scene, f, bone).origin, scene_local(scene, 0, bone).origin) > 1e-5)
            return true;
    return false;
}

typedef struct {
    int bone;
    bool has_position;
} Channels;

// Writes a bone and all below it, and lists them in the order of their channels.
static void write_joint(const Scene *scene, FILE *out, int bone, int depth, Channels *order, int *count) {
    const Body *body = scene->model->body;
    bool has_position = bone == GROUND || slides(scene, bone);
    Vec3 offset = has_position ? vec3(0, 0, 0) : scene_local(scene, 0, bone).origin;
    fprintf(out, "%*s%s ", depth, "", depth ? "JOINT" : "ROOT");
    for (const char *c = body->bones[bone].name; *c; c++) // a name is one word here
        fputc(strchr(" {}", *c) ? '_' : *c, out);
    fprintf(out, "\n%*s{\n%*s OFFSET %.6f %.6f %.6f\n", depth, "", depth, "", offset.x, offset.y, offset.z);
    fprintf(out, "%*s CHANNELS %s Xrotation Yrotation Zrotation\n", depth, "",
            has_position ? "6 Xposition Yposition Zposition" : "3");
    int first = *count;
    order[(*count)++] = (Channels){bone, has_position};
    for (int child = bone + 1; child < body->bone_names.count; child++)
        if (body->bones[child].parent == bone)
            write_joint(scene, out, child, depth + 1, order, count);
    Vec3 tip =
        vec_length(body->bones[bone].centre) > 0 ? vec_scale(body->bones[bone].centre, 2) : vec3(0, 0.02, 0);
    if (*count == first + 1)
        fprintf(out, "%*s End Site\n%*s {\n%*s  OFFSET %.6f %.6f %.6f\n%*s }\n", depth, "", depth, "", depth,
                "", tip.x, tip.y, tip.z, depth, "");
    fprintf(out, "%*s}\n", depth, "");
}

void scene_write_bvh(const Scene *scene, FILE *out) {
    Channels *order = NEW(scene->scope, Channels, scene->model->skeleton->bone_count);
    int count = 0;
    int frames = scene_even_frames(scene);
    fputs("HIERARCHY\n", out);
    write_joint(scene, out, GROUND, 0, order, &count);
    fprintf(out, "MOTION\nFrames: %d\nFrame Time: %g\n", frames, scene->stride * CONTROL_PERIOD);
    for (int f = 0; f < frames; f++)
        for (int i = 0; i < count; i++) {
            Frame local = scene_local(scene, f, order[i].bone);
            Vec3 angles = vec_scale(rotation_to_xyz(local.rotation), 1 / DEGREE);
            if (order[i].has_position)
                fprintf(out, "%.5f %.5f %.5f ", local.origin.x, local.origin.y, local.origin.z);
            fprintf(out, "%.3f %.3f %.3f%c", angles.x, angles.y, angles.z, i + 1 < count ? ' ' : '\n');
        }
}
