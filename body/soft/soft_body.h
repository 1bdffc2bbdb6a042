// An animal of point masses and spring-dampers, some of which are muscles, with faces and fins on which water
// acts (Tu and Terzopoulos 1994). It faces +x at rest, with its centre of mass at the origin.
#pragma once

#include "base/names.h"
#include "base/vec.h"

#include <stdint.h>

enum {
    MOST_MASSES = 256,
    MOST_SPRINGS = 4096,
    MOST_FACES = 1024,
    MOST_FINS = 32,
    MOST_ANTAGONISTS = 32,
    FACE_CORNERS = 4
};

typedef struct {
    Vec3 at;     // m
    double mass; // kg
    float load;  // N: its buoyancy less its weight; these sum to nothing
    int first;   // the first mass that shares a spring with it, or itself
    int row;     // where its row of the step's matrix starts, in blocks
} PointMass;

typedef struct {
    int ends[2];      // the second is the later mass
    float length;     // m, at rest
    float stiffness;  // N/m
    float damping;    // N·s/m
    float shortening; // the share of its rest length that a muscle loses at full activation
} Spring;

// A dry face only closes the skin that is drawn.
typedef enum { FACE_OF_BODY, FACE_OF_FIN, FACE_DRY } SoftFaceKind;

// A triangle repeats its last corner.
typedef struct {
    int corners[FACE_CORNERS];
    float shares[FACE_CORNERS]; // of its area, at each corner
    float added_mass;           // kg of water that moves with it along its normal
    SoftFaceKind kind;
} SoftFace;

typedef struct {
    const char *name;
    Vec3 *outline; // [outline_count], m
    int outline_count;
    bool steers; // the nervous system sets its angle, about the body's z
    // A plate is rigid, and rides on a face. Any other fin is made of faces, and its outline is only drawn.
    int face;    // or -1
    float area;  // m²
    Vec3 centre; // m
    // Its normal at rest, and after a quarter turn, as sums of the face's two diagonals and its normal.
    Vec3 normals[2];
} Fin;

// One signal from -1 to 1 excites either side.
typedef struct {
    int *muscles; // [counts[0] + counts[1]]: those of a positive signal, and then the others
    int counts[2];
} Antagonists;

typedef struct {
    const char *name, *path;
    uint64_t hash;
    Names mass_names, muscle_names, antagonist_names;
    PointMass *masses; // [mass_count], from the mouth to the tail, which keeps the step's matrix narrow
    Spring *springs;   // [spring_count]: the muscles, and then the others
    SoftFace *faces;
    Fin *fins;
    Antagonists *antagonists;
    int mass_count, spring_count, muscle_count, face_count, fin_count, antagonist_count;
    int block_count; // in the step's matrix
    Vec3 *eyes;      // [eye_count], m; they are only drawn
    int eye_count;
    double eye_radius;         // m
    double sight;              // lengths
    double field;              // rad, of vision, from one side to the other
    double activation_time;    // s
    double metacentric_height; // m by which the centre of buoyancy lies above the centre of mass
    double timestep;           // s
    double length, mass;       // m and kg
    double radius;             // m from the centre of mass to the furthest mass
    double tempo;              // how fast it lives beside the body of its file
    Vec3 *axis_weights;        // [mass_count], of the whole body
} SoftBody;

// Works out what follows from the masses, springs, faces and fins, and moves the origin.
void soft_body_finish(Scope *scope, SoftBody *body);
// Every length is times `size`, and every time is times its root, so that the same gait fits. The hash stays.
const SoftBody *soft_body_scaled(Scope *scope, const SoftBody *body, double size);
// [mass_count] factors, whose x and whose y give sums of the masses' places that point forward and up. The
// positive `weights` say how much each mass counts.
Vec3 *soft_axis_weights(Scope *scope, const SoftBody *body, const double *weights);
// The nearest rotation to two such sums.
static inline Mat3 axes_from(Vec3 forward, Vec3 up) {
    Vec3 right = vec_unit(vec_cross(forward, up));
    return (Mat3){vec_unit(forward), vec_cross(right, vec_unit(forward)), right};
}
