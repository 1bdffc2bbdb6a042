#include "base/file.h"
#include "base/text.h"
#include "body/import/load.h"
#include "tools/cli/cli.h"
#include "tools/export/export.h"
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
    Subject subject = {.person = read_person(arguments, "height", "mass"),
                       .from = read_person(arguments, "from-height", "from-mass"),
                       .markers = option_text(arguments, "markers"),
                       .lengths = option_text(arguments, "lengths"),
                       .factors = option_text(arguments, "factors"),
                       .keep_strength = option_text(arguments, "keep-strength")};
    if (subject.person.height == 0 && subject.person.mass == 0 && !subject.markers && !subject.lengths &&
        !subject.factors)
        fail(arguments->scope, NOWHERE,
             "nothing is said of the subject; give --height, --mass, --lengths, --factors or --markers");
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

static void scale(Scope *scope, const Arguments *arguments) {
    const char *path = option_text(arguments, "output");
    if (!text_ends(path, ".osim") && !text_ends(path, ".yaml") && !text_ends(path, ".yml"))
        fail(scope, NOWHERE, "cannot tell what '%s' should be; end it in .yaml or .osim", path);
    Subject subject = read_subject(arguments);
    Body *body = body_load(scope, arguments->operands[0], NOWHERE);
    Build build = build_find(scope, model_compile(scope, body)->skeleton);
    SubjectFit fit = subject_fit(scope, &build, &subject);
    body->name = path_stem(scope, path);
    body->person = fit.to;
    const Model *model = scale_body(scope, body, &build, &fit.scaling);
    Output *output = export_open(scope, path);
    (text_ends(path, ".osim") ? export_osim : export_yaml)(scope, model, output->stream);
    output_commit(scope, output);
    print_notes(scope);
    print_fit(body, &build, &fit);
    fprintf(stderr, "Wrote %s\n", path);
}

const Command SCALE_COMMAND = {
    .name = "scale",
    .summary = "Fit a body to a subject's height and mass, segment lengths or markers",
    .operands = {"BODY"},
    .options = {{"output", "FILE", "a .yaml or an .osim"},
                {"height", "M", "the subject's height"},
                {"mass", "KG", "the subject's whole mass (default: by the scaled volume)"},
                {"markers", "FILE", "a .trc file of the subject standing"},
                {"lengths", "LIST", "of segments, in metres: thigh=0.45,shank=0.43"},
                {"factors", "LIST", "of segments or bones, even or along x:y:z: thigh=1.1,tibia_r=1:1.05:1"},
                {"from-height", "M", "the height of the body's own person, if its file does not say"},
                {"from-mass", "KG", "the same for the mass"},
                {"keep-strength", NULL,
                 "leave peak forces and joint stiffness as they are, as OpenSim does"}},
    .details = BODY_HELP
    "\nThe segments are foot, shank, thigh, pelvis, trunk, neck, head, upper_arm, forearm and hand."
    "\nFactors override lengths, lengths markers, and markers the height.",
    .example = "sinew scale arm --height 1.6 --mass 55 -o small-arm.yaml",
    .run = scale,
};
