// Every function assembles into a body that holds a pose in closed loop.
#include "tests/support/functions.h"
#include "tools/ontology/assembly.h"

// For every coordinate, 0.6 s after the move; the second is a speed.
static const double WITHIN = 3 * DEGREE, STILL = 2 * DEGREE;

static const Model *write_assembly(const Model *human, const Groups *groups, Movements movements,
                                   const char *path) {
    Assembly assembly = assemble(human, groups, movements, path);
    Output *output = output_open(scope, path);
    assembly_write(scope, &assembly, output->stream);
    output_commit(scope, output);
    return model_load(scope, path, NOWHERE);
}

// A scapula follows on the ribs.
static void close_loops(const Skeleton *skeleton, double *q) {
    LoopSolver *loops = loop_solver_create(scope, skeleton);
    bool *moved = NEW(scope, bool, skeleton->dof_count);
    for (int d = 0; d < skeleton->dof_count; d++)
        moved[d] = q[d] != skeleton->rest[d];
    if (loops)
        loops_close(loops, q, moved);
}

static void check_holds(const Model *model, double *q, const char *name) {
    const Skeleton *skeleton = model->skeleton;
    const char *keys = "";
    close_loops(skeleton, q);
    for (int d = 0; d < skeleton->dof_count; d++)
        keys = scope_format(scope, "%s%s%s: %.4f", keys, d ? ", " : "",
                            skeleton_coordinate(skeleton, d)->name, q[d] / DEGREE);
    const Run *run = play("body: %s\nduration: 1.2\ncontrol: {voluntary: inverse-dynamics}\n"
                          "events: [{at: 0, pose: {%s}, over: 0.6}]\n",
                          model->body->path, keys);
    const Pose *pose = run->actors->agent->simulation->pose;
    double error = 0, speed = 0;
    for (int d = 0; d < skeleton->dof_count; d++) {
        error = fmax(error, fabs(pose->q[d] - q[d]));
        speed = fmax(speed, fabs(pose->speed[d]));
    }
    print_message("%-34s %2d DOF, %3d muscles: %.2f° off\n", name, skeleton->dof_count,
                  model->body->muscle_names.count, error / DEGREE);
    assert_between(error, 0, WITHIN);
    assert_between(speed, 0, STILL);
    assert_int_equal(run->actors->outcomes[0].status, GOAL_REACHED);
}

static double *middle_of_ranges(const Skeleton *skeleton) {
    double *q = NEW(scope, double, skeleton->dof_count);
    for (int d = 0; d < skeleton->dof_count; d++)
        q[d] = (skeleton_coordinate(skeleton, d)->low + skeleton_coordinate(skeleton, d)->high) / 2;
    return q;
}

// Each is held half way from rest to the end of its range; and each joint in the middle of all its ranges.
TEST(every_function_holds_a_mid_range_pose) {
    const Model *human = model_load(scope, "human", NOWHERE);
    const Groups *groups = groups_create(scope, human);
    Entities functions = ontology_all(groups->ontology, ENTITY_FUNCTION), joints = {0};
    for (int f = 0; f < functions.count; f++) {
        const Entity *joint = entity_one(functions.items[f], AT_JOINT);
        Movement movement = movement_of(functions.items[f], f % 2 ? SIDE_LEFT : SIDE_RIGHT);
        const Model *model =
            write_assembly(human, groups, (Movements){&movement, 1}, scope_format(scope, "body%d.yaml", f));
        assert_between(model->skeleton->dof_count, 1, human->skeleton->dof_count / 3.0);
        assert_between(model->body->muscle_names.count, 2, human->body->muscle_names.count / 2.0);
        double *q = movement_travel(model, movement);
        for (int d = 0; d < model->skeleton->dof_count; d++)
            q[d] = model->skeleton->rest[d] + q[d] / 2;
        check_holds(model, q, movement_name(scope, movement));
        if (!entities_have(joints, joint))
            check_holds(model, middle_of_ranges(model->skeleton), joint->name);
        entities_add(scope, &joints, joint);
    }
}

RUN_TESTS(CASE(every_function_holds_a_mid_range_pose))
