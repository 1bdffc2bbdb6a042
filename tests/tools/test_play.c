// A live session, without its server.
#include "tests/support/support.h"
#include "tools/play/session.h"

static Session *start(const char *path, double delay) {
    const char *refusal = "";
    Session *session =
        session_start(scope, path, yml_load(scope, path, SCENARIO_FORMAT, NOWHERE), delay, &refusal);
    assert_string_equal(refusal, "");
    return session;
}

// Why it is refused, or "".
static const char *act(Session *session, const char *action) {
    Scope *request = scope_trial(scope);
    if (CATCH(request))
        return scope_error(request);
    const char *refusal =
        session_act(session, request, (Bytes){scope_format(scope, "%s", action), strlen(action)});
    return scope_format(scope, "%s", refusal ? refusal : "");
}

static void run_rows(Session *session, int rows) {
    while (rows--)
        assert_true(run_advance(session->run));
}

// The saved scenario is run from another folder.
static void check_repeated(Session *session) {
    put("saved.yaml", "%s", session_scenario(session, scope));
    Run *again = run_start(scope, scenario_load(scope, "saved.yaml"));
    while (again->row < session->run->row)
        assert_true(run_advance(again));
    const Pose *played = session->run->actors->agent->simulation->pose;
    assert_memory_equal(again->actors->agent->simulation->pose->q, played->q,
                        sizeof(double) * (size_t)played->skeleton->dof_count);
}

static const char *arm_scenario(void) {
    assert_int_equal(await_command(start_command("mkdir -p own")).status, 0);
    put("own/bend.csv", "time,elbow_flexion_r (deg)\n0,10\n0.2,20\n0.4,40\n");
    return put("own/it's.yaml",
               "format: 1\nbody: arm\nengine: joint-space\nduration: 2\n"
               "things: {\"a, b\": {at: [0.3, 1.1, 0.2], to: [0.3, 1.3, 0.1]}}\n"
               "events: [{at: 0, track: bend.csv}, {at: 0.5, reach: {to: \"a, b\"}}, {at: 1.9, tone: 1}]\n");
}

TEST(what_was_played_repeats_to_the_last_bit) {
    static const char *const ACTIONS[] = {"{\"reach\": {\"to\": [0.3, 1.2, 0.25]}, \"over\": 0.3}",
                                          "{tone: 0.6}",
                                          "{push: {bone: ulna_r, force: [0, -20, 5], for: 0.1}}",
                                          "{drive: {right elbow flexion: 0.3}}",
                                          "{conditions: {triceps: {strength: 0.5}}}",
                                          "{hold: {mass: 1}}"};
    Session *session = start(arm_scenario(), 0.04);
    run_rows(session, 5);
    check_repeated(session);
    for (int i = 0; i < COUNT(ACTIONS); i++) {
        assert_string_equal(act(session, ACTIONS[i]), "");
        run_rows(session, i % 3 * 11);
    }
    assert_near(session->run->actors->agent->tone, 0.6, 0);
    assert_near(session->run->actors->agent->settings.delay, 0.04, 0);
    check_repeated(session);
    assert_null(strstr(slurp("saved.yaml"), "at: 1.9"));
}

TEST(a_scripted_walk_takes_what_it_leaves_out_from_the_players) {
    Session *session =
        start(put("walk.yaml", "format: 1\nbody: walker\nengine: joint-space\nground: true\nduration: 1\n"
                               "events: [{at: 0.2, walk: {speed: 0.5}}]\n"),
              NAN);
    assert_string_equal(act(session, "{walk: {heading: 30}}"), "");
    run_rows(session, 50);
    assert_near(session->run->actors->agent->balance->locomotion->goal.facing, 30 * DEGREE, 1e-9);
    check_repeated(session);
}

TEST(a_linked_body_finds_its_parts_beside_the_link_and_late_events_stay_out) {
    assert_int_equal(await_command(start_command("mkdir -p lib w")).status, 0);
    assert_int_equal(await_command(start_command("ln -sf ../lib/real.yaml w/me.yaml")).status, 0);
    put("lib/real.yaml", "format: 1\nname: me\ninclude: [part.yaml]\n");
    put("w/part.yaml", "format: 1\ninclude: [neck]\n");
    Session *session = start(
        put("w/s.yaml", "format: 1\nbody: me.yaml\nduration: 0.2\nevents: [{at: 0.3, drive: {all: 1}}]\n"),
        NAN);
    run_rows(session, 40);
    assert_null(strstr(session_scenario(session, scope), "drive"));
    check_repeated(session);
}

TEST(a_bad_action_is_refused_with_its_cause_and_changes_nothing) {
    static const char *const CASES[][2] = {{"", "empty"},
                                           {"{tone: ", "the action"},
                                           {"[1, 2]", "the action"},
                                           {"{tome: 1}", "'tone'"},
                                           {"{track: /etc/passwd}", "track"},
                                           {"{at: 0, tone: 1}", "'at'"},
                                           {"{tone: 2}", "from 0 to 1"},
                                           {"{tone: .nan}", "tone"},
                                           {"{tone: null}", "does nothing"},
                                           {"{tone: 1, hold: {mass: 1}}", "one action"},
                                           {"{drive: {biceps: 1, triceps: 1}}", "one group"},
                                           {"{drive: {bicepz: 1}}", "did you mean"},
                                           {"{drive: {biceps: 7}}", "from 0 to 1"},
                                           {"{walk: {speed: 1}}", "stands"},
                                           {"{look_at: [1, 1, 1]}", "needs a head"},
                                           {"{push: {force: [1e9, 0, 0], for: 1}}", "5000"}};
    Session *session = start(arm_scenario(), NAN);
    const char *before = session_scenario(session, scope);
    for (int i = 0; i < COUNT(CASES); i++)
        assert_contains(act(session, CASES[i][0]), CASES[i][1]);
    assert_string_equal(session_scenario(session, scope), before);
    for (int i = 0; i < 2 * MOST_PUSHES; i++)
        assert_int_equal(*act(session, "{push: {force: [1, 0, 0], for: 1}}") != 0, i >= MOST_PUSHES / 2);
    run_rows(session, 20);
    check_repeated(session);
}

TEST(what_cannot_be_played_is_refused_at_once) {
    assert_contains(sinew("play conversation").err, "one body");
    assert_contains(sinew("play head-gaze --nets x").err, "--nets is for a body");
    assert_contains(sinew("play nekc").err, "arm, eel, fish, head, human, neck");
    assert_contains(sinew("play %s", put("bad.yaml", "format: 1\nbody: neck\nduration: 1\nevent: []")).err,
                    "bad.yaml:4");
}

RUN_TESTS(CASE(what_was_played_repeats_to_the_last_bit),
          CASE(a_scripted_walk_takes_what_it_leaves_out_from_the_players),
          CASE(a_linked_body_finds_its_parts_beside_the_link_and_late_events_stay_out),
          CASE(a_bad_action_is_refused_with_its_cause_and_changes_nothing),
          CASE(what_cannot_be_played_is_refused_at_once))
