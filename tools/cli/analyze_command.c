#include "base/file.h"
#include "body/import/load.h"
#include "tools/analysis/analysis.h"
#include "tools/cli/cli.h"
#include "tools/output/json.h"

static const double NOTABLE_CLOSING = 1e-4; // rad or m

static void analyze_motion(Scope *scope, const Arguments *arguments) {
    MotionOptions options = {.angles =
                                 1 + option_choice(arguments, "angles", WORDS("degrees", "radians"), -1),
                             .lowpass = option_number(arguments, "lowpass", 1e-3, 1e5, 0),
                             .held = option_text(arguments, "static")};
    if (options.held && options.lowpass > 0)
        fail(scope, NOWHERE,
             "--static takes each row as a pose of its own, so there is nothing to filter; drop --lowpass");
    Analysis analysis = {.title = path_stem(scope, arguments->operands[1]),
                         .folder = option_text(arguments, "output"),
                         .activation = option_number(arguments, "activation", 0, 1, -1),
                         .passive = !option_text(arguments, "no-passive"),
                         .progress = progress_create(scope, 2)};
    const Model *model = analysis.model = model_load(scope, arguments->operands[0], NOWHERE);
    const RecordedMotion *motion = &analysis.trajectory;
    analysis.trajectory = recorded_motion_read(scope, model->skeleton, arguments->operands[1], options);
    if (option_text(arguments, "loads"))
        analysis.loads = external_loads_read(scope, model->body, option_text(arguments, "loads"),
                                             motion->time[0], motion->time[motion->rows - 1]);
    analyze(scope, &analysis);
    if (analysis.largest_closing > NOTABLE_CLOSING)
        note(scope, NOWHERE, "to close the loops, coordinates were moved by up to %.2g rad or m",
             analysis.largest_closing);
    if (model->body->collider_names.count && model->body->contact == CONTACT_ALL)
        note(scope, NOWHERE,
             "the body's contact gives no force in an analysis; outside forces come from --loads alone");

    print_notes(scope);
    fprintf(stderr, "Analysed %d rows of '%s'.\n", motion->rows, model->body->name);
    if (analysis.largest_reserve > 0) {
        const Coordinate *c = skeleton_coordinate(model->skeleton, analysis.reserve_dof);
        fprintf(stderr, "Where there are muscles, the largest reserve is %.3g %s, on '%s' at %g s.\n",
                analysis.largest_reserve, c->slides ? "N" : "N·m", c->name, analysis.reserve_time);
    }
    if (model->body->ignored_count || model->body->wrap_names.count)
        fputs("'sinew info' lists what is left out or approximated in this body.\n", stderr);
    fprintf(stderr, "Results are in %s; open %s in a browser\n", analysis.folder,
            path_join(scope, analysis.folder, "index.html"));
    if (option_text(arguments, "json")) {
        cJSON *json = json_object(scope);
        cJSON_AddNumberToObject(json, "rows", motion->rows);
        json_add_figure(json, "microseconds_per_row", 1e6 * analysis.seconds_solving / motion->rows);
        puts(json_text(scope, json, true));
    }
}

const Command ANALYZE_COMMAND = {
    .name = "analyze",
    .summary = "Find lengths, moment arms, torques and activations along a motion",
    .operands = {"BODY", "MOTION"},
    .options = {{"output", "DIR", "where the tables and the page go"},
                {"static", NULL, "take each row as a held pose"},
                {"activation", "A", "give every muscle this activation, in place of static optimisation"},
                {"lowpass", "HZ", "filter the motion first"},
                {"no-passive", NULL,
                 "muscles as in OpenSim's static optimisation: rigid tendons, no passive force"},
                {"loads", "FILE", "an OpenSim ExternalLoads .xml, for ground reactions and the like"},
                {"angles", "UNIT", "degrees or radians, whatever the file says"},
                {"json", NULL, "print the CPU time that solving a row took, as JSON"}},
    .details = BODY_HELP "\nMOTION is a .mot, .sto or .csv with a time column and a column a coordinate.",
    .example = "sinew analyze arm26.osim elbow.mot -o runs/elbow --lowpass 6",
    .run = analyze_motion,
};
