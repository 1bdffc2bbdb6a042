// A rigged character in glTF, and which of its nodes are the humanoid's joints.
#pragma once

#include "tools/humanoid/clip.h"
#include "tools/scene/gltf_buffer.h"

enum { MOST_RIG_NODES = 4096, LARGEST_RIG_MB = 1024 };

typedef struct {
    const cJSON *json;
    int parent;   // or -1
    Rigid world;  // at rest
    double scale; // the same; NAN unless it is the same along each axis, and mirrors nothing
} RigNode;

typedef struct {
    const char *path;
    const cJSON *json;
    Bytes binary;
    RigNode *nodes; // [node_count]
    int node_count;
    int *order;                  // [node_count], with parents first
    int joints[HUMANOID_JOINTS]; // each one's node, or -1
} Rig;

// A .glb or a .vrm.
Rig *rig_read(Scope *scope, const char *path);
// The same from memory. `path` is for messages.
Rig *rig_parse(Scope *scope, Bytes file, const char *path);
// Fills `joints`, from a VRM's own list or else by the nodes' names. Fails unless they make a humanoid.
void rig_find_joints(Scope *scope, Rig *rig);
// The model as a crowd's page draws it, skinned to its own humanoid.
Rig *rig_of_model(Scope *scope, const Model *model);

// Writes a copy of the rig for each clip, with its motion.
void rig_write(Scope *scope, const Rig *rig, const Reel *reel, FILE *out);

// An index below `count`, or else -1.
static inline int json_index(const cJSON *number, int count) {
    return cJSON_IsNumber(number) && number->valuedouble >= 0 && number->valuedouble < count
               ? number->valueint
               : -1;
}
