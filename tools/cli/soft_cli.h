// What the commands do with a soft body.
#pragma once

#include "body/import/soft_reader.h"
#include "tools/cli/cli.h"
#include "tools/tank/tank_scenario.h"

// `root` is the scenario's.
void run_swimmers(const Arguments *arguments, const char *path, const Yml *root);
void describe_soft_body(const Arguments *arguments);
void bench_soft_body(const Arguments *arguments);
void evaluate_swimming(const Arguments *arguments);
// Fails if one of these options was given.
void refuse_for_soft_body(const Arguments *arguments, const char *const *options);
