// Bodies that are not ready to train: --effector and --hold, weak joints, and the blame for a poor result.
#include "tests/support/nodder.h"
#include "tools/run/replay.h"
#include "training/trials/verdict.h"

// A pendulum on a cart, between two muscles. Nothing pulls its tail.
static const char *cart(void) {
    return put("cart.yaml",
               "format: 1\ntimestep: 0.01\nbones:\n"
               "  cart: {mass: 5, inertia: [.1, .1, .1], joint: {roll: {axis: x, slides: true, range: [-1, "
               "1]}, lift: "
               "{axis: y, slides: true, range: [-1, 1]}}}\n"
               "  rod: {parent: cart, mass: 1, centre_of_mass: [0, -.15, 0], inertia: [.01, .01, .01],\n"
               "    joint: {swing: {axis: z, range: [-30, 30], damping: .05}}}\n"
               "  tail: {parent: cart, mass: 1, inertia: [.01, .01, .01], joint: {wag: {axis: y, range: "
               "[-30, 30]}}}\n"
               "muscle_defaults: {force: 100, fibre_length: .09, tendon: rigid}\nmuscles:\n"
               "  front: {path: [[cart, .04, .12, 0], [rod, .04, 0, 0]]}\n"
               "  back: {path: [[cart, -.04, .12, 0], [rod, -.04, 0, 0]]}\n");
}

TEST(options_stand_for_a_body_file_and_the_nets_remember_them) {
    Result result = sinew("train %s -o nets --effector tip=ROD@0,-0.3,0 --hold cart --config %s", cart(),
                          small_config(""));
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "locking these, since no muscle crosses them: wag");
    assert_contains(result.err, "'tip' works");
    assert_int_equal(sinew("evaluate cart.yaml --nets nets").status, 0);
    put("reach.yaml", "format: 1\nbody: cart.yaml\nnets: nets\nduration: 3\nevents: [{at: 0, reach: "
                      "{effector: tip, to: [0.084, -0.288, 0]}}]");
    result = sinew("run reach.yaml -o out");
    assert_contains(result.err, "these are locked: lift, roll, wag");
    assert_between(json_number(parse_json(slurp("out/summary.json")), "goals/0/error"), 0, 0.002);
    assert_int_equal(replay_open(scope, "out", NULL)->model->skeleton->dof_count, 1);
    assert_int_equal(sinew("train cart.yaml -o again --from nets --config %s",
                           put("brief.yaml", "format: 1\nsamples: 64\nsteps: 20"))
                         .status,
                     0);
    assert_contains(slurp("again/manifest.yaml"), "tip: {bone: rod");
    put("other.yaml", "format: 1\nbody: %s\nnets: nets\nduration: 1", nodder(100));
    assert_contains(sinew("run other.yaml -o out").err, "another body");
}

TEST(mistaken_options_say_how_to_mend_them) {
    static const char *const CASES[][2] = {{"--effector rod", "such as foot=toes_r"},
                                           {"--effector tip=", "such as foot=toes_r"},
                                           {"--effector tip=rood", "'rod'"},
                                           {"--effector tip=rod@0,1", "three numbers"},
                                           {"--effector tip=rod@0,1,2,3", "three numbers"},
                                           {"--effector tip=rod --effector tip=tail", "'tip'"},
                                           {"--effector tip=rod --hold crat", "'cart'"},
                                           {"--effector tip=rod --hold rod", "free coordinates"},
                                           {"--hold cart", "--effector hand=hand_r"},
                                           {"--hold cart --skill walk", "remove it"}};
    for (int i = 0; i < COUNT(CASES); i++) {
        Result result = sinew("train %s -o nets %s", cart(), CASES[i][0]);
        assert_int_equal(result.status, 2);
        assert_contains(result.err, CASES[i][1]);
    }
}

TEST(every_weak_joint_is_named_at_once) {
    Result result = sinew("train %s -o nets", nodder(0.5));
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "cannot hold itself up");
    assert_contains(result.err, "'nod' lacks strength");
    result = sinew("train %s -o nets --effector foot=toes_r", shared("models/gait2392/gait2392.osim"));
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "'pelvis_ty' lacks strength");
    assert_contains(result.err, "'pelvis_tx' is crossed by no muscle");
    assert_contains(result.err, "'--hold pelvis'");
    assert_contains(result.err, "pelvis_tilt: {locked: true}");
    result =
        sinew("train %s -o nets", put("arm.yaml", "format: 1\nimport: %s\neffectors: {hand: {bone: hand}}",
                                      shared("models/shoulder/shoulder.osim")));
    assert_contains(result.err, "'elbow_flexion' is turned only one way");
    assert_contains(result.err, "'pro_sup' is crossed only by muscles with next to no leverage");
    assert_contains(result.err, "'--hold thorax'");
}

TEST(a_poor_result_is_laid_on_the_nets_or_on_the_body) {
    const Model *model = model_load(scope, nodder(100), NOWHERE);
    Evaluation *evaluation = scope_alloc(scope, 1, evaluation_size(model));
    EffectorFigures *figures = evaluation->effectors;
    figures->places[7] = vec3(0, -20 * DEGREE, 0);
    figures->errors[7] = DEGREE;
    assert_true(controller_works(model->body, evaluation));
    assert_contains(verdict_on(scope, model, evaluation, NULL, 0), "20° down: by 1°");
    figures->nets[TEST_CORRECTED] = (LoopErrors){.mean = DEGREE, .worst = 9 * DEGREE};
    figures->stray.amount = 9 * DEGREE;
    assert_false(controller_works(model->body, evaluation));
    assert_contains(verdict_on(scope, model, evaluation, NULL, 0),
                    "'nod' strayed most, by 9°. The nets are to blame");
    figures->baseline[TEST_CORRECTED] = (LoopErrors){.mean = 0.8 * DEGREE, .worst = 9 * DEGREE};
    assert_contains(verdict_on(scope, model, evaluation, NULL, 0), "The body is to blame");
}

RUN_TESTS(CASE(options_stand_for_a_body_file_and_the_nets_remember_them),
          CASE(mistaken_options_say_how_to_mend_them), CASE(every_weak_joint_is_named_at_once),
          CASE(a_poor_result_is_laid_on_the_nets_or_on_the_body))
