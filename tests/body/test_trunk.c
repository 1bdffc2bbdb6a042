#include "tests/support/anatomy.h"

static const char *const MUSCLES[] = {
    "rotator_",       "interspinalis",      "intertransversarius", "multifidus_t", "multifidus_l",
    "_thoracis",      "_lumborum",          "_abdominis",          "_oblique_",    "intercostal",
    "levator_costae", "serratus_posterior", "subcostal",           "diaphragm",    NULL};
static const char *const COORDINATES[] = {"_pitch", "_roll", "_yaw", "rib", NULL};

// Upright, the end of each synergy alone, and the corners. The other side's are their mirror images.
static const char *const POSES[] = {"",
                                    "trunk_flexion 40",
                                    "trunk_flexion -12",
                                    "trunk_bend 20",
                                    "trunk_twist 30",
                                    "trunk_flexion 40 trunk_bend 20 trunk_twist 30",
                                    "trunk_flexion 40 trunk_bend 20 trunk_twist -30",
                                    "trunk_flexion -12 trunk_bend 20 trunk_twist 30",
                                    "trunk_flexion -12 trunk_bend 20 trunk_twist -30"};
enum { FIRST_CORNER = 5 };
static const char *const BREATHS[] = {"breath 8", "breath -3"};

static const Model *human(void) {
    return model_load(scope, "human", NOWHERE);
}

// The trunk and neck alone, with 5 kg hung from each shoulder, so that no muscle of the girdle helps.
static const Model *laden_trunk(bool ribs_locked) {
    const char *arms =
        put("arms.yaml", "format: 1\nmirror: true\nbones:\n"
                         "  arm_r: {parent: t1, stands_for: [scapula_r, clavicle_r], mass: 5,\n"
                         "    at: [0, -0.05, 0.18], centre_of_mass: [0.01, -0.15, 0]}\n");
#define PART(name) "'" SOURCE_DIR "/body/anatomy/parts/" name ".yaml'"
    const char *file =
        put("trunk.yaml", "format: 1\ninclude: [%s, %s, {file: %s, locked: %s}, %s, %s, %s, %s%s]\n",
            PART("pelvis"), PART("spine"), PART("ribs"), ribs_locked ? "true" : "false", arms, PART("neck"),
            PART("back-muscles"), PART("abdominal-muscles"), ribs_locked ? "" : ", " PART("rib-muscles"));
    return model_load(scope, file, NOWHERE);
}

static void check_worst(Worst worst, double low, double high, const char *pose) {
    if (!(worst.value >= low && worst.value <= high))
        print_error("%s %s at '%s'\n", worst.name, worst.other, pose);
    assert_between(worst.value, low, high);
}

// The neck and the limbs attach by points in the world.
TEST(the_column_runs_from_the_sacrum_to_the_base_of_the_neck) {
    const Model *model = human();
    Pose *pose = pose_create(scope, model->skeleton);
    pose_set(pose, pose_from(model, ""), NULL);
    const Frame *top = &pose->frames[names_require(scope, &model->body->bone_names, "t1", "bone", NOWHERE)];
    const Frame *base = &pose->frames[names_require(scope, &model->body->bone_names, "l5", "bone", NOWHERE)];
    assert_near(vec_distance(frame_unapply(top, (Vec3){0.1, 1.6, 0.1}), (Vec3){0.1, 0.1, 0.1}), 0, 1e-9);
    assert_near(vec_distance(base->origin, (Vec3){-0.03, 1.03, 0}), 0, 1e-9);
}

static void check_muscles(const Model *model, const char *pose, double shortest) {
    const double *q = pose_from(model, pose);
    check_worst(weakest_side(model, q, COORDINATES), 1.5, INFINITY, pose);
    check_worst(shortest_fibre(model, q, MUSCLES), shortest, 1, pose);
    check_worst(longest_fibre(model, q, MUSCLES), 1, 1.4, pose);
    check_worst(deepest_in_bone(model, q, MUSCLES), 0, *pose ? 0.004 : 0.001, pose);
}

// In the corners the internal oblique shortens to 0.53, though its fibres fill its whole path.
TEST(muscles_pull_both_ways_at_working_lengths_outside_the_bones) {
    const Model *model = human();
    for (int i = 0; i < COUNT(POSES); i++)
        check_muscles(model, POSES[i], i < FIRST_CORNER ? 0.6 : 0.5);
    for (int i = 0; i < COUNT(BREATHS); i++)
        check_muscles(model, BREATHS[i], 0.6);
}

// About the L3-L4 disc, within a quarter. The rectus's is from MRI of standing women (Jorgensen and others
// 2005, Clin Biomech 20:242). The rest are those of like fascicles in the full-body model of Wilkinson
// (2021).
TEST(moment_arms_are_near_published_ones) {
    static const struct {
        const char *muscle, *coordinate;
        double arm;
    } ARMS[] = {{"rectus_abdominis_xiphoid_r", "l3_pitch", -0.085},
                {"longissimus_thoracis_t10_r", "l3_pitch", 0.063},
                {"iliocostalis_lumborum_rib10_r", "l3_pitch", 0.064},
                {"multifidus_l3_s1_r", "l3_pitch", 0.056},
                {"quadratus_lumborum_rib12_ilium_r", "l3_roll", 0.076},
                {"external_oblique_rib11_r", "l3_roll", 0.109}};
    const Model *model = human();
    for (int i = 0; i < COUNT(ARMS); i++) {
        double arm = moment_arm(model, pose_from(model, ""), ARMS[i].muscle, ARMS[i].coordinate);
        print_message("%s %.0f mm\n", ARMS[i].muscle, 1000 * arm);
        assert_near(arm / ARMS[i].arm, 1, 0.25);
    }
}

// About the L5-S1 disc, with every agonist fully active, which overstates what a man can do. Men extend with
// 171 to 288 N m (doi 10.1016/j.jelekin.2012.04.006, table 2), and we allow a quarter more. The other bounds
// are ours.
TEST(the_trunk_is_strongest_in_extension_and_weakest_in_twist) {
    const Model *model = human();
    const double *q = pose_from(model, "");
    double extension = greatest_moment(model, q, "l5_pitch", 1),
           flexion = greatest_moment(model, q, "l5_pitch", -1);
    double bending = greatest_moment(model, q, "l5_roll", 1), twist = greatest_moment(model, q, "l5_yaw", 1);
    print_message("extension %.0f, flexion %.0f, bending %.0f, twist %.0f N m\n", extension, flexion, bending,
                  twist);
    assert_between(extension, 171, 1.25 * 288);
    assert_between(flexion / extension, 0.5, 0.9);
    assert_between(bending / extension, 0.5, 0.9);
    assert_between(twist / extension, 0.2, 0.45);
}

TEST(the_trunks_range_can_be_held_with_ribs_free_or_locked) {
    const Model *models[] = {laden_trunk(false), laden_trunk(true)};
    for (int m = 0; m < COUNT(models); m++)
        for (int i = 0; i < COUNT(POSES); i++)
            check_worst(lack_to_hold(models[m], pose_from(models[m], POSES[i]), 0), 0, 1, POSES[i]);
}

TEST(muscles_can_hold_a_breath_in_or_out) {
    const Model *model = laden_trunk(false);
    for (int i = 0; i < COUNT(BREATHS); i++)
        check_worst(lack_to_hold(model, pose_from(model, BREATHS[i]), 0), 0, 1, BREATHS[i]);
}

TEST(the_muscles_of_breathing_lift_and_lower_the_ribs) {
    const Model *model = human();
    const double *q = pose_from(model, "");
    assert_between(moment_arm(model, q, "levator_costae_rib7_r", "rib7_bucket_r"), 0.01, 0.06);
    assert_between(moment_arm(model, q, "diaphragm_rib9_l", "rib9_bucket_l"), 0.05, 0.14);
    assert_between(moment_arm(model, q, "external_oblique_rib9_r", "rib9_bucket_r"), -0.14, -0.03);
}

RUN_TESTS(CASE(the_column_runs_from_the_sacrum_to_the_base_of_the_neck),
          CASE(muscles_pull_both_ways_at_working_lengths_outside_the_bones),
          CASE(moment_arms_are_near_published_ones),
          CASE(the_trunk_is_strongest_in_extension_and_weakest_in_twist),
          CASE(the_trunks_range_can_be_held_with_ribs_free_or_locked),
          CASE(muscles_can_hold_a_breath_in_or_out), CASE(the_muscles_of_breathing_lift_and_lower_the_ribs))
