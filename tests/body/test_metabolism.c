// The figures are worked by hand from Umberger, Gerritsen and Martin (2003). `./dev peers` compares whole
// runs with OpenSim's probe.
#include "body/muscle/metabolism.h"
#include "tests/support/support.h"
#include "tools/table/table.h"

static const char *body_with(const char *settings) {
    return put(
        "b.yaml",
        "format: 1\nbones:\n  load: {mass: 20, inertia: [1, 1, 1], joint: {y: {axis: y, slides: true}}}\n"
        "muscles:\n  m: {force: 1000, fibre_length: 0.1, path: [[ground, 0, 0.3, 0], [load, 0, 0, 0]], %s}\n",
        settings);
}

static const Hill *hill_with(const char *settings) {
    return model_load(scope, body_with(settings), NOWHERE)->musculature->hills;
}

TEST(a_muscle_weighs_what_its_force_needs) {
    assert_near(muscle_mass(hill_with("")->muscle), 0.42388, 1e-5);
    assert_near(muscle_mass(hill_with("specific_tension: 5.0e+5")->muscle), 0.21194, 1e-5);
}

TEST(fast_fibres_make_six_times_the_heat_of_slow_ones) {
    FibreState tetanus = {1, 1, 0.1, 0};
    assert_near(metabolic_rate(hill_with("slow_twitch: 1"), tetanus), 0.42388 * 1.5 * 25, 0.01);
    assert_near(metabolic_rate(hill_with("slow_twitch: 0"), tetanus), 0.42388 * 1.5 * 153, 0.01);
}

TEST(shortening_costs_its_work_and_more_heat) {
    const Hill *hill = hill_with("slow_twitch: 0");
    double work = 1000 * 0.2 * curve_at(hill->curves[CURVE_VELOCITY], -0.2).value;
    assert_near(metabolic_rate(hill, (FibreState){1, 1, 0.1, -0.2}), work + 0.42388 * 1.5 * 153 * 1.2, 0.1);
}

TEST(no_state_gives_energy_back) {
    const Hill *hill = hill_with("");
    Random random = {1};
    for (int i = 0; i < 2000; i++) {
        FibreState state = {random_between(&random, 0, 1), random_between(&random, 0, 1),
                            random_between(&random, 0.04, 0.18), random_between(&random, -1.5, 1.5)};
        assert_between(metabolic_rate(hill, state), -1e-9, 1000);
    }
}

TEST(a_run_records_each_muscles_power) {
    body_with("slow_twitch: 1");
    put("e.csv", "time,m\n0,0.2\n3,0.2\n");
    put("s.yaml", "format: 1\nbody: b.yaml\nduration: 3\nexcitations: e.csv\nrecord_energy: true\n");
    assert_int_equal(sinew("run s.yaml -o out").status, 0);
    const Table *table = table_read(scope, "out/metabolic_power.sto", NOWHERE);
    assert_near(table_at(table, table->rows - 1, 0), 0.42388 * 1.5 * 25 * pow(0.2, 0.6), 0.1);
}

RUN_TESTS(CASE(a_muscle_weighs_what_its_force_needs), CASE(fast_fibres_make_six_times_the_heat_of_slow_ones),
          CASE(shortening_costs_its_work_and_more_heat), CASE(no_state_gives_energy_back),
          CASE(a_run_records_each_muscles_power))
