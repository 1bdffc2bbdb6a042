#include "body/tissue/learned.h"

#include <string.h>

// The share of its peak force at which a muscle's input is a half. Bulging levels off as force grows.
static const float HALF_FORCE = 0.5f;
// Keeps a residual finite where a blend of opposed turns has collapsed.
static const double DAMPING = 1e-3;

Vec3 bind_residual(const Frame *blend, Vec3 bound, Vec3 actual) {
    Mat3 normal = mat_add(mat_mul(mat_transpose(blend->rotation), blend->rotation),
                          mat_diagonal(vec3(DAMPING, DAMPING, DAMPING)));
    Mat3 inverse = mat_dual(normal);
    return mat_apply(&inverse, mat_unapply(&blend->rotation, vec_sub(actual, frame_apply(blend, bound))));
}

void surface_inputs(const Model *model, const double *q, const float *forces, float *inputs) {
    for (int d = 0; d < model->skeleton->dof_count; d++)
        *inputs++ = (float)q[d];
    for (int m = 0; m < model->musculature->muscle_count; m++) {
        float force = fmaxf(forces[m], 0);
        inputs[m] = force / (force + HALF_FORCE * (float)model->body->muscles[m].force + 1e-9f);
    }
}

SurfaceWork *surface_work_create(Scope *scope, const Surface *surface) {
    const Flesh *flesh = surface->skinning->flesh;
    SurfaceWork *work = NEW(scope, SurfaceWork, 1);
    *work = (SurfaceWork){.surface = surface,
                          .inputs = NEW(scope, float, surface_input_count(flesh->model)),
                          .sums = NEW(scope, float, 3 * flesh->skin.vertex_count + PATCH_BLOCK),
                          .bound = NEW(scope, Quad, flesh->skin.vertex_count),
                          .shape = NEW(scope, Quad, flesh->skin.vertex_count),
                          .moves = NEW(scope, Frame, flesh->model->skeleton->bone_count),
                          .columns = NEW(scope, Quad, 4 * flesh->model->skeleton->bone_count)};
    for (int v = 0; v < flesh->skin.vertex_count; v++)
        work->bound[v] = to_quad(flesh->skin.vertices[v]);
    return work;
}

void surface_evaluate(SurfaceWork *work, const Pose *pose, const float *forces, Vec3 *vertices) {
    const Surface *surface = work->surface;
    const Flesh *flesh = surface->skinning->flesh;
    surface_inputs(flesh->model, pose->q, forces, work->inputs);
    for (int i = 0; i < surface_input_count(flesh->model); i++)
        work->inputs[i] = input_scaled(&surface->scales[i], work->inputs[i]);
    memcpy(work->shape, work->bound, sizeof(Quad) * (size_t)flesh->skin.vertex_count);
    for (int p = 0; p < surface->patch_count; p++)
        PICK_KERNEL(add_patch)(work, &surface->patches[p]);
    skinning_moves(surface->skinning, pose, work->moves);
    for (int b = 0; b < pose->skeleton->bone_count; b++)
        for (int k = 0; k < 4; k++)
            work->columns[4 * b + k] =
                to_quad(k < 3 ? mat_column(&work->moves[b].rotation, k) : work->moves[b].origin);
    PICK_KERNEL(blend_shape)(work, vertices);
}
