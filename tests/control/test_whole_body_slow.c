#include "tests/support/anatomy.h"

static Run *start(const char *scenario) {
    return run_start(scope, scenario_load(scope, scenario));
}

static Vec3 effector_at(const Run *run, const char *name) {
    const Body *body = run->actors->script->model->body;
    return pose_effector(run->actors->agent->simulation->pose,
                         &body->effectors[names_exact(&body->effector_names, name)]);
}

// Of the muscles whose names start so.
static double mean_activation(const Run *run, const char *prefix) {
    const Body *body = run->actors->script->model->body;
    double sum = 0;
    int count = 0;
    for (int m = 0; m < body->muscle_names.count; m++)
        if (strncmp(body->muscles[m].name, prefix, strlen(prefix)) == 0) {
            sum += run->actors->agent->simulation->muscles->activation[m];
            count++;
        }
    assert_true(count > 0);
    return sum / count;
}

TEST(the_bodies_have_their_sizes) {
    const Model *arm = model_load(scope, "arm", NOWHERE), *upper = model_load(scope, "upper-body", NOWHERE),
                *human = model_load(scope, "human", NOWHERE);
    assert_true(arm->musculature->muscle_count >= 30 && upper->musculature->muscle_count >= 300);
    assert_true(engine_for(scope, arm) == ENGINE_ODE && engine_for(scope, upper) == ENGINE_ODE);
    assert_int_equal(engine_for(scope, human), ENGINE_JOINT_SPACE);
    assert_true(human->skeleton->bone_count > 75 && human->skeleton->dof_count >= 165);
    assert_true(human->musculature->muscle_count >= 846);
    assert_between(body_mass(human->body), 60, 90);
    assert_between(weakest_side(human, human->skeleton->rest, NULL).value, 0.05, INFINITY);
}

TEST(the_human_holds_itself_upright) {
    Run *run = start(put("still.yaml", "format: 1\nbody: human\nduration: 60"));
    const Pose *pose = run->actors->agent->simulation->pose;
    Vec3 first = effector_at(run, "head");
    double drift = 0, activation = 0, fastest = 0;
    while (run_advance(run)) {
        drift = fmax(drift, vec_distance(first, effector_at(run, "head")));
        activation += mean_activation(run, "") / (double)run->last_row;
        for (int d = 0; d < pose->skeleton->dof_count && run_time(run) > 5; d++)
            fastest = fmax(fastest, fabs(pose->speed[d]));
    }
    print_message("drift %.1f mm, mean activation %.3f, fastest joint after 5 s %.3f degrees a second\n",
                  1e3 * drift, activation, fastest / DEGREE);
    assert_int_equal(run->row, 6000);
    assert_between(drift, 0, 0.01);
    assert_between(activation, 0, 0.25);
    assert_between(fastest / DEGREE, 0, 1);
}

// Light ribs between tense muscles are where a step would first overshoot, and reverse at the next.
TEST(a_tense_body_does_not_chatter) {
    for (const char *const *body = WORDS("upper-body", "human"); *body; body++) {
        const Run *run =
            play("body: %s\nengine: joint-space\nduration: 2\nevents: [{at: 0, tone: 1}]", *body);
        for (int d = 0; d < run->actors->script->model->skeleton->dof_count; d++)
            assert_near(run->actors->agent->simulation->last_change[d] / DEGREE, 0, 0.1);
    }
}

TEST(the_engines_agree_on_the_human) {
    Run *runs[2];
    for (int i = 0; i < 2; i++)
        runs[i] = start(
            put("both.yaml",
                "format: 1\nbody: human\nengine: %s\nduration: 1.5\nevents:\n"
                "- {at: 0, reach: {effector: left_hand, to: [0.75, 1.35, 0]}, pose: {hip_flexion_r: 45}}",
                ENGINE_NAMES[ENGINE_ODE + i]));
    int dofs = runs[0]->actors->script->model->skeleton->dof_count;
    double *squares = NEW(scope, double, dofs), worst = 0;
    while (run_advance(runs[0]) && run_advance(runs[1]))
        for (int d = 0; d < dofs; d++) {
            squares[d] += square(runs[0]->actors->agent->simulation->pose->q[d] -
                                 runs[1]->actors->agent->simulation->pose->q[d]);
            worst = fmax(worst, sqrt(squares[d] / 150));
        }
    print_message("%.3f degrees RMS in the worst coordinate\n", worst / DEGREE);
    assert_int_equal(runs[1]->row, 150);
    assert_between(worst / DEGREE, 0, 1);
}

// The scenario's sets start at these seconds. The aim of 3 degrees is for 5 kg.
TEST(curls_follow_their_plan_and_biceps_works_harder_with_the_load) {
    static const double SETS[] = {1, 7.5, 14};
    Run *run = start("dumbbell-curl");
    int elbow = dof_named(run->actors->script->model, "elbow_flexion_r");
    double squares[3] = {0}, biceps[3] = {0};
    while (run_advance(run))
        for (int set = 0; set < 3; set++)
            if (run_time(run) > SETS[set] && run_time(run) <= SETS[set] + 6) {
                squares[set] +=
                    square(run->actors->agent->simulation->pose->q[elbow] - run->actors->planned->q[elbow]) /
                    600;
                biceps[set] += mean_activation(run, "biceps_long") / 600;
            }
    for (int set = 0; set < 3; set++) {
        print_message("%d kg: elbow %.2f degrees RMS, biceps %.2f\n", 5 * set, sqrt(squares[set]) / DEGREE,
                      biceps[set]);
        assert_between(sqrt(squares[set]) / DEGREE, 0, set < 2 ? 3 : 6);
        assert_true(!set || biceps[set] > 1.2 * biceps[set - 1]);
    }
}

TEST(the_agent_touches_what_it_can_reach_and_reports_the_rest) {
    Run *run = start("arm-reach");
    while (run_advance(run)) {
    }
    int touched = 0, given_up = 0;
    for (const Outcome *outcome = run->actors->outcomes;
         outcome < run->actors->outcomes + run->actors->outcome_count; outcome++) {
        touched += outcome->event.action == ACTION_TOUCH && outcome->status == GOAL_REACHED;
        given_up += outcome->event.action == ACTION_TOUCH && outcome->status == GOAL_OUT_OF_RANGE;
    }
    assert_int_equal(touched, 5);
    assert_int_equal(given_up, 1);
    for (int i = 0; i < run->actors->bump_count; i++)
        assert_between(run->actors->bumps[i].peak_force, 0, 30);
}

TEST(tone_stiffens_the_arm) {
    Run *run = start("stiffness");
    while (run_advance(run)) {
    }
    print_message("pushed %.0f and %.0f mm\n", 1e3 * run->actors->outcomes[1].error,
                  1e3 * run->actors->outcomes[2].error);
    assert_between(run->actors->outcomes[2].error, 0, 0.6 * run->actors->outcomes[1].error);
}

TEST(the_ribs_rise_by_their_muscles) {
    Run *run = start("breathing");
    int rib = dof_named(run->actors->script->model, "rib6_bucket_r");
    double out = 0;
    while (run_advance(run) && run_time(run) < 11)
        out = run_time(run) < 8.5 ? mean_activation(run, "external_intercostal") : out;
    assert_near(run->actors->agent->simulation->pose->q[rib] / run->actors->planned->q[rib], 1, 0.2);
    assert_between(mean_activation(run, "external_intercostal"), 1.5 * out, 1);
}

TEST(the_trunk_leans_only_for_far_targets) {
    const char *scenario = "body: upper-body\nengine: joint-space\nduration: 2.5\n"
                           "events: [{at: 0, reach: {effector: right_hand, to: [%g, 1.3, 0.2]}}]";
    const Run *near = play(scenario, 0.35), *far = play(scenario, 0.85), *beyond = play(scenario, 2.0);
    int top = names_exact(&near->actors->script->model->body->bone_names, "t1");
    assert_near(near->actors->agent->simulation->pose->frames[top].origin.x, 0, 0.04);
    assert_between(far->actors->agent->simulation->pose->frames[top].origin.x, 0.1, 0.35);
    assert_true(near->actors->outcomes->status == GOAL_REACHED &&
                far->actors->outcomes->status == GOAL_REACHED);
    assert_int_equal(beyond->actors->outcomes->status, GOAL_OUT_OF_RANGE);
    assert_between(effector_at(beyond, "right_hand").x, 0.85, 1.2);
}

// One peak near half time (Nagasaki 1989). A rise of under 3% of the peak is no second one.
TEST(a_reach_has_one_peak_of_speed) {
    Random random = {3};
    for (int trial = 0; trial < 10; trial++) {
        double x = random_between(&random, 0.25, 0.45), y = random_between(&random, 1.15, 1.6);
        Run *run = start(put(
            "move.yaml",
            "format: 1\nbody: arm\nduration: 1.3\nevents: [{at: 0.1, reach: {to: [%f, %f, %f]}, over: 1}]", x,
            y, random_between(&random, 0, 0.4)));
        double speeds[131] = {0}, lowest = INFINITY;
        int peak = 0;
        for (Vec3 before = effector_at(run, "right_hand"); run_advance(run);
             before = effector_at(run, "right_hand")) {
            speeds[run->row] = vec_distance(before, effector_at(run, "right_hand"));
            peak = speeds[run->row] > speeds[peak] ? (int)run->row : peak;
        }
        assert_near(peak, 60, 12);
        for (int way = -1; way <= 1; way += 2, lowest = INFINITY)
            for (int row = peak; row >= 0 && row < COUNT(speeds); row += way) {
                lowest = fmin(lowest, speeds[row]);
                assert_between(speeds[row], 0, lowest + 0.03 * speeds[peak]);
            }
    }
}

TEST(a_new_target_in_mid_flight_is_reached_without_a_stop) {
    Run *run = start(put(
        "swerve.yaml", "format: 1\nbody: arm\nduration: 3\nevents:\n"
                       "- {at: 0, reach: {to: [0.45, 1.3, 0.4]}}\n- {at: 0.4, reach: {to: [0.4, 1.5, 0]}}"));
    for (Vec3 before = effector_at(run, "right_hand"); run_advance(run);
         before = effector_at(run, "right_hand"))
        if (run->row > 30 && run->row < 80)
            assert_between(vec_distance(before, effector_at(run, "right_hand")) / CONTROL_PERIOD, 0.4, 3);
    assert_int_equal(run->actors->outcomes[0].status, GOAL_INTERRUPTED);
    assert_between(run->actors->outcomes[1].error, 0, 0.005);
}

RUN_TESTS(CASE(the_bodies_have_their_sizes), CASE(the_human_holds_itself_upright),
          CASE(a_tense_body_does_not_chatter), CASE(the_engines_agree_on_the_human),
          CASE(curls_follow_their_plan_and_biceps_works_harder_with_the_load),
          CASE(the_agent_touches_what_it_can_reach_and_reports_the_rest), CASE(tone_stiffens_the_arm),
          CASE(the_ribs_rise_by_their_muscles), CASE(the_trunk_leans_only_for_far_targets),
          CASE(a_reach_has_one_peak_of_speed), CASE(a_new_target_in_mid_flight_is_reached_without_a_stop))
