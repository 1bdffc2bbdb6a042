// What balance feels: the joints' angles and speeds, the tendons' pull, the head's motion by the vestibular
// organs, the pressure under each sole, and where the skin is pressed. All of it arrives late and noisy.
#pragma once

#include "base/delay_line.h"
#include "base/random.h"
#include "body/engine/simulation.h"
#include "control/locomotion/biped.h"

// One control period's readings, in the body's own axes.
typedef struct {
    Mat3 head_turn;            // of the bone that has the vestibular organs
    Vec3 head_spin;            // rad/s
    Vec3 head_velocity_change; // m/s, within the period
    Vec3 pressed;              // N: the normal forces of all that presses the body from below, summed
    double stubbed;            // N: the same, of all that presses the legs from the side
    struct {
        double load; // N
        Vec3 centre; // m, of pressure, in the foot's frame
    } soles[2];
    struct {
        double q, speed;
        double torque; // N·m, of the tendons of its muscle group
    } joints[];        // [dof_count]; the root's are not felt
} Readings;

typedef struct {
    const Biped *biped;
    double period;  // s
    double noise;   // times the usual
    DelayLine line; // a row a period, of Readings
    Random random;
    double *errors; // [error_count]: each sensor's, which drifts, in its standard deviations
    int error_count;
    Vec3 head_velocity; // m/s, at the last reading
} Sensors;

Sensors sensors_create(Scope *scope, const Biped *biped, double period, int delay_ticks, double noise,
                       Random random);
// At the start of each control period.
void sensors_read(Sensors *sensors, const Simulation *body);
// The true vertical force, in N, of all that pressed on a sole in the last step but the body itself. Sets its
// centre, in the foot's frame.
double sole_load(const BipedLeg *leg, const Simulation *body, Vec3 *centre);

static inline const Readings *sensors_arrived(const Sensors *sensors) {
    return delay_line_output(&sensors->line);
}
