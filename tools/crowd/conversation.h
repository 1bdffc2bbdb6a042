// A scenario of several autonomous agents, who take turns to speak.
#pragma once

#include "base/progress.h"

// Whether the scenario has `agents`.
bool is_conversation(Scope *scope, const char *scenario);
void conversation_run(Scope *scope, const char *scenario, const char *folder, const Progress *progress);
