// The state of unfinished fits. Samples are not stored: the seed gives them again.
#pragma once

#include "training/fit.h"

void checkpoint_save(const Training *training, Fit *const *fits, int count);
// Takes up the folder's checkpoint if it is from this very training, and says so in a note.
void checkpoint_resume(const Training *training, Fit *const *fits, int count);
void checkpoint_remove(const Training *training);
