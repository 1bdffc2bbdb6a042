#include "training/sampling/samples.h"

#include "training/sampling/moments.h"
#include "training/sampling/regions.h"

#include <cblas.h>
#include <gsl/gsl_qrng.h>
#include <string.h>

enum { SOBOL_DIMENSIONS = 40, CHUNK = 32 };
// One sample in so many is a posture that is held, and not one on the way to it. One in so many of those is
// what the body is asked for most: a reach or a look, with no load.
enum { STILL_EVERY = 3, PLAIN_EVERY = 2 };
static const double MOST_RESERVE = 2;
// How far a focused sample's numbers lie from those of its posture.
static const double FOCUS_SPREAD = 0.15;
static const uint64_t TEST_SEED = UINT64_C(1) << 60; // above any user's
static const size_t MOST_BYTES = (size_t)16 << 30;

typedef struct {
    Explorer *explorer;
    Motion motion;
    double *held;
    double *gains; // room for a row more than the sensitivity has, of all the muscles
} Desk;

typedef struct {
    const Samples *samples;
    const Recipe *recipe;
    const Focus *focus;
    Desk *desks; // [threads]
    uint64_t seed;
    double *numbers; // [samples]
    int dimensions;
} Sampler;

static int whole_chunks(int count) {
    return (count + CHUNK - 1) / CHUNK * CHUNK;
}

// Ribs answer for what their trunk does, and a limb that moves no effector for nothing.
static int count_task_rows(const Model *model, const Region *region) {
    const Limb *limb = &model->limbs->limbs[region_limb(model, region)];
    return limb->moves || (limb->parent >= 0 && model->limbs->limbs[limb->parent].moves)
               ? min_int(MOST_TASK_ROWS, model->skeleton->dof_count)
               : 0;
}

Samples *samples_create(Scope *scope, const Model *model, const Controller *controller, int count,
                        int test_count) {
    Samples *samples = NEW(scope, Samples, 1);
    *samples = (Samples){.model = model,
                         .controller = controller,
                         .count = whole_chunks(count),
                         .test_count = whole_chunks(test_count),
                         .size = sizeof(Sample) + sizeof(float) * (size_t)(model->body->effector_names.count +
                                                                           3 * model->skeleton->dof_count)};
    for (int r = 0; r < controller->region_count; r++) {
        samples->task_rows[r] = count_task_rows(model, &controller->regions[r]);
        samples->answers_at[r] = samples->size;
        samples->size += sizeof(int16_t) * (size_t)((NET_KINDS + samples->task_rows[r]) *
                                                    lane_padded(controller->regions[r].muscle_count));
    }
    if (samples->size * (size_t)count > MOST_BYTES)
        fail(scope, NOWHERE, "%d samples of this body would take more than 16 GB; ask for fewer", count);
    samples->bytes = scope_alloc(scope, (size_t)samples->count + (size_t)samples->test_count, samples->size);
    samples->kept = NEW(scope, int, samples->count + samples->test_count);
    return samples;
}

void sample_unpack(const Samples *samples, int index, Motion *motion, double *held) {
    const float *values = samples_at(samples, index)->values;
    for (int e = 0; e < samples->model->body->effector_names.count; e++)
        held[e] = *values++;
    for (int d = 0, dofs = samples->model->skeleton->dof_count; d < dofs; d++) {
        motion->q[d] = values[d];
        motion->speed[d] = values[dofs + d];
        motion->acceleration[d] = values[2 * dofs + d];
    }
}

static void pack_motion(const Model *model, const Desk *desk, float *values) {
    for (int e = 0; e < model->body->effector_names.count; e++)
        *values++ = (float)desk->held[e];
    for (int d = 0, dofs = model->skeleton->dof_count; d < dofs; d++) {
        values[d] = (float)desk->motion.q[d];
        values[dofs + d] = (float)desk->motion.speed[d];
        values[2 * dofs + d] = (float)desk->motion.acceleration[d];
    }
}

// Rounded to the nearest.
static int16_t upper_half(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof value);
    return (int16_t)((bits + 0x8000) >> 16);
}

static void pack_activations(const Samples *samples, const Inverse *inverse, Sample *sample) {
    const double *targets[] = {inverse->relaxed, inverse->braced, inverse->movement};
    for (int r = 0; r < samples->controller->region_count; r++) {
        const Region *region = &samples->controller->regions[r];
        int16_t *answers = (int16_t *)((char *)sample + samples->answers_at[r]);
        for (int i = 0, width = lane_padded(region->muscle_count); i < region->muscle_count; i++)
            for (int kind = 0; kind < NET_KINDS; kind++)
                answers[kind * width + i] =
                    (int16_t)lrint(FULL_ACTIVATION * clamp(targets[kind][region->muscles[i]], -1, 1));
    }
}

// A region keeps the few rows that tell most of its muscles' effect: in turn the longest of those that are
// left, with the part of each other row that lies along it.
static void pack_gains(const Samples *samples, const Desk *desk, int r, Sample *sample) {
    const Region *region = &samples->controller->regions[r];
    int16_t *answers = (int16_t *)((char *)sample + samples->answers_at[r]);
    const Sensitivity *sensitivity = desk->explorer->sensitivity;
    int count = region->muscle_count, rows = sensitivity->rows;
    double *gains = desk->gains, *way = gains + rows * count, along[3 * MOST_EFFECTORS + MOST_COORDINATES];
    for (int i = 0; i < rows * count; i++)
        gains[i] = sensitivity_gain(sensitivity, i / count, region->muscles[i % count]);
    for (int task = 0; task < samples->task_rows[r]; task++) {
        for (int row = 0; row < rows; row++)
            along[row] = sqrt(cblas_ddot(count, &gains[row * count], 1, &gains[row * count], 1));
        int longest = (int)cblas_idamax(rows, along, 1);
        for (int i = 0; i < count; i++)
            way[i] = gains[longest * count + i] / (along[longest] + 1e-30);
        cblas_dgemv(CblasRowMajor, CblasNoTrans, rows, count, 1, gains, count, way, 1, 0, along, 1);
        cblas_dger(CblasRowMajor, rows, count, -1, along, 1, way, 1, gains, count);
        double size = cblas_dnrm2(rows, along, 1);
        for (int i = 0; i < count; i++)
            answers[(NET_KINDS + task) * lane_padded(count) + i] = upper_half((float)(size * way[i]));
    }
}

// Draws the first posture's numbers toward one of the focus's.
static bool bring_into_focus(const Sampler *sampler, int index, int dimensions, double *numbers) {
    Random random = random_stream(sampler->seed, (uint64_t)index + (UINT64_C(2) << 32));
    if (!sampler->focus || !sampler->focus->count || random_between(&random, 0, 1) >= sampler->recipe->focus)
        return false;
    const double *centre =
        &sampler->focus->numbers[random_below(&random, sampler->focus->count) * dimensions];
    for (int i = 0; i < dimensions; i++)
        numbers[i] = clamp(centre[i] + FOCUS_SPREAD * (2 * numbers[i] - 1), 0, 1);
    return true;
}

static void draw_sample(const Sampler *sampler, int index, Desk *desk, Sample *sample) {
    const Samples *samples = sampler->samples;
    Inverse *inverse = desk->explorer->inverse;
    double *numbers = &sampler->numbers[(size_t)index * (size_t)sampler->dimensions];
    bool tests = index >= samples->count;
    bool still = !tests && index % STILL_EVERY == 0, plain = still && index / STILL_EVERY % PLAIN_EVERY == 0;
    bool focused =
        !tests && bring_into_focus(sampler, index, desk->explorer->dimensions, numbers + SHAPE_NUMBERS);
    Random random = random_stream(tests ? TEST_SEED : sampler->seed,
                                  (uint64_t)(index - tests * samples->count) + (UINT64_C(1) << 32));
    if (still)
        numbers[PHASE] = 0;
    draw_motion(desk->explorer, numbers, focused || plain, &random, desk->motion);
    memset(desk->held, 0, sizeof(double) * (size_t)samples->model->body->effector_names.count);
    if (!(draw_loads(inverse, plain ? 0 : sampler->recipe->heaviest_load, &random, desk->motion,
                     desk->held) <= MOST_RESERVE))
        return;
    sample->held = true;
    sample->tone = (float)tone_bracing(numbers[TONE]); // most movement is at low tone
    pack_motion(samples->model, desk, sample->values);
    sensitivity_find(desk->explorer->sensitivity); // while the statics are those of the held pose
    for (int r = 0; r < samples->controller->region_count; r++)
        if (samples->task_rows[r])
            pack_gains(samples, desk, r, sample);
    inverse_brace(inverse);
    if (still)
        memset(inverse->movement, 0, sizeof(double) * (size_t)samples->model->musculature->muscle_count);
    else
        inverse_move(inverse, &desk->motion, sample->tone);
    pack_activations(samples, inverse, sample);
}

static void draw_chunk(void *context, int chunk, int worker, void *result) {
    const Sampler *sampler = context;
    for (int i = 0; i < CHUNK; i++)
        draw_sample(sampler, chunk * CHUNK + i, &sampler->desks[worker],
                    (Sample *)((char *)result + (size_t)i * sampler->samples->size));
}

// The seed shifts the Sobol sequence. Dimensions beyond those that GSL has are pseudo-random.
static void draw_numbers(Scope *scope, uint64_t seed, int count, int dimensions, double *numbers) {
    double shifts[SOBOL_DIMENSIONS];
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
}

static void keep_held(Scope *scope, Samples *samples) {
    samples->kept_count = samples->fitted = 0;
    for (int s = 0; s < samples->count + samples->test_count; s++) {
        samples->kept[samples->kept_count] = s;
        samples->kept_count += samples_at(samples, samples->kept_count)->held;
        samples->fitted = s < samples->count ? samples->kept_count : samples->fitted;
    }
    if ((samples->count && !samples->fitted) ||
        (samples->test_count && samples->kept_count == samples->fitted))
        fail(scope, NOWHERE, "the muscles can hold too few of the %d samples; ask for more", samples->count);
}

void samples_draw(Samples *samples, const Executor *executor, const Recipe *recipe, int pass,
                  const Focus *focus) {
    Scope *scratch = scope_child(executor->scope);
    const Model *model = samples->model;
    Sampler sampler = {.samples = samples,
                       .recipe = recipe,
                       .focus = focus,
                       .desks = NEW(scratch, Desk, executor->threads),
                       .seed = pass ? random_stream(recipe->seed, (uint64_t)pass + (UINT64_C(3) << 32)).state
                                    : recipe->seed};
    for (int t = 0; t < executor->threads; t++)
        sampler.desks[t] =
            (Desk){explorer_create(scratch, model, samples->controller),
                   motion_create(scratch, model->skeleton->dof_count),
                   NEW(scratch, double, model->body->effector_names.count),
                   NEW(scratch, double,
                       (3 * model->body->effector_names.count + model->skeleton->dof_count + 1) *
                           model->musculature->muscle_count)};
    int total = samples->count + samples->test_count,
        dimensions = SHAPE_NUMBERS + 2 * sampler.desks->explorer->dimensions;
    sampler.dimensions = dimensions;
    sampler.numbers = NEW(scratch, double, (size_t)total *(size_t)dimensions);
    draw_numbers(scratch, sampler.seed, samples->count, dimensions, sampler.numbers);
    draw_numbers(scratch, TEST_SEED, samples->test_count, dimensions,
                 sampler.numbers + (size_t)samples->count * (size_t)dimensions);
    executor_run(executor, &(Jobs){WORK_SAMPLING, CHUNK, total / CHUNK, CHUNK * samples->size, samples->bytes,
                                   draw_chunk, &sampler, NULL});
    keep_held(scratch, samples);
    scope_destroy(scratch);
}

typedef struct {
    const Samples *samples;
    Motion *motions; // [threads]
} Projection;

static void project_chunk(void *context, int chunk, int worker) {
    const Projection *projection = context;
    const Samples *samples = projection->samples;
    double held[MOST_EFFECTORS];
    for (int s = chunk * CHUNK; s < min_int((chunk + 1) * CHUNK, samples->kept_count); s++) {
        sample_unpack(samples, s, &projection->motions[worker], held);
        for (int r = 0; r < samples->controller->region_count; r++) {
            const Region *region = &samples->controller->regions[r];
            region_inputs(region, samples->model->skeleton->dof_count, &projection->motions[worker], held,
                          samples_at(samples, s)->tone, sample_inputs(samples, s, r));
        }
    }
}

void samples_project(Scope *scope, Samples *samples, const Executor *executor) {
    Scope *scratch = scope_child(scope);
    for (int r = 0; r < samples->controller->region_count; r++)
        if (!samples->inputs[r])
            samples->inputs[r] =
                NEW(scope, float,
                    (size_t)(samples->count + samples->test_count) *
                        (size_t)region_net_inputs(&samples->controller->regions[r], NET_MOVEMENT));
    Projection projection = {samples, NEW(scratch, Motion, executor->threads)};
    for (int t = 0; t < executor->threads; t++)
        projection.motions[t] = motion_create(scratch, samples->model->skeleton->dof_count);
    workers_run(executor->workers, whole_chunks(samples->kept_count) / CHUNK, project_chunk, &projection);
    scope_destroy(scratch);
}
