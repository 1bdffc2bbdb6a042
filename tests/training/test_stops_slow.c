// The program itself, ended in every way, and spread over ranks.
#include "tests/support/nodder.h"

#include <signal.h>
#include <time.h>

static const char *command(const char *folder) {
    return scope_format(scope, "%s train %s --config %s -o %s", sinew_path(), nodder(100),
                        put("shards.yaml", "format: 1\nsamples: 320\nsteps: 200\nbatch: 300\nlearning_rate: "
                                           "0.02\nhidden: [8, 8]\ntrials: 2\nrounds: 3\npasses: 2\n"),
                        folder);
}

static const char *finish(const char *prefix, const char *folder) {
    Result result = await_command(start_command("%s%s", prefix, command(folder)));
    assert_contains(result.err, "To use the nets");
    assert_int_equal(result.status, 0);
    assert_int_equal(count_files(folder), 5);
    return slurp(path_join(scope, folder, "manifest.yaml"));
}

TEST(signals_and_a_full_disk_do_not_change_the_result) {
    const char *alone = finish("", "alone");
    Random random = random_stream(2, 0);
    for (int i = 0; i < 12; i++) {
        int child = start_command("%s", command("cut"));
        nanosleep(&(struct timespec){.tv_nsec = (long)random_between(&random, 2e7, 2e8)}, NULL);
        kill(child, (const int[]){SIGKILL, SIGINT, SIGKILL, SIGTERM}[i % 4]);
        assert_between(await_command(child).status, -1, 1);
        if (file_exists("cut/manifest.yaml"))
            controller_load(scope, model_load(scope, "nodder.yaml", NOWHERE), "cut", "", NOWHERE);
    }
    assert_string_equal(finish("", "cut"), alone);

    // A limit on the size of files fails a write part of the way through, as a full disk does.
    for (int size = 3000; size < 120000; size *= 2) {
        Result result = await_command(start_command("prlimit --fsize=%d %s", size, command("full")));
        assert_between(result.status, size < 50000, 1);
        assert_contains(result.err, result.status ? "free some space" : "To use the nets");
    }
    assert_string_equal(finish("", "full"), alone);
}

TEST(a_time_limit_stops_in_good_order) {
    const char *alone = finish("", "alone");
    int sittings = 0;
    for (bool finished = false; !finished; sittings++) {
        Result result = await_command(start_command("%s --max-time 1.56s", command("late")));
        assert_int_equal(result.status, !file_exists("late/manifest.yaml"));
        finished = strstr(result.err, "Trained");
        assert_true(finished || strstr(result.err, "The same command goes on"));
    }
    assert_true(sittings > 1);
    assert_string_equal(slurp("late/manifest.yaml"), alone);
    assert_contains(sinew("train neck -o x --max-time 1h30").err, "1h30m");
}

TEST(two_ranks_on_loopback_give_the_nets_of_one) {
#ifndef SINEW_MPI
    assert_null(getenv("CI"));
    print_message("skipped: built without MPI\n");
    skip();
#endif
    const char *alone = finish("", "alone"),
               *ranks = "mpirun --allow-run-as-root --oversubscribe -n 2 --mca btl self,tcp --mca "
                        "btl_tcp_if_include lo --mca oob_tcp_if_include lo ";
    assert_string_equal(finish(ranks, "ranks"), alone);
    assert_null(strstr(slurp("stderr"), "without MPI"));
    assert_contains(await_command(start_command("%s --max-time 1.6", command("mixed"))).err, "Stopped");
    assert_string_equal(finish(ranks, "mixed"), alone);
}

RUN_TESTS(CASE(signals_and_a_full_disk_do_not_change_the_result), CASE(a_time_limit_stops_in_good_order),
          CASE(two_ranks_on_loopback_give_the_nets_of_one))
