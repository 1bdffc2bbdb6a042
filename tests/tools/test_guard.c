// No command replaces or deletes a file of the user's, and none leaves litter.
#include "tests/support/nodder.h"
#include "tests/support/release.h"

#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const char MINE[] = "a year of my work\n";

static void assert_ran(Result result) {
    assert_string_equal(result.status ? result.err : "", "");
}

// The command must refuse, name the file, and leave it and the rest of its folder as they were.
static void assert_guarded(const char *command, const char *path) {
    const char *before = slurp(path), *folder = path_beside(scope, path, ".");
    sinew("--version"); // its two files of output may lie in that folder
    int files = count_files(folder);
    Result result = sinew("%s", command);
    assert_contains(result.err, path_name(path));
    assert_int_equal(result.status, 2);
    assert_string_equal(slurp(path), before);
    assert_int_equal(count_files(folder), files);
}

TEST(a_file_that_sinew_did_not_write_stays) {
    static const struct {
        const char *command, *files;
    } CASES[] = {
        {"run plain.yaml -o out",
         "force.sto motion.sto plan.csv effectors.csv index.html scene.glb summary.json "
         "motion.bvh capacity.sto gaze.csv skin/00007.obj"},
        {"analyze limb.yaml run/motion.sto -o out", "length.sto moment_arm_elbow.sto reserve.sto index.html"},
        {"crowd walk.csv --unit m -o out", "gaze.csv summary.json"},
        {"run conversation -o out", "motion.sto"},
        {"train robot.yaml -o out --config small.yaml --replace", "manifest.yaml report.html .lock"},
        {"evaluate robot.yaml --nets robot-nets -o out", "report.html"},
        {"samples robot.yaml -o out --count 4", "samples.csv pose-1.data"},
        {"show limb.yaml -o out", "index.html"},
        {"surface limb.yaml -o out/a.surface", "a.surface"},
        {"scale arm --height 1.7 -o out/a.yaml", "a.yaml"},
        {"assemble supination -o out/a.yaml", "a.yaml"},
        {"export limb.yaml -o out/a.osim", "a.osim"},
        {"export limb.yaml -o out/a.xml", "a.xml"},
        {"render run -o out/picture.png", "picture.png"}};
    unpack_release();
    put("plain.yaml", "format: 1\nbody: limb.yaml\nduration: 0.1\n");
    folder_prepare(scope, "out/skin");
    for (int i = 0; i < COUNT(CASES); i++)
        for (char *files = scope_format(scope, "%s", CASES[i].files), *file; (file = strsep(&files, " "));) {
            const char *path = put(path_join(scope, "out", file), MINE);
            assert_guarded(CASES[i].command, path);
            assert_int_equal(unlink(path), 0);
        }
    assert_guarded("skin run --surface limb.surface", put("run/skin/00009.obj", "v 0 0 0\nv 1 0 0\n"));
}

TEST(an_input_stays_even_if_sinew_wrote_it) {
    unpack_release();
    put("track.yaml",
        "format: 1\nbody: limb.yaml\nduration: 0.2\nevents: [{at: 0, track: run/motion.sto}]\n");
    assert_guarded("run track.yaml -o run", "run/motion.sto");
    put("replay.yaml", "format: 1\nbody: limb.yaml\nduration: 0.1\nexcitations: run/activation.sto\n");
    assert_int_equal(symlink("run", "alias"), 0);
    assert_guarded("run replay.yaml -o alias", "run/activation.sto");
    assert_guarded("skin run --skin run/skin/00000.obj", "run/skin/00000.obj");
    assert_ran(sinew("export limb.yaml -o model.osim"));
    put("wrapper.yaml", "format: 1\nimport: model.osim\n");
    assert_guarded("export wrapper.yaml -o model.osim", "model.osim");
    assert_guarded("scale scaled.yaml --height 1.7 -o ./scaled.yaml", "scaled.yaml");
    assert_guarded("surface limb.yaml -o limb.yaml", "limb.yaml");
    assert_ran(sinew("crowd walk.csv --unit m -o out"));
    assert_guarded("crowd out/gaze.csv --unit m -o out", "out/gaze.csv");
}

TEST(what_the_user_has_edited_or_copied_is_theirs) {
    unpack_release();
    const char *released = slurp("assembled.yaml");
    assert_contains(sinew("assemble supination -o assembled.yaml").err, "kept as assembled.yaml.old");
    assert_string_equal(slurp("assembled.yaml.old"), released);
    assert_ran(sinew("assemble pronation -o assembled.yaml"));
    assert_false(file_exists("assembled.yaml.old2"));
    assert_guarded("assemble supination -o assembled.yaml",
                   put("assembled.yaml", "%s# %s", slurp("assembled.yaml"), MINE));

    assert_ran(sinew("run bend.yaml -o run"));
    const char *plan = slurp("run/plan.sto");
    assert_guarded("run bend.yaml -o run", put("run/plan.sto", "%s0.11\t1\n", plan));
    assert_guarded("run bend.yaml -o run", put("run/plan.sto", "%s", slurp("run/motion.sto")));
    put("run/plan.sto", "%s", plan);
    assert_ran(sinew("run bend.yaml -o run"));
    assert_ran(sinew("export limb.yaml -o %s", put("empty.osim", "%s", "")));
}

TEST(a_folder_holds_one_set_of_results) {
    unpack_release();
    assert_guarded("analyze limb.yaml run/motion.sto -o run", "run/summary.json");
    assert_guarded("run bend.yaml -o analysis", "analysis/reserve.sto");
    assert_guarded("show limb.yaml -o run", "run/summary.json");

    put("run/notes.txt", MINE);
    assert_ran(sinew("crowd walk.csv --unit m -o run"));
    assert_int_equal(count_files("run"), 6); // the crowd's four, the notes and the picture
    put("pose.csv", "time,turn\n0,0\n");
    assert_ran(sinew("analyze robot.yaml pose.csv -o analysis"));
    assert_true(file_exists("analysis/moment_arm_turn.sto"));
    assert_false(file_exists("analysis/moment_arm_elbow.sto"));

    put("robot-nets/pose-1-original.net", MINE);
    put("robot-nets/pose-1-20240101.net", MINE);
    assert_ran(sinew("train robot.yaml -o robot-nets --config long.yaml"));
    assert_int_equal(count_files("robot-nets"), 9 + 2 + 2);
}

TEST(ctrl_c_leaves_no_drafts) {
    unpack_release();
    put("long.yaml", "format: 1\nbody: limb.yaml\nduration: 100\ncontrol: none\n");
    assert_ran(sinew("run long.yaml -o out"));
    int files = count_files("out"), status,
        child = start_command("%s skin out --tets 3000 --obj", sinew_path());
    while ((!folder_exists("out/skin") || count_files("out/skin") < 3) && !waitpid(child, &status, WNOHANG))
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    kill(child, SIGINT);
    assert_int_equal(await_command(child).status, -1);
    assert_int_equal(count_files("out"), files);
}

TEST(training_outlives_a_closed_pipe) {
    unpack_release();
    put("piped", "%s train robot.yaml -o nets --config small.yaml 2>&1 | true\n", sinew_path());
    await_command(start_command("sh piped"));
    assert_contains(slurp("nets/manifest.yaml"), "finished: true");
}

RUN_TESTS(CASE(a_file_that_sinew_did_not_write_stays), CASE(an_input_stays_even_if_sinew_wrote_it),
          CASE(what_the_user_has_edited_or_copied_is_theirs), CASE(a_folder_holds_one_set_of_results),
          CASE(ctrl_c_leaves_no_drafts), CASE(training_outlives_a_closed_pipe))
