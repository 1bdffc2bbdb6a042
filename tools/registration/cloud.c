#include "tools/registration/cloud.h"

// A scan's normal is the mean over this many triangles' own, which noise may tip any way.
enum { NORMALS_AVERAGED = 12 };
static const double LEAST_AGREEMENT = 0.25; // the length of that mean
static const double FACING = 0.5;           // the cosine between two normals that can be the same place

Cloud cloud_of_samples(Scope *scope, MeshSamples samples, double area) {
    Cloud s = {samples.points, samples.normals, samples.count, .spacing = sqrt(area / samples.count)};
    for (int i = 0; i < s.count; i++)
        s.centre = vec_step(s.centre, s.points[i], 1.0 / s.count);
    for (int i = 0; i < s.count; i++)
        s.radius += square(vec_distance(s.points[i], s.centre)) / s.count;
    s.radius = sqrt(s.radius);
    s.nearest = nearest_create(scope, s.points, s.normals, s.count);
    return s;
}

Cloud cloud_of_mesh(Scope *scope, const Mesh *mesh, int count) {
    return cloud_of_samples(scope, mesh_samples(scope, mesh, count), mesh_area(mesh));
}

Cloud cloud_of_scan(Scope *scope, const Mesh *mesh, int count) {
    Scope *scratch = scope_child(scope);
    MeshSamples samples = mesh_samples(scope, mesh, count),
                dense = mesh_samples(scratch, mesh, NORMALS_AVERAGED * count);
    const Nearest *nearest = nearest_create(scratch, samples.points, NULL, samples.count);
    Vec3 centre = box_centre(mesh_box(mesh));
    double *counts = NEW(scratch, double, samples.count), outward = 0;
    for (int i = 0; i < dense.count; i++) {
        int k = nearest_find(nearest, dense.points[i], vec3(0, 0, 0), INFINITY);
        samples.normals[k] = vec_add(samples.normals[k], dense.normals[i]);
        counts[k]++;
        outward += vec_dot(dense.normals[i], vec_sub(dense.points[i], centre));
    }
    for (int i = 0; i < samples.count; i++)
        samples.normals[i] = vec_scale(
            vec_unit(samples.normals[i]),
            vec_length(samples.normals[i]) < LEAST_AGREEMENT * (counts[i] + 1) ? 0 : copysign(1, outward));
    scope_destroy(scratch);
    return cloud_of_samples(scope, samples, mesh_area(mesh));
}

Pair cloud_pair(const Cloud *surface, int point, Vec3 place) {
    Vec3 offset = vec_sub(place, surface->points[point]), normal = surface->normals[point];
    double height = vec_dot(offset, normal);
    Vec3 aside = vec_step(offset, normal, -height),
         beyond = vec_sub(aside, vec_limit(aside, 1.5 * surface->spacing));
    if (vec_length(beyond) == 0)
        return (Pair){point, normal, height};
    offset = vec_step(beyond, normal, height);
    return (Pair){point, vec_unit(offset), vec_length(offset)};
}

int clouds_pair(const Cloud *own, const Cloud *scan, int most, double reach, Pair *pairs) {
    int count = 0;
    for (int n = 0, total = min_int(most, scan->count); n < total; n++) {
        int i = (int)((long)n * scan->count / total),
            k = nearest_find(own->nearest, scan->points[i], scan->normals[i], INFINITY);
        if (k >= 0)
            pairs[count++] = cloud_pair(own, k, scan->points[i]);
    }
    for (int n = 0, total = min_int(most, own->count); n < total; n++) {
        int k = (int)((long)n * own->count / total),
            i = nearest_find(scan->nearest, own->points[k], own->normals[k], reach + 2 * scan->spacing);
        if (i < 0 || vec_dot(own->normals[k], scan->normals[i]) < FACING)
            continue;
        Pair back = cloud_pair(scan, i, own->points[k]);
        if (vec_dot(back.direction, scan->normals[i]) < 1 - 1e-9) // it lies past an edge
            continue;
        Vec3 normal = vec_unit(vec_add(own->normals[k], scan->normals[i]));
        pairs[count++] = (Pair){k, normal, vec_dot(vec_sub(scan->points[i], own->points[k]), normal)};
    }
    return count;
}

double cloud_distance(const Cloud *own, const Cloud *scan) {
    double squares = 0;
    for (const Vec3 *p = scan->points; p < scan->points + scan->count; p++)
        squares += square(cloud_pair(own, nearest_find(own->nearest, *p, vec3(0, 0, 0), INFINITY), *p).gap);
    return sqrt(squares / scan->count);
}
