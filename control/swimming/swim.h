// The skill of swimming. It blends the learned beats for a speed, adds a learned turn for a heading, and sets
// the fins to climb, dive and brake. Its lengths and times are the gait's.
#pragma once

#include "control/swimming/swim_gait.h"

#define STEEPEST_SWIM (50 * DEGREE)

// One control period late.
typedef struct {
    Mat3 axes;     // forward, up and right
    Vec3 velocity; // lengths a second
} SwimSenses;

typedef struct {
    double pace;   // from 0 for the slowest beat to BEATS - 1
    double vigour; // the factor of the beat's signals, from 0 to 1
    double turn;   // from -1, fully right, to 1
    double climb;  // rad, of the fins
    double brake;  // from 0 to 1
} Stroke;

typedef struct {
    double phase;      // rad
    Vec3 forward[2];   // the body's, smoothed once and twice
    double speed;      // smoothed
    double speed_trim; // the integral of its error
    Stroke stroke;
} Swim;

Swim swim_start(Vec3 forward, double phase);
// Sets the stroke for a direction and a speed.
void swim_steer(Swim *swim, const SwimGait *gait, const SwimSenses *senses, Vec3 way, double speed,
                double period);
// The direction in which to swim for a point at this offset.
Vec3 swim_way_to(const Swim *swim, const SwimGait *gait, Vec3 offset);
// Goes on with the beat, and gives each pair of antagonists its signal.
void swim_beat(Swim *swim, const SwimGait *gait, int pairs, double period, double *signals);
// Rad by which its leading edge is raised.
double swim_fin_angle(const Swim *swim, const SwimSenses *senses, const Fin *fin);
void twitches_at(const Twitches *twitches, int pairs, double time, double *signals);

// Rad to the left of +x.
static inline double heading_of(Vec3 way) {
    return atan2(-way.z, way.x);
}
static inline Vec3 way_of_heading(double heading) {
    return vec3(cos(heading), 0, -sin(heading));
}
