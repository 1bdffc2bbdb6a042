// The report's maps of the workspace.
#pragma once

#include "training/session/report.h"

void write_workspace(Scope *scope, FILE *out, const Report *report);
