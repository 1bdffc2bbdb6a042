#include "tools/crowd/crowd.h"

#include "base/clock.h"
#include "base/rigid.h"
#include "body/import/load.h"
#include "tools/crowd/tracks.h"
#include "tools/output/tables.h"

#include <string.h>

const char *const DETAIL_NAMES[] = {"full", "kinematic", "neck", "upper-body", NULL};
static const char *const MOVED_BY[] = {"Muscles move everything but the root and the eyes.",
                                       "Everything is kinematic.",
                                       "Muscles move the heads; all else, legs and eyes too, is kinematic.",
                                       "Muscles move the upper bodies; the legs and the eyes are kinematic."};

static void release(void *resource) {
    const Crowd *crowd = resource;
    sinew_world_destroy(crowd->world);
    sinew_model_destroy(crowd->model);
}

void crowd_check(const Crowd *crowd, sinew_status status) {
    if (status)
        (status == SINEW_BAD_INPUT ? fail : fail_run)(crowd->scope, NOWHERE, "%s", sinew_error());
}

Crowd *crowd_create(Scope *scope, CrowdSettings settings) {
    Crowd *crowd = NEW(scope, Crowd, 1);
    *crowd = (Crowd){.scope = scope,
                     .settings = settings,
                     .people = NEW(scope, Pedestrian, settings.people),
                     .started = wall_clock()};
    scope_defer(scope, release, crowd);
    crowd_check(crowd, sinew_model_load(&(sinew_model_def){.size = sizeof(sinew_model_def),
                                                           .body = settings.body,
                                                           .nets = settings.nets},
                                        &crowd->model));
    if (!sinew_model_channel_size(crowd->model, "head"))
        fail(scope, NOWHERE, "'%s' has no head to look with; add 'effectors: {head: {bone: ...}}' to it",
             settings.body);
    crowd_check(crowd, sinew_world_create(&(sinew_world_def){.size = sizeof(sinew_world_def),
                                                             .seed = settings.seed,
                                                             .threads = settings.threads},
                                          &crowd->world));
    crowd->film = film_create(scope, model_load(scope, settings.body, NOWHERE), settings.title,
                              settings.start, CROWD_FRAME, settings.placings);
    crowd->bones = NEW(scope, float, PART_FLOATS *sinew_model_bone_count(crowd->model));
    crowd->levels = NEW(scope, double, crowd->film->puppet.muscle_count);
    crowd->results = results_open(scope, settings.folder, RESULTS_RUN);
    crowd->table = results_add(crowd->results, "gaze.csv");
    fputs("time,id,head.x,head.y,head.z,head.qx,head.qy,head.qz,head.qw,gaze.x,gaze.y,gaze.z\n",
          crowd->table->stream);
    return crowd;
}

void crowd_enter(Crowd *crowd, int person, const char *name, sinew_root root) {
    Pedestrian *own = &crowd->people[person];
    own->name = name;
    own->take = -1;
    crowd_check(crowd, sinew_agent_add(crowd->world,
                                       &(sinew_agent_def){sizeof(sinew_agent_def), crowd->model,
                                                          SINEW_ENGINE_JOINT_SPACE, root,
                                                          crowd->settings.detail, SINEW_AUTONOMOUS},
                                       &own->agent));
}

void crowd_leave(Crowd *crowd, int person) {
    crowd_check(crowd, sinew_agent_remove(crowd->world, crowd->people[person].agent));
    crowd->people[person].agent = 0;
}

// One who diverges is frozen, and the others go on.
void crowd_step(Crowd *crowd, double seconds) {
    double start = wall_clock();
    sinew_world_step(crowd->world, seconds);
    crowd->seconds_spent += wall_clock() - start;
    for (sinew_event event = {.size = sizeof event}; sinew_world_poll(crowd->world, &event);) {
        crowd->events[event.kind]++;
        for (int i = 0; event.kind == SINEW_EVENT_DIVERGED && i < crowd->settings.people; i++)
            crowd->people[i].diverged |= crowd->people[i].agent == event.agent;
    }
}

static void film_person(Crowd *crowd, Pedestrian *person) {
    const Puppet *puppet = &crowd->film->puppet;
    float *frame = film_add(crowd->film, &person->take, person->name);
    double target[3];
    crowd_check(crowd, sinew_agent_read(crowd->world, person->agent, "target", target, COUNT(target)));
    crowd_check(crowd, sinew_agent_read_bones(crowd->world, person->agent, crowd->bones,
                                              PART_FLOATS * (size_t)sinew_model_bone_count(crowd->model)));
    for (int i = 0; i < puppet->part_count; i++, frame += PART_FLOATS)
        memcpy(frame, &crowd->bones[PART_FLOATS * puppet->parts[i].bone], PART_FLOATS * sizeof *frame);
    for (int k = 0; k < 6; k++)
        *frame++ = (float)vec_at(k < 3 ? person->eyes : person->gaze, k % 3);
    *frame++ = (float)vec_distance(vec_from(target), person->eyes);
    if (puppet->muscle_count)
        crowd_check(crowd, sinew_agent_read(crowd->world, person->agent, "activation", crowd->levels,
                                            (size_t)puppet->muscle_count));
    for (int m = 0; m < puppet->muscle_count; m++)
        *frame++ = (float)crowd->levels[m];
}

void crowd_record(Crowd *crowd, long long frame, const int *people, int count) {
    bool filmed = count && film_wants(crowd->film, frame, count);
    FILE *out = crowd->table->stream;
    crowd->last_frame = count ? frame : crowd->last_frame;
    for (int i = 0; i < count; i++) {
        Pedestrian *person = &crowd->people[people[i]];
        double head[7], gaze[3];
        crowd_check(crowd, sinew_agent_read(crowd->world, person->agent, "head", head, COUNT(head)));
        crowd_check(crowd, sinew_agent_read(crowd->world, person->agent, "gaze", gaze, COUNT(gaze)));
        person->seen = true;
        person->eyes = vec_from(head);
        person->gaze = vec_from(gaze);
        person->facing = quat_apply((Quat){head[3], head[4], head[5], head[6]}, vec_axis(0));
        Vec3 at = vec_add(person->eyes, crowd->settings.origin);
        fprintf(out, "%.3f", crowd->settings.start + (double)frame * CROWD_FRAME);
        csv_write_text(out, person->name);
        fprintf(out, ",%.4f,%.4f,%.4f,%.5f,%.5f,%.5f,%.5f,%.5f,%.5f,%.5f\n", at.x, at.y, at.z, head[3],
                head[4], head[5], head[6], gaze[0], gaze[1], gaze[2]);
        if (filmed)
            film_person(crowd, person);
    }
    output_check(crowd->scope, crowd->table);
}

static int count_people(const Crowd *crowd, bool diverged) {
    int count = 0;
    for (int i = 0; i < crowd->settings.people; i++)
        count += diverged ? crowd->people[i].diverged : crowd->people[i].seen;
    return count;
}

cJSON *crowd_summary(const Crowd *crowd) {
    cJSON *json = json_object(crowd->scope);
    double seconds = (double)crowd->last_frame * CROWD_FRAME;
    cJSON_AddNumberToObject(json, "format", 1);
    cJSON_AddNumberToObject(json, "agents", count_people(crowd, false));
    cJSON_AddNumberToObject(json, "diverged", count_people(crowd, true));
    cJSON_AddStringToObject(json, "engine", "joint-space");
    cJSON_AddStringToObject(json, "detail", DETAIL_NAMES[crowd->settings.detail]);
    cJSON_AddStringToObject(json, "approximations", MOVED_BY[crowd->settings.detail]);
    json_add_figure(json, "simulated_seconds", seconds);
    json_add_figure(json, "realtime_factor", seconds / fmax(crowd->seconds_spent, 1e-9));
    cJSON_AddNumberToObject(json, "eye_contacts", (double)crowd->events[SINEW_EVENT_EYE_CONTACT]);
    cJSON_AddNumberToObject(json, "jostles", (double)crowd->events[SINEW_EVENT_JOSTLED]);
    cJSON_AddNumberToObject(json, "nods", (double)crowd->events[SINEW_EVENT_NOD]);
    return json;
}

void crowd_finish(Crowd *crowd, cJSON *summary) {
    Scope *scope = crowd->scope;
    Film *film = crowd->film;
    const char *folder = crowd->settings.folder;
    double seconds = (double)crowd->last_frame * CROWD_FRAME, filmed = (film->frame_count - 1) * film->period;
    film->about = scope_format(scope, "%d people, at %.3g frames a second. %s", count_people(crowd, false),
                               1 / film->period, MOVED_BY[crowd->settings.detail]);
    if (film->cut)
        note(scope, NOWHERE, "the page and the glTF have room for only the first %.1f s; gaze.csv has all",
             filmed);
    cJSON *shown = cJSON_AddObjectToObject(summary, "scene");
    json_add_figure(shown, "seconds", filmed);
    json_add_figure(shown, "frames_a_second", 1 / film->period);
    cJSON_AddItemToObject(
        shown, "origin",
        cJSON_CreateDoubleArray((double[]){crowd->settings.origin.x, 0, crowd->settings.origin.z}, 3));
    film_write_page(film, results_add(crowd->results, "index.html")->stream);
    film_write_gltf(film, results_add(crowd->results, "scene.glb")->stream);
    json_write_summary(crowd->results, summary);
    results_commit(crowd->results);
    note(scope, NOWHERE,
         "%s: a crowd of %d for %g s, at %.3g × real time. %s\nResults are in %s; open %s in a browser",
         crowd->settings.title, count_people(crowd, false), seconds,
         seconds / fmax(wall_clock() - crowd->started, 1e-9), MOVED_BY[crowd->settings.detail], folder,
         path_join(scope, folder, "index.html"));
    if (count_people(crowd, true))
        fail_run(scope, NOWHERE, "the muscles of %d people diverged, and were frozen from then on",
                 count_people(crowd, true));
}
