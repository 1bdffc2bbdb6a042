#include "tools/crowd/meanings.h"

#include "control/agent/agent.h"

static const double FASTEST = 16; // m/s
// Heights outside these are no person's. This share of the rows must have such a z, for it to be a head's.
static const double LOWEST_HEAD = 0.9, HIGHEST_HEAD = 2.5, HEAD_SHARE = 0.95;

// The pace of the faster people tells metres from centimetres.
static void check_unit(Sightings *sightings) {
    sqlite3_stmt *fastest = sightings_prepare(
        sightings,
        "SELECT pace FROM (SELECT (max(x) - min(x) + max(y) - min(y)) / (max(time) - min(time)) AS pace, "
        "percent_rank() OVER (ORDER BY (max(x) - min(x) + max(y) - min(y)) / (max(time) - min(time))) AS "
        "rank FROM seen GROUP BY person, cast(time / 10 AS INTEGER) "
        "HAVING max(time) > min(time)) WHERE rank <= 0.75 ORDER BY rank DESC LIMIT 1");
    double pace = sightings_step(sightings, fastest) ? sqlite3_column_double(fastest, 0) : 0;
    sqlite3_reset(fastest);
    Place place = IN_FILE(sightings->path);
    if (sightings->unit == 0 && !(pace > 0.05 && pace < 4))
        fail(sightings->scope, place,
             "the file does not state its unit, and people move %.3g of them a second; add --unit m or "
             "--unit cm",
             pace);
    if (sightings->unit == 0)
        note(sightings->scope, place,
             "the file does not state its unit; its walking speeds are those of metres");
    sightings->unit = sightings->unit > 0 ? sightings->unit : 1;
    if (pace * sightings->unit > FASTEST)
        fail(sightings->scope, place, "people would move at %.3g m/s; check --unit and --fps",
             pace * sightings->unit);
    if (pace > 0 && pace * sightings->unit < 0.03)
        note(sightings->scope, place, "warning: people move at only %.2g m/s; check --unit and --fps",
             pace * sightings->unit);
}

// Trackers write 0 where they know no height.
static void settle_z(Sightings *sightings) {
    if (sightings->z)
        return;
    sqlite3_stmt *share =
        sightings_prepare(sightings, "SELECT total(z BETWEEN ? AND ?), count(*) FROM seen WHERE z != 0");
    sqlite3_bind_double(share, 1, LOWEST_HEAD / sightings->unit);
    sqlite3_bind_double(share, 2, HIGHEST_HEAD / sightings->unit);
    sightings_step(sightings, share);
    double heads = sqlite3_column_double(share, 0), rows = sqlite3_column_double(share, 1);
    sqlite3_reset(share);
    sightings->z = rows == 0 ? Z_IGNORED : heads >= HEAD_SHARE * rows ? Z_HEIGHT : Z_GROUND;
    if (rows > 0)
        note(sightings->scope, IN_FILE(sightings->path), "z is taken for the height of %s (--z sets that)",
             sightings->z == Z_HEIGHT ? "each person" : "the ground");
}

static void take_heights_from_z(Sightings *sightings) {
    sqlite3_stmt *means =
        sightings_prepare(sightings, "SELECT person, avg(z) FROM seen WHERE z != 0 GROUP BY person");
    while (sightings_step(sightings, means)) {
        double *height = &sightings->heights[sqlite3_column_int(means, 0)];
        *height = *height > 0 ? *height : sqlite3_column_double(means, 1) * sightings->unit;
    }
}

static void check_heights(Sightings *sightings) {
    int clamped = 0, dropped = 0;
    for (double *height = sightings->heights; height < sightings->heights + sightings->people.count;
         height++) {
        double kept = *height >= LOWEST_HEAD && *height <= HIGHEST_HEAD
                          ? clamp(*height, SHORTEST_PERSON, TALLEST_PERSON)
                          : 0;
        *(kept > 0 ? &clamped : &dropped) += fabs(kept - *height) > 1e-9;
        *height = kept;
    }
    if (clamped)
        note(sightings->scope, IN_FILE(sightings->path),
             "the heights of %d people are brought within %g to %g m", clamped, SHORTEST_PERSON,
             TALLEST_PERSON);
    if (dropped)
        note(sightings->scope, IN_FILE(sightings->path),
             "warning: the heights of %d people are no person's, and are not used", dropped);
}

void sightings_interpret(Sightings *sightings) {
    check_unit(sightings);
    settle_z(sightings);
    if (sightings->z == Z_HEIGHT)
        take_heights_from_z(sightings);
    check_heights(sightings);
}
