#include "tools/output/obj_frames.h"

#include "tools/output/tables.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { DIGITS = 5, LONGEST_FACE = 40 };

struct ObjFrames {
    Scope *scope;
    const char *folder;
    int vertex_count, count;
    Bytes faces; // the same text in every frame
    Output **drafts;
};

static void remove_if_empty(void *folder) {
    rmdir(folder);
}

ObjFrames *obj_frames_open(Scope *scope, const char *run_folder, const Mesh *mesh) {
    ObjFrames *frames = NEW(scope, ObjFrames, 1);
    *frames = (ObjFrames){.scope = scope,
                          .folder = path_join(scope, run_folder, "skin"),
                          .vertex_count = mesh->vertex_count,
                          .faces = {NEW(scope, char, LONGEST_FACE *(size_t)mesh->triangle_count), 0}};
    prepare_folder(scope, frames->folder);
    scope_defer(scope, remove_if_empty, (void *)frames->folder);
    for (int t = 0; t < mesh->triangle_count; t++) {
        const int *c = mesh->triangles[t].corners;
        frames->faces.size += (size_t)snprintf(frames->faces.data + frames->faces.size, LONGEST_FACE,
                                               "f %d %d %d\n", c[0] + 1, c[1] + 1, c[2] + 1);
    }
    return frames;
}

void obj_frames_add(ObjFrames *frames, const Vec3 *vertices) {
    Scope *scope = frames->scope;
    Output *output =
        output_open(scope, scope_format(scope, "%s/%0*d.obj", frames->folder, DIGITS, frames->count));
    for (int v = 0; v < frames->vertex_count; v++)
        fprintf(output->stream, "v %.6f %.6f %.6f\n", vertices[v].x, vertices[v].y, vertices[v].z);
    fwrite(frames->faces.data, 1, frames->faces.size, output->stream);
    output_finish(scope, output);
    *APPEND(scope, frames->drafts, frames->count) = output;
}

static void remove_from(const char *folder, long first) {
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        size_t digits = strspn(entry->d_name, "0123456789");
        if (digits >= DIGITS && !strcmp(entry->d_name + digits, ".obj") &&
            strtol(entry->d_name, NULL, 10) >= first)
            unlinkat(dirfd(listing), entry->d_name, 0);
    }
    if (listing)
        closedir(listing);
}

void obj_frames_commit(ObjFrames *frames) {
    for (int i = 0; i < frames->count; i++)
        output_commit(frames->scope, frames->drafts[i]);
    remove_from(frames->folder, frames->count);
}

void obj_frames_remove(Scope *scope, const char *run_folder) {
    const char *folder = path_join(scope, run_folder, "skin");
    if (!folder_exists(folder))
        return;
    prepare_folder(scope, folder);
    remove_from(folder, 0);
    rmdir(folder);
}
