// What a run or an analysis says of itself is true.
#include "tests/support/support.h"

#define LIMB "format: 1\nbody: " SOURCE_DIR "/tests/tools/limb.yaml\n"

static const cJSON *summary_of(const char *scenario, Result *result) {
    *result = sinew("run %s -o out", put("s.yaml", "%s", scenario));
    assert_int_equal(result->status, 0);
    return parse_json(slurp("out/summary.json"));
}

static void assert_flawed(const cJSON *summary, const char *kind) {
    assert_string_equal(json_at(summary, "goals/0/status")->valuestring, "missed");
    assert_string_equal(json_at(summary, "goals/0/flaw/kind")->valuestring, kind);
    assert_string_equal(json_at(summary, "goals/0/flaw/coordinate")->valuestring, "elbow");
}

// A pendulum with next to no muscle swings on after a push. The run ends as it passes through its goal.
TEST(a_limb_that_still_swings_has_not_reached) {
    put("pendulum.yaml",
        "format: 1\nbones: {bar: {mass: 1, centre_of_mass: [0, -0.25, 0], inertia: [1e-6, 1e-6, 1e-6],"
        " joint: {elbow: {axis: z, range: [-90, 90]}}}}\n"
        "muscles: {m: {force: 0.001, fibre_length: 0.1, path: [[ground, 0.01, 0.1, 0], [bar, 0.01, "
        "-0.1, 0]]}}\neffectors: {hand: {bone: bar, point: [0, -0.25, 0]}}\n");
    Result result;
    const cJSON *summary =
        summary_of("format: 1\nbody: pendulum.yaml\nduration: 3.01\ncontrol: {voluntary: none}\n"
                   "events: [{at: 0, pose: {elbow: 0}}, {at: 0, push: {force: [20, 0, 0], for: 0.01}}]",
                   &result);
    assert_between(json_number(summary, "goals/0/error"), 0, 1);
    assert_flawed(summary, "swinging");
    // The impulse gives 0.8 rad/s at 6.26 rad/s of natural frequency, and half a period holds one peak.
    assert_near(json_number(summary, "goals/0/flaw/by"), 0.8 / 6.26 / DEGREE, 0.5);
    assert_contains(result.err, "missed, off by");
    assert_contains(result.err, "'elbow' still swings by 7.");
}

TEST(a_joint_that_was_forced_far_past_its_stop_spoils_the_goal) {
    const char *scenario = LIMB
        "duration: 4\nevents: [{at: 0, pose: {elbow: 40}}, {at: 1, push: {force: [%d, 0, 0], for: 0.1}}]";
    Result result;
    const cJSON *summary = summary_of(scope_format(scope, scenario, -100), &result);
    assert_string_equal(json_at(summary, "goals/0/status")->valuestring, "reached");
    assert_int_equal(cJSON_GetArraySize(json_at(summary, "past_stops")), 0);

    summary = summary_of(scope_format(scope, scenario, -3000), &result);
    assert_between(json_number(summary, "goals/0/error"), 0, 1);
    assert_flawed(summary, "past_stop");
    assert_between(json_number(summary, "past_stops/0/by"), 15, 90);
    assert_between(json_number(summary, "past_stops/0/at"), 1, 1.1);
    assert_contains(result.err, "warning: at 1.0");
    assert_contains(result.err, "past its limit");
}

TEST(a_track_that_was_lost_on_the_way_is_missed) {
    put("bend.csv", "time,elbow\n0,30\n0.5,45\n1,60\n1.5,45\n2,30\n");
    const char *scenario =
        LIMB "duration: 4\nevents: [{at: 0, track: bend.csv}, {at: 0.5, push: {force: [0, %d, 0], for: 1}}]";
    Result result;
    const cJSON *summary = summary_of(scope_format(scope, scenario, 0), &result);
    assert_string_equal(json_at(summary, "goals/0/status")->valuestring, "reached");

    summary = summary_of(scope_format(scope, scenario, -200), &result);
    assert_between(json_number(summary, "goals/0/error"), 0, 1);
    assert_flawed(summary, "off_track");
    assert_near(json_number(summary, "goals/0/flaw/by"), json_number(summary, "goals/0/tracking_rms"), 1e-4);
    assert_contains(result.err, "RMS off on the way");
}

TEST(a_free_body_without_loads_is_said_to_be_carried) {
    put("free.yaml",
        "format: 1\nbones: {pelvis: {mass: 10, inertia: [1, 1, 1], joint: {up: {axis: y, slides: true}}}}\n");
    put("still.csv", "time,up,elbow\n0,0,0\n");
    assert_contains(sinew("analyze free.yaml still.csv -o out").err,
                    "'pelvis' is being carried, by up to 98 N");
    put("floor.csv", "time,f_x,f_y,f_z\n0,0,98,0\n");
    put("loads.xml", "<ExternalLoads><objects><ExternalForce><applied_to_body>pelvis</applied_to_body>"
                     "<force_identifier>f_</force_identifier></ExternalForce></objects>"
                     "<datafile>floor.csv</datafile></ExternalLoads>");
    for (const char *const *body = WORDS("free.yaml --loads loads.xml", SOURCE_DIR "/tests/tools/limb.yaml");
         *body; body++) {
        Result result = sinew("analyze %s still.csv -o out", *body);
        assert_int_equal(result.status, 0);
        assert_null(strstr(result.err, "carried"));
    }
    put("knee.csv", "time,knee_flexion_r\n0,0\n");
    assert_contains(sinew("analyze human knee.csv -o out --activation 0.1").err,
                    "'pelvis' is being carried.");
}

TEST(auto_takes_ode_only_for_few_joints) {
    const char *bones = "  b0: {mass: 1}\n";
    for (int joints = 1; joints <= 65; joints++) {
        bones = scope_format(scope,
                             "%s  b%d: {parent: b%d, at: [0, -0.1, 0], mass: 1, inertia: [1, 1, 1], joint: "
                             "{q%d: {axis: z}}}\n",
                             bones, joints, joints - 1, joints);
        if (joints >= 64)
            assert_int_equal(
                engine_for(scope,
                           model_load(scope, put("chain.yaml", "format: 1\nbones:\n%s", bones), NOWHERE)),
                joints == 64 ? ENGINE_ODE : ENGINE_JOINT_SPACE);
    }
    assert_int_equal(engine_for(scope, model_load(scope, "upper-body", NOWHERE)), ENGINE_ODE);
}

RUN_TESTS(CASE(a_limb_that_still_swings_has_not_reached),
          CASE(a_joint_that_was_forced_far_past_its_stop_spoils_the_goal),
          CASE(a_track_that_was_lost_on_the_way_is_missed),
          CASE(a_free_body_without_loads_is_said_to_be_carried), CASE(auto_takes_ode_only_for_few_joints))
