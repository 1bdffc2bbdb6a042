#include "body/muscle/curves.h"

#include "base/text.h"

#include <string.h>

enum { MOST_KNOTS = 6, BUCKETS = 1024 };

typedef struct {
    double x, y, slope;
    double curviness; // of the corner that starts here
} Knot;

// Everything that settles one curve. Unused fields stay zero, so equal curves have equal bytes.
typedef struct {
    HillKind model;
    CurveKind kind;
    double start, end, slope_before, slope_after;
    Knot knots[MOST_KNOTS];
    long knot_count;
    double settings[3];
    const Function *function;
} Recipe;

typedef struct Entry {
    Curve curve;
    Recipe recipe;
    struct Entry *next;
} Entry;

struct CurveCache {
    Scope *scope;
    Entry *buckets[BUCKETS];
};

static void set_knots(Recipe *recipe, const Knot *knots, int count) {
    memcpy(recipe->knots, knots, sizeof(Knot) * (size_t)count);
    recipe->knot_count = count;
    recipe->start = knots[0].x;
    recipe->end = knots[count - 1].x;
    recipe->slope_before = knots[0].slope;
    recipe->slope_after = knots[count - 1].slope;
}

#define KNOTS(...) set_knots(recipe, (const Knot[]){__VA_ARGS__}, COUNT(((const Knot[]){__VA_ARGS__})))

// Millard et al. 2013 join these knots by quintic Bézier corners.
static void millard_active(Recipe *recipe, const MillardCurves *c) {
    const double shoulder = 0.05;
    double shallow = 1 - shoulder - c->transition, knee = 1 - c->shallow_slope * shallow;
    KNOTS({c->shortest, c->least_active, 0, 1},
          {(c->shortest + c->transition) / 2, knee / 2, 1.25 * knee / (c->transition - c->shortest), 1},
          {c->transition + shallow / 2, (1 + knee) / 2, c->shallow_slope, 1}, {1, 1, 0, 1},
          {(1 + shoulder + c->longest) / 2, 0.5, -1 / (c->longest - 1 - 2 * shoulder), 1},
          {c->longest, c->least_active, 0, 0});
}

static void millard_velocity(Recipe *recipe, const MillardCurves *c) {
    double rise = 0.05 * (c->concentric_slope + c->concentric_slope_at_limit);
    double fall = 0.05 * (c->eccentric_slope + c->eccentric_slope_at_limit);
    KNOTS({-1, 0, c->concentric_slope_at_limit, c->concentric_curviness},
          {-0.9, rise, c->concentric_slope, c->concentric_curviness},
          {0, 1, c->isometric_slope, c->eccentric_curviness},
          {0.9, c->eccentric_force - fall, c->eccentric_slope, c->eccentric_curviness},
          {1, c->eccentric_force, c->eccentric_slope_at_limit, 0});
}

static void millard_passive(Recipe *recipe, const MillardCurves *c) {
    double span = c->passive_strain - c->passive_start, start = 1 + c->passive_start;
    double stiffness = c->passive_stiffness > 0 ? c->passive_stiffness : 2 / span;
    double foot = 0.1 * fmin(1 / stiffness, span);
    KNOTS({start, 0, 0, c->passive_curviness},
          {start + foot, c->passive_low_stiffness * foot / 2, c->passive_low_stiffness, c->passive_curviness},
          {start + span, 1, stiffness, 0});
}

static void millard_tendon(Recipe *recipe, const MillardCurves *c) {
    double stiffness = c->tendon_stiffness > 0 ? c->tendon_stiffness : 1.375 / c->tendon_strain;
    double toe = c->tendon_strain - (1 - c->toe_force) / stiffness, foot = toe / 10;
    double half =
        toe - c->toe_force / 2 / stiffness; // where the straight part, extended, has half the toe force
    KNOTS({1, 0, 0, c->tendon_curviness},
          {1 + (foot + half) / 2, c->toe_force / 4, c->toe_force / 2 / (half - foot), c->tendon_curviness},
          {1 + toe, c->toe_force, stiffness, 0});
}

// The quintic whose inner control points stand in pairs, at b and at c.
static double bezier(double a, double b, double c, double d, double u) {
    double v = 1 - u;
    return v * v * v * (v * v * a + 5 * u * (v + 2 * u) * b) +
           u * u * u * (5 * v * (2 * v + u) * c + u * u * d);
}

static double through_knots(const Recipe *recipe, double x) {
    const Knot *a = recipe->knots;
    while (a + 2 < recipe->knots + recipe->knot_count && x > a[1].x)
        a++;
    const Knot *b = a + 1;
    double bend = a->slope - b->slope, pull = 0.1 + 0.8 * a->curviness;
    double corner_x =
        fabs(bend) > 1e-8 ? (b->y - a->y - b->x * b->slope + a->x * a->slope) / bend : (a->x + b->x) / 2;
    corner_x = clamp(corner_x, a->x, b->x);
    double corner_y = b->y + (corner_x - b->x) * b->slope, u = 0.5, step = 0.25;
    for (int i = 0; i < 30; i++, step /= 2)
        u += bezier(a->x, lerp(a->x, corner_x, pull), lerp(b->x, corner_x, pull), b->x, u) < x ? step : -step;
    return bezier(a->y, lerp(a->y, corner_y, pull), lerp(b->y, corner_y, pull), b->y, u);
}

// Thelen 2003. The tendon's toe is exponential, with shape 3, up to a third of peak force.
static const double TOE_FORCE = 0.33, TOE_SHAPE = 3;

static void thelen_recipe(Recipe *recipe, const ThelenCurves *c) {
    double *settings = recipe->settings;
    if (recipe->kind == CURVE_ACTIVE) {
        settings[0] = c->active_width;
        recipe->start = 0;
        recipe->end = 1 + 3.5 * sqrt(c->active_width);
    } else if (recipe->kind == CURVE_VELOCITY) {
        settings[0] = c->velocity_shape;
        settings[1] = c->eccentric_force;
        settings[2] = c->extrapolate_from;
        recipe->start = -1;
        recipe->end = 1;
        recipe->slope_before = 1 / (1 + 1 / c->velocity_shape);
        recipe->slope_after =
            (2 + 2 / c->velocity_shape) *
            square(c->eccentric_force * (1 - c->extrapolate_from) / (c->eccentric_force - 1));
    } else if (recipe->kind == CURVE_PASSIVE) {
        settings[0] = c->passive_shape;
        settings[1] = c->passive_strain;
        recipe->start = 1;
        recipe->end = 1 + 2 * c->passive_strain;
        recipe->slope_after =
            c->passive_shape / c->passive_strain * exp(2 * c->passive_shape) / expm1(c->passive_shape);
    } else {
        double steepness = TOE_FORCE * TOE_SHAPE * exp(TOE_SHAPE) / expm1(TOE_SHAPE);
        double toe = c->tendon_strain / (1 + (1 - TOE_FORCE) / steepness);
        recipe->start = 1;
        recipe->end = 1 + toe;
        recipe->slope_after = steepness / toe;
    }
}

static double thelen_velocity(const Recipe *recipe, double speed) {
    double shape = recipe->settings[0], most = recipe->settings[1], turn = recipe->settings[2] * most;
    if (speed <= 0)
        return (1 + speed) / (1 - speed / shape);
    double rate = (2 + 2 / shape) / (most - 1), turn_speed = (turn - 1) / (rate * (most - turn));
    return speed > turn_speed ? turn + recipe->slope_after * (speed - turn_speed)
                              : (1 + rate * speed * most) / (1 + rate * speed);
}

// De Groote et al. 2016, with the constants that OpenSim has adjusted so that each curve passes through (1,
// 1).
static double de_groote_value(const Recipe *recipe, double x) {
    static const double BELLS[3][4] = {
        {0.8150671134243542, 1.055033428970575, 0.162384573599574, 0.063303448465465},
        {0.433004984392647, 0.716775413397760, -0.029947116970696, 0.200356847296188},
        {0.1, 1, 0.353553390593274, 0}};
    const double *settings = recipe->settings;
    if (recipe->kind == CURVE_VELOCITY)
        return 0.8825327733249912 + 0.3211346127989808 * asinh(8.149 * x + 0.374);
    if (recipe->kind == CURVE_TENDON)
        return 0.2 * (pow(6, (x - 1) / settings[0]) - 1);
    if (recipe->kind == CURVE_PASSIVE) { // it is zero at a length of 0.2
        double offset = exp(4 * (0.2 - 1) / settings[0]);
        return settings[1] * (exp(4 * (x - 1) / settings[0]) - offset) / (exp(4) - offset);
    }
    double length = 1 + (x - 1) / settings[0], sum = 0;
    for (int i = 0; i < COUNT(BELLS); i++)
        sum += BELLS[i][0] * exp(-square((length - BELLS[i][1]) / (BELLS[i][2] + BELLS[i][3] * length)) / 2);
    return sum;
}

// Schutte et al. 1993. The hyperbola for lengthening rises to 1.4.
static double schutte_value(const Recipe *recipe, double x) {
    const double shape = 0.15, knee = 0.13 * shape / (1 + shape);
    if (recipe->kind == CURVE_VELOCITY)
        return x <= 0 ? shape * (1 + x) / (shape - x) : (1.4 * x + knee) / (x + knee);
    return fmax(0, function_at(recipe->function, recipe->kind == CURVE_TENDON ? x - 1 : x).value);
}

static double exact_value(const Recipe *recipe, double x) {
    const double *settings = recipe->settings;
    if (recipe->knot_count)
        return through_knots(recipe, x);
    if (recipe->model == HILL_DE_GROOTE)
        return de_groote_value(recipe, x);
    if (recipe->model == HILL_SCHUTTE)
        return schutte_value(recipe, x);
    if (recipe->model == HILL_LIGAMENT)
        return recipe->function ? fmax(0, function_at(recipe->function, x).value) : 0;
    switch (recipe->kind) {
    case CURVE_ACTIVE:
        return exp(-square(x - 1) / settings[0]);
    case CURVE_VELOCITY:
        return thelen_velocity(recipe, x);
    case CURVE_PASSIVE:
        return expm1(settings[0] * (x - 1) / settings[1]) / expm1(settings[0]);
    default:
        return TOE_FORCE * expm1(TOE_SHAPE * (x - 1) / (recipe->end - 1)) / expm1(TOE_SHAPE);
    }
}

// Each piece passes through four evenly spaced values.
static void tabulate(const Recipe *recipe, Curve *curve) {
    double width = (recipe->end - recipe->start) / CURVE_PIECES, y[4];
    curve->start = (float)recipe->start;
    curve->scale = (float)(1 / width);
    y[3] = exact_value(recipe, recipe->start);
    curve->pieces[0] =
        (Quad){(float)(y[3] - recipe->slope_before * width), (float)(recipe->slope_before * width)};
    for (int i = 0; i < CURVE_PIECES; i++) {
        y[0] = y[3];
        for (int k = 1; k < 4; k++)
            y[k] = exact_value(recipe, recipe->start + (i + k / 3.0) * width);
        curve->pieces[i + 1] = (Quad){(float)y[0], (float)(-5.5 * y[0] + 9 * y[1] - 4.5 * y[2] + y[3]),
                                      (float)(9 * y[0] - 22.5 * y[1] + 18 * y[2] - 4.5 * y[3]),
                                      (float)(-4.5 * y[0] + 13.5 * y[1] - 13.5 * y[2] + 4.5 * y[3])};
    }
    curve->pieces[CURVE_PIECES + 1] = (Quad){(float)y[3], (float)(recipe->slope_after * width)};
}

// A ligament is slack below its rest length.
static void ligament_recipe(Recipe *recipe, const Function *function) {
    recipe->start = 1;
    recipe->end = 2;
    if (recipe->kind != CURVE_PASSIVE)
        return;
    recipe->function = function;
    if (function->x && function->kind != FUNCTION_POLYNOMIAL)
        recipe->end = clamp(function->x[function->count - 1], 1.05, 2);
    recipe->slope_after = fmax(0, function_at(function, recipe->end).slope);
}

// Beyond the table, all but the active curve keep the slope that they have at its end.
static void set_span(Recipe *recipe, double start, double end) {
    const double step = 1e-6;
    recipe->start = start;
    recipe->end = end;
    if (recipe->kind != CURVE_ACTIVE)
        recipe->slope_after = fmax(0, exact_value(recipe, end) - exact_value(recipe, end - step)) / step;
}

// The passive curve is tabulated to some 55 peak forces, and the tendon's to 5.
static void de_groote_recipe(Recipe *recipe, const DeGrooteCurves *c) {
    if (recipe->kind == CURVE_ACTIVE) {
        recipe->settings[0] = c->active_width;
        set_span(recipe, fmax(0, 1 - c->active_width), 1 + 1.6 * c->active_width);
    } else if (recipe->kind == CURVE_VELOCITY) {
        set_span(recipe, -1, 1);
    } else if (recipe->kind == CURVE_PASSIVE) {
        recipe->settings[0] = c->passive_strain;
        recipe->settings[1] = c->passive_scale;
        set_span(recipe, 0.2, 1 + 2 * c->passive_strain);
    } else {
        recipe->settings[0] = c->tendon_strain;
        set_span(recipe, 1, 1 + 1.82 * c->tendon_strain);
    }
}

// A piece of each table ends at the optimal length, where splines tend to have a corner.
static void schutte_recipe(Recipe *recipe, const Function *splines) {
    static const double SPANS[CURVE_KINDS][2] = {{0.2, 2.6}, {-1, 1}, {0.4, 2}, {1, 1.096}};
    recipe->function = recipe->kind == CURVE_VELOCITY ? NULL : &splines[recipe->kind];
    set_span(recipe, SPANS[recipe->kind][0], SPANS[recipe->kind][1]);
}

CurveCache *curve_cache_create(Scope *scope) {
    CurveCache *cache = NEW(scope, CurveCache, 1);
    cache->scope = scope;
    return cache;
}

const Curve *curve_for(CurveCache *cache, const Muscle *muscle, CurveKind kind) {
    static void (*const MILLARD[])(Recipe *, const MillardCurves *) = {millard_active, millard_velocity,
                                                                       millard_passive, millard_tendon};
    union {
        Recipe recipe;
        char bytes[sizeof(Recipe)];
    } key = {.bytes = {0}};
    key.recipe.model = muscle->kind;
    key.recipe.kind = kind;
    if (muscle->kind == HILL_MILLARD)
        MILLARD[kind](&key.recipe, &muscle->millard);
    else if (muscle->kind == HILL_THELEN)
        thelen_recipe(&key.recipe, &muscle->thelen);
    else if (muscle->kind == HILL_DE_GROOTE)
        de_groote_recipe(&key.recipe, &muscle->de_groote);
    else if (muscle->kind == HILL_SCHUTTE)
        schutte_recipe(&key.recipe, muscle->splines);
    else
        ligament_recipe(&key.recipe, &muscle->ligament);

    Entry **bucket = &cache->buckets[hash_bytes(HASH_START, key.bytes, sizeof key) % BUCKETS];
    for (Entry *entry = *bucket; entry; entry = entry->next)
        if (memcmp((const char *)&entry->recipe, key.bytes, sizeof key) == 0)
            return &entry->curve;
    Entry *entry = NEW(cache->scope, Entry, 1);
    entry->recipe = key.recipe;
    entry->next = *bucket;
    *bucket = entry;
    tabulate(&entry->recipe, &entry->curve);
    return &entry->curve;
}
