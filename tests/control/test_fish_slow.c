// Learning to swim, and life in a tank.
#include "control/swimming/intention.h"
#include "tests/support/tanks.h"
#include "tools/tank/tank_watch.h"

enum { SCHOOL = 30 };

static void check_like_a_fish(const char *arguments) {
    const cJSON *exam = parse_json(sinew("evaluate %s --json", arguments).out), *beat;
    double speed = 0;
    cJSON_ArrayForEach(beat, json_at(exam, "beats")) {
        assert_between(json_number(beat, "strouhal_number"), 0.2, 0.5);
        assert_between(json_number(beat, "tail_sweep"), 0.1, 0.3);
        assert_between(json_number(beat, "speed"), speed, INFINITY);
        speed = json_number(beat, "speed");
        assert_between(speed / json_number(beat, "frequency"), 0.4, 0.8);
    }
    assert_between(speed, 1.5, 10);
    assert_between(json_number(exam, "targets_reached"), 0.95, 1);
}

TEST(the_bundled_animals_swim_as_fish_do_and_reach_their_targets) {
    check_like_a_fish("fish");
    assert_between(json_number(parse_json(sinew("evaluate eel --json").out), "targets_reached"), 0.95, 1);
}

// Its first twitches must take it nowhere.
TEST(a_fish_learns_from_random_twitches_and_resumes_to_the_same_gait) {
    put("short.yaml", "format: 1\nlength: 0.25\n");
    assert_int_equal(sinew("train fish -o nets --skill swim --seed 7 --config short.yaml").status, 0);
    const cJSON *exam = parse_json(sinew("evaluate fish --nets nets --json").out);
    assert_between(json_number(exam, "beats/3/speed"), 1.5, 10);
    assert_between(json_number(exam, "targets_reached"), 0.95, 1);
    TankRun *run = start_tank("body: fish\nnets: nets\nduration: 3\nagents: {first: {control: {lesson: 1}}, "
                              "last: {control: {lesson: 4}}}");
    play_tank_until(run, 3);
    assert_between(swimmer_centre(&run->swimmers->list[1]).x,
                   2.5 * vec_length(swimmer_centre(run->swimmers->list)), INFINITY);

    put("shorter.yaml", "format: 1\nlength: 0.04\n");
    sinew("train fish -o whole --config shorter.yaml --threads 1");
    assert_contains(sinew("train fish -o parts --config shorter.yaml --max-time 0.01s").err,
                    "goes on from here");
    sinew("train fish -o parts --config shorter.yaml");
    assert_string_equal(slurp("parts/swim.yaml"), slurp("whole/swim.yaml"));
    assert_contains(sinew("train eel -o parts").err, "another body");
}

// How many are in the largest group, in which each is within three lengths of another.
static int largest_group(const TankRun *run) {
    int group[SCHOOL], sizes[SCHOOL] = {0}, largest = 0;
    for (int i = 0; i < SCHOOL; i++)
        group[i] = i;
    for (int i = 0; i < SCHOOL * SCHOOL * SCHOOL / 3; i++) {
        int a = i % SCHOOL, b = i / SCHOOL % SCHOOL;
        if (vec_distance(swimmer_centre(&run->swimmers->list[a]), swimmer_centre(&run->swimmers->list[b])) <
            0.9)
            group[a] = min_int(group[a], group[b]);
    }
    for (int i = 0; i < SCHOOL; i++)
        largest = max_int(largest, ++sizes[group[i]]);
    return largest;
}

static void check_split_and_joined(const char *lines) {
    TankRun *run = start_tank("body: fish\nduration: 30\nagents:\n  school: {count: 30, at: [-2, 0, 0], "
                              "habits: {schools: true}}\n%s",
                              lines);
    TankWatch *watch = tank_watch_create(run);
    int least = SCHOOL;
    while (tank_run_advance(run)) {
        tank_watch_add_row(watch);
        least = run->row % 50 ? least : min_int(least, largest_group(run));
    }
    assert_between(least, 5, 26);
    assert_int_equal(largest_group(run), SCHOOL);
    assert_between(watch->shoals->polarisation / (double)watch->shoals->rows, 0.8, 1);
}

TEST(a_school_splits_round_a_rock_or_a_predator_and_joins_again) {
    check_split_and_joined("things: {rock: {at: [0, 0, 0], radius: 0.5, length: 8}}");
    check_split_and_joined("  pike: {size: 2, at: [2, 0, 0], heading: 180, habits: {eats: school}}\n"
                           "events: [{at: 0, agent: pike, swim: {speed: 0.8, heading: 180}}]");
}

TEST(in_ten_minutes_of_the_tank_all_behave_and_none_enters_a_rock_or_diverges) {
    TankRun *run = start_tank(
        "%s", strstr(changed_text(SOURCE_DIR "/scenarios/fish-tank.yaml", "duration: 60", "duration: 600"),
                     "\nbody:"));
    TankWatch *watch = tank_watch_create(run);
    while (tank_run_advance(run))
        tank_watch_add_row(watch);
    const cJSON *summary = tank_watch_summary(watch), *school = json_at(summary, "by_agent/school");
    assert_int_equal(json_number(summary, "diverged"), 0);
    assert_between(json_number(summary, "least_clearance"), 0, INFINITY);
    assert_between(json_number(school, "polarisation"), 0.8, 1);
    assert_between(json_number(school, "briefest_intention"), LEAST_INTENTION - 1e-6, INFINITY);
    assert_between(json_number(school, "changes_a_minute"), 1, 8);
    assert_between(json_number(school, "meals"), 30, 500);
    assert_between(json_number(school, "matings"), 3, 100);
    assert_between(json_number(school, "intentions/flee"), 0.01, 0.3);
    assert_between(json_number(school, "eaten"), 1, 15);
    assert_int_equal(json_number(school, "eaten"), json_number(summary, "by_agent/pike/meals"));
}

RUN_TESTS(CASE(the_bundled_animals_swim_as_fish_do_and_reach_their_targets),
          CASE(a_fish_learns_from_random_twitches_and_resumes_to_the_same_gait),
          CASE(a_school_splits_round_a_rock_or_a_predator_and_joins_again),
          CASE(in_ten_minutes_of_the_tank_all_behave_and_none_enters_a_rock_or_diverges))
