// Divides the muscles among the limbs, and chooses the postural coordinates that each region's nets see.
#include "training/samples.h"

#include <gsl/gsl_linalg.h>

// How many components of a limb's posture a region sees: of its own, and of another that bears on it.
enum { MOST_OWN = 10, MOST_OTHER = 4 };
// Components that vary by less than this share of the first one's spread are left out.
static const double LEAST_OWN_SPREAD = 0.004, LEAST_OTHER_SPREAD = 0.1;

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

static void add_region(Training *training, int limb) {
    Scope *scope = training->scope;
    const Model *model = training->model;
    Region region = {.name = model->limbs->limbs[limb].name};
    for (int m = 0; m < model->musculature->muscle_count; m++)
        if (home_of(model, m) == limb)
            *APPEND(scope, region.muscles, region.muscle_count) = m;
    if (!region.muscle_count)
        return;
    LimbSet seen = bearing_on(model, limb);
    Effectors loads = 0;
    for (int l = 0; l < model->limbs->limb_count; l++)
        if (l == limb || (seen >> l & 1 && serves_one(model->limbs->limbs[l].moves)))
            loads |= model->limbs->limbs[l].moves & model->limbs->hands;
    for (int e = 0; e < model->body->effector_names.count; e++)
        if (loads & EFFECTOR(e))
            *APPEND(scope, region.loads, region.load_count) = e;
    training->region_limbs[training->controller->region_count] = limb;
    *APPEND(scope, training->controller->regions, training->controller->region_count) = region;
}

void find_regions(Training *training) {
    for (int l = 0; l < training->model->limbs->limb_count; l++)
        add_region(training, l);
}

// Adds the principal components of the weighted dofs. Each is scaled to about unit spread, the small ones
// less so, as they matter less.
static void add_components(Scope *scope, const Samples *samples, const double *weights, bool own,
                           Region *region) {
    int *dofs = NULL, count = 0;
    for (int d = 0; d < samples->dofs; d++)
        if (weights[d] > 0)
            *APPEND(scope, dofs, count) = d;
    if (!count)
        return;
    size_t n = (size_t)count;
    double *covariance = NEW(scope, double, n *n), *vectors = NEW(scope, double, n *n),
           *variances = NEW(scope, double, n), *row = NEW(scope, double, n);
    for (int s = 0; s < samples->count; s++) {
        for (size_t i = 0; i < n; i++)
            row[i] = weights[dofs[i]] * (sample_motion(samples, s).q[dofs[i]] - region->mean[dofs[i]]);
        for (size_t i = 0; i < n; i++)
            for (size_t j = 0; j < n; j++)
                covariance[i * n + j] += row[i] * row[j] / samples->count;
    }
    gsl_matrix_view a = gsl_matrix_view_array(covariance, n, n), v = gsl_matrix_view_array(vectors, n, n);
    gsl_vector_view s = gsl_vector_view_array(variances, n), work = gsl_vector_view_array(row, n);
    gsl_linalg_SV_decomp(&a.matrix, &v.matrix, &s.vector, &work.vector);
    double least = square(own ? LEAST_OWN_SPREAD : LEAST_OTHER_SPREAD) * variances[0];
    for (size_t i = 0; i < n && i < (own ? MOST_OWN : MOST_OTHER) && variances[i] >= least; i++) {
        double *basis = &region->basis[region->input_count++ * samples->dofs];
        double scale = (own ? 1 : 0.5) / sqrt(variances[i] + 0.01 * variances[0] + 1e-12);
        for (size_t k = 0; k < n; k++)
            basis[dofs[k]] = scale * weights[dofs[k]] * vectors[k * n + i];
    }
}

// Another limb matters by the mass that it moves.
void find_coordinates(const Training *training, const Samples *samples) {
    const Model *model = training->model;
    Scope *scratch = scope_child(training->scope);
    double *mean = NEW(training->scope, double, samples->dofs),
           *weights = NEW(scratch, double, samples->dofs);
    for (int s = 0; s < samples->count; s++)
        for (int d = 0; d < samples->dofs; d++)
            mean[d] += sample_motion(samples, s).q[d] / samples->count;
    for (int r = 0; r < training->controller->region_count; r++) {
        Region *region = &training->controller->regions[r];
        int limb = training->region_limbs[r];
        LimbSet seen = bearing_on(model, limb);
        region->mean = mean;
        region->basis = NEW(training->scope, double, (MOST_OWN + MOST_OTHER * MOST_LIMBS) * samples->dofs);
        for (int l = 0; l < model->limbs->limb_count; l++) {
            for (int d = 0; d < samples->dofs; d++)
                weights[d] = model->limbs->limb_of[d] != l || !(seen >> l & 1) ? 0
                             : l == limb                                       ? 1
                                         : sqrt(model->mass->carried[d]);
            add_components(scratch, samples, weights, l == limb, region);
        }
    }
    scope_destroy(scratch);
}
