// Loads, solid things, poses, tracks, the gaze's lead and touching, as a scenario's author meets them.
#include "tests/support/support.h"

#include <sinew/sinew.h>

#define ROBOT_FILE SOURCE_DIR "/tests/tools/robot.yaml"
#define ROBOT "body: " ROBOT_FILE "\ncontrol: {voluntary: inverse-dynamics}\n"

static const char *text_at(const cJSON *json, const char *path) {
    return cJSON_GetStringValue(json_at(json, path));
}

static int count_at(const cJSON *json, const char *path) {
    return cJSON_GetArraySize(json_at(json, path));
}

static double degrees(const Pose *pose, const char *name) {
    return pose->q[pose->skeleton->dof_of[names_find(&pose->skeleton->body->coordinate_names, name)]] /
           DEGREE;
}

static double activation(const Run *run, const char *name) {
    return run->actors->agent->simulation->muscles
        ->activation[names_find(&run->actors->script->model->body->muscle_names, name)];
}

static double cell(const char *file, const char *name, double time) {
    const Table *table = table_read(scope, file, NOWHERE);
    return table_between(table, table_moment(table, time), table_column(scope, table, name, WORDS("value")));
}

TEST(a_load_is_borne_by_its_own_arm) {
    const Run *run = play(ROBOT "duration: 2\nevents:\n- {at: 0, pose: {elbow_r: 90, elbow_l: 90}, over: 1,\n"
                                "   hold: {effector: hand_r, mass: 5}}\n");
    const cJSON *summary = run_summary(scope, run);
    assert_near(json_number(summary, "timestep"), 0.002, 0);
    assert_string_equal(text_at(summary, "goals/0/status"), "reached");
    assert_between(json_number(summary, "goals/0/coordinates/elbow_r/tracking_rms"), 1e-3, 3);
    assert_between(activation(run, "flexor_r") - activation(run, "flexor_l"), 0.1, 0.3);
}

TEST(a_load_is_drawn_and_needs_no_controller) {
    put("e.csv", "time,flexor_r,flexor_l\n0,0.1,0.1\n1,0.1,0.1\n");
    put("s.yaml", "format: 1\nbody: " ROBOT_FILE "\nduration: 1\nexcitations: e.csv\n"
                  "events: [{at: 0.2, hold: {effector: hand_r, mass: 10}}]\n");
    assert_int_equal(sinew("run s.yaml -o out").status, 0);
    assert_near(cell("out/motion.sto", "elbow_r", 0.2), cell("out/motion.sto", "elbow_l", 0.2), 1e-5);
    assert_between(cell("out/motion.sto", "elbow_l", 1) - cell("out/motion.sto", "elbow_r", 1), 0.2, 2);
    assert_contains(slurp("out/index.html"), "\"kind\":\"load\"");
    const char *gltf = slurp("out/scene.glb") + 20;
    assert_contains(gltf, "hand_r_load");
    assert_null(strstr(gltf, "hand_l_load"));
}

TEST(a_pose_keeps_other_synergies_and_is_clamped) {
    put("s.yaml", "format: 1\n" ROBOT "duration: 2.5\nevents:\n- {at: 1, pose: {twist: 10}, over: 0.6}\n"
                  "- {at: 0, pose: {lift: 30}, over: 0.6}\n- {at: 0, pose: {elbow_l: 170}, over: 1}\n");
    Result result = sinew("run s.yaml -o out");
    assert_contains(result.err, "s.yaml:8: warning");
    const cJSON *summary = parse_json(slurp("out/summary.json"));
    assert_near(cell("out/plan.sto", "shoulder_r", 0.3) / DEGREE, 15, 1e-3);
    assert_near(cell("out/plan.sto", "shoulder_r", 2.5) / DEGREE, 40, 1e-3);
    assert_near(cell("out/plan.sto", "shoulder_l", 2.5) / DEGREE, 20, 1e-3);
    assert_near(cell("out/plan.sto", "elbow_l", 2.5) / DEGREE, 130, 1e-3);
    assert_near(json_number(summary, "goals/0/ended"), 1, 1e-9);
    assert_near(json_number(summary, "goals/1/ended"), 2.5, 1e-9);
    assert_string_equal(text_at(summary, "goals/1/status"), "out_of_range");
    assert_string_equal(text_at(summary, "goals/2/status"), "reached");
    assert_near(json_number(summary, "goals/2/coordinates/shoulder_l/error"),
                fabs(cell("out/motion.sto", "shoulder_l", 2.5) / DEGREE - 20), 1e-3);
}

TEST(a_noisy_recording_is_tracked_smoothly) {
    Random random = {5};
    const char *rows = "time,elbow_r,knee\n";
    for (int i = 0; i <= 400; i++) // it starts at 7 s, and states no unit
        rows = scope_format(scope, "%s%g,%g,0\n", rows, 7 + i * 0.005,
                            70 - 30 * cos(M_PI * i * 0.005) + random_between(&random, -0.3, 0.3));
    put("m.csv", "%s", rows);
    put("s.yaml", "format: 1\n" ROBOT "duration: 3\nevents: [{at: 0.2, track: m.csv}]\n");
    assert_contains(sinew("run s.yaml -o out").err, "knee");
    const cJSON *summary = parse_json(slurp("out/summary.json"));
    assert_string_equal(text_at(summary, "goals/0/status"), "reached");
    assert_int_equal(count_at(summary, "goals/0/coordinates"), 1);
    assert_between(json_number(summary, "goals/0/tracking_rms"), 1e-3, 2);
    assert_near(cell("out/motion.sto", "elbow_r", 1.2) / DEGREE, 100, 2);
    const Function *curve = scenario_load(scope, "s.yaml")->scripts->events[0].track->curves[2];
    for (int i = 30; i < 170; i++)
        assert_near(function_at(curve, i * 0.01).second_derivative / DEGREE,
                    30 * M_PI * M_PI * cos(M_PI * i * 0.01), 150);
}

TEST(the_gaze_leads_a_reach_unless_told_otherwise) {
    const char *reach =
        ROBOT "duration: 0.4\nevents: [{at: 0, reach: {effector: hand_r, to: [0.45, 1.6, 0.2]%s}%s}]\n";
    const Run *run = play(reach, "", "");
    assert_near(degrees(run->actors->agent->simulation->pose, "turn"), -atan2(0.2, 0.45) / DEGREE, 5);
    assert_int_equal(run->actors->outcome_count, 1);
    assert_between(run->actors->outcomes[0].error, 0.1, 1);
    assert_near(degrees(play(reach, ", look: false", "")->actors->planned, "turn"), 0, 1e-3);
    assert_near(degrees(play(reach, "", ", head: {yaw: 10}")->actors->planned, "turn"), 10, 0.3);
}

TEST(each_hand_keeps_its_own_goal) {
    const cJSON *summary = run_summary(
        scope, play(ROBOT "duration: 3\nthings: {fly: {at: [0.35, 1.1, -0.2], to: [0.45, 1.25, -0.2]}}\n"
                          "events:\n- {at: 0, reach: {effector: hand_r, to: [0.45, 1.3, 0.2]}}\n- {at: 0.3, "
                          "reach: {effector: hand_l, to: fly}}\n"));
    for (int i = 0; i < 2; i++) {
        const cJSON *goal = cJSON_GetArrayItem(json_at(summary, "goals"), i);
        assert_string_equal(text_at(goal, "status"), "reached");
        assert_near(json_number(goal, "ended"), 3, 1e-9);
    }
}

// The wall comes once the reach has been planned.
TEST(a_solid_thing_stops_a_hand) {
    const Run *run =
        play(ROBOT "duration: 1\nthings: {wall: {at: [100.44, 1.2, 0.2], radius: 100, appears: 0.1}}\n"
                   "events: [{at: 0, reach: {effector: hand_r, to: [0.5, 1.2, 0.2]}, over: 0.6}]\n");
    const cJSON *summary = run_summary(scope, run);
    assert_string_equal(text_at(summary, "goals/0/status"), "missed");
    assert_between(goal_at(run->actors->agent->simulation->pose, 1).point.x, 0.4, 0.41);
    assert_string_equal(text_at(summary, "touches/0/thing"), "wall");
    assert_between(json_number(summary, "touches/0/peak_force"), 10, 300);
}

TEST(things_are_touched_gently_with_the_nearer_hand) {
    static const char *const EXPECTED[][3] = {{"still", "hand_r", "reached"},
                                              {"far", "hand_r", "out_of_range"},
                                              {"drifting", "hand_l", "reached"},
                                              {"brief", "hand_l", "interrupted"}};
    for (const char *const *engine = WORDS("ode", "joint-space"); *engine; engine++) {
        const Run *run = play(ROBOT "engine: %s\nduration: 10\nthings:\n  ghost: {at: [0.4, 1.2, 0.2]}\n"
                                    "  still: {at: [0.45, 1.25, 0.2], radius: 0.04, leaves: 3}\n  far: {at: "
                                    "[1.2, 1.3, 0.2], radius: 0.04, appears: 0.5}\n"
                                    "  drifting: {at: [0.45, 1.1, -0.2], to: [0.45, 1.35, -0.2], radius: "
                                    "0.04, appears: 3, leaves: 8}\n"
                                    "  brief: {at: [0.4, 1.3, -0.2], radius: 0.04, appears: 8, leaves: "
                                    "8.4}\nevents: [{at: 0, touch: true}]\n",
                              *engine);
        const cJSON *summary = run_summary(scope, run);
        assert_int_equal(count_at(summary, "goals"), COUNT(EXPECTED));
        for (int i = 0; i < COUNT(EXPECTED); i++) {
            const cJSON *goal = cJSON_GetArrayItem(json_at(summary, "goals"), i);
            assert_string_equal(text_at(goal, "thing"), EXPECTED[i][0]);
            assert_string_equal(text_at(goal, "effector"), EXPECTED[i][1]);
            assert_string_equal(text_at(goal, "status"), EXPECTED[i][2]);
        }
        assert_between(json_number(summary, "goals/1/error"), 480, 520); // the arm was at full stretch
        assert_int_equal(run->actors->bump_count, 2);
        for (int i = 0; i < 2; i++) {
            assert_between(run->actors->bumps[i].peak_force, 0.1, 15);
            assert_between(run->actors->outcomes[2 * i].ended - run->actors->bumps[i].from, DEFAULT_DELAY,
                           DEFAULT_DELAY + 0.015);
        }
        assert_near(degrees(run->actors->agent->simulation->pose, "elbow_l"), 40, 3);
        assert_near(degrees(run->actors->agent->simulation->pose, "turn"), 0, 2);
    }
}

TEST(an_arm_with_no_head_touches_too) {
    const Run *run = play("body: arm\nduration: 3\nevents: [{at: 0, touch: true}]\n"
                          "things: {ball: {at: [0.42, 1.2, 0.25], to: [0.42, 1.3, 0.15], radius: 0.04}}\n");
    assert_int_equal(run->actors->outcome_count, 1);
    assert_int_equal(run->actors->outcomes[0].status, GOAL_REACHED);
    assert_int_equal(run->actors->bump_count, 1);
    assert_between(run->actors->bumps[0].peak_force, 0.1, 20);
}

TEST(tone_stiffens_the_bundled_arm) {
    assert_int_equal(sinew("run stiffness -o out").status, 0);
    const cJSON *summary = parse_json(slurp("out/summary.json"));
    assert_between(json_number(summary, "pushes/1/peak_deflection") /
                       json_number(summary, "pushes/0/peak_deflection"),
                   0.05, 0.7);
}

TEST(bad_actions_are_refused) {
    static const char *const CASES[][2] = {{"pose: {elbw_r: 3}", "did you mean 'elbow_r'"},
                                           {"pose: {lfit: 3}", "did you mean 'lift'"},
                                           {"pose: {}", "moves nothing"},
                                           {"pose: 3", "'pose'"},
                                           {"hold: {effector: hand_r, mass: -1}", "from 0 to"},
                                           {"touch: true", "nothing solid"},
                                           {"reach: {effector: hand_r, to: cup}", "thing"},
                                           {"track: gone.mot", "gone.mot"},
                                           {"track: m.csv", "angles: degrees"},
                                           {"track: {file: m.csv, angels: degrees}", "did you mean 'angles'"},
                                           {"track: row.csv", "use 'pose'"}};
    put("m.csv", "time,elbow_r\n0,0.5\n1,1\n");
    put("row.csv", "time,elbow_r\n0,50\n");
    for (int i = 0; i < COUNT(CASES); i++) {
        Result result =
            sinew("run %s -o out",
                  put("s.yaml", "format: 1\n" ROBOT "duration: 1\nevents: [{at: 0, %s}]\n", CASES[i][0]));
        assert_contains(result.err, CASES[i][1]);
        assert_int_equal(result.status, 2);
    }
}

TEST(the_api_reaches) {
    sinew_model *model;
    sinew_world *world;
    sinew_agent agent;
    const double point[] = {0.3, 1.07, 0.2};
    assert_int_equal(
        sinew_model_load(&(sinew_model_def){.size = sizeof(sinew_model_def), .body = ROBOT_FILE}, &model),
        SINEW_OK);
    assert_int_equal(sinew_world_create(NULL, &world), SINEW_OK);
    assert_int_equal(
        sinew_agent_add(world, &(sinew_agent_def){.size = sizeof(sinew_agent_def), .model = model}, &agent),
        SINEW_OK);
    assert_int_equal(sinew_agent_reach(world, agent, "head", point), SINEW_BAD_INPUT);
    assert_int_equal(sinew_agent_reach(world, agent, "hand_r", (double[]){NAN, 0, 0}), SINEW_BAD_INPUT);
    assert_int_equal(sinew_agent_reach(world, agent, "hand_r", point), SINEW_OK);
    assert_int_equal(sinew_world_step(world, 3), SINEW_OK);
    float poses[5][7];
    assert_int_equal(sinew_agent_read_bones(world, agent, poses[0], 35), SINEW_OK);
    assert_string_equal(sinew_model_bone_name(model, 2), "lower_r");
    double angle = 2 * atan2((double)poses[2][5], (double)poses[2][6]);
    assert_near(poses[2][0] + 0.33 * sin(angle), point[0], 0.005);
    assert_near(poses[2][1] - 0.33 * cos(angle), point[1], 0.005);
    sinew_world_destroy(world);
    sinew_model_destroy(model);
}

RUN_TESTS(CASE(a_load_is_borne_by_its_own_arm), CASE(a_load_is_drawn_and_needs_no_controller),
          CASE(a_pose_keeps_other_synergies_and_is_clamped), CASE(a_noisy_recording_is_tracked_smoothly),
          CASE(the_gaze_leads_a_reach_unless_told_otherwise), CASE(each_hand_keeps_its_own_goal),
          CASE(a_solid_thing_stops_a_hand), CASE(things_are_touched_gently_with_the_nearer_hand),
          CASE(an_arm_with_no_head_touches_too), CASE(tone_stiffens_the_bundled_arm),
          CASE(bad_actions_are_refused), CASE(the_api_reaches))
