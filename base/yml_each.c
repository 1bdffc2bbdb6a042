// Rules: one item that stands for many.
#include "base/text.h"
#include "base/yml.h"

#include <string.h>

enum { MOST_VALUES = 2000000, MOST_LISTS = 32, LONGEST_TEXT = 1000 };

typedef struct {
    const Yml *lists;
    int position;
    long *values; // made so far
} Rule;

// What the `<key>` at the start of the text stands for, or NULL if it starts otherwise.
static const Yml *blank_at(const Rule *rule, const char *text, Place place, const char **after) {
    size_t length = strcspn(text + 1, "<>");
    if (*text != '<' || text[length + 1] != '>')
        return NULL;
    const char *keys[MOST_LISTS + 1] = {0};
    for (int i = 0; i < rule->lists->count; i++)
        keys[i] = rule->lists->items[i].key;
    Scope *scope = rule->lists->scope;
    *after = text + length + 2;
    return &rule->lists->items[choose_word(scope, scope_text(scope, text + 1, length), keys, "list", place)]
                .items[rule->position];
}

static const char *fill_text(const Rule *rule, const char *text, Place place) {
    Scope *scope = rule->lists->scope;
    for (const char *at = text, *after; (at = strchr(at, '<'));) {
        const Yml *value = blank_at(rule, at, place, &after);
        if (!value) {
            at++;
            continue;
        }
        size_t before = (size_t)(at - text), filled = before + strlen(yml_text(value));
        if (filled + strlen(after) > LONGEST_TEXT)
            fail(scope, place, "the rule makes a text of over %d characters; shorten it", LONGEST_TEXT);
        text = scope_format(scope, "%.*s%s%s", (int)before, text, value->text, after);
        at = text + filled;
    }
    return text;
}

static Yml fill(const Rule *rule, const Yml *node) {
    const char *after = "";
    const Yml *whole =
        node->kind == YML_SCALAR && *node->text ? blank_at(rule, node->text, node->place, &after) : NULL;
    Yml filled = whole && !*after ? *whole : *node;
    *rule->values += whole ? whole->size : 1;
    if (*rule->values > MOST_VALUES)
        fail(node->scope, node->place, "the rules make more than %d values; use fewer", MOST_VALUES);
    filled.key = fill_text(rule, node->key, node->place);
    if (node->kind == YML_SCALAR && (!whole || *after))
        filled.text = fill_text(rule, node->text, node->place);
    if (node->kind == YML_SCALAR)
        return filled;
    filled.items = NEW(node->scope, Yml, node->count);
    filled.count = 0;
    for (const Yml *item = node->items; item < node->items + node->count; item++)
        if (item != rule->lists)
            filled.items[filled.count++] = fill(rule, item);
    return filled;
}

const Yml *yml_expand(const Yml *item, int *count, long *values) {
    const Yml *lists = yml_find(item, "each");
    *count = 1;
    if (!lists)
        return item;
    if (!yml_map(lists) || lists->count > MOST_LISTS)
        fail(item->scope, lists->place, "'each' needs 1 to %d lists, such as {level: [l1, l2]}", MOST_LISTS);
    *count = yml_list(lists->items);
    for (const Yml *list = lists->items; list < lists->items + lists->count; list++)
        if (yml_list(list) != *count)
            fail(item->scope, list->place, "'%s' has %d values but '%s' has %d; make the lists equally long",
                 list->key, list->count, lists->items->key, *count);
    Yml *items = NEW(item->scope, Yml, *count);
    for (int i = 0; i < *count; i++)
        items[i] = fill(&(Rule){lists, i, values}, item);
    return items;
}
