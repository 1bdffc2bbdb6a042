#include "tools/registration/bone_names.h"

#include "base/text.h"
#include "tools/ontology/phrase.h"

#include <string.h>

// Each other word for a bone, and ours.
static const char *const SYNONYMS[][2] = {
    {"cerv", "c"},     {"cervical", "c"},   {"rotatedcerv", "c"},   {"thoracic", "t"},
    {"lumbar", "l"},   {"atlas", "c1"},     {"axis", "c2"},         {"cranium", "skull"},
    {"head", "skull"}, {"mandible", "jaw"}, {"calcn", "calcaneus"}, {"clavicula", "clavicle"},
    {"hip", "pelvis"}};

static bool is_number(const char *word) {
    return !word[strspn(word, "0123456789")];
}

// Its words joined, with the side apart. In L3, the L is no side.
static const char *plain_name(Scope *scope, const char *name, Side *side) {
    Phrase phrase = phrase_split(scope, name);
    const char *plain = "";
    phrase_take(&phrase, WORDS("bone", "vertebra", "vertebrae", "segmentation", "segment", "mesh", "scan"));
    *side = SIDE_NONE;
    for (int w = 0; w < phrase.count; w++) {
        const char *word = phrase.words[w];
        bool numbered = w + 1 < phrase.count && is_number(phrase.words[w + 1]) && !*plain;
        Side named = word_among(word, WORDS("r", "right"))               ? SIDE_RIGHT
                     : word_among(word, WORDS("l", "left")) && !numbered ? SIDE_LEFT
                                                                         : SIDE_NONE;
        for (int s = 0; s < COUNT(SYNONYMS); s++)
            word = strcmp(word, SYNONYMS[s][0]) ? word : SYNONYMS[s][1];
        *side = named ? named : *side;
        plain = named ? plain : scope_format(scope, "%s%s", plain, word);
    }
    return plain;
}

int bone_called(Scope *scope, const Body *body, const char *name) {
    int found = names_find(&body->bone_names, name), count = 0;
    if (found > GROUND)
        return found;
    Scope *scratch = scope_child(scope);
    Side side, own_side;
    const char *plain = plain_name(scratch, name, &side);
    for (int b = 1; b < body->bone_names.count && *plain; b++) {
        const char *own = plain_name(scratch, body->bones[b].name, &own_side);
        bool prefixed =
            !side && own_side && *plain == (own_side == SIDE_RIGHT ? 'r' : 'l') && !strcmp(plain + 1, own);
        if (prefixed || (!strcmp(plain, own) && (!side || !own_side || side == own_side))) {
            found = b;
            count++;
        }
    }
    scope_destroy(scratch);
    return count == 1 ? found : -1;
}

bool bones_are_serial(Scope *scope, const char *a, const char *b) {
    Side sides[2];
    const char *first = plain_name(scope, a, &sides[0]), *second = plain_name(scope, b, &sides[1]);
    size_t lengths[] = {strcspn(first, "0123456789"), strcspn(second, "0123456789")};
    return first[lengths[0]] && second[lengths[1]] && lengths[0] == lengths[1] && sides[0] == sides[1];
}
