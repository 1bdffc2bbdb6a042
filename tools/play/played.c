#include "tools/play/played.h"

#include "base/file.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Scope *scope;
    FILE *out;
    char *text;
    size_t size;
} Writer;

static void release_writer(void *resource) {
    Writer *writer = resource;
    if (writer->out)
        fclose(writer->out);
    free(writer->text);
}

static Writer *writer_open(Scope *scope) {
    Writer *writer = NEW(scope, Writer, 1);
    writer->scope = scope;
    scope_defer(scope, release_writer, writer);
    if (!(writer->out = open_memstream(&writer->text, &writer->size)))
        fail_run(scope, NOWHERE, "out of memory");
    return writer;
}

static const char *writer_text(Writer *writer) {
    if (fflush(writer->out))
        fail_run(writer->scope, NOWHERE, "out of memory");
    return writer->text;
}

static bool has_key(const Yml *node, const char *const *keys) {
    for (; node->key && *keys; keys++)
        if (text_same(node->key, *keys))
            return true;
    return false;
}

static bool has_value(const Yml *map, const Yml *item) {
    return yml_find(map, item->key);
}

// A bundled body outranks a file of its name, so a bare word that names a body stays as it is.
static const char *scalar_text(Scope *scope, const Yml *node) {
    const char *text = node->text;
    bool is_path = has_key(node, WORDS("nets", "excitations", "track", "file")) ||
                   (has_key(node, WORDS("body")) && strpbrk(text, "/\\."));
    char *here = is_path ? realpath(".", NULL) : NULL;
    if (here) {
        scope_defer(scope, free, here);
        text = path_beside(scope, node->place.file, text);
        text = *text == '/' ? text : path_join(scope, here, text);
    }
    bool is_plain =
        *text && strspn(text, "0123456789+-.e") == strlen(text) && text_number(text, &(double){0});
    return is_plain ? text : yml_quote(scope, text);
}

static void write_value(const Writer *writer, const Yml *node);

// Those but `left_out`, each after the first with a comma before it. Returns what the next must start with.
static const char *write_items(const Writer *writer, const Yml *node, const char *gap, const char *left_out) {
    for (int i = 0; node && i < node->count; i++) {
        const Yml *item = &node->items[i];
        if (node->kind == YML_MAP && (!has_value(node, item) || has_key(item, WORDS(left_out))))
            continue;
        fputs(gap, writer->out);
        if (node->kind == YML_MAP)
            fprintf(writer->out, "%s: ", yml_quote(writer->scope, item->key));
        write_value(writer, item);
        gap = ", ";
    }
    return gap;
}

static void write_value(const Writer *writer, const Yml *node) {
    if (node->kind == YML_SCALAR) {
        fputs(scalar_text(writer->scope, node), writer->out);
        return;
    }
    fputc(node->kind == YML_MAP ? '{' : '[', writer->out);
    write_items(writer, node, "", NULL);
    fputc(node->kind == YML_MAP ? '}' : ']', writer->out);
}

const char *played_event(Scope *scope, double time, const Yml *action) {
    Writer *writer = writer_open(scope);
    fprintf(writer->out, "{at: %.2f", time);
    write_items(writer, action, ", ", NULL);
    fputc('}', writer->out);
    return writer_text(writer);
}

// A thing that drifts until the run's end would otherwise change its speed with the duration.
static void write_things(const Writer *writer, const Yml *root) {
    const Yml *things = yml_find(root, "things");
    for (int i = 0; i < yml_map(things); i++) {
        const Yml *thing = &things->items[i];
        fprintf(writer->out, "%s  %s: {", i ? "" : "things:\n", yml_quote(writer->scope, thing->key));
        write_items(writer, thing, "", NULL);
        if (yml_find(thing, "to") && !yml_find(thing, "leaves"))
            fprintf(writer->out, ", leaves: %.15g",
                    fmax(yml_number(yml_require(root, "duration"), 0, INFINITY),
                         yml_number_or(thing, "appears", 0, INFINITY, 0)));
        fputs("}\n", writer->out);
    }
}

static void write_events(const Writer *writer, const Played *played) {
    const Yml *events = yml_find(played->root, "events");
    const char *heading = "events:\n";
    double end = fmin(played->duration, yml_number(yml_require(played->root, "duration"), 0, INFINITY));
    for (int i = 0; i < yml_list(events) + played->event_count; i++) {
        const Yml *own = i < yml_list(events) ? &events->items[i] : NULL;
        if (own && yml_number(yml_require(own, "at"), 0, INFINITY) >= end)
            continue;
        fprintf(writer->out, "%s  - %s", heading, own ? "" : played->events[i - yml_list(events)]);
        if (own)
            write_value(writer, own);
        fputc('\n', writer->out);
        heading = "";
    }
}

const char *played_text(Scope *scope, const Played *played) {
    Writer *writer = writer_open(scope);
    const Yml *root = played->root;
    bool sets_delay = !isnan(played->delay);
    fputs("# Saved from sinew play.\n", writer->out);
    for (const Yml *item = root->items; item < root->items + root->count; item++) {
        if (!has_value(root, item) ||
            has_key(item, WORDS("duration", "things", "events", "tissue", sets_delay ? "control" : NULL)))
            continue;
        fprintf(writer->out, "%s: ", item->key);
        write_value(writer, item);
        fputc('\n', writer->out);
    }
    fprintf(writer->out, "duration: %.2f\n", played->duration);
    if (sets_delay) {
        fprintf(writer->out, "control: {delay: %.15g", played->delay);
        write_items(writer, yml_find(root, "control"), ", ", "delay");
        fputs("}\n", writer->out);
    }
    write_things(writer, root);
    write_events(writer, played);
    return writer_text(writer);
}
