// Muscles, ligaments, springs, limits, bushings and actuators.
#include "body/model/muscle_settings.h"
#include "tools/export/osim_writer.h"

#include <string.h>

static void write_point(const OsimWriter *w, const Muscle *muscle, int index) {
    const PathPoint *point = &muscle->path.points[index];
    const char *tag = point->moves            ? "MovingPathPoint"
                      : point->condition >= 0 ? "ConditionalPathPoint"
                                              : "PathPoint";
    if (point->moves && point->condition >= 0)
        fail(w->scope, muscle->place,
             "an OpenSim point is moving or conditional, not both; change one in '%s'", muscle->name);
    fprintf(w->out, "<%s name=\"%s-P%d\"><socket_parent_frame>%s</socket_parent_frame>", tag,
            osim_spell(w, muscle->name), index + 1, osim_bone_path(w, point->bone));
    if (!point->moves)
        fprintf(w->out, "<location>" GGG "</location>", XYZ(point->at));
    if (point->condition >= 0) {
        osim_write_socket(w, "coordinate", point->condition);
        osim_write_list(w, "range", (double[]){point->low, point->high}, 2);
    }
    for (int i = 0; i < 3 && point->moves;
         i++) { // OpenSim wants one coordinate on all three, even where it is idle
        int any = max_int(0, max_int(point->moves[0].coordinate,
                                     max_int(point->moves[1].coordinate, point->moves[2].coordinate)));
        osim_write_socket(w, scope_format(w->scope, "%c_coordinate", 'x' + i),
                          point->moves[i].coordinate < 0 ? any : point->moves[i].coordinate);
        fprintf(w->out, "<%c_location>", 'x' + i);
        osim_write_function(w, "", &point->moves[i].function);
        fprintf(w->out, "</%c_location>", 'x' + i);
    }
    fprintf(w->out, "</%s>\n", tag);
}

static void write_settings(const OsimWriter *w, const Muscle *muscle, const MuscleSetting *settings) {
    for (const MuscleSetting *s = settings; s->key; s++) {
        if (s->group && (s == settings || strcmp(s->group, s[-1].group) != 0))
            fprintf(w->out, "<%s>", s->group);
        if (s->tag)
            osim_write_list(w, s->tag, (double[]){muscle_get(muscle, s)}, 1);
        if (s->group && (!s[1].key || strcmp(s->group, s[1].group) != 0))
            fprintf(w->out, "</%s>\n", s->group);
    }
}

static void write_schutte(const OsimWriter *w, const Muscle *muscle) {
    double time_scale = 1 / muscle->fastest, falling = time_scale / muscle->deactivation_time;
    fprintf(w->out,
            "<time_scale>" G "</time_scale><activation1>" G "</activation1><activation2>" G
            "</activation2><damping>" G "</damping>",
            time_scale, time_scale / muscle->activation_time - falling, falling, muscle->fibre_damping);
    for (const SplineSetting *s = SCHUTTE_SETTINGS; s->key; s++)
        if (muscle->elastic_tendon || s->curve != CURVE_TENDON)
            osim_write_function(w, s->tag, &muscle->splines[s->curve]);
}

static void write_muscle_settings(const OsimWriter *w, Muscle muscle) {
    MillardCurves *c = &muscle.millard; // OpenSim wants a curve's optional settings all or none
    c->passive_stiffness =
        c->passive_stiffness > 0 ? c->passive_stiffness : 2 / (c->passive_strain - c->passive_start);
    c->tendon_stiffness = c->tendon_stiffness > 0 ? c->tendon_stiffness : 1.375 / c->tendon_strain;
    muscle.tendon_length = fmax(muscle.tendon_length, 1e-9);
    muscle.least_control = fmax(muscle.least_control, muscle.least_activation); // or OpenSim refuses it
    fprintf(w->out, "<ignore_tendon_compliance>%s</ignore_tendon_compliance>",
            muscle.elastic_tendon ? "false" : "true");
    write_settings(w, &muscle, COMMON_SETTINGS);
    write_settings(w, &muscle, curve_settings(muscle.kind));
    if (muscle.kind == HILL_DE_GROOTE && muscle.de_groote.passive_scale == 0)
        fputs("<ignore_passive_fiber_force>true</ignore_passive_fiber_force>", w->out);
    if (muscle.kind == HILL_DE_GROOTE && muscle.elastic_tendon && muscle.fibre_damping > 0)
        fputs("<tendon_compliance_dynamics_mode>implicit</tendon_compliance_dynamics_mode>", w->out);
    if (muscle.kind == HILL_SCHUTTE)
        write_schutte(w, &muscle);
}

// How OpenSim's muscle will differ from ours, or NULL.
static const char *difference_in_opensim(const Muscle *m) {
    const MillardCurves *c = &m->millard;
    bool floored = c->least_active > 0 || c->concentric_slope_at_limit > 0 || c->eccentric_slope_at_limit > 0;
    if (m->kind == HILL_MILLARD && m->elastic_tendon && m->fibre_damping < 1e-3)
        return c->least_active >= 0.1 && c->concentric_slope_at_limit > 0 && c->eccentric_slope_at_limit > 0
                   ? NULL
                   : "it gives undamped fibres on an elastic tendon a floor of force";
    if (m->kind == HILL_MILLARD)
        return floored
                   ? "it removes the floors from the curves of damped fibres and of those on a rigid tendon"
                   : NULL;
    if (m->kind == HILL_THELEN)
        return !m->elastic_tendon || m->fibre_damping > 0
                   ? "its Thelen muscle always has an elastic tendon, and no damping"
                   : NULL;
    if (m->kind == HILL_DE_GROOTE && m->elastic_tendon && m->fibre_damping > 0)
        return "it damps De Groote's fibres on an elastic tendon only with implicit dynamics, which only "
               "Moco can solve";
    if (m->kind == HILL_DE_GROOTE)
        return m->de_groote.passive_scale != 0 && m->de_groote.passive_scale != 1
                   ? "it has no 'passive_scale' between none and all"
                   : NULL;
    return "its muscles of splines have their own activation dynamics";
}

static void note_changed_muscles(const OsimWriter *w) {
    int count = w->body->muscle_names.count;
    bool *noted = NEW(w->scope, bool, count);
    const char **names = NEW(w->scope, const char *, count);
    for (int first = 0; first < count; first++) {
        const char *why = noted[first] ? NULL : difference_in_opensim(&w->body->muscles[first]);
        int alike = 0;
        for (int m = first; why && m < count; m++)
            if (difference_in_opensim(&w->body->muscles[m]) == why) {
                noted[m] = true;
                names[alike++] = w->body->muscles[m].name;
            }
        if (why)
            note(w->scope, NOWHERE, "OpenSim will differ in %s: %s", list_names(w->scope, names, alike), why);
    }
}

static void write_cord(const OsimWriter *w, Muscle muscle) {
    static const char *const TAGS[] = {"Millard2012EquilibriumMuscle", "Thelen2003Muscle", "Ligament",
                                       "DeGrooteFregly2016Muscle", "Schutte1993Muscle_Deprecated"};
    const char *tag =
        muscle.kind == HILL_SCHUTTE && !muscle.elastic_tendon ? "RigidTendonMuscle" : TAGS[muscle.kind];
    const Path *path = &muscle.path;
    fprintf(w->out, "<%s name=\"%s\"><GeometryPath name=\"geometrypath\"><PathPointSet><objects>\n", tag,
            osim_spell(w, muscle.name));
    for (int p = 0; p < path->point_count; p++)
        write_point(w, &muscle, p);
    fputs("</objects></PathPointSet><PathWrapSet><objects>", w->out);
    for (int i = 0; i < path->wrap_count; i++)
        fprintf(w->out,
                "<PathWrap name=\"wrap%d\"><wrap_object>%s</wrap_object><method>%s</method><range>%d "
                "%d</range></PathWrap>",
                i + 1, osim_spell(w, w->body->wraps[path->wraps[i].wrap].name),
                WRAP_METHODS[max_int(path->wraps[i].method, WRAP_HYBRID)], path->wraps[i].first + 1,
                path->wraps[i].last + 1);
    fputs("</objects></PathWrapSet></GeometryPath>\n", w->out);
    if (muscle.kind == HILL_LIGAMENT) {
        fprintf(w->out, "<resting_length>" G "</resting_length><pcsa_force>" G "</pcsa_force>",
                muscle.fibre_length, muscle.force);
        osim_write_function(w, "force_length_curve", &muscle.ligament);
    } else {
        write_muscle_settings(w, muscle);
    }
    fprintf(w->out, "</%s>\n", tag);
}

static void write_spring(const OsimWriter *w, const char *name, int coordinate, double rest, double stiffness,
                         double damping) {
    fprintf(w->out,
            "<SpringGeneralizedForce name=\"%s\"><coordinate>%s</coordinate><stiffness>" G
            "</stiffness><rest_length>" G "</rest_length><viscosity>" G
            "</viscosity></SpringGeneralizedForce>\n",
            name, osim_coordinate_name(w, coordinate), stiffness, rest, damping);
}

static void write_motor(const OsimWriter *w, const Motor *motor) {
    fprintf(w->out,
            "<CoordinateActuator name=\"%s\"><coordinate>%s</coordinate><optimal_force>" G "</optimal_force>",
            osim_spell(w, motor->name), osim_coordinate_name(w, motor->coordinate), motor->strength);
    if (isfinite(motor->least_control))
        osim_write_list(w, "min_control", &motor->least_control, 1);
    if (isfinite(motor->most_control))
        osim_write_list(w, "max_control", &motor->most_control, 1);
    fputs("</CoordinateActuator>\n", w->out);
}

static void write_passive_forces(const OsimWriter *w) {
    const Body *body = w->body;
    for (int i = 0; i < body->coordinate_names.count; i++) {
        const Coordinate *c = &body->coordinates[i];
        if (c->stiffness > 0 || c->damping > 0)
            write_spring(w, scope_format(w->scope, "%s_spring", osim_spell(w, c->name)), i, c->rest,
                         c->stiffness, c->damping);
    }
    for (int i = 0; i < body->stop_count; i++) {
        const Stop *s = &body->stops[i];
        double unit = coordinate_is_rotational(body, s->coordinate) ? DEGREE : 1;
        const char *name =
            scope_format(w->scope, "%s_limit%d", osim_coordinate_name(w, s->coordinate), i + 1);
        if (stop_is_spring(s))
            write_spring(w, name, s->coordinate, s->low, s->low_stiffness, s->damping);
        else
            fprintf(w->out,
                    "<CoordinateLimitForce name=\"%s\"><coordinate>%s</coordinate><lower_limit>" G
                    "</lower_limit><upper_limit>" G "</upper_limit><lower_stiffness>" G
                    "</lower_stiffness><upper_stiffness>" G "</upper_stiffness><damping>" G
                    "</damping><transition>" G "</transition></CoordinateLimitForce>\n",
                    name, osim_coordinate_name(w, s->coordinate), fmax(s->low, -1e5) / unit,
                    fmin(s->high, 1e5) / unit, s->low_stiffness * unit, s->high_stiffness * unit,
                    s->damping * unit, fmax(s->transition, 1e-9) / unit);
    }
    for (int i = 0; i < body->bushing_count; i++) {
        const Bushing *b = &body->bushings[i];
        fprintf(w->out, "<BushingForce name=\"%s\">", osim_spell(w, b->name));
        osim_write_linked_frames(w, b->bones, b->frames);
        fprintf(w->out,
                "<rotational_stiffness>" GGG "</rotational_stiffness><translational_stiffness>" GGG
                "</translational_stiffness>"
                "<rotational_damping>" GGG "</rotational_damping><translational_damping>" GGG
                "</translational_damping></BushingForce>\n",
                XYZ(b->turn_stiffness), XYZ(b->slide_stiffness), XYZ(b->turn_damping), XYZ(b->slide_damping));
    }
    for (int i = 0; i < body->motor_count; i++)
        write_motor(w, &body->motors[i]);
}

void osim_write_forces(const OsimWriter *w) {
    for (int c = 0; c < body_cord_count(w->body); c++)
        write_cord(w, *body_cord(w->body, c));
    write_passive_forces(w);
    note_changed_muscles(w);
}
