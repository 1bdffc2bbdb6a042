// The constants of control that an optimiser can reach.
#pragma once

#include "control/skills/skill.h"

typedef struct {
    Tuning loop;
    SkillTuning skills;
} ControlParameters;

// Each is positive, and is searched on a logarithmic scale.
typedef struct {
    const char *name;
    size_t offset;    // bytes into ControlParameters
    double spread;    // the factor that is one standard deviation, at the start of a search
    double low, high; // its bounds
    bool per_region;  // then `offset` is that of the first region's
} Parameter;

extern const Parameter PARAMETERS[]; // the last has no name

// Fails with the nearest name if there is none. `region` counts only for a parameter that each region has.
Parameter parameter_named(Scope *scope, const char *name, int region);

static inline double *parameter_in(ControlParameters *values, const Parameter *parameter) {
    return (double *)((char *)values + parameter->offset);
}
