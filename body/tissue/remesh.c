// Isotropic remeshing by edge collapses, flips and relaxation, sized by curvature.
#include "body/tissue/closed_mesh.h"

enum { ROUNDS = 14 };
// How far an edge may cut a curve, in cells.
static const double SAG = 0.1;

typedef struct {
    const Field *field;
    Mesh mesh;
    double *sizes; // [vertex_count]: the length that its edges should have
    // For one pass, in which each vertex takes part in one change at most:
    Scope *scope;
    Fans fans;
    Vec3 *normals;
    bool *touched;
} Remesher;

static void begin_pass(Scope *scope, Remesher *r) {
    r->scope = scope_child(scope);
    r->fans = mesh_fans(r->scope, &r->mesh);
    r->normals = mesh_normals(r->scope, &r->mesh);
    r->touched = NEW(r->scope, bool, r->mesh.vertex_count);
}

static int valence(const Remesher *r, int v) {
    return r->fans.start[v + 1] - r->fans.start[v];
}

static void set_sizes(Remesher *r, double longest) {
    const Vec3 *p = r->mesh.vertices;
    for (int v = 0; v < r->mesh.vertex_count; v++) {
        double bend = 1e-9, cell = r->field->cell;
        EACH_WEDGE(w, &r->fans, v) {
            bend = fmax(bend, vec_distance(r->normals[v], r->normals[w->next]) /
                                  (vec_distance(p[v], p[w->next]) + 0.1 * cell));
        }
        r->sizes[v] = clamp(sqrt(8 * SAG * cell / bend), cell, longest);
    }
    for (int pass = 0; pass < 6; pass++)
        for (int v = 0; v < r->mesh.vertex_count; v++) {
            double sum = 0;
            EACH_WEDGE(w, &r->fans, v) {
                sum += 1 / r->sizes[w->next];
            }
            r->sizes[v] = valence(r, v) / sum;
        }
}

// Whether v can go to `to` with no triangle folded or overlong, but for those that it shares with `other`.
static bool can_move(const Remesher *r, int v, int other, Vec3 to) {
    const Vec3 *p = r->mesh.vertices;
    EACH_WEDGE(w, &r->fans, v) {
        if (w->next != other && w->last != other &&
            (vec_distance(to, p[w->next]) > 1.4 * r->sizes[v] ||
             vec_dot(vec_unit(triangle_area(to, p[w->next], p[w->last])), r->normals[v]) < 0.3))
            return false;
    }
    return true;
}

static bool can_collapse(const Remesher *r, int a, int b, Vec3 to) {
    int shared = 0;
    EACH_WEDGE(w, &r->fans, a) {
        shared += fans_find(&r->fans, b, w->next) != NULL;
    }
    return shared == 2 && valence(r, a) + valence(r, b) > 7 && can_move(r, a, b, to) && can_move(r, b, a, to);
}

static void collapse_edges(Remesher *r) {
    Mesh *mesh = &r->mesh;
    int *into = NEW(r->scope, int, mesh->vertex_count), *place = NEW(r->scope, int, mesh->vertex_count);
    Vec3 *p = mesh->vertices;
    for (int v = 0; v < mesh->vertex_count; v++)
        into[v] = v;
    for (int a = 0; a < mesh->vertex_count; a++) {
        int b = -1;
        double least = 0.8 * r->sizes[a];
        EACH_WEDGE(w, &r->fans, a) {
            double length = vec_distance(p[a], p[w->next]);
            if (length < least && !r->touched[w->next]) {
                least = length;
                b = w->next;
            }
        }
        if (r->touched[a] || b < 0 || !can_collapse(r, a, b, vec_lerp(p[a], p[b], 0.5)))
            continue;
        p[a] = vec_lerp(p[a], p[b], 0.5);
        into[b] = a;
        for (int k = 0; k < 2; k++)
            EACH_WEDGE(w, &r->fans, k ? a : b) {
                r->touched[w->next] = true;
            }
    }
    int vertices = 0, triangles = 0;
    for (int v = 0; v < mesh->vertex_count; v++)
        if (into[v] == v) {
            p[vertices] = p[v];
            r->sizes[vertices] = r->sizes[v];
            place[v] = vertices++;
        }
    for (int t = 0; t < mesh->triangle_count; t++) {
        const int *corners = mesh->triangles[t].corners;
        int a = place[into[corners[0]]], b = place[into[corners[1]]], c = place[into[corners[2]]];
        if (a != b && b != c && c != a)
            mesh->triangles[triangles++] = (Triangle){{a, b, c}};
    }
    mesh->vertex_count = vertices;
    mesh->triangle_count = triangles;
}

// Flips the edges whose opposite angles add up to more than a half turn.
static void flip_edges(Remesher *r) {
    const Vec3 *p = r->mesh.vertices;
    for (int a = 0; a < r->mesh.vertex_count; a++)
        EACH_WEDGE(w, &r->fans, a) {
            int b = w->next, c = w->last;
            if (b < a || r->touched[a] || r->touched[b] || r->touched[c])
                continue;
            const Wedge *twin = fans_find(&r->fans, b, a);
            int d = twin->last;
            double cosines = vec_dot(vec_unit(vec_sub(p[a], p[c])), vec_unit(vec_sub(p[b], p[c]))) +
                             vec_dot(vec_unit(vec_sub(p[a], p[d])), vec_unit(vec_sub(p[b], p[d])));
            double excess = valence(r, a) + valence(r, b) - valence(r, c) - valence(r, d) - 2;
            if (cosines > 0.25 * excess - 0.01 || r->touched[d] || c == d || fans_find(&r->fans, c, d) ||
                vec_dot(triangle_area(p[a], p[d], p[c]), triangle_area(p[b], p[c], p[d])) <= 0)
                continue;
            r->mesh.triangles[w->triangle] = (Triangle){{a, d, c}};
            r->mesh.triangles[twin->triangle] = (Triangle){{b, c, d}};
            r->touched[a] = r->touched[b] = r->touched[c] = r->touched[d] = true;
        }
}

// Moves each vertex toward its neighbours' middle, and then along its normal back to the field's surface.
static void relax(Remesher *r) {
    Vec3 *p = r->mesh.vertices;
    double step = 0.5 * r->field->cell;
    for (int v = 0; v < r->mesh.vertex_count; v++) {
        Vec3 sum = {0}, normal = r->normals[v];
        double total = 0;
        EACH_WEDGE(w, &r->fans, v) {
            sum = vec_step(sum, p[w->next], 1 / r->sizes[w->next]);
            total += 1 / r->sizes[w->next];
        }
        Vec3 at = vec_lerp(p[v], vec_scale(sum, 1 / total), 0.6);
        double value = field_at(r->field, at);
        double slope = (field_at(r->field, vec_step(at, normal, value < 0 ? step : -step)) - value) /
                       (value < 0 ? step : -step);
        p[v] = vec_step(at, normal, clamp(-value / fmax(slope, 0.5), -step, step));
    }
}

Mesh field_remesh(Scope *scope, const Field *field, const Mesh *contour, double longest) {
    Scope *scratch = scope_child(scope);
    Remesher r = {.field = field, .mesh = *contour, .sizes = NEW(scratch, double, contour->vertex_count)};
    r.mesh.vertices = COPY(scratch, Vec3, contour->vertices, contour->vertex_count);
    r.mesh.triangles = COPY(scratch, Triangle, contour->triangles, contour->triangle_count);
    for (int round = 0; round < ROUNDS; round++) {
        begin_pass(scratch, &r);
        if (round % 4 == 0)
            set_sizes(&r, longest);
        relax(&r);
        flip_edges(&r);
        scope_destroy(r.scope);
        for (int pass = 0; pass < 2 && round < ROUNDS - 4; pass++) {
            begin_pass(scratch, &r);
            collapse_edges(&r);
            scope_destroy(r.scope);
        }
    }
    Mesh mesh = {0};
    mesh_add(scope, &mesh, &r.mesh, vec3(1, 1, 1), FRAME_IDENTITY);
    scope_destroy(scratch);
    return mesh;
}
