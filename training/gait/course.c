#include "training/gait/course.h"

static const double TIMESTEP = 0.005; // s
static const double USUAL_MASS = 75;  // kg

Shoves usual_shoves(const Biped *biped, double severity) {
    return (Shoves){{severity * 50, severity * 155, severity * 82, severity * (biped->planar ? 82 : 105)}};
}

double shove_scale(const Biped *biped) {
    return body_mass(biped->model->body) / USUAL_MASS;
}

GaitTrial trial_lasting(double duration, uint64_t seed) {
    return (GaitTrial){.duration = duration, .delay = DEFAULT_DELAY, .timestep = TIMESTEP, .seed = seed};
}

void trial_order(GaitTrial *trial, double time, GaitGoal goal) {
    trial->orders[trial->order_count].time = time;
    trial->orders[trial->order_count++].goal = goal;
}

void trial_shove(GaitTrial *trial, const Biped *biped, double time, double direction, double impulse) {
    Vec3 way = biped->planar ? vec3(copysign(1, cos(direction)), 0, 0) : heading_direction(direction);
    trial->shoves[trial->shove_count].time = time;
    trial->shoves[trial->shove_count++].impulse = vec_scale(way, impulse * shove_scale(biped));
}

// The strides are measured once the speed has been reached.
static GaitTrial walk(Vec3 velocity, double after, Random *random) {
    double from = 3.2 + vec_length(velocity) / 0.7;
    GaitTrial trial = trial_lasting(from + 1.8 + after, random_bits(random));
    trial_order(&trial, 0, (GaitGoal){.velocity = velocity});
    trial.steady_from = from;
    trial.steady_until = from + 1.8;
    return trial;
}

static double either_way(Random *random) {
    return random_below(random, 2) ? 1 : -1;
}

// Shoves from the side are the hardest to take, so they come the most often.
static void shove_walker(GaitTrial *trial, const Biped *biped, double from, double impulse, Random *random) {
    double direction = random_between(random, -1, 1);
    trial_shove(trial, biped, from + random_between(random, 0, 0.55),
                either_way(random) * M_PI / 2 * (1 + direction * fabs(direction)), impulse);
}

static GaitTrial ordinary(const Biped *biped, double impulse, Random *random) {
    GaitTrial trial = walk(vec3(random_between(random, 1.15, 1.35), 0, 0), 6.3, random);
    for (int i = 0; i < 3; i++)
        shove_walker(&trial, biped, trial.steady_until + 2 * i, impulse, random);
    return trial;
}

static GaitTrial pace(const Biped *biped, int turn, Random *random) {
    double speed = turn % 2 ? random_between(random, 1.5, 1.78) : random_between(random, 0.3, 1.1);
    GaitTrial trial = walk(vec3(speed, 0, 0), 2.5, random);
    trial_order(&trial, trial.steady_until,
                (GaitGoal){trial.orders->goal.velocity,
                           .facing = !biped->planar * either_way(random) * random_between(random, 1, 3)});
    return trial;
}

static GaitTrial hazard(const Biped *biped, int turn, double impulse, Random *random) {
    GaitTrial trial = trial_lasting(9, random_bits(random));
    trial_order(&trial, 0, (GaitGoal){.velocity.x = random_between(random, 0.8, 1.45)});
    trial_order(&trial, 6, (GaitGoal){0});
    trial.slope = turn % 4 < 2 ? (turn % 2 ? 6 : -6) * DEGREE : 0;
    trial.kerb = turn % 4 == 2 ? random_between(random, 1, 2.4) : 0;
    trial.delay = turn % 4 == 3 ? 2 * DEFAULT_DELAY : DEFAULT_DELAY;
    shove_walker(&trial, biped, 4, impulse / 3, random);
    return trial;
}

static GaitTrial shoved(const Biped *biped, double direction, double impulse, Random *random) {
    GaitTrial trial = trial_lasting(4.5, random_bits(random));
    trial_shove(&trial, biped, random_between(random, 0.3, 0.4),
                direction + random_between(random, -0.1, 0.1),
                impulse * (1 - 0.6 * pow(random_between(random, 0, 1), 2.5)));
    return trial;
}

static GaitTrial shuffle(const Biped *biped, int turn, Random *random) {
    double speed = random_between(random, 0.27, 0.38);
    int way = biped->planar ? 0 : turn % 3;
    GaitTrial trial = walk(
        way == 0 ? vec3(-speed, 0, 0) : vec3(0, 0, (way == 1) * either_way(random) * speed), 2.2, random);
    if (way == 2) {
        trial.orders->goal.facing = either_way(random) * 3;
        trial.steady_until = 0;
        trial.duration = 5;
    } else {
        trial_order(&trial, trial.steady_until, (GaitGoal){0});
    }
    return trial;
}

static GaitTrial crouch(const Biped *biped, int turn, Random *random) {
    GaitTrial trial = trial_lasting(turn % 2 ? 2.5 : 4.2, random_bits(random));
    if (turn % 2) {
        trial.delay = random_below(random, 2) ? 2 * DEFAULT_DELAY : DEFAULT_DELAY;
        trial_shove(&trial, biped, 0.5, random_between(random, -M_PI, M_PI), 10);
        return trial;
    }
    trial_order(&trial, 0.1, (GaitGoal){.crouch = random_between(random, 0.5, 1)});
    trial_order(&trial, 2.4, (GaitGoal){0});
    return trial;
}

GaitTrial shove_trial(const Biped *biped, ShoveKind kind, double impulse, Random random) {
    bool walks = kind == SHOVE_WALKING;
    GaitTrial trial = trial_lasting(walks ? 7.5 : 4.5, random_bits(&random));
    double direction = kind == SHOVE_FORWARD    ? 0
                       : kind == SHOVE_BACKWARD ? M_PI
                                                : either_way(&random) * M_PI / 2;
    if (walks) {
        trial_order(&trial, 0, (GaitGoal){.velocity.x = 1.2});
        shove_walker(&trial, biped, 4, impulse, &random);
    } else {
        trial_shove(&trial, biped, random_between(&random, 0.3, 0.4), direction, impulse);
    }
    return trial;
}

GaitTrial course_trial(const Biped *biped, TrialKind kind, int turn, Shoves shoves, Random random) {
    const double *impulses = shoves.impulses;
    switch (kind) {
    case TRIAL_ORDINARY:
        return ordinary(biped, impulses[SHOVE_WALKING], &random);
    case TRIAL_PACE:
        return pace(biped, turn, &random);
    case TRIAL_HAZARD:
        return hazard(biped, turn, impulses[SHOVE_WALKING], &random);
    case TRIAL_SHOVED_ALONG:
        return shoved(biped, turn % 2 * M_PI, impulses[turn % 2 ? SHOVE_BACKWARD : SHOVE_FORWARD], &random);
    case TRIAL_SHOVED_ASIDE:
        return shoved(biped, either_way(&random) * M_PI / 2, impulses[SHOVE_ASIDE], &random);
    case TRIAL_SHUFFLE:
        return shuffle(biped, turn, &random);
    default:
        return crouch(biped, turn, &random);
    }
}
