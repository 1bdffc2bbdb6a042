#include "body/import/load.h"
#include "tools/cli/markers_cli.h"

static void print_markers(const Kinematics *kinematics) {
    const Tracking *tracking = &kinematics->tracking;
    const MarkerErrors *errors = &kinematics->errors;
    printf("  %-24s %-16s %8s %8s %8s %6s\n", "marker", "bone", "weight", "RMS, mm", "most, mm", "gaps");
    for (int m = 0; m < tracking->match.count; m++) {
        const TrackedMarker *marker = &tracking->match.markers[m];
        printf("  %-24s %-16s %8g %8.1f %8.1f %6d\n", tracked_name(tracking, m),
               tracking->match.skeleton->body->bones[marker->marker.bone].name, marker->weight,
               1000 * errors->rms_of[m], 1000 * errors->largest_of[m], errors->gaps_of[m]);
    }
}

static void solve_kinematics(Scope *scope, const Arguments *arguments) {
    Body *body = body_load(scope, arguments->operands[0], NOWHERE);
    Solid ground = ground_create(0, NAN);
    body_check(scope, body);
    if (body_can_be_set_free(body))
        body_set_free(scope, body, &ground);
    const Skeleton *skeleton = skeleton_compile(scope, body);
    Kinematics kinematics =
        find_kinematics(arguments, skeleton, arguments->operands[1], true, progress_create(scope, 2));
    results_commit(draft_kinematics(arguments, skeleton, &kinematics));
    print_notes(scope);
    if (option_text(arguments, "json")) {
        cJSON *json = json_object(scope);
        tracking_add_json(json, &kinematics.tracking, &kinematics.errors);
        puts(json_text(scope, json, true));
    } else {
        print_markers(&kinematics);
    }
    fflush(stdout);
    print_kinematics(&kinematics);
    fprintf(stderr, "Results are in %s\n", option_text(arguments, "output"));
}

const Command IK_COMMAND = {
    .name = "ik",
    .summary = "Find the joints' angles from motion-capture markers",
    .operands = {"BODY", "MARKERS"},
    .options = {{"output", "DIR", "where motion.sto and the markers' errors go"},
                TASKS_OPTION,
                UP_OPTION,
                TIME_OPTIONS,
                {"json", NULL, "print the markers' errors as JSON"}},
    .details = BODY_HELP
    "\nMARKERS is a .trc or a .c3d file. The force plates of a .c3d become ground_reactions.mot.",
    .example = "sinew ik subject.osim walk.trc -o runs/walk --tasks ik_tasks.xml",
    .run = solve_kinematics,
};
