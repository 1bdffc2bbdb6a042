#include "control/reflex/reflex.h"

#include "base/random.h"

Reflex *reflex_create(Scope *scope, const Musculature *musculature, int delay_steps, bool predicts) {
    int padded = lane_padded(musculature->cord_count);
    Reflex *reflex = NEW(scope, Reflex, 1);
    *reflex = (Reflex){.musculature = musculature,
                       .gain = 1,
                       .predicts = predicts,
                       .command = {.relaxed = NEW(scope, float, padded),
                                   .braced = NEW(scope, float, padded),
                                   .movement = NEW(scope, float, padded),
                                   .length = NEW(scope, float, padded),
                                   .speed = NEW(scope, float, padded)},
                       .activation = NEW(scope, float, padded),
                       .anticipated = NEW(scope, float, padded),
                       .long_latency = NEW(scope, float, padded),
                       .noise = NEW(scope, float, padded),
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
    for (int c = 0; c < reflex->musculature->cord_count; c++)
        reflex->anticipated[c] = reflex->long_latency[c] = reflex->noise[c] = 0;
}

void reflex_blur(Reflex *reflex, uint64_t seed, double strain, double rate) {
    double bracing = reflex_bracing(reflex);
    Random random = {seed};
    for (int c = 0; c < reflex->musculature->cord_count; c++) {
        double misread = random_between(&random, -strain, strain),
               misread_rate = random_between(&random, -rate, rate);
        reflex->noise[c] =
            (float)(misread * lerp(reflex->strain_gains[0][c], reflex->strain_gains[1][c], bracing) +
                    misread_rate * lerp(reflex->rate_gains[0][c], reflex->rate_gains[1][c], bracing));
    }
}
