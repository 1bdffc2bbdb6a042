#include "body/import/soft_reader.h"

#include "base/text.h"
#include "body/import/load.h"
#include "body/import/yaml_reader.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_OUTLINE = 32 };
static const double LARGEST_ANIMAL = 50, SHORTEST_SPRING = 1e-5; // m

// A part as written, or its mirror image.
typedef struct {
    const Yml *node;
    const char *name;
    bool mirrored;
} Part;

typedef struct {
    Scope *scope;
    const Yml *root;
    SoftBody *body;
    bool mirror;
    long values;  // that rules have made
    bool *joined; // [mass_count][mass_count]
} SoftReader;

// With `mirror`, a part whose name has a side is there twice.
static Part *list_items(SoftReader *reader, const char *section, int most, int *count) {
    const Yml *map = yml_find(reader->root, section);
    Part *items = NULL;
    *count = 0;
    for (int i = 0, made; i < yml_map(map); i++) {
        const Yml *nodes = yml_expand(&map->items[i], &made, &reader->values);
        for (const Yml *node = nodes; node < nodes + made; node++) {
            const char *other = mirror_name(reader->scope, node->key);
            *APPEND(reader->scope, items, *count) = (Part){node, node->key, false};
            if (reader->mirror && other != node->key)
                *APPEND(reader->scope, items, *count) = (Part){node, other, true};
            if (*count > most)
                fail(reader->scope, node->place, "there are more than %d %s; use fewer", most, section);
        }
    }
    return items;
}

static Vec3 read_point(const Yml *node, bool mirrored) {
    return vec_times(yml_vec3(node, LARGEST_ANIMAL), vec3(1, 1, mirrored ? -1 : 1));
}

static int find_named(const Names *names, const Yml *node, bool mirrored, const char *kind) {
    const char *name = yml_text(node);
    return names_require(node->scope, names, mirrored ? mirror_name(node->scope, name) : name, kind,
                         node->place);
}

static void read_masses(SoftReader *reader) {
    SoftBody *body = reader->body;
    Part *items = list_items(reader, "masses", MOST_MASSES, &body->mass_count);
    if (body->mass_count < 4)
        fail(reader->scope, yml_require(reader->root, "masses")->place,
             "a soft body needs four masses; add more");
    body->masses = NEW(reader->scope, PointMass, body->mass_count);
    for (int m = 0; m < body->mass_count; m++) {
        Part item = items[m];
        yml_allow(item.node, WORDS("at", "mass"));
        PointMass mass = {read_point(yml_require(item.node, "at"), item.mirrored),
                          .mass = yml_number(yml_require(item.node, "mass"), 1e-7, 1e5)};
        int place = m;
        for (; place && body->masses[place - 1].at.x < mass.at.x; place--) {
            body->masses[place] = body->masses[place - 1];
            items[place] = items[place - 1];
        }
        body->masses[place] = mass;
        items[place] = item;
    }
    for (int m = 0; m < body->mass_count; m++)
        names_add(reader->scope, &body->mass_names, items[m].name, "mass", items[m].node->place);
    reader->joined = NEW(reader->scope, bool, body->mass_count * body->mass_count);
}

// A mirror image that is there already is passed over, as that of a spring across the midline is.
static void add_spring(SoftReader *reader, Spring spring, const Yml *pair, bool mirrored, bool is_muscle) {
    SoftBody *body = reader->body;
    if (yml_list(pair) != 2)
        fail(reader->scope, pair->place, "a spring joins two masses; write them as [first, second]");
    int a = find_named(&body->mass_names, &pair->items[0], mirrored, "mass"),
        b = find_named(&body->mass_names, &pair->items[1], mirrored, "mass");
    if (vec_distance(body->masses[a].at, body->masses[b].at) < SHORTEST_SPRING)
        fail(reader->scope, pair->place, "'%s' and '%s' lie in one place; move one, or remove the spring",
             body->mass_names.names[a], body->mass_names.names[b]);
    spring.ends[0] = min_int(a, b);
    spring.ends[1] = max_int(a, b);
    bool *joined = &reader->joined[spring.ends[0] * body->mass_count + spring.ends[1]];
    if (*joined && mirrored && !is_muscle)
        return;
    if (body->spring_count == MOST_SPRINGS)
        fail(reader->scope, pair->place, "there are more than %d springs; use fewer", MOST_SPRINGS);
    *joined = true;
    *APPEND(reader->scope, body->springs, body->spring_count) = spring;
}

static Spring read_spring(const Yml *node) {
    double stiffness = yml_number(yml_require(node, "stiffness"), 1e-6, 1e9);
    return (Spring){.stiffness = (float)stiffness,
                    .damping = (float)(stiffness * yml_number_or(node, "damping_time", 0, 10, 0.01))};
}

static void read_muscles(SoftReader *reader) {
    SoftBody *body = reader->body;
    const Part *items = list_items(reader, "muscles", MOST_SPRINGS, &body->muscle_count);
    for (int m = 0; m < body->muscle_count; m++) {
        const Yml *node = items[m].node;
        yml_allow(node, WORDS("between", "stiffness", "damping_time", "shortening"));
        Spring spring = read_spring(node);
        spring.shortening = (float)yml_number(yml_require(node, "shortening"), 0, 0.7);
        names_add(reader->scope, &body->muscle_names, items[m].name, "muscle", node->place);
        add_spring(reader, spring, yml_require(node, "between"), items[m].mirrored, true);
    }
}

static void read_springs(SoftReader *reader) {
    int count;
    const Part *items = list_items(reader, "springs", MOST_SPRINGS, &count);
    for (int i = 0; i < count; i++) {
        yml_allow(items[i].node, WORDS("between", "stiffness", "damping_time"));
        const Yml *list = yml_require(items[i].node, "between");
        bool one = !yml_list(list) || list->items->kind == YML_SCALAR;
        for (int pair = 0; pair < (one ? 1 : list->count); pair++)
            add_spring(reader, read_spring(items[i].node), one ? list : &list->items[pair], items[i].mirrored,
                       false);
    }
}

static void require_one_piece(const SoftReader *reader) {
    const SoftBody *body = reader->body;
    bool *reached = NEW(reader->scope, bool, body->mass_count);
    reached[0] = true;
    for (int pass = 0; pass < body->mass_count; pass++)
        for (int i = 0; i < body->spring_count; i++) {
            const int *ends = body->springs[i].ends;
            reached[ends[0]] = reached[ends[1]] = reached[ends[0]] || reached[ends[1]];
        }
    for (int m = 0; m < body->mass_count; m++)
        if (!reached[m])
            fail(reader->scope, yml_require(reader->root, "masses")->place,
                 "no springs lead from '%s' to '%s'; add some", body->mass_names.names[0],
                 body->mass_names.names[m]);
}

static bool has_corners_of(const SoftFace *face, const SoftFace *other) {
    int shared = 0;
    for (int i = 0; i < FACE_CORNERS; i++) {
        bool found = false;
        for (int j = 0; j < FACE_CORNERS; j++)
            found |= face->corners[i] == other->corners[j];
        shared += found;
    }
    return shared == FACE_CORNERS;
}

static void add_face(SoftReader *reader, const Yml *corners, bool mirrored, SoftFaceKind kind) {
    SoftBody *body = reader->body;
    int count = yml_list(corners);
    if (count < 3 || count > FACE_CORNERS)
        fail(reader->scope, corners->place,
             "a face has three or four masses; list them in their order round it");
    SoftFace face = {.kind = kind};
    Vec3 at[FACE_CORNERS];
    for (int c = 0; c < FACE_CORNERS; c++) {
        face.corners[c] =
            find_named(&body->mass_names, &corners->items[min_int(c, count - 1)], mirrored, "mass");
        face.shares[c] = (count == 3 && c >= 2 ? 0.5f : 1) / (float)count;
        at[c] = body->masses[face.corners[c]].at;
    }
    // A quadrilateral whose sides cross has diagonals shorter than two of its sides.
    if (vec_length(vec_cross(vec_sub(at[2], at[0]), vec_sub(at[3], at[1]))) < square(SHORTEST_SPRING) ||
        (count == 4 && vec_distance(at[0], at[2]) + vec_distance(at[1], at[3]) <
                           fmax(vec_distance(at[0], at[1]) + vec_distance(at[2], at[3]),
                                vec_distance(at[1], at[2]) + vec_distance(at[3], at[0]))))
        fail(reader->scope, corners->place,
             "the face has no area, or its sides cross; list its masses in their order round it");
    for (int f = 0; f < body->face_count; f++)
        if (has_corners_of(&face, &body->faces[f]) && has_corners_of(&body->faces[f], &face)) {
            if (!mirrored)
                fail(reader->scope, corners->place, "this face is there already; remove it");
            return;
        }
    if (body->face_count == MOST_FACES)
        fail(reader->scope, corners->place, "there are more than %d faces; use fewer", MOST_FACES);
    *APPEND(reader->scope, body->faces, body->face_count) = face;
}

static void read_surface(SoftReader *reader) {
    int count;
    const Part *items = list_items(reader, "surface", MOST_FACES, &count);
    for (int i = 0; i < count; i++) {
        yml_allow(items[i].node, WORDS("faces", "dry"));
        const Yml *faces = yml_require(items[i].node, "faces");
        for (int f = 0; f < yml_list(faces); f++)
            add_face(reader, &faces->items[f], items[i].mirrored,
                     yml_flag_or(items[i].node, "dry", false) ? FACE_DRY : FACE_OF_BODY);
    }
    if (!reader->body->face_count)
        fail(reader->scope, reader->root->place,
             "the body has no faces for the water to act on; add a 'surface'");
}

static Fin read_fin(SoftReader *reader, Part item) {
    yml_allow(item.node, WORDS("outline", "faces", "steers"));
    const Yml *outline = yml_require(item.node, "outline"), *faces = yml_find(item.node, "faces");
    Fin fin = {item.name, NEW(reader->scope, Vec3, yml_list(outline)), outline->count,
               yml_flag_or(item.node, "steers", false), .face = faces ? -1 : 0};
    if (fin.outline_count < 3 || fin.outline_count > MOST_OUTLINE)
        fail(reader->scope, outline->place,
             "an outline has from 3 to %d points, of which the first is the fin's root", MOST_OUTLINE);
    if (fin.steers && faces)
        fail(reader->scope, faces->place, "a fin that steers is a rigid plate; remove its 'faces'");
    for (int i = 0; i < fin.outline_count; i++)
        fin.outline[i] = read_point(&outline->items[i], item.mirrored);
    for (int f = 0; f < yml_list(faces); f++)
        add_face(reader, &faces->items[f], item.mirrored, FACE_OF_FIN);
    return fin;
}

static void read_fins(SoftReader *reader) {
    SoftBody *body = reader->body;
    const Part *items = list_items(reader, "fins", MOST_FINS, &body->fin_count);
    body->fins = NEW(reader->scope, Fin, body->fin_count);
    for (int f = 0; f < body->fin_count; f++)
        body->fins[f] = read_fin(reader, items[f]);
}

static Antagonists read_pair(SoftReader *reader, Part item, bool *taken) {
    const Names *names = &reader->body->muscle_names;
    Antagonists pair = {0};
    yml_allow(item.node, WORDS("muscles", "against"));
    for (int side = 0, count = 0; side < 2; side++) {
        const Yml *list = side ? yml_find(item.node, "against") : yml_require(item.node, "muscles");
        for (int i = 0; i < (pair.counts[side] = yml_list(list)); i++) {
            int muscle = *APPEND(reader->scope, pair.muscles, count) =
                find_named(names, &list->items[i], item.mirrored, "muscle");
            if (taken[muscle])
                fail(reader->scope, list->items[i].place,
                     "'%s' is among the antagonists already; list it once", names->names[muscle]);
            taken[muscle] = true;
        }
    }
    return pair;
}

static void read_antagonists(SoftReader *reader) {
    SoftBody *body = reader->body;
    const Part *items = list_items(reader, "antagonists", MOST_ANTAGONISTS, &body->antagonist_count);
    bool *taken = NEW(reader->scope, bool, body->muscle_count);
    body->antagonists = NEW(reader->scope, Antagonists, body->antagonist_count);
    for (int i = 0; i < body->antagonist_count; i++) {
        names_add(reader->scope, &body->antagonist_names, items[i].name, "pair of antagonists",
                  items[i].node->place);
        body->antagonists[i] = read_pair(reader, items[i], taken);
    }
    for (int m = 0; m < body->muscle_count; m++)
        if (!taken[m])
            fail(reader->scope, reader->root->place, "nothing would excite '%s'; list it under 'antagonists'",
                 body->muscle_names.names[m]);
}

static void read_eyes(SoftReader *reader) {
    SoftBody *body = reader->body;
    const Yml *eyes = yml_find(reader->root, "eyes"), *at = yml_find(eyes, "at");
    yml_allow(eyes, WORDS("at", "radius", "field", "range"));
    body->field = DEGREE * yml_number_or(eyes, "field", 10, 360, 300);
    body->sight = yml_number_or(eyes, "range", 0.1, 1000, 20);
    body->eye_radius = yml_number_or(eyes, "radius", 0, LARGEST_ANIMAL, 0);
    for (int side = 0; at && side < 2; side++)
        *APPEND(reader->scope, body->eyes, body->eye_count) = read_point(at, side);
}

const SoftBody *soft_body_load(Scope *scope, const char *name, Place named_at) {
    const char *path = find_input(scope, "bodies", name, named_at);
    if (!is_soft_body(scope, name, named_at)) {
        body_load(scope, name, named_at); // which says what is wrong with a file that is no body at all
        fail(scope, named_at, "'%s' has bones, and only a soft body swims; give one such as 'fish'", name);
    }
    const Yml *root = yml_load(scope, path, BODY_FORMAT, named_at), *timestep = yml_find(root, "timestep");
    yml_allow(root, WORDS("format", "name", "mirror", "timestep", "activation_time", "metacentric_height",
                          "masses", "muscles", "springs", "antagonists", "surface", "fins", "eyes"));
    SoftBody *body = NEW(scope, SoftBody, 1);
    *body = (SoftBody){.name = yml_text_or(root, "name", path_stem(scope, path)),
                       .path = path,
                       .activation_time = yml_number_or(root, "activation_time", 1e-4, 10, 0.015),
                       .metacentric_height = yml_number_or(root, "metacentric_height", -1, 1, 0),
                       .timestep = timestep ? read_timestep(timestep) : 0.005,
                       .tempo = 1};
    SoftReader reader = {scope, root, body, .mirror = yml_flag_or(root, "mirror", false)};
    read_masses(&reader);
    read_muscles(&reader);
    read_springs(&reader);
    require_one_piece(&reader);
    read_surface(&reader);
    read_fins(&reader);
    read_antagonists(&reader);
    read_eyes(&reader);
    soft_body_finish(scope, body);
    return body;
}

static bool has_masses(Scope *trial, const char *name, Place named_at) {
    if (CATCH(trial))
        return false;
    const char *path = find_input(trial, "bodies", name, named_at);
    return (text_ends(path, ".yaml") || text_ends(path, ".yml")) &&
           yml_find(yml_load(trial, path, BODY_FORMAT, named_at), "masses");
}

bool is_soft_body(Scope *scope, const char *name, Place named_at) {
    Scope *holder = scope_child(scope);
    bool soft = has_masses(scope_trial(holder), name, named_at);
    scope_destroy(holder);
    return soft;
}
