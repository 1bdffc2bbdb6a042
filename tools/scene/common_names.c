// What people call a body's parts, for the page's labels and its search.
#include "tools/ontology/groups.h"
#include "tools/ontology/lexicon.h"
#include "tools/scene/page.h"

static void add_synonyms(Scope *scope, const Entity *entity, const char **words) {
    const Yml *synonyms = yml_find(entity->node, "synonyms");
    for (int i = 0; i < yml_list(synonyms); i++)
        *words = scope_format(scope, "%s, %s", *words, yml_text(&synonyms->items[i]));
}

// A muscle is also found by its whole's name, and by its group's.
static void add_names(Scope *scope, cJSON *item, const Entity *entity, Side side) {
    const char *words = "";
    cJSON_AddStringToObject(item, "title", scope_format(scope, "%s%s", side_prefix(side), entity->name));
    add_synonyms(scope, entity, &words);
    while (entity->kind == ENTITY_MUSCLE && entity->related[PART_OF].count &&
           (entity = entity_one(entity, PART_OF))->kind == ENTITY_MUSCLE) {
        words = scope_format(scope, "%s, %s", words, entity->name);
        add_synonyms(scope, entity, &words);
    }
    if (*words)
        cJSON_AddStringToObject(item, "also", words + 2);
}

void page_add_common_names(Scope *scope, const Model *model, cJSON *bones, cJSON *muscles) {
    const Groups *groups = groups_create(scope, model);
    const Fascicle *fascicle = groups->fascicles;
    for (cJSON *item = muscles->child; item; item = item->next, fascicle++)
        if (fascicle->entity)
            add_names(scope, item, fascicle->entity, fascicle->side);
    const Bone *bone = model->body->bones;
    for (cJSON *item = bones->child; item; item = item->next, bone++) {
        Phrase name = phrase_read(scope, bone->name);
        Entities found = lexicon_match(groups->ontology, &name, KIND(ENTITY_BONE));
        if (found.count == 1 && bone != model->body->bones)
            add_names(scope, item, found.items[0], name.side);
    }
}
