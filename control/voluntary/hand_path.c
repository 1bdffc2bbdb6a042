#include "control/voluntary/hand_path.h"

#include <string.h>

// In m²/rad, as in posture_adjust. It leaves a slight bow, as people do. A straighter path would make joints
// turn back in mid-move, which the nets follow less smoothly.
static const double LOOSENESS = 0.035;
static const double SHORTEST = 0.03; // m; a shorter move is straight as it is
// The margins that are tried in the middle of a way, in m. They leave room for the errors of a move.
static const double MARGINS[] = {0.025, 0.045};
// A way is clear if it overlaps by no more than this beyond what its start does, in m.
static const double GRAZE = 0.002;
// No joint is planned to be faster, in rad/s. A minimum-jerk move peaks at the second times its mean speed.
static const double FASTEST_JOINT = 6, PEAK_OVER_MEAN = 1.875;
// Near the limits of the joints a straight way may contort the arm. It is given up if it needs more than so
// many times the least duration of the plain move, plus so many seconds.
static const double CONTORTED = 1.5, CONTORTED_TIME = 0.4;
// A way may pass the workspace's limits by this many radians more than its ends do.
static const double OVERSHOOT = 0.03;
enum { QUARTER = (VIA_POINTS + 1) / 4, SAMPLES = 2 * (VIA_POINTS + 1), SMOOTHINGS = 4 };

typedef struct {
    Plan *plan;
    Router *router;
    Posture *posture;
    const Trajectory *timing;     // that of all the hand's joints
    double times[VIA_POINTS + 2]; // s, of the ends and the via points
} Planning;

static Trajectory *own(const Planning *self, int index) {
    return &self->plan->trajectories[self->router->dofs[index]];
}

static void use_detours(const Planning *self, bool used) {
    for (int i = 0; i < self->router->count; i++)
        own(self, i)->has_detour = used;
}

// Returns where the hand is.
static Vec3 place_at(const Planning *self, double time) {
    Pose *pose = self->posture->pose;
    for (int d = 0; d < self->plan->count; d++)
        pose->q[d] = trajectory_at(&self->plan->trajectories[d], time).value;
    pose_place(pose);
    return goal_at(pose, self->router->hand).point;
}

static HandPath survey(const Planning *self) {
    const Pose *pose = self->posture->pose;
    double overlaps[SAMPLES + 1], excesses[SAMPLES + 1], last_q[MOST_COORDINATES];
    HandPath path = {.clear = true, .farthest = 1};
    Vec3 last = {0};
    for (int sample = 0; sample <= SAMPLES; sample++) {
        Vec3 point = place_at(self, trajectory_time_at(self->timing, (double)sample / SAMPLES));
        overlaps[sample] = clearance_overlap(self->posture->clearance, pose, EFFECTOR(self->router->hand));
        excesses[sample] = limbs_excess(self->posture->limbs, pose, EFFECTOR(self->router->hand));
        double turn = 0;
        for (int i = 0; i < self->router->count; i++) {
            turn = sample ? fmax(turn, fabs(pose->q[self->router->dofs[i]] - last_q[i])) : 0;
            last_q[i] = pose->q[self->router->dofs[i]];
        }
        path.extent.angle += turn;
        path.least_duration = fmax(path.least_duration, PEAK_OVER_MEAN * SAMPLES * turn / FASTEST_JOINT);
        path.extent.distance += sample ? vec_distance(point, last) : 0;
        last = point;
    }
    for (int sample = 1; sample <= SAMPLES && path.clear; sample++)
        if (overlaps[sample] > overlaps[0] + GRAZE ||
            excesses[sample] > fmax(excesses[0], excesses[SAMPLES]) + OVERSHOOT)
            path = (HandPath){.farthest = (sample - 1.0) / SAMPLES, .least_duration = path.least_duration};
    return path;
}

// It tapers toward the ends, which may lie close to something.
static double margin_at(double margin, int via) {
    return margin * fmin(1, 2 * sin(M_PI * (via + 1) / (VIA_POINTS + 1)));
}

// Adjusts the posture, and makes it a via point. The detours must be out of use.
static void set_via(const Planning *self, int via, Goal goal, double margin) {
    posture_adjust(self->posture, self->router->hand, goal, LOOSENESS, margin_at(margin, via));
    for (int i = 0; i < self->router->count; i++)
        own(self, i)->detour[via] = self->posture->pose->q[self->router->dofs[i]] -
                                    trajectory_at(own(self, i), self->times[via + 1]).value;
}

// Three via points lie on the hand's own minimum-jerk move. The others follow the quartic through those and
// the ends, which is smoother than points of their own would be.
static HandPath go_straight(const Planning *self, double margin) {
    const double moment = 1e-3, start = self->timing->start, duration = self->timing->duration;
    use_detours(self, false);
    Vec3 from = place_at(self, start),
         speed = vec_scale(vec_sub(place_at(self, start + moment), from), 1 / moment),
         to = place_at(self, start + duration);
    for (int via = QUARTER - 1; via < VIA_POINTS; via += QUARTER) {
        double point[3], time = self->times[via + 1];
        for (int k = 0; k < 3; k++)
            point[k] = trajectory_at(
                           &(Trajectory){
                               start, duration, {vec_at(from, k), vec_at(speed, k), 0}, .to = vec_at(to, k)},
                           time)
                           .value;
        place_at(self, time);
        set_via(self, via, (Goal){true, .point = vec_from(point)}, margin);
    }
    for (int i = 0; i < self->router->count; i++) {
        double *detour = own(self, i)->detour, first = detour[QUARTER - 1], middle = detour[2 * QUARTER - 1],
               last = detour[3 * QUARTER - 1];
        for (int via = 0; via < VIA_POINTS; via++) {
            double x = (via + 1.0) / (2 * QUARTER) - 1;
            detour[via] =
                (1 - x * x) *
                (middle + x * (4.0 / 3 * (last - first) + x * (8.0 / 3 * (first + last) - 4 * middle)));
        }
    }
    use_detours(self, true);
    return survey(self);
}

static double via_value(const Planning *self, int index, int via) {
    return trajectory_at(own(self, index), self->times[via + 1]).value +
           (via < 0 || via == VIA_POINTS ? 0 : own(self, index)->detour[via]);
}

static double smoothed_value(const Planning *self, int index, int via) {
    return (via_value(self, index, via - 1) + 2 * via_value(self, index, via) +
            via_value(self, index, via + 1)) /
           4;
}

// The route is an elastic band: each via point is drawn toward its neighbours, and pushed out to the margin.
static HandPath go_round(const Planning *self, double margin, int smoothings) {
    const Router *router = self->router;
    double values[MOST_COORDINATES], *q = self->posture->pose->q;
    use_detours(self, false);
    for (int sweep = 0; sweep <= smoothings; sweep++)
        for (int via = 0; via < VIA_POINTS; via++) {
            place_at(self, self->times[via + 1]);
            if (!sweep)
                router_point(router, (via + 1.0) / (VIA_POINTS + 1), values);
            for (int i = 0; i < router->count; i++)
                q[router->dofs[i]] = sweep ? smoothed_value(self, i, via) : values[i];
            set_via(self, via, (Goal){0}, margin);
        }
    use_detours(self, true);
    HandPath path = survey(self);
    path.goes_round = true;
    return path;
}

// Near rest the limits may take in postures that the muscles cannot steer. `steering` may be NULL.
static int count_unsteered(const Planning *self, Steering *steering) {
    int count = 0;
    for (int via = 0; via < VIA_POINTS && steering; via++) {
        place_at(self, self->times[via + 1]);
        count += !can_steer(steering, self->posture->pose->q);
    }
    return count;
}

// Whether the detours lead through more of those than the joints' own moves do.
static bool detours_stray(const Planning *self, Steering *steering) {
    int with = count_unsteered(self, steering);
    use_detours(self, false);
    bool strays = with && with > count_unsteered(self, steering);
    use_detours(self, !strays);
    return strays;
}

static bool find_route(const Planning *self) {
    for (int side = 0; side < 2; side++) {
        place_at(self, self->times[side * (VIA_POINTS + 1)]);
        memcpy(self->router->ends[side], self->posture->pose->q, sizeof(double) * (size_t)self->plan->count);
    }
    return router_find(self->router);
}

HandPath hand_path_plan(Voluntary *voluntary, int hand) {
    Plan *plan = voluntary->plan;
    Router *router = voluntary->router;
    router_select(router, hand);
    if (!router->count)
        return (HandPath){.clear = true};
    Planning self = {plan, router, router->posture, .timing = &plan->trajectories[*router->dofs]};
    for (int i = 0; i < COUNT(self.times); i++)
        self.times[i] = trajectory_time_at(self.timing, i / (VIA_POINTS + 1.0));
    HandPath plain = survey(&self), path;
    if (plain.clear && plain.extent.distance < SHORTEST)
        return plain;
    for (int i = 0; i < COUNT(MARGINS); i++)
        if ((path = go_straight(&self, MARGINS[i])).clear &&
            path.least_duration < CONTORTED * plain.least_duration + CONTORTED_TIME)
            return plain.clear && detours_stray(&self, voluntary->steering) ? plain : path;
    bool routed = find_route(&self);
    for (int i = 0; i < 2 * COUNT(MARGINS) && routed; i++)
        if ((path = go_round(&self, MARGINS[i % COUNT(MARGINS)], i < COUNT(MARGINS) ? SMOOTHINGS : 0)).clear)
            return path;
    use_detours(&self, false);
    return plain;
}

bool hand_path_is_clear(Voluntary *voluntary, int hand, double time) {
    Plan *plan = voluntary->plan;
    Router *router = voluntary->router;
    router_select(router, hand);
    double left = router->count ? plan->trajectories[*router->dofs].end - time : 0;
    return left <= 0 || survey(&(Planning){plan, router, router->posture,
                                           .timing = &(Trajectory){.start = time, .duration = left}})
                            .clear;
}
