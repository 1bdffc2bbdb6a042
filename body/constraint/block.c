#include "body/constraint/block.h"

// The two sides of one body share the dofs nearest its root, which come last.
static void add_side(Block *block, const BlockSide *side, double timestep, Vec3 *gains) {
    const MassSolver *solver = side->forward->solver;
    const MassLayout *layout = solver->layout;
    int dof = mass_last_dof(layout, side->bone), earlier = block->term_count;
    if (dof >= 0)
        mass_reduce_wrenches(solver, side->pose, side->bone, side->wrenches, gains);
    for (; dof >= 0; dof = layout->parent[dof]) {
        int depth = layout->depth[dof];
        double *change = &side->forward->change[dof];
        BlockTerm *shared = depth < earlier ? &block->terms[earlier - 1 - depth] : NULL;
        if (shared && shared->change == change)
            shared->gain = vec_add(shared->gain, gains[depth]);
        else
            block->terms[block->term_count++] =
                (BlockTerm){change, timestep * solver->inverse_pivots[dof], gains[depth]};
    }
}

Block block_create(const BlockSide sides[2], Vec3 start_speed, double timestep, BlockTerm *terms,
                   Vec3 *scratch) {
    Block block = {.terms = terms, .start_speed = start_speed};
    for (int i = 0; i < 2; i++)
        if (sides[i].forward)
            add_side(&block, &sides[i], timestep, scratch);
    for (const BlockTerm *term = terms; term < terms + block.term_count; term++)
        block.mobility =
            mat_add(block.mobility, mat_outer(term->gain, vec_scale(term->gain, term->response)));
    return block;
}
