#include "tools/run/run.h"

#include <time.h>

double wall_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void excite(Run *run, double time) {
    const Scenario *scenario = run->scenario;
    TableMoment moment = table_moment(scenario->excitations, time);
    for (int m = 0; m < scenario->model->musculature->muscle_count; m++)
        if (scenario->excitation_columns[m] >= 0)
            run->agent->simulation->muscles->excitation[m] =
                (float)table_between(scenario->excitations, moment, scenario->excitation_columns[m]);
}

static void perform(Run *run, Event event) {
    Agent *agent = run->agent;
    const Pose *pose = agent->simulation->pose;
    double now = agent_time(agent);
    bool in_range = true;
    switch (event.action) {
    case ACTION_HEAD:
        run->watched = -1;
        in_range = gaze_turn_head(agent->gaze, pose, rotation_from_yaw_pitch_roll(event.vector), now,
                                  event.duration);
        break;
    case ACTION_LOOK_AT:
        run->watched = event.thing;
        if (event.thing >= 0)
            event.vector = run->things[event.thing].position;
        in_range = gaze_look_at(agent->gaze, pose, event.vector, now, event.duration);
        break;
    case ACTION_REACH:
        in_range = voluntary_aim(agent->voluntary, event.effector, (Goal){.set = true, .point = event.vector},
                                 now, event.duration);
        break;
    case ACTION_PUSH:
        if (!agent_push(agent, event.effector, event.vector, event.duration))
            fail(run->scope, event.place, "more than %d pushes act at once; merge some", MOST_PUSHES);
        break;
    case ACTION_ATTEND:
        run->attending = event.amount > 0;
        run->attention->chosen = -1;
        return;
    case ACTION_TONE:
        agent->tone = event.amount;
        return;
    }
    outcome_open(run, &event, in_range);
}

static void perform_due_events(Run *run) {
    const Scenario *scenario = run->scenario;
    double now = agent_time(run->agent) + scenario->settings.timestep / 2;
    for (; run->next_event < scenario->event_count && scenario->events[run->next_event].time < now;
         run->next_event++) {
        const Event *event = &scenario->events[run->next_event];
        run->attending &= event->action != ACTION_HEAD && event->action != ACTION_LOOK_AT;
        perform(run, *event);
    }
}

static void attend(Run *run) {
    const Body *body = run->scenario->model->body;
    if (!run->attending ||
        !attention_tick(run->attention, run->things, eyes_centre(body, run->agent->simulation->pose),
                        run_time(run), CONTROL_PERIOD))
        return;
    int chosen = run->attention->chosen; // with nothing to see, the head returns to rest
    perform(run, (Event){.time = run_time(run),
                         .action = chosen < 0 ? ACTION_HEAD : ACTION_LOOK_AT,
                         .effector = body_head(body),
                         .thing = chosen});
}

static void move_things(Run *run, double time) {
    for (int i = 0; i < run->scenario->prop_count; i++)
        run->things[i] = prop_at(&run->scenario->props[i], time);
    if (run->watched >= 0 && run->things[run->watched].present)
        run->agent->gaze->target = run->things[run->watched].position;
}

Run *run_start(Scope *scope, const Scenario *scenario) {
    const Skeleton *skeleton = scenario->model->skeleton;
    Run *run = NEW(scope, Run, 1);
    *run = (Run){.scope = scope,
                 .scenario = scenario,
                 .agent = agent_create(scope, scenario->model, scenario->controller, scenario->settings),
                 .attention = attention_create(scope, scenario->prop_count, scenario->seed),
                 .things = NEW(scope, Thing, scenario->prop_count),
                 .planned = pose_create(scope, skeleton),
                 .motion = motion_create(scope, skeleton->dof_count),
                 .watched = -1,
                 .last_row = lround(scenario->duration / CONTROL_PERIOD)};
    if (scenario->excitations) {
        excite(run, 0);
        simulation_start(run->agent->simulation, skeleton->rest);
    }
    for (int i = 0; i < scenario->event_count && scenario->events[i].time == 0; i++)
        if (scenario->events[i].action == ACTION_TONE) // the body starts with that tone already
            agent_restart(run->agent, &scenario->controller->tuning, scenario->events[i].amount);
    simulation_note_overstretch(scope, run->agent->simulation);
    move_things(run, 0);
    return run;
}

static bool step_one_row(Run *run) {
    Agent *agent = run->agent;
    perform_due_events(run);
    attend(run);
    move_things(run, run_time(run) + CONTROL_PERIOD);
    for (int step = 0; step < agent->steps_a_tick; step++) {
        perform_due_events(run);
        if (run->scenario->excitations)
            excite(run, agent_time(agent) + agent->settings.timestep / 2);
        if (!agent_step(agent))
            return false;
    }
    return true;
}

bool run_advance(Run *run) {
    double start = wall_clock();
    bool going = run->row < run->last_row && step_one_row(run);
    run->seconds_spent += wall_clock() - start;
    if (!going) {
        outcomes_close(run);
        return false;
    }
    run->row++;
    if (run->agent->voluntary) {
        plan_at(run->agent->voluntary->plan, run_time(run), &run->motion);
        pose_set(run->planned, run->motion.q, NULL);
    }
    outcomes_update(run);
    return true;
}
