#include "base/text.h"
#include "body/import/load.h"
#include "body/muscle/metabolism.h"
#include "tools/analysis/analysis.h"
#include "tools/cli/markers_cli.h"

static const double NOTABLE_CLOSING = 1e-4; // rad or m
static const double USUAL_LOWPASS =
    6; // Hz, for markers; without a filter their noise swamps the accelerations

static MotionOptions read_motion_options(const Arguments *arguments) {
    MotionOptions options = {.angles =
                                 1 + option_choice(arguments, "angles", WORDS("degrees", "radians"), -1),
                             .lowpass = option_number(arguments, "lowpass", 1e-3, 1e5, 0),
                             .held = option_text(arguments, "static")};
    if (options.held && options.lowpass > 0)
        fail(arguments->scope, NOWHERE,
             "--static takes each row as a pose of its own, so there is nothing to filter; drop --lowpass");
    if (option_text(arguments, "tasks") && !is_trial(arguments->operands[1]))
        fail(arguments->scope, NOWHERE,
             "--tasks is for markers, in a .trc or a .c3d file; drop it for a motion");
    return options;
}

// A body that is held at the pelvis is set free for markers, and for a table that moves its pelvis.
static const Model *load_for(Scope *scope, const char *name, const Table *table) {
    Body *body = body_load(scope, name, NOWHERE);
    Solid ground = ground_create(0, NAN);
    body_check(scope, body);
    if (body_can_be_set_free(body) &&
        (!table || table_names(table, scope_format(scope, "%s_ty", body->bones[body_foot_root(body)].name),
                               WORDS("value"))))
        body_set_free(scope, body, &ground);
    return model_compile(scope, body);
}

static RecordedMotion follow_markers(const Arguments *arguments, const Skeleton *skeleton,
                                     const Tracking *tracking, MotionOptions options) {
    const Trial *trial = &tracking->trial;
    double span = trial->times[trial->frame_count - 1] - trial->times[0];
    if (!options.held && options.lowpass == 0 && trial->frame_count - 1 > 2 * USUAL_LOWPASS * span) {
        options.lowpass = USUAL_LOWPASS;
        note(arguments->scope, NOWHERE, "the motion is filtered at %g Hz; --lowpass sets another frequency",
             USUAL_LOWPASS);
    }
    return recorded_motion_through(arguments->scope, skeleton, trial->times, tracking->q, trial->frame_count,
                                   tracking->match.skeleton->dof_count, options, trial->path);
}

static const ExternalLoads *read_plates(const Arguments *arguments, const char *path,
                                        const Analysis *analysis) {
    Scope *scope = arguments->scope;
    const C3d *c3d = c3d_read(scope, path, NOWHERE);
    if (c3d_length_unit(c3d) == 0)
        fail(scope, IN_FILE(path),
             "POINT:UNITS states no known unit for the plates' corners; export it again");
    ForcePlates plates = force_plates_read(scope, c3d, c3d_length_unit(c3d));
    if (!plates.count)
        fail(scope, IN_FILE(path), "the file has no force plates; give an ExternalLoads .xml");
    const RecordedMotion *motion = &analysis->trajectory;
    const FootLoads *loads = foot_loads_find(
        scope, &plates, read_up(arguments, force_plates_up(c3d)),
        (PoseSeries){analysis->model->skeleton, motion->time, motion->values.q, motion->rows, motion->dofs});
    return external_loads_on_feet(scope, &loads->table, loads->bones);
}

static const ExternalLoads *read_loads(const Arguments *arguments, const Analysis *analysis,
                                       const Kinematics *kinematics) {
    Scope *scope = arguments->scope;
    const char *path = option_text(arguments, "loads");
    if (!path)
        return kinematics->plates
                   ? external_loads_on_feet(scope, &kinematics->plates->table, kinematics->plates->bones)
                   : NULL;
    if (text_ends(path, ".c3d"))
        return read_plates(arguments, path, analysis);
    const RecordedMotion *motion = &analysis->trajectory;
    ExternalLoads *loads = external_loads_read(scope, analysis->model->body, path, motion->time[0],
                                               motion->time[motion->rows - 1]);
    Vec3 up = read_up(arguments, kinematics->tracking.trial.up);
    if (up.y < 0.5 && external_loads_turn_upright(loads, up))
        note(scope, IN_FILE(path),
             "the forces point along the lab's upward axis, so they are turned as its markers are");
    return loads;
}

static void print_residuals(const Residuals *r) {
    fprintf(stderr,
            "The root's residual force peaks at %.3g N (%.3g RMS), and the moment at %.3g N·m (%.3g RMS). "
            "The usual limits are "
            "%.3g N and %.3g N·m: %s.\n",
            r->peak_force, sqrt(r->force_squares / r->rows), r->peak_moment,
            sqrt(r->moment_squares / r->rows), residual_force_limit(r), residual_moment_limit(r),
            residuals_pass(r) ? "both are kept" : "they are exceeded");
}

static void print_analysis(Scope *scope, const Analysis *analysis) {
    const Body *body = analysis->model->body;
    fprintf(stderr, "Analysed %d rows of '%s'.\n", analysis->trajectory.rows, body->name);
    if (analysis->largest_reserve > 0) {
        const Coordinate *c = skeleton_coordinate(analysis->model->skeleton, analysis->reserve_dof);
        fprintf(stderr, "Where there are muscles, the largest reserve is %.3g %s, on '%s' at %g s.\n",
                analysis->largest_reserve, c->slides ? "N" : "N·m", c->name, analysis->reserve_time);
    }
    if (analysis->residuals.peak_load > 0)
        print_residuals(&analysis->residuals);
    if (body->muscle_names.count)
        fprintf(stderr, "The muscles use %.3g W on average, beside a basal %.3g W.\n",
                analysis->metabolic_power, BASAL_METABOLIC_RATE * body_mass(body));
    if (body->ignored_count || body->wrap_names.count)
        fputs("'sinew info' lists what is left out or approximated in this body.\n", stderr);
    fprintf(stderr, "Results are in %s; open %s in a browser\n", analysis->folder,
            path_join(scope, analysis->folder, "index.html"));
}

static void print_json(Scope *scope, const Analysis *analysis, const Kinematics *kinematics) {
    const Residuals *r = &analysis->residuals;
    cJSON *json = json_object(scope);
    cJSON_AddNumberToObject(json, "rows", analysis->trajectory.rows);
    json_add_figure(json, "microseconds_per_row",
                    1e6 * analysis->seconds_solving / analysis->trajectory.rows);
    json_add_figure(json, "metabolic_power", analysis->metabolic_power);
    json_add_figure(json, "basal_power", BASAL_METABOLIC_RATE * body_mass(analysis->model->body));
    if (r->peak_load > 0) {
        cJSON *residuals = cJSON_AddObjectToObject(json, "residuals");
        json_add_figure(residuals, "peak_force", r->peak_force);
        json_add_figure(residuals, "rms_force", sqrt(r->force_squares / r->rows));
        json_add_figure(residuals, "force_limit", residual_force_limit(r));
        json_add_figure(residuals, "peak_moment", r->peak_moment);
        json_add_figure(residuals, "rms_moment", sqrt(r->moment_squares / r->rows));
        json_add_figure(residuals, "moment_limit", residual_moment_limit(r));
        cJSON_AddBoolToObject(residuals, "within_limits", residuals_pass(r));
    }
    if (kinematics->tracking.q)
        tracking_add_json(json, &kinematics->tracking, &kinematics->errors);
    puts(json_text(scope, json, true));
}

static void analyze_motion(Scope *scope, const Arguments *arguments) {
    const char *path = arguments->operands[1];
    MotionOptions options = read_motion_options(arguments);
    Analysis analysis = {
        .title = path_stem(scope, path),
        .folder = option_text(arguments, "output"),
        .activation = option_number(arguments, "activation", 0, 1, -1),
        .passive = !option_text(arguments, "no-passive"),
        .axes = option_choice(arguments, "reaction-axes", WORDS("bone", "parent", "ground"), AXES_BONE),
        .progress = progress_create(scope, 2)};
    Table *table = is_trial(path) ? NULL : table_read(scope, path, NOWHERE);
    const Model *model = analysis.model = load_for(scope, arguments->operands[0], table);
    Kinematics kinematics =
        table ? (Kinematics){0} : find_kinematics(arguments, model->skeleton, path, false, analysis.progress);
    analysis.trajectory = table ? recorded_motion_of(scope, model->skeleton, table, options)
                                : follow_markers(arguments, model->skeleton, &kinematics.tracking, options);
    double from = -INFINITY, until = INFINITY;
    read_time_range(arguments, &from, &until);
    analysis.trajectory = recorded_motion_between(scope, analysis.trajectory, from, until, path);
    analysis.loads = read_loads(arguments, &analysis, &kinematics);
    Results *drafts = table ? NULL : draft_kinematics(arguments, model->skeleton, &kinematics);
    analyze(scope, &analysis);
    if (drafts)
        results_commit(drafts);
    if (analysis.largest_closing > NOTABLE_CLOSING)
        note(scope, NOWHERE, "to close the loops, coordinates were moved by up to %.2g rad or m",
             analysis.largest_closing);
    if (model->body->collider_names.count && model->body->contact == CONTACT_ALL)
        note(scope, NOWHERE,
             "the body's contact gives no force in an analysis; outside forces come from --loads alone");

    print_notes(scope);
    if (drafts)
        print_kinematics(&kinematics);
    print_analysis(scope, &analysis);
    if (option_text(arguments, "json"))
        print_json(scope, &analysis, &kinematics);
}

const Command ANALYZE_COMMAND = {
    .name = "analyze",
    .summary = "Find torques, activations, joint loads and energy along a motion",
    .operands = {"BODY", "MOTION"},
    .options = {{"output", "DIR", "where the tables and the page go"},
                {"static", NULL, "take each row as a held pose"},
                {"activation", "A", "give every muscle this activation, in place of static optimisation"},
                {"lowpass", "HZ", "filter the motion first (default for markers: 6)"},
                {"no-passive", NULL,
                 "muscles as in OpenSim's static optimisation: rigid tendons, no passive force"},
                {"loads", "FILE", "an OpenSim ExternalLoads .xml, or a .c3d with force plates"},
                {"angles", "UNIT", "degrees or radians, whatever the file says"},
                {"reaction-axes", "A", "those of the joint reactions: bone (default), parent or ground"},
                TASKS_OPTION,
                UP_OPTION,
                TIME_OPTIONS,
                {"json", NULL, "print the residuals, the energy and the CPU time of a row as JSON"}},
    .details =
        BODY_HELP "\nMOTION is a .mot, .sto or .csv with a time column and a column a coordinate."
                  "\nIt may also be markers, in a .trc or a .c3d file, which go through 'sinew ik' first.",
    .example = "sinew analyze arm26.osim elbow.mot -o runs/elbow --lowpass 6",
    .run = analyze_motion,
};
