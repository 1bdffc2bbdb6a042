// Finds the least change of activation, within bounds, that gives a torque τ. With A for the muscles' peak
// torques, that is clamp(Aᵀλ) for the multipliers λ at which A clamp(Aᵀλ) = τ. A few steps of Nesterov's
// method come near enough for feedback.
#include "body/muscle/activation.h"
#include "control/reflex/long_loop.h"

enum { ITERATIONS = 12 };

// A muscle that cannot relax in time has a lower bound above zero, and its antagonists make up for that.
static void find_bounds(LongLoop *loop, const Reflex *reflex) {
    const Musculature *musculature = reflex->musculature;
    float bracing = (float)reflex_bracing(reflex), horizon = reflex->lag + (float)loop->period / 2;
    for (int b = 0; b < musculature->block_count; b++) {
        const HillBlock *block = &musculature->blocks[b];
        Lanes wanted = feedforward_of(&reflex->command, b, bracing), now = BLOCK(reflex->activation, b);
        Lanes reachable = now * (1.0f - horizon / falling_time(block, now));
        loop->bounds[2 * b] = lanes_max(reachable, lanes_min(wanted, block->least_activation)) - wanted;
        loop->bounds[2 * b + 1] = 1.0f - wanted;
    }
}

static float take_sum(LongLoop *loop, int dof) {
    float sum = lanes_sum(loop->sums[dof]);
    loop->sums[dof] = lanes_all(0);
    return sum;
}

// With s = 1 / √diag(A Aᵀ), steps of s / (|A| |A|ᵀ s) never overshoot, by Gershgorin's bound.
static void find_step_sizes(LongLoop *loop, const Musculature *musculature, const Lanes *arms) {
    const float unmuscled = 1e-6f; // (N·m)², which keeps a dof with no muscles finite
    const int *dofs = musculature->block_dofs;
    const HillBlock *blocks = musculature->blocks, *end = blocks + musculature->block_count;
    for (const HillBlock *block = blocks; block < end; block++)
        for (int k = block->first_dof; k < block->first_dof + block->dof_count; k++)
            loop->sums[dofs[k]] += block->force * block->force * arms[k] * arms[k];
    for (int d = 0; d < musculature->skeleton->dof_count; d++)
        loop->step_sizes[d] = 1 / sqrtf(take_sum(loop, d) + unmuscled);
    for (const HillBlock *block = blocks; block < end; block++) {
        Lanes sum = {0};
        for (int k = block->first_dof; k < block->first_dof + block->dof_count; k++)
            sum += lanes_abs(arms[k]) * loop->step_sizes[dofs[k]];
        sum *= block->force * block->force;
        for (int k = block->first_dof; k < block->first_dof + block->dof_count; k++)
            loop->sums[dofs[k]] += sum * lanes_abs(arms[k]);
    }
    for (int d = 0; d < musculature->skeleton->dof_count; d++)
        loop->step_sizes[d] /= take_sum(loop, d) + unmuscled * loop->step_sizes[d];
}

// Sets the changes of activation that the multipliers give, and sums their torques.
static void apply_multipliers(LongLoop *loop, const Lanes *arms, Reflex *reflex) {
    const Musculature *musculature = reflex->musculature;
    const int *dofs = musculature->block_dofs;
    const float *multipliers = loop->multipliers;
    Lanes *sums = loop->sums;
    for (int b = 0; b < musculature->block_count; b++) {
        const HillBlock *block = &musculature->blocks[b];
        int first = block->first_dof, end = first + block->dof_count;
        Lanes sum = {0};
        for (int k = first; k < end; k++)
            sum += arms[k] * multipliers[dofs[k]];
        Lanes change = lanes_min(lanes_max(sum * block->force, loop->bounds[2 * b]), loop->bounds[2 * b + 1]),
              force = change * block->force;
        BLOCK(reflex->long_latency, b) = change;
        for (int k = first; k < end; k++)
            sums[dofs[k]] += arms[k] * force;
    }
}

void KERNEL(share_torque)(LongLoop *loop, const Muscles *muscles, Reflex *reflex) {
    int dofs = reflex->musculature->skeleton->dof_count;
    find_bounds(loop, reflex);
    find_step_sizes(loop, reflex->musculature, muscles->block_arms);
    for (int d = 0; d < dofs; d++)
        loop->multipliers[d] = loop->last_multipliers[d] = loop->step_sizes[d] * (float)loop->torque[d];
    for (int i = 1; i <= ITERATIONS; i++) {
        apply_multipliers(loop, muscles->block_arms, reflex);
        float momentum = (float)i / (float)(i + 3);
        for (int d = 0; d < dofs; d++) {
            loop->shortfall[d] = (float)loop->torque[d] - take_sum(loop, d);
            float next = loop->multipliers[d] + loop->step_sizes[d] * loop->shortfall[d];
            loop->multipliers[d] = next + momentum * (next - loop->last_multipliers[d]);
            loop->last_multipliers[d] = next;
        }
    }
    for (int d = 0; d < dofs; d++)
        loop->shortfall[d] *= sqrtf(loop->step_sizes[d]);
}
