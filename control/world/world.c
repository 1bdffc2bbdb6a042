#include "control/world/world.h"

#include <string.h>

// Members see one another afresh at least this often, in seconds.
static const double LONGEST_SLICE = 0.042;
enum { SLOTS_A_JOB = 8, SLOTS_A_ROLL = 256, FEWEST_SLOTS = 32 };

static void release_members(void *resource) {
    const Population *population = resource;
    for (int i = 0; i < population->slot_count; i++)
        member_destroy(population->slots[i].member);
    scope_destroy(population->tables);
}

Population *population_create(Scope *scope, double timestep, uint64_t seed) {
    Population *population = NEW(scope, Population, 1);
    population->scope = scope;
    population->seed = seed;
    population->setting =
        (Setting){.timestep = timestep, .around = {&population->neighbours, population->interests, 0}};
    scope_defer(scope, release_members, population);
    population_grow(population, 0);
    return population;
}

sinew_event *population_event(const Population *population, int index) {
    return &population->events[(population->first_event + index) %
                               (EVENTS_A_SLOT * population->neighbours.capacity)];
}

// Members and tables have scopes with no parent, so that they can end in any order at no cost.
static Scope *lone_scope(const Population *population) {
    Scope *scope = scope_create();
    if (!scope)
        fail_run(population->scope, NOWHERE, "out of memory");
    return scope;
}

static _Noreturn void pass_on_failure(const Population *population, Scope *scope) {
    const char *message = scope_format(population->scope, "%s", scope_error(scope));
    bool refused = scope_fault(scope) == FAULT_INPUT;
    scope_destroy(scope);
    if (refused)
        fail(population->scope, NOWHERE, "%s", message);
    fail_run(population->scope, NOWHERE, "%s", message);
}

static void move_tables(Population *population, Scope *tables, int capacity) {
    Slot *slots = NEW(tables, Slot, capacity);
    sinew_event *events = NEW(tables, sinew_event, EVENTS_A_SLOT * capacity);
    Neighbours neighbours = neighbours_create(tables, capacity);
    for (int i = 0; i < population->slot_count; i++) {
        slots[i] = population->slots[i];
        neighbours.people[i] = population->neighbours.people[i];
    }
    for (int i = 0; i < population->event_count; i++)
        events[i] = *population_event(population, i);
    scope_destroy(population->tables);
    population->tables = tables;
    population->slots = slots;
    population->events = events;
    population->first_event = 0;
    population->neighbours = neighbours;
}

static void widen(Population *population, int capacity) {
    Scope *tables = lone_scope(population);
    if (CATCH(tables))
        pass_on_failure(population, tables);
    move_tables(population, tables, capacity);
}

void population_grow(Population *population, int slots) {
    if (slots > MOST_AGENTS)
        fail(population->scope, NOWHERE, "a world holds at most %d agents; use several worlds", MOST_AGENTS);
    int capacity = FEWEST_SLOTS;
    while (capacity < slots)
        capacity *= 2;
    if (capacity > population->neighbours.capacity)
        widen(population, capacity);
    population->slot_count = max_int(population->slot_count, slots);
}

Member *population_find(const Population *population, sinew_agent handle) {
    uint32_t slot = (uint32_t)handle - 1;
    return slot < (uint32_t)population->slot_count && population->slots[slot].generation == handle >> 32
               ? population->slots[slot].member
               : NULL;
}

static Inverse *planner_for(Population *population, const Level *level) {
    if (!level->model->limbs->hands)
        return NULL;
    for (int i = 0; i < population->planner_count; i++)
        if (population->planners[i].level == level)
            return population->planners[i].inverse;
    Planner planner = {level,
                       workspace_inverse(population->scope, &level->controller->workspace, level->model)};
    return (*APPEND(population->scope, population->planners, population->planner_count) = planner).inverse;
}

static void embody(Population *population, Member *member, sinew_detail detail, Inverse *inverse) {
    Scope *scope = lone_scope(population);
    if (CATCH(scope))
        pass_on_failure(population, scope);
    member_embody(member, scope, detail, &population->setting, inverse);
}

void population_embody(Population *population, Member *member, sinew_detail detail) {
    const Level *level = &member->cast->levels[detail];
    if (detail == SINEW_DETAIL_KINEMATIC)
        member_embody(member, NULL, detail, &population->setting, NULL);
    else if (level->model)
        embody(population, member, detail, planner_for(population, level));
    else
        fail(population->scope, NOWHERE,
             "'%s' has no stand-in for that level of detail; name one in its model's def, or use full detail",
             member->cast->model->body->name);
}

void population_hear(Population *population, Member *member) {
    for (int i = 0; i < member->news_count; i++) {
        if (population->event_count == EVENTS_A_SLOT * population->neighbours.capacity) {
            population->first_event = (population->first_event + 1) % population->event_count;
            population->event_count--;
        }
        *population_event(population, population->event_count++) =
            (sinew_event){sizeof(sinew_event), member->news[i].kind, member->id, member->news[i].other,
                          population->setting.time};
    }
    member->news_count = 0;
}

typedef struct {
    void (*job)(void *work, int index);
    void *work;
} HostJob;

static void run_host_job(void *context, int index, int worker) {
    (void)worker;
    const HostJob *host = context;
    host->job(host->work, index);
}

void world_spread(sinew_world *world, int count, void (*job)(void *work, int index), void *work) {
    if (world->parallel_for && count > 1)
        world->parallel_for(world->context, count, job, work);
    else
        workers_run(world->workers, count, run_host_job, &(HostJob){job, work});
}

typedef struct {
    const Population *population;
    double seconds;
} Slice;

static void step_slots(void *work, int job) {
    const Slice *slice = work;
    const Population *population = slice->population;
    for (int i = job * SLOTS_A_JOB; i < min_int((job + 1) * SLOTS_A_JOB, population->slot_count); i++)
        if (population->slots[i].member)
            member_step(population->slots[i].member, &population->setting, i, slice->seconds);
}

// `seconds` are the whole step's, in its first slice, and else 0.
static void take_roll(void *work, int job) {
    const Slice *slice = work;
    const Population *population = slice->population;
    for (int i = job * SLOTS_A_ROLL; i < min_int((job + 1) * SLOTS_A_ROLL, population->slot_count); i++) {
        Member *member = population->slots[i].member;
        if (member && slice->seconds > 0)
            member_schedule(member, slice->seconds);
        population->neighbours.people[i] = member ? member_presence(member) : (Presence){0};
    }
}

const Member *world_step(sinew_world *world, double seconds) {
    Population *population = world->population;
    const Member *diverged = NULL;
    int slices = (int)ceil(seconds / LONGEST_SLICE);
    for (int slice = 0; slice < slices; slice++) {
        world_spread(world, (population->slot_count + SLOTS_A_ROLL - 1) / SLOTS_A_ROLL, take_roll,
                     &(Slice){population, slice ? 0 : seconds});
        neighbours_sort(&population->neighbours, population->slot_count);
        world_spread(world, (population->slot_count + SLOTS_A_JOB - 1) / SLOTS_A_JOB, step_slots,
                     &(Slice){population, seconds / slices});
        population->setting.time += seconds / slices;
        for (int i = 0; i < population->slot_count; i++) {
            Member *member = population->slots[i].member;
            if (!member || !member->news_count)
                continue;
            diverged = member->news[member->news_count - 1].kind == SINEW_EVENT_DIVERGED ? member : diverged;
            population_hear(population, member);
        }
    }
    return diverged;
}
