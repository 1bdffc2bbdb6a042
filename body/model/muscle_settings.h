// The numeric settings of a muscle, with their names in body files and in OpenSim's.
// Readers and writers all walk these tables.
#pragma once

#include "body/model/body.h"

typedef struct {
    const char *key;
    const char *group, *tag; // OpenSim's element, inside the element `group` unless that is NULL
    size_t offset;
    bool angle;
} MuscleSetting;

// Each ends with a NULL key.
extern const MuscleSetting COMMON_SETTINGS[];
const MuscleSetting *curve_settings(HillKind kind);

static inline double muscle_get(const Muscle *muscle, const MuscleSetting *setting) {
    return *(const double *)(const void *)((const char *)muscle + setting->offset);
}
static inline void muscle_set(Muscle *muscle, const MuscleSetting *setting, double value) {
    *(double *)(void *)((char *)muscle + setting->offset) = value;
}
