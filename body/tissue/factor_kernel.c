// Forward and back substitution. Each unknown only gathers, so the result is the same on any thread.
#include "body/tissue/factor.h"

enum { TRUNK_JOBS = 8 };

static inline Quad row_product(const FactorEntry *entries, int from, int to, const Quad *x) {
    Quad a = {0}, b = {0}, c = {0}, d = {0};
    const FactorEntry *e = entries + from, *end = entries + to;
    for (; end - e >= 4; e += 4) {
        a += e[0].value * x[e[0].column];
        b += e[1].value * x[e[1].column];
        c += e[2].value * x[e[2].column];
        d += e[3].value * x[e[3].column];
    }
    for (; e < end; e++)
        a += e->value * x[e->column];
    return (a + b) + (c + d);
}

static void forward_in_branch(void *context, int branch, int worker) {
    (void)worker;
    Factor *f = context;
    for (int i = f->branch_starts[branch]; i < f->branch_starts[branch + 1]; i++)
        f->work[i] = f->given[f->order[i]] -
                     row_product(f->lower, f->lower_starts[i], f->lower_starts[i + 1], f->work);
}

static void forward_from_branches(void *context, int job, int worker) {
    (void)worker;
    Factor *f = context;
    int trunk = f->branch_starts[f->branch_count], length = f->size - trunk;
    for (int i = trunk + length * job / TRUNK_JOBS; i < trunk + length * (job + 1) / TRUNK_JOBS; i++)
        f->work[i] =
            f->given[f->order[i]] - row_product(f->lower, f->lower_starts[i], f->trunk_starts[i], f->work);
}

static void back(Factor *f, int from, int to) {
    for (int i = to - 1; i >= from; i--)
        f->result[f->order[i]] = f->work[i] =
            f->work[i] * f->per_diagonal[i] -
            row_product(f->upper, f->upper_starts[i], f->upper_starts[i + 1], f->work);
}

static void back_in_branch(void *context, int branch, int worker) {
    (void)worker;
    Factor *f = context;
    back(f, f->branch_starts[branch], f->branch_starts[branch + 1]);
}

void KERNEL(factor_substitute)(Factor *f, Workers *workers) {
    int trunk = f->branch_starts[f->branch_count];
    workers_run(workers, f->branch_count, forward_in_branch, f);
    workers_run(workers, TRUNK_JOBS, forward_from_branches, f);
    for (int i = trunk; i < f->size; i++)
        f->work[i] -= row_product(f->lower, f->trunk_starts[i], f->lower_starts[i + 1], f->work);
    back(f, trunk, f->size);
    workers_run(workers, f->branch_count, back_in_branch, f);
}
