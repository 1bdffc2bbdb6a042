// Closed loops, in dynamics, statics and analysis.
#include "body/engine/simulation.h"
#include "body/model/ellipsoid_joint.h"
#include "body/muscle/statics.h"
#include "tests/support/osim.h"
#include "tools/table/table.h"

static const double GRAVITY = 9.80665;

// A parallelogram: two cranks of 1 kg and 0.4 m carry a level bar of 2 kg, so it swings as one pendulum.
// `ending` has the second crank, and what closes the loop.
static const Model *parallelogram(const char *ending) {
    return model_load(scope,
                      put("body.yaml",
                          "format: 1\nbones:\n"
                          "  crank: {mass: 1, centre_of_mass: [0, -.2, 0], inertia: [.01, .01, .01], joint: "
                          "{a: {axis: z}}}\n"
                          "  bar: {parent: crank, at: [0, -.4, 0], mass: 2, centre_of_mass: [.25, 0, 0], "
                          "inertia: [.05, .05, .05], joint: {b: {axis: z}}}\n%s",
                          ending),
                      NOWHERE);
}

static const char *const PINNED =
    "  other: {at: [.5, 0, 0], mass: 1, centre_of_mass: [0, -.2, 0], inertia: [.01, .01, .01], joint: {c: "
    "{axis: z}}}\n"
    "loops: {pin: {from: {bone: bar, at: [.5, 0, 0]}, to: {bone: other, at: [0, -.4, 0]}}}\n";
static const char *const WELDED =
    "  other: {at: [.5, 0, 0], mass: .5, centre_of_mass: [0, -.2, 0], inertia: [.005, .005, .005], joint: "
    "{c: {axis: z}}}\n"
    "  half: {parent: bar, at: [.5, 0, 0], mass: .5, centre_of_mass: [0, .2, 0], inertia: [.005, .005, "
    ".005], joint: {d: {axis: z}}}\n"
    "loops: {weld: {from: {bone: half}, to: {bone: other, at: [0, -.4, 0]}, weld: true}}\n";

static double widest_gap(const Pose *pose) {
    return vec_length(loop_block(pose, loop_widest(pose), false).gap);
}

TEST(a_parallelogram_swings_as_one_pendulum) {
    for (int i = 0; i < 4; i++) {
        Simulation *simulation = simulation_create(scope, parallelogram(i / 2 ? WELDED : PINNED),
                                                   i % 2 ? ENGINE_ODE : ENGINE_JOINT_SPACE, 0.001);
        double swing = 1, gap = 0, highest = 0, period = 0;
        simulation_start(simulation, (double[]){swing, -swing, swing, swing});
        while (simulation_time(simulation) < 10) {
            assert_true(simulation_step(simulation));
            gap = fmax(gap, widest_gap(simulation->pose));
            period = period == 0 && simulation->pose->q[0] < 0 ? 4 * simulation_time(simulation) : period;
            highest = simulation_time(simulation) > 8 ? fmax(highest, simulation->pose->q[0]) : 0;
        }
        // The arithmetic-geometric mean of 1 and cos(swing / 2) gives a large swing's period.
        assert_near(period,
                    2 * M_PI * sqrt((2 * 0.05 + 2 * 0.16) / (GRAVITY * (2 * 0.2 + 2 * 0.4))) / 0.937793,
                    0.005);
        assert_near(highest, swing, 0.03);
        assert_between(gap, 0, 1e-5);
    }
}

// A particle on three slides, kept at a distance from a point, is a pendulum; from two, one about their line.
TEST(a_point_that_keeps_its_distances_swings_as_a_pendulum) {
    const char *second = ", b: {from: {bone: bob}, to: {bone: ground, at: [0, 0.5, -0.3]}, distance: rest}";
    for (int count = 1; count <= 2; count++) {
        put("bob.yaml",
            "format: 1\nbones: {bob: {mass: 1, inertia: [.01, .01, .01], joint: {x: {axis: x, slides: true}, "
            "y: {axis: y, slides: true}, z: {axis: z, slides: true}}}}\n"
            "loops: {a: {from: {bone: bob}, to: {bone: ground, at: [0, 0.5, 0]}, distance: 0.5}%s}\n",
            count > 1 ? second : "");
        assert_int_equal(sinew("export bob.yaml -o bob.osim").status, 0);
        for (const char *const *file = WORDS("bob.yaml", "bob.osim"); *file; file++) {
            Simulation *simulation =
                simulation_create(scope, model_load(scope, *file, NOWHERE), ENGINE_JOINT_SPACE, 0.001);
            assert_int_equal(loop_block_count(simulation->model->body), 1);
            simulation_start(simulation, (double[]){0.5 * sin(0.1), 0.5 - 0.5 * cos(0.1), 0});
            while (simulation->pose->q[0] > 0) {
                assert_true(simulation_step(simulation) && simulation_time(simulation) < 1);
                assert_between(widest_gap(simulation->pose), 0, 1e-6);
            }
            assert_near(4 * simulation_time(simulation), 2 * M_PI * sqrt(0.5 / GRAVITY), 0.006);
        }
    }
}

TEST(a_loop_is_closed_at_rest_or_refused) {
    const Model *model = parallelogram(scope_format(scope, "%scoordinates: {a: {rest: 30}}\n", PINNED));
    for (int d = 0; d < 3; d++)
        assert_near(model->skeleton->rest[d], (d == 1 ? -10 : 10) * DEGREE, 1.5 * DEGREE);
    assert_between(widest_gap(pose_create(scope, model->skeleton)), 0, 1e-9);
    put("far.yaml", "format: 1\ninclude: body.yaml\nloops: {tether: {from: {bone: bar}, to: {bone: ground, "
                    "at: [3, 0, 0]}}}\n");
    assert_contains(sinew("info far.yaml").err, "far.yaml:3: the loop 'tether' cannot close");
}

// One muscle holds the whole linkage, with the force that virtual work gives.
TEST(a_loop_bears_its_share_in_static_optimisation) {
    parallelogram(scope_format(
        scope,
        "%smuscles: {m: {force: 400, fibre_length: .5, path: [[ground, 1.5, -.2, 0], [other, 0, -.2, 0]]}}\n",
        PINNED));
    put("held.csv", "time,a,b,c\n0,20,-20,20.5\n");
    Result result = sinew("analyze body.yaml held.csv -o out --static --angles degrees");
    assert_contains(result.err, "to close the loops, coordinates were moved by up to 0.005");
    double arm = table_at(table_read(scope, "out/moment_arm_a.sto", NOWHERE), 0, 0);
    assert_near(arm, table_at(table_read(scope, "out/moment_arm_c.sto", NOWHERE), 0, 0), 1e-6);
    assert_between(arm, 0.15, 0.2);
    assert_near(arm * table_at(table_read(scope, "out/force.sto", NOWHERE), 0, 0),
                1.2 * GRAVITY * sin(20.167 * DEGREE), 0.01);
    for (int d = 0; d < 3; d++)
        assert_near(table_at(table_read(scope, "out/reserve.sto", NOWHERE), 0, d), 0, 0.005);
}

TEST(a_joint_that_closes_a_loop_keeps_the_mass) {
    const char *joint =
        "<components><PinJoint name='again'><socket_parent_frame>/ground</socket_parent_frame>"
        "<socket_child_frame>/bodyset/arm</socket_child_frame></PinJoint></components>";
    double angles[2];
    for (int closed = 0; closed < 2; closed++) {
        const Model *model =
            model_load(scope,
                       put_osim((OsimParts){.in_model = closed ? joint : NULL,
                                            .in_coordinate = "<default_value>1</default_value>"}),
                       NOWHERE);
        Simulation *simulation = simulation_create(scope, model, ENGINE_JOINT_SPACE, 0.001);
        simulation_start(simulation, (double[]){1, 1});
        while (simulation_time(simulation) < 1)
            assert_true(simulation_step(simulation));
        assert_int_equal(model->body->loop_names.count, closed);
        angles[closed] = simulation->pose->q[0];
    }
    assert_near(angles[1], angles[0], 1e-4);
}

TEST(an_ellipsoid_joint_keeps_to_its_ellipsoid) {
    Body *body = body_create(scope, "b.yaml");
    Bone *bone = body_add_bone(scope, body, "b", NOWHERE);
    EllipsoidJoint joint = {MAT3_IDENTITY, {0.1, 0.2, 0.3}, {0, 1, 2}}, found;
    ellipsoid_joint_axes(scope, &joint, bone->axes = NEW(scope, Axis, bone->axis_count = ELLIPSOID_AXES));
    for (const char *const *name = WORDS("a", "b", "c"); *name; name++)
        body_add_coordinate(scope, body, *name, NOWHERE);
    Pose *pose = pose_create(scope, skeleton_compile(scope, body));
    Random random = {2};
    for (int trial = 0; trial < 20; trial++) {
        double q[] = {random_between(&random, -3, 3), random_between(&random, -3, 3),
                      random_between(&random, -3, 3)};
        pose_set(pose, q, NULL);
        Mat3 turn = rotation_from_xyz(vec_from(q));
        assert_between(vec_length(rotation_error(pose->frames[1].rotation, turn)), 0, 1e-12);
        assert_between(vec_distance(pose->frames[1].origin, vec_times(joint.radii, turn.z)), 0, 1e-12);
    }
    assert_true(ellipsoid_joint_find(scope, bone, &found));
    assert_between(vec_distance(found.radii, joint.radii), 0, 1e-12);
}

static const char *held_shoulder(void) {
    const char *locks = "";
    for (const char *const *name = WORDS("rot_x", "rot_y", "rot_z", "tx", "ty", "tz"); *name; name++)
        locks = scope_format(scope, "%s  ground_thorax_%s: {locked: true}\n", locks, *name);
    return put("shoulder.yaml", "format: 1\nimport: %s\ncoordinates:\n%s",
               shared("models/shoulder/shoulder.osim"), locks);
}

TEST(the_shoulders_loop_stays_closed_under_random_excitation) {
    Simulation *simulation =
        simulation_create(scope, model_load(scope, held_shoulder(), NOWHERE), ENGINE_AUTO, 0.001);
    Random random = {7};
    double gap = 0, travel = 0;
    while (simulation_time(simulation) < 5) {
        for (int m = 0; m < 33 && simulation->steps % 200 == 0; m++)
            simulation->muscles->excitation[m] = (float)random_between(&random, 0, 0.5);
        assert_true(simulation_step(simulation));
        gap = fmax(gap, widest_gap(simulation->pose));
        travel = fmax(travel, fabs(simulation->pose->q[0] - simulation->model->skeleton->rest[0]));
    }
    print_message("the shoulder's loop opens by up to %.2g mm\n", 1e3 * gap);
    assert_between(travel, 0.05, 2);
    assert_between(gap, 0, 1e-4);
}

// The model lacks most of the forearm's muscles, so a free forearm would flail.
TEST(the_shoulder_raises_its_arm_under_control) {
    const char *body = put("stiff.yaml",
                           "format: 1\ninclude: [%s]\n"
                           "coordinates: {elbow_flexion: {locked: true}, pro_sup: {locked: true}}\n",
                           held_shoulder());
    const Run *run = play("body: %s\nduration: 2\ncontrol: {voluntary: inverse-dynamics}\nevents: [{at: 0, "
                          "pose: {shoulder_elv: 60, clav_elev: 5}}]\n",
                          body);
    for (int k = 0; k < 2; k++)
        assert_between(run->actors->outcomes[0].keys[k].error / DEGREE, 0, 0.5);
}

TEST(loops_ellipsoid_joints_and_contact_survive_both_exports) {
    for (const char *const *name = WORDS("shoulder/shoulder", "h1922/h1922"); *name; name++) {
        const char *path = shared(scope_format(scope, "models/%s.osim", *name));
        const Run *original = play("body: %s\ncontrol: none\nduration: .2\n", path);
        for (const char *const *copy = WORDS("copy.yaml", "copy.osim"); *copy; copy++) {
            assert_int_equal(sinew("export %s -o %s", path, *copy).status, 0);
            const Pose *pose =
                play("body: %s\ncontrol: none\nduration: .2\n", *copy)->actors->agent->simulation->pose;
            for (int d = 0; d < pose->skeleton->dof_count; d++)
                assert_near(pose->q[d], original->actors->agent->simulation->pose->q[d], 1e-4);
        }
    }
}

RUN_TESTS(CASE(a_parallelogram_swings_as_one_pendulum),
          CASE(a_point_that_keeps_its_distances_swings_as_a_pendulum),
          CASE(a_loop_is_closed_at_rest_or_refused), CASE(a_loop_bears_its_share_in_static_optimisation),
          CASE(a_joint_that_closes_a_loop_keeps_the_mass), CASE(an_ellipsoid_joint_keeps_to_its_ellipsoid),
          CASE(the_shoulders_loop_stays_closed_under_random_excitation),
          CASE(the_shoulder_raises_its_arm_under_control),
          CASE(loops_ellipsoid_joints_and_contact_survive_both_exports))
