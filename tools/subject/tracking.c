#include "tools/subject/tracking.h"

#include "base/clock.h"
#include "base/rigid.h"
#include "tools/subject/landmarks.h"

#include <string.h>

static const double MOST_VALUES = 2e8;
// A dof is lost in a gap if it is this much less sure than with all the markers, and could stray by more than
// SURE rad for each metre of noise: 1.5° for 5 mm.
static const double LOST_FACTOR = 4, SURE = 5;
// With all the markers, one is open if it could stray by a radian for 2 mm.
static const double OPEN = 500;
static const double JUMP =
    0.01; // m of RMS error; a rise by more may be a wrong turn, and the search starts afresh
static const double WORST = 0.1; // m of RMS error, past which the markers are not this body's

typedef struct {
    Scope *scope;
    Tracking *tracking;
    const Trial *trial;
    const Skeleton *skeleton;
    const Progress *progress;
    PoseFit *fit;
    int dofs, solved;
    double *surest, *spreads; // [dofs]: with all of the markers, and with those of one frame
    bool *lost;               // [frames][dofs]
    double *fresh;            // [dofs]
    double error;             // the sum of the frames' weighted RMS errors
} Tracker;

static bool *lost_in(const Tracker *t, int frame) {
    return &t->lost[(size_t)frame * (size_t)t->dofs];
}

static void require_markers(Scope *scope, const MarkerMatch *match, const Trial *trial,
                            const IkTasks *tasks) {
    const Names *own = &match->skeleton->body->marker_names;
    if (match->count >= (match->skeleton->base_count ? 3 : 1))
        return;
    fail(scope, IN_FILE(trial->path),
         "%s of its markers can be followed%s; %s.\n  The file has: %s\n  The body has: %s",
         match->count ? "too few" : "none", tasks->markers.count ? " with these tasks" : "",
         own->count ? "name them as the body does, or as in Plug-in Gait"
                    : "give the body markers, with 'sinew scale --setup' or the key 'markers' of a body file",
         list_names(scope, trial->names, trial->marker_count),
         own->count ? list_names(scope, own->names, own->count) : "none");
}

static void require_rising_times(Scope *scope, const Trial *trial) {
    for (int f = 1; f < trial->frame_count; f++)
        if (!(trial->times[f] - trial->times[f - 1] > 1e-9))
            fail(scope, (Place){trial->path, trial->lines ? trial->lines[f] : 0},
                 "the time %g does not follow %g; put the rows in order, and remove any that repeat",
                 trial->times[f], trial->times[f - 1]);
}

// A subject walks into the cameras' view, and out of it.
static Trial while_in_view(Scope *scope, const MarkerMatch *match, const Trial *trial) {
    int most = count_seen(match, trial, fullest_frame(match, trial)), first = 0,
        last = trial->frame_count - 1;
    while (2 * count_seen(match, trial, first) <= most && first < last)
        first++;
    while (2 * count_seen(match, trial, last) <= most && first < last)
        last--;
    if (last - first + 1 < trial->frame_count)
        note(
            scope, IN_FILE(trial->path),
            "the motion lasts from %g to %g s, for half of the markers or more are missing outside that time",
            trial->times[first], trial->times[last]);
    return trial_frames(trial, first, last + 1);
}

static void aim(const Tracker *t, int frame, const bool *anchored) {
    pose_fit_aim(t->fit, trial_frame(t->trial, frame), t->trial->times[frame], anchored);
}

static bool see_the_same(const Tracker *t, int a, int b) {
    const MarkerMatch *match = &t->tracking->match;
    for (const TrackedMarker *m = match->markers; m < match->markers + match->count; m++)
        if (is_seen(trial_frame(t->trial, a)[m->column]) != is_seen(trial_frame(t->trial, b)[m->column]))
            return false;
    return true;
}

// It asks what this frame's markers would settle in the pose that is known best.
static void find_lost(Tracker *t, int frame, int best) {
    aim(t, frame, NULL);
    pose_fit_uncertainty(t->fit, tracked_pose(t->tracking, best), t->spreads);
    for (int d = 0; d < t->dofs; d++)
        lost_in(t, frame)[d] = t->surest[d] < OPEN && t->spreads[d] > fmax(SURE, LOST_FACTOR * t->surest[d]);
}

static double search_again(Tracker *t, double *q, double error) {
    double fresh_error = pose_fit_search(t->fit, t->fresh);
    if (fresh_error > error - JUMP / 10)
        return error;
    for (int d = 0; d < t->dofs; d++)
        q[d] = skeleton_floats(t->skeleton, d) && !skeleton_coordinate(t->skeleton, d)->slides
                   ? angle_near(t->fresh[d], q[d])
                   : t->fresh[d];
    return fresh_error;
}

// From the fullest frame to one end. Each frame starts from where the last two were heading.
static void sweep(Tracker *t, int best, int direction, double error) {
    for (int f = best + direction; f >= 0 && f < t->trial->frame_count; f += direction) {
        int last = f - direction;
        bool same = see_the_same(t, f, last),
             steady = same && last != best && see_the_same(t, f, last - direction);
        if (same)
            memcpy(lost_in(t, f), lost_in(t, last), (size_t)t->dofs);
        else
            find_lost(t, f, best);
        double *q = tracked_pose(t->tracking, f), *before = tracked_pose(t->tracking, last),
               *earlier = tracked_pose(t->tracking, steady ? last - direction : last);
        for (int d = 0; d < t->dofs; d++)
            q[d] = before[d] +
                   (t->surest[d] < OPEN && !lost_in(t, f)[d] ? clamp(before[d] - earlier[d], -0.2, 0.2) : 0);
        aim(t, f, lost_in(t, f));
        double next = pose_fit_solve(t->fit, q);
        t->error += error = next > error + JUMP ? search_again(t, q, next) : next;
        if (t->progress)
            t->progress->report(t->progress->context, "following the markers",
                                ++t->solved / (t->trial->frame_count - 1.0));
    }
}

// Across the frames from `first` up to `end`, by the cubic that has the speeds at both sides. At either end
// of the trial the nearest value holds.
static void bridge(const Tracker *t, int dof, int first, int end) {
    const double *times = t->trial->times;
    int frames = t->trial->frame_count, sides[] = {first ? first - 1 : end, end < frames ? end : first - 1};
    double values[2], slopes[2], span = times[sides[1]] - times[sides[0]];
    for (int s = 0; s < 2; s++) {
        int beyond = sides[s] + (s ? 1 : -1);
        values[s] = tracked_pose(t->tracking, sides[s])[dof];
        slopes[s] =
            beyond < 0 || beyond >= frames || lost_in(t, beyond)[dof]
                ? 0
                : (tracked_pose(t->tracking, beyond)[dof] - values[s]) / (times[beyond] - times[sides[s]]);
    }
    double reach = fmin(span, 0.3); // s; a speed says little of what happens later than that
    for (int f = first; f < end; f++) {
        double u = span > 0 ? (times[f] - times[sides[0]]) / span : 0;
        tracked_pose(t->tracking, f)[dof] =
            lerp(values[0], values[1], ease(u)) + reach * u * (1 - u) * ((1 - u) * slopes[0] - u * slopes[1]);
    }
}

// The frames are then solved again, so that the markers which are left still count.
static void fill_gaps(Tracker *t) {
    const char **names = NEW(t->scope, const char *, t->dofs);
    int frames = t->trial->frame_count, count = 0, longest_first = 0, longest = 0;
    for (int d = 0; d < t->dofs; d++) {
        bool any = false;
        for (int first = 0, end; first < frames; first = end + 1) {
            for (end = first; end < frames && lost_in(t, end)[d];)
                end++;
            if (end == first)
                continue;
            bridge(t, d, first, end);
            any = true;
            longest_first = end - first > longest ? first : longest_first;
            longest = max_int(longest, end - first);
        }
        if (any)
            names[count++] = skeleton_coordinate(t->skeleton, d)->name;
    }
    for (int f = 0; f < frames; f++)
        if (memchr(lost_in(t, f), true, (size_t)t->dofs)) {
            aim(t, f, lost_in(t, f));
            pose_fit_solve(t->fit, tracked_pose(t->tracking, f));
        }
    if (count)
        note(t->scope, IN_FILE(t->trial->path),
             "warning: gaps leave these coordinates open at times, longest from %g to %g s; there they are "
             "interpolated, "
             "or held at the trial's ends: %s",
             t->trial->times[longest_first], t->trial->times[longest_first + longest - 1],
             list_names(t->scope, names, count));
}

static void note_open(const Tracker *t) {
    const char **names = NEW(t->scope, const char *, t->dofs);
    int count = 0;
    for (int d = 0; d < t->dofs; d++)
        if (t->surest[d] >= OPEN)
            names[count++] = skeleton_coordinate(t->skeleton, d)->name;
    if (count)
        note(t->scope, IN_FILE(t->trial->path),
             "the markers do not settle these coordinates, which stay as near rest as they can: %s",
             list_names(t->scope, names, count));
}

static void measure_errors(Scope *scope, Tracking *tracking) {
    const MarkerMatch *match = &tracking->match;
    Pose *pose = pose_create(scope, match->skeleton);
    double *error = tracking->errors =
        NEW(scope, double, (size_t)tracking->trial.frame_count *(size_t)match->count);
    for (int f = 0; f < tracking->trial.frame_count; f++) {
        memcpy(pose->q, tracked_pose(tracking, f), sizeof(double) * (size_t)match->skeleton->dof_count);
        pose_place(pose);
        for (const TrackedMarker *m = match->markers; m < match->markers + match->count; m++)
            *error++ = vec_distance(marker_at(pose->frames, &m->marker),
                                    trial_frame(&tracking->trial, f)[m->column]);
    }
}

static void solve(Tracker *t) {
    int best = fullest_frame(&t->tracking->match, t->trial);
    double *q = tracked_pose(t->tracking, best);
    aim(t, best, NULL);
    double error = t->error = pose_fit_search(t->fit, q);
    pose_fit_uncertainty(t->fit, q, t->surest);
    sweep(t, best, -1, error);
    sweep(t, best, 1, error);
    if (!(t->error <= WORST * t->trial->frame_count))
        fail(t->scope, IN_FILE(t->trial->path),
             "at best the body's markers stay %.2g m from these; check their labels and sides, the unit and "
             "the axes, and "
             "scale the body to the subject%s",
             t->error / t->trial->frame_count,
             t->skeleton->base_count ? ""
                                     : ". The body is held in space, so markers must be in its own axes, or "
                                       "include three on the trunk");
    note_open(t);
    fill_gaps(t);
}

Tracking track_markers(Scope *scope, const Skeleton *skeleton, Trial trial, const IkTasks *tasks,
                       const Progress *progress) {
    require_rising_times(scope, &trial);
    trial = trial_between(scope, &trial, tasks->from, tasks->until);
    Tracking tracking = {.match = match_markers(scope, skeleton, &trial, tasks)};
    const MarkerMatch *match = &tracking.match;
    require_markers(scope, match, &trial, tasks);
    tracking.trial = while_in_view(scope, match, &trial);
    trial_conform(scope, &tracking.trial, match);
    int dofs = match->skeleton->dof_count, frames = tracking.trial.frame_count;
    if ((double)frames * dofs > MOST_VALUES)
        fail(scope, IN_FILE(trial.path),
             "frames times free coordinates is more than 200 million; split the trial");
    tracking.q = NEW(scope, double, frames *dofs);
    Tracker tracker = {.scope = scope,
                       .tracking = &tracking,
                       .trial = &tracking.trial,
                       .skeleton = match->skeleton,
                       .progress = progress,
                       .fit = pose_fit_create(scope, match->skeleton, match->markers, match->count, tasks),
                       .dofs = dofs,
                       .surest = NEW(scope, double, dofs),
                       .spreads = NEW(scope, double, dofs),
                       .lost = NEW(scope, bool, frames *dofs),
                       .fresh = NEW(scope, double, dofs)};
    double start = thread_clock();
    solve(&tracker);
    tracking.seconds = thread_clock() - start;
    measure_errors(scope, &tracking);
    return tracking;
}
