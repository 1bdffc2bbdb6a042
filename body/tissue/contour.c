// A solid is grown from the deepest grid point, one cube at a time, and only by cubes that meet it in a disc.
// So it stays a ball, and surface nets (Gibson 1998) on it give a manifold.
#include "body/tissue/field.h"

#include "body/import/surface_net.h"

#include <stdint.h>

enum { OUTSIDE, WANTED, QUEUED, SOLID };
enum { LEVELS = 64, LEVELS_A_CELL = 8 };

typedef struct {
    int *cubes, count, next;
} Queue;

// Marks as wanted all that a flood from outside does not reach.
static uint8_t *mark_wanted(Scope *scope, Field *field) {
    uint8_t *state = NEW(scope, uint8_t, field->count);
    Walk walk = field_walk(field, (Box){vec_step(field->corner, vec3(1, 1, 1), 2 * field->cell),
                                        vec_step(field_box(field).high, vec3(1, 1, 1), -2 * field->cell)});
    while (walk_next(&walk))
        state[walk.index] = WANTED;
    const int y = field->stride[1], z = field->stride[2];
    for (bool changed = true; changed;) {
        changed = false;
        for (int way = 1; way >= -1; way -= 2)
            for (int n = 0, i = way > 0 ? 0 : field->count - 1; n < field->count; n++, i += way)
                if (state[i] && field->values[i] >= 0 &&
                    !(state[i - way] && state[i - way * y] && state[i - way * z])) {
                    state[i] = OUTSIDE;
                    changed = true;
                }
    }
    for (int i = 0; i < field->count; i++)
        if (state[i] && field->values[i] >= 0)
            field->values[i] = (float)-field->cell;
    return state;
}

static bool meets_in_a_disc(const uint8_t *cube, const int *stride) {
    int pairs = 0, singles = 0;
    for (int axis = 0; axis < 3; axis++) {
        int faces = (cube[stride[axis]] == SOLID) + (cube[-stride[axis]] == SOLID);
        pairs += faces == 2;
        singles += faces == 1;
    }
    if (!singles)
        return pairs == 3;
    for (int z = -stride[2]; z <= stride[2]; z += stride[2])
        for (int y = -stride[1]; y <= stride[1]; y += stride[1])
            for (int x = -1; x <= 1; x++)
                if (cube[x + y + z] == SOLID && cube[x] != SOLID && cube[y] != SOLID && cube[z] != SOLID)
                    return false;
    return true;
}

static void grow_solid(Scope *scope, const Field *field, uint8_t *state) {
    Queue queues[LEVELS] = {0};
    int seed = -1;
    for (int i = 0; i < field->count; i++)
        if (state[i] && (seed < 0 || field->values[i] < field->values[seed]))
            seed = i;
    if (seed >= 0)
        *APPEND(scope, queues[0].cubes, queues[0].count) = seed;
    for (int level = 0; level >= 0;) {
        Queue *queue = &queues[level];
        if (queue->next == queue->count) {
            level--;
            continue;
        }
        int cube = queue->cubes[queue->next++];
        state[cube] = cube == seed || meets_in_a_disc(state + cube, field->stride) ? SOLID : WANTED;
        for (int k = 0; k < 6 && state[cube] == SOLID; k++) {
            int next = cube + (k % 2 ? 1 : -1) * field->stride[k / 2];
            if (state[next] != WANTED)
                continue;
            int depth = (int)clamp(-field->values[next] / field->cell * LEVELS_A_CELL, 0, LEVELS - 1);
            *APPEND(scope, queues[depth].cubes, queues[depth].count) = next;
            state[next] = QUEUED;
            level = max_int(level, depth);
        }
    }
}

static bool touches_solid(const uint8_t *corner, const int *stride) {
    const uint8_t *far = corner + stride[2];
    return corner[0] | corner[1] | corner[stride[1]] | corner[stride[1] + 1] | far[0] | far[1] |
           far[stride[1]] | far[stride[1] + 1];
}

// Puts a vertex amid the crossings of the cell's edges, and a face across each crossed edge at its lowest
// corner. `vertices` holds the last two layers of cells.
static void contour_cell(Scope *scope, const Walk *walk, int *vertices, Mesh *mesh) {
    const int *stride = walk->field->stride, at = walk->index, ring = 2 * stride[2];
    const float *d = &walk->field->values[at];
    Vec3 sum;
    int crossings = cell_crossings(d, stride, &sum);
    if (!crossings)
        return;
    vertices[at % ring] =
        mesh_add_vertex(scope, mesh, vec_step(walk->at, sum, walk->field->cell / crossings));
    for (int axis = 0; axis < 3; axis++) {
        if ((d[0] < 0) == (d[stride[axis]] < 0))
            continue;
        int u = stride[(axis + (d[0] < 0 ? 1 : 2)) % 3], v = stride[(axis + (d[0] < 0 ? 2 : 1)) % 3];
        mesh_add_polygon(scope, mesh,
                         (int[]){vertices[at % ring], vertices[(at - u) % ring],
                                 vertices[(at - u - v) % ring], vertices[(at - v) % ring]},
                         4);
    }
}

Mesh field_contour(Scope *scope, Field *field) {
    Scope *scratch = scope_child(scope);
    uint8_t *state = mark_wanted(scratch, field);
    grow_solid(scratch, field, state);
    for (int i = 0; i < field->count; i++)
        if (state[i] != SOLID && field->values[i] < 0)
            field->values[i] = (float)(0.1 * field->cell);
    Mesh mesh = {0};
    int *vertices = NEW(scratch, int, 2 * field->stride[2]);
    Walk walk =
        field_walk(field, (Box){field->corner, vec_step(field_box(field).high, vec3(1, 1, 1), -field->cell)});
    while (walk_next(&walk))
        if (touches_solid(state + walk.index, field->stride))
            contour_cell(scope, &walk, vertices, &mesh);
    scope_destroy(scratch);
    return mesh;
}
