#include "body/model/body.h"

#include "base/file.h"
#include "body/model/muscle_settings.h"

const char *const ENGINE_NAMES[] = {"auto", "ode", "joint-space", NULL};

static const char *add_name(Scope *scope, Names *names, const char *name, const char *kind, int most,
                            Place place) {
    if (names->count >= most)
        fail(scope, place, "the body has more than %d %ss; use fewer", most, kind);
    int index = names_add(scope, names, name, kind, place);
    return names->names[index];
}

// Adds a part to its array and its name to the index.
#define ADD_PART(parts, names, kind, most)                                                                   \
    ((parts) = scope_grow(scope, parts, (names).count, sizeof *(parts)),                                     \
     name = add_name(scope, &(names), name, kind, most, place), &(parts)[(names).count - 1])

Body *body_create(Scope *scope, const char *path) {
    Body *body = NEW(scope, Body, 1);
    body->path = scope_format(scope, "%s", path);
    body->name = path_stem(scope, path);
    body->gravity = vec3(0, -STANDARD_GRAVITY, 0);
    body_add_bone(scope, body, "ground", IN_FILE(body->path))->parent = -1;
    return body;
}

Bone *body_add_bone(Scope *scope, Body *body, const char *name, Place place) {
    Bone *bone = ADD_PART(body->bones, body->bone_names, "bone", MOST_BONES);
    *bone = (Bone){.name = name, .place = place, .in_parent = FRAME_IDENTITY, .in_bone = FRAME_IDENTITY};
    return bone;
}

Coordinate *body_add_coordinate(Scope *scope, Body *body, const char *name, Place place) {
    Coordinate *coordinate =
        ADD_PART(body->coordinates, body->coordinate_names, "coordinate", MOST_COORDINATES);
    *coordinate = (Coordinate){
        .name = name, .place = place, .low = -INFINITY, .high = INFINITY, .posture_cost = 1, .leader = -1};
    return coordinate;
}

Wrap *body_add_wrap(Scope *scope, Body *body, const char *name, Place place) {
    Wrap *wrap = ADD_PART(body->wraps, body->wrap_names, "wrap object", MOST_MUSCLES);
    *wrap = (Wrap){.name = name, .place = place, .frame = FRAME_IDENTITY};
    return wrap;
}

Loop *body_add_loop(Scope *scope, Body *body, const char *name, Place place) {
    Loop *loop = ADD_PART(body->loops, body->loop_names, "loop", MOST_LOOPS);
    *loop = (Loop){.name = name, .place = place, .frames = {FRAME_IDENTITY, FRAME_IDENTITY}};
    return loop;
}

Collider *body_add_collider(Scope *scope, Body *body, const char *name, Place place) {
    Collider *collider = ADD_PART(body->colliders, body->collider_names, "collider", MOST_COLLIDERS);
    *collider = collider_sphere(GROUND, vec3(0, 0, 0), 0);
    collider->name = name;
    collider->place = place;
    return collider;
}

void body_set_marker(Scope *scope, Body *body, Marker marker, Place place) {
    int m = names_exact(&body->marker_names, marker.name);
    if (m < 0) {
        const char *name = marker.name;
        m = (int)(ADD_PART(body->markers, body->marker_names, "marker", MOST_MARKERS) - body->markers);
    }
    marker.name = body->marker_names.names[m];
    body->markers[m] = marker;
}

int body_collider_group(Scope *scope, Body *body, const char *name, Place place) {
    int group = names_exact(&body->collider_groups, name);
    return group >= 0 ? group : names_add(scope, &body->collider_groups, name, "group", place);
}

Muscle muscle_defaults(HillKind kind) {
    static const struct {
        double fibre_damping, activation_time, deactivation_time, least_activation;
    } USUAL[] = {[HILL_MILLARD] = {0.1, 0.01, 0.04, 0.01},
                 [HILL_THELEN] = {0, 0.015, 0.05, 0.01},
                 [HILL_LIGAMENT] = {0, 0.01, 0.04, 0},
                 [HILL_DE_GROOTE] = {0, 0.015, 0.06, 0},
                 [HILL_SCHUTTE] = {0.1, 0.1 / (SCHUTTE_RISING + SCHUTTE_FALLING), 0.1 / SCHUTTE_FALLING, 0}};
    return (Muscle){.kind = kind,
                    .rest_stretch = 1,
                    .fastest = 10,
                    .fibre_damping = USUAL[kind].fibre_damping,
                    .most_pennation = 1.4706289056333368, // acos(0.1)
                    .activation_time = USUAL[kind].activation_time,
                    .deactivation_time = USUAL[kind].deactivation_time,
                    .least_activation = USUAL[kind].least_activation,
                    .most_control = 1,
                    .specific_tension = 0.25e6,
                    .slow_twitch = 0.5,
                    .de_groote = {.active_width = 1,
                                  .passive_strain = 0.6,
                                  .passive_scale = 1,
                                  .tendon_strain = 0.049,
                                  .activation_smoothing = 0.1},
                    .millard = {.shortest = 0.4441,
                                .transition = 0.73,
                                .longest = 1.8123,
                                .shallow_slope = 0.8616,
                                .concentric_slope = 0.25,
                                .isometric_slope = 5,
                                .eccentric_slope = 0.15,
                                .eccentric_force = 1.4,
                                .concentric_curviness = 0.6,
                                .eccentric_curviness = 0.9,
                                .passive_strain = 0.7,
                                .passive_low_stiffness = 0.2,
                                .passive_curviness = 0.75,
                                .tendon_strain = 0.049,
                                .toe_force = 2.0 / 3,
                                .tendon_curviness = 0.5},
                    .thelen = {.active_width = 0.45,
                               .velocity_shape = 0.25,
                               .eccentric_force = 1.4,
                               .extrapolate_from = 0.95,
                               .passive_strain = 0.6,
                               .passive_shape = 5,
                               .tendon_strain = 0.04}};
}

Muscle *body_add_muscle(Scope *scope, Body *body, const char *name, HillKind kind, Place place) {
    Muscle *muscle = kind == HILL_LIGAMENT
                         ? ADD_PART(body->ligaments, body->ligament_names, "ligament", MOST_MUSCLES)
                         : ADD_PART(body->muscles, body->muscle_names, "muscle", MOST_MUSCLES);
    *muscle = muscle_defaults(kind);
    muscle->name = name;
    muscle->place = place;
    muscle->splines = kind == HILL_SCHUTTE ? schutte_curves(scope) : NULL;
    return muscle;
}

Effector *body_add_effector(Scope *scope, Body *body, const char *name, Place place) {
    Effector *effector = ADD_PART(body->effectors, body->effector_names, "effector", MOST_EFFECTORS);
    *effector = (Effector){.name = name, .place = place};
    return effector;
}

Eye *body_add_eye(Scope *scope, Body *body, const char *name, Place place) {
    Eye *eye = ADD_PART(body->eyes, body->eye_names, "eye", 64);
    *eye = (Eye){.name = name, .place = place, .radius = 0.012, .range = 55 * DEGREE};
    return eye;
}

Synergy *body_add_synergy(Scope *scope, Body *body, const char *name, Place place) {
    Synergy *synergy = ADD_PART(body->synergies, body->synergy_names, "synergy", 200);
    *synergy = (Synergy){.name = name, .place = place};
    return synergy;
}

double coupled_stop_level(const Body *body, const CoupledStop *stop, const double *values, double *slopes) {
    double sum = 0;
    for (int i = 0; i < stop->count; i++) {
        const Coordinate *c = &body->coordinates[stop->coordinates[i]];
        double room = (values[i] > c->rest ? c->high : c->low) - c->rest,
               share = (values[i] - c->rest) / room;
        slopes[i] = share * share * share / room;
        sum += square(square(share));
    }
    double level = sqrt(sqrt(sum));
    for (int i = 0; i < stop->count && level > 1e-9; i++)
        slopes[i] /= level * level * level;
    return level;
}

// A coupled stop acts at the range itself.
Limits coordinate_limits(const Body *body, int coordinate) {
    Limits range = {body->coordinates[coordinate].low, body->coordinates[coordinate].high},
           inner = {-INFINITY, INFINITY};
    for (int s = 0; s < body->coupled_stop_count; s++)
        for (int i = 0; i < body->coupled_stops[s].count; i++)
            if (body->coupled_stops[s].coordinates[i] == coordinate)
                return range;
    for (int s = 0; s < body->stop_count; s++)
        if (body->stops[s].coordinate == coordinate)
            inner = (Limits){fmax(inner.low, body->stops[s].low), fmin(inner.high, body->stops[s].high)};
    return inner.high - inner.low < 2 * M_PI
               ? (Limits){fmin(range.low, inner.low), fmax(range.high, inner.high)}
               : range;
}

void body_stop_at_range(Scope *scope, Body *body, int coordinate, Place place) {
    const Coordinate *c = &body->coordinates[coordinate];
    double stiffness = c->slides ? 2e5 : 1000;
    *APPEND(scope, body->stops, body->stop_count) = (Stop){.place = place,
                                                           .coordinate = coordinate,
                                                           .low = c->low,
                                                           .high = c->high,
                                                           .low_stiffness = stiffness,
                                                           .high_stiffness = stiffness,
                                                           .damping = 0.01 * stiffness,
                                                           .transition = c->slides ? 1e-3 : DEGREE};
}

void body_ignore(Scope *scope, Body *body, const char *what) {
    *APPEND(scope, body->ignored, body->ignored_count) = what;
}

int order_tree(Scope *scope, const int *parents, int count, int *order) {
    Scope *scratch = scope_child(scope);
    int *stack = NEW(scratch, int, count + 1), top = 0, placed = 0, stray = -1;
    bool *reached = NEW(scratch, bool, count);
    for (stack[top++] = -1; top;) {
        int part = stack[--top];
        if (part >= 0) {
            order[placed++] = part;
            reached[part] = true;
        }
        for (int i = count - 1; i >= 0; i--)
            if (parents[i] == part)
                stack[top++] = i;
    }
    for (int i = 0; i < count && stray < 0; i++)
        stray = reached[i] ? -1 : i;
    for (int i = 0; i < count && stray >= 0; i++) // climbs from below the cycle into it
        stray = parents[stray];
    scope_destroy(scratch);
    return stray;
}

bool coordinate_is_rotational(const Body *body, int coordinate) {
    bool turns = false, slides = false;
    for (const Bone *bone = body->bones; bone < body->bones + body->bone_names.count; bone++)
        for (int a = 0; a < bone->axis_count; a++) {
            const Driven *amount = &bone->axes[a].amount;
            if (amount->coordinate == coordinate && driven_one_to_one(amount) && !amount->nominally_curved)
                *(bone->axes[a].slides ? &slides : &turns) = true;
        }
    return turns && !slides;
}

bool inertia_is_possible(Mat3 inertia) {
    Vec3 moments = {inertia.x.x, inertia.y.y, inertia.z.z};
    double slack = 1e-6 * vec_length(moments) + 1e-12;
    Mat3 m = mat_add(inertia, mat_diagonal(vec3(slack, slack, slack)));
    return moments.x >= 0 && moments.y >= 0 && moments.z >= 0 && m.x.x * m.y.y > m.x.y * m.x.y &&
           mat_determinant(m) > 0;
}

double body_mass(const Body *body) {
    double mass = 0;
    for (int b = 1; b < body->bone_names.count; b++)
        mass += body->bones[b].mass;
    return mass;
}

int body_head(const Body *body) {
    for (int e = 0; e < body->effector_names.count; e++)
        if (body->effectors[e].gazes)
            return e;
    return -1;
}
