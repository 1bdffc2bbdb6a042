#include "tools/run/run_scene.h"

#include "tools/run/narration.h"

Scene *run_scene_open(Scope *scope, const Actor *actor, long rows) {
    const Scenario *scenario = actor->run->scenario;
    const char **things = NEW(scope, const char *, scenario->prop_count);
    Collider *shapes = NEW(scope, Collider, scenario->prop_count);
    for (int i = 0; i < scenario->prop_count; i++) {
        shapes[i] = scenario->props[i].shape;
        things[i] = shapes[i].name;
    }
    Scene *scene =
        scene_create(scope, actor->script->model, scenario->name, rows, things, scenario->prop_count);
    scene->thing_shapes = shapes;
    if (actor->reactions.floor)
        scene_show_floor(scene, geom_frame(actor->reactions.floor));
    if (actor->script->regimen.has_conditions)
        scene_show_conditions(scene, regimen_list_groups(scope, &actor->script->regimen));
    return scene;
}

void run_scene_add(Scene *scene, const Actor *actor) {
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
                               .capacity = scene->capacities ? agent->conditions->capacity : NULL,
                               .eyes = agent->eyes,
                               .things = things,
                               .reactions = reactions,
                               .gaze_target = on_thing ? &things[target->thing].position
                                              : looks  ? &target->point
                                                       : NULL,
                               .tone = agent->reflex ? agent->reflex->tone : 0});
}

static void add_mark(Scene *scene, Mark mark) {
    *APPEND(scene->scope, scene->marks, scene->mark_count) = mark;
}

// A load lasts until its effector's next one.
static void mark_loads(const Actor *actor, Scene *scene, int effector) {
    double until = actor->run->scenario->duration + CONTROL_PERIOD;
    for (int i = actor->script->event_count - 1; i >= 0; i--) {
        const Event *event = &actor->script->events[i];
        if (event->action != ACTION_HOLD || event->effector != effector)
            continue;
        if (event->amount > 0)
            add_mark(scene, (Mark){MARK_LOAD, effector, event->time, until, .mass = event->amount});
        until = event->time - CONTROL_PERIOD / 100;
    }
}

void run_scene_tell(Scene *scene, const Actor *actor, int most) {
    scene->story = run_story(scene->scope, actor->run, min_int(most, MOST_SPANS));
    for (int i = max_int(0, actor->outcome_count - most); i < actor->outcome_count; i++) {
        const Event *event = &actor->outcomes[i].event;
        if (event->action == ACTION_PUSH)
            add_mark(scene, (Mark){MARK_PUSH, event->effector, event->time, event->time + event->duration,
                                   .vector = event->vector, .bone = event->bone, .point = event->point});
        if (event->action == ACTION_REACH && event->thing < 0)
            add_mark(scene, (Mark){MARK_GOAL, event->effector, event->time,
                                   actor->outcomes[i].open ? run_time(actor->run) : actor->outcomes[i].ended,
                                   .vector = event->vector});
    }
    for (int i = max_int(0, actor->bump_count - most); i < actor->bump_count; i++) {
        const Bump *bump = &actor->bumps[i];
        add_mark(scene, (Mark){MARK_TOUCH, bump->effector, bump->from, bump->to, .thing = bump->thing});
    }
    for (int e = 0; e < scene->model->body->effector_names.count; e++)
        mark_loads(actor, scene, e);
}
