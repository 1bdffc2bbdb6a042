#include "body/muscle/hill.h"

// Below this share of the fibre's length, a tendon's stretch is lost in rounding.
static const double SHORTEST_ELASTIC_TENDON = 0.005;

Hill hill_create(CurveCache *cache, const Muscle *muscle) {
    Hill hill = {.muscle = muscle,
                 .height = muscle->fibre_length * sin(muscle->pennation),
                 .slack_speed = muscle->kind == HILL_THELEN ? 0.25 : 1,
                 .elastic = muscle->elastic_tendon &&
                            muscle->tendon_length > SHORTEST_ELASTIC_TENDON * muscle->fibre_length};
    for (int kind = 0; kind < CURVE_KINDS; kind++)
        hill.curves[kind] = curve_for(cache, muscle, kind);
    double shortest = muscle->fibre_length * (muscle->kind == HILL_MILLARD ? muscle->millard.shortest : 0.01);
    hill.least_span = fmax(sqrt(fmax(0, square(shortest) - square(hill.height))),
                           fmax(hill.height / tan(muscle->most_pennation), 1e-3 * muscle->fibre_length));
    return hill;
}

// The fibres' pull along the tendon, and its slope by span.
static HillState fibre_pull(const Hill *hill, double span, double speed, double activation, bool passive,
                            double *stiffness) {
    const Muscle *muscle = hill->muscle;
    double length = sqrt(span * span + hill->height * hill->height), cosine = span / length;
    double stretch = length / muscle->fibre_length,
           rate = speed * cosine / (muscle->fibre_length * muscle->fastest);
    Jet active = curve_at(hill->curves[CURVE_ACTIVE], stretch);
    Jet elastic = passive ? curve_at(hill->curves[CURVE_PASSIVE], stretch) : (Jet){0};
    double slack_speed = passive ? hill->slack_speed : 1, vigour = lerp(slack_speed, 1, activation);
    Jet velocity = curve_at(hill->curves[CURVE_VELOCITY], rate / vigour);
    double resting = elastic.value + (passive ? muscle->fibre_damping * rate : 0);
    double total = activation * active.value * velocity.value + resting, scale = muscle->force * cosine;
    *stiffness =
        scale * cosine * (activation * active.slope * velocity.value + elastic.slope) / muscle->fibre_length +
        muscle->force * total * (1 - cosine * cosine) / length;
    double quickening = activation * velocity.slope * rate * (1 - slack_speed) / square(vigour);
    return (HillState){.force = scale * total,
                       .passive = scale * resting,
                       .gain = scale * active.value * fmax(0, velocity.value - quickening),
                       .span = span,
                       .fibre_length = length};
}

HillState hill_settle(const Hill *hill, double length, double speed, double activation, bool passive) {
    const Muscle *muscle = hill->muscle;
    double low = hill->least_span, high = length - muscle->tendon_length, stiffness;
    if (high <= low) // the tendon is slack
        return (HillState){.span = low, .fibre_length = hypot(low, hill->height)};
    double span = high;
    HillState state = fibre_pull(hill, span, speed, activation, passive, &stiffness);
    for (int i = 0; passive && hill->elastic && i < 60 && state.force > 0; i++) {
        Jet tendon = curve_at(hill->curves[CURVE_TENDON], (length - span) / muscle->tendon_length);
        double excess = state.force - muscle->force * tendon.value;
        double tendon_stiffness = muscle->force * tendon.slope / muscle->tendon_length;
        if (fabs(excess) < 1e-8 * muscle->force || high - low < 1e-12) {
            state.force -= excess;
            state.gain *=
                tendon_stiffness > 0 ? tendon_stiffness / (tendon_stiffness + fmax(stiffness, 0)) : 1;
            break;
        }
        *(excess > 0 ? &high : &low) = span;
        // The toe of the tendon's curve has no slope, so the first step takes the straight part's.
        if (!i)
            tendon_stiffness =
                0.5 * muscle->force * curve_at(hill->curves[CURVE_TENDON], 100).slope / muscle->tendon_length;
        span -= excess / (stiffness + tendon_stiffness);
        if (!(span > low && span < high))
            span = (low + high) / 2;
        HillState next = fibre_pull(hill, span, speed, activation, passive, &stiffness);
        next.force = fmax(next.force, 1e-300); // the search goes on where the fibres would push
        state = next;
    }
    state.force = fmax(state.force, 0);
    return state;
}
