// Published models often give a joint a range far beyond life's, where its muscles overstretch or lose their
// leverage. Random walks from rest find the postures at which they can steer a limb, and the edges of that
// region. The limb then gets the ranges and limits of a polytope within it.
#include "training/sampling/survey.h"

#include "base/random.h"
#include "control/voluntary/steering.h"
#include "training/sampling/polytope.h"

#include <string.h>

// A walk follows one joint at a time to its edges, and goes on from a random place between them
// (hit-and-run). A limb that moves no effector gets fewer walks.
enum { WALKS = 16, IDLE_WALKS = 4, CHORDS = 40, PLACES_A_CHORD = 3, BISECTIONS = 2, MOST_STARTS = 400 };
// The steps along a joint, and the least room round rest, in radians. A slide's unit makes STEP a tenth of
// its range.
static const double STEP = 10 * DEGREE, ROOM = 2 * DEGREE;
// A limb is left as it is if fewer than this share of the chords' ends are edges.
static const double FEW_EDGES = 0.05;
// A joint's preferred value keeps this share of its mean chord from each end.
static const double PREFERRED_MARGIN = 0.35;

typedef enum { MARK_PLACE, MARK_STOP, MARK_EDGE } Mark;
enum { MARKS_A_CHORD = 2 + PLACES_A_CHORD, MARKS = CHORDS * MARKS_A_CHORD };

typedef struct {
    const Skeleton *skeleton;
    Steering **steerings; // [threads]
    Ranges ranges;
    int *dofs, count; // the limb's
    double *units;    // [count]: of the polytope's space
    double *start;    // [dof_count]
} Ranger;

// A walk's result has a row for each mark: the limb's values from rest, in its units, and the Mark.
static double *add_mark(const Ranger *ranger, double *row, const double *q, Mark mark) {
    for (int i = 0; i < ranger->count; i++)
        *row++ = (q[ranger->dofs[i]] - ranger->skeleton->rest[ranger->dofs[i]]) / ranger->units[i];
    *row++ = mark;
    return row;
}

static void copy_posture(const Ranger *ranger, double *to, const double *from) {
    memcpy(to, from, sizeof(double) * (size_t)ranger->skeleton->dof_count);
}

static bool is_in_range(const Ranger *ranger, const double *q) {
    for (const int *d = ranger->dofs; d < ranger->dofs + ranger->count; d++)
        if (q[*d] < ranger->ranges.low[*d] - 1e-9 || q[*d] > ranger->ranges.high[*d] + 1e-9)
            return false;
    return true;
}

// Moves `q` along one joint for as long as the limb can be steered. A loop may hold that joint back.
static Mark follow_joint(const Ranger *ranger, Steering *steering, int index, int way, double *q) {
    int dof = ranger->dofs[index];
    double next[MOST_COORDINATES], step = way * STEP * ranger->units[index];
    Mark end = MARK_STOP;
    for (int bisections = 0; bisections <= BISECTIONS;) {
        copy_posture(ranger, next, q);
        next[dof] = clamp(q[dof] + step, ranger->ranges.low[dof], ranger->ranges.high[dof]);
        if (next[dof] == q[dof])
            break;
        bool steered = can_steer(steering, next);
        if (steered && (!is_in_range(ranger, next) || (next[dof] - q[dof]) / step < 1e-2))
            break;
        if (steered)
            copy_posture(ranger, q, next);
        end = steered ? end : MARK_EDGE;
        step /= end == MARK_EDGE ? 2 : 1;
        bisections += end == MARK_EDGE;
    }
    return end;
}

// Chords count through all the walks.
static int joint_of(const Ranger *ranger, int chord) {
    return chord % ranger->count;
}

static void walk(void *context, int index, int worker, void *result) {
    const Ranger *ranger = context;
    Steering *steering = ranger->steerings[worker];
    Random random = random_stream(0, (uint64_t)index);
    double q[MOST_COORDINATES], ends[2][MOST_COORDINATES], place[MOST_COORDINATES], *row = result;
    copy_posture(ranger, q, ranger->start);
    for (int chord = 0; chord < CHORDS; chord++) {
        int joint = joint_of(ranger, index * CHORDS + chord);
        for (int side = 0; side < 2; side++) {
            copy_posture(ranger, ends[side], q);
            Mark mark = follow_joint(ranger, steering, joint, 2 * side - 1, ends[side]);
            row = add_mark(ranger, row, ends[side], mark);
        }
        for (int i = 0; i < PLACES_A_CHORD; i++) {
            double share = random_between(&random, 0, 1);
            for (int d = 0; d < ranger->skeleton->dof_count; d++)
                place[d] = lerp(ends[0][d], ends[1][d], share);
            if (steering->loops)
                loops_close(steering->loops, place, NULL);
            row = add_mark(ranger, row, place, MARK_PLACE);
        }
        if (can_steer(steering, place))
            copy_posture(ranger, q, place);
    }
}

// Rest, or else the nearest posture that can be held. The same is asked of every thread's joints.
static bool find_start(const Ranger *ranger, int threads) {
    Random random = random_stream(0, 0);
    for (int try = 0; try < MOST_STARTS; try++) {
        copy_posture(ranger, ranger->start, ranger->skeleton->rest);
        for (int i = 0; i < ranger->count; i++) {
            int d = ranger->dofs[i];
            double most = 6 * STEP * ranger->units[i] * try / MOST_STARTS;
            ranger->start[d] = clamp(ranger->start[d] + random_between(&random, -most, most),
                                     ranger->ranges.low[d], ranger->ranges.high[d]);
        }
        if (!steering_calibrate(*ranger->steerings, ranger->start))
            continue;
        for (int t = 1; t < threads; t++)
            ranger->steerings[t]->spares = ranger->steerings[0]->spares;
        return true;
    }
    return false;
}

static Points marks_of(Scope *scope, Points marks, Mark mark) {
    Points points = {marks.dimensions - 1, 0, NEW(scope, double, marks.count *marks.dimensions)};
    for (const double *row = marks.values; row < marks.values + marks.count * marks.dimensions;
         row += marks.dimensions)
        if (row[points.dimensions] == mark)
            memcpy(&points.values[points.count++ * points.dimensions], row,
                   sizeof(double) * (size_t)points.dimensions);
    return points;
}

// How far the limb goes one way along a joint, from marks that are drawn in to the polytope.
static double farthest(Points marks, Points faces, int index, int way) {
    double most = ROOM;
    for (const double *row = marks.values; row < marks.values + marks.count * marks.dimensions;
         row += marks.dimensions) {
        double over = 1;
        for (const double *face = faces.values; face < faces.values + faces.count * faces.dimensions;
             face += faces.dimensions) {
            double sum = 0;
            for (int i = 0; i + 1 < faces.dimensions; i++)
                sum += face[i] * row[i];
            over = fmax(over, sum / face[faces.dimensions - 1]);
        }
        most = fmax(most, way * row[index] / over);
    }
    return way * most;
}

static void take_polytope(Scope *scope, Ranger *ranger, Points marks, Points faces) {
    Ranges *ranges = &ranger->ranges;
    int dofs = ranger->skeleton->dof_count, before = ranges->limit_count;
    double *limits = NEW(scope, double, (before + faces.count) * (dofs + 1));
    if (before)
        memcpy(limits, ranges->limits, sizeof(double) * (size_t)(before * (dofs + 1)));
    ranges->limits = limits;
    for (const double *face = faces.values; ranges->limit_count < before + faces.count;
         face += faces.dimensions) {
        double *limit = ranges_limit(ranges, dofs, ranges->limit_count++);
        for (int i = 0; i < ranger->count; i++)
            limit[ranger->dofs[i]] = face[i] / ranger->units[i];
        limit[dofs] = face[ranger->count];
    }
    for (int i = 0; i < ranger->count; i++) {
        int d = ranger->dofs[i];
        double rest = ranger->skeleton->rest[d];
        ranges->low[d] = fmax(ranges->low[d], rest + ranger->units[i] * farthest(marks, faces, i, -1));
        ranges->high[d] = fmin(ranges->high[d], rest + ranger->units[i] * farthest(marks, faces, i, 1));
    }
}

// A joint that rests near an edge would be carried over it by the errors of a move.
static void prefer_middles(const Ranger *ranger, Points marks) {
    for (int i = 0; i < ranger->count; i++) {
        double ends[2] = {0}, count = 0;
        for (int chord = 0; chord < marks.count / MARKS_A_CHORD; chord++) {
            if (joint_of(ranger, chord) != i)
                continue;
            for (int side = 0; side < 2; side++)
                ends[side] += marks.values[(chord * MARKS_A_CHORD + side) * marks.dimensions + i];
            count++;
        }
        double margin = PREFERRED_MARGIN * (ends[1] - ends[0]);
        ranger->ranges.preferred[ranger->dofs[i]] +=
            ranger->units[i] * clamp(0, ends[0] + margin, ends[1] - margin) / fmax(count, 1);
    }
}

static bool is_given(const Recipe *recipe, int dof) {
    return recipe->low && recipe->low[dof] < recipe->high[dof];
}

// A synergy or a coupled stop is a sign that someone has thought about the limb's ranges.
static bool select_limb(Ranger *ranger, const Limbs *limbs, const Recipe *recipe, int limb) {
    ranger->count = 0;
    for (int p = 0; p < limbs->postural_count; p++) {
        const Postural *postural = &limbs->posturals[p];
        int d = *postural->dofs;
        if (limbs->limb_of[d] != limb)
            continue;
        if (postural->synergy || postural->partner != p)
            return false;
        if (is_given(recipe, d))
            continue;
        ranger->units[ranger->count] = skeleton_coordinate(ranger->skeleton, d)->slides
                                           ? (ranger->ranges.high[d] - ranger->ranges.low[d]) / (10 * STEP)
                                           : 1;
        ranger->dofs[ranger->count++] = d;
    }
    return ranger->count && !moves_heads_only(limbs, limbs->limbs[limb].moves);
}

static bool narrow_limb(const Executor *executor, const Model *model, const Workspace *workspace,
                        Scope *scope, Ranger *ranger, int walks) {
    for (int t = 0; t < executor->threads; t++)
        ranger->steerings[t] = steering_create(scope, workspace, model, ranger->dofs, ranger->count);
    if (!find_start(ranger, executor->threads)) {
        note(scope, NOWHERE,
             "warning: the limb of '%s' cannot be held stably anywhere near rest, so its ranges are not "
             "checked",
             skeleton_coordinate(ranger->skeleton, *ranger->dofs)->name);
        return false;
    }
    int width = ranger->count + 1;
    Points marks = {width, walks * MARKS, NEW(scope, double, walks *MARKS *width)};
    executor_run(executor, &(Jobs){.count = walks,
                                   .size = sizeof(double) * (size_t)(MARKS * width),
                                   .results = marks.values,
                                   .job = walk,
                                   .context = ranger});
    Points places = marks_of(scope, marks, MARK_PLACE), edges = marks_of(scope, marks, MARK_EDGE),
           anchors = {ranger->count, 2, NEW(scope, double, 2 * width)};
    if (edges.count < FEW_EDGES * 2 * CHORDS * walks)
        return false;
    add_mark(ranger, anchors.values + ranger->count, ranger->start, MARK_PLACE); // the first is rest
    Points faces = polytope_between(scope, &places, &edges, anchors, ROOM);
    take_polytope(executor->scope, ranger, marks, faces);
    prefer_middles(ranger, marks);
    return true;
}

static void tell_ranges(Scope *scope, const Ranger *ranger) {
    const char *list = "";
    for (int i = 0; i < ranger->count; i++) {
        int d = ranger->dofs[i];
        const Coordinate *c = skeleton_coordinate(ranger->skeleton, d);
        double unit = c->slides ? 1 : DEGREE;
        list = scope_format(scope, "%s%s%s %.3g to %.3g", list, i ? ", " : "", c->name,
                            ranger->ranges.low[d] / unit, ranger->ranges.high[d] / unit);
    }
    note(scope, NOWHERE, "the muscles cannot work over the joints' whole ranges, so postures keep within: %s",
         list);
}

void find_ranges(const Executor *executor, const Model *model, const Recipe *recipe, Workspace *workspace) {
    Scope *scope = executor->scope, *scratch = scope_child(scope);
    int dofs = model->skeleton->dof_count;
    Ranger ranger = {model->skeleton,
                     NEW(scratch, Steering *, executor->threads),
                     {.low = NEW(scope, double, dofs),
                      .high = NEW(scope, double, dofs),
                      .preferred = COPY(scope, double, model->skeleton->rest, dofs),
                      .strict = recipe->low},
                     .dofs = NEW(scratch, int, dofs),
                     .units = NEW(scratch, double, dofs),
                     .start = NEW(scratch, double, dofs)};
    for (int d = 0; d < dofs; d++) {
        limbs_range(model->skeleton, d, &ranger.ranges.low[d], &ranger.ranges.high[d]);
        if (is_given(recipe, d)) {
            ranger.ranges.low[d] = recipe->low[d];
            ranger.ranges.high[d] = recipe->high[d];
        }
    }
    bool narrowed = recipe->low;
    for (int l = 0; l < model->limbs->limb_count; l++) {
        if (!select_limb(&ranger, model->limbs, recipe, l) ||
            !narrow_limb(executor, model, workspace, scratch, &ranger,
                         model->limbs->limbs[l].moves ? WALKS : IDLE_WALKS))
            continue;
        narrowed = true;
        tell_ranges(scope, &ranger);
    }
    if (narrowed)
        workspace->limbs = limbs_narrowed(scope, model->skeleton, model->limbs, ranger.ranges);
    scope_destroy(scratch);
}
