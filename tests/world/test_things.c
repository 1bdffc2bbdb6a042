// Things, contact, skills and conditions through the public API.
#include "tests/support/worlds.h"

static const sinew_root HOME = {{0, 0, 0}, 0};

static sinew_thing add_thing(sinew_world *world, sinew_thing_def def) {
    sinew_thing thing;
    def.size = sizeof def;
    assert_ok(sinew_thing_add(world, &def, &thing));
    return thing;
}

static sinew_thing_state state_of(sinew_world *world, sinew_thing thing) {
    sinew_thing_state state;
    assert_ok(sinew_thing_read(world, thing, &state));
    return state;
}

static sinew_thing add_ball(sinew_world *world, Vec3 at, Vec3 velocity, double mass) {
    return add_thing(world, (sinew_thing_def){.shape = SINEW_SHAPE_SPHERE,
                                              .dimensions = {0.04},
                                              .mass = mass,
                                              .state = {{at.x, at.y, at.z},
                                                        .velocity = {velocity.x, velocity.y, velocity.z}}});
}

static sinew_agent add_free(sinew_world *world, sinew_root root) {
    static sinew_model *model;
    if (!model)
        assert_ok(sinew_model_load_free("human", &model));
    sinew_agent agent;
    assert_ok(sinew_agent_add(
        world,
        &(sinew_agent_def){sizeof(sinew_agent_def), model, 0, root, 0, SINEW_OPEN_LOOP | SINEW_FULL_CONTACT},
        &agent));
    return agent;
}

static double *read_all(sinew_world *world, sinew_agent agent, const char *channel) {
    double *values = NEW(scope, double, 1000);
    assert_ok(sinew_agent_read(world, agent, channel, values, 1000));
    return values;
}

static int index_of(const char *body, const char *channel, const char *name) {
    int index = 0;
    while (strcmp(sinew_model_channel_name(cached_model(body), channel, index), name) != 0)
        index++;
    return index;
}

static double *no_pose(const char *body, int rows) {
    int count = rows * sinew_model_channel_size(cached_model(body), "q");
    double *q = NEW(scope, double, count);
    for (int i = 0; i < count; i++)
        q[i] = NAN;
    return q;
}

// A solid sphere rolls at 5/7 of the speed at which it first slid.
TEST(a_ball_falls_and_rolls_on_a_ground) {
    sinew_world *world = new_world((sinew_world_def){0});
    sinew_thing ball = add_ball(world, vec3(0, 1, 0), vec3(1.4, 0, 0), 0.5);
    assert_ok(sinew_world_step(world, 0.3));
    assert_near(state_of(world, ball).position[1], 1 - STANDARD_GRAVITY * 0.3 * 0.3 / 2, 0.002);
    sinew_thing ground = add_thing(world, (sinew_thing_def){.shape = SINEW_SHAPE_GROUND});
    assert_ok(sinew_world_step(world, 3));
    sinew_thing_state state = state_of(world, ball);
    assert_near(state.position[1], 0.04, 0.001);
    assert_near(state.velocity[0], 1, 0.02);
    assert_near(state.spin[2] * 0.04, -1, 0.02);
    assert_ok(sinew_thing_remove(world, ground));
    assert_ok(sinew_world_step(world, 0.5));
    assert_between(state_of(world, ball).position[1], -1.3, -1.1);
    assert_int_equal(sinew_thing_remove(world, ground), SINEW_BAD_INPUT);
    assert_ok(sinew_thing_write(world, ball, &(sinew_thing_state){.position = {0, 5, 0}}));
    assert_near(state_of(world, ball).position[1], 5, 1e-9);
}

TEST(a_host_gets_what_a_scenario_does) {
    const Run *run =
        play("body: arm\nengine: joint-space\nduration: 3\nconditions: {brachialis_r: {strength: 0.5}}\n"
             "things: {ball: {at: [0.35, 1.2, 0.2], to: [0.35, 1.35, 0.2], radius: 0.04}}\n"
             "events: [{at: 0.5, hold: {mass: 1}, reach: {to: ball}}]");
    sinew_world *world = new_world((sinew_world_def){0});
    sinew_thing ball = add_ball(world, vec3(0.35, 1.2, 0.2), vec3(0, 0.05, 0), 0);
    sinew_agent agent = add_agent(world, "arm", HOME, SINEW_DETAIL_FULL, SINEW_EFFECTOR_CONTACT);
    assert_ok(sinew_agent_set_condition(
        world, agent, "brachialis_r", &(sinew_condition){.size = sizeof(sinew_condition), .weakness = 0.5}));
    assert_ok(sinew_world_step(world, 0.5));
    assert_ok(sinew_agent_hold(world, agent, "right_hand", 1));
    assert_ok(sinew_agent_reach_for(world, agent, "right_hand", ball, 0));
    for (int row = 50; row < 300; row++)
        assert_ok(sinew_world_step(world, 0.01));
    Vec3 hand = channel_vec3(world, agent, "effectors");
    assert_between(vec_distance(hand, goal_at(run->actors->agent->simulation->pose, 0).point), 0, 0.001);
    assert_between(vec_distance(hand, vec3(0.35, 1.35, 0.2)), 0.04, 0.1);
    assert_near(read_all(world, agent, "capacity")[index_of("arm", "capacity", "brachialis_r")], 0.5, 1e-6);
    assert_int_equal(sinew_agent_set_detail(world, agent, SINEW_DETAIL_KINEMATIC), SINEW_BAD_INPUT);
}

// The same attempt is made at the origin, and by a body that stands elsewhere and is turned.
TEST(a_touch_is_reported_and_is_the_same_anywhere) {
    sinew_contact ends[2];
    for (int i = 0; i < 2; i++) {
        sinew_root root = {{30.0 * i, 2.0 * i, -7.0 * i}, 2.2 * i};
        Frame frame = {rotation_about(vec_axis(1), root.heading), vec_from(root.position)};
        sinew_world *world = new_world((sinew_world_def){0});
        sinew_agent agent = add_agent(world, "arm", root, SINEW_DETAIL_FULL, SINEW_EFFECTOR_CONTACT);
        sinew_thing ball = add_ball(world, frame_apply(&frame, vec3(0.35, 1.2, 0.2)), vec3(0, 0, 0), 0);
        assert_ok(sinew_agent_set_touching(world, agent, 1));
        assert_ok(sinew_world_step(world, 3));
        sinew_contact start = {.size = sizeof start};
        ends[i] = start;
        assert_true(sinew_world_poll_contact(world, &start) && sinew_world_poll_contact(world, &ends[i]));
        assert_false(sinew_world_poll_contact(world, &start));
        assert_true(start.agent == agent && start.thing == ball && !start.other && !start.effector &&
                    !start.ended && ends[i].ended);
        assert_between(ends[i].time - start.time, DEFAULT_DELAY, 0.5);
        assert_between(ends[i].peak_force, 0.1, 30);
    }
    assert_near(ends[1].time, ends[0].time, 0.005);
    assert_near(ends[1].peak_force / ends[0].peak_force, 1, 0.01);
}

TEST(a_body_that_is_carried_along_knocks_a_ball_away) {
    sinew_world *world = new_world((sinew_world_def){0});
    sinew_agent agent = add_agent(world, "neck", HOME, SINEW_DETAIL_FULL, SINEW_FULL_CONTACT);
    sinew_thing ball = add_ball(world, vec3(9, 9, 9), vec3(0, 0, 0), 0.05);
    for (int frame = 1; frame <= 150; frame++) {
        if (frame == 140) // just ahead of the brow
            assert_ok(sinew_thing_write(
                world, ball, &(sinew_thing_state){{1.39 + 0.2, 1.69, 0}, .velocity = {0, 0.3, 0}}));
        assert_ok(sinew_world_move_roots(world, &agent, &(sinew_root){{0.01 * frame, 0, 0}, 0}, 1));
        assert_ok(sinew_world_step(world, 0.01));
    }
    assert_between(state_of(world, ball).velocity[0], 0.5, 2);
}

static Vec3 agents_centre(sinew_world *world, sinew_agent agent, const Body *body) {
    const float *bones = bones_of(world, agent);
    Vec3 centre = {0};
    for (int b = 1; b < body->bone_names.count; b++, bones += 7) {
        Rigid place = {{bones[3], bones[4], bones[5], bones[6]}, {bones[0], bones[1], bones[2]}};
        centre = vec_step(centre, rigid_apply(place, body->bones[b].centre),
                          body->bones[b].mass / body_mass(body));
    }
    return centre;
}

// They fall freely, face to face, so the sum of their level momenta is the push's impulse.
TEST(two_free_agents_share_a_push) {
    const Body *body = body_load(scope, "human", NOWHERE);
    sinew_world *world = new_world((sinew_world_def){0});
    sinew_agent agents[] = {add_free(world, HOME), add_free(world, (sinew_root){{0.5, 0, 0.05}, 2.8})};
    assert_ok(sinew_agent_push_bone(world, agents[0], "pelvis", (double[]){1000, 0, 0}, 0.1));
    assert_ok(sinew_world_step(world, 0.6));
    double speeds[2];
    for (int i = 0; i < 2; i++)
        speeds[i] = -agents_centre(world, agents[i], body).x / 0.2;
    assert_ok(sinew_world_step(world, 0.2));
    for (int i = 0; i < 2; i++)
        speeds[i] += agents_centre(world, agents[i], body).x / 0.2;
    assert_between(speeds[1], 0.2, 1.3);
    assert_near((speeds[0] + speeds[1]) * body_mass(body), 100, 0.1);
    bool met = false;
    for (sinew_contact contact = {.size = sizeof contact}; sinew_world_poll_contact(world, &contact);)
        met |= contact.agent == agents[1] && contact.other == agents[0];
    assert_true(met);
    assert_int_equal(sinew_world_move_roots(world, agents, &HOME, 1), SINEW_BAD_INPUT);
}

TEST(one_who_diverges_leaves_the_others_on_the_ground) {
    sinew_world *world = new_world((sinew_world_def){0});
    add_thing(world, (sinew_thing_def){.shape = SINEW_SHAPE_GROUND, .state.position = {0, 2, 0}});
    sinew_agent struck = add_free(world, HOME), limp = add_free(world, (sinew_root){{3, 0, 0}, 1}),
                gone = add_free(world, (sinew_root){{6, 0, 0}, 0});
    assert_near(channel_vec3(world, limp, "root").y, 2, 1e-9);
    assert_ok(sinew_agent_push_bone(world, struck, "skull", (double[]){9e8, 0, 0}, 1));
    assert_ok(sinew_agent_push_bone(world, limp, "t6", (double[]){0, 0, 300}, 0.2));
    assert_int_equal(sinew_world_step(world, 0.1), SINEW_FAILED);
    assert_ok(sinew_agent_remove(world, gone));
    assert_ok(sinew_world_step(world, 3));
    assert_int_equal(count_events(world, SINEW_EVENT_DIVERGED), 1);
    const double *forces = read_all(world, limp, "ground_force");
    assert_near((forces[1] + forces[4] + forces[7]) / body_mass(body_load(scope, "human", NOWHERE)),
                STANDARD_GRAVITY, 0.3);
}

TEST(a_pose_and_a_track_are_followed) {
    sinew_world *world = new_world((sinew_world_def){0});
    sinew_agent agent = add_agent(world, "arm", HOME, SINEW_DETAIL_FULL, 0);
    int elbow = index_of("arm", "q", "elbow_flexion_r"),
        dofs = sinew_model_channel_size(cached_model("arm"), "q");
    double *q = no_pose("arm", 1), *rows = no_pose("arm", 21);
    q[elbow] = 9;
    assert_int_equal(sinew_agent_pose(world, agent, q, (size_t)dofs, 0), SINEW_BAD_INPUT);
    assert_contains(sinew_error(), "elbow_flexion_r");
    q[elbow] = 1;
    assert_ok(sinew_agent_pose(world, agent, q, (size_t)dofs, 0));
    assert_ok(sinew_world_step(world, 2));
    assert_near(read_all(world, agent, "q")[elbow], 1, DEGREE);
    for (int row = 0; row < 21; row++)
        rows[row * dofs + elbow] = 1.3 - 0.3 * cos(M_PI * row / 10);
    assert_ok(sinew_agent_track(world, agent, rows, (size_t)(21 * dofs), 0.1));
    memset(rows, 0, sizeof(double) * (size_t)(21 * dofs));
    for (int row = 1; row < 25; row++) {
        assert_ok(sinew_world_step(world, 0.1));
        assert_near(read_all(world, agent, "q")[elbow], 1.3 - 0.3 * cos(M_PI * fmin(row, 20) / 10),
                    3 * DEGREE);
    }
}

static Vec3 head_angles(sinew_world *world, sinew_agent agent) {
    const double *head = read_all(world, agent, "head");
    return rotation_to_yaw_pitch_roll(rotation_from_quat((Quat){head[3], head[4], head[5], head[6]}));
}

// It is turned while it stands, and keeps that turn when it sets off and when it loses its muscles.
TEST(a_head_keeps_its_turn_whatever_aims_it) {
    const Vec3 wanted = {0.5, 0.2, 0.1};
    sinew_world *world = new_world((sinew_world_def){0});
    sinew_agent agent = add_agent(world, "neck", (sinew_root){{0, 0, 0}, 1}, SINEW_DETAIL_FULL, 0);
    assert_ok(sinew_agent_turn_head(world, agent, (double[]){wanted.x, wanted.y, wanted.z}, 0));
    assert_ok(sinew_world_step(world, 2));
    for (int frame = 0; frame < 100; frame++) {
        assert_between(vec_distance(head_angles(world, agent), vec_add(wanted, vec3(1, 0, 0))), 0,
                       (frame ? 5 : 0.3) * DEGREE);
        assert_ok(sinew_world_move_roots(world, &agent, &(sinew_root){{0.0001 * frame * frame, 0, 0}, 1}, 1));
        assert_ok(
            sinew_agent_set_detail(world, agent, frame < 60 ? SINEW_DETAIL_FULL : SINEW_DETAIL_KINEMATIC));
        assert_ok(sinew_world_step(world, 0.02));
    }
}

TEST(a_thing_is_seen_late_and_watched_at_every_level) {
    for (sinew_detail detail = SINEW_DETAIL_FULL; detail <= SINEW_DETAIL_NECK; detail++) {
        sinew_world *world = new_world((sinew_world_def){0});
        sinew_agent agent = add_agent(world, "neck", HOME, detail, 0);
        sinew_thing bird =
            add_thing(world, (sinew_thing_def){.state = {{2, 1.7, 1}, .velocity = {0, 0, -0.5}}});
        assert_ok(detail == SINEW_DETAIL_NECK ? sinew_agent_watch(world, agent, bird)
                                              : sinew_agent_set_attending(world, agent, 1));
        assert_ok(sinew_world_step(world, 3));
        Vec3 way = vec_sub(vec3(2, 1.7, -0.5), channel_vec3(world, agent, "head"));
        assert_between(vec_angle(channel_vec3(world, agent, "gaze"), way), 0, DEGREE);
        assert_near(head_angles(world, agent).x, atan2(-way.z, way.x), 3 * DEGREE);
        assert_ok(sinew_thing_write(world, bird, &(sinew_thing_state){.position = {2, 1.7, 1}}));
        assert_ok(sinew_world_step(world, 0.09));
        assert_near(channel_vec3(world, agent, "target").z, -0.545, 0.001);
        assert_ok(sinew_world_step(world, 0.25));
        assert_near(channel_vec3(world, agent, "target").z, 1, 1e-9);
        assert_ok(sinew_thing_remove(world, bird));
        assert_ok(sinew_world_step(world, 0.5));
    }
}

TEST(a_load_stays_through_changes_of_detail_and_a_restore) {
    const sinew_model *model = cached_model("arm");
    sinew_world *world = new_world((sinew_world_def){0}), *copy = new_world((sinew_world_def){0});
    sinew_agent agent = add_agent(world, "arm", HOME, SINEW_DETAIL_KINEMATIC, 0),
                empty = add_agent(world, "arm", HOME, SINEW_DETAIL_FULL, 0);
    assert_ok(sinew_agent_hold(world, agent, "right_hand", 5));
    Bytes saved = save_world(world);
    assert_ok(sinew_world_restore(copy, saved.data, saved.size, &model, 1));
    assert_ok(sinew_agent_set_detail(copy, agent, SINEW_DETAIL_FULL));
    double forces[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(sinew_agent_reach(copy, i ? empty : agent, "right_hand", (double[]){0.35, 1.15, 0.2}));
        assert_ok(sinew_world_step(copy, 2));
        forces[i] = read_all(copy, i ? empty : agent, "force")[index_of("arm", "force", "brachialis_r")];
    }
    assert_between(forces[0] / forces[1], 1.5, 10);
}

TEST(a_hand_does_not_wait_for_a_track_of_the_trunk) {
    sinew_world *world = new_world((sinew_world_def){0});
    sinew_agent agent = add_agent(world, "upper-body", HOME, SINEW_DETAIL_FULL, 0);
    int dofs = sinew_model_channel_size(cached_model("upper-body"), "q"),
        spine = index_of("upper-body", "q", "l5_pitch");
    double *rows = no_pose("upper-body", 2);
    rows[spine] = rows[dofs + spine] = 0;
    assert_ok(sinew_agent_track(world, agent, rows, 2 * (size_t)dofs, 20));
    sinew_thing point =
        add_thing(world, (sinew_thing_def){.state = {{0.4, 1.3, 0}, .velocity = {0, 0, 0.05}}});
    assert_ok(sinew_agent_reach_for(world, agent, "right_hand", point, 0));
    assert_ok(sinew_world_step(world, 2));
    const double *hand =
        &read_all(world, agent, "effectors")[index_of("upper-body", "effectors", "right_hand.x")];
    assert_between(vec_distance(vec_from(hand), vec3(0.4, 1.3, 0.1)), 0, 0.03);
}

TEST(the_gaze_comes_back_when_a_touched_thing_is_removed) {
    sinew_world *world = new_world((sinew_world_def){0});
    sinew_agent agent = add_agent(world, "upper-body", HOME, SINEW_DETAIL_FULL, SINEW_EFFECTOR_CONTACT);
    sinew_thing ball = add_ball(world, vec3(0.45, 1.3, 0.2), vec3(0, 0, 0), 0);
    assert_ok(sinew_agent_set_touching(world, agent, 1));
    assert_ok(sinew_world_step(world, 0.6));
    assert_between(head_angles(world, agent).y / DEGREE, -60, -20);
    assert_ok(sinew_thing_remove(world, ball));
    assert_ok(sinew_world_step(world, 2));
    assert_between(vec_length(head_angles(world, agent)), 0, DEGREE);
}

TEST(an_autonomous_agent_keeps_attending_and_finishes_a_slow_turn) {
    sinew_world *world = new_world((sinew_world_def){0});
    sinew_agent agent = add_agent(world, "neck", HOME, SINEW_DETAIL_NECK, SINEW_AUTONOMOUS);
    assert_ok(sinew_agent_set_attending(world, agent, 1));
    for (int side = -1; side <= 1; side += 2) { // the second thing takes the first one's slot
        sinew_thing thing = add_thing(world, (sinew_thing_def){.state.position = {1, 1.6, side}});
        assert_ok(sinew_world_step(world, 8));
        assert_near(channel_vec3(world, agent, "target").z, side, 1e-9);
        assert_ok(sinew_thing_remove(world, thing));
    }
    assert_ok(sinew_agent_turn_head(world, agent, (double[]){0.7, 0, 0}, 5));
    assert_ok(sinew_world_step(world, 5.5));
    assert_near(head_angles(world, agent).x, 0.7, 2 * DEGREE);
    assert_ok(sinew_world_step(world, 3));
    assert_near(head_angles(world, agent).x, 0, 2 * DEGREE);
}

TEST(bad_things_and_requests_are_refused) {
    sinew_world *world = new_world((sinew_world_def){0});
    const sinew_thing_def defs[] = {{.shape = 9},
                                    {.shape = SINEW_SHAPE_SPHERE},
                                    {.mass = 1},
                                    {.shape = SINEW_SHAPE_GROUND, .mass = 1},
                                    {.shape = SINEW_SHAPE_CAPSULE, .dimensions = {1, 1}},
                                    {.shape = SINEW_SHAPE_BOX, .dimensions = {1, 1, NAN}},
                                    {.state.position = {NAN}},
                                    {.state.orientation = {0, 0, 0, NAN}},
                                    {.state.spin = {1}},
                                    {.friction = NAN},
                                    {.stiffness = -1}};
    sinew_thing thing;
    for (int i = 0; i < COUNT(defs); i++) {
        sinew_thing_def def = defs[i];
        def.size = sizeof def;
        assert_int_equal(sinew_thing_add(world, &def, &thing), SINEW_BAD_INPUT);
    }
    for (int i = 0; i < 257; i++)
        thing = add_thing(world, (sinew_thing_def){0});
    assert_int_equal(
        sinew_thing_add(world, &(sinew_thing_def){.size = sizeof(sinew_thing_def)}, &(sinew_thing){0}),
        SINEW_BAD_INPUT);
    sinew_agent arm = add_agent(world, "arm", HOME, SINEW_DETAIL_FULL, SINEW_EFFECTOR_CONTACT), neck;
    assert_int_equal(sinew_agent_watch(world, arm, thing), SINEW_BAD_INPUT);
    assert_int_equal(sinew_agent_reach_for(world, arm, "right_hand", thing + 1, 0), SINEW_BAD_INPUT);
    assert_int_equal(sinew_agent_hold(world, arm, "right_hand", NAN), SINEW_BAD_INPUT);
    assert_int_equal(sinew_agent_set_condition(world, arm, "brachialis",
                                               &(sinew_condition){.size = sizeof(sinew_condition)}),
                     SINEW_BAD_INPUT);
    assert_contains(sinew_error(), "brachialis_r");
    sinew_agent_def def = {.size = sizeof def, .model = cached_model("neck"), .flags = SINEW_FULL_CONTACT};
    assert_int_equal(sinew_agent_add(world, &def, &neck), SINEW_BAD_INPUT);
    assert_contains(sinew_error(), "timestep");
    assert_ok(sinew_agent_reach_for(world, arm, "right_hand", thing, 0));
    assert_ok(sinew_thing_remove(world, thing));
    assert_ok(sinew_world_step(world, 0.1));
}

RUN_TESTS(CASE(a_hand_does_not_wait_for_a_track_of_the_trunk),
          CASE(the_gaze_comes_back_when_a_touched_thing_is_removed),
          CASE(an_autonomous_agent_keeps_attending_and_finishes_a_slow_turn),
          CASE(a_ball_falls_and_rolls_on_a_ground), CASE(a_host_gets_what_a_scenario_does),
          CASE(a_touch_is_reported_and_is_the_same_anywhere),
          CASE(a_body_that_is_carried_along_knocks_a_ball_away), CASE(two_free_agents_share_a_push),
          CASE(one_who_diverges_leaves_the_others_on_the_ground), CASE(a_pose_and_a_track_are_followed),
          CASE(a_head_keeps_its_turn_whatever_aims_it), CASE(a_thing_is_seen_late_and_watched_at_every_level),
          CASE(a_load_stays_through_changes_of_detail_and_a_restore),
          CASE(bad_things_and_requests_are_refused))
