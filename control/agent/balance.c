#include "control/agent/balance.h"

#include "control/agent/seat.h"
#include "control/agent/step.h"

#include <string.h>

// The long-latency reflex is scaled to the trunk's mass, but at the waist it also shakes the far lighter
// pelvis. It keeps these shares of its stiffness and its damping there.
static const double WAIST_STIFFNESS = 0.08, WAIST_DAMPING = 0.05;
// Reflexes are tuned on a held pelvis. A free one gives way, so each joint has less inertia and they would
// ring. They keep this share.
static const double FREE_SHARE = 0.6;
// Nor does a load add as much inertia as on a held pelvis. This many kilograms halve the gains of the joints
// that carry it.
static const double HALVING_LOAD = 3.3;
// Reflexes that fought each footfall would cost as much as the legs do. In a walk they keep these shares: the
// stretch reflex, and the long-latency one of a limb that has no goal.
static const double WALKING_STRETCH = 0.25, WALKING_LOOSE = 0.2;
static const double RELAXING_TIME = 0.3; // s
static const double JOLT_TIME = 0.06;    // s over which the pelvis's acceleration is averaged
// Each arm follows the opposite thigh through a filter of this rate, in rad/s, and this damping ratio. The
// thighs differ by the next at most, at an ordinary pace, which is the last, in m/s.
static const double SWING_RATE = 14, SWING_DAMPING = 0.5, USUAL_SCISSORS = 42 * DEGREE, USUAL_SPEED = 1.3;

Balance *balance_create(Scope *scope, const Agent *agent, const GaitController *gait,
                        const Repertoire *repertoire, Vec3 pivot) {
    const AgentSettings *settings = &agent->settings;
    double period = agent_period(agent);
    Balance *balance = NEW(scope, Balance, 1);
    *balance = (Balance){
        .locomotion = locomotion_create(
            scope, gait,
            (LocomotionSettings){period, settings->delay, settings->noise, settings->drive == DRIVE_NETS,
                                 random_stream(agent->social.random.state, agent->id)},
            agent->simulation->loads->held),
        .pivot = pivot,
        .motions = delay_line_create(scope, sizeof(TrunkMotion), (int)lround(settings->delay / period))};
    if (repertoire)
        balance->recovery = recovery_create(scope, repertoire, balance->locomotion,
                                            settings->drive == DRIVE_NETS, agent->simulation->loads->held);
    return balance;
}

static double load_on(const Voluntary *voluntary, int dof) {
    double mass = 0;
    for (int e = 0; e < voluntary->model->body->effector_names.count; e++)
        mass += voluntary->model->limbs->moves[dof] & EFFECTOR(e) ? voluntary->held[e] : 0;
    return mass;
}

static void set_reflex_gains(const Agent *agent) {
    const Voluntary *voluntary = agent->voluntary;
    const Limbs *limbs = voluntary->model->limbs;
    double walking = agent->balance->walking;
    Effectors aimed = limbs->heads;
    for (int e = 0; e < voluntary->model->body->effector_names.count; e++)
        aimed |= voluntary->goals[e].set || voluntary->held[e] > 0 ? EFFECTOR(e) : 0;
    for (int d = 0; d < voluntary->plan->count; d++) {
        bool leg = agent->forward_model->given[d], waist = limbs->moves[d] && !serves_one(limbs->moves[d]);
        bool loose = !(limbs->moves[d] & aimed) && !voluntary->posture->pinned[d];
        double eased = 1 / (1 + load_on(voluntary, d) / HALVING_LOAD),
               share = eased * lerp(FREE_SHARE, WALKING_LOOSE, loose * walking);
        agent->long_loop->shares[d].stiffness = leg ? 0 : waist ? eased * WAIST_STIFFNESS : square(share);
        agent->long_loop->shares[d].damping = leg ? 0 : waist ? eased * WAIST_DAMPING : share;
    }
    agent->reflex->gain = (float)lerp(FREE_SHARE, WALKING_STRETCH, walking);
}

// The world's ground outranks the body's own. In the body's axes.
static Frame find_floor(const Agent *agent) {
    const Environment *environment = agent->around->environment;
    const Body *body = agent->character->model->body;
    for (const ThingSlot *slot = environment->things; slot < environment->things + environment->thing_count;
         slot++)
        if (slot->scope && prop_is_ground(&slot->prop))
            return frame_mul(frame_inverse(agent->trunk.frame),
                             (Frame){slot->prop.orientation, slot->prop.from});
    const Collider *own = body_floor(body);
    return own ? own->frame : FRAME_IDENTITY;
}

Frame balance_pelvis_move(const Agent *agent) {
    int pelvis = agent->character->gait->biped->pelvis;
    return frame_mul(agent->simulation->pose->frames[pelvis],
                     frame_inverse(agent_level(agent)->model->skeleton->rest_frames[pelvis]));
}

TrunkMotion bone_motion(const Simulation *simulation, int bone, const Frame *rest) {
    Spatial velocity = simulation->pose->velocities[bone];
    Frame move = frame_mul(simulation->pose->frames[bone], frame_inverse(*rest));
    const Mat3 *axes = &simulation->carrier.frame.rotation;
    return (TrunkMotion){.frame = frame_mul(simulation->carrier.frame, move),
                         .velocity = mat_apply(axes, velocity_at(velocity, move.origin)),
                         .spin = mat_apply(axes, velocity.angular)};
}

static TrunkMotion true_motion(const Agent *agent) {
    int pelvis = agent->character->gait->biped->pelvis;
    return bone_motion(agent->simulation, pelvis, &agent_level(agent)->model->skeleton->rest_frames[pelvis]);
}

TrunkMotion balance_trunk(const Balance *balance, double time) {
    return trunk_taken_on(&balance->trunk, balance->pivot, time - balance->time);
}

// The root is under the pelvis, and faces and moves as the gait's plan does, so it has no sway.
static void feel_pelvis(Agent *agent) {
    Balance *balance = agent->balance;
    const Locomotion *locomotion = balance->locomotion;
    const GaitPlan *plan = &locomotion->plan;
    balance->time = agent_time(agent);
    balance->trunk = trunk_taken_on(delay_line_output(&balance->motions), balance->pivot,
                                    balance->motions.delay * locomotion->sensors.period);
    double heading = agent->root.now[HEADING].value + plan->now.facing;
    Quat turn = quat_about(vec_axis(1), heading);
    // A crouch carries the eyes forward and down, and the root keeps them where they are at rest.
    Vec3 eyes = agent->character->eyes,
         place = vec_sub(frame_apply(&balance->trunk.frame, eyes), quat_apply(turn, eyes)),
         velocity = quat_apply(turn, plan->now.velocity);
    for (int i = 0; i < 3; i++)
        balance->root.now[i] = (Jet){vec_at(place, i), vec_at(velocity, i), 0};
    balance->root.now[HEADING] = (Jet){heading, plan->turning, 0};
}

// The first start places the body for the senses, and the second gives the muscles their activations.
void balance_launch(Agent *agent, const double *q, const double *rates, const Frame *floor, GaitPlan plan) {
    if (agent->balance->recovery)
        recovery_reset(agent->balance->recovery);
    for (int pass = 0; pass < 2; pass++) {
        if (pass) {
            locomotion_start(agent->balance->locomotion, agent->simulation, floor, plan);
            balance_excite(agent);
        }
        simulation_start(agent->simulation, q);
        if (rates)
            simulation_place(agent->simulation, q, rates);
    }
}

void balance_start(Agent *agent, const double *q) {
    Balance *balance = agent->balance;
    Simulation *simulation = agent->simulation;
    Frame floor = find_floor(agent);
    double whole[MOST_COORDINATES];
    memcpy(whole, q, sizeof(double) * (size_t)agent_level(agent)->model->skeleton->dof_count);
    locomotion_stand_on(balance->locomotion, &floor, whole);
    balance_launch(agent, whole, NULL, &floor, (GaitPlan){.phase = GAIT_STANDING});
    if (!agent->voluntary)
        return;
    TrunkMotion motion = true_motion(agent);
    delay_line_fill(&balance->motions, &motion);
    balance->gravity = simulation->gravity;
    balance->swing = (Jet){0};
    balance->walking = balance->scissors = 0;
    feel_pelvis(agent);
}

// The feedforward takes the pelvis to be upright.
static void share_lean(const Agent *agent) {
    Vec3 gravity = agent->simulation->gravity;
    agent->long_loop->tilt =
        vec_sub(quat_apply(quat_about(vec_axis(2), agent->balance->locomotion->plan.lean), gravity), gravity);
}

void balance_sense(Agent *agent) {
    Balance *balance = agent->balance;
    if (!agent->voluntary)
        return;
    TrunkMotion before = *(const TrunkMotion *)delay_line_output(&balance->motions);
    *(TrunkMotion *)delay_line_push(&balance->motions) = true_motion(agent);
    TrunkMotion now = *(const TrunkMotion *)delay_line_output(&balance->motions);
    Vec3 change = vec_sub(velocity_at(trunk_velocity(&now), frame_apply(&now.frame, balance->pivot)),
                          velocity_at(trunk_velocity(&before), frame_apply(&before.frame, balance->pivot)));
    double period = balance->locomotion->sensors.period;
    Vec3 gravity =
        vec_step(mat_apply(&agent->trunk.frame.rotation, agent->simulation->gravity), change, -1 / period);
    balance->gravity =
        vec_lerp(balance->gravity, mat_unapply(&now.frame.rotation, gravity), period / JOLT_TIME);
    balance->walking =
        lerp(balance->walking, gait_is_stepping(&balance->locomotion->plan), period / RELAXING_TIME);
    set_reflex_gains(agent);
    share_lean(agent);
    feel_pelvis(agent);
}

static void swing_arms(Balance *balance) {
    const Locomotion *locomotion = balance->locomotion;
    const BipedLeg *legs = locomotion->controller->biped->legs;
    const double *q = locomotion->estimate.pose->q;
    double scissors =
        legs[1].flexion.sign * q[legs[1].flexion.dof] - legs[0].flexion.sign * q[legs[0].flexion.dof];
    double period = locomotion->sensors.period;
    Jet *swing = &balance->swing;
    balance->scissors =
        lerp(balance->scissors, gait_is_stepping(&locomotion->plan) * scissors, period / JOLT_TIME);
    *swing = jet_ahead(*swing, period);
    swing->second_derivative =
        SWING_RATE *
        (SWING_RATE * (balance->scissors / USUAL_SCISSORS - swing->value) - 2 * SWING_DAMPING * swing->slope);
}

// Balance learns how the upper body means to move.
static void share_plans(const Agent *agent) {
    Locomotion *locomotion = agent->balance->locomotion;
    const Pose *planned = agent->voluntary->setpoint;
    int trunk = locomotion->controller->biped->trunk;
    for (int d = 0; d < planned->skeleton->dof_count; d++)
        locomotion->carried[d] = agent->voluntary->acceleration[d];
    locomotion->bend = (TrunkBend){pose_turn(planned, trunk), planned->velocities[trunk].angular};
}

static bool tracks_upper_body(const Balance *balance) {
    return balance_has_body(balance) || (balance->recovery && balance->recovery->holds_upper);
}

// The voluntary layer starts again with the handover, and its commands are not used until that ends. By then
// its delay lines hold only what has really been felt.
static void pass_upper_body(Agent *agent, bool had_body, bool tracked) {
    Balance *balance = agent->balance;
    if (!agent->voluntary || !tracks_upper_body(balance))
        return;
    Senses senses = senses_of(agent);
    if (!tracked)
        memcpy(balance->locomotion->activation, agent->reflex->activation,
               sizeof(float) * (size_t)agent->reflex->musculature->cord_count);
    if (had_body != balance_has_body(balance))
        supervisor_give_up_body(&agent->supervisor, &senses);
    if (had_body && !balance_has_body(balance)) {
        reflex_reset(agent->reflex);
        forward_model_start(agent->forward_model, agent->simulation, balance->gravity,
                            agent->reflex->activation);
    }
    if (balance->recovery->holds_upper && recovery_is_through(balance->recovery)) {
        balance->recovery->holds_upper = false;
        supervisor_take_back_body(&agent->supervisor, &senses);
    }
}

void balance_begin(Agent *agent, Skill skill, bool mirrored) {
    bool had_body = balance_has_body(agent->balance), tracked = tracks_upper_body(agent->balance);
    recovery_begin(agent->balance->recovery, skill, mirrored);
    pass_upper_body(agent, had_body, tracked);
}

void balance_tick(Agent *agent) {
    Balance *balance = agent->balance;
    bool had_body = balance_has_body(balance), tracked = tracks_upper_body(balance);
    if (agent->voluntary)
        share_plans(agent);
    locomotion_sense(balance->locomotion, agent->simulation);
    if (balance->recovery && balance->recovery->goal.sits && !had_body)
        balance->recovery->goal.seat = seat_seen(agent, balance->seat);
    if (balance->recovery)
        recovery_tick(balance->recovery);
    pass_upper_body(agent, had_body, tracked);
    locomotion_act(balance->locomotion);
    swing_arms(balance);
}

Jet balance_arm_swing(const Balance *balance, double time, double *vigour) {
    *vigour = fabs(balance->locomotion->plan.now.velocity.x) / USUAL_SPEED;
    return jet_ahead(balance->swing, time - balance->time);
}

// The reflex layer's efference copy has these commands too, for the forward model.
static void excite(const Agent *agent, int muscle) {
    const Locomotion *locomotion = agent->balance->locomotion;
    agent->simulation->muscles->excitation[muscle] = locomotion->excitation[muscle];
    if (agent->reflex)
        agent->reflex->activation[muscle] = locomotion->activation[muscle];
}

void balance_excite(const Agent *agent) {
    const Biped *biped = agent->balance->locomotion->controller->biped;
    if (tracks_upper_body(agent->balance)) {
        for (int m = 0; m < biped->model->musculature->muscle_count; m++)
            excite(agent, m);
        return;
    }
    for (const MuscleGroup *group = biped->groups; group < biped->groups + MUSCLE_GROUPS; group++)
        for (int j = 0; j < group->muscle_count; j++)
            excite(agent, group->muscles[j]);
}
