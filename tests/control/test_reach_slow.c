#include "tests/support/anatomy.h"
#include "tests/support/hand_control.h"

// Where random postures within the joints' limits, and outside the body, put each hand in turn.
static const Vec3 *reachable_points(const char *body, const char *const *hands, int count) {
    const Model *model = model_load(scope, body, NOWHERE);
    Pose *pose = pose_create(scope, model->skeleton);
    Clearance *clearance = clearance_create(scope, model->skeleton, model->limbs);
    Vec3 *points = NEW(scope, Vec3, count);
    Random random = random_stream(11, 0);
    for (int i = 0; i < count; i++) {
        do
            pose_set(pose, natural_pose(model, &random, 0.9, WORDS("trunk", "shoulder", "elbow")), NULL);
        while (clearance_overlap(clearance, pose, model->limbs->hands) > 0);
        int hand = names_exact(&model->body->effector_names, hands[hands[1] ? i % 2 : 0]);
        points[i] = pose_effector(pose, &model->body->effectors[hand]);
    }
    return points;
}

static void check_reaching(const char *body, const char *engine, const char *const *hands, int count) {
    const Vec3 *points = reachable_points(body, hands, count);
    HandErrors errors =
        reach_points(scope_format(scope, "body: %s\nengine: %s", body, engine), hands, points, count);
    print_message("%s: %.2f mm mean, %.2f worst\n", body, errors.mean, errors.worst);
    assert_between(errors.mean, 0, 5);
    assert_between(errors.worst, 0, 15);
    check_nets_matter(scope_format(scope, "body: %s\nengine: joint-space", body), hands, points, count);
}

TEST(the_arm_reaches_on_ode) {
    check_reaching("arm", "ode", WORDS("right_hand"), 30);
}

TEST(the_upper_body_reaches_on_ode) {
    check_reaching("upper-body", "ode", WORDS("right_hand", "left_hand"), 12);
}

TEST(the_human_reaches) {
    check_reaching("human", "auto", WORDS("right_hand", "left_hand"), 12);
}

// Its six muscles hold the shoulder only near the side.
TEST(a_published_arm_trains_to_two_millimetres) {
    put("arm.yaml",
        "format: 1\nimport: %s\neffectors:\n  right_hand: {bone: r_ulna_radius_hand, point: [0, -0.236, "
        "0.094]}\n",
        shared("models/arm26/arm26.osim"));
    assert_int_equal(sinew("train arm.yaml -o nets --effort quick").status, 0);
    const Model *model = model_load(scope, "arm.yaml", NOWHERE);
    Pose *pose = pose_create(scope, model->skeleton);
    Random random = random_stream(11, 1);
    Vec3 points[30];
    for (int i = 0; i < COUNT(points);) {
        double q[2];
        q[0] = random_between(&random, -60, 60) * DEGREE;
        q[1] = random_between(&random, 2, 128) * DEGREE;
        pose_set(pose, q, NULL);
        points[i] = pose_effector(pose, model->body->effectors);
        i += lack_to_hold(model, q, 0).value < 0.1;
    }
    HandErrors errors =
        reach_points("body: arm.yaml\nnets: nets", WORDS("right_hand"), points, COUNT(points));
    print_message("arm26: %.2f mm mean, %.2f worst\n", errors.mean, errors.worst);
    assert_between(errors.mean, 0, 2);
    assert_between(errors.worst, 0, 5);
    check_nets_matter("body: arm.yaml\nnets: nets", WORDS("right_hand"), points, COUNT(points));

    // Straight ahead is within the joints' ranges, but too heavy.
    const Run *run =
        play("body: arm.yaml\nnets: nets\nduration: 3\nevents: [{at: 0, reach: {to: [0.5, 0.79, 0.25]}}]");
    assert_int_equal(run->actors->outcomes->status, GOAL_OUT_OF_RANGE);
    assert_between(run->actors->agent->simulation->pose->q[0] / DEGREE, 20, 60);
}

RUN_TESTS(CASE(the_arm_reaches_on_ode), CASE(the_upper_body_reaches_on_ode), CASE(the_human_reaches),
          CASE(a_published_arm_trains_to_two_millimetres))
