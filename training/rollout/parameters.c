#include "training/rollout/parameters.h"

#include "base/names.h"

#define AT(field) offsetof(ControlParameters, field)

// Above their bounds, the reflexes and the correction can ring under loads, contacts and delays
// that trials do not meet.
const Parameter PARAMETERS[] = {{"relaxed.strain", AT(loop.relaxed[0].strain), 1.5, 0.1, 10, true},
                                {"relaxed.rate", AT(loop.relaxed[0].rate), 1.5, 0.003, 0.5, true},
                                {"braced.strain", AT(loop.braced[0].strain), 1.9, 0.35, 2.2, true},
                                {"braced.rate", AT(loop.braced[0].rate), 2.2, 0.01, 0.13, true},
                                {"lead", AT(loop.lead), 1.3, 0.005, 0.1, false},
                                {"scaling", AT(loop.scaling), 1.5, 0.1, 20, false},
                                {"long_loop", AT(loop.long_loop), 1.3, 0.5, 11, false},
                                {"correction", AT(loop.correction), 1.3, 0.1, 1.5, false},
                                {"gaze.duration", AT(skills.gaze_duration), 1.3, 0.15, 1.5, false},
                                {"gaze.lead", AT(skills.gaze_lead), 1.5, 0.02, 1, false},
                                {"reach.duration", AT(skills.reach_duration), 1.3, 0.15, 1.5, false},
                                {"reach.lead", AT(skills.reach_lead), 1.5, 0.02, 1, false},
                                {"touch.glance_time", AT(skills.glance_time), 1.3, 0.02, 0.5, false},
                                {"touch.hover_gap", AT(skills.hover_gap), 1.5, 0.005, 0.1, false},
                                {"touch.press_depth", AT(skills.press_depth), 1.5, 0.001, 0.05, false},
                                {"touch.press_duration", AT(skills.press_duration), 1.3, 0.2, 2, false},
                                {0}};

Parameter parameter_named(Scope *scope, const char *name, int region) {
    Names names = {0};
    for (const Parameter *parameter = PARAMETERS; parameter->name; parameter++)
        names_add(scope, &names, parameter->name, "parameter", NOWHERE);
    Parameter found = PARAMETERS[names_require(scope, &names, name, "parameter", NOWHERE)];
    found.offset += found.per_region ? sizeof(ReflexGains) * (size_t)region : 0;
    return found;
}
