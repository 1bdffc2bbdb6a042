#include "tests/support/support.h"
#include "training/rollout/rollout.h"
#include "training/rollout/search.h"

static double rosenbrock(const double *x, int n) {
    double sum = 0;
    for (int i = 0; i + 1 < n; i++)
        sum += 100 * square(x[i + 1] - square(x[i])) + square(1 - x[i]);
    return sum;
}

// Its axes, which differ by a factor of 1000, are mirrored so that none lies along a coordinate.
static double ellipsoid(const double *x, int n) {
    double mean = 0, sum = 0;
    for (int i = 0; i < n; i++)
        mean += x[i] / n;
    for (int i = 0; i < n; i++)
        sum += pow(1e6, i / (n - 1.0)) * square(x[i] - 2 * mean - 1);
    return sum;
}

static int evaluations_to_solve(double (*cost)(const double *, int), int n, uint64_t seed) {
    Cmaes *cmaes = cmaes_create(scope, n, 0, seed);
    double *costs = NEW(scope, double, cmaes->population);
    for (double best = INFINITY; best > 1e-10 && cmaes->generation < 2000; cmaes_tell(cmaes, costs)) {
        cmaes_ask(cmaes);
        for (int k = 0; k < cmaes->population; k++)
            best = fmin(best, costs[k] = cost(&cmaes->points[k * n], n));
    }
    return cmaes->generation * cmaes->population;
}

// A strategy that did not learn the covariance would need millions. Rosenbrock's function also has a false
// minimum.
TEST(cmaes_solves_curved_and_narrow_valleys) {
    int solved = 0;
    for (uint64_t seed = 0; seed < 5; seed++) {
        assert_between(evaluations_to_solve(ellipsoid, 10, seed), 3000, 8000);
        solved += evaluations_to_solve(rosenbrock, 10, seed) < 9000;
    }
    assert_between(solved, 4, 5);
}

TEST(cmaes_moves_away_from_failures) {
    Cmaes *cmaes = cmaes_create(scope, 1, 8, 1);
    double costs[8];
    for (int generation = 0; generation < 40; generation++, cmaes_tell(cmaes, costs)) {
        cmaes_ask(cmaes);
        for (int k = 0; k < COUNT(costs); k++)
            costs[k] = cmaes->points[k] < 0.2 ? NAN : square(cmaes->points[k] - 3);
    }
    assert_near(*cmaes->mean, 3, 0.01);
}

TEST(every_parameter_is_a_different_constant_within_its_bounds) {
    const Model *model = model_load(scope, "arm", NOWHERE);
    ControlParameters values = {controller_create(scope, model)->tuning, SKILL_DEFAULTS};
    for (const Parameter *p = PARAMETERS; p->name; p++) {
        assert_between(*parameter_in(&values, p), p->low, p->high);
        *parameter_in(&values, p) = -1;
    }
    Parameter second = parameter_named(scope, "braced.rate", 2);
    assert_ptr_equal(parameter_in(&values, &second), &values.loop.braced[2].rate);
}

// The mean square of the angle by which the head trails the thing that it watches.
static void watch_on(Rollout *rollout, void *context, int candidate, int episode, void *result) {
    (void)context, (void)candidate, (void)episode;
    for (int step = 0; step < 1000 && rollout_step(rollout); step++) {
        Head head = head_in(rollout->agent->simulation->pose);
        Thing thing = environment_thing(rollout->world->environment, 0, rollout->world->time);
        *(double *)result +=
            (step > 700) * square(vec_angle(head.turn.x, vec_sub(thing.position, head.centre))) / 300;
    }
}

static double search_for_lead(World *start, int threads) {
    enum { POPULATION = 6 };
    Executor executor = executor_create(scope, threads);
    Rollouts *rollouts = rollouts_create(scope, &executor, start);
    ControlParameters values = {start->slots->agent->voluntary->controller->tuning, SKILL_DEFAULTS},
                      candidates[POPULATION];
    values.skills.gaze_lead = 0.08;
    Parameter lead = parameter_named(scope, "gaze.lead", 0);
    Search *search = search_create(scope, &lead, 1, values, POPULATION, 4);
    for (int generation = 0; generation < 6; generation++) {
        double costs[POPULATION];
        for (int k = 0; k < POPULATION; k++)
            candidates[k] = values;
        search_propose(search, candidates);
        rollouts_run(rollouts, &(RolloutBatch){candidates, POPULATION, 1, 1, sizeof *costs, watch_on, NULL},
                     costs);
        search_learn(search, costs);
    }
    search_put_best(search, &values);
    return values.skills.gaze_lead;
}

// A move that is planned afresh all the time trails by about 0.6 of its duration of 0.5 s.
TEST(rollouts_from_the_middle_of_a_move_tune_a_skill_on_any_threads) {
    const Run *run = play(
        "body: neck\nengine: joint-space\nduration: 0.7\n"
        "things: {bird: {at: [3, 1.7, 1], to: [3, 1.7, -2], leaves: 3}}\nevents: [{at: 0, look_at: bird}]");
    double lead = search_for_lead(run->world, 1);
    assert_between(lead, 0.2, 0.4);
    assert_true(search_for_lead(run->world, 3) == lead);
}

RUN_TESTS(CASE(cmaes_solves_curved_and_narrow_valleys), CASE(cmaes_moves_away_from_failures),
          CASE(every_parameter_is_a_different_constant_within_its_bounds),
          CASE(rollouts_from_the_middle_of_a_move_tune_a_skill_on_any_threads))
