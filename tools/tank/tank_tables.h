// The tables of a run of soft bodies.
#pragma once

#include "tools/output/tables.h"
#include "tools/tank/tank_run.h"

// Tables that have columns for each swimmer are written for no more than these.
enum { MOST_WITH_MOTION = 8, MOST_WITH_EFFECTORS = 100, MOST_WITH_BONES = 100 };

typedef struct TankTables TankTables;

TankTables *tank_tables_open(const TankRun *run, Results *results);
void tank_tables_add_row(TankTables *tables);
void tank_tables_finish(TankTables *tables);
