#include "body/model/muscle_settings.h"

// clang-format off
#define COMMON(key, tag, angle) {#key, NULL, tag, offsetof(Muscle, key), angle}
#define MILLARD(key, group, tag) {#key, group, tag, offsetof(Muscle, millard.key), false}
#define THELEN(key, tag) {#key, NULL, tag, offsetof(Muscle, thelen.key), false}
#define DE_GROOTE(key, tag) {#key, NULL, tag, offsetof(Muscle, de_groote.key), false}

const MuscleSetting COMMON_SETTINGS[] = {
    COMMON(force, "max_isometric_force", false),
    COMMON(fibre_length, "optimal_fiber_length", false),
    COMMON(tendon_length, "tendon_slack_length", false),
    COMMON(pennation, "pennation_angle_at_optimal", true),
    COMMON(most_pennation, "maximum_pennation_angle", true),
    COMMON(fastest, "max_contraction_velocity", false),
    COMMON(fibre_damping, "fiber_damping", false),
    COMMON(activation_time, "activation_time_constant", false),
    COMMON(deactivation_time, "deactivation_time_constant", false),
    COMMON(least_activation, "minimum_activation", false),
    COMMON(least_control, "min_control", false),
    COMMON(most_control, "max_control", false),
    COMMON(specific_tension, NULL, false),
    COMMON(slow_twitch, NULL, false),
    {0},
};

static const MuscleSetting MILLARD_SETTINGS[] = {
    MILLARD(shortest, "ActiveForceLengthCurve", "min_norm_active_fiber_length"),
    MILLARD(transition, "ActiveForceLengthCurve", "transition_norm_fiber_length"),
    MILLARD(longest, "ActiveForceLengthCurve", "max_norm_active_fiber_length"),
    MILLARD(shallow_slope, "ActiveForceLengthCurve", "shallow_ascending_slope"),
    MILLARD(least_active, "ActiveForceLengthCurve", "minimum_value"),
    MILLARD(concentric_slope_at_limit, "ForceVelocityCurve", "concentric_slope_at_vmax"),
    MILLARD(concentric_slope, "ForceVelocityCurve", "concentric_slope_near_vmax"),
    MILLARD(isometric_slope, "ForceVelocityCurve", "isometric_slope"),
    MILLARD(eccentric_slope_at_limit, "ForceVelocityCurve", "eccentric_slope_at_vmax"),
    MILLARD(eccentric_slope, "ForceVelocityCurve", "eccentric_slope_near_vmax"),
    MILLARD(eccentric_force, "ForceVelocityCurve", "max_eccentric_velocity_force_multiplier"),
    MILLARD(concentric_curviness, "ForceVelocityCurve", "concentric_curviness"),
    MILLARD(eccentric_curviness, "ForceVelocityCurve", "eccentric_curviness"),
    MILLARD(passive_start, "FiberForceLengthCurve", "strain_at_zero_force"),
    MILLARD(passive_strain, "FiberForceLengthCurve", "strain_at_one_norm_force"),
    MILLARD(passive_low_stiffness, "FiberForceLengthCurve", "stiffness_at_low_force"),
    MILLARD(passive_stiffness, "FiberForceLengthCurve", "stiffness_at_one_norm_force"),
    MILLARD(passive_curviness, "FiberForceLengthCurve", "curviness"),
    MILLARD(tendon_strain, "TendonForceLengthCurve", "strain_at_one_norm_force"),
    MILLARD(tendon_stiffness, "TendonForceLengthCurve", "stiffness_at_one_norm_force"),
    MILLARD(toe_force, "TendonForceLengthCurve", "norm_force_at_toe_end"),
    MILLARD(tendon_curviness, "TendonForceLengthCurve", "curviness"),
    {0},
};

static const MuscleSetting THELEN_SETTINGS[] = {
    THELEN(active_width, "KshapeActive"),
    THELEN(velocity_shape, "Af"),
    THELEN(eccentric_force, "Flen"),
    THELEN(extrapolate_from, "fv_linear_extrap_threshold"),
    THELEN(passive_strain, "FmaxMuscleStrain"),
    THELEN(passive_shape, "KshapePassive"),
    THELEN(tendon_strain, "FmaxTendonStrain"),
    {0},
};

static const MuscleSetting DE_GROOTE_SETTINGS[] = {
    DE_GROOTE(active_width, "active_force_width_scale"),
    DE_GROOTE(passive_strain, "passive_fiber_strain_at_one_norm_force"),
    DE_GROOTE(passive_scale, NULL),
    DE_GROOTE(tendon_strain, "tendon_strain_at_one_norm_force"),
    DE_GROOTE(activation_smoothing, "activation_dynamics_smoothing"),
    {0},
};

const SplineSetting SCHUTTE_SETTINGS[] = {
    {"active", "active_force_length_curve", CURVE_ACTIVE},
    {"passive", "passive_force_length_curve", CURVE_PASSIVE},
    {"tendon", "tendon_force_length_curve", CURVE_TENDON},
    {0},
};
// clang-format on

const MuscleSetting *curve_settings(HillKind kind) {
    static const MuscleSetting NONE[] = {{0}};
    static const MuscleSetting *const SETTINGS[] = {MILLARD_SETTINGS, THELEN_SETTINGS, NONE,
                                                    DE_GROOTE_SETTINGS, NONE};
    return SETTINGS[kind];
}

const char *muscle_model_name(HillKind kind) {
    static const char *const NAMES[] = {"millard", "thelen", NULL, "de-groote", "schutte"};
    return NAMES[kind];
}
