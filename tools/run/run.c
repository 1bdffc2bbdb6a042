#include "tools/run/run.h"

static void excite(Run *run, double time) {
    const Scenario *scenario = run->scenario;
    if (scenario->excitations)
        excitations_at(scenario->excitations, time, scenario->model->musculature->muscle_count,
                       run->agent->simulation->muscles->excitation);
}

// The gaze goes to a hand's target. That ends the head's own goal, and is not a goal itself.
static void glance(Run *run, int thing) {
    outcome_end(run, run->agent->gaze->head);
    run->watched = thing;
    run->attention->chosen_time = agent_time(run->agent);
}

static Vec3 meeting_point(const Run *run, const Event *event, Vec3 side) {
    return beside_thing(run->things[event->thing].position, run->scenario->radii[event->thing],
                        &run->scenario->model->body->effectors[event->effector], side, 0);
}

static void reach(Run *run, Event event) {
    Agent *agent = run->agent;
    const Pose *pose = agent->simulation->pose;
    Thing target = event.thing < 0 ? (Thing){.position = event.vector} : run->things[event.thing];
    Vec3 side = vec_unit(vec_sub(goal_at(pose, event.effector).point, target.position));
    if (event.thing >= 0)
        event.vector = meeting_point(run, &event, side);
    Pursuit pursuit = pursuit_start(agent->voluntary, event.effector, event.vector, target.velocity,
                                    agent_time(agent), event.duration);
    Outcome *outcome = outcome_open(run, &event, pursuit.in_range);
    outcome->pursuit = pursuit;
    outcome->side = side;
    if (!event.looks)
        return;
    glance(run, event.thing);
    gaze_look_at(agent->gaze, pose, target.position, agent_time(agent), 0);
}

static void set_touching(Run *run, bool touching) {
    if (!touching && run->touch->phase != TOUCH_IDLE) {
        outcome_end(run, run->touch->hand);
        touch_stop(run->touch, agent_time(run->agent));
    }
    run->touching = touching;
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
    case ACTION_POSE:
        voluntary_pose(agent->voluntary, event.pose, now, event.duration);
        break;
    case ACTION_TRACK:
        voluntary_track(agent->voluntary, event.track, now);
        break;
    case ACTION_PUSH:
        if (!agent_push_bone(agent, event.bone, event.point, event.vector, event.duration))
            fail(run->scope, event.place, "more than %d pushes act at once; merge some", MOST_PUSHES);
        break;
    case ACTION_REACH:
        set_touching(run, false);
        reach(run, event);
        return;
    case ACTION_ATTEND:
        run->attending = event.amount > 0;
        run->attention->chosen = -1;
        return;
    case ACTION_TONE:
        agent->tone = event.amount;
        return;
    case ACTION_HOLD:
        agent_hold(agent, event.effector, event.amount);
        return;
    case ACTION_TOUCH:
        set_touching(run, event.amount > 0);
        return;
    }
    for (int k = 0; k < event.key_count; k++)
        in_range &= !event.keys[k].clamped;
    outcome_open(run, &event, in_range);
}

static void perform_due_events(Run *run) {
    const Scenario *scenario = run->scenario;
    double now = agent_time(run->agent) + run->agent->settings.timestep / 2;
    if (run->treatment)
        treatment_apply(run->treatment, now);
    for (; run->next_event < scenario->event_count && scenario->events[run->next_event].time < now;
         run->next_event++) {
        const Event *event = &scenario->events[run->next_event];
        run->attending &= event->action != ACTION_HEAD && event->action != ACTION_LOOK_AT;
        perform(run, *event);
    }
}

static void attend(Run *run) {
    const Body *body = run->scenario->model->body;
    if (!run->attending || run->touch->phase != TOUCH_IDLE ||
        !attention_tick(run->attention, run->things, eyes_centre(body, run->agent->simulation->pose),
                        run_time(run), CONTROL_PERIOD))
        return;
    int chosen = run->attention->chosen; // with nothing to see, the head returns to rest
    perform(run, (Event){.time = run_time(run),
                         .action = chosen < 0 ? ACTION_HEAD : ACTION_LOOK_AT,
                         .effector = body_head(body),
                         .thing = chosen});
}

static void touch_things(Run *run) {
    static const GoalStatus ENDINGS[] = {[NEWS_FELT] = GOAL_REACHED,
                                         [NEWS_TOO_FAR] = GOAL_OUT_OF_RANGE,
                                         [NEWS_MISSED] = GOAL_MISSED,
                                         [NEWS_GONE] = GOAL_INTERRUPTED};
    Touch *touch = run->touch;
    Gaze *gaze = run->agent->gaze;
    const Pose *pose = run->agent->simulation->pose;
    TouchNews news = run->touching ? touch_tick(touch, run->things, pose, run_time(run)) : NEWS_NONE;
    if (news == NEWS_NONE)
        return;
    if (news == NEWS_CHOSEN) {
        outcome_open(run,
                     &(Event){.time = run_time(run),
                              .action = ACTION_TOUCH,
                              .effector = touch->hand,
                              .thing = touch->thing,
                              .vector = run->things[touch->thing].position},
                     true);
        if (gaze)
            glance(run, touch->thing);
        return;
    }
    Outcome *outcome = news == NEWS_LET_GO ? NULL : outcome_end(run, touch->hand);
    if (outcome)
        outcome->status = news == NEWS_FELT && outcome->flaw.kind ? GOAL_MISSED : ENDINGS[news];
    if (gaze && touch->phase == TOUCH_IDLE && run->watched == touch->thing) {
        outcome_end(run, gaze->head);
        run->watched = run->attention->chosen = -1;
        gaze_turn_head(gaze, pose, MAT3_IDENTITY, run_time(run), 0);
    }
}

static void pursue_things(Run *run) {
    for (int i = run->first_open; i < run->outcome_count; i++) {
        Outcome *outcome = &run->outcomes[i];
        const Event *event = &outcome->event;
        if (!outcome->open || event->action != ACTION_REACH || event->thing < 0 ||
            !run->things[event->thing].present)
            continue;
        pursuit_tick(&outcome->pursuit, meeting_point(run, event, outcome->side),
                     run->things[event->thing].velocity, run_time(run));
        outcome->in_range = outcome->pursuit.in_range;
    }
}

static void move_things(Run *run, double time) {
    environment_place_things(run->environment, time);
    if (run->watched >= 0 && run->things[run->watched].present)
        run->agent->gaze->target = run->things[run->watched].position;
}

// Inverse dynamics learns of weakness and age. Nets cannot, and leave them to the feedback.
static void start_treatment(Run *run) {
    Agent *agent = run->agent;
    run->treatment = treatment_start(run->scope, &run->scenario->regimen, agent->simulation->muscles);
    if (!agent->voluntary)
        return;
    if (agent->voluntary->drive == DRIVE_INVERSE_DYNAMICS)
        agent->voluntary->inverse->statics->musculature = &run->treatment->conditions->own;
    agent_restart(agent, &run->scenario->controller->tuning, agent->tone);
}

static void settle_start(Run *run) {
    const Scenario *scenario = run->scenario;
    if (scenario->regimen.change_count)
        start_treatment(run);
    if (scenario->open_loop) {
        excite(run, 0);
        simulation_start(run->agent->simulation, scenario->model->skeleton->rest);
    }
    for (int i = 0; i < scenario->event_count && scenario->events[i].time == 0; i++)
        if (scenario->events[i].action == ACTION_TONE) // the body starts with that tone already
            agent_restart(run->agent, &scenario->controller->tuning, scenario->events[i].amount);
}

Run *run_start(Scope *scope, const Scenario *scenario) {
    const Skeleton *skeleton = scenario->model->skeleton;
    Agent *agent = agent_create(scope, scenario->model, scenario->controller, scenario->settings);
    Run *run = NEW(scope, Run, 1);
    *run = (Run){.scope = scope,
                 .scenario = scenario,
                 .agent = agent,
                 .attention = attention_create(scope, scenario->prop_count, scenario->seed),
                 .planned = pose_create(scope, skeleton),
                 .motion = motion_create(scope, skeleton->dof_count),
                 .joints = joint_watch_create(scope, skeleton),
                 .watched = -1,
                 .last_row = lround(scenario->duration / CONTROL_PERIOD)};
    if (agent->voluntary)
        run->touch = touch_create(scope, agent->voluntary, agent->gaze, scenario->radii, scenario->prop_count,
                                  scenario->settings.delay);
    settle_start(run);
    run->environment = environment_create(scope, scenario, agent->simulation);
    run->things = run->environment->things;
    simulation_note_overstretch(scope, agent->simulation);
    return run;
}

static void feel_touches(Run *run) {
    const Contacts *contacts = run->environment->island->contacts;
    for (int c = 0, effector, thing; c < contacts->count && run->touching; c++)
        if (environment_touch(run->environment, &contacts->list[c], &effector, &thing))
            touch_feel(run->touch, effector, thing, agent_time(run->agent));
}

static bool step_one_row(Run *run) {
    Agent *agent = run->agent;
    perform_due_events(run);
    touch_things(run);
    attend(run);
    pursue_things(run);
    move_things(run, run_time(run) + CONTROL_PERIOD);
    for (int step = 0; step < agent->steps_a_tick; step++) {
        perform_due_events(run);
        environment_move_solids(run->environment, agent_time(agent));
        excite(run, agent_time(agent) + agent->settings.timestep / 2);
        if (!agent_step(agent))
            return false;
        bumps_update(run);
        feel_touches(run);
        environment_add_reactions(run->environment, step, agent->steps_a_tick);
    }
    if (run->environment->island->body_count > 1) // things with mass could not be placed ahead
        move_things(run, run_time(run) + CONTROL_PERIOD);
    return true;
}

const Simulation *run_diverged(const Run *run) {
    const Island *island = run->environment->island;
    for (int b = 0; b < island->body_count; b++)
        if (island->bodies[b]->diverged >= 0)
            return island->bodies[b];
    return NULL;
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
    if (run->treatment)
        treatment_advance(run->treatment, run_time(run));
    if (run->agent->voluntary) {
        plan_at(run->agent->voluntary->plan, run_time(run), &run->motion);
        pose_set(run->planned, run->motion.q, NULL);
    }
    joint_watch_add_row(run->joints, run_time(run), run->agent->simulation->pose->q, run->planned->q);
    outcomes_update(run);
    return true;
}
