// One of a world's agents: a root, a gait, a mind and a head's bearing, and muscles for some of the body.
// A member's step touches nothing but that member.
#pragma once

#include "control/behaviour/social.h"
#include "control/world/cast.h"

enum { MOST_NEWS = 6 };

typedef struct {
    sinew_event_kind kind;
    uint64_t other;
} News;

// By what rotation a joint differed at a change of detail, and how fast that changed.
typedef struct {
    Vec3 turn, rate;
} Fade;

// What a world lends to its members.
typedef struct {
    double time, timestep; // the second is 0 for the default
    Surroundings around;
} Setting;

typedef struct {
    const Cast *cast;
    uint64_t id;
    int32_t detail, engine, flags, speaking;
    Root root;
    Gait gait;
    Mind mind;
    Bearing bearing;
    double tone, stiff_until;
    double owed;      // time that its muscles have still to step through
    double fade_left; // seconds of it, after a change of detail
    Fade *fade;       // [bone_count]
    Scope *scope;     // of what follows, all of which is NULL without muscles
    Agent *agent;
    Eyes *eyes; // also NULL with no head
    News news[MOST_NEWS];
    int news_count;
    bool teleported; // since its last step
} Member;

// NULL if memory has run out. It has no muscles yet.
Member *member_create(const Cast *cast, uint64_t id, const sinew_root *root, uint64_t seed, double time);
void member_destroy(Member *member);
// Makes muscles for a level in `scope`, which the member then owns, or none if that is NULL. If it fails, the
// member is as it was. `inverse` is as in AgentSettings.
void member_embody(Member *member, Scope *scope, sinew_detail detail, const Setting *setting,
                   Inverse *inverse);
// Takes up a root that was given for a step of this length. It looks at nobody else.
void member_schedule(Member *member, double frame);
// Goes on from the setting's time. `slot` is its place among the neighbours.
void member_step(Member *member, const Setting *setting, int slot, double seconds);

void member_look_at(Member *member, const Setting *setting, Vec3 point);
void member_jostle(Member *member, uint64_t by, double time);
void member_tell(Member *member, sinew_event_kind kind, uint64_t other);
Presence member_presence(const Member *member);
Vec3 member_target(const Member *member, const Setting *setting, Vec3 *velocity);

// Moves the muscles on, to `end`. The root and the gait are there already.
void member_work(Member *member, const Setting *setting, double end, double seconds);
// Starts fresh muscles in the planned posture.
void member_settle(Member *member, const Setting *setting);

// The move of each bone from rest, in the world.
void member_pose(const Member *member, double time, Rigid *moves);
// Each joint's turn from rest, and its rate.
void member_joints(const Member *member, double time, Fade *joints);
// Sets the fade, so that the joints go on as they were `before`.
void member_fade_from(Member *member, double time, const Fade *before);
void member_read(const Member *member, const Setting *setting, ChannelKind kind, double *values);

static inline const Level *member_level(const Member *member) {
    return &member->cast->levels[member->detail];
}
static inline TrunkMotion member_carriage(const Member *member, double later) {
    return gait_trunk_motion(&member->gait, &member->cast->figure.build, &member->root, later);
}
static inline bool member_walks(const Member *member) {
    return member->cast->figure.has_legs && member->detail != SINEW_DETAIL_FULL;
}
