#include "control/reflex/reflex.h"

// Muscles relax several times more slowly than they contract. A falling command is exaggerated, as far as
// zero allows, so that activation follows it within about this many seconds too.
static const float RELEASE_TIME = 0.012f;

// Keeps a decaying expectation clear of slow subnormal numbers.
static const float FAINTEST = 1e-9f;

static inline Lanes hasten_release(const HillBlock *block, Lanes wanted, Lanes *expected, float timestep) {
    Lanes lag = block->deactivation_time / (0.5f + 1.5f * *expected),
          fall = lanes_min(wanted - *expected, lanes_all(0));
    Lanes excitation =
        lanes_max(wanted + fall * lanes_max(lag * (1 / RELEASE_TIME) - 1.0f, lanes_all(0)), lanes_all(0));
    *expected =
        lanes_max(wanted, *expected + (excitation - *expected) * lanes_min(timestep / lag, lanes_all(1)));
    return excitation;
}

static inline Lanes at_tone(const float *relaxed, const float *braced, int block, float tone) {
    return BLOCK(relaxed, block) + tone * (BLOCK(braced, block) - BLOCK(relaxed, block));
}

// The error is what travels, so the setpoint is delayed together with the sensor.
void KERNEL(reflex_step)(Reflex *reflex, Muscles *muscles, double time, float timestep) {
    const Musculature *musculature = reflex->musculature;
    const MotorCommand *command = &reflex->command;
    Lanes *sensed = delay_line_push(&reflex->afferents);
    const Lanes *arrived = delay_line_output(&reflex->afferents);
    float tone = (float)reflex->tone, since = (float)(time - command->time);
    for (int b = 0; b < musculature->block_count; b++) {
        Lanes per_length = musculature->blocks[b].per_fibre_length, speed = BLOCK(command->speed, b);
        sensed[2 * b] =
            (BLOCK(muscles->paths->length, b) - BLOCK(command->length, b) - since * speed) * per_length;
        sensed[2 * b + 1] = (BLOCK(muscles->paths->speed, b) - speed) * per_length;
        Lanes strain_gain = at_tone(reflex->strain_gains[0], reflex->strain_gains[1], b, tone),
              rate_gain = at_tone(reflex->rate_gains[0], reflex->rate_gains[1], b, tone);
        Lanes feedforward = at_tone(command->relaxed, command->braced, b, tone) + BLOCK(command->movement, b);
        feedforward = hasten_release(&musculature->blocks[b], lanes_clamp(feedforward, FAINTEST, 1),
                                     &BLOCK(reflex->expected, b), timestep);
        Lanes feedback = strain_gain * arrived[2 * b] + rate_gain * arrived[2 * b + 1];
        BLOCK(muscles->excitation, b) =
            lanes_clamp(feedforward + (1.0f + reflex->scaling * BLOCK(reflex->expected, b)) * feedback, 0, 1);
    }
}
