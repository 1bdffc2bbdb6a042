// Tables of a head's angles or a hand's positions, as a scenario tracks them.
#include "tests/support/support.h"

// Three seconds of a sine on each of the three columns.
static void put_table(const char *header, const char *separator, Vec3 middle, Vec3 size) {
    const char *text = header;
    for (int i = 0; i <= 60; i++) {
        double time = 0.05 * i;
        Vec3 at = vec_add(middle, vec_times(size, vec3(sin(2 * time), sin(3 * time), cos(2 * time) - 1)));
        text = scope_format(scope, "%s%.2f%s%.5f%s%.5f%s%.5f\n", text, time, separator, at.x, separator, at.y,
                            separator, at.z);
    }
    put("t.csv", "%s", text);
}

static const Outcome *track(const char *body, const char *value) {
    return play("body: %s\nengine: joint-space\nduration: 3.5\nevents: [{at: 0, track: %s}]", body, value)
        ->actors->outcomes;
}

static double tracking(const Outcome *outcome) {
    assert_between(outcome->tracked_rows, 200, 300);
    return sqrt(outcome->tracking / outcome->tracked_rows);
}

TEST(a_head_follows_yaw_pitch_and_roll_however_they_are_written) {
    static const struct {
        const char *header, *separator, *value;
        double unit;
    } FORMS[] = {{"time,yaw,pitch,roll\n", ",", "t.csv", 1},
                 {"Nodding\n\nTime (s);Yaw (deg);Pitch (deg);Roll (deg)\n", ";", "t.csv", 1},
                 {"time\thead.yaw\thead.pitch\thead.roll\n", "\t",
                  "{file: t.csv, effector: head, angles: radians}", DEGREE}};
    for (int i = 0; i < COUNT(FORMS); i++) {
        put_table(FORMS[i].header, FORMS[i].separator, vec3(0, 0, 0),
                  vec_scale(vec3(35, 15, 5), FORMS[i].unit));
        const Run *run = play("body: neck\nengine: joint-space\nduration: 3.5\nevents: [{at: 0, track: %s}]",
                              FORMS[i].value);
        Vec3 angles = rotation_to_yaw_pitch_roll(goal_at(run->actors->agent->simulation->pose, 0).turn);
        print_message("%.2f degrees RMS\n", tracking(run->actors->outcomes) / DEGREE);
        assert_int_equal(run->actors->outcomes->status, GOAL_REACHED);
        assert_between(tracking(run->actors->outcomes) / DEGREE, 0, 0.5);
        assert_between(
            vec_distance(vec_scale(angles, 1 / DEGREE), vec3(35 * sin(6), 15 * sin(9), 5 * (cos(6) - 1))), 0,
            0.3);
    }
}

TEST(a_hand_follows_its_positions) {
    put_table("time,right_hand.x,right_hand.y,right_hand.z\n", ",", vec3(0.35, 1.25, 0.3),
              vec3(0.08, 0.12, 0.1));
    const Outcome *metres = track("upper-body", "t.csv");
    put_table("time,x (mm),y (mm),z (mm)\n", ",", vec3(350, 1250, 300), vec3(80, 120, 100));
    const Outcome *millimetres = track("arm", "t.csv");
    print_message("%.1f and %.1f mm RMS\n", 1e3 * tracking(metres), 1e3 * tracking(millimetres));
    assert_true(metres->status == GOAL_REACHED && millimetres->status == GOAL_REACHED);
    assert_between(fmax(tracking(metres), tracking(millimetres)), 0, 0.003);
}

TEST(a_track_that_leaves_the_range_is_approached_and_reported) {
    put_table("time,x,y,z\n", ",", vec3(0.5, 1.3, 0.2), vec3(0.3, 0, 0));
    const Outcome *outcome = track("arm", "t.csv");
    assert_int_equal(outcome->status, GOAL_OUT_OF_RANGE);
    assert_between(outcome->error, 0, 0.005);
}

TEST(what_is_ambiguous_or_missing_is_asked_for) {
    static const char *const CASES[][2] = {
        {"time,x,y,z\n0,.3,1,0\n1,.3,1,0\n", "fit both 'right_hand' and 'left_hand'"},
        {"time,left_hand.x,left_hand.y\n0,.3,1\n1,.3,1\n", "add the column 'left_hand.z'"},
        {"time,left_hand.x,left_hand.y,left_hand.z\n0,300,1000,0\n1,300,1000,0\n", "'left_hand.x (mm)'"},
        {"time,yaw\n0,0\n1,2\n", "add angles: degrees"},
        {"time,yaw (mm)\n0,0\n1,2\n", "t.csv:1"}};
    put("s.yaml", "format: 1\nbody: upper-body\nduration: 1\nevents: [{at: 0, track: t.csv}]\n");
    for (int i = 0; i < COUNT(CASES); i++) {
        put("t.csv", "%s", CASES[i][0]);
        Result result = sinew("run s.yaml -o out");
        assert_contains(result.err, CASES[i][1]);
        assert_int_equal(result.status, 2);
    }
}

RUN_TESTS(CASE(a_head_follows_yaw_pitch_and_roll_however_they_are_written),
          CASE(a_hand_follows_its_positions), CASE(a_track_that_leaves_the_range_is_approached_and_reported),
          CASE(what_is_ambiguous_or_missing_is_asked_for))
