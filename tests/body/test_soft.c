// Soft bodies, and the water's force on them.
#include "body/import/soft_reader.h"
#include "tests/support/tanks.h"

#define FISH SOURCE_DIR "/body/anatomy/fish.yaml"

// A stiff square plate of 0.1 m and 0.04 kg that faces y, with a light mass that gives it thickness.
static const char PLATE[] = "format: 1\nmasses:\n"
                            "  a: {at: [0.1, 0, 0], mass: 0.01}\n  b: {at: [0.1, 0, 0.1], mass: 0.01}\n"
                            "  c: {at: [0, 0, 0.1], mass: 0.01}\n  d: {at: [0, 0, 0], mass: 0.01}\n  e: {at: "
                            "[0.05, 0.05, 0.05], mass: 1e-4}\n"
                            "springs: {all: {stiffness: 1e4, between: [[a, b], [b, c], [c, d], [d, a], [a, "
                            "c], [b, d], [a, e], [b, e], [c, e], [d, e]]}}\n"
                            "surface: {plate: {faces: [[a, b, c, d]]}}\n";

static Vec3 velocity_of(const TankRun *run) {
    return swimmer_velocity(run->swimmers->list);
}

TEST(the_fish_has_its_parts_and_the_density_of_water) {
    const SoftBody *fish = soft_body_load(scope, "fish", NOWHERE);
    assert_int_equal(fish->mass_count, 23);
    assert_int_equal(fish->spring_count, 91);
    assert_int_equal(fish->muscle_count, 12);
    const cJSON *info = parse_json(sinew("info fish --json").out);
    assert_near(json_number(info, "length"), 0.3, 1e-9);
    assert_near(json_number(info, "mass"), 0.3, 0.01);
    assert_int_equal(json_number(info, "muscles"), 12);
}

// By strip theory one side carries ρ·A·πd/8. Its terminal speed is √(2F / (ρ·A·C)), less a little for
// friction.
TEST(a_pushed_plate_has_its_added_mass_and_its_drag) {
    put("plate.yaml", "%s", PLATE);
    TankRun *run = start_tank("body: plate.yaml\ncontrol: none\nduration: 6\n"
                              "events: [{at: 0, push: {force: [0, 0.4, 0], for: 6}}]");
    play_tank_until(run, 0.01);
    assert_near(0.4 * 0.01 / velocity_of(run).y, 0.04 + 1000 * 0.01 * M_PI * 0.1 / 8, 0.004);
    play_tank_until(run, 6);
    assert_near(velocity_of(run).y, sqrt(2 * 0.4 / (1000 * 0.01 * 0.8)), 0.003);
}

// Blasius: the force on one side is 0.664·ρ·A·U²/√Re.
TEST(a_plate_that_slides_edgeways_has_laminar_friction) {
    put("plate.yaml", "%s", PLATE);
    TankRun *run = start_tank("body: plate.yaml\ncontrol: none\nduration: 1\nvelocity: [0.2, 0, 0]");
    play_tank_until(run, 0.01);
    assert_near(0.0401 * (0.2 - velocity_of(run).x) / 0.01,
                0.664 * 1000 * 0.01 * 0.04 / sqrt(0.2 * 0.1 / 1e-6), 3e-5);
}

TEST(in_a_vacuum_the_centre_of_mass_stays_put_and_the_body_gains_no_spin) {
    TankRun *run = start_tank(
        "body: fish\nwater: false\nduration: 10\nevents: [{at: 0, swim: {speed: 1, heading: 60}}]");
    const Swimmer *fish = run->swimmers->list;
    double widest = 0;
    while (tank_run_advance(run)) {
        Vec3 centre = {0}, spin = {0};
        for (int m = 0; m < 23; m++) {
            Vec3 moment = vec_scale(soft_bundle_mass(fish->bundle, 0, m), fish->bundle->body->masses[m].mass);
            centre = vec_step(centre, moment, 1 / 0.3);
            spin = vec_add(spin, vec_cross(moment, vecs_get(&fish->bundle->velocities[m], 0)));
        }
        assert_between(vec_length(centre), 0, 1e-4);
        assert_between(vec_length(spin), 0, 2e-5); // kg·m²/s, which would turn it by 1°/s
        widest = fmax(widest, fabs(soft_bundle_mass(fish->bundle, 0, 22).z));
    }
    assert_between(widest, 0.03, 0.2);
}

TEST(a_limp_fish_coasts_to_rest_and_rights_itself) {
    Random random = random_stream(1, 0);
    for (int trial = 0; trial < 3; trial++) {
        TankRun *run = start_tank("body: fish\ncontrol: none\nduration: 40");
        Swimmer *fish = run->swimmers->list;
        Mat3 turn = rotation_from_xyz(
            vec3(random_between(&random, -2, 2), random_between(&random, -3, 3), trial * 0.3));
        soft_bundle_place(fish->bundle, 0, (Frame){turn, {0, 0, 0}}, vec_scale(turn.x, 0.6));
        for (double time = 2, last = 0.6; time <= 40; time += 2) {
            play_tank_until(run, time);
            assert_between(vec_length(velocity_of(run)), 0, last);
            last = vec_length(velocity_of(run)) + 1e-3;
        }
        assert_between(vec_length(velocity_of(run)), 0, 0.02);
        assert_between(soft_bundle_frame(fish->bundle, 0).rotation.y.y, 0.95, 1);
    }
}

// An explicit step would have to be under a tenth of a millisecond here.
TEST(the_step_bears_stiff_springs_and_converges) {
    put("wave.sto", "time\tepaxial_2_r\thypaxial_2_r\n0\t0\t0\n0.2\t1\t1\n0.4\t0\t0\n1\t0\t0\n");
    put("stiff.yaml", "%s", changed_text(FISH, "stiffness: 8000", "stiffness: 4e6"));
    Vec3 tails[3];
    for (int i = 0; i < 3; i++) {
        TankRun *run = start_tank("body: %s\nexcitations: wave.sto\nduration: 1\ntimestep: %g",
                                  i < 2 ? "fish" : "stiff.yaml", (double[]){0.0005, 0.005, 0.01}[i]);
        play_tank_until(run, 0.25);
        tails[i] = soft_bundle_mass(run->swimmers->list->bundle, 0, 22);
        play_tank_until(run, 1);
        assert_int_equal(tank_run_count(run, SWIMMER_ALIVE), 1);
    }
    assert_between(tails[0].z, 0.005, 0.1);
    assert_between(vec_distance(tails[1], tails[0]), 0, 0.002);
    assert_between(vec_distance(tails[2], tails[0]), 0, 0.006);
}

TEST(a_larger_fish_swims_alike_at_its_own_pace) {
    TankRun *run = start_tank("body: fish\ncontrol: {lesson: 4}\nduration: 5\ntimestep: 0.002\n"
                              "agents: {small: {}, large: {size: 4, at: [0, 0, 5]}}");
    play_tank_until(run, 2);
    double small = swimmer_centre(&run->swimmers->list[0]).x;
    play_tank_until(run, 4);
    assert_between(small, 0.5, 3);
    assert_near(swimmer_centre(&run->swimmers->list[1]).x / 4, small, 0.15 * small);
}

TEST(walls_and_rocks_stop_a_fish_that_is_thrown_at_them) {
    Random random = random_stream(2, 0);
    for (int trial = 0; trial < 12; trial++) {
        TankRun *run = start_tank(
            "body: fish\ncontrol: none\nduration: 1.5\nwater: {tank: [1.4, 1, 1]}\nheading: %d\n"
            "things: {rock: {at: [0.5, 0, 0], %s}}\nvelocity: [%.3f, %.3f, %.3f]\n"
            "events: [{at: 0, push: {force: [3, -1, 1], for: 1.5}}]",
            40 * trial, trial % 2 ? "radius: 0.2" : "box: [0.3, 0.6, 0.6]", random_between(&random, 0, 3),
            random_between(&random, -3, 3), random_between(&random, -3, 3));
        double least = INFINITY;
        while (tank_run_advance(run))
            for (int m = 0; m < 23; m++)
                least = fmin(least, habitat_clearance(&run->swimmers->habitat,
                                                      soft_bundle_mass(run->swimmers->list->bundle, 0, m)));
        assert_between(least, 0, 0.01);
        assert_int_equal(tank_run_count(run, SWIMMER_ALIVE), 1);
    }
}

TEST(faulty_bodies_are_refused_with_the_mend) {
    static const char *const CASES[][3] = {
        {"[snout, back_1_r]", "[snout, bak_1_r]", "did you mean 'back_1_r'"},
        {"[snout, back_1_r]", "[snout, snout]", "lie in one place"},
        {"  snout:", "  spare: {at: [1, 0, 0], mass: 1}\n  snout:", "no springs lead"},
        {"[back_5_r, tail_top, tail_bottom, belly_5_r]", "[back_5_r, tail_bottom, tail_top, belly_5_r]",
         "sides cross"},
        {"against: [epaxial_<n>_r, hypaxial_<n>_r]", "against: [epaxial_<n>_r]",
         "nothing would excite 'hypaxial_1_r'"},
        {"shortening:", "shortning:", "did you mean 'shortening'"}};
    for (int i = 0; i < COUNT(CASES); i++) {
        Result result = sinew("info %s", put("bad.yaml", "%s", changed_text(FISH, CASES[i][0], CASES[i][1])));
        assert_int_equal(result.status, 2);
        assert_contains(result.err, CASES[i][2]);
    }
    assert_contains(sinew("export fish -o fish.osim").err, "this is a soft body");
    assert_contains(sinew("train neck -o nets --skill swim").err, "only a soft body swims");
}

RUN_TESTS(CASE(the_fish_has_its_parts_and_the_density_of_water),
          CASE(a_pushed_plate_has_its_added_mass_and_its_drag),
          CASE(a_plate_that_slides_edgeways_has_laminar_friction),
          CASE(in_a_vacuum_the_centre_of_mass_stays_put_and_the_body_gains_no_spin),
          CASE(a_limp_fish_coasts_to_rest_and_rights_itself),
          CASE(the_step_bears_stiff_springs_and_converges), CASE(a_larger_fish_swims_alike_at_its_own_pace),
          CASE(walls_and_rocks_stop_a_fish_that_is_thrown_at_them),
          CASE(faulty_bodies_are_refused_with_the_mend))
