#include "tools/registration/scans.h"

#include "base/text.h"
#include "body/import/load.h"
#include "body/tissue/skin.h"
#include "body/tissue/skinning.h"
#include "storage/output.h"
#include "tools/registration/bone_names.h"

#include <string.h>

enum { BONE_POINTS = 3000, SCAN_POINTS = 2000, SKIN_POINTS = 20000, MOST_BONES_FITTED = 300 };
// A scan's radius over its bone's. A part of a child's bone may be small.
static const double SMALLEST = 0.25, BIGGEST = 2;
// A scan is refused if another bone fits it with the first share of the misfit, and doubted with the second.
static const double CLEARLY_BETTER = 0.65, SOMEWHAT_BETTER = 0.85;
// No bone of anybody's misfits its like by this share of the root of its area, or its own skin by that of its
// radius.
static const double WORST_BONE = 0.06, WORST_SKIN = 0.2;

typedef struct {
    Scope *scope;
    const Body *body;
    double unit;
    Mesh *given;        // [bone_count], in metres
    const char **files; // [bone_count]
    const char **unused;
    int unused_count;
} Gatherer;

static Scans own_surfaces(Scope *scope, const Pose *reference, const Mesh *meshes) {
    const Skeleton *skeleton = reference->skeleton;
    if (skeleton->bone_count > MOST_BONES_FITTED + 1)
        fail(scope, IN_FILE(skeleton->body->path), "the body has more than %d bones; register a part of it",
             MOST_BONES_FITTED);
    Scans scans = {reference, meshes, NEW(scope, Cloud, skeleton->bone_count), NULL, 0};
    for (int b = 1; b < skeleton->bone_count; b++) {
        Scope *scratch = scope_child(scope);
        Mesh placed = {0};
        mesh_add(scratch, &placed, &meshes[b], vec3(1, 1, 1), reference->frames[b]);
        if (!(mesh_area(&placed) > 0))
            fail(scope, skeleton->body->bones[b].place, "the bone '%s' has no surface; mend its shapes",
                 skeleton->body->bones[b].name);
        scans.surfaces[b] = cloud_of_mesh(scope, &placed, BONE_POINTS);
        scope_destroy(scratch);
    }
    return scans;
}

static bool is_drawn(const Bone *bone) {
    for (int s = 0; s < bone->shape_count; s++)
        if (!bone->shapes[s].file || file_exists(bone->shapes[s].file))
            return true;
    return false;
}

static void add_mesh(Gatherer *g, int bone, const Mesh *mesh, double unit, Frame frame, const char *file) {
    if (!is_drawn(&g->body->bones[bone]))
        fail(g->scope, g->body->bones[bone].place,
             "'%s' has no surface of its own to lay over %s; put the model's meshes in a Geometry folder "
             "beside it",
             g->body->bones[bone].name, file);
    mesh_add(g->scope, &g->given[bone], mesh, vec3(unit, unit, unit), frame);
    g->files[bone] = g->files[bone] ? g->files[bone] : file;
}

static void add_file(Gatherer *g, int bone, const char *path) {
    Scope *scratch = scope_child(g->scope);
    Mesh mesh = mesh_read(scratch, path);
    add_mesh(g, bone, &mesh, g->unit, FRAME_IDENTITY, path);
    scope_destroy(scratch);
}

// A bone that the body lacks goes with one that it is welded to, as a jaw does with its skull.
static void add_body(Gatherer *g, const char *path) {
    const Skeleton *other = model_load(g->scope, path, NOWHERE)->skeleton;
    const Mesh *meshes = bone_meshes(g->scope, other);
    int *own = NEW(g->scope, int, other->bone_count);
    own[GROUND] = -1;
    for (int b = 1; b < other->bone_count; b++) {
        const Bone *bone = &other->body->bones[b];
        own[b] = bone_called(g->scope, g->body, bone->name);
        own[b] = own[b] < 0 && !other->links[b].mobility_count ? own[bone->parent] : own[b];
        if (own[b] > GROUND && is_drawn(bone))
            add_mesh(g, own[b], &meshes[b], 1, other->rest_frames[b], path);
        else
            *APPEND(g->scope, g->unused, g->unused_count) = bone->name;
    }
}

static void add_folder(Gatherer *g, const char *folder) {
    for (const char **path = folder_list(g->scope, folder, "*.@([sS][tT][lL]|[oO][bB][jJ]|[vV][tT][pP])");
         *path; path++) {
        int bone = bone_called(g->scope, g->body, path_stem(g->scope, *path));
        if (bone > GROUND)
            add_file(g, bone, *path);
        else
            *APPEND(g->scope, g->unused, g->unused_count) = path_name(*path);
    }
}

static void add_source(Gatherer *g, const char *source) {
    const char *equals = file_exists(source) ? NULL : strchr(source, '='),
               *path = equals ? equals + 1 : source;
    if (folder_exists(source)) {
        add_folder(g, source);
    } else if (!equals &&
               (text_ends(source, ".osim") || text_ends(source, ".yaml") || text_ends(source, ".yml"))) {
        add_body(g, source);
    } else {
        const char *name =
            equals ? scope_text(g->scope, source, (size_t)(equals - source)) : path_stem(g->scope, source);
        int bone = bone_called(g->scope, g->body, name);
        const Names *bones = &g->body->bone_names;
        if (bone < 0)
            fail(g->scope, IN_FILE(path),
                 "'%s' names no one bone of the body; say which it is, as in %s=%s, or give a skin with "
                 "--skin",
                 name, nearest_name(name, bones->names + 1, bones->count - 1), path);
        add_file(g, bone, path);
    }
}

static Cloud read_surface(Scope *scope, const Mesh *mesh, int points, const char *file) {
    if (!(mesh_area(mesh) > 0))
        fail(scope, IN_FILE(file), "the mesh's faces have no area; export it again");
    return cloud_of_scan(scope, mesh, points);
}

static void check_unit(Scope *scope, const Target *target, double unit, double smallest, const char *what) {
    double ratio = target->scan.radius / target->own.radius;
    if (ratio > smallest && ratio < BIGGEST)
        return;
    const char *mend = "check which it is";
    double nearest = 1; // in the logarithm, from a size a little below the body's own
    for (int u = 0; UNIT_NAMES[u]; u++)
        if (fabs(log(ratio * UNIT_SIZES[u] / unit) + 0.15) < nearest && UNIT_SIZES[u] != unit) {
            nearest = fabs(log(ratio * UNIT_SIZES[u] / unit) + 0.15);
            mend =
                scope_format(scope, "its unit seems to be %s, so give --unit %s, or else check which it is",
                             UNIT_NAMES[u], UNIT_NAMES[u]);
        }
    fail(scope, IN_FILE(target->file), "the mesh is %.3g times the size of %s; %s", ratio, what, mend);
}

typedef struct {
    int bone;
    double share; // of the misfit that the scan's own bone has
} Rival;

// A bone counts for less the more it must be resized. Those of a series are too alike to tell apart, so one
// is tried.
static Rival find_rival(Scope *scope, const Scans *scans, const Target *target) {
    const Body *body = scans->reference->skeleton->body;
    int *tried = NEW(scope, int, body->bone_names.count), count = 1;
    tried[0] = target->bone;
    Rival best = {-1, INFINITY};
    for (int b = 1; b < body->bone_names.count; b++) {
        double size = target->scan.radius / scans->surfaces[b].radius;
        bool skip = b == target->bone || size < 0.4 || size > 1.5;
        for (int i = 0; i < count && !skip; i++)
            skip = bones_are_serial(scope, body->bones[b].name, body->bones[tried[i]].name);
        if (skip)
            continue;
        tried[count++] = b;
        Alignment other = align(scope, &(Match){&scans->surfaces[b], &target->scan}, 1);
        double share = other.misfit * (1 + fabs(log(other.scale))) /
                       (target->alone.misfit * (1 + fabs(log(target->alone.scale))));
        best = share < best.share ? (Rival){b, share} : best;
    }
    return best;
}

static void check_bone(Scope *scope, const Scans *scans, Target *target, double unit) {
    const Bone *bones = scans->reference->skeleton->body->bones;
    const char *name = bones[target->bone].name;
    check_unit(scope, target, unit, SMALLEST, scope_format(scope, "'%s'", name));
    target->alone = align(scope, &(Match){&target->own, &target->scan}, 1);
    Rival rival = find_rival(scope, scans, target);
    if (rival.share < CLEARLY_BETTER)
        fail(scope, IN_FILE(target->file),
             "the mesh is shaped more like '%s' than '%s'; check which bone it is, and that it is not "
             "mirrored",
             bones[rival.bone].name, name);
    if (rival.share < SOMEWHAT_BETTER)
        note(scope, IN_FILE(target->file),
             "warning: the mesh is taken as '%s', but '%s' fits it a little better; check which bone it is",
             name, bones[rival.bone].name);
    if (target->alone.misfit > WORST_BONE * target->scan.spacing * sqrt(target->scan.count))
        fail(scope, IN_FILE(target->file),
             "the mesh is not shaped like '%s', from which it stays %.1f mm at best; check which bone it is",
             name, 1000 * target->alone.misfit);
}

Scans scans_of_bones(Scope *scope, const Model *model, const char *const *sources, int count, double unit) {
    const Skeleton *skeleton = model->skeleton;
    Gatherer g = {scope,
                  model->body,
                  unit,
                  NEW(scope, Mesh, skeleton->bone_count),
                  NEW(scope, const char *, skeleton->bone_count),
                  NULL,
                  0};
    for (int i = 0; i < count; i++)
        add_source(&g, sources[i]);
    if (g.unused_count)
        note(scope, NOWHERE, "these match no bone of the body or have no mesh, and are left out: %s",
             list_names(scope, g.unused, g.unused_count));
    Scans scans = own_surfaces(scope, pose_create(scope, skeleton), bone_meshes(scope, skeleton));
    for (int b = 1; b < skeleton->bone_count; b++) {
        if (!g.files[b])
            continue;
        Target *target = APPEND(scope, scans.targets, scans.count);
        *target = (Target){g.files[b], b, read_surface(scope, &g.given[b], SCAN_POINTS, g.files[b]),
                           scans.surfaces[b], .bones = NEW(scope, int, BONE_POINTS)};
        for (int i = 0; i < BONE_POINTS; i++)
            target->bones[i] = b;
        check_bone(scope, &scans, target, unit);
    }
    if (!scans.count)
        fail(scope, IN_FILE(*sources),
             "no mesh here is named after a bone; give each as BONE=FILE. The body has: %s",
             list_names(scope, model->body->bone_names.names + 1, skeleton->bone_count - 1));
    return scans;
}

Scans scans_of_skin(Scope *scope, const Model *model, const char *path, double unit, double fat) {
    Mesh read = mesh_read(scope, path), given = {0};
    mesh_add(scope, &given, &read, vec3(unit, unit, unit), FRAME_IDENTITY);
    SkinSettings settings = skin_settings_read(scope, model, NULL);
    settings.fat = fat;
    const Flesh *flesh = flesh_create(scope, model, &settings);
    Scans scans = own_surfaces(scope, flesh->bind, flesh->bones);
    Target *target = APPEND(scope, scans.targets, scans.count);
    *target =
        (Target){path, -1, read_surface(scope, &given, SKIN_POINTS, path),
                 cloud_of_mesh(scope, &flesh->skin, SKIN_POINTS), .bones = NEW(scope, int, SKIN_POINTS)};
    check_unit(scope, target, unit, 0.45, "the body's skin");
    const SkinWeights *weights = skinning_create(scope, flesh)->weights;
    const Nearest *vertices = nearest_create(scope, flesh->skin.vertices, NULL, flesh->skin.vertex_count);
    for (int i = 0; i < target->own.count; i++)
        target->bones[i] =
            weights[nearest_find(vertices, target->own.points[i], vec3(0, 0, 0), INFINITY)].bones[0];
    target->alone = align(scope, &(Match){&target->own, &target->scan}, 1);
    if (target->alone.misfit > WORST_SKIN * target->scan.radius)
        fail(scope, IN_FILE(path),
             "the mesh is not shaped like the body's skin; it must cover the same parts, with the limbs "
             "apart");
    return scans;
}
