// A body file as a whole: its includes, its import and its sections.
#include "base/file.h"
#include "base/text.h"
#include "body/import/edition.h"
#include "body/import/load.h"
#include "body/import/yaml_reader.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FILES = 256, DEEPEST_INCLUDE = 16 };

static void read_effector(BodyReader *reader, Item item) {
    const Yml *node = item.node;
    yml_allow(node, WORDS("bone", "point", "gazes", "radius", "mirror"));
    Effector *effector =
        body_add_effector(reader->scope, reader->body, item_name(reader, item, node->key), node->place);
    effector->bone = item_bone(reader, item, yml_require(node, "bone"));
    effector->point = item_point(item, yml_vec3_or(node, "point", LONGEST, vec3(0, 0, 0)));
    effector->radius = yml_number_or(node, "radius", 0, 10, 0);
    effector->gazes = yml_flag_or(node, "gazes", text_same(effector->name, "head"));
}

static void read_eye(BodyReader *reader, Item item) {
    const Yml *node = item.node;
    yml_allow(node, WORDS("bone", "point", "radius", "range", "mirror"));
    Eye *eye = body_add_eye(reader->scope, reader->body, item_name(reader, item, node->key), node->place);
    if (names_exact(&reader->body->effector_names, eye->name) >= 0)
        fail(reader->scope, node->place, "an effector is already called '%s'; rename one", eye->name);
    eye->bone = item_bone(reader, item, yml_require(node, "bone"));
    eye->point = item_point(item, yml_vec3(yml_require(node, "point"), LONGEST));
    eye->radius = yml_number_or(node, "radius", 1e-4, 1, eye->radius);
    eye->range = DEGREE * yml_number_or(node, "range", 0, 90, eye->range / DEGREE);
}

static void read_marker(BodyReader *reader, Item item) {
    const Yml *node = item.node;
    yml_allow(node, WORDS("bone", "point", "fixed", "mirror"));
    body_set_marker(reader->scope, reader->body,
                    (Marker){item_name(reader, item, node->key),
                             item_bone(reader, item, yml_require(node, "bone")),
                             item_point(item, yml_vec3_or(node, "point", LONGEST, vec3(0, 0, 0))),
                             yml_flag_or(node, "fixed", false)},
                    node->place);
}

static void read_ends(BodyReader *reader, Item item, int bones[2], Frame frames[2]) {
    for (int i = 0; i < 2; i++) {
        const Yml *end = yml_require(item.node, i ? "to" : "from");
        yml_allow(end, WORDS("bone", "at", "orientation"));
        bones[i] = item_bone(reader, item, yml_require(end, "bone"));
        frames[i] = item_frame(item, end);
    }
}

static void read_loop(BodyReader *reader, Item item) {
    const Yml *node = item.node;
    yml_allow(node, WORDS("from", "to", "weld", "distance", "mirror"));
    const Yml *distance = yml_find(node, "distance");
    Loop *loop = body_add_loop(reader->scope, reader->body, item_name(reader, item, node->key), node->place);
    loop->welds = yml_flag_or(node, "weld", false);
    loop->distance = distance && text_same(yml_text(distance), "rest")
                         ? NAN
                         : yml_number_or(node, "distance", 0, LONGEST, 0);
    read_ends(reader, item, loop->bones, loop->frames);
}

static void read_foot(BodyReader *reader, Item item) {
    int side = choose_word(reader->scope, item.node->key, WORDS("right", "left"), "side", item.node->place);
    reader->body->feet[side] = item_bone(reader, item, item.node);
}

static void read_bushing(BodyReader *reader, Item item) {
    const Yml *node = item.node;
    yml_allow(node, WORDS("from", "to", "turn_stiffness", "turn_damping", "slide_stiffness", "slide_damping",
                          "mirror"));
    Bushing *bushing = APPEND(reader->scope, reader->body->bushings, reader->body->bushing_count);
    *bushing = (Bushing){.name = scope_format(reader->scope, "%s", item_name(reader, item, node->key)),
                         .place = node->place,
                         .turn_stiffness = yml_vec3_or(node, "turn_stiffness", LARGEST, vec3(0, 0, 0)),
                         .turn_damping = yml_vec3_or(node, "turn_damping", LARGEST, vec3(0, 0, 0)),
                         .slide_stiffness = yml_vec3_or(node, "slide_stiffness", LARGEST, vec3(0, 0, 0)),
                         .slide_damping = yml_vec3_or(node, "slide_damping", LARGEST, vec3(0, 0, 0))};
    read_ends(reader, item, bushing->bones, bushing->frames);
}

// In the order in which they are read, after the bones.
static const struct {
    const char *key;
    void (*read)(BodyReader *, Item);
} SECTIONS[] = {{"coordinates", adjust_coordinate},
                {"stops", read_stop},
                {"bushings", read_bushing},
                {"wraps", read_wrap},
                {"muscles", read_muscle},
                {"ligaments", read_ligament},
                {"effectors", read_effector},
                {"eyes", read_eye},
                {"synergies", read_synergy},
                {"loops", read_loop},
                {"colliders", read_collider},
                {"colliders", read_collider_filter},
                {"markers", read_marker}};

typedef struct {
    BodyReader reader;
    Items bones, feet, faces, sections[COUNT(SECTIONS)];
    Names files;
    bool open[MOST_FILES];
    bool imported;
    long rule_values;
} Gatherer;

// What an include does to a file.
typedef struct {
    bool mirror, locked;
} Manner;

static void gather_item(Scope *scope, Items *items, const Yml *node, const Yml *defaults, Manner manner) {
    bool sided = mirror_name(scope, node->key) != node->key,
         mirror = yml_flag_or(node, "mirror", manner.mirror && sided);
    if (mirror && !sided)
        fail(scope, node->place, "'%s' is mirrored but names no side; end it in _r or start it with right_",
             node->key);
    for (int side = 0; side <= mirror; side++)
        *APPEND(scope, items->items, items->count) = (Item){node, defaults, side, manner.locked};
}

static void gather_section(Gatherer *gatherer, Items *items, const Yml *root, const char *key,
                           Manner manner) {
    const Yml *section = yml_find(root, key), *defaults = yml_find(root, "muscle_defaults");
    for (int i = 0, count; i < yml_map(section); i++) {
        const Yml *nodes = yml_expand(&section->items[i], &count, &gatherer->rule_values);
        for (int n = 0; n < count; n++)
            gather_item(gatherer->reader.scratch, items, &nodes[n], defaults, manner);
    }
}

static void import_model(Gatherer *gatherer, const Yml *root) {
    BodyReader *reader = &gatherer->reader;
    const Yml *import = yml_find(root, "import"), *leave_out = yml_find(root, "leave_out");
    const Yml *stops = yml_find(root, "range_stops");
    if (!import && (leave_out || stops))
        fail(reader->scope, (stops ? stops : leave_out)->place,
             "this key needs an 'import' beside it; add one");
    if (!import)
        return;
    if (gatherer->imported)
        fail(reader->scope, import->place, "a body may import only one OpenSim model; remove one import");
    gatherer->imported = true;
    Names names = {0};
    for (int i = 0; i < yml_list(leave_out); i++)
        names_add(reader->scratch, &names, yml_text(&leave_out->items[i]), "part", leave_out->items[i].place);
    Body *body = reader->body;
    body_read_osim(reader->scope, body, path_beside(reader->scope, root->place.file, yml_text(import)),
                   &names, import->place);
    for (int c = 0; c < body->coordinate_names.count && yml_flag_or(root, "range_stops", false); c++)
        if (coordinate_is_free(&body->coordinates[c]))
            body_stop_at_range(reader->scope, body, c, root->place);
}

static void gather_file(Gatherer *gatherer, const char *path, Manner manner, int depth, Place named_at);

static void gather_include(Gatherer *gatherer, const Yml *node, Manner manner, int depth) {
    if (node->kind == YML_MAP) {
        yml_allow(node, WORDS("file", "mirror", "locked"));
        manner =
            (Manner){yml_flag_or(node, "mirror", manner.mirror), yml_flag_or(node, "locked", manner.locked)};
        node = yml_require(node, "file");
    }
    Scope *scope = gatherer->reader.scope;
    gather_file(gatherer, find_input(scope, "bodies", yml_text(node), node->place), manner, depth + 1,
                node->place);
}

// A file that several others include is read once.
static void gather_file(Gatherer *gatherer, const char *path, Manner manner, int depth, Place named_at) {
    Scope *scope = gatherer->reader.scope, *scratch = gatherer->reader.scratch;
    char real[PATH_MAX];
    path = edition_path(scope, gatherer->reader.body, path);
    const char *identity = realpath(path, real) ? real : path;
    identity =
        scope_format(scratch, "%llx", (unsigned long long)hash_bytes(HASH_START, identity, strlen(identity)));
    int index = names_exact(&gatherer->files, identity);
    if (index >= 0 && gatherer->open[index])
        fail(scope, named_at, "'%s' includes itself; remove this include", path);
    if (index >= 0)
        return;
    if (depth > DEEPEST_INCLUDE || gatherer->files.count == MOST_FILES)
        fail(scope, named_at, "includes go more than %d deep or past %d files; merge some", DEEPEST_INCLUDE,
             MOST_FILES);
    index = names_add(scratch, &gatherer->files, identity, "file", named_at);

    const Yml *root = yml_load(scratch, path, BODY_FORMAT, named_at), *includes = yml_find(root, "include");
    if (yml_find(root, "body") || yml_find(root, "events"))
        fail(scope, root->place, "this looks like a scenario, not a body; give the body that it names");
    if (yml_find(root, "masses"))
        fail(scope, named_at.file ? named_at : root->place,
             "this is a soft body, and one of bones is needed here; a soft one serves only sinew run, train, "
             "evaluate, info, bench and show");
    yml_allow(root,
              WORDS("format", "name", "engine", "gravity", "person", "import", "leave_out", "range_stops",
                    "include", "mirror", "bones", "coordinates", "stops", "bushings", "wraps",
                    "muscle_defaults", "muscles", "ligaments", "effectors", "eyes", "synergies", "timestep",
                    "standing_timestep", "loops", "colliders", "contact", "feet", "face", "markers"));
    manner.mirror = yml_flag_or(root, "mirror", manner.mirror);
    import_model(gatherer, root);
    gatherer->open[index] = true;
    if (includes && includes->kind != YML_LIST)
        gather_include(gatherer, includes, manner, depth);
    for (int i = 0; includes && includes->kind == YML_LIST && i < includes->count; i++)
        gather_include(gatherer, &includes->items[i], manner, depth);
    gatherer->open[index] = false;

    Body *body = gatherer->reader.body;
    if (!depth)
        body->name = scope_format(scope, "%s", yml_text_or(root, "name", body->name));
    body->engine = yml_choice_or(root, "engine", ENGINE_NAMES, (int)body->engine);
    body->contact = yml_choice_or(root, "contact", CONTACT_MODES, (int)body->contact);
    const Yml *timestep = yml_find(root, "timestep");
    if (timestep)
        body->timestep = read_timestep(timestep);
    const Yml *standing_timestep = yml_find(root, "standing_timestep");
    if (standing_timestep)
        body->standing_timestep = read_timestep(standing_timestep);
    body->gravity = yml_vec3_or(root, "gravity", 1000, body->gravity);
    const Yml *person = yml_find(root, "person");
    yml_allow(person, WORDS("height", "mass"));
    body->person = (Person){yml_number_or(person, "height", 0.1, 5, body->person.height),
                            yml_number_or(person, "mass", 0.1, 1000, body->person.mass)};
    const Yml *feet = yml_find(root, "feet");
    for (int i = 0; i < yml_map(feet); i++)
        *APPEND(scratch, gatherer->feet.items, gatherer->feet.count) = (Item){.node = &feet->items[i]};
    if (yml_find(root, "face"))
        *APPEND(scratch, gatherer->faces.items, gatherer->faces.count) =
            (Item){.node = yml_find(root, "face")};
    gather_section(gatherer, &gatherer->bones, root, "bones", manner);
    for (int s = 0; s < COUNT(SECTIONS); s++)
        gather_section(gatherer, &gatherer->sections[s], root, SECTIONS[s].key, manner);
}

void body_read_yaml(Scope *scope, Body *body, Place named_at) {
    Gatherer gatherer = {.reader = {.scope = scope, .scratch = scope_child(scope), .body = body}};
    gather_file(&gatherer, body->path, (Manner){0}, 0, named_at);
    read_bones(&gatherer.reader, gatherer.bones);
    for (int s = 0; s < COUNT(SECTIONS); s++)
        for (int i = 0; i < gatherer.sections[s].count; i++)
            SECTIONS[s].read(&gatherer.reader, gatherer.sections[s].items[i]);
    for (int i = 0; i < gatherer.feet.count; i++)
        read_foot(&gatherer.reader, gatherer.feet.items[i]);
    for (int i = 0; i < gatherer.faces.count; i++)
        read_face(&gatherer.reader, gatherer.faces.items[i].node);
    scope_destroy(gatherer.reader.scratch);
}
