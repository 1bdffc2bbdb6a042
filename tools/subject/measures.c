#include "tools/subject/measures.h"

#include "base/text.h"

#include <string.h>

// A segment takes the first of its measures that the trial has. Where the body lacks either landmark, the
// distance is `lengths` of the segment plus `beyond`, in metres on the usual person: our own estimates.
typedef struct {
    SegmentKind segment;
    BodyLandmark from, to; // the same one twice is from right to left
    double lengths, beyond;
} Measure;

static const Measure MEASURES[] = {
    {SEGMENT_PELVIS, HIP_CENTRE, HIP_CENTRE, 0, 0.174},
    {SEGMENT_PELVIS, ASIS, ASIS, 1, 0.01},
    {SEGMENT_THIGH, HIP_CENTRE, KNEE_CENTRE, 1, 0},
    {SEGMENT_THIGH, HIP_CENTRE, LATERAL_KNEE, 1, 0.004},
    {SEGMENT_THIGH, TROCHANTER, LATERAL_KNEE, 1, -0.009},
    {SEGMENT_THIGH, TROCHANTER, KNEE_CENTRE, 1, 0},
    {SEGMENT_THIGH, ASIS, LATERAL_KNEE, 1, 0.093},
    {SEGMENT_THIGH, ASIS, KNEE_CENTRE, 1, 0.094},
    {SEGMENT_SHANK, KNEE_CENTRE, ANKLE_CENTRE, 1, 0},
    {SEGMENT_SHANK, LATERAL_KNEE, LATERAL_ANKLE, 1, 0.005},
    {SEGMENT_SHANK, KNEE_CENTRE, LATERAL_ANKLE, 1, 0.008},
    {SEGMENT_SHANK, LATERAL_KNEE, ANKLE_CENTRE, 1, 0.004},
    {SEGMENT_FOOT, HEEL, TOE_TIP, 1, 0.015},
    {SEGMENT_FOOT, HEEL, TOE, 0, 0.245},
    {SEGMENT_FOOT, HEEL, SECOND_METATARSAL, 0, 0.205},
    {SEGMENT_TRUNK, HIP_CENTRE, SHOULDER_CENTRE, 0, 0.515},
    {SEGMENT_TRUNK, ASIS, ACROMION, 0, 0.493},
    {SEGMENT_TRUNK, HIP_CENTRE, ACROMION, 0, 0.572},
    {SEGMENT_TRUNK, TROCHANTER, ACROMION, 0, 0.582},
    {SEGMENT_UPPER_ARM, SHOULDER_CENTRE, ELBOW_CENTRE, 1, 0},
    {SEGMENT_UPPER_ARM, SHOULDER_CENTRE, LATERAL_ELBOW, 1, 0},
    {SEGMENT_UPPER_ARM, ACROMION, LATERAL_ELBOW, 1, 0.05},
    {SEGMENT_UPPER_ARM, ACROMION, ELBOW_CENTRE, 1, 0.055},
    {SEGMENT_FOREARM, ELBOW_CENTRE, WRIST_CENTRE, 1, 0},
    {SEGMENT_FOREARM, LATERAL_ELBOW, RADIAL_STYLOID, 1, 0},
    {SEGMENT_FOREARM, LATERAL_ELBOW, WRIST_CENTRE, 1, 0.008},
    {SEGMENT_FOREARM, ELBOW_CENTRE, RADIAL_STYLOID, 1, -0.008},
};

// The sides of the two markers whose midpoint is each of a measure's ends.
typedef struct {
    int from[2];
    int to[2];
} Ends;

// Hip to shoulder is taken on the midline if both sides have markers, so that width does not count.
static Ends find_sides(const Landmarks *seen, const Measure *measure, int right) {
    bool midline = measure->segment == SEGMENT_TRUNK && measure->from != ASIS &&
                   seen->at[measure->from][!right] >= 0 && seen->at[measure->to][!right] >= 0;
    int far = measure->from == measure->to ? !right : right;
    return (Ends){{right, midline ? !right : right}, {far, midline ? !right : far}};
}

static double on_subject(Scope *scope, const Trial *trial, const Landmarks *seen, const Measure *measure,
                         Ends sides) {
    const int *from = seen->at[measure->from], *to = seen->at[measure->to];
    if (from[sides.from[0]] < 0 || to[sides.to[0]] < 0)
        return NAN;
    return trial_distance(scope, trial, (int[]){from[sides.from[0]], from[sides.from[1]]},
                          (int[]){to[sides.to[0]], to[sides.to[1]]});
}

// NaN unless the body has all of the landmarks. `mirrored` takes them from its other side.
static double between_landmarks(const Build *build, const Landmarks *own, const Measure *measure, Ends sides,
                                int mirrored) {
    Vec3 span = {0};
    for (int i = 0; i < 4; i++) {
        Marker marker;
        if (!landmark_on_body(build, own, i < 2 ? measure->from : measure->to,
                              (i < 2 ? sides.from : sides.to)[i % 2] ^ mirrored, &marker))
            return NAN;
        span = vec_step(span, marker_at(build->skeleton->rest_frames, &marker), i < 2 ? -0.5 : 0.5);
    }
    return vec_length(span);
}

// Sartorius and tensor fasciae latae arise at the anterior spines, and markers stand 4 mm further out. NaN if
// the body has neither.
static double asis_width(const Build *build) {
    const Body *body = build->skeleton->body;
    double width = NAN;
    for (const Muscle *m = body->muscles; m < body->muscles + body->muscle_names.count; m++)
        if ((text_starts(m->name, "sar") || text_starts(m->name, "tfl") ||
             text_starts(m->name, "tensor_fas")) &&
            build->kinds[m->path.points->bone] == SEGMENT_PELVIS)
            width = fmax(width, 2 * (fabs(m->path.points->at.z) + 0.004));
    return width;
}

static double on_body(const Build *build, const Landmarks *own, const Measure *measure, Ends sides,
                      double height) {
    double distance = NAN;
    for (int mirrored = 0; mirrored < 2 && isnan(distance); mirrored++)
        distance = between_landmarks(build, own, measure, sides, mirrored);
    if (isnan(distance) && measure->from == ASIS && measure->to == ASIS)
        distance = asis_width(build);
    return distance > 0 ? distance
                        : measure->lengths * build_length(build, measure->segment, 0, height) +
                              measure->beyond * height / USUAL_PERSON.height;
}

static void settle_unit(Scope *scope, Trial *trial, double *factors) {
    double sum = 0, count = 0;
    for (int s = 0; s < SEGMENT_KINDS; s++) {
        sum += factors[s] > 0 ? log(factors[s]) : 0;
        count += factors[s] > 0;
    }
    if (count == 0)
        fail(scope, IN_FILE(trial->path),
             "no two markers that measure a segment are seen together; name them as in Plug-in Gait (RASI, "
             "RKNE, RANK, RSHO, RELB...), or give --lengths.\n  The file has: %s",
             list_names(scope, trial->names, trial->marker_count));
    trial->unit = trial_settle_unit(scope, trial, exp(sum / count));
    for (int s = 0; s < SEGMENT_KINDS; s++)
        factors[s] *= trial->unit;
}

void measure_segments(Scope *scope, Trial *trial, const Build *build, double height,
                      double factors[SEGMENT_KINDS]) {
    Landmarks own = landmarks_of_body(scope, build->skeleton), seen = landmarks_of_trial(scope, trial);
    memset(factors, 0, SEGMENT_KINDS * sizeof *factors);
    for (const Measure *measure = MEASURES; measure < MEASURES + COUNT(MEASURES); measure++) {
        double sum = 0, count = 0;
        for (int right = 0; right < 2 && factors[measure->segment] == 0; right++) {
            Ends sides = find_sides(&seen, measure, right);
            double factor = on_subject(scope, trial, &seen, measure, sides) /
                            on_body(build, &own, measure, sides, height);
            if (isfinite(factor) && factor > 0) {
                sum += factor;
                count++;
            }
        }
        if (count > 0)
            factors[measure->segment] = sum / count;
    }
    settle_unit(scope, trial, factors);
}
