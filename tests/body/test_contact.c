// Held loads and contact, against closed forms and between the engines.
#include "tests/support/support.h"

static const double GRAVITY = 9.80665;

// 1 kg that slides up and down, on a rail of 1 kg that slides along x.
static const char *const PUCK =
    "format: 1\nbones:\n"
    "  rail: {mass: 1, inertia: [.1, .1, .1], joint: {x: {axis: x, slides: true}}}\n"
    "  puck: {parent: rail, mass: 1, inertia: [.1, .1, .1], joint: {y: {axis: y, slides: true}}}\n"
    "effectors: {tip: {bone: puck, radius: .05}}\n";

static const char *const LIMB =
    "format: 1\nbones:\n"
    "  upper: {mass: 2, inertia: [.02, .004, .02], centre_of_mass: [0, -.15, 0], joint: {\n"
    "    a: {axis: z, damping: .3}, b: {axis: x, damping: .3, stiffness: 3}, c: {axis: y, damping: .1, "
    "stiffness: 3}}}\n"
    "  lower: {parent: upper, at: [0, -.3, 0], mass: 1, inertia: [.01, .002, .01], centre_of_mass: [0, -.12, "
    "0],\n"
    "    joint: {d: {axis: z, damping: .2, stiffness: 2}}}\n"
    "  hand: {parent: lower, at: [0, -.25, 0], mass: .4, inertia: [.001, .0004, .001]}\n"
    "effectors: {hand: {bone: hand, point: [.01, -.07, 0], radius: .04}, fixed: {bone: ground, radius: 1}}\n";

static Simulation *simulate(const char *body, EngineKind engine, double timestep, const Solid *solid) {
    Simulation *simulation =
        simulation_create(scope, model_load(scope, put("body.yaml", "%s", body), NOWHERE), engine, timestep);
    simulation->solids = solid;
    simulation->solid_count = solid ? 1 : 0;
    return simulation;
}

static void step_until(Simulation *simulation, double time) {
    while (simulation_time(simulation) < time - 1e-9)
        assert_true(simulation_step(simulation));
}

TEST(a_held_load_changes_a_pendulums_period) {
    for (EngineKind engine = ENGINE_ODE; engine <= ENGINE_JOINT_SPACE; engine++) {
        Simulation *simulation = simulate(
            "format: 1\nbones:\n  bob: {mass: 2, centre_of_mass: [0, -.5, 0], inertia: [.1, .1, .1],\n"
            "    joint: {swing: {axis: z}}}\neffectors: {tip: {bone: bob, point: [0, -1, 0]}}\n",
            engine, 1e-4, NULL);
        for (const double *mass = (double[]){3, 10, 0, -1}; *mass >= 0; mass++) {
            simulation->loads->held[0] = *mass;
            simulation_start(simulation, (double[]){0.01});
            while (simulation->pose->q[0] > 0)
                assert_true(simulation_step(simulation));
            assert_near(4 * simulation_time(simulation),
                        2 * M_PI * sqrt((0.6 + *mass) / ((1 + *mass) * GRAVITY)), 1e-3);
        }
    }
}

TEST(a_resting_hand_sinks_by_its_weight_over_the_stiffness) {
    Solid floor = {.centre = {0, -1.05, 0}, .radius = 1};
    for (EngineKind engine = ENGINE_ODE; engine <= ENGINE_JOINT_SPACE; engine++) {
        Simulation *simulation = simulate(PUCK, engine, 0.002, &floor);
        simulation->loads->held[0] = 2;
        step_until(simulation, 1.5);
        assert_int_equal(simulation->contact_count, 1);
        assert_near(simulation->contacts[0].force.y, 3 * GRAVITY, 0.01);
        assert_near(simulation->pose->q[1], -3 * GRAVITY / CONTACT_STIFFNESS, 1e-6);
    }
}

TEST(a_blow_rebounds_as_a_spring_and_damper_that_cannot_pull) {
    double rate = sqrt(CONTACT_STIFFNESS), ratio = CONTACT_DAMPING / (2 * rate),
           root = sqrt(1 - ratio * ratio);
    double restitution = exp(-ratio / root * 2 * acos(ratio));
    for (EngineKind engine = ENGINE_ODE; engine <= ENGINE_JOINT_SPACE; engine++) {
        Solid bat = {.centre = {0, -1.06, 0}, .velocity = {0, 1, 0}, .radius = 1};
        Simulation *simulation = simulate(PUCK, engine, 2e-5, &bat);
        simulation->gravity = vec3(0, 0, 0);
        double impulse = 0;
        while (simulation_time(simulation) < 0.08) {
            assert_true(simulation_step(simulation));
            bat.centre.y += simulation->timestep;
            impulse += simulation->contact_count * simulation->contacts[0].force.y * simulation->timestep;
        }
        assert_int_equal(simulation->contact_count, 0);
        assert_near(simulation->pose->speed[1], 1 + restitution, 0.005);
        assert_near(impulse, simulation->pose->speed[1], 1e-6);
    }
}

TEST(a_moving_surface_drags_at_coulombs_limit_and_then_carries) {
    Solid belt = {
        .centre = {0, -1e4 - 0.05 + GRAVITY / CONTACT_STIFFNESS, 0}, .velocity = {1, 0, 0}, .radius = 1e4};
    for (EngineKind engine = ENGINE_ODE; engine <= ENGINE_JOINT_SPACE; engine++) {
        Simulation *simulation = simulate(PUCK, engine, 0.002, &belt);
        step_until(simulation, 0.4);
        assert_near(simulation->pose->speed[0], 0.4 * CONTACT_FRICTION * GRAVITY / 2, 0.005);
        step_until(simulation, 1);
        assert_near(simulation->pose->speed[0], 1, 0.001);
    }
}

// The most that the engines differ, in degrees.
static double disagreement(int steps_a_millisecond) {
    double timestep = 0.001 / steps_a_millisecond;
    Solid ball = {.centre = {-0.1, -0.6, 0.06}, .radius = 0.1};
    Simulation *both[] = {simulate(LIMB, ENGINE_ODE, timestep, &ball),
                          simulate(LIMB, ENGINE_JOINT_SPACE, timestep, &ball)};
    double peaks[2] = {0}, apart = 0;
    for (int i = 0; i < 2; i++)
        simulation_start(both[i], (double[]){0.7, 0, 0, 0.3});
    for (int step = 0; step < 1500 * steps_a_millisecond; step++) {
        int ms = step / steps_a_millisecond;
        for (int i = 0; i < 2; i++) {
            both[i]->loads->held[0] = ms < 100 ? 0 : ms < 700 ? 5 : ms < 1000 ? 0 : 1;
            assert_true(simulation_step(both[i]));
            assert_between(both[i]->contact_count, 0, 1);
            peaks[i] = fmax(peaks[i], both[i]->contact_count * vec_length(both[i]->contacts[0].force));
        }
        for (int d = 0; d < 4; d++)
            apart = fmax(apart, fabs(both[0]->pose->q[d] - both[1]->pose->q[d]));
    }
    assert_between(peaks[0], 100, 1000);
    assert_near(peaks[0] / peaks[1], 1, 0.02);
    return apart / DEGREE;
}

TEST(the_engines_agree_through_changing_loads_and_a_glancing_blow) {
    double coarse = disagreement(1);
    assert_between(coarse, 0, 1);
    assert_between(disagreement(8), 0, coarse / 4);
}

RUN_TESTS(CASE(a_held_load_changes_a_pendulums_period),
          CASE(a_resting_hand_sinks_by_its_weight_over_the_stiffness),
          CASE(a_blow_rebounds_as_a_spring_and_damper_that_cannot_pull),
          CASE(a_moving_surface_drags_at_coulombs_limit_and_then_carries),
          CASE(the_engines_agree_through_changing_loads_and_a_glancing_blow))
