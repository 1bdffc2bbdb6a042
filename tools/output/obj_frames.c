#include "tools/output/obj_frames.h"

enum { LONGEST_FACE = 40 };

struct ObjFrames {
    Results *results;
    int vertex_count, count;
    Bytes faces; // the same text in every frame
};

static void write_vertices(Output *output, const Vec3 *vertices, int count) {
    output_stamp(output, "# ", "\n");
    for (int v = 0; v < count; v++)
        fprintf(output->stream, "v %.6f %.6f %.6f\n", vertices[v].x, vertices[v].y, vertices[v].z);
}

void obj_write(Output *output, const Mesh *mesh) {
    write_vertices(output, mesh->vertices, mesh->vertex_count);
    for (const Triangle *t = mesh->triangles; t < mesh->triangles + mesh->triangle_count; t++)
        fprintf(output->stream, "f %d %d %d\n", t->corners[0] + 1, t->corners[1] + 1, t->corners[2] + 1);
}

ObjFrames *obj_frames_open(Results *results, const Mesh *mesh) {
    Scope *scope = results->scope;
    ObjFrames *frames = NEW(scope, ObjFrames, 1);
    *frames = (ObjFrames){.results = results,
                          .vertex_count = mesh->vertex_count,
                          .faces = {NEW(scope, char, LONGEST_FACE *(size_t)mesh->triangle_count), 0}};
    folder_prepare(scope, path_join(scope, results->folder, "skin"));
    for (int t = 0; t < mesh->triangle_count; t++) {
        const int *c = mesh->triangles[t].corners;
        frames->faces.size += (size_t)snprintf(frames->faces.data + frames->faces.size, LONGEST_FACE,
                                               "f %d %d %d\n", c[0] + 1, c[1] + 1, c[2] + 1);
    }
    return frames;
}

void obj_frames_add(ObjFrames *frames, const Vec3 *vertices) {
    Scope *scope = frames->results->scope;
    Output *output = results_add(frames->results, scope_format(scope, "skin/%05d.obj", frames->count++));
    write_vertices(output, vertices, frames->vertex_count);
    fwrite(frames->faces.data, 1, frames->faces.size, output->stream);
    output_finish(scope, output);
}
