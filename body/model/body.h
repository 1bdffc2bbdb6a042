// The editable description of a body, as a reader builds it. Units are SI and angles radians.
#pragma once

#include "base/function.h"
#include "base/names.h"
#include "base/vec.h"
#include "body/model/collider.h"
#include "body/model/face.h"

#include <stdint.h>

enum {
    GROUND = 0, // the bone that carries all others; for an agent, the frame that its host moves
    MOST_BONES = 2000,
    MOST_COORDINATES = 2000,
    MOST_MUSCLES = 20000,
    MOST_EFFECTORS = 64,
    MOST_PATH_POINTS = 64,
    MOST_PATH_WRAPS = 8,
    MOST_JOINT_AXES = 12,
    MOST_COUPLED = 3,
    MOST_LOOPS = 64,
    MOST_MARKERS = 2000,
};

// Bounds on the size of any length, mass, force or stiffness, which keep every product finite.
#define LONGEST 1e4
#define LARGEST 1e9
#define STANDARD_GRAVITY 9.80665 // m/s²

typedef struct {
    const char *name;
    Place place;
    bool slides; // in metres, not radians
    bool locked;
    bool clamped;              // whether inverse kinematics keeps it within its limits
    double rest, low, high;    // the range guides postures; only a Stop enforces it
    double stiffness, damping; // a spring toward `rest`
    double posture_cost;       // how much postures avoid this coordinate; 1 is usual
    int leader;                // the coordinate that this one follows, or -1
    Function coupling;         // of the leader
} Coordinate;

// A value that may depend on one coordinate.
typedef struct {
    int coordinate; // -1 for a constant
    Function function;
    bool nominally_curved; // straight, but imported as a curve; see coordinate_is_rotational
} Driven;

// One motion in a joint, along or about a direction in the frame that the axes before it left.
typedef struct {
    bool slides;
    Vec3 direction;
    Driven amount;
} Axis;

typedef enum { SHAPE_MESH, SHAPE_ELLIPSOID, SHAPE_TUBE, SHAPE_PLATE } ShapeKind;

// How a bone is drawn. It has no effect on the physics.
typedef struct {
    ShapeKind kind;
    Place place;
    Frame frame;
    Vec3 size;        // a mesh's scale or an ellipsoid's radii
    const char *file; // as the model names it; it may be missing
    bool beside;      // an export names that file as it is, for it lies beside the new one
    Vec3 *points;     // along a tube, or around a plate
    double *radii;    // at each point
    int point_count;
    bool carves; // takes away from the shapes before it
} Shape;

typedef struct {
    const char *name;
    Place place;
    int parent;
    Frame in_parent, in_bone; // the joint's two frames, which coincide when every axis is at zero
    Axis *axes;
    int axis_count;
    double mass;
    Vec3 centre;
    Mat3 inertia; // about the centre of mass
    Shape *shapes;
    int shape_count;
} Bone;

typedef enum { WRAP_SPHERE, WRAP_CYLINDER, WRAP_ELLIPSOID, WRAP_TORUS } WrapKind;

typedef struct {
    const char *name;
    Place place;
    WrapKind kind;
    int bone;
    Frame frame; // a cylinder's or a torus's axis is its z
    Vec3 radii;  // m; a cylinder's z is half its length; a torus's x and y are its ring's and z is its tube's
    Vec3 side;   // the axis of `frame` on whose side paths must pass, or zero for the shorter way
    bool firm;   // whether a cylinder keeps a path whose point sinks into it, as if that lay on its surface
} Wrap;

typedef struct {
    int bone;
    Vec3 at;
    const Driven *moves; // x, y and z, in place of `at`; NULL if the point is fixed
    int condition;       // the point counts only while this coordinate is from low to high; -1 for always
    double low, high;
} PathPoint;

// How a path's plane round an ellipsoid is chosen. All but the first are OpenSim's. With a side, or beside
// another object, the first means the second.
typedef enum { WRAP_SHORTEST, WRAP_HYBRID, WRAP_MIDPOINT, WRAP_AXIAL } WrapMethod;
#define WRAP_METHODS WORDS("shortest", "hybrid", "midpoint", "axial")

typedef struct {
    int wrap;
    int first, last; // the path points between which it acts
    WrapMethod method;
} PathWrap;

typedef struct {
    PathPoint *points;
    int point_count;
    PathWrap *wraps;
    int wrap_count;
} Path;

// The values enter a body's hash.
typedef enum { HILL_MILLARD, HILL_THELEN, HILL_LIGAMENT, HILL_DE_GROOTE, HILL_SCHUTTE } HillKind;
typedef enum { CURVE_ACTIVE, CURVE_VELOCITY, CURVE_PASSIVE, CURVE_TENDON, CURVE_KINDS } CurveKind;

// Millard et al. 2013, under OpenSim's meanings.
typedef struct {
    double shortest, transition, longest, shallow_slope, least_active;
    double concentric_slope_at_limit, concentric_slope, isometric_slope, eccentric_slope_at_limit,
        eccentric_slope, eccentric_force, concentric_curviness, eccentric_curviness;
    double passive_start, passive_strain, passive_low_stiffness, passive_stiffness, passive_curviness;
    double tendon_strain, tendon_stiffness, toe_force, tendon_curviness;
} MillardCurves;

// Thelen 2003, under OpenSim's meanings.
typedef struct {
    double active_width, velocity_shape, eccentric_force, extrapolate_from;
    double passive_strain, passive_shape, tendon_strain;
} ThelenCurves;

// De Groote et al. 2016, under OpenSim's meanings.
typedef struct {
    double active_width;         // a factor on the published width
    double passive_strain;       // at which the passive force is the peak force
    double passive_scale;        // 1, or 0 for no passive force
    double tendon_strain;        // at the peak force
    double activation_smoothing; // how sharply activation turns to deactivation
} DeGrooteCurves;

// A ligament is kept as a muscle with no activation, tendon or pennation.
typedef struct {
    const char *name;
    Place place;
    const char *layer; // "deep", "intermediate", "superficial" or NULL
    Path path;
    double belly[2]; // the shares of its path between which it is drawn as flesh; both 0 to go by its tendon
    const FacialHold *facial; // NULL unless it is a muscle of expression
    HillKind kind;
    bool elastic_tendon;
    double force, fibre_length, pennation;
    double tendon_length; // if negative, the loader sets it so that the fibres are at rest_stretch at rest
    double rest_stretch;
    double fibre_share; // if positive, the loader sets fibre_length to this share of the path at rest
    double fastest;     // optimal lengths a second
    double fibre_damping, most_pennation;
    double activation_time, deactivation_time, least_activation;
    double least_control, most_control; // bound the activation in an analysis's static optimisation
    double specific_tension;            // Pa; it and the next bear only on the energy that is used
    double slow_twitch;                 // the share of its fibres that are slow
    MillardCurves millard;
    ThelenCurves thelen;
    DeGrooteCurves de_groote;
    Function *splines; // [CURVE_KINDS] of a Schutte muscle, but for velocity; the tendon's is against strain
    Function ligament; // force over `force`, against length over `fibre_length`
} Muscle;

// A spring and damper that meet a coordinate outside a range. They fade in over `transition`.
typedef struct {
    Place place;
    int coordinate;
    double low, high, low_stiffness, high_stiffness, damping, transition;
} Stop;

// Limits that narrow one another, as a shoulder's twist does with its swing.
typedef struct {
    Place place;
    int coordinates[MOST_COUPLED], count;
} CoupledStop;

// A postural coordinate: planned postures move these free coordinates only together, each from its rest by
// its weight. It has no effect on the physics.
typedef struct {
    const char *name;
    Place place;
    int *coordinates, count;
    double *weights;
    double low, high, posture_cost;
} Synergy;

// A spring and damper between two frames, on their body-fixed XYZ angles and their offset.
typedef struct {
    const char *name;
    Place place;
    int bones[2];
    Frame frames[2];
    Vec3 turn_stiffness, turn_damping, slide_stiffness, slide_damping;
} Bushing;

// Closes a loop: two frames share their origin, and in a weld their orientation too. Or else their origins
// keep a distance, so that one glides on a sphere.
typedef struct {
    const char *name;
    Place place;
    int bones[2];
    Frame frames[2];
    bool welds;
    double distance; // m; 0 if the origins meet, and NAN for the distance at rest
} Loop;

// A motor that a model declares. Only static optimisation uses it, as a reserve.
typedef struct {
    const char *name;
    int coordinate;
    double strength; // N·m or N for a control of 1
    double least_control, most_control;
} Motor;

typedef struct {
    const char *name;
    Place place;
    int bone;
    Vec3 point;
    double radius; // of the sphere that touches things
    bool gazes;    // a head, which is turned to face things; any other effector is moved to places
} Effector;

typedef struct {
    const char *name;
    Place place;
    int bone;
    Vec3 point;
    double radius, range;
} Eye;

// Where the body expects a motion-capture marker. It has no effect on the physics.
typedef struct {
    const char *name;
    int bone;
    Vec3 point;
    bool fixed; // scaling does not move it to where a subject wears it
} Marker;

// The whole person that a body is, or is a part of. Zero is unknown.
typedef struct {
    double height, mass;
} Person;

typedef enum { ENGINE_AUTO, ENGINE_ODE, ENGINE_JOINT_SPACE } EngineKind;
extern const char *const ENGINE_NAMES[];

// Release 0.2.0 misread some bodies, and what it stored for them names them by the hash that they had then.
typedef struct {
    uint64_t hash; // 0 if that release read the body as today's does, or refused it
    int muscle_count;
} FormerReading;

// Each kind of named part is an array beside an index of its names, which also holds the count.
typedef struct {
    const char *name, *path;
    EngineKind engine;
    double timestep;          // that suits it, or 0 for the usual one
    double standing_timestep; // that takes its place while it stands by its muscles, or 0
    Vec3 gravity;
    Person person;
    FaceSettings *face; // or NULL
    Bone *bones;        // parents come before children
    Coordinate *coordinates;
    Wrap *wraps;
    Muscle *muscles, *ligaments;
    Effector *effectors;
    Eye *eyes;
    Synergy *synergies;
    Loop *loops;
    Collider *colliders;
    Marker *markers;
    Names bone_names, coordinate_names, wrap_names, muscle_names, ligament_names, effector_names, eye_names,
        synergy_names, loop_names, collider_names, marker_names;
    Names collider_groups;
    ContactMode contact; // unless a scenario says otherwise
    int feet[2];         // the right and the left, each with all that it carries; GROUND for none
    Stop *stops;
    CoupledStop *coupled_stops;
    Bushing *bushings;
    Motor *motors;
    const char **ignored; // what an import left out or approximated
    int stop_count, coupled_stop_count, bushing_count, motor_count, ignored_count;
    bool first_reading; // whether to read it as release 0.2.0 did
    bool corrected;     // whether today's reading differs from that
    FormerReading former;
    const struct Setup *setup; // that was applied to its file, or NULL
    bool first_edition;        // whether its bundled files are read in their first edition
    bool revised;              // whether any of them is read in a later one
} Body;

// A body with only the ground.
Body *body_create(Scope *scope, const char *path);

// Each returns the new part with its defaults, valid until another of its kind is added.
Bone *body_add_bone(Scope *scope, Body *body, const char *name, Place place);
Coordinate *body_add_coordinate(Scope *scope, Body *body, const char *name, Place place);
Wrap *body_add_wrap(Scope *scope, Body *body, const char *name, Place place);
Muscle *body_add_muscle(Scope *scope, Body *body, const char *name, HillKind kind, Place place);
Effector *body_add_effector(Scope *scope, Body *body, const char *name, Place place);
Eye *body_add_eye(Scope *scope, Body *body, const char *name, Place place);
Synergy *body_add_synergy(Scope *scope, Body *body, const char *name, Place place);
Loop *body_add_loop(Scope *scope, Body *body, const char *name, Place place);
Collider *body_add_collider(Scope *scope, Body *body, const char *name, Place place);
// It takes the place of any marker of that name.
void body_set_marker(Scope *scope, Body *body, Marker marker, Place place);
// The index of the colliders' group of this name, which is added if it is new.
int body_collider_group(Scope *scope, Body *body, const char *name, Place place);
// Makes a coordinate's range a hard stop.
void body_stop_at_range(Scope *scope, Body *body, int coordinate, Place place);
void body_ignore(Scope *scope, Body *body, const char *what);

// A loader asks this where it differs from release 0.2.0, and does the right thing if the answer is true.
static inline bool body_corrects(Body *body) {
    body->corrected = true;
    return !body->first_reading;
}

// An order of `count` parts in which each follows its parent (-1 for none), depth first. Returns a part
// that is its own ancestor, or -1 if all is well.
int order_tree(Scope *scope, const int *parents, int count, int *order);

static inline bool coordinate_is_free(const Coordinate *coordinate) {
    return !coordinate->locked && coordinate->leader < 0;
}
static inline Driven driven_constant(double value) {
    return (Driven){.coordinate = -1, .function = function_linear(0, value)};
}
static inline Driven driven_by(int coordinate) {
    return (Driven){.coordinate = coordinate, .function = function_linear(1, 0)};
}
// Whether it changes just as its coordinate does, in either direction.
static inline bool driven_one_to_one(const Driven *driven) {
    return driven->function.kind == FUNCTION_LINEAR && fabs(fabs(driven->function.slope) - 1) < 1e-12;
}
static inline PathPoint path_point(int bone, Vec3 at) {
    return (PathPoint){.bone = bone, .at = at, .condition = -1};
}
// Whether the bone is that ancestor, or hangs from it.
static inline bool bone_carries(const Body *body, int ancestor, int bone) {
    while (bone != GROUND && bone != ancestor)
        bone = body->bones[bone].parent;
    return bone == ancestor;
}
// Muscles, and then ligaments.
static inline int body_cord_count(const Body *body) {
    return body->muscle_names.count + body->ligament_names.count;
}
static inline const Muscle *body_cord(const Body *body, int index) {
    int muscles = body->muscle_names.count;
    return index < muscles ? &body->muscles[index] : &body->ligaments[index - muscles];
}

// The 4-norm of each value's distance from rest, over the room on that side; the stop is met at 1.
// Sets its slope by each value.
double coupled_stop_level(const Body *body, const CoupledStop *stop, const double *values, double *slopes);

typedef struct {
    double low, high; // rad or m
} Limits;

// How far a coordinate is meant to go. That is its range, or its stop where a load may take it further than
// postures do, as at a wrist.
Limits coordinate_limits(const Body *body, int coordinate);

// A muscle with the defaults that OpenSim gives its kind.
Muscle muscle_defaults(HillKind kind);
// Whether OpenSim's motion type for the coordinate is Rotational: it turns an axis one to one, and slides
// none so. Only then does OpenSim give it in degrees, in limits and in tables.
bool coordinate_is_rotational(const Body *body, int coordinate);
// Whether it is positive semidefinite, but for rounding.
bool inertia_is_possible(Mat3 inertia);
double body_mass(const Body *body);
// The effector that gazes, or -1.
int body_head(const Body *body);

// Fails at the first part that no physical body could have.
void body_check(Scope *scope, const Body *body);
// A digest of all that bears on the physics and the effectors, but for contact, on which no nets depend.
uint64_t body_hash(const Body *body);
