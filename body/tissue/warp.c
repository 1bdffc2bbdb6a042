// Non-rigid iterated closest points, from coarse to fine. Each step moves space by a Gaussian mean of the
// pulls.
#include "body/tissue/warp.h"

#include "body/tissue/nearest.h"

enum { STEPS = 30, SWELLS = 18, SAMPLES = 20000 };
// The Gaussians' deviations, in metres.
static const double COARSEST = 0.16, FINEST = 0.022, FINEST_SWELL = 0.007, FINGER = 0.004;
// How far under the surface a point is put, and the depth in its guide beyond which it is ignored.
static const double MARGIN = 0.003, DEEPEST = 0.025;

typedef struct {
    Field sums[4]; // of the pulls' x, y and z, and of their weights
    double width;
} Pulls;

static Pulls pulls_create(Scope *scope, Box box, double width) {
    Pulls pulls = {.width = width};
    box = box_grow(box, 5 * width);
    for (int i = 0; i < 4; i++)
        pulls.sums[i] = field_create(scope, box, fmax(width, vec_length(box_size(box)) / 250), 0);
    return pulls;
}

static void add_pull(Pulls *pulls, Vec3 at, Vec3 pull, double weight) {
    double cell = pulls->sums->cell;
    pull = vec_limit(pull, pulls->width);
    Walk walk = field_walk(pulls->sums, box_include(BOX_EMPTY, at, cell));
    while (walk_next(&walk)) {
        Vec3 off = vec_scale(vec_sub(walk.at, at), 1 / cell);
        double share = weight * fabs((1 - fabs(off.x)) * (1 - fabs(off.y)) * (1 - fabs(off.z)));
        for (int i = 0; i < 4; i++)
            pulls->sums[i].values[walk.index] += (float)(share * (i < 3 ? vec_at(pull, i) : 1));
    }
}

// Space also resists everywhere with the weight `inertia`.
static void apply_pulls(Scope *scope, Pulls *pulls, Mesh *mesh, double inertia) {
    const Field *sums = pulls->sums;
    for (int i = 0; i < 4; i++)
        field_blur(scope, &pulls->sums[i], pulls->width);
    for (Vec3 *p = mesh->vertices; p < mesh->vertices + mesh->vertex_count; p++)
        *p = vec_step(*p, vec3(field_at(&sums[0], *p), field_at(&sums[1], *p), field_at(&sums[2], *p)),
                      1 / (field_at(&sums[3], *p) + inertia));
}

// Copies only the triangles that look out on open air, and not into a mouth or an eye socket.
static Mesh outer_side(Scope *scope, const Mesh *mesh) {
    Mesh outer = {.vertices = mesh->vertices, .vertex_count = mesh->vertex_count};
    const Interior *interior = interior_create(scope, mesh);
    for (int t = 0; t < mesh->triangle_count; t++) {
        const int *corners = mesh->triangles[t].corners;
        Vec3 a = mesh->vertices[corners[0]], b = mesh->vertices[corners[1]], c = mesh->vertices[corners[2]];
        Vec3 centre = vec_lerp(a, vec_lerp(b, c, 0.5), 2.0 / 3), normal = vec_unit(triangle_area(a, b, c));
        Vec3 u = vec_across(normal), v = vec_cross(normal, u);
        bool open = interior_is_clear(interior, centre, normal);
        for (int k = 0; k < 4 && !open; k++)
            open = interior_is_clear(interior, centre,
                                     vec_unit(vec_step(normal, k % 2 ? u : v, k < 2 ? 1.5 : -1.5)));
        if (open)
            mesh_add_polygon(scope, &outer, corners, 3);
    }
    return outer;
}

// Pairs each of `from` with the nearest of `to` that faces the same way. `sign` is 1 if `from` is what moves.
static void add_pairs(Scope *scope, Pulls *pulls, const MeshSamples *from, const MeshSamples *to,
                      double sign) {
    const Nearest *nearest = nearest_create(scope, to->points, to->normals, to->count);
    for (int i = 0; i < from->count; i++) {
        int k = nearest_find(nearest, from->points[i], from->normals[i], 3 * pulls->width);
        if (k < 0)
            continue;
        Vec3 offset = vec_sub(to->points[k], from->points[i]),
             normal = vec_unit(vec_add(from->normals[i], to->normals[k]));
        Vec3 pull = vec_lerp(vec_scale(normal, vec_dot(offset, normal)), offset, 0.6);
        add_pull(pulls, sign > 0 ? from->points[i] : to->points[k], vec_scale(pull, sign), 1);
    }
}

// The pairs come from `part`, which shares the mesh's vertices.
static void draw_toward(Scope *scope, Mesh *mesh, const Mesh *part, const Mesh *target, Box box,
                        double coarsest, double finest) {
    for (int step = 0; step < STEPS; step++) {
        Scope *scratch = scope_child(scope);
        double width = coarsest * pow(finest / coarsest, step / (STEPS - 1.0));
        int count = (int)clamp(mesh_area(target) / square(0.4 * width), SAMPLES / 10.0, SAMPLES);
        MeshSamples moving = mesh_samples(scratch, part, count), fixed = mesh_samples(scratch, target, count);
        Pulls pulls = pulls_create(scratch, box, width);
        add_pairs(scratch, &pulls, &moving, &fixed, 1);
        add_pairs(scratch, &pulls, &fixed, &moving, -1);
        apply_pulls(scratch, &pulls, mesh, 0.01);
        scope_destroy(scratch);
    }
}

void warp_toward(Scope *scope, Mesh *mesh, const Mesh *target) {
    Mesh outer = outer_side(scope, mesh), wanted = outer_side(scope, target);
    draw_toward(scope, mesh, &outer, &wanted, mesh_box(mesh), COARSEST, FINEST);
}

static Mesh part_near(Scope *scope, const Mesh *mesh, Vec3 centre, double radius) {
    Mesh part = {.vertices = mesh->vertices, .vertex_count = mesh->vertex_count};
    for (const Triangle *t = mesh->triangles; t < mesh->triangles + mesh->triangle_count; t++)
        if (vec_distance(mesh->vertices[t->corners[0]], centre) < radius)
            mesh_add_polygon(scope, &part, t->corners, 3);
    return part;
}

void warp_finely(Scope *scope, Mesh *mesh, const Mesh *target, Vec3 centre, double radius) {
    Mesh part = part_near(scope, mesh, centre, radius), wanted = part_near(scope, target, centre, radius);
    const Vec3 *before = COPY(scope, Vec3, mesh->vertices, mesh->vertex_count);
    draw_toward(scope, mesh, &part, &wanted, box_include(BOX_EMPTY, centre, radius), FINEST, FINGER);
    for (int v = 0; v < mesh->vertex_count; v++) {
        double out = fmin(vec_distance(before[v], centre), vec_distance(mesh->vertices[v], centre)) / radius;
        mesh->vertices[v] = vec_lerp(mesh->vertices[v], before[v], clamp((out - 0.55) / 0.45, 0, 1));
    }
}

void warp_over(Scope *scope, Mesh *mesh, const Vec3 *points, int count, const Mesh *around) {
    Mesh outer = outer_side(scope, mesh);
    const Vec3 *normals = mesh_normals(scope, around);
    const Nearest *guide = nearest_create(scope, around->vertices, NULL, around->vertex_count);
    Vec3 *outward = NEW(scope, Vec3, count);
    for (int i = 0; i < count; i++) {
        int k = nearest_find(guide, points[i], vec3(0, 0, 0), DEEPEST);
        outward[i] = k < 0 ? vec3(0, 0, 0) : normals[k];
    }
    for (int step = 0; step < SWELLS; step++) {
        Scope *scratch = scope_child(scope);
        MeshSamples surface = mesh_samples(scratch, &outer, 2 * SAMPLES);
        const Nearest *nearest = nearest_create(scratch, surface.points, surface.normals, surface.count);
        Pulls pulls =
            pulls_create(scratch, mesh_box(mesh), lerp(FINEST, FINEST_SWELL, step / (SWELLS - 1.0)));
        for (int i = 0; i < count; i++) {
            int k = vec_length(outward[i]) > 0 ? nearest_find(nearest, points[i], outward[i], 2 * pulls.width)
                                               : -1;
            if (k < 0 || vec_dot(surface.normals[k], outward[i]) < 0.6)
                continue;
            double out = vec_dot(vec_sub(points[i], surface.points[k]), surface.normals[k]) + MARGIN;
            if (out > 0)
                add_pull(&pulls, surface.points[k], vec_scale(outward[i], out), 1);
        }
        apply_pulls(scratch, &pulls, mesh, 0.1);
        scope_destroy(scratch);
    }
}
