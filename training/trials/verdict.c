#include "training/trials/verdict.h"

// Inverse dynamics does no better than the nets unless its error is under this share of theirs.
static const double CLEARLY_BETTER = 0.5;

bool controller_works(const Body *body, const Evaluation *evaluation) {
    for (int e = 0; e < body->effector_names.count; e++)
        if (is_poor(&body->effectors[e], &evaluation->effectors[e].nets[TEST_CORRECTED]))
            return false;
    return true;
}

static const char *error_text(Scope *scope, const Effector *effector, double error) {
    double value = error / error_unit(effector);
    const char *unit = effector->gazes ? "°" : " mm";
    return value < 0.001 ? scope_format(scope, "under 0.001%s", unit)
                         : scope_format(scope, value < 10 ? "%.2g%s" : "%.0f%s", value, unit);
}

static const char *errors_text(Scope *scope, const Effector *effector, const LoopErrors *errors) {
    return scope_format(scope, "%s on average and %s at worst%s", error_text(scope, effector, errors->mean),
                        error_text(scope, effector, errors->worst),
                        errors->diverged > 0
                            ? scope_format(scope, ", and the simulation diverged in %.0f of %d moves",
                                           errors->diverged, TESTED_EPISODES * EPISODE)
                            : "");
}

static const char *place_text(Scope *scope, const Model *model, int e, Vec3 place) {
    const Effector *effector = &model->body->effectors[e];
    if (effector->gazes)
        return scope_format(scope, "turned %.0f° %s and %.0f° %s", fabs(place.x) / DEGREE,
                            place.x < 0 ? "right" : "left", fabs(place.y) / DEGREE,
                            place.y < 0 ? "down" : "up");
    Vec3 way = vec_sub(place, pose_effector(pose_create(scope, model->skeleton), effector));
    return scope_format(scope, "sent %.0f cm %s, %.0f cm %s and %.0f cm %s from rest", 100 * fabs(way.x),
                        way.x < 0 ? "back" : "forward", 100 * fabs(way.y), way.y < 0 ? "down" : "up",
                        100 * fabs(way.z), way.z < 0 ? "left" : "right");
}

static const char *blame_text(Scope *scope, const Effector *effector, const LoopErrors *nets,
                              const LoopErrors *baseline) {
    bool better = !is_poor(effector, baseline) ||
                  (baseline->mean < CLEARLY_BETTER * nets->mean && baseline->diverged <= nets->diverged);
    return scope_format(scope,
                        better
                            ? "The nets are to blame, since inverse dynamics in their place misses by %s. "
                              "Train longer, with a higher --effort."
                            : "The body is to blame, since inverse dynamics in the nets' place also misses "
                              "by %s. Longer training will not mend that; lock, narrow, damp or strengthen "
                              "the joints that stray.",
                        errors_text(scope, effector, baseline));
}

static const char *fault_text(Scope *scope, const Model *model, const EffectorFigures *figures, int e) {
    const Effector *effector = &model->body->effectors[e];
    const Coordinate *stray = skeleton_coordinate(model->skeleton, (int)figures->stray.dof);
    Test test = is_poor(effector, &figures->nets[TEST_CORRECTED]) ? TEST_CORRECTED : TEST_DISTURBED;
    if (!is_poor(effector, &figures->nets[test]))
        return "";
    const char *blame = blame_text(scope, effector, &figures->nets[test], &figures->baseline[test]);
    if (test == TEST_DISTURBED)
        return scope_format(scope, " Under loads and pushes it misses by %s. %s",
                            errors_text(scope, effector, &figures->nets[test]), blame);
    return figures->stray.amount == 0
               ? scope_format(scope, " %s", blame)
               : scope_format(scope, " In the worst move, '%s' strayed most, by %.3g%s. %s", stray->name,
                              figures->stray.amount / (stray->slides ? 1 : DEGREE),
                              stray->slides ? " m" : "°", blame);
}

const char *verdict_on(Scope *scope, const Model *model, const Evaluation *evaluation, const Survey *survey,
                       int e) {
    const Effector *effector = &model->body->effectors[e];
    const EffectorFigures *figures = &evaluation->effectors[e];
    int worst = 0;
    for (int i = 0; i < MAPPED_MOVES; i++)
        worst = figures->errors[i] > figures->errors[worst] || isnan(figures->errors[worst]) ? i : worst;
    return scope_format(
        scope,
        "'%s' %s: it misses its goals by %s.%s Without the slow correction, it misses most when %s: by %s.%s",
        effector->name, is_poor(effector, &figures->nets[TEST_CORRECTED]) ? "is poorly controlled" : "works",
        errors_text(scope, effector, &figures->nets[TEST_CORRECTED]), fault_text(scope, model, figures, e),
        place_text(scope, model, e, figures->places[worst]),
        error_text(scope, effector, figures->errors[worst]),
        effector->gazes
            ? ""
            : scope_format(scope, " Its workspace is %.0f%% of the space that the joints' ranges allow.",
                           100 * survey->shares[e]));
}
