#include "tools/scene/skin_track.h"

// The budgets count the values in all of a quantity's components.
enum { SKIN_BUDGET = 2000000, MUSCLE_BUDGET = 1000000, STRAIN_BUDGET = 400000 };
enum { MOST_COMPONENTS = 32, MOST_FRAMES = 6000 };
// Components smaller than these, as a root mean square, are dropped.
static const double FINEST_OFFSET = 1e-5, FINEST_STRAIN = 1e-3;
// How softly a muscle's surface passes from one bone to the next, in metres.
static const double BLEND = 0.02;

static Components *budgeted(Scope *scope, int width, int budget, int rows) {
    return components_create(scope, width, max_int(1, min_int(MOST_COMPONENTS, budget / width)), rows);
}

// A vertex follows the bones that carry the near parts of its own muscle. `shares` is zero before and after.
static SkinWeights weigh_by_belly(const Belly *belly, Vec3 vertex, double *shares) {
    const BellyPoint *end = belly->points + belly->count;
    for (const BellyPoint *point = belly->points; point < end; point++)
        shares[point->bone] += 1 / square(square(vec_distance(vertex, point->at)) + square(BLEND));
    SkinWeights weights = {0};
    double heaviest[SKIN_BONES] = {0}, total = 0;
    for (int i = 0; i < SKIN_BONES; i++) {
        for (const BellyPoint *point = belly->points; point < end; point++)
            if (shares[point->bone] > heaviest[i]) {
                heaviest[i] = shares[point->bone];
                weights.bones[i] = point->bone;
            }
        shares[weights.bones[i]] = 0;
        total += heaviest[i];
    }
    for (int i = 0; i < SKIN_BONES; i++)
        weights.weights[i] = (float)(heaviest[i] / total);
    for (const BellyPoint *point = belly->points; point < end; point++)
        shares[point->bone] = 0;
    return weights;
}

static SkinWeights *weigh_muscles(Scope *scope, const Flesh *flesh) {
    SkinWeights *weights = NEW(scope, SkinWeights, flesh->muscles.vertex_count);
    double *shares = NEW(scope, double, flesh->model->skeleton->bone_count);
    int *belly_of = NEW(scope, int, flesh->model->musculature->muscle_count);
    for (int b = 0; b < flesh->belly_count; b++)
        belly_of[flesh->bellies[b].muscle] = b;
    for (int v = 0; v < flesh->muscles.vertex_count; v++)
        weights[v] = weigh_by_belly(&flesh->bellies[belly_of[flesh->muscle_of[v]]],
                                    flesh->muscles.vertices[v], shares);
    return weights;
}

SkinTrack *skin_track_create(Scope *scope, const Skinning *skinning, long frames, bool simulated) {
    const Flesh *flesh = skinning->flesh;
    int stride = 1 + (int)(frames / MOST_FRAMES), rows = (int)(frames / stride) + 2;
    SkinTrack *track = NEW(scope, SkinTrack, 1);
    *track = (SkinTrack){
        .flesh = flesh,
        .skin = {&flesh->skin, *skinning, budgeted(scope, 3 * flesh->skin.vertex_count, SKIN_BUDGET, rows)},
        .strain = simulated ? budgeted(scope, flesh->skin.vertex_count, STRAIN_BUDGET, rows) : NULL,
        .frames_expected = frames,
        .stride = stride,
        .times = NEW(scope, float, rows),
        .moves = NEW(scope, Frame, flesh->model->skeleton->bone_count)};
    if (simulated && flesh->muscles.vertex_count)
        track->muscles = (Sheet){&flesh->muscles,
                                 {.flesh = flesh, .weights = weigh_muscles(scope, flesh)},
                                 budgeted(scope, 3 * flesh->muscles.vertex_count, MUSCLE_BUDGET, rows)};
    return track;
}

static void add_shape(const Sheet *sheet, const Frame *moves, const Vec3 *actual) {
    float *row = components_add(sheet->shape);
    for (int v = 0; v < sheet->mesh->vertex_count; v++) {
        Frame blend = skinning_blend(&sheet->skinning, moves, v);
        Vec3 residual = bind_residual(&blend, sheet->mesh->vertices[v], actual[v]);
        for (int k = 0; k < 3; k++)
            *row++ = (float)vec_at(residual, k);
    }
}

void skin_track_add(SkinTrack *track, double time, const Pose *pose, const Vec3 *skin, const float *strains,
                    const Vec3 *muscles) {
    long index = track->frames_seen++;
    if (index % track->stride && index + 1 != track->frames_expected)
        return;
    if (track->frame_count && (float)time <= track->times[track->frame_count - 1])
        return;
    track->times[track->frame_count++] = (float)time;
    skinning_moves(&track->skin.skinning, pose, track->moves);
    add_shape(&track->skin, track->moves, skin);
    if (track->muscles.shape)
        add_shape(&track->muscles, track->moves, muscles);
    float *row = track->strain ? components_add(track->strain) : NULL;
    for (int v = 0; row && v < track->strain->width; v++)
        row[v] = strains[v];
}

void skin_track_finish(SkinTrack *track) {
    components_finish(track->skin.shape, square(FINEST_OFFSET) * track->skin.mesh->vertex_count);
    if (track->muscles.shape)
        components_finish(track->muscles.shape, square(FINEST_OFFSET) * track->muscles.mesh->vertex_count);
    if (track->strain)
        components_finish(track->strain, square(FINEST_STRAIN) * track->strain->width);
}

double skin_track_error(const SkinTrack *track) {
    return sqrt(track->skin.shape->lost / track->frame_count / track->skin.mesh->vertex_count);
}

float component_extent(const Components *components, int k) {
    const float *vector = components_vector(components, k);
    float extent = 0;
    for (int i = 0; i < components->width; i++)
        extent = fmaxf(extent, fabsf(vector[i]));
    return extent;
}

void sheet_pack_weights(const Sheet *sheet, uint16_t *bones, float *weights) {
    for (int i = 0; i < SKIN_BONES * sheet->mesh->vertex_count; i++) {
        const SkinWeights *vertex = &sheet->skinning.weights[i / SKIN_BONES];
        weights[i] = vertex->weights[i % SKIN_BONES];
        bones[i] = (uint16_t)(weights[i] > 0 ? vertex->bones[i % SKIN_BONES] : 0);
    }
}
