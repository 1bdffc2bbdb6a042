// Tables of trajectories, as people save them.
#include "base/clock.h"
#include "tests/support/saving.h"
#include "tools/crowd/sightings.h"

typedef struct {
    const char *person;
    double time; // s
    double x;    // m
    double y;    // m
} Seen;

// Requires the file to hold these and no more, in this order.
static void check(const char *path, Hints hints, const Seen *expected, int count) {
    Scope *scratch = scope_child(scope);
    Sightings *sightings = sightings_read(scratch, path, hints);
    assert_int_equal(sightings->count, count);
    double unit = sightings->unit > 0 ? sightings->unit : 1;
    sqlite3_stmt *rows = sightings_prepare(sightings, "SELECT person, time, x, y FROM seen ORDER BY rowid");
    for (; sightings_step(sightings, rows); expected++) {
        assert_string_equal(sightings->people.names[sqlite3_column_int(rows, 0)], expected->person);
        assert_near(sqlite3_column_double(rows, 1), expected->time, 1e-6);
        assert_near(sqlite3_column_double(rows, 2) * unit, expected->x, 1e-6);
        assert_near(sqlite3_column_double(rows, 3) * unit, expected->y, 1e-6);
    }
    scope_destroy(scratch);
}

TEST(a_crowd_saved_at_random_reads_the_same) {
    static const SavedColumn CHOICES[4][3] = {{{"id", NULL, 1}, {"Agent", NULL, 1}, {"PersID", NULL, 1}},
                                              {{"time", "ms", 1e-3}, {"t", "min", 60}, {"step", "s", 1}},
                                              {{"x", "ft", 0.3048}, {"pos_x", "cm", 0.01}, {"X", "m", 1}},
                                              {{"y", "in", 0.0254}, {"pos_y", "mm", 1e-3}, {"Y", "m", 1}}};
    for (uint64_t round = 0; round < 300; round++) {
        Random random = random_stream(7, round);
        int first = random_below(&random, 4);
        SavedColumn columns[4];
        Seen seen[6];
        double values[COUNT(seen)][4];
        for (int c = 0; c < 4; c++)
            columns[(first + c) % 4] = CHOICES[c][random_below(&random, 3)];
        for (int row = 0; row < COUNT(seen); row++) {
            seen[row] = (Seen){row % 2 ? "8" : "7", 0.25 * (row - row % 2), random_between(&random, -9, 9),
                               random_between(&random, -9, 9)};
            for (int c = 0; c < 4; c++)
                values[row][(first + c) % 4] =
                    (double[]){7 + row % 2, seen[row].time, seen[row].x, seen[row].y}[c];
        }
        check(save_at_random(&random, columns, 4, *values, COUNT(seen)), (Hints){0}, seen, COUNT(seen));
    }
}

TEST(other_forms_give_the_same_walk) {
    static const struct {
        const char *text;
        Hints hints;
    } FORMS[] = {
        {"$VISION\n* Date: 1.1.2020 10:00\n*\n* No;SimSec;CoordCentX;CoordCentY\n*\n"
         "$PEDESTRIAN:NO;SIMSEC;COORDCENTX;COORDCENTY\n7;1;1.5;0.5\n7;2;1.5;1.7\n",
         {.fps = 25}},
        {"$VISION\n$PEDESTRIAN:SIMSEC;NO;COORDCENT\n1.00;7;1.5 0.5 0.0\n2.00;7;1.5 1.7 0.0\n", {.unit = 0}},
        {"# framerate: 5 fps\t\t\t\n# id frame x/cm y/cm "
         "z/cm\t\t\t\n7\t5\t150\t50\t176\n7\t10\t150\t170\t176\n",
         {.unit = 0}},
        {"#\tid\ttime\tx\ty\n7\t1\t1.5\t0.5\n7\t2\t1.5\t1.7\n", {.unit = 0}},
        {"# id time x y\n7, 1, 1.5, 0.5\n7, 2, 1.5, 1.7\n", {.unit = 0}},
        {"time id x y\n\"1\" 1 7 1.5 0.5\n\"1\" 2 7 1.5 1.7\n", {.unit = 0}},
        {"time id x y\n4 1 7 1.5 0.5\n2 2 7 1.5 1.7\n", {.unit = 0}},
        {"time id x y\n1 7 1.5 0.5 1.8\n2 7 1.5 1.7 1.8\n", {.unit = 0}},
        {"No,id,time,x,y\n1,7,1,1.5,0.5\nNo,id,time,x,y\n2,7,2,1.5,1.7\nTotal,,3,3,2.2\n", {.unit = 0}},
        {"id,time (frames),x,y\n7,5,1.5,0.5\n7,10,1.5,1.7\n", {.unit = 1, .fps = 5}},
        {"5 7 1.5 0.5\n10 7 1.5 1.7\n15 7 ? ?\n", {.unit = 1, .fps = 5}},
        {"5 7 1.5 0 0.5\n10 7 1.5 0 1.7\n", {1, 5, "frame,id,x,z,y"}},
        {"1000 7 150 50\n2000 7 150 170\n", {.columns = "time_ms,id,x/cm,y/cm"}},
        {"Wer;Zeit (ms);Art;Ost (cm);Nord (cm)\n7;1000;a;150;50\n7;2000;b;150;170\n",
         {.columns = "id,time,-,x,y"}},
        {"id,time,x (px),y (px)\n7,1,150,50\n7,2,150,170\n", {.unit = 0.01}},
        {"<a><timestep time='1'><vehicle x='9' y='9'/><person id='a' x='9' y='9'/><person id='b' x='9' "
         "y='9'/>"
         "<person id='7' x='1.5' y='0.5'/><vehicle x='1.5' y='1.7'/></timestep>"
         "<timestep time='2'><person id='7' x='1.5' y='1.7'/></timestep></a>",
         {.unit = 0}}};
    for (int i = 0; i < COUNT(FORMS); i++)
        check(put("walk.txt", "%s", FORMS[i].text), FORMS[i].hints,
              (Seen[]){{"7", 1, 1.5, 0.5}, {"7", 2, 1.5, 1.7}}, 2);
}

// People come and go at random in a square of 15 m, and are listed by person or by frame.
TEST(the_rows_tell_frames_from_ids) {
    enum { MOST = 30, SIGHTINGS = 12 };
    for (uint64_t round = 0; round < 80; round++) {
        Random random = random_stream(8, round);
        int people = 1 + random_below(&random, MOST), stride = round % 3 ? 10 : 1, count = 0;
        Seen seen[MOST * SIGHTINGS];
        FILE *out = fopen("walk.txt", "w");
        for (int person = 1; person <= people; person++) {
            double x = random_between(&random, 0, 15), y = random_between(&random, 0, 15),
                   heading = random_between(&random, 0, 7);
            for (int i = 0, start = random_below(&random, 20); i < SIGHTINGS; i++) {
                int frame = (start + i) * stride;
                double way = 1.3 * i * stride / 25;
                Seen *one = &seen[count++];
                *one = (Seen){scope_format(scope, "%d", person), frame / 25.0, x + way * cos(heading),
                              y + way * sin(heading)};
                fprintf(out, "%d.0\t%d.0\t%.7f\t%.7f\n", round % 2 ? frame : person,
                        round % 2 ? person : frame, one->x, one->y);
            }
        }
        fclose(out);
        check("walk.txt", (Hints){.unit = 1, .fps = 25}, seen, count);
    }
}

TEST(what_the_file_leaves_open_is_asked_for) {
    static const char *const CASES[][3] = {
        {"1 1 0 0\n1 2 1 0\n2 1 0 1\n2 2 1 1\n", "--unit m --fps 1", "--columns frame,id,x,y"},
        {"1 0.0 0 0\n1 0.5 0.6 0\n", "--unit m --fps 25",
         "walk.txt:2: '0.5' is no id and no frame; if it is a time, add --columns id,time,x,y"},
        {"id,frame,x,y\n1,0,0,0\n1,0.5,0.6,0\n", "--unit m --fps 25", "walk.txt:3: the frame '0.5'"},
        {"Wer;Zeit;Ost;Nord\n1;0;0;0\n1;1;1;0\n", "--unit m --fps 25", "--columns"},
        {"id,SIMSEC,x,y\n1,0,0,0\n", "--unit m --fps 25 --columns id,frame,x,y", "holds no frames"},
        {"0 1 0 0 5 1\n10 1 0.5 0 5.1 1\n", "--unit m --fps 25", "--columns frame,id,x,z,y"},
        {"NaN 1 0 0\n10 1 0.5 0\n20 1 1 0\n", "--unit m --fps 25", "walk.txt:1: 'NaN'"},
        {"# id time x y\n1\t0\t1 200,5\t0\n", "--unit mm", "walk.txt:2: '1 200,5'"},
        {"1 0 0 0\n", "--columns frame,x,y", "--columns has no id"},
        {"time,id,x,y\n#DIV/0!,1,0,0\n1,1,1,0\n", "", "walk.txt:2: '#DIV/0!'"},
        {"id,time,x,y\n1,0,0,0\n#REF!,1,1,0\n", "", "walk.txt:3: the id '#REF!'"},
        {"id,time,x,y\n1,0,0,5,0,5\n", "", "decimal commas"},
        {"id time x y z\n1 0 0 0 2\n1 1 0 2\n", "", "walk.txt:3: the row has 4 of 5 values"},
        {"id,time,x,y\n,s,deg,deg\n1,0,7.1,50.2\n", "", "one unit of length"}};
    for (int i = 0; i < COUNT(CASES); i++) {
        Result result = sinew("crowd %s -o out %s", put("walk.txt", "%s", CASES[i][0]), CASES[i][1]);
        assert_contains(result.err, CASES[i][2]);
        assert_int_equal(result.status, 2);
    }
}

// Loading the body takes far longer than these few steps.
TEST(the_printed_speed_counts_the_whole_command) {
    put("walk.csv", "time,id,x/m,y/m\n0,1,0,0\n1,1,1,0\n");
    double start = wall_clock();
    Result result = sinew("crowd walk.csv -o out --detail kinematic");
    double seconds = wall_clock() - start;
    assert_contains(result.err, "for 1 s, at ");
    double printed = strtod(strstr(result.err, " s, at ") + strlen(" s, at "), NULL);
    assert_between(printed, 0.99 / seconds,
                   json_number(parse_json(slurp("out/summary.json")), "realtime_factor") / 2);
}

RUN_TESTS(CASE(a_crowd_saved_at_random_reads_the_same), CASE(other_forms_give_the_same_walk),
          CASE(the_rows_tell_frames_from_ids), CASE(what_the_file_leaves_open_is_asked_for),
          CASE(the_printed_speed_counts_the_whole_command))
