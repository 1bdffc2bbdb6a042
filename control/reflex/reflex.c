#include "control/reflex/reflex.h"

#include "base/random.h"

#include <string.h>

Reflex *reflex_create(Scope *scope, const Musculature *musculature, int delay_steps) {
    int padded = lane_padded(musculature->cord_count);
    Reflex *reflex = NEW(scope, Reflex, 1);
    *reflex = (Reflex){.musculature = musculature,
                       .command = {.relaxed = NEW(scope, float, padded),
                                   .braced = NEW(scope, float, padded),
                                   .movement = NEW(scope, float, padded),
                                   .length = NEW(scope, float, padded),
                                   .speed = NEW(scope, float, padded)},
                       .expected = NEW(scope, float, padded),
                       .afferents = delay_line_create(
                           scope, 2 * sizeof(Lanes) * (size_t)musculature->block_count, delay_steps)};
    for (int braced = 0; braced < 2; braced++) {
        reflex->strain_gains[braced] = NEW(scope, float, padded);
        reflex->rate_gains[braced] = NEW(scope, float, padded);
    }
    return reflex;
}

void reflex_reset(Reflex *reflex) {
    delay_line_fill(&reflex->afferents, NULL);
    memset(reflex->expected, 0, sizeof(Lanes) * (size_t)reflex->musculature->block_count);
}

void reflex_blur(Reflex *reflex, uint64_t seed, double strain, double rate) {
    int rows = 2 * reflex->musculature->block_count;
    Lanes *sensed = delay_line_row(&reflex->afferents, 0);
    Random random = {seed};
    for (int row = 0; row < rows; row++)
        for (int i = 0; i < LANES; i++)
            sensed[row][i] += (float)(random_between(&random, -1, 1) * (row % 2 ? rate : strain));
}
