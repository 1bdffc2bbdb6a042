#include "tools/tank/tank_tables.h"

#include "tools/run/table_row.h"

enum { WIDE_TABLES = 4, ROWS_A_LINE = 4 }; // the second of swimmers.csv

struct TankTables {
    const TankRun *run;
    Output *swimmers;
    TableWriter *writers[WIDE_TABLES]; // or NULL
    double *values;
};

static void fill_motion(TableRow *row, const Swimmer *swimmer) {
    const SoftBody *body = swimmer->bundle->body;
    for (int m = 0; m < body->mass_count; m++)
        row_put_point(row, body->mass_names.names[m], soft_bundle_mass(swimmer->bundle, swimmer->lane, m));
}

static void fill_activation(TableRow *row, const Swimmer *swimmer) {
    const SoftBody *body = swimmer->bundle->body;
    for (int m = 0; m < body->muscle_count; m++)
        row_put(row, body->muscle_names.names[m], NULL, swimmer->bundle->activations[m][swimmer->lane]);
}

static Quat turn_of(const Swimmer *swimmer) {
    return rotation_to_quat(soft_bundle_frame(swimmer->bundle, swimmer->lane).rotation);
}

static void fill_effectors(TableRow *row, const Swimmer *swimmer) {
    row_put_pose(row, "head", swimmer_mouth(swimmer), turn_of(swimmer));
}

// A point mass has no turn of its own, and takes the body's.
static void fill_bones(TableRow *row, const Swimmer *swimmer) {
    const SoftBody *body = swimmer->bundle->body;
    Quat turn = turn_of(swimmer);
    for (int m = 0; m < body->mass_count; m++)
        row_put_pose(row, body->mass_names.names[m], soft_bundle_mass(swimmer->bundle, swimmer->lane, m),
                     turn);
    row_put_point(row, "com", swimmer_centre(swimmer));
}

static const struct {
    const char *name;
    int most; // swimmers
    void (*fill)(TableRow *row, const Swimmer *swimmer);
} WIDE[WIDE_TABLES] = {{"motion.sto", MOST_WITH_MOTION, fill_motion},
                       {"activation.sto", MOST_WITH_MOTION, fill_activation},
                       {"effectors.csv", MOST_WITH_EFFECTORS, fill_effectors},
                       {"bones.csv", MOST_WITH_BONES, fill_bones}};

static TableRow fill(const TankRun *run, int table, double *values) {
    TableRow row = {run->scope, .values = values};
    for (int i = 0; i < run->swimmers->count; i++) {
        row.agent = run->scenario->shoal_names.count ? run->names[i] : NULL;
        WIDE[table].fill(&row, &run->swimmers->list[i]);
    }
    return row;
}

TankTables *tank_tables_open(const TankRun *run, Results *results) {
    TankTables *tables = NEW(run->scope, TankTables, 1);
    int widest = 0;
    if (run->scenario->record_bones && run->swimmers->count > MOST_WITH_BONES)
        fail(run->scope, IN_FILE(run->scenario->path),
             "'record_bones' is for up to %d swimmers; remove it, and read swimmers.csv", MOST_WITH_BONES);
    for (int t = 0; t < WIDE_TABLES; t++) {
        if (run->swimmers->count > WIDE[t].most ||
            (WIDE[t].fill == fill_bones && !run->scenario->record_bones))
            continue;
        TableRow row = fill(run, t, NULL);
        tables->writers[t] = table_open(results, WIDE[t].name, row.names, row.count);
        tables->writers[t]->figures = 7;
        widest = max_int(widest, row.count);
    }
    tables->run = run;
    tables->values = NEW(run->scope, double, widest);
    tables->swimmers = results_add(results, "swimmers.csv");
    fputs("time,id,x,y,z,vx,vy,vz,intention,hunger,fear,libido\n", tables->swimmers->stream);
    return tables;
}

static void write_swimmer(const TankTables *tables, int index) {
    const TankRun *run = tables->run;
    const Swimmer *swimmer = &run->swimmers->list[index];
    const Mind *mind = &swimmer->mind;
    Vec3 at = swimmer_centre(swimmer), velocity = swimmer_velocity(swimmer);
    FILE *out = tables->swimmers->stream;
    fprintf(out, "%.2f", run->world->time);
    csv_write_text(out, run->names[index]);
    fprintf(out, ",%.4f,%.4f,%.4f,%.4f,%.4f,%.4f,%s,%.3f,%.3f,%.3f\n", at.x, at.y, at.z, velocity.x,
            velocity.y, velocity.z,
            swimmer_is_free(run->swimmers, swimmer) ? INTENTION_NAMES[mind->intention] : "none", mind->hunger,
            mind->fear, mind->libido);
}

void tank_tables_add_row(TankTables *tables) {
    const TankRun *run = tables->run;
    for (int t = 0; t < WIDE_TABLES; t++)
        if (tables->writers[t])
            table_write(run->scope, tables->writers[t], run->world->time,
                        fill(run, t, tables->values).values);
    for (int i = 0; i < run->swimmers->count && run->row % ROWS_A_LINE == 0; i++)
        if (run->swimmers->list[i].fate == SWIMMER_ALIVE)
            write_swimmer(tables, i);
    output_check(run->scope, tables->swimmers);
}

void tank_tables_finish(TankTables *tables) {
    for (int t = 0; t < WIDE_TABLES; t++)
        if (tables->writers[t])
            table_finish(tables->run->scope, tables->writers[t]);
}
