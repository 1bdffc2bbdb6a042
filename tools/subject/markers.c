#include "tools/subject/markers.h"

#include "base/text.h"

#include <string.h>

typedef enum {
    ASIS,
    HIP,
    KNEE,
    ANKLE,
    HEEL,
    PLUG_IN_HEEL,
    TOE,
    TOE_TIP,
    ACROMION,
    ELBOW,
    WRIST,
    LANDMARKS
} Landmark;

// Without side or punctuation, from Plug-in Gait, Helen Hayes, CAST and OpenSim's models. The best is first.
static const char *const ALIASES[LANDMARKS][12] = {
    [ASIS] = {"asis", "asi", "ias"},
    [HIP] = {"hjc", "gt", "gtr", "gtro", "tro", "troc", "trochanter", "ftc", "hip"},
    [KNEE] = {"kneelat", "latknee", "lfc", "fle", "kne", "knee", "lkn", "lek", "kjc"},
    [ANKLE] = {"anklelat", "latankle", "lmal", "fal", "ank", "ankle", "lm", "lma", "ajc"},
    [HEEL] = {"heel", "cal", "calc", "fcc"},
    [PLUG_IN_HEEL] = {"hee"}, // in that set the toe's marker is further back, on the second metatarsal
    [TOE] = {"toe"},
    [TOE_TIP] = {"toetip"},
    [ACROMION] = {"acromion", "acromium", "acr", "sho", "shoulder", "caj", "ac", "sae"},
    [ELBOW] = {"elbowlat", "latelbow", "lel", "hle", "elb", "elbow", "humerusepicondyle", "ejc"},
    [WRIST] = {"radiusstyloid", "faradius", "wra", "rsp", "dr", "wristlat", "wrist", "wri", "wr"},
};

// A segment takes the first of its measures that the trial has. For a body without markers of its own, the
// distance is `lengths` of the segment plus `beyond`, in metres on the usual person: our own estimates.
typedef struct {
    SegmentKind segment;
    Landmark from, to; // the same one twice is from right to left
    double lengths, beyond;
} Measure;

static const Measure MEASURES[] = {
    {SEGMENT_PELVIS, ASIS, ASIS, 1, 0},          {SEGMENT_THIGH, HIP, KNEE, 1, 0},
    {SEGMENT_THIGH, ASIS, KNEE, 1, 0.097},       {SEGMENT_SHANK, KNEE, ANKLE, 1, 0.005},
    {SEGMENT_FOOT, HEEL, TOE_TIP, 1, 0.015},     {SEGMENT_FOOT, HEEL, TOE, 0, 0.245},
    {SEGMENT_FOOT, PLUG_IN_HEEL, TOE, 0, 0.205}, {SEGMENT_TRUNK, ASIS, ACROMION, 0, 0.49},
    {SEGMENT_TRUNK, HIP, ACROMION, 0, 0.565},    {SEGMENT_UPPER_ARM, ACROMION, ELBOW, 1, 0.05},
    {SEGMENT_FOREARM, ELBOW, WRIST, 1, 0},
};

// Each landmark's marker on the left and on the right, or -1.
typedef struct {
    int at[LANDMARKS][2];
} Found;

// `side` is 0 for a marker that names none, which is then taken for the right.
static bool is_called(const char *bare, int side, const char *alias, bool right) {
    if (side)
        return (side > 0) == right && !strcmp(bare, alias);
    const char *word = right ? "right" : "left";
    return (text_starts(bare, word) && !strcmp(bare + strlen(word), alias)) ||
           (*bare == *word && !strcmp(bare + 1, alias)) || (right && !strcmp(bare, alias));
}

static Found find_landmarks(Scope *scope, const char *const *names, int count) {
    Found found;
    memset(&found, -1, sizeof found);
    const char **bare = NEW(scope, const char *, count);
    int *sides = NEW(scope, int, count);
    for (int m = 0; m < count; m++) {
        const char *subject = strrchr(names[m], ':');
        bare[m] = name_without_side(scope, subject ? subject + 1 : names[m], &sides[m]);
        if (text_ends(bare[m], "study")) // as OpenCap names them
            bare[m] = scope_text(scope, bare[m], strlen(bare[m]) - strlen("study"));
    }
    for (int i = 0; i < 2 * LANDMARKS; i++) {
        int *at = &found.at[i / 2][i % 2];
        for (const char *const *alias = ALIASES[i / 2]; *alias; alias++)
            for (int m = 0; m < count && *at < 0; m++)
                if (is_called(bare[m], sides[m], *alias, i % 2))
                    *at = m;
    }
    return found;
}

// The markers whose midpoints are a measure's two ends.
typedef struct {
    int from[2];
    int to[2];
} Ends;

// Hip to shoulder is taken on the midline if both sides have markers, so that width does not count.
static bool find_ends(const Found *found, const Measure *measure, int right, Ends *ends) {
    const int *from = found->at[measure->from], *to = found->at[measure->to];
    bool midline = measure->from == HIP && measure->to == ACROMION && from[!right] >= 0 && to[!right] >= 0;
    int far = measure->from == measure->to ? !right : right;
    *ends = (Ends){{from[right], from[midline ? !right : right]}, {to[far], to[midline ? !right : far]}};
    return from[right] >= 0 && to[far] >= 0;
}

static Vec3 midpoint_at_rest(const Skeleton *skeleton, const int pair[2]) {
    const Marker *a = &skeleton->body->markers[pair[0]], *b = &skeleton->body->markers[pair[1]];
    return vec_lerp(frame_apply(&skeleton->rest_frames[a->bone], a->point),
                    frame_apply(&skeleton->rest_frames[b->bone], b->point), 0.5);
}

static double on_body(const Build *build, const Found *own, const Measure *measure, int right,
                      double height) {
    Ends ends;
    if (!find_ends(own, measure, right, &ends) && !find_ends(own, measure, !right, &ends))
        return measure->lengths * build_length(build, measure->segment, 0, height) +
               measure->beyond * height / USUAL_PERSON.height;
    return vec_distance(midpoint_at_rest(build->skeleton, ends.from),
                        midpoint_at_rest(build->skeleton, ends.to));
}

// People differ far less than units do, so their size settles a unit that is missing or wrong.
static void settle_unit(Scope *scope, const Trial *trial, double *factors) {
    double sum = 0, count = 0;
    for (int s = 0; s < SEGMENT_KINDS; s++) {
        sum += factors[s] > 0 ? log10(factors[s]) : 0;
        count += factors[s] > 0;
    }
    if (count == 0)
        fail(scope, IN_FILE(trial->path),
             "no two markers that measure a segment are seen together; name them as in Plug-in Gait (RASI, "
             "RKNE, RANK, RSHO, RELB...), or give --lengths.\n  The file has: %s",
             list_names(scope, trial->names, trial->marker_count));
    double size =
        pow(10, sum / count) * trial->unit; // the person's over the body's, if the unit is as stated
    double likeliest = sum / count > 2.4 ? 1e-3 : sum / count > 1 ? 1e-2 : 1;
    double unit = size > 0.3 && size < 2 ? trial->unit : likeliest;
    if (unit != trial->unit)
        note(scope, IN_FILE(trial->path), "%s, and the markers' distances are taken as %s",
             trial->unit > 0 ? "warning: no person has that size in the header's unit"
                             : "no known unit is stated",
             unit == 1      ? "metres"
             : unit == 1e-2 ? "centimetres"
                            : "millimetres");
    for (int s = 0; s < SEGMENT_KINDS; s++)
        factors[s] *= unit;
}

void markers_measure(Scope *scope, const Trial *trial, const Build *build, double height,
                     double factors[SEGMENT_KINDS]) {
    const Body *body = build->skeleton->body;
    const char **names = NEW(scope, const char *, body->marker_count);
    for (int m = 0; m < body->marker_count; m++)
        names[m] = body->markers[m].name;
    Found own = find_landmarks(scope, names, body->marker_count),
          seen = find_landmarks(scope, trial->names, trial->marker_count);
    memset(factors, 0, SEGMENT_KINDS * sizeof *factors);
    for (const Measure *measure = MEASURES; measure < MEASURES + COUNT(MEASURES); measure++) {
        double sum = 0, sides = 0;
        for (int right = 0; right < 2; right++) {
            Ends ends;
            if (factors[measure->segment] > 0 || !find_ends(&seen, measure, right, &ends))
                continue;
            double factor = trial_distance(scope, trial, ends.from, ends.to) /
                            on_body(build, &own, measure, right, height);
            if (isfinite(factor) && factor > 0) {
                sum += factor;
                sides++;
            }
        }
        if (sides > 0)
            factors[measure->segment] = sum / sides;
    }
    settle_unit(scope, trial, factors);
}
