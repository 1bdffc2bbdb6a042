// A run's tables. With several agents, each column's name starts with its agent's, as in "first.head.x".
#pragma once

#include "tools/output/tables.h"
#include "tools/run/run.h"

typedef struct RunTables RunTables;

RunTables *run_tables_open(const Run *run, Results *results);
void run_tables_add_row(RunTables *tables);
void run_tables_finish(RunTables *tables);
