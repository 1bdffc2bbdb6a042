#include "training/trials/regression.h"

#include <cblas.h>

enum { ITERATIONS = 150 };
static const double RIDGE = 0.015;
// Larger errors count in proportion, and not squared.
static const double USUAL_ERROR = 0.1 * DEGREE;

Regression regression_for(const Controller *controller, int effectors) {
    Regression regression = {
        .layer_count = controller->region_count, .errors = 3 * effectors, .width = 3 * effectors};
    for (int r = 0; r < controller->region_count; r++) {
        const Net *net = controller->regions[r].nets[NET_POSE];
        int last = net->layer_count - 1, features = net->sizes[last] + 1,
            outputs = lane_padded(net->sizes[last + 1]);
        regression.layers[r] =
            (LastLayer){net->layers[last], features, outputs, regression.width, regression.weight_count};
        regression.width += features + regression.errors * outputs;
        regression.weight_count += features * outputs;
    }
    return regression;
}

static float weight_of(const float *row, int error) {
    return (float)(1 / (1 + cblas_snrm2(3, &row[error / 3 * 3], 1) / USUAL_ERROR));
}

static float dot(int count, const float *a, const float *b) {
    return (float)cblas_dsdot(count, a, 1, b, 1);
}

typedef struct {
    const Regression *regression;
    const float *rows;
    int count;
    float *outputs; // a row a posture, for one layer
    float *moves;   // [count][errors]
} Problem;

static const float *row_of(const Problem *problem, int posture) {
    return &problem->rows[(size_t)posture * (size_t)problem->regression->width];
}

// Sets the moves that the change would give.
static void push(const Problem *p, const float *change) {
    const Regression *r = p->regression;
    for (const LastLayer *layer = r->layers; layer < r->layers + r->layer_count; layer++) {
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, p->count, layer->outputs, layer->features, 1,
                    p->rows + layer->row_at, r->width, change + layer->change_at, layer->outputs, 0,
                    p->outputs, layer->outputs);
        for (int i = 0; i < p->count; i++)
            cblas_sgemv(CblasRowMajor, CblasNoTrans, r->errors, layer->outputs, 1,
                        row_of(p, i) + layer->row_at + layer->features, layer->outputs,
                        &p->outputs[i * layer->outputs], 1, layer > r->layers, &p->moves[i * r->errors], 1);
    }
}

// The slope of the moves' weighted squares, by the layers' weights.
static void pull(const Problem *p, float *slope) {
    const Regression *r = p->regression;
    for (int i = 0; i < p->count * r->errors; i++)
        p->moves[i] *= weight_of(row_of(p, i / r->errors), i % r->errors);
    for (const LastLayer *layer = r->layers; layer < r->layers + r->layer_count; layer++) {
        for (int i = 0; i < p->count; i++)
            cblas_sgemv(CblasRowMajor, CblasTrans, r->errors, layer->outputs, 1,
                        row_of(p, i) + layer->row_at + layer->features, layer->outputs,
                        &p->moves[i * r->errors], 1, 0, &p->outputs[i * layer->outputs], 1);
        cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, layer->features, layer->outputs, p->count, 1,
                    p->rows + layer->row_at, r->width, p->outputs, layer->outputs, 0,
                    slope + layer->change_at, layer->outputs);
    }
}

static float find_ridge(const Problem *p) {
    const Regression *r = p->regression;
    double sum = 0;
    for (const LastLayer *layer = r->layers; layer < r->layers + r->layer_count; layer++)
        for (int i = 0; i < p->count; i++) {
            const float *features = row_of(p, i) + layer->row_at, *gains = features + layer->features;
            sum += dot(layer->features, features, features) * dot(r->errors * layer->outputs, gains, gains);
        }
    return (float)(RIDGE * sum / r->errors / p->count);
}

// By conjugate gradients.
float *regression_solve(Scope *scope, const Regression *regression, const float *rows, int count) {
    int size = regression->weight_count, widest = 0;
    for (int l = 0; l < regression->layer_count; l++)
        widest = max_int(widest, regression->layers[l].outputs);
    Problem problem = {regression, rows, count, NEW(scope, float, (size_t)count *(size_t)widest),
                       NEW(scope, float, count * regression->errors)};
    float *change = NEW(scope, float, size), *residual = NEW(scope, float, size),
          *bent = NEW(scope, float, size), ridge = find_ridge(&problem);
    for (int i = 0; i < count; i++)
        cblas_scopy(regression->errors, row_of(&problem, i), 1, &problem.moves[i * regression->errors], 1);
    pull(&problem, residual);
    float *way = COPY(scope, float, residual, size), left = dot(size, residual, residual), first = left;
    for (int i = 0; i < ITERATIONS && left > 1e-10f * first; i++) {
        push(&problem, way);
        pull(&problem, bent);
        cblas_saxpy(size, ridge, way, 1, bent, 1);
        float length = left / dot(size, way, bent), before = left;
        cblas_saxpy(size, length, way, 1, change, 1);
        cblas_saxpy(size, -length, bent, 1, residual, 1);
        left = dot(size, residual, residual);
        for (int k = 0; k < size; k++)
            way[k] = residual[k] + left / before * way[k];
    }
    return change;
}

void regression_apply(const Regression *regression, const float *change, float share) {
    for (const LastLayer *layer = regression->layers; layer < regression->layers + regression->layer_count;
         layer++)
        cblas_saxpy(layer->features * layer->outputs, share, change + layer->change_at, 1, layer->weights, 1);
}

float regression_best_share(const Regression *regression, const float *before, const float *after,
                            int count) {
    double along = 0, size = 1e-30;
    for (int i = 0; i < count; i++, before += regression->width, after += regression->width)
        for (int k = 0; k < regression->errors; k++) {
            double gone = before[k] - after[k];
            along += weight_of(before, k) * gone * before[k];
            size += weight_of(before, k) * gone * gone;
        }
    return (float)clamp(along / size, 0, 2);
}
