// Muscles, each with the curves and the defaults that OpenSim gives its model.
#include "base/text.h"
#include "body/import/osim_reader.h"
#include "body/model/muscle_settings.h"

// Models that have no activation dynamics get this time constant, which is far below any step; s.
static const double INSTANT = 1e-5;

// Where no kind is named, Millard's curves stand in.
static HillKind kind_of(OsimReader *reader, const Xml *element) {
    if (text_starts(element->tag, "Thelen2003Muscle"))
        return HILL_THELEN;
    if (xml_is(element, "DeGrooteFregly2016Muscle") && body_corrects(reader->body))
        return HILL_DE_GROOTE;
    bool splined = text_starts(element->tag, "Schutte1993Muscle") ||
                   text_starts(element->tag, "Delp1990Muscle") || xml_is(element, "RigidTendonMuscle");
    return splined && body_corrects(reader->body) ? HILL_SCHUTTE : HILL_MILLARD;
}

static void read_settings(const Xml *element, const MuscleSetting *settings, Muscle *muscle) {
    for (const MuscleSetting *s = settings; s->key; s++)
        if (s->tag)
            muscle_set(muscle, s,
                       xml_number_or(s->group ? xml_child(element, s->group) : element, s->tag,
                                     muscle_get(muscle, s)));
}

// OpenSim changes a Millard muscle's curves as it loads it. Undamped fibres on an elastic tendon have no
// speed where the curves are flat or zero, so there it gives those a floor; in any other muscle it removes
// the floor.
static void adjust_millard(OsimReader *reader, const Xml *element, Muscle *muscle) {
    MillardCurves *c = &muscle->millard;
    if (muscle->fibre_damping > 0 || !muscle->elastic_tendon)
        c->least_active = 0;
    bool damped = muscle->fibre_damping >= 1e-3, floored = muscle->elastic_tendon && !damped;
    bool changes = floored || (!damped && muscle->fibre_damping != 0) || c->concentric_slope_at_limit != 0 ||
                   c->eccentric_slope_at_limit != 0;
    if (!xml_is(element, "Millard2012EquilibriumMuscle") || !changes || !body_corrects(reader->body))
        return;
    muscle->fibre_damping = damped ? muscle->fibre_damping : 0;
    c->least_active = floored ? fmax(c->least_active, 0.1) : 0;
    c->concentric_slope_at_limit = floored ? fmax(c->concentric_slope_at_limit, c->concentric_slope / 2) : 0;
    c->eccentric_slope_at_limit = floored ? fmax(c->eccentric_slope_at_limit, c->eccentric_slope / 2) : 0;
}

static void adjust_de_groote(OsimReader *reader, const Xml *element, Muscle *muscle) {
    if (xml_flag_or(element, "ignore_passive_fiber_force", false))
        muscle->de_groote.passive_scale = 0;
    bool implicit = text_same(xml_text_or(element, "tendon_compliance_dynamics_mode", ""), "implicit");
    if (muscle->fibre_damping > 0 && muscle->elastic_tendon && !implicit) {
        muscle->fibre_damping = 0;
        osim_list(reader, element,
                  "as in OpenSim, its fiber_damping has no effect while its tendon's dynamics are explicit");
    }
}

// Schutte's and Delp's muscles measure speed by their `time_scale`, whatever max_contraction_velocity says.
static void read_schutte(OsimReader *reader, const Xml *element, Muscle *muscle) {
    for (const SplineSetting *s = SCHUTTE_SETTINGS; s->key; s++) {
        const Xml *curve = osim_curve(element, s->tag);
        if (curve)
            muscle->splines[s->curve] = osim_function(reader, curve);
        else if (s->curve == CURVE_PASSIVE && !text_starts(element->tag, "Schutte"))
            muscle->splines[s->curve] = delp_passive_curve(reader->scope);
    }
    bool own = text_starts(element->tag, "Schutte");
    muscle->fibre_damping = own ? xml_number_or(element, "damping", muscle->fibre_damping) : 0;
    if (xml_is(element, "RigidTendonMuscle")) {
        muscle->activation_time = muscle->deactivation_time = INSTANT;
        osim_list(reader, element, "approximated with Schutte's force-velocity curve");
        return;
    }
    double time_scale = xml_number_or(element, "time_scale", 0.1),
           falling = xml_number_or(element, "activation2", SCHUTTE_FALLING);
    muscle->fastest = 1 / time_scale;
    muscle->activation_time = time_scale / (xml_number_or(element, "activation1", SCHUTTE_RISING) + falling);
    muscle->deactivation_time = time_scale / falling;
    osim_list(reader, element,
              own ? "approximated with Thelen's activation dynamics"
                  : "approximated with Thelen's activation dynamics and Schutte's force-velocity curve");
}

// OpenSim loads these values, though no muscle could have them.
static void mend_impossible(OsimReader *reader, const Xml *element, Muscle *muscle) {
    if (muscle->tendon_length < 0) {
        muscle->tendon_length = 0;
        osim_list(reader, element, "its negative tendon_slack_length is taken as zero");
    }
    muscle->least_control = fmax(muscle->least_control, 0);
    muscle->most_control = fmin(muscle->most_control, LARGEST);
    if (muscle->fastest == 0) {
        muscle->fastest = muscle_defaults(muscle->kind).fastest;
        osim_list(reader, element, "its max_contraction_velocity of zero is taken as the default");
    }
}

void osim_read_muscle(OsimReader *reader, const Xml *element) {
    HillKind kind = kind_of(reader, element);
    Muscle *muscle =
        body_add_muscle(reader->scope, reader->body,
                        osim_new_name(reader, element, &reader->body->muscle_names), kind, element->place);
    muscle->force = 1000; // OpenSim's defaults
    muscle->fibre_length = 0.1;
    muscle->tendon_length = 0.2;
    muscle->pennation = xml_number_or(element, "pennation_angle", 0);
    read_settings(element, COMMON_SETTINGS, muscle);
    read_settings(element, curve_settings(kind), muscle);
    // The older models have this flag too, but keep their elastic tendons whatever it says.
    bool modern = kind == HILL_MILLARD || kind == HILL_DE_GROOTE;
    muscle->elastic_tendon = !(modern && xml_flag_or(element, "ignore_tendon_compliance", false)) &&
                             !xml_is(element, "RigidTendonMuscle");
    if (modern && xml_flag_or(element, "ignore_activation_dynamics", false))
        muscle->activation_time = muscle->deactivation_time = INSTANT;
    if (kind == HILL_MILLARD)
        adjust_millard(reader, element, muscle);
    if (kind == HILL_DE_GROOTE)
        adjust_de_groote(reader, element, muscle);
    if (kind == HILL_SCHUTTE)
        read_schutte(reader, element, muscle);
    mend_impossible(reader, element, muscle);
    muscle->path = osim_read_path(reader, element);
    if (kind == HILL_THELEN && !xml_is(element, "Thelen2003Muscle"))
        osim_list(reader, element, "approximated by Thelen's curves");
    if (kind == HILL_MILLARD && !xml_is(element, "Millard2012EquilibriumMuscle"))
        osim_list(reader, element, "approximated by Millard's curves");
    if (muscle->most_control != 1 || muscle->least_control > muscle->least_activation)
        osim_list(reader, element,
                  "its min_control and max_control bound static optimisation, but not a run");
}
