#include "base/text.h"
#include "tests/support/support.h"
#include "training/checkpoint.h"

#include <unistd.h>

// A head on a hinge, between two muscles.
static const char *nodder(double force) {
    return put(
        "nodder.yaml",
        "format: 1\nbones:\n  skull: {mass: 2, centre_of_mass: [.02, .05, 0], inertia: [.01, .01, .01],\n"
        "    joint: {nod: {axis: z, range: [-30, 30], damping: .05}}}\nmuscle_defaults: {force: %g, "
        "fibre_length: .09}\n"
        "muscles:\n  front: {path: [[ground, .04, -.12, 0], [skull, .04, 0, 0]]}\n"
        "  back: {path: [[ground, -.04, -.12, 0], [skull, -.04, 0, 0]]}\neffectors: {head: {bone: skull}}\n",
        force);
}

static Training small_training(const char *folder, int threads) {
    return (Training){.scope = scope,
                      .model = model_load(scope, nodder(100), NOWHERE),
                      .budget = {.samples = 600, .steps = 500, .width = 8, .movement_width = 8, .trials = 1},
                      .seed = 3,
                      .threads = threads,
                      .folder = folder};
}

static const char *trained(const char *folder, int threads) {
    Training training = small_training(folder, threads);
    train(&training);
    return slurp(path_join(scope, folder, "manifest.yaml"));
}

static void start_fits(Training *training, Fit **fits) {
    folder_create(scope, training->folder);
    training->controller = controller_untrained(scope, training->model);
    find_regions(training);
    const Samples *samples = samples_draw(training);
    find_coordinates(training, samples);
    for (int kind = 0; kind < NET_KINDS; kind++)
        fits[kind] = fit_create(training, samples, training->controller->regions, kind, 100 + (uint64_t)kind);
}

// The manifest holds the nets' checksums, so equal manifests mean equal nets.
TEST(threads_and_interruptions_do_not_change_the_nets) {
    const char *alone = trained("alone", 1);
    Training cut = small_training("cut", 1);
    Fit *fits[NET_KINDS];
    start_fits(&cut, fits);
    for (int kind = 0; kind < NET_KINDS; kind++)
        fit_advance(fits[kind], 170);
    checkpoint_save(&cut, fits, NET_KINDS);
    assert_string_equal(trained("cut", 2), alone);
    assert_contains(scope_take_note(scope), "resuming");
    assert_false(file_exists("cut/checkpoint.bin"));
    assert_int_equal(play("body: nodder.yaml\nnets: cut\nduration: 3\nevents: [{at: 0, head: {pitch: 15}}]")
                         ->outcomes->status,
                     GOAL_REACHED);
}

// Format 1 has a step, the weights and two more arrays for each net, and its quick fits had 50,000 steps.
TEST(a_checkpoint_of_format_1_is_taken_up) {
    Training training = small_training("old", 1);
    Fit *fits[NET_KINDS];
    start_fits(&training, fits);
    char *bytes = NEW(scope, char, 1 << 16);
    size_t size = (size_t)snprintf(bytes, 200, "sinew checkpoint 1 body %s seed 3 samples 600 steps 50000\n",
                                   digest_text(scope, training.model->hash));
    for (int kind = 0; kind < NET_KINDS; kind++) {
        memcpy(bytes + size, &(int32_t){25000}, sizeof(int32_t));
        memcpy(bytes + size + sizeof(int32_t), &(float){0.5f + (float)kind}, sizeof(float));
        size += sizeof(int32_t) + 3 * sizeof(float) * (size_t)fits[kind]->net->weight_count;
    }
    memcpy(bytes + size, &(uint64_t){hash_bytes(HASH_START, bytes, size)}, sizeof(uint64_t));
    file_write(scope, "old/checkpoint.bin", bytes, size + sizeof(uint64_t));
    checkpoint_resume(&training, fits, NET_KINDS);
    for (int kind = 0; kind < NET_KINDS; kind++) {
        assert_int_equal(fits[kind]->step, 250);
        assert_near(fits[kind]->net->weights[0], 0.5 + kind, 0);
    }
}

static Result run_with_nets(const char *body) {
    put("scenario.yaml", "format: 1\nbody: %s\nnets: nets\nduration: 0.1\n", body);
    return sinew("run scenario.yaml -o out");
}

TEST(damaged_and_foreign_nets_are_refused_with_the_command_that_retrains) {
    const char *manifest = trained("nets", 2), *name = strstr(manifest, "tone-");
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
    put("nets/manifest.yaml", "%.*s", (int)strlen(manifest) - 10, manifest);
    assert_contains(run_with_nets("nodder.yaml").err, "cut short");
}

TEST(a_body_too_weak_to_train_is_told_which_joint) {
    Result result = sinew("train %s -o nets", nodder(0.5));
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "'nod' lacks strength");
}

RUN_TESTS(CASE(a_checkpoint_of_format_1_is_taken_up), CASE(threads_and_interruptions_do_not_change_the_nets),
          CASE(damaged_and_foreign_nets_are_refused_with_the_command_that_retrains),
          CASE(a_body_too_weak_to_train_is_told_which_joint))
