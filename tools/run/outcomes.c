// Measures how each goal and push of a run turns out.
#include "tools/run/run.h"

const char *const GOAL_STATUS_NAMES[] = {"reached", "out_of_range", "missed", "interrupted", "pushed", NULL};

// A goal is reached within these. Eyes on a moving thing are allowed the error that calls for a saccade.
static const double TURN_REACHED = 1.5 * DEGREE, GAZE_REACHED = 3 * DEGREE, POINT_REACHED = 0.015;
// A goal that ends less than this long after its move had no chance to settle; and how long a push is
// watched.
static const double SETTLING_TIME = 0.3, PUSH_AFTERMATH = 1;

// In an open loop the plan is the rest pose.
static Vec3 off_plan(const Run *run, int effector) {
    Goal planned = goal_at(run->planned, effector);
    return goal_error(&planned, run->agent->simulation->pose, effector);
}

static void measure(const Run *run, Outcome *outcome) {
    const Event *event = &outcome->event;
    const Pose *pose = run->agent->simulation->pose;
    Goal goal = {.set = true, .point = event->vector};
    if (event->action == ACTION_HEAD)
        goal.turn = rotation_from_yaw_pitch_roll(event->vector);
    if (event->action == ACTION_LOOK_AT) {
        const Gaze *gaze = run->agent->gaze;
        Vec3 target = event->thing < 0 ? event->vector : run->things[event->thing].position;
        goal.turn = facing(vec_sub(target, eyes_centre(pose->skeleton->body, pose)));
        outcome->gaze_error = eyes_error(gaze->eyes, pose, target);
        outcome->in_range = gaze->in_range;
    }
    outcome->error =
        event->action == ACTION_PUSH
            ? fmax(outcome->error, vec_distance(off_plan(run, event->effector), outcome->off_plan))
            : vec_length(goal_error(&goal, pose, event->effector));
}

static void finish(const Run *run, Outcome *outcome) {
    Action action = outcome->event.action;
    outcome->open = false;
    outcome->ended = agent_time(run->agent);
    bool reached =
        action == ACTION_LOOK_AT
            ? outcome->gaze_error <= GAZE_REACHED
            : outcome->in_range && outcome->error <= (action == ACTION_HEAD ? TURN_REACHED : POINT_REACHED);
    if (action == ACTION_PUSH)
        outcome->status = GOAL_PUSHED;
    else if (reached)
        outcome->status = GOAL_REACHED;
    else if (!outcome->in_range)
        outcome->status = GOAL_OUT_OF_RANGE;
    else
        outcome->status =
            outcome->ended < outcome->move_ends + SETTLING_TIME ? GOAL_INTERRUPTED : GOAL_MISSED;
}

void outcome_open(Run *run, const Event *event, bool in_range) {
    bool pushes = event->action == ACTION_PUSH;
    for (int i = run->first_open; i < run->outcome_count; i++) {
        Outcome *earlier = &run->outcomes[i];
        if (earlier->open && earlier->event.effector == event->effector &&
            (!pushes || earlier->event.action == ACTION_PUSH))
            finish(run, earlier);
    }
    Outcome *outcome = APPEND(run->scope, run->outcomes, run->outcome_count);
    *outcome = (Outcome){.event = *event,
                         .open = true,
                         .in_range = in_range,
                         .move_ends = pushes ? agent_time(run->agent) + event->duration
                                             : voluntary_arrival(run->agent->voluntary, event->effector),
                         .off_plan = off_plan(run, event->effector)};
    measure(run, outcome);
}

void outcomes_update(Run *run) {
    while (run->first_open < run->outcome_count && !run->outcomes[run->first_open].open)
        run->first_open++;
    for (int i = run->first_open; i < run->outcome_count; i++) {
        Outcome *outcome = &run->outcomes[i];
        if (!outcome->open)
            continue;
        measure(run, outcome);
        if (outcome->event.action == ACTION_PUSH) {
            if (run_time(run) > outcome->move_ends + PUSH_AFTERMATH)
                finish(run, outcome);
        } else if (run_time(run) <= outcome->move_ends + 1e-9) {
            outcome->tracking += square(vec_length(off_plan(run, outcome->event.effector)));
            outcome->tracked_rows++;
        }
    }
}

void outcomes_close(Run *run) {
    for (int i = run->first_open; i < run->outcome_count; i++)
        if (run->outcomes[i].open)
            finish(run, &run->outcomes[i]);
}
