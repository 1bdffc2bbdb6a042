#include "training/sampling/regions.h"

#include <gsl/gsl_linalg.h>
#include <string.h>

// How many components a region sees of a limb's posture. Those that vary by less than a share of the first
// one's spread are left out.
typedef struct {
    int most;
    double least_spread;
} Sight;

static const double LEAST_OWN_SPREAD = 0.004;
// Of another limb that bears on it: today, and in the nets of checkpoint formats 1 and 2.
static const Sight OF_OTHERS[] = {{8, 0.03}, {4, 0.1}};

typedef uint32_t LimbSet;

// Counts a muscle's dofs in each limb.
static LimbSet spanned_limbs(const Model *model, int muscle, int counts[MOST_LIMBS]) {
    const Musculature *musculature = model->musculature;
    LimbSet spanned = 0;
    for (int k = musculature->arm_start[muscle]; k < musculature->arm_start[muscle + 1]; k++) {
        int limb = model->limbs->limb_of[musculature->arm_dof[k]];
        spanned |= 1U << limb;
        counts[limb]++;
    }
    return spanned;
}

// A muscle that runs from the trunk to an arm, a neck or a leg belongs there.
static int home_of(const Model *model, int muscle) {
    int counts[MOST_LIMBS] = {0}, home = 0;
    spanned_limbs(model, muscle, counts);
    for (int l = 0; l < model->limbs->limb_count; l++) {
        const Limb *limb = &model->limbs->limbs[l];
        if (counts[l] && (serves_one(limb->moves) || (!limb->moves && limb->parent < 0)))
            counts[l] += MOST_COORDINATES;
        home = counts[l] > counts[home] ? l : home;
    }
    return home;
}

static bool carries(const Limbs *limbs, int carrier, int limb) {
    while (limb > carrier)
        limb = limbs->limbs[limb].parent;
    return limb == carrier;
}

// The limbs that carry this one, that it carries, or whose muscles pull on it; and those that its muscles
// cross.
static LimbSet bearing_on(const Model *model, int limb) {
    LimbSet set = 0;
    for (int l = 0; l < model->limbs->limb_count; l++)
        set |= carries(model->limbs, l, limb) || carries(model->limbs, limb, l) ? 1U << l : 0;
    for (int m = 0; m < model->musculature->muscle_count; m++) {
        int counts[MOST_LIMBS] = {0}, home = home_of(model, m);
        LimbSet spanned = spanned_limbs(model, m, counts);
        set |= home == limb ? spanned : counts[limb] ? 1U << home : 0;
    }
    return set;
}

int region_limb(const Model *model, const Region *region) {
    int counts[MOST_LIMBS] = {0}, limb = 0;
    for (int i = 0; i < region->muscle_count; i++) {
        int home = home_of(model, region->muscles[i]);
        limb = ++counts[home] > counts[limb] ? home : limb;
    }
    return limb;
}

static void find_loads(Scope *scope, const Model *model, Region *region) {
    int limb = region_limb(model, region);
    LimbSet seen = bearing_on(model, limb);
    Effectors loads = 0;
    for (int l = 0; l < model->limbs->limb_count; l++)
        if (l == limb || (seen >> l & 1 && serves_one(model->limbs->limbs[l].moves)))
            loads |= model->limbs->limbs[l].moves & model->limbs->hands;
    for (int e = 0; e < model->body->effector_names.count; e++)
        if (loads & EFFECTOR(e))
            *APPEND(scope, region->loads, region->load_count) = e;
}

// The user's regions follow the limbs'.
void find_regions(Scope *scope, const Model *model, const Recipe *recipe, Controller *controller) {
    int limbs = model->limbs->limb_count, dofs = model->skeleton->dof_count;
    double *mean = NEW(scope, double, dofs);
    for (int r = 0; r < limbs + recipe->regions.count; r++) {
        Region region = {.name = r < limbs ? model->limbs->limbs[r].name : recipe->regions.names[r - limbs],
                         .mean = mean};
        for (int m = 0; m < model->musculature->muscle_count; m++)
            if (r == (recipe->region_of && recipe->region_of[m] >= 0 ? limbs + recipe->region_of[m]
                                                                     : home_of(model, m)))
                *APPEND(scope, region.muscles, region.muscle_count) = m;
        if (!region.muscle_count)
            continue;
        if (controller->region_count == MOST_LIMBS)
            fail(scope, recipe->regions_place,
                 "with the limbs' own, these are more than %d regions; merge some", MOST_LIMBS);
        find_loads(scope, model, &region);
        region.basis = NEW(scope, double, (recipe->inputs + OF_OTHERS->most * limbs) * dofs);
        *APPEND(scope, controller->regions, controller->region_count) = region;
    }
}

static const float *pose_of(const Samples *samples, int index) {
    return samples_at(samples, index)->values + samples->model->body->effector_names.count;
}

// Adds the principal components of the weighted dofs. Each is scaled to about unit spread, the small ones
// less so, as they matter less.
static void add_components(Scope *scope, const Samples *samples, const double *weights, bool own, Sight sight,
                           Region *region) {
    int *dofs = NULL, count = 0, all = samples->model->skeleton->dof_count;
    for (int d = 0; d < all; d++)
        if (weights[d] > 0)
            *APPEND(scope, dofs, count) = d;
    if (!count)
        return;
    size_t n = (size_t)count;
    double *covariance = NEW(scope, double, n *n), *vectors = NEW(scope, double, n *n),
           *variances = NEW(scope, double, n), *row = NEW(scope, double, n);
    for (int s = 0; s < samples->fitted; s++) {
        for (size_t i = 0; i < n; i++)
            row[i] = weights[dofs[i]] * (pose_of(samples, s)[dofs[i]] - region->mean[dofs[i]]);
        for (size_t i = 0; i < n; i++)
            for (size_t j = 0; j < n; j++)
                covariance[i * n + j] += row[i] * row[j];
    }
    for (size_t i = 0; i < n * n; i++)
        covariance[i] /= samples->fitted;
    gsl_matrix_view a = gsl_matrix_view_array(covariance, n, n), v = gsl_matrix_view_array(vectors, n, n);
    gsl_vector_view s = gsl_vector_view_array(variances, n), work = gsl_vector_view_array(row, n);
    gsl_linalg_SV_decomp(&a.matrix, &v.matrix, &s.vector, &work.vector);
    double least = square(sight.least_spread) * variances[0];
    for (size_t i = 0; i < n && i < (size_t)sight.most && variances[i] >= least; i++) {
        double *basis = &region->basis[region->input_count++ * all];
        double scale = (own ? 1 : 0.5) / sqrt(variances[i] + 0.01 * variances[0] + 1e-12);
        for (size_t k = 0; k < n; k++)
            basis[dofs[k]] = scale * weights[dofs[k]] * vectors[k * n + i];
    }
}

// Another limb matters by the mass that it moves.
void find_coordinates(Scope *scope, const Recipe *recipe, const Samples *samples, bool formerly,
                      Controller *controller) {
    const Model *model = samples->model;
    Scope *scratch = scope_child(scope);
    int dofs = model->skeleton->dof_count;
    double *weights = NEW(scratch, double, dofs);
    memset(controller->regions->mean, 0, sizeof(double) * (size_t)dofs);
    for (int s = 0; s < samples->fitted; s++)
        for (int d = 0; d < dofs; d++)
            controller->regions->mean[d] += (double)pose_of(samples, s)[d] / samples->fitted;
    for (int r = 0; r < controller->region_count; r++) {
        Region *region = &controller->regions[r];
        memset(region->basis, 0, sizeof(double) * (size_t)(region->input_count * dofs));
        region->input_count = 0;
        int limb = region_limb(model, region);
        LimbSet seen = bearing_on(model, limb);
        for (int l = 0; l < model->limbs->limb_count; l++) {
            for (int d = 0; d < dofs; d++)
                weights[d] = model->limbs->limb_of[d] != l || !(seen >> l & 1) ? 0
                             : l == limb                                       ? 1
                                         : sqrt(model->mass->carried[d]);
            add_components(scratch, samples, weights, l == limb,
                           l == limb ? (Sight){recipe->inputs, LEAST_OWN_SPREAD} : OF_OTHERS[formerly],
                           region);
        }
    }
    scope_destroy(scratch);
}
