// Scenarios with a ground, and the tables that they write.
#include "tests/support/momentum.h"
#include "tools/table/table.h"

static const double WEIGHT = 74.51 * 9.80665;

static double cell(const Table *table, int row, const char *format, const char *part, char axis) {
    int column = table_column(scope, table, scope_format(scope, format, part, axis), WORDS("value"));
    assert_true(column >= 0);
    return table_at(table, row, column);
}

static Vec3 cells(const Table *table, int row, const char *format, const char *part) {
    return vec3(cell(table, row, format, part, 'x'), cell(table, row, format, part, 'y'),
                cell(table, row, format, part, 'z'));
}

static Vec3 ground_force(const Table *reactions, int row) {
    Vec3 sum = {0};
    for (const char *const *part = WORDS("r", "l", "other"); *part; part++)
        sum = vec_add(sum, cells(reactions, row, "ground_force_%s_v%c", *part));
    return sum;
}

typedef struct {
    double sunk, overlap; // m: into the ground, and of two parts of the body
    double speed;         // m/s, of the fastest bone
} Rest;

static Rest rest_of(const Run *run) {
    const Contacts *contacts = run->world->environment->island->contacts;
    const Pose *pose = run->actors->agent->simulation->pose;
    Rest rest = {0};
    for (const Contact *c = contacts->list; c < contacts->list + contacts->count; c++) {
        double *depth = geom_is_floor(contact_geom(contacts, c, 1)) ? &rest.sunk : &rest.overlap;
        *depth = fmax(*depth, c->depth);
    }
    for (int b = 1; b < pose->skeleton->bone_count; b++)
        rest.speed = fmax(rest.speed, vec_length(velocity_at(pose->velocities[b], pose->frames[b].origin)));
    return rest;
}

static Run *start_fall(const char *bone, Vec3 force, double duration) {
    return run_start(
        scope, scenario_load(scope, put("s.yaml",
                                        "format: 1\nbody: human\nground: true\ncontrol: none\nduration: %g\n"
                                        "events: [{at: 0, push: {bone: %s, force: [%f, 0, %f], for: .15}}]\n",
                                        duration, bone, force.x, force.z)));
}

// Some falls end on the knees or with an arm in the air, and topple from there slowly.
TEST(a_limp_man_who_is_pushed_over_lies_still_on_the_ground) {
    enum { FALLS = 16 };
    Random random = {5};
    Rest worst = {0};
    int still = 0;
    for (int fall = 0; fall < FALLS; fall++) {
        double heading = random_between(&random, -M_PI, M_PI), force = random_between(&random, 100, 600);
        Run *run =
            start_fall(fall % 2 ? "t6" : "pelvis", vec3(force * cos(heading), 0, force * sin(heading)), 15);
        while (run->row < 500 || (rest_of(run).speed > 0.01 && run->row < run->last_row))
            assert_true(run_advance(run));
        Rest rest = rest_of(run);
        still += run->row == 500;
        worst = (Rest){fmax(worst.sunk, rest.sunk), fmax(worst.overlap, rest.overlap),
                       fmax(worst.speed, rest.speed)};
        assert_between(
            pose_effector(run->actors->agent->simulation->pose, run->actors->script->model->body->effectors)
                .y,
            0.03, 0.7);
    }
    print_message("%d of %d falls are still after 5 s; at rest he is up to %.1f mm in the ground and %.1f mm "
                  "in himself\n",
                  still, FALLS, 1e3 * worst.sunk, 1e3 * worst.overlap);
    assert_between(still, 0.75 * FALLS, FALLS);
    assert_between(worst.sunk, 1e-4, 0.005);
    assert_between(worst.overlap, 0, 0.005);
    assert_between(worst.speed, 0, 0.01);
}

TEST(a_fall_straight_onto_the_knees_does_not_stay_balanced) {
    const Run *run = play("body: human\nground: true\ncontrol: none\nduration: 5\n"
                          "events: [{at: 0, push: {bone: pelvis, force: [200, 0, 0], for: 0.1}}]");
    assert_between(rest_of(run).speed, 0, 0.01);
    assert_between(centre_of_mass(run->actors->agent->simulation->pose).y, 0.05, 0.22);
}

static void step_alone(Run *run) {
    assert_true(simulation_step(run->actors->agent->simulation));
}

TEST(the_ground_and_gravity_explain_every_tenth_of_a_second_of_a_fall) {
    Run *run = start_fall("t6", vec3(-400, 0, 100), 1);
    while (run->row < 20)
        assert_true(run_advance(run));
    MomentumCheck check = check_momentum(run, 2, step_alone);
    assert_between(check.hardest, 1, 20);
    assert_between(check.unexplained, 0, 0.01);
}

TEST(the_ragdolls_tables_give_the_same_impulse_as_its_motion) {
    assert_int_equal(sinew("run ragdoll -o out").status, 0);
    const Table *bones = table_read(scope, "out/bones.csv", NOWHERE),
                *reactions = table_read(scope, "out/ground_reactions.mot", NOWHERE);
    assert_int_equal(reactions->rows, bones->rows);
    Vec3 momentum =
        vec_scale(vec_sub(cells(bones, 31, "%s.%c", "com"), cells(bones, 30, "%s.%c", "com")), 74.51 / 0.01);
    assert_between(vec_length(momentum), 50, 500);
    for (int row = 31; row < bones->rows; row++)
        momentum = vec_step(momentum, vec_sub(ground_force(reactions, row), vec3(0, WEIGHT, 0)), 0.01);
    assert_between(vec_length(momentum), 0, 0.5);
    assert_near(ground_force(reactions, bones->rows - 1).y, WEIGHT, 1);
    assert_int_equal(sinew("run ragdoll -o out").status, 0);
}

TEST(each_foot_has_its_force_and_its_centre_of_pressure) {
    assert_int_equal(
        sinew("run %s -o out",
              put("s.yaml", "format: 1\nbody: human\nground: {slope: 5}\ncontrol: none\nduration: .1\n"))
            .status,
        0);
    const Table *reactions = table_read(scope, "out/ground_reactions.mot", NOWHERE);
    Vec3 right = cells(reactions, 8, "ground_force_%s_p%c", "r"),
         left = cells(reactions, 8, "ground_force_%s_p%c", "l");
    assert_between(cells(reactions, 8, "ground_force_%s_v%c", "r").y, 10, 3 * WEIGHT);
    assert_near(vec_length(cells(reactions, 8, "ground_force_%s_v%c", "other")), 0, 0);
    assert_between(right.x, -0.03, 0.2);
    assert_between(right.z, 0.05, 0.13);
    assert_near(right.y, right.x * tan(5 * DEGREE), 1e-6);
    assert_near(left.z, -right.z, 0.005);
}

TEST(a_ball_with_mass_and_an_arm_push_one_another) {
    const Run *run = play("body: arm\nduration: .15\nthings: {ball: {at: [.4, 1.05, .23], radius: .05, mass: "
                          "2, velocity: [-4, 0, 0]}}\n");
    const Run *alone = play("body: arm\nduration: .15\n");
    assert_between(run->things[0].velocity.x, -2.5, 0);
    assert_between(vec_distance(pose_effector(run->actors->agent->simulation->pose,
                                              run->actors->script->model->body->effectors),
                                pose_effector(alone->actors->agent->simulation->pose,
                                              alone->actors->script->model->body->effectors)),
                   0.02, 1);
}

TEST(things_of_each_shape_come_to_rest_and_are_recorded) {
    put("s.yaml", "format: 1\nbody: neck\nground: true\nduration: 3\nthings:\n"
                  "  table: {at: [1, .25, 0], box: [.6, .5, .6]}\n  brick: {at: [1, .7, 0], box: [.2, .06, "
                  ".1], mass: 2, orientation: [0, 30, 5]}\n"
                  "  log: {at: [0, .5, 1], radius: .05, length: .5, mass: 3, orientation: [0, 0, 70]}\n");
    assert_int_equal(sinew("run s.yaml -o out").status, 0);
    const Table *things = table_read(scope, "out/things.csv", NOWHERE);
    assert_near(cells(things, things->rows - 1, "%s.%c", "brick").y, 0.53, 1e-3);
    assert_near(cells(things, things->rows - 1, "%s.%c", "log").y, 0.05, 1e-3);
}

TEST(what_cannot_work_is_refused_or_said) {
    static const char *const CASES[][2] = {
        {"body: neck\nground: {slop: 3}", "did you mean 'slope'"},
        {"body: neck\nthings: {a: {at: [1, 0, 0], mass: 1}}", "needs a shape"},
        {"body: neck\nthings: {a: {at: [1, 0, 0], radius: .1, mass: 1, to: [2, 0, 0]}}",
         "cannot go with 'mass'"},
        {"body: neck\nthings: {a: {at: [1, 0, 0], radius: .1, velocity: [2, 0, 0]}}", "needs a 'mass'"},
        {"body: neck\nevents: [{at: 0, push: {bone: skul, force: [1, 0, 0], for: 1}}]",
         "did you mean 'skull'"},
        {"body: neck\nground: true\ncontact: effectors", "passes through the ground"}};
    for (int i = 0; i < COUNT(CASES); i++)
        assert_contains(
            sinew("run %s -o out", put("s.yaml", "format: 1\nduration: .1\n%s\n", CASES[i][0])).err,
            CASES[i][1]);
    assert_contains(sinew("bench neck --ground").err, "does not reach the ground");
}

RUN_TESTS(CASE(a_fall_straight_onto_the_knees_does_not_stay_balanced),
          CASE(a_limp_man_who_is_pushed_over_lies_still_on_the_ground),
          CASE(the_ground_and_gravity_explain_every_tenth_of_a_second_of_a_fall),
          CASE(the_ragdolls_tables_give_the_same_impulse_as_its_motion),
          CASE(each_foot_has_its_force_and_its_centre_of_pressure),
          CASE(a_ball_with_mass_and_an_arm_push_one_another),
          CASE(things_of_each_shape_come_to_rest_and_are_recorded), CASE(what_cannot_work_is_refused_or_said))
