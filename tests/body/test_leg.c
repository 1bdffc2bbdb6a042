#include "tests/support/anatomy.h"

#define LEGS WORDS("hip_", "knee_", "ankle_", "subtalar_", "toe_")

static const char *const POSES[] = {
    "",
    "hip_flexion_r 100 knee_flexion_r 120 ankle_dorsiflexion_r 25",
    "hip_flexion_r 70 ankle_dorsiflexion_r 25 toe_extension_r 45",
    "hip_flexion_r -25 knee_flexion_r 20",
    "hip_flexion_r -15 knee_flexion_r 120 ankle_dorsiflexion_r -40 toe_extension_r -25",
    "hip_adduction_r -35 subtalar_inversion_r 25",
    "hip_adduction_r 20 subtalar_inversion_r -15",
    "hip_rotation_r 25 knee_rotation_r 10",
    "hip_rotation_r -30 knee_rotation_r -10",
};

static bool descends(const Body *body, int bone, int ancestor) {
    while (bone > ancestor)
        bone = body->bones[bone].parent;
    return bone == ancestor;
}

// The names of the muscles that end on the right leg.
static const char *const *leg_muscles(const Model *model, int *count) {
    const Body *body = model->body;
    const char **names = NEW(scope, const char *, body->muscle_names.count + 1);
    int femur = names_require(scope, &body->bone_names, "femur_r", "bone", NOWHERE);
    *count = 0;
    for (const Muscle *muscle = body->muscles; muscle < body->muscles + body->muscle_names.count; muscle++)
        if (descends(body, muscle->path.points[muscle->path.point_count - 1].bone, femur))
            names[(*count)++] = muscle->name;
    return names;
}

static void assert_worst(Worst worst, double low, double high, int pose) {
    check_between(worst.value, low, high,
                  scope_format(scope, "%s %s in pose %d", worst.name, worst.other, pose), __FILE__, __LINE__);
}

TEST(muscles_work_and_clear_the_bones_through_the_range) {
    const Model *model = model_load(scope, "human", NOWHERE);
    int count;
    const char *const *muscles = leg_muscles(model, &count);
    assert_true(count >= 50);
    Random random = {1};
    for (int i = 0; i < COUNT(POSES) + 20; i++) {
        double *q = i < COUNT(POSES) ? pose_from(model, POSES[i]) : natural_pose(model, &random, 1, LEGS);
        for (const char *const *name = WORDS("hip_flexion_l", "hip_rotation_l"); *name; name++)
            q[dof_named(model, *name)] = 0;
        q[dof_named(model, "hip_adduction_l")] = -35 * DEGREE; // out of the right leg's way
        // In a squat some muscles fade, and the calf's cut the top of the tibia.
        bool squats = q[dof_named(model, "knee_flexion_r")] > 120.1 * DEGREE;
        assert_worst(weakest_side(model, q, LEGS), squats ? 2 : 4, INFINITY, i);
        assert_worst(shortest_fibre(model, q, muscles), 0.44, 1, i);
        assert_worst(longest_fibre(model, q, muscles), 1, 1.5, i);
        assert_worst(deepest_in_bone(model, q, muscles), 0, squats ? 0.017 : i ? 0.006 : 0.002, i);
    }
}

// The lumbar spine stays free, since the psoas pulls on it.
static const Model *locked_above_the_waist(void) {
    Body *body = body_load(scope, "human", NOWHERE);
    int chest = names_require(scope, &body->bone_names, "t12", "bone", NOWHERE);
    for (int b = chest; b < body->bone_names.count; b++)
        for (int a = 0; a < body->bones[b].axis_count && descends(body, b, chest); a++)
            body->coordinates[body->bones[b].axes[a].amount.coordinate].locked = true;
    body->synergy_names = (Names){0};
    return model_compile(scope, body);
}

TEST(the_legs_hold_their_poses) {
    const Model *model = locked_above_the_waist();
    Random random = {2};
    for (int i = 0; i < COUNT(POSES) + 20; i++) {
        const double *q =
            i < COUNT(POSES) ? pose_from(model, POSES[i]) : natural_pose(model, &random, 0.9, LEGS);
        // With the knee bent and the toes pointed, the gastrocnemius is too short to help.
        bool slack = false;
        for (const char *side = "rl"; *side; side++)
            slack |= q[dof_named(model, scope_format(scope, "knee_flexion_%c", *side))] > 70 * DEGREE &&
                     q[dof_named(model, scope_format(scope, "ankle_dorsiflexion_%c", *side))] < -25 * DEGREE;
        assert_worst(lack_to_hold(model, q, 0), 0, slack ? 2.5 : 1, i);
    }
}

enum { HIP, ADDUCTION, ROTATION, KNEE, ANKLE, SUBTALAR, JOINTS };

// Ours, and the two published models.
typedef struct {
    const Model *model;
    const char *const *coordinates;
    double knee_sign;
} TestedLeg;

static void load_legs(TestedLeg legs[3]) {
    static const char *const OURS[] = {"hip_flexion_r",  "hip_adduction_r",      "hip_rotation_r",
                                       "knee_flexion_r", "ankle_dorsiflexion_r", "subtalar_inversion_r"};
    static const char *const THEIRS[] = {"hip_flexion_r", "hip_adduction_r", "hip_rotation_r",
                                         "knee_angle_r",  "ankle_angle_r",   "subtalar_angle_r"};
    legs[0] = (TestedLeg){model_load(scope, "human", NOWHERE), OURS, 1};
    for (int i = 1; i < 3; i++) {
        Body *body = body_load(
            scope, shared(i == 1 ? "models/rajagopal/rajagopal.osim" : "models/gait2392/gait2392.osim"),
            NOWHERE);
        body->coordinates[names_exact(&body->coordinate_names, THEIRS[SUBTALAR])].locked = false;
        legs[i] = (TestedLeg){model_compile(scope, body), THEIRS, i == 1 ? 1 : -1};
    }
}

static double joint_sign(const TestedLeg *leg, int joint) {
    return joint == KNEE ? leg->knee_sign : 1;
}

// With the hip and the knee each bent by `degrees`.
static const double *bent(const TestedLeg *leg, int degrees) {
    double *q = pose_from(leg->model, "");
    q[dof_named(leg->model, leg->coordinates[HIP])] = degrees * DEGREE;
    q[dof_named(leg->model, leg->coordinates[KNEE])] = leg->knee_sign * degrees * DEGREE;
    return q;
}

TEST(moment_arms_are_near_the_published_models) {
    static const struct {
        const char *names[3];
        int joint;
    } ARMS[] = {{{"iliacus_medial_r", "iliacus_r", "iliacus_r"}, HIP},
                {{"psoas_l3_r", "psoas_r", "psoas_r"}, HIP},
                {{"rectus_femoris_r", "recfem_r", "rect_fem_r"}, HIP},
                {{"gluteus_maximus_middle_r", "glmax2_r", "glut_max2_r"}, HIP},
                {{"semimembranosus_r", "semimem_r", "semimem_r"}, HIP},
                {{"gluteus_medius_middle_r", "glmed2_r", "glut_med2_r"}, ADDUCTION},
                {{"adductor_longus_r", "addlong_r", "add_long_r"}, ADDUCTION},
                {{"piriformis_r", "piri_r", "peri_r"}, ROTATION},
                {{"vastus_intermedius_r", "vasint_r", "vas_int_r"}, KNEE},
                {{"semitendinosus_r", "semiten_r", "semiten_r"}, KNEE},
                {{"biceps_femoris_long_r", "bflh_r", "bifemlh_r"}, KNEE},
                {{"gastrocnemius_medial_r", "gasmed_r", "med_gas_r"}, KNEE},
                {{"soleus_medial_r", "soleus_r", "soleus_r"}, ANKLE},
                {{"tibialis_anterior_r", "tibant_r", "tib_ant_r"}, ANKLE},
                {{"tibialis_posterior_r", "tibpost_r", "tib_post_r"}, SUBTALAR},
                {{"fibularis_longus_r", "perlong_r", "per_long_r"}, SUBTALAR}};
    TestedLeg legs[3];
    load_legs(legs);
    for (int degrees = 0; degrees <= 60; degrees += 60)
        for (int a = 0; a < COUNT(ARMS); a++) {
            double arms[3];
            for (int i = 0; i < 3; i++)
                arms[i] = joint_sign(&legs[i], ARMS[a].joint) *
                          moment_arm(legs[i].model, bent(&legs[i], degrees), ARMS[a].names[i],
                                     legs[i].coordinates[ARMS[a].joint]);
            assert_worst((Worst){arms[0], ARMS[a].names[0], "moment arm"}, fmin(arms[1], arms[2]) - 0.012,
                         fmax(arms[1], arms[2]) + 0.012, degrees);
        }
}

// Standing. The hip's rotators are up to twice as strong as the models': the outward ones include the
// obturators, and the inward ones have longer arms so that an extended hip can be held.
TEST(greatest_moments_are_near_the_published_models) {
    TestedLeg legs[3];
    load_legs(legs);
    for (int joint = 0; joint < JOINTS; joint++)
        for (int sign = -1; sign <= 1; sign += 2) {
            double moments[3], factor = joint == ROTATION ? 2 : 1.25;
            for (int i = 0; i < 3; i++)
                moments[i] = greatest_moment(legs[i].model, bent(&legs[i], 0), legs[i].coordinates[joint],
                                             sign * joint_sign(&legs[i], joint));
            assert_worst((Worst){moments[0], legs[0].coordinates[joint], sign > 0 ? "up" : "down"},
                         fmin(moments[1], moments[2]) / factor, fmax(moments[1], moments[2]) * factor, 0);
        }
}

RUN_TESTS(CASE(muscles_work_and_clear_the_bones_through_the_range), CASE(the_legs_hold_their_poses),
          CASE(moment_arms_are_near_the_published_models),
          CASE(greatest_moments_are_near_the_published_models))
