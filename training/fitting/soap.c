#include "training/fitting/soap.h"

#include "base/vec.h"

#include <cblas.h>
#include <string.h>

// The covariances take in one step of the first so many, and the axes follow them in one of the second.
enum { COVARIANCE_PERIOD = 4, AXES_PERIOD = 20, WARM_UP_STEPS = 60 };
static const float COVARIANCE_DECAY = 0.95f;
// This share of a covariance's trace is added to its diagonal, which keeps the axes independent.
static const float RIDGE = 1e-6f;
// Outputs are small and linear, so their layer moves less.
static const float OUTPUT_SHARE = 0.25f;
// A learning rate is for a batch of this size. Steps grow with the root of a larger one's, as its noise
// falls.
static const float PLAIN_BATCH = 64;

Soap soap_create(Scope *scope, const Net *net, int layer, int batch) {
    int rows = net->sizes[layer] + 1, columns = lane_padded(net->sizes[layer + 1]),
        side = max_int(rows, columns);
    Soap soap = {.weights = net->layers[layer],
                 .sizes = {rows, columns},
                 .share =
                     (layer + 1 == net->layer_count ? OUTPUT_SHARE : 1) * sqrtf((float)batch / PLAIN_BATCH),
                 .memory_count = 2 * (rows * columns + rows * rows + columns * columns),
                 .scratch = NEW(scope, float, side *(side + 1))};
    soap.mean = soap.memory = NEW(scope, float, soap.memory_count);
    soap.squares = soap.mean + rows * columns;
    float *next = soap.squares + rows * columns;
    for (int i = 0; i < 2; i++) {
        int size = soap.sizes[i];
        soap.covariances[i] = next;
        soap.axes[i] = next + size * size;
        next += 2 * size * size;
        for (int k = 0; k < size; k++)
            soap.axes[i][k * (size + 1)] = 1;
    }
    return soap;
}

// result = kept result + scale matrix', for the matrix taken onto the axes, or `back` from them.
static void rotate(const Soap *soap, bool back, const float *matrix, float scale, float kept, float *result) {
    int rows = soap->sizes[0], columns = soap->sizes[1];
    cblas_sgemm(CblasRowMajor, back ? CblasTrans : CblasNoTrans, CblasNoTrans, rows, columns, rows, 1,
                soap->axes[0], rows, matrix, columns, 0, soap->scratch, columns);
    cblas_sgemm(CblasRowMajor, CblasNoTrans, back ? CblasNoTrans : CblasTrans, rows, columns, columns, scale,
                soap->scratch, columns, soap->axes[1], columns, kept, result, columns);
}

static void add_to_covariances(const Soap *soap, const float *gradient) {
    for (int i = 0; i < 2; i++)
        cblas_sgemm(CblasRowMajor, i ? CblasTrans : CblasNoTrans, i ? CblasNoTrans : CblasTrans,
                    soap->sizes[i], soap->sizes[i], soap->sizes[!i], 1, gradient, soap->sizes[1], gradient,
                    soap->sizes[1], COVARIANCE_DECAY, soap->covariances[i], soap->sizes[i]);
}

// One step of orthogonal iteration. Gram-Schmidt is applied twice, as floats need.
static void follow_covariance(const float *covariance, int size, float *axes, float *scratch) {
    float trace = cblas_sasum(size, covariance, size + 1), *along = scratch + size * size;
    if (!(trace > 1e-30f))
        return;
    memcpy(scratch, axes, sizeof(float) * (size_t)(size * size));
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, size, size, size, 1 / trace, scratch, size,
                covariance, size, RIDGE, axes, size);
    for (int k = 0; k < size; k++) {
        float *axis = &axes[k * size];
        for (int twice = 0; twice < 2 && k; twice++) {
            cblas_sgemv(CblasRowMajor, CblasNoTrans, k, size, 1, axes, size, axis, 1, 0, along, 1);
            cblas_sgemv(CblasRowMajor, CblasTrans, k, size, -1, axes, size, along, 1, 1, axis, 1);
        }
        cblas_sscal(size, 1 / sqrtf(cblas_sdot(size, axis, 1, axis, 1) + 1e-30f), axis, 1);
    }
}

void soap_step(const Soap *soap, float *gradient, int step, double rate) {
    bool young = step < AXES_PERIOD;
    if (young || step % COVARIANCE_PERIOD == 0)
        add_to_covariances(soap, gradient);
    if (young || step % AXES_PERIOD == 0) {
        rotate(soap, true, soap->mean, 1, 0, soap->mean);
        for (int i = 0; i < 2; i++)
            follow_covariance(soap->covariances[i], soap->sizes[i], soap->axes[i], soap->scratch);
        rotate(soap, false, soap->mean, 1, 0, soap->mean);
    }
    rotate(soap, false, gradient, 1, 0, gradient);
    PICK_KERNEL(apply_adam)(gradient, soap->mean, soap->squares, soap_weight_count(soap));
    rotate(soap, true, gradient, -soap->share * (float)(rate * fmin(1, (step + 1.0) / WARM_UP_STEPS)), 1,
           soap->weights);
}
