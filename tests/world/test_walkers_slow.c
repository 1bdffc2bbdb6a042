// Whole people who walk. The figures are printed, and docs/pedestrians.md quotes them.
#include "base/rigid.h"
#include "control/gait/root.h"
#include "tests/support/worlds.h"

static const double FRAME = 1.0 / 60;

typedef sinew_root (*Course2D)(double time);

static sinew_root straight(double t) {
    return (sinew_root){{1.4 * t, 0, 0}, 0};
}
static sinew_root circling(double t) {
    return (sinew_root){{2 * sin(0.6 * t), 0, 2 * cos(0.6 * t) - 2}, 0.6 * t};
}
static sinew_root stop_and_go(double t) {
    return (sinew_root){{0.9 * (t - sin(2 * t) / 2) * (t < M_PI) + 0.9 * M_PI * (t >= M_PI), 0, 0}, 0};
}
static sinew_root sidling(double t) {
    return (sinew_root){{0, 0, 0.4 * t}, 0};
}
static sinew_root turning(double t) {
    return (sinew_root){{0, 0, 0}, 1.5 * t};
}
static sinew_root strolling(double t) {
    return (sinew_root){{0.5 * t, 0, 0}, 0};
}
static sinew_root hurrying(double t) {
    return (sinew_root){{2 * t, 0, 0}, 0};
}

static void advance(sinew_world *world, sinew_agent agent, Course2D course, int frame) {
    sinew_root root = course(frame * FRAME);
    assert_ok(sinew_world_move_roots(world, &agent, &root, 1));
    assert_ok(sinew_world_step(world, FRAME));
}

static int bone_named(const char *name) {
    int bone = 0;
    while (strcmp(sinew_model_bone_name(cached_model("human"), bone), name) != 0)
        bone++;
    return bone;
}

static Vec3 place_in(const float *poses, int bone) {
    return vec3(poses[7 * bone], poses[7 * bone + 1], poses[7 * bone + 2]);
}

TEST(feet_on_the_ground_do_not_slide) {
    const Course2D courses[] = {straight, circling, stop_and_go, sidling, turning, strolling, hurrying};
    const int toes[] = {bone_named("toes_r"), bone_named("toes_l")};
    for (int c = 0; c < COUNT(courses); c++) {
        sinew_world *world = new_world((sinew_world_def){0});
        sinew_agent agent = add_agent(world, "human", courses[c](0), SINEW_DETAIL_KINEMATIC, 0);
        const float *before = bones_of(world, agent);
        double ground = place_in(before, *toes).y, slide = 0, lowest = ground;
        int planted = 0, landings = 0;
        for (int frame = 1; frame <= 360; frame++) {
            advance(world, agent, courses[c], frame);
            const float *poses = bones_of(world, agent);
            for (int side = 0; side < 2; side++) {
                Vec3 now = place_in(poses, toes[side]), then = place_in(before, toes[side]);
                lowest = fmin(lowest, now.y);
                landings += frame > 60 && now.y < ground + 2e-4 && then.y >= ground + 2e-4;
                planted += now.y < ground + 2e-4;
                slide = now.y < ground + 2e-4 && then.y < ground + 2e-4 ? fmax(slide, vec_distance(now, then))
                                                                        : slide;
            }
            before = poses;
        }
        print_message("course %d: slides %.2f mm a frame at most, planted %.0f%%, %d steps a minute\n", c,
                      1e3 * slide, planted / 7.2, 12 * landings);
        assert_between(slide, 0, 0.001);
        assert_between(lowest, ground - 0.001, ground);
        assert_between(planted / 720.0, 0.4, 0.85);
        if (courses[c] == straight)
            assert_between(12 * landings, 105, 125);
    }
}

TEST(gaze_holds_a_fixed_target_and_the_head_is_steadier_than_the_trunk) {
    const int skull = bone_named("skull"), pelvis = bone_named("pelvis");
    const Vec3 targets[] = {{12, 1.5, 2}, {500, 1.66, 0}};
    for (int i = 0; i < 4; i++) {
        sinew_world *world = new_world((sinew_world_def){0});
        sinew_agent agent =
            add_agent(world, "human", straight(0), i < 2 ? SINEW_DETAIL_NECK : SINEW_DETAIL_UPPER_BODY, 0);
        Vec3 target = targets[i % 2];
        assert_ok(sinew_agent_look_at(world, agent, (double[]){target.x, target.y, target.z}));
        double gaze = 0, yaws[2] = {0};
        for (int frame = 1; frame <= 360; frame++) {
            advance(world, agent, straight, frame);
            const float *poses = bones_of(world, agent);
            gaze += (frame > 60) *
                    square(vec_angle(channel_vec3(world, agent, "gaze"),
                                     vec_sub(target, channel_vec3(world, agent, "head")))) /
                    300;
            yaws[0] += (frame > 60) * square(2 * poses[7 * skull + 4]) / 300;
            yaws[1] += (frame > 60) * square(2 * poses[7 * pelvis + 4]) / 300;
        }
        print_message("gaze %.2f degrees; yaw of the head %.2f and the trunk %.2f\n", sqrt(gaze) / DEGREE,
                      sqrt(yaws[0]) / DEGREE, sqrt(yaws[1]) / DEGREE);
        assert_between(sqrt(gaze) / DEGREE, 0, 2);
        if (i % 2)
            assert_between(sqrt(yaws[0]), 0, 0.75 * sqrt(yaws[1]));
    }
}

static sinew_root running(double t) {
    return (sinew_root){{3.8 * t, 0, 0}, 0};
}

TEST(a_runners_head_stays_level) {
    for (sinew_detail detail = SINEW_DETAIL_NECK; detail <= SINEW_DETAIL_UPPER_BODY; detail++) {
        sinew_world *world = new_world((sinew_world_def){0});
        sinew_agent agent = add_agent(world, "human", running(0), detail, 0);
        double most = 0;
        for (int frame = 1; frame <= 300; frame++) {
            advance(world, agent, running, frame);
            const float *turn = &bones_of(world, agent)[7 * bone_named("skull") + 3];
            most = fmax(most, (frame > 120) *
                                  vec_length(quat_to_vector((Quat){turn[0], turn[1], turn[2], turn[3]})));
        }
        print_message("within %.1f degrees\n", most / DEGREE);
        assert_between(most / DEGREE, 0, 6);
    }
}

TEST(a_stand_in_neck_at_its_long_step_moves_as_at_a_short_one_and_settles) {
    for (int tone = 0; tone < 2; tone++) {
        sinew_world *worlds[] = {new_world((sinew_world_def){0}),
                                 new_world((sinew_world_def){.timestep = 0.001})};
        double apart = 0, restless = 0;
        for (int i = 0; i < 2; i++) {
            assert_int_equal(add_agent(worlds[i], "human", straight(0), SINEW_DETAIL_NECK, 0), 1);
            assert_ok(sinew_agent_set_tone(worlds[i], 1, tone));
            assert_ok(sinew_agent_look_at(worlds[i], 1, (double[]){1, 2, 1.2}));
        }
        for (int frame = 0; frame < 400; frame++) {
            for (int i = 0; i < 2; i++) {
                if (frame == 100)
                    assert_ok(sinew_agent_push(worlds[i], 1, "head", (double[]){0, 0, 30}, 0.1));
                assert_ok(sinew_world_step(worlds[i], 0.01));
            }
            apart = fmax(
                apart, vec_distance(channel_vec3(worlds[0], 1, "head"), channel_vec3(worlds[1], 1, "head")));
            double speeds[167];
            assert_ok(sinew_agent_read(worlds[0], 1, "speed", speeds, COUNT(speeds)));
            for (int d = 0; d < COUNT(speeds) && frame > 350; d++)
                restless = fmax(restless, fabs(speeds[d]));
        }
        print_message("tone %d: at most %.1f mm apart; then %.3f degrees a second\n", tone, 1e3 * apart,
                      restless / DEGREE);
        assert_between(apart, 0, 0.015);
        assert_between(restless / DEGREE, 0, 1);
    }
}

TEST(a_sudden_start_throws_the_head_back_unless_it_is_kinematic) {
    double lags[2] = {0};
    for (int muscles = 0; muscles < 2; muscles++) {
        sinew_world *world = new_world((sinew_world_def){0});
        sinew_agent agent =
            add_agent(world, "human", straight(0), muscles ? SINEW_DETAIL_NECK : SINEW_DETAIL_KINEMATIC, 0);
        for (int frame = 1; frame <= 10; frame++)
            advance(world, agent, straight, frame);
        lags[muscles] = channel_vec3(world, agent, "head").x;
    }
    assert_between(lags[0] - lags[1], 0.003, 0.08);
}

// The greatest change of any bone's speed from one frame to the next, against that at a steady level.
TEST(a_change_of_detail_does_not_pop) {
    static const sinew_detail LEVELS[] = {
        SINEW_DETAIL_KINEMATIC,  SINEW_DETAIL_NECK, SINEW_DETAIL_UPPER_BODY, SINEW_DETAIL_KINEMATIC,
        SINEW_DETAIL_UPPER_BODY, SINEW_DETAIL_NECK, SINEW_DETAIL_KINEMATIC};
    sinew_world *world = new_world((sinew_world_def){0});
    sinew_agent agent = add_agent(world, "human", straight(0), *LEVELS, 0);
    const float *poses[3] = {0};
    double jolts[2] = {0};
    for (int frame = 1; frame < 50 * COUNT(LEVELS); frame++) {
        if (frame % 50 == 0) {
            assert_ok(sinew_agent_set_detail(world, agent, LEVELS[frame / 50]));
            const float *after = bones_of(world, agent);
            for (int i = 0; i < 7 * 78; i++)
                assert_near(after[i], poses[0][i], 2e-3);
        }
        if (frame % 50 == 40)
            assert_ok(sinew_agent_look_at(
                world, agent, (double[]){1.4 * frame * FRAME + 3, 1.5, frame % 100 == 40 ? 2 : -2}));
        if (frame == 210)
            assert_ok(sinew_agent_reach(world, agent, "right_hand",
                                        (double[]){1.4 * frame * FRAME + 0.35, 1.2, 0.2}));
        advance(world, agent, straight, frame);
        poses[2] = poses[1];
        poses[1] = poses[0];
        poses[0] = bones_of(world, agent);
        for (int bone = 0; bone < bone_named("femur_r") && frame > 45; bone++)
            jolts[frame % 50 < 2] =
                fmax(jolts[frame % 50 < 2],
                     vec_length(vec_step(vec_add(place_in(poses[0], bone), place_in(poses[2], bone)),
                                         place_in(poses[1], bone), -2)));
    }
    print_message("jolts of %.1f mm at changes, and %.1f between\n", 1e3 * jolts[1], 1e3 * jolts[0]);
    assert_between(jolts[1], 0, 0.012);
}

TEST(people_who_pass_meet_each_others_eyes_look_away_and_stiffen_when_bumped) {
    sinew_world *world = new_world((sinew_world_def){0});
    sinew_agent agents[WALKERS];
    add_walkers(world, "human", agents);
    int counts[SINEW_EVENT_NOD + 1] = {0}, watching = 0;
    double stiffest = 0;
    for (int frame = 0; frame < 90; frame++) {
        walk_on(world, agents, frame, frame + 1);
        for (sinew_event event = {.size = sizeof event}; sinew_world_poll(world, &event);)
            counts[event.kind]++;
        stiffest = fmax(stiffest, channel_vec3(world, agents[3], "tone").x);
        for (int i = 0; i < WALKERS; i++)
            watching += channel_vec3(world, agents[i], "target").y > 1 &&
                        vec_distance(channel_vec3(world, agents[i], "target"),
                                     channel_vec3(world, agents[i], "head")) < 4.5;
    }
    assert_between(watching / (90.0 * WALKERS), 0.1, 0.6);
    assert_between(counts[SINEW_EVENT_EYE_CONTACT], 2, 30);
    assert_between(counts[SINEW_EVENT_JOSTLED], 4, 30);
    assert_int_equal(counts[SINEW_EVENT_DIVERGED] + counts[SINEW_EVENT_TELEPORTED], 0);
    assert_between(stiffest, 0.7, 0.8);

    // With hands and legs too, a restored world goes on exactly.
    sinew_world *copy = new_world((sinew_world_def){0});
    assert_ok(sinew_agent_reach(
        world, agents[1], "left_hand",
        (double *)(Vec3[]){vec_add(channel_vec3(world, agents[1], "head"), vec3(-0.3, -0.4, 0.1))}));
    Bytes saved = save_world(world);
    assert_ok(sinew_world_restore(copy, saved.data, saved.size,
                                  (const sinew_model *[]){cached_model("neck"), cached_model("human")}, 2));
    walk_on(world, agents, 90, 96);
    walk_on(copy, agents, 90, 96);
    assert_memory_equal(save_world(copy).data, save_world(world).data, saved.size / 2);
}

TEST(a_lone_walker_looks_ahead_and_glances_at_what_is_salient) {
    sinew_world *world = new_world((sinew_world_def){0});
    sinew_agent agent = add_agent(world, "human", strolling(0), SINEW_DETAIL_KINEMATIC, SINEW_AUTONOMOUS);
    assert_ok(sinew_world_set_interests(world, (double[]){14, 2, 4, 1, 14, 2, -4, 0.1}, 2));
    int frames[3] = {0};
    for (int frame = 1; frame <= 1200; frame++) {
        advance(world, agent, strolling, frame);
        frames[(int)lround(channel_vec3(world, agent, "target").z / 4) + 1]++;
    }
    assert_int_equal(frames[0], 0);
    assert_between(frames[1], 400, 1100);
    assert_between(frames[2], 100, 800);
}

RUN_TESTS(CASE(feet_on_the_ground_do_not_slide),
          CASE(gaze_holds_a_fixed_target_and_the_head_is_steadier_than_the_trunk),
          CASE(a_runners_head_stays_level),
          CASE(a_stand_in_neck_at_its_long_step_moves_as_at_a_short_one_and_settles),
          CASE(a_sudden_start_throws_the_head_back_unless_it_is_kinematic),
          CASE(a_change_of_detail_does_not_pop),
          CASE(people_who_pass_meet_each_others_eyes_look_away_and_stiffen_when_bumped),
          CASE(a_lone_walker_looks_ahead_and_glances_at_what_is_salient))
