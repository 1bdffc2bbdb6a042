// Whether the bodies move as people do, with their bundled nets. The figures are printed, and
// docs/validation.md quotes them.
#include "tests/support/anatomy.h"

#define BODIES WORDS("arm", "upper-body", "human")

static const Vec3 TOUR[] = {{0.45, 1.3, 0.2}, {0.3, 1.15, -0.05}, {0.4, 1.55, 0.35}, {0.45, 1.15, 0.4}};

// `upper-body` is four times as fast in joint space, and one test compares that with its own engine.
static Run *start(const char *body, const char *lines) {
    return run_start(scope,
                     scenario_load(scope, put("s.yaml", "format: 1\nbody: %s\n%s%s", body,
                                              strcmp(body, "upper-body") != 0 || strstr(lines, "engine:")
                                                  ? ""
                                                  : "engine: joint-space\n",
                                              lines)));
}

static const Pose *pose_of(const Run *run) {
    return run->actors->agent->simulation->pose;
}

static int effector_named(const Run *run, const char *name) {
    return names_exact(&pose_of(run)->skeleton->body->effector_names, name);
}

static double hand_miss(const Run *run, Vec3 point) {
    return vec_distance(point, goal_at(pose_of(run), effector_named(run, "right_hand")).point);
}

static const char *reach_event(int time, Vec3 point) {
    return scope_format(scope, "- {at: %d, reach: {effector: right_hand, to: [%f, %f, %f]}}\n", time, point.x,
                        point.y, point.z);
}

// The highest rise of the speed on either side of its peak, as a share of that.
static double second_peak(const double *speeds, int count) {
    int peak = 0;
    double rise = 0;
    for (int i = 0; i < count; i++)
        peak = speeds[i] > speeds[peak] ? i : peak;
    for (int way = -1; way <= 1; way += 2) {
        double lowest = INFINITY;
        for (int i = peak; i >= 0 && i < count; i += way) {
            lowest = fmin(lowest, speeds[i]);
            rise = fmax(rise, speeds[i] - lowest);
        }
    }
    return rise / speeds[peak];
}

static void check_quick_elbow(const char *body, const char *engine) {
    double error = 0, rise = 0;
    for (const char *const *tone = WORDS("0", "0.2", "0.6", "1"); *tone; tone++) {
        Run *run = start(
            body, scope_format(scope,
                               "%sduration: 4\nevents:\n- {at: 0, tone: %s, pose: {elbow_flexion_r: 50}}\n"
                               "- {at: 2, pose: {elbow_flexion_r: 100}, over: 0.3}\n- {at: 3, pose: "
                               "{elbow_flexion_r: 50}, over: 0.3}",
                               engine, *tone));
        int elbow = dof_named(run->actors->script->model, "elbow_flexion_r");
        double speeds[401] = {0};
        while (run_advance(run)) {
            speeds[run->row] = fabs(pose_of(run)->speed[elbow]);
            error =
                fmax(error, (run->row > 200) * fabs(pose_of(run)->q[elbow] - run->actors->planned->q[elbow]));
        }
        rise = fmax(rise, fmax(second_peak(&speeds[200], 100), second_peak(&speeds[300], 100)));
    }
    print_message("%s: %.1f degrees from the plan; a second peak of %.0f%%\n", body, error / DEGREE,
                  100 * rise);
    assert_between(error / DEGREE, 0, 3);
    assert_between(rise, 0, 0.05);
}

TEST(a_quick_elbow_has_one_peak_and_keeps_to_its_plan) {
    for (const char *const *body = BODIES; *body; body++)
        check_quick_elbow(*body, "");
    check_quick_elbow("upper-body", "engine: ode\n");
}

// Hallett, Shahani and Young 1975: the biceps, then the triceps while the biceps is silent, then the biceps.
TEST(a_quick_flexion_has_three_bursts) {
    Run *run = start("arm", "duration: 2.6\nevents:\n- {at: 0, pose: {elbow_flexion_r: 50}}\n- {at: 2, pose: "
                            "{elbow_flexion_r: 100}, over: 0.3}");
    const Names *names = &pose_of(run)->skeleton->body->muscle_names;
    const float *activation = run->actors->agent->simulation->muscles->activation;
    double biceps[261] = {0}, triceps[261] = {0};
    int first = 200, second = 200;
    while (run_advance(run)) {
        biceps[run->row] = activation[names_exact(names, "biceps_long_r")];
        triceps[run->row] = activation[names_exact(names, "triceps_lateral_r")];
        first = run->row > 200 && biceps[run->row] > biceps[first] ? (int)run->row : first;
        second = run->row > 200 && triceps[run->row] > triceps[second] ? (int)run->row : second;
    }
    assert_between(first, 203, 215);
    assert_between(second, 216, 230);
    assert_between(biceps[first], 3 * biceps[200], 1);
    assert_between(triceps[second], 3 * triceps[first], 1);
    assert_between(biceps[second], 0, biceps[first] / 3);
    assert_between(biceps[235], 1.2 * biceps[second + 3], 1);
}

TEST(hands_have_arrived_after_a_second) {
    for (const char *const *body = BODIES; *body; body++) {
        Random random = {5};
        Vec3 points[16], last = {0.05, 0.8, 0.2};
        const char *events = "";
        for (int i = 0; i < COUNT(points); last = points[i++]) {
            do {
                points[i].x = random_between(&random, 0.25, 0.5);
                points[i].y = random_between(&random, 1, 1.6);
                points[i].z = random_between(&random, -0.05, 0.45);
            } while (vec_distance(points[i], last) > 0.6 ||
                     vec_distance(points[i], vec3(0, 1.43, 0.18)) > 0.56);
            events = scope_format(scope, "%s%s", events, reach_event(i, points[i]));
        }
        double mean = 0;
        for (Run *run = start(*body, scope_format(scope, "duration: %d\nevents:\n%s", COUNT(points), events));
             run_advance(run);)
            mean += run->row % 100 ? 0 : hand_miss(run, points[run->row / 100 - 1]) / COUNT(points);
        print_message("%s: %.2f mm\n", *body, 1e3 * mean);
        assert_between(mean, 0, 0.002);
    }
}

TEST(heads_have_arrived_after_a_second) {
    enum { TURNS = 12 };
    for (const char *const *body = WORDS("neck", "upper-body", "human"); *body; body++) {
        Random random = {7};
        const char *events = "";
        for (int i = 0; i < TURNS; i++) {
            double yaw = random_between(&random, -50, 50), pitch = random_between(&random, -25, 25);
            events = scope_format(scope, "%s- {at: %d, head: {yaw: %f, pitch: %f, roll: %f}}\n", events, i,
                                  yaw, pitch, random_between(&random, -12, 12));
        }
        Run *run = start(*body, scope_format(scope, "duration: %d\nevents:\n%s", TURNS, events));
        while (run_advance(run)) {
        }
        double mean = 0;
        for (int i = 0; i < TURNS; i++)
            mean += run->actors->outcomes[i].error / DEGREE / TURNS;
        print_message("%s: %.3f degrees\n", *body, mean);
        assert_between(mean, 0, 0.1);
    }
}

static double deflection(const char *body, double tone) {
    Run *run = start(body, scope_format(scope,
                                        "duration: 3.2\nevents:\n- {at: 0, tone: %g}\n%s- {at: 2, push: "
                                        "{effector: right_hand, force: [0, -15, 0], for: 0.15}}",
                                        tone, reach_event(0, vec3(0.38, 1.2, 0.2))));
    while (run_advance(run)) {
    }
    return run->actors->outcomes[1].error;
}

TEST(a_body_rests_relaxed_and_tone_stiffens_it) {
    for (const char *const *body = BODIES; *body; body++) {
        Run *run = start(*body, "duration: 2");
        while (run_advance(run)) {
        }
        int count = run->actors->script->model->musculature->muscle_count;
        double mean = 0, relaxed = deflection(*body, RESTING_TONE), braced = deflection(*body, 1);
        for (int m = 0; m < count; m++)
            mean += (double)run->actors->agent->simulation->muscles->activation[m] / count;
        print_message("%s: %.1f%% active; pushed %.0f and %.0f mm\n", *body, 100 * mean, 1e3 * relaxed,
                      1e3 * braced);
        assert_between(mean, 0, 0.05);
        assert_between(braced, 0, 0.4 * relaxed);
    }
}

typedef struct {
    double miss;  // m, the most from 2 s after each command
    double swing; // rad, the most that a joint moves in each move's last half second
} Settling;

static Settling tour(const char *body, const char *lines, const char *tone) {
    const char *events = "";
    for (int i = 0; i < COUNT(TOUR); i++)
        events = scope_format(scope, "%s%s", events, reach_event(3 * i, TOUR[i]));
    Run *run = start(
        body, scope_format(scope, "%s\nduration: 12\nevents:\n- {at: 0, tone: %s}\n%s", lines, tone, events));
    double before[MOST_COORDINATES] = {0};
    Settling found = {0};
    while (run_advance(run)) {
        long since = (run->row - 1) % 300 + 1;
        found.miss = fmax(found.miss, (since >= 200) * hand_miss(run, TOUR[(run->row - 1) / 300]));
        for (int d = 0; d < pose_of(run)->skeleton->dof_count && since >= 250; d++) {
            before[d] = since == 250 ? pose_of(run)->q[d] : before[d];
            found.swing = fmax(found.swing, fabs(pose_of(run)->q[d] - before[d]));
        }
    }
    assert_int_equal(run->row, 1200);
    return found;
}

TEST(late_senses_still_settle) {
    for (const char *const *body = BODIES; *body; body++) {
        Settling worst = {0};
        for (const char *const *tone = WORDS("0", "1"); *tone; tone++) {
            Settling found = tour(*body, "control: {delay: 0.08}", *tone);
            worst = (Settling){fmax(worst.miss, found.miss), fmax(worst.swing, found.swing)};
        }
        print_message("%s: %.1f mm, and %.2f degrees of swing\n", *body, 1e3 * worst.miss,
                      worst.swing / DEGREE);
        assert_between(worst.miss, 0, 0.01);
        assert_between(worst.swing / DEGREE, 0, 0.5);
    }
}

TEST(longer_delays_and_steps_degrade_gently) {
    static const char *const CASES[][2] = {
        {"", "delay: 0.2"}, {"", "delay: 0.5"}, {"timestep: 0.01\n", "delay: 0.02"}};
    for (int i = 0; i < COUNT(CASES); i++) {
        double misses[2] = {0};
        for (const char *const *tone = WORDS("0.2", "1"); *tone; tone++)
            for (int corrects = 0; corrects < 2; corrects++) {
                Settling found = tour("arm",
                                      scope_format(scope, "%scontrol: {%s, correction: %s}", CASES[i][0],
                                                   CASES[i][1], corrects ? "true" : "false"),
                                      *tone);
                misses[corrects] = fmax(misses[corrects], found.miss);
                assert_between(found.swing / DEGREE, 0, 1);
            }
        print_message("%s%s: %.1f mm, and %.1f uncorrected\n", CASES[i][0], CASES[i][1], 1e3 * misses[1],
                      1e3 * misses[0]);
        assert_between(misses[1], 0, misses[0]);
        assert_between(misses[0], 0, 0.02);
    }
}

// Longer trainings raise the long loop, and tone must not then multiply it as far.
TEST(a_strong_long_loop_does_not_ring_at_full_tone) {
    for (const Vec3 *point = TOUR; point < TOUR + COUNT(TOUR); point++) {
        Run *run = start("arm", scope_format(scope, "duration: 2\nevents:\n- {at: 0, tone: 1}\n%s",
                                             reach_event(0, *point)));
        Tuning tuning = run->actors->agent->voluntary->controller->tuning;
        tuning.long_loop = 2 * USUAL_LONG_LOOP;
        agent_set_tuning(run->actors->agent, &tuning);
        while (run_advance(run))
            for (int d = 0; d < pose_of(run)->skeleton->dof_count && run->row > 180; d++)
                assert_near(pose_of(run)->speed[d], 0, 0.01);
    }
}

TEST(an_unexpected_load_is_taken_up_within_a_second) {
    const Vec3 point = {0.35, 1.15, 0.2};
    for (const char *const *body = BODIES; *body; body++) {
        double worst = 0;
        for (int i = 0; i < 6; i++) {
            Vec3 force = vec_scale(vec_axis(i / 2), i % 2 ? 20 : -20);
            Run *run = start(*body, scope_format(scope,
                                                 "duration: 3\nevents:\n%s- {at: 1.5, push: {effector: "
                                                 "right_hand, force: [%g, %g, %g], for: 4}}",
                                                 reach_event(0, point), force.x, force.y, force.z));
            while (run_advance(run))
                worst = fmax(worst, (run->row >= 250) * hand_miss(run, point));
        }
        print_message("%s: %.1f mm\n", *body, 1e3 * worst);
        assert_between(worst, 0, 0.01);
    }
}

// Chatter is the part of an activation that alternates from one period to the next.
TEST(no_muscle_chatters_as_a_load_is_lowered) {
    for (const char *const *mass = WORDS("1", "5", "12"); *mass; mass++) {
        Run *run = start("arm", scope_format(scope,
                                             "duration: 3.2\nevents:\n- {at: 0, hold: {mass: %s}, pose: "
                                             "{elbow_flexion_r: 110, pronation_r: -75}}\n- {at: 2, pose: "
                                             "{elbow_flexion_r: 15}, over: 0.9}",
                                             *mass));
        const float *activation = run->actors->agent->simulation->muscles->activation;
        int count = run->actors->script->model->musculature->muscle_count;
        double *last = NEW(scope, double, count), *before = NEW(scope, double, count), chatter = 0;
        while (run_advance(run))
            for (int m = 0; m < count; m++) {
                chatter = fmax(chatter, (run->row > 200) * fabs(activation[m] - 2 * last[m] + before[m]) / 4);
                before[m] = last[m];
                last[m] = activation[m];
            }
        assert_between(chatter, 0, 0.02);
    }
}

TEST(the_curls_reach_every_goal_with_a_steady_head) {
    for (const char *const *name = WORDS("dumbbell-curl", "dumbbell-curl-skin"); *name; name++) {
        Run *run = run_start(scope, scenario_load(scope, *name));
        int head = effector_named(run, "head");
        double wobble = 0;
        while (run_advance(run)) {
            Goal planned = goal_at(run->actors->planned, head);
            wobble = fmax(wobble, vec_length(goal_error(&planned, pose_of(run), head)));
        }
        print_message("%s: the head strays by %.1f degrees\n", *name, wobble / DEGREE);
        assert_between(wobble / DEGREE, 0, 1.5);
        for (int i = 0; i < run->actors->outcome_count; i++)
            assert_int_equal(run->actors->outcomes[i].status, GOAL_REACHED);
    }
}

RUN_TESTS(CASE(a_quick_elbow_has_one_peak_and_keeps_to_its_plan), CASE(a_quick_flexion_has_three_bursts),
          CASE(hands_have_arrived_after_a_second), CASE(heads_have_arrived_after_a_second),
          CASE(a_body_rests_relaxed_and_tone_stiffens_it), CASE(late_senses_still_settle),
          CASE(longer_delays_and_steps_degrade_gently), CASE(a_strong_long_loop_does_not_ring_at_full_tone),
          CASE(an_unexpected_load_is_taken_up_within_a_second), CASE(no_muscle_chatters_as_a_load_is_lowered),
          CASE(the_curls_reach_every_goal_with_a_steady_head))
