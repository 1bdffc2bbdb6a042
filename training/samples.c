#include "training/samples.h"

#include "base/random.h"

#include <gsl/gsl_qrng.h>
#include <string.h>

enum { SOBOL_DIMENSIONS = 40, BATCH = 64 };
// The first numbers of a sample shape its move; the rest pick the two postures that the move joins.
enum { AMPLITUDE, PHASE, PACE, TONE, SWERVE, SHAPE_NUMBERS };
// Samples go a little past the workspace, where the correction may aim.
static const double EXTENT = 1.03, MOST_RESERVE = 2;

Explorer *explorer_create(Scope *scope, const Model *model, const Controller *controller) {
    const Body *body = model->body;
    const Skeleton *skeleton = model->skeleton;
    Explorer *explorer = NEW(scope, Explorer, 1);
    *explorer = (Explorer){.controller = controller,
                           .inverse = inverse_create(scope, model, controller->workspace.shares),
                           .goals = NEW(scope, Goal, body->effector_names.count)};
    bool *listed = NEW(scope, bool, skeleton->dof_count);
    for (int e = 0; e < body->effector_names.count; e++) {
        explorer->dimensions += body->effectors[e].gazes ? 3 : 0;
        for (int m = skeleton->links[body->effectors[e].bone].last_mobility;
             m >= 0 && !body->effectors[e].gazes; m = skeleton->mobilities[m].parent)
            listed[skeleton->mobilities[m].dof] = true;
    }
    for (int d = 0; d < skeleton->dof_count; d++)
        if (listed[d])
            *APPEND(scope, explorer->dofs, explorer->dof_count) = d;
    explorer->dimensions += explorer->dof_count;
    return explorer;
}

// A hand's goal is where some posture within the joints' ranges puts it.
void explorer_pick(Explorer *explorer, const double *numbers, double extent) {
    Posture *posture = explorer->inverse->posture;
    Pose *pose = posture->pose;
    const Body *body = pose->skeleton->body;
    for (int i = 0; i < explorer->dof_count; i++) {
        int d = explorer->dofs[i];
        pose->q[d] = posture->neutral[d] + lerp(-posture->below[d], posture->above[d], *numbers++);
    }
    pose_place(pose);
    for (int e = 0; e < body->effector_names.count; e++) {
        explorer->goals[e] = goal_at(pose, e);
        if (!body->effectors[e].gazes)
            continue;
        Vec3 cube = vec_scale(vec_step(vec_from(numbers), vec3(1, 1, 1), -0.5), 2 * extent);
        explorer->goals[e].turn =
            rotation_from_yaw_pitch_roll(workspace_point(&explorer->controller->workspace, cube));
        numbers += 3;
    }
    posture_solve(posture, explorer->goals);
}

typedef struct {
    Samples *samples;
    Explorer **explorers; // a worker
    Goal **starts;
    double *numbers; // a sample
    int dimensions;
    int *weakest; // a sample: the dof that could not hold it, or -1
} Sampler;

Motion sample_motion(const Samples *samples, int index) {
    size_t at = (size_t)index * (size_t)samples->dofs;
    return (Motion){samples->motion.q + at, samples->motion.speed + at, samples->motion.acceleration + at};
}

// A moment of a minimum-jerk move. The swerve adds acceleration across the path, as when a move is replanned.
static void draw_motion(Explorer *explorer, Goal *starts, const double *numbers, Motion motion) {
    const Pose *pose = explorer->inverse->posture->pose;
    const Skeleton *skeleton = pose->skeleton;
    const Body *body = skeleton->body;
    explorer_pick(explorer, numbers + SHAPE_NUMBERS, EXTENT);
    memcpy(motion.q, pose->q, sizeof(double) * (size_t)skeleton->dof_count);
    memcpy(starts, explorer->goals, sizeof(Goal) * (size_t)body->effector_names.count);
    explorer_pick(explorer, numbers + SHAPE_NUMBERS + explorer->dimensions, EXTENT);
    double amplitude = pow(numbers[AMPLITUDE], 1.5), turn = 0, distance = 0;
    for (int e = 0; e < body->effector_names.count; e++) {
        double *largest = body->effectors[e].gazes ? &turn : &distance;
        *largest = fmax(*largest, amplitude * vec_length(goal_error(&starts[e], pose, e)));
    }
    double duration = natural_duration(turn, distance) * lerp(0.8, 1.8, square(numbers[PACE]));
    double t = numbers[PHASE], done = t * t * t * (10 + t * (6 * t - 15));
    double speed = 30 * square(t * (1 - t)) / duration,
           acceleration = 60 * t * (1 - t) * (1 - 2 * t) / square(duration);
    double swerve = amplitude * speed * pow(2 * numbers[SWERVE] - 1, 3) / duration;
    if (t > 0.5) { // run the move backwards, so that poses lie near the first posture and reach the edges
        done = 1 - done;
        speed = -speed;
        acceleration = -acceleration;
    }
    for (int d = 0; d < skeleton->dof_count; d++) {
        double way = amplitude * (pose->q[d] - motion.q[d]);
        motion.q[d] += done * way;
        motion.speed[d] = speed * way;
        motion.acceleration[d] = acceleration * way + swerve * (pose->q[d] - skeleton->rest[d]);
    }
}

static void draw_sample(Sampler *sampler, int s, int worker) {
    Samples *samples = sampler->samples;
    Explorer *explorer = sampler->explorers[worker];
    Inverse *inverse = explorer->inverse;
    const double *numbers = &sampler->numbers[(size_t)s * (size_t)sampler->dimensions];
    Motion motion = sample_motion(samples, s);
    draw_motion(explorer, sampler->starts[worker], numbers, motion);
    if (!(inverse_hold(inverse, motion.q, &sampler->weakest[s]) <= MOST_RESERVE))
        return;
    sampler->weakest[s] = -1;
    int muscles = inverse->statics->musculature->muscle_count;
    size_t start = (size_t)s * (size_t)samples->width;
    float *gains = &samples->gains[start * (size_t)samples->task_rows];
    for (int row = 0; row < samples->task_rows; row++)
        for (int m = 0; m < muscles; m++)
            gains[row * samples->width + samples->column_of[m]] =
                (float)statics_task_gain(inverse->statics, row, m);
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
        move_row(samples->blends, muscle_row, kept, s);
        move_row(samples->gains, muscle_row * (size_t)samples->task_rows, kept, s);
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

Samples *samples_draw(const Training *training) {
    Scope *scope = training->scope, *scratch = scope_child(scope);
    const Model *model = training->model;
    int count = training->budget.samples, effectors = model->body->effector_names.count;
    Samples *samples = NEW(scope, Samples, 1);
    *samples = (Samples){.count = count,
                         .dofs = model->skeleton->dof_count,
                         .column_of = NEW(scope, int, model->musculature->muscle_count),
                         .task_rows = 3 * effectors,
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
    samples->gains = NEW(scope, float, values *(size_t)samples->task_rows);

    Sampler sampler = {.samples = samples,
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
