#include "base/clock.h"
#include "body/import/load.h"
#include "tools/cli/soft_cli.h"
#include "tools/run/recorder.h"

enum { ROUNDS = 5, MOST_STEPS = 20000 };
static const double ROUND_SECONDS = 2, STANDING_SECONDS = 0.2;
static const float EXCITATION = 0.12f;

typedef struct {
    double seconds, contacts; // in each step
} Timing;

// A body on the ground has nothing to keep it up, so it starts afresh before it has begun to fall.
static Timing time_round(Scope *scope, Simulation *simulation, bool grounded) {
    const Skeleton *skeleton = simulation->model->skeleton;
    int steps = min_int(MOST_STEPS, (int)lround(ROUND_SECONDS / simulation->timestep));
    int spell = grounded ? (int)lround(STANDING_SECONDS / simulation->timestep) : steps;
    Timing sum = {0};
    for (int done = 0; done < steps; done += spell) {
        simulation_start(simulation, skeleton->rest);
        double start = thread_clock();
        for (int i = 0; i < min_int(spell, steps - done); i++) {
            if (!simulation_step(simulation))
                fail_run(scope, IN_FILE(skeleton->body->path),
                         "the body diverged at %.3f s in '%s'; try a smaller --timestep",
                         simulation_time(simulation),
                         skeleton_coordinate(skeleton, simulation->diverged)->name);
            sum.contacts += simulation->island->contacts->count;
        }
        sum.seconds += thread_clock() - start;
    }
    return (Timing){sum.seconds / steps, sum.contacts / steps};
}

static void bench(Scope *scope, const Arguments *arguments) {
    if (is_soft_body(scope, arguments->operands[0], NOWHERE)) {
        bench_soft_body(arguments);
        return;
    }
    EngineKind engine = option_choice(arguments, "engine", ENGINE_NAMES, ENGINE_AUTO);
    Body *body = body_load(scope, arguments->operands[0], NOWHERE);
    double timestep =
        option_number(arguments, "timestep", SHORTEST_TIMESTEP, LONGEST_TIMESTEP, timestep_for(body));
    for (int m = 0; m < body->muscle_names.count && option_text(arguments, "rigid-tendon"); m++)
        body->muscles[m].elastic_tendon = false;
    Solid ground = ground_create(0, NAN);
    bool grounded = option_text(arguments, "ground");
    if (grounded && body_can_be_set_free(body))
        body_set_free(scope, body, &ground);
    Simulation *simulation = simulation_create(scope, model_compile(scope, body), engine, timestep);
    if (grounded)
        island_create(scope, &(IslandBody){simulation, CONTACT_ALL, false}, 1, &ground, 1);
    for (int m = 0; m < body->muscle_names.count; m++)
        simulation->muscles->excitation[m] = EXCITATION;
    simulation_note_overstretch(scope, simulation);
    double best = INFINITY, contacts = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Timing timing = time_round(scope, simulation, grounded);
        best = fmin(best, timing.seconds);
        contacts = timing.contacts;
    }
    if (grounded && contacts == 0)
        fail(scope, IN_FILE(body->path),
             "this body does not reach the ground; leave out --ground, or give it legs with 'colliders'");

    if (!option_text(arguments, "json")) {
        printf("%s on %s: %.3g µs a step of %g ms, %.3g × real time\n", body->name,
               ENGINE_NAMES[simulation->engine_kind], 1e6 * best, 1e3 * timestep, timestep / best);
        return;
    }
    cJSON *json = json_object(scope);
    cJSON_AddStringToObject(json, "engine", ENGINE_NAMES[simulation->engine_kind]);
    cJSON_AddNumberToObject(json, "muscles", body->muscle_names.count);
    cJSON_AddNumberToObject(json, "dof", simulation->model->skeleton->dof_count);
    json_add_figure(json, "contacts", contacts);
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
                {"rigid-tendon", NULL, "make every tendon rigid"},
                {"ground", NULL, "set the body free on the ground, and start it again every 0.2 s"}},
    .details =
        BODY_HELP "\nEvery muscle is at 12% excitation. The best CPU time of five 2 s runs from rest counts.",
    .example = "sinew bench neck --engine joint-space",
    .run = bench,
};
