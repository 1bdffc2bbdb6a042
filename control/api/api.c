#include "control/api/api.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

// Beyond this many metres, or radians, a double no longer places a foot well.
static const double FARTHEST = 1e8;

static _Thread_local char last_error[2048];

const char *sinew_error(void) {
    return last_error;
}

sinew_status api_refuse(sinew_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(last_error, sizeof last_error, format, arguments);
    va_end(arguments);
    return status;
}

sinew_status api_failure(const Scope *scope) {
    return api_refuse((sinew_status)scope_fault(scope), "%s", scope_error(scope));
}

bool api_read_def(void *into, size_t size, const void *def) {
    size_t given = def ? *(const size_t *)def : sizeof given;
    memset(into, 0, size);
    if (def && given >= sizeof given)
        memcpy(into, def, given < size ? given : size);
    return given >= sizeof given;
}

Agent *api_agent(const sinew_world *world, sinew_agent handle, const char *function) {
    Agent *agent = world ? world_find(world->world, handle) : NULL;
    if (!agent)
        api_refuse(SINEW_BAD_INPUT,
                   "%s needs a world and one of its agents; %" PRIu64 " was removed, or never added",
                   function, handle);
    return agent;
}

int api_thing(const sinew_world *world, sinew_thing handle, const char *function) {
    int thing = world ? world_find_thing(world->world, handle) : -1;
    if (thing < 0)
        api_refuse(SINEW_BAD_INPUT,
                   "%s needs a world and one of its things; %" PRIu64 " was removed, or never added",
                   function, handle);
    return thing;
}

bool api_is_within(const double *vector, double most) {
    return vector && vec_length(vec_from(vector)) <= most;
}

bool api_is_root(const sinew_root *root) {
    return api_is_within(root->position, FARTHEST) && fabs(root->heading) <= FARTHEST;
}
