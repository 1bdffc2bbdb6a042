// Tissue in a scenario, and sinew skin over a finished run.
#include "tests/support/support.h"
#include "tools/run/replay.h"

#include <glob.h>
#include <sys/resource.h>

static const char *scenario(double duration, const char *more) {
    return put("s.yaml",
               "format: 1\nbody: %s/tests/tools/limb.yaml\nduration: %g\n%s\n"
               "things: {ball: {at: [1, 1, 0]}}\n"
               "events: [{at: 0, pose: {elbow: 70}, over: 0.4}, {at: 0.1, hold: {mass: 2}}]\n",
               SOURCE_DIR, duration, more);
}

static void assert_ran(Result result) {
    assert_string_equal(result.status ? result.err : "", "");
}

static void assert_refused(Result result, const char *cause) {
    assert_contains(result.err, cause);
    assert_int_equal(result.status, 2);
}

static int count_files(const char *pattern) {
    glob_t matches = {0};
    glob(pattern, 0, NULL, &matches);
    int count = (int)matches.gl_pathc;
    globfree(&matches);
    return count;
}

static double farthest_apart(Mesh a, Mesh b) {
    assert_int_equal(a.vertex_count, b.vertex_count);
    double farthest = 0;
    for (int v = 0; v < a.vertex_count; v++)
        farthest = fmax(farthest, vec_distance(a.vertices[v], b.vertices[v]));
    return farthest;
}

TEST(a_finished_run_gets_the_skin_and_scene_that_its_scenario_would_give) {
    assert_ran(sinew("run %s -o with", scenario(0.4, "tissue: {tets: 1500, obj: true}")));
    const cJSON *summary = parse_json(slurp("with/summary.json"));
    assert_between(json_number(summary, "tissue/tets"), 1500, 1800);
    assert_between(json_number(summary, "tissue/seconds_per_frame"), 1e-6, 60);
    assert_near(json_number(summary, "tissue/inverted"), 0, 0);
    assert_int_equal(count_files("with/skin/*.obj"), 13);
    Mesh last = mesh_read(scope, "with/skin/00012.obj");
    assert_between(farthest_apart(last, mesh_read(scope, "with/skin/00000.obj")), 0.1, 0.5);

    assert_ran(sinew("run %s -o after", scenario(0.4, "")));
    assert_ran(sinew("skin after --tets 1500 --obj --threads 1"));
    assert_between(farthest_apart(last, mesh_read(scope, "after/skin/00012.obj")), 0, 1e-3);
    const char *page = slurp("after/index.html");
    assert_contains(page, "{\"name\":\"ball\"");
    assert_contains(page, "\"kind\":\"load\"");
    assert_contains(page, "id=\"strain-modes\"");
    assert_contains(slurp("after/summary.json"), "\"goals\"");
}

TEST(forces_found_again_are_near_those_recorded) {
    assert_ran(sinew("run %s -o out", scenario(0.6, "record_forces: true")));
    Replay *recorded = replay_open(scope, "out", NULL);
    remove("out/force.sto");
    Replay *found = replay_open(scope, "out", NULL);
    double error = 0, size = 0;
    for (int row = 0; row < found->motion->rows; row++) {
        replay_read(recorded, row);
        replay_read(found, row);
        for (int m = 0; m < found->model->musculature->muscle_count; m++) {
            error += square(found->forces[m] - recorded->forces[m]);
            size += square(recorded->forces[m]);
        }
    }
    assert_between(sqrt(error / size), 1e-9, 0.03);
}

TEST(stale_frames_go_and_a_failed_write_costs_nothing) {
    assert_ran(sinew("run %s -o out", scenario(0.1, "tissue: {tets: 600, obj: true}")));
    put("out/skin/mine.obj", "v 0 0 0\n");
    const char *page = slurp("out/index.html"), *frame = slurp("out/skin/00003.obj");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE,
              &(struct rlimit){strlen(frame) + 10000, usual.rlim_max}); // frames fit; no page does
    Result result = sinew("skin out --tets 900 --obj");
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_contains(result.err, "index.html: cannot write");
    assert_int_equal(result.status, 1);
    assert_true(!strcmp(slurp("out/index.html"), page) && !strcmp(slurp("out/skin/00003.obj"), frame));
    assert_int_equal(count_files("out/.draft*") + count_files("out/skin/.draft*"), 0);

    assert_ran(sinew("run %s -o out", scenario(0.04, "tissue: {tets: 600, obj: true}")));
    assert_int_equal(count_files("out/skin/0*.obj"), 2);
    assert_ran(sinew("run %s -o out", scenario(0.04, "tissue: false")));
    assert_int_equal(count_files("out/skin/0*.obj"), 0);
    assert_true(file_exists("out/skin/mine.obj"));
}

TEST(an_older_run_with_no_page_needs_only_its_body_named) {
    assert_ran(sinew("run %s -o out", scenario(0.04, "")));
    put("out/summary.json", "{\"format\": 1, \"scenario\": \"s\", \"body\": \"limb\"}");
    put("out/index.html", "%.1000s", slurp("out/index.html"));
    assert_refused(sinew("skin out"), "name its file with --body");
    assert_refused(sinew("skin out --body neck"), "another body made this run");
    Result result = sinew("skin out --tets 600 --body %s/tests/tools/limb.yaml", SOURCE_DIR);
    assert_ran(result);
    assert_contains(result.err, "no things, loads or gaze");
    assert_near(json_number(parse_json(slurp("out/summary.json")), "tissue/frames"), 2, 0);
}

TEST(bad_settings_are_refused_before_anything_is_written) {
    assert_refused(sinew("run %s -o out", scenario(1, "tissue: {tet: 900}")), "did you mean 'tets'");
    assert_refused(sinew("run %s -o out", scenario(1, "tissue: {tets: 2000000000}")), "s.yaml:4");
    assert_refused(sinew("run %s -o out", scenario(1, "tissue: {surface: a, fat: 0}")), "remove it or 'fat'");
    assert_refused(sinew("run %s -o out", scenario(1, "tissue: {surface: s.yaml}")), "not a learned surface");
    assert_false(folder_exists("out"));
    assert_refused(sinew("skin ."), "not a run's folder");
    put("b.yaml", "format: 1\ninclude: [%s/tests/tools/limb.yaml]\n", SOURCE_DIR);
    assert_ran(sinew("run %s -o out", put("s.yaml", "format: 1\nbody: b.yaml\nduration: 0.1\n")));
    assert_refused(sinew("skin out --tets 1e9"), "--tets should be");
    put("b.yaml", "format: 1\ngravity: [0, -1, 0]\ninclude: [%s/tests/tools/limb.yaml]\n", SOURCE_DIR);
    assert_refused(sinew("skin out"), "has changed since the run");
}

RUN_TESTS(CASE(a_finished_run_gets_the_skin_and_scene_that_its_scenario_would_give),
          CASE(forces_found_again_are_near_those_recorded),
          CASE(stale_frames_go_and_a_failed_write_costs_nothing),
          CASE(an_older_run_with_no_page_needs_only_its_body_named),
          CASE(bad_settings_are_refused_before_anything_is_written))
