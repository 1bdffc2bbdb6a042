#include "tools/subject/marker_match.h"

#include "body/engine/ground.h"
#include "tools/subject/landmarks.h"

// So many markers fix a bone in space.
enum { ENOUGH_MARKERS = 3 };

// `found` has one for each of the trial's markers, with no name where the body has none.
static int pair_by_name(const Body *body, const Trial *trial, Marker *found) {
    int count = 0;
    for (const Marker *m = body->markers; m < body->markers + body->marker_names.count; m++) {
        int column = trial_find(trial, m->name);
        if (column >= 0 && !found[column].name) {
            found[column] = *m;
            count++;
        }
    }
    return count;
}

// A model whose markers have the trial's names was made for it, and OpenSim would use no others.
static void pair_by_landmark(Scope *scope, const Build *build, const Trial *trial, bool made_for_it,
                             Marker *found) {
    Landmarks own = landmarks_of_body(scope, build->skeleton), seen = landmarks_of_trial(scope, trial);
    for (int i = 0; i < 2 * BODY_LANDMARKS; i++) {
        int column = seen.at[i / 2][i % 2], index = own.at[i / 2][i % 2];
        Marker marker;
        if (column < 0 || found[column].name || !landmark_on_body(build, &own, i / 2, i % 2, &marker))
            continue;
        if (!made_for_it || (index >= 0 && landmark_is_named(scope, i / 2, marker.name)))
            found[column] = marker;
    }
}

static double weight_of(const IkTasks *tasks, const char *in_trial, const char *on_body) {
    int task = names_find(&tasks->markers, on_body);
    task = task >= 0 ? task : names_find(&tasks->markers, marker_label(in_trial));
    return task >= 0 ? tasks->weights[task] : !tasks->markers.count;
}

static bool is_ever_seen(const Trial *trial, int column) {
    for (int f = 0; f < trial->frame_count; f++)
        if (is_seen(trial_frame(trial, f)[column]))
            return true;
    return false;
}

// A marker at a joint's centre moves with the bone above it too.
static int count_on_trunk(const Build *build, const MarkerMatch *match) {
    int count = 0;
    for (const TrackedMarker *m = match->markers; m < match->markers + match->count; m++) {
        const Bone *bone = &build->skeleton->body->bones[m->marker.bone];
        bool central = m->marker.bone != GROUND && vec_distance(m->marker.point, bone->in_bone.origin) < 1e-6;
        SegmentKind kind = build->kinds[central ? bone->parent : m->marker.bone];
        count += kind == SEGMENT_PELVIS || kind == SEGMENT_TRUNK;
    }
    return count;
}

// The one bone that hangs from the ground, if it has no joint and nothing else holds to the ground; or
// GROUND.
static int find_held_root(const Body *body, const MarkerMatch *match) {
    for (int b = 2; b < body->bone_names.count; b++)
        if (body->bones[b].parent == GROUND)
            return GROUND;
    for (int l = 0; l < 2 * body->loop_names.count; l++)
        if (body->loops[l / 2].bones[l % 2] == GROUND)
            return GROUND;
    for (int m = 0; m < match->count; m++)
        if (match->markers[m].marker.bone == GROUND)
            return GROUND;
    return body->bone_names.count > 1 && !body->bones[1].axis_count ? 1 : GROUND;
}

static const Skeleton *with_free_root(Scope *scope, const Body *held, int root) {
    Body *body = COPY(scope, Body, held, 1);
    body->bones = COPY(scope, Bone, held->bones, held->bone_names.count);
    body->coordinates = NULL;
    body->coordinate_names = (Names){0};
    for (const Coordinate *c = held->coordinates; c < held->coordinates + held->coordinate_names.count; c++)
        *body_add_coordinate(scope, body, c->name, c->place) = *c;
    body_free_root(scope, body, root, body->bones[root].in_parent.origin);
    return skeleton_compile(scope, body);
}

MarkerMatch match_markers(Scope *scope, const Skeleton *skeleton, const Trial *trial, const IkTasks *tasks) {
    const Body *body = skeleton->body;
    Build build = build_find(scope, skeleton);
    Marker *found = NEW(scope, Marker, trial->marker_count);
    pair_by_landmark(scope, &build, trial, pair_by_name(body, trial, found) >= ENOUGH_MARKERS, found);
    MarkerMatch match = {.skeleton = skeleton};
    for (int column = 0; column < trial->marker_count; column++) {
        const char *name = trial->names[column];
        double weight = weight_of(tasks, name, found[column].name ? found[column].name : name);
        if (weight == 0 || !*name || !is_ever_seen(trial, column))
            continue;
        if (found[column].name)
            *APPEND(scope, match.markers, match.count) = (TrackedMarker){found[column], column, weight};
        else
            *APPEND(scope, match.unmatched, match.unmatched_count) = name;
    }
    int root = find_held_root(body, &match);
    if (root != GROUND && (body_can_be_set_free(body) || count_on_trunk(&build, &match) >= ENOUGH_MARKERS))
        match.skeleton = with_free_root(scope, body, root);
    return match;
}

int count_seen(const MarkerMatch *match, const Trial *trial, int frame) {
    int count = 0;
    for (int m = 0; m < match->count; m++)
        count += is_seen(trial_frame(trial, frame)[match->markers[m].column]);
    return count;
}

int fullest_frame(const MarkerMatch *match, const Trial *trial) {
    int best = 0, most = 0;
    for (int f = 0; f < trial->frame_count && most < match->count; f++) {
        int count = count_seen(match, trial, f);
        best = count > most ? f : best;
        most = max_int(most, count);
    }
    return best;
}

// Sums over pairs of markers, in one frame and on the body at rest.
typedef struct {
    double trial, body; // of their squared distances
    double heights;     // of the squares of their differences in height on the body
    Vec3 rises;         // of their differences in the trial times those in height
} Spread;

static Spread find_spread(const Trial *trial, const MarkerMatch *match) {
    const Vec3 *points = trial_frame(trial, fullest_frame(match, trial));
    const Frame *rest = match->skeleton->rest_frames;
    Spread spread = {0};
    for (const TrackedMarker *a = match->markers; a < match->markers + match->count; a++)
        for (const TrackedMarker *b = match->markers; b < a; b++) {
            Vec3 seen = vec_sub(points[a->column], points[b->column]),
                 own = vec_sub(marker_at(rest, &a->marker), marker_at(rest, &b->marker));
            if (!is_seen(seen))
                continue;
            spread.trial += vec_dot(seen, seen);
            spread.body += vec_dot(own, own);
            spread.heights += square(own.y);
            spread.rises = vec_step(spread.rises, seen, own.y);
        }
    return spread;
}

// Only a body that can turn as a whole tells the axes from its pose.
static bool stands_along_z(const Spread *spread, const Skeleton *skeleton) {
    return skeleton->base_count && spread->heights > 0.5 * spread->body &&
           spread->rises.z > 0.8 * sqrt(spread->trial * spread->heights);
}

void trial_conform(Scope *scope, Trial *trial, const MarkerMatch *match) {
    Spread spread = find_spread(trial, match);
    if (spread.body > 0 && spread.trial > 0)
        trial->unit = trial_settle_unit(scope, trial, sqrt(spread.trial / spread.body));
    if (trial->unit == 0)
        fail(scope, IN_FILE(trial->path),
             "no known unit is stated, and one marker cannot settle it; add the unit to the header");
    if (vec_length(trial->up) == 0 && stands_along_z(&spread, match->skeleton)) {
        trial->up = vec_axis(2);
        note(scope, IN_FILE(trial->path),
             "the subject stands along z, so that is taken as up; for one who lies down with y up, add --up "
             "y");
    }
    if (vec_length(trial->up) == 0)
        trial->up = vec_axis(1);
    Mat3 turn = turn_upright(trial->up);
    for (Vec3 *p = trial->points; p < trial_frame(trial, trial->frame_count); p++)
        *p = is_seen(*p) ? vec_scale(mat_apply(&turn, *p), trial->unit) : GAP;
}
