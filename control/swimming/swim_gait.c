#include "control/swimming/swim_gait.h"

#include "base/text.h"
#include "body/import/load.h"
#include "control/voluntary/controller.h"

const char *const STEERING_NAMES[] = {"smoothing",  "yaw_gain", "yaw_lead", "pitch_gain",
                                      "pitch_lead", "slowing",  "radius",   NULL};
static const char *const KEYS[] = {"format",   "body",    "training", "beats", "turns",
                                   "steering", "lessons", "end",      NULL};
const SkillFile SWIM_SKILL = {"swim", SWIM_FILE, 1, KEYS, "this way of swimming belongs"};

static const Yml *list_of(const Yml *map, const char *key, int count) {
    const Yml *list = yml_require(map, key);
    if (yml_list(list) != count)
        fail(list->scope, list->place, "'%s' should have %d items, not %d", key, count, list->count);
    return list->items;
}

static const Twitches *read_lessons(Scope *scope, const Yml *items, int pairs) {
    Twitches *lessons = NEW(scope, Twitches, LESSONS);
    for (int i = 0; i < LESSONS; i++) {
        yml_allow(&items[i], WORDS("generation", "interval", "signals"));
        lessons[i].generation = (int)yml_integer(yml_require(&items[i], "generation"), 0, INT32_MAX);
        lessons[i].interval = yml_number(yml_require(&items[i], "interval"), 1e-4, LONGEST);
        for (int p = 0; p < pairs; p++)
            yml_numbers(&list_of(&items[i], "signals", pairs)[p], lessons[i].signals[p], TWITCH_KNOTS,
                        LONGEST);
    }
    return lessons;
}

static SwimGait read_gait(Scope *scope, const Yml *root, int pairs) {
    SwimGait gait = {.lessons = read_lessons(scope, list_of(root, "lessons", LESSONS), pairs)};
    const Yml *beats = list_of(root, "beats", BEATS), *turns = list_of(root, "turns", 2),
              *steering = yml_require(root, "steering");
    for (int b = 0; b < BEATS; b++) {
        yml_allow(&beats[b], WORDS("frequency", "speed", "cosines", "sines"));
        gait.beats[b].frequency = yml_number(yml_require(&beats[b], "frequency"), 1e-3, LONGEST);
        gait.beats[b].speed = yml_number(yml_require(&beats[b], "speed"), -LONGEST, LONGEST);
        yml_numbers(yml_require(&beats[b], "cosines"), gait.beats[b].cosines, pairs, LONGEST);
        yml_numbers(yml_require(&beats[b], "sines"), gait.beats[b].sines, pairs, LONGEST);
    }
    for (int side = 0; side < 2; side++) {
        yml_allow(&turns[side], WORDS("bends", "gains"));
        yml_numbers(yml_require(&turns[side], "bends"), gait.turns[side].bends, pairs, LONGEST);
        yml_numbers(yml_require(&turns[side], "gains"), gait.turns[side].gains, pairs, LONGEST);
    }
    yml_allow(steering, STEERING_NAMES);
    for (int i = 0; i < STEERING_CONSTANTS; i++)
        gait.steering[i] = yml_number(yml_require(steering, STEERING_NAMES[i]), 1e-6, LONGEST);
    return gait;
}

// A copy of a bundled body keeps that one's gait, under any name.
static const char *find_bundled(Scope *scope, const SoftBody *body) {
    for (const char *const *name = WORDS("fish", "eel"); *name; name++) {
        const char *folder = bundled_path(scope, "nets", *name, "");
        if (folder &&
            skill_file_is_for(skill_file_read(scope, &SWIM_SKILL, folder, NOWHERE), soft_body_identity(body)))
            return folder;
    }
    return NULL;
}

const SwimGait *swim_gait_load(Scope *scope, const SoftBody *body, const char *folder, const char *name,
                               Place named_at) {
    folder = folder ? folder : find_bundled(scope, body);
    if (!folder)
        fail(scope, named_at,
             "this body has not learned to swim; run 'sinew train %s -o DIR --skill swim', and give DIR as "
             "its nets",
             shell_word(scope, name));
    const Yml *root = skill_file_load(scope, &SWIM_SKILL, soft_body_identity(body), folder, name, named_at);
    SwimGait gait = read_gait(scope, root, body->antagonist_count);
    scope_advise(scope, NULL);
    return COPY(scope, SwimGait, &gait, 1);
}

double swim_gait_fastest(const SwimGait *gait) {
    double fastest = 0;
    for (int b = 0; b < BEATS; b++)
        fastest = fmax(fastest, gait->beats[b].speed);
    return fastest;
}
