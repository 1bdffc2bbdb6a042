// What there is to read of an agent, at its root's time.
#pragma once

#include "control/agent/agent.h"

// The move of each bone from rest, in the world at the agent's scale.
void agent_pose(const Agent *agent, Rigid *moves);
void agent_read(const Agent *agent, ChannelKind kind, double *values);
// Each joint's turn from rest, and its rate.
void agent_joints(const Agent *agent, Fade *joints);
// Sets the fade, so that the joints go on as they were `before`.
void agent_fade_from(Agent *agent, const Fade *before);
