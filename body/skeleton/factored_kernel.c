// The composite-rigid-body algorithm in the free coordinates, and the factorisation of its matrix.
#include "body/skeleton/mass.h"

#include <string.h>

static void fill(MassSolver *solver, const Pose *pose, Inertia *inertias) {
    const MassLayout *layout = solver->layout;
    const Skeleton *skeleton = pose->skeleton;
    double *matrix = solver->matrix;
    memset(matrix, 0, sizeof(double) * (size_t)layout->size);
    for (int b = skeleton->bone_count - 1; b > 0; b--) {
        int parent = skeleton->body->bones[b].parent;
        if (skeleton->links[parent].last_mobility >= 0)
            inertias[parent] = inertia_add(&inertias[parent], &inertias[b]);
    }
    for (int m = 0; m < skeleton->mobility_count; m++) {
        Spatial motion = pose->motions[m],
                momentum = inertia_apply(&inertias[skeleton->mobilities[m].bone], motion);
        Spatial above = layout->same_above[m] < 0 ? (Spatial){0} : solver->sums[layout->same_above[m]];
        int dof = skeleton->mobilities[m].dof;
        solver->sums[m] = spatial_add(above, motion);
        matrix[layout->row[dof] + layout->depth[dof]] +=
            spatial_dot(spatial_step(motion, above, 2), momentum);
        for (int k = layout->term_start[m]; k < layout->term_start[m + 1]; k++)
            matrix[layout->terms[k].entry] += spatial_dot(solver->sums[layout->terms[k].above], momentum);
    }
}

static void subtract_scaled(double *restrict from, const double *restrict row, double scale, int count) {
    for (int i = 0; i < count; i++)
        from[i] -= scale * row[i];
}

void KERNEL(reduce_factored)(MassSolver *solver, const Pose *pose, Inertia *inertias, const double *diagonal,
                             double *vector) {
    const MassLayout *layout = solver->layout;
    double *matrix = solver->matrix;
    fill(solver, pose, inertias);
    for (int i = pose->skeleton->dof_count - 1; i >= 0; i--) {
        int dof = layout->order[i];
        double *row = &matrix[layout->row[dof]], pivot = row[layout->depth[dof]] + diagonal[dof];
        if (!(pivot > 0)) {
            solver->singular = dof;
            return;
        }
        double inverse = solver->inverse_pivots[dof] = 1 / pivot;
        for (int above = layout->parent[dof]; above >= 0; above = layout->parent[above]) {
            int depth = layout->depth[above];
            double factor = row[depth] * inverse;
            subtract_scaled(&matrix[layout->row[above]], row, factor, depth + 1);
            vector[above] -= factor * vector[dof];
            row[depth] = factor;
        }
        vector[dof] *= inverse;
    }
}
