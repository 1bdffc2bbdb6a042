#include "body/tissue/loft.h"

static const float NOTHING = -1e6f;
// Distance within a slice changes fast near a rounded end. Beyond the end it must too, or a blur raises a
// peak.
static const double END_STEEPNESS = 5;

// A morphological closing by a parabola, in one direction around the loft.
static void bridge(Loft *loft, int side, double stiffness, double *raised) {
    double drop = square(loft->spacing) / (2 * stiffness);
    int span = loft->count;
    for (int i = -span; i < 2 * span; i++) {
        double most = NOTHING;
        for (int k = 0; k < span; k++) {
            double value = loft->reach[k][side] - drop * square(i - k);
            most = value > most ? value : most;
        }
        raised[i + span] = most;
    }
    for (int k = 0; k < span; k++) {
        double least = INFINITY;
        for (int i = -span; i < 2 * span; i++) {
            double value = raised[i + span] + drop * square(i - k);
            least = value < least ? value : least;
        }
        loft->reach[k][side] = (float)least;
    }
}

Loft loft_create(Scope *scope, const Ball *balls, int count, Vec3 axis, double spacing, double stiffness) {
    Vec3 across = vec_across(axis);
    Loft loft = {.frame = {{across, vec_cross(axis, across), axis}, balls[0].at},
                 .spacing = spacing,
                 .box = BOX_EMPTY};
    double low = INFINITY, high = -INFINITY;
    for (const Ball *ball = balls; ball < balls + count; ball++) {
        double along = frame_unapply(&loft.frame, ball->at).z;
        low = fmin(low, along - ball->radius);
        high = fmax(high, along + ball->radius);
        loft.box = box_include(loft.box, ball->at, ball->radius);
    }
    loft.count = (int)((high - low) / spacing) + 2;
    loft.spacing = (high - low) / (loft.count - 1) + 1e-9;
    loft.frame.origin = vec_step(loft.frame.origin, axis, low);
    loft.reach = scope_alloc(scope, (size_t)loft.count, sizeof *loft.reach);
    for (int k = 0; k < LOFT_SIDES; k++) {
        loft.cosines[k] = (float)cos(2 * M_PI * k / LOFT_SIDES);
        loft.sines[k] = (float)sin(2 * M_PI * k / LOFT_SIDES);
        for (int i = 0; i < loft.count; i++)
            loft.reach[i][k] = NOTHING;
    }
    for (const Ball *ball = balls; ball < balls + count; ball++) {
        Vec3 p = frame_unapply(&loft.frame, ball->at);
        int last = min_int((int)((p.z + ball->radius) / loft.spacing + 0.5), loft.count - 1);
        for (int i = max_int((int)((p.z - ball->radius) / loft.spacing + 0.5), 0); i <= last; i++) {
            float radius = (float)sqrt(fmax(square(ball->radius) - square(i * loft.spacing - p.z), 0));
            for (int k = 0; k < LOFT_SIDES; k++) {
                float reach = (float)p.x * loft.cosines[k] + (float)p.y * loft.sines[k] + radius;
                loft.reach[i][k] = reach > loft.reach[i][k] ? reach : loft.reach[i][k];
            }
        }
    }
    double *raised = NEW(scope, double, 3 * loft.count);
    for (int k = 0; k < LOFT_SIDES; k++)
        bridge(&loft, k, stiffness, raised);
    return loft;
}

Vec3 loft_slice_origin(const Loft *loft, int slice) {
    return vec_step(loft->frame.origin, loft->frame.rotation.z, slice * loft->spacing);
}

double loft_radius(const Loft *loft, int slice) {
    double sum = 0;
    for (int k = 0; k < LOFT_SIDES; k++)
        sum += loft->reach[slice][k];
    return sum / LOFT_SIDES;
}

void loft_thicken(Loft *loft, int slice, double by) {
    for (int k = 0; k < LOFT_SIDES; k++)
        loft->reach[slice][k] += (float)by;
}

// The oval is the first three terms of the reach's Fourier series.
void loft_round(Loft *loft, double share) {
    for (int i = 0; i < loft->count; i++) {
        double oval[LOFT_SIDES] = {0};
        for (int k = 0; k < LOFT_SIDES; k++)
            for (int j = 0; j < LOFT_SIDES; j++)
                oval[(k + j) % LOFT_SIDES] +=
                    loft->reach[i][k] * (1 + 2 * loft->cosines[j] + 2 * loft->cosines[2 * j % LOFT_SIDES]) /
                    LOFT_SIDES;
        for (int k = 0; k < LOFT_SIDES; k++)
            loft->reach[i][k] = (float)lerp(loft->reach[i][k], oval[k], share);
    }
}

double loft_distance(const Loft *loft, Vec3 point) {
    Vec3 p = frame_unapply(&loft->frame, point);
    double place = clamp(p.z / loft->spacing, 0, loft->count - 1.0001);
    const float *below = loft->reach[(int)place], *above = loft->reach[(int)place + 1];
    float t = (float)(place - (int)place), x = (float)p.x, y = (float)p.y, beyond[LOFT_SIDES];
    for (int k = 0; k < LOFT_SIDES; k++)
        beyond[k] = x * loft->cosines[k] + y * loft->sines[k] - below[k] - t * (above[k] - below[k]);
    // Halving lets the compiler use vectors.
    for (int half = LOFT_SIDES / 2; half >= 3; half /= 2)
        for (int k = 0; k < half; k++)
            beyond[k] = beyond[k + half] > beyond[k] ? beyond[k + half] : beyond[k];
    return fmax(fmaxf(beyond[0], fmaxf(beyond[1], beyond[2])),
                END_STEEPNESS * fmax(-p.z, p.z - (loft->count - 1) * loft->spacing));
}
