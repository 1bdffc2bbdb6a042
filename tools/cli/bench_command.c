#include "base/clock.h"
#include "body/import/load.h"
#include "tools/cli/cli.h"
#include "tools/run/recorder.h"

enum { ROUNDS = 5, MOST_STEPS = 20000 };
static const double ROUND_SECONDS = 2;
static const float EXCITATION = 0.12f;

// Seconds a step.
static double time_round(Scope *scope, Simulation *simulation) {
    const Skeleton *skeleton = simulation->model->skeleton;
    int steps = min_int(MOST_STEPS, (int)lround(ROUND_SECONDS / simulation->timestep));
    simulation_start(simulation, skeleton->rest);
    double start = thread_clock();
    for (int i = 0; i < steps; i++)
        if (!simulation_step(simulation))
            fail_run(scope, IN_FILE(skeleton->body->path),
                     "the body diverged at %.3f s in '%s'; try a smaller --timestep",
                     simulation_time(simulation), skeleton_coordinate(skeleton, simulation->diverged)->name);
    return (thread_clock() - start) / steps;
}

static void bench(Scope *scope, const Arguments *arguments) {
    EngineKind engine = option_choice(arguments, "engine", ENGINE_NAMES, ENGINE_AUTO);
    Body *body = body_load(scope, arguments->operands[0], NOWHERE);
    double timestep =
        option_number(arguments, "timestep", SHORTEST_TIMESTEP, LONGEST_TIMESTEP, timestep_for(body));
    for (int m = 0; m < body->muscle_names.count && option_text(arguments, "rigid-tendon"); m++)
        body->muscles[m].elastic_tendon = false;
    Simulation *simulation = simulation_create(scope, model_compile(scope, body), engine, timestep);
    for (int m = 0; m < body->muscle_names.count; m++)
        simulation->muscles->excitation[m] = EXCITATION;
    simulation_note_overstretch(scope, simulation);
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++)
        best = fmin(best, time_round(scope, simulation));

    if (!option_text(arguments, "json")) {
        printf("%s on %s: %.3g µs a step of %g ms, %.3g × real time\n", body->name,
               ENGINE_NAMES[simulation->engine_kind], 1e6 * best, 1e3 * timestep, timestep / best);
        return;
    }
    cJSON *json = json_object(scope);
    cJSON_AddStringToObject(json, "engine", ENGINE_NAMES[simulation->engine_kind]);
    cJSON_AddNumberToObject(json, "muscles", body->muscle_names.count);
    cJSON_AddNumberToObject(json, "dof", simulation->model->skeleton->dof_count);
    json_add_figure(json, "timestep", timestep);
    json_add_figure(json, "microseconds_per_step", 1e6 * best);
    json_add_figure(json, "realtime_factor", timestep / best);
    puts(json_text(scope, json, true));
}

const Command BENCH_COMMAND = {
    .name = "bench",
    .summary = "Time a body's physics step on one thread",
    .operands = {"BODY"},
    .options = {{"json", NULL, "print JSON"},
                ENGINE_OPTION,
                {"timestep", "S", "in seconds (default: the body's own, else 0.001)"},
                {"rigid-tendon", NULL, "make every tendon rigid"}},
    .details =
        BODY_HELP "\nEvery muscle is at 12% excitation. The best CPU time of five 2 s runs from rest counts.",
    .example = "sinew bench neck --engine joint-space",
    .run = bench,
};
