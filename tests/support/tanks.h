// Scenarios of soft bodies.
#pragma once

#include "tests/support/support.h"
#include "tools/tank/tank_run.h"

// At its first row. The text follows the line of the format.
TankRun *start_tank(const char *format, ...) PRINTF_LIKE(1);
void play_tank_until(TankRun *run, double time);
// A file's text, with the first of some part replaced.
const char *changed_text(const char *path, const char *part, const char *replacement);
