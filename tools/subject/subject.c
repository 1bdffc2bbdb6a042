#include "tools/subject/subject.h"

#include "base/text.h"
#include "tools/subject/measures.h"

#include <string.h>

const char *const EVIDENCE_NAMES[] = {
    "unchanged", "height", "mean of the markers", "markers", "set-up", "scan", "length", "given"};

static const double LEAST_FACTOR = 0.2, MOST_FACTOR = 5;

typedef struct {
    Scope *scope;
    const Build *build;
    const Body *body;
    SubjectFit fit;
    bool
        *named; // [bone_count]: whether it has factors under its own name, which its segment's do not replace
} Fitter;

static Vec3 evenly(double factor) {
    return vec3(factor, factor, factor);
}

static void set_bone(Fitter *f, int bone, Vec3 factors, Evidence evidence, const char *what) {
    for (int i = 0; i < 3; i++)
        if (!(vec_at(factors, i) >= LEAST_FACTOR && vec_at(factors, i) <= MOST_FACTOR))
            fail(f->scope, NOWHERE, "%s would scale '%s' by %.3g, outside %g to %g; check it and its unit",
                 what, f->body->bones[bone].name, vec_at(factors, i), LEAST_FACTOR, MOST_FACTOR);
    f->fit.scaling.factors[bone] = factors;
    f->fit.evidence[bone] = evidence;
}

// The ground goes with the trunk, which it stands for in some models, except where factors are given.
static void set_segment(Fitter *f, SegmentKind kind, int side, Vec3 factors, Evidence evidence,
                        const char *what) {
    for (int b = evidence == FROM_FACTOR; b < f->body->bone_names.count; b++)
        if (!f->named[b] && f->build->kinds[b] == kind && (!side || f->build->sides[b] == side))
            set_bone(f, b, factors, evidence, what);
}

// A bone that the set-up does not name keeps its size, and no height changes that.
static void take_setup(Fitter *f, const ScaleSetup *setup) {
    Vec3 *factors = COPY(f->scope, Vec3, f->fit.scaling.factors, f->body->bone_names.count);
    scale_setup_measure(f->scope, setup, f->build->skeleton, factors);
    for (int b = 0; b < f->body->bone_names.count; b++)
        set_bone(f, b, factors[b], FROM_SETUP, setup->tool->place.file);
}

static void take_markers(Fitter *f, Trial *trial) {
    double factors[SEGMENT_KINDS], sum = 0, weight = 0;
    measure_segments(f->scope, trial, f->build, f->fit.from.height, factors);
    for (SegmentKind s = 0; s < SEGMENT_KINDS; s++) {
        double length = factors[s] > 0 ? build_length(f->build, s, 0, f->fit.from.height) : 0;
        sum += length * factors[s];
        weight += length;
    }
    for (SegmentKind s = 0; s < SEGMENT_KINDS; s++)
        set_segment(f, s, 0, evenly(factors[s] > 0 ? factors[s] : sum / weight),
                    factors[s] > 0 ? FROM_MARKERS : FROM_OTHERS, trial->path);
}

static SegmentKind find_segment(const Fitter *f, const char *name, bool or_bone, int *side) {
    const char *bare = name_without_side(f->scope, name, side);
    for (SegmentKind s = 0; s < SEGMENT_KINDS; s++) {
        int none;
        if (strcmp(bare, name_without_side(f->scope, SEGMENT_NAMES[s], &none)) != 0)
            continue;
        if (build_bone(f->build, s, *side) < 0)
            fail(f->scope, NOWHERE, "no bone of '%s' is named like a %s; give --factors for its bones: %s",
                 f->body->name, name,
                 list_names(f->scope, f->body->bone_names.names + 1, f->body->bone_names.count - 1));
        return s;
    }
    const Names *bones = &f->body->bone_names;
    fail(f->scope, NOWHERE, "'%s' is not a segment%s; the segments are %s", name,
         or_bone ? scope_format(f->scope, " or a bone (the nearest is '%s')",
                                nearest_name(name, bones->names, bones->count))
                 : "",
         list_names(f->scope, SEGMENT_NAMES, SEGMENT_KINDS));
}

// One number, or three between colons. Returns how many, or 0 if it is neither.
static int read_values(char *text, Vec3 *values) {
    double numbers[3];
    int count = 0;
    while (text && count < 3)
        if (!text_number(text_trim(strsep(&text, ":")), &numbers[count++]))
            return 0;
    if (text || count == 2 || !count)
        return 0;
    *values = count == 1 ? evenly(numbers[0]) : vec_from(numbers);
    return count;
}

static void take_list(Fitter *f, const char *list, Evidence evidence) {
    bool lengths = evidence == FROM_LENGTH;
    char *rest, *items = scope_format(f->scope, "%s", list ? list : "");
    for (char *item = strtok_r(items, ",;\n", &rest); item; item = strtok_r(NULL, ",;\n", &rest)) {
        const char *what = scope_format(f->scope, "'%s'", item), *name = text_trim(strsep(&item, "="));
        Vec3 values = {0};
        int count = read_values(item, &values), side;
        if (!count || (lengths && count > 1))
            fail(f->scope, NOWHERE, "cannot read %s; write %s, with decimal points", what,
                 lengths ? "metres as in --lengths thigh=0.45,shank=0.43"
                         : "one factor or three as in --factors thigh=1.1,tibia_r=1:1.05:1");
        int bone = lengths ? -1 : names_find(&f->body->bone_names, name);
        if (bone >= 0 && !text_same(name, SEGMENT_NAMES[f->build->kinds[bone]])) {
            set_bone(f, bone, values, evidence, what);
            f->named[bone] = true;
            continue;
        }
        SegmentKind kind = find_segment(f, name, !lengths, &side);
        if (lengths)
            values = evenly(values.x / build_length(f->build, kind, side, f->fit.from.height));
        set_segment(f, kind, side, values, evidence, what);
    }
}

// The mean upright factor of the segment's bones that were measured, or of them all; 0 if there are none.
static double upright_factor(const Fitter *f, SegmentKind kind, Evidence least) {
    double sum = 0, count = 0;
    for (int b = 1; b < f->body->bone_names.count; b++)
        if (f->build->kinds[b] == kind && f->fit.evidence[b] >= least) {
            sum += f->fit.scaling.factors[b].y;
            count++;
        }
    return count > 0 ? sum / count : 0;
}

// The segments that were not measured make up the height. Where they are too few to, they go by its ratio.
static void take_height(Fitter *f, double ratio) {
    double left = ratio, share = 0;
    bool open[SEGMENT_KINDS];
    for (SegmentKind s = 0; s < SEGMENT_KINDS; s++) {
        double factor = upright_factor(f, s, FROM_MARKERS);
        open[s] = factor == 0 && segment_rise(s) > 0;
        left -= segment_rise(s) * factor;
        share += open[s] * segment_rise(s);
    }
    bool makes_up = share > 0.25 && fabs(left / share / ratio - 1) < 0.25;
    for (int b = 0; b < f->body->bone_names.count; b++)
        if (f->fit.evidence[b] < FROM_MARKERS)
            set_bone(f, b, evenly(makes_up && open[f->build->kinds[b]] ? left / share : ratio), FROM_HEIGHT,
                     "--height");
}

// Over the upright segments that the body has; for a limb alone, by its volume.
static double height_ratio(const Fitter *f, double volume) {
    double sum = 0, share = 0;
    for (SegmentKind s = 0; s < SEGMENT_KINDS; s++) {
        double factor = upright_factor(f, s, FROM_NOTHING);
        sum += segment_rise(s) * factor;
        share += factor > 0 ? segment_rise(s) : 0;
    }
    return share > 0.5 ? sum / share : cbrt(volume);
}

// A body with legs and a trunk may still lack its arms, so a stated mass counts unless it is just rounded.
static double own_mass(const Build *build, const Body *body) {
    double stated = body->person.mass, mass = body_mass(body);
    return build_is_whole(build) && (stated == 0 || fabs(mass - stated) < 0.05) ? mass : stated;
}

static Person own_person(const Fitter *f, const Subject *subject) {
    Person own = {subject->from.height > 0 ? subject->from.height : f->body->person.height,
                  subject->from.mass > 0 ? subject->from.mass : own_mass(f->build, f->body)};
    Place place = IN_FILE(f->body->path);
    if (own.height == 0 && subject->person.height > 0 && build_bone(f->build, SEGMENT_FOOT, 0) < 0)
        fail(f->scope, place,
             "this is part of a person whose height it does not state; give that with --from-height");
    if (own.height == 0) {
        own.height = build_height(f->build);
        note(f->scope, place, "the body states no height, and is taken as %.2f m; --from-height sets it",
             own.height);
    }
    if (own.mass == 0) {
        own.mass = USUAL_PERSON.mass * square(own.height / USUAL_PERSON.height);
        note(f->scope, place, "the body is taken as part of a person of %.1f kg; --from-mass sets that",
             own.mass);
    }
    return own;
}

// Of one leg, in cm³ (Handsfield et al. 2014).
static double muscle_volume(Person person) {
    return 47 * person.mass * person.height + 1285;
}

SubjectFit subject_fit(Scope *scope, const Build *build, const Subject *subject) {
    const Body *body = build->skeleton->body;
    int bones = body->bone_names.count;
    Fitter f = {scope,
                build,
                body,
                {.scaling.factors = NEW(scope, Vec3, bones), .evidence = NEW(scope, Evidence, bones)},
                NEW(scope, bool, bones)};
    SubjectFit *fit = &f.fit;
    fit->from = own_person(&f, subject);
    for (int b = 0; b < bones; b++)
        fit->scaling.factors[b] = evenly(1);
    for (int b = 0; b < bones && subject->registered; b++)
        set_bone(&f, b, subject->registered[b], FROM_SCAN, "the scans");
    if (subject->setup)
        take_setup(&f, subject->setup);
    else if (subject->markers)
        take_markers(&f, subject->markers);
    take_list(&f, subject->lengths, FROM_LENGTH);
    take_list(&f, subject->factors, FROM_FACTOR);
    fit->to = subject->person;
    if (fit->to.height > 0)
        take_height(&f, fit->to.height / fit->from.height);

    double volume = 0, mass = body_mass(body);
    for (int b = 1; b < bones; b++)
        volume += factor_volume(fit->scaling.factors[b]) *
                  (mass > 0 ? body->bones[b].mass / mass : 1.0 / (bones - 1));
    if (fit->to.height == 0)
        fit->to.height = fit->from.height * height_ratio(&f, volume);
    fit->scaling.even_mass = subject->setup && subject->setup->even_mass;
    volume = fit->scaling.even_mass ? 1 : volume;
    if (fit->to.mass == 0) // a set-up's mass is the body's own, even if that is part of a person
        fit->to.mass =
            fit->from.mass *
            (subject->setup && subject->setup->mass > 0 && mass > 0 ? subject->setup->mass / mass : volume);
    fit->scaling.density = fit->to.mass / (fit->from.mass * volume);
    fit->scaling.muscle =
        subject->keep_strength || subject->setup ? 0 : muscle_volume(fit->to) / muscle_volume(fit->from);
    return *fit;
}
