// A saved world is a title, its format, an archive of its fields, and a checksum of all that.
#include "base/text.h"
#include "control/agent/archive.h"
#include "control/world/world.h"

#include <string.h>

enum { WORLD_FORMAT = 2 };

typedef struct {
    char title[12];
    uint32_t format;
} Header;

static const Header HEADER = {"sinew world", WORLD_FORMAT};

typedef struct {
    Archive archive;
    Population *population;
    const Cast *const *casts;
    size_t cast_count;
} Keeper;

// The very nets are preferred, but a later release's bundled ones will do.
static const Cast *find_cast(const Keeper *keeper, uint64_t body, uint64_t digest) {
    const Cast *found = NULL;
    for (size_t i = 0; i < keeper->cast_count; i++)
        if (keeper->casts[i] && model_has_hash(keeper->casts[i]->model, body) &&
            (!found || keeper->casts[i]->digest == digest))
            found = keeper->casts[i];
    if (!found)
        fail(
            keeper->archive.scope, NOWHERE,
            "the saved world has an agent whose body is not among the models; pass every model that it used");
    return found;
}

static void archive_member(Keeper *keeper, int index) {
    Archive *archive = &keeper->archive;
    Slot *slot = &keeper->population->slots[index];
    uint64_t digests[] = {archive->loads ? 0 : slot->member->cast->model->hash,
                          archive->loads ? 0 : slot->member->cast->digest};
    ARCHIVE(archive, "model", digests);
    if (archive->loads &&
        !(slot->member = member_create(find_cast(keeper, digests[0], digests[1]),
                                       handle_for(index, slot->generation), &(sinew_root){0}, 0, 0)))
        fail_run(archive->scope, NOWHERE, "out of memory");
    Member *member = slot->member;
    int detail = member->detail;
    archive_index(archive, "detail", &detail, DETAILS);
    archive_index(archive, "engine", &member->engine, SINEW_ENGINE_JOINT_SPACE + 1);
    ARCHIVE(archive, "flags", member->flags);
    ARCHIVE(archive, "speaking", member->speaking);
    if (archive->loads)
        population_embody(keeper->population, member, detail);
    ARCHIVE(archive, "root", member->root);
    ARCHIVE(archive, "gait", member->gait);
    ARCHIVE(archive, "mind", member->mind);
    archive_index(archive, "watched", &member->mind.slot, keeper->population->slot_count);
    archive_course(archive, &member->bearing.yaw);
    archive_course(archive, &member->bearing.pitch);
    double *values[] = {&member->bearing.aimed_time,
                        &member->bearing.nod_start,
                        &member->tone,
                        &member->stiff_until,
                        &member->owed,
                        &member->fade_left};
    for (int i = 0; i < COUNT(values); i++)
        ARCHIVE(archive, "member", *values[i]);
    ARCHIVE_ARRAY(archive, "fade", member->fade,
                  member->fade_left > 0 ? member->cast->model->skeleton->bone_count : 0);
    if (member->agent)
        archive_agent(archive, member->agent);
    if (member->eyes)
        archive_eyes(archive, member->eyes);
}

static void archive_slot(Keeper *keeper, int index) {
    Archive *archive = &keeper->archive;
    Presence *presence = &keeper->population->neighbours.people[index];
    int taken = keeper->population->slots[index].member != NULL;
    ARCHIVE(archive, "generation", keeper->population->slots[index].generation);
    ARCHIVE(archive, "seen as", presence->id);
    ARCHIVE(archive, "seen at", presence->eyes);
    ARCHIVE(archive, "seen moving", presence->velocity);
    archive_index(archive, "taken", &taken, 2);
    if (taken)
        archive_member(keeper, index);
}

static void archive_population(Keeper *keeper) {
    Archive *archive = &keeper->archive;
    Population *population = keeper->population;
    Setting *setting = &population->setting;
    int slots = population->slot_count;
    ARCHIVE(archive, "time", setting->time);
    ARCHIVE(archive, "timestep", setting->timestep);
    ARCHIVE(archive, "seed", population->seed);
    archive_index(archive, "interests", &setting->around.interest_count, MOST_INTERESTS + 1);
    ARCHIVE_ARRAY(archive, "interests", population->interests, setting->around.interest_count);
    archive_index(archive, "slots", &slots, MOST_AGENTS + 1);
    population_grow(population, slots);
    for (int i = 0; i < slots; i++)
        archive_slot(keeper, i);
    archive_index(archive, "events", &population->event_count,
                  EVENTS_A_SLOT * population->neighbours.capacity + 1);
    for (int i = 0; i < population->event_count; i++) {
        sinew_event *event = population_event(population, i);
        uint64_t values[] = {event->kind, event->agent, event->other};
        ARCHIVE(archive, "event", values);
        ARCHIVE(archive, "time", event->time);
        *event = (sinew_event){sizeof *event, (sinew_event_kind)values[0], values[1], values[2], event->time};
    }
}

size_t population_save(Population *population, void *data) {
    Keeper keeper = {.archive = {.format = WORLD_FORMAT, .bytes = data, .at = sizeof HEADER},
                     .population = population};
    archive_population(&keeper);
    if (data) {
        memcpy(data, &HEADER, sizeof HEADER);
        memcpy((char *)data + keeper.archive.at, &(uint64_t){hash_bytes(HASH_START, data, keeper.archive.at)},
               sizeof(uint64_t));
    }
    return keeper.archive.at + sizeof(uint64_t);
}

void population_load(Population *population, const void *data, size_t size, const Cast *const *casts,
                     size_t cast_count) {
    Header header = {0};
    if (size >= sizeof header + sizeof(uint64_t))
        memcpy(&header, data, sizeof header);
    if (memcmp(header.title, HEADER.title, sizeof header.title) != 0)
        fail(population->scope, NOWHERE, "this is not a saved world; pass what sinew_world_save wrote");
    size -= sizeof(uint64_t);
    if (memcmp((const char *)data + size, &(uint64_t){hash_bytes(HASH_START, data, size)},
               sizeof(uint64_t)) != 0)
        fail(population->scope, NOWHERE,
             "the saved world is damaged or cut short; pass all that sinew_world_save wrote");
    if (header.format > WORLD_FORMAT)
        fail(population->scope, NOWHERE,
             "the saved world is of format %u, and this Sinew reads up to %d; upgrade it", header.format,
             WORLD_FORMAT);
    archive_population(
        &(Keeper){{population->scope, true, (int)header.format, (char *)data, size, sizeof header},
                  population,
                  casts,
                  cast_count});
}
