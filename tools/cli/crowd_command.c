#include "base/clock.h"
#include "base/text.h"
#include "tools/cli/humanoid_cli.h"
#include "tools/cli/training_cli.h"
#include "tools/crowd/playback.h"
#include "tools/table/units.h"

#include <string.h>

static const double EYE_HEIGHT = 1.6;
enum { LARGEST_WALLS_MB = 64 };

// Such as "3,4;10,2,2.5", in metres on the file's own ground.
static void set_interests(Crowd *crowd, const char *text) {
    World *world = crowd->world;
    char *list = scope_format(crowd->scope, "%s", text);
    for (char *point; (point = strsep(&list, ";"));) {
        double at[] = {NAN, NAN, crowd->settings.lowest + EYE_HEIGHT};
        for (int i = 0; point && i < COUNT(at); i++)
            at[i] = text_number(text_trim(strsep(&point, ",")), &at[i]) ? at[i] : NAN;
        if (point || isnan(at[0] + at[1] + at[2]))
            fail(crowd->scope, NOWHERE, "--interests should be points such as '3,4;10,2,2.5', not '%s'",
                 text);
        Vec3 place = vec_sub(from_ground(at[0], at[1], at[2]), crowd->settings.origin);
        if (world->around.interest_count == MOST_INTERESTS || !(vec_length(place) <= LARGEST))
            fail(crowd->scope, NOWHERE, "--interests takes up to %d points, within 1e9 m", MOST_INTERESTS);
        world->interests[world->around.interest_count++] = (Interest){place, 1};
    }
}

// Those of --walls outrank the file's own. Both are in the file's unit.
static void find_walls(Scope *scope, const Arguments *arguments, const Tracks *tracks,
                       CrowdSettings *settings) {
    const Sightings *sightings = tracks->sightings;
    const char *path = option_text(arguments, "walls"),
               *wkt =
                   path ? file_read(scope, path, MEGABYTES(LARGEST_WALLS_MB), NOWHERE).data : sightings->wkt;
    Wall *walls = walls_parse(scope, wkt ? wkt : "", sightings->unit, &settings->wall_count,
                              IN_FILE(path ? path : sightings->path));
    if (path && !settings->wall_count)
        fail(scope, IN_FILE(path),
             "there are no walls in this; write them as WKT, such as 'LINESTRING (0 0, 4 0)'");
    for (int i = 0; i < 2 * settings->wall_count; i++)
        walls[i / 2].ends[i % 2] = vec_sub(walls[i / 2].ends[i % 2], tracks->origin);
    settings->walls = walls;
}

static void run_crowd(Scope *scope, const Arguments *arguments) {
    double started = wall_clock();
    const char *path = arguments->operands[0];
    int unit = option_choice(arguments, "unit", WORDS("m", "cm", "mm", "ft", "in"), -1);
    double until = option_number(arguments, "until", 0, 1e9, INFINITY);
    CrowdSettings settings = {.title = path_stem(scope, path),
                              .folder = option_text(arguments, "output"),
                              .detail = option_choice(arguments, "detail", DETAIL_NAMES, SINEW_DETAIL_NECK),
                              .seed = (uint64_t)option_integer(arguments, "seed", 0, 1LL << 53, 1),
                              .threads = option_threads(arguments, 0),
                              .humanoid = option_humanoid(arguments, true)};
    Sightings *sightings = sightings_read(
        scope, path,
        (Hints){unit < 0 ? 0 : unit_named(option_text(arguments, "unit")).size,
                option_number(arguments, "fps", 1e-3, 1e4, 0), option_text(arguments, "columns"),
                Z_GROUND + option_choice(arguments, "z", WORDS("ground", "height", "ignore"), -1)});
    Tracks *tracks = tracks_create(sightings, until);
    settings.people = sightings->people.count;
    settings.placings = tracks->placings;
    settings.start = sightings->first;
    settings.origin = tracks->origin;
    settings.lowest = tracks->lowest;
    find_walls(scope, arguments, tracks, &settings);
    if (tracks->breaks)
        note(scope, IN_FILE(path), "tracks break at %d gaps or jumps; there, people leave and come again",
             tracks->breaks);
    Crowd *crowd = crowd_create(scope, settings);
    if (option_text(arguments, "interests"))
        set_interests(crowd, option_text(arguments, "interests"));
    play_tracks(crowd, tracks, progress_create(scope, 2));
    crowd_finish(crowd, tracks->breaks, started);
}

const Command CROWD_COMMAND = {
    .name = "crowd",
    .summary = "Give bodies and gaze to recorded or simulated pedestrians",
    .operands = {"TRAJECTORIES"},
    .options = {{"output", "DIR", "the run's folder"},
                {"until", "S", "simulate only the first S seconds"},
                {"unit", "U", "m, cm, mm, ft or in, where the file does not say"},
                {"fps", "N", "frames a second, where the file does not say"},
                {"columns", "LIST", "the columns in order, as in frame,id,x,y or time,id,-,x,y"},
                {"z", "Z", "what the file's z is: the ground, each person's height, or to ignore"},
                {"walls", "FILE", "walls that block sight, as WKT in the trajectories' unit"},
                {"detail", "D",
                 "what muscles move: kinematic (nothing), neck (the default), upper-body, legs or full"},
                {"interests", "POINTS", "places to glance at, as x,y[,z];... in metres"},
                {"seed", "N", "of people's choices (default 1)"},
                {"bvh", NULL, "also write a BVH for each person, on a standard skeleton"},
                HUMANOID_OPTIONS,
                THREADS_OPTION},
    .details = "TRAJECTORIES is Jülich's text or HDF5, JuPedSim's SQLite, Vadere's .traj, Viswalk's .pp,\n"
               "Pathfinder's JSON, ETH's obsmat, SUMO's --fcd-output, or CSV with columns id, time\n"
               "(or frame), x and y, and perhaps z and height. Text may be gzipped.",
    .example = "sinew crowd corridor.txt -o runs/corridor --until 30",
    .run = run_crowd,
};
