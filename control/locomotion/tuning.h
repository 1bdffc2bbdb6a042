// The constants of standing and walking, which `sinew train --skill walk` tunes. Places under a sole are
// shares of the way from the ankle to the ball, or of the sole's half width. Rates are natural frequencies,
// in rad/s.
#pragma once

#include <stddef.h>

// There is a style for each of three speeds. The last is what the second becomes while the body recovers its
// balance, and the others change by as much.
enum { GAIT_SPEEDS = 3, RECOVERY_STYLE = GAIT_SPEEDS, GAIT_STYLES };
extern const double STYLE_SPEEDS[GAIT_SPEEDS]; // m/s

// What changes with speed.
typedef struct {
    double swing_time;        // s
    double double_time;       // s
    double most_hurry;        // the factor by which a step may be quickened
    double foot_gain;         // on the capture point's lead at touchdown
    double foot_behind;       // m behind that at which the foot lands
    double foot_outside;      // m outside the capture point, the same
    double lift;              // m by which the swinging ankle rises
    double lift_at;           // the share of the swing at which it is highest
    double arrival;           // the share of the swing at which the foot is over its place
    double landing_speed;     // m/s, downward
    double landing_hip;       // N·m that extend the hip about touchdown
    double landing_toes;      // N·m that lift the forefoot, the same
    double landing_abduction; // N·m that abduct the hip, the same
    double swing_knee;        // rad, early in the swing
    double swing_ankle;       // rad
    double landing_knee;      // rad
    double loaded_knee;       // rad, in double support
    double middle_knee;       // rad, half way through single support
    double late_knee;         // rad, at its end
    double pressure;          // the centre of pressure, when the centre of mass is over the ankle
    double pressure_by_lead;  // what it gains for each metre by which the centre of mass leads
    double heel_rise_at;      // m of that lead
    double heel_rise_ankle;   // rad then
    double heel_rise_rate;    // rad by which the ankle extends for each further metre
    double early_force;       // weights on the stance foot, as single support starts
    double double_force;      // weights on both feet, in double support
    double middle_force;      // the same, half way through
    double late_force;        // the same, at its end
    double most_force;        // weights
    double push;              // weights on the trailing foot, as double support starts
    double push_shape;        // the power of time with which that fades
    double push_forward;      // the slope of that force, beyond pointing at the centre of mass
    double push_pressure;     // its centre of pressure
    double push_knee;         // rad
    double push_knee_drive;   // rad/s² that are added to that knee's flexion
    double push_ankle;        // rad, toward which that ankle is driven
    double lean;              // rad, forward
    double list;              // rad, toward the swinging side
    double twist;             // rad, by which the swinging side's hip leads
} GaitStyle;

// How a pedestrian keeps to its root, and gives way to others. Other walkers leave these at 0.
typedef struct {
    double closing_ahead;   // 1/s, at which it closes a gap to its root
    double closing_aside;   // the same
    double most_closing;    // m/s
    double foresight_ahead; // s of the root's acceleration that it allows for
    double foresight_aside; // the same
    double foresight_turn;  // s, the same of its turning
    double sidestep;        // m/s, the most that it asks of the gait
    double easy_sidestep;   // m/s, beyond which it turns
    double speed_memory;    // s, over which its own velocity is smoothed
    double most_lack;       // m/s that it makes up by the next three
    double shift_ahead;     // m by which the feet land short, for each m/s that it lacks
    double shift_aside;     // the same
    double urging;          // the share of that lack that the push-off answers
    double yielding;        // how far an alarmed body gives up its goal
    double horizon;         // s, within which it foresees a meeting
    double room;            // m that it wants between two roots
    double dodging;         // the share of what that lacks that it takes on
    double dodge_time;      // s beyond the meeting, in which to do so
    double most_dodge;      // m/s
    double trust_in_speed;  // in the bodies' velocities, against their roots'
    double trust_in_plan;   // in the side on which the roots pass, against the bodies'
} Following;

typedef struct {
    GaitStyle styles[GAIT_STYLES];

    // Prediction and recruitment.
    double pose_lead;      // s beyond the delay, by which the pose is predicted
    double speed_trust;    // the share of the planned accelerations that is taken to have happened
    double muscle_lead;    // s by which the muscles' speeds are predicted
    double ankle_speed;    // the share of the stance ankle's speed that its muscles allow for
    double push_speed;     // the same for the trailing ankle
    double ankle_lead;     // s by which the ankle's torque leads, to stretch its tendon in time
    double activation_lag; // s
    double tendon_gain;    // on the torque that the tendons have failed to give
    double smoothing;      // the weight of each N·m by which a torque changes in a period

    // The timing of steps.
    double speed_slack;      // m/s by which the planned speed may differ from the body's
    double alarm_from;       // m/s of excess speed that call for the style of recovery
    double alarm_time;       // s in which that style fades
    double hurry_ahead;      // per metre of the capture point's lead beyond the next
    double hurry_ahead_from; // m
    double hurry_back;       // per metre behind the next
    double hurry_back_from;  // m
    double hurry_out;        // per metre toward the swinging side beyond the next
    double hurry_out_from;   // m
    double hurry_across;     // per metre beyond the stance foot, on its own side
    double linger_out;       // per metre toward the trailing side beyond the next
    double linger_out_from;  // m
    double linger_back;      // per metre behind the leading ankle
    double touchdown;        // m above the ground at which a foot is taken to land

    // Where a foot lands.
    double side_gain;        // on the capture point's place to the side
    double speed_integral;   // s of the speed's error by which each step shifts the next
    double side_integral;    // s, the same to the side
    double pressure_travel;  // s of the planned speed, by which the centre of pressure is expected to advance
    double farthest_ahead;   // m from the hip
    double farthest_behind;  // m, the same
    double farthest_out;     // m, the same
    double feet_apart;       // m, at the least, while they are abreast
    double cross_from;       // m past the stance foot, from which a foot may cross before it
    double cross_beyond;     // m ahead that it must land, to cross at all
    double backward_behind;  // s of a backward speed, added to `foot_behind`
    double backward_outside; // s of a backward speed, added to `foot_outside`
    double backward_push;    // weights for each m/s of it, added to `push`
    double sidestep_lead;    // s of a sideways speed, by which the leading foot falls short
    double sidestep_trail;   // s, the same for the other
    double turn_outside;     // m to the outside of a turn, for each rad/s
    double turn_bank;        // the same for each m/s² toward its centre
    double turn_foot;        // s of a turn, by which the foot leads
    double turn_pelvis;      // s, the same for the pelvis
    double slope_behind;     // m that are added to `foot_behind` for a unit of uphill slope
    double slope_push;       // weights that are added to `push`, the same
    double slope_knee;       // rad that are added to `late_knee` for a unit of downhill slope

    // The swinging leg.
    double landing_depth; // m
    double most_swing;    // m/s²
    double swing_rate, lift_rate, swing_damping;
    double clearance;      // m under the sole in mid-swing
    double clearance_gain; // 1/s²
    double swing_knee_weight;
    double swing_effort;    // the weight of each N·m at its hip and knee
    double ankle_stiffness; // N·m/rad
    double toes_up;         // rad of ankle for each by which the sole points down
    double ankle_return;    // the share of the swing in which the ankle comes back from the push
    double swing_levelling; // N·m/rad of the sole's roll
    double brace_from;      // the share of the swing at which the leg starts to brace
    double brace_knee;      // N·m that flex the knee for each of `landing_hip`

    // The legs that bear weight.
    double pressure_by_speed; // for each m/s of excess speed
    double most_pressure, least_pressure, ball_pressure;
    double heel_rise_approach; // pressure for each metre of lead, as the heel's rise nears
    double heel_rise_by_speed; // what `heel_rise_rate` loses for each m/s of excess speed
    double heel_rate, heel_damping;
    double side_pressure;      // toward the swinging side
    double side_pressure_gain; // for each metre by which the capture point strays
    double side_capture;       // m inside the ankle at which the capture point is expected
    double most_side_pressure;
    double planting; // m/s² for each metre of a bearing foot above the ground
    double knee_rate, knee_damping, knee_weight;
    double knee_stiffness; // N·m/rad
    double force_weight, twist_weight;
    double stance_levelling; // N·m/rad
    double toe_pressure;     // m of lever with which the toes press
    double push_by_speed;    // weights that the push loses for each m/s of excess speed
    double push_rate, push_damping;
    double push_stiffness; // N·m/rad of that ankle, as the push ends

    // The pelvis and the trunk.
    double pitch_rate, roll_rate, yaw_rate, pelvis_damping;
    double pitch_weight, roll_weight, yaw_weight;
    double hip_strategy;       // rad of lean for each metre by which the capture point escapes
    double side_hip_strategy;  // the same, to the side
    double pelvis_roll_share;  // of the roll's error that is the pelvis's, and not the trunk's
    double pelvis_yaw_share;   // the same for yaw
    double pelvis_pitch_share; // the same for pitch

    // Standing.
    double stand_gain, stand_side_gain; // of the centre of pressure on the capture point's error
    double stand_integral;              // 1/s
    double stand_knee;                  // rad
    double stand_knee_rate, stand_roll_rate, stand_roll_weight;
    double stand_damping; // 1/s, of a foot's slip
    double least_share;   // of the weight on one foot
    double step_ahead, step_behind,
        step_aside;       // the places under a sole beyond which the capture point calls for a step
    double settle_margin; // m within those, to stand again
    double unload_time;   // s of double support before such a step
    double start_time;    // s, the same before the first step of a walk
    double start_inside;  // m from the ankle, within which the capture point must come for that
    double start_ahead;   // s of the wanted speed by which it is sent forward
    Following following;
} GaitTuning;

// One of them, as files name it and as a search varies it.
typedef struct {
    const char *name;
    size_t offset; // into GaitTuning; that at the first speed, if it is a style's
    double
        spread; // a standard deviation at the start of a search; as a share of the value, if `low` is above 0
    double low, high;
} GaitParameter;

extern const GaitParameter GAIT_PARAMETERS[], FOLLOWING_PARAMETERS[]; // the last of each has no name

// How many values it has: one, or one for each style.
static inline int gait_parameter_size(const GaitParameter *parameter) {
    return parameter->offset < sizeof(GaitStyle) ? GAIT_STYLES : 1;
}
static inline double *gait_parameter_in(const GaitTuning *tuning, const GaitParameter *parameter, int style) {
    return (double *)((const char *)tuning + parameter->offset + sizeof(GaitStyle) * (size_t)style);
}

// Between those of the two nearest speeds. `alarm` is from 0 to 1.
GaitStyle gait_style_at(const GaitTuning *tuning, double speed, double alarm);
