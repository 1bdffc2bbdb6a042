#include "body/muscle/activation.h"
#include "control/locomotion/locomotion.h"

// Keeps a decaying activation clear of slow subnormal numbers.
static const float FAINTEST = 1e-9f;

void KERNEL(follow_activations)(Locomotion *locomotion, float period) {
    const Musculature *musculature = locomotion->controller->biped->model->musculature;
    float lag = (float)locomotion->controller->tuning.activation_lag;
    for (int b = 0; b < musculature->block_count; b++) {
        const HillBlock *block = &musculature->blocks[b];
        Lanes wanted =
                  lanes_max(lanes_clamp(BLOCK(locomotion->wanted, b), FAINTEST, 1), block->least_activation),
              activation = period > 0 ? BLOCK(locomotion->activation, b) : wanted;
        BLOCK(locomotion->excitation, b) = excitation_for(block, activation, wanted, lag, period);
        BLOCK(locomotion->activation, b) = lanes_max(
            activate(block, activation, BLOCK(locomotion->excitation, b), period), lanes_all(FAINTEST));
    }
}
