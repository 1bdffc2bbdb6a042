// `sinew run` for a scenario of soft bodies.
#include "tools/cli/soft_cli.h"
#include "tools/tank/tank_film.h"
#include "tools/tank/tank_tables.h"
#include "tools/tank/tank_watch.h"

enum { MOST_LINES = 12 };

static void print_shoal(const cJSON *shoal) {
    static const char *const FIGURES[][2] = {{"polarisation", ", polarisation %.2f"},
                                             {"meals", ", meals %.0f"},
                                             {"matings", ", matings %.0f"},
                                             {"eaten", ", eaten %.0f"}};
    fprintf(stderr, "  %s: %d of '%s'", shoal->string, cJSON_GetObjectItem(shoal, "count")->valueint,
            cJSON_GetObjectItem(shoal, "body")->valuestring);
    for (int i = 0; i < COUNT(FIGURES); i++) {
        double value = cJSON_GetNumberValue(cJSON_GetObjectItem(shoal, FIGURES[i][0]));
        if (value > 0)
            fprintf(stderr, FIGURES[i][1], value);
    }
    fputs("\n", stderr);
}

static void print_report(const TankRun *run, const TankWatch *watch, const cJSON *summary,
                         const char *folder) {
    int count = run->swimmers->count, missed = 0;
    fprintf(stderr, "%s: %g s of %d swimmer%s, at %.3g × real time\n", run->scenario->name, run->world->time,
            count, count == 1 ? "" : "s", run->world->time / run->seconds_spent);
    for (int i = 0; i < min_int(run->scenario->shoal_names.count, MOST_LINES); i++)
        print_shoal(cJSON_GetArrayItem(cJSON_GetObjectItem(summary, "by_agent"), i));
    for (const SwimGoal *goal = run->goals; goal < run->goals + run->goal_count; goal++)
        if (goal - run->goals < MOST_LINES)
            fprintf(stderr, "  %6.2f s  %s: %s; %s\n", goal->order.given, run->names[goal->swimmer],
                    swim_goal_text(run, goal), swim_goal_verdict(run, goal));
        else
            missed += goal->status == SWIM_MISSED || goal->status == SWIM_OUT_OF_RANGE;
    if (run->goal_count > MOST_LINES)
        fprintf(stderr, "  and %d more, of which %d were missed or out of range\n",
                run->goal_count - MOST_LINES, missed);
    if (watch->clearance < 0)
        fprintf(stderr,
                "warning: a mass went %.3g m into a wall or a thing; let things move more slowly, and appear "
                "where no swimmer is\n",
                -watch->clearance);
    if (count > MOST_WITH_MOTION)
        fprintf(
            stderr,
            "With over %d swimmers there is no motion.sto or activation.sto; swimmers.csv has their paths.\n",
            MOST_WITH_MOTION);
    fprintf(stderr, "%s\nResults are in %s; open %s in a browser\n", SOFT_APPROXIMATIONS, folder,
            path_join(run->scope, folder, "index.html"));
}

void run_swimmers(const Arguments *arguments, const char *path, const Yml *root) {
    Scope *scope = arguments->scope;
    const char *folder = option_text(arguments, "output");
    refuse_for_soft_body(arguments, WORDS("engine", "bvh", "humanoid", "rig"));
    TankRun *run = tank_run_start(scope, tank_scenario_read(scope, path, root));
    Results *results = results_open(scope, folder, RESULTS_RUN);
    TankTables *tables = tank_tables_open(run, results);
    TankFilm *film = tank_film_open(run);
    TankWatch *watch = tank_watch_create(run);
    const Progress *progress = progress_create(scope, 2);
    do {
        tank_tables_add_row(tables);
        tank_film_add_row(film);
        tank_watch_add_row(watch);
        progress->report(progress->context, "running", (double)run->row / (double)run->last_row);
    } while (tank_run_advance(run));
    cJSON *summary = tank_watch_summary(watch);
    tank_tables_finish(tables);
    tank_film_finish(film, results, watch->story, summary);
    json_write_summary(results, summary);
    results_commit(results);
    print_notes(scope);
    print_report(run, watch, summary, folder);
    for (int i = 0; i < run->swimmers->count; i++)
        if (run->swimmers->list[i].fate == SWIMMER_DIVERGED)
            fail_run(scope, IN_FILE(path),
                     "'%s' diverged at %.2f s, and is left out from then on. Try smaller forces, a smaller "
                     "'timestep', or more springs",
                     run->names[i], run->swimmers->list[i].fate_time);
}
