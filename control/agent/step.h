// How an agent moves on. A frame of any length moves its root, and the muscles then follow in whole steps.
#pragma once

#include "control/agent/agent.h"

// Takes up a root that was given for a host's step of this length. It looks at nobody else.
void agent_schedule(Agent *agent, double seconds);
Presence agent_presence(const Agent *agent);
// Moves all but the muscles on to `end`. `slot` is its place among the neighbours.
void agent_begin_frame(Agent *agent, int slot, double end);
// Brings the muscles of an agent that is not in the island up to its root's time.
void agent_step_muscles(Agent *agent);
// The same for up to LANES agents whose levels have one bundle plan.
void agents_step_bundled(Agent *const *agents, int count);
// The parts of one step before and after the physics. `moved` is whether the trunk's motion must be found
// again.
void agent_begin_step(Agent *agent, bool moved);
void agent_end_step(Agent *agent);
// What the social rules would have it look at.
GazeTarget agent_social_target(const Agent *agent);

// Whether a step from `time` ends by `end`, but for rounding.
static inline bool step_is_due(double time, double timestep, double end) {
    return time + 0.999 * timestep < end;
}

// As agent_senses, with the trunk's motion as it was last found.
static inline Senses senses_of(const Agent *agent) {
    const Afference *felt = agent->voluntary ? delay_line_output(&agent->afference) : NULL;
    return (Senses){agent_time(agent),
                    agent_felt_root(agent),
                    agent->balance ? &agent->balance->trunk : &agent->trunk,
                    felt,
                    felt && agent->eyes ? felt->eyes : agent->character->eyes,
                    agent->around->environment,
                    agent->scale};
}
