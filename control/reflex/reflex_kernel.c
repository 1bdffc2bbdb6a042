#include "body/muscle/activation.h"
#include "control/reflex/reflex.h"

// Keeps a decaying activation clear of slow subnormal numbers.
static const float FAINTEST = 1e-9f;

static inline Lanes feedback_for(const Reflex *reflex, int block, float bracing, Lanes strain, Lanes rate) {
    return blend_by_bracing(reflex->strain_gains[0], reflex->strain_gains[1], block, bracing) * strain +
           blend_by_bracing(reflex->rate_gains[0], reflex->rate_gains[1], block, bracing) * rate;
}

// The error is what travels, so the setpoint is delayed together with the sensor. A prediction replaces the
// error that has arrived, and what arrives later in the period adds its change.
void KERNEL(reflex_step)(Reflex *reflex, Muscles *muscles, const Paths *predicted, double time,
                         float timestep) {
    const Musculature *musculature = reflex->musculature;
    const MotorCommand *command = &reflex->command;
    Lanes *sensed = delay_line_push(&reflex->afferents);
    const Lanes *arrived = delay_line_output(&reflex->afferents);
    float bracing = (float)reflex_bracing(reflex), since = (float)(time - command->time);
    for (int b = 0; b < musculature->block_count; b++) {
        const HillBlock *block = &musculature->blocks[b];
        Lanes per_length = block->per_fibre_length, length = BLOCK(command->length, b),
              speed = BLOCK(command->speed, b);
        sensed[2 * b] = (BLOCK(muscles->paths->length, b) - length - since * speed) * per_length;
        sensed[2 * b + 1] = (BLOCK(muscles->paths->speed, b) - speed) * per_length;
        Lanes feedback = feedback_for(reflex, b, bracing, arrived[2 * b], arrived[2 * b + 1]);
        if (predicted)
            BLOCK(reflex->anticipated, b) =
                feedback_for(reflex, b, bracing, (BLOCK(predicted->length, b) - length) * per_length,
                             (BLOCK(predicted->speed, b) - speed) * per_length) -
                feedback;
        feedback += BLOCK(reflex->anticipated, b) + BLOCK(reflex->noise, b);
        Lanes feedforward = feedforward_of(command, b, bracing);
        Lanes wanted = lanes_clamp(feedforward + BLOCK(reflex->long_latency, b) +
                                       reflex->gain * (1.0f + reflex->scaling * feedforward) * feedback,
                                   0, 1);
        Lanes activation = timestep > 0 ? BLOCK(reflex->activation, b) : wanted;
        BLOCK(muscles->excitation, b) = excitation_for(block, activation, wanted, reflex->lag, timestep);
        BLOCK(reflex->activation, b) = lanes_max(
            activate(block, activation, BLOCK(muscles->excitation, b), timestep), lanes_all(FAINTEST));
    }
}
