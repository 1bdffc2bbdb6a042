#include "body/engine/engine.h"
#include "tests/support/anatomy.h"

static const char *const ARM_COORDINATES[] = {
    "shoulder_flexion", "shoulder_abduction", "shoulder_rotation", "elbow", "pronation", "wrist", NULL};
static const char *const GIRDLE_AND_ARM[] = {"clavicle",  "scapula", "shoulder", "elbow",
                                             "pronation", "wrist",   NULL};
static const char *const GIRDLE_MUSCLES[] = {"trapezius_cl", "trapezius_a",       "trapezius_t",
                                             "rhomboid",     "serratus_anterior", "pectoralis",
                                             "latissimus",   "subclavius",        NULL};
static const char *const REACHES[] = {
    "",
    "shoulder_flexion_r 45 elbow_flexion_r 45 pronation_r 30",
    "shoulder_flexion_r 90",
    "shoulder_flexion_r 115 shoulder_abduction_r 20 elbow_flexion_r 20",
    "shoulder_abduction_r 65",
    "shoulder_flexion_r 60 shoulder_abduction_r 45 elbow_flexion_r 30",
    "shoulder_flexion_r 70 shoulder_abduction_r -10 shoulder_rotation_r 30 elbow_flexion_r 40 pronation_r 45",
    "shoulder_flexion_r -25 elbow_flexion_r 60",
    "elbow_flexion_r 90 pronation_r -70",
    "elbow_flexion_r 130"};

static void keep_least(Worst *worst, Worst next) {
    *worst = next.value < worst->value ? next : *worst;
}

static void keep_most(Worst *worst, Worst next) {
    *worst = next.value > worst->value ? next : *worst;
}

static void expect(const char *what, Worst worst, double low, double high) {
    print_message("%s %.3g: %s %s\n", what, worst.value, worst.name, worst.other);
    assert_between(worst.value, low, high);
}

// In seeded poses out to the limits of `joints`.
static void check_range(const Model *model, const char *const *joints, const char *const *muscles, int poses,
                        double least_moment) {
    Random random = random_stream(1, 0);
    Worst weakest = {.value = INFINITY}, shortest = weakest, longest = {0};
    for (int i = 0; i < poses; i++) {
        const double *q = natural_pose(model, &random, 1, joints);
        keep_least(&weakest, weakest_side(model, q, joints));
        keep_least(&shortest, shortest_fibre(model, q, muscles));
        keep_most(&longest, longest_fibre(model, q, muscles));
    }
    expect("weakest side", weakest, least_moment, INFINITY);
    expect("shortest fibre", shortest, 0.55, 1);
    expect("longest fibre", longest, 1, 1.4);
}

TEST(the_arm_has_its_parts) {
    const Model *model = model_load(scope, "arm", NOWHERE);
    assert_int_equal(model->skeleton->dof_count, 7);
    assert_true(model->musculature->muscle_count >= 36);
    assert_null(ode_obstacle(scope, model));
}

TEST(muscles_work_on_both_sides_throughout_the_range) {
    check_range(model_load(scope, "arm", NOWHERE), ARM_COORDINATES, NULL, 300, 2);
}

TEST(muscles_run_outside_the_bones) {
    const Model *model = model_load(scope, "arm", NOWHERE);
    Worst deepest = {0, "none", ""};
    for (int i = 0; i < COUNT(REACHES); i++)
        keep_most(&deepest, deepest_in_bone(model, pose_from(model, REACHES[i]), NULL));
    expect("deepest in bone", deepest, 0, 0.004);
}

// A path that changed sides on a wrap would change its moment arm by centimetres at once.
TEST(moment_arms_are_smooth) {
    const Model *model = model_load(scope, "arm", NOWHERE);
    Statics *here = statics_create(scope, model->musculature, 0),
            *there = statics_create(scope, model->musculature, 0);
    Random random = random_stream(2, 0);
    Worst steepest = {0};
    double q[7];
    for (int line = 0; line < 100; line++) {
        const double *from = natural_pose(model, &random, 1, ARM_COORDINATES),
                     *to = natural_pose(model, &random, 1, ARM_COORDINATES);
        statics_pose(here, from, NULL, NULL);
        for (int step = 1; step <= 160; step++) { // no more than about a degree each
            for (int d = 0; d < COUNT(q); d++)
                q[d] = lerp(from[d], to[d], step / 160.0);
            statics_pose(there, q, NULL, NULL);
            for (int m = 0; m < model->musculature->muscle_count; m++)
                for (int d = 0; d < COUNT(q); d++)
                    keep_most(&steepest, (Worst){fabs(statics_arm(there, m, d) - statics_arm(here, m, d)),
                                                 model->body->muscles[m].name,
                                                 skeleton_coordinate(model->skeleton, d)->name});
            Statics *last = here;
            here = there;
            there = last;
        }
    }
    expect("largest step in a moment arm", steepest, 0, 0.004);
}

// Peaks in millimetres, as `swept` goes through its range. Elbow: Murray, Buchanan and Delp 2000, and arm26
// for brachialis. Rotator cuff: Ackland and Pandy 2011.
TEST(moment_arms_are_near_published_ones) {
    static const struct {
        const char *muscle, *coordinate, *swept;
        double peak;
    } ARMS[] = {{"biceps_long_r", "elbow_flexion_r", "elbow_flexion_r", 47},
                {"brachialis_r", "elbow_flexion_r", "elbow_flexion_r", 22},
                {"brachioradialis_r", "elbow_flexion_r", "elbow_flexion_r", 77},
                {"triceps_long_r", "elbow_flexion_r", "elbow_flexion_r", -23},
                {"subscapularis_inferior_r", "shoulder_rotation_r", "shoulder_abduction_r", 24.4},
                {"infraspinatus_inferior_r", "shoulder_rotation_r", "shoulder_abduction_r", -28.3},
                {"teres_minor_r", "shoulder_rotation_r", "shoulder_abduction_r", -26.5}};
    const Model *model = model_load(scope, "arm", NOWHERE);
    for (int i = 0; i < COUNT(ARMS); i++) {
        int dof = dof_named(model, ARMS[i].swept);
        double *q = pose_from(model, ""), peak = 0;
        for (int step = 0; step <= 20; step++) {
            q[dof] = step / 20.0 * skeleton_coordinate(model->skeleton, dof)->high;
            double arm = 1000 * moment_arm(model, q, ARMS[i].muscle, ARMS[i].coordinate);
            peak = fabs(arm) > fabs(peak) ? arm : peak;
        }
        print_message("%s %.1f mm\n", ARMS[i].muscle, peak);
        assert_near(peak / ARMS[i].peak, 1, 0.25);
    }
}

// Shoulder adduction and wrist extension: Holzbaur et al. 2007. The rest: Delp, Grierson and Buchanan 1996.
TEST(greatest_moments_are_human) {
    static const struct {
        const char *coordinate, *pose;
        double sign, mean, deviation;
    } MOMENTS[] = {{"shoulder_abduction_r", "shoulder_abduction_r 60", -1, 67.9, 28.4},
                   {"wrist_flexion_r", "elbow_flexion_r 90", 1, 12.2, 3.7},
                   {"wrist_flexion_r", "elbow_flexion_r 90", -1, 10.2, 4.6},
                   {"wrist_deviation_r", "elbow_flexion_r 90", 1, 11.0, 2.0},
                   {"wrist_deviation_r", "elbow_flexion_r 90", -1, 9.5, 2.2}};
    const Model *model = model_load(scope, "arm", NOWHERE);
    for (int i = 0; i < COUNT(MOMENTS); i++) {
        double moment =
            greatest_moment(model, pose_from(model, MOMENTS[i].pose), MOMENTS[i].coordinate, MOMENTS[i].sign);
        print_message("%s %+.1f N m\n", MOMENTS[i].coordinate, MOMENTS[i].sign * moment);
        assert_near(moment, MOMENTS[i].mean, 2 * MOMENTS[i].deviation);
    }
}

TEST(the_arm_holds_any_pose_with_two_kilograms) {
    const Model *model = model_load(scope, "arm", NOWHERE);
    Random random = random_stream(3, 0);
    Worst lack = {0, "none", ""};
    for (int i = 0; i < 500; i++) {
        const double *q = natural_pose(model, &random, 1, ARM_COORDINATES);
        keep_most(&lack, lack_to_hold(model, q, 0));
        keep_most(&lack, lack_to_hold(model, q, 2));
    }
    expect("lack", lack, 0, 1);
}

TEST(the_arm_curls_ten_kilograms_but_not_forty) {
    const Model *model = model_load(scope, "arm", NOWHERE);
    double *q = pose_from(model, "pronation_r -75");
    for (int degrees = 0; degrees <= 140; degrees += 10) {
        q[dof_named(model, "elbow_flexion_r")] = degrees * DEGREE;
        assert_between(lack_to_hold(model, q, 10).value, 0, 1);
    }
    assert_true(lack_to_hold(model, pose_from(model, "pronation_r -75 elbow_flexion_r 90"), 40).value > 1);
}

// The torque of all the muscles, fully active.
static double braced_torque(const Model *model, const double *q, const char *coordinate) {
    return greatest_moment(model, q, coordinate, 1) - greatest_moment(model, q, coordinate, -1);
}

// Not so the elbow, whose flexors gain leverage as it bends.
TEST(co_contraction_stiffens_the_girdle_shoulder_and_wrist) {
    const Model *model = model_load(scope, "upper-body", NOWHERE);
    double *q = pose_from(model, "elbow_flexion_r 90");
    for (const char *const *name = WORDS(
             "clavicle_protraction_r", "clavicle_elevation_r", "scapula_protraction_r",
             "scapula_upward_rotation_r", "scapula_tilt_r", "shoulder_flexion_r", "shoulder_abduction_r",
             "shoulder_rotation_r", "pronation_r", "wrist_flexion_r", "wrist_deviation_r");
         *name; name++) {
        double before = braced_torque(model, q, *name);
        q[dof_named(model, *name)] += DEGREE;
        assert_between((before - braced_torque(model, q, *name)) / DEGREE, 1, INFINITY);
        q[dof_named(model, *name)] -= DEGREE;
    }
}

TEST(the_girdle_has_working_muscles_on_both_sides) {
    check_range(model_load(scope, "upper-body", NOWHERE), GIRDLE_AND_ARM, GIRDLE_MUSCLES, 60, 2);
}

TEST(the_girdle_holds_the_arm_with_its_muscles_outside_the_bones) {
    const Model *model = model_load(scope, "upper-body", NOWHERE);
    Worst deepest = {0, "none", ""}, lack = deepest;
    for (const char *const *pose =
             WORDS("", "shoulder_flexion_r 80 shoulder_protraction_r 10 shoulder_elevation_r 8",
                   "shoulder_flexion_r 115 shoulder_abduction_r 20 shoulder_elevation_r 20",
                   "shoulder_flexion_r 112 shoulder_abduction_r 36 shoulder_elevation_r 55",
                   ("shoulder_flexion_r 120 shoulder_abduction_r 57 shoulder_elevation_r 55 "
                    "shoulder_protraction_r -12"),
                   "shoulder_abduction_r 65 shoulder_elevation_r 15 shoulder_protraction_r -5",
                   "elbow_flexion_r 90 shoulder_protraction_r -8");
         *pose; pose++) {
        const double *q = pose_from(model, *pose);
        keep_most(&deepest, deepest_in_bone(model, q, GIRDLE_MUSCLES));
        keep_most(&lack, lack_to_hold(model, q, 2));
    }
    expect("deepest in bone", deepest, 0, 0.006);
    expect("lack", lack, 0, 1);
}

RUN_TESTS(CASE(the_arm_has_its_parts), CASE(muscles_work_on_both_sides_throughout_the_range),
          CASE(muscles_run_outside_the_bones), CASE(moment_arms_are_smooth),
          CASE(moment_arms_are_near_published_ones), CASE(greatest_moments_are_human),
          CASE(the_arm_holds_any_pose_with_two_kilograms), CASE(the_arm_curls_ten_kilograms_but_not_forty),
          CASE(co_contraction_stiffens_the_girdle_shoulder_and_wrist),
          CASE(the_girdle_has_working_muscles_on_both_sides),
          CASE(the_girdle_holds_the_arm_with_its_muscles_outside_the_bones))
