// A surface's file is a line of text that gives the format and the body's hash, the arrays in the machine's
// byte order, and a checksum of all that.
#include "base/text.h"
#include "body/tissue/learned.h"

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SURFACE_MB = 2048 };
static const char MAGIC[] = "sinew surface ";

// One walk over the arrays serves both ways.
typedef struct {
    Scope *scope;
    const char *path;
    FILE *out; // NULL when reading
    uint64_t checksum;
    Bytes left;
} Transfer;

static void require(const Transfer *transfer, bool sound) {
    if (!sound)
        fail(transfer->scope, IN_FILE(transfer->path),
             "the file is damaged; make it again with sinew surface");
}

static void *pass(Transfer *transfer, void *items, long count, size_t size) {
    size_t bytes = (size_t)count * size;
    if (transfer->out) {
        fwrite(items, 1, bytes, transfer->out);
        transfer->checksum = hash_bytes(transfer->checksum, items, bytes);
        return items;
    }
    require(transfer, bytes <= transfer->left.size);
    transfer->left = (Bytes){transfer->left.data + bytes, transfer->left.size - bytes};
    return scope_copy(transfer->scope, transfer->left.data - bytes, (size_t)count, size);
}
#define PASS(transfer, items, count) ((items) = pass(transfer, items, count, sizeof *(items)))

static void pass_count(Transfer *transfer, int32_t *count, int least, int most) {
    *count = *(int32_t *)pass(transfer, count, 1, sizeof *count);
    require(transfer, *count >= least && *count <= most);
}

static bool is_below(int index, int count) {
    return index >= 0 && index < count;
}

static void pass_patch(Transfer *transfer, SkinPatch *patch, const Flesh *flesh) {
    pass_count(transfer, &patch->vertex_count, 1, flesh->skin.vertex_count);
    pass_count(transfer, &patch->component_count, 1, MOST_PATCH_COMPONENTS);
    pass_count(transfer, &patch->term_count, 1, MOST_PATCH_TERMS);
    PASS(transfer, patch->vertices, patch->vertex_count);
    PASS(transfer, patch->terms, patch->term_count);
    PASS(transfer, patch->coefficients, patch->term_count * patch->component_count);
    PASS(transfer, patch->components, (long)patch_blocks(patch) * PATCH_BLOCK * patch->component_count);
    for (int i = 0; i < patch->vertex_count; i++)
        require(transfer, is_below(patch->vertices[i], flesh->skin.vertex_count));
    for (int t = 1; t < patch->term_count; t++)
        require(transfer, is_below(patch->terms[t].parent, t) &&
                              is_below(patch->terms[t].input, surface_input_count(flesh->model)));
}

// Returns the bind pose's coordinates.
static double *pass_surface(Transfer *transfer, Surface *surface, Skinning *skinning, Flesh *flesh) {
    const Skeleton *skeleton = flesh->model->skeleton;
    Mesh *skin = &flesh->skin;
    double *q = pass(transfer, flesh->bind->q, skeleton->dof_count, sizeof *q);
    pass_count(transfer, &surface->tets, 0, INT32_MAX);
    pass_count(transfer, &skin->vertex_count, 1, MOST_MESH_VERTICES);
    pass_count(transfer, &skin->triangle_count, 1, 4 * MOST_MESH_VERTICES);
    pass_count(transfer, &surface->patch_count, 0, MOST_BONES);
    PASS(transfer, skin->vertices, skin->vertex_count);
    PASS(transfer, skin->triangles, skin->triangle_count);
    PASS(transfer, skinning->weights, skin->vertex_count);
    PASS(transfer, surface->scales, surface_input_count(flesh->model));
    for (int i = 0; i < 3 * skin->triangle_count; i++)
        require(transfer, is_below(skin->triangles[i / 3].corners[i % 3], skin->vertex_count));
    for (int i = 0; i < SKIN_BONES * skin->vertex_count; i++)
        require(transfer,
                is_below(skinning->weights[i / SKIN_BONES].bones[i % SKIN_BONES], skeleton->bone_count));
    if (!transfer->out)
        surface->patches = NEW(transfer->scope, SkinPatch, surface->patch_count);
    for (int p = 0; p < surface->patch_count; p++) {
        SkinPatch patch = surface->patches[p];
        pass_patch(transfer, transfer->out ? &patch : &surface->patches[p], flesh);
    }
    return q;
}

static char *title_of(Scope *scope, uint64_t hash) {
    return scope_format(scope, "%s%d body %016llx\n", MAGIC, SURFACE_FORMAT, (unsigned long long)hash);
}

void surface_write(Scope *scope, const Surface *surface, Output *output) {
    Transfer transfer = {scope, output->path, output->stream, HASH_START, {0}};
    Surface copy = *surface;
    Skinning skinning = *surface->skinning;
    Flesh flesh = *skinning.flesh;
    char *title = title_of(scope, flesh.model->hash);
    pass(&transfer, title, (long)strlen(title), 1);
    pass_surface(&transfer, &copy, &skinning, &flesh);
    fwrite(&transfer.checksum, sizeof transfer.checksum, 1, output->stream);
    output_finish(scope, output);
}

// 0 if the file is too short to have one.
static uint64_t hash_in(Scope *scope, Bytes bytes) {
    const char *title = title_of(scope, 0);
    return bytes.size > strlen(title) ? strtoull(bytes.data + (strrchr(title, ' ') - title), NULL, 16) : 0;
}

uint64_t surface_body_hash(Scope *scope, const char *path, Place named_at) {
    Scope *scratch = scope_child(scope);
    uint64_t hash = hash_in(scratch, file_read(scratch, path, MEGABYTES(LARGEST_SURFACE_MB), named_at));
    scope_destroy(scratch);
    return hash;
}

Surface *surface_read(Scope *scope, const Model *model, const char *path, Place named_at) {
    Scope *scratch = scope_child(scope);
    Bytes bytes = file_read(scratch, path, MEGABYTES(LARGEST_SURFACE_MB), named_at);
    if (!text_starts(bytes.data, MAGIC))
        fail(scope, IN_FILE(path), "this is not a learned surface; make one with sinew surface");
    long format = strtol(bytes.data + strlen(MAGIC), NULL, 10);
    if (format > SURFACE_FORMAT)
        fail(scope, IN_FILE(path), "the file has format %ld, and this Sinew reads up to %d; upgrade Sinew",
             format, SURFACE_FORMAT);
    const char *title = title_of(scratch, model->hash);
    Transfer transfer = {.scope = scope, .path = path};
    require(&transfer, bytes.size > strlen(title) + sizeof transfer.checksum);
    bytes.size -= sizeof transfer.checksum;
    transfer.checksum = hash_bytes(HASH_START, bytes.data, bytes.size);
    require(&transfer, memcmp(bytes.data + bytes.size, &transfer.checksum, sizeof transfer.checksum) == 0);
    if (!model_has_hash(model, hash_in(scratch, bytes)))
        fail(scope, IN_FILE(path),
             "this surface was learned for another body than '%s', or the body has changed; make one with "
             "sinew "
             "surface",
             model->body->name);
    transfer.left = (Bytes){bytes.data + strlen(title), bytes.size - strlen(title)};

    Surface *surface = NEW(scope, Surface, 1);
    Skinning *skinning = NEW(scope, Skinning, 1);
    Flesh *flesh = NEW(scope, Flesh, 1);
    Pose *bind = pose_create(scope, model->skeleton);
    *flesh = (Flesh){.model = model, .bind = bind};
    skinning->flesh = flesh;
    surface->skinning = skinning;
    pose_set(bind, pass_surface(&transfer, surface, skinning, flesh), NULL);
    require(&transfer, !transfer.left.size);
    scope_destroy(scratch);
    return surface;
}
