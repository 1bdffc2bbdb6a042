// What the commands that read markers share.
#pragma once

#include "tools/analysis/foot_loads.h"
#include "tools/analysis/marker_report.h"
#include "tools/cli/cli.h"

#define UP_OPTION                                                                                            \
    { "up", "AXIS", "the markers' upward axis: x, y, z, -x, -y or -z" }
#define TASKS_OPTION                                                                                         \
    { "tasks", "XML", "OpenSim's task set for inverse kinematics, or its set-up file" }
#define TIME_OPTIONS                                                                                         \
    {"from", "S", "leave out what comes before this time"}, {                                                \
        "until", "S", "the same after it"                                                                    \
    }

// From --up, or `otherwise`.
Vec3 read_up(const Arguments *arguments, Vec3 otherwise);
// Narrows a time range by --from and --until.
void read_time_range(const Arguments *arguments, double *from, double *until);

typedef struct {
    Tracking tracking;
    MarkerErrors errors;
    const FootLoads *plates; // NULL unless the file has force plates that could be used
} Kinematics;

// With the options --tasks and --up. --from and --until count only if it `crops`.
Kinematics find_kinematics(const Arguments *arguments, const Skeleton *skeleton, const char *markers,
                           bool crops, const Progress *progress);
// Drafts the files, for the caller to commit.
Results *draft_kinematics(const Arguments *arguments, const Skeleton *skeleton, const Kinematics *kinematics);
void print_kinematics(const Kinematics *kinematics);
