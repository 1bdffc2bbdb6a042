// Bodies with a floating base.
#include "body/engine/simulation.h"
#include "tests/support/support.h"

// `axes` are the three turning ones, and `more` are further bones.
static const Model *tumbler(const char *axes, const char *more) {
    return model_load(scope,
                      put("body.yaml",
                          "format: 1\ngravity: [0, 0, 0]\nbones:\n"
                          "  trunk: {at: [1, 2, 3], orientation: [10, 20, 30], joint_in_bone: {at: [0, .1, "
                          "0], orientation: [0, 40, 0]}, mass: 10,\n"
                          "    centre_of_mass: [.02, .2, 0], inertia: [.5, .2, .6], joint: {x: {axis: x, "
                          "slides: true}, y: {axis: y, slides: true},\n"
                          "    z: {axis: z, slides: true}, a: {axis: %c}, b: {axis: %c}, c: {axis: %c}}}\n%s",
                          axes[0], axes[1], axes[2], more),
                      NOWHERE);
}

static const char *const LIMBS = "  arm: {parent: trunk, at: [0, .4, .2], mass: 2, centre_of_mass: [0, -.2, "
                                 "0], inertia: [.03, .005, .03],\n"
                                 "    joint: {swing: {axis: z, stiffness: 3, damping: .02}, lift: {axis: x, "
                                 "stiffness: 3, damping: .02}}}\n"
                                 "  forearm: {parent: arm, at: [0, -.35, 0], mass: 1, centre_of_mass: [0, "
                                 "-.15, 0], inertia: [.01, .002, .01],\n"
                                 "    joint: {bend: {axis: z, range: [-10, 120]}}}\n"
                                 "effectors: {hand: {bone: forearm, point: [0, -.3, 0]}}\n";

static Centroid whole(const Simulation *simulation) {
    return base_centroid(simulation->pose, simulation->model->skeleton->bases, simulation->loads->held);
}

// From the coordinates and their rates alone, as a reader of the tables would find it.
static Spatial momentum_from_angles(const Simulation *simulation, Pose *plain) {
    double rates[9];
    pose_get_rates(simulation->pose, rates);
    pose_set(plain, simulation->pose->q, rates);
    return base_centroid(plain, plain->skeleton->bases, simulation->loads->held).momentum;
}

TEST(a_tumbling_body_keeps_its_momentum_for_a_minute) {
    for (int i = 0; i < 4; i++) {
        EngineKind engine = i % 2 ? ENGINE_ODE : ENGINE_JOINT_SPACE;
        const Model *model = tumbler(i / 2 ? "zxy" : "yxz", i / 2 ? LIMBS : "");
        Simulation *simulation = simulation_create(scope, model, engine, 0.002);
        Pose *plain = pose_create(scope, model->skeleton);
        simulation_place(simulation, model->skeleton->rest, (double[]){0.1, 0, 0.2, 1, 5, 2, 3, 0, 1});
        Centroid start = whole(simulation);
        double worst = 0, steepest = 0;
        while (simulation_time(simulation) < 60) {
            assert_true(simulation_step(simulation));
            steepest = fmax(steepest, fabs(sin(simulation->pose->q[4])));
            if (simulation->steps % 50 == 0 && fabs(cos(simulation->pose->q[4])) > 0.01)
                worst = fmax(worst, vec_distance(momentum_from_angles(simulation, plain).angular,
                                                 start.momentum.angular));
        }
        worst /= vec_length(start.momentum.angular);
        print_message("%s, %d bones: angular momentum within %.2g%%\n", ENGINE_NAMES[engine],
                      model->skeleton->bone_count - 1, 100 * worst);
        assert_between(worst, 0, 1e-6);
        assert_between(steepest, sin(88 * DEGREE), 1);
        Vec3 drift =
            vec_sub(whole(simulation).centre, vec_step(start.centre, start.momentum.linear, 60 / start.mass));
        print_message("  its centre strays %.1f mm\n", 1e3 * vec_length(drift));
        assert_between(vec_length(drift), 0, 0.02);
    }
}

TEST(quaternions_move_a_body_as_its_angles_would) {
    const Model *floating = tumbler("zxy", LIMBS);
    Body *held = body_load(scope, "body.yaml", NOWHERE);
    held->coordinates[3].damping = 1e-12;
    const Model *angled = model_compile(scope, held);
    assert_int_equal(floating->skeleton->base_count, 1);
    assert_int_equal(angled->skeleton->base_count, 0);
    Simulation *all[] = {simulation_create(scope, angled, ENGINE_JOINT_SPACE, 1e-5),
                         simulation_create(scope, floating, ENGINE_JOINT_SPACE, 1e-5),
                         simulation_create(scope, floating, ENGINE_ODE, 1e-5)};
    for (int i = 0; i < COUNT(all); i++) {
        all[i]->gravity = vec3(1, -9, 0);
        all[i]->loads->held[0] = 3;
        simulation_place(all[i], (double[]){0, 0, 0, 0.3, -0.2, 4, 0, 0, 0.5},
                         (double[]){0.1, 0, 0.2, 4, 1, -2, 3, 0, 1});
        while (simulation_time(all[i]) < 0.5)
            assert_true(simulation_step(all[i]));
        for (int d = 0; d < 9; d++)
            assert_near(all[i]->pose->q[d], all[0]->pose->q[d], 1e-3);
    }
}

TEST(a_spring_on_a_slide_still_acts) {
    Body *body = (Body *)tumbler("xyz", "coordinates: {y: {stiffness: 1000, damping: 150}}\n")->body;
    Simulation *simulation = simulation_create(scope, model_compile(scope, body), ENGINE_JOINT_SPACE, 0.001);
    simulation_place(simulation, (double[]){0, 0.01, 0, 0, 0, 0}, NULL);
    while (simulation_time(simulation) < 3)
        assert_true(simulation_step(simulation));
    assert_int_equal(simulation->model->skeleton->base_count, 1);
    assert_near(simulation->pose->q[1], 0, 1e-6);
}

TEST(a_plan_never_moves_a_floating_base) {
    tumbler("xyz", LIMBS);
    const Run *run = play("body: body.yaml\nduration: 1\ncontrol: {voluntary: none}\nevents: [{at: 0, reach: "
                          "{to: [1, 5, 3]}}]\n");
    for (int d = 0; d < 6; d++)
        assert_near(run->actors->planned->q[d], 0, 1e-9);
    assert_int_equal(run->actors->outcomes[0].status, GOAL_OUT_OF_RANGE);
}

RUN_TESTS(CASE(a_tumbling_body_keeps_its_momentum_for_a_minute),
          CASE(quaternions_move_a_body_as_its_angles_would), CASE(a_spring_on_a_slide_still_acts),
          CASE(a_plan_never_moves_a_floating_base))
