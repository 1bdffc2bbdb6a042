#include "body/skeleton/limbs.h"

// The neutral posture keeps this share of a range from either end, and postures keep the smaller share.
static const double NEUTRAL_MARGIN = 0.2, END_MARGIN = 0.005;

static void set_range(Postural *postural, double low, double high, double preferred, double margin) {
    double range = fmax(high - low, 1e-9);
    postural->neutral = clamp(preferred, low + margin * range, low + (1 - margin) * range);
    postural->below = fmax(postural->neutral - low - END_MARGIN * range, 1e-12);
    postural->above = fmax(low + (1 - END_MARGIN) * range - postural->neutral, 1e-12);
}

static Postural *add_postural(Scope *scope, Limbs *limbs, int count, const double *weights, double cost) {
    Postural *postural = APPEND(scope, limbs->posturals, limbs->postural_count);
    *postural = (Postural){.dofs = NEW(scope, int, count),
                           .count = count,
                           .weights = weights,
                           .cost = cost,
                           .partner = limbs->postural_count - 1};
    for (int k = 0; k < count; k++)
        postural->size += square(weights[k]);
    return postural;
}

static void add_synergies(Scope *scope, const Skeleton *skeleton, Limbs *limbs, bool *taken) {
    for (int s = 0; s < skeleton->body->synergy_names.count; s++) {
        const Synergy *synergy = &skeleton->body->synergies[s];
        Postural *postural =
            add_postural(scope, limbs, synergy->count, synergy->weights, synergy->posture_cost);
        postural->synergy = true;
        set_range(postural, synergy->low, synergy->high, 0, 2 * END_MARGIN);
        for (int i = 0; i < synergy->count; i++) {
            postural->dofs[i] = skeleton->dof_of[synergy->coordinates[i]];
            postural->moves |= limbs->moves[postural->dofs[i]];
            taken[postural->dofs[i]] = true;
        }
    }
}

// A coupled stop is centred on rest, so the neutral posture is there too.
static void join_partners(const Skeleton *skeleton, Limbs *limbs, const CoupledStop *stop,
                          const int *postural_of) {
    for (int i = 0, first = -1; i < stop->count; i++) {
        const Coordinate *c = &skeleton->body->coordinates[stop->coordinates[i]];
        int p = coordinate_is_free(c) ? postural_of[skeleton->dof_of[stop->coordinates[i]]] : -1;
        if (p < 0)
            continue;
        set_range(&limbs->posturals[p], c->low - c->rest, c->high - c->rest, 0, 0);
        first = first < 0 ? p : first;
        limbs->posturals[p].partner = limbs->posturals[first].partner;
        limbs->posturals[first].partner = p;
    }
}

void limbs_range(const Skeleton *skeleton, int dof, double *low, double *high) {
    const Coordinate *c = skeleton_coordinate(skeleton, dof);
    *low = fmax(c->low, fmin(c->rest, c->high) - M_PI);
    *high = fmin(c->high, fmax(c->rest, c->low) + M_PI);
}

Limbs *limbs_narrowed(Scope *scope, const Skeleton *skeleton, const Limbs *limbs, Ranges ranges) {
    Limbs *narrowed = COPY(scope, Limbs, limbs, 1);
    narrowed->posturals = COPY(scope, Postural, limbs->posturals, limbs->postural_count);
    for (int p = 0; p < limbs->postural_count; p++) {
        Postural *postural = &narrowed->posturals[p];
        int d = postural->dofs[0];
        if (!postural->synergy)
            set_range(postural, ranges.low[d] - skeleton->rest[d], ranges.high[d] - skeleton->rest[d],
                      ranges.preferred[d] - skeleton->rest[d], postural->partner == p ? NEUTRAL_MARGIN : 0);
    }
    narrowed->ranges = ranges;
    narrowed->limb_of_limit = NEW(scope, int, ranges.limit_count);
    for (int i = 0; i < ranges.limit_count; i++) {
        for (int d = 0; d < skeleton->dof_count; d++)
            if (ranges_limit(&ranges, skeleton->dof_count, i)[d] != 0)
                narrowed->limb_of_limit[i] = limbs->limb_of[d];
        narrowed->limbs[narrowed->limb_of_limit[i]].limited = true;
    }
    return narrowed;
}

double limit_sum(const Skeleton *skeleton, const double *limit, const double *q) {
    double sum = 0;
    for (int d = 0; d < skeleton->dof_count; d++)
        sum += limit[d] * (q[d] - skeleton->rest[d]);
    return sum;
}

double limbs_excess(const Limbs *limbs, const Pose *pose, Effectors effectors) {
    double excess = 0;
    for (int i = 0, dofs = pose->skeleton->dof_count; i < limbs->ranges.limit_count; i++) {
        const double *limit = ranges_limit(&limbs->ranges, dofs, i);
        if (limbs->limbs[limbs->limb_of_limit[i]].moves & effectors)
            excess = fmax(excess, limit_sum(pose->skeleton, limit, pose->q) - limit[dofs]);
    }
    return excess;
}

static void find_posturals(Scope *scope, const Skeleton *skeleton, Limbs *limbs) {
    static const double ONE = 1;
    bool *taken = NEW(scope, bool, skeleton->dof_count);
    int *postural_of = NEW(scope, int, skeleton->dof_count);
    add_synergies(scope, skeleton, limbs, taken);
    for (int d = 0; d < skeleton->dof_count; d++) {
        postural_of[d] = taken[d] ? -1 : limbs->postural_count;
        if (taken[d])
            continue;
        const Coordinate *c = skeleton_coordinate(skeleton, d);
        Postural *postural = add_postural(scope, limbs, 1, &ONE, c->posture_cost);
        postural->dofs[0] = d;
        postural->moves = limbs->moves[d];
        double low, high;
        limbs_range(skeleton, d, &low, &high);
        set_range(postural, low - c->rest, high - c->rest, 0, NEUTRAL_MARGIN);
    }
    for (int s = 0; s < skeleton->body->coupled_stop_count; s++)
        join_partners(skeleton, limbs, &skeleton->body->coupled_stops[s], postural_of);
}

static int limb_for(const Skeleton *skeleton, Limbs *limbs, const Mobility *mobility) {
    Effectors moves = limbs->moves[mobility->dof];
    int parent = mobility->parent < 0 ? -1 : limbs->limb_of[skeleton->mobilities[mobility->parent].dof];
    if (parent >= 0 && limbs->limbs[parent].moves == moves)
        return parent;
    for (int l = 0; l < limbs->limb_count; l++)
        if (limbs->limbs[l].moves == moves && (moves || (parent >= 0 && limbs->limbs[l].parent == parent)))
            return l;
    if (limbs->limb_count < MOST_LIMBS)
        limbs->limbs[limbs->limb_count++] =
            (Limb){skeleton->body->bones[mobility->bone].name, moves, parent, false};
    return limbs->limb_count - 1;
}

static bool is_in_synergy(const Skeleton *skeleton, int dof) {
    for (int s = 0; s < skeleton->body->synergy_names.count; s++)
        for (int i = 0; i < skeleton->body->synergies[s].count; i++)
            if (skeleton->dof_of[skeleton->body->synergies[s].coordinates[i]] == dof)
                return true;
    return false;
}

// A dof that moves no effector through the tree, such as a clavicle's, moves those of its loop. A loop with a
// synergy is left to that, which says how its joints go together.
static void follow_loops(const Skeleton *skeleton, Limbs *limbs) {
    const Body *body = skeleton->body;
    for (const Loop *loop = body->loops; loop && loop < body->loops + body->loop_names.count; loop++) {
        bool within[MOST_COORDINATES] = {0}, guided = false;
        Effectors moves = 0;
        skeleton_mark_between(skeleton, loop->bones[0], loop->bones[1], within);
        for (int d = 0; d < skeleton->dof_count; d++) {
            moves |= within[d] ? limbs->moves[d] & limbs->hands : 0;
            guided |= within[d] && is_in_synergy(skeleton, d);
        }
        if (guided)
            continue;
        for (int d = 0; d < skeleton->dof_count; d++)
            if (within[d] && !limbs->moves[d])
                limbs->moves[d] = moves;
        limbs->looped |= moves;
    }
}

Limbs *limbs_find(Scope *scope, const Skeleton *skeleton) {
    const Body *body = skeleton->body;
    Limbs *limbs = NEW(scope, Limbs, 1);
    limbs->moves = NEW(scope, Effectors, skeleton->dof_count);
    limbs->limb_of = NEW(scope, int, skeleton->dof_count);
    for (int e = 0; e < body->effector_names.count; e++) {
        *(body->effectors[e].gazes ? &limbs->heads : &limbs->hands) |= EFFECTOR(e);
        for (int m = skeleton->links[body->effectors[e].bone].last_mobility; m >= 0;
             m = skeleton->mobilities[m].parent)
            limbs->moves[skeleton->mobilities[m].dof] |= EFFECTOR(e);
    }
    follow_loops(skeleton, limbs);
    find_posturals(scope, skeleton, limbs);
    bool *placed = NEW(scope, bool, skeleton->dof_count);
    for (const Mobility *m = skeleton->mobilities; m && m < skeleton->mobilities + skeleton->mobility_count;
         m++) {
        if (!placed[m->dof])
            limbs->limb_of[m->dof] = limb_for(skeleton, limbs, m);
        placed[m->dof] = true;
        if (moves_heads_only(limbs, limbs->moves[m->dof]))
            limbs->spared_by_heads = limbs->hands;
    }
    return limbs;
}
