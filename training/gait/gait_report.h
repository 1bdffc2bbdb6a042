// The page that reports a gait's training.
#pragma once

#include "training/gait/gait_training.h"

// Writes walk.html; and report.html too, unless the folder has a manifest, whose report that is.
void gait_report_write(Scope *scope, const char *folder, const GaitProgress *progress);
