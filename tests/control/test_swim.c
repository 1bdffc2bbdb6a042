// A fish's skill, its senses, and the results of its runs.
#include "control/swimming/perception.h"
#include "tests/support/tanks.h"

TEST(it_keeps_a_course_and_its_fins_stop_it) {
    TankRun *run =
        start_tank("body: fish\nduration: 14\nevents:\n- {at: 0, swim: {speed: 0.3, heading: 170}}\n"
                   "- {at: 7, swim: {speed: 0.9}}\n- {at: 12, swim: {speed: 0}}");
    play_tank_until(run, 14);
    for (int i = 0; i < 2; i++) {
        assert_near(run->goals[i].speed, run->goals[i].order.speed, 0.05 * run->goals[i].order.speed);
        assert_near(run->goals[i].heading / DEGREE, 170, 3);
        assert_int_equal(run->goals[i].status, SWIM_REACHED);
    }
    TankRun *limp = start_tank("body: fish\ncontrol: none\nduration: 2\nvelocity: [0.9, 0, 0]");
    play_tank_until(limp, 2);
    assert_between(vec_length(swimmer_velocity(run->swimmers->list)), 0,
                   vec_length(swimmer_velocity(limp->swimmers->list)) / 4);
    assert_near(swimmer_centre(run->swimmers->list).y, 0, 0.1);
}

TEST(it_climbs_and_dives_to_points) {
    TankRun *run = start_tank("body: fish\nduration: 20\nevents: [{at: 0, swim: {to: [0, 2, 0]}}, {at: 10, "
                              "reach: {to: [2, 0, 0]}}]");
    play_tank_until(run, 20);
    for (int i = 0; i < 2; i++)
        assert_between(run->goals[i].error, 0, GAPE * 0.3);
}

TEST(it_sees_only_within_its_field_and_range_and_not_through_rocks) {
    TankRun *run = start_tank("body: fish\nduration: 1\nthings: {rock: {at: [0, 0, 1], radius: 0.3}}");
    play_tank_until(run, 0.01);
    const Waters waters = {.habitat = &run->swimmers->habitat};
    static const struct {
        Vec3 point;
        bool seen;
    } CASES[] = {{{5.9, 0, 0}, true},  {{6.1, 0, 0}, false}, {{-2, 0, -1.3}, true}, {{-2, 0, -1}, false},
                 {{-0.4, 0, 0}, true}, {{0, 0, 2}, false},   {{0.8, 0, 2}, true}};
    for (int i = 0; i < COUNT(CASES); i++)
        assert_int_equal(
            swimmer_sees(&waters, run->swimmers->shoals->body, run->swimmers->appearances, CASES[i].point),
            CASES[i].seen);
}

TEST(it_finds_a_thing_behind_it_but_not_one_out_of_sight) {
    TankRun *run =
        start_tank("body: fish\nduration: 16\nthings: {near: {at: [-2, 0, 0]}, far: {at: [20, 0, 0]}}\n"
                   "events: [{at: 0, swim: {to: near}}, {at: 10, swim: {to: far}}]");
    play_tank_until(run, 16);
    assert_int_equal(run->goals[0].status, SWIM_REACHED);
    assert_int_equal(run->goals[1].status, SWIM_MISSED);
    assert_false(run->goals[1].order.seen);
}

TEST(it_reaches_a_box_but_not_a_thing_that_has_left) {
    TankRun *run = start_tank("body: fish\nduration: 12\nthings: {gone: {at: [2, 0, 0], leaves: 0.3}, box: "
                              "{at: [0, 0, 2], box: [0.5, 0.5, 0.5]}}\n"
                              "events: [{at: 0, swim: {to: gone}}, {at: 6, swim: {to: box}}]");
    play_tank_until(run, 12);
    assert_int_equal(run->goals[0].status, SWIM_INTERRUPTED);
    assert_int_equal(run->goals[1].status, SWIM_REACHED);
}

TEST(any_threads_give_the_same_swimmers) {
    Vec3 ends[2][20];
    for (int i = 0; i < 2; i++) {
        TankRun *run = start_tank("body: fish\nduration: 1\nwater: {tank: [3, 1, 2]}\nagents: {school: "
                                  "{count: 20, habits: {schools: true}}}");
        run->world->threads.workers = i ? workers_create(scope, 3) : NULL;
        play_tank_until(run, 1);
        for (int s = 0; s < 20; s++)
            ends[i][s] = swimmer_centre(&run->swimmers->list[s]);
    }
    assert_memory_equal(ends[0], ends[1], sizeof *ends);
}

TEST(a_run_writes_its_folder_and_may_be_run_again) {
    put("eel.yaml",
        "format: 1\nbody: eel\nduration: 3\nrecord_bones: true\nevents: [{at: 0, swim: {speed: 0.9}}]\n");
    for (int i = 0; i < 2; i++)
        assert_int_equal(sinew("run eel.yaml -o out").status, 0);
    const Table *bones = table_read(scope, "out/bones.csv", NOWHERE);
    assert_int_equal(bones->rows, 301);
    assert_between(table_at(bones, 300, table_column(scope, bones, "com.x", WORDS("value"))), 1.8, 2.8);
    assert_int_equal(table_read(scope, "out/activation.sto", NOWHERE)->columns, 32);
    assert_string_equal(json_at(parse_json(slurp("out/summary.json")), "goals/0/status")->valuestring,
                        "reached");
}

TEST(a_fish_that_is_torn_apart_fails_the_run) {
    put("torn.yaml", "format: 1\nbody: fish\nduration: 0.5\nevents: [{at: 0.1, push: {bone: snout, force: "
                     "[0, 1e7, 0], for: 0.2}}]\n");
    Result result = sinew("run torn.yaml -o out");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "'fish' diverged at 0.1");
    assert_int_equal(json_number(parse_json(slurp("out/summary.json")), "diverged"), 1);
}

TEST(faulty_scenarios_are_refused_with_the_mend) {
    static const char *const CASES[][2] = {
        {"water: {tank: [0.2, 1, 1]}", "make the tank larger"},
        {"things: {rock: {at: [0, 0, 0], radius: 1}}", "another 'at'"},
        {"agents: {s: {count: 2}, s_1: {at: [0, 2, 0]}}", "s_1"},
        {"water: {tank: [2, 2, 2]}\nhabits: {eats: food}\nfood: {count: 1, at: [3, 0, 0]}",
         "outside the tank"},
        {"events: [{at: 0, walk: {speed: 1}}]", "unknown key 'walk'"},
        {"agents: {a: {habits: {eats: [pray]}}, prey: {}}", "did you mean 'prey'"},
        {"agents: {a: {}, man: {body: neck}}", "only a soft body swims"},
        {"control: none\nevents: [{at: 0, swim: {speed: 1}}]", "takes orders"},
        {"nets: " SOURCE_DIR "/nets/eel", "belongs to another body"}};
    for (int i = 0; i < COUNT(CASES); i++) {
        Result result =
            sinew("run %s -o out", put("bad.yaml", "format: 1\nbody: fish\nduration: 1\n%s\n", CASES[i][0]));
        assert_int_equal(result.status, 2);
        assert_contains(result.err, CASES[i][1]);
    }
}

RUN_TESTS(CASE(it_keeps_a_course_and_its_fins_stop_it), CASE(it_climbs_and_dives_to_points),
          CASE(it_sees_only_within_its_field_and_range_and_not_through_rocks),
          CASE(it_finds_a_thing_behind_it_but_not_one_out_of_sight),
          CASE(it_reaches_a_box_but_not_a_thing_that_has_left), CASE(any_threads_give_the_same_swimmers),
          CASE(a_run_writes_its_folder_and_may_be_run_again), CASE(a_fish_that_is_torn_apart_fails_the_run),
          CASE(faulty_scenarios_are_refused_with_the_mend))
