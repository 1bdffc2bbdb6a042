#include "tools/cli/soft_cli.h"

#include "base/clock.h"
#include "base/text.h"
#include "tools/cli/training_cli.h"
#include "tools/tank/tank_watch.h"
#include "training/swimming/swim_exam.h"

void refuse_for_soft_body(const Arguments *arguments, const char *const *options) {
    for (; *options; options++)
        if (option_text(arguments, *options) && !text_same(option_text(arguments, *options), "auto"))
            fail(arguments->scope, NOWHERE, "--%s is for bodies of bones, and this one is soft; remove it",
                 *options);
}

// Its masses count as bones, and its mouth as its head.
void describe_soft_body(const Arguments *arguments) {
    Scope *scope = arguments->scope;
    const SoftBody *body = soft_body_load(scope, arguments->operands[0], NOWHERE);
    if (!option_text(arguments, "json")) {
        printf("%s: a soft body of %.4g m and %.4g kg\n%d masses, %d springs of which %d are muscles, %d "
               "faces and %d fins\n"
               "Approximations:\n  %s\n",
               body->name, body->length, body->mass, body->mass_count, body->spring_count, body->muscle_count,
               body->face_count, body->fin_count, SOFT_APPROXIMATIONS);
        return;
    }
    cJSON *json = json_object(scope);
    cJSON_AddStringToObject(json, "name", body->name);
    cJSON_AddNumberToObject(json, "bones", body->mass_count);
    cJSON_AddNumberToObject(json, "dof", 3 * body->mass_count);
    cJSON_AddNumberToObject(json, "muscles", body->muscle_count);
    cJSON_AddNumberToObject(json, "masses", body->mass_count);
    cJSON_AddNumberToObject(json, "springs", body->spring_count);
    json_add_figure(json, "mass", body->mass);
    json_add_figure(json, "length", body->length);
    cJSON_AddItemToObject(cJSON_AddObjectToObject(json, "effectors"), "head", json_vec3(body->masses->at));
    cJSON_AddStringToObject(json, "engine", "soft");
    json_add_figure(json, "timestep", body->timestep);
    cJSON_AddStringToObject(json, "hash", digest_text(scope, body->hash));
    cJSON_AddArrayToObject(json, "ignored");
    cJSON_AddItemToObject(json, "approximations", cJSON_CreateStringArray(WORDS(SOFT_APPROXIMATIONS), 1));
    cJSON_AddItemToObject(json, "bone_names",
                          cJSON_CreateStringArray(body->mass_names.names, body->mass_count));
    cJSON_AddItemToObject(json, "muscle_names",
                          body->muscle_count
                              ? cJSON_CreateStringArray(body->muscle_names.names, body->muscle_count)
                              : cJSON_CreateArray());
    puts(json_text(scope, json, true));
}

// Eight bodies take as long as one.
void bench_soft_body(const Arguments *arguments) {
    enum { ROUNDS = 5, STEPS = 400 };
    Scope *scope = arguments->scope;
    refuse_for_soft_body(arguments, WORDS("engine", "rigid-tendon", "ground"));
    const SoftBody *body = soft_body_load(scope, arguments->operands[0], NOWHERE);
    double timestep =
               option_number(arguments, "timestep", SHORTEST_TIMESTEP, LONGEST_TIMESTEP, body->timestep),
           best = INFINITY;
    SoftScratch scratch = soft_scratch_create(scope, body->mass_count, body->block_count);
    for (int round = 0; round < ROUNDS; round++) {
        SoftBundle *bundle = soft_bundle_create(scope, body, true);
        for (int m = 0; m < body->muscle_count; m++)
            bundle->excitations[m] = lanes_all(0.12f);
        double start = thread_clock();
        soft_bundle_step(bundle, &scratch, timestep, STEPS);
        best = fmin(best, (thread_clock() - start) / STEPS);
        if (bundle->diverged[0])
            fail_run(scope, IN_FILE(body->path), "the body diverged; try a smaller --timestep");
    }
    if (!option_text(arguments, "json")) {
        printf("%s: %.3g µs a step of %g ms for up to %d of them, %.3g × real time\n", body->name, 1e6 * best,
               1e3 * timestep, LANES, timestep / best);
        return;
    }
    cJSON *json = json_object(scope);
    cJSON_AddStringToObject(json, "engine", "soft");
    cJSON_AddNumberToObject(json, "bodies_a_step", LANES);
    json_add_figure(json, "timestep", timestep);
    json_add_figure(json, "microseconds_per_step", 1e6 * best);
    json_add_figure(json, "realtime_factor", timestep / best);
    puts(json_text(scope, json, true));
}

void evaluate_swimming(const Arguments *arguments) {
    Scope *scope = arguments->scope;
    const char *name = arguments->operands[0];
    refuse_for_soft_body(arguments, WORDS("engine", "output"));
    const SoftBody *body = soft_body_load(scope, name, NOWHERE);
    const SwimGait *gait = swim_gait_load(scope, body, option_text(arguments, "nets"), name, NOWHERE);
    Executor executor = executor_create(scope, option_threads(arguments, 0));
    SwimPool pool = swim_pool_create(scope, &executor, body);
    SwimExam exam = swim_exam_take(scope, &pool, gait);
    if (swim_exam_fault(&exam))
        note(scope, NOWHERE, "warning: %s", swim_exam_fault(&exam));
    if (!option_text(arguments, "json")) {
        swim_exam_print(stdout, &exam);
        return;
    }
    cJSON *json = json_object(scope);
    cJSON_AddNumberToObject(json, "format", 1);
    json_add_figure(json, "score", exam.score);
    json_add_figure(json, "targets_reached", (double)exam.reached / EXAM_TARGETS);
    json_add_figure(json, "seconds_to_target", exam.mean_time);
    json_add_figure(json, "turn_radius", (exam.turn_radii[0] + exam.turn_radii[1]) / 2);
    cJSON *beats = cJSON_AddArrayToObject(json, "beats");
    for (const BeatFigures *beat = exam.beats; beat < exam.beats + BEATS; beat++) {
        cJSON *item = json_append(beats);
        json_add_figure(item, "frequency", beat->frequency);
        json_add_figure(item, "speed", beat->speed);
        json_add_figure(item, "tail_sweep", beat->sweep);
        json_add_figure(item, "strouhal_number", beat->strouhal);
    }
    puts(json_text(scope, json, true));
}
