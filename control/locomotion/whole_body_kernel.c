#include "control/locomotion/whole_body.h"

typedef double LooseQuartet __attribute__((vector_size(32), aligned(8), may_alias));

void KERNEL(add_task_row)(WholeBody *body, const Coefficients *row, double value, double weight) {
    for (int i = 0; i < body->size; i++) {
        double scale = weight * weight * row->at[i];
        if (scale == 0)
            continue;
        body->right.at[i] += scale * value;
        for (int j = 0; j <= i; j += 4)
            *(LooseQuartet *)&body->normal[i].at[j] += scale * *(const LooseQuartet *)&row->at[j];
    }
}
