// Held loads and contact, against closed forms and between the engines.
#include "body/engine/ground.h"
#include "body/engine/rigid_thing.h"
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
    if (solid)
        island_create(scope, &(IslandBody){simulation, CONTACT_ALL, false}, 1, solid, 1);
    return simulation;
}

static Solid ball_at(Vec3 centre, double radius) {
    return (Solid){
        collider_sphere(GROUND, vec3(0, 0, 0), radius), {MAT3_IDENTITY, centre}, .is_ground = false};
}

// A free body of 2 kg with one collider.
static const char *free_body(const char *at, const char *collider) {
    return scope_format(scope,
                        "format: 1\nbones:\n  b: {at: %s, mass: 2, inertia: [.008, .008, .008], joint: {x: "
                        "{axis: x, slides: true}, y: {axis: y, slides: true},\n"
                        "    z: {axis: z, slides: true}, rx: {axis: x}, ry: {axis: y}, rz: {axis: "
                        "z}}}\ncolliders: {c: {bone: b, %s}}\n",
                        at, collider);
}

static Vec3 contact_sum(const Simulation *simulation) {
    Vec3 sum = {0};
    for (int c = 0; c < simulation->island->contacts->count; c++)
        sum = vec_add(sum, simulation->island->contacts->list[c].force);
    return sum;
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

// Of two like materials each gives half of the depth, so the pair's modulus is E / 2^1.5.
TEST(a_resting_ball_sinks_as_hertz_says) {
    Solid ground = ground_create(0, NAN);
    for (EngineKind engine = ENGINE_ODE; engine <= ENGINE_JOINT_SPACE; engine++) {
        Simulation *simulation =
            simulate(free_body("[0, .1, 0]", "sphere: .1, stiffness: 1e6"), engine, 0.002, &ground);
        step_until(simulation, 3);
        assert_near(contact_sum(simulation).y, 2 * GRAVITY, 1e-3);
        assert_near(-simulation->pose->q[1],
                    pow(2 * GRAVITY / (4.0 / 3 * 1e6 / pow(2, 1.5) * sqrt(0.1)), 2.0 / 3), 1e-7);
    }
}

// Hunt and Crossley's rebound e obeys a (1 + e) = ln((1 + a) / (1 - a e)), with a = 1.5 c v, at any
// stiffness.
TEST(a_blow_rebounds_as_hunt_and_crossley_say) {
    for (EngineKind engine = ENGINE_ODE; engine <= ENGINE_JOINT_SPACE; engine++) {
        Solid bat = ball_at(vec3(0, -1.06, 0), 1);
        bat.velocity.linear.y = 0.5;
        Simulation *simulation = simulate(PUCK, engine, 5e-6, &bat);
        simulation->gravity = vec3(0, 0, 0);
        double impulse = 0, a = 1.5 * 1.5 * 0.5;
        while (simulation_time(simulation) < 0.06) {
            assert_true(simulation_step(simulation));
            bat.frame.origin.y += 0.5 * simulation->timestep;
            impulse += contact_sum(simulation).y * simulation->timestep;
        }
        double rebound = simulation->pose->speed[1] / 0.5 - 1;
        assert_int_equal(simulation->island->contacts->count, 0);
        assert_between(rebound, 0.3, 0.9);
        assert_near(a * (1 + rebound), log((1 + a) / (1 - a * rebound)), 0.01);
        assert_near(impulse, simulation->pose->speed[1], 1e-6);
    }
}

TEST(a_moving_surface_drags_at_coulombs_limit_and_then_carries) {
    Solid belt = ball_at(vec3(0, -1e4 - 0.0496, 0), 1e4);
    belt.velocity.linear.x = 1;
    for (EngineKind engine = ENGINE_ODE; engine <= ENGINE_JOINT_SPACE; engine++) {
        Simulation *simulation = simulate(PUCK, engine, 0.002, &belt);
        step_until(simulation, 0.4);
        assert_near(simulation->pose->speed[0], 0.4 * 0.3 * GRAVITY / 2, 0.005);
        step_until(simulation, 1);
        assert_near(simulation->pose->speed[0], 1, 0.001);
    }
}

static Simulation *block_on_slope(EngineKind engine, double timestep, double degrees, double heading) {
    Solid *ground = COPY(scope, Solid, (Solid[]){ground_create(degrees * DEGREE, 0.5)}, 1);
    Simulation *simulation = simulate(free_body("[0, 0, 0]", "box: [.3, .1, .2]"), engine, timestep, ground);
    Vec3 at = vec_scale(ground->frame.rotation.y, 0.05 - 1e-6),
         angles = rotation_to_xyz(mat_mul(ground->frame.rotation, rotation_about(vec_axis(1), heading)));
    simulation_start(simulation, (double[]){at.x, at.y, at.z, angles.x, angles.y, angles.z});
    return simulation;
}

// The friction angle is 26.6°.
TEST(a_block_sticks_below_the_friction_angle_and_slides_above_it) {
    for (int i = 0; i < 8; i++) {
        EngineKind engine = i % 2 ? ENGINE_ODE : ENGINE_JOINT_SPACE;
        double timestep = i / 2 % 2 ? 0.001 : 0.005, gentle = i / 4 ? 25 : 10, steep = i / 4 ? 28 : 45,
               heading = 0.3 * i;
        Simulation *block = block_on_slope(engine, timestep, gentle, heading);
        Vec3 along = {cos(gentle * DEGREE), sin(gentle * DEGREE), 0};
        step_until(block, 0.5);
        double settled = vec_dot(vec_from(block->pose->q), along);
        step_until(block, 10.5);
        double creep = settled - vec_dot(vec_from(block->pose->q), along);

        block = block_on_slope(engine, timestep, steep, heading);
        step_until(block, 0.5);
        double speed = vec_length(vec_from(block->pose->speed));
        step_until(block, 1.5);
        double share = (vec_length(vec_from(block->pose->speed)) - speed) /
                       (GRAVITY * (sin(steep * DEGREE) - 0.5 * cos(steep * DEGREE)));
        print_message("%s at %g s: on %g° it settles %.3f mm and creeps %.2g mm; on %g° it has %.4f of the "
                      "acceleration\n",
                      ENGINE_NAMES[engine], timestep, gentle, -1e3 * settled, 1e3 * creep, steep, share);
        assert_near(creep, 0, 1e-5);
        assert_near(share, 1, 0.005);
        assert_near(block->pose->q[2], 0, 1e-3);
    }
}

TEST(a_ball_rolls_down_at_five_sevenths) {
    Solid ground = ground_create(20 * DEGREE, NAN);
    Simulation *ball = simulate(free_body("[0, .1064, 0]", "sphere: .1"), ENGINE_JOINT_SPACE, 0.001, &ground);
    step_until(ball, 2);
    assert_near(vec_length(vec_from(ball->pose->speed)) / (2 * GRAVITY * sin(20 * DEGREE)), 5.0 / 7, 0.003);
}

static Spatial momentum_of(const Island *island) {
    Spatial sum = {0};
    for (int b = 0; b < island->body_count; b++) {
        const Simulation *body = island->bodies[b];
        Centroid whole = base_centroid(body->pose, body->model->skeleton->bases, body->loads->held);
        sum = spatial_add(sum, wrench_about(whole.momentum, vec_scale(whole.centre, -1)));
    }
    return sum;
}

TEST(shapes_of_every_kind_collide_and_keep_their_momentum) {
    Random random = {3};
    for (int trial = 0; trial < 27; trial++) {
        IslandBody bodies[2];
        for (int i = 0; i < 2; i++) {
            Collider shape = collider_sphere(GROUND, vec3(0, 0, 0), 0.1);
            shape.name = "shape";
            shape.kind = i ? trial % 3 : trial / 3 % 3;
            shape.size =
                vec3(0.1, shape.kind == COLLIDER_BOX ? 0.08 : 0, shape.kind == COLLIDER_SPHERE ? 0 : 0.15);
            Vec3 turn = {random_between(&random, -3, 3), random_between(&random, -3, 3),
                         random_between(&random, -3, 3)};
            Frame frame = {rotation_from_vector(turn), {0.8 * i, 1 + 0.05 * i, 0}};
            bodies[i] =
                (IslandBody){rigid_thing_create(scope, &shape, 1 + 4 * i, vec3(0, 0, 0)), CONTACT_ALL, true};
            rigid_thing_place(bodies[i].simulation, frame, (Spatial){turn, {3 - 4 * i, 0, 0}});
        }
        Island *island = island_create(scope, bodies, 2, NULL, 0);
        Spatial before = momentum_of(island);
        step_until(bodies[0].simulation, 0.5);
        Spatial change = spatial_step(momentum_of(island), before, -1);
        assert_between(bodies[0].simulation->pose->speed[0], -4, 2);
        assert_between(vec_length(change.linear), 0, 1e-9);
        assert_between(vec_length(change.angular), 0, 1e-3 * vec_length(before.angular));
    }
}

TEST(two_people_collide_and_keep_their_momentum) {
    Solid ground = ground_create(0, NAN);
    const Model *human = model_load_free(scope, "human", NULL, &ground, NOWHERE);
    int count = human->skeleton->dof_count, along = human->skeleton->bases->slide_dofs[0];
    IslandBody bodies[2];
    for (int i = 0; i < 2; i++) {
        bodies[i] = (IslandBody){simulation_create(scope, human, ENGINE_AUTO, 0.002), CONTACT_ALL, false};
        double *q = COPY(scope, double, human->skeleton->rest, count), *rates = NEW(scope, double, count);
        q[along] = 0.7 * i;
        q[along + 2] = 0.1 * i;
        q[along + 3] = 2.5 * i;
        rates[along] = 2 - 2 * i;
        bodies[i].simulation->gravity = vec3(0, 0, 0);
        simulation_start(bodies[i].simulation, q);
        simulation_place(bodies[i].simulation, q, rates);
    }
    Island *island = island_create(scope, bodies, 2, NULL, 0);
    Spatial before = momentum_of(island);
    step_until(bodies[0].simulation, 1.5);
    Spatial change = spatial_step(momentum_of(island), before, -1);
    print_message("two people: momentum changes by %.2g%%, and angular momentum by %.2g%%\n",
                  100 * vec_length(change.linear) / vec_length(before.linear),
                  100 * vec_length(change.angular) / vec_length(before.angular));
    assert_between(
        base_centroid(bodies[1].simulation->pose, human->skeleton->bases, bodies[1].simulation->loads->held)
            .momentum.linear.x,
        30, 149);
    assert_between(vec_length(change.linear), 0, 1e-4 * vec_length(before.linear));
    assert_between(vec_length(change.angular), 0, 1e-3 * vec_length(before.angular));
}

static int pairs_of(const char *first, const char *second) {
    return simulate(scope_format(scope,
                                 "%scolliders: {a: {sphere: .1, %s}, b: {sphere: .1, %s}, c: {bone: hand, "
                                 "sphere: 0, group: g, meets: []}}\n",
                                 LIMB, first, second),
                    ENGINE_AUTO, 0.001, NULL)
        ->island->contacts->geoms.pair_count;
}

TEST(filters_choose_the_pairs_within_a_body) {
    assert_int_equal(pairs_of("bone: ground", "bone: upper"), 1);
    assert_int_equal(pairs_of("bone: upper", "bone: hand"), 0); // neighbours
    assert_int_equal(pairs_of("bone: upper, group: g", "bone: hand, group: g"), 1);
    assert_int_equal(pairs_of("bone: lower, group: g", "bone: hand, group: g"), 0); // welded
    assert_int_equal(pairs_of("bone: ground, ignores: [g]", "bone: hand, group: g"), 0);
    assert_int_equal(pairs_of("bone: ground, meets: [g]", "bone: hand"), 0);
    assert_int_equal(pairs_of("bone: ground, meets: [g]", "bone: hand, group: g"), 1);
}

// Couplers between joints take the solver's other method.
TEST(a_body_stops_its_own_limb_by_either_solver) {
    for (const char *const *flap = WORDS("locked: true", "follows: {coordinate: a, ratio: .5}"); *flap;
         flap++) {
        Simulation *simulation = simulate(
            scope_format(scope,
                         "format: 1\nbones:\n  base: {mass: 1, inertia: [.1, .1, .1], joint: {turn: {axis: "
                         "y, damping: 1}}}\n"
                         "  arm: {parent: base, mass: 1, centre_of_mass: [.5, 0, 0], inertia: [.01, .01, "
                         ".01], joint: {a: {axis: z, damping: 1}}}\n"
                         "  flap: {parent: base, mass: 1, inertia: [.1, .1, .1], joint: {f: {axis: y, %s}}}\n"
                         "colliders: {tip: {bone: arm, sphere: .05, at: [1, 0, 0], group: g, friction: 0}, "
                         "shelf: {bone: base, box: [.4, .1, .4], at: [1, -.2, 0], group: g}}\n",
                         *flap),
            ENGINE_JOINT_SPACE, 0.002, NULL);
        step_until(simulation, 3);
        assert_near(simulation->pose->q[1], -asin(0.1), 1e-3);
        assert_near(contact_sum(simulation).y, GRAVITY / 2, 1e-3);
    }
}

TEST(more_contacts_than_there_is_room_for_stop_the_run) {
    const char *colliders = "";
    for (int i = 0; i < 80; i++)
        colliders = scope_format(scope, "%s  c%d: {bone: %s, sphere: .1, at: [0, %g, 0]}\n", colliders, i,
                                 i % 2 ? "ground" : "puck", 0.001 * i);
    put("heap.yaml", "%scolliders:\n%s", PUCK, colliders);
    Result result =
        sinew("run %s -o out", put("s.yaml", "format: 1\nbody: heap.yaml\nduration: 1\ncontrol: none\n"));
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "contacts act at once");
    assert_contains(result.err, "mm inside");
}

// The most that the engines differ, in degrees.
static double disagreement(int steps_a_millisecond) {
    double timestep = 0.001 / steps_a_millisecond;
    Solid ball = ball_at(vec3(-0.1, -0.6, 0.06), 0.1);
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
            assert_between(both[i]->island->contacts->count, 0, 1);
            peaks[i] = fmax(peaks[i], vec_length(contact_sum(both[i])));
        }
        for (int d = 0; d < 4; d++)
            apart = fmax(apart, fabs(both[0]->pose->q[d] - both[1]->pose->q[d]));
    }
    assert_between(peaks[0], 100, 3000);
    assert_near(peaks[0] / peaks[1], 1, 0.02);
    return apart / DEGREE;
}

TEST(the_engines_agree_through_changing_loads_and_a_glancing_blow) {
    double coarse = disagreement(1);
    assert_between(coarse, 0, 1);
    assert_between(disagreement(8), 0, coarse / 4);
}

RUN_TESTS(CASE(a_held_load_changes_a_pendulums_period), CASE(a_resting_ball_sinks_as_hertz_says),
          CASE(a_blow_rebounds_as_hunt_and_crossley_say),
          CASE(a_moving_surface_drags_at_coulombs_limit_and_then_carries),
          CASE(a_block_sticks_below_the_friction_angle_and_slides_above_it),
          CASE(a_ball_rolls_down_at_five_sevenths),
          CASE(shapes_of_every_kind_collide_and_keep_their_momentum),
          CASE(two_people_collide_and_keep_their_momentum), CASE(filters_choose_the_pairs_within_a_body),
          CASE(a_body_stops_its_own_limb_by_either_solver),
          CASE(more_contacts_than_there_is_room_for_stop_the_run),
          CASE(the_engines_agree_through_changing_loads_and_a_glancing_blow))
