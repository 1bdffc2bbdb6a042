#include "base/text.h"
#include "tests/support/nodder.h"
#include "training/sampling/regions.h"
#include "training/sampling/survey.h"
#include "training/session/checkpoint.h"
#include "training/session/store.h"
#include "training/session/training.h"
#include "training/trials/calibration.h"
#include "training/trials/tuning.h"

#include <floatfann.h>
#include <unistd.h>

static Training small_training(const char *folder, int threads, const char *config) {
    Training training = {.scope = scope,
                         .model = model_load(scope, nodder(100), NOWHERE),
                         .recipe = recipe_for(EFFORT_QUICK, 3),
                         .threads = threads,
                         .folder = folder};
    recipe_read(scope, &training.recipe, training.model, small_config(config));
    return training;
}

// The folder stays locked for as long as the scope lasts.
static Ending train_once(Training training) {
    training.scope = scope_child(scope);
    Ending ending = train(&training).ending;
    scope_destroy(training.scope);
    return ending;
}

static const char *manifest_in(const char *folder) {
    return slurp(path_join(scope, folder, "manifest.yaml"));
}

static const char *trained(const char *folder, int threads, const char *config) {
    assert_int_equal(train_once(small_training(folder, threads, config)), TRAINING_FINISHED);
    return manifest_in(folder);
}

typedef struct {
    int slices_left;
    atomic_bool interrupted;
} Interrupter;

static void count_down(void *context, const char *stage, double done, double left) {
    (void)stage;
    assert_between(done, 0, 1);
    assert_between(left, 0, 1e4);
    Interrupter *interrupter = context;
    interrupter->interrupted = --interrupter->slices_left < 0;
}

static Ending train_for(Training training, int slices) {
    Interrupter interrupter = {slices, false};
    training.slice = 1e-4;
    training.interrupted = &interrupter.interrupted;
    training.progress = &(Progress){.forecast = count_down, .context = &interrupter};
    return train_once(training);
}

// The manifest holds the nets' checksums, so equal manifests mean equal nets.
TEST(threads_and_stops_anywhere_do_not_change_the_result) {
    const char *alone = trained("alone", 1, "rounds: 2");
    Random random = random_stream(1, 0);
    int stops = 0;
    while (train_for(small_training("cut", 1 + stops % 3, "rounds: 2"), 1 + random_below(&random, 120)) ==
           TRAINING_INTERRUPTED) {
        assert_true(++stops < 1000);
        if (file_exists("cut/manifest.yaml"))
            assert_int_equal(sinew("run %s -o out",
                                   put("s.yaml", "format: 1\nbody: nodder.yaml\nnets: cut\nduration: 0.01"))
                                 .status,
                             0);
    }
    assert_true(stops > 5);
    assert_string_equal(manifest_in("cut"), alone);
    assert_int_equal(count_files("cut"), 5);
    assert_int_equal(train_once(small_training("cut", 1, "rounds: 2")), TRAINING_WAS_FINISHED);
    assert_int_equal(play("body: nodder.yaml\nnets: cut\nduration: 3\nevents: [{at: 0, head: {pitch: 15}}]")
                         ->actors->outcomes->status,
                     GOAL_REACHED);
}

TEST(a_damaged_checkpoint_or_journal_costs_only_time) {
    const char *alone = trained("alone", 1, "");
    for (int i = 0; i < 2; i++) {
        Training training = small_training(i ? "a" : "b", 1, "");
        assert_int_equal(train_for(training, 20), TRAINING_INTERRUPTED);
        FILE *file = fopen(checkpoint_path(scope, training.folder, i ? "journal" : "checkpoint",
                                           &training.recipe, training.model->hash),
                           "r+b");
        assert_non_null(file);
        assert_int_equal(fseek(file, 300, SEEK_SET), 0);
        fputs("damage", file);
        fclose(file);
        assert_string_equal(trained(training.folder, 1, ""), alone);
    }
}

static State *first_pass(Training *training, Executor *executor) {
    prepare_numerics();
    *executor = executor_create(scope, 2);
    Controller *controller = survey_body(executor, training->model, &training->recipe, &(Survey){0});
    find_regions(scope, training->model, &training->recipe, controller);
    State *state = state_create(scope, training->model, &training->recipe, controller);
    samples_draw(state->samples, executor, state->recipe, 0, NULL);
    find_coordinates(scope, state->recipe, state->samples, true, controller);
    samples_project(scope, state->samples, executor);
    return state;
}

// Both have a step and the weights of each net, and then two more such arrays (1) or one (2).
TEST(checkpoints_of_formats_1_and_2_are_taken_up) {
    static const struct {
        int format, effort, samples, steps, widths[NET_KINDS], round;
    } CASES[] = {{1, EFFORT_QUICK, 36000, 50000, {64, 64, 96}, 0},
                 {2, EFFORT_QUICK, 36000, 16000, {64, 64, 96}, 0},
                 {2, EFFORT_STANDARD, 200000, 200000, {96, 96, 128}, 3},
                 {1, EFFORT_OVERNIGHT, 1000000, 8000000, {128, 128, 192}, 4}};
    for (int i = 0; i < COUNT(CASES); i++) {
        Training training = small_training(".", 1, "");
        training.recipe = recipe_for(CASES[i].effort, 3);
        training.recipe.samples = 64;
        Executor executor;
        State *state = first_pass(&training, &executor);
        char *bytes = NEW(scope, char, 1 << 21);
        size_t size = (size_t)snprintf(bytes, 200, "sinew checkpoint %d body %s seed 3 samples %d steps %d\n",
                                       CASES[i].format, digest_text(scope, training.model->hash),
                                       CASES[i].samples, CASES[i].steps);
        for (int kind = 0; kind < NET_KINDS; kind++) {
            int width = CASES[i].widths[kind],
                weights = ((kind == NET_MOVEMENT ? 5 : 2) + width + 1) * width + (width + 1) * LANES;
            memcpy(bytes + size, &(int32_t){CASES[i].steps / 2}, sizeof(int32_t));
            memcpy(bytes + size + sizeof(int32_t), &(float){0.5f + (float)kind}, sizeof(float));
            size += sizeof(int32_t) + sizeof(float) * (size_t)((4 - CASES[i].format) * weights);
        }
        memcpy(bytes + size, &(uint64_t){hash_bytes(HASH_START, bytes, size)}, sizeof(uint64_t));
        put_bytes("checkpoint.bin", bytes, size + sizeof(uint64_t));
        assert_true(checkpoint_migrate(state, &executor.cluster, "."));
        assert_int_equal(state->round, CASES[i].round);
        for (int kind = 0; kind < NET_KINDS; kind++) {
            assert_int_equal(state->fits[kind]->step, 0);
            assert_near(state->fits[kind]->net->weights[0], 0.5 + kind, 0);
        }
    }
}

static HeldOut held_out(Fit *fit) {
    return fit_test(fit, shard_create(scope, &fit, 1));
}

TEST(wider_nets_start_where_the_narrow_ones_ended) {
    Training training = small_training(".", 1, "rounds: 2");
    memset(training.recipe.hidden, 0, sizeof training.recipe.hidden);
    Executor executor;
    State *state = first_pass(&training, &executor);
    HeldOut errors[2];
    for (int round = 0; round < 2; round++, state->round++) {
        state_start_fits(state);
        fit_take_samples(*state->fits);
        if (!round)
            fit_together(&executor, state->recipe, state->fits, 1, 30);
        assert_int_equal((*state->fits)->net->sizes[1], round ? 96 : 64);
        errors[round] = held_out(*state->fits);
    }
    assert_near(errors[1].task, errors[0].task, 1e-5);
}

// A batch of 300 is two whole shards and a part of one.
TEST(one_net_is_fitted_to_the_same_bytes_by_any_number_of_threads) {
    Training training = small_training(".", 1, "");
    training.recipe.batch = 300;
    State *state = first_pass(&training, &(Executor){0});
    Fit *fits[3];
    for (int i = 0; i < COUNT(fits); i++) {
        Executor executor = executor_create(scope, 1 + 2 * i);
        fits[i] = fit_create(scope, state->samples, state->recipe,
                             recipe_round(state->recipe, state->model, 0), 0, NET_TONE, (Random){1});
        fits[i]->curve = state->curves;
        fit_take_samples(fits[i]);
        double before = held_out(fits[i]).task;
        fit_together(&executor, state->recipe, &fits[i], 1, 200);
        assert_between(held_out(fits[i]).task, 0, before / 3);
        assert_memory_equal(fits[i]->net->weights, fits[0]->net->weights,
                            sizeof(float) * (size_t)fits[0]->net->weight_count);
    }
}

TEST(exact_sums_do_not_depend_on_their_order) {
    enum { TERMS = 40 };
    float *values = NEW(scope, float, TERMS *LANES);
    double sums[3][LANES] = {0};
    Random random = {4};
    for (int i = 0; i < TERMS * LANES; i++)
        values[i] = (float)(random_between(&random, -1, 1) * pow(10, random_between(&random, -12, 4)));
    for (int i = 0; i < TERMS; i++) {
        PICK_KERNEL(add_exactly)(sums[0], &values[i * LANES], LANES);
        PICK_KERNEL(add_exactly)(sums[1 + i % 2], &values[(TERMS - 1 - i) * LANES], LANES);
    }
    for (int lane = 0; lane < LANES; lane++) {
        double plain = 0;
        for (int i = 0; i < TERMS; i++)
            plain += values[i * LANES + lane];
        assert_near(sums[1][lane] + sums[2][lane], sums[0][lane], 0);
        assert_near(sums[0][lane], plain, 1e-6);
    }
}

TEST(rounds_that_stop_paying_end_a_training) {
    assert_false(scores_have_settled((double[]){1, 1}, 2, 2));
    assert_false(scores_have_settled((double[]){1, 1.2, 0.9}, 3, 2));
    assert_false(scores_have_settled((double[]){0, 0, 0, 1}, 4, 2));
    assert_true(scores_have_settled((double[]){2, 1, 0.99, 1.1}, 4, 2));
    // With its gains fixed and next to no learning, each round is as good as the last.
    Result result =
        sinew("train %s -o nets --effort overnight --config %s", nodder(100),
              put("idle.yaml", "format: 1\nsamples: 64\nsteps: 40\nbatch: 32\npasses: 1\ntrials: 2\n"
                               "hidden: [8]\nlearning_rate: 0.02\n"));
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "rounds had stopped paying");
    assert_contains(slurp("nets/report.html"), "rounds had stopped paying");
    assert_contains(sinew("train nodder.yaml -o nets --effort overnight --config idle.yaml").err,
                    "finished already");
}

static double uncorrected_error(const char *body, const char *nets) {
    return json_number(parse_json(sinew("evaluate %s --nets %s --json", body, nets).out),
                       "effectors/head/nets/uncorrected/mean");
}

TEST(a_weakened_body_starts_from_anothers_nets) {
    const char *strong = trained("strong", 2, "");
    const char *brief =
        "format: 1\nsamples: 64\nsteps: 80\nbatch: 32\nlearning_rate: 0.02\ngains: {relaxed: {strain: 1}}\n";
    assert_int_equal(sinew("train %s -o cold --config %s", nodder(60),
                           put("cold.yaml", "%shidden: [8, 8]\ntrials: 1", brief))
                         .status,
                     0);
    assert_int_equal(
        sinew("train nodder.yaml -o warm --from strong --config %s", put("warm.yaml", "%s", brief)).status,
        0);
    assert_between(uncorrected_error("nodder.yaml", "warm"), 0,
                   0.5 * uncorrected_error("nodder.yaml", "cold"));
    assert_contains(sinew("train nodder.yaml -o strong --from ./strong --replace").err, "choose another -o");
    assert_string_equal(manifest_in("strong"), strong);
    assert_contains(sinew("train nodder.yaml -o other --from neck").err, "and 'nodder' has 1 and 2");
    assert_contains(sinew("train nodder.yaml -o other --from strong --config config.yaml").err,
                    "remove 'regions' and 'hidden'");
}

TEST(a_focus_draws_samples_to_its_posture) {
    Training training = small_training(".", 1, "focus: 1");
    Executor executor;
    State *state = first_pass(&training, &executor);
    double means[2] = {0};
    for (int focused = 0; focused < 2; focused++) {
        samples_draw(state->samples, &executor, state->recipe, 1,
                     &(Focus){focused, (double[]){0.5, 0.95, 0.5}});
        for (int s = 0; s < state->samples->fitted; s++)
            means[focused] += samples_at(state->samples, s)->values[1] / DEGREE / state->samples->fitted;
    }
    assert_between(means[0], -3, 3);
    assert_between(means[1], 10, 30);
}

TEST(calibration_takes_up_what_a_rough_fit_leaves) {
    trained("nets", 2, "");
    Training training = small_training(".", 2, "");
    Controller *controller = controller_load(scope, training.model, "nets", "", NOWHERE);
    Net *net = controller->regions->nets[NET_POSE];
    for (int muscle = 0; muscle < 2; muscle++) // the biases, which now tip the head
        net->layers[2][8 * LANES + muscle] += muscle ? 0.02f : 0.005f;
    Executor executor = executor_create(scope, 2);
    Evaluation *evaluation = scope_alloc(scope, 1, evaluation_size(training.model));
    evaluate_loop(&executor, training.model, controller, ENGINE_JOINT_SPACE, true, evaluation);
    double before = evaluation->effectors->nets[TEST_UNCORRECTED].mean;
    calibrate(&executor, training.model, &training.recipe, 1, controller);
    evaluate_loop(&executor, training.model, controller, ENGINE_JOINT_SPACE, true, evaluation);
    assert_between(evaluation->effectors->nets[TEST_UNCORRECTED].mean, 0, 0.4 * before);
}

TEST(fanns_own_trainers_learn_and_resume) {
    for (Trainer trainer = TRAINER_RPROP; TRAINER_NAMES[trainer]; trainer++) {
        Training training =
            small_training(".", 1, scope_format(scope, "trainer: %s", TRAINER_NAMES[trainer]));
        Executor executor;
        State *state = first_pass(&training, &executor);
        Fit *fits[2];
        for (int i = 0; i < 2; i++) {
            fits[i] = fit_create(scope, state->samples, state->recipe,
                                 recipe_round(state->recipe, state->model, 0), 0, NET_TONE, (Random){1});
            fits[i]->curve = state->curves;
            fit_take_samples(fits[i]);
        }
        double before = held_out(fits[0]).activation;
        fit_together(&executor, state->recipe, fits, 1, 20);
        Span from[MOST_FIT_SPANS], to[MOST_FIT_SPANS];
        fit_state(fits[1], to);
        for (int i = 0, count = fit_state(fits[0], from); i < count; i++)
            memmove(to[i].data, from[i].data, from[i].size);
        fit_together(&executor, state->recipe, fits, 2, 40);
        assert_memory_equal(from[1].data, to[1].data, from[1].size);
        assert_between(held_out(fits[0]).activation, 0, before / 3);
    }
}

TEST(a_file_overrides_the_workspace_regions_nets_and_gains) {
    trained("nets", 2,
            "workspace: {head: {pitch: 10}, ranges: {nod: [-20, 15]}}\nregions: {mine: [FRO*]}\ngains: "
            "{relaxed: {strain: 0.7}, lead: 0.011}");
    const Controller *controller =
        controller_load(scope, model_load(scope, "nodder.yaml", NOWHERE), "nets", "", NOWHERE);
    assert_int_equal(controller->region_count, 2);
    assert_string_equal(controller->regions[1].name, "mine");
    assert_int_equal(controller->regions[1].nets[NET_POSE]->sizes[1], 8);
    assert_near(controller->tuning.relaxed[1].strain, 0.7, 0);
    assert_near(controller->tuning.lead, 0.011, 0);
    assert_near(controller->workspace.limbs->ranges.low[0] / DEGREE, -20, 1e-6);
    assert_near(workspace_point(&controller->workspace, vec3(0, 1, 0)).y / DEGREE, 10, 1e-6);
    assert_contains(sinew("train nodder.yaml -o old --config %s", small_config("trainer: muon")).err,
                    "'soap' has taken the place of 'muon'");
    assert_contains(sinew("train nodder.yaml -o x --config %s", small_config("traner: rprop")).err,
                    "'trainer'");
    assert_contains(sinew("train nodder.yaml -o x --config %s", small_config("regions: {a: [frnt]}")).err,
                    "'front'");
}

TEST(a_better_controller_stays_until_the_new_training_beats_it_or_ends) {
    const char *good = trained("nets", 2, "");
    Training poor =
        small_training("nets", 2, "rounds: 2\ngains: {correction: 0, relaxed: {strain: 0, rate: 0}}");
    int sittings = 0;
    for (; train_for(poor, 100) == TRAINING_INTERRUPTED; sittings++)
        assert_string_equal(manifest_in("nets"), good);
    assert_true(sittings > 1);
    assert_contains(manifest_in("nets"), "correction: 0}");
}

TEST(two_trainings_cannot_share_a_folder) {
    Training training = small_training("nets", 1, "");
    folder_claim(scope, "nets", training.model, &training.recipe, false);
    Result result = sinew("train nodder.yaml -o nets");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "another training is using this folder");
    assert_true(file_exists("nets/.lock"));
}

static Result run_with_nets(const char *body) {
    put("scenario.yaml", "format: 1\nbody: %s\nnets: nets\nduration: 0.1\n", body);
    return sinew("run scenario.yaml -o out");
}

TEST(damaged_and_foreign_nets_are_refused_with_the_command_that_retrains) {
    const char *manifest = trained("nets", 2, ""), *name = strstr(manifest, "tone-");
    assert_int_equal(run_with_nets("nodder.yaml").status, 0);
    Result foreign = run_with_nets("neck");
    assert_int_equal(foreign.status, 2);
    assert_contains(foreign.err, "another body");
    assert_contains(foreign.err, "sinew train neck -o nets");
    assert_contains(sinew("train neck -o nets").err, "--replace");

    assert_int_equal(truncate(path_join(scope, "nets", scope_text(scope, name, strcspn(name, "\n"))), 900),
                     0);
    Result damaged = run_with_nets("nodder.yaml");
    assert_int_equal(damaged.status, 2);
    assert_contains(damaged.err, "is damaged");
    assert_contains(damaged.err, "sinew train nodder.yaml -o nets");
    assert_string_equal(trained("nets", 2, ""), manifest);
    assert_int_equal(run_with_nets("nodder.yaml").status, 0);
    put("nets/manifest.yaml", "%.*s", (int)strlen(manifest) - 10, manifest);
    assert_contains(run_with_nets("nodder.yaml").err, "cut short");
}

TEST(evaluate_repeats_the_figures_and_samples_open_in_fann) {
    const char *manifest = trained("nets", 2, "");
    const cJSON *json = parse_json(sinew("evaluate nodder.yaml --nets nets --json -o again").out);
    for (Test test = 0; test < TESTS; test++)
        assert_contains(manifest,
                        scope_format(scope, " %s: {mean: %.3f,", TEST_NAMES[test],
                                     json_number(json, scope_format(scope, "effectors/head/nets/%s/mean",
                                                                    TEST_NAMES[test]))));
    assert_between(json_number(json, "effectors/head/baseline/corrected/mean"), 0, 0.2);
    assert_contains(slurp("again/report.html"), "<h2>The controller works</h2>");
    assert_contains(slurp("nets/report.html"), "Learning curves");

    assert_int_equal(sinew("samples nodder.yaml --nets nets --count 100 -o samples").status, 0);
    const char *name = strstr(manifest, "tone-");
    struct fann *net =
        fann_create_from_file(path_join(scope, "nets", scope_text(scope, name, strcspn(name, "\n"))));
    struct fann_train_data *data = fann_read_train_from_file("samples/tone-1.data");
    assert_int_equal(fann_length_train_data(data), 100);
    for (int s = 0; s < 100; s++)
        assert_near(fann_run(net, data->input[s])[0], data->output[s][0], 0.05);
    assert_contains(slurp("samples/samples.csv"),
                    "sample,tone,head.load,nod,nod.speed,nod.acceleration,front.pose,");
    fann_destroy_train(data);
    fann_destroy(net);
}

RUN_TESTS(CASE(threads_and_stops_anywhere_do_not_change_the_result),
          CASE(a_damaged_checkpoint_or_journal_costs_only_time),
          CASE(checkpoints_of_formats_1_and_2_are_taken_up),
          CASE(wider_nets_start_where_the_narrow_ones_ended), CASE(a_focus_draws_samples_to_its_posture),
          CASE(calibration_takes_up_what_a_rough_fit_leaves), CASE(fanns_own_trainers_learn_and_resume),
          CASE(a_file_overrides_the_workspace_regions_nets_and_gains),
          CASE(a_better_controller_stays_until_the_new_training_beats_it_or_ends),
          CASE(two_trainings_cannot_share_a_folder),
          CASE(damaged_and_foreign_nets_are_refused_with_the_command_that_retrains),
          CASE(one_net_is_fitted_to_the_same_bytes_by_any_number_of_threads),
          CASE(exact_sums_do_not_depend_on_their_order), CASE(rounds_that_stop_paying_end_a_training),
          CASE(a_weakened_body_starts_from_anothers_nets),
          CASE(evaluate_repeats_the_figures_and_samples_open_in_fann))
