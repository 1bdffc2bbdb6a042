#include "tools/ontology/lexicon.h"

#include "base/text.h"

#include <limits.h>
#include <string.h>

enum { MOST_SUGGESTED = 3, MOST_CONTAINING = 8, NAME_WORDS = 8 };

// Words in their usual forms. Those that may be left out, as in "long head", come after `needed`.
typedef struct {
    uint64_t key;
    const char *words[NAME_WORDS];
    int count, needed;
} Form;

typedef struct {
    const char *text;
    const Entity *entity;
    Form form;
    bool abbreviated;
} Entry;

struct Lexicon {
    Names variants;
    const char **usual; // [variants]
    Entry *entries;
    int count;
};

// From the best to the worst.
typedef enum { FIT_NAME, FIT_LETTERS, FIT_WORDS, FIT_NEEDED, FIT_STARTS, FIT_NONE } Fit;

static const char *singular(Scope *scope, const char *word) {
    size_t length = strlen(word);
    return length > 3 && word[length - 1] == 's' ? scope_text(scope, word, length - 1) : word;
}

// One with too many words keeps only its key.
static Form form_of(Scope *scope, const Lexicon *lexicon, const Phrase *phrase) {
    Form form = {.key = phrase_key(phrase)};
    for (int i = 0; phrase->count <= NAME_WORDS && i < phrase->count; i++) {
        const char *word = singular(scope, phrase->words[i]);
        int variant = names_exact(&lexicon->variants, word);
        int at = form.count++;
        if (!word_among(word, WORDS("head", "part", "fibre", "fiber", "portion", "bone"))) {
            form.words[at] = form.words[form.needed];
            at = form.needed++;
        }
        form.words[at] = variant < 0 ? word : lexicon->usual[variant];
    }
    return form;
}

static void add_entry(Scope *scope, Lexicon *lexicon, const Entity *entity, const char *text,
                      bool abbreviated) {
    Phrase phrase = phrase_split(scope, text);
    phrase_drop_fillers(&phrase);
    *APPEND(scope, lexicon->entries, lexicon->count) =
        (Entry){text, entity, form_of(scope, lexicon, &phrase), abbreviated};
}

// Each name under `key` of `named`, with `ending` after it.
static void add_entries(Scope *scope, Lexicon *lexicon, const Entity *entity, const Entity *named,
                        const char *key, const char *ending) {
    const Yml *list = yml_find(named->node, key);
    for (int i = 0; i < yml_list(list); i++)
        add_entry(scope, lexicon, entity, scope_format(scope, "%s%s", yml_text(&list->items[i]), ending),
                  !strcmp(key, "short"));
}

// A qualifier goes with every name of a function's joint, or of a part's muscle.
static void add_entity(Scope *scope, Lexicon *lexicon, const Entity *entity) {
    add_entry(scope, lexicon, entity, entity->name, false);
    add_entries(scope, lexicon, entity, entity, "synonyms", "");
    add_entries(scope, lexicon, entity, entity, "short", "");
    const Yml *qualifiers = yml_find(entity->node, "qualifiers");
    for (int i = 0; i < yml_list(qualifiers); i++) {
        if (entity->kind == ENTITY_MUSCLE)
            yml_require(entity->node, "part_of");
        const Entity *whole = entity_one(entity, entity->kind == ENTITY_FUNCTION ? AT_JOINT : PART_OF);
        const char *ending = scope_format(scope, " %s", yml_text(&qualifiers->items[i]));
        add_entry(scope, lexicon, entity, scope_format(scope, "%s%s", whole->name, ending), false);
        for (const char *const *key = WORDS("synonyms", "short", "spoken_of_as"); *key; key++)
            add_entries(scope, lexicon, entity, whole, *key, ending);
    }
}

const Lexicon *lexicon_create(const Ontology *ontology) {
    Scope *scope = ontology->scope;
    Lexicon *lexicon = NEW(scope, Lexicon, 1);
    const Yml *words = yml_find(ontology->root, "words");
    for (int i = 0; i < yml_map(words); i++)
        for (int k = 0; k < yml_list(&words->items[i]); k++) {
            const Yml *variant = &words->items[i].items[k];
            int count = names_add(scope, &lexicon->variants, singular(scope, yml_text(variant)), "word",
                                  variant->place);
            *APPEND(scope, lexicon->usual, count) = singular(scope, words->items[i].key);
        }
    for (int i = 0; i < ontology->names.count; i++)
        add_entity(scope, lexicon, &ontology->entities[i]);
    return lexicon;
}

// Whether each of the first `count` typed words is, or starts, a word of its own among the name's first
// `among`.
static bool words_fit(const Form *typed, int count, const Form *name, int among, bool starts) {
    unsigned used = 0;
    for (int i = 0; i < count; i++) {
        const char *word = typed->words[i];
        size_t length = strlen(word);
        length += !starts || length < (count > 1 ? 2 : 3) || *word <= '9';
        int k = 0;
        while (k < among && ((used >> k & 1) || strncmp(word, name->words[k], length) != 0))
            k++;
        if (k == among)
            return false;
        used |= 1U << k;
    }
    return count > 0;
}

static Fit fit(const Form *typed, const Entry *entry) {
    const Form *name = &entry->form;
    if (typed->key == name->key)
        return entry->text == entry->entity->name ? FIT_NAME : FIT_LETTERS;
    if (typed->count == name->count && words_fit(typed, typed->count, name, name->count, false))
        return FIT_WORDS;
    bool all = entry->entity->kind == ENTITY_FUNCTION; // the head of "head rotation" is needed
    int count = all ? typed->count : typed->needed;
    if (count != (all ? name->count : name->needed) || !words_fit(typed, count, name, count, true))
        return FIT_NONE;
    if (words_fit(typed, count, name, count, false))
        return FIT_NEEDED;
    return all || entry->entity->kind == ENTITY_MUSCLE ? FIT_STARTS : FIT_NONE;
}

static Entities best_fits(const Ontology *ontology, const Phrase *phrase, unsigned kinds, Fit worst) {
    const Lexicon *lexicon = ontology->lexicon;
    Form typed = form_of(ontology->scope, lexicon, phrase);
    Entities found = {0};
    for (const Entry *entry = lexicon->entries; phrase->count && entry < lexicon->entries + lexicon->count;
         entry++) {
        if (!(kinds & KIND(entry->entity->kind)) || (worst <= FIT_LETTERS && typed.key != entry->form.key))
            continue;
        Fit how = fit(&typed, entry);
        if (how < worst)
            found = (Entities){0};
        if (how <= worst) {
            worst = how;
            entities_add(ontology->scope, &found, entry->entity);
        }
    }
    return found;
}

Entities lexicon_match(const Ontology *ontology, const Phrase *phrase, unsigned kinds) {
    Entities found = best_fits(ontology, phrase, kinds, FIT_STARTS), wholes = {0};
    for (int i = 0; i < found.count; i++) // "biceps br" is the biceps brachii, not also its short head
        if (!i || !entity_within(found.items[i], found.items[0]))
            entities_add(ontology->scope, &wholes, found.items[i]);
    return wholes;
}

Entities lexicon_containing(const Ontology *ontology, const Phrase *phrase, unsigned kinds) {
    const Lexicon *lexicon = ontology->lexicon;
    Form typed = form_of(ontology->scope, lexicon, phrase);
    Entities own = {0}, any = {0};
    for (const Entry *entry = lexicon->entries; entry < lexicon->entries + lexicon->count; entry++)
        if ((kinds & KIND(entry->entity->kind)) &&
            words_fit(&typed, typed.count, &entry->form, entry->form.count, false))
            entities_add(ontology->scope, entry->text == entry->entity->name ? &own : &any, entry->entity);
    return own.count ? own : any;
}

static Entities longest_start(const Ontology *ontology, Phrase start, int shortest, Fit worst, int *length) {
    for (; start.count >= shortest; start.count--) {
        Entities found = best_fits(ontology, &start, KIND(ENTITY_MUSCLE), worst);
        if (found.count == 1) {
            *length = start.count;
            return found;
        }
    }
    return (Entities){0};
}

const Entity *lexicon_muscle(const Ontology *ontology, const Phrase *name) {
    int length = 0;
    Entities found = longest_start(ontology, *name, 1, FIT_LETTERS, &length);
    // A looser fit of more words is better, as in "biceps_fem"; but one word cut short could be anything.
    Phrase loose = *name;
    for (loose.count = 0; loose.count<name->count && * name->words[loose.count]> '9';)
        loose.count++;
    Entities longer =
        longest_start(ontology, loose, length + 1, loose.count > 1 ? FIT_STARTS : FIT_NEEDED, &length);
    if (longer.count && (length > 1 || loose.count == 1))
        found = longer;
    if (!found.count)
        return NULL;
    // A part's qualifier may come last, as in "internal_intercostal_3_flank".
    const Entity *entity = found.items[0];
    for (int p = 0; length < name->count && p < entity->parts.count; p++) {
        const Yml *qualifiers = yml_find(entity->parts.items[p]->node, "qualifiers");
        for (int i = 0; i < yml_list(qualifiers); i++)
            if (text_same(qualifiers->items[i].text, name->words[name->count - 1]))
                return entity->parts.items[p];
    }
    return entity;
}

static const char *names_or(Scope *scope, const char *const *names, int count) {
    const char *text = "";
    for (int i = 0; i < count; i++)
        text = scope_format(scope, "%s%s'%s'", text, !i ? "" : i + 1 < count ? ", " : " or ", names[i]);
    return text;
}

const char *entities_or(Scope *scope, Entities entities) {
    const char **names = NEW(scope, const char *, entities.count);
    for (int i = 0; i < entities.count; i++)
        names[i] = entities.items[i]->name;
    return names_or(scope, names, entities.count);
}

// The edits that turn each word of one into the nearest of the other.
static int words_distance(Form from, Form to) {
    int sum = 0;
    for (int i = 0; i < NAME_WORDS && from.words[i]; i++) {
        int least = (int)strlen(from.words[i]);
        for (int k = 0; k < NAME_WORDS && to.words[k]; k++)
            least = min_int(least, text_distance(from.words[i], to.words[k]));
        sum += least;
    }
    return sum;
}

const char *lexicon_suggest(const Ontology *ontology, const Phrase *phrase, Entities entities) {
    Scope *scope = ontology->scope;
    const Lexicon *lexicon = ontology->lexicon;
    Entities containing = lexicon_containing(ontology, phrase, ANY_KIND), near = {0};
    for (int i = 0; i < containing.count && near.count < MOST_CONTAINING; i++)
        if (entities_have(entities, containing.items[i]))
            entities_add(scope, &near, containing.items[i]);
    if (near.count)
        return entities_or(scope, near);
    Form typed = form_of(scope, lexicon, phrase);
    int *distances = NEW(scope, int, lexicon->count), nearest = INT_MAX / 4;
    for (int e = 0; e < lexicon->count; e++) {
        const Entry *entry = &lexicon->entries[e];
        distances[e] = entry->abbreviated || !entities_have(entities, entry->entity)
                           ? INT_MAX
                           : 2 * words_distance(typed, entry->form) + words_distance(entry->form, typed);
        nearest = min_int(nearest, distances[e]);
    }
    for (int distance = nearest; distance <= nearest + nearest / 2 + 1; distance++)
        for (int e = 0; e < lexicon->count && near.count < MOST_SUGGESTED; e++)
            if (distances[e] == distance)
                entities_add(scope, &near, lexicon->entries[e].entity);
    return entities_or(scope, near);
}
