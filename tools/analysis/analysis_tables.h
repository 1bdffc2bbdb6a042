// The tables of an analysis, written a row at a time.
#pragma once

#include "storage/results.h"
#include "tools/analysis/joint_loads.h"

typedef struct AnalysisTables AnalysisTables;

AnalysisTables *analysis_tables_open(Results *results, JointLoads *joints, ReactionAxes axes);
// From the statics and the joints' loads as they stand. Returns the muscles' metabolic power, in W.
double analysis_tables_write(AnalysisTables *tables, double time);
void analysis_tables_finish(AnalysisTables *tables);
