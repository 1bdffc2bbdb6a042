// Wrap objects, and the paths' uses of them.
#include "base/text.h"
#include "body/import/osim_reader.h"
#include "body/muscle/wrap.h"

static Vec3 read_quadrant(const Xml *element) {
    const char *text = xml_text_or(element, "quadrant", "all");
    int index =
        choose_word(element->scope, text + (*text == '+'),
                    WORDS("x", "y", "z", "-x", "-y", "-z", "all", "Unassigned"), "quadrant", element->place);
    return vec_scale(vec_axis(index % 3), index < 3 ? 1 : index < 6 ? -1 : 0);
}

// Sets the kind and the radii. False for a kind that Sinew lacks.
static bool read_wrap_shape(const Xml *element, Wrap *wrap) {
    if (xml_is(element, "WrapSphere") || xml_is(element, "WrapSphereObst")) {
        // OpenSim wraps the obstacle at 0.8 of its radius.
        double radius = xml_number_or(element, "radius", 0) * (xml_is(element, "WrapSphere") ? 1 : 0.8);
        *wrap = (Wrap){.kind = WRAP_SPHERE, .radii = {radius, radius, radius}};
    } else if (xml_is(element, "WrapCylinder")) {
        double radius = xml_number_or(element, "radius", 0), length = xml_number_or(element, "length", 1);
        *wrap = (Wrap){.kind = WRAP_CYLINDER, .radii = {radius, radius, length / 2}};
    } else if (xml_is(element, "WrapEllipsoid")) {
        *wrap = (Wrap){.kind = WRAP_ELLIPSOID, .radii = xml_vec3_or(element, "dimensions", vec3(0, 0, 0))};
    } else if (xml_is(element, "WrapTorus")) {
        double ring = xml_number_or(element, "outer_radius", 0.05),
               tube = xml_number_or(element, "inner_radius", 0.01);
        *wrap = (Wrap){.kind = WRAP_TORUS, .radii = {ring, ring, tube}};
    } else {
        return false;
    }
    return true;
}

// A wrap object of another kind is refused only where a path uses it.
void osim_read_wrap(OsimReader *reader, const Xml *element, Anchor anchor) {
    Wrap read;
    bool known = read_wrap_shape(element, &read), active = xml_flag_or(element, "active", true);
    if (!known || !active || names_find(reader->leave_out, osim_name(element)) >= 0) {
        bool off = known || !active || names_find(reader->leave_out, osim_name(element)) >= 0;
        Names *names = off ? &reader->idle_wraps : &reader->foreign_wraps;
        if (names_exact(names, osim_name(element)) < 0)
            names_add(reader->scratch, names, osim_name(element), "wrap object", element->place);
        osim_leave_out(reader, element, off ? "switched off" : "no path uses it");
        return;
    }
    if (names_exact(&reader->body->wrap_names, osim_name(element)) >= 0) {
        osim_leave_out(reader, element, "left out; as in OpenSim, the first of that name is used");
        return;
    }
    Wrap *wrap = body_add_wrap(reader->scope, reader->body, osim_name(element), element->place);
    wrap->kind = read.kind;
    wrap->radii = read.radii;
    wrap->bone = reader->bone_of[anchor.index];
    wrap->frame = frame_mul(anchor.frame, osim_frame(element, "translation", "xyz_body_rotation"));
    if (!xml_is(element, "WrapSphereObst")) // which ignores its quadrant
        wrap->side = read_quadrant(element);
}

static bool fixed_on(const PathPoint *point, int bone) {
    return point->bone == bone && !point->moves && point->condition < 0;
}

// OpenSim wraps only the first stretch that cuts an object. One that is fixed to the object does so in every
// pose, so the later ones are never wrapped.
static int last_reached(const Body *body, const Path *path, const PathWrap *use) {
    Wrap sideless = body->wraps[use->wrap];
    sideless.side = vec3(0, 0, 0);
    for (int p = use->first; p < use->last && sideless.kind != WRAP_TORUS; p++) {
        const PathPoint *from = &path->points[p];
        Vec3 ends[2] = {frame_unapply(&sideless.frame, from[0].at),
                        frame_unapply(&sideless.frame, from[1].at)};
        Detour detour;
        if (fixed_on(from, sideless.bone) && fixed_on(from + 1, sideless.bone) &&
            wrap_deflect(&(Obstacle){.wrap = &sideless}, ends, &detour, NULL))
            return p + 1;
    }
    return use->last;
}

static WrapMethod read_method(const Xml *element) {
    const char *text = xml_text_or(element, "method", "hybrid");
    return text_same(text, "midpoint") ? WRAP_MIDPOINT : text_same(text, "axial") ? WRAP_AXIAL : WRAP_HYBRID;
}

void osim_read_path_wrap(OsimReader *reader, const Xml *element, Path *path) {
    Body *body = reader->body;
    const char *name = xml_require(element, "wrap_object")->text;
    if (names_exact(&reader->idle_wraps, name) >= 0) {
        xml_settle(element);
        return;
    }
    if (names_exact(&reader->foreign_wraps, name) >= 0)
        fail(reader->scope, element->place,
             "cannot import the wrap object '%s': Sinew wraps over spheres, cylinders, ellipsoids and tori. "
             "To go on without it, name it under 'leave_out' in a body file that imports this model",
             name);
    double range[2] = {-1, -1}; // counted from 1; below that, the path's own end
    xml_array(element, "range", range, 2);
    int last = path->point_count - 1;
    PathWrap use = {names_require(reader->scratch, &body->wrap_names, name, "wrap object", element->place),
                    (int)clamp(range[0] - 1, 0, last),
                    range[1] < 1 ? last : (int)clamp(range[1] - 1, 0, last), WRAP_HYBRID};
    WrapMethod method = read_method(element);
    if (method != use.method && body->wraps[use.wrap].kind == WRAP_ELLIPSOID && body_corrects(body))
        use.method = method;
    int reached = last_reached(body, path, &use);
    if (reached != use.last && body_corrects(body))
        use.last = reached;
    *APPEND(reader->scope, path->wraps, path->wrap_count) = use;
}
