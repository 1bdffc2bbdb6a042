// What training gives a body: its nets, its gains and its workspace. Many agents share one.
#pragma once

#include "base/yml.h"
#include "control/reflex/reflex.h"
#include "control/voluntary/net.h"
#include "control/voluntary/workspace.h"

enum { MANIFEST_FORMAT = 4 };

typedef enum { NET_POSE, NET_TONE, NET_MOVEMENT, NET_KINDS } NetKind;
extern const char *const NET_NAMES[];

// A limb's muscles, with their nets. The nets see the posture through a few postural coordinates,
// z = basis (q - mean). The pose and tone nets take z, and the loads times LOAD_SCALE. The movement net also
// takes z's speed times SPEED_SCALE, its acceleration times ACCELERATION_SCALE, and 2 tone - 1.
typedef struct {
    const char *name;
    int muscle_count, input_count, load_count;
    int *muscles;  // [muscle_count]
    int *loads;    // [load_count], effectors
    double *mean;  // [dof_count], rad or m
    double *basis; // [input_count][dof_count]
    Net *nets[NET_KINDS];
} Region;

#define LOAD_SCALE 0.3
#define SPEED_SCALE 0.3
#define ACCELERATION_SCALE 0.04

typedef struct {
    ReflexGains relaxed[MOST_LIMBS],
        braced[MOST_LIMBS];  // [region_count]; with none, the first serve every muscle
    double delay;            // at which they were found
    double lead;             // how far ahead the feedforward reads the plan, in seconds
    double scaling;          // full activation multiplies a muscle's gains by one more than this
    double long_loop;        // its damping, per second
    double braced_long_loop; // that at full tone, which is not stored; 0 to have it follow from the last
    double correction;       // the share of the remaining error that is removed each second
} Tuning;

#define USUAL_LONG_LOOP 7.5

double tuning_braced_long_loop(const Tuning *tuning);
// What a loop runs with at this delay, with or without prediction and reflexes.
Tuning tuning_in_use(const Tuning *stored, double delay, bool predicts, bool reflexes);
// Gains are found with prediction, and would ring without it. This follows tuning_in_use.
Tuning tuning_for_stand_in_neck(Tuning tuning);

typedef struct {
    Tuning tuning;
    Workspace workspace;
    Region *regions; // none if the body is untrained
    int region_count;
} Controller;

static inline int region_net_inputs(const Region *region, NetKind kind) {
    return region->load_count + (kind == NET_MOVEMENT ? 3 * region->input_count + 1 : region->input_count);
}
// Fills the movement net's inputs, which start with those of the others.
void region_inputs(const Region *region, int dof_count, const Motion *motion, const double *held, double tone,
                   float *inputs);

// Gains that suit most bodies, and no workspace.
Controller *controller_create(Scope *scope, const Model *model);
// The same with the workspace searched, for running without nets.
Controller *controller_untrained(Scope *scope, const Model *model);
// The folder of the bundled nets that were trained for this very body, or NULL.
const char *controller_bundled(Scope *scope, const Model *model);
// The hash of the body that a file of a nets' folder is for, or 0 if that cannot be read.
uint64_t stored_body_hash(Scope *scope, const char *folder, const char *file);
static inline uint64_t nets_body_hash(Scope *scope, const char *folder) {
    return stored_body_hash(scope, folder, "manifest.yaml");
}
// Reads the net that a node's `file` and `checksum` name, and refuses one of another shape.
Net *net_load(Scope *scope, const Yml *node, const char *folder, int inputs, int outputs);
// What `sinew train` added to their body, or NULL.
const struct Setup *nets_setup(Scope *scope, const char *folder);
// The body in the edition and the set-up that they are for. `folder` may be NULL.
const Model *model_for_nets(Scope *scope, const Model *model, const char *folder);
// Refuses nets that are damaged or belong to another body. `body` is how the user would name it to retrain.
Controller *controller_load(Scope *scope, const Model *model, const char *folder, const char *body,
                            Place named_at);
// The same for nets of any body that has as many coordinates and muscles.
Controller *controller_load_like(Scope *scope, const Model *model, const char *folder);
// The digest as the manifest writes it.
const char *digest_text(Scope *scope, uint64_t digest);
uint64_t digest_value(const char *text);
// The word as a shell would need it.
const char *shell_word(Scope *scope, const char *word);
