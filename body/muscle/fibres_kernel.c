// Activation and contraction dynamics, eight muscles at a time. Forces are over the peak force until stored.
#include "body/muscle/activation.h"
#include "body/muscle/muscles.h"

enum { MOST_ITERATIONS = 12 };

// A force imbalance small enough for one more Newton step, unchecked, to remove.
static const float TOLERANCE = 2e-3f;

typedef struct {
    Lanes value, slope;
} Sample;

// What stays the same while an elastic muscle's fibre speed is sought.
typedef struct {
    Lanes active, passive; // at zero speed, along the tendon
    Lanes stiffness;       // by span, where it is positive
    Lanes to_rate;         // from span speed to the force-velocity curve's argument
    Lanes damping;         // by span speed
} Fibres;

static inline Sample look_up(const CurveLanes *curve, Lanes x) {
    Lanes at = (x - curve->start) * curve->scale + 1.0f;
    IntLanes piece = __builtin_convertvector(lanes_clamp(at, 0, CURVE_PIECES + 1), IntLanes);
    Lanes t = at - __builtin_convertvector(piece, Lanes), c[4];
    Quad rows[LANES];
    for (int i = 0; i < LANES; i++)
        rows[i] = curve->pieces[i][piece[i]];
    lanes_from_rows(rows, c);
    Lanes cubic = t * c[3], quadratic = c[2] + cubic, linear = c[1] + t * quadratic;
    return (Sample){c[0] + t * linear, (linear + t * (quadratic + cubic)) * curve->scale};
}

static inline Fibres fibres_at(const HillBlock *block, Lanes span, Lanes activation) {
    Lanes length = lanes_sqrt(span * span + block->height_squared), cosine = span / length;
    Lanes stretch = length * block->per_fibre_length, to_rate = cosine * block->per_fastest;
    Sample active = look_up(&block->curves[CURVE_ACTIVE], stretch);
    Sample passive = look_up(&block->curves[CURVE_PASSIVE], stretch);
    Lanes stiffness = lanes_max(activation * active.slope + passive.slope, lanes_all(0));
    return (Fibres){.active = activation * active.value * cosine,
                    .passive = passive.value * cosine,
                    .stiffness = stiffness * cosine * cosine * block->per_fibre_length,
                    .to_rate = to_rate / (block->slack_speed + (1.0f - block->slack_speed) * activation),
                    .damping = block->fibre_damping * to_rate * cosine};
}

static inline Lanes fibre_force(const Fibres *fibres, Sample velocity, Lanes speed) {
    return fibres->active * velocity.value + fibres->passive + fibres->damping * speed;
}

// The steeper of the tangent and the chord to zero speed, so that no step can overshoot a reversal.
static inline Lanes fibre_slope(const Fibres *fibres, Sample velocity, Lanes speed, float timestep) {
    Lanes chord = lanes_abs(velocity.value - 1.0f) / (lanes_abs(speed * fibres->to_rate) + 1e-3f);
    return fibres->active * fibres->to_rate * lanes_max(velocity.slope, chord) + fibres->damping +
           timestep * fibres->stiffness;
}

// Finds the speed at which fibres and tendon agree at the end of the step, by Newton's method within a
// bracket. `reach` is the path's length less the fibres' span. Returns the tendon's force and its stiffness.
static inline Sample balance(const HillBlock *block, const Fibres *fibres, Lanes reach, Lanes slowest,
                             float timestep, Lanes *speed, Sample *velocity) {
    Lanes low = slowest, high = 100.0f / block->per_fastest;
    Lanes guess = lanes_min(lanes_max(*speed, low), high), creep = timestep * fibres->stiffness;
    for (int i = 1;; i++) {
        *velocity = look_up(&block->curves[CURVE_VELOCITY], guess * fibres->to_rate);
        Sample tendon =
            look_up(&block->curves[CURVE_TENDON], (reach - timestep * guess) * block->per_tendon_length);
        tendon.slope *= block->per_tendon_length;
        Lanes excess = fibre_force(fibres, *velocity, guess) + creep * guess - tendon.value;
        Lanes slope = fibres->active * fibres->to_rate * velocity->slope + fibres->damping + creep +
                      timestep * tendon.slope;
        IntLanes strong = excess > 0.0f;
        high = lanes_select(strong, guess, high);
        low = lanes_select(strong, low, guess);
        Lanes next = guess - excess / lanes_max(slope, lanes_all(1e-6f));
        IntLanes open = block->elastic &
                        (lanes_abs(excess) > TOLERANCE * (fibres->active + tendon.value + 1e-2f)) &
                        (high > slowest);
        if (i == MOST_ITERATIONS || !lanes_any(open)) {
            *speed = lanes_min(lanes_max(next, low), high);
            tendon.value += tendon.slope * timestep * (guess - *speed);
            return tendon;
        }
        // The force-velocity curve is steepest at zero, so Newton's method does not overshoot from there.
        next = lanes_select(open & (next * guess < 0.0f) & (low < 0.0f) & (high > 0.0f), lanes_all(0), next);
        next = lanes_max(next, slowest);
        guess = lanes_select(open & ((next < low) | (next > high)), 0.5f * (low + high),
                             lanes_min(lanes_max(next, low), high));
    }
}

void KERNEL(contract_fibres)(Muscles *muscles, float timestep) {
    const Musculature *musculature = muscles->paths->musculature;
    for (int b = 0; b < musculature->block_count; b++) {
        const HillBlock *block = &musculature->blocks[b];
        Lanes activation =
            activate(block, BLOCK(muscles->activation, b), BLOCK(muscles->excitation, b), timestep);
        Lanes length = BLOCK(muscles->paths->length, b), speed = BLOCK(muscles->paths->speed, b);
        Lanes rigid_span = length - block->tendon_length;
        Lanes span =
            lanes_max(lanes_select(block->elastic, BLOCK(muscles->span, b), rigid_span), block->least_span);
        Fibres fibres = fibres_at(block, span, activation);
        Lanes force = {0}, slope = {0}, springing = {0};
        if (block->any_rigid) {
            Sample velocity = look_up(&block->curves[CURVE_VELOCITY], speed * fibres.to_rate);
            IntLanes taut = rigid_span > block->least_span;
            force = lanes_select(taut, fibre_force(&fibres, velocity, speed), force);
            slope = fibre_slope(&fibres, velocity, speed, timestep);
        }
        if (block->any_elastic) {
            Sample velocity;
            Lanes own_speed = BLOCK(muscles->span_speed, b);
            Lanes slowest =
                lanes_max((block->least_span - span) * (1 / timestep), -2.0f / block->per_fastest);
            Sample tendon = balance(block, &fibres, length - span, slowest, timestep, &own_speed, &velocity);
            // The tendon, seen over one step, is in series with the fibres. A slack one may snap taut within
            // the step.
            Lanes inner = fibre_slope(&fibres, velocity, own_speed, timestep),
                  outer = timestep * block->taut_stiffness;
            Lanes in_tendon =
                lanes_select(own_speed > slowest, inner / (inner + outer + 1e-9f), lanes_all(1));
            springing = lanes_select(block->elastic, outer * in_tendon * in_tendon, springing);
            force = lanes_select(block->elastic, tendon.value, force);
            slope = lanes_select(block->elastic, outer * in_tendon - springing, slope);
            speed = lanes_select(block->elastic, own_speed, speed);
            span = lanes_select(block->elastic, span + timestep * own_speed, span);
        }
        BLOCK(muscles->activation, b) = activation;
        BLOCK(muscles->span, b) = span;
        BLOCK(muscles->span_speed, b) = speed;
        BLOCK(muscles->force, b) = block->force * lanes_max(force, lanes_all(0));
        BLOCK(muscles->springing, b) = block->force * springing;
        BLOCK(muscles->slope, b) = block->force * slope;
    }
}
