#include "training/samples.h"

#include "training/explorer.h"

#include <gsl/gsl_qrng.h>
#include <string.h>

enum { SOBOL_DIMENSIONS = 40, BATCH = 64 };
// The first numbers of a sample shape its move; the rest pick the two postures that the move joins.
enum { AMPLITUDE, PHASE, PACE, TONE, SWERVE, SHAPE_NUMBERS };
// Samples go a little past the workspace, where the correction may aim.
static const double EXTENT = 1.03, MOST_RESERVE = 2;

// The share of samples with loads, and of hands in those; and the heaviest. One that cannot be held is
// lightened.
static const double LOADED = 0.4, EACH_HAND = 0.75, HEAVIEST = 12, LIGHTENING = 0.5, LOADED_RESERVE = 0.7;
// The share of limbs that keep still while the others move.
static const double STILL_LIMBS = 0.25;

typedef struct {
    const Training *training;
    Samples *samples;
    Explorer **explorers; // a worker
    Goal **starts;
    double *numbers; // a sample
    int dimensions;
    int *task_of; // a muscle: the effector that its region answers for, or -1
    int *weakest; // a sample: the dof that could not hold it, or -1
} Sampler;

Motion sample_motion(const Samples *samples, int index) {
    size_t at = (size_t)index * (size_t)samples->dofs;
    return (Motion){samples->motion.q + at, samples->motion.speed + at, samples->motion.acceleration + at};
}

// Sets `way` to the move between two postures, and `q` to the first.
static Extent draw_move(Explorer *explorer, Goal *starts, const double *numbers, Random *random, double *q,
                        double *way) {
    const Limbs *limbs = explorer->inverse->posture->limbs;
    Pose *pose = explorer->inverse->posture->pose;
    int dofs = pose->skeleton->dof_count, effectors = pose->skeleton->body->effector_names.count;
    explorer_pick(explorer, numbers + SHAPE_NUMBERS, EXTENT, random);
    memcpy(q, pose->q, sizeof(double) * (size_t)dofs);
    for (int e = 0; e < effectors; e++)
        starts[e] = goal_at(pose, e);
    explorer_pick(explorer, numbers + SHAPE_NUMBERS + explorer->dimensions, EXTENT, random);
    bool still[MOST_LIMBS];
    for (int l = 0; l < limbs->limb_count; l++)
        still[l] = limbs->limb_count > 1 && random_between(random, 0, 1) < STILL_LIMBS;
    double amplitude = pow(numbers[AMPLITUDE], 1.5);
    Extent extent = {0};
    for (int d = 0; d < dofs; d++) {
        pose->q[d] = still[limbs->limb_of[d]] ? q[d] : pose->q[d];
        way[d] = amplitude * (pose->q[d] - q[d]);
        if (!moves_heads_only(limbs, limbs->moves[d]))
            extent.angle = fmax(extent.angle, fabs(way[d]));
    }
    pose_place(pose);
    for (int e = 0; e < effectors; e++)
        extent_add(&extent, limbs->heads & EFFECTOR(e),
                   amplitude * vec_length(goal_error(&starts[e], pose, e)), 0);
    return extent;
}

// A moment of a minimum-jerk move. The swerve adds acceleration across the path, as when a move is replanned.
static void draw_motion(Explorer *explorer, Goal *starts, const double *numbers, Random *random,
                        Motion motion) {
    const Pose *pose = explorer->inverse->posture->pose;
    const Skeleton *skeleton = pose->skeleton;
    double *way = motion.speed;
    double duration = natural_duration(draw_move(explorer, starts, numbers, random, motion.q, way)) *
                      lerp(0.8, 1.8, square(numbers[PACE]));
    double t = numbers[PHASE], done = t * t * t * (10 + t * (6 * t - 15));
    double speed = 30 * square(t * (1 - t)) / duration,
           acceleration = 60 * t * (1 - t) * (1 - 2 * t) / square(duration);
    double swerve = pow(numbers[AMPLITUDE], 1.5) * speed * pow(2 * numbers[SWERVE] - 1, 3) / duration;
    if (t > 0.5) { // run the move backwards, so that poses lie near the first posture and reach the edges
        done = 1 - done;
        speed = -speed;
        acceleration = -acceleration;
    }
    for (int d = 0; d < skeleton->dof_count; d++) {
        motion.q[d] += done * way[d];
        motion.acceleration[d] =
            acceleration * way[d] + (way[d] != 0) * swerve * (pose->q[d] - skeleton->rest[d]);
        motion.speed[d] = speed * way[d];
    }
}

// Returns the reserve that the pose needs with the loads that it ends up with. Loads slow the move.
static double draw_loads(Inverse *inverse, Random *random, Motion motion, double *held, int *weakest) {
    const Posture *posture = inverse->posture;
    Extent extent = {0};
    bool loaded = random_between(random, 0, 1) < LOADED;
    for (int e = 0; e < posture->rows / 3 && loaded; e++)
        if (posture->limbs->hands & EFFECTOR(e) && random_between(random, 0, 1) < EACH_HAND)
            extent.mass = fmax(extent.mass, held[e] = HEAVIEST * random_between(random, 0, 1));
    double reserve;
    while ((reserve = inverse_hold(inverse, motion.q, held, weakest)) > LOADED_RESERVE && extent.mass > 0) {
        double share = extent.mass > 1 ? LIGHTENING * random_between(random, 0.5, 1) : 0;
        extent.mass *= share;
        for (int e = 0; e < posture->rows / 3; e++)
            held[e] *= share;
    }
    double pace = natural_duration((Extent){0}) / natural_duration(extent);
    for (int d = 0; d < posture->pose->skeleton->dof_count; d++) {
        motion.speed[d] *= pace;
        motion.acceleration[d] *= pace * pace;
    }
    return reserve;
}

static void draw_sample(Sampler *sampler, int s, int worker) {
    Samples *samples = sampler->samples;
    Explorer *explorer = sampler->explorers[worker];
    Inverse *inverse = explorer->inverse;
    const double *numbers = &sampler->numbers[(size_t)s * (size_t)sampler->dimensions];
    Random random = random_stream(sampler->training->seed, (uint64_t)s + (UINT64_C(1) << 32));
    Motion motion = sample_motion(samples, s);
    draw_motion(explorer, sampler->starts[worker], numbers, &random, motion);
    if (!(draw_loads(inverse, &random, motion, &samples->held[s * samples->effectors],
                     &sampler->weakest[s]) <= MOST_RESERVE))
        return;
    sampler->weakest[s] = -1;
    int muscles = inverse->statics->musculature->muscle_count;
    size_t start = (size_t)s * (size_t)samples->width;
    float *gains = &samples->gains[start * TASK_ROWS];
    for (int m = 0; m < muscles; m++)
        for (int row = 0; row < TASK_ROWS && sampler->task_of[m] >= 0; row++)
            gains[row * samples->width + samples->column_of[m]] =
                (float)statics_task_gain(inverse->statics, TASK_ROWS * sampler->task_of[m] + row, m);
    samples->tones[s] = square(numbers[TONE]); // most movement is at low tone
    inverse_brace(inverse);
    inverse_move(inverse, &motion, samples->tones[s]);
    for (int m = 0; m < muscles; m++) {
        size_t at = start + (size_t)samples->column_of[m];
        samples->targets[NET_POSE][at] = (float)inverse->relaxed[m];
        samples->targets[NET_TONE][at] = (float)inverse->braced[m];
        samples->targets[NET_MOVEMENT][at] = (float)inverse->movement[m];
        samples->blends[at] = (float)inverse->blend[m];
    }
}

static void draw_batch(void *context, int batch, int worker) {
    Sampler *sampler = context;
    for (int s = batch * BATCH; s < min_int((batch + 1) * BATCH, sampler->samples->count); s++)
        draw_sample(sampler, s, worker);
}

// The seed shifts the Sobol sequence. Dimensions beyond those that GSL has are pseudo-random.
static double *draw_numbers(Scope *scope, uint64_t seed, int count, int dimensions) {
    double *numbers = NEW(scope, double, (size_t)count *(size_t)dimensions), shifts[SOBOL_DIMENSIONS];
    Random random = random_stream(seed, 1);
    for (int i = 0; i < SOBOL_DIMENSIONS; i++)
        shifts[i] = random_between(&random, 0, 1);
    gsl_qrng *sobol = gsl_qrng_alloc(gsl_qrng_sobol, (unsigned)min_int(dimensions, SOBOL_DIMENSIONS));
    if (!sobol)
        fail_run(scope, NOWHERE, "out of memory");
    for (double *row = numbers; count--; row += dimensions) {
        gsl_qrng_get(sobol, row);
        for (int i = 0; i < dimensions; i++)
            row[i] = i < SOBOL_DIMENSIONS ? fmod(row[i] + shifts[i], 1) : random_between(&random, 0, 1);
    }
    gsl_qrng_free(sobol);
    return numbers;
}

static void move_row(void *rows, size_t size, int to, int from) {
    memmove((char *)rows + size * (size_t)to, (char *)rows + size * (size_t)from, size);
}

static void drop_unheld(const Training *training, Samples *samples, const int *weakest) {
    int kept = 0, worst = 0, *blame = NEW(training->scope, int, samples->dofs);
    size_t dof_row = sizeof(double) * (size_t)samples->dofs,
           muscle_row = sizeof(float) * (size_t)samples->width;
    for (int s = 0; s < samples->count; s++) {
        if (weakest[s] >= 0) {
            worst = ++blame[weakest[s]] > blame[worst] ? weakest[s] : worst;
            continue;
        }
        move_row(samples->motion.q, dof_row, kept, s);
        move_row(samples->motion.speed, dof_row, kept, s);
        move_row(samples->motion.acceleration, dof_row, kept, s);
        move_row(samples->held, sizeof(double) * (size_t)samples->effectors, kept, s);
        move_row(samples->blends, muscle_row, kept, s);
        move_row(samples->gains, muscle_row * TASK_ROWS, kept, s);
        for (int kind = 0; kind < NET_KINDS; kind++)
            move_row(samples->targets[kind], muscle_row, kept, s);
        samples->tones[kept++] = samples->tones[s];
    }
    const Coordinate *culprit = skeleton_coordinate(training->model->skeleton, worst);
    if (kept < samples->count / 20)
        fail(training->scope, culprit->place,
             "the muscles can hold only %d of %d sampled poses, and '%s' lacks strength most; strengthen its "
             "muscles, "
             "narrow its range or lock it",
             kept, samples->count, culprit->name);
    samples->count = kept;
}

// A trunk answers for the head's turn, which shows its own best; ribs answer for what their trunk does.
static int *find_tasks(Scope *scope, const Training *training) {
    const Limbs *limbs = training->model->limbs;
    int *task_of = NEW(scope, int, training->model->musculature->muscle_count);
    for (int r = 0; r < training->controller->region_count; r++) {
        const Limb *limb = &limbs->limbs[training->region_limbs[r]];
        Effectors moves = limb->moves || limb->parent < 0 ? limb->moves : limbs->limbs[limb->parent].moves;
        const Region *region = &training->controller->regions[r];
        for (int i = 0; i < region->muscle_count; i++)
            task_of[region->muscles[i]] =
                !moves ? -1 : __builtin_ctzll(moves & limbs->heads ? moves & limbs->heads : moves);
    }
    return task_of;
}

Samples *samples_draw(const Training *training) {
    Scope *scope = training->scope, *scratch = scope_child(scope);
    const Model *model = training->model;
    int count = training->budget.samples, effectors = model->body->effector_names.count;
    Samples *samples = NEW(scope, Samples, 1);
    *samples = (Samples){.count = count,
                         .dofs = model->skeleton->dof_count,
                         .column_of = NEW(scope, int, model->musculature->muscle_count),
                         .effectors = effectors,
                         .held = NEW(scope, double, count *effectors),
                         .motion = motion_create(scope, count * model->skeleton->dof_count),
                         .tones = NEW(scope, double, count)};
    for (int r = 0; r < training->controller->region_count; r++) {
        const Region *region = &training->controller->regions[r];
        for (int i = 0; i < region->muscle_count; i++)
            samples->column_of[region->muscles[i]] = samples->width + i;
        samples->width += lane_padded(region->muscle_count);
    }
    size_t values = (size_t)count * (size_t)samples->width;
    for (int kind = 0; kind < NET_KINDS; kind++)
        samples->targets[kind] = NEW(scope, float, values);
    samples->blends = NEW(scope, float, values);
    samples->gains = NEW(scope, float, values *TASK_ROWS);

    Sampler sampler = {.training = training,
                       .samples = samples,
                       .task_of = find_tasks(scratch, training),
                       .explorers = NEW(scratch, Explorer *, training->threads),
                       .starts = NEW(scratch, Goal *, training->threads),
                       .weakest = NEW(scratch, int, count)};
    for (int t = 0; t < training->threads; t++) {
        sampler.explorers[t] = explorer_create(scratch, model, training->controller);
        sampler.starts[t] = NEW(scratch, Goal, effectors);
    }
    sampler.dimensions = SHAPE_NUMBERS + 2 * sampler.explorers[0]->dimensions;
    sampler.numbers = draw_numbers(scratch, training->seed, count, sampler.dimensions);
    parallel_for(scratch, training->threads, (count + BATCH - 1) / BATCH, draw_batch, &sampler,
                 training->progress, "sampling", NULL);
    drop_unheld(training, samples, sampler.weakest);
    scope_destroy(scratch);
    return samples;
}
