// A world's step.
#include "control/agent/pedestrian.h"
#include "control/agent/step.h"
#include "control/world/bumps.h"
#include "control/world/risers.h"
#include "control/world/spells.h"
#include "control/world/swimmers.h"

// Agents see one another afresh at least this often, in seconds.
static const double LONGEST_FRAME = 0.042;
enum { SLOTS_A_JOB = LANES, SLOTS_A_ROLL = 256 };

typedef struct {
    void (*job)(void *work, int index);
    void *work;
} HostJob;

static void run_host_job(void *context, int index, int worker) {
    (void)worker;
    const HostJob *host = context;
    host->job(host->work, index);
}

void world_spread(const World *world, int count, void (*job)(void *work, int index), void *work) {
    const Threads *threads = &world->threads;
    if (count > 1 && threads->parallel_for)
        threads->parallel_for(threads->context, count, job, work);
    else if (count > 1 && threads->workers)
        workers_run(threads->workers, count, run_host_job, &(HostJob){job, work});
    else
        for (int i = 0; i < count; i++)
            job(work, i);
}

typedef struct {
    const World *world;
    double end;       // s
    double host_step; // s: the length of the host's whole step in its first frame, and else 0
} WorldFrame;

static void take_roll(void *work, int job) {
    const WorldFrame *frame = work;
    const World *world = frame->world;
    for (int i = job * SLOTS_A_ROLL; i < min_int((job + 1) * SLOTS_A_ROLL, world->slot_count); i++) {
        Agent *agent = world->slots[i].agent;
        if (agent && frame->host_step > 0)
            agent_schedule(agent, frame->host_step);
        if (world->autonomous_count || world->pedestrian_count)
            world->neighbours.people[i] = agent ? agent_presence(agent) : (Presence){0};
    }
}

// Those that share the first one's plan go together, and so on.
static void step_bundles(Agent **agents, int count) {
    while (count) {
        Agent *alike[LANES];
        const BundlePlan *plan = agent_level(*agents)->bundle;
        int alike_count = 0, left = 0;
        for (int i = 0; i < count; i++)
            *(agent_level(agents[i])->bundle == plan ? &alike[alike_count++] : &agents[left++]) = agents[i];
        agents_step_bundled(alike, alike_count);
        count = left;
    }
}

static void step_agents(void *work, int job) {
    const WorldFrame *frame = work;
    const World *world = frame->world;
    Agent *bundled[SLOTS_A_JOB];
    int bundled_count = 0;
    for (int i = job * SLOTS_A_JOB; i < min_int((job + 1) * SLOTS_A_JOB, world->slot_count); i++) {
        Agent *agent = world->slots[i].agent;
        agent_prefetch(i + 1 < world->slot_count ? world->slots[i + 1].agent : NULL);
        if (agent)
            agent_begin_frame(agent, i, frame->end);
        if (!agent || !agent->simulation || agent->settings.in_island || agent->pedestrian)
            continue;
        if (agent->simulation->bundled)
            bundled[bundled_count++] = agent;
        else
            agent_step_muscles(agent);
    }
    step_bundles(bundled, bundled_count);
}

static void step_island(World *world) {
    Environment *environment = world->environment;
    for (int i = 0; i < environment->agent_count; i++)
        agent_begin_step(world->island_agents[i], true);
    environment_step(environment);
    spells_update(world);
    for (int i = 0; i < environment->agent_count; i++)
        agent_end_step(world->island_agents[i]);
}

static const Agent *advance_frame(World *world, WorldFrame *frame) {
    Environment *environment = world->environment;
    environment_sight(environment, world->time);
    world_spread(world, (world->slot_count + SLOTS_A_ROLL - 1) / SLOTS_A_ROLL, take_roll, frame);
    if (world->autonomous_count || world->pedestrian_count)
        neighbours_sort(&world->neighbours, world->slot_count);
    world_spread(world, (world->slot_count + SLOTS_A_JOB - 1) / SLOTS_A_JOB, step_agents, frame);
    if (world->pedestrian_count)
        pedestrians_advance(world, frame->end);
    if (world->swimmers)
        swimmers_advance(world, frame->end);
    while (environment->island &&
           step_is_due(environment_time(environment), environment->timestep, frame->end))
        step_island(world);
    if (!environment->island)
        environment_set_clock(environment, frame->end, environment->timestep);
    world->time = frame->end;
    const Agent *diverged = NULL;
    for (int i = 0; i < world->slot_count; i++) {
        Agent *agent = world->slots[i].agent;
        if (world->pedestrian_count && agent && agent->pedestrian && agent->pedestrian->stuck &&
            !agent->frozen) {
            world_set_detail(world, agent, SINEW_DETAIL_KINEMATIC); // which allocates nothing
            agent_notify(agent, SINEW_EVENT_CARRIED, 0);
        }
        if (world->pedestrian_count && agent && agent->pedestrian)
            risers_serve(world, agent);
        if (!agent || !agent->notice_count)
            continue;
        diverged = agent->notices[agent->notice_count - 1].kind == SINEW_EVENT_DIVERGED ? agent : diverged;
        world_take_notices(world, agent);
    }
    return diverged;
}

const Agent *world_advance(World *world, double end) {
    const Agent *diverged = NULL;
    double start = world->time;
    int frames = (int)ceil((end - start) / LONGEST_FRAME);
    for (int i = 1; i <= frames; i++) {
        const Agent *agent =
            advance_frame(world, &(WorldFrame){world, i < frames ? lerp(start, end, (double)i / frames) : end,
                                               i == 1 ? end - start : 0});
        diverged = agent ? agent : diverged;
    }
    return diverged;
}
