#include "body/tissue/voxels.h"

#define MOST_VOXELS 1e9
// Empty cells around the surface. The fraction keeps flat faces off the cells' own.
#define MARGIN 3.13

static double fraction(double value) {
    return value - floor(value);
}

// Samples are staggered, so that a flat face does not round every row of voxels the same way.
Vec3 voxels_sample(const Voxels *voxels, Index3 voxel) {
    int n = voxels->fineness;
    double row = 1 + voxel.y + n * voxel.z;
    Vec3 stagger = {fraction(row * 0.8191725134), fraction(row * 0.6710436067), fraction(row * 0.5497004779)};
    return vec_scale(vec_add(vec3(voxel.x, voxel.y, voxel.z), stagger), 1.0 / n);
}

static void scatter_on_triangle(Vec3 a, Vec3 b, Vec3 c, double gap, void (*visit)(void *, Vec3, double),
                                void *context) {
    Vec3 ab = vec_sub(b, a), ac = vec_sub(c, a);
    int rows = (int)clamp(ceil(fmax(vec_length(ab), vec_length(ac)) / gap), 1, 1e4);
    double area = vec_length(vec_cross(ab, ac)) / 2, base = vec_distance(b, c);
    for (int row = 0; row < rows; row++) {
        double out = (row + 2.0 / 3) / rows, strip = area * (2 * row + 1) / square(rows);
        int count = (int)clamp(ceil(out * base / gap), 1, 1e4);
        for (int i = 0; i < count; i++)
            visit(context, vec_step(a, vec_lerp(ab, ac, (i + 0.5) / count), out), strip / count);
    }
}

void scatter_on_surface(const Mesh *surface, double gap, void (*visit)(void *, Vec3, double), void *context) {
    for (int t = 0; t < surface->triangle_count; t++) {
        const int *corners = surface->triangles[t].corners;
        scatter_on_triangle(surface->vertices[corners[0]], surface->vertices[corners[1]],
                            surface->vertices[corners[2]], gap, visit, context);
    }
}

// Where a row of samples along x passes through the triangle, notes the change of winding number.
static void add_crossings(Voxels *voxels, const Vec3 corners[3]) {
    int n = voxels->fineness;
    Vec3 p[3];
    for (int k = 0; k < 3; k++)
        p[k] = vec_scale(vec_sub(corners[k], voxels->origin), n / voxels->spacing);
    int low_y = (int)fmin(p[0].y, fmin(p[1].y, p[2].y)), high_y = (int)fmax(p[0].y, fmax(p[1].y, p[2].y));
    int low_z = (int)fmin(p[0].z, fmin(p[1].z, p[2].z)), high_z = (int)fmax(p[0].z, fmax(p[1].z, p[2].z));
    for (int z = low_z; z <= high_z; z++)
        for (int y = low_y; y <= high_y; y++) {
            Vec3 ray = vec_add(vec_scale(voxels_sample(voxels, (Index3){0, y % n, z % n}), n),
                               vec3(0, y - y % n, z - z % n));
            double sides[3], sum = 0, x = 0;
            for (int k = 0; k < 3; k++) {
                Vec3 a = vec_sub(p[(k + 1) % 3], ray), b = vec_sub(p[(k + 2) % 3], ray);
                sides[k] = a.y * b.z - a.z * b.y;
                sum += sides[k];
                x += sides[k] * p[k].x;
            }
            if (sides[0] * sum <= 0 || sides[1] * sum <= 0 || sides[2] * sum <= 0)
                continue;
            int8_t *state = voxels_state(voxels, (Index3){(int)ceil(x / sum - ray.x), y, z});
            *state = (int8_t)(*state + (sum < 0 ? 1 : -1));
        }
}

static void graze(void *context, Vec3 point, double area) {
    (void)area;
    int8_t *state = voxels_state(context, voxels_holding(context, point));
    if (*state == VOXEL_OUTSIDE)
        *state = VOXEL_GRAZED;
}

Voxels voxels_create(Scope *scope, const Mesh *surface, double spacing, int fineness) {
    Vec3 low = surface->vertices[0], high = low;
    for (const Vec3 *v = surface->vertices; v < surface->vertices + surface->vertex_count; v++) {
        low = vec3(fmin(low.x, v->x), fmin(low.y, v->y), fmin(low.z, v->z));
        high = vec3(fmax(high.x, v->x), fmax(high.y, v->y), fmax(high.z, v->z));
    }
    Vec3 cells = vec_step(vec_scale(vec_sub(high, low), 1 / spacing), vec3(1, 1, 1), 2 * MARGIN + 1);
    if (!(cells.x * cells.y * cells.z * pow(fineness, 3) < MOST_VOXELS))
        fail(scope, NOWHERE,
             "the skin is too thin for its extent to hold so many tetrahedra. Ask for fewer, or take stray "
             "parts "
             "out of the mesh");
    Voxels voxels = {.origin = vec_step(low, vec3(1, 1, 1), -MARGIN * spacing),
                     .spacing = spacing,
                     .cells = {(int)cells.x, (int)cells.y, (int)cells.z},
                     .fineness = fineness};
    int width = voxels.cells.x * fineness, rows = voxels.cells.y * voxels.cells.z * fineness * fineness;
    voxels.states = NEW(scope, int8_t, width * rows);

    for (int t = 0; t < surface->triangle_count; t++) {
        const int *at = surface->triangles[t].corners;
        add_crossings(&voxels,
                      (Vec3[]){surface->vertices[at[0]], surface->vertices[at[1]], surface->vertices[at[2]]});
    }
    for (int8_t *row = voxels.states; row < voxels.states + width * rows; row += width) {
        int winding = 0, total = 0;
        for (int x = 0; x < width; x++)
            total += row[x];
        // A row that met an edge exactly has lost a crossing, and is left empty.
        for (int x = 0; x < width; x++) {
            winding += row[x];
            row[x] = winding && !total ? VOXEL_INSIDE : VOXEL_OUTSIDE;
        }
    }
    for (int v = 0; v < surface->vertex_count; v++)
        graze(&voxels, surface->vertices[v], 0);
    scatter_on_surface(surface, 0.7 * spacing / fineness, graze, &voxels);
    return voxels;
}
