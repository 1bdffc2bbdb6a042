// Which of a rig's nodes are the humanoid's joints.
#include "base/names.h"
#include "base/text.h"
#include "tools/humanoid/rig.h"

#include <string.h>

// The names of VRM, Mixamo, Unreal and Rigify, in lower case and without their sides. Those that come first
// are preferred.
static const char *const ALIASES[] = {" hips pelvis hip ",
                                      " spine spine01 ",
                                      " chest spine1 spine02 ",
                                      " upperchest spine2 spine03 ",
                                      " neck neck01 ",
                                      " head ",
                                      " shoulder clavicle ",
                                      " upperarm arm ",
                                      " lowerarm forearm ",
                                      " hand ",
                                      " upperleg upleg thigh ",
                                      " lowerleg leg calf shin ",
                                      " foot ",
                                      " toes toebase toe ball "};

// Where a name stands among a joint's aliases, or NULL. It may follow a prefix such as "mixamorig:".
static const char *find_alias(const char *name, int joint) {
    char plain[64], key[68];
    size_t length = 0;
    name = strrchr(name, ':') ? strrchr(name, ':') : name;
    for (; *name && length + 1 < sizeof plain; name++)
        if ((*name >= '0' && *name <= '9') || ((*name | 0x20) >= 'a' && (*name | 0x20) <= 'z'))
            plain[length++] = (char)(*name | 0x20);
    plain[length] = 0;
    const char *word = plain, *side = joint > JOINT_TOES ? "right" : "left";
    for (const char *const *prefix = WORDS("mixamorig", "def"); *prefix; prefix++)
        word += text_starts(word, *prefix) * strlen(*prefix);
    if (joint > JOINT_HEAD && text_starts(word, side))
        word += strlen(side);
    else if (joint > JOINT_HEAD && length && plain[length - 1] == *side)
        plain[length - 1] = 0;
    else if (joint > JOINT_HEAD)
        return NULL;
    snprintf(key, sizeof key, " %s ", word);
    return strstr(ALIASES[humanoid_kind(joint)], key);
}

// A mesh may be called Head too.
static int find_by_name(const Rig *rig, int joint) {
    const char *best = NULL;
    int found = -1;
    for (int i = 0; i < rig->node_count; i++) {
        const cJSON *node = rig->nodes[rig->order[i]].json;
        const char *name = cJSON_GetStringValue(cJSON_GetObjectItem(node, "name")),
                   *alias = name && !cJSON_HasObjectItem(node, "mesh") ? find_alias(name, joint) : NULL;
        if (alias && (!best || alias < best)) {
            best = alias;
            found = rig->order[i];
        }
    }
    return found;
}

// VRM 1.0 has a table of them, and VRM 0 a list.
static const cJSON *vrm_bones(const Rig *rig) {
    const cJSON *extensions = cJSON_GetObjectItem(rig->json, "extensions"),
                *vrm = cJSON_GetObjectItem(extensions, "VRMC_vrm");
    return cJSON_GetObjectItem(
        cJSON_GetObjectItem(vrm ? vrm : cJSON_GetObjectItem(extensions, "VRM"), "humanoid"), "humanBones");
}

static int find_in_vrm(const Rig *rig, int joint) {
    const cJSON *bone;
    cJSON_ArrayForEach(bone, vrm_bones(rig)) {
        const char *name =
            bone->string ? bone->string : cJSON_GetStringValue(cJSON_GetObjectItem(bone, "bone"));
        if (name && text_same(name, HUMANOID_NAMES[joint].name))
            return json_index(cJSON_GetObjectItem(bone, "node"), rig->node_count);
    }
    return -1;
}

static bool is_needed(int joint) {
    HumanoidJoint kind = humanoid_kind(joint);
    return kind == JOINT_HIPS || (kind > JOINT_SHOULDER && kind != JOINT_TOES);
}

static void check_joint(Scope *scope, const Rig *rig, int joint) {
    int node = rig->joints[joint], above = HUMANOID_NAMES[joint].parent;
    while (above > 0 && rig->joints[above] < 0)
        above = HUMANOID_NAMES[above].parent;
    if (isnan(rig->nodes[node].scale))
        fail(scope, IN_FILE(rig->path),
             "the bone for '%s' is mirrored or unevenly scaled; apply the armature's scale, and export it "
             "again",
             HUMANOID_NAMES[joint].name);
    if (above < 0)
        return;
    int ancestor = rig->nodes[node].parent;
    while (ancestor >= 0 && ancestor != rig->joints[above])
        ancestor = rig->nodes[ancestor].parent;
    if (ancestor < 0)
        fail(scope, IN_FILE(rig->path),
             "the bone for '%s' does not hang from that for '%s'; parent it so, and export it again",
             HUMANOID_NAMES[joint].name, HUMANOID_NAMES[above].name);
    if (is_needed(joint) && is_needed(above) &&
        !(vec_distance(rig->nodes[node].world.shift, rig->nodes[ancestor].world.shift) > 1e-6))
        fail(scope, IN_FILE(rig->path), "the bones for '%s' and '%s' start at one place; move them apart",
             HUMANOID_NAMES[joint].name, HUMANOID_NAMES[above].name);
}

void rig_find_joints(Scope *scope, Rig *rig) {
    const char **missing = NULL, **absent = NULL;
    int missing_count = 0, absent_count = 0;
    for (int j = 0; j < HUMANOID_JOINTS; j++) {
        rig->joints[j] = vrm_bones(rig) ? find_in_vrm(rig, j) : find_by_name(rig, j);
        if (rig->joints[j] < 0 && is_needed(j))
            *APPEND(scope, missing, missing_count) = HUMANOID_NAMES[j].mixamo;
        else if (rig->joints[j] < 0)
            *APPEND(scope, absent, absent_count) = HUMANOID_NAMES[j].mixamo;
    }
    if (missing_count)
        fail(scope, IN_FILE(rig->path),
             "the character has no bone for %s; name its bones as Mixamo, VRM or Unreal does",
             list_names(scope, missing, missing_count));
    for (int j = 0; j < HUMANOID_JOINTS; j++)
        if (rig->joints[j] >= 0)
            check_joint(scope, rig, j);
    if (absent_count)
        note(scope, IN_FILE(rig->path),
             "the character has no bone for %s, so the motion there goes to the next bone, if any",
             list_names(scope, absent, absent_count));
}
