#include "tests/support/support.h"
#include "tools/crowd/tracks.h"

typedef struct {
    Tracks *tracks;
    Placing *seen;
    int count;
} Read;

static Read read_tracks(const char *path, Hints hints) {
    Read read = {tracks_create(sightings_read(scope, path, hints), INFINITY), NULL, 0};
    for (Placing placing; tracks_next(read.tracks, &placing);)
        if (placing.stage != STAGE_UNSEEN)
            *APPEND(scope, read.seen, read.count) = placing;
    return read;
}

static const char *jupedsim(void) {
    sqlite3 *database;
    sqlite3_open("walk.sqlite", &database);
    assert_int_equal(
        sqlite3_exec(
            database,
            "CREATE TABLE trajectory_data(pos_y, id, pos_x, frame); CREATE TABLE metadata(key, value);"
            "INSERT INTO metadata VALUES('fps', '10.0'); INSERT INTO trajectory_data VALUES(0.5, 7, 1.5, 0), "
            "(1.7, 7, 1.5, 10), (2.9, 7, 1.5, 20)",
            NULL, NULL, NULL),
        SQLITE_OK);
    sqlite3_close(database);
    return "walk.sqlite";
}

// One person walks along the file's y at 1.2 m/s, for 2 s.
TEST(every_form_gives_the_same_walk) {
    static const char *const FORMS[] = {
        "# framerate: 10 fps\n# id frame x/m y/m z/m\n7 0 1.5 0.5 1.7\n7 10 1.5 1.7 1.7\n7 20 1.5 2.9 1.7\n",
        "# framerate: 12,5 fps\r\n# id frame x/cm y/cm "
        "z/cm\r\n7\t25\t150\t290\t170\r\n\r\n7\t0\t150\t50\t170\r\n7\t0\t150\t50\t170\r\n",
        "#description: jpscore 0.8\n#framerate: 8.00\n#X,Y,Z: the agents coordinates (in "
        "metres)\n#ID\tFR\tX\tY\tZ\n7 0 1.5 0.5 0\n7 16 1.5 2.9 0",
        "time,id,x,y\n0,7,1.5,0.5\n1,7.0,,\n2,7,1.5,2.9\n",
        "\xef\xbb\xbfTrial 3, hall B\n\nID;Time (s);X (cm);Y "
        "(cm);\n7;0,0;150,0;50,0;\n;;;;\n7;2,0;150,0;290,0;\n",
        "\"Pos_Y\",\"note\",\"Pos_X\",\"t\",\"Agent\"\r0.5,\"a, b\",1.5,0,\"7\"\r2.9,,1.5,2,\"7\"\r",
        "time_ms\tid\tnote\tx_mm\ty_mm\n0\t7\t\t1500\t500\n2000\t7\tthe end\t1500\t2900\n",
        "#IDXCOL=2,DATACOL=6,SEP=' '\npedestrianId simTime endTime-PID1 startX-PID1 startY-PID1 endX-PID1 "
        "endY-PID1\n7 0 1 1.5 0.5 1.5 1.7\n7 1 2 1.5 1.7 1.5 2.9\n",
        "<fcd-export><timestep time='00:00:59.00'><vehicle id='car' x='9' y='9'/><person id='7' x='1.5' "
        "y='0.5'/></timestep>"
        "<timestep time='00:01:01.00'><person id='7' x='1.5' y='2.9'/><person id='rider' x='9' y='9' "
        "vehicle='car'/></timestep></fcd-export>"};
    for (int i = 0; i <= COUNT(FORMS); i++) {
        Read read = read_tracks(i < COUNT(FORMS) ? put("walk.txt", "%s", FORMS[i]) : jupedsim(), (Hints){0});
        assert_int_equal(read.tracks->sightings->people.count, 1);
        assert_string_equal(read.tracks->sightings->people.names[0], "7");
        assert_int_equal(read.count, 51);
        assert_between(vec_distance(read.seen[25].at, vec3(1.5, 0, -1.7)), 0, 1e-6);
        assert_near(read.seen[25].heading, M_PI / 2, 1e-6);
    }
}

TEST(what_is_unknown_or_absurd_is_asked_for) {
    static const char *const CASES[][3] = {
        {"1 0 0 0\n1 16 120 0\n", "", "--unit m or --unit cm, and --fps N"},
        {"1 0 0 0\n1 16 120 0\n", "--unit cm", "frame rate; add --fps N"},
        {"1 0 0 0\n1 16 120 0\n", "--unit m --fps 16", "120 m/s"},
        {"id,time,x,y\n1,0,0,0\n1,1,120,0\n", "", "add --unit"},
        {"id,time,x,y\n1,0,0,0\n1,1,1.2.3,0\n", "", "walk.txt:3: '1.2.3'"},
        {"id,time,x,y\n1,0,0,0\n1,1\n", "", "walk.txt:3"},
        {"who,time,x,y\n1,0,0,0\n", "", "no column for the id"},
        {"id,time,x,y\n", "", "no people"},
        {"<a><b></a>", "", "not valid XML"}};
    for (int i = 0; i < COUNT(CASES); i++) {
        Result result = sinew("crowd %s -o out %s", put("walk.txt", "%s", CASES[i][0]), CASES[i][1]);
        assert_contains(result.err, CASES[i][2]);
        assert_int_equal(result.status, 2);
    }
}

// Far from the origin, someone sways along x, with a slip at 2 s, a short gap at 4, a jump at 6 and a long
// gap at 8.
TEST(slips_and_short_gaps_are_mended_and_jumps_and_long_gaps_break_a_track) {
    const char *text = "time,id,x/m,y/m\n";
    for (int i = 0; i < 140; i++)
        if ((i < 40 || i > 48) && (i < 80 || i > 115))
            text = scope_format(scope, "%s%.1f,a,%.3f,%.3f\n", text, 0.1 * i, 5e5 + 0.13 * i,
                                5e6 + 0.03 * sin(0.6 * i) + 5 * (i == 20) + 20 * (i >= 60));
    Read read = read_tracks(put("walk.csv", "%s", text), (Hints){0});
    assert_int_equal(read.tracks->breaks, 2);
    assert_int_equal(read.tracks->appearances, 3);
    for (int i = 0; i < read.count; i++) {
        assert_near(read.seen[i].at.x, 1.3 * GROUP_FRAME * (double)read.seen[i].frame, 0.03);
        assert_near(read.seen[i].heading, 0, 7 * DEGREE);
    }
}

TEST(someone_who_shuffles_on_the_spot_does_not_spin) {
    Random random = random_stream(1, 0);
    const char *text = "time,id,x/m,y/m\n";
    for (int i = 0; i < 200; i++)
        text = scope_format(scope, "%s%.2f,a,%.3f,%.3f\n", text, 0.04 * i,
                            random_between(&random, -0.05, 0.05), random_between(&random, -0.05, 0.05));
    Read read = read_tracks(put("stand.csv", "%s", text), (Hints){0});
    assert_near(read.seen[read.count - 1].heading, read.seen->heading, 5 * DEGREE);
}

RUN_TESTS(CASE(every_form_gives_the_same_walk), CASE(what_is_unknown_or_absurd_is_asked_for),
          CASE(slips_and_short_gaps_are_mended_and_jumps_and_long_gaps_break_a_track),
          CASE(someone_who_shuffles_on_the_spot_does_not_spin))
