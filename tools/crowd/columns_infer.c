// Tells `id frame x y` (Jülich) from `frame id x y` (ETH, UCY and TrajNet). Read rightly, a person takes
// short steps at a walking pace. Read wrongly, each step goes from one person's place to another's.
#include "base/text.h"
#include "tools/crowd/columns.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS_SAMPLED = 200000, OBSMAT_WIDTH = 8 };
static const double FASTEST = 6; // m/s, as a mean

typedef struct {
    double keys[2]; // the first two cells
    double x;
    double y;
} Sample;

// What the rows come to if one of the keys is the person.
typedef struct {
    int people;
    int steps;
    double length; // of the mean step, in the file's unit
    double speed;  // the mean, in the file's unit a frame
} Reading;

static int by_person_and_frame(const void *first, const void *second, void *person) {
    const double *a = ((const Sample *)first)->keys, *b = ((const Sample *)second)->keys;
    int key = *(int *)person;
    key = a[key] == b[key] ? !key : key;
    return (a[key] > b[key]) - (a[key] < b[key]);
}

static Reading read_with(Sample *samples, int count, int person) {
    qsort_r(samples, (size_t)count, sizeof *samples, by_person_and_frame, &person);
    Reading reading = {.people = 1};
    for (const Sample *to = samples + 1; to < samples + count; to++) {
        double frames = to->keys[!person] - to[-1].keys[!person],
               length = hypot(to->x - to[-1].x, to->y - to[-1].y);
        if (to->keys[person] != to[-1].keys[person]) {
            reading.people++;
        } else if (frames > 0) {
            reading.steps++;
            reading.length += (length - reading.length) / reading.steps;
            reading.speed += (length / frames - reading.speed) / reading.steps;
        }
    }
    return reading;
}

// People side by side, seen seldom, are nearer to each other than to where they were. So steps that are only
// somewhat shorter do not count if they come from many more people.
static bool clearly_better(Reading one, Reading other, double speed_unit) {
    bool walks = one.steps && one.speed * speed_unit < FASTEST,
         other_walks = other.steps && other.speed * speed_unit < FASTEST;
    if (walks != other_walks)
        return walks;
    return one.steps && other.length > (one.people > 2 * other.people ? 5 : 2) * one.length;
}

// The column of ids, or -1 if the samples do not settle it. A first column that never repeats may only count
// the rows.
static int find_person(Sample *samples, int count, double speed_unit) {
    Reading first = read_with(samples, count, 0), second = read_with(samples, count, 1);
    if (!second.steps || clearly_better(first, second, speed_unit))
        return 0;
    return clearly_better(second, first, speed_unit) && (first.steps || second.people == 1) ? 1 : -1;
}

// Its columns are `frame id x z y vx vz vy`, and z and vz are 0. Velocities are per second, so against the
// steps between rows they give the frame rate, which differs among its recordings.
double obsmat_frame_rate(Rows *rows) {
    enum { SLOTS = 1024 };
    if (rows->header.count || rows->header.width != OBSMAT_WIDTH)
        return 0;
    double(*latest)[OBSMAT_WIDTH] = scope_alloc(rows->scope, SLOTS, sizeof *latest), agreement = 0, steps = 0,
    speeds = 0;
    bool flat = true;
    for (int count = 0; flat && count < ROWS_SAMPLED && rows_next(rows); count++) {
        double row[OBSMAT_WIDTH];
        for (int c = 0; c < OBSMAT_WIDTH; c++)
            row[c] = text_number(rows_cell(rows, c), &row[c]) ? row[c] : NAN;
        flat = row[3] == 0 && row[6] == 0;
        if (!isfinite(row[0] + row[1] + row[2] + row[4] + row[5] + row[7]))
            continue;
        double *last = latest[(int)fmod(fabs(row[1]), SLOTS)];
        for (int i = 0; i < 2 && last[3] && last[1] == row[1] && last[0] != row[0]; i++) {
            double step = (row[2 + 2 * i] - last[2 + 2 * i]) / (row[0] - last[0]),
                   speed = (row[5 + 2 * i] + last[5 + 2 * i]) / 2;
            agreement += step * speed;
            steps += step * step;
            speeds += speed * speed;
        }
        memcpy(last, row, sizeof row);
        last[3] = 1; // the slot is taken
    }
    rows_rewind(rows);
    double rate = flat && agreement > 0.9 * sqrt(steps * speeds) ? speeds / agreement : 0;
    return fabs(round(rate) - rate) < 0.02 * rate ? round(rate) : rate;
}

Columns columns_infer(Rows *rows, double speed_unit) {
    Scope *scope = rows->scope, *scratch = scope_child(scope);
    Place file = IN_FILE(rows->place.file);
    Sample *samples = NEW(scratch, Sample, ROWS_SAMPLED);
    int count = 0;
    bool numbered[2] = {false};         // a column that has only words holds ids
    bool flat = rows->header.width > 4; // whether the fourth column may be a height
    while (count < ROWS_SAMPLED && rows_next(rows)) {
        double numbers[4];
        for (int c = 0; c < COUNT(numbers); c++)
            numbers[c] = text_number(rows_cell(rows, c), &numbers[c]) ? numbers[c] : NAN;
        for (int c = 0; c < 2; c++) {
            numbered[c] |= !isnan(numbers[c]);
            if (fabs(remainder(numbers[c], 1)) > 1e-6)
                fail(scope, rows->place,
                     "'%.40s' is no id and no frame; if it is a time, add --columns %s, or name the columns",
                     rows_cell(rows, c), c ? "id,time,x,y" : "time,id,x,y");
        }
        flat &= !(fabs(numbers[3]) > 0);
        if (!isnan(numbers[0] + numbers[1] + numbers[2] + numbers[3]))
            samples[count++] = (Sample){{numbers[0], numbers[1]}, numbers[2], numbers[3]};
    }
    int person = !numbered[0] ? 0 : !numbered[1] ? 1 : find_person(samples, count, speed_unit);
    scope_destroy(scratch);
    rows_rewind(rows);
    if (person < 0)
        fail(scope, file,
             "the file does not name its columns, and its rows do not settle which is the id; add --columns "
             "id,frame,x,y or --columns frame,id,x,y");
    if (person == 1 && flat && rows->header.width == OBSMAT_WIDTH) {
        note(scope, file, "the file does not name its columns; its rows fit ETH's obsmat");
        return columns_parse(scope, OBSMAT_COLUMNS);
    }
    if (person == 1 && flat)
        fail(scope, file,
             "the fourth column is all zeros; if it is the height add --columns frame,id,x,z,y, and else "
             "--columns frame,id,x,y");
    const char *list = person ? "frame,id,x,y" : rows->header.width == 5 ? "id,frame,x,y,z" : "id,frame,x,y";
    if (count)
        note(scope, file, "the file does not name its columns; its rows fit %s (--columns sets them)", list);
    return columns_parse(scope, list);
}
