// What the benchmark in tools/peers relies on.
#include "tests/support/support.h"
#include "tools/output/json.h"
#include "tools/run/run.h"

TEST(analyze_times_its_solve_apart_from_loading_and_writing) {
    put("nod.csv", "time,c1_pitch\n0,0\n1,1\n2,2\n");
    double start = wall_clock();
    Result run = sinew("analyze neck nod.csv -o out --static --angles degrees --json");
    double whole = wall_clock() - start;
    assert_int_equal(run.status, 0);
    cJSON *json = cJSON_Parse(run.out);
    double rows = cJSON_GetNumberValue(cJSON_GetObjectItem(json, "rows")),
           row = 1e-6 * cJSON_GetNumberValue(cJSON_GetObjectItem(json, "microseconds_per_row"));
    cJSON_Delete(json);
    assert_between(rows, 3, 3);
    assert_between(rows * row, 1e-6, whole / 4);
}

RUN_TESTS(CASE(analyze_times_its_solve_apart_from_loading_and_writing))
