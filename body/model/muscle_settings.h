// The numeric settings of a muscle, with their names in body files and in OpenSim's.
// Readers and writers all walk these tables.
#pragma once

#include "body/model/body.h"

typedef struct {
    const char *key;
    const char *group; // the element around `tag`, or NULL
    const char *tag;   // OpenSim's element, or NULL
    size_t offset;
    bool angle;
} MuscleSetting;

// Each ends with a NULL key.
extern const MuscleSetting COMMON_SETTINGS[];
const MuscleSetting *curve_settings(HillKind kind);

// In body files, by HillKind; NULL for a ligament.
const char *muscle_model_name(HillKind kind);

typedef struct {
    const char *key, *tag;
    CurveKind curve;
} SplineSetting;

extern const SplineSetting SCHUTTE_SETTINGS[];
// Schutte's rates of activation in one time scale: the first is added to the second while it rises.
#define SCHUTTE_RISING 7.667
#define SCHUTTE_FALLING 1.459854
// [CURVE_KINDS] the default `splines`.
Function *schutte_curves(Scope *scope);
// The default of a ligament, and of Delp's muscle.
Function delp_passive_curve(Scope *scope);

static inline double muscle_get(const Muscle *muscle, const MuscleSetting *setting) {
    return *(const double *)(const void *)((const char *)muscle + setting->offset);
}
static inline void muscle_set(Muscle *muscle, const MuscleSetting *setting, double value) {
    *(double *)(void *)((char *)muscle + setting->offset) = value;
}
