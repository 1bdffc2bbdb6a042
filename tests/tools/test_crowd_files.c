// Tables of trajectories, as people save them.
#include "base/clock.h"
#include "tests/support/saving.h"
#include "tools/crowd/tracks.h"

#include <unistd.h>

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

static const char *put_gzipped(const char *text) {
    gzFile file = gzopen("walk.gz", "wb");
    gzputs(file, text);
    assert_int_equal(gzclose(file), Z_OK);
    return "walk.gz";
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
        {"5 7 1.5 0 0.5\n10 7 1.5 0 1.7\n", {1, 5, "frame,id,x,z,y", Z_UNSAID}},
        {"6.0e+00 7.0e+00 1.5e+00 0.0e+00 5.0e-01 0.0e+00 0.0e+00 1.2e+00\n12 7 1.5 0 1.7 0 0 1.2\n",
         {.unit = 0}},
        {"5 7 1.5 0 0.5 0 0 0\n10 7 1.5 0 1.7 0 0 0\n", {.unit = 1, .fps = 5}},
        {"\xef\xbb\xbf{\"7\": {\"1.0\": {\"name\": \"Ann\", \"position\": {\"x\": 1.5, \"y\": 0.5, \"z\": "
         "0}},\r\n"
         "\"2.0\": {\"position\": {\"x\": \"1.5\", \"y\": 1.7}}, \"3.0\": {\"position\": null}}, \"8\": "
         "{}}\n",
         {.unit = 0}},
        {"id,time,x,y,z (deg),height\n7,1,1.5,0.5,low,tall\n7,2,1.5,1.7,,\n", {.unit = 0}},
        {"1000 7 150 50\n2000 7 150 170\n", {.columns = "time_ms,id,x/cm,y/cm"}},
        {"Wer;Zeit (ms);Art;Ost (cm);Nord (cm)\n7;1000;a;150;50\n7;2000;b;150;170\n",
         {.columns = "id,time,-,x,y"}},
        {"id,time,x (px),y (px)\n7,1,150,50\n7,2,150,170\n", {.unit = 0.01}},
        {"<a><timestep time='1'><vehicle x='9' y='9'/><person id='a' x='9' y='9'/><person id='b' x='9' "
         "y='9'/>"
         "<person id='7' x='1.5' y='0.5'/><vehicle x='1.5' y='1.7'/></timestep>"
         "<timestep time='2'><person id='7' x='1.5' y='1.7'/></timestep></a>",
         {.unit = 0}}};
    for (int i = 0; i < 2 * COUNT(FORMS); i++)
        check(i % 2 ? put_gzipped(FORMS[i / 2].text) : put("walk.txt", "%s", FORMS[i / 2].text),
              FORMS[i / 2].hints, (Seen[]){{"7", 1, 1.5, 0.5}, {"7", 2, 1.5, 1.7}}, 2);
}

TEST(a_gzip_file_that_is_cut_short_is_refused) {
    const char *path = put_gzipped("id,time,x,y\n7,1,1.5,0.5\n7,2,1.5,1.7\n");
    assert_int_equal(truncate(path, (off_t)file_read_own(scope, path, 1000, NOWHERE).size - 9), 0);
    Result result = sinew("crowd %s -o out", path);
    assert_contains(result.err, "cut short");
    assert_int_equal(result.status, 2);
}

TEST(z_is_a_height_if_it_is_a_heads_and_else_the_ground) {
    static const struct {
        const char *text;
        Hints hints;
        double height, ground; // m
    } CASES[] = {
        {"# framerate: 1\n# id frame x/cm y/cm z/cm\n7 0 0 0 150\n7 1 100 0 152\n7 2 200 0 0\n",
         {.unit = 0},
         1.51,
         0},
        {"7 0 0 0 1.3\n7 1 1 0 1.3\n", {.unit = 1, .fps = 1}, 1.3, 0},
        {"id,time,x,y,z\n7,0,0,0,3\n7,1,1,0,3\n", {.unit = 0}, 0, 3},
        {"id,time,x,y,z\n7,0,0,0,1.5\n7,1,1,0,1.5\n", {.z = Z_GROUND}, 0, 1.5},
        {"id,time,x,y,z\n7,0,0,0,3\n7,1,1,0,3\n", {.z = Z_IGNORED}, 0, 0},
        {"id;time;x (m);y (m);z (cm);Height\n7;0;0;0;-400;165,5\n7;1;1;0;;165,5\n", {.unit = 0}, 1.655, -4},
        {"id,time,x,y,height (ft)\n7,0,0,0,7.5\n7,1,1,0,7.5\n", {.unit = 0}, 2.1, 0},
        {"id,time,x,y,height\n7,0,0,0,40\n7,1,1,0,40\n", {.unit = 0}, 0, 0},
        {"{\"7\": {\"0\": {\"position\": {\"x\": 0, \"y\": 0, \"z\": 1.5}}, \"1\": {\"position\": {\"x\": 1, "
         "\"y\": 0, \"z\": 1.5}}}}",
         {.unit = 0},
         0,
         1.5}};
    for (int i = 0; i < COUNT(CASES); i++) {
        Tracks *tracks = tracks_create(
            sightings_read(scope, put("walk.txt", "%s", CASES[i].text), CASES[i].hints), INFINITY);
        assert_near(tracks->sightings->heights[0], CASES[i].height, 1e-9);
        for (Placing placing; tracks_next(tracks, &placing);)
            assert_near(placing.at.y, CASES[i].ground, 1e-9);
    }
}

// The second flight lies over the first, and turns back.
TEST(a_track_keeps_the_treads_of_its_stairs) {
    FILE *out = fopen("walk.csv", "w");
    fputs("id,time,x,y,z\n", out);
    for (int i = 0; i < 300; i++) {
        int step = i / 15;
        fprintf(out, "7,%g,%g,0,%g\n", 0.04 * i, 0.02 * (i < 150 ? i : 300 - i), 0.17 * step);
    }
    fclose(out);
    Tracks *tracks = tracks_create(sightings_read(scope, "walk.csv", (Hints){0}), INFINITY);
    Placing placing;
    assert_true(tracks_next(tracks, &placing));
    Profile profile = tracks_profile(tracks, scope, &placing);
    assert_near(profile_height(&profile, vec3(0.75, 0, 0.1)), 0.34, 1e-9);
    profile_advance(&profile, 225);
    assert_near(profile_height(&profile, vec3(1.05, 2.6, -0.1)), 16 * 0.17, 1e-9);
}

TEST(the_grid_of_walls_blocks_what_any_wall_does) {
    int count;
    const Wall *parsed = walls_parse(scope,
                                     "GEOMETRYCOLLECTION (POLYGON Z ((0 0 1, 4 0 1,4 3 1, 0 0 1), (1 1 0, 2 "
                                     "1 0)), LINESTRING EMPTY, POINT (1 2))",
                                     2, &count, NOWHERE);
    assert_int_equal(count, 4);
    assert_near(vec_distance(parsed[1].ends[1], vec3(8, 0, -6)), 0, 0);
    Random random = {3};
    int blocked = 0;
    for (int round = 0; round < 2000; round++) {
        Vec3 at[4];
        for (int i = 0; i < COUNT(at); i++) {
            at[i].x = random_between(&random, -12, 12);
            at[i].z = random_between(&random, -12, 12);
            at[i].y = 0;
        }
        Vec3 wall = vec_sub(at[1], at[0]), sight = vec_sub(at[3], at[2]), gap = vec_sub(at[2], at[0]);
        double along_wall = vec_cross(gap, sight).y / vec_cross(wall, sight).y,
               along_sight = vec_cross(gap, wall).y / vec_cross(wall, sight).y;
        bool meets = along_wall > 0 && along_wall < 1 && along_sight > 0 && along_sight < 1;
        WallGrid grid = wall_grid_create(scope, &(Wall){{at[0], at[1]}}, 1, NOWHERE);
        assert_int_equal(wall_grid_blocks(&grid, at[2], at[3]), meets);
        blocked += meets;
    }
    assert_between(blocked, 300, 700);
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
        {"{\"7\": {\"0\": {\"position\": {\"x\": 1, \"y\": 2}}},\n\"8\": {\"0\": {\"posi", "",
         "walk.txt:2: this is not Pathfinder's JSON"},
        {"{\"people\": {\"first\": 1}}", "", "'first' where a time should be"},
        {"id,time,x,y\n1,0,0,0\n1,1,1,0\n", "--walls walk.txt", "there are no walls"},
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

RUN_TESTS(CASE(a_gzip_file_that_is_cut_short_is_refused),
          CASE(z_is_a_height_if_it_is_a_heads_and_else_the_ground),
          CASE(a_track_keeps_the_treads_of_its_stairs), CASE(the_grid_of_walls_blocks_what_any_wall_does),
          CASE(a_crowd_saved_at_random_reads_the_same), CASE(other_forms_give_the_same_walk),
          CASE(the_rows_tell_frames_from_ids), CASE(what_the_file_leaves_open_is_asked_for),
          CASE(the_printed_speed_counts_the_whole_command))
