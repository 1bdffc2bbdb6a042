// A run's summary.json.
#include "tools/run/recorder.h"
#include "tools/run/replay.h"

cJSON *list_approximations(const Model *model) {
    cJSON *list = cJSON_CreateArray();
    if (model->body->eye_names.count)
        cJSON_AddItemToArray(
            list, cJSON_CreateString("the eyes are kinematic: they follow measured speeds and delays, "
                                     "and have no muscles"));
    int idle = mass_idle_dof(model->mass);
    if (idle >= 0) {
        char text[300];
        snprintf(text, sizeof text,
                 "coordinate '%s' moves no mass, so the body can be analysed but not simulated",
                 skeleton_coordinate(model->skeleton, idle)->name);
        cJSON_AddItemToArray(list, cJSON_CreateString(text));
    }
    if (model->body->wrap_names.count)
        cJSON_AddItemToArray(list, cJSON_CreateString("wrapped lengths follow a steep ramp where OpenSim's "
                                                      "jump, ellipsoids are wrapped in a plane, "
                                                      "several wraps on one stretch are settled in three "
                                                      "passes, and of nested ones the longer detour counts"));
    for (int m = 0; m < model->musculature->muscle_count; m++) {
        const Hill *hill = &model->musculature->hills[m];
        char text[300];
        snprintf(text, sizeof text, "the tendon of '%s' is too short to stretch, and is rigid",
                 hill->muscle->name);
        if (hill->muscle->elastic_tendon && !hill->elastic)
            cJSON_AddItemToArray(list, cJSON_CreateString(text));
    }
    return list;
}

static void add_unit(cJSON *json, bool turns) {
    cJSON_AddStringToObject(json, "unit", turns ? "degrees" : "mm");
}

static void add_flaw(cJSON *json, const Skeleton *skeleton, Flaw flaw) {
    const Coordinate *coordinate = skeleton_coordinate(skeleton, flaw.dof);
    cJSON_AddStringToObject(json, "coordinate", coordinate->name);
    json_add_figure(json, "by", flaw.size / report_unit(!coordinate->slides));
    add_unit(json, !coordinate->slides);
}

static void add_status(cJSON *json, const Skeleton *skeleton, const Outcome *outcome) {
    cJSON_AddStringToObject(json, "status", GOAL_STATUS_NAMES[outcome->status]);
    if (!outcome->flaw.kind)
        return;
    cJSON *flaw = cJSON_AddObjectToObject(json, "flaw");
    cJSON_AddStringToObject(flaw, "kind", FLAW_NAMES[outcome->flaw.kind]);
    add_flaw(flaw, skeleton, outcome->flaw);
}

static void describe_overtravel(const JointWatch *joints, cJSON *list) {
    for (int d = 0; d < joints->skeleton->dof_count; d++)
        if (joint_overtravelled(joints, d)) {
            cJSON *json = json_append(list);
            add_flaw(json, joints->skeleton, (Flaw){FLAW_PAST_STOP, d, joints->overtravel[d].distance});
            json_add_figure(json, "at", joints->overtravel[d].time);
        }
}

// The whole goal has its worst key's error, and the tracking of the keys that share that key's unit.
static cJSON *describe_keys(const Skeleton *skeleton, const Outcome *outcome) {
    const Event *event = &outcome->event;
    int worst = outcome_worst_key(skeleton, outcome), rows = 0;
    bool turns = !skeleton_coordinate(skeleton, event->keys[worst].dof)->slides;
    double tracking = 0;
    cJSON *json = cJSON_CreateObject(), *keys = cJSON_CreateObject();
    for (int k = 0; k < event->key_count; k++) {
        const Coordinate *coordinate = skeleton_coordinate(skeleton, event->keys[k].dof);
        double unit = report_unit(!coordinate->slides);
        cJSON *key = cJSON_AddObjectToObject(keys, coordinate->name);
        add_unit(key, !coordinate->slides);
        json_add_figure(key, "error", outcome->keys[k].error / unit);
        if (outcome->tracked_rows)
            json_add_figure(key, "tracking_rms",
                            sqrt(outcome->keys[k].tracking / outcome->tracked_rows) / unit);
        cJSON_AddBoolToObject(key, "clamped", event->keys[k].clamped);
        if (coordinate->slides != turns) {
            tracking += outcome->keys[k].tracking;
            rows += outcome->tracked_rows;
        }
    }
    cJSON_AddStringToObject(json, "kind", ACTION_NAMES[event->action]);
    json_add_figure(json, "at", event->time);
    json_add_figure(json, "ended", outcome->ended);
    add_unit(json, turns);
    add_status(json, skeleton, outcome);
    json_add_figure(json, "error", outcome->keys[worst].error / report_unit(turns));
    if (rows)
        json_add_figure(json, "tracking_rms", sqrt(tracking / rows) / report_unit(turns));
    cJSON_AddItemToObject(json, "coordinates", keys);
    return json;
}

static void describe_touches(const Run *run, cJSON *list) {
    for (int i = 0; i < run->bump_count; i++) {
        const Bump *bump = &run->bumps[i];
        cJSON *json = json_append(list);
        cJSON_AddStringToObject(json, "effector", run->scenario->model->body->effectors[bump->effector].name);
        cJSON_AddStringToObject(json, "thing", run->scenario->props[bump->thing].name);
        json_add_figure(json, "at", bump->from);
        json_add_figure(json, "ended", bump->to);
        json_add_figure(json, "peak_force", bump->peak_force);
    }
}

static cJSON *describe_outcome(const Scenario *scenario, const Outcome *outcome) {
    const Event *event = &outcome->event;
    if (event->key_count)
        return describe_keys(scenario->model->skeleton, outcome);
    const Body *body = scenario->model->body;
    const Effector *effector = event->effector < 0 ? NULL : &body->effectors[event->effector];
    double unit = report_unit(effector && effector->gazes);
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "kind", ACTION_NAMES[event->action]);
    cJSON_AddStringToObject(json, effector ? "effector" : "bone",
                            effector ? effector->name : body->bones[event->bone].name);
    json_add_figure(json, "at", event->time);
    json_add_figure(json, "ended", outcome->ended);
    add_unit(json, effector && effector->gazes);
    if (event->action == ACTION_PUSH) {
        cJSON_AddItemToObject(json, "force", json_vec3(event->vector));
        json_add_figure(json, "for", event->duration);
        json_add_figure(json, "peak_deflection", outcome->error / unit);
        return json;
    }
    if (event->thing >= 0)
        cJSON_AddStringToObject(json, "thing", scenario->props[event->thing].name);
    cJSON_AddItemToObject(json, "target",
                          json_vec3(vec_scale(event->vector, event->action == ACTION_HEAD ? 1 / DEGREE : 1)));
    add_status(json, scenario->model->skeleton, outcome);
    json_add_figure(json, "error", outcome->error / unit);
    if (event->action == ACTION_LOOK_AT) {
        json_add_figure(json, "gaze_error", outcome->gaze_error / DEGREE);
        cJSON_AddBoolToObject(json, "head_in_range", outcome->in_range);
    }
    if (outcome->tracked_rows)
        json_add_figure(json, "tracking_rms", sqrt(outcome->tracking / outcome->tracked_rows) / unit);
    return json;
}

static void describe_control(cJSON *summary, const Scenario *scenario) {
    if (scenario->excitations)
        cJSON_AddStringToObject(summary, "excitations", path_name(scenario->excitations->table->path));
    if (!scenario->controller)
        return;
    cJSON *control = cJSON_AddObjectToObject(summary, "control");
    cJSON_AddStringToObject(control, "voluntary", DRIVE_NAMES[scenario->settings.drive]);
    cJSON_AddBoolToObject(control, "reflex", scenario->settings.reflex);
    cJSON_AddBoolToObject(control, "correction", scenario->settings.correction);
    json_add_figure(control, "delay", scenario->settings.delay);
}

static void approximate_surroundings(const Run *run, cJSON *list) {
    const Scenario *scenario = run->scenario;
    bool scripted = false, loads = false;
    for (int i = 0; i < scenario->prop_count; i++)
        scripted |= scenario->props[i].solid && scenario->props[i].mass == 0;
    for (int i = 0; i < scenario->event_count; i++)
        loads |= scenario->events[i].action == ACTION_HOLD;
    bool colliders = scenario->contact == CONTACT_ALL && scenario->model->body->collider_names.count;
    if (run->environment->island->contacts->capacity)
        cJSON_AddItemToArray(list,
                             cJSON_CreateString(colliders ? "the body touches only by its colliders, which "
                                                            "are simple shapes, and by its effectors' spheres"
                                                          : "only the effectors' spheres meet solid things"));
    if (scripted)
        cJSON_AddItemToArray(list, cJSON_CreateString("no force moves a thing that has no mass"));
    if (loads)
        cJSON_AddItemToArray(
            list, cJSON_CreateString("a held load is a point mass at the effector, and needs no grip"));
}

cJSON *run_summary(Scope *scope, const Run *run) {
    const Scenario *scenario = run->scenario;
    const Simulation *simulation = run->agent->simulation;
    const Body *body = scenario->model->body;
    cJSON *summary = json_object(scope);
    cJSON_AddNumberToObject(summary, "format", SUMMARY_FORMAT);
    cJSON_AddStringToObject(summary, "scenario", scenario->name);
    cJSON_AddStringToObject(summary, "body", body->name);
    summary_name_body(scope, summary, scenario->model);
    cJSON_AddStringToObject(summary, "engine", ENGINE_NAMES[simulation->engine_kind]);
    json_add_figure(summary, "timestep", simulation->timestep);
    cJSON_AddNumberToObject(summary, "simulated_seconds", round_figures(run_time(run), 10));
    json_add_figure(summary, "realtime_factor", simulation_time(simulation) / run->seconds_spent);
    describe_control(summary, scenario);
    if (scenario->ground) {
        cJSON *ground = cJSON_AddObjectToObject(summary, "ground");
        Vec3 normal = scenario->ground->frame.rotation.y;
        cJSON_AddNumberToObject(ground, "slope",
                                round_figures(atan2(-normal.x, normal.y) / DEGREE + 0.0, 12));
        cJSON_AddBoolToObject(ground, "set_free", scenario->set_free);
    }
    const Simulation *runaway = run_diverged(run);
    if (runaway) {
        cJSON *diverged = cJSON_AddObjectToObject(summary, "divergence");
        json_add_figure(diverged, "time", simulation_time(simulation));
        cJSON_AddStringToObject(diverged, "coordinate",
                                skeleton_coordinate(runaway->model->skeleton, runaway->diverged)->name);
        if (runaway != simulation)
            cJSON_AddStringToObject(diverged, "thing", runaway->model->body->name);
    }
    cJSON *goals = cJSON_AddArrayToObject(summary, "goals"),
          *pushes = cJSON_AddArrayToObject(summary, "pushes");
    for (int i = 0; i < run->outcome_count; i++)
        cJSON_AddItemToArray(run->outcomes[i].event.action == ACTION_PUSH ? pushes : goals,
                             describe_outcome(scenario, &run->outcomes[i]));
    describe_touches(run, cJSON_AddArrayToObject(summary, "touches"));
    describe_overtravel(run->joints, cJSON_AddArrayToObject(summary, "past_stops"));
    cJSON *approximations = list_approximations(scenario->model);
    approximate_surroundings(run, approximations);
    if (run->treatment)
        treatment_describe(run->treatment, summary, approximations);
    if (scenario->controller)
        cJSON_AddItemToArray(
            approximations,
            cJSON_CreateString("reflexes sense the length of the whole path, not of the fibres"));
    cJSON_AddItemToObject(summary, "approximations", approximations);
    cJSON *ignored = cJSON_AddArrayToObject(summary, "ignored");
    for (int i = 0; i < body->ignored_count; i++)
        cJSON_AddItemToArray(ignored, cJSON_CreateString(body->ignored[i]));
    return summary;
}
