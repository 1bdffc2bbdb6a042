// The fields of each part of a world's state. On loading, each part must have been made as it was then.
#pragma once

#include "base/archive.h"
#include "control/agent/agent.h"

// But for its contacts, which are its island's.
void archive_simulation(Archive *archive, Simulation *simulation);
void archive_contacts(Archive *archive, Contacts *contacts);
void archive_conditions(Archive *archive, Conditions *conditions);
// It makes the things anew, and leaves the island to the caller.
void archive_environment(Archive *archive, Environment *environment);

void archive_delay_line(Archive *archive, const char *name, DelayLine *line);
// But for its curve.
void archive_trajectory(Archive *archive, Trajectory *trajectory);
void archive_pose(Archive *archive, Pose *pose);
void archive_reflex(Archive *archive, Reflex *reflex);
void archive_forward_model(Archive *archive, ForwardModel *model);
void archive_voluntary(Archive *archive, Voluntary *voluntary, TrackStore *tracks);
void archive_eyes(Archive *archive, Eyes *eyes);
// It must stand on its own legs.
void archive_balance(Archive *archive, Agent *agent);

// It must have its level of detail. `slots` is the world's count of them.
void archive_agent(Archive *archive, Agent *agent, int slots);
