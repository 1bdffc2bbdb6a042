// Drafts, and folders that stay empty, vanish with their scope or with the signal that ends the program.
#pragma once

#include "base/scope.h"

// Removes the path when the scope ends, if it is then a file or an empty folder. For the main thread only.
void litter_add(Scope *scope, const char *path);
// Has Ctrl-C, SIGTERM and SIGHUP remove the litter before they end the program.
void litter_catch_signals(void);
// While `held`, those signals wait.
void litter_hold_signals(bool held);
