// What the public functions share. Those that set things up run in a scope; the others allocate nothing.
#pragma once

#include "control/world/world.h"

// A restore replaces the world, and keeps the threads, which are in this scope.
struct sinew_world {
    Scope *scope;
    World *world;
};

// Sets what sinew_error gives.
sinew_status api_refuse(sinew_status status, const char *format, ...) PRINTF_LIKE(2);
// After a failure in `scope`.
sinew_status api_failure(const Scope *scope);
// Takes a struct from a program built against any release: fields that it lacks stay zero.
bool api_read_def(void *into, size_t size, const void *def);
// NULL, with the error set, if there is no world or the handle is stale.
Agent *api_agent(const sinew_world *world, sinew_agent handle, const char *function);
// The same for a thing, with -1.
int api_thing(const sinew_world *world, sinew_thing handle, const char *function);
bool api_is_within(const double *vector, double most);
bool api_is_root(const sinew_root *root);

// -1 if either is NULL, or there is none of that name.
static inline int api_effector(const Model *model, const char *name) {
    return model && name ? names_find(&model->body->effector_names, name) : -1;
}
