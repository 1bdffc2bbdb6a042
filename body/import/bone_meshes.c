// Gathers what draws each bone: its mesh files, its shapes, or a plain stand-in.
#include "base/file.h"
#include "body/import/sculpt.h"

static Shape rod(Scope *scope, Vec3 end) {
    double radius = clamp(0.05 * vec_length(end), 0.005, 0.018);
    return (Shape){.kind = SHAPE_TUBE,
                   .frame = FRAME_IDENTITY,
                   .points = COPY(scope, Vec3, ((Vec3[]){{0, 0, 0}, end}), 2),
                   .radii = COPY(scope, double, ((double[]){radius, radius}), 2),
                   .point_count = 2};
}

// Rods to the joints that the bone carries. A bone at the end of a chain gets the ellipsoid of its inertia,
// somewhat shrunk, unless that inertia is plainly a placeholder.
static Mesh plain_mesh(Scope *scope, const Body *body, int b) {
    const Bone *bone = &body->bones[b];
    Shape *shapes = NULL;
    int count = 0;
    for (int child = b + 1; child < body->bone_names.count; child++)
        if (body->bones[child].parent == b)
            *APPEND(scope, shapes, count) = rod(scope, body->bones[child].in_parent.origin);
    Vec3 moments = {bone->inertia.x.x, bone->inertia.y.y, bone->inertia.z.z};
    double sum = moments.x + moments.y + moments.z, radii[3];
    for (int i = 0; i < 3; i++)
        radii[i] = 0.75 * sqrt(fmax(2.5 * (sum - 2 * vec_at(moments, i)) / (bone->mass + 1e-9), 1e-4));
    double volume = 4.19 * radii[0] * radii[1] * radii[2];
    bool fleshy = bone->mass > 200 * volume && vec_length(vec_from(radii)) < 0.5;
    if (fleshy && (!count || bone->mass > 2) && vec_length(vec_from(radii)) < (count ? 0.15 : 0.5))
        *APPEND(scope, shapes, count) =
            (Shape){.kind = SHAPE_ELLIPSOID, .frame = {MAT3_IDENTITY, bone->centre}, .size = vec_from(radii)};
    else if (!count)
        *APPEND(scope, shapes, count) = rod(scope, vec_scale(bone->centre, 2));
    return sculpt(scope, shapes, count);
}

// Returns why the file cannot be used, or NULL. A bad picture is no reason to lose a run.
static const char *add_file(Scope *scope, Mesh *mesh, const Shape *shape) {
    Scope *holder = scope_child(scope), *trial = scope_trial(holder);
    if (CATCH(trial))
        return scope_error(trial);
    Mesh part = mesh_read(trial, shape->file);
    mesh_add(scope, mesh, &part, shape->size, shape->frame);
    scope_destroy(holder);
    return NULL;
}

const void *pack_indices(Scope *scope, const Mesh *mesh, size_t *size) {
    bool narrow = mesh->vertex_count < UINT16_MAX;
    *size = (size_t)mesh->triangle_count * sizeof(Triangle) / (narrow ? 2 : 1);
    if (!narrow)
        return mesh->triangles;
    uint16_t *indices = NEW(scope, uint16_t, 3 * mesh->triangle_count);
    for (int i = 0; i < 3 * mesh->triangle_count; i++)
        indices[i] = (uint16_t)mesh->triangles[i / 3].corners[i % 3];
    return indices;
}

Mesh *bone_meshes(Scope *scope, const Skeleton *skeleton) {
    const Body *body = skeleton->body;
    Mesh *meshes = NEW(scope, Mesh, skeleton->bone_count);
    const char **missing = NULL;
    int missing_count = 0;
    for (int b = 0; b < skeleton->bone_count; b++) {
        const Bone *bone = &body->bones[b];
        meshes[b] = sculpt(scope, bone->shapes, bone->shape_count);
        for (int s = 0; s < bone->shape_count; s++) {
            const Shape *shape = &bone->shapes[s];
            const char *fault =
                shape->file && file_exists(shape->file) ? add_file(scope, &meshes[b], shape) : NULL;
            if (fault)
                note(scope, NOWHERE, "warning: a mesh is left out: %s", fault);
            else if (shape->file && !file_exists(shape->file))
                *APPEND(scope, missing, missing_count) = path_name(shape->file);
        }
        if (b != GROUND && !meshes[b].triangle_count)
            meshes[b] = plain_mesh(scope, body, b);
    }
    if (missing_count)
        note(scope, IN_FILE(body->path),
             "warning: plain shapes stand in for meshes that are neither beside the model nor in its "
             "Geometry folder: %s",
             list_names(scope, missing, missing_count));
    return meshes;
}
