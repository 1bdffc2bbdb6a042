// Motions, loads, EMG and markers, as people save them.
#include "tests/support/saving.h"
#include "tools/capture/external_loads.h"
#include "tools/capture/motion.h"
#include "tools/subject/measures.h"

static const char *const BODY =
    "format: 1\nbones:\n  arm: {mass: 2, inertia: [.02, .02, .02], joint: {lift: {axis: y, slides: true},\n"
    "    elbow: {axis: z, range: [0, 130]}, toe_in: {axis: y, range: [-90, 90]}}}\n";
enum { LIFT, ELBOW, TOE_IN };

static const Skeleton *skeleton(void) {
    return model_load(scope, put("b.yaml", "%s", BODY), NOWHERE)->skeleton;
}

static RecordedMotion motion(const char *text, MotionOptions options) {
    return recorded_motion_of(scope, skeleton(), table_read(scope, put("m.csv", "%s", text), NOWHERE),
                              options);
}

static double at(RecordedMotion trajectory, int row, int dof) {
    return recorded_motion_row(&trajectory, row).q[dof];
}

static void read_motion(Scope *in, const char *path) {
    recorded_motion_of(in, skeleton(), table_read(in, path, NOWHERE), (MotionOptions){0});
}

TEST(a_motion_saved_at_random_reads_the_same) {
    static const SavedColumn TIMES[] = {{"time", "s", 1},
                                        {"Time", "msec", 1e-3},
                                        {"t", "min", 60},
                                        {"TIME", "µs", 1e-6}},
                             LIFTS[] = {{"lift", "mm", 1e-3}, {"Lift", "ft", 0.3048}, {"lift", "in", 0.0254}},
                             ELBOWS[] = {
                                 {"elbow", "°", DEGREE}, {"ELBOW", "rad", 1}, {"elbow", "Degrees", DEGREE}};
    const Skeleton *body = skeleton();
    for (uint64_t round = 0; round < 300; round++) {
        Random random = random_stream(5, round);
        int time = random_below(&random, 3), lift = (time + 1) % 3, elbow = (time + 2) % 3;
        SavedColumn columns[3];
        columns[time] = TIMES[random_below(&random, COUNT(TIMES))];
        columns[lift] = LIFTS[random_below(&random, COUNT(LIFTS))];
        columns[elbow] = ELBOWS[random_below(&random, COUNT(ELBOWS))];
        double values[4][3];
        for (int row = 0; row < COUNT(values); row++) {
            values[row][time] = 0.25 * row;
            values[row][lift] = random_between(&random, -1, 1);
            values[row][elbow] = random_between(&random, 0, 2);
        }
        RecordedMotion read = recorded_motion_of(
            scope, body, table_read(scope, save_at_random(&random, columns, 3, *values, 4), NOWHERE),
            (MotionOptions){0});
        assert_int_equal(read.rows, 4);
        for (int row = 0; row < read.rows; row++) {
            assert_near(read.time[row], values[row][time], 1e-7);
            assert_near(at(read, row, LIFT), values[row][lift], 1e-7);
            assert_near(at(read, row, ELBOW), values[row][elbow], 1e-7);
        }
    }
}

TEST(other_forms_give_the_same_motion) {
    for (const char *const *text =
             WORDS("msec,elbow\n0,20\n500,45\n", "# time elbow\n# time is by the clock\n0 20\n0.5 45\n",
                   "time elbow\n1 0 20\n2 0.5 45\n", "  time  elbow\n0  0.0  20\n1  0.5  45\n",
                   "time..s.,elbow..deg.\n0,20\n0.5,45\n", "\"time\n(s)\",\"elbow\n(deg)\"\n0,20\n0.5,45\n",
                   "time,elbow (deg/s),elbow (deg)\n0,3,20\n0.5,3,45\n",
                   "time,elbow\ns,deg\n0,20\ntime,elbow\ns,deg\n0.5,45\n",
                   "inDegrees=no\nendheader\ntime\telbow [deg]\n0\t20\n0.5\t45\n",
                   "% time elbow\n% ms deg\n0 20\n500 45\n",
                   "name t\nrange 0 1\nendheader\ntime\telbow\n0\t20\n0.5\t45\n",
                   "#,time,elbow\n1,0,20\n2,0.5,45\n",
                   "time,elbow in degrees,note\n0,20,\"a, \"\"b\"\"\"\n0.5,\u00a045,5\" tall\n");
         *text; text++) {
        RecordedMotion read = motion(*text, (MotionOptions){0});
        assert_int_equal(read.rows, 2);
        assert_near(read.time[1], 0.5, 1e-12);
        assert_near(at(read, 1, ELBOW), 45 * DEGREE, 1e-12);
    }
    put_encoded("m.csv", "Trial “3” – elbow\ntime;elbow (°)\n0;0,5\n", "CP1252");
    assert_near(
        at(recorded_motion_of(scope, skeleton(), table_read(scope, "m.csv", NOWHERE), (MotionOptions){0}), 0,
           ELBOW),
        0.5 * DEGREE, 1e-12);
}

TEST(a_long_file_is_decoded_across_its_chunks) {
    enum { ROWS = 60000 };
    char *text = NEW(scope, char, 40 * ROWS), *end = stpcpy(text, "\ufefftime,elbow,note\r\n");
    for (int row = 0; row < ROWS; row++)
        end += sprintf(end, "%d,\u2212%d,€€😀😀\r\n", row, row);
    for (const char *const *encoding = WORDS("UTF-8", "UTF-16LE"); *encoding; encoding++) {
        const Table *table = table_read(scope, put_encoded("m.csv", text, *encoding), NOWHERE);
        assert_int_equal(table->rows, ROWS);
        assert_int_equal(table->lines[ROWS - 1], ROWS + 1);
        for (int row = 0; row < ROWS; row++)
            assert_near(table_at(table, row, 0), -row, 0);
    }
}

TEST(each_column_has_its_own_unit_unless_the_user_says) {
    const char *text = "inDegrees=yes\ntime,elbow (rad),toe_in,lift_cm\n0,1,30,5\n";
    RecordedMotion read = motion(text, (MotionOptions){0});
    assert_near(at(read, 0, ELBOW), 1, 1e-12);
    assert_near(at(read, 0, TOE_IN), 30 * DEGREE, 1e-12);
    assert_near(at(read, 0, LIFT), 0.05, 1e-12);
    assert_string_equal(take_notes(), "");
    assert_near(at(motion("Time,Toe in (deg)\n0,30\n", (MotionOptions){0}), 0, TOE_IN), 30 * DEGREE, 1e-12);
    assert_near(at(motion(text, (MotionOptions){.angles = ANGLES_DEGREES}), 0, ELBOW), DEGREE, 1e-12);
    assert_contains(take_notes(), "'elbow (rad)' is in 'rad', but is read as degrees");
}

TEST(what_cannot_be_read_rightly_is_refused_by_its_cause) {
    static const char *const CASES[][2] = {
        {"time,elbow (mm)\n0,20\n", "m.csv:1: the column 'elbow (mm)' is in 'mm'"},
        {"time,elbow\ns,gon\n0,20\n", "'gon'"},
        {"time,elbow (deg)\ns,rad\n0,20\n", "'deg' and also in 'rad'"},
        {"time (% cycle),elbow\n0,20\n", "one unit of time"},
        {"time,elbow\n0,20%\n", "is in '%'"},
        {"time lift elbow\ns deg\n0 0 20\n", "m.csv:2: there are 2 units for 3 columns"},
        {"time,elbow\n0,20\n#DIV/0!,30\n", "m.csv:3: the time '#DIV/0!'"},
        {"time\telbow\n####\t20\n1\t30\n", "m.csv:2: the time '####'"},
        {"time,elbow\nabout 0,20\n1,30\n", "m.csv:2: the time 'about 0'"},
        {"time,elbow\n0,#WERT!\n", "m.csv:2: the cell in column 'elbow' is '#WERT!'"},
        {"time,elbow\n1,20,5\n2,30,5\n", "decimal commas"},
        {"time,elbow (deg)\n0,20\ntime,elbow (rad)\n1,1\n", "m.csv:3"},
        {"time,elbow\n0,\"20\n1,30\n", "m.csv:2: a quote"},
        {"PathFileType\t4\nFrame#\tTime\tA\n1\t0\t1\t2\t3\n", "marker file"},
        {"Frame#\tTime\tA\t\t\tB\n1\t0\t1\t2\t3\t4\t5\t6\n", "marker file"},
        {"Frame# Time A\nX1 Y1 Z1\n1 0 1 2 3\n", "marker file"},
        {"", "empty"}};
    for (int i = 0; i < COUNT(CASES); i++)
        assert_contains(refusal(read_motion, put("m.csv", "%s", CASES[i][0])), CASES[i][1]);
}

TEST(a_steady_turn_is_steady_however_it_wraps) {
    for (uint64_t round = 0; round < 50; round++) {
        Random random = random_stream(6, round);
        double speed = random_between(&random, 20, 80) * (round % 2 ? 1 : -1),
               middle = round % 4 < 2 ? 0 : 180, interval = round % 3 ? 0.01 : 1;
        const char *text = "time,elbow (deg)\n";
        for (int row = 0; row < 20; row++)
            text = scope_format(scope, "%s%g,%.9f\n", text, row * interval,
                                middle + remainder(speed * row - middle, 360));
        RecordedMotion read = motion(text, (MotionOptions){0});
        for (int row = 0; row < read.rows; row++)
            assert_near(recorded_motion_row(&read, row).speed[ELBOW], speed * DEGREE / interval, 1e-5);
        assert_contains(take_notes(), "'elbow' wraps");
    }
}

TEST(only_true_wraps_are_taken_out) {
    const char *wraps = "time,toe_in (deg)\n0,358\n0.01,359\n0.02,1\n";
    assert_near(at(motion(wraps, (MotionOptions){0}), 0, TOE_IN), -2 * DEGREE, 1e-12);
    assert_near(at(motion(wraps, (MotionOptions){.held = true}), 0, TOE_IN), 358 * DEGREE, 1e-12);
    assert_near(at(motion("time,toe_in (deg)\n0,0\n1,-150\n2,150\n3,0\n", (MotionOptions){0}), 2, TOE_IN),
                150 * DEGREE, 1e-12);
    assert_near(at(motion("time,lift\n0,3.1\n0.01,-3.1\n", (MotionOptions){0}), 1, LIFT), -3.1, 1e-12);
    take_notes();
    assert_near(at(motion("time,toe_in (deg)\n0,170\n2,-170\n", (MotionOptions){0}), 1, TOE_IN),
                -170 * DEGREE, 1e-12);
    assert_contains(take_notes(), "m.csv:3: warning: 'toe_in' jumps by 340°");
}

static const ExternalLoads *load(Scope *in, const char *table) {
    put("loads.xml",
        "<ExternalLoads><objects><ExternalForce><applied_to_body>arm</applied_to_body><force_identifier>F1"
        "</force_identifier><point_identifier>p</point_identifier><torque_identifier>M</torque_identifier>"
        "</ExternalForce></objects><datafile>%s</datafile></ExternalLoads>",
        table);
    return external_loads_read(in, skeleton()->body, "loads.xml", 0, 1);
}

static void read_loads(Scope *in, const char *table) {
    load(in, table);
}

// At 0.5 s the force is 10 N along x, at y = 2 m, with a torque of 3 N·m about z.
TEST(loads_read_alike_however_they_are_saved) {
    const Skeleton *body = skeleton();
    Pose *pose = pose_create(scope, body);
    for (int b = 0; b < body->bone_count; b++)
        pose->frames[b] = body->rest_frames[b];
    for (const char *const *text = WORDS(
             "time,F10_x,F10_y,F10_z,F1_x,F1_y,F1_z,px,py,pz,Mx,My,Mz\n0,50,0,0,10,0,0,0,2,0,0,0,3\n",
             "time,F1[0],F1[1],F1[2],p (y),p (x),p (z),M/x,M/y,M/z\n0,10,0,0,2,0,0,0,0,3\n",
             "time,F1_z,F1_y,F1_x,F1_total,p3,p1,p2,Mz,Mx,My\n0,0,0,10,10,0,0,2,3,0,0\n",
             "t,F1x,F1y,F1z,px,py,pz,Mx,My,Mz\nms,kN,,,mm,cm,m,Nm,Nm,N·mm\n0,.01,0,0,0,200,0,0,0,3e3\n",
             "t,F1x,F1y,F1z,px,py,pz,Mx,My,Mz\ns,N,,,mm,,,N.mm\n0,10,0,0,0,2000,0,0,0,3000\n",
             "time,F1x (N),F1y (N),F1z (N),px_mm,py_mm,pz_mm,Mx,My,Mz [N m]\n0,10,0,0,0,2000,0,0,0,3\n",
             "time,F1x,F1y,F1z,px,py,pz,Mx,My,Mz\n0,0,0,0,NaN,NaN,NaN,NaN,NaN,NaN\n1,20,0,0,0,2,0,0,0,6\n",
             "time,F1x,F1y,F1z,px,py,pz,Mx,My,Mz\n0,20,0,0,0,2,0,0,0,6\n1,0,0,0,#DIV/0!,0,,,,\n");
         *text; text++) {
        Spatial wrenches[2] = {0};
        external_loads_apply(load(scope, put("f.csv", "%s", *text)), pose, 0.5, wrenches);
        assert_near(vec_distance(wrenches[1].linear, vec3(10, 0, 0)), 0, 1e-9);
        assert_near(vec_distance(wrenches[1].angular, vec3(0, 0, 3 - 20)), 0, 1e-9);
    }
    static const char *const CASES[][2] = {
        {"time,F1x,F1y,F1z,px,py,pz,Mx,My,Mz\n0,0,0,0,,,,0,0,0\n1,0,5,0,NaN,0,0,0,0,0\n",
         "f.csv:3: 'px' is not a number"},
        {"time,F1x,F1y,F1z,px,py,pz,Mx,My,Mz\n0,NaN,0,0,0,0,0,0,0,0\n", "f.csv:2"},
        {"time,F10x,F10y,F10z,px,py,pz,Mx,My,Mz\n0,1,0,0,0,0,0,0,0,0\n", "exactly three"},
        {"time,F1x,F1y,F1z,F1x,F1y,F1z\n0,1,0,0,2,0,0\n", "exactly three"},
        {"time,F1x (BW),F1y,F1z\n0,1,0,0\n", "one unit of force"}};
    for (int i = 0; i < COUNT(CASES); i++)
        assert_contains(refusal(read_loads, put("f.csv", "%s", CASES[i][0])), CASES[i][1]);
}

TEST(emg_takes_its_unit_from_each_column) {
    for (const char *const *text = WORDS("time,brachialis_r,triceps\nms,%,%MVC\n0,1.5,0.5\n",
                                         "time,brachialis_r (%),triceps (fraction)\n0,1.5,0.005\n",
                                         "time,brachialis_r [%],triceps (R)\n0,1.5,0.5%\n",
                                         "time,brachialis_r,triceps (a.u.)\ns,-,-\n0,0.015,0.005\n");
         *text; text++) {
        const Run *run = play("body: arm\nduration: 0.01\nexcitations: %s", put("e.csv", "%s", *text));
        const Names *muscles = &run->actors->script->model->body->muscle_names;
        float *levels = NEW(scope, float, muscles->count);
        excitations_at(run->actors->script->excitations, 0, muscles->count, levels);
        assert_near(levels[names_find(muscles, "brachialis_r")], 0.015, 1e-7);
        assert_near(levels[names_find(muscles, "triceps_long_r")], 0.005, 1e-7);
    }
    static const char *const CASES[][2] = {{"time,brachialis_r\ns,µV\n0,0.5\n", "voltage"},
                                           {"time,biceps (µV)\n0,0.5\n", "voltage"},
                                           {"time,biceps (N)\n0,0.5\n", "is in 'N'"}};
    put("s.yaml", "format: 1\nbody: arm\nduration: 0.01\nexcitations: e.csv\n");
    for (int i = 0; i < COUNT(CASES); i++) {
        put_encoded("e.csv", CASES[i][0], "ISO-8859-1");
        Result result = sinew("run s.yaml -o out");
        assert_int_equal(result.status, 2);
        assert_contains(result.err, CASES[i][1]);
    }
}

static double measure(const char *path, SegmentKind segment) {
    Build build = build_find(scope, model_load(scope, "human", NOWHERE)->skeleton);
    Trial trial = trial_read(scope, path, NOWHERE);
    double factors[SEGMENT_KINDS];
    measure_segments(scope, &trial, &build, USUAL_PERSON.height, factors);
    return factors[segment];
}

TEST(shoulder_width_does_not_scale_the_trunk) {
    for (int width = 150; width <= 250; width += 100) {
        put("m.trc",
            "mm\nFrame# Time RHip LHip RShoulder LShoulder\n1 0 0 900 90 0 900 -90 0 1415 %d 0 1415 %d\n",
            width, -width);
        assert_near(measure("m.trc", SEGMENT_TRUNK), 1, 1e-3);
    }
    put("m.trc", "mm\nFrame# Time RSHO LSHO RELB\n1 0 0 1465 150 0 1465 -150 0 1120 150\n");
    assert_near(measure("m.trc", SEGMENT_TRUNK), 0, 0);
}

// The pelvis is 0.3048 m wide.
TEST(markers_take_any_unit_and_encoding) {
    for (const char *const *text =
             WORDS("\ufeffDataRate\tUnits\n60\tin\nFrame#"
                   "\tTime\tRASI\t\t\tLASI\n\t\tX1\tY1\tZ1\tX2\tY2\tZ2\n1\t0\t0\t40\t6\t0\t40\t-6\n",
                   "\ufeffFrame#,Time,RASI (ft),,,LASI (in),,\n1,0,0,3,0.5,0,36,-6\n",
                   "\ufeffFrame#;Time;RASI;;;LASI\n;s;cm;cm;cm;cm;cm;cm\n1;0;0;90;15,24;0;90;-15,24\n");
         *text; text++) {
        assert_near(measure(put_encoded("m.trc", *text, "UTF-16LE"), SEGMENT_PELVIS), 0.3048 / 0.256, 1e-9);
        assert_string_equal(take_notes(), "");
    }
    trial_read(scope, put("m.trc", "Frame#\tTime\tA\n1\t#REF!\t1\t2\t3\n2\t0.1\t#N/A\t2\t3\n"), NOWHERE);
    const char *notes = take_notes();
    assert_contains(notes, "m.trc:2: rows whose time is not a number");
    assert_contains(notes, "m.trc:3: a spreadsheet's errors");
}

RUN_TESTS(CASE(a_motion_saved_at_random_reads_the_same), CASE(other_forms_give_the_same_motion),
          CASE(a_long_file_is_decoded_across_its_chunks),
          CASE(each_column_has_its_own_unit_unless_the_user_says),
          CASE(what_cannot_be_read_rightly_is_refused_by_its_cause),
          CASE(a_steady_turn_is_steady_however_it_wraps), CASE(only_true_wraps_are_taken_out),
          CASE(loads_read_alike_however_they_are_saved), CASE(emg_takes_its_unit_from_each_column),
          CASE(shoulder_width_does_not_scale_the_trunk), CASE(markers_take_any_unit_and_encoding))
