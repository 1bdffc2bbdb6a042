// From what is known of a subject to the factors that fit a body to them.
#pragma once

#include "tools/subject/scale.h"
#include "tools/subject/scale_setup.h"

// Zero or NULL is not given.
typedef struct {
    Person person, from;    // the subject, and the body's own person
    const Vec3 *registered; // [bone_count]: the factors that a registration found
    const ScaleSetup *setup;
    Trial *markers;      // of the subject, unless the set-up measures them
    const char *lengths; // such as "thigh=0.45,shank=0.43"
    const char *factors; // such as "thigh=1.1,tibia_r=1:1.05:1"
    bool keep_strength;
} Subject;

// Where a bone's factors came from; each overrides those before it.
typedef enum {
    FROM_NOTHING,
    FROM_HEIGHT,
    FROM_OTHERS,
    FROM_MARKERS,
    FROM_SETUP,
    FROM_SCAN,
    FROM_LENGTH,
    FROM_FACTOR
} Evidence;
extern const char *const EVIDENCE_NAMES[];

typedef struct {
    Scaling scaling;
    Evidence *evidence; // [bone_count]
    Person from, to;    // with estimates for what was not given
} SubjectFit;

SubjectFit subject_fit(Scope *scope, const Build *build, const Subject *subject);
