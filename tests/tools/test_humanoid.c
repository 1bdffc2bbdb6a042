// The humanoid skeleton, and rigs. tests/blender/check_rig.py checks the files in Blender.
#include "control/agent/character.h"
#include "tests/support/worlds.h"
#include "tools/humanoid/retarget.h"

static const Vec3 PALM = {0, -1, 0}, THUMB = {0, 0, 1}; // in the T-pose

// From the two channels alone, as a host would.
static void place_joints(sinew_world *world, sinew_agent agent, Rigid *frames) {
    double pose[3 + 4 * HUMANOID_JOINTS], rest[3 * HUMANOID_JOINTS];
    assert_ok(sinew_agent_read(world, agent, "humanoid", pose, COUNT(pose)));
    assert_ok(sinew_agent_read(world, agent, "humanoid_rest", rest, COUNT(rest)));
    for (int j = 0; j < HUMANOID_JOINTS; j++) {
        const double *q = &pose[3 + 4 * j];
        Rigid own = {{q[0], q[1], q[2], q[3]}, vec_from(j ? &rest[3 * j] : pose)};
        frames[j] = j ? rigid_mul(frames[HUMANOID_NAMES[j].parent], own) : own;
    }
}

TEST(the_humanoid_rests_in_a_t_pose_and_stands_with_its_palms_to_its_thighs) {
    for (const char *const *body = WORDS("human", "walker", "arm"); *body; body++) {
        const Humanoid *humanoid = &cached_model(*body)->humanoid;
        sinew_world *world = new_world((sinew_world_def){0});
        Rigid frames[HUMANOID_JOINTS], t_pose[HUMANOID_JOINTS];
        humanoid_place(humanoid, NULL, t_pose);
        place_joints(world, add_agent(world, *body, (sinew_root){0}, SINEW_DETAIL_KINEMATIC, 0), frames);
        for (int side = 0; side < 2; side++) {
            int hand = JOINT_HAND + side * SIDE_JOINTS;
            assert_near(vec_distance(vec_sub(t_pose[hand].shift, t_pose[hand - 2].shift),
                                     vec3(side ? -0.56 : 0.56, 0, 0)),
                        0, 0.02);
            assert_between(quat_apply(frames[hand].turn, PALM).z * (side ? -1 : 1), 0.9, 1.001);
            assert_between(quat_apply(frames[hand].turn, THUMB).x, 0.9, 1.001);
            assert_between(t_pose[JOINT_TOES + side * SIDE_JOINTS].shift.z, 0.1, 0.2);
        }
    }
    assert_string_equal(sinew_model_channel_name(cached_model("human"), "humanoid", 7), "spine.qx");
}

TEST(the_humanoids_joints_lie_on_the_bodys) {
    const Humanoid *humanoid = &cached_model("human")->humanoid;
    sinew_world *world = new_world((sinew_world_def){0});
    sinew_agent agent = add_agent(world, "human", (sinew_root){{0, 0, 0}, 1}, SINEW_DETAIL_UPPER_BODY, 0);
    double worst[2] = {0};
    assert_ok(sinew_agent_set_height(world, agent, 1.5));
    assert_ok(sinew_agent_reach(world, agent, "left_hand", (double[]){0, 1.65, -0.3}));
    assert_ok(sinew_agent_look_at(world, agent, (double[]){3, 0, 0}));
    for (int frame = 1; frame <= 30; frame++) {
        Rigid frames[HUMANOID_JOINTS];
        assert_ok(
            sinew_world_move_roots(world, &agent, &(sinew_root){{0.02 * frame, 0, -0.04 * frame}, 1}, 1));
        assert_ok(sinew_world_step(world, 0.04));
        place_joints(world, agent, frames);
        const float *bones = bones_of(world, agent);
        for (int j = 0; j < HUMANOID_JOINTS; j++) {
            const float *at = &bones[7 * (humanoid->bones[j] - 1)];
            bool leg = humanoid_kind(j) >= JOINT_UPPER_LEG;
            worst[leg] = fmax(worst[leg], vec_distance(frames[j].shift, vec3(at[0], at[1], at[2])));
        }
    }
    print_message("the legs within %.3f mm, and the rest within %.1f\n", 1e3 * worst[1], 1e3 * worst[0]);
    assert_between(worst[1], 0, 1e-5);
    assert_between(worst[0], 0, 0.02);
}

static const char *put_glb(const char *json) {
    const uint32_t header[] = {GLB_MAGIC, 2, 20 + (uint32_t)strlen(json), (uint32_t)strlen(json), GLB_JSON};
    FILE *out = fopen("rig.glb", "wb");
    fwrite(header, sizeof header, 1, out);
    fputs(json, out);
    fclose(out);
    return "rig.glb";
}

// The model's own skeleton at half its size, with no chest or toes, under a node that has the keys `top`.
// `name` is a format for a joint's.
static const char *put_skeleton(const Humanoid *humanoid, const char *name, const char *top) {
    static const char *const CHILDREN[HUMANOID_JOINTS] = {
        "1,10,18", "2",  "3", "4,6,14", "5",  "",   "7", "8",  "9",  "",   "11",
        "12",      "13", "",  "15",     "16", "17", "",  "19", "20", "21", ""};
    const char *json = "{\"nodes\":[";
    for (int j = 0; j < HUMANOID_JOINTS; j++) {
        Vec3 at = vec_scale(humanoid->offsets[j], 0.5);
        json = scope_format(
            scope, "%s{\"name\":\"%s\",\"matrix\":[1,0,0,0,0,1,0,0,0,0,1,0,%f,%f,%f,1],\"children\":[%s]},",
            json,
            j == JOINT_CHEST || humanoid_kind(j) == JOINT_TOES
                ? "other"
                : scope_format(scope, name, HUMANOID_NAMES[j].name),
            at.x, at.y, at.z, CHILDREN[j]);
    }
    return put_glb(scope_format(scope, "%s{%s,\"children\":[0]}]}", json, top));
}

TEST(a_rig_in_other_axes_and_units_takes_any_pose) {
    const Character *human = cached_model("human");
    const Rig *rig = rig_read(
        scope, put_skeleton(&human->humanoid, "Rig:DEF-%s", "\"rotation\":[0,0.6,0.8,0],\"scale\":[3,3,3]"));
    assert_int_equal(rig->joints[JOINT_CHEST], -1);
    rig = rig_read(scope, put_skeleton(&human->humanoid, "%s",
                                       "\"rotation\":[0,0.70710678,0.70710678,0],\"scale\":[3,3,3]"));
    Retarget retarget = retarget_create(scope, rig, human->model);
    assert_near(retarget.size, 1 / 1.5, 1e-5);
    Random random = {2};
    for (int round = 0; round < 50; round++) {
        HumanoidPose pose = {.hips = {1, 2, 3}}, local;
        Rigid own[HUMANOID_JOINTS];
        for (int j = 0; j < HUMANOID_JOINTS; j++) {
            Vec3 turn = {random_between(&random, 0.2, 1), 0, 0};
            turn.y = (humanoid_kind(j) != JOINT_LOWER_LEG) * random_between(&random, -1, 1);
            pose.turns[j] =
                j == JOINT_CHEST || humanoid_kind(j) == JOINT_TOES ? QUAT_IDENTITY : quat_from_vector(turn);
        }
        retarget_pose(&retarget, &pose, &local);
        humanoid_place(&human->humanoid, &pose, own);
        for (int j = 0; j < HUMANOID_JOINTS; j++)
            assert_near(vec_distance(retarget.world[j].shift, vec_scale(own[j].shift, 1.5)), 0, 1e-4);
    }
}

TEST(a_run_writes_a_humanoid_that_serves_as_a_rig) {
    put("bend.yaml", "format: 1\nbody: arm\nduration: 0.2\n");
    Result result = sinew("run bend.yaml -o first --humanoid --bvh");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "the others stay as in standing");
    assert_contains(slurp("first/motion-humanoid.bvh"), "JOINT RightForeArm");
    assert_int_equal(sinew("run bend.yaml -o second --rig first/scene-humanoid.glb").status, 0);
    assert_int_equal(rig_read(scope, "second/scene-humanoid.glb")->node_count, HUMANOID_JOINTS + 3);
    assert_int_equal(sinew("run bend.yaml -o first --rig first/scene-humanoid.glb").status, 2);
    assert_int_equal(sinew("run bend.yaml -o first").status, 0);
    assert_false(file_exists("first/scene-humanoid.glb") || file_exists("first/motion-humanoid.bvh"));
}

static void check_refused(const char *path, const char *words) {
    Result result = sinew("crowd walk.csv -o out --rig %s", path);
    assert_contains(result.err, words);
    assert_int_equal(result.status, 2);
}

TEST(an_unfit_rig_is_refused_with_its_cause) {
    const Humanoid *humanoid = &cached_model("human")->humanoid;
    check_refused(put("rig.gltf", "{\"nodes\": []}"), "glTF Binary");
    check_refused(put_glb("{\"nodes\": [{\"name\": \"Hips\"}]}"), "no bone for LeftArm, LeftForeArm");
    check_refused(put_glb("{\"nodes\": [{\"children\": [1]}, {\"children\": [0]}]}"), "do not form a tree");
    check_refused(put_glb("{\"nodes\": [{\"children\": [7]}]}"), "do not form a tree");
    check_refused(put_glb("{\"images\": [{\"uri\": \"skin.png\"}]}"), "outside its one buffer");
    check_refused(put_skeleton(humanoid, "%s", "\"scale\":[1,2,1]"), "apply the armature's scale");
    check_refused(put_skeleton(humanoid, "%s", "\"scale\":[-1,1,1]"), "apply the armature's scale");
    check_refused(put_skeleton(humanoid, "%s", "\"scale\":[1,\"a\",1]"), "is not 3 numbers");
}

RUN_TESTS(CASE(the_humanoid_rests_in_a_t_pose_and_stands_with_its_palms_to_its_thighs),
          CASE(the_humanoids_joints_lie_on_the_bodys), CASE(a_rig_in_other_axes_and_units_takes_any_pose),
          CASE(a_run_writes_a_humanoid_that_serves_as_a_rig), CASE(an_unfit_rig_is_refused_with_its_cause))
