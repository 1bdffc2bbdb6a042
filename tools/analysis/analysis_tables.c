#include "tools/analysis/analysis_tables.h"

#include "body/muscle/metabolism.h"
#include "tools/output/tables.h"

#include <string.h>
#include <sys/resource.h>

// Those before INVERSE_DYNAMICS have a column a muscle, as the moment arms do.
enum {
    LENGTH,
    FIBRE_LENGTH,
    TENDON_LENGTH,
    ACTIVATION,
    FORCE,
    METABOLIC_POWER,
    INVERSE_DYNAMICS,
    RESERVE,
    REACTIONS,
    RESIDUALS,
    FIRST_MOMENT_ARM
};

struct AnalysisTables {
    Scope *scope;
    const Statics *statics;
    JointLoads *joints;
    ReactionAxes axes;
    TableWriter **writers; // [count]; NULL for residuals without a free root
    int count;
    double *row;
    double *coupling; // [dof_count]
};

static void open_joint_tables(AnalysisTables *tables, Results *results) {
    static const char *const PARTS[] = {"fx", "fy", "fz", "mx", "my", "mz"};
    const JointLoads *joints = tables->joints;
    const char **names = NEW(tables->scope, const char *, 6 * joints->count);
    for (int i = 0; i < 6 * joints->count; i++)
        names[i] = scope_format(tables->scope, "%s_%s",
                                tables->statics->pose->skeleton->body->bones[joints->bones[i / 6]].name,
                                PARTS[i % 6]);
    tables->writers[REACTIONS] = table_open(results, "joint_reactions.sto", names, 6 * joints->count);
    tables->writers[REACTIONS]->figures = 7;
    if (joints->root != GROUND)
        tables->writers[RESIDUALS] = table_open(results, "residuals.sto", PARTS, 6);
}

AnalysisTables *analysis_tables_open(Results *results, JointLoads *joints, ReactionAxes axes) {
    static const char *const NAMES[] = {"length.sto",           "fibre_length.sto", "tendon_length.sto",
                                        "activation.sto",       "force.sto",        "metabolic_power.sto",
                                        "inverse_dynamics.sto", "reserve.sto"};
    Scope *scope = results->scope;
    const Skeleton *skeleton = joints->statics->pose->skeleton;
    const Names *muscles = &skeleton->body->muscle_names;
    struct rlimit files; // there is a table for each coordinate
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    int count = FIRST_MOMENT_ARM + skeleton->dof_count;
    AnalysisTables *tables = NEW(scope, AnalysisTables, 1);
    *tables = (AnalysisTables){scope,
                               joints->statics,
                               joints,
                               axes,
                               NEW(scope, TableWriter *, count),
                               count,
                               NEW(scope, double, muscles->count + 6 * joints->count + 6),
                               NEW(scope, double, skeleton->dof_count)};
    const char **torques = NEW(scope, const char *, skeleton->dof_count);
    Names taken = {0};
    for (int d = 0; d < skeleton->dof_count; d++) {
        const Coordinate *c = skeleton_coordinate(skeleton, d);
        char *name = scope_format(scope, "moment_arm_%s.sto", c->name);
        for (char *slash; (slash = strchr(name, '/'));)
            *slash = '_';
        names_add(scope, &taken, name, "table", c->place);
        torques[d] = scope_format(scope, "%s_%s", c->name, c->slides ? "force" : "moment");
        tables->writers[FIRST_MOMENT_ARM + d] = table_open(results, name, muscles->names, muscles->count);
        tables->writers[FIRST_MOMENT_ARM + d]->figures = 7;
    }
    for (int t = 0; t < COUNT(NAMES); t++)
        tables->writers[t] = t < INVERSE_DYNAMICS
                                 ? table_open(results, NAMES[t], muscles->names, muscles->count)
                                 : table_open(results, NAMES[t], torques, skeleton->dof_count);
    tables->writers[METABOLIC_POWER]->figures = 5;
    open_joint_tables(tables, results);
    return tables;
}

// As in the optimisation, the excitation is the activation, and the fibres take all of the path's speed.
static double metabolic_power(const Statics *statics, int m) {
    const HillState *state = &statics->states[m];
    double activation = statics->activations[m];
    return metabolic_rate(&statics->musculature->hills[m],
                          (FibreState){activation, activation, state->fibre_length,
                                       statics->speeds[m] * state->span / state->fibre_length});
}

static double muscle_value(const Statics *statics, int table, int m) {
    const HillState *state = &statics->states[m];
    switch (table) {
    case LENGTH:
        return statics->lengths[m];
    case FIBRE_LENGTH:
        return state->fibre_length;
    case TENDON_LENGTH:
        return statics->lengths[m] - state->span;
    case ACTIVATION:
        return statics->activations[m];
    case FORCE:
        return state->force;
    case METABOLIC_POWER:
        return metabolic_power(statics, m);
    default:
        return statics_arm(statics, m, table - FIRST_MOMENT_ARM);
    }
}

// As in OpenSim, the other coordinates of a loop follow this one by the least that keeps the loop closed.
static void find_coupled_arms(AnalysisTables *tables, int dof) {
    const Musculature *musculature = tables->statics->musculature;
    double *coupling = tables->coupling;
    for (int d = 0; d < musculature->skeleton->dof_count; d++)
        coupling[d] = d == dof;
    loops_project(tables->joints->loops, coupling);
    for (int m = 0; m < musculature->muscle_count; m++) {
        tables->row[m] = 0;
        for (int k = musculature->arm_start[m]; k < musculature->arm_start[m + 1] && coupling[dof] > 1e-9;
             k++)
            tables->row[m] += tables->statics->arms[k] * coupling[musculature->arm_dof[k]] / coupling[dof];
    }
}

static const double *find_row(AnalysisTables *tables, int table) {
    const Statics *statics = tables->statics;
    JointLoads *joints = tables->joints;
    if (table == INVERSE_DYNAMICS || table == RESERVE)
        return table == RESERVE ? statics->reserves : statics->needed;
    if (table == REACTIONS)
        for (int j = 0; j < joints->count; j++)
            joint_reaction(joints, joints->bones[j], tables->axes, &tables->row[6 * j]);
    else if (table == RESIDUALS)
        joint_loads_residual(joints, tables->row);
    else if (joints->loops && table >= FIRST_MOMENT_ARM)
        find_coupled_arms(tables, table - FIRST_MOMENT_ARM);
    else
        for (int m = 0; m < statics->musculature->muscle_count; m++)
            tables->row[m] = muscle_value(statics, table, m);
    return tables->row;
}

double analysis_tables_write(AnalysisTables *tables, double time) {
    double power = 0;
    for (int t = 0; t < tables->count; t++) {
        if (tables->writers[t])
            table_write(tables->scope, tables->writers[t], time, find_row(tables, t));
        for (int m = 0; t == METABOLIC_POWER && m < tables->statics->musculature->muscle_count; m++)
            power += tables->row[m];
    }
    return power;
}

void analysis_tables_finish(AnalysisTables *tables) {
    for (int t = 0; t < tables->count; t++)
        if (tables->writers[t])
            table_finish(tables->scope, tables->writers[t]);
}
