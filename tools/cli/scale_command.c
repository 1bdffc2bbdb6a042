#include "base/file.h"
#include "base/text.h"
#include "body/import/load.h"
#include "tools/cli/markers_cli.h"
#include "tools/export/export.h"
#include "tools/output/json.h"
#include "tools/subject/subject.h"

static Person read_person(const Arguments *arguments, const char *height, const char *mass) {
    double metres;
    const char *text = option_text(arguments, height);
    if (text && text_number(text, &metres) && metres > 30)
        fail(arguments->scope, NOWHERE, "--%s is in metres; for %g cm, write %g", height, metres,
             metres / 100);
    return (Person){option_number(arguments, height, 0.4, 3, 0), option_number(arguments, mass, 1, 500, 0)};
}

static Subject read_subject(const Arguments *arguments) {
    const char *markers = option_text(arguments, "markers"), *setup = option_text(arguments, "setup");
    Scope *scope = arguments->scope;
    Subject subject = {.person = read_person(arguments, "height", "mass"),
                       .from = read_person(arguments, "from-height", "from-mass"),
                       .lengths = option_text(arguments, "lengths"),
                       .factors = option_text(arguments, "factors"),
                       .keep_strength = option_text(arguments, "keep-strength")};
    if (subject.person.height == 0 && subject.person.mass == 0 && !markers && !setup && !subject.lengths &&
        !subject.factors)
        fail(scope, NOWHERE,
             "nothing is said of the subject; give --height, --mass, --lengths, --factors, --markers or "
             "--setup");
    if (setup) {
        ScaleSetup *read = NEW(scope, ScaleSetup, 1);
        *read = scale_setup_read(scope, setup, markers, read_up(arguments, vec3(0, 0, 0)));
        subject.setup = read;
    } else if (markers) {
        subject.markers = NEW(scope, Trial, 1);
        *subject.markers = trial_read(scope, markers, NOWHERE);
        subject.markers->up = read_up(arguments, subject.markers->up);
    }
    return subject;
}

static bool alike(const SubjectFit *fit, int a, int b) {
    return fit->evidence[a] == fit->evidence[b] &&
           vec_distance(fit->scaling.factors[a], fit->scaling.factors[b]) == 0;
}

static void print_factors(const char *name, const SubjectFit *fit, int bone) {
    Vec3 f = fit->scaling.factors[bone];
    printf("  %-20s %.4f %.4f %.4f  %s\n", name, f.x, f.y, f.z, EVIDENCE_NAMES[fit->evidence[bone]]);
}

// A line for each segment, or for each of its bones where they differ.
static void print_fit(const Body *body, const Build *build, const SubjectFit *fit) {
    printf("From a person of %.3f m and %.1f kg to one of %.3f m and %.1f kg; the body weighs %.2f kg\n",
           fit->from.height, fit->from.mass, fit->to.height, fit->to.mass, body_mass(body));
    printf("  %-20s %-6s %-6s %-6s  %s\n", "factors", "x", "y", "z", "from");
    for (SegmentKind s = 0; s < SEGMENT_KINDS; s++) {
        int first = build_bone(build, s, 0);
        bool even = first > 0;
        for (int b = 1; b < body->bone_names.count && even; b++)
            even = build->kinds[b] != s || alike(fit, first, b);
        if (even)
            print_factors(SEGMENT_NAMES[s], fit, first);
        for (int b = 1; b < body->bone_names.count && !even; b++)
            if (build->kinds[b] == s)
                print_factors(body->bones[b].name, fit, b);
    }
    if (fit->scaling.muscle > 0)
        printf("  %-20s %.4f\n", "muscle volume", fit->scaling.muscle);
}

static void print_placement(const Placement *placement) {
    if (placement->furthest)
        printf("Moved %d markers and added %d. Before that, their error was %.1f mm RMS, and at most %.1f "
               "mm, at %s\n",
               placement->moved, placement->added, 1000 * placement->rms, 1000 * placement->largest,
               placement->furthest);
}

static void print_json(Scope *scope, const Body *body, const SubjectFit *fit, const Placement *placement) {
    cJSON *json = json_object(scope), *factors = cJSON_AddObjectToObject(json, "factors");
    for (int b = 1; b < body->bone_names.count; b++)
        cJSON_AddItemToObject(factors, body->bones[b].name, json_vec3(fit->scaling.factors[b]));
    json_add_figure(json, "height", fit->to.height);
    json_add_figure(json, "mass", body_mass(body));
    if (placement->furthest) {
        json_add_figure(json, "marker_error_rms", placement->rms);
        json_add_figure(json, "marker_error_max", placement->largest);
    }
    puts(json_text(scope, json, true));
}

static void scale(Scope *scope, const Arguments *arguments) {
    const char *path = option_text(arguments, "output");
    if (!text_ends(path, ".osim") && !text_ends(path, ".yaml") && !text_ends(path, ".yml"))
        fail(scope, NOWHERE, "cannot tell what '%s' should be; end it in .yaml or .osim", path);
    Subject subject = read_subject(arguments);
    Body *body = body_load(scope, arguments->operands[0], NOWHERE);
    if (subject.setup)
        scale_setup_add_markers(scope, subject.setup, body);
    Build build = build_find(scope, model_compile(scope, body)->skeleton);
    SubjectFit fit = subject_fit(scope, &build, &subject);
    body->name = path_stem(scope, path);
    body->person = fit.to;
    const Model *model = scale_body(scope, body, &build, &fit.scaling);
    Placement placement = subject.setup ? scale_setup_place(scope, subject.setup, body, model->skeleton)
                          : subject.markers
                              ? place_markers(scope, body, model->skeleton, *subject.markers, NULL)
                              : (Placement){0};
    Output *output = export_open(scope, path);
    (text_ends(path, ".osim") ? export_osim : export_yaml)(scope, model, output->stream);
    output_commit(scope, output);
    print_notes(scope);
    if (option_text(arguments, "json")) {
        print_json(scope, body, &fit, &placement);
    } else {
        print_fit(body, &build, &fit);
        print_placement(&placement);
    }
    fprintf(stderr, "Wrote %s\n", path);
}

const Command SCALE_COMMAND = {
    .name = "scale",
    .summary = "Fit a body to a subject's height and mass, segment lengths or markers",
    .operands = {"BODY"},
    .options = {{"output", "FILE", "a .yaml or an .osim"},
                {"height", "M", "the subject's height"},
                {"mass", "KG", "the subject's whole mass (default: by the scaled volume)"},
                {"markers", "FILE", "a .trc or .c3d file of the subject; the body's markers are then placed"},
                {"setup", "XML", "OpenSim's set-up file for scaling, whose measurements and tasks are used"},
                UP_OPTION,
                {"lengths", "LIST", "of segments, in metres: thigh=0.45,shank=0.43"},
                {"factors", "LIST", "of segments or bones, even or along x:y:z: thigh=1.1,tibia_r=1:1.05:1"},
                {"from-height", "M", "the height of the body's own person, if its file does not say"},
                {"from-mass", "KG", "the same for the mass"},
                {"keep-strength", NULL, "leave peak forces and joint stiffness as they are, as OpenSim does"},
                {"json", NULL, "print each bone's factors as JSON"}},
    .details = BODY_HELP
    "\nThe segments are foot, shank, thigh, pelvis, trunk, neck, head, upper_arm, forearm and hand."
    "\nFactors override lengths, lengths a set-up or markers, and those the height.",
    .example = "sinew scale arm --height 1.6 --mass 55 -o small-arm.yaml",
    .run = scale,
};
