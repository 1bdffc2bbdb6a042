#include "tests/support/support.h"

#include <sys/resource.h>

static void assert_refused(Result result, const char *place, const char *cause) {
    assert_contains(result.err, place);
    assert_contains(result.err, cause);
    assert_int_equal(result.status, 2);
}

TEST(bad_bodies_are_refused_with_file_and_line) {
    static const char *const CASES[][3] = {
        {"bones:\n  a:\n    mas: 1", "b.yaml:4", "did you mean 'mass'"},
        {"bones:\n  arm: {mass: 1}\n  b: {mass: 1, parent: amr}", "b.yaml:4", "did you mean 'arm'"},
        {"bones:\n  a: {mass: 1, parent: b}\n  b: {mass: 1, parent: a}", "b.yaml:", "cycle"},
        {"bones:\n  a: {mass: -1}", "b.yaml:3", "'mass' is -1"},
        {"bones:\n  a: {mass: .nan}", "b.yaml:3", "finite number"},
        {"bones:\n  a: {mass: 1, at: [0, 1", "b.yaml:", "not valid YAML"},
        {"bones:\n  a: {mass: 1, at: [0,5, 1, 0]}", "b.yaml:3", "decimals with a point"},
        {"bones:\n  a: {mass: 1}\n  a: {mass: 2}", "b.yaml:4", "twice"},
        {"bones:\n  a: {mass: 1, mirror: true}", "b.yaml:3", "names no side"},
        {"bones:\n  a: {mass: 1, joint: {x: {axis: x, follows: {coordinate: x}}}}", "b.yaml:3",
         "follows itself"},
        {"include: [b.yaml]", "b.yaml:2", "includes itself"},
        {"import: gone.osim", "b.yaml:2", "cannot read 'gone.osim'"},
        {"a: &a [1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1]\nb: &b [*a,*a,*a,*a,*a,*a,*a,*a,*a,*a,*a,*a,*a,*a,*a,*a]\n"
         "c: &c [*b,*b,*b,*b,*b,*b,*b,*b,*b,*b,*b,*b,*b,*b,*b,*b]\nd: &d "
         "[*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c,*c]\n"
         "e: &e [*d,*d,*d,*d,*d,*d,*d,*d,*d,*d,*d,*d,*d,*d,*d,*d]\nf: "
         "[*e,*e,*e,*e,*e,*e,*e,*e,*e,*e,*e,*e,*e,*e,*e,*e]",
         "b.yaml:7", "aliases expanded"},
        {"a: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "b.yaml:2", "nested"},
    };
    for (int i = 0; i < COUNT(CASES); i++)
        assert_refused(sinew("info %s", put("b.yaml", "format: 1\n%s\n", CASES[i][0])), CASES[i][1],
                       CASES[i][2]);
    assert_refused(sinew("info %s", put("b.yaml", "format: 2\n")), "b.yaml:1", "upgrade");
    assert_refused(sinew("info %s", put("b.osim", "<OpenSimDocument>\n<Model>\n<Bod")), "b.osim:3", "whole");
}

TEST(bad_scenarios_and_usage_are_refused) {
    static const char *const CASES[][2] = {
        {"events: [{at: 0, haed: {yaw: 3}}]", "did you mean 'head'"},
        {"events: [{at: 0, tone: 2}]", "from 0 to 1"},
        {"events: [{at: 0}]", "does nothing"},
        {"events: [{at: 0, push: {effector: hand, force: [1, 0, 0], for: 1}}]", "unknown effector"},
        {"control: {voluntary: net}", "did you mean 'nets'"},
        {"timestep: 0.003", "divide"}};
    for (int i = 0; i < COUNT(CASES); i++)
        assert_refused(
            sinew("run %s -o out", put("s.yaml", "format: 1\nbody: neck\nduration: 1\n%s\n", CASES[i][0])),
            "s.yaml:4", CASES[i][1]);
    assert_false(folder_exists("out"));
    assert_refused(sinew("rnu"), "command", "did you mean 'run'");
    assert_refused(sinew("run head-gaze"), "-o is missing", "Usage");
    assert_refused(sinew("bench neck --timestep fast"), "--timestep", "number");
    assert_contains(sinew("train --help").out, "--effort");
}

TEST(a_file_as_people_type_it_is_the_same_body) {
    put("clean.yaml", "format: 1\nbones:\n  a: {mass: 1.5, inertia: [1, 1, 1], joint: {x: {axis: x}}}\n");
    put("typed.yaml", "\xef\xbb\xbf# My body\r\n\r\nFormat: 1\r\nBONES:\r\n  a:\r\n    Mass: 1,5\r\n    "
                      "inertia: [1, 1.0, 1e0]\r\n"
                      "    joint: {x: {axis: X}}\r\n");
    assert_true(model_load(scope, "clean.yaml", NOWHERE)->hash ==
                model_load(scope, "typed.yaml", NOWHERE)->hash);
}

TEST(a_run_writes_its_folder) {
    put("s.yaml", "format: 1\nbody: neck\nduration: 1.5\nevents:\n  - {at: 0, head: {yaw: 30}}\n");
    assert_int_equal(sinew("run s.yaml -o out").status, 0);
    const cJSON *summary = parse_json(slurp("out/summary.json"));
    assert_string_equal(json_at(summary, "engine")->valuestring, "ode");
    assert_string_equal(json_at(summary, "goals/0/status")->valuestring, "reached");
    assert_near(json_number(summary, "simulated_seconds"), 1.5, 0);
    assert_contains(json_at(summary, "approximations/0")->valuestring, "eyes are kinematic");
    assert_contains(slurp("out/motion.sto"), "nRows=151 ");
    assert_int_equal(table_read(scope, "out/motion.sto", NOWHERE)->angles, ANGLES_RADIANS);
    assert_int_equal(table_read(scope, "out/activation.sto", NOWHERE)->columns, 72);
    const Table *effectors = table_read(scope, "out/effectors.csv", NOWHERE);
    assert_string_equal(effectors->names[4], "head.qy");
    assert_near(table_at(effectors, 150, 4), sin(15 * DEGREE), 0.005);
    assert_near(table_at(effectors, 0, 1),
                json_number(parse_json(sinew("info neck --json").out), "effectors/head/1"), 1e-8);
}

TEST(a_diverging_run_names_the_time_and_joint_and_keeps_its_rows) {
    put("s.yaml",
        "format: 1\nbody: neck\nduration: 1\nevents: [{at: 0.2, push: {force: [0, 0, 1e9], for: 1}}]\n");
    for (int engine = ENGINE_ODE; engine <= ENGINE_JOINT_SPACE; engine++) {
        Result result = sinew("run s.yaml -o out --engine %s", ENGINE_NAMES[engine]);
        assert_int_equal(result.status, 1);
        assert_contains(result.err, "diverged at 0.200 s, in the joint of '");
        assert_int_equal(table_read(scope, "out/motion.sto", NOWHERE)->rows, 21);
    }
}

TEST(a_failed_write_leaves_the_last_run_whole) {
    assert_int_equal(sinew("run %s -o out", put("s.yaml", "format: 1\nbody: neck\nduration: 0.1\n")).status,
                     0);
    const char *before = slurp("out/motion.sto");
    put("s.yaml", "format: 1\nbody: neck\nduration: 2\n");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100000, usual.rlim_max});
    Result result = sinew("run s.yaml -o out");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "cannot write");
    assert_string_equal(slurp("out/motion.sto"), before);
}

TEST(names_stay_text_in_a_spreadsheet) {
    put("b.yaml", "format: 1\nbones: {a: {mass: 1}}\neffectors: {'=a,\"b': {bone: a}}\n");
    assert_int_equal(sinew("run %s -o out", put("s.yaml", "format: 1\nbody: b.yaml\nduration: 0.1\n")).status,
                     0);
    assert_contains(slurp("out/effectors.csv"), "time,\"'=a,\"\"b.x\",");
}

TEST(bench_reports_consistent_figures) {
    const cJSON *json = parse_json(sinew("bench neck --json --engine joint-space --timestep 0.005").out);
    assert_near(json_number(json, "timestep"), 0.005, 0);
    assert_near(json_number(json, "microseconds_per_step") * json_number(json, "realtime_factor"), 5000, 1);
}

RUN_TESTS(CASE(bad_bodies_are_refused_with_file_and_line), CASE(bad_scenarios_and_usage_are_refused),
          CASE(a_file_as_people_type_it_is_the_same_body), CASE(a_run_writes_its_folder),
          CASE(a_diverging_run_names_the_time_and_joint_and_keeps_its_rows),
          CASE(a_failed_write_leaves_the_last_run_whole), CASE(names_stay_text_in_a_spreadsheet),
          CASE(bench_reports_consistent_figures))
