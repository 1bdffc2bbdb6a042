#include "control/voluntary/correction.h"

#include <string.h>

// The correction never shifts an aim further than this, in radians or metres, or as a share of a range.
static const double MOST_TURN_OFFSET = 25 * DEGREE, MOST_POINT_OFFSET = 0.25, MOST_BIAS = 0.15;
// Some error cannot be removed: a straight arm is no longer for being told, and an arm that keeps its hand in
// place under a sunken shoulder cannot keep its angles too. So biases and hands' offsets fade, in these many
// seconds.
static const double BIAS_MEMORY = 4, OFFSET_MEMORY = 15;
// An error that would be gone in this many seconds anyway is left alone: it is just lag, and would wind the
// correction up.
static const double CLOSING_TIME = 0.3;
// A hand or a joint that is faster than this after its move is swinging. The correction may be what drives
// that, so it is given back, UNDOING times as fast as it is learnt.
static const double SWINGING_HAND = 0.15, SWINGING_JOINT = 0.4; // m/s, rad/s
static const double UNDOING = 3;

Correction *correction_create(Scope *scope, const Posture *posture, int delay_ticks) {
    int width = posture->rows + posture->limbs->postural_count;
    Correction *correction = NEW(scope, Correction, 1);
    *correction =
        (Correction){.offsets = NEW(scope, Vec3, posture->rows / 3),
                     .biases = NEW(scope, double, posture->limbs->postural_count),
                     .errors = delay_line_create(scope, sizeof(double) * (size_t)width, delay_ticks),
                     .shift = NEW(scope, double, posture->pose->skeleton->dof_count)};
    return correction;
}

void correction_reset(Correction *correction, const Posture *posture) {
    memset(correction->offsets, 0, sizeof(Vec3) * (size_t)(posture->rows / 3));
    memset(correction->biases, 0, sizeof(double) * (size_t)posture->limbs->postural_count);
    delay_line_fill(&correction->errors, NULL);
}

static Vec3 lasting(Vec3 error, Vec3 speed) {
    return vec_scale(
        error,
        clamp(vec_dot(vec_step(error, speed, -CLOSING_TIME), error) / (vec_dot(error, error) + 1e-20), 0, 1));
}

static Vec3 unless_swinging(Vec3 error, Vec3 speed, double swinging, Vec3 learnt) {
    double calm = 1 / (1 + square(square(vec_length(speed) / swinging)));
    return vec_step(vec_scale(lasting(error, speed), calm), learnt, -UNDOING * (1 - calm));
}

static Vec3 effector_error(const Goal *aim, const Pose *pose, int e, Vec3 offset) {
    const Effector *effector = &pose->skeleton->body->effectors[e];
    Spatial motion = pose->velocities[effector->bone];
    Vec3 error = goal_error(aim, pose, e);
    return effector->gazes ? lasting(error, motion.angular)
                           : unless_swinging(error, velocity_at(motion, pose_effector(pose, effector)),
                                             SWINGING_HAND, offset);
}

// A neck's many joints cannot each be put in their place, and need not be.
static double postural_error(const Limbs *limbs, const Postural *postural, const Plan *plan, const Pose *pose,
                             double time, double bias) {
    if (moves_heads_only(limbs, postural->moves))
        return 0;
    double error = 0, speed = 0;
    for (int k = 0; k < postural->count; k++) {
        int d = postural->dofs[k];
        if (time < plan->trajectories[d].end)
            return 0;
        error += postural->weights[k] * (trajectory_at(&plan->trajectories[d], time).value - pose->q[d]);
        speed += postural->weights[k] * pose->speed[d];
    }
    return unless_swinging(vec3(error / postural->size, 0, 0), vec3(speed / postural->size, 0, 0),
                           SWINGING_JOINT, vec3(bias, 0, 0))
        .x;
}

static void sense(const Correction *correction, const Posture *posture, const Plan *plan, const Goal *aims,
                  const Pose *pose, double time, double *errors) {
    const Limbs *limbs = posture->limbs;
    Effectors moving = 0;
    for (int d = 0; d < plan->count; d++)
        moving |= time < plan->trajectories[d].end ? limbs->moves[d] : 0;
    for (int e = 0; e < posture->rows / 3; e++) {
        Vec3 error =
            moving & EFFECTOR(e) ? vec3(0, 0, 0) : effector_error(&aims[e], pose, e, correction->offsets[e]);
        for (int i = 0; i < 3; i++)
            *errors++ = vec_at(error, i);
    }
    for (int p = 0; p < limbs->postural_count; p++)
        *errors++ = postural_error(limbs, &limbs->posturals[p], plan, pose, time, correction->biases[p]);
}

void correction_tick(Correction *correction, Posture *posture, const Plan *plan, const Goal *aims,
                     const Pose *pose, double time, double period) {
    const Limbs *limbs = posture->limbs;
    memset(correction->shift, 0, sizeof(double) * (size_t)plan->count);
    if (correction->rate == 0)
        return;
    sense(correction, posture, plan, aims, pose, time, delay_line_push(&correction->errors));
    const double *arrived = delay_line_output(&correction->errors);
    double share = correction->rate * period;
    for (int e = 0; e < posture->rows / 3; e++, arrived += 3) {
        bool gazes = limbs->heads & EFFECTOR(e);
        Vec3 kept = vec_scale(correction->offsets[e], gazes ? 1 : 1 - period / OFFSET_MEMORY);
        correction->offsets[e] =
            vec_limit(vec_step(kept, vec_from(arrived), share), gazes ? MOST_TURN_OFFSET : MOST_POINT_OFFSET);
    }
    for (int p = 0; p < limbs->postural_count; p++) {
        const Postural *postural = &limbs->posturals[p];
        double most = MOST_BIAS * (postural->below + postural->above);
        correction->biases[p] =
            clamp(correction->biases[p] * (1 - period / BIAS_MEMORY) + share * arrived[p], -most, most);
        postural_add(postural, correction->biases[p], correction->shift);
    }
    posture_nudge(posture, correction->offsets, correction->shift);
}
