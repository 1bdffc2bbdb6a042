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
// The same for a thing.
typedef uint64_t sinew_thing;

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
    // Bodies that stand in for a part of this one at a lower level of detail. They are matched to it by their
    // names for coordinates, and run on bundled nets, else on inverse dynamics. The bundled bodies default to
    // `neck` and `upper-body`.
    const char *neck, *upper_body;
} sinew_model_def;

SINEW_API sinew_status sinew_model_load(const sinew_model_def *def, sinew_model **model);
// A body with feet, which is otherwise held at the pelvis, set free. It gains six coordinates, and starts
// with its soles at its root's height. It falls for ever unless the world has a ground and its agent has
// SINEW_FULL_CONTACT. No controller balances it, so its agents are open loop; and their roots cannot be
// moved.
SINEW_API sinew_status sinew_model_load_free(const char *body, sinew_model **model);
// Destroy the worlds that use it first.
SINEW_API void sinew_model_destroy(sinew_model *model);
SINEW_API int sinew_model_bone_count(const sinew_model *model);
// NULL if there is no such bone. Parents come before their children.
SINEW_API const char *sinew_model_bone_name(const sinew_model *model, int bone);
// -1 for a bone that hangs from the root.
SINEW_API int sinew_model_bone_parent(const sinew_model *model, int bone);

// How many values a channel has, or -1 if there is no such channel. Places and turns are in the world.
//   "q", "speed"    one for each free coordinate
//   "excitation", "activation", "force"
//                   one for each muscle; 0 for those that the level of detail leaves out
//   "capacity"      the same: the most force that its condition leaves it, as a share of that in health
//   "effectors"     x, y, z, qx, qy, qz, qw of each; the turn is from its rest orientation
//   "head"          the same, for the point between the eyes
//   "gaze"          x, y, z of the eyes' direction
//   "target"        x, y, z of the point that they seek
//   "ground_force"  x, y, z of the grounds' last force on the right foot, the left and the rest
//   "humanoid"      the pose on VRM's 22 body joints: the hips' x, y, z, then qx, qy, qz, qw of each in its
//                   parent. With no turns, that skeleton is in a T-pose and faces +Z.
//   "humanoid_rest" x, y, z of each of those joints from its parent
//   "root"          x, y, z and heading, once smoothed; at SINEW_DETAIL_LEGS, where the body really is
//   "scale"         one value: the agent's size over the model's
//   "tone", "detail", "time"
//                   one value
SINEW_API int sinew_model_channel_size(const sinew_model *model, const char *channel);
// The name of one value, such as a muscle's; NULL if there is no such value.
SINEW_API const char *sinew_model_channel_name(const sinew_model *model, const char *channel, int index);

// Calls job(work, i) once for each i below `count`, on any threads, and returns when all are done.
typedef void sinew_parallel_for(void *context, int count, void (*job)(void *work, int index), void *work);

typedef struct {
    size_t size;
    double timestep; // of the physics; by default each body's own, else 0.001, at full detail; 0.01 for a
                     // neck; 0.005 for an upper body, and at most that for legs
    uint64_t seed;   // of the agents' choices
    // The host's own pool, with its context; or else the size of the world's, counting the caller's thread.
    // That is 1 by default, and -1 means one for each core. The results are the same with any.
    sinew_parallel_for *parallel_for;
    void *context;
    int threads;
} sinew_world_def;

// `def` may be NULL.
SINEW_API sinew_status sinew_world_create(const sinew_world_def *def, sinew_world **world);
SINEW_API void sinew_world_destroy(sinew_world *world);
// Advances by any frame time, in whole timesteps; the remainder carries over. An agent that diverges freezes
// while the others go on, and the call in which that happens returns SINEW_FAILED.
SINEW_API sinew_status sinew_world_step(sinew_world *world, double seconds);

// What walkers know of the host's world. It has no part in contact. Either function may be NULL. They are
// called from any of the world's threads at once, and must not call Sinew.
typedef struct {
    size_t size;
    void *context;
    // The height of the floor above or below `point` that is nearest to it, or NAN for none. Feet stand on
    // it, and the root's own height is then only a hint.
    double (*ground)(void *context, sinew_agent agent, const double point[3]);
    // Whether something stops the agent's sight between its eyes and a point.
    int (*hides)(void *context, sinew_agent agent, const double eyes[3], const double point[3]);
} sinew_scenery;

// Set it before adding agents; others meet it at their next step. NULL removes it. It is not saved, and a
// restore keeps it.
SINEW_API sinew_status sinew_world_set_scenery(sinew_world *world, const sinew_scenery *scenery);

typedef enum { SINEW_ENGINE_AUTO, SINEW_ENGINE_ODE, SINEW_ENGINE_JOINT_SPACE } sinew_engine;

// What muscles move. The rest is kinematic.
typedef enum {
    SINEW_DETAIL_FULL,
    SINEW_DETAIL_KINEMATIC,
    SINEW_DETAIL_NECK,
    SINEW_DETAIL_UPPER_BODY,
    // It walks after its root, on floors and gentle ramps, and bumps into others at this level. It may lag,
    // stagger and fall. The model needs a trained gait, as `walker` and `human` have. It is added or
    // teleported standing, so bring one that is under way in as kinematic, and change it half a second later.
    SINEW_DETAIL_LEGS
} sinew_detail;

// Where the model's origin is, which for bundled bodies is on the ground under the pelvis; and its turn about
// Y, to the left of facing +X.
typedef struct {
    double position[3], heading;
} sinew_root;

enum {
    SINEW_AUTONOMOUS = 1, // chooses what to look at, and stiffens when jostled
    SINEW_OPEN_LOOP = 2,  // has no nervous system, and full detail; the host writes its excitations
    // An agent with either of these has full detail. All such agents step together, on one thread and with
    // the first one's timestep.
    SINEW_EFFECTOR_CONTACT = 4, // the spheres at its effectors meet solid things
    SINEW_FULL_CONTACT =
        8 // and its colliders meet things, grounds, one another and those of other such agents
};

typedef struct {
    size_t size;
    const sinew_model *model;
    sinew_engine engine; // at full detail
    sinew_root root;
    sinew_detail detail;
    uint32_t flags;
} sinew_agent_def;

// The agent starts at rest, holding itself up.
SINEW_API sinew_status sinew_agent_add(sinew_world *world, const sinew_agent_def *def, sinew_agent *agent);
// Its handle is refused from then on.
SINEW_API sinew_status sinew_agent_remove(sinew_world *world, sinew_agent agent);
// Says where roots should be at the end of the next step. The bodies follow smoothly, with no lag at a steady
// speed. A jump that nobody could run is a teleport, with an event. A bad entry is refused, and the others
// move.
SINEW_API sinew_status sinew_world_move_roots(sinew_world *world, const sinew_agent *agents,
                                              const sinew_root *roots, size_t count);
// From 1.1 to 2.1 m. The agent is its model at another scale, with the same nets, and stands afresh where it
// is. It must have no contact, and its body must state its `person`.
SINEW_API sinew_status sinew_agent_set_height(sinew_world *world, sinew_agent agent, double height);
// The pose carries over, or fades into the new one. SINEW_DETAIL_LEGS is refused while the agent runs or is
// on stairs.
SINEW_API sinew_status sinew_agent_set_detail(sinew_world *world, sinew_agent agent, sinew_detail detail);

// Call it once for a new target. The eyes go first, and the head follows as far as it can. An autonomous
// agent looks there for 3 s.
SINEW_API sinew_status sinew_agent_look_at(sinew_world *world, sinew_agent agent, const double point[3]);
// Moves an effector that is not a head to a point, or as near as it can get; from there it travels with the
// body. The gaze is left alone. The level of detail must give it muscles.
SINEW_API sinew_status sinew_agent_reach(sinew_world *world, sinew_agent agent, const char *effector,
                                         const double point[3]);
// Turns the head from its rest orientation on the body, by yaw to the left, pitch upward and then roll to the
// right. Here and below, 0 seconds is the move's natural duration. An autonomous agent takes its neck back 3
// s after a request, or 1 s after its move.
SINEW_API sinew_status sinew_agent_turn_head(sinew_world *world, sinew_agent agent, const double angles[3],
                                             double seconds);
// Moves coordinates to the values in `q`, which is laid out as that channel. NAN leaves one alone. The values
// must be in range, and the level of detail must give those coordinates muscles.
SINEW_API sinew_status sinew_agent_pose(sinew_world *world, sinew_agent agent, const double *q, size_t count,
                                        double seconds);
// Follows a spline through two or more such rows, `period` seconds apart, and holds the last. `count` counts
// all their values. A coordinate that is left alone must be NAN in every row.
SINEW_API sinew_status sinew_agent_track(sinew_world *world, sinew_agent agent, const double *rows,
                                         size_t count, double period);
// Puts a point mass of up to 1000 kg at an effector, in place of any that was there.
SINEW_API sinew_status sinew_agent_hold(sinew_world *world, sinew_agent agent, const char *effector,
                                        double mass);

// All zeros is health.
typedef struct {
    size_t size;
    double weakness;   // the share of the peak force that is lost, from -4 to 1
    double inhibition; // the share of full activation that cannot be reached
    double age;        // in years, up to 100; muscles change from 30 on
    // Xia and Frey-Law's rates, each a second and up to 10; and the factor of recovery at rest, which is 1 by
    // default.
    double fatigue, recovery, rest;
    double drive; // the least activation, from 0 to 1
} sinew_condition;

// Replaces the condition of one muscle, or of all if that is NULL. The agent has full detail, and keeps it
// from then on.
SINEW_API sinew_status sinew_agent_set_condition(sinew_world *world, sinew_agent agent, const char *muscle,
                                                 const sinew_condition *condition);
// Co-contraction, from 0 to 1. It starts at 0.2.
SINEW_API sinew_status sinew_agent_set_tone(sinew_world *world, sinew_agent agent, double tone);
// It moves only an effector that has muscles at this level of detail, but jostles the agent in any case.
SINEW_API sinew_status sinew_agent_push(sinew_world *world, sinew_agent agent, const char *effector,
                                        const double force[3], double seconds);
// The same, at a bone's centre of mass.
SINEW_API sinew_status sinew_agent_push_bone(sinew_world *world, sinew_agent agent, const char *bone,
                                             const double force[3], double seconds);
// A speaker draws the eyes of autonomous agents nearby, who nod now and then.
SINEW_API sinew_status sinew_agent_set_speaking(sinew_world *world, sinew_agent agent, int speaking);
// Replaces the points that autonomous agents glance at. Each has x, y, z and a salience from 0 to 1; up to
// 4096.
SINEW_API sinew_status sinew_world_set_interests(sinew_world *world, const double *points, size_t count);

typedef enum {
    SINEW_SHAPE_POINT, // which can be seen, but not touched
    SINEW_SHAPE_SPHERE,
    SINEW_SHAPE_CAPSULE, // along its y
    SINEW_SHAPE_BOX,
    SINEW_SHAPE_GROUND // a plane that faces its y; it has no mass, and draws no attention
} sinew_shape;

typedef struct {
    double position[3];
    double orientation[4]; // qx, qy, qz, qw; all zeros is no turn
    double velocity[3];
    double spin[3]; // only with mass
} sinew_thing_state;

typedef struct {
    size_t size;
    sinew_shape shape;
    double dimensions[3]; // a sphere's radius; a capsule's radius and whole length; or a box's whole sizes
    double mass;          // with none, it keeps its velocity and no force moves it
    sinew_thing_state state;
    double salience; // how it draws attention; 1 by default, and none if negative
    // By default these are those of the surface that it meets. A negative dissipation or friction is none.
    double stiffness, dissipation, friction;
} sinew_thing_def;

// A world holds up to 257 things. Adding or removing one, or an agent that has contact, lets all friction
// take hold afresh.
SINEW_API sinew_status sinew_thing_add(sinew_world *world, const sinew_thing_def *def, sinew_thing *thing);
// Its handle is refused from then on.
SINEW_API sinew_status sinew_thing_remove(sinew_world *world, sinew_thing thing);
// It goes on from this state.
SINEW_API sinew_status sinew_thing_write(sinew_world *world, sinew_thing thing,
                                         const sinew_thing_state *state);
SINEW_API sinew_status sinew_thing_read(sinew_world *world, sinew_thing thing, sinew_thing_state *state);

// As sinew_agent_look_at, and it keeps up with the thing. Agents see things 0.1 s late, and allow for their
// velocity.
SINEW_API sinew_status sinew_agent_watch(sinew_world *world, sinew_agent agent, sinew_thing thing);
// As sinew_agent_reach, and it keeps up with the thing: with the near side of a sphere, or else with the
// centre.
SINEW_API sinew_status sinew_agent_reach_for(sinew_world *world, sinew_agent agent, const char *effector,
                                             sinew_thing thing, double seconds);
// The agent chooses among the things for itself, until it is told where to look.
SINEW_API sinew_status sinew_agent_set_attending(sinew_world *world, sinew_agent agent, int attending);
// The agent touches each sphere once, the most salient first, until it is told to reach. It needs a hand and
// contact.
SINEW_API sinew_status sinew_agent_set_touching(sinew_world *world, sinew_agent agent, int touching);

// Writes seven floats a bone: its origin x, y, z and its orientation qx, qy, qz, qw, in the world.
// `capacity` counts floats.
SINEW_API sinew_status sinew_agent_read_bones(sinew_world *world, sinew_agent agent, float *poses,
                                              size_t capacity);
// The same for each agent in turn, packed. If it is refused, nothing is written.
SINEW_API sinew_status sinew_world_read_bones(sinew_world *world, const sinew_agent *agents, size_t count,
                                              float *poses, size_t capacity);
SINEW_API sinew_status sinew_agent_read(sinew_world *world, sinew_agent agent, const char *channel,
                                        double *values, size_t capacity);
// Only "excitation", from 0 to 1, of an open-loop agent.
SINEW_API sinew_status sinew_agent_write(sinew_world *world, sinew_agent agent, const char *channel,
                                         const double *values, size_t count);

// Later releases may add kinds.
typedef enum {
    SINEW_EVENT_DIVERGED = 1,
    SINEW_EVENT_TELEPORTED,
    SINEW_EVENT_JOSTLED,
    SINEW_EVENT_EYE_CONTACT, // once for each of the two
    SINEW_EVENT_NOD,
    SINEW_EVENT_FELL,    // at SINEW_DETAIL_LEGS; it then gets up, which takes 15 to 40 s
    SINEW_EVENT_CARRIED, // its legs met ground that they cannot walk, so its level is now kinematic
    SINEW_EVENT_ROSE     // it stands again after a fall, and sets out for its root
} sinew_event_kind;

typedef struct {
    size_t size;
    sinew_event_kind kind;
    sinew_agent agent, other; // the second is zero if no other took part
    double time;
} sinew_event;

// Takes the oldest event and returns 1, or returns 0 if there is none. A world keeps at least the latest 8 an
// agent.
SINEW_API int sinew_world_poll(sinew_world *world, sinew_event *event);

// The start or the end of a time in which a part of an agent touches something. A gap under 0.1 s does not
// end it.
typedef struct {
    size_t size;
    sinew_agent agent;
    sinew_agent other; // which may be the same agent; or zero
    sinew_thing thing; // or zero. Both are zero for a floor of the body's own.
    int bone;          // of `agent`
    int effector;      // whose sphere touches, in the order of the channel "effectors"; or -1
    int ended;
    double time;
    double peak_force; // once it has ended
} sinew_contact;

// As sinew_world_poll, for the agents that have contact or SINEW_DETAIL_LEGS. A world keeps the latest 4096.
SINEW_API int sinew_world_poll_contact(sinew_world *world, sinew_contact *contact);

// Sets `size` to the bytes that the world needs, and writes them unless `data` is NULL.
SINEW_API sinew_status sinew_world_save(sinew_world *world, void *data, size_t capacity, size_t *size);
// Replaces all of the world but its threads and scenery, and the saved handles hold again. `models` has those
// that the agents use, in any order. It goes on exactly as the saved one would, but for rounding in agents on
// ODE. If it is refused, the world stays as it was.
SINEW_API sinew_status sinew_world_restore(sinew_world *world, const void *data, size_t size,
                                           const sinew_model *const *models, size_t model_count);

// A task for reinforcement learning. It steps many episodes at once, each in a world of its own.
typedef struct sinew_task sinew_task;

typedef enum {
    SINEW_TASK_REACH, // the target is a point for an effector, or a direction for a head
    SINEW_TASK_STAND, // on a ground
    SINEW_TASK_WALK   // the target is a velocity
} sinew_task_kind;

typedef struct {
    size_t size;
    sinew_task_kind kind;
    const char *body, *nets; // as in a sinew_model_def
    const char *effector;    // that reaches
    // With 0, an action is each muscle's excitation. With 1 it is a goal for the body's nervous system: a
    // hand's place from its rest and the tone; a head's yaw, pitch and roll and the tone; or a speed and a
    // heading. A NAN in the first place keeps the last goal, whose move would otherwise start afresh.
    int goals;
    double period;    // s, of a step; 0.02 by default
    double variation; // of the starts, from 0 to 1
    int threads;      // as in a sinew_world_def
} sinew_task_def;

typedef struct {
    size_t size;
    const sinew_model *model; // which ends with the task
    sinew_agent agent;        // in each episode's world
    int action_size, observation_size;
    double rest[3]; // the target that a reach would meet at rest
} sinew_task_info;

// `info` is filled in. Destroy the episodes' worlds before the task.
SINEW_API sinew_status sinew_task_create(const sinew_task_def *def, sinew_task **task, sinew_task_info *info);
SINEW_API void sinew_task_destroy(sinew_task *task);

enum { SINEW_EPISODE_STEP, SINEW_EPISODE_START, SINEW_EPISODE_WAIT };
enum { SINEW_EPISODE_FELL = 1, SINEW_EPISODE_DIVERGED };

// Each array has a row for each episode.
typedef struct {
    size_t size, count;
    sinew_world *const *worlds; // no two the same; a start replaces all that one holds
    const uint8_t *orders;      // SINEW_EPISODE_STEP, _START or _WAIT
    const uint64_t *seeds;      // which vary a start
    const double *targets;      // three each
    const float *actions;       // which are clipped to their ranges
    // The results. An observation is the coordinates (but for where a free body is on the ground), their
    // speeds, the activations, the target, the way to it, and on a ground each foot's force over the weight.
    float *observations;
    double *rewards, *errors;
    uint8_t *ends; // 0, SINEW_EPISODE_FELL or SINEW_EPISODE_DIVERGED
} sinew_episodes;

// The results are the same with any number of threads.
SINEW_API sinew_status sinew_task_step(sinew_task *task, const sinew_episodes *episodes);
// Draws an episode's bones, its muscles by their activation, and a reach's target. `pixels` has rows of red,
// green and blue bytes, from the top, and each side may be up to 4096.
SINEW_API sinew_status sinew_task_draw(sinew_task *task, sinew_world *world, const double target[3],
                                       uint8_t *pixels, int width, int height);

#ifdef __cplusplus
}
#endif
#endif
