// Featherstone's articulated-body algorithm, for a body at rest with no gravity: the bias is in the torques.
#include "body/skeleton/mass.h"

static inline Wide widen(Spatial s) {
    return (Wide){{s.angular.x, s.angular.y, s.angular.z, 0}, {s.linear.x, s.linear.y, s.linear.z, 0}};
}

static inline double part(const Wide *w, int index) {
    return index < 3 ? w->angular[index] : w->linear[index - 3];
}

static inline void add_scaled(Wide *sum, const Wide *w, double scale) {
    sum->angular += w->angular * scale;
    sum->linear += w->linear * scale;
}

static inline double dot(const Wide *a, const Wide *b) {
    Quartet products = a->angular * b->angular + a->linear * b->linear;
    return products[0] + products[1] + products[2];
}

static inline void start_bone(ArticulatedBone *bone, const Inertia *inertia) {
    Vec3 h = inertia->moment;
    double m = inertia->mass;
    bone->inertia[0] = widen((Spatial){inertia->tensor.x, {0, -h.z, h.y}});
    bone->inertia[1] = widen((Spatial){inertia->tensor.y, {h.z, 0, -h.x}});
    bone->inertia[2] = widen((Spatial){inertia->tensor.z, {-h.y, h.x, 0}});
    bone->inertia[3] = widen((Spatial){{0, h.z, -h.y}, {m, 0, 0}});
    bone->inertia[4] = widen((Spatial){{-h.z, 0, h.x}, {0, m, 0}});
    bone->inertia[5] = widen((Spatial){{h.y, -h.x, 0}, {0, 0, m}});
    bone->bias = (Wide){0};
}

// Takes the bone's dofs out of its inertia, and hands the rest to its parent.
static inline bool fold_bone(MassSolver *solver, const Pose *pose, int b, const double *diagonal,
                             double *vector) {
    const Skeleton *skeleton = pose->skeleton;
    const Link *link = &skeleton->links[b];
    ArticulatedBone bone = solver->bones[b];
    for (int m = link->first_mobility + link->mobility_count - 1; m >= link->first_mobility; m--) {
        if (solver->layout->same_above[m] >= 0)
            continue;
        int d = skeleton->mobilities[m].dof;
        ArticulatedDof *dof = &solver->dofs[d];
        Wide momentum = {0};
        for (int i = 0; i < 6; i++)
            add_scaled(&momentum, &bone.inertia[i], part(&dof->motion, i));
        double pivot = dot(&dof->motion, &momentum) + diagonal[d], inverse = 1 / pivot;
        if (!(pivot > 0)) {
            solver->singular = d;
            return false;
        }
        solver->inverse_pivots[d] = inverse;
        vector[d] = (vector[d] - dot(&dof->motion, &bone.bias)) * inverse;
        dof->momentum = (Wide){momentum.angular * inverse, momentum.linear * inverse};
        for (int i = 0; i < 6; i++)
            add_scaled(&bone.inertia[i], &dof->momentum, -part(&momentum, i));
        add_scaled(&bone.bias, &momentum, vector[d]);
    }
    int above = skeleton->body->bones[b].parent;
    if (skeleton->links[above].last_mobility < 0)
        return true;
    for (int i = 0; i < 6; i++)
        add_scaled(&solver->bones[above].inertia[i], &bone.inertia[i], 1);
    add_scaled(&solver->bones[above].bias, &bone.bias, 1);
    return true;
}

void KERNEL(reduce_articulated)(MassSolver *solver, const Pose *pose, Inertia *inertias,
                                const double *diagonal, double *vector) {
    const Skeleton *skeleton = pose->skeleton;
    const int *same_above = solver->layout->same_above;
    for (int b = 1; b < skeleton->bone_count; b++)
        if (skeleton->links[b].last_mobility >= 0)
            start_bone(&solver->bones[b], &inertias[b]);
    for (int m = 0; m < skeleton->mobility_count; m++) {
        Wide motion = widen(pose->motions[m]), *sum = &solver->dofs[skeleton->mobilities[m].dof].motion;
        if (same_above[m] >= 0)
            add_scaled(&motion, sum, 1);
        *sum = motion;
    }
    for (int b = skeleton->bone_count - 1; b > 0; b--)
        if (skeleton->links[b].last_mobility >= 0 && !fold_bone(solver, pose, b, diagonal, vector))
            return;
}

void KERNEL(reduce_wrenches_articulated)(const MassSolver *solver, int last_dof, const Spatial wrenches[3],
                                         Vec3 *gains) {
    const MassLayout *layout = solver->layout;
    Wide passed[3] = {widen(wrenches[0]), widen(wrenches[1]), widen(wrenches[2])};
    for (int d = last_dof; d >= 0; d = layout->parent[d]) {
        const ArticulatedDof *dof = &solver->dofs[d];
        double taken[3];
        for (int i = 0; i < 3; i++) {
            taken[i] = dot(&dof->motion, &passed[i]);
            add_scaled(&passed[i], &dof->momentum, -taken[i]);
        }
        gains[layout->depth[d]] = vec_from(taken);
    }
}

void KERNEL(expand_articulated)(MassSolver *solver, const Pose *pose, double *vector) {
    const Skeleton *skeleton = pose->skeleton;
    const int *same_above = solver->layout->same_above;
    for (int b = 1; b < skeleton->bone_count; b++) {
        const Link *link = &skeleton->links[b];
        Wide acceleration = solver->bones[skeleton->body->bones[b].parent].acceleration;
        for (int m = link->first_mobility; m < link->first_mobility + link->mobility_count; m++) {
            int d = skeleton->mobilities[m].dof;
            if (same_above[m] >= 0)
                continue;
            vector[d] -= dot(&solver->dofs[d].momentum, &acceleration);
            add_scaled(&acceleration, &solver->dofs[d].motion, vector[d]);
        }
        solver->bones[b].acceleration = acceleration;
    }
}
