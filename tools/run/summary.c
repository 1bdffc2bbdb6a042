// A run's summary.json.
#include "tools/run/recorder.h"

cJSON *list_approximations(const Model *model) {
    cJSON *list = cJSON_CreateArray();
    if (model->body->eye_names.count)
        cJSON_AddItemToArray(
            list, cJSON_CreateString("the eyes are kinematic: they follow measured speeds and delays, "
                                     "and have no muscles"));
    if (model->body->wrap_names.count)
        cJSON_AddItemToArray(
            list, cJSON_CreateString(
                      "wraps fade out where OpenSim's end at once, ellipsoids are wrapped in a plane, "
                      "and several wraps on one stretch are combined in one pass"));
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

static cJSON *describe_outcome(const Scenario *scenario, const Outcome *outcome) {
    const Event *event = &outcome->event;
    const Effector *effector = &scenario->model->body->effectors[event->effector];
    double unit = effector->gazes ? DEGREE : 1e-3;
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "kind", ACTION_NAMES[event->action]);
    cJSON_AddStringToObject(json, "effector", effector->name);
    json_add_figure(json, "at", event->time);
    json_add_figure(json, "ended", outcome->ended);
    cJSON_AddStringToObject(json, "unit", effector->gazes ? "degrees" : "mm");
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
    cJSON_AddStringToObject(json, "status", GOAL_STATUS_NAMES[outcome->status]);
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
    if (!scenario->controller) {
        cJSON_AddStringToObject(summary, "excitations", path_name(scenario->excitations->path));
        return;
    }
    cJSON *control = cJSON_AddObjectToObject(summary, "control");
    cJSON_AddStringToObject(control, "voluntary", DRIVE_NAMES[scenario->settings.drive]);
    cJSON_AddBoolToObject(control, "reflex", scenario->settings.reflex);
    cJSON_AddBoolToObject(control, "correction", scenario->settings.correction);
    json_add_figure(control, "delay", scenario->settings.delay);
}

cJSON *run_summary(Scope *scope, const Run *run) {
    const Scenario *scenario = run->scenario;
    const Simulation *simulation = run->agent->simulation;
    const Body *body = scenario->model->body;
    cJSON *summary = json_object(scope);
    cJSON_AddNumberToObject(summary, "format", SUMMARY_FORMAT);
    cJSON_AddStringToObject(summary, "scenario", scenario->name);
    cJSON_AddStringToObject(summary, "body", body->name);
    cJSON_AddStringToObject(summary, "engine", ENGINE_NAMES[simulation->engine_kind]);
    json_add_figure(summary, "timestep", simulation->timestep);
    cJSON_AddNumberToObject(summary, "simulated_seconds", round_figures(run_time(run), 10));
    json_add_figure(summary, "realtime_factor", simulation_time(simulation) / run->seconds_spent);
    describe_control(summary, scenario);
    if (simulation->diverged >= 0) {
        cJSON *diverged = cJSON_AddObjectToObject(summary, "divergence");
        json_add_figure(diverged, "time", simulation_time(simulation));
        cJSON_AddStringToObject(diverged, "coordinate",
                                skeleton_coordinate(scenario->model->skeleton, simulation->diverged)->name);
    }
    cJSON *goals = cJSON_AddArrayToObject(summary, "goals"),
          *pushes = cJSON_AddArrayToObject(summary, "pushes");
    for (int i = 0; i < run->outcome_count; i++)
        cJSON_AddItemToArray(run->outcomes[i].event.action == ACTION_PUSH ? pushes : goals,
                             describe_outcome(scenario, &run->outcomes[i]));
    cJSON *approximations = list_approximations(scenario->model);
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
