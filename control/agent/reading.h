// What there is to read of an agent, at its root's time.
#pragma once

#include "control/agent/agent.h"

// The move of each bone from rest, in the world at the agent's scale.
void agent_pose(const Agent *agent, Rigid *moves);
void agent_read(const Agent *agent, ChannelKind kind, double *values);

// A pose now, and a moment later.
typedef struct {
    Rigid bases[2]; // the move of the ground that would hold the pelvis
    Quat joints[2][MOST_BONES + 1];
} Glimpse;

void agent_glimpse(const Agent *agent, Glimpse *glimpse);
// Sets the fade, so that the body goes on as it was `before`.
void agent_fade_from(Agent *agent, const Glimpse *before);
