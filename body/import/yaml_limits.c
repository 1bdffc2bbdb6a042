// What ties coordinates down or together: stops, coupled stops and synergies.
#include "body/import/yaml_reader.h"

static void read_coupled_stop(BodyReader *reader, Item item, const Yml *list) {
    Body *body = reader->body;
    yml_allow(item.node, WORDS("coordinates", "mirror"));
    if (yml_list(list) < 2 || list->count > MOST_COUPLED)
        fail(reader->scope, list->place, "a coupled stop needs 2 to %d coordinates", MOST_COUPLED);
    CoupledStop stop = {.place = item.node->place, .count = list->count};
    for (int i = 0; i < list->count; i++)
        stop.coordinates[i] =
            item_reference(reader, item, &list->items[i], &body->coordinate_names, "coordinate");
    *APPEND(reader->scope, body->coupled_stops, body->coupled_stop_count) = stop;
}

void read_stop(BodyReader *reader, Item item) {
    const Yml *node = item.node;
    Body *body = reader->body;
    if (yml_find(node, "coordinates")) {
        read_coupled_stop(reader, item, yml_find(node, "coordinates"));
        return;
    }
    yml_allow(node, WORDS("coordinate", "coordinates", "range", "low_stiffness", "high_stiffness", "damping",
                          "transition", "mirror"));
    int coordinate =
        item_reference(reader, item, yml_require(node, "coordinate"), &body->coordinate_names, "coordinate");
    body_stop_at_range(reader->scope, body, coordinate, node->place);
    Stop *stop = &body->stops[body->stop_count - 1];
    double unit = typed_unit(body, coordinate);
    read_range(yml_require(node, "range"), unit, &stop->low, &stop->high);
    stop->low_stiffness = yml_number_or(node, "low_stiffness", 0, LARGEST, stop->low_stiffness);
    stop->high_stiffness = yml_number_or(node, "high_stiffness", 0, LARGEST, stop->high_stiffness);
    stop->damping = yml_number_or(node, "damping", 0, LARGEST, stop->damping);
    stop->transition = unit * yml_number_or(node, "transition", 0, LONGEST, stop->transition / unit);
}

// Coordinates that are not free are left out, and so is a synergy that then has none.
void read_synergy(BodyReader *reader, Item item) {
    const Yml *node = item.node, *moves = yml_require(node, "moves");
    Body *body = reader->body;
    yml_allow(node, WORDS("moves", "range", "posture_cost", "mirror"));
    Synergy read = {.coordinates = NEW(reader->scope, int, yml_map(moves)),
                    .weights = NEW(reader->scope, double, moves->count),
                    .posture_cost = yml_number_or(node, "posture_cost", 1e-3, 1e6, 1)};
    read_range(yml_require(node, "range"), DEGREE, &read.low, &read.high);
    if (read.low > 0 || read.high < 0)
        fail(reader->scope, node->place, "a synergy is zero at rest; give a range that includes zero");
    for (const Yml *move = moves->items; move < moves->items + moves->count; move++) {
        int c = names_require(reader->scratch, &body->coordinate_names, item_name(reader, item, move->key),
                              "coordinate", move->place);
        read.coordinates[read.count] = c;
        read.weights[read.count] = yml_number(move, -1000, 1000) * typed_unit(body, c) / DEGREE;
        read.count += coordinate_is_free(&body->coordinates[c]) && read.weights[read.count] != 0;
    }
    if (!read.count)
        return;
    const char *name = item_name(reader, item, node->key);
    if (names_exact(&body->coordinate_names, name) >= 0)
        fail(reader->scope, node->place, "a coordinate is already called '%s'; rename one", name);
    Synergy *synergy = body_add_synergy(reader->scope, body, name, node->place);
    read.name = synergy->name;
    read.place = synergy->place;
    *synergy = read;
}
