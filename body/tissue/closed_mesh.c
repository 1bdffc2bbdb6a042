#include "body/tissue/closed_mesh.h"

enum { COLUMNS = 128 };

// Triangles, sorted by the columns along x that they may cross.
struct Interior {
    const Mesh *mesh;
    Box box;
    struct {
        int *triangles, count;
    } columns[COLUMNS][COLUMNS];
};

Fans mesh_fans(Scope *scope, const Mesh *mesh) {
    Fans fans = {NEW(scope, int, mesh->vertex_count + 2), NEW(scope, Wedge, 3 * mesh->triangle_count)};
    for (int t = 0; t < mesh->triangle_count; t++)
        for (int k = 0; k < 3; k++)
            fans.start[mesh->triangles[t].corners[k] + 2]++;
    for (int v = 0; v < mesh->vertex_count; v++)
        fans.start[v + 2] += fans.start[v + 1];
    for (int t = 0; t < mesh->triangle_count; t++) {
        const int *c = mesh->triangles[t].corners;
        for (int k = 0; k < 3; k++)
            fans.wedges[fans.start[c[k] + 1]++] = (Wedge){t, c[(k + 1) % 3], c[(k + 2) % 3]};
    }
    return fans;
}

const Wedge *fans_find(const Fans *fans, int from, int to) {
    EACH_WEDGE(w, fans, from) {
        if (w->next == to)
            return w;
    }
    return NULL;
}

Vec3 triangle_area(Vec3 a, Vec3 b, Vec3 c) {
    return vec_scale(vec_cross(vec_sub(b, a), vec_sub(c, a)), 0.5);
}

static Vec3 area_of(const Mesh *mesh, int triangle) {
    const int *c = mesh->triangles[triangle].corners;
    return triangle_area(mesh->vertices[c[0]], mesh->vertices[c[1]], mesh->vertices[c[2]]);
}

Vec3 *mesh_normals(Scope *scope, const Mesh *mesh) {
    Vec3 *normals = NEW(scope, Vec3, mesh->vertex_count);
    for (int t = 0; t < mesh->triangle_count; t++) {
        Vec3 area = area_of(mesh, t);
        for (const int *c = mesh->triangles[t].corners, *end = c + 3; c < end; c++)
            normals[*c] = vec_add(normals[*c], area);
    }
    for (int v = 0; v < mesh->vertex_count; v++)
        normals[v] = vec_unit(normals[v]);
    return normals;
}

Mesh mesh_part(Scope *scope, const Mesh *mesh, bool (*wanted)(const void *context, Vec3 point),
               const void *context) {
    Scope *scratch = scope_child(scope);
    bool *asked = NEW(scratch, bool, mesh->vertex_count), *used = NEW(scratch, bool, mesh->vertex_count);
    int *places = NEW(scratch, int, mesh->vertex_count);
    Mesh part = {0};
    for (int v = 0; v < mesh->vertex_count; v++)
        asked[v] = !wanted || wanted(context, mesh->vertices[v]);
    for (int t = 0; t < mesh->triangle_count; t++) {
        const int *v = mesh->triangles[t].corners;
        if (!asked[v[0]] && !asked[v[1]] && !asked[v[2]])
            continue;
        used[v[0]] = used[v[1]] = used[v[2]] = true;
        mesh_add_polygon(scope, &part, v, 3);
    }
    for (int v = 0; v < mesh->vertex_count; v++)
        places[v] = used[v] ? mesh_add_vertex(scope, &part, mesh->vertices[v]) : -1;
    for (int t = 0; t < part.triangle_count; t++)
        for (int k = 0; k < 3; k++)
            part.triangles[t].corners[k] = places[part.triangles[t].corners[k]];
    scope_destroy(scratch);
    return part;
}

void mesh_turn_inside_out(Mesh *mesh) {
    for (int t = 0; t < mesh->triangle_count; t++) {
        const int *v = mesh->triangles[t].corners;
        mesh->triangles[t] = (Triangle){{v[0], v[2], v[1]}};
    }
}

Box mesh_box(const Mesh *mesh) {
    Box box = BOX_EMPTY;
    for (int v = 0; v < mesh->vertex_count; v++)
        box = box_include(box, mesh->vertices[v], 0);
    return box;
}

double mesh_area(const Mesh *mesh) {
    double area = 0;
    for (int t = 0; t < mesh->triangle_count; t++)
        area += vec_length(area_of(mesh, t));
    return area;
}

double mesh_volume(const Mesh *mesh) {
    double volume = 0;
    for (int t = 0; t < mesh->triangle_count; t++)
        volume += vec_dot(area_of(mesh, t),
                          vec_sub(mesh->vertices[mesh->triangles[t].corners[0]], mesh->vertices[0])) /
                  3;
    return volume;
}

static int column(const Interior *interior, Vec3 point, int axis) {
    double share =
        vec_at(vec_sub(point, interior->box.low), axis) / (vec_at(box_size(interior->box), axis) + 1e-12);
    return (int)clamp(share * COLUMNS, 0, COLUMNS - 1);
}

Interior *interior_create(Scope *scope, const Mesh *mesh) {
    Interior *interior = NEW(scope, Interior, 1);
    interior->mesh = mesh;
    interior->box = mesh_box(mesh);
    for (int t = 0; t < mesh->triangle_count; t++) {
        Box box = BOX_EMPTY;
        for (int k = 0; k < 3; k++)
            box = box_include(box, mesh->vertices[mesh->triangles[t].corners[k]], 0);
        for (int y = column(interior, box.low, 1); y <= column(interior, box.high, 1); y++)
            for (int z = column(interior, box.low, 2); z <= column(interior, box.high, 2); z++)
                *APPEND(scope, interior->columns[y][z].triangles, interior->columns[y][z].count) = t;
    }
    return interior;
}

// Counts the crossings of a ray along x. The ray is nudged off round numbers, where edges tend to lie.
bool interior_holds(const Interior *interior, Vec3 point) {
    point = vec_add(point, vec3(0, 1.37e-9, 0.71e-9));
    const Mesh *mesh = interior->mesh;
    int y = column(interior, point, 1), z = column(interior, point, 2), winding = 0;
    for (int i = 0; i < interior->columns[y][z].count; i++) {
        const int *corners = mesh->triangles[interior->columns[y][z].triangles[i]].corners;
        Vec3 a = vec_sub(mesh->vertices[corners[0]], point), b = vec_sub(mesh->vertices[corners[1]], point),
             c = vec_sub(mesh->vertices[corners[2]], point);
        double u = vec_cross(b, c).x, v = vec_cross(c, a).x, w = vec_cross(a, b).x,
               x = u * a.x + v * b.x + w * c.x;
        winding += (u > 0 && v > 0 && w > 0 && x > 0) - (u < 0 && v < 0 && w < 0 && x < 0);
    }
    return winding > 0;
}

bool interior_is_clear(const Interior *interior, Vec3 from, Vec3 direction) {
    for (int i = 1; i <= 20; i++)
        if (interior_holds(interior, vec_step(from, direction, 0.005 * i)))
            return false;
    return true;
}

MeshSamples mesh_samples(Scope *scope, const Mesh *mesh, int count) {
    MeshSamples samples = {NEW(scope, Vec3, count), NEW(scope, Vec3, count), 0};
    double share = mesh_area(mesh) / count, owed = 0.5;
    for (int t = 0; t < mesh->triangle_count; t++) {
        const int *corners = mesh->triangles[t].corners;
        Vec3 a = mesh->vertices[corners[0]], b = mesh->vertices[corners[1]], c = mesh->vertices[corners[2]];
        Vec3 area = triangle_area(a, b, c);
        owed += vec_length(area) / share;
        while (owed >= 1 && samples.count < count) {
            double u = 0.7549 * samples.count, v = 0.5698 * samples.count;
            samples.points[samples.count] = vec_lerp(a, vec_lerp(b, c, v - (int)v), sqrt(u - (int)u));
            samples.normals[samples.count++] = vec_unit(area);
            owed--;
        }
    }
    return samples;
}
