#include "tools/capture/unwrap.h"

#include "base/rigid.h"

static const double TURN = 2 * M_PI;
// Only a thrower's shoulder turns faster, and then rows are too close for it to go half a turn between them.
static const double FASTEST = 2000 * DEGREE; // rad/s

// The step that ends at the row, the short way round; 0 outside the rows.
static double short_step(const double *angles, int count, int row) {
    return row > 0 && row < count ? angle_near(angles[row] - angles[row - 1], 0) : 0;
}

static bool continues(double step, double neighbour) {
    return step * neighbour > 0 && fabs(neighbour) < TURN / 4 && fabs(step) < 3 * fabs(neighbour);
}

static bool within_a_turn(const double *angles, int count) {
    double least = *angles, most = *angles;
    for (int row = 1; row < count; row++) {
        least = fmin(least, angles[row]);
        most = fmax(most, angles[row]);
    }
    return most - least < 1.01 * TURN;
}

static void bring_near(double *angles, int count, double low, double high) {
    double mean = 0;
    for (int row = 0; row < count; row++)
        mean += angles[row] / count;
    double shift = angle_near(mean, clamp(mean, low, high)) - mean;
    for (int row = 0; row < count; row++)
        angles[row] += TURN * round(shift / TURN);
}

// Key poses far apart may really go the long way round. So a jump is a wrap only if no joint could make it in
// the time, or if the short way carries on the motion before or after it.
Unwrapping unwrap(const double *time, double *angles, int count, double low, double high) {
    Unwrapping found = {0};
    bool confined = within_a_turn(angles, count);
    double offset = 0, previous = *angles;
    for (int row = 1; row < count; row++) {
        double jump = angles[row] - previous, step = short_step(angles, count, row);
        previous = angles[row];
        if (fabs(jump) > TURN / 2) {
            bool too_fast = fabs(jump) > FASTEST * (time[row] - time[row - 1]),
                 smooth = continues(step, short_step(angles, count, row - 1)) ||
                          continues(step, short_step(angles, count, row + 1));
            if (confined && fabs(step) < TURN / 3 && (too_fast || smooth)) {
                offset += step - jump;
                found.first_wrap = found.wraps++ ? found.first_wrap : row;
            } else if (!found.first_jump && (too_fast || fabs(step) < TURN / 8)) {
                found.first_jump = row;
            }
        }
        angles[row] += offset;
    }
    if (found.wraps)
        bring_near(angles, count, low, high);
    return found;
}
