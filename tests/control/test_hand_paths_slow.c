// The ways by which hands go. The figures are printed, and docs/validation.md quotes them.
#include "tests/support/anatomy.h"

typedef struct {
    double bow;     // the mean of each path's greatest distance from its chord, over the chord's length
    double planned; // m, the deepest that a limb is planned to be in anything
    double pressed; // m, the same in fact
    int in_range, reached;
} Reaches;

// Each reach has this many seconds. A body with two hands uses its left for every third, on its own side.
static Reaches reach_at_random(const char *body, int count, int seconds, Vec3 low, Vec3 high) {
    Random random = random_stream(5, 1);
    const char *events = "";
    for (int i = 0; i < count; i++) {
        bool left = strcmp(body, "arm") != 0 && i % 3 == 0;
        double x = random_between(&random, low.x, high.x), y = random_between(&random, low.y, high.y),
               z = random_between(&random, low.z, high.z);
        events = scope_format(scope, "%s- {at: %d, reach: {effector: %s_hand, to: [%f, %f, %f]}}\n", events,
                              seconds * i, left ? "left" : "right", x, y, left ? -z : z);
    }
    Run *run = run_start(
        scope,
        scenario_load(scope,
                      put("s.yaml",
                          "format: 1\nbody: %s\nengine: joint-space\ncontact: all\nduration: %d\nevents:\n%s",
                          body, seconds * count, events)));
    const Actor *actor = run->actors;
    const Pose *pose = actor->agent->simulation->pose;
    Clearance *clearance = clearance_create(scope, pose->skeleton, actor->script->model->limbs);
    Reaches found = {0};
    for (const Event *event = actor->script->events; event < actor->script->events + count; event++) {
        Vec3 from = goal_at(pose, event->effector).point, chord = vec_sub(event->vector, from);
        double bow = 0;
        for (int row = 0; row < 100 * seconds; row++) {
            assert_true(run_advance(run));
            bow =
                fmax(bow, vec_length(vec_cross(chord, vec_sub(goal_at(pose, event->effector).point, from))) /
                              vec_dot(chord, chord));
            found.planned = fmax(found.planned, clearance_overlap(clearance, actor->planned, ~(Effectors)0));
            found.pressed = fmax(found.pressed, clearance_overlap(clearance, pose, ~(Effectors)0));
        }
        const Outcome *outcome = &actor->outcomes[actor->outcome_count - 1];
        found.bow += bow / count;
        found.in_range += outcome->in_range;
        found.reached += outcome->in_range && outcome->error < 0.015;
    }
    return found;
}

TEST(a_free_hand_goes_straight) {
    for (const char *const *body = WORDS("arm", "upper-body", "human"); *body; body++) {
        Reaches found = reach_at_random(*body, 30, 2, vec3(0.25, 1.1, 0.1), vec3(0.45, 1.6, 0.45));
        print_message("%s: paths bow by %.1f%%\n", *body, 100 * found.bow);
        assert_between(found.bow, 0, 0.06);
        assert_int_equal(found.reached, 30);
    }
}

// The box holds the trunk and the head, and the space behind them.
TEST(reaches_all_round_the_body_keep_out_of_it) {
    for (const char *const *body = WORDS("arm", "upper-body", "human"); *body; body++) {
        int count = **body == 'a' ? 1000 : 100;
        Reaches found = reach_at_random(*body, count, 2, vec3(-0.3, 0.85, -0.3), vec3(0.45, 1.7, 0.5));
        print_message("%s: %d reaches, of which %d are in range and %d reached; planned %.1f mm deep, and "
                      "pressed %.1f\n",
                      *body, count, found.in_range, found.reached, 1e3 * found.planned, 1e3 * found.pressed);
        assert_between(found.planned, 0, 0.01);
        assert_between(found.pressed, 0, 0.005);
        assert_between(found.reached, 0.9 * found.in_range, count);
        assert_between(found.in_range, 0.25 * count, count);
    }
}

// Contact is off there, so it is the plan that is checked.
TEST(a_hand_goes_round_the_trunk_from_behind_the_back_to_the_other_shoulder) {
    Run *run = run_start(scope, scenario_load(scope, shared("cases/control/back_to_shoulder.yaml")));
    const Pose *pose = run->actors->agent->simulation->pose;
    Clearance *clearance = clearance_create(scope, pose->skeleton, run->actors->script->model->limbs);
    double deepest = 0;
    while (run_advance(run))
        deepest = fmax(deepest, clearance_overlap(clearance, run->actors->planned, ~(Effectors)0));
    assert_between(deepest, 0, 0.005);
    assert_between(run->actors->outcomes[1].error, 0, 0.015);
}

TEST(a_hand_goes_round_things_of_every_shape) {
    for (const char *const *shape =
             WORDS("radius: 0.05", "radius: 0.02, length: 0.2", "box: [0.1, 0.1, 0.04]");
         *shape; shape++) {
        const Run *run = play(
            "body: arm\nduration: 5\ncontact: all\nthings: {t: {at: [0.42, 1.2, 0.2], %s, appears: 1.5}}\n"
            "events: [{at: 0, reach: {to: [0.4, 1.2, 0.45]}}, {at: 2, reach: {to: [0.4, 1.25, -0.05]}}]",
            *shape);
        assert_int_equal(run->actors->outcomes[1].status, GOAL_REACHED);
        assert_int_equal(run->actors->bump_count, 0);
    }
}

TEST(a_goal_inside_something_is_approached_and_reported) {
    const Run *run =
        play("body: arm\nduration: 6\nthings: {ball: {at: [0.4, 1.2, 0.2], radius: 0.08}}\n"
             "events: [{at: 0, reach: {to: [0.38, 1.2, 0.2]}}, {at: 3, reach: {to: [0.03, 1.1, 0.03]}}]");
    for (const Outcome *outcome = run->actors->outcomes; outcome < run->actors->outcomes + 2; outcome++) {
        assert_int_equal(outcome->status, GOAL_OUT_OF_RANGE);
        assert_between(outcome->error, 0.09, 0.16);
    }
    assert_int_equal(run->actors->bump_count, 0);
}

TEST(an_arm_that_is_held_back_plans_from_where_it_is) {
    Run *run = run_start(
        scope,
        scenario_load(
            scope,
            put("s.yaml",
                "format: 1\nbody: arm\nduration: 5\nconditions: {elbow flexion: {cap: 0.02}}\nevents:\n"
                "- {at: 0, hold: {mass: 3}, pose: {elbow_flexion_r: 100}}\n- {at: 3, pose: {elbow_flexion_r: "
                "5}}")));
    int elbow = dof_named(run->actors->script->model, "elbow_flexion_r");
    while (run->row < 299)
        assert_true(run_advance(run));
    double sunk = run->actors->agent->simulation->pose->q[elbow];
    assert_between(sunk / DEGREE, -5, 60);
    while (run->row < 302)
        assert_true(run_advance(run));
    assert_near(run->actors->planned->q[elbow], sunk, 2 * DEGREE);
}

TEST(a_detour_is_smooth_and_leaves_the_ends_alone) {
    Trajectory move = trajectory_toward(&(Trajectory){.to = 0.2}, 1, 0.7, 0.8);
    Random random = {2};
    move.has_detour = true;
    for (int via = 0; via < VIA_POINTS; via++)
        move.detour[via] = random_between(&random, -0.1, 0.1);
    for (int step = -10; step < 810; step++) {
        double time = 1 + 1e-3 * step, h = 1e-6;
        Jet before = trajectory_at(&move, time - h), at = trajectory_at(&move, time),
            after = trajectory_at(&move, time + h);
        assert_near((after.value - before.value) / (2 * h), at.slope, 1e-5);
        assert_near((after.slope - before.slope) / (2 * h), at.second_derivative, 0.01);
    }
    assert_near(trajectory_at(&move, 1).value, 0.2, 1e-12);
    assert_near(trajectory_at(&move, 1.8 - 1e-6).value, 0.7, 1e-9);
}

RUN_TESTS(CASE(a_free_hand_goes_straight), CASE(reaches_all_round_the_body_keep_out_of_it),
          CASE(a_hand_goes_round_the_trunk_from_behind_the_back_to_the_other_shoulder),
          CASE(a_hand_goes_round_things_of_every_shape),
          CASE(a_goal_inside_something_is_approached_and_reported),
          CASE(an_arm_that_is_held_back_plans_from_where_it_is),
          CASE(a_detour_is_smooth_and_leaves_the_ends_alone))
