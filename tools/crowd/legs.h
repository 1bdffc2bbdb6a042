// A crowd whose people walk on their own legs wherever those can follow their tracks.
#pragma once

#include "tools/crowd/crowd.h"

// In each frame in which the person is seen. Sets them on their legs if they can be, and counts how they do.
void legs_follow(Crowd *crowd, int person);
// Adds its figures to the summary, and says them.
void legs_report(const Crowd *crowd, cJSON *summary);
