#include "tools/registration/alignment.h"

#include "base/least_squares.h"

#include <stdlib.h>

enum {
    UNKNOWNS = 7,
    TURNS = 24,
    FINALISTS = 9,
    FIRST_ROUNDS = 6,
    LAST_ROUNDS = 20,
    FIRST_POINTS = 100,
    LAST_POINTS = 400
};
static const double MOST_SCALING = 1.7;
// A fit must be this much better to count for more than one in the scan's own axes.
static const double TURNED_PENALTY = 1.15;

// It takes the scans to the body: x = turn · (scan − centre) / scale + at.
typedef struct {
    Mat3 turn;
    Vec3 at;
    double scale, misfit;
} Guess;

typedef struct {
    const Match *matches;
    int count;
    Vec3 centre;   // of the scans
    double radius; // about that
} Problem;

// One step of Gauss and Newton in a turn, a shift and, if it `scales`, the size. It sets the misfit before
// the step.
static void improve(const Problem *p, Guess *g, int points, bool scales) {
    double h[UNKNOWNS * UNKNOWNS] = {0}, step[UNKNOWNS] = {0}, squares = 0, total = 0;
    int each = max_int(points / p->count, 20);
    for (const Match *m = p->matches; m < p->matches + p->count; m++)
        for (int n = 0; n < each; n++) {
            int i = (int)((long)n * m->scan->count / each);
            Vec3 arm = vec_scale(mat_apply(&g->turn, vec_sub(m->scan->points[i], p->centre)), 1 / g->scale),
                 at = vec_add(g->at, arm);
            int k = nearest_find(m->own->nearest, at, mat_apply(&g->turn, m->scan->normals[i]), INFINITY);
            Pair pair = cloud_pair(m->own, max_int(k, 0), at);
            Vec3 d = pair.direction, moment = vec_scale(vec_cross(arm, d), 1 / p->radius);
            const double row[UNKNOWNS] = {moment.x,
                                          moment.y,
                                          moment.z,
                                          d.x,
                                          d.y,
                                          d.z,
                                          scales * (pair.gap - vec_dot(arm, d)) / p->radius};
            for (int a = 0; a < UNKNOWNS; a++) {
                step[a] -= row[a] * pair.gap;
                for (int b = 0; b <= a; b++)
                    h[a * UNKNOWNS + b] += row[a] * row[b];
            }
            squares += square(g->scale * pair.gap);
            total++;
        }
    g->misfit = sqrt(squares / total);
    for (int a = 0; a < UNKNOWNS; a++)
        h[a * UNKNOWNS + a] += 2e-3 * total;
    if (!cholesky_solve(h, step, UNKNOWNS))
        return;
    g->turn =
        mat_mul(rotation_from_vector(vec_limit(vec_scale(vec_from(step), 1 / p->radius), 0.5)), g->turn);
    g->at = vec_add(g->at, vec_from(step + 3));
    g->scale = clamp(g->scale * exp(clamp(step[6] / p->radius, -0.1, 0.1)), 1 / MOST_SCALING, MOST_SCALING);
}

typedef struct {
    Frame frame; // at the centre; its x is the longest way
    double radius;
} Axes;

static Vec3 longest_axis(Mat3 spread, Vec3 across) {
    Vec3 axis = {0.3, 0.8, 0.5};
    for (int i = 0; i < 40; i++) {
        axis = mat_apply(&spread, axis);
        axis = vec_unit(vec_step(axis, across, -vec_dot(axis, across)));
    }
    return vec_length(axis) > 0 ? axis : vec_across(vec_length(across) > 0 ? across : vec_axis(0));
}

// Each surface counts alike, whatever its area.
static Axes principal_axes(const Problem *p, bool of_scans) {
    Vec3 centre = {0};
    Mat3 spread = {0};
    for (const Match *m = p->matches; m < p->matches + p->count; m++)
        centre = vec_step(centre, (of_scans ? m->scan : m->own)->centre, 1.0 / p->count);
    for (const Match *m = p->matches; m < p->matches + p->count; m++) {
        const Cloud *s = of_scans ? m->scan : m->own;
        for (const Vec3 *point = s->points; point < s->points + s->count; point++)
            spread =
                mat_add(spread, mat_outer(vec_sub(*point, centre),
                                          vec_scale(vec_sub(*point, centre), 1.0 / s->count / p->count)));
    }
    Vec3 x = longest_axis(spread, vec3(0, 0, 0)), y = longest_axis(spread, x);
    return (Axes){{{x, y, vec_cross(x, y)}, centre}, sqrt(spread.x.x + spread.y.y + spread.z.z)};
}

// The 24 turns that take axes to axes. The first eight keep x or reverse it.
static Mat3 quarter_turns(int index) {
    Vec3 x = vec_scale(vec_axis(index / 8), index % 2 ? -1 : 1),
         y = vec_scale(vec_axis((index / 8 + 1 + index / 2 % 2) % 3), index / 4 % 2 ? -1 : 1);
    return (Mat3){x, y, vec_cross(x, y)};
}

static int by_misfit(const void *first, const void *second) {
    double a = ((const Guess *)first)->misfit, b = ((const Guess *)second)->misfit;
    return (a > b) - (a < b);
}

static void settle(const Problem *p, Guess *guess) {
    for (int round = 0; round < LAST_ROUNDS; round++)
        improve(p, guess, LAST_POINTS, true);
}

Alignment align(Scope *scope, const Match *matches, int count) {
    Scope *scratch = scope_child(scope);
    Problem p = {matches, count, {0, 0, 0}, 0};
    Axes own = principal_axes(&p, false), scans = principal_axes(&p, true);
    p.centre = scans.frame.origin;
    p.radius = scans.radius;
    // A scan that is smaller than its surface is either a smaller subject or a part.
    double size = clamp(scans.radius / own.radius, 1 / MOST_SCALING, MOST_SCALING),
           slack = 1.7 * (own.radius - scans.radius);
    Guess *guesses = NULL;
    int total = 0;
    for (int i = 0; i < TURNS; i++) {
        Mat3 turn =
            mat_mul(own.frame.rotation, mat_mul(quarter_turns(i), mat_transpose(scans.frame.rotation)));
        *APPEND(scratch, guesses, total) = (Guess){turn, own.frame.origin, size, 0};
        for (int end = -1; end <= 1 && size < 0.85 && i < 8; end += 2)
            *APPEND(scratch, guesses, total) =
                (Guess){turn, vec_step(own.frame.origin, own.frame.rotation.x, end * slack), 1, 0};

        *APPEND(scratch, guesses, total) = (Guess){quarter_turns(i), own.frame.origin, size, 0};
    }
    for (Guess *g = guesses; g < guesses + total; g++)
        for (int round = 0; round < FIRST_ROUNDS; round++)
            improve(&p, g, FIRST_POINTS, false);
    qsort(guesses, (size_t)total, sizeof *guesses, by_misfit);

    for (Guess *g = guesses; g < guesses + FINALISTS; g++)
        settle(&p, g);
    qsort(guesses, (size_t)FINALISTS, sizeof *guesses, by_misfit);
    Guess best = guesses[0], unturned = {MAT3_IDENTITY, own.frame.origin, size, 0};
    settle(&p, &unturned);
    best = unturned.misfit < TURNED_PENALTY * best.misfit ? unturned : best;
    scope_destroy(scratch);
    Mat3 back = mat_transpose(best.turn);
    return (Alignment){
        {back, vec_step(p.centre, mat_apply(&back, best.at), -best.scale)}, best.scale, best.misfit};
}
