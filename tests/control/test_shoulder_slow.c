// The arm and its girdle in motion. The figures are printed, and docs/validation.md quotes them.
#include "tests/support/anatomy.h"
#include "tools/capture/motion.h"

static const Frame *frame_of(const Pose *pose, const char *bone) {
    return &pose->frames[names_require(scope, &pose->skeleton->body->bone_names, bone, "bone", NOWHERE)];
}

// From hanging along the chest's own vertical, in degrees.
static double elevation(const Pose *pose, const char *chest, const char *humerus, const char *ulna) {
    return vec_angle(vec_sub(frame_of(pose, humerus)->origin, frame_of(pose, ulna)->origin),
                     frame_of(pose, chest)->rotation.y) /
           DEGREE;
}

// How far the line of the scapula's spine has risen, in degrees.
static double upward_turn(const Pose *pose, const char *scapula, double side) {
    return 90 - vec_angle(mat_apply(&frame_of(pose, scapula)->rotation, vec3(0.6, 0, 0.8 * side)),
                          frame_of(pose, "t1")->rotation.y) /
                    DEGREE;
}

static double widest_gap(const Pose *pose) {
    return vec_length(loop_block(pose, loop_widest(pose), false).gap);
}

TEST(the_arms_rise_to_160_degrees_with_a_third_from_the_scapula_and_come_down) {
    for (const char *const *body = WORDS("upper-body", "human"); *body; body++)
        for (const char *const *way = WORDS("flexion", "abduction"); *way; way++) {
            Run *run = run_start(
                scope, scenario_load(scope, put("s.yaml",
                                                "format: 1\nbody: %s\nduration: 5\nevents:\n- {at: 0, pose: "
                                                "{shoulder_%s_r: 161, shoulder_%s_l: 161}}\n"
                                                "- {at: 3, pose: {shoulder_%s_r: 10, shoulder_%s_l: 10}}",
                                                *body, *way, *way, *way, *way)));
            const Pose *pose = run->actors->agent->simulation->pose;
            double gap = 0;
            while (run->row < 300 && run_advance(run))
                gap = fmax(gap, widest_gap(pose));
            double risen = elevation(pose, "t1", "humerus_r", "ulna_r"),
                   turn = upward_turn(pose, "scapula_r", 1);
            print_message("%s, %s: %.1f degrees, and the scapula %.1f; it leaves its path by %.4f mm\n",
                          *body, *way, risen, turn, 1e3 * gap);
            assert_near(risen, 160, 2);
            assert_near(elevation(pose, "t1", "humerus_l", "ulna_l"), 160, 2);
            assert_between(turn / risen, 0.3, 0.37);
            assert_between(upward_turn(pose, "scapula_l", -1) / risen, 0.3, 0.37);
            assert_between(gap, 0, 1e-4);
            while (run_advance(run)) {
            }
            assert_near(upward_turn(pose, "scapula_r", 1), 0, 1);
            assert_int_equal(run->actors->outcomes[0].status, GOAL_REACHED);
            assert_int_equal(run->actors->outcomes[1].status, GOAL_REACHED);
        }
}

TEST(a_pose_within_the_joints_range_leaves_the_girdle_alone) {
    const Run *run = play("body: upper-body\nengine: joint-space\nduration: 2\nevents: [{at: 0, pose: "
                          "{shoulder_flexion_r: 90}}]");
    const Pose *pose = run->actors->agent->simulation->pose;
    assert_near(pose->q[dof_named(run->actors->script->model, "shoulder_flexion_r")] / DEGREE, 90, 0.5);
    assert_near(upward_turn(pose, "scapula_r", 1), 0, 1);
}

TEST(an_overhead_reach_turns_the_scapula) {
    const Run *run = play("body: upper-body\nengine: joint-space\nduration: 2.5\nevents: [{at: 0, reach: "
                          "{effector: right_hand, to: [0.15, 2.09, 0.25]}}]");
    const Pose *pose = run->actors->agent->simulation->pose;
    double risen = elevation(pose, "t1", "humerus_r", "ulna_r");
    assert_int_equal(run->actors->outcomes->status, GOAL_REACHED);
    assert_between(risen, 140, 170);
    assert_between(upward_turn(pose, "scapula_r", 1) / risen, 0.27, 0.37);
}

// The published model gives the recorded arm's elevation on its thorax.
TEST(the_arm_follows_the_elevation_of_two_recorded_motions) {
    const Model *published = model_load(scope, shared("models/shoulder/shoulder.osim"), NOWHERE);
    Pose *recorded = pose_create(scope, published->skeleton);
    for (const char *const *way = WORDS("flexion", "abduction"); *way; way++) {
        RecordedMotion motion = recorded_motion_of(
            scope, published->skeleton,
            table_read(scope, shared(scope_format(scope, "motions/shoulder_%s.mot", *way)), NOWHERE),
            (MotionOptions){0});
        double *wanted = NEW(scope, double, motion.rows), squares = 0, highest = 0;
        const char *table = scope_format(scope, "time,shoulder_%s_r (deg)\n", *way);
        for (int row = 0; row < motion.rows; row++) {
            pose_set(recorded, recorded_motion_row(&motion, row).q, NULL);
            wanted[row] = elevation(recorded, "thorax", "humerus", "ulna");
            highest = fmax(highest, wanted[row]);
            table = scope_format(scope, "%s%.2f,%.3f\n", table, motion.time[row], wanted[row]);
        }
        put("lift.csv", "%s", table);
        Run *run = run_start(
            scope,
            scenario_load(
                scope, put("s.yaml",
                           "format: 1\nbody: upper-body\nduration: %.2f\nevents: [{at: 0, track: lift.csv}]",
                           motion.time[motion.rows - 1])));
        while (run_advance(run))
            squares += square(elevation(run->actors->agent->simulation->pose, "t1", "humerus_r", "ulna_r") -
                              wanted[run->row]) /
                       (double)run->last_row;
        print_message("%s, up to %.0f degrees: %.1f RMS\n", *way, highest, sqrt(squares));
        assert_between(highest, 140, 180);
        assert_between(sqrt(squares), 0, 5);
    }
}

RUN_TESTS(CASE(the_arms_rise_to_160_degrees_with_a_third_from_the_scapula_and_come_down),
          CASE(a_pose_within_the_joints_range_leaves_the_girdle_alone),
          CASE(an_overhead_reach_turns_the_scapula),
          CASE(the_arm_follows_the_elevation_of_two_recorded_motions))
