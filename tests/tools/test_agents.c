// Scenarios with several agents.
#include "tests/support/saving.h"

#define TWO_ARMS                                                                                             \
    "body: arm\nduration: 3\nagents: {near: {at: [0, 0, 0]}, far: {at: [5, 1, 0], heading: 90}}\n"

static void load(Scope *in, const char *path) {
    scenario_load(in, path);
}

TEST(an_agent_does_the_same_alone_and_beside_another_anywhere) {
    const Run *alone =
        play("body: arm\nengine: joint-space\nduration: 3\nevents:\n- {at: 0, hold: {mass: 2}, tone: 0.5}\n- "
             "{at: 0, reach: {to: [0.35, 1.2, 0.2]}}\n"
             "- {at: 1.5, push: {force: [10, 0, 0], for: 0.1}, conditions: {all: {strength: 0.8}}}");
    const Run *both = play(TWO_ARMS "events:\n- {at: 0, agent: all, hold: {mass: 2}, tone: 0.5}\n"
                                    "- {at: 0, agent: near, reach: {to: [0.35, 1.2, 0.2]}}\n- {at: 0, agent: "
                                    "Far, reach: {to: [5.2, 2.2, -0.35]}}\n"
                                    "- {at: 1.5, agent: near, push: {force: [10, 0, 0], for: 0.1}}\n- {at: "
                                    "1.5, agent: far, push: {force: [0, 0, -10], for: 0.1}}\n"
                                    "- {at: 1.5, agent: [near, far], conditions: {all: {strength: 0.8}}}");
    const Pose *pose = alone->actors->agent->simulation->pose;
    for (const Actor *actor = both->actors; actor < actors_end(both); actor++) {
        for (int d = 0; d < pose->skeleton->dof_count; d++)
            assert_near(actor->agent->simulation->pose->q[d], pose->q[d], 1e-4);
        assert_int_equal(actor->outcome_count, 2);
        for (int i = 0; i < 2; i++)
            assert_near(actor->outcomes[i].error, alone->actors->outcomes[i].error, 1e-4);
    }
}

TEST(different_bodies_share_things_tables_and_a_summary) {
    put("s.yaml", "format: 1\nduration: 3\nrecord_bones: true\nthings: {ball: {at: [0.35, 1.2, 0.2], radius: "
                  "0.04}}\nagents:\n"
                  "  toucher: {body: arm, at: [0, 0, 0]}\n  watcher: {body: neck, at: [1.5, 0, 0], heading: "
                  "180, autonomous: false}\n"
                  "  passer: {body: neck, at: [0, 0, 2], detail: kinematic}\n"
                  "events: [{at: 0, agent: toucher, touch: true}, {at: 0.5, agent: watcher, look_at: ball}]");
    assert_int_equal(sinew("run s.yaml -o out").status, 0);
    const cJSON *summary = parse_json(slurp("out/summary.json"));
    assert_near(json_number(summary, "agents"), 3, 0);
    assert_string_equal(json_at(summary, "by_agent/toucher/goals/0/status")->valuestring, "reached");
    assert_between(json_number(summary, "by_agent/toucher/touches/0/peak_force"), 0.1, 30);
    assert_between(json_number(summary, "by_agent/watcher/goals/0/gaze_error"), 0, 0.5);
    assert_near(json_number(summary, "by_agent/toucher/timestep"), 0.001, 0);
    assert_contains(slurp("out/motion.sto"), "toucher.elbow_flexion_r");
    assert_contains(slurp("out/bones.csv"), "passer.skull.qw");
    assert_contains(slurp("out/gaze.csv"), "3.000,watcher,");
    assert_null(strstr(slurp("out/gaze.csv"), "toucher"));
}

TEST(an_autonomous_agent_obeys_and_then_goes_back_to_the_speaker) {
    const Run *run =
        play("body: neck\nduration: 6\nagents: {a: {at: [0, 0, 0]}, b: {at: [1, 0, 0.5], heading: 150}}\n"
             "events: [{at: 0, speaker: b}, {at: 1, agent: a, head: {yaw: 40, roll: 15}}]");
    const Outcome *turn = run->actors->outcomes;
    assert_int_equal(turn->status, GOAL_REACHED);
    assert_near(turn->ended, 4.05, 0.06);
    assert_near(rotation_to_yaw_pitch_roll(goal_at(run->actors->agent->simulation->pose, 0).turn).x / DEGREE,
                -23, 12);
}

TEST(one_who_is_pushed_knocks_another_over) {
    put("s.yaml",
        "format: 1\nbody: human\ncontrol: none\nground: {slope: 5}\nduration: 1\nrecord_bones: true\n"
        "agents: {a: {at: [2, 0, 0]}, b: {at: [2.4, 0, 0], heading: 180}}\n"
        "events: [{at: 0, agent: a, push: {bone: pelvis, force: [2000, 0, 0], for: 0.1}}]");
    Result result = sinew("run s.yaml -o out");
    assert_int_equal(result.status, 0);
    assert_null(strstr(result.err, "inside"));
    assert_contains(slurp("out/ground_reactions.mot"), "b.ground_force_other_vy");
    const Run *run = play("%s", strchr(slurp("s.yaml"), '\n') + 1);
    Rigid moves[MOST_BONES + 1];
    agent_pose(run->actors[1].agent, moves);
    assert_between(rigid_apply(moves[1], run->scenario->scripts->character->figure.rest[1].shift).x, 2.8, 4);
}

TEST(only_an_agent_of_full_detail_is_set_free) {
    const Scenario *scenario = scenario_load(
        scope,
        put("s.yaml",
            "format: 1\nbody: human\nground: true\ncontact: all\nduration: 1\n"
            "agents: {limp: {at: [0, 0, 0], control: none}, onlooker: {at: [2, 0, 0], detail: kinematic}}"));
    assert_true(scenario->scripts[0].character->set_free);
    assert_false(scenario->scripts[1].character->set_free);
    assert_true(run_advance(run_start(scope, scenario)));
}

TEST(the_others_go_on_when_one_diverges) {
    put("s.yaml", "format: 1\n" TWO_ARMS "events: [{at: 1, agent: far, push: {force: [9e8, 0, 0], for: 1}}]");
    Result result = sinew("run s.yaml -o out");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "'far' diverged at 1.0");
    const cJSON *summary = parse_json(slurp("out/summary.json"));
    assert_near(json_number(summary, "diverged"), 1, 0);
    assert_near(json_number(summary, "simulated_seconds"), 3, 0);
}

TEST(mistakes_are_named) {
    static const char *const CASES[][2] = {
        {TWO_ARMS "events: [{at: 0, tone: 1}]", "add 'agent: near'"},
        {TWO_ARMS "events: [{at: 0, agent: fra, tone: 1}]", "'far'"},
        {TWO_ARMS "events: [{at: 0, agent: far}]", "does nothing"},
        {TWO_ARMS "events: [{at: 0, agent: [], tone: 1}]", "whose it is"},
        {TWO_ARMS "events: [{at: 0, agent: fra, speaker: near}]", "'far'"},
        {TWO_ARMS "tissue: {tets: 5000}", "'tissue' cannot go with 'agents'"},
        {TWO_ARMS "detail: neck", "no stand-in"},
        {TWO_ARMS "detail: kinematic\nevents: [{at: 0, agent: far, tone: 1}]", "give 'far' 'detail: full'"},
        {"body: arm\nduration: 1\nagents: {a: {at: [0, 0, 0], autonomous: true}}", "needs a head"},
        {"body: arm\nduration: 1\nagents: {a: {at: [0, 0, 0], headng: 5}}", "'heading'"},
        {"duration: 1\nagents: {a: {at: [0, 0, 0]}}", "'body'"},
        {"body: arm\nduration: 1\nevents: [{at: 0, agent: a, tone: 1}]", "that has 'agents'"}};
    for (int i = 0; i < COUNT(CASES); i++)
        assert_contains(refusal(load, put("s.yaml", "format: 1\n%s", CASES[i][0])), CASES[i][1]);
}

RUN_TESTS(CASE(only_an_agent_of_full_detail_is_set_free),
          CASE(an_agent_does_the_same_alone_and_beside_another_anywhere),
          CASE(different_bodies_share_things_tables_and_a_summary),
          CASE(an_autonomous_agent_obeys_and_then_goes_back_to_the_speaker),
          CASE(one_who_is_pushed_knocks_another_over), CASE(the_others_go_on_when_one_diverges),
          CASE(mistakes_are_named))
