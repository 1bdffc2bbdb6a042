// The kinematic gait, measured on the bones that a host reads. The figures are printed, and
// docs/pedestrians.md quotes them.
#include "base/rigid.h"
#include "control/agent/character.h"
#include "tests/support/worlds.h"

static const double FRAME = 0.02;
// On the sole, from the ankle and from the toes' joint.
static const Vec3 HEEL = {-0.053, -0.075, 0}, BALL = {0, -0.012, 0}, TIP = {0.06, -0.012, 0};

typedef struct {
    Vec3 joints[LEG_PARTS];
    Quat turns[LEG_PARTS];
    Vec3 heel, ball, tip;
    double knee, ankle; // rad
} LegReading;

typedef struct {
    sinew_world *world;
    sinew_agent agent;
    double time, scale;
    LegReading legs[2];
} Walker;

static Walker walker_in(sinew_world *world, sinew_root root, uint32_t flags) {
    return (Walker){world, add_agent(world, "human", root, SINEW_DETAIL_KINEMATIC, flags), .scale = 1};
}

static Walker new_walker(uint64_t seed) {
    return walker_in(new_world((sinew_world_def){.seed = seed}), (sinew_root){0}, 0);
}

static void read_legs(Walker *walker) {
    float poses[7 * 78];
    assert_ok(sinew_agent_read_bones(walker->world, walker->agent, poses, COUNT(poses)));
    for (int side = 0; side < 2; side++) {
        LegReading *leg = &walker->legs[side];
        for (int part = 0; part < LEG_PARTS; part++) {
            const float *pose = &poses[7 * (cached_model("human")->figure.legs[side].bones[part] - 1)];
            leg->joints[part] = vec3(pose[0], pose[1], pose[2]);
            leg->turns[part] = (Quat){pose[3], pose[4], pose[5], pose[6]};
        }
        const Vec3 *at = leg->joints;
        leg->heel = vec_step(at[LEG_FOOT], quat_apply(leg->turns[LEG_FOOT], HEEL), walker->scale);
        leg->ball = vec_step(at[LEG_TOES], quat_apply(leg->turns[LEG_TOES], BALL), walker->scale);
        leg->tip = vec_step(at[LEG_TOES], quat_apply(leg->turns[LEG_TOES], TIP), walker->scale);
        leg->knee = vec_angle(vec_sub(at[LEG_THIGH], at[LEG_SHANK]), vec_sub(at[LEG_SHANK], at[LEG_FOOT]));
        leg->ankle = M_PI_2 - vec_angle(vec_sub(at[LEG_SHANK], at[LEG_FOOT]),
                                        quat_apply(leg->turns[LEG_FOOT], vec_axis(0)));
    }
}

static void move_to(Walker *walker, sinew_root root) {
    assert_ok(sinew_world_move_roots(walker->world, &walker->agent, &root, 1));
    assert_ok(sinew_world_step(walker->world, FRAME));
    walker->time += FRAME;
    read_legs(walker);
}

static void walk_ahead(Walker *walker, double speed) {
    move_to(walker, (sinew_root){{speed * (walker->time + FRAME), 0, 0}, 0});
}

static bool is_down(const LegReading *leg) {
    return fmin(leg->heel.y, leg->ball.y) < 0.002;
}

typedef struct {
    double strike_knee, dorsiflexion, most_knee; // rad
    double lift_knee;                            // rad, the least as a foot leaves
    double cadence;                              // steps a minute
    double flight;                               // the share of the time
} Strides;

// Over ten seconds, once it is under way.
static Strides measure_strides(Walker walker, double speed) {
    Strides found = {.lift_knee = INFINITY};
    while (walker.time < 13) {
        Walker before = walker;
        walk_ahead(&walker, speed);
        for (int side = 0; side < 2 && walker.time > 3; side++) {
            const LegReading *leg = &walker.legs[side];
            bool lands = is_down(leg) && !is_down(&before.legs[side]);
            found.cadence += 6 * lands;
            found.strike_knee = fmax(found.strike_knee, lands * leg->knee);
            if (!is_down(leg) && is_down(&before.legs[side]))
                found.lift_knee = fmin(found.lift_knee, leg->knee);
            found.dorsiflexion = fmax(found.dorsiflexion, leg->ankle);
            found.most_knee = fmax(found.most_knee, leg->knee);
        }
        found.flight += (walker.time > 3 && !is_down(walker.legs) && !is_down(walker.legs + 1)) * FRAME / 10;
    }
    print_message("%.1f m/s: %.0f steps a minute, %.0f%% flight; knee %.1f at landing, %.0f at toe-off and "
                  "%.0f at most; ankle %.1f\n",
                  speed, found.cadence, 100 * found.flight, found.strike_knee / DEGREE,
                  found.lift_knee / DEGREE, found.most_knee / DEGREE, found.dorsiflexion / DEGREE);
    return found;
}

TEST(a_walker_lands_on_a_straight_leg_and_spares_the_ankle) {
    for (int i = 0; i < 7; i++) {
        Strides strides = measure_strides(new_walker((uint64_t)i), 0.3 + 0.3 * i);
        assert_between(strides.strike_knee / DEGREE, 0.1, 10);
        assert_between(strides.dorsiflexion / DEGREE, 3, 18);
        assert_between(strides.lift_knee / DEGREE, i < 3 ? 20 : 7, 60);
        assert_between(strides.most_knee / DEGREE, 25, 75);
        assert_between(strides.cadence, 84, 165);
        assert_near(strides.flight, 0, 0);
    }
}

TEST(a_runner_flies) {
    for (int i = 0; i < 3; i++) {
        Strides strides = measure_strides(new_walker((uint64_t)i), 2.6 + 1.2 * i);
        assert_between(strides.cadence, 150, 195);
        assert_between(strides.flight, 0.1, 0.55);
        assert_between(strides.dorsiflexion / DEGREE, 3, 18);
    }
}

// Between the lines of the two legs, below the hips.
static double leg_gap(const Walker *walker) {
    enum { POINTS = 8 };
    double gap = INFINITY;
    for (int i = 0; i < 4 * (POINTS + 1); i++) {
        const Vec3 *own = &walker->legs[0].joints[i % 2], *other = &walker->legs[1].joints[i / 2 % 2];
        int point = i / 4;
        Vec3 off = vec_sub(vec_lerp(own[0], own[1], (double)point / POINTS), other[0]),
             along = vec_sub(other[1], other[0]);
        gap = fmin(
            gap, vec_length(vec_step(off, along, -clamp(vec_dot(off, along) / vec_dot(along, along), 0, 1))));
    }
    return gap;
}

TEST(side_steps_leave_room_between_the_shins) {
    double gap = INFINITY;
    for (int i = 0; i < 6; i++)
        for (Walker walker = new_walker((uint64_t)i); walker.time < 4;) {
            move_to(&walker, (sinew_root){{i % 2 * 0.3 * walker.time, 0, (0.4 * i - 1.1) * walker.time}, 0});
            gap = fmin(gap, leg_gap(&walker));
        }
    print_message("%.0f mm\n", 1e3 * gap);
    assert_between(gap, 0.09, 0.18);
}

static void check_ranges(const Walker *walker) {
    const Skeleton *skeleton = cached_model("human")->model->skeleton;
    double q[MOST_COORDINATES];
    assert_ok(sinew_agent_read(walker->world, walker->agent, "q", q, COUNT(q)));
    for (int d = 0; d < skeleton->dof_count; d++) {
        const Coordinate *c = skeleton_coordinate(skeleton, d);
        check_between(q[d], c->low - 1e-3, c->high + 1e-3, c->name, __FILE__, __LINE__);
    }
    for (const LegReading *leg = walker->legs; leg < walker->legs + 2; leg++) {
        assert_between(leg->knee / DEGREE, 0, 145);
        assert_between(leg->ankle / DEGREE, -40, 35);
        assert_near(vec_distance(leg->joints[LEG_SHANK], leg->joints[LEG_FOOT]), 0.425, 1e-3);
    }
}

// Each second or less, a new velocity of up to a sprint, any turn, and sometimes a climb or a halt.
TEST(no_path_twists_or_crosses_the_legs) {
    double gap = INFINITY;
    for (uint64_t seed = 0; seed < 40; seed++) {
        Random random = random_stream(3, seed);
        Walker walker = new_walker(seed);
        sinew_root root = {0};
        while (walker.time < 10) {
            double speed = random_below(&random, 4) ? 7 * pow(random_between(&random, 0, 1), 2) : 0,
                   until = walker.time + random_between(&random, 0.1, 1),
                   way = random_between(&random, -M_PI, M_PI),
                   turn = random_below(&random, 2) * random_between(&random, -7, 7),
                   climb = !random_below(&random, 4) * random_between(&random, -0.6, 0.6);
            for (bool forward = random_below(&random, 2); walker.time < until;) {
                Vec3 at = vec_step(vec_from(root.position), heading_direction(forward ? root.heading : way),
                                   speed * FRAME);
                root = (sinew_root){{at.x, at.y + climb * speed * FRAME, at.z}, root.heading + turn * FRAME};
                move_to(&walker, root);
                check_ranges(&walker);
                gap = fmin(gap, leg_gap(&walker));
            }
        }
    }
    print_message("the legs' lines come within %.0f mm\n", 1e3 * gap);
    assert_between(gap, 0.01, 0.18);
}

TEST(people_who_start_together_fall_out_of_step) {
    enum { PEOPLE = 20 };
    sinew_world *world = new_world((sinew_world_def){.seed = 5});
    Walker walkers[PEOPLE];
    double landed[PEOPLE] = {0}, cosines = 0, sines = 0;
    for (int i = 0; i < PEOPLE; i++)
        walkers[i] = walker_in(world, (sinew_root){{0, 0, i}, 0}, 0);
    for (int frame = 1; frame <= 150; frame++) {
        for (int i = 0; i < PEOPLE; i++)
            assert_ok(sinew_world_move_roots(world, &walkers[i].agent,
                                             &(sinew_root){{1.3 * frame * FRAME, 0, i}, 0}, 1));
        assert_ok(sinew_world_step(world, FRAME));
        for (int i = 0; i < PEOPLE; i++) {
            Walker before = walkers[i];
            read_legs(&walkers[i]);
            for (int side = 0; side < 2; side++)
                landed[i] = is_down(&walkers[i].legs[side]) && !is_down(&before.legs[side]) ? frame * FRAME
                                                                                            : landed[i];
        }
    }
    for (int i = 0; i < PEOPLE; i++) {
        cosines += cos(2 * M_PI * landed[i] / 0.545) / PEOPLE;
        sines += sin(2 * M_PI * landed[i] / 0.545) / PEOPLE;
    }
    assert_between(hypot(cosines, sines), 0, 0.45); // 1 in lockstep
}

TEST(someone_who_stands_shifts_their_weight_on_planted_feet) {
    Walker walker = walker_in(new_world((sinew_world_def){0}), (sinew_root){0}, SINEW_AUTONOMOUS);
    read_legs(&walker);
    Walker start = walker;
    double sway[2] = {0};
    for (int frame = 0; frame < 200; frame++) {
        assert_ok(sinew_world_step(walker.world, 0.1));
        read_legs(&walker);
        double shift = walker.legs->joints[LEG_THIGH].z - start.legs->joints[LEG_THIGH].z;
        sway[0] = fmin(sway[0], shift);
        sway[1] = fmax(sway[1], shift);
        for (int side = 0; side < 2; side++)
            assert_near(vec_distance(walker.legs[side].ball, start.legs[side].ball), 0, 0.001);
    }
    assert_between(sway[1] - sway[0], 0.04, 0.08);
}

TEST(a_child_takes_short_quick_steps_and_a_tall_man_long_ones) {
    const double heights[] = {1.1, 1.78, 2.1};
    double cadence = INFINITY;
    for (int i = 0; i < COUNT(heights); i++) {
        Walker walker = new_walker(1);
        assert_ok(sinew_agent_set_height(walker.world, walker.agent, heights[i]));
        assert_ok(sinew_agent_read(walker.world, walker.agent, "scale", &walker.scale, 1));
        assert_near(channel_vec3(walker.world, walker.agent, "head").y / heights[i], 0.94, 0.01);
        Strides strides = measure_strides(walker, 1.2);
        assert_between(strides.cadence, 90, cadence - 5);
        assert_between(strides.strike_knee / DEGREE, 0.1, 10);
        assert_near(channel_vec3(walker.world, walker.agent, "root").x, 1.2 * 13, 0.03);
        cadence = strides.cadence;
        assert_int_equal(sinew_agent_set_height(walker.world, walker.agent, 178), SINEW_BAD_INPUT);
    }
}

TEST(a_child_looks_and_reaches_in_the_worlds_own_metres) {
    const Vec3 ball = {5.25, 0.8, 3.15};
    sinew_world *world = new_world((sinew_world_def){0}), *copy = new_world((sinew_world_def){0});
    sinew_agent child =
        add_agent(world, "upper-body", (sinew_root){{5, 0, 3}, 0}, SINEW_DETAIL_UPPER_BODY, 0);
    assert_ok(sinew_agent_set_height(world, child, 1.2));
    assert_ok(sinew_agent_look_at(world, child, (double[]){ball.x, ball.y, ball.z}));
    assert_ok(sinew_agent_reach(world, child, "right_hand", (double[]){ball.x, ball.y, ball.z}));
    Bytes saved = save_world(world);
    assert_ok(sinew_world_restore(copy, saved.data, saved.size,
                                  (const sinew_model *[]){cached_model("upper-body")}, 1));
    assert_ok(sinew_world_step(copy, 1.2));
    double effectors[21];
    assert_ok(sinew_agent_read(copy, child, "effectors", effectors, COUNT(effectors)));
    assert_string_equal(sinew_model_channel_name(cached_model("upper-body"), "effectors", 7), "right_hand.x");
    assert_near(vec_distance(vec_from(&effectors[7]), ball), 0, 0.005);
    assert_near(
        vec_angle(channel_vec3(copy, child, "gaze"), vec_sub(ball, channel_vec3(copy, child, "head"))), 0,
        2 * DEGREE);
}

// From x = 2 to 6.2; with no tread, it is a ramp.
typedef struct {
    double slope, tread;
} Flight;

static double flight_height(void *context, sinew_agent agent, const double point[3]) {
    const Flight *flight = context;
    double along = clamp(point[0] - 2, 0, 4.2);
    (void)agent;
    return 3 +
           flight->slope * (flight->tread > 0 ? flight->tread * ceil(along / flight->tread - 1e-9) : along);
}

static double clearance_of(Flight *flight, Vec3 point) {
    return point.y - flight_height(flight, 0, (double[]){point.x, point.y, point.z});
}

// The host's own roots stay at a height of 0.
TEST(feet_stand_on_stairs_and_ramps) {
    Flight flights[] = {{0.6, 0.28}, {-0.6, 0.28}, {0.5, 0.3}, {-0.5, 0.35},
                        {0.12, 0},   {-0.12, 0},   {0.1, 1.4}, {-0.1, 1.4}};
    double worst = 0;
    for (int i = 0; i < 6 * COUNT(flights); i++) {
        Flight *flight = &flights[i / 2 % COUNT(flights)];
        sinew_world *world = new_world((sinew_world_def){.seed = (uint64_t)i});
        assert_ok(sinew_world_set_scenery(
            world, &(sinew_scenery){sizeof(sinew_scenery), flight, flight_height, NULL}));
        Walker walker = walker_in(world, (sinew_root){0}, 0);
        double speed = (fabs(flight->slope) > 0.2 ? 0.5 : 1) * (1 + 0.5 * (i % 2)), sunk = 0, floats = 0;
        read_legs(&walker);
        while (walker.time * speed < 8) {
            walk_ahead(&walker, speed);
            double least = INFINITY;
            for (const LegReading *leg = walker.legs; leg < walker.legs + 2; leg++)
                least =
                    fmin(least, fmin(clearance_of(flight, leg->heel),
                                     fmin(clearance_of(flight, leg->ball), clearance_of(flight, leg->tip))));
            sunk = fmax(sunk, -least);
            floats = fmax(floats, least);
        }
        print_message("slope %.2f, treads of %.2f m, %.2f m/s: %.1f mm in, and %.1f above\n", flight->slope,
                      flight->tread, speed, 1e3 * sunk, 1e3 * floats);
        worst = fmax(worst, fmax(sunk, floats));
    }
    assert_between(worst, 0, 0.01);
}

RUN_TESTS(CASE(a_walker_lands_on_a_straight_leg_and_spares_the_ankle), CASE(a_runner_flies),
          CASE(side_steps_leave_room_between_the_shins), CASE(no_path_twists_or_crosses_the_legs),
          CASE(people_who_start_together_fall_out_of_step),
          CASE(someone_who_stands_shifts_their_weight_on_planted_feet),
          CASE(a_child_takes_short_quick_steps_and_a_tall_man_long_ones),
          CASE(a_child_looks_and_reaches_in_the_worlds_own_metres), CASE(feet_stand_on_stairs_and_ramps))
