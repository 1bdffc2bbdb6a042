// A host that uses every function, field and constant of release 0.2.0, and nothing else of Sinew's. It is
// built with that release's header and with today's. Add to it, but change nothing that is here.
#include <sinew/sinew.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define OK(call) assert_int_equal(call, SINEW_OK)
#define NEAR(value, expected, within) assert_true(fabs((value) - (expected)) <= (within))

enum { BONES = 78, POSE = 7, MOST_VALUES = 1000 };

static sinew_model *human;

static int load(void **state) {
    (void)state;
    sinew_model_def def = {
        .size = sizeof def, .body = "human", .nets = NULL, .neck = "neck", .upper_body = "upper-body"};
    return (int)sinew_model_load(&def, &human);
}

static int unload(void **state) {
    (void)state;
    sinew_model_destroy(human);
    return 0;
}

static sinew_agent add(sinew_world *world, sinew_root root, sinew_detail detail, uint32_t flags) {
    sinew_agent agent = 0;
    sinew_agent_def def = {sizeof def, human, SINEW_ENGINE_JOINT_SPACE, root, detail, flags};
    OK(sinew_agent_add(world, &def, &agent));
    assert_true(agent != 0);
    return agent;
}

static double value(sinew_world *world, sinew_agent agent, const char *channel, const char *name) {
    double values[MOST_VALUES];
    OK(sinew_agent_read(world, agent, channel, values, MOST_VALUES));
    for (int i = 0; i < sinew_model_channel_size(human, channel); i++)
        if (!strcmp(sinew_model_channel_name(human, channel, i), name))
            return values[i];
    return NAN;
}

// A bit for each kind that has happened.
static unsigned poll_kinds(sinew_world *world) {
    unsigned kinds = 0;
    for (sinew_event event = {.size = sizeof event}; sinew_world_poll(world, &event);) {
        assert_true(event.agent != 0 && event.time >= 0);
        assert_true(event.kind != SINEW_EVENT_EYE_CONTACT || event.other != 0);
        kinds |= 1u << event.kind;
    }
    return kinds;
}

static void a_model_describes_itself(void **state) {
    (void)state;
    static const struct {
        const char *name;
        int size;
    } CHANNELS[] = {{"q", 167},     {"speed", 167},    {"excitation", 928}, {"activation", 928},
                    {"force", 928}, {"effectors", 21}, {"head", 7},         {"gaze", 3},
                    {"target", 3},  {"root", 4},       {"tone", 1},         {"detail", 1},
                    {"time", 1},    {"nothing", -1}};
    for (size_t i = 0; i < sizeof CHANNELS / sizeof *CHANNELS; i++)
        assert_int_equal(sinew_model_channel_size(human, CHANNELS[i].name), CHANNELS[i].size);
    assert_int_equal(sinew_model_bone_count(human), BONES);
    assert_string_equal(sinew_model_bone_name(human, 0), "pelvis");
    assert_null(sinew_model_bone_name(human, BONES));
    assert_int_equal(sinew_model_bone_parent(human, 0), -1);
    assert_string_equal(sinew_model_channel_name(human, "root", 3), "heading");

    sinew_model *none;
    assert_int_equal(
        sinew_model_load(&(sinew_model_def){.size = sizeof(sinew_model_def), .body = "nekc"}, &none),
        SINEW_BAD_INPUT);
    assert_non_null(strstr(sinew_error(), "neck"));
}

static void run_in_turn(void *context, int count, void (*job)(void *work, int index), void *work) {
    ++*(int *)context;
    for (int i = 0; i < count; i++)
        job(work, i);
}

static void agents_walk_look_reach_and_are_restored(void **state) {
    (void)state;
    int calls = 0;
    sinew_parallel_for *pool = run_in_turn;
    sinew_world *world, *copy;
    OK(sinew_world_create(&(sinew_world_def){sizeof(sinew_world_def), 0, 3, pool, &calls, 0}, &world));
    sinew_agent agents[] = {add(world, (sinew_root){{0, 0, 0}, 0}, SINEW_DETAIL_KINEMATIC, 0),
                            add(world, (sinew_root){{0, 0, 2}, 0}, SINEW_DETAIL_KINEMATIC, 0),
                            add(world, (sinew_root){{0, 0, 4}, 0}, SINEW_DETAIL_UPPER_BODY, 0)};
    for (int i = 0; i < 40; i++) // enough work to share out
        add(world, (sinew_root){{-5, 0, i}, 0}, SINEW_DETAIL_KINEMATIC, 0);
    OK(sinew_agent_set_detail(world, agents[1], SINEW_DETAIL_NECK));
    OK(sinew_agent_look_at(world, agents[1], (double[]){50, 1.6, -48}));
    OK(sinew_agent_reach(world, agents[2], "right_hand", (double[]){0.35, 1.2, 4.2}));
    OK(sinew_agent_set_tone(world, agents[2], 0.4));
    for (int frame = 1; frame <= 45; frame++) {
        sinew_root roots[] = {{{frame / 30.0, 0, 0}, 0}, {{frame / 30.0, 0, 2}, 0}};
        OK(sinew_world_move_roots(world, agents, roots, 2));
        OK(sinew_world_step(world, 1 / 30.0));
    }
    assert_true(calls > 0);
    NEAR(value(world, agents[0], "root", "x"), 1.5, 0.02);
    NEAR(value(world, agents[1], "gaze", "z"), -0.717, 0.03);
    NEAR(value(world, agents[1], "target", "x"), 50, 0.01);
    NEAR(value(world, agents[1], "detail", "detail"), SINEW_DETAIL_NECK, 0);
    NEAR(value(world, agents[2], "effectors", "right_hand.x"), 0.35, 0.02);
    NEAR(value(world, agents[2], "tone", "tone"), 0.4, 0.01);
    NEAR(value(world, agents[2], "time", "time"), 1.5, 0.01);

    size_t size;
    OK(sinew_world_save(world, NULL, 0, &size));
    void *saved = malloc(size);
    OK(sinew_world_save(world, saved, size, &size));
    OK(sinew_world_create(&(sinew_world_def){.size = sizeof(sinew_world_def), .threads = 2}, &copy));
    OK(sinew_world_restore(copy, saved, size, (const sinew_model *[]){human}, 1));
    free(saved);
    float all[3 * BONES * POSE], one[BONES * POSE];
    OK(sinew_world_read_bones(world, agents, 3, all, 3 * BONES * POSE));
    OK(sinew_agent_read_bones(copy, agents[2], one, BONES * POSE));
    assert_memory_equal(one, &all[2 * BONES * POSE], sizeof one);

    OK(sinew_agent_remove(world, agents[0]));
    assert_int_equal(sinew_agent_set_tone(world, agents[0], 0), SINEW_BAD_INPUT);
    sinew_world_destroy(copy);
    sinew_world_destroy(world);
}

static void autonomous_agents_raise_events(void **state) {
    (void)state;
    sinew_world *world;
    OK(sinew_world_create(NULL, &world));
    sinew_agent speaker = add(world, (sinew_root){{0, 0, 0}, 0}, SINEW_DETAIL_KINEMATIC, SINEW_AUTONOMOUS),
                listener = add(world, (sinew_root){{1.2, 0, 0}, 3.14}, SINEW_DETAIL_NECK, SINEW_AUTONOMOUS);
    OK(sinew_world_set_interests(world, (double[]){5, 2, 1, 0.1}, 1));
    OK(sinew_agent_set_speaking(world, speaker, 1));
    unsigned kinds = 0;
    for (int second = 0; second < 30; second++) {
        OK(sinew_world_step(world, 1));
        kinds |= poll_kinds(world);
    }
    OK(sinew_agent_push(world, listener, "head", (double[]){0, 0, 20}, 0.1));
    OK(sinew_world_move_roots(world, &speaker, &(sinew_root){{100, 0, 0}, 0}, 1));
    OK(sinew_world_step(world, 0.1));
    kinds |= poll_kinds(world);
    const sinew_event_kind expected[] = {SINEW_EVENT_TELEPORTED, SINEW_EVENT_JOSTLED, SINEW_EVENT_EYE_CONTACT,
                                         SINEW_EVENT_NOD};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        assert_true(kinds >> expected[i] & 1);
    sinew_world_destroy(world);
}

static void an_open_loop_takes_excitations_and_may_diverge(void **state) {
    (void)state;
    const sinew_engine engines[] = {SINEW_ENGINE_AUTO, SINEW_ENGINE_ODE, SINEW_ENGINE_JOINT_SPACE};
    sinew_model *arm;
    OK(sinew_model_load(&(sinew_model_def){.size = sizeof(sinew_model_def), .body = "arm"}, &arm));
    for (size_t i = 0; i < sizeof engines / sizeof *engines; i++) {
        sinew_world *world;
        sinew_agent agent;
        OK(sinew_world_create(&(sinew_world_def){.size = sizeof(sinew_world_def), .timestep = 0.002},
                              &world));
        sinew_agent_def def = {sizeof def, arm, engines[i], {{0}, 0}, SINEW_DETAIL_FULL, SINEW_OPEN_LOOP};
        OK(sinew_agent_add(world, &def, &agent));
        double levels[42] = {0.5};
        OK(sinew_agent_write(world, agent, "excitation", levels, 42));
        OK(sinew_world_step(world, 0.3));
        OK(sinew_agent_read(world, agent, "activation", levels, 42));
        NEAR(levels[0], 0.5, 0.01);
        OK(sinew_agent_push(world, agent, "right_hand", (double[]){0, 0, 1e6}, 1));
        assert_int_equal(sinew_world_step(world, 1), SINEW_FAILED);
        assert_true(poll_kinds(world) >> SINEW_EVENT_DIVERGED & 1);
        sinew_world_destroy(world);
    }
    sinew_model_destroy(arm);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_model_describes_itself),
                                       cmocka_unit_test(agents_walk_look_reach_and_are_restored),
                                       cmocka_unit_test(autonomous_agents_raise_events),
                                       cmocka_unit_test(an_open_loop_takes_excitations_and_may_diverge)};
    return cmocka_run_group_tests(tests, load, unload);
}
