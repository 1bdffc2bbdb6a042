#include "tests/support/support.h"

// A free root, and every kind of joint that ODE holds. One bone is welded, and one joint is tilted.
static const char *const PUPPET =
    "format: 1\nbones:\n"
    "  root: {mass: 3, inertia: [.03, .04, .05, .002, 0, .001], centre_of_mass: [.01, .02, 0], joint: {\n"
    "    tx: {axis: x, slides: true}, ty: {axis: y, slides: true}, tz: {axis: z, slides: true},\n"
    "    rz: {axis: z}, rx: {axis: x}, ry: {axis: y}}}\n"
    "  a: {parent: root, at: [0, -.2, .1], orientation: [10, 20, 30], mass: 1, inertia: [.01, .01, .01],\n"
    "    centre_of_mass: [0, -.1, 0], joint: {ax: {axis: x, stiffness: 2}, ay: {axis: -z, stiffness: 2, "
    "damping: .1}}}\n"
    "  b: {parent: a, at: [0, -.2, 0], mass: .5, inertia: [.004, .002, .004], centre_of_mass: [0, -.1, "
    ".01],\n"
    "    joint: {bz: {axis: [0, 1, 2], stiffness: 1}}, joint_in_bone: {at: [0, .02, 0]}}\n"
    "  weld: {parent: b, at: [0, -.2, 0], mass: .2}\n"
    "  c: {parent: root, at: [.1, .2, 0], mass: 1, inertia: [.01, .02, .02], centre_of_mass: [.1, 0, 0],\n"
    "    joint: {cz: {axis: z, stiffness: 3}, cx: {axis: x, stiffness: 3}, cy: {axis: y, stiffness: 3, rest: "
    "20}}}\n"
    "  d: {parent: c, mass: .3, inertia: [.001, .001, .001], joint: {s: {axis: x, slides: true, stiffness: "
    "90}}}\n"
    "muscles:\n"
    "  one: {force: 20, fibre_length: .2, path: [[root, .05, 0, .1], [a, .04, -.1, 0], [b, .03, -.1, 0]]}\n"
    "  two: {force: 20, fibre_length: .1, model: thelen, tendon: elastic, path: [[root, 0, 0, .05], [d, .1, "
    ".03, 0]]}\n";

// Couplers between branches, and a joint that moves along curves.
static const char *const LINKAGE =
    "format: 1\nbones:\n"
    "  a: {mass: 1, inertia: [.01, .01, .01], centre_of_mass: [.1, -.1, 0], joint: {p: {axis: z}, q: {axis: "
    "x}}}\n"
    "  b: {parent: a, at: [0, -.3, 0], mass: 1, inertia: [.01, .02, .02], centre_of_mass: [0, -.1, .05], "
    "joint: {r: {}},\n"
    "    axes: [{axis: y, slides: true, by: {coordinate: r, function: {spline: [[-90, .03], [0, 0], [40, "
    ".01], [90, .05]]}}},\n"
    "           {axis: z, by: {coordinate: r}}]}\n"
    "  c: {parent: a, at: [.1, 0, 0], mass: .5, inertia: [.01, .01, .01], centre_of_mass: [.1, 0, 0],\n"
    "    joint: {s: {axis: y}, t: {axis: z, follows: {coordinate: r, function: {polynomial: [.002, .5, "
    "0]}}}}}\n"
    "  d: {parent: b, at: [0, -.2, 0], mass: .4, centre_of_mass: [0, -.1, 0], joint: {u: {axis: x, follows: "
    "{coordinate: p, ratio: -.7}}}}\n";

static const Model *model_of(const char *text) {
    return model_load(scope, put("body.yaml", "%s", text), NOWHERE);
}

static void excite(Simulation *simulation) {
    for (int m = 0; m < simulation->model->musculature->muscle_count; m++)
        simulation->muscles->excitation[m] =
            (float)(0.15 + 0.1 * sin(m + (4 + m % 5) * simulation_time(simulation)));
}

TEST(a_pendulum_has_its_period_on_both_engines) {
    const Model *model =
        model_of("format: 1\nbones:\n  bob: {mass: 2, centre_of_mass: [0, -.5, 0], inertia: [.1, .1, .1],\n"
                 "    joint: {swing: {axis: z}}}\n");
    for (EngineKind engine = ENGINE_ODE; engine <= ENGINE_JOINT_SPACE; engine++) {
        Simulation *simulation = simulation_create(scope, model, engine, 1e-4);
        simulation_start(simulation, (double[]){0.01});
        while (simulation->pose->q[0] > 0)
            assert_true(simulation_step(simulation));
        assert_near(4 * simulation_time(simulation), 2 * M_PI * sqrt(0.6 / (2 * 9.80665 * 0.5)), 1e-3);
    }
}

TEST(forward_dynamics_inverts_inverse_dynamics) {
    Random random = {3};
    for (int coupled = 0; coupled < 2; coupled++) {
        const Model *model = model_of(coupled ? LINKAGE : PUPPET);
        const Skeleton *skeleton = model->skeleton;
        assert_int_equal(model->mass->articulated, !coupled);
        Pose *pose = pose_create(scope, skeleton);
        Dynamics *dynamics = dynamics_create(scope, skeleton);
        MassSolver *solver = mass_solver_create(scope, model->mass);
        Loads *loads = loads_create(scope, skeleton);
        double q[16], speed[16], wanted[16], torques[16], bias[16], none[16] = {0};
        for (int trial = 0; trial < 20; trial++) {
            random_pose(skeleton, &random, 0.3, q);
            random_pose(skeleton, &random, 1, speed);
            random_pose(skeleton, &random, 1, wanted);
            pose_set(pose, q, speed);
            inverse_dynamics(dynamics, pose, wanted, model->body->gravity, loads, torques);
            inverse_dynamics(dynamics, pose, NULL, model->body->gravity, loads, bias);
            for (int d = 0; d < skeleton->dof_count; d++)
                torques[d] -= bias[d];
            mass_reduce(solver, pose, dynamics->inertias, none, torques);
            mass_expand(solver, pose, torques);
            for (int d = 0; d < skeleton->dof_count; d++)
                assert_near(torques[d], wanted[d], 1e-8);
        }
    }
}

static double energy(const Pose *pose) {
    double sum = 0;
    for (int b = 1; b < pose->skeleton->bone_count; b++) {
        const Bone *bone = &pose->skeleton->body->bones[b];
        Inertia inertia = inertia_in_world(&pose->frames[b], bone->mass, bone->centre, bone->inertia);
        sum += spatial_dot(pose->velocities[b], inertia_apply(&inertia, pose->velocities[b])) / 2 +
               9.80665 * inertia.moment.y;
    }
    return sum;
}

TEST(a_coupled_linkage_keeps_its_energy) {
    Simulation *simulation = simulation_create(scope, model_of(LINKAGE), ENGINE_AUTO, 1e-5);
    assert_int_equal(simulation->engine_kind, ENGINE_JOINT_SPACE);
    simulation_start(simulation, (double[]){1, 0.5, -0.6, 0.3});
    double start = energy(simulation->pose), fastest = 0;
    while (simulation_time(simulation) < 0.6) {
        assert_true(simulation_step(simulation));
        fastest = fmax(fastest, fabs(simulation->pose->speed[0]));
    }
    assert_between(fastest, 2, 50);
    assert_near(energy(simulation->pose), start, 2e-3);
}

// The largest RMS difference of a dof, in degrees.
static double disagreement(const Model *model, EngineKind engine, double fine_step, int steps) {
    Simulation *a = simulation_create(scope, model, engine, 1e-3),
               *b = simulation_create(scope, model, ENGINE_JOINT_SPACE, fine_step);
    double *sums = NEW(scope, double, model->skeleton->dof_count), worst = 0, moved = 0;
    for (int i = 0; i < steps; i++) {
        excite(a);
        assert_true(simulation_step(a));
        while (simulation_time(b) < simulation_time(a) - 1e-9) {
            excite(b);
            assert_true(simulation_step(b));
        }
        for (int d = 0; d < model->skeleton->dof_count; d++) {
            worst = fmax(worst, sums[d] += square(a->pose->q[d] - b->pose->q[d]) / steps);
            moved = fmax(moved, fabs(a->pose->q[d]));
        }
    }
    assert_between(moved, 0.1, 100);
    print_message("%s against joint-space at %g s: %.4f degrees RMS\n", ENGINE_NAMES[engine], fine_step,
                  sqrt(worst) / DEGREE);
    return sqrt(worst) / DEGREE;
}

TEST(the_engines_agree) {
    assert_between(disagreement(model_load(scope, "neck", NOWHERE), ENGINE_ODE, 1e-3, 2000), 0, 0.1);
    assert_between(disagreement(model_of(PUPPET), ENGINE_ODE, 1e-3, 500), 0, 0.3);
}

TEST(a_millisecond_step_is_near_a_fine_one) {
    assert_between(disagreement(model_load(scope, "neck", NOWHERE), ENGINE_JOINT_SPACE, 5e-5, 700), 0, 0.3);
}

// Chatter shows as an acceleration that keeps changing sign from step to step. It is counted once the neck
// has finished striking its stops.
TEST(full_activation_does_not_chatter) {
    const Model *model = model_load(scope, "neck", NOWHERE);
    for (EngineKind engine = ENGINE_ODE; engine <= ENGINE_JOINT_SPACE; engine++) {
        Simulation *simulation = simulation_create(scope, model, engine, 1e-3);
        double before[24] = {0};
        int flips = 0;
        for (int m = 0; m < 72; m++)
            simulation->muscles->excitation[m] = m % 7 ? 1 : 0.6f;
        for (int i = 0; i < 3000; i++) {
            assert_true(simulation_step(simulation));
            for (int d = 0; d < 24; d++) {
                flips += i > 2000 && before[d] * simulation->last_change[d] < -square(2e-4);
                before[d] = simulation->last_change[d];
            }
        }
        assert_int_equal(flips, 0);
    }
}

TEST(a_range_is_a_stop) {
    const Model *model =
        model_of("format: 1\nbones:\n  arm: {mass: 2, centre_of_mass: [.3, 0, 0], inertia: [.01, .01, .01],\n"
                 "    joint: {drop: {axis: z, range: [-20, 5]}}}\n");
    for (EngineKind engine = ENGINE_ODE; engine <= ENGINE_JOINT_SPACE; engine++) {
        Simulation *simulation = simulation_create(scope, model, engine, 1e-3);
        for (int i = 0; i < 4000; i++)
            simulation_step(simulation);
        assert_between(simulation->pose->q[0] / DEGREE, -21, -20);
        assert_near(simulation->pose->speed[0], 0, 1e-3);
    }
}

RUN_TESTS(CASE(a_pendulum_has_its_period_on_both_engines), CASE(forward_dynamics_inverts_inverse_dynamics),
          CASE(a_coupled_linkage_keeps_its_energy), CASE(the_engines_agree),
          CASE(a_millisecond_step_is_near_a_fine_one), CASE(full_activation_does_not_chatter),
          CASE(a_range_is_a_stop))
