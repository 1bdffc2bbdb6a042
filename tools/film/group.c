#include "tools/film/group.h"

#include "tools/output/tables.h"

#include <string.h>

const char *const DETAIL_NAMES[] = {"full", "kinematic", "neck", "upper-body", "legs", NULL};

GroupRecord *group_open(Results *results, Film *film, int person_count, int detail, Vec3 origin) {
    GroupRecord *group = NEW(results->scope, GroupRecord, 1);
    *group = (GroupRecord){.scope = results->scope,
                           .results = results,
                           .table = results_add(results, "gaze.csv"),
                           .film = film,
                           .origin = origin,
                           .detail = detail,
                           .people = NEW(results->scope, GroupMember, person_count),
                           .person_count = person_count};
    fputs("time,id,head.x,head.y,head.z,head.qx,head.qy,head.qz,head.qw,gaze.x,gaze.y,gaze.z\n",
          group->table->stream);
    return group;
}

void group_count_events(GroupRecord *group, World *world) {
    for (const sinew_event *event; (event = queue_take(&world->events));) {
        group->events[event->kind]++;
        for (int i = 0; event->kind == SINEW_EVENT_DIVERGED && i < group->person_count; i++)
            group->people[i].diverged |= group->people[i].agent && group->people[i].agent->id == event->agent;
    }
}

static void film_person(Film *film, GroupMember *person) {
    const Agent *agent = person->agent;
    const Puppet *puppet = &film->puppets[person->puppet];
    float *frame = film_add(film, &person->take, person->puppet, person->name),
          bones[PART_FLOATS * MOST_BONES];
    Rigid moves[MOST_BONES + 1];
    Take *take = &film->takes[person->take];
    take->scale = agent->scale;
    take->model = agent->character->model;
    agent_pose(agent, moves);
    if (film->keeps_poses) {
        take->poses = scope_grow(film->scope, take->poses, take->count - 1, sizeof *take->poses);
        humanoid_pose(&agent->character->humanoid, moves, &take->poses[take->count - 1]);
    }
    PICK_KERNEL(figure_write)(&agent->character->figure, moves, agent->scale, bones);
    for (int i = 0; i < puppet->part_count; i++, frame += PART_FLOATS)
        memcpy(frame, &bones[PART_FLOATS * puppet->parts[i].bone], PART_FLOATS * sizeof *frame);
    double target[3] = {0};
    agent_read(agent, CHANNEL_TARGET, target);
    for (int k = 0; k < 6; k++)
        *frame++ = (float)vec_at(k < 3 ? person->eyes : person->gaze, k % 3);
    *frame++ = agent->settings.open_loop ? 0 : (float)vec_distance(vec_from(target), person->eyes);
    double levels[MOST_MUSCLES];
    if (puppet->muscle_count)
        agent_read(agent, CHANNEL_ACTIVATION, levels);
    for (int m = 0; m < puppet->muscle_count; m++)
        *frame++ = (float)levels[m];
}

static void write_gaze(GroupRecord *group, GroupMember *person, long long frame) {
    FILE *out = group->table->stream;
    double head[7], gaze[3];
    agent_read(person->agent, CHANNEL_HEAD, head);
    agent_read(person->agent, CHANNEL_GAZE, gaze);
    person->eyes = vec_from(head);
    person->gaze = vec_from(gaze);
    person->facing = quat_apply((Quat){head[3], head[4], head[5], head[6]}, vec_axis(0));
    Vec3 at = vec_add(person->eyes, group->origin);
    fprintf(out, "%.3f", group->film->start + (double)frame * GROUP_FRAME);
    csv_write_text(out, person->name);
    fprintf(out, ",%.4f,%.4f,%.4f,%.5f,%.5f,%.5f,%.5f,%.5f,%.5f,%.5f\n", at.x, at.y, at.z, head[3], head[4],
            head[5], head[6], gaze[0], gaze[1], gaze[2]);
    output_check(group->scope, group->table);
}

void group_add(GroupRecord *group, GroupMember *person, long long frame, bool filmed) {
    person->seen = true;
    if (person->agent->character->head >= 0)
        write_gaze(group, person, frame);
    if (filmed)
        film_person(group->film, person);
}

int group_count(const GroupRecord *group, bool diverged) {
    int count = 0;
    for (int i = 0; i < group->person_count; i++)
        count += diverged ? group->people[i].diverged : group->people[i].seen;
    return count;
}

const char *group_approximations(const GroupRecord *group) {
    static const char *const MOVED_BY[] = {
        "Muscles move everything but the root and the eyes.", "Everything is kinematic.",
        "Muscles move the heads; all else, legs and eyes too, is kinematic.",
        "Muscles move the upper bodies; the legs and the eyes are kinematic.",
        "Muscles move the legs, under a trunk of one mass; the head, arms and eyes are kinematic."};
    if (group->detail == SINEW_DETAIL_FULL && group->film->face_count == group->person_count)
        return "Muscles move everything but the root; the lids' plates and the swelling of cheeks and lips "
               "are prescribed from their forces.";
    return MOVED_BY[group->detail];
}

void group_finish(GroupRecord *group, cJSON *summary, EngineKind engine, double seconds,
                  double seconds_spent) {
    Film *film = group->film;

    cJSON_AddNumberToObject(summary, "agents", group_count(group, false));
    cJSON_AddNumberToObject(summary, "diverged", group_count(group, true));
    cJSON_AddStringToObject(summary, "engine", ENGINE_NAMES[engine]);
    cJSON_AddStringToObject(summary, "detail", DETAIL_NAMES[group->detail]);
    cJSON_AddStringToObject(summary, "approximations", group_approximations(group));
    json_add_figure(summary, "simulated_seconds", seconds);
    json_add_figure(summary, "realtime_factor", seconds / fmax(seconds_spent, 1e-9));
    cJSON_AddNumberToObject(summary, "eye_contacts", (double)group->events[SINEW_EVENT_EYE_CONTACT]);
    cJSON_AddNumberToObject(summary, "jostles", (double)group->events[SINEW_EVENT_JOSTLED]);
    cJSON_AddNumberToObject(summary, "nods", (double)group->events[SINEW_EVENT_NOD]);

    story_set_sentence(film->story, scope_format(group->scope, "%d %s, at %.3g frames a second. %s",
                                                 group_count(group, false),
                                                 group_count(group, false) == 1 ? "person" : "people",
                                                 1 / film->period, group_approximations(group)));
    cJSON_AddItemToObject(film_finish(film, group->results, summary, "gaze.csv"), "origin",
                          cJSON_CreateDoubleArray((double[]){group->origin.x, 0, group->origin.z}, 3));
}
