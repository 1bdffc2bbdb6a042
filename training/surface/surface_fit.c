#include "training/surface/surface_fit.h"

#include "base/clock.h"
#include "training/surface/components.h"
#include "training/surface/polynomial.h"
#include "training/surface/surface_samples.h"

// Reading the components takes most of an evaluation's time, so all patches together get this many values.
enum { COMPONENT_BUDGET = 1500000 };
// A component is kept if it moves its patch by this much, root mean square, in metres; more if over budget.
static const double FINEST = 2e-5;
// Looser than a run's, in metres, because the fit averages over many samples.
static const double SAMPLE_TOLERANCE = 1e-4;
// A vertex is in the patch of each bone that has more than this share of its heaviest weight.
static const double LEAST_SHARE = 0.3;

// A patch while it is learned. Each vertex counts by the root of its share, in the fit and again in use.
typedef struct {
    SkinPatch patch;
    float *roots;
    Components *components;
} Piece;

typedef struct {
    Scope *scope;
    const SurfaceFit *fit;
    const Skinning *skinning;
    Tissue *tissue;
    Pose *pose;
    Frame *moves;
    Vec3 *actual;
    Piece *pieces;
    int piece_count;
} Learner;

static void report(const Learner *learner, const char *stage, int done, int count) {
    if (learner->fit->progress)
        learner->fit->progress->report(learner->fit->progress->context, stage, (double)done / count);
}

// Bones that move as one share a patch.
static void cut_pieces(Scope *scope, Learner *learner) {
    const Flesh *flesh = learner->fit->flesh;
    const Skeleton *skeleton = flesh->model->skeleton;
    Piece *all = learner->pieces = NEW(learner->scope, Piece, skeleton->mobility_count + 1);
    double *shares = NEW(learner->scope, double, skeleton->mobility_count + 1);
    for (int v = 0; v < flesh->skin.vertex_count; v++) {
        const SkinWeights *weights = &learner->skinning->weights[v];
        int groups[SKIN_BONES];
        double heaviest = 0, total = 0;
        for (int i = 0; i < SKIN_BONES; i++) {
            groups[i] = skeleton->links[weights->bones[i]].last_mobility + 1;
            heaviest = fmax(heaviest, shares[groups[i]] += weights->weights[i]);
        }
        double kept[SKIN_BONES];
        for (int i = 0; i < SKIN_BONES; i++) {
            total += kept[i] = fmax(shares[groups[i]] - LEAST_SHARE * heaviest, 0);
            shares[groups[i]] = 0;
        }
        for (int i = 0; i < SKIN_BONES; i++) {
            Piece *piece = &all[groups[i]];
            int count = piece->patch.vertex_count;
            if (kept[i] == 0)
                continue;
            *APPEND(learner->scope, piece->roots, count) = (float)sqrt(kept[i] / total);
            *APPEND(scope, piece->patch.vertices, piece->patch.vertex_count) = v;
        }
    }
    for (int g = 0; g <= skeleton->mobility_count; g++) {
        if (!all[g].patch.vertex_count)
            continue;
        all[g].components = components_create(learner->scope, 3 * all[g].patch.vertex_count,
                                              MOST_PATCH_COMPONENTS, learner->fit->samples);
        all[learner->piece_count++] = all[g];
    }
}

static void simulate(Learner *learner, const SurfaceSample *sample) {
    pose_set(learner->pose, sample->q, NULL);
    tissue_step(learner->tissue, learner->pose, sample->forces, 0);
    tissue_skin(learner->tissue, learner->actual, NULL);
    skinning_moves(learner->skinning, learner->pose, learner->moves);
}

static void add_residuals(Learner *learner) {
    const Vec3 *bound = learner->fit->flesh->skin.vertices;
    for (const Piece *piece = learner->pieces; piece < learner->pieces + learner->piece_count; piece++) {
        float *row = components_add(piece->components);
        for (int i = 0; i < piece->patch.vertex_count; i++) {
            int v = piece->patch.vertices[i];
            Frame blend = skinning_blend(learner->skinning, learner->moves, v);
            Vec3 residual = bind_residual(&blend, bound[v], learner->actual[v]);
            for (int k = 0; k < 3; k++)
                *row++ = piece->roots[i] * (float)vec_at(residual, k);
        }
    }
}

// Returns the scaled inputs, by samples.
static float *scale_inputs(const Learner *learner, const SurfaceSample *samples, InputScale *scales) {
    const Model *model = learner->fit->flesh->model;
    int inputs = surface_input_count(model), rows = learner->fit->samples;
    float *x = NEW(learner->scope, float, inputs *rows), *row = NEW(learner->scope, float, inputs);
    for (int s = 0; s < rows; s++) {
        surface_inputs(model, samples[s].q, samples[s].forces, row);
        for (int i = 0; i < inputs; i++)
            x[i * rows + s] = row[i];
    }
    for (int i = 0; i < inputs; i++) {
        float *values = x + i * rows, low = INFINITY, high = -INFINITY;
        double mean = 0, variance = 0;
        for (int s = 0; s < rows; s++) {
            low = fminf(low, values[s]);
            high = fmaxf(high, values[s]);
            mean += (double)values[s] / rows;
        }
        for (int s = 0; s < rows; s++)
            variance += square(values[s] - mean) / rows;
        scales[i] = (InputScale){low, high, (float)mean, variance > 1e-12 ? (float)(1 / sqrt(variance)) : 0};
        for (int s = 0; s < rows; s++)
            values[s] = input_scaled(&scales[i], values[s]);
    }
    return x;
}

// Every patch drops the components that move it by less than one common distance.
static void share_budget(Learner *learner) {
    for (int p = 0; p < learner->piece_count; p++)
        components_finish(learner->pieces[p].components, 0);
    long values = COMPONENT_BUDGET + 1;
    for (double finest = FINEST; values > COMPONENT_BUDGET; finest *= 1.05) {
        values = 0;
        for (Piece *piece = learner->pieces; piece < learner->pieces + learner->piece_count; piece++) {
            const Components *components = piece->components;
            double least = square(finest) * piece->patch.vertex_count * components->row_count;
            int count = 0;
            while (count < components->count && components->energy[count] > least)
                count++;
            piece->patch.component_count = count;
            values += (long)max_int(count - 1, 0) * components->width; // so a huge mesh still gets one
        }
    }
}

static SkinPatch fit_piece(Scope *scope, const Learner *learner, const Piece *piece, const float *x) {
    const Components *components = piece->components;
    SkinPatch patch = piece->patch;
    int count = patch.component_count, rows = components->row_count;
    float *y = NEW(learner->scope, float, count *rows);
    for (int i = 0; i < count * rows; i++)
        y[i] = components_weight(components, i % rows, i / rows) * (float)sqrt(components->energy[i / rows]);
    const Model *model = learner->fit->flesh->model;
    Regression data = {rows, surface_input_count(model), count, x, y, .seeds = model->skeleton->dof_count};
    Polynomial fit = polynomial_fit(scope, &data, MOST_PATCH_TERMS);
    patch.terms = fit.terms;
    patch.term_count = fit.term_count;
    patch.coefficients = fit.coefficients;
    patch.components = NEW(scope, int16_t, (size_t)patch_blocks(&patch) * PATCH_BLOCK * (size_t)count);
    for (int k = 0; k < count; k++) {
        const float *vector = components_vector(components, k);
        double unit = 0;
        for (int i = 0; i < components->width; i++)
            unit = fmax(unit, fabs((double)vector[i] * piece->roots[i / 3]) / INT16_MAX);
        for (int i = 0; i < components->width; i++)
            patch.components[(i / PATCH_BLOCK * count + k) * PATCH_BLOCK + i % PATCH_BLOCK] =
                (int16_t)lround((double)vector[i] * piece->roots[i / 3] / unit);
        for (int t = 0; t < patch.term_count; t++)
            patch.coefficients[t * count + k] *= (float)(unit / sqrt(components->energy[k]));
    }
    return patch;
}

static SurfaceErrors measure(Learner *learner, const Surface *surface, const SurfaceSample *samples,
                             int count) {
    int vertices = learner->fit->flesh->skin.vertex_count;
    SurfaceWork *work = surface_work_create(learner->scope, surface);
    Vec3 *learned = NEW(learner->scope, Vec3, vertices), *skinned = NEW(learner->scope, Vec3, vertices);
    SurfaceErrors errors = {0};
    for (int s = 0; s < count; s++) {
        simulate(learner, &samples[s]);
        double start = thread_clock();
        surface_evaluate(work, learner->pose, samples[s].forces, learned);
        errors.seconds += (thread_clock() - start) / count;
        skinning_apply(learner->skinning, learner->moves, skinned);
        for (int v = 0; v < vertices; v++) {
            double error = vec_distance(learned[v], learner->actual[v]);
            errors.worst = fmax(errors.worst, error);
            errors.learned += square(error);
            errors.skinning += square(vec_distance(skinned[v], learner->actual[v]));
        }
        report(learner, "checking", s + 1, count);
    }
    errors.learned = sqrt(errors.learned / count / vertices);
    errors.skinning = sqrt(errors.skinning / count / vertices);
    return errors;
}

Surface *surface_fit(Scope *scope, const SurfaceFit *fit, SurfaceErrors *held_out) {
    const Model *model = fit->flesh->model;
    Scope *scratch = scope_child(scope);
    TissueSettings settings = fit->settings;
    settings.tolerance = SAMPLE_TOLERANCE;
    Learner learner = {.scope = scratch,
                       .fit = fit,
                       .skinning = skinning_create(scope, fit->flesh),
                       .tissue = tissue_create(scratch, fit->flesh, &settings),
                       .pose = pose_create(scratch, model->skeleton),
                       .moves = NEW(scratch, Frame, model->skeleton->bone_count),
                       .actual = NEW(scratch, Vec3, fit->flesh->skin.vertex_count)};
    Random random = random_stream(fit->seed, 0);
    const SurfaceSample *samples = surface_samples_draw(scratch, model, fit->samples, &random);
    cut_pieces(scope, &learner);
    for (int s = 0; s < fit->samples; s++) {
        simulate(&learner, &samples[s]);
        add_residuals(&learner);
        report(&learner, "sampling", s + 1, fit->samples);
    }
    share_budget(&learner);

    Surface *surface = NEW(scope, Surface, 1);
    *surface = (Surface){.skinning = learner.skinning,
                         .tets = tissue_report(learner.tissue).tets,
                         .scales = NEW(scope, InputScale, surface_input_count(model)),
                         .patches = NEW(scope, SkinPatch, learner.piece_count)};
    const float *x = scale_inputs(&learner, samples, surface->scales);
    for (int p = 0; p < learner.piece_count; p++) {
        if (learner.pieces[p].patch.component_count)
            surface->patches[surface->patch_count++] = fit_piece(scope, &learner, &learner.pieces[p], x);
        report(&learner, "fitting", p + 1, learner.piece_count);
    }
    int checks = fit->samples / 10;
    *held_out = measure(&learner, surface, surface_samples_draw(scratch, model, checks, &random), checks);
    scope_destroy(scratch);
    return surface;
}
