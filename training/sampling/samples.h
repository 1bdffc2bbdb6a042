// Sobol samples of pose, speed and acceleration along natural moves, with the inverse model's answers.
#pragma once

#include "training/executor/executor.h"
#include "training/sampling/explorer.h"
#include "training/sampling/recipe.h"

// A region answers for at most so many ways in which its muscles move the effectors and the joints.
enum { MOST_TASK_ROWS = 12 };
enum { MOST_TEST_SAMPLES = 1792 };

// A region's answers are these rows of its muscles, each padded to whole blocks. The first are activations,
// by NetKind, in units of 1 / FULL_ACTIVATION. The task rows follow, which say how activation errors would
// move the body, as the upper halves of floats.
enum { FULL_ACTIVATION = 32767 };

typedef struct {
    int32_t held; // false if the body cannot hold the pose, and the rest is then not set
    float tone;
    float values[]; // a load an effector, then position, speed and acceleration of each dof; then the answers
} Sample;

// Postures near which more samples are wanted, as an explorer's numbers.
typedef struct {
    int count;
    double *numbers;
} Focus;

typedef struct {
    const Model *model;
    const Controller *controller;
    int count, test_count; // the test samples come after the others, and are the same in every draw
    size_t size;           // of a sample
    char *bytes;
    size_t answers_at[MOST_LIMBS]; // [region_count]
    int task_rows[MOST_LIMBS];     // [region_count]
    float *inputs[MOST_LIMBS];     // [region_count]
    int *kept, kept_count, fitted; // those that are held; from `fitted` on, they are for testing
} Samples;

Samples *samples_create(Scope *scope, const Model *model, const Controller *controller, int count,
                        int test_count);
// Replaces the samples with those of this pass. `focus` may be NULL.
void samples_draw(Samples *samples, const Executor *executor, const Recipe *recipe, int pass,
                  const Focus *focus);

// Counts among those kept.
static inline const Sample *samples_at(const Samples *samples, int index) {
    return (const Sample *)(samples->bytes + (size_t)samples->kept[index] * samples->size);
}
static inline const int16_t *sample_answers(const Samples *samples, int index, int region) {
    return (const int16_t *)((const char *)samples_at(samples, index) + samples->answers_at[region]);
}
static inline float sample_target(const Samples *samples, int index, int region, NetKind kind, int muscle) {
    int width = lane_padded(samples->controller->regions[region].muscle_count);
    return (float)sample_answers(samples, index, region)[(int)kind * width + muscle] / FULL_ACTIVATION;
}
// `held` has room for each effector.
void sample_unpack(const Samples *samples, int index, Motion *motion, double *held);
// Works out the inputs, once the regions have their coordinates.
void samples_project(Scope *scope, Samples *samples, const Executor *executor);
// Those of the movement net, which start with the others'.
static inline float *sample_inputs(const Samples *samples, int index, int region) {
    return &samples->inputs[region][(size_t)index * (size_t)region_net_inputs(
                                                        &samples->controller->regions[region], NET_MOVEMENT)];
}
