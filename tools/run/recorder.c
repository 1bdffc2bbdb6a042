#include "tools/run/recorder.h"

#include "tools/run/run_film.h"
#include "tools/run/run_tables.h"
#include "tools/scene/scene.h"

// A run of one agent has a scene, which shows its anatomy. One with several has a film.
struct Recorder {
    Scope *scope;
    const Run *run;
    Results *results;
    RunTables *tables;
    RunFilm *film;
    Scene *scene;
    TissuePass *tissue;
    HumanoidFiles files;
};

static Scene *open_scene(Scope *scope, const Actor *actor) {
    const Scenario *scenario = actor->run->scenario;
    const char **things = NEW(scope, const char *, scenario->prop_count);
    Collider *shapes = NEW(scope, Collider, scenario->prop_count);
    for (int i = 0; i < scenario->prop_count; i++) {
        shapes[i] = scenario->props[i].shape;
        things[i] = shapes[i].name;
    }
    Scene *scene = scene_create(scope, actor->script->model, scenario->name, actor->run->last_row + 1, things,
                                scenario->prop_count);
    scene->thing_shapes = shapes;
    if (actor->reactions.floor)
        scene_show_floor(scene, geom_frame(actor->reactions.floor));
    if (actor->script->regimen.has_conditions)
        scene_show_conditions(scene, regimen_list_groups(scope, &actor->script->regimen));
    return scene;
}

Recorder *recorder_open(Scope *scope, const Run *run, const char *folder, HumanoidFiles files) {
    const Scenario *scenario = run->scenario;
    for (const Script *script = scenario->scripts; script < scenario->scripts + scenario->script_count;
         script++)
        if (script == scenario->scripts || script->model != script[-1].model)
            humanoid_files_check(scope, &files, script->model);
    Results *results = results_open(scope, folder, RESULTS_RUN);
    Recorder *recorder = NEW(scope, Recorder, 1);
    *recorder = (Recorder){.scope = scope,
                           .run = run,
                           .results = results,
                           .tables = run_tables_open(run, results),
                           .files = files};
    if (scenario->agent_names.count)
        recorder->film = run_film_open(run, results, files.wanted);
    else
        recorder->scene = open_scene(scope, run->actors);
    if (scenario->tissue)
        recorder->tissue = tissue_pass_open(recorder->scene, scenario->tissue, results,
                                            (double)run->last_row * CONTROL_PERIOD);
    return recorder;
}

static void add_moment(Scene *scene, const Actor *actor) {
    const Agent *agent = actor->agent;
    const Muscles *muscles = agent->simulation->muscles;
    const GazeTarget *target = &agent->supervisor.gaze.target;
    const Thing *things = actor->run->things;
    bool looks = !target->social && target->kind != GAZE_ALONG_HEAD,
         on_thing = target->thing >= 0 && things[target->thing].present;
    Spatial reactions[REACTION_PARTS];
    for (int part = 0; part < REACTION_PARTS; part++)
        reactions[part] = reaction_mean(reactions_latest(&actor->reactions), part);
    scene_add(scene, &(Moment){.time = run_time(actor->run),
                               .pose = agent->simulation->pose,
                               .planned = agent->reflex ? actor->planned : NULL,
                               .activation = muscles->activation,
                               .force = muscles->force,
                               .capacity =
                                   actor->script->regimen.has_conditions ? agent->conditions->capacity : NULL,
                               .eyes = agent->eyes,
                               .things = things,
                               .reactions = reactions,
                               .gaze_target = on_thing ? &things[target->thing].position
                                              : looks  ? &target->point
                                                       : NULL,
                               .tone = agent->reflex ? agent->reflex->tone : 0});
}

void recorder_add_row(Recorder *recorder) {
    const Run *run = recorder->run;
    const Simulation *simulation = run->actors->agent->simulation;
    run_tables_add_row(recorder->tables);
    if (recorder->film)
        run_film_add_row(recorder->film);
    else
        add_moment(recorder->scene, run->actors);
    if (recorder->tissue)
        tissue_pass_add(recorder->tissue, run_time(run), simulation->pose->q, simulation->muscles->force);
}

const TissuePass *recorder_tissue(const Recorder *recorder) {
    return recorder->tissue;
}

static void add_mark(Scene *scene, Mark mark) {
    *APPEND(scene->scope, scene->marks, scene->mark_count) = mark;
}

// A load lasts until its effector's next one.
static void mark_loads(const Actor *actor, Scene *scene, int effector) {
    double until = actor->run->scenario->duration + CONTROL_PERIOD;
    for (int i = actor->next_event - 1; i >= 0; i--) {
        const Event *event = &actor->script->events[i];
        if (event->action != ACTION_HOLD || event->effector != effector)
            continue;
        if (event->amount > 0)
            add_mark(scene, (Mark){MARK_LOAD, effector, event->time, until, .mass = event->amount});
        until = event->time - CONTROL_PERIOD / 100;
    }
}

static void mark_events(const Actor *actor, Scene *scene) {
    for (int i = 0; i < actor->outcome_count; i++) {
        const Event *event = &actor->outcomes[i].event;
        if (event->action == ACTION_PUSH)
            add_mark(scene, (Mark){MARK_PUSH, event->effector, event->time, event->time + event->duration,
                                   .vector = event->vector, .bone = event->bone, .point = event->point});
        if (event->action == ACTION_REACH && event->thing < 0)
            add_mark(scene, (Mark){MARK_GOAL, event->effector, event->time, actor->outcomes[i].ended,
                                   .vector = event->vector});
    }
    for (int i = 0; i < actor->bump_count; i++) {
        const Bump *bump = &actor->bumps[i];
        add_mark(scene, (Mark){MARK_TOUCH, bump->effector, bump->from, bump->to, .thing = bump->thing});
    }
    for (int e = 0; e < scene->model->body->effector_names.count; e++)
        mark_loads(actor, scene, e);
}

static void finish_scene(Recorder *recorder, cJSON *summary) {
    Results *results = recorder->results;
    mark_events(recorder->run->actors, recorder->scene);
    if (recorder->tissue)
        cJSON_AddItemToObject(summary, "tissue", tissue_pass_finish(recorder->tissue));
    scene_write_page(recorder->scene, results_add(results, "index.html")->stream);
    scene_write_gltf(recorder->scene, results_add(results, "scene.glb")->stream);
    humanoid_files_of_scene(&recorder->files, recorder->scene, results);
    if (recorder->files.with_bvh)
        scene_write_bvh(recorder->scene, results_add(results, "motion.bvh")->stream);
}

void recorder_commit(Recorder *recorder) {
    cJSON *summary = run_summary(recorder->scope, recorder->run);
    run_tables_finish(recorder->tables);
    if (recorder->film) {
        run_film_finish(recorder->film, summary);
        humanoid_files_of_film(&recorder->files, recorder->film->group->film, recorder->results, summary);
    } else {
        finish_scene(recorder, summary);
    }
    json_write_summary(recorder->results, summary);
    results_commit(recorder->results);
}
