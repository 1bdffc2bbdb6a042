#include "tests/support/support.h"
#include "tools/crowd/sightings.h"
#include "tools/table/table.h"

TEST(every_shared_file_is_read_whole_and_starts_to_play) {
    static const struct {
        const char *name;
        int people;
    } FILES[] = {{"juelich_headerless_cm_16fps.txt", 61},
                 {"juelich_bottleneck_m.txt", 75},
                 {"juelich_corridor_cm.txt", 480},
                 {"jupedsim_v2.sqlite", 30},
                 {"sumo_fcd.xml", 12},
                 {"vadere.traj", 20},
                 {"juelich_archive.h5", 46},
                 {"crowdit.csv.gz", 20}};
    for (int i = 0; i < COUNT(FILES); i++) {
        const char *path = shared(path_join(scope, "crowds", FILES[i].name));
        assert_int_equal(
            sightings_read(scope, path, i ? (Hints){0} : (Hints){.unit = 0.01, .fps = 16})->people.count,
            FILES[i].people);
        assert_int_equal(sinew("crowd %s -o out --until 1 %s", path, i ? "" : "--unit cm --fps 16").status,
                         0);
        const cJSON *summary = parse_json(slurp("out/summary.json"));
        assert_between(json_number(summary, "agents"), 1, FILES[i].people);
        assert_near(json_number(summary, "diverged"), 0, 0);
        assert_near(json_number(summary, "simulated_seconds"), 1, 1e-9);
    }
}

TEST(most_people_cross_the_corridor_on_their_own_legs) {
    assert_int_equal(
        sinew("crowd %s -o out --until 40 --detail legs", shared("crowds/juelich_corridor_cm.txt")).status,
        0);
    const cJSON *summary = parse_json(slurp("out/summary.json"));
    print_message("%g of %g fall in %g bumps; the rest keep within %.2f m RMS\n",
                  json_number(summary, "fallen"), json_number(summary, "agents"),
                  json_number(summary, "bumps"), json_number(summary, "track_error"));
    assert_between(json_number(summary, "fallen") / json_number(summary, "agents"), 0, 0.05);
    assert_between(json_number(summary, "track_error"), 0.02, 0.3);
    assert_between(json_number(summary, "bumps"), 20, 400);
    assert_between(json_number(summary, "kinematic_share"), 0, 0.15);
    assert_near(json_number(summary, "diverged"), 0, 0);
}

TEST(the_table_has_heads_in_the_files_own_place_and_ids_as_text) {
    put("walk.csv", "time,id,x,y\n100,=1+1,500000,4000000\n102,=1+1,500000,4000002.4\n");
    assert_int_equal(sinew("crowd walk.csv -o out --interests 499995,4000008").status, 0);
    const char *row = strstr(slurp("out/gaze.csv"), "\n102.000,'=1+1,");
    assert_non_null(row);
    char *at = strchr(row + 10, ',');
    const double head[] = {500000, 1.64, -4000002.48};
    for (int i = 0; i < COUNT(head); i++)
        assert_near(strtod(at + 1, &at), head[i], 0.08);
}

// They pass 0.3 m apart.
static const cJSON *pass_each_other(double upper_floor, const char *options) {
    put("pass.csv", "time,id,x,y,z\n0,1,0,0,0\n8,1,10,0,0\n0,2,10,0.3,%g\n8,2,0,0.3,%g\n", upper_floor,
        upper_floor);
    assert_int_equal(sinew("crowd pass.csv -o out --detail kinematic %s", options).status, 0);
    return parse_json(slurp("out/summary.json"));
}

TEST(floors_and_walls_keep_people_apart) {
    put("wall.wkt", "LINESTRING (-1 0.15, 11 0.15)");
    const cJSON *summaries[] = {pass_each_other(0, ""), pass_each_other(2.7, ""),
                                pass_each_other(0, "--walls wall.wkt")};
    for (int i = 0; i < COUNT(summaries); i++) {
        assert_near(json_number(summaries[i], "jostles"), i ? 0 : 2, 0);
        assert_near(json_number(summaries[i], "eye_contacts"), i ? 0 : 2, i ? 0 : 1);
    }
}

// Returns the share of the time for which the gaze is well below the level.
static double looking_down(double rise) {
    put("climb.csv", "time,id,x,y,z,height\n0,1,0,0,5,1.2\n40,1,24,0,%g,1.2\n", 5 + rise);
    assert_int_equal(sinew("crowd climb.csv -o out --unit m").status, 0);
    const Table *table = table_read(scope, "out/gaze.csv", NOWHERE);
    int gaze = table_column(scope, table, "gaze.y", WORDS("value")),
        head = table_column(scope, table, "head.y", WORDS("value")), down = 0;
    for (int row = 0; row < table->rows; row++)
        down += table_at(table, row, gaze) < -0.25;
    assert_near(table_at(table, 500, head), 5 + rise / 2 + 1.08, 0.08);
    return (double)down / table->rows;
}

TEST(a_child_on_a_slope_watches_its_footing) {
    assert_between(looking_down(0), 0.02, 0.2);
    assert_between(looking_down(-6), 0.6, 1);
}

TEST(listeners_attend_to_whoever_has_the_turn_and_nod) {
    assert_int_equal(sinew("run conversation -o out").status, 0);
    const cJSON *summary = parse_json(slurp("out/summary.json"));
    assert_between(json_number(summary, "listeners/eyes_on_speaker"), 0.7, 0.97);
    assert_between(json_number(summary, "listeners/facing_speaker"), 0.7, 0.97);
    assert_between(json_number(summary, "nods"), 8, 24);
    // A nod is a dip of the head itself, by its muscles.
    const Table *table = table_read(scope, "out/effectors.csv", NOWHERE);
    int pitch = table_column(scope, table, "second.head.qz", WORDS("value"));
    double dip = 0;
    for (int row = 250; row < 650; row++)
        dip = fmax(dip, table_at(table, row - 22, pitch) + table_at(table, row + 22, pitch) -
                            2 * table_at(table, row, pitch));
    assert_between(dip, 5 * DEGREE, 14 * DEGREE);
    put("talk.yaml", "format: 1\nbody: neck\nduration: 1\nagents: {first: {at: [0, 0, 0]}}\nevents: [{at: 0, "
                     "speaker: frist}]");
    assert_contains(sinew("run talk.yaml -o out").err, "'first'");
}

RUN_TESTS(CASE(most_people_cross_the_corridor_on_their_own_legs), CASE(floors_and_walls_keep_people_apart),
          CASE(a_child_on_a_slope_watches_its_footing),
          CASE(every_shared_file_is_read_whole_and_starts_to_play),
          CASE(the_table_has_heads_in_the_files_own_place_and_ids_as_text),
          CASE(listeners_attend_to_whoever_has_the_turn_and_nod))
