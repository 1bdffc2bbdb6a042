#include "tools/analysis/analysis.h"

#include "base/clock.h"
#include "tools/analysis/analysis_tables.h"
#include "tools/scene/scene.h"
#include "tools/subject/segments.h"

#include <string.h>

// A reserve of this share of a coordinate's strength costs as much as a fully active muscle.
static const double RESERVE_SHARE = 0.002;
// OpenSim has no such reserves, so as it would do it they are used only where there is no other answer.
static const double LAST_RESORT_SHARE = 2e-5;

typedef struct {
    Scope *scope;
    Statics *statics;
    LoopSolver *loops; // NULL without loops
    double *unclosed;  // [dof_count]
    float *activations, *forces;
    Scene *scene;
} Writer;

static void draw_row(const Writer *writer, double time) {
    const Statics *statics = writer->statics;
    int muscles = statics->musculature->muscle_count;
    for (int m = 0; m < muscles; m++) {
        writer->activations[m] = (float)statics->activations[m];
        writer->forces[m] = (float)statics->states[m].force;
    }
    scene_add(writer->scene, &(Moment){.time = time,
                                       .pose = statics->pose,
                                       .activation = writer->activations,
                                       .force = writer->forces,
                                       .torques = statics->needed});
}

static void price_reserves(Statics *statics) {
    double share = statics->passive ? RESERVE_SHARE : LAST_RESORT_SHARE;
    for (int d = 0; d < statics->musculature->skeleton->dof_count; d++)
        statics->weights[d] = statics->strengths[d] > 1e-6 ? 1 / (share * (statics->strengths[d] + 0.5)) : 0;
}

// A root that slides freely is held up by nothing but the loads.
static void weigh_support(Analysis *analysis, const Statics *statics) {
    const Skeleton *skeleton = analysis->model->skeleton;
    for (int d = 0; d < skeleton->dof_count; d++)
        if (skeleton_coordinate(skeleton, d)->slides && statics->weights[d] == 0 &&
            fabs(statics->needed[d]) > analysis->largest_support) {
            analysis->largest_support = fabs(statics->needed[d]);
            analysis->support_dof = d;
        }
}

static void close_loops(Analysis *analysis, const Writer *writer, Motion motion, double time) {
    int dofs = analysis->model->skeleton->dof_count;
    memcpy(writer->unclosed, motion.q, sizeof(double) * (size_t)dofs);
    if (!(loops_close(writer->loops, motion.q, NULL) < LOOP_CLOSED))
        fail(writer->scope, NOWHERE,
             "at %g s the motion leaves the loop '%s' too far open to close; give all of its coordinates",
             time, loop_widest(writer->loops->pose)->name);
    loops_project(writer->loops, motion.speed);
    for (int d = 0; d < dofs; d++)
        analysis->largest_closing = fmax(analysis->largest_closing, fabs(motion.q[d] - writer->unclosed[d]));
}

static void solve_row(Analysis *analysis, const Writer *writer, int row) {
    Statics *statics = writer->statics;
    const Skeleton *skeleton = analysis->model->skeleton;
    Motion motion = recorded_motion_row(&analysis->trajectory, row);
    double time = analysis->trajectory.time[row];
    if (writer->loops)
        close_loops(analysis, writer, motion, time);
    if (analysis->loads) {
        pose_set(statics->pose, motion.q, NULL);
        loads_clear(statics->external, skeleton);
        external_loads_apply(analysis->loads, statics->pose, time, statics->external->wrenches);
    }
    statics_pose(statics, motion.q, motion.speed, motion.acceleration);
    weigh_support(analysis, statics);
    if (analysis->activation >= 0) {
        for (int m = 0; m < statics->musculature->muscle_count; m++)
            statics->activations[m] = analysis->activation;
        statics_evaluate(statics);
        if (writer->loops)
            loops_project(writer->loops, statics->reserves);
        return;
    }
    statics_solve(statics, NULL, 0);
    for (int d = 0; d < skeleton->dof_count; d++)
        if (statics->weights[d] > 0 && fabs(statics->reserves[d]) > analysis->largest_reserve) {
            analysis->largest_reserve = fabs(statics->reserves[d]);
            analysis->reserve_time = time;
            analysis->reserve_dof = d;
        }
}

// Without ground forces, what the feet should bear is borne by the root, and the legs swing in the air.
static const char *carrying_words(Scope *scope, const Analysis *analysis) {
    const Skeleton *skeleton = analysis->model->skeleton;
    Build build = build_find(scope, skeleton);
    bool unheld = analysis->largest_support > 1e-6;
    if (analysis->loads || !(unheld || build_is_whole(&build)))
        return NULL;
    int root = build_bone(&build, SEGMENT_PELVIS, 0);
    for (int m = 0; m < skeleton->mobility_count && unheld; m++)
        root = skeleton->mobilities[m].dof == analysis->support_dof ? skeleton->mobilities[m].bone : root;
    return scope_format(scope,
                        "ground forces were given, so '%s' is being carried%s. Torques and activations are "
                        "those of a body that hangs there, and are wrong for legs that stand; add --loads",
                        skeleton->body->bones[max_int(root, 1)].name,
                        unheld ? scope_format(scope, ", by up to %.0f N on '%s'", analysis->largest_support,
                                              skeleton_coordinate(skeleton, analysis->support_dof)->name)
                               : "");
}

static void tell(Scope *scope, const Analysis *analysis, cJSON *story) {
    const char *carrying = carrying_words(scope, analysis);
    story_set_sentence(
        story,
        scope_format(scope, "The body '%s' follows a recorded motion; %s.", analysis->model->body->name,
                     analysis->activation >= 0
                         ? scope_format(scope, "every muscle's activation is set to %g", analysis->activation)
                         : "static optimisation shares each joint's moment among its muscles"));
    if (carrying) {
        note(scope, NOWHERE, "warning: no %s", carrying);
        story_add_caveat(story, scope_format(scope, "No %s.", carrying));
    }
    if (analysis->residuals.peak_load > 0 && !residuals_pass(&analysis->residuals))
        story_add_caveat(
            story,
            scope_format(scope,
                         "The motion and the loads disagree: the root needs up to %.0f N and %.0f N·m more, "
                         "which exceeds the usual limits.",
                         analysis->residuals.peak_force, analysis->residuals.peak_moment));
}

static const double UNSUPPORTED = 0.4; // of the weight, as a residual force

// Runs of rows in which the measured loads carry the body.
typedef struct {
    int length, longest, longest_end;
} Support;

static void follow_support(Support *support, const Body *body, const Residuals *residuals) {
    support->length =
        residuals->last_force < UNSUPPORTED * STANDARD_GRAVITY * body_mass(body) ? support->length + 1 : 0;
    if (support->length > support->longest)
        *support = (Support){support->length, support->length, residuals->rows - 1};
}

static void note_support(Scope *scope, const Analysis *analysis, Support support, cJSON *story) {
    const double *time = analysis->trajectory.time;
    if (analysis->residuals.peak_load == 0 || support.longest == analysis->residuals.rows)
        return;
    const char *text = scope_format(scope,
                                    "the loads miss over %.0f%% of the body's weight at times, as when a "
                                    "foot is off the plates, and the results there are wrong",
                                    100 * UNSUPPORTED);
    if (support.longest > 1)
        text = scope_format(scope, "%s. The longest span without that is --from %.4g --until %.4g", text,
                            time[support.longest_end - support.longest + 1], time[support.longest_end]);
    note(scope, NOWHERE, "warning: %s", text);
    story_add_caveat(story, scope_format(scope, "Note that %s.", text));
}

void analyze(Scope *scope, Analysis *analysis) {
    Support support = {0};
    int rows = analysis->trajectory.rows, muscles = analysis->model->musculature->muscle_count;
    Results *results = results_open(scope, analysis->folder, RESULTS_ANALYSIS);
    Writer writer = {.scope = scope,

                     .statics = statics_create(scope, analysis->model->musculature, 0),
                     .loops = loop_solver_create(scope, analysis->model->skeleton),
                     .unclosed = NEW(scope, double, analysis->model->skeleton->dof_count),
                     .activations = NEW(scope, float, muscles),
                     .forces = NEW(scope, float, muscles),
                     .scene = scene_create(scope, analysis->model, analysis->title, rows, NULL, 0)};
    writer.statics->passive = analysis->passive;
    statics_use_controls(scope, writer.statics);
    price_reserves(writer.statics);
    JointLoads *joints = joint_loads_create(scope, writer.statics, writer.loops);
    AnalysisTables *tables = analysis_tables_open(results, joints, analysis->axes);
    for (int row = 0; row < rows; row++) {
        double start = thread_clock();
        solve_row(analysis, &writer, row);
        analysis->seconds_solving += thread_clock() - start;
        joint_loads_find(joints);
        analysis->metabolic_power += analysis_tables_write(tables, analysis->trajectory.time[row]) / rows;
        draw_row(&writer, analysis->trajectory.time[row]);
        follow_support(&support, analysis->model->body, &joints->residuals);
        analysis->progress->report(analysis->progress->context, "analysing", (row + 1.0) / rows);
    }
    analysis->residuals = joints->residuals;
    tell(scope, analysis, writer.scene->story);
    note_support(scope, analysis, support, writer.scene->story);
    scene_write_page(writer.scene, results_add(results, "index.html")->stream);
    analysis_tables_finish(tables);
    results_commit(results);
}
