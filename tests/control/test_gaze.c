// How the eyes, the neck and the trunk share a turn.
#include "tests/support/anatomy.h"

static double yaw_of(const Run *run, const char *bone) {
    const Pose *pose = run->actors->agent->simulation->pose;
    return rotation_to_yaw_pitch_roll(pose_turn(pose, names_exact(&pose->skeleton->body->bone_names, bone)))
               .x /
           DEGREE;
}

static double most_activation(const Run *run) {
    double most = 0;
    for (int m = 0; m < run->actors->script->model->musculature->muscle_count; m++)
        most = fmax(most, run->actors->agent->simulation->muscles->activation[m]);
    return most;
}

TEST(looking_at_a_sideways_reach_strains_no_muscle) {
    const Vec3 point = {0, 1.43, 0.78};
    const Run *run = play("body: upper-body\nengine: joint-space\nduration: 2\nevents: [{at: 0, reach: "
                          "{effector: right_hand, to: [%g, %g, %g]}}]",
                          point.x, point.y, point.z);
    print_message("the trunk turns %.0f degrees and the head %.0f; the most activation is %.2f\n",
                  yaw_of(run, "t1"), yaw_of(run, "skull"), most_activation(run));
    assert_int_equal(run->actors->outcomes->status, GOAL_REACHED);
    assert_between(eyes_error(run->actors->agent->eyes, run->actors->agent->simulation->pose, point) / DEGREE,
                   0, 0.5);
    assert_between(yaw_of(run, "t1"), -25, -12);
    assert_between(yaw_of(run, "skull"), -80, -55);
    assert_between(most_activation(run), 0, 0.8);
}

TEST(a_near_look_is_all_the_necks_and_so_is_a_turn_that_is_asked_for) {
    const char *scenario = "body: upper-body\nengine: joint-space\nduration: 3\nevents: [{at: 0, look_at: "
                           "[0, 1.66, -3]}, {at: 1.5, %s}]";
    const Run *near = play(scenario, "look_at: [100, 1.66, -70]"), *asked = play(scenario, "head: {yaw: 60}");
    assert_int_equal(near->actors->outcomes->status, GOAL_REACHED);
    assert_near(yaw_of(near, "skull"), 35, 0.3);
    assert_near(yaw_of(near, "t1"), 0, 1);
    assert_near(yaw_of(asked, "skull"), 60, 0.3);
    assert_near(yaw_of(asked, "t1"), 0, 1);
}

RUN_TESTS(CASE(looking_at_a_sideways_reach_strains_no_muscle),
          CASE(a_near_look_is_all_the_necks_and_so_is_a_turn_that_is_asked_for))
