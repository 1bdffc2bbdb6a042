#include "tools/run/ground_table.h"

// Each foot's force and centre of pressure; each foot's free torque; and the force on the rest of the body.
static const char *const VECTORS[] = {"force_r_v", "force_r_p", "force_l_v",    "force_l_p",
                                      "torque_r_", "torque_l_", "force_other_v"};
enum { COLUMNS = 3 * COUNT(VECTORS) };

TableWriter *ground_table_open(Results *results) {
    const char *names[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        names[i] = scope_format(results->scope, "ground_%s%c", VECTORS[i / 3], "xyz"[i % 3]);
    TableWriter *table = table_open(results, "ground_reactions.mot", names, COLUMNS);
    table->figures = 7;
    return table;
}

void ground_table_write(Scope *scope, TableWriter *table, double time, const ReactionSum *sum,
                        const Geom *floor) {
    Frame plane = floor_frame(floor);
    Vec3 vectors[COUNT(VECTORS)];
    for (int foot = 0; foot < 2; foot++) {
        Spatial wrench = reaction_mean(sum, foot);
        vectors[2 * foot] = wrench.linear;
        vectors[2 * foot + 1] = centre_of_pressure(wrench, &plane);
        vectors[4 + foot] = wrench_about(wrench, vectors[2 * foot + 1]).angular;
    }
    vectors[6] = reaction_mean(sum, ON_THE_REST).linear;
    double row[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        row[i] = vec_at(vectors[i / 3], i % 3);
    table_write(scope, table, time, row);
}
