// The anatomical landmarks that marker sets and keypoints share, known by their many names.
#pragma once

#include "tools/capture/trial.h"
#include "tools/subject/segments.h"

typedef enum {
    ASIS,
    PSIS,
    TROCHANTER,
    HIP_CENTRE,
    LATERAL_KNEE,
    MEDIAL_KNEE,
    KNEE_CENTRE,
    LATERAL_ANKLE,
    MEDIAL_ANKLE,
    ANKLE_CENTRE,
    HEEL,
    FIRST_METATARSAL,
    SECOND_METATARSAL,
    FIFTH_METATARSAL,
    TOE,
    TOE_TIP,
    ACROMION,
    SHOULDER_CENTRE,
    LATERAL_ELBOW,
    MEDIAL_ELBOW,
    ELBOW_CENTRE,
    RADIAL_STYLOID,
    ULNAR_STYLOID,
    WRIST_CENTRE,
    KNUCKLE,
    FRONT_HEAD,
    BACK_HEAD,
    EAR,
    SACRUM, // it and those after it lie on the midline, and count as the right side
    C7,
    T10,
    JUGULAR_NOTCH,
    STERNUM,
    XIPHOID,
    TOP_HEAD,
    NOSE,
    BODY_LANDMARKS
} BodyLandmark;

typedef struct {
    int at[BODY_LANDMARKS][2]; // each one's marker on the left and on the right, or -1
    bool keypoints;            // whether names such as RKnee were taken for joints' centres, not for the skin
} Landmarks;

Landmarks landmarks_of_trial(Scope *scope, const Trial *trial);
Landmarks landmarks_of_body(Scope *scope, const Skeleton *skeleton);
// Whether a marker has the landmark's own name, as the bundled bodies' have.
bool landmark_is_named(Scope *scope, BodyLandmark landmark, const char *name);
// The body's marker at a landmark, or else one at the joint whose centre it is. False if it has neither.
bool landmark_on_body(const Build *build, const Landmarks *own, BodyLandmark landmark, int right,
                      Marker *marker);

static inline Vec3 marker_at(const Frame *frames, const Marker *marker) {
    return frame_apply(&frames[marker->bone], marker->point);
}
