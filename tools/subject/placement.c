#include "tools/subject/placement.h"

#include "tools/subject/landmarks.h"

// The subject need not stand still: each of so many frames is solved, and a marker goes to its mean place on
// its bone.
enum { MOST_FRAMES = 40, LEAST_MARKERS = 3 };
static const double TRACKING_WEIGHT = 0.01; // of a marker on no landmark, whose place on the body is a guess
static const double WORST = 0.1;            // m of RMS error
static const double FURTHEST = 1.9;         // from a bone's axis, in radii of its segment

// Our own estimates, in metres.
static const double RADII[SEGMENT_KINDS] = {
    [SEGMENT_FOOT] = 0.045,    [SEGMENT_SHANK] = 0.06, [SEGMENT_THIGH] = 0.09, [SEGMENT_PELVIS] = 0.11,
    [SEGMENT_TRUNK] = 0.14,    [SEGMENT_NECK] = 0.06,  [SEGMENT_HEAD] = 0.1,   [SEGMENT_UPPER_ARM] = 0.055,
    [SEGMENT_FOREARM] = 0.045, [SEGMENT_HAND] = 0.045};

typedef struct {
    Scope *scope;
    Body *body;
    Build build;
    Trial trial;
    int frames[MOST_FRAMES], frame_count;
    Frame *poses[MOST_FRAMES]; // [bone_count]
    Placement result;
} Placer;

static bool is_landmark(const Landmarks *landmarks, int column) {
    for (int i = 0; i < 2 * BODY_LANDMARKS; i++)
        if (landmarks->at[i / 2][i % 2] == column)
            return true;
    return false;
}

static void choose_frames(Placer *p, const MarkerMatch *match) {
    int most = count_seen(match, &p->trial, fullest_frame(match, &p->trial)), full = 0;
    for (int f = 0; f < p->trial.frame_count; f++)
        full += count_seen(match, &p->trial, f) == most;
    int stride = (full + MOST_FRAMES - 1) / MOST_FRAMES;
    for (int f = 0, passed = 0; f < p->trial.frame_count; f++)
        if (count_seen(match, &p->trial, f) == most && passed++ % stride == 0)
            p->frames[p->frame_count++] = f;
}

// Returns the mean of the frames' weighted RMS errors.
static double solve_frames(Placer *p, const MarkerMatch *match, const IkTasks *tasks) {
    PoseFit *fit = pose_fit_create(p->scope, match->skeleton, match->markers, match->count, tasks);
    Pose *pose = pose_create(p->scope, match->skeleton);
    double squares = 0, count = 0, weighted = 0;
    for (int i = 0; i < p->frame_count; i++) {
        const Vec3 *points = trial_frame(&p->trial, p->frames[i]);
        pose_fit_aim(fit, points, p->trial.times[p->frames[i]], NULL);
        weighted += pose_fit_search(fit, pose->q) / p->frame_count;
        pose_place(pose);
        p->poses[i] = COPY(p->scope, Frame, pose->frames, match->skeleton->bone_count);
        for (const TrackedMarker *m = match->markers; m < match->markers + match->count; m++) {
            double error = vec_distance(marker_at(pose->frames, &m->marker), points[m->column]);
            if (error > p->result.largest) {
                p->result.largest = error;
                p->result.furthest = p->trial.names[m->column];
            }
            squares += isnan(error) ? 0 : square(error);
            count += !isnan(error);
        }
    }
    p->result.rms = sqrt(squares / count);
    return weighted;
}

// A gap if it is seen in none of the frames.
static Vec3 mean_on_bone(const Placer *p, int column, int bone) {
    Vec3 sum = {0};
    double count = 0;
    for (int i = 0; i < p->frame_count; i++) {
        Vec3 point = trial_frame(&p->trial, p->frames[i])[column];
        if (is_seen(point)) {
            sum = vec_add(sum, frame_unapply(&p->poses[i][bone], point));
            count++;
        }
    }
    return count > 0 ? vec_scale(sum, 1 / count) : GAP;
}

// From the lines between a bone's joint and those that it carries, in radii of its segment. A small bone that
// carries none, such as a patella or a rib, takes no markers.
static double radii_from_bone(const Placer *p, int b, Vec3 point) {
    const Body *body = p->body;
    Vec3 joint = body->bones[b].in_bone.origin;
    double nearest = INFINITY;
    for (int child = b + 1; child < body->bone_names.count; child++)
        if (body->bones[child].parent == b) {
            Vec3 end = frame_unapply(&p->poses[0][b],
                                     frame_apply(&p->poses[0][child], body->bones[child].in_bone.origin));
            nearest =
                fmin(nearest, vec_distance(point, vec_lerp(joint, end, segment_share(joint, end, point))));
        }
    if (isinf(nearest) && body->bones[b].mass > 0.005 * body_mass(body) &&
        p->build.kinds[b] != SEGMENT_SHANK) {
        Vec3 end = vec_lerp(joint, body->bones[b].centre, 1.5);
        nearest = vec_distance(point, vec_lerp(joint, end, segment_share(joint, end, point)));
    }
    return nearest / RADII[p->build.kinds[b]];
}

// A limb with no markers hangs at rest, wherever the subject's is.
static bool is_posed(const Body *body, const MarkerMatch *match, int bone) {
    for (int m = 0; m < match->count; m++)
        if (bone_carries(body, bone, match->markers[m].marker.bone))
            return true;
    return false;
}

// The trunk is left out: it bends, and arms that the body lacks would be taken for it.
static bool add_marker(Placer *p, const MarkerMatch *match, int column) {
    Marker marker = {marker_label(p->trial.names[column]), GROUND, {0, 0, 0}, false};
    double nearest = FURTHEST;
    for (int b = 1; b < p->body->bone_names.count; b++) {
        Vec3 point = mean_on_bone(p, column, b);
        double distance = is_seen(point) ? radii_from_bone(p, b, point) : INFINITY;
        if (distance < nearest && is_posed(p->body, match, b)) {
            nearest = distance;
            marker.bone = b;
            marker.point = point;
        }
    }
    SegmentKind kind = p->build.kinds[marker.bone];
    if (kind == SEGMENT_PELVIS || kind == SEGMENT_TRUNK || kind == SEGMENT_NECK || !*marker.name ||
        *marker.name == '*' || names_find(&p->body->marker_names, marker.name) >= 0 ||
        p->body->marker_names.count == MOST_MARKERS)
        return false;
    body_set_marker(p->scope, p->body, marker, IN_FILE(p->trial.path));
    return true;
}

static void add_markers(Placer *p, const MarkerMatch *match, const Landmarks *landmarks) {
    const char **added = NEW(p->scope, const char *, match->unmatched_count);
    for (int i = 0; i < match->unmatched_count; i++) {
        int column = trial_find(&p->trial, match->unmatched[i]);
        if (!is_landmark(landmarks, column) && add_marker(p, match, column))
            added[p->result.added++] =
                scope_format(p->scope, "%s (%s)", match->unmatched[i],
                             p->body->bones[p->body->markers[p->body->marker_names.count - 1].bone].name);
    }
    if (p->result.added)
        note(p->scope, IN_FILE(p->trial.path), "these markers are added to the nearest bones: %s",
             list_names(p->scope, added, p->result.added));
}

static void move_markers(Placer *p, const MarkerMatch *all) {
    for (const TrackedMarker *m = all->markers; m < all->markers + all->count; m++) {
        Vec3 point = mean_on_bone(p, m->column, m->marker.bone);
        if (m->marker.fixed || !is_seen(point))
            continue;
        p->body->markers[names_exact(&p->body->marker_names, m->marker.name)].point = point;
        p->result.moved++;
    }
}

Placement place_markers(Scope *scope, Body *body, const Skeleton *skeleton, Trial trial,
                        const IkTasks *tasks) {
    const IkTasks *none = COPY(scope, IkTasks, &NO_TASKS, 1);
    MarkerMatch all = match_markers(scope, skeleton, &trial, none),
                match = match_markers(scope, skeleton, &trial, tasks ? tasks : none);
    if (!tasks && (match.count < LEAST_MARKERS || !match.skeleton->base_count))
        return (Placement){0};
    if (!match.count)
        fail(scope, tasks->place, "the body and %s share no marker that has a task; check their names",
             trial.path);
    Landmarks landmarks = landmarks_of_trial(scope, &trial);
    for (TrackedMarker *m = match.markers; m < match.markers + match.count && !tasks; m++)
        m->weight = m->marker.fixed || is_landmark(&landmarks, m->column) ? 1 : TRACKING_WEIGHT;
    trial_conform(scope, &trial, &match);
    Placer placer = {.scope = scope, .body = body, .build = build_find(scope, skeleton), .trial = trial};
    choose_frames(&placer, &match);
    double error = solve_frames(&placer, &match, tasks ? tasks : none);
    if (!(error < WORST)) {
        note(scope, IN_FILE(trial.path),
             "warning: at best the scaled body's markers stay %.2g m from these, so they are not placed; "
             "check the labels",
             error);
        return (Placement){0};
    }
    move_markers(&placer, &all);
    if (!tasks)
        add_markers(&placer, &match, &landmarks);
    return placer.result;
}
