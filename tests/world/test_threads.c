// CI also runs these under ThreadSanitizer.
#include "base/workers.h"
#include "tests/support/worlds.h"

#include <string.h>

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

enum { EPISODES = 3 };

// The observations after a start and ten steps, in which the last episode waits.
static const float *play_task(int threads, int *size) {
    sinew_task *task;
    sinew_task_info info = {.size = sizeof info};
    assert_ok(sinew_task_create(
        &(sinew_task_def){
            .size = sizeof(sinew_task_def), .body = "neck", .variation = 0.5, .threads = threads},
        &task, &info));
    sinew_world *worlds[EPISODES];
    uint8_t orders[EPISODES], ends[EPISODES], pixels[24 * 32 * 3];
    for (int i = 0; i < EPISODES; i++) {
        assert_ok(sinew_world_create(NULL, &worlds[i]));
        orders[i] = SINEW_EPISODE_START;
    }
    double targets[3 * EPISODES] = {1, 0, 0, 1, 0, 0, 1, 0, 0}, rewards[EPISODES], errors[EPISODES];
    float *observations = NEW(scope, float, EPISODES *(*size = info.observation_size));
    sinew_episodes episodes = {sizeof episodes,
                               EPISODES,
                               worlds,
                               orders,
                               (uint64_t[]){1, 2, 1},
                               targets,
                               NEW(scope, float, EPISODES *info.action_size),
                               observations,
                               rewards,
                               errors,
                               ends};
    for (int step = 0; step <= 10; step++) {
        assert_ok(sinew_task_step(task, &episodes));
        memcpy(orders, (uint8_t[]){SINEW_EPISODE_STEP, SINEW_EPISODE_STEP, SINEW_EPISODE_WAIT},
               sizeof orders);
    }
    assert_between(rewards[0], -0.02 * (errors[0] + 0.001), -0.02 * errors[0]);
    assert_ok(sinew_task_draw(task, worlds[0], targets, pixels, 32, 24));
    assert_memory_not_equal(pixels, pixels + 3 * (32 * 12 + 14), 3);
    assert_int_equal(sinew_task_draw(task, worlds[0], targets, pixels, 0, 24), SINEW_BAD_INPUT);
    for (int i = 0; i < EPISODES; i++)
        sinew_world_destroy(worlds[i]);
    sinew_task_destroy(task);
    return observations;
}

TEST(any_threads_give_the_same_episodes) {
    int size;
    const float *alone = play_task(1, &size), *together = play_task(3, &size);
    size_t row = sizeof(float) * (size_t)size;
    assert_memory_equal(together, alone, EPISODES * row);
    assert_memory_not_equal(alone, alone + size, row);
    assert_memory_not_equal(alone, alone + 2 * size, row);
}

RUN_TESTS(CASE(any_threads_give_the_same_world), CASE(worlds_on_several_threads_share_a_model),
          CASE(any_threads_give_the_same_episodes))
