// A checkpoint is a line of text that names the training, each fit's step, weights and Adam moments in the
// machine's byte order, and a checksum of all that.
#include "training/checkpoint.h"

#include "base/text.h"

#include <string.h>
#include <unistd.h>

enum { CHECKPOINT_FORMAT = 1, LARGEST_CHECKPOINT_MB = 4096 };

static const char *checkpoint_path(Scope *scope, const Training *training) {
    return path_join(scope, training->folder, "checkpoint.bin");
}

// Copies between the fits and `bytes`, or only measures if that is NULL. Returns the size without the
// checksum.
static size_t transfer(const char *title, Fit *const *fits, int count, char *bytes, bool saving) {
    size_t used = strlen(title);
    for (int f = 0; f < count; f++) {
        int32_t step = fits[f]->step;
        void *parts[] = {&step, fits[f]->net->weights, fits[f]->momentum, fits[f]->energy};
        for (int i = 0; i < COUNT(parts); i++) {
            size_t size = i ? sizeof(float) * (size_t)fits[f]->net->weight_count : sizeof step;
            if (bytes)
                memcpy(saving ? bytes + used : parts[i], saving ? parts[i] : bytes + used, size);
            used += size;
        }
        fits[f]->step = step;
    }
    return used;
}

static const char *title_of(Scope *scope, const Training *training) {
    return scope_format(scope, "sinew checkpoint %d body %s seed %llu samples %d steps %d\n",
                        CHECKPOINT_FORMAT, digest_text(scope, training->model->hash),
                        (unsigned long long)training->seed, training->budget.samples, training->budget.steps);
}

void checkpoint_save(const Training *training, Fit *const *fits, int count) {
    Scope *scratch = scope_child(training->scope);
    const char *title = title_of(scratch, training);
    size_t size = transfer(title, fits, count, NULL, true);
    char *bytes = NEW(scratch, char, size + sizeof(uint64_t));
    snprintf(bytes, size, "%s", title);
    transfer(title, fits, count, bytes, true);
    uint64_t checksum = hash_bytes(HASH_START, bytes, size);
    memcpy(bytes + size, &checksum, sizeof checksum);
    file_write(scratch, checkpoint_path(scratch, training), bytes, size + sizeof checksum);
    scope_destroy(scratch);
}

void checkpoint_resume(const Training *training, Fit *const *fits, int count) {
    Scope *scratch = scope_child(training->scope);
    const char *path = checkpoint_path(scratch, training), *title = title_of(scratch, training);
    if (file_exists(path)) {
        Bytes bytes = file_read(scratch, path, MEGABYTES(LARGEST_CHECKPOINT_MB), NOWHERE);
        size_t size = transfer(title, fits, count, NULL, false);
        uint64_t checksum = hash_bytes(HASH_START, bytes.data, bytes.size < size ? 0 : size);
        if (bytes.size == size + sizeof checksum && text_starts(bytes.data, title) &&
            memcmp(bytes.data + size, &checksum, sizeof checksum) == 0) {
            transfer(title, fits, count, bytes.data, false);
            note(scratch, IN_FILE(path), "resuming from this checkpoint");
        } else {
            note(scratch, IN_FILE(path),
                 "this checkpoint is damaged, or from another body, seed or effort; starting afresh");
        }
    }
    scope_destroy(scratch);
}

void checkpoint_remove(const Training *training) {
    unlink(checkpoint_path(training->scope, training));
}
