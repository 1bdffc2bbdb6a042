#include "tools/crowd/crowd.h"

#include "base/clock.h"
#include "tools/crowd/legs.h"

static double find_ground(void *context, sinew_agent agent, const double point[3]) {
    return profile_height(&((const Crowd *)context)->visits[slot_of(agent)].profile, vec_from(point));
}

static int is_hidden(void *context, sinew_agent agent, const double eyes[3], const double point[3]) {
    (void)agent;
    return wall_grid_blocks(&((const Crowd *)context)->walls, vec_from(eyes), vec_from(point));
}

Crowd *crowd_create(Scope *scope, CrowdSettings settings) {
    Crowd *crowd = NEW(scope, Crowd, 1);
    *crowd = (Crowd){.scope = scope,
                     .settings = settings,
                     .character = character_load(scope, &(sinew_model_def){.body = "human"}),
                     .world = world_create(scope, 0, settings.seed),
                     .walls = wall_grid_create(scope, settings.walls, settings.wall_count, NOWHERE),
                     .visits = NEW(scope, Visit, settings.people),
                     .strays = NEW(scope, struct Stray, settings.people)};
    crowd->world->around.scenery =
        (sinew_scenery){.context = crowd, find_ground, settings.wall_count ? is_hidden : NULL};
    crowd->world->threads.workers = workers_create(scope, settings.threads);
    Puppet *puppet = NEW(scope, Puppet, 1);
    *puppet = puppet_create(scope, crowd->character->model);
    Film *film = film_create(scope, puppet, 1, settings.title, settings.start, GROUP_FRAME,
                             (double)settings.placings * puppet_width(puppet));
    film->keeps_poses = settings.humanoid.wanted;
    film->floor = settings.lowest;
    for (int i = 0; i < settings.wall_count; i++)
        film_add_wall(film, settings.walls[i].ends);
    crowd->record = group_open(results_open(scope, settings.folder, RESULTS_RUN), film, settings.people,
                               settings.detail, settings.origin);
    return crowd;
}

void crowd_enter(Crowd *crowd, int person, const char *name, double height, sinew_root root, Visit visit) {
    GroupMember *own = &crowd->record->people[person];
    AgentSettings settings = AGENT_DEFAULTS;
    settings.engine = ENGINE_JOINT_SPACE;
    settings.autonomous = true;
    Agent *agent = own->agent = world_add(
        crowd->world, crowd->character, settings, &root,
        crowd->settings.detail == SINEW_DETAIL_LEGS ? SINEW_DETAIL_KINEMATIC : crowd->settings.detail);
    own->name = name;
    own->take = -1;
    crowd->visits[slot_of(agent->id)] = visit;
    agent_stand(agent, agent->root); // now that its ground is known
    if (height > 0)
        agent_set_height(agent, height);
}

void crowd_move(Crowd *crowd, int person, long long frame, sinew_root root) {
    Agent *agent = crowd->record->people[person].agent;
    profile_advance(&crowd->visits[slot_of(agent->id)].profile, (double)frame);
    agent_move_root(agent, &root);
}

void crowd_leave(Crowd *crowd, int person) {
    Visit *visit = &crowd->visits[slot_of(crowd->record->people[person].agent->id)];
    scope_destroy(visit->scope);
    *visit = (Visit){0};
    world_remove(crowd->world, crowd->record->people[person].agent);
    crowd->record->people[person].agent = NULL;
}

void crowd_step(Crowd *crowd) {
    double start = wall_clock();
    world_advance(crowd->world, crowd->world->time + GROUP_FRAME);
    crowd->seconds_spent += wall_clock() - start;
    group_count_events(crowd->record, crowd->world);
    for (const sinew_contact *contact; (contact = queue_take(&crowd->world->contacts));)
        crowd->touches += !contact->ended;
}

void crowd_record(Crowd *crowd, long long frame, const int *people, int count) {
    Film *film = crowd->record->film;
    bool filmed = count && film_wants(film, frame, (long)count * puppet_width(film->puppets));
    crowd->last_frame = count ? frame : crowd->last_frame;
    for (int i = 0; i < count; i++) {
        if (crowd->settings.detail == SINEW_DETAIL_LEGS)
            legs_follow(crowd, people[i]);
        group_add(crowd->record, &crowd->record->people[people[i]], frame, filmed);
    }
}

void crowd_finish(Crowd *crowd, int track_breaks, double started) {
    Scope *scope = crowd->scope;
    GroupRecord *record = crowd->record;
    const char *folder = crowd->settings.folder;
    double seconds = (double)crowd->last_frame * GROUP_FRAME;
    cJSON *summary = json_object(scope);
    cJSON_AddNumberToObject(summary, "format", SUMMARY_FORMAT);
    group_finish(record, summary, ENGINE_JOINT_SPACE, seconds, crowd->seconds_spent);
    cJSON_AddNumberToObject(summary, "track_breaks", track_breaks);
    if (crowd->settings.detail == SINEW_DETAIL_LEGS)
        legs_report(crowd, summary);
    humanoid_files_of_film(&crowd->settings.humanoid, record->film, record->results, summary);
    json_write_summary(record->results, summary);
    results_commit(record->results);
    note(scope, NOWHERE,
         "%s: a crowd of %d for %g s, at %.3g × real time. %s\nResults are in %s; open %s in a browser",
         crowd->settings.title, group_count(record, false), seconds,
         seconds / fmax(wall_clock() - started, 1e-9), group_approximations(record), folder,
         path_join(scope, folder, "index.html"));
    if (group_count(record, true))
        fail_run(scope, NOWHERE, "the muscles of %d people diverged, and were frozen from then on",
                 group_count(record, true));
}
