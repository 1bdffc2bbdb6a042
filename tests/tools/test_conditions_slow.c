#include "tests/support/support.h"
#include "tools/scene/scene.h"

static double at(const Table *table, const char *column, double time) {
    int index = table_column(scope, table, column, WORDS("value"));
    assert_true(index >= 0);
    return table_between(table, table_moment(table, time), index);
}

static void play_until(Run *run, double time) {
    while (run_time(run) < time)
        assert_true(run_advance(run));
}

static double hand_height(const Run *run) {
    return pose_effector(run->actors->agent->simulation->pose, run->actors->script->model->body->effectors).y;
}

TEST(a_dumbbell_sinks_as_the_arm_tires) {
    Scenario *scenario = scenario_load(scope, "tired-arm"), fresh = *scenario;
    fresh.scripts = COPY(scope, Script, scenario->scripts, 1);
    fresh.scripts->regimen.change_count = 0;
    Run *tired = run_start(scope, scenario), *control = run_start(scope, &fresh);
    const float *capacity =
        &tired->actors->treatment->conditions
             ->capacity[names_exact(&scenario->scripts->model->body->muscle_names, "brachialis_r")];
    play_until(tired, 5);
    double start = hand_height(tired);
    double travel = 0;
    while (run_time(tired) < 73.9) {
        double before = hand_height(tired);
        assert_true(run_advance(tired));
        travel += fabs(hand_height(tired) - before);
    }
    play_until(control, 73.9);
    assert_between(travel, 0, 1.2 * (start - hand_height(tired))); // it does not shake
    print_message("the hand sinks %.0f mm, and %.0f without fatigue; capacity %.2f\n",
                  1e3 * (start - hand_height(tired)), 1e3 * (start - hand_height(control)), *capacity);
    assert_between(start - hand_height(tired), 0.1, 0.5);
    assert_near(hand_height(control), start, 0.02);
    play_until(tired, 78);
    double spent = *capacity;
    play_until(tired, 92);
    assert_between(*capacity - spent, 0.03, 0.2);
}

TEST(other_muscles_take_over_from_an_injured_one) {
    assert_int_equal(sinew("run injured-arm -o out").status, 0);
    const Table *force = table_read(scope, "out/force.sto", NOWHERE),
                *motion = table_read(scope, "out/motion.sto", NOWHERE),
                *capacity = table_read(scope, "out/capacity.sto", NOWHERE);
    assert_between(at(force, "biceps_long_r", 12) / at(force, "biceps_long_r", 4.9), 0, 0.3);
    assert_between(at(force, "brachialis_r", 12) / at(force, "brachialis_r", 4.9), 1.4, 2);
    assert_between(at(force, "brachioradialis_r", 12) / at(force, "brachioradialis_r", 4.9), 1.4, 2.2);
    assert_between(at(motion, "elbow_flexion_r", 5.15) / DEGREE, 80, 88);
    assert_near(at(motion, "elbow_flexion_r", 12) / DEGREE, 90, 1);
    assert_near(at(capacity, "biceps_long_r", 4.9), 1, 0);
    assert_near(at(capacity, "biceps_long_r", 5.1), 0.1, 1e-6);
    const cJSON *summary = parse_json(slurp("out/summary.json"));
    assert_string_equal(cJSON_GetStringValue(json_at(summary, "conditions/0/group")), "biceps brachii");
    assert_near(json_number(summary, "conditions/0/least_capacity"), 0.1, 1e-6);
    const Model *model = model_load(scope, "arm", NOWHERE);
    const Scene *scene = scene_read_page(scope, model, "out/index.html");
    const uint8_t *last = &scene->capacities[(scene->frame_count - 1) * model->musculature->muscle_count];
    assert_int_equal(last[names_exact(&model->body->muscle_names, "biceps_long_r")], 26);
    assert_int_equal(last[names_exact(&model->body->muscle_names, "brachialis_r")], 255);
}

// Told of the weakness, it needs no feedback to make up for it.
TEST(inverse_dynamics_plans_around_a_weak_muscle) {
    const Run *run =
        play("body: arm\nduration: 2.5\ncontrol: {voluntary: inverse-dynamics, correction: false}\n"
             "conditions: {biceps: {strength: 0}, all: {age: 70}}\n"
             "events: [{at: 0, pose: {elbow_flexion_r: 90}, hold: {mass: 2}, over: 1}]");
    assert_between(run->actors->outcomes->keys->error / DEGREE, 0, 1);
}

RUN_TESTS(CASE(a_dumbbell_sinks_as_the_arm_tires), CASE(other_muscles_take_over_from_an_injured_one),
          CASE(inverse_dynamics_plans_around_a_weak_muscle))
