// The bones' motion as BVH, in metres. Every joint has position channels, since some joints slide.
#include "tools/scene/scene.h"

#include <string.h>

// Writes a bone and all below it, and lists them in the order of their channels.
static void write_joint(const Scene *scene, FILE *out, int bone, int depth, int *order, int *count) {
    const Body *body = scene->model->body;
    Vec3 offset = scene_local(scene, 0, bone).origin;
    fprintf(out, "%*s%s ", depth, "", depth ? "JOINT" : "ROOT");
    for (const char *c = body->bones[bone].name; *c; c++) // a name is one word here
        fputc(strchr(" {}", *c) ? '_' : *c, out);
    fprintf(out, "\n%*s{\n%*s OFFSET %.6f %.6f %.6f\n", depth, "", depth, "", offset.x, offset.y, offset.z);
    fprintf(out, "%*s CHANNELS 6 Xposition Yposition Zposition Xrotation Yrotation Zrotation\n", depth, "");
    int first = *count;
    order[(*count)++] = bone;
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

Output *scene_write_bvh(const Scene *scene, const char *path) {
    Output *output = output_open(scene->scope, path);
    FILE *out = output->stream;
    int *order = NEW(scene->scope, int, scene->model->skeleton->bone_count), count = 0;
    int frames = (scene->moments_seen - 1) / scene->stride + 1; // BVH's frames are evenly spaced
    fputs("HIERARCHY\n", out);
    write_joint(scene, out, GROUND, 0, order, &count);
    fprintf(out, "MOTION\nFrames: %d\nFrame Time: %g\n", frames, scene->stride * CONTROL_PERIOD);
    for (int f = 0; f < frames; f++)
        for (int i = 0; i < count; i++) {
            Frame local = scene_local(scene, f, order[i]);
            Vec3 angles = vec_scale(rotation_to_xyz(local.rotation), 1 / DEGREE);
            fprintf(out, "%.5f %.5f %.5f %.3f %.3f %.3f%c", local.origin.x, local.origin.y, local.origin.z,
                    angles.x, angles.y, angles.z, i + 1 < count ? ' ' : '\n');
        }
    output_finish(scene->scope, output);
    return output;
}
