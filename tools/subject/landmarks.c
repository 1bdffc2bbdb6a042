#include "tools/subject/landmarks.h"

#include "base/text.h"

#include <string.h>

// Without side or punctuation: our own name, and then those of Plug-in Gait, Helen Hayes, CAST, OpenSim's
// models, OpenCap and pose estimators. The best is first.
static const char *const ALIASES[BODY_LANDMARKS][12] = {
    [ASIS] = {"asis", "asi", "ias"},
    [PSIS] = {"psis", "psi", "ips"},
    [TROCHANTER] = {"trochanter", "gt", "gtr", "gtro", "tro", "troc", "ftc"},
    [HIP_CENTRE] = {"hipcentre", "hjc", "hipjoint"},
    [LATERAL_KNEE] = {"lateralknee", "kneelat", "latknee", "lfc", "fle", "kne", "lkn", "lek"},
    [MEDIAL_KNEE] = {"medialknee", "kneemed", "medknee", "mfc", "fme", "mknee", "knm", "mkn"},
    [KNEE_CENTRE] = {"kneecentre", "kjc", "kneejoint"},
    [LATERAL_ANKLE] = {"lateralankle", "anklelat", "latankle", "lmal", "fal", "ank", "lm", "lma"},
    [MEDIAL_ANKLE] = {"medialankle", "anklemed", "medankle", "mmal", "tam", "mankle", "med", "mm", "mma"},
    [ANKLE_CENTRE] = {"anklecentre", "ajc", "anklejoint"},
    [HEEL] = {"heel", "cal", "calc", "fcc", "hee"},
    [FIRST_METATARSAL] = {"firstmetatarsal", "mt1", "fm1", "fmh"},
    [SECOND_METATARSAL] = {"secondmetatarsal", "mt2", "fm2", "smh"},
    [FIFTH_METATARSAL] = {"fifthmetatarsal", "mt5", "fm5", "vmh", "5meta"},
    [TOE] = {"toe"},
    [TOE_TIP] = {"toetip", "bigtoe", "footindex"},
    [ACROMION] = {"acromion", "acromium", "acr", "sho", "caj", "ac", "sae"},
    [SHOULDER_CENTRE] = {"shouldercentre", "sjc", "shoulderjoint"},
    [LATERAL_ELBOW] = {"lateralelbow", "elbowlat", "latelbow", "lel", "hle", "elb", "lelbow",
                       "humerusepicondyle"},
    [MEDIAL_ELBOW] = {"medialelbow", "elbowmed", "medelbow", "mel", "hme", "melbow"},
    [ELBOW_CENTRE] = {"elbowcentre", "ejc", "elbowjoint"},
    [RADIAL_STYLOID] = {"radialstyloid", "radiusstyloid", "faradius", "wra", "rsp", "dr", "wristlat",
                        "lwrist"},
    [ULNAR_STYLOID] = {"ulnarstyloid", "faulna", "wrb", "usp", "wristmed", "mwrist"},
    [WRIST_CENTRE] = {"wristcentre", "wjc", "wrist", "wri", "wr"},
    [KNUCKLE] = {"knuckle", "fin", "hm2"},
    [FRONT_HEAD] = {"fronthead", "fhd", "ah", "temple"},
    [BACK_HEAD] = {"backhead", "bhd", "ph"},
    [EAR] = {"ear"},
    [SACRUM] = {"sacrum", "sacr", "vsacral", "sacral", "s2", "midpsis"},
    [C7] = {"c7", "cv7"},
    [T10] = {"t10", "tv10"},
    [JUGULAR_NOTCH] = {"jugularnotch", "clav", "sjn", "ij"},
    [STERNUM] = {"sternum"},
    [XIPHOID] = {"xiphoid", "strn", "sxs", "xiph"},
    [TOP_HEAD] = {"tophead", "headtop"},
    [NOSE] = {"nose"},
};

// A joint's bare name is its centre among keypoints, and else the bump on its outer side.
static const struct {
    const char *name;
    BodyLandmark centre, skin;
    SegmentKind below;
} JOINTS[] = {{"hip", HIP_CENTRE, TROCHANTER, SEGMENT_THIGH},
              {"knee", KNEE_CENTRE, LATERAL_KNEE, SEGMENT_SHANK},
              {"ankle", ANKLE_CENTRE, LATERAL_ANKLE, SEGMENT_FOOT},
              {"shoulder", SHOULDER_CENTRE, ACROMION, SEGMENT_UPPER_ARM},
              {"elbow", ELBOW_CENTRE, LATERAL_ELBOW, SEGMENT_FOREARM},
              {"wrist", WRIST_CENTRE, WRIST_CENTRE, SEGMENT_HAND}};

typedef struct {
    const char *bare;
    int side;
    bool on_skin; // OpenCap's markers end in _study, beside keypoints of the same names
} Label;

// A marker that names no side is taken for the right.
static bool is_called(Label label, const char *alias, bool right) {
    if (label.side)
        return (label.side > 0) == right && !strcmp(label.bare, alias);
    const char *word = right ? "right" : "left";
    return (text_starts(label.bare, word) && !strcmp(label.bare + strlen(word), alias)) ||
           (*label.bare == *word && !strcmp(label.bare + 1, alias)) || (right && !strcmp(label.bare, alias));
}

static Label read_label(Scope *scope, const char *name) {
    Label label;
    label.bare = name_without_side(scope, marker_label(name), &label.side);
    if ((label.on_skin = text_ends(label.bare, "study")))
        label.bare = scope_text(scope, label.bare, strlen(label.bare) - strlen("study"));
    for (int j = 0; j < COUNT(JOINTS) && !label.side && *label.bare == 'l'; j++)
        if (!strcmp(label.bare + 1, JOINTS[j].name)) // LElbow is the left one, though r_lelbow is lateral
            return (Label){label.bare + 1, -1, label.on_skin};
    return label;
}

static int find_label(const Label *labels, int count, const char *alias, bool right, bool on_skin) {
    for (int m = 0; m < count; m++)
        if (labels[m].on_skin == on_skin && is_called(labels[m], alias, right))
            return m;
    return -1;
}

static int find_any(const Label *labels, int count, const char *const *aliases, BodyLandmark landmark,
                    bool right) {
    for (; *aliases; aliases++)
        for (int m = 0; m < count; m++)
            if (landmark < SACRUM ? is_called(labels[m], *aliases, right)
                                  : right && !labels[m].side && !strcmp(labels[m].bare, *aliases))
                return m;
    return -1;
}

// The hips' centres are about 0.4 of a thigh's length apart, or 0.34 of the way to a shoulder. Markers on the
// trochanters are twice as far.
static bool are_keypoints(Scope *scope, const Trial *trial, const Label *labels) {
    int count = trial->marker_count, left = find_label(labels, count, "hip", false, false),
        right = find_label(labels, count, "hip", true, false),
        knee = find_label(labels, count, "knee", true, false),
        other = knee >= 0 ? knee : find_label(labels, count, "shoulder", true, false);
    if (left < 0 || right < 0 || other < 0)
        return find_label(labels, count, "nose", true, false) >= 0;
    return trial_distance(scope, trial, (int[]){left, left}, (int[]){right, right}) <
           (knee >= 0 ? 0.68 : 0.48) *
               trial_distance(scope, trial, (int[]){right, right}, (int[]){other, other});
}

static void fill_in(int *at, int marker) {
    *at = *at < 0 ? marker : *at;
}

Landmarks landmarks_of_trial(Scope *scope, const Trial *trial) {
    int count = trial->marker_count;
    Label *labels = NEW(scope, Label, count);
    for (int m = 0; m < count; m++)
        labels[m] = read_label(scope, trial->names[m]);
    Landmarks found = {.keypoints = are_keypoints(scope, trial, labels)};
    for (int right = 0; right < 2; right++) {
        for (BodyLandmark l = 0; l < BODY_LANDMARKS; l++)
            found.at[l][right] = find_any(labels, count, ALIASES[l], l, right);
        for (int j = 0; j < COUNT(JOINTS); j++) {
            fill_in(&found.at[JOINTS[j].skin][right], find_label(labels, count, JOINTS[j].name, right, true));
            fill_in(&found.at[found.keypoints ? JOINTS[j].centre : JOINTS[j].skin][right],
                    find_label(labels, count, JOINTS[j].name, right, false));
        }
        if (find_label(labels, count, "hee", right, false) >= 0) { // Plug-in Gait's toe is further back
            fill_in(&found.at[SECOND_METATARSAL][right], found.at[TOE][right]);
            found.at[TOE][right] = -1;
        }
    }
    return found;
}

Landmarks landmarks_of_body(Scope *scope, const Skeleton *skeleton) {
    const Body *body = skeleton->body;
    Trial at_rest = {.names = body->marker_names.names,
                     .marker_count = body->marker_names.count,
                     .frame_count = 1,
                     .points = NEW(scope, Vec3, body->marker_names.count)};
    for (int m = 0; m < at_rest.marker_count; m++)
        at_rest.points[m] = marker_at(skeleton->rest_frames, &body->markers[m]);
    return landmarks_of_trial(scope, &at_rest);
}

bool landmark_is_named(Scope *scope, BodyLandmark landmark, const char *name) {
    int side;
    return (landmark >= SACRUM || text_ends(name, "_r") || text_ends(name, "_l")) &&
           !strcmp(name_without_side(scope, name, &side), ALIASES[landmark][0]) &&
           !strpbrk(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
}

bool landmark_on_body(const Build *build, const Landmarks *own, BodyLandmark landmark, int right,
                      Marker *marker) {
    const Body *body = build->skeleton->body;
    if (own->at[landmark][right] >= 0) {
        *marker = body->markers[own->at[landmark][right]];
        return true;
    }
    for (int j = 0; j < COUNT(JOINTS); j++) {
        int bone = JOINTS[j].centre == landmark ? build_bone(build, JOINTS[j].below, right ? 1 : -1) : -1;
        if (bone > 0) {
            *marker = (Marker){ALIASES[landmark][0], bone, body->bones[bone].in_bone.origin, true};
            return true;
        }
    }
    return false;
}
