// Gives bodies to the people of a file's tracks.
#pragma once

#include "base/progress.h"
#include "tools/crowd/crowd.h"
#include "tools/crowd/tracks.h"

void play_tracks(Crowd *crowd, Tracks *tracks, const Progress *progress);
