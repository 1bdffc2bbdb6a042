// Against OpenSim's own answers. The figures are printed, and docs/validation.md quotes them.
#include "tests/support/support.h"

typedef struct {
    const char *name;
    const Model *model;
    Statics *statics;
    const Table *poses;
} Subject;

typedef struct {
    int count, close;
    double worst;
} Tally;

static void tally(Tally *tally, double error, double allowed) {
    tally->count++;
    tally->close += error <= allowed;
    tally->worst = fmax(tally->worst, error);
}

static double percent(Tally tally) {
    return 100.0 * tally.close / tally.count;
}

static const Table *reference(const char *name, const char *file) {
    return table_read(scope, shared(scope_format(scope, "reference/%s/%s", name, file)), NOWHERE);
}

static double cell(const Table *table, int row, const char *name) {
    int column = table_column(scope, table, name, WORDS("value"));
    assert_true(column >= 0);
    return table_at(table, row, column);
}

static void take_pose(const Subject *subject, int row) {
    const Skeleton *skeleton = subject->model->skeleton;
    double *q = NEW(scope, double, skeleton->dof_count);
    for (int d = 0; d < skeleton->dof_count; d++)
        q[d] = cell(subject->poses, row, skeleton_coordinate(skeleton, d)->name);
    statics_pose(subject->statics, q, NULL, NULL);
}

// OpenSim's moment arm and its own slope of length differ on wrapped paths; either counts.
static Tally compare_arms(const Subject *subject, double allowed) {
    const Body *body = subject->model->body;
    Tally arms = {0};
    char *lines,
        *text = (char *)slurp(shared(scope_format(scope, "reference/%s/moment_arms.csv", subject->name)));
    strtok_r(text, "\n", &lines);
    long posed = -1;
    for (char *line; (line = strtok_r(NULL, "\n", &lines));) {
        char *cells[5];
        for (int i = 0; i < 5; i++)
            cells[i] = strsep(&line, ",");
        if (strtol(cells[0], NULL, 10) != posed)
            take_pose(subject, (int)(posed = strtol(cells[0], NULL, 10)));
        double arm =
            statics_arm(subject->statics, names_exact(&body->muscle_names, cells[1]),
                        subject->model->skeleton->dof_of[names_exact(&body->coordinate_names, cells[2])]);
        tally(&arms, fmin(fabs(arm - strtod(cells[3], NULL)), fabs(arm - strtod(cells[4], NULL))), allowed);
    }
    return arms;
}

static void compare(const char *folder, const char *name) {
    const Model *model =
        model_load(scope, shared(scope_format(scope, "models/%s/%s.osim", folder, name)), NOWHERE);
    Subject subject = {name, model, statics_create(scope, model->musculature, 0),
                       reference(name, "poses.mot")};
    const Table *lengths = reference(name, "length.sto"), *forces = reference(name, "force.sto");
    const Table *torques = reference(name, "holding_torque.sto");
    assert_int_equal(subject.poses->columns, model->skeleton->dof_count);
    bool wrapped = model->body->wrap_names.count;
    double allowed = wrapped ? 2e-3 : 1e-4;
    Tally length = {0}, force = {0}, torque = {0};
    for (int row = 0; row < subject.poses->rows; row++) {
        take_pose(&subject, row);
        for (int m = 0; m < model->musculature->muscle_count; m++) {
            const char *muscle = model->body->muscles[m].name;
            double ours =
                hill_settle(&model->musculature->hills[m], subject.statics->lengths[m], 0, 0.5, true).force;
            tally(&length, fabs(subject.statics->lengths[m] - cell(lengths, row, muscle)), allowed);
            tally(&force, fabs(ours - cell(forces, row, muscle)), fmax(5, 0.03 * cell(forces, row, muscle)));
        }
        for (int d = 0; d < model->skeleton->dof_count; d++) {
            double theirs = cell(torques, row, skeleton_coordinate(model->skeleton, d)->name);
            tally(&torque, fabs(subject.statics->needed[d] - theirs) / fmax(fabs(theirs), 1e-3), 1e-3);
        }
    }
    Tally arms = compare_arms(&subject, allowed);
    print_message("%s: lengths %.1f%% (worst %.2g mm), arms %.1f%% (worst %.2g mm), torques worst %.2g%%, "
                  "forces %.1f%%\n",
                  name, percent(length), 1e3 * length.worst, percent(arms), 1e3 * arms.worst,
                  100 * torque.worst, percent(force));
    // While TRIlong touches two wraps, which is 7% of arm26's entries, OpenSim reports up to 4.9 mm more than
    // the length of its own path.
    if (strcmp(folder, "arm26") == 0)
        assert_true(percent(length) >= 93 && length.worst < 4.9e-3);
    else
        assert_between(percent(length), wrapped ? 95 : 100, 100);
    assert_between(percent(arms), wrapped ? 95 : 100, 100);
    assert_between(arms.worst, 0, 0.01);
    assert_between(percent(torque), 100, 100);
    assert_between(percent(force), 90, 100);
}

static void compare_forward(const char *name, double allowed) {
    const Table *theirs = reference(name, "forward_motion.sto");
    Run *run = run_start(
        scope, scenario_load(scope, put("forward.yaml", "format: 1\nbody: %s\nexcitations: %s\nduration: 1\n",
                                        shared(scope_format(scope, "models/%s/%s.osim", name, name)),
                                        reference(name, "excitations.sto")->path)));
    const Pose *pose = run->actors->agent->simulation->pose;
    double *sums = NEW(scope, double, pose->skeleton->dof_count), worst = 0;
    while (run_advance(run))
        for (int d = 0; d < pose->skeleton->dof_count; d++)
            worst = fmax(worst,
                         sums[d] += square(pose->q[d] - cell(theirs, (int)run->row,
                                                             skeleton_coordinate(pose->skeleton, d)->name)) /
                                    100);
    print_message("%s forward: %.3f degrees RMS in the worst coordinate\n", name, sqrt(worst) / DEGREE);
    assert_int_equal(run->row, 100);
    assert_between(sqrt(worst) / DEGREE, 0, allowed);
}

TEST(neck) {
    compare("neck", "neck");
    compare_forward("neck", 1);
}

TEST(arm26) {
    compare("arm26", "arm26");
    compare_forward("arm26", 2);
}

TEST(old_file_versions) {
    compare("arm26", "arm26_v10901");
    compare("arm26", "arm26_v20302");
    compare("gait10_v30000", "gait10_v30000");
}

TEST(gait2392) {
    compare("gait2392", "gait2392");
}

TEST(rajagopal) {
    compare("rajagopal", "rajagopal");
}

TEST(fullbody) {
    compare("fullbody", "fullbody");
}

TEST(a_range_stops_an_import_only_on_request) {
    for (int stops = 0; stops < 2; stops++) {
        put("arm.yaml", "format: 1\nimport: %s\nrange_stops: %s\n", shared("models/arm26/arm26.osim"),
            stops ? "true" : "false");
        put("triceps.csv", "time,TRIlat\n0,0.5\n");
        double elbow = play("body: arm.yaml\nexcitations: triceps.csv\nduration: 0.3")
                           ->actors->agent->simulation->pose->q[1] /
                       DEGREE;
        assert_between(elbow, stops ? -1.5 : -180, stops ? 0 : -10);
    }
}

RUN_TESTS(CASE(a_range_stops_an_import_only_on_request), CASE(neck), CASE(arm26), CASE(old_file_versions),
          CASE(gait2392), CASE(rajagopal), CASE(fullbody))
