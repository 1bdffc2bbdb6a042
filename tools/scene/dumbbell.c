// How a held load is drawn.
#include "tools/scene/scene.h"

enum { SIDES = 20 };

// Along the bar and out from it, in metres: DUMBBELL_MASS of iron. Doubled corners keep the edges sharp.
static const double PROFILE[][2] = {{0.058, 0.013}, {0.058, 0.013}, {0.058, 0.042}, {0.062, 0.046},
                                    {0.064, 0.046}, {0.101, 0.046}, {0.103, 0.046}, {0.107, 0.042},
                                    {0.107, 0.040}, {0.107, 0}};

// A hand is long, less wide and thin, so the axis of its middle inertia lies across the palm.
static Vec3 across_palm(const Mat3 *inertia) {
    const double own[] = {inertia->x.x, inertia->y.y, inertia->z.z};
    int axis = 2;
    while (axis && (own[axis] - own[(axis + 1) % 3]) * (own[axis] - own[(axis + 2) % 3]) > 0)
        axis--;
    return vec_axis(axis);
}

Mesh dumbbell_mesh(Scope *scope, const Bone *hand) {
    Vec3 bar = across_palm(&hand->inertia), out = vec_across(bar);
    int half = COUNT(PROFILE);
    Mesh mesh = {0};
    for (int ring = 0; ring < 2 * half; ring++) {
        const double *corner = PROFILE[ring < half ? half - 1 - ring : ring - half];
        for (int k = 0; k < SIDES; k++) {
            Mat3 turn = rotation_about(bar, 2 * M_PI * k / SIDES);
            Vec3 centre = vec_scale(bar, ring < half ? -corner[0] : corner[0]);
            int v = mesh_add_vertex(scope, &mesh, vec_step(centre, mat_apply(&turn, out), corner[1]));
            int next = ring * SIDES + (k + 1) % SIDES;
            if (ring)
                mesh_add_polygon(scope, &mesh, (int[]){v - SIDES, next - SIDES, next, v}, 4);
        }
    }
    return mesh;
}
