#include "training/sampling/moments.h"

#include <string.h>

// Samples go a little past the workspace, where the correction may aim.
static const double EXTENT = 1.03;
// The share of samples with loads, and of hands in those. One that cannot be held is lightened.
static const double LOADED = 0.4, EACH_HAND = 0.75, LIGHTENING = 0.5, LOADED_RESERVE = 0.7;
// The share of limbs that keep still while the others move.
static const double STILL_LIMBS = 0.25;
// The share of moves that one limb makes alone and in a hurry, and of its joints that take no part in those.
// Hurried moves of all the joints are beyond the muscles, and would teach the nets little.
static const double HURRIED = 0.1, SPARED_JOINTS = 0.7;

// `still` gets a flag a dof.
static void choose_still(const Limbs *limbs, bool hurried, Random *random, bool *still) {
    bool rests[MOST_LIMBS];
    int alone = hurried ? random_below(random, limbs->limb_count) : -1;
    for (int l = 0; l < limbs->limb_count; l++)
        rests[l] = hurried ? l != alone : limbs->limb_count > 1 && random_between(random, 0, 1) < STILL_LIMBS;
    for (const Postural *p = limbs->posturals; p < limbs->posturals + limbs->postural_count; p++) {
        bool spared =
            hurried && !moves_heads_only(limbs, p->moves) && random_between(random, 0, 1) < SPARED_JOINTS;
        for (int k = 0; k < p->count; k++)
            still[p->dofs[k]] = spared || rests[limbs->limb_of[p->dofs[k]]];
    }
}

// Sets `way` to the move between two postures, and `q` to the first.
static Extent draw_move(Explorer *explorer, const double *numbers, bool focused, Random *random, double *q,
                        double *way) {
    const Limbs *limbs = explorer->inverse->posture->limbs;
    Pose *pose = explorer->inverse->posture->pose;
    Goal starts[MOST_EFFECTORS];
    int dofs = pose->skeleton->dof_count, effectors = pose->skeleton->body->effector_names.count;
    explorer_pick(explorer, numbers + SHAPE_NUMBERS, EXTENT, focused ? NULL : random);
    memcpy(q, pose->q, sizeof(double) * (size_t)dofs);
    for (int e = 0; e < effectors; e++)
        starts[e] = goal_at(pose, e);
    explorer_pick(explorer, numbers + SHAPE_NUMBERS + explorer->dimensions, EXTENT, random);
    bool still[MOST_COORDINATES] = {0};
    choose_still(limbs, numbers[PACE] < HURRIED, random, still);
    double amplitude = pow(numbers[AMPLITUDE], 1.5);
    Extent extent = {0};
    for (int d = 0; d < dofs; d++) {
        pose->q[d] = still[d] ? q[d] : pose->q[d];
        way[d] = amplitude * (pose->q[d] - q[d]);
        if (!moves_heads_only(limbs, limbs->moves[d]))
            extent.angle = fmax(extent.angle, fabs(way[d]));
    }
    pose_place(pose);
    for (int e = 0; e < effectors; e++)
        extent_add(&extent, limbs->heads & EFFECTOR(e),
                   amplitude * vec_length(goal_error(&starts[e], pose, e)), 0);
    return extent;
}

// A move's duration over its natural one.
static double slowness(double pace) {
    return pace < HURRIED ? lerp(0.4, 0.8, pace / HURRIED)
                          : lerp(0.8, 1.8, square((pace - HURRIED) / (1 - HURRIED)));
}

// The swerve adds acceleration across the path, as when a move is replanned.
void draw_motion(Explorer *explorer, const double *numbers, bool focused, Random *random, Motion motion) {
    const Pose *pose = explorer->inverse->posture->pose;
    const Skeleton *skeleton = pose->skeleton;
    double *way = motion.speed;
    double duration = natural_duration(draw_move(explorer, numbers, focused, random, motion.q, way)) *
                      slowness(numbers[PACE]);
    double t = numbers[PHASE], done = t * t * t * (10 + t * (6 * t - 15));
    double speed = 30 * square(t * (1 - t)) / duration,
           acceleration = 60 * t * (1 - t) * (1 - 2 * t) / square(duration);
    double swerve = pow(numbers[AMPLITUDE], 1.5) * speed * pow(2 * numbers[SWERVE] - 1, 3) / duration;
    if (t > 0.5) { // run the move backwards, so that poses lie near the first posture and reach the edges
        done = 1 - done;
        speed = -speed;
        acceleration = -acceleration;
    }
    for (int d = 0; d < skeleton->dof_count; d++) {
        motion.q[d] += done * way[d];
        motion.acceleration[d] =
            acceleration * way[d] + (way[d] != 0) * swerve * (pose->q[d] - skeleton->rest[d]);
        motion.speed[d] = speed * way[d];
    }
    motion_close_loops(&motion, explorer->loops);
}

double draw_loads(Inverse *inverse, double heaviest, Random *random, Motion motion, double *held) {
    int weakest;
    const Posture *posture = inverse->posture;
    Extent extent = {0};
    bool loaded = random_between(random, 0, 1) < LOADED;
    for (int e = 0; e < posture->rows / 3 && loaded; e++)
        if (posture->limbs->hands & EFFECTOR(e) && random_between(random, 0, 1) < EACH_HAND)
            extent.mass = fmax(extent.mass, held[e] = heaviest * random_between(random, 0, 1));
    double reserve;
    while ((reserve = inverse_hold(inverse, motion.q, held, &weakest)) > LOADED_RESERVE && extent.mass > 0) {
        double share = extent.mass > 1 ? LIGHTENING * random_between(random, 0.5, 1) : 0;
        extent.mass *= share;
        for (int e = 0; e < posture->rows / 3; e++)
            held[e] *= share;
    }
    double pace = natural_duration((Extent){0}) / natural_duration(extent);
    for (int d = 0; d < posture->pose->skeleton->dof_count; d++) {
        motion.speed[d] *= pace;
        motion.acceleration[d] *= pace * pace;
    }
    return reserve;
}
