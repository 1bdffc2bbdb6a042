// CI also runs these under ThreadSanitizer.
#include "base/workers.h"
#include "tests/support/worlds.h"

typedef struct {
    void (*job)(void *work, int index);
    void *work;
    int count;
} Host;

static void run_backwards(void *context, int index, int worker) {
    (void)worker;
    const Host *loop = context;
    loop->job(loop->work, loop->count - 1 - index);
}

static void hosts_pool(void *context, int count, void (*job)(void *work, int index), void *work) {
    ++*(int *)context;
    Scope *scratch = scope_child(scope);
    workers_run(workers_create(scratch, 3), count, run_backwards, &(Host){job, work, count});
    scope_destroy(scratch);
}

static Bytes outcome(sinew_world_def def) {
    enum { COPIES = 4, FLOATS = COPIES * WALKERS * 7 * 9 };
    sinew_world *world = new_world(def);
    sinew_agent agents[COPIES * WALKERS];
    add_walkers(world, "neck", agents);
    walk_on(world, agents, 0, 40);
    for (int i = WALKERS; i < COUNT(agents); i++)
        agents[i] = agents[i - WALKERS];
    float *poses = NEW(scope, float, FLOATS);
    assert_ok(sinew_world_read_bones(world, agents, COUNT(agents), poses, FLOATS));
    assert_memory_equal(poses + FLOATS - 7 * 9, bones_of(world, agents[WALKERS - 1]), sizeof(float) * 7 * 9);
    return save_world(world);
}

TEST(any_threads_give_the_same_world) {
    int calls = 0;
    Bytes alone = outcome((sinew_world_def){0});
    const sinew_world_def defs[] = {
        {.threads = 2}, {.threads = 5}, {.parallel_for = hosts_pool, .context = &calls}};
    for (int i = 0; i < COUNT(defs); i++) {
        Bytes together = outcome(defs[i]);
        assert_int_equal(together.size, alone.size);
        assert_memory_equal(together.data, alone.data, alone.size);
    }
    assert_true(calls > 40);
    Bytes other = outcome((sinew_world_def){.seed = 1});
    assert_memory_not_equal(other.data + 200, alone.data + 200, alone.size / 2);
}

static void live_alone(void *context, int index, int worker) {
    (void)worker;
    sinew_world *world;
    sinew_agent agent;
    double *gaze = (double *)context + 3 * index;
    if (sinew_world_create(NULL, &world))
        return;
    sinew_agent_add(world,
                    &(sinew_agent_def){.size = sizeof(sinew_agent_def),
                                       .model = cached_model("neck"),
                                       .detail = SINEW_DETAIL_NECK},
                    &agent);
    sinew_agent_look_at(world, agent, (double[]){1, 1.6, 1});
    sinew_world_step(world, 0.5);
    sinew_agent_read(world, agent, "gaze", gaze, 3);
    sinew_world_destroy(world);
}

TEST(worlds_on_several_threads_share_a_model) {
    double gazes[4][3] = {0};
    cached_model("neck");
    workers_run(workers_create(scope, COUNT(gazes)), COUNT(gazes), live_alone, gazes);
    assert_between(gazes[0][2], 0.6, 0.8);
    for (int i = 1; i < COUNT(gazes); i++)
        assert_memory_equal(gazes[i], gazes[0], sizeof *gazes);
}

RUN_TESTS(CASE(any_threads_give_the_same_world), CASE(worlds_on_several_threads_share_a_model))
