// Sinew moves a human body with its muscles.
//
// Units are SI and angles are radians. X is forward, Y up and Z to the body's right.
// A model never changes, and may be shared by any worlds and threads. Use a world from one thread at a time.
// Set each struct's `size` to its sizeof; in its other fields, zero means the default.
#ifndef SINEW_H
#define SINEW_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SINEW_API __attribute__((visibility("default")))

typedef struct sinew_model sinew_model;
typedef struct sinew_world sinew_world;
// Names an agent within its world. Zero is never an agent.
typedef uint64_t sinew_agent;

typedef enum {
    SINEW_OK,
    SINEW_FAILED,   // the machine or the simulation gave out
    SINEW_BAD_INPUT // a file or an argument was refused
} sinew_status;

// Why the last call on this thread that did not return SINEW_OK failed.
SINEW_API const char *sinew_error(void);

typedef struct {
    size_t size;
    const char *body; // a bundled name, a .yaml or an .osim
    const char *nets; // a folder from `sinew train`. By default the bundled nets, else inverse dynamics.
} sinew_model_def;

SINEW_API sinew_status sinew_model_load(const sinew_model_def *def, sinew_model **model);
// Destroy the worlds that use it first.
SINEW_API void sinew_model_destroy(sinew_model *model);
SINEW_API int sinew_model_bone_count(const sinew_model *model);
// NULL if there is no such bone. Parents come before their children.
SINEW_API const char *sinew_model_bone_name(const sinew_model *model, int bone);

typedef struct {
    size_t size;
    double timestep; // of the physics; by default each body's own, else 0.001
} sinew_world_def;

// `def` may be NULL.
SINEW_API sinew_status sinew_world_create(const sinew_world_def *def, sinew_world **world);
SINEW_API void sinew_world_destroy(sinew_world *world);
// Advances by any frame time, in whole timesteps; the remainder carries over. An agent that diverges freezes
// while the others go on, and the call in which that happens returns SINEW_FAILED.
SINEW_API sinew_status sinew_world_step(sinew_world *world, double seconds);

typedef enum { SINEW_ENGINE_AUTO, SINEW_ENGINE_ODE, SINEW_ENGINE_JOINT_SPACE } sinew_engine;

typedef struct {
    size_t size;
    const sinew_model *model;
    sinew_engine engine;
} sinew_agent_def;

// The agent starts at rest, holding itself up.
SINEW_API sinew_status sinew_agent_add(sinew_world *world, const sinew_agent_def *def, sinew_agent *agent);
// Call it once for a new target. The eyes go first, and the head follows as far as it can.
SINEW_API sinew_status sinew_agent_look_at(sinew_world *world, sinew_agent agent, const double point[3]);
// Moves an effector that is not a head to a point, or as near as it can get. The gaze is left alone.
SINEW_API sinew_status sinew_agent_reach(sinew_world *world, sinew_agent agent, const char *effector,
                                         const double point[3]);
// Co-contraction, from 0 to 1. It starts at 0.2.
SINEW_API sinew_status sinew_agent_set_tone(sinew_world *world, sinew_agent agent, double tone);
SINEW_API sinew_status sinew_agent_push(sinew_world *world, sinew_agent agent, const char *effector,
                                        const double force[3], double seconds);
// Writes seven floats a bone: its origin x, y, z and its orientation qx, qy, qz, qw, in the world.
// `capacity` counts floats.
SINEW_API sinew_status sinew_agent_read_bones(sinew_world *world, sinew_agent agent, float *poses,
                                              size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
