// A published leg, from its bare file to a walk.
#include "tests/support/support.h"

TEST(a_published_leg_trains_at_the_first_try_and_follows_a_walk) {
    const char *leg = shared("models/leg6dof9/leg6dof9.osim");
    Result result = sinew("train %s --effector foot=toes_r --hold pelvis -o nets", leg);
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "'foot' works");
    put("walk.yaml", "format: 1\nbody: %s\nnets: nets\nduration: 16\nevents: [{at: 0, track: %s}]", leg,
        shared("motions/gait2392_walk.mot"));
    assert_int_equal(sinew("run walk.yaml -o out").status, 0);
    const cJSON *summary = parse_json(slurp("out/summary.json"));
    for (const char *const *name = WORDS("hip_flexion_r", "knee_angle_r", "ankle_angle_r"); *name; name++)
        assert_between(
            json_number(summary, scope_format(scope, "goals/0/coordinates/%s/tracking_rms", *name)), 0, 3);
}

RUN_TESTS(CASE(a_published_leg_trains_at_the_first_try_and_follows_a_walk))
