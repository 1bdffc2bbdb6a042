#include "tools/run/run_film.h"

#include "tools/run/narration.h"

// A listener attends while their gaze is this near the speaker's eyes, and faces them within the second.
static const double ATTENDING = 5 * DEGREE, FACING = 15 * DEGREE;
enum { ROWS_A_FRAME = 4 };

// The things' puppets come first, and then one for each body.
static int find_puppet(Scope *scope, Puppet *puppets, int *count, const Model *model) {
    for (int i = 0; i < *count; i++)
        if (puppets[i].body == model->body)
            return i;
    puppets[*count] = puppet_create(scope, model);
    return (*count)++;
}

// The summary gives the least of the agents' levels of detail.
static int least_detail(const Scenario *scenario) {
    static const int BY_MUSCLES[] = {SINEW_DETAIL_KINEMATIC, SINEW_DETAIL_NECK, SINEW_DETAIL_UPPER_BODY};
    for (int i = 0; i < COUNT(BY_MUSCLES) * scenario->script_count; i++)
        if (scenario->scripts[i % scenario->script_count].detail == BY_MUSCLES[i / scenario->script_count])
            return BY_MUSCLES[i / scenario->script_count];
    return SINEW_DETAIL_FULL;
}

RunFilm *run_film_open(const Run *run, Results *results, bool keeps_poses) {
    Scope *scope = run->scope;
    const Scenario *scenario = run->scenario;
    RunFilm *self = NEW(scope, RunFilm, 1);
    *self = (RunFilm){.run = run, .thing_takes = NEW(scope, int, scenario->prop_count)};
    Puppet *puppets = NEW(scope, Puppet, scenario->prop_count + scenario->script_count);
    int count = scenario->prop_count, *puppet_of = NEW(scope, int, scenario->script_count);
    for (int i = 0; i < scenario->prop_count; i++) {
        puppets[i] = puppet_for_thing(scope, &scenario->props[i].shape);
        self->thing_takes[i] = -1;
        self->floats += puppet_width(&puppets[i]);
    }
    for (int i = 0; i < scenario->script_count; i++) {
        puppet_of[i] = find_puppet(scope, puppets, &count, scenario->scripts[i].model);
        self->floats += puppet_width(&puppets[puppet_of[i]]);
    }
    Film *film = film_create(scope, puppets, count, scenario->name, 0, GROUP_FRAME,
                             (double)self->floats * (1 + (double)run->last_row / ROWS_A_FRAME));
    film->keeps_poses = keeps_poses;
    film->slope = scenario->ground ? ground_slope(scenario->ground) : NAN;
    self->group = group_open(results, film, scenario->script_count, least_detail(scenario), vec3(0, 0, 0));
    for (int i = 0; i < scenario->script_count; i++)
        self->group->people[i] =
            (GroupMember){scenario->scripts[i].name, run->actors[i].agent, puppet_of[i], .take = -1};
    return self;
}

static void film_things(RunFilm *self) {
    const Run *run = self->run;
    for (int i = 0; i < run->scenario->prop_count; i++) {
        const Thing *thing = &run->things[i];
        if (thing->present)
            puppet_put_thing(
                film_add(self->group->film, &self->thing_takes[i], i, run->scenario->props[i].shape.name),
                thing->position, thing->turn);
    }
}

static void count_attention(RunFilm *self) {
    const GroupMember *people = self->group->people;
    int speaker = self->run->speaker;
    for (int i = 0; i < self->group->person_count && speaker >= 0; i++) {
        if (i == speaker || people[i].agent->character->head < 0)
            continue;
        Vec3 way = vec_sub(people[speaker].eyes, people[i].eyes);
        self->listened++;
        self->attended += vec_angle(people[i].gaze, way) < ATTENDING;
        self->faced += vec_angle(people[i].facing, way) < FACING;
    }
}

void run_film_add_row(RunFilm *self) {
    GroupRecord *group = self->group;
    long frame = self->run->row / ROWS_A_FRAME;
    group_count_events(group, self->run->world);
    if (self->run->row % ROWS_A_FRAME)
        return;
    bool filmed = film_wants(group->film, frame, self->floats);
    for (int i = 0; i < group->person_count; i++)
        group_add(group, &group->people[i], frame, filmed);
    if (filmed)
        film_things(self);
    count_attention(self);
}

void run_film_finish(RunFilm *self, cJSON *summary) {
    const Run *run = self->run;
    const Simulation *first = run->actors->agent->simulation;
    cJSON *shares = cJSON_AddObjectToObject(summary, "listeners");
    json_add_figure(shares, "eyes_on_speaker", self->attended / fmax(self->listened, 1));
    json_add_figure(shares, "facing_speaker", self->faced / fmax(self->listened, 1));
    group_count_events(self->group, run->world);
    self->group->film->story = run_story(run->scope, run, MOST_SPANS);
    group_finish(self->group, summary, first ? first->engine_kind : ENGINE_JOINT_SPACE, run_time(run),
                 run->seconds_spent);
}
