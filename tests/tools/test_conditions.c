#include "tests/support/support.h"

#define LIMB "body: " SOURCE_DIR "/tests/tools/limb.yaml\n"

static Muscles *muscles_of(const Run *run) {
    return run->actors->agent->simulation->muscles;
}

static double activation(const Run *run, const char *muscle) {
    return muscles_of(run)->activation[names_require(scope, &run->actors->script->model->body->muscle_names,
                                                     muscle, "muscle", NOWHERE)];
}

// Seconds until the limb's flexor can no longer hold this activation.
static double endurance(const char *rates, double load) {
    Conditions *c = play(LIMB "duration: 0.01\ncontrol: none\nconditions: {flexor: {fatigue: %s}}", rates)
                        ->actors->treatment->conditions;
    c->muscles->activation[0] = (float)load;
    int steps = 0;
    for (; c->capacity[0] > load && steps < 100000; steps++)
        conditions_advance(c, 0.05);
    return 0.05 * steps;
}

// Frey-Law and Avin (2010) fitted measured endurance times as scale * load^power.
TEST(endurance_follows_the_closed_form_and_measured_times) {
    static const struct {
        const char *joint;
        double scale, power;
    } MEASURED[] = {{"true", 21.92, -1.98},  {"ankle", 34.71, -2.06},    {"knee", 19.38, -1.88},
                    {"trunk", 22.69, -2.27}, {"shoulder", 14.86, -1.83}, {"elbow", 17.98, -2.21}};
    for (int tenths = 2; tenths <= 9; tenths++) {
        double load = tenths / 10.0;
        assert_near(endurance("elbow", load), -log(1 - 0.00094 * (1 - load) / (0.00912 * load)) / 0.00094,
                    0.1);
    }
    for (int i = 0; i < COUNT(MEASURED); i++)
        for (int tenths = 3; tenths <= 7; tenths += 2) {
            double load = tenths / 10.0, ratio = endurance(MEASURED[i].joint, load) /
                                                 (MEASURED[i].scale * pow(load, MEASURED[i].power));
            print_message("%s at %.1f: %.2f of the measured time\n", MEASURED[i].joint, load, ratio);
            assert_between(ratio, 0.7, 1.45);
        }
}

TEST(a_muscle_at_full_effort_fades_and_recovers_faster_at_rest) {
    const char *text = LIMB "duration: %d\ncontrol: none\nconditions: {flexor: {fatigue: {rate: 0.3, "
                            "recovery: 0.02, rest: 10}}}\n"
                            "events: [{at: 0, drive: {flexor: 1}}, {at: 4, drive: {flexor: 0}}]";
    double fatigued = 0.3 / 0.32 * (1 - exp(-0.32 * 4)), resting = 0.3 * 0.01 / 0.2;
    assert_near(activation(play(text, 4), "flexor"), 1 - fatigued, 0.005);
    assert_near(1 - play(text, 9)->actors->treatment->conditions->capacity[0],
                lerp(resting, fatigued, exp(-0.2 * 5)), 0.015);
}

TEST(weakness_and_a_cap_act_from_their_event_and_leave_the_model_alone) {
    put("held.yaml", "format: 1\ninclude: [{file: " SOURCE_DIR "/tests/tools/limb.yaml, locked: true}]\n"
                     "bones: {loose: {mass: 1, inertia: [1, 1, 1], joint: {spin: {axis: y}}}}\n");
    const char *text = "body: held.yaml\nduration: %g\ncontrol: none\nevents:\n- {at: 0, drive: {all: 0.8}}\n"
                       "- {at: 0.1, conditions: {flexor: {strength: 0.25}, extensor: {cap: 0.3}}}\n"
                       "- {at: 1, conditions: {all: {strength: 1}}}";
    const Run *before = play(text, 0.1), *after = play(text, 1.0), *healed = play(text, 1.1);
    assert_near(muscles_of(after)->force[0] / muscles_of(before)->force[0], 0.25, 1e-5);
    assert_near(muscles_of(healed)->force[0] / muscles_of(before)->force[0], 1, 1e-5);
    assert_near(activation(before, "extensor"), 0.8, 1e-6);
    assert_near(activation(healed, "extensor"), 0.3, 1e-5);
    assert_true(body_hash(after->actors->script->model->body) == before->actors->script->model->hash);
    assert_near(after->actors->script->model->musculature->blocks->force[0], 700, 0);
}

// It must move just as a body that is written with Thelen's figures for old adults does.
TEST(an_aged_muscle_is_thelens_old_one) {
    const char *body = "format: 1\nbones: {load: {at: [0, -0.135, 0], mass: 10, inertia: [1, 1, 1], joint: "
                       "{y: {axis: y, slides: true}}}}\n"
                       "muscles: {m: {model: thelen, fibre_length: 0.1, tendon_length: 0, path: [[ground, 0, "
                       "0, 0], [load, 0, 0, 0]], %s}}\n";
    put("young.yaml", body, "force: 300");
    put("old.yaml", body,
        "force: 210, fastest: 8, deactivation_time: 0.06, curves: {passive_strain: 0.5, eccentric_force: "
        "1.8}");
    const char *text = "body: %s.yaml\nduration: 0.4\ncontrol: none\nconditions: {all: {age: %d}}\n"
                       "events: [{at: 0.05, drive: {m: 1}}, {at: 0.2, drive: {m: 0}}]";
    double old = play(text, "old", 30)->actors->agent->simulation->pose->q[0];
    assert_near(play(text, "young", 70)->actors->agent->simulation->pose->q[0], old, 1e-6);
    assert_between(fabs(play(text, "young", 20)->actors->agent->simulation->pose->q[0] - old), 1e-3, 1);
}

TEST(a_function_is_driven_in_an_open_loop_and_over_the_controller) {
    const char *events = "events:\n- {at: 0, drive: {elbow flexion: 0.4, supination: 0.2}}\n"
                         "- {at: 0, drive: {wrist extensors: 0.6}, over: 1}";
    const Run *open = play("body: arm\nduration: 0.5\ncontrol: none\n%s", events);
    assert_near(activation(open, "biceps_long_r"), 0.4, 1e-6);
    assert_near(activation(open, "supinator_r"), 0.2, 1e-6);
    assert_near(activation(open, "extensor_carpi_ulnaris_r"), 0.3, 0.02);
    assert_near(activation(open, "triceps_long_r"), 0.01, 1e-6);
    const Run *closed = play("body: arm\nduration: 0.5\n%s", events);
    int elbow = skeleton_free_dof(open->actors->script->model->skeleton, "elbow_flexion_r");
    assert_near(activation(closed, "brachialis_r"), 0.4, 0.01);
    assert_between(activation(closed, "triceps_long_r"), 0.2, 1);
    assert_between(open->actors->agent->simulation->pose->q[elbow] -
                       closed->actors->agent->simulation->pose->q[elbow],
                   0.5, 3);
}

TEST(emg_channels_name_groups_however_they_are_saved) {
    static const char *const TABLES[] = {
        "time,elbow flexors,biceps,triceps_long_r\n0,0.2,0.5,0.1\n",
        "emg\nendheader\ntime\tR_Elbow_Flexors\tRT BICEPS\tright triceps\n0\t20\t50\t10\n",
        "Time (s);Elbow flexion (%MVC);EMG Biceps (R) [%];Triceps %\r\n0;20,0;50,0;10,0\r\n",
        "time,elbow flexion (%),Biceps brachii,triceps\n0,20%,50 %,10%\n"};
    for (int i = 0; i < COUNT(TABLES); i++) {
        const Run *run = play("body: arm\nduration: 0.01\nexcitations: %s", put("emg.csv", "%s", TABLES[i]));
        assert_near(activation(run, "brachialis_r"), 0.2, 1e-6);
        assert_near(activation(run, "biceps_short_r"), 0.5, 1e-6);
        assert_near(activation(run, "triceps_long_r"), 0.1, 1e-6);
        assert_near(activation(run, "supinator_r"), 0.01, 1e-6);
    }
    put("emg.csv", "time,flexor\n0,40\n");
    assert_near(
        activation(play(LIMB "duration: 0.01\nexcitations: {file: emg.csv, unit: percent}"), "flexor"), 0.4,
        1e-6);
}

TEST(bad_emg_and_conditions_are_explained) {
    static const char *const CASES[][3] = {
        {"time,biceps\n0,0.0002\n0.01,-0.0003\n", "excitations: e.csv", "raw EMG"},
        {"time,biceps (uV)\n0,20\n", "excitations: e.csv", "voltage"},
        {"time,brachialis_r\n0,20\n", "excitations: e.csv", "unit: percent"},
        {"time,bicceps\n0,0.2\n", "excitations: e.csv", "did you mean"},
        {"time,biceps,Biceps brachii\n0,0.2,0.3\n", "excitations: e.csv", "both give"},
        {"", "conditions: {bicceps: {cap: 0.5}}", "s.yaml:4"},
        {"", "conditions: {age: 70}", "all: {age: 70}"},
        {"", "conditions: {all: {fatigue: elbo}}", "elbow"},
        {"", "control: none\nevents: [{at: 0, tone: 1}]", "control: none"}};
    for (int i = 0; i < COUNT(CASES); i++) {
        put("e.csv", "%s", CASES[i][0]);
        Result result =
            sinew("run %s -o out", put("s.yaml", "format: 1\nbody: arm\nduration: 0.01\n%s\n", CASES[i][1]));
        assert_int_equal(result.status, 2);
        assert_contains(result.err, CASES[i][2]);
    }
}

RUN_TESTS(CASE(endurance_follows_the_closed_form_and_measured_times),
          CASE(a_muscle_at_full_effort_fades_and_recovers_faster_at_rest),
          CASE(weakness_and_a_cap_act_from_their_event_and_leave_the_model_alone),
          CASE(an_aged_muscle_is_thelens_old_one),
          CASE(a_function_is_driven_in_an_open_loop_and_over_the_controller),
          CASE(emg_channels_name_groups_however_they_are_saved), CASE(bad_emg_and_conditions_are_explained))
