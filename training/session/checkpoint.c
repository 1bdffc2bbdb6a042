// A checkpoint is a line of text that names its format and its training, the state in the machine's byte
// order, and a checksum of all that.
#include "training/session/checkpoint.h"

#include "base/text.h"
#include "storage/output.h"
#include "training/session/store.h"
#include "training/trials/tuning.h"

#include <string.h>

enum { CHECKPOINT_FORMAT = 4, LARGEST_CHECKPOINT_MB = 8192 };

// Writes to `stream`, or else reads from `bytes`.
typedef struct {
    int format;
    FILE *stream;
    uint64_t checksum;
    Bytes bytes;
    size_t at;
} Cursor;

static void pass(Cursor *cursor, void *data, size_t size) {
    if (cursor->stream) {
        fwrite(data, 1, size, cursor->stream);
        cursor->checksum = hash_bytes(cursor->checksum, data, size);
    } else if (cursor->at + size <= cursor->bytes.size) {
        memcpy(data, cursor->bytes.data + cursor->at, size);
    }
    cursor->at += size;
}

#define PASS(cursor, value) pass(cursor, &(value), sizeof(value))

static void pass_tuning(Cursor *cursor, Tuning *tuning, int regions) {
    for (int r = 0; r < regions; r++) {
        PASS(cursor, tuning->relaxed[r]);
        PASS(cursor, tuning->braced[r]);
    }
    double *settings[] = {&tuning->delay, &tuning->lead, &tuning->scaling, &tuning->long_loop,
                          &tuning->correction};
    for (int i = 0; i < COUNT(settings); i++)
        PASS(cursor, *settings[i]);
}

// The formats before 4 hold another optimiser's memory, which is of no use. Their weights go on from the
// start of the pass.
static void read_old_fit(Cursor *cursor, Fit *fit, size_t curve_size, int memories, int pass_index) {
    size_t size = sizeof(float) * (size_t)fit->net->weight_count;
    cursor->at += sizeof fit->step;
    pass(cursor, fit->net->weights, size);
    pass(cursor, fit->curve, curve_size);
    cursor->at += fit->fann ? fit->memory[0].size + fit->memory[1].size : (size_t)memories * size;
    fit->step = pass_index * fit->round.steps;
}

static void pass_fits(Cursor *cursor, State *state) {
    size_t row = sizeof(double) * (size_t)state->model->skeleton->dof_count;
    for (int r = 0; r < state->controller->region_count; r++) {
        Region *region = &state->controller->regions[r];
        PASS(cursor, region->input_count);
        pass(cursor, region->mean, row);
        pass(cursor, region->basis, row * (size_t)region->input_count);
    }
    if (!cursor->stream)
        state_start_fits(state);
    for (int f = 0; f < state->fit_count; f++) {
        Span spans[MOST_FIT_SPANS];
        int count = fit_state(state->fits[f], spans);
        if (cursor->format < 4)
            read_old_fit(cursor, state->fits[f], spans[2].size, 1, state->pass);
        for (int i = 0; i < count && cursor->format >= 4; i++)
            pass(cursor, spans[i].data, spans[i].size);
        pass(cursor, state_curve(state, f),
             sizeof(HeldOut) * POINTS_A_PASS * (size_t)state_passes_before(state, state->round));
    }
}

static void pass_best(Cursor *cursor, State *state) {
    if (!cursor->stream) {
        Scope *scope = scope_child(state->scope);
        state_take_best(state, scope, controller_as_stored(scope, state->model, state->controller),
                        state->best_round);
    }
    pass(cursor, state->evaluation, sizeof(Evaluation));
    for (int e = 0; e < state->model->body->effector_names.count; e++)
        pass(cursor, &state->evaluation->effectors[e],
             cursor->format < 4 ? offsetof(EffectorFigures, stray) : sizeof(EffectorFigures));
    pass_tuning(cursor, &state->best->tuning, state->best->region_count);
    for (int i = 0; i < state->fit_count; i++) {
        Net **net = &state->best->regions[i / NET_KINDS].nets[i % NET_KINDS], shape = **net;
        pass(cursor, shape.sizes, sizeof(int) * (size_t)(shape.layer_count + 1));
        if (!cursor->stream)
            *net = net_create(state->best_scope, shape.sizes, shape.layer_count);
        pass(cursor, (*net)->weights, sizeof(float) * (size_t)(*net)->weight_count);
    }
}

static void pass_state(Cursor *cursor, State *state) {
    PASS(cursor, state->round);
    PASS(cursor, state->pass);
    PASS(cursor, state->best_round);
    PASS(cursor, state->seconds);
    PASS(cursor, state->work_seconds);
    PASS(cursor, state->fit_count);
    PASS(cursor, state->focus.count);
    pass(cursor, state->focus.numbers,
         sizeof(double) * (size_t)(state->focus.count * explorer_dimensions(state->model->limbs)));
    pass(cursor, state->milestones, sizeof(Milestone) * (size_t)state->round);
    pass_tuning(cursor, &state->controller->tuning, state->controller->region_count);
    if (state->fit_count)
        pass_fits(cursor, state);
    if (state->best_round >= 0)
        pass_best(cursor, state);
}

const char *checkpoint_path(Scope *scope, const char *folder, const char *stem, const Recipe *recipe,
                            uint64_t body_hash) {
    return path_join(
        scope, folder,
        scope_format(scope, "%s-%.8s.bin", stem, digest_text(scope, recipe_digest(recipe, body_hash))));
}

static char *title_of(Scope *scope, const State *state, int format, uint64_t body_hash) {
    return scope_format(scope, "sinew checkpoint %d body %s training %s\n", format,
                        digest_text(scope, body_hash),
                        digest_text(scope, recipe_digest(state->recipe, body_hash)));
}

void checkpoint_save(State *state, const char *folder) {
    Scope *scratch = scope_child(state->scope);
    Output *output = output_open(
        scratch, checkpoint_path(scratch, folder, "checkpoint", state->recipe, state->model->hash));
    Cursor cursor = {CHECKPOINT_FORMAT, .stream = output->stream, .checksum = HASH_START};
    char *title = title_of(scratch, state, CHECKPOINT_FORMAT, state->model->hash);
    pass(&cursor, title, strlen(title));
    pass_state(&cursor, state);
    fwrite(&cursor.checksum, sizeof cursor.checksum, 1, output->stream);
    output_commit(scratch, output);
    scope_destroy(scratch);
}

static Bytes fetch(Scope *scope, const Cluster *cluster, const char *path) {
    Bytes bytes = {0};
    if (!cluster->rank && file_exists(path))
        bytes = file_read_own(scope, path, MEGABYTES(LARGEST_CHECKPOINT_MB), NOWHERE);
    cluster_share(cluster, &bytes.size, sizeof bytes.size, 0);
    if (!bytes.data)
        bytes.data = NEW(scope, char, bytes.size + 1);
    cluster_share(cluster, bytes.data, bytes.size, 0);
    return bytes;
}

static bool is_whole(Bytes bytes, const char *title) {
    if (bytes.size < strlen(title) + sizeof(uint64_t) || !text_starts(bytes.data, title))
        return false;
    uint64_t checksum = hash_bytes(HASH_START, bytes.data, bytes.size - sizeof checksum);
    return memcmp(bytes.data + bytes.size - sizeof checksum, &checksum, sizeof checksum) == 0;
}

// Those of a body with a closed loop may differ in format 3, whose limbs ended at the loop.
static bool has_same_regions(Cursor cursor, const State *state) {
    int fit_count = 0;
    cursor.at += 3 * sizeof(int32_t) + sizeof state->seconds + sizeof state->work_seconds;
    PASS(&cursor, fit_count);
    return !fit_count || fit_count == state->controller->region_count * NET_KINDS;
}

// Returns whether there is a checkpoint for the body of this hash.
static bool resume(State *state, const Cluster *cluster, const char *folder, uint64_t body_hash,
                   int muscle_count) {
    Scope *scratch = scope_child(state->scope);
    const char *path = checkpoint_path(scratch, folder, "checkpoint", state->recipe, body_hash);
    Bytes bytes = fetch(scratch, cluster, path);
    int format = text_starts(bytes.data, "sinew checkpoint 3 ") ? 3 : CHECKPOINT_FORMAT;
    const char *title = title_of(scratch, state, format, body_hash);
    Cursor cursor = {format, .bytes = bytes, .at = strlen(title)};
    bool whole = is_whole(bytes, title);
    if (cursor.bytes.size && muscle_count != state->model->musculature->muscle_count) {
        note(scratch, IN_FILE(path),
             "this checkpoint's nets lack muscles that Sinew used to overlook in this body; starting afresh");
    } else if (whole && !has_same_regions(cursor, state)) {
        note(scratch, IN_FILE(path),
             "this checkpoint's nets were fitted without closing the body's loop; starting afresh");
    } else if (whole) {
        pass_state(&cursor, state);
        note(scratch, IN_FILE(path), "resuming from this checkpoint, after %.0f s of training",
             state->seconds);
    } else if (cursor.bytes.size) {
        note(scratch, IN_FILE(path), "this checkpoint is damaged, or from a later Sinew; starting afresh");
    }
    scope_destroy(scratch);
    return cursor.bytes.size;
}

void checkpoint_resume(State *state, const Cluster *cluster, const char *folder) {
    const Body *body = state->model->body;
    if (!resume(state, cluster, folder, state->model->hash, body->muscle_names.count) && body->former.hash)
        resume(state, cluster, folder, body->former.hash, body->former.muscle_count);
}

// The old formats have each fit's step and weights, and then Adam's two moments (1) or the momenta (2). An
// effort was one long fit, of nets as wide as those of one of today's rounds. That round goes on from them.
static bool take_up_old(State *state, Bytes bytes, int format, uint64_t body_hash) {
    static const int SAMPLES[] = {36000, 200000, 1000000}, ROUNDS[] = {0, 3, 4};
    static const int STEPS[][3] = {{50000, 500000, 8000000}, {16000, 200000, 3000000}};
    const Recipe *recipe = state->recipe;
    const char *title =
        scope_format(state->scope, "sinew checkpoint %d body %s seed %llu samples %d steps %d\n", format,
                     digest_text(state->scope, body_hash), (unsigned long long)recipe->seed,
                     SAMPLES[recipe->effort], STEPS[format - 1][recipe->effort]);
    if (recipe->overrides || !is_whole(bytes, title))
        return false;
    Round round = recipe_round(recipe, state->model, ROUNDS[recipe->effort]);
    size_t size = strlen(title) + sizeof(uint64_t);
    for (int i = 0, sizes[MOST_NET_LAYERS + 1]; i < state->controller->region_count * NET_KINDS; i++) {
        int layers =
            recipe_net(recipe, &round, &state->controller->regions[i / NET_KINDS], i % NET_KINDS, sizes);
        size +=
            sizeof(int32_t) +
            sizeof(float) * (size_t)((4 - format) * net_create(state->scope, sizes, layers)->weight_count);
    }
    if (size != bytes.size)
        return false;
    state->round = ROUNDS[recipe->effort];
    state_start_fits(state);
    Cursor cursor = {format, .bytes = bytes, .at = strlen(title)};
    for (int f = 0; f < state->fit_count; f++)
        read_old_fit(&cursor, state->fits[f], 0, 3 - format, 0);
    return true;
}

bool checkpoint_migrate(State *state, const Cluster *cluster, const char *folder) {
    Scope *scratch = scope_child(state->scope);
    const char *path = path_join(scratch, folder, "checkpoint.bin");
    Bytes bytes = fetch(scratch, cluster, path);
    bool taken = false;
    for (int format = 2; format >= 1 && !taken; format--)
        taken = take_up_old(state, bytes, format, state->model->hash) ||
                take_up_old(state, bytes, format, state->model->body->former.hash);
    if (bytes.size)
        note(scratch, IN_FILE(path),
             taken ? "resuming from this checkpoint"
                   : "this checkpoint is damaged, or from another body, seed or effort; starting afresh");
    scope_destroy(scratch);
    return taken;
}

bool checkpoint_exists(Scope *scope, const char *folder, const Recipe *recipe, uint64_t body_hash) {
    Scope *scratch = scope_child(scope);
    const char *old = path_join(scratch, folder, "checkpoint.bin");
    bool exists = file_exists(checkpoint_path(scratch, folder, "checkpoint", recipe, body_hash)) ||
                  (file_exists(old) &&
                   strstr(file_read_own(scratch, old, MEGABYTES(LARGEST_CHECKPOINT_MB), NOWHERE).data,
                          digest_text(scratch, body_hash)));
    scope_destroy(scratch);
    return exists;
}
