#include "control/recovery/repertoire.h"

#include "base/base64.h"
#include "base/text.h"
#include "control/voluntary/controller.h"

#include <string.h>

const GainKind GAIN_KINDS[] = {{"legs", -3, 2},        {"arms", -3, 2},     {"trunk", -3, 2},
                               {"girdle", -3, 2},      {"damping", 0, 0.3}, {"loaded_legs", 0, 15},
                               {"loaded_arms", 0, 15}, {"capture", 0, 60},  {"tone", 0, 0.5}};

const char *const SHIFT_NAMES[] = {"by_capture", "by_list", "by_tilt", "by_seat"};

static const char *const KEYS[] = {"format",        "body", "training", "manoeuvres",
                                   "preconditions", "nets", "end",      NULL};
const SkillFile RISE_SKILL = {"rise", REPERTOIRE_FILE, 1, KEYS, "these skills belong"};

// In degrees. A left side that is not given is as the right.
static void read_angles(const Yml *node, double *angles) {
    const Yml *right = yml_require(node, "right"), *left = yml_find(node, "left");
    yml_numbers(yml_require(node, "middle"), angles, AXIAL_ANGLES, LONGEST);
    yml_numbers(right, angles + AXIAL_ANGLES, SIDE_ANGLES, LONGEST);
    yml_numbers(left ? left : right, angles + ANGLE_KINDS, SIDE_ANGLES, LONGEST);
    for (int a = 0; a < KEY_ANGLES; a++)
        angles[a] *= DEGREE;
}

static void read_key(const Yml *node, KeyPose *key) {
    yml_allow(node, WORDS("time", "bears", "balance", "ahead", "middle", "right", "left"));
    const Yml *bears = yml_require(node, "bears");
    key->time = yml_number(yml_require(node, "time"), QUICKEST_KEY, SLOWEST_KEY);
    yml_numbers(bears, key->bears, SUPPORT_KINDS, 1);
    for (SupportKind kind = 0; kind < SUPPORT_KINDS; kind++)
        yml_number(&bears->items[kind], 0, 1);
    key->balance = yml_number_or(node, "balance", 0, 1, 0);
    key->ahead = yml_number_or(node, "ahead", -1, 1, 0);
    read_angles(node, key->angles);
}

static void read_manoeuvre(const Yml *node, const SkillKind *kind, Manoeuvre *manoeuvre) {
    yml_allow(node, WORDS("gains", "keys", SHIFT_NAMES[BY_CAPTURE], SHIFT_NAMES[BY_LIST],
                          SHIFT_NAMES[BY_TILT], SHIFT_NAMES[BY_SEAT]));
    const Yml *gains = yml_require(node, "gains"), *keys = yml_require(node, "keys");
    const char *names[GAINS + 1] = {0};
    for (Gain gain = 0; gain < GAINS; gain++)
        names[gain] = GAIN_KINDS[gain].name;
    yml_allow(gains, names);
    for (Gain gain = 0; gain < GAINS; gain++)
        manoeuvre->gains[gain] =
            yml_number(yml_require(gains, names[gain]), GAIN_KINDS[gain].low, GAIN_KINDS[gain].high);
    if (yml_list(keys) != kind->key_count)
        fail(node->scope, keys->place, "'%s' should have %d key poses", kind->name, kind->key_count);
    for (int k = 0; k < kind->key_count; k++)
        read_key(&keys->items[k], &manoeuvre->keys[k]);
    for (Shift shift = 0; shift < SHIFTS; shift++) {
        const Yml *shifts = yml_find(node, SHIFT_NAMES[shift]);
        if (!shifts)
            continue;
        yml_allow(shifts, WORDS("middle", "right", "left"));
        read_angles(shifts, manoeuvre->shifts[shift]);
    }
}

// Each support vector is its coefficient, and its features as signed bytes in base64.
static Precondition read_precondition(Scope *scope, const Yml *node) {
    yml_allow(node, WORDS("accuracy", "gamma", "bias", "vectors"));
    const Yml *vectors = yml_find(node, "vectors");
    int count = yml_list(vectors);
    Precondition precondition = {count, NEW(scope, Features, count), NEW(scope, float, count),
                                 yml_number(yml_require(node, "gamma"), 0, LARGEST),
                                 yml_number(yml_require(node, "bias"), -LARGEST, LARGEST)};
    for (int v = 0; v < count; v++) {
        const Yml *row = &vectors->items[v];
        Bytes bytes = yml_list(row) == 2 ? base64_decode(node->scope, yml_text(&row->items[1])) : (Bytes){0};
        if (bytes.size != sizeof(Features))
            fail(scope, row->place, "a support vector should be a coefficient and %d features", FEATURES);
        precondition.coefficients[v] = (float)yml_number(row->items, -LARGEST, LARGEST);
        memcpy(&precondition.vectors[v], bytes.data, sizeof(Features));
    }
    return precondition;
}

static Repertoire *read_repertoire(Scope *scope, const BodyMap *map, const Yml *root) {
    Repertoire *repertoire = NEW(scope, Repertoire, 1);
    const Yml *manoeuvres = yml_require(root, "manoeuvres"),
              *preconditions = yml_require(root, "preconditions");
    const char *names[SKILLS + 1] = {0};
    repertoire->map = map;
    for (Skill skill = 0; skill < SKILLS; skill++)
        names[skill] = SKILL_KINDS[skill].name;
    yml_allow(preconditions, names);
    yml_allow(manoeuvres, names + FIRST_MANOEUVRE);
    for (Skill skill = 0; skill < SKILLS; skill++) {
        repertoire->preconditions[skill] = read_precondition(scope, yml_require(preconditions, names[skill]));
        if (skill >= FIRST_MANOEUVRE)
            read_manoeuvre(yml_require(manoeuvres, names[skill]), &SKILL_KINDS[skill],
                           &repertoire->manoeuvres[skill]);
    }
    return repertoire;
}

static const RegionNets *read_nets(Scope *scope, const BodyMap *map, const Yml *node, const char *folder) {
    if (!node)
        return NULL;
    RegionNets *nets = region_nets_create(scope, map);
    yml_allow(node, BODY_REGION_NAMES);
    for (BodyRegion r = 0; r < BODY_REGIONS; r++) {
        RegionNet *region = &nets->regions[r];
        if (region->muscle_count)
            region->net = net_load(scope, yml_require(node, BODY_REGION_NAMES[r]), folder,
                                   region_input_count(region), region->muscle_count);
    }
    return nets;
}

Repertoire *repertoire_load(Scope *scope, const BodyMap *map, const Model *model, const char *folder,
                            const char *body, Place named_at) {
    Scope *scratch = scope_child(scope);
    const Yml *root = skill_file_load(scratch, &RISE_SKILL, model_identity(model), folder, body, named_at);
    Repertoire *repertoire = read_repertoire(scope, map, root);
    repertoire->nets = read_nets(scope, map, yml_find(root, "nets"), folder);
    scope_advise(scope, NULL);
    scope_destroy(scratch);
    return repertoire;
}

// The bundled bodies differ most in whether their shoulder girdles move.
static const char *folder_like(Scope *scope, const BodyMap *map) {
    return path_bundled(scope, map_has_angle(map, SCAPULA_ROTATION) ? "nets/human" : "nets/walker");
}

Repertoire *repertoire_bundled(Scope *scope, const BodyMap *map, const Model *model) {
    Scope *scratch = scope_child(scope);
    const char *folder = folder_like(scratch, map);
    const Yml *root = skill_file_read(scratch, &RISE_SKILL, folder, NOWHERE);
    Repertoire *repertoire = read_repertoire(scope, map, root);
    repertoire->borrowed = !skill_file_is_for(root, model_identity(model));
    repertoire->nets = repertoire->borrowed ? NULL : read_nets(scope, map, yml_find(root, "nets"), folder);
    scope_destroy(scratch);
    return repertoire;
}

const RegionNets *repertoire_nets_like(Scope *holder, const BodyMap *map) {
    Scope *scope = scope_trial(holder);
    if (CATCH(scope))
        return NULL;
    const char *folder = folder_like(scope, map);
    return read_nets(scope, map, yml_find(skill_file_read(scope, &RISE_SKILL, folder, NOWHERE), "nets"),
                     folder);
}
