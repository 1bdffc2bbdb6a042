// Names, paths, functions and frames, as OpenSim spells them.
#include "base/xml.h"
#include "tools/export/osim_writer.h"

#include <string.h>

const char *osim_spell(const OsimWriter *w, const char *name) {
    if (strpbrk(name, "\\/*+ "))
        fail(w->scope, IN_FILE(w->body->path),
             "OpenSim allows no space, slash, * or + in a name; rename '%s'", name);
    return xml_escape(w->scope, name);
}

const char *osim_bone_path(const OsimWriter *w, int bone) {
    return bone == GROUND ? "/ground"
                          : scope_format(w->scope, "/bodyset/%s", osim_spell(w, w->body->bones[bone].name));
}

const char *osim_coordinate_name(const OsimWriter *w, int coordinate) {
    return osim_spell(w, w->body->coordinates[coordinate].name);
}

void osim_write_socket(const OsimWriter *w, const char *socket, int coordinate) {
    fprintf(w->out, "<socket_%s>/jointset/%s_joint/%s</socket_%s>", socket,
            osim_spell(w, w->body->bones[w->owners[coordinate]].name), osim_coordinate_name(w, coordinate),
            socket);
}

void osim_write_list(const OsimWriter *w, const char *tag, const double *values, int count) {
    fprintf(w->out, "<%s>", tag);
    for (int i = 0; i < count; i++)
        fprintf(w->out, "%s" G, i ? " " : "", values[i]);
    fprintf(w->out, "</%s>", tag);
}

void osim_write_function(const OsimWriter *w, const char *name, const Function *f) {
    static const char *const TAGS[] = {"LinearFunction", "PolynomialFunction", "PiecewiseLinearFunction",
                                       "SimmSpline",     "GCVSpline",          "Sine"};
    const char *tag = function_is_constant(f) ? "Constant" : TAGS[f->kind];
    fprintf(w->out, "<%s name=\"%s\">", tag, name);
    if (function_is_constant(f)) {
        osim_write_list(w, "value", &f->intercept, 1);
    } else if (f->kind == FUNCTION_SINE) {
        for (int i = 0; i < f->count; i++)
            osim_write_list(w, WORDS("amplitude", "omega", "phase", "offset")[i], &f->y[i], 1);
    } else if (f->kind <= FUNCTION_POLYNOMIAL) {
        osim_write_list(w, "coefficients", f->count ? f->y : (double[]){f->slope, f->intercept},
                        f->count ? f->count : 2);
    } else {
        fputs(f->kind == FUNCTION_NATURAL_SPLINE
                  ? "<half_order>2</half_order><error_variance>0</error_variance>"
                  : "",
              w->out);
        osim_write_list(w, "x", f->x, f->count);
        osim_write_list(w, "y", f->y, f->count);
    }
    fprintf(w->out, "</%s>", tag);
}

void osim_write_frame(const OsimWriter *w, const char *name, int bone, Frame frame) {
    Vec3 angles = rotation_to_xyz(frame.rotation);
    fprintf(w->out,
            "<PhysicalOffsetFrame name=\"%s\"><socket_parent>%s</socket_parent><translation>" GGG
            "</translation><orientation>" GGG "</orientation></PhysicalOffsetFrame>\n",
            name, osim_bone_path(w, bone), XYZ(frame.origin), XYZ(angles));
}

void osim_write_linked_frames(const OsimWriter *w, const int bones[2], const Frame frames[2]) {
    fputs("<socket_frame1>first</socket_frame1><socket_frame2>second</socket_frame2><frames>\n", w->out);
    osim_write_frame(w, "first", bones[0], frames[0]);
    osim_write_frame(w, "second", bones[1], frames[1]);
    fputs("</frames>", w->out);
}
