// Measures how each goal and push of a run turns out.
#include "tools/run/run.h"

const char *const GOAL_STATUS_NAMES[] = {"reached", "out_of_range", "missed", "interrupted", "pushed", NULL};

const char *const FLAW_NAMES[] = {NULL, "past_stop", "off_track", "swinging"};

// A goal is reached within these. Eyes on a moving thing are allowed the error that calls for a saccade.
static const double TURN_REACHED = 1.5 * DEGREE, GAZE_REACHED = 3 * DEGREE, POINT_REACHED = 0.015;
// A coordinate is allowed less where that would be more than this share of its range, as for a rib.
static const double JOINT_REACHED = 3 * DEGREE, RANGE_REACHED = 0.1;
// A joint at rest moves less than the first in half a second, and one on its track is within the second, RMS.
// One that slides is allowed 5 mm for each degree.
static const double STILL = 2 * DEGREE, ON_TRACK = 5 * DEGREE, SLIDE_PER_TURN = 0.005 / DEGREE;
// Contact that comes back within this many seconds is the same touch.
static const double BOUNCE_TIME = 0.1;
// A goal that ends less than this long after its move had no chance to settle; and how long a push is
// watched.
static const double SETTLING_TIME = 0.3, PUSH_AFTERMATH = 1;
// For this many seconds after a move, a joint that lags its plan is not yet swinging.
static const double CATCHING_UP = 0.2;

// In an open loop the plan is the rest pose.
static Vec3 off_plan(const Run *run, const Event *event) {
    const Pose *pose = run->agent->simulation->pose;
    if (event->effector < 0)
        return vec_sub(frame_apply(&run->planned->frames[event->bone], event->point),
                       frame_apply(&pose->frames[event->bone], event->point));
    Goal planned = goal_at(run->planned, event->effector);
    return goal_error(&planned, pose, event->effector);
}

static void measure_keys(const Run *run, Outcome *outcome) {
    const Event *event = &outcome->event;
    for (int k = 0; k < event->key_count; k++) {
        int d = event->keys[k].dof;
        double goal =
            event->pose ? event->pose[d]
                        : function_at(event->track->curves[d],
                                      clamp(agent_time(run->agent) - event->time, 0, event->track->duration))
                              .value;
        outcome->keys[k].error = fabs(run->agent->simulation->pose->q[d] - goal);
    }
}

// From the surface of a solid thing, or else from its centre.
static double gap_to_thing(const Run *run, const Event *event) {
    const Thing *thing = &run->things[event->thing];
    const Effector *effector = &run->scenario->model->body->effectors[event->effector];
    double distance = vec_distance(pose_effector(run->agent->simulation->pose, effector), thing->position);
    double radius = run->scenario->radii[event->thing];
    return radius > 0 ? fmax(0, distance - radius - effector->radius) : distance;
}

static void measure(const Run *run, Outcome *outcome) {
    const Event *event = &outcome->event;
    const Pose *pose = run->agent->simulation->pose;
    if (event->key_count) {
        measure_keys(run, outcome);
        return;
    }
    if (event->thing >= 0 && event->action != ACTION_LOOK_AT) {
        outcome->error = gap_to_thing(run, event);
        return;
    }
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
    outcome->error = event->action == ACTION_PUSH
                         ? fmax(outcome->error, vec_distance(off_plan(run, event), outcome->off_plan))
                         : vec_length(goal_error(&goal, pose, event->effector));
}

static bool has_arrived(const Run *run, const Outcome *outcome) {
    const Event *event = &outcome->event;
    if (event->action == ACTION_LOOK_AT)
        return outcome->gaze_error <= GAZE_REACHED;
    if (event->action == ACTION_TRACK && outcome->ended < outcome->move_ends - CONTROL_PERIOD / 2)
        return false;
    for (int k = 0; k < event->key_count; k++) {
        const Coordinate *c = skeleton_coordinate(run->planned->skeleton, event->keys[k].dof);
        if (outcome->keys[k].error >
            fmin(c->slides ? POINT_REACHED : JOINT_REACHED, RANGE_REACHED * (c->high - c->low)))
            return false;
    }
    return outcome->in_range &&
           outcome->error <= (event->action == ACTION_HEAD ? TURN_REACHED : POINT_REACHED);
}

// An effector's goal takes only the joints that serve it alone; those that it shares stay with a pose.
static bool takes_dof(const Model *model, const Event *event, int dof) {
    for (int k = 0; k < event->key_count; k++)
        if (event->keys[k].dof == dof)
            return true;
    return !event->key_count && model->limbs->moves[dof] == EFFECTOR(event->effector);
}

// The dofs that move the goal's effector; or its keys, and the rest of the limbs that they are in.
static bool serves(const Limbs *limbs, const Event *event, int dof) {
    for (int k = 0; k < event->key_count; k++)
        if (limbs->limb_of[event->keys[k].dof] == limbs->limb_of[dof])
            return true;
    return !event->key_count && limbs->moves[dof] & EFFECTOR(event->effector);
}

// Keeps the gravest kind of flaw, and of that kind the largest.
static void weigh_flaw(const Run *run, Flaw *worst, Flaw flaw, double allowed_turn) {
    bool slides = skeleton_coordinate(run->planned->skeleton, flaw.dof)->slides;
    if (flaw.size > allowed_turn * (slides ? SLIDE_PER_TURN : 1) &&
        (!worst->kind || flaw.kind < worst->kind || (flaw.kind == worst->kind && flaw.size > worst->size)))
        *worst = flaw;
}

static Flaw find_flaw(const Run *run, const Outcome *outcome) {
    const Event *event = &outcome->event;
    // A joint has time to catch up with its plan, and is not expected to rest while its target moves.
    bool chases = event->thing >= 0 && vec_length(run->things[event->thing].velocity) > 0;
    long rows_at_rest =
        chases ? 0 : lround(fmax(0, outcome->ended - outcome->move_ends - CATCHING_UP) / CONTROL_PERIOD);
    Flaw worst = {0};
    for (int d = 0; d < run->planned->skeleton->dof_count; d++) {
        if (!serves(run->scenario->model->limbs, event, d))
            continue;
        if (joint_overtravelled(run->joints, d))
            weigh_flaw(run, &worst, (Flaw){FLAW_PAST_STOP, d, run->joints->overtravel[d].distance}, 0);
        if (!event->key_count || takes_dof(run->scenario->model, event, d))
            weigh_flaw(run, &worst, (Flaw){FLAW_SWINGING, d, joint_swing(run->joints, d, rows_at_rest)},
                       STILL);
    }
    for (int k = 0; k < event->key_count && event->track && outcome->tracked_rows; k++) {
        double rms = sqrt(outcome->keys[k].tracking / outcome->tracked_rows);
        weigh_flaw(run, &worst, (Flaw){FLAW_OFF_TRACK, event->keys[k].dof, rms}, ON_TRACK);
    }
    return worst;
}

const char *flaw_text(Scope *scope, const Skeleton *skeleton, Flaw flaw) {
    static const char *const PHRASES[] = {[FLAW_PAST_STOP] = "'%s' went %.1f%s past its limit",
                                          [FLAW_OFF_TRACK] = "'%s' was %.1f%s RMS off on the way",
                                          [FLAW_SWINGING] = "'%s' still swings by %.1f%s"};
    const Coordinate *c = skeleton_coordinate(skeleton, flaw.dof);
    return scope_format(scope, PHRASES[flaw.kind], c->name, flaw.size / report_unit(!c->slides),
                        c->slides ? " mm" : "°");
}

static GoalStatus judge(const Run *run, const Outcome *outcome) {
    if (has_arrived(run, outcome) && !outcome->flaw.kind)
        return GOAL_REACHED;
    if (!outcome->in_range)
        return GOAL_OUT_OF_RANGE;
    bool settling = outcome->ended < outcome->move_ends + SETTLING_TIME &&
                    (!outcome->flaw.kind || outcome->flaw.kind == FLAW_SWINGING);
    return settling ? GOAL_INTERRUPTED : GOAL_MISSED;
}

static void finish(const Run *run, Outcome *outcome) {
    Action action = outcome->event.action;
    outcome->open = false;
    outcome->ended = agent_time(run->agent);
    if (action != ACTION_PUSH)
        outcome->flaw = find_flaw(run, outcome);
    // A touch counts as interrupted, unless the behaviour says how it ended.
    outcome->status = action == ACTION_PUSH    ? GOAL_PUSHED
                      : action == ACTION_TOUCH ? GOAL_INTERRUPTED
                                               : judge(run, outcome);
}

// Any goal ends the watch on its effector's push, but a push ends no goal.
static bool replaces(const Run *run, const Event *later, const Event *earlier) {
    if (later->action == ACTION_PUSH)
        return earlier->action == ACTION_PUSH && earlier->effector == later->effector &&
               earlier->bone == later->bone;
    if (earlier->action == ACTION_PUSH && earlier->effector < 0)
        return false;
    if (!later->key_count && !earlier->key_count)
        return earlier->effector == later->effector;
    const Event *keyed = later->key_count ? later : earlier, *other = keyed == later ? earlier : later;
    for (int k = 0; k < keyed->key_count; k++)
        if (takes_dof(run->scenario->model, other, keyed->keys[k].dof))
            return true;
    return false;
}

static double move_end(const Run *run, const Event *event) {
    const Voluntary *voluntary = run->agent->voluntary;
    double end = agent_time(run->agent);
    if (event->action == ACTION_PUSH)
        return end + event->duration;
    if (event->action == ACTION_TOUCH)
        return INFINITY;
    for (int k = 0; k < event->key_count; k++)
        end = fmax(end, voluntary->plan->trajectories[event->keys[k].dof].end);
    return event->key_count ? end : voluntary_arrival(voluntary, event->effector);
}

Outcome *outcome_open(Run *run, const Event *event, bool in_range) {
    for (int i = run->first_open; i < run->outcome_count; i++)
        if (run->outcomes[i].open && replaces(run, event, &run->outcomes[i].event))
            finish(run, &run->outcomes[i]);
    Outcome *outcome = APPEND(run->scope, run->outcomes, run->outcome_count);
    *outcome =
        (Outcome){.event = *event, .open = true, .in_range = in_range, .move_ends = move_end(run, event)};
    if (event->key_count)
        outcome->keys = NEW(run->scope, KeyOutcome, event->key_count);
    else
        outcome->off_plan = off_plan(run, event);
    measure(run, outcome);
    return outcome;
}

Outcome *outcome_end(Run *run, int effector) {
    for (int i = run->first_open; i < run->outcome_count; i++) {
        Outcome *outcome = &run->outcomes[i];
        if (outcome->open && outcome->event.effector == effector && outcome->event.action != ACTION_PUSH) {
            finish(run, outcome);
            return outcome;
        }
    }
    return NULL;
}

static void add_tracking(const Run *run, Outcome *outcome) {
    const Event *event = &outcome->event;
    if (!event->key_count)
        outcome->tracking += square(vec_length(off_plan(run, event)));
    for (int k = 0; k < event->key_count; k++)
        outcome->keys[k].tracking +=
            square(run->agent->simulation->pose->q[event->keys[k].dof] - run->planned->q[event->keys[k].dof]);
    outcome->tracked_rows++;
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
            add_tracking(run, outcome);
        }
    }
}

void outcomes_close(Run *run) {
    for (int i = run->first_open; i < run->outcome_count; i++)
        if (run->outcomes[i].open)
            finish(run, &run->outcomes[i]);
}

int outcome_worst_key(const Skeleton *skeleton, const Outcome *outcome) {
    int worst = 0;
    double most = 0;
    for (int k = 0; k < outcome->event.key_count; k++) {
        double figure = outcome->keys[k].error /
                        report_unit(!skeleton_coordinate(skeleton, outcome->event.keys[k].dof)->slides);
        if (figure > most) {
            most = figure;
            worst = k;
        }
    }
    return worst;
}

static Bump *bump_for(Run *run, int effector, int thing) {
    double began = agent_time(run->agent) - run->agent->settings.timestep;
    for (int i = run->bump_count - 1; i >= 0; i--) {
        Bump *bump = &run->bumps[i];
        if (bump->effector != effector || bump->thing != thing)
            continue;
        if (began < bump->to + BOUNCE_TIME)
            return bump;
        break;
    }
    Bump *bump = APPEND(run->scope, run->bumps, run->bump_count);
    *bump = (Bump){.effector = effector, .thing = thing, .from = began};
    return bump;
}

void bumps_update(Run *run) {
    const Simulation *simulation = run->agent->simulation;
    const Contacts *contacts = simulation->island->contacts;
    for (const Contact *c = contacts->list; c && c < contacts->list + contacts->count; c++) {
        int effector, thing;
        if (!environment_touch(run->environment, c, &effector, &thing))
            continue;
        Bump *bump = bump_for(run, effector, thing);
        bump->to = simulation_time(simulation);
        bump->peak_force = fmax(bump->peak_force, vec_length(c->force));
    }
}
