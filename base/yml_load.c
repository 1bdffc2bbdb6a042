// Builds the tree from libyaml's events.
#include "base/encoding.h"
#include "base/file.h"
#include "base/text.h"
#include "base/yml.h"

#include <string.h>
#include <yaml.h>

enum { LARGEST_FILE_MB = 64, MOST_NODES = 2000000, DEEPEST = 32, MOST_ANCHORS = 10000 };

typedef struct {
    Scope *scope;
    const char *path;
    Bytes bytes;
    yaml_parser_t parser;
    yaml_event_t event;
    const char **anchor_names;
    Yml *anchors;
    int anchor_count, nodes;
} Loader;

static void release_loader(void *resource) {
    Loader *loader = resource;
    yaml_event_delete(&loader->event);
    yaml_parser_delete(&loader->parser);
}

static Place here(const Loader *loader) {
    return (Place){loader->path, (int)loader->event.start_mark.line + 1};
}

static yaml_event_type_t advance(Loader *loader) {
    const yaml_parser_t *parser = &loader->parser;
    yaml_event_delete(&loader->event);
    if (yaml_parser_parse(&loader->parser, &loader->event))
        return loader->event.type;
    Place place = {loader->path, (int)parser->problem_mark.line + 1};
    const char *problem = parser->problem ? parser->problem : "out of memory";
    if (parser->error == YAML_READER_ERROR) {
        for (size_t i = 0; i < parser->problem_offset && i < loader->bytes.size; i++)
            place.line += loader->bytes.data[i] == '\n';
        fail(loader->scope, place, "%s; save the file as UTF-8 text", problem);
    }
    if (parser->context)
        problem = scope_format(loader->scope, "%s %s from line %d", problem, parser->context,
                               (int)parser->context_mark.line + 1);
    fail(loader->scope, place,
         "not valid YAML: %s; check brackets, quotes and indentation (spaces, not tabs), and that the file "
         "is whole",
         problem);
}

static void count_nodes(Loader *loader, int nodes, int depth) {
    loader->nodes += nodes;
    if (loader->nodes > MOST_NODES)
        fail(loader->scope, here(loader),
             "with its aliases expanded the file has more than %d values; use fewer", MOST_NODES);
    if (depth > DEEPEST)
        fail(loader->scope, here(loader), "values are nested more than %d deep; flatten them", DEEPEST);
}

static Yml follow_alias(Loader *loader, int depth) {
    const char *name = (const char *)loader->event.data.alias.anchor;
    for (int i = loader->anchor_count - 1; i >= 0; i--)
        if (strcmp(loader->anchor_names[i], name) == 0) {
            count_nodes(loader, loader->anchors[i].size, depth + loader->anchors[i].depth);
            return loader->anchors[i];
        }
    fail(loader->scope, here(loader), "the alias *%s has no finished anchor before it; define &%s first",
         name, name);
}

static void add_item(Loader *loader, Yml *node, Yml item) {
    *APPEND(loader->scope, node->items, node->count) = item;
    node->size += item.size;
    node->depth = max_int(node->depth, item.depth + 1);
}

static Yml read_node(Loader *loader, const char *key, int depth);

static void read_pairs(Loader *loader, Yml *map, int depth) {
    Names keys = {0};
    Yml merged = {.kind = YML_MAP};
    while (advance(loader) != YAML_MAPPING_END_EVENT) {
        Yml key = read_node(loader, map->key, depth + 1);
        if (key.kind != YML_SCALAR)
            fail(loader->scope, key.place, "a key must be plain text; check the brackets here");
        names_add(loader->scope, &keys, key.text, "key", key.place);
        advance(loader);
        Yml value = read_node(loader, key.text, depth + 1);
        value.key = key.text;
        value.place = key.place;
        if (strcmp(key.text, "<<") == 0)
            merged = value;
        else
            add_item(loader, map, value);
    }
    for (int i = 0; i < yml_map(&merged); i++)
        if (names_exact(&keys, merged.items[i].key) < 0)
            add_item(loader, map, merged.items[i]);
}

static Yml read_node(Loader *loader, const char *key, int depth) {
    const yaml_event_t *event = &loader->event;
    if (event->type == YAML_ALIAS_EVENT)
        return follow_alias(loader, depth);
    count_nodes(loader, 1, depth);
    Yml node = {.place = here(loader), .key = key, .size = 1, .scope = loader->scope};
    const yaml_char_t *label = event->type == YAML_SCALAR_EVENT           ? event->data.scalar.anchor
                               : event->type == YAML_SEQUENCE_START_EVENT ? event->data.sequence_start.anchor
                                                                          : event->data.mapping_start.anchor;
    const char *anchor = label ? scope_format(loader->scope, "%s", (const char *)label) : NULL;
    if (event->type == YAML_SCALAR_EVENT) {
        node.text =
            scope_text(loader->scope, (const char *)event->data.scalar.value, event->data.scalar.length);
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        node.kind = YML_LIST;
        while (advance(loader) != YAML_SEQUENCE_END_EVENT)
            add_item(loader, &node, read_node(loader, key, depth + 1));
    } else {
        node.kind = YML_MAP;
        read_pairs(loader, &node, depth);
    }
    if (anchor) {
        if (loader->anchor_count == MOST_ANCHORS)
            fail(loader->scope, node.place, "the file has more than %d anchors; use fewer", MOST_ANCHORS);
        int count = loader->anchor_count;
        *APPEND(loader->scope, loader->anchor_names, count) = anchor;
        *APPEND(loader->scope, loader->anchors, loader->anchor_count) = node;
    }
    return node;
}

// NULL if the text has no document.
static const Yml *parse(Scope *scope, const char *path, Bytes text) {
    Loader *loader = NEW(scope, Loader, 1);
    *loader = (Loader){.scope = scope, .path = path, .bytes = text};
    if (!yaml_parser_initialize(&loader->parser))
        fail_run(scope, IN_FILE(path), "out of memory");
    scope_defer(scope, release_loader, loader);
    yaml_parser_set_input_string(&loader->parser, (const unsigned char *)loader->bytes.data,
                                 loader->bytes.size);

    advance(loader);
    if (advance(loader) != YAML_DOCUMENT_START_EVENT)
        return NULL;
    advance(loader);
    Yml *root = NEW(scope, Yml, 1);
    *root = read_node(loader, "the file", 0);
    advance(loader);
    if (advance(loader) != YAML_STREAM_END_EVENT)
        fail(scope, here(loader), "a second YAML document starts here; keep one to a file");
    release_loader(loader); // its buffers are far larger than a small tree
    return root;
}

const Yml *yml_parse(Scope *scope, const char *path, Bytes text) {
    const Yml *root = parse(scope, path, text);
    if (!root)
        fail(scope, IN_FILE(path), "this is empty");
    return root;
}

const Yml *yml_load(Scope *scope, const char *path, int newest_format, Place named_at) {
    const Yml *root = parse(
        scope, path,
        encoding_decode(scope, file_read(scope, path, MEGABYTES(LARGEST_FILE_MB), named_at), IN_FILE(path)));
    if (!root)
        fail(scope, (Place){path, 1}, "the file is empty; it should start with 'format: %d'", newest_format);
    const Yml *format = yml_find(root, "format");
    if (!format)
        fail(scope, root->place, "the file does not give its format; add the line 'format: %d'",
             newest_format);
    if (yml_integer(format, 1, INT32_MAX) > newest_format)
        fail(scope, format->place, "format %s is newer than this Sinew reads (%d); upgrade Sinew",
             format->text, newest_format);
    return root;
}
