#include "body/skeleton/mass.h"

// Reshapes the tree so that one of two dofs is an ancestor of the other. Ancestors have lower ranks.
static void chain_together(int *parent, const int *rank, int a, int b) {
    while (a != b && a >= 0 && b >= 0) {
        int late = rank[a] > rank[b] ? a : b, early = a + b - late, above = parent[late];
        if (above < 0 || rank[above] < rank[early])
            parent[late] = early;
        a = above;
        b = early;
    }
}

static void build_tree(Scope *scope, MassLayout *layout) {
    const Skeleton *skeleton = layout->skeleton;
    int count = skeleton->dof_count, ranked = 0, *rank = NEW(scope, int, count),
        *bone = NEW(scope, int, count);
    for (int d = 0; d < count; d++)
        rank[d] = layout->parent[d] = -1;
    int *latest = layout->last_dof;
    for (int m = 0; m < skeleton->mobility_count; m++) {
        const Mobility *mobility = &skeleton->mobilities[m];
        if (rank[mobility->dof] < 0) {
            layout->order[rank[mobility->dof] = ranked++] = mobility->dof;
            bone[mobility->dof] = mobility->bone;
        }
        layout->articulated &= bone[mobility->dof] == mobility->bone;
        int above = mobility->parent < 0 ? mobility->dof : latest[mobility->parent];
        chain_together(layout->parent, rank, mobility->dof, above);
        latest[m] = rank[above] > rank[mobility->dof] ? above : mobility->dof;
    }
    for (int i = 0; i < ranked; i++) {
        int d = layout->order[i];
        layout->depth[d] = layout->parent[d] < 0 ? 0 : layout->depth[layout->parent[d]] + 1;
        layout->row[d] = layout->size;
        layout->size += layout->depth[d] + 1;
    }
}

static void list_terms(Scope *scope, MassLayout *layout) {
    const Skeleton *skeleton = layout->skeleton;
    int *seen_by = NEW(scope, int, skeleton->dof_count), count = 0;
    for (int m = 0; m < skeleton->mobility_count; m++) {
        int dof = skeleton->mobilities[m].dof;
        layout->same_above[m] = -1;
        for (int above = skeleton->mobilities[m].parent; above >= 0;
             above = skeleton->mobilities[above].parent) {
            int other = skeleton->mobilities[above].dof,
                deep = layout->depth[other] > layout->depth[dof] ? other : dof;
            if (seen_by[other] == m + 1)
                continue;
            seen_by[other] = m + 1;
            if (other == dof)
                layout->same_above[m] = above;
            else if (!layout->articulated)
                *APPEND(scope, layout->terms, count) =
                    (MassTerm){above, layout->row[deep] + layout->depth[dof + other - deep]};
        }
        layout->term_start[m + 1] = count;
    }
}

static double *weigh_dofs(Scope *scope, const Skeleton *skeleton) {
    Scope *scratch = scope_child(scope);
    const Pose *pose = pose_create(scratch, skeleton);
    Inertia *subtrees = NEW(scratch, Inertia, skeleton->bone_count);
    double *moved = NEW(scope, double, skeleton->dof_count);
    for (int b = skeleton->bone_count - 1; b > 0; b--) {
        const Bone *bone = &skeleton->body->bones[b];
        Inertia own = inertia_in_world(&pose->frames[b], bone->mass, bone->centre, bone->inertia);
        subtrees[b] = inertia_add(&subtrees[b], &own);
        subtrees[bone->parent] = inertia_add(&subtrees[bone->parent], &subtrees[b]);
    }
    for (int m = 0; m < skeleton->mobility_count; m++)
        moved[skeleton->mobilities[m].dof] +=
            spatial_dot(pose->axes[m], inertia_apply(&subtrees[skeleton->mobilities[m].bone], pose->axes[m]));
    scope_destroy(scratch);
    return moved;
}

MassLayout *mass_layout(Scope *scope, const Skeleton *skeleton) {
    int count = skeleton->dof_count;
    MassLayout *layout = NEW(scope, MassLayout, 1);
    *layout = (MassLayout){.skeleton = skeleton,
                           .articulated = true,
                           .carried = weigh_dofs(scope, skeleton),
                           .order = NEW(scope, int, count),
                           .parent = NEW(scope, int, count),
                           .depth = NEW(scope, int, count),
                           .row = NEW(scope, int, count),
                           .last_dof = NEW(scope, int, skeleton->mobility_count),
                           .same_above = NEW(scope, int, skeleton->mobility_count),
                           .term_start = NEW(scope, int, skeleton->mobility_count + 1)};
    build_tree(scope, layout);
    list_terms(scope, layout);
    return layout;
}

int mass_idle_dof(const MassLayout *layout) {
    for (int d = 0; d < layout->skeleton->dof_count; d++)
        if (!(layout->carried[d] > 1e-13))
            return d;
    return -1;
}

MassSolver *mass_solver_create(Scope *scope, const MassLayout *layout) {
    const Skeleton *skeleton = layout->skeleton;
    MassSolver *solver = NEW(scope, MassSolver, 1);
    solver->layout = layout;
    solver->inverse_pivots = NEW(scope, double, skeleton->dof_count);
    if (layout->articulated) {
        solver->bones = NEW(scope, ArticulatedBone, skeleton->bone_count);
        solver->dofs = NEW(scope, ArticulatedDof, skeleton->dof_count);
    } else {
        solver->matrix = NEW(scope, double, layout->size);
        solver->sums = NEW(scope, Spatial, skeleton->mobility_count);
    }
    return solver;
}

void mass_reduce(MassSolver *solver, const Pose *pose, Inertia *inertias, const double *diagonal,
                 double *vector) {
    solver->singular = -1;
    if (solver->layout->articulated)
        PICK_KERNEL(reduce_articulated)(solver, pose, inertias, diagonal, vector);
    else
        PICK_KERNEL(reduce_factored)(solver, pose, inertias, diagonal, vector);
}

void mass_expand(MassSolver *solver, const Pose *pose, double *vector) {
    const MassLayout *layout = solver->layout;
    if (layout->articulated) {
        PICK_KERNEL(expand_articulated)(solver, pose, vector);
        return;
    }
    for (int i = 0; i < pose->skeleton->dof_count; i++) {
        int dof = layout->order[i];
        for (int above = layout->parent[dof]; above >= 0; above = layout->parent[above])
            vector[dof] -= solver->matrix[layout->row[dof] + layout->depth[above]] * vector[above];
    }
}

void mass_reduce_wrenches(const MassSolver *solver, const Pose *pose, int bone, const Spatial wrenches[3],
                          Vec3 *gains) {
    const MassLayout *layout = solver->layout;
    const Skeleton *skeleton = pose->skeleton;
    int last = mass_last_dof(layout, bone);
    if (layout->articulated) {
        PICK_KERNEL(reduce_wrenches_articulated)(solver, last, wrenches, gains);
        return;
    }
    for (int depth = 0; depth <= layout->depth[last]; depth++)
        gains[depth] = vec3(0, 0, 0);
    for (int m = skeleton->links[bone].last_mobility; m >= 0; m = skeleton->mobilities[m].parent) {
        Spatial motion = pose->motions[m];
        Vec3 *gain = &gains[layout->depth[skeleton->mobilities[m].dof]];
        *gain = vec_add(*gain, vec3(spatial_dot(motion, wrenches[0]), spatial_dot(motion, wrenches[1]),
                                    spatial_dot(motion, wrenches[2])));
    }
    for (int dof = last; dof >= 0; dof = layout->parent[dof])
        for (int depth = 0; depth < layout->depth[dof]; depth++)
            gains[depth] =
                vec_step(gains[depth], gains[layout->depth[dof]], -solver->matrix[layout->row[dof] + depth]);
}
