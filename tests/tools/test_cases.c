// The small files of ../shared/cases, with the values that OpenSim or their makers give.
#include "base/text.h"
#include "tests/support/osim.h"
#include "tools/capture/motion.h"
#include "tools/crowd/sightings.h"

static const char *case_file(const char *kind, const char *name) {
    return shared(scope_format(scope, "cases/%s/%s", kind, name));
}

TEST(models_give_opensims_answers) {
    enum { MODEL, COORDINATE, VALUE, ACTIVATION, MUSCLE, LENGTH, ARM, FORCE, TORQUE, MUSCLES, FIELDS };
    char *lines, *text = (char *)slurp(case_file("osim", "answers.csv"));
    strtok_r(text, "\n", &lines);
    int count = 0;
    for (char *line; (line = strtok_r(NULL, "\r\n", &lines)); count++) {
        const char *cells[FIELDS];
        double n[FIELDS];
        for (int i = 0; i < FIELDS; i++)
            n[i] = strtod(cells[i] = strsep(&line, ","), NULL);
        const char *body = case_file("osim", cells[MODEL]),
                   *option = scope_format(scope, "--activation %s", cells[ACTIVATION]);
        bool wraps = text_starts(cells[MODEL], "ellipsoid");
        assert_near(held(body, n[VALUE], option, "length", cells[MUSCLE]), n[LENGTH], wraps ? 1e-4 : 1e-6);
        assert_near(held(body, n[VALUE], option, scope_format(scope, "moment_arm_%s", cells[COORDINATE]),
                         cells[MUSCLE]),
                    n[ARM], wraps ? 2e-3 : 1e-5);
        assert_near(held(body, n[VALUE], option, "force", cells[MUSCLE]), n[FORCE], 0.01 + 1e-3 * n[FORCE]);
        assert_near(held(body, n[VALUE], option, "inverse_dynamics",
                         scope_format(scope, "%s_moment", cells[COORDINATE])),
                    n[TORQUE], 1e-3);
        assert_near(body_load(scope, body, NOWHERE)->muscle_names.count, n[MUSCLES], 0);
    }
    assert_between(count, 16, 100);
    assert_near(held(case_file("osim", "so_long_tendon.osim"), 0.3, "--no-passive", "activation", "m"), 0.102,
                1e-3);
    assert_near(held(case_file("osim", "so_bounded_reserve.osim"), 0.3, "--no-passive", "activation", "m"),
                0.050, 1e-3);
}

static double value_in(const char *body, const char *name, const char *coordinate, double *duration) {
    const Skeleton *skeleton = model_load(scope, body, NOWHERE)->skeleton;
    RecordedMotion motion = recorded_motion_of(
        scope, skeleton, table_read(scope, case_file("motions", name), NOWHERE), (MotionOptions){0});
    int dof = skeleton->dof_of[names_exact(&skeleton->body->coordinate_names, coordinate)];
    double largest = 0;
    for (int row = 0; row < motion.rows; row++)
        largest = fmax(largest, fabs(recorded_motion_row(&motion, row).q[dof]));
    *duration = motion.time[motion.rows - 1] - motion.time[0];
    return largest;
}

TEST(motions_have_their_true_units) {
    double duration;
    assert_near(value_in(shared("models/neck/neck.osim"), "neck_ik.mot", "pitch2", &duration), 0.4, 0.01);
    for (const char *const *name = WORDS("units_row.csv", "unit_in_name.csv", "excel_unicode.txt"); *name;
         name++) {
        assert_between(value_in("arm", *name, "elbow_flexion_r", &duration), 10 * DEGREE, 150 * DEGREE);
        assert_between(duration, 0.1, 2);
    }
    assert_int_equal(sinew("analyze %s %s -o out --lowpass 6", case_file("motions", "lever.osim"),
                           case_file("motions", "past_180.mot"))
                         .status,
                     0);
    const Table *torques = table_read(scope, "out/inverse_dynamics.sto", NOWHERE);
    for (int row = 0; row < torques->rows; row++)
        assert_between(table_at(torques, row, 0), -1, 1);
    assert_contains(
        sinew("analyze arm %s -o out", put("m.txt", "%s", slurp(case_file("motions", "keypoints.trc")))).err,
        "is a marker file");
}

TEST(a_plate_takes_only_its_own_columns) {
    const char *body = case_file("osim", "plain.osim"),
               *loads = scope_format(scope, "--loads %s", case_file("motions", "two_plates.xml"));
    assert_near(held(body, 0.3, "", "inverse_dynamics", "q_moment") -
                    held(body, 0.3, loads, "inverse_dynamics", "q_moment"),
                10, 1e-6);
}

TEST(keypoints_of_the_model_itself_leave_its_trunk_alone) {
    const char *model = slurp(shared("models/gait2392/gait2392.osim")), *set = strstr(model, "<MarkerSet");
    put("keypoints.osim", "%.*s<MarkerSet>%s%s", (int)(set - model), model,
        slurp(case_file("motions", "keypoint_markers.xml")), strstr(set, "</MarkerSet>"));
    assert_contains(
        sinew("scale keypoints.osim --markers %s -o scaled.yaml", case_file("motions", "keypoints.trc")).out,
        "trunk                1.0000 1.0000 1.0000  markers");
}

TEST(crowds_have_their_people_and_their_time) {
    const struct {
        const char *name;
        Hints hints;
        int people;
        double seconds;
    } cases[] = {{"frame_first.txt", {.unit = 1, .fps = 25}, 6, 7.6}, {"row_names.txt", {.unit = 1}, 2, 1.4}};
    for (int i = 0; i < COUNT(cases); i++) {
        const Sightings *seen = sightings_read(scope, case_file("crowds", cases[i].name), cases[i].hints);
        assert_int_equal(seen->people.count, cases[i].people);
        assert_near(seen->last - seen->first, cases[i].seconds, 1e-9);
    }
    assert_int_equal(sightings_read(scope, case_file("crowds", "bus_rider.xml"), (Hints){0})->people.count,
                     1);
    const Sightings *in_feet = sightings_read(scope, case_file("crowds", "feet.csv"), (Hints){0});
    assert_near(in_feet->start[0] * in_feet->unit, 30.48, 1e-9);
    assert_near(sightings_read(scope, case_file("crowds", "trailing_tabs.txt"), (Hints){0})->unit, 1, 0);
    assert_contains(sinew("crowd %s -o out", case_file("crowds", "error_cell.csv")).err, "error_cell.csv:");
}

RUN_TESTS(CASE(models_give_opensims_answers), CASE(motions_have_their_true_units),
          CASE(a_plate_takes_only_its_own_columns), CASE(keypoints_of_the_model_itself_leave_its_trunk_alone),
          CASE(crowds_have_their_people_and_their_time))
