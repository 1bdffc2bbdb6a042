#include "tests/support/support.h"
#include "tools/capture/motion.h"

#include <locale.h>

static const char *const HINGE =
    "format: 1\nbones:\n  arm: {mass: 2, centre_of_mass: [0, -.2, 0], inertia: [.02, .02, .02],\n"
    "    joint: {elbow: {axis: z, range: [0, 130]}, twist: {axis: y, range: [-90, 90], rest: 10}}}\n"
    "muscles:\n  m: {force: 900, fibre_length: .2, path: [[ground, .04, .2, 0], [arm, .03, -.05, 0]]}\n";

static const Table *result(const char *name) {
    return table_read(scope, path_join(scope, "out", name), NOWHERE);
}

static double worst_rms(const Table *ours, const Table *theirs) {
    double worst = 0;
    assert_int_equal(ours->rows, theirs->rows);
    for (int c = 0; c < theirs->columns; c++) {
        int column = table_column(scope, ours, theirs->names[c], WORDS("value"));
        double sum = 0;
        assert_true(column >= 0);
        for (int row = 0; row < ours->rows; row++)
            sum += square(table_at(ours, row, column) - table_at(theirs, row, c));
        worst = fmax(worst, sqrt(sum / ours->rows));
    }
    return worst;
}

TEST(elbow_flexion_matches_opensim) {
    Result run = sinew("analyze %s %s -o out --lowpass 6 --no-passive", shared("models/arm26/arm26.osim"),
                       shared("motions/arm26_elbow_flexion.mot"));
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "read as degrees");
    double torque =
        worst_rms(result("inverse_dynamics.sto"),
                  table_read(scope, shared("reference/arm26/elbow_flexion_inverse_dynamics.sto"), NOWHERE));
    double activation =
        worst_rms(result("activation.sto"),
                  table_read(scope, shared("reference/arm26/elbow_flexion_activation.sto"), NOWHERE));
    print_message("elbow flexion: torque %.4f N m, activation %.4f RMS in the worst column\n", torque,
                  activation);
    assert_between(torque, 0, 0.05);
    assert_between(activation, 0, 0.02);
    assert_true(file_exists("out/moment_arm_r_elbow_flex.sto") && file_exists("out/index.html"));
}

TEST(awkward_motions_read_like_the_good_one) {
    const char *arm = shared("models/arm26/arm26.osim");
    const Skeleton *skeleton = model_load(scope, arm, NOWHERE)->skeleton;
    for (const char *const *name =
             WORDS("good.mot", "comma.mot", "comma_values.mot", "crlf.mot", "no_counts.sto",
                   "no_indegrees.mot", "no_indegrees.sto", "nrows_large.mot", "nrows_small.mot",
                   "simm_header.mot", "spaces.mot", "trailing_tab.mot");
         *name; name++) {
        RecordedMotion motion = recorded_motion_of(
            scope, skeleton, table_read(scope, path_join(scope, shared("motions/awkward"), *name), NOWHERE),
            (MotionOptions){0});
        assert_int_equal(motion.rows, 3);
        assert_near(recorded_motion_row(&motion, 1).q[1], 45.5 * DEGREE, 1e-12);
    }
    assert_contains(sinew("analyze %s %s -o out", arm, shared("motions/awkward/nrows_large.mot")).err,
                    "says 5 rows");
    assert_contains(sinew("analyze %s %s -o out", arm, shared("motions/awkward/blank_cell.mot")).err,
                    "blank_cell.mot:9");
    assert_contains(sinew("analyze %s %s -o out", arm, shared("motions/awkward/dup_time.mot")).err,
                    "dup_time.mot:10");
}

TEST(tables_read_as_people_save_them) {
    const Skeleton *skeleton = model_load(scope, put("b.yaml", "%s", HINGE), NOWHERE)->skeleton;
    for (const char *const *text =
             WORDS("time,elbow\n0,10.5\n0.5,45.5",
                   "\xef\xbb\xbfTrial 3\r\n\r\nTime (s);ELBOW;note\r\n0;10,5;a\r\n;;\r\n0,5;45,5;\r\n",
                   "\"frame\",\"time\",\"elbow\"\n1,\"0\",\"10,5\"\n2,\"0,5\",\"45,5\"\n",
                   "Time, trial 3\ntime,elbow\ns,deg\n0,10.5\n# at 2, a pause\n0.5,45.5",
                   "# time elbow\n0 10.5\n0.5 45.5", "time_ms elbow\r0 10.5\r500 4.55e1\r",
                   "time\t/jointset/j/elbow/speed\t/jointset/j/elbow/value\n0\t1\t10.5\n0.5\tNaN\t45.5\n");
         *text; text++) {
        RecordedMotion motion = recorded_motion_of(
            scope, skeleton, table_read(scope, put("m.csv", "%s", *text), NOWHERE), (MotionOptions){0});
        assert_int_equal(motion.rows, 2);
        assert_near(motion.time[1], 0.5, 1e-12);
        assert_near(recorded_motion_row(&motion, 1).q[0], 45.5 * DEGREE, 1e-12);
        assert_near(recorded_motion_row(&motion, 1).q[1], 10 * DEGREE, 1e-12);
    }
}

TEST(a_decimal_comma_locale_changes_nothing) {
    const char *make = "localedef -i de_DE -f UTF-8 ./de";
    assert_int_equal(system(make), 0); // NOLINT(cert-env33-c): a fixed command
    setenv("LOCPATH", ".", 1);
    uint64_t hash = model_load(scope, SOURCE_DIR "/tests/body/joints.osim", NOWHERE)->hash;
    assert_non_null(setlocale(LC_NUMERIC, "de"));
    unsetenv("LOCPATH");
    const Model *neck = model_load(scope, "neck", NOWHERE);
    const Controller *controller =
        controller_load(scope, neck, controller_bundled(scope, neck), "neck", NOWHERE);
    bool same = model_load(scope, SOURCE_DIR "/tests/body/joints.osim", NOWHERE)->hash == hash;
    double value = table_at(table_read(scope, put("m.csv", "time,x\n0,1.5\n"), NOWHERE), 0, 0);
    const char *text = scope_format(scope, "%g", 0.5);
    setlocale(LC_NUMERIC, "C");
    assert_true(same && value == 1.5 && controller->region_count == 1);
    assert_string_equal(text, "0.5");
}

TEST(doubtful_tables_are_refused) {
    static const char *const CASES[][2] = {
        {"time,elbow\n0,0.5\n1,1.2", "--angles"},
        {"time,knee\n0,50", "The table has: knee\n  The body has: elbow, twist"},
        {"time,elbow\n0,10,5", "m.csv:2"},
        {"time;elbow\n0;1,250", "thousands"},
        {"time,elbow,Elbow,elbow\n0,50,50,50", "both give"},
        {"time,elbow\n#N/A,20\n1,30\n2,40", "m.csv:2"},
        {"1,2\n3,4", "column names"}};
    put("b.yaml", "%s", HINGE);
    for (int i = 0; i < COUNT(CASES); i++) {
        Result refused = sinew("analyze b.yaml %s -o out", put("m.csv", "%s", CASES[i][0]));
        assert_int_equal(refused.status, 2);
        assert_contains(refused.err, CASES[i][1]);
    }
}

TEST(the_filter_halves_its_cutoff_and_does_not_lag) {
    enum { ROWS = 801 };
    double time[ROWS], values[ROWS];
    for (int i = 0; i < ROWS; i++) {
        time[i] = i * 0.005 + 0.001 * (i % 2);
        values[i] = 3 * time[i] + sin(2 * M_PI * 6 * time[i]) + sin(2 * M_PI * 30 * time[i]);
    }
    lowpass(scope, time, values, ROWS, 6);
    for (int i = 0; i < ROWS; i++)
        assert_near(values[i], 3 * time[i] + 0.5 * sin(2 * M_PI * 6 * time[i]), 0.01);
}

TEST(an_external_load_adds_its_moment) {
    put("grf.mot",
        "time\tf_vx\tf_vy\tf_vz\tf_px\tf_py\tf_pz\tt_x\tt_y\tt_z\n0\t0\t-50\t0\t0\t-0.3\t0\t0\t0\t2\n");
    put("loads.xml",
        "<OpenSimDocument><ExternalLoads><objects><ExternalForce><applied_to_body>arm</applied_to_body>"
        "<point_expressed_in_body>arm</point_expressed_in_body><force_identifier>f_v</force_identifier>"
        "<point_identifier>f_p</point_identifier><torque_identifier>t_</torque_identifier></ExternalForce>"
        "</objects><datafile>C:\\lab\\grf.mot</datafile></ExternalLoads></OpenSimDocument>");
    assert_int_equal(sinew("analyze %s %s -o out --static --loads loads.xml", put("b.yaml", "%s", HINGE),
                           put("m.csv", "time,elbow\n0,90\n"))
                         .status,
                     0);
    assert_near(table_at(result("inverse_dynamics.sto"), 0, 0), 2 * 9.80665 * 0.2 + 50 * 0.3 - 2, 1e-6);
    assert_near(table_at(result("force.sto"), 0, 0) * table_at(result("moment_arm_elbow.sto"), 0, 0) +
                    table_at(result("reserve.sto"), 0, 0),
                table_at(result("inverse_dynamics.sto"), 0, 0), 1e-4);
}

static void assert_same_physics(const Model *a, const Model *b) {
    Statics *both[] = {statics_create(scope, a->musculature, 0), statics_create(scope, b->musculature, 0)};
    int dofs = a->skeleton->dof_count;
    assert_int_equal(b->skeleton->dof_count, dofs);
    double *q = NEW(scope, double, dofs), *speed = NEW(scope, double, dofs);
    Random random = {10};
    random_pose(a->skeleton, &random, 0.4, q);
    random_pose(a->skeleton, &random, 0.2, speed);
    for (int i = 0; i < 2; i++) {
        statics_pose(both[i], q, speed, speed);
        statics_evaluate(both[i]);
    }
    for (int m = 0; m < a->musculature->muscle_count; m++)
        assert_near(both[1]->lengths[m], both[0]->lengths[m], 1e-9);
    for (int d = 0; d < dofs; d++)
        assert_near(both[1]->reserves[d], both[0]->reserves[d], 1e-4 * (1 + fabs(both[0]->reserves[d])));
}

static void round_trip(const char *body) {
    for (const char *const *copy = WORDS("copy.yaml", "copy.osim"); *copy; copy++) {
        Result exported = sinew("export %s -o %s", body, *copy);
        assert_contains(exported.err, "Wrote");
        assert_same_physics(model_load(scope, body, NOWHERE), model_load(scope, *copy, NOWHERE));
    }
}

TEST(the_bundled_neck_survives_export) {
    round_trip("neck");
    assert_true(model_load(scope, "copy.yaml", NOWHERE)->hash == model_load(scope, "neck", NOWHERE)->hash);
    assert_contains(sinew("export copy.yaml -o ./copy.yaml").err, "an input of the command");
}

TEST(published_models_survive_export) {
    for (const char *const *name = WORDS("neck", "arm26", "gait2392", "rajagopal"); *name; name++)
        round_trip(shared(scope_format(scope, "models/%s/%s.osim", *name, *name)));
    assert_contains(sinew("export %s -o arm.xml", shared("models/arm26/arm26.osim")).err,
                    "'TRIlong' as MJCF");
    assert_false(file_exists("arm.xml"));
}

RUN_TESTS(CASE(elbow_flexion_matches_opensim), CASE(awkward_motions_read_like_the_good_one),
          CASE(tables_read_as_people_save_them), CASE(doubtful_tables_are_refused),
          CASE(a_decimal_comma_locale_changes_nothing), CASE(the_filter_halves_its_cutoff_and_does_not_lag),
          CASE(an_external_load_adds_its_moment), CASE(the_bundled_neck_survives_export),
          CASE(published_models_survive_export))
