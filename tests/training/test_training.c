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

// The manifest holds the nets' checksums, so equal manifests mean equal nets.
TEST(threads_and_interruptions_do_not_change_the_nets) {
    const char *alone = trained("alone", 1);
    Training cut = small_training("cut", 1);
    folder_create(scope, "cut");
    cut.controller = controller_untrained(scope, cut.model);
    find_regions(&cut);
    const Samples *samples = samples_draw(&cut);
    find_coordinates(&cut, samples);
    Fit *fits[NET_KINDS];
    for (int kind = 0; kind < NET_KINDS; kind++)
        fit_advance(
            fits[kind] = fit_create(&cut, samples, cut.controller->regions, kind, 100 + (uint64_t)kind), 170);
    checkpoint_save(&cut, fits, NET_KINDS);
    assert_string_equal(trained("cut", 2), alone);
    assert_contains(scope_take_note(scope), "resuming");
    assert_false(file_exists("cut/checkpoint.bin"));
    assert_int_equal(play("body: nodder.yaml\nnets: cut\nduration: 3\nevents: [{at: 0, head: {pitch: 15}}]")
                         ->outcomes->status,
                     GOAL_REACHED);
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

RUN_TESTS(CASE(threads_and_interruptions_do_not_change_the_nets),
          CASE(damaged_and_foreign_nets_are_refused_with_the_command_that_retrains),
          CASE(a_body_too_weak_to_train_is_told_which_joint))
