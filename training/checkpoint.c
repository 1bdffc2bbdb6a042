// A checkpoint is a line of text that names the training, each fit's step, weights and momenta in the
// machine's byte order, and a checksum of all that. Format 1 has Adam's two moments for the momenta, and
// other counts of steps; its weights are taken up at the same share of the fit.
#include "training/checkpoint.h"

#include "base/text.h"

#include <string.h>
#include <unistd.h>

enum { CHECKPOINT_FORMAT = 2, LARGEST_CHECKPOINT_MB = 4096 };

static const char *checkpoint_path(Scope *scope, const Training *training) {
    return path_join(scope, training->folder, "checkpoint.bin");
}

// Copies between the fits and `bytes`, or only measures if that is NULL. Returns the size without the title
// and the checksum.
static size_t transfer(int format, Fit *const *fits, int count, char *bytes, bool saving) {
    size_t used = 0;
    for (int f = 0; f < count; f++) {
        int32_t step = fits[f]->step;
        void *parts[] = {&step, fits[f]->net->weights, format == 1 ? NULL : fits[f]->muon.momentum, NULL};
        for (int i = 0; i < COUNT(parts) - (format != 1); i++) {
            size_t size = i ? sizeof(float) * (size_t)fits[f]->net->weight_count : sizeof step;
            if (bytes && parts[i])
                memcpy(saving ? bytes + used : parts[i], saving ? parts[i] : bytes + used, size);
            used += size;
        }
        fits[f]->step = step;
    }
    return used;
}

static const char *title_of(Scope *scope, const Training *training, int format, int steps) {
    return scope_format(scope, "sinew checkpoint %d body %s seed %llu samples %d steps %d\n", format,
                        digest_text(scope, training->model->hash), (unsigned long long)training->seed,
                        training->budget.samples, steps);
}

void checkpoint_save(const Training *training, Fit *const *fits, int count) {
    Scope *scratch = scope_child(training->scope);
    const char *title = title_of(scratch, training, CHECKPOINT_FORMAT, training->budget.steps);
    size_t size = strlen(title) + transfer(CHECKPOINT_FORMAT, fits, count, NULL, true);
    char *bytes = NEW(scratch, char, size + sizeof(uint64_t));
    snprintf(bytes, size, "%s", title);
    transfer(CHECKPOINT_FORMAT, fits, count, bytes + strlen(title), true);
    uint64_t checksum = hash_bytes(HASH_START, bytes, size);
    memcpy(bytes + size, &checksum, sizeof checksum);
    file_write(scratch, checkpoint_path(scratch, training), bytes, size + sizeof checksum);
    scope_destroy(scratch);
}

static bool take_up(Scope *scope, const Training *training, Fit *const *fits, int count, Bytes bytes,
                    int format) {
    static const int FORMAT_1_STEPS[] = {50000, 500000, 8000000};
    int steps = format == 1 ? FORMAT_1_STEPS[training->effort] : training->budget.steps;
    const char *title = title_of(scope, training, format, steps);
    size_t size = strlen(title) + transfer(format, fits, count, NULL, false);
    uint64_t checksum = hash_bytes(HASH_START, bytes.data, bytes.size < size ? 0 : size);
    if (bytes.size != size + sizeof checksum || !text_starts(bytes.data, title) ||
        memcmp(bytes.data + size, &checksum, sizeof checksum) != 0)
        return false;
    transfer(format, fits, count, bytes.data + strlen(title), false);
    for (int f = 0; f < count; f++)
        fits[f]->step = (int)((int64_t)fits[f]->step * training->budget.steps / steps);
    return true;
}

void checkpoint_resume(const Training *training, Fit *const *fits, int count) {
    Scope *scratch = scope_child(training->scope);
    const char *path = checkpoint_path(scratch, training);
    if (file_exists(path)) {
        Bytes bytes = file_read(scratch, path, MEGABYTES(LARGEST_CHECKPOINT_MB), NOWHERE);
        if (take_up(scratch, training, fits, count, bytes, CHECKPOINT_FORMAT) ||
            take_up(scratch, training, fits, count, bytes, 1))
            note(scratch, IN_FILE(path), "resuming from this checkpoint");
        else
            note(scratch, IN_FILE(path),
                 "this checkpoint is damaged, or from another body, seed or effort; starting afresh");
    }
    scope_destroy(scratch);
}

void checkpoint_remove(const Training *training) {
    unlink(checkpoint_path(training->scope, training));
}
