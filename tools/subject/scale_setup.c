#include "tools/subject/scale_setup.h"

#include "base/text.h"
#include "tools/capture/setup_file.h"
#include "tools/subject/landmarks.h"

#include <string.h>

#define SPACES " \t\r\n"

ScaleSetup scale_setup_read(Scope *scope, const char *path, const char *markers, Vec3 up) {
    const Xml *root = xml_load(scope, path, NOWHERE), *tool = setup_element(root, "ScaleTool");
    if (!tool)
        fail(scope, root->place, "there is no <ScaleTool> here; give OpenSim's set-up file for scaling");
    double mass = xml_number_or(tool, "mass", -1);
    if (mass > 1000)
        fail(scope, xml_child(tool, "mass")->place, "the mass is %g; give it in kilograms", mass);
    return (ScaleSetup){tool, markers, up, fmax(mass, 0),
                        xml_flag_or(xml_child(tool, "ModelScaler"), "preserve_mass_distribution", false)};
}

static bool applies(const Xml *element) {
    return element && xml_flag_or(element, "apply", true);
}

void scale_setup_add_markers(Scope *scope, const ScaleSetup *setup, Body *body) {
    const Xml *maker = xml_child(setup->tool, "GenericModelMaker");
    const char *path = setup_path(maker, "marker_set_file");
    if (!path)
        return;
    const Xml *root = xml_load(scope, path, xml_child(maker, "marker_set_file")->place);
    for (const Xml *m = setup_members(xml_is(root, "MarkerSet") ? root : xml_require(root, "MarkerSet")); m;
         m = m->next) {
        const char *frame = xml_text_or(m, "socket_parent_frame", xml_text_or(m, "body", ""));
        Vec3 point = xml_vec3_or(m, "location", vec3(0, 0, 0));
        if (!(vec_length(point) < LONGEST))
            fail(scope, m->place, "the marker lies further than %g m from its body; mend its <location>",
                 LONGEST);
        body_set_marker(scope, body,
                        (Marker){xml_attribute(m, "name", ""),
                                 names_require(scope, &body->bone_names, path_name(frame), "body", m->place),
                                 point, xml_flag_or(m, "fixed", false)},
                        m->place);
    }
}

// As in OpenSim, the frames run from the last before the time range to the first after it.
static Trial read_static_trial(Scope *scope, const ScaleSetup *setup, const Xml *step) {
    const char *path = setup->markers ? setup->markers : setup_path(step, "marker_file");
    if (!path)
        fail(scope, step->place, "<%s> names no <marker_file>; add one, or give --markers", step->tag);
    Trial trial = trial_read(scope, path, setup->markers ? NOWHERE : xml_child(step, "marker_file")->place);
    trial.up = vec_length(setup->up) > 0 ? setup->up : trial.up;
    double range[2] = {-1, -1};
    xml_array(step, "time_range", range, 2);
    int first = 0, last = trial.frame_count - 1;
    if (range[0] > trial.times[last] + 1e-6 || (range[1] >= 0 && range[1] < trial.times[0] - 1e-6))
        note(scope, step->place,
             "warning: the time range lies outside the trial's %g to %g s, so the nearest frame is used",
             trial.times[0], trial.times[last]);
    while (first < last && trial.times[first + 1] <= fmin(range[0], range[1]) + 1e-6)
        first++;
    while (last > first && trial.times[last - 1] >= fmax(range[0], range[1]) - 1e-6)
        last--;
    return trial_frames(&trial, first, last + 1);
}

typedef struct {
    Scope *scope;
    const ScaleSetup *setup;
    const Skeleton *skeleton;
    Vec3 *factors;
    const char **absent; // bones that the file names and the body lacks
    int absent_count;
} Scaler;

// `axes` has a letter for each that is set.
static void set_factors(Scaler *s, const char *name, const char *axes, Vec3 factors) {
    int bone = names_find(&s->skeleton->body->bone_names, name);
    if (bone < 0) {
        *APPEND(s->scope, s->absent, s->absent_count) = name;
        return;
    }
    Vec3 *f = &s->factors[bone];
    *f = vec3(strpbrk(axes, "Xx") ? factors.x : f->x, strpbrk(axes, "Yy") ? factors.y : f->y,
              strpbrk(axes, "Zz") ? factors.z : f->z);
}

// The mean distance in the trial's units, over that on the body. NaN, with a note, if either lacks a marker.
static double measure_pair(const Scaler *s, const Trial *trial, const Xml *pair) {
    const Body *body = s->skeleton->body;
    char *rest, *words = scope_format(s->scope, "%s", xml_text_or(pair, "markers", ""));
    int columns[2];
    Vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        const char *name = strtok_r(i ? NULL : words, SPACES, &rest);
        if (!name)
            fail(s->scope, pair->place, "<markers> should name two markers; add them");
        int own = names_find(&body->marker_names, name);
        columns[i] = trial_find(trial, name);
        if (own < 0 || columns[i] < 0) {
            note(s->scope, pair->place, "warning: %s lacks the marker '%s', so this measurement is not used",
                 own < 0 ? "the body" : trial->path, name);
            return NAN;
        }
        ends[i] = marker_at(s->skeleton->rest_frames, &body->markers[own]);
    }
    double sum = 0, count = 0;
    for (int f = 0; f < trial->frame_count; f++) {
        double distance = vec_distance(trial_frame(trial, f)[columns[0]], trial_frame(trial, f)[columns[1]]);
        sum += isnan(distance) ? 0 : distance;
        count += !isnan(distance);
    }
    if (sum > 0 && vec_distance(ends[0], ends[1]) > 0)
        return sum / count / vec_distance(ends[0], ends[1]);
    note(s->scope, pair->place,
         "warning: these markers coincide, or are never seen together in the time range, so this measurement "
         "is not used");
    return NAN;
}

static double measure(const Scaler *s, const Trial *trial, const Xml *measurement) {
    double sum = 0, count = 0;
    for (const Xml *pair = setup_members(xml_child(measurement, "MarkerPairSet")); pair; pair = pair->next) {
        sum += measure_pair(s, trial, pair);
        count++;
    }
    return count > 0 ? sum / count : NAN;
}

static void apply_measurements(Scaler *s, const Xml *scaler) {
    Trial trial = {0};
    int tried = 0, used = 0;
    for (const Xml *m = setup_members(xml_child(scaler, "MeasurementSet")); m; m = m->next) {
        if (!applies(m))
            continue;
        if (!tried++)
            trial = read_static_trial(s->scope, s->setup, scaler);
        double ratio = measure(s, &trial, m);
        if (isnan(ratio))
            continue;
        if (!used++)
            trial.unit = trial_settle_unit(s->scope, &trial, ratio);
        for (const Xml *b = setup_members(xml_child(m, "BodyScaleSet")); b; b = b->next)
            set_factors(s, xml_attribute(b, "name", ""), xml_text_or(b, "axes", ""),
                        vec_scale(vec3(1, 1, 1), ratio * trial.unit));
    }
    if (tried && !used)
        fail(s->scope, scaler->place,
             "no measurement can be made; check that the body and %s have the markers that they name",
             trial.path);
}

static void apply_manual_scales(Scaler *s, const Xml *scaler) {
    for (const Xml *scale = setup_members(xml_child(scaler, "ScaleSet")); scale; scale = scale->next)
        if (applies(scale))
            set_factors(s, xml_text_or(scale, "segment", ""), "XYZ",
                        xml_vec3_or(scale, "scales", vec3(1, 1, 1)));
}

void scale_setup_measure(Scope *scope, const ScaleSetup *setup, const Skeleton *skeleton, Vec3 *factors) {
    const Xml *scaler = xml_child(setup->tool, "ModelScaler");
    if (!applies(scaler))
        return;
    Scaler s = {scope, setup, skeleton, factors, NULL, 0};
    char *rest, *order = scope_format(scope, "%s", xml_text_or(scaler, "scaling_order", ""));
    if (!*order)
        note(scope, scaler->place, "warning: <scaling_order> is empty, so, as in OpenSim, no bone is scaled");
    for (char *word = strtok_r(order, SPACES, &rest); word; word = strtok_r(NULL, SPACES, &rest))
        (choose_word(scope, word, WORDS("measurements", "manualScale"), "step",
                     xml_child(scaler, "scaling_order")->place)
             ? apply_manual_scales
             : apply_measurements)(&s, scaler);
    if (s.absent_count)
        note(scope, scaler->place, "the body lacks these bones, so their factors are left out: %s",
             list_names(scope, s.absent, s.absent_count));
}

Placement scale_setup_place(Scope *scope, const ScaleSetup *setup, Body *body, const Skeleton *skeleton) {
    const Xml *placer = xml_child(setup->tool, "MarkerPlacer");
    if (!applies(placer))
        return (Placement){0};
    IkTasks tasks = ik_tasks_of(scope, skeleton, placer);
    return place_markers(scope, body, skeleton, read_static_trial(scope, setup, placer), &tasks);
}
