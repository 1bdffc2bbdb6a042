#include "training/gait/trial.h"

#include "control/agent/step.h"
#include "control/world/world.h"
#include "training/gait/norms.h"

#include <gsl/gsl_statistics_double.h>

static const double SHOVE_TIME = 0.1;                       // s
static const Vec3 PLATFORM = {2, 0.02, 4};                  // m
static const double FALLEN = 0.72, FALLEN_CROUCHING = 0.45; // of the upright height of the centre of mass
static const double SMOOTHING_TIME = 0.7;                   // s over which velocities are compared
static const double RECOVERY_TIME = 1.5; // s after a shove, in which only a fall costs much
static const double UNMEASURED = 35;     // what a fall adds if it spares a trial the cost of its strides
enum { ROWS_A_DEMAND = 3, ROWS_A_POWER = 2 };

typedef struct {
    const GaitTrial *trial;
    const Biped *biped;
    World *world;
    Agent *agent;
    Locomotion *locomotion;
    GaitMeter meter;
    double mass, power; // kg, W
    Vec3 centre;        // m, of mass, at the last row
    Vec3 excess[2];     // m/s beyond the planned velocity, smoothed once and twice
    double shoved_at;   // s
    GaitOutcome outcome;
} Player;

static void add_things(const Player *player) {
    Prop ground = prop_create(), platform = prop_create();
    Solid floor = ground_create(player->trial->slope, NAN);
    ground.shape = floor.collider;
    ground.orientation = floor.frame.rotation;
    environment_add(player->world->environment, 0, &ground, 0);
    if (player->trial->kerb == 0)
        return;
    prop_make_box(&platform, vec3(PLATFORM.x, 1, PLATFORM.z));
    platform.from = vec3(player->trial->kerb + PLATFORM.x / 2, PLATFORM.y - 0.5, 0);
    environment_add(player->world->environment, 1, &platform, 0);
}

static void start(Scope *scope, Player *player, const Character *character) {
    const GaitTrial *trial = player->trial;
    AgentSettings settings = AGENT_DEFAULTS;
    settings.engine = ENGINE_JOINT_SPACE;
    settings.timestep = trial->timestep;
    settings.delay = trial->delay;
    settings.drive = trial->exact ? DRIVE_INVERSE_DYNAMICS : DRIVE_NETS;
    settings.in_island = true;
    player->world = world_create(scope, 0, trial->seed);
    add_things(player);
    player->agent = world_add(player->world, character, settings, &(sinew_root){0}, SINEW_DETAIL_FULL);
    world_gather(player->world, NULL, -1);
    player->locomotion = player->agent->balance->locomotion;
    player->mass = body_mass(character->model->body);
    player->centre = centre_of_mass(player->agent->simulation->pose);
    player->outcome.standing_power = player->power = muscles_power(player->agent->simulation->muscles);
    meter_start(scope, &player->meter, player->biped, CONTROL_PERIOD);
}

static bool is_due(double moment, double time) {
    return moment >= time && moment < time + CONTROL_PERIOD;
}

static void follow_script(Player *player, double time) {
    const GaitTrial *trial = player->trial;
    const Biped *biped = player->biped;
    for (int i = 0; i < trial->order_count; i++)
        if (trial->orders[i].time <= time)
            player->locomotion->goal = trial->orders[i].goal;
    for (int i = 0; i < trial->shove_count; i++) {
        if (!is_due(trial->shoves[i].time, time))
            continue;
        Quat facing = quat_about(vec_axis(1), player->locomotion->plan.now.facing);
        agent_push(player->agent, biped->pelvis, biped->model->body->bones[biped->pelvis].centre,
                   vec_scale(quat_apply(facing, trial->shoves[i].impulse), 1 / SHOVE_TIME), SHOVE_TIME);
        player->shoved_at = time;
    }
}

// Sets the mean vertical forces on the feet.
static void advance(Player *player, double time, double loads[2]) {
    const Simulation *simulation = player->agent->simulation;
    int steps = player->agent->steps_a_tick;
    for (int step = 1; step <= steps; step++) {
        double now[2];
        world_advance(player->world, time + CONTROL_PERIOD * step / steps);
        feet_loads(player->biped, simulation, now);
        for (int side = 0; side < 2; side++)
            loads[side] += now[side] / steps;
    }
}

// The legs' blows on one another, in weights.
static double knocks(const Player *player) {
    const Contacts *contacts = player->agent->simulation->island->contacts;
    double force = 0;
    for (const Contact *contact = contacts->list; contact < contacts->list + contacts->count; contact++)
        if (contact_geom(contacts, contact, 1)->moves)
            force += vec_length(contact->force);
    return force / (player->mass * STANDARD_GRAVITY);
}

// A waist that bends costs its muscles energy, which a stand-in's springs do not show.
static double posture_cost(const Player *player) {
    const Biped *biped = player->biped;
    const GaitPlan *plan = &player->locomotion->plan;
    const Pose *pose = player->agent->simulation->pose;
    Mat3 upright = mat_mul(rotation_from_yaw_pitch_roll(vec3(plan->now.facing, -0.03, 0)),
                           biped->upright->frames[biped->trunk].rotation);
    Vec3 error = rotation_error(upright, pose->frames[biped->trunk].rotation),
         spin = pose->velocities[biped->trunk].angular;
    Vec3 bending = vec_sub(spin, pose->velocities[biped->pelvis].angular);
    spin.y = 0.5 * (spin.y - plan->turning);
    error.y *= 0.6;
    return plan->now.crouch > 0
               ? 0
               : 30 * vec_dot(error, error) + 0.5 * vec_dot(spin, spin) + 0.6 * vec_dot(bending, bending);
}

static double feet_cost(const Player *player, const double loads[2]) {
    const GaitPlan *plan = &player->locomotion->plan;
    const Pose *pose = player->agent->simulation->pose;
    double weight = player->mass * STANDARD_GRAVITY, cost = 5 * fmin(knocks(player), 1),
           most = 1.2 + 0.3 * fmax(0, plan->now.velocity.x - 1.2);
    for (int side = 0; side < 2; side++) {
        const BipedLeg *leg = &player->biped->legs[side];
        bool swings = plan->phase == GAIT_SWING && side != plan->stance && plan->progress > 0.25 &&
                      plan->progress < 0.75;
        cost += 10 * swings * fmin(loads[side] / weight, 0.5) +
                10 * clamp(loads[side] / weight - most, 0, 0.5) +
                30 * square(fmin(0, leg->knee.sign * pose->q[leg->knee.dof]));
        if (leg->subtalar.dof >= 0)
            cost += 3 * square(pose->q[leg->subtalar.dof]);
    }
    return cost;
}

// A body that should stand is charged for stepping, and one that should go for standing.
static double restless_cost(const Player *player) {
    const GaitPlan *plan = &player->locomotion->plan;
    const GaitGoal *goal = &player->locomotion->goal;
    bool goes = vec_length(goal->velocity) > 0 || fabs(goal->facing - plan->now.facing) > 0.1;
    return goes ? !gait_is_stepping(plan) : plan->phase != GAIT_STANDING;
}

static void charge(Player *player, double time, const double loads[2], Vec3 velocity) {
    const GaitPlan *plan = &player->locomotion->plan;
    double *costs = player->outcome.costs, share = CONTROL_PERIOD / player->trial->duration,
           calm = time < player->shoved_at + RECOVERY_TIME ? 0.1 : 1;
    Vec3 excess = vec_sub(quat_apply(quat_about(vec_axis(1), -plan->now.facing), vec_level(velocity)),
                          plan->now.velocity);
    for (int i = 0; i < 2; i++)
        excess = player->excess[i] = vec_lerp(player->excess[i], excess, 2 * CONTROL_PERIOD / SMOOTHING_TIME);
    costs[COST_SPEED] += share * fmin(3, 12 * vec_dot(excess, excess));
    costs[COST_ENERGY] += share * calm * 0.25 * player->power / player->mass;
    costs[COST_POSTURE] += share * calm * fmin(3, posture_cost(player));
    costs[COST_FEET] += share * calm * feet_cost(player, loads);
    costs[COST_RESTLESS] += share * (restless_cost(player) + 0.5 * calm * plan->alarm);
}

double cost_of_transport(const Biped *biped, const GaitFigures *figures, double standing_power) {
    return (figures->power - standing_power) /
           (body_mass(biped->model->body) * vec_length(figures->velocity));
}

static double outside(double value, double low, double high) {
    return fabs(value - clamp(value, low, high));
}

static void charge_curves(const GaitFigures *steady, double ordinary, double *costs) {
    for (StrideCurve curve = CURVE_HIP; curve < STRIDE_CURVES; curve++) {
        double usual[STRIDE_POINTS], squares = 0;
        usual_curve(curve, usual);
        for (int i = 0; i < STRIDE_POINTS; i++)
            squares += square(steady->curves[curve][i] - usual[i]);
        double likeness = gsl_stats_correlation(steady->curves[curve], 1, usual, 1, STRIDE_POINTS);
        if (curve < CURVE_HAMSTRINGS)
            costs[COST_ANGLES] += (0.3 + ordinary) * 4 * sqrt(squares / STRIDE_POINTS) +
                                  36 * ordinary * fmax(0, 0.97 - likeness);
        else
            costs[COST_TIMING] += 3 * ordinary * fmax(0, 0.7 - likeness);
    }
}

// At an ordinary pace, a stride should be like a person's.
static void charge_strides(Player *player) {
    const GaitFigures *steady = &player->outcome.steady;
    Vec3 wanted = player->trial->orders->goal.velocity;
    double *costs = player->outcome.costs, speed = wanted.x,
           ordinary = clamp(1.5 - 3 * fabs(speed - 1.25), 0, 1);
    if (!steady->strides)
        return;
    costs[COST_SPEED] += fmin(6, 12 * vec_distance(vec_level(steady->velocity), wanted));
    costs[COST_FEET] +=
        (speed != 0 && !player->biped->planar) * 5 * outside(copysign(1, speed) * steady->width, 0.1, 0.16);
    if (speed < 0.9) {
        costs[COST_CADENCE] = 4 * fmax(0, steady->cadence / usual_cadence(player->biped, 0.9) - 1);
        return;
    }
    costs[COST_CADENCE] = 10 * outside(steady->cadence / usual_cadence(player->biped, speed), 0.96, 1.05);
    costs[COST_ENERGY] +=
        0.5 * ordinary * cost_of_transport(player->biped, steady, player->outcome.standing_power);
    for (int half = 0; half < 2; half++)
        costs[COST_FORCES] +=
            14 * ordinary * outside(steady->peaks[half], 1.07, 1.12 + 0.2 * fmax(0, speed - 1.2));
    costs[COST_FORCES] += 35 * ordinary * outside(steady->stance, 0.62, 0.65);
    charge_curves(steady, ordinary, costs);
}

static bool has_fallen(const Player *player, Vec3 centre) {
    const GaitPlan *plan = &player->locomotion->plan;
    double height = centre.y - tan(player->trial->slope) * centre.x;
    return player->agent->simulation->diverged >= 0 || plan->phase == GAIT_FALLEN ||
           height < (plan->now.crouch > 0 ? FALLEN_CROUCHING : FALLEN) * player->biped->height;
}

// False after a fall.
static bool play_row(Player *player, long row, DemandLog *log) {
    const Simulation *simulation = player->agent->simulation;
    double time = (double)row * CONTROL_PERIOD, loads[2] = {0};
    follow_script(player, time);
    advance(player, time, loads);
    Vec3 centre = centre_of_mass(simulation->pose);
    if (has_fallen(player, centre))
        return false;
    if (row % ROWS_A_POWER == 0)
        player->power = muscles_power(simulation->muscles);
    meter_add_row(&player->meter, simulation, loads, player->power);
    if (time < player->trial->steady_from)
        player->meter.sums = (GaitFigures){0};
    if (is_due(player->trial->steady_until, time))
        player->outcome.steady = meter_figures(&player->meter);
    charge(player, time, loads, vec_scale(vec_sub(centre, player->centre), 1 / CONTROL_PERIOD));
    player->centre = centre;
    for (int g = 0; log && log->count < MOST_DEMANDS && row % ROWS_A_DEMAND == 0 && g < MUSCLE_GROUPS; g++)
        log->demands[log->count][g] = player->locomotion->demands[g];
    if (log && log->count < MOST_DEMANDS && row % ROWS_A_DEMAND == 0)
        log->count++;
    return true;
}

// A fall costs more than all that the rest of the trial could have, and the more the sooner it comes.
GaitOutcome trial_play(Scope *holder, const Character *character, const GaitController *controller,
                       const GaitTrial *trial, DemandLog *log) {
    Scope *scope = scope_child(holder);
    Character own = *character;
    own.gait = controller;
    Player *player = NEW(scope, Player, 1);
    *player = (Player){
        .trial = trial, .biped = controller->biped, .shoved_at = -INFINITY, .outcome.fell_at = INFINITY};
    start(scope, player, &own);
    long row = 0, rows = lround(trial->duration / CONTROL_PERIOD);
    while (row < rows && play_row(player, row, log))
        row++;
    charge_strides(player);
    GaitOutcome outcome = player->outcome;
    outcome.stands = row == rows && player->locomotion->plan.phase == GAIT_STANDING;
    if (row < rows) {
        outcome.fell_at = (double)row * CONTROL_PERIOD;
        outcome.costs[COST_FALL] =
            3.5 + 4 * (1 - (double)row / (double)rows) + UNMEASURED * (outcome.fell_at < trial->steady_until);
    }
    for (GaitCost cost = 0; cost < GAIT_COSTS; cost++)
        outcome.cost += outcome.costs[cost];
    scope_destroy(scope);
    return outcome;
}
