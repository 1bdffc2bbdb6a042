#include "tests/support/support.h"

TEST(the_bundled_neck_meets_its_targets_on_ode) {
    check_head_control("body: neck\nengine: ode", vec3(60, 35, 25));
}

TEST(the_bundled_neck_holds_the_corners_of_its_range) {
    for (int i = 0; i < 8; i++) {
        const Run *run =
            play("body: neck\nduration: 3\nevents: [{at: 0, head: {yaw: %d, pitch: %d, roll: %d}}]",
                 i & 1 ? 60 : -60, i & 2 ? 35 : -35, i & 4 ? 25 : -25);
        assert_int_equal(run->actors->outcomes->status, GOAL_REACHED);
        assert_between(run->actors->outcomes->error / DEGREE, 0, 0.5);
    }
}

TEST(a_published_neck_trains_to_the_same_targets) {
    put("neck.yaml", "format: 1\nimport: %s\neffectors:\n  head: {bone: skull}\n",
        shared("models/neck/neck.osim"));
    assert_int_equal(sinew("train neck.yaml -o nets --effort quick").status, 0);
    check_head_control("body: neck.yaml\nnets: nets", vec3(40, 25, 20));
}

RUN_TESTS(CASE(the_bundled_neck_meets_its_targets_on_ode),
          CASE(the_bundled_neck_holds_the_corners_of_its_range),
          CASE(a_published_neck_trains_to_the_same_targets))
