#include "tools/analysis/marker_report.h"

#include "tools/output/tables.h"

enum { SQUARED, RMS, LARGEST_ERROR, SUMS };
// OpenSim's guide asks for less than these, in metres.
static const double GOOD_RMS = 0.02, GOOD_LARGEST = 0.04;

static void note_errors(Scope *scope, const Tracking *tracking, const MarkerErrors *errors) {
    const MarkerMatch *match = &tracking->match;
    Place place = IN_FILE(tracking->trial.path);
    if (match->unmatched_count)
        note(scope, place, "the body lacks these markers, so they are left out: %s",
             list_names(scope, match->unmatched, match->unmatched_count));
    if (errors->rms > GOOD_RMS || errors->largest > GOOD_LARGEST)
        note(scope, place,
             "warning: the markers' errors exceed the usual limits of %g mm RMS and %g mm at most; check "
             "their "
             "labels, or "
             "fit the body with 'sinew scale'",
             1000 * GOOD_RMS, 1000 * GOOD_LARGEST);
}

MarkerErrors marker_errors_find(Scope *scope, const Tracking *tracking) {
    int count = tracking->match.count, frames = tracking->trial.frame_count;
    MarkerErrors errors = {.rms_of = NEW(scope, double, count),
                           .largest_of = NEW(scope, double, count),
                           .gaps_of = NEW(scope, int, count)};
    double seen = 0;
    for (int m = 0; m < count; m++) {
        double squares = 0;
        for (int f = 0; f < frames; f++) {
            double error = tracking->errors[(size_t)f * (size_t)count + (size_t)m];
            errors.gaps_of[m] += isnan(error) != 0;
            squares += isnan(error) ? 0 : square(error);
            errors.largest_of[m] = fmax(errors.largest_of[m], error);
            if (error > errors.largest) {
                errors.largest = error;
                errors.furthest = m;
                errors.furthest_frame = f;
            }
        }
        errors.rms_of[m] = sqrt(squares / max_int(frames - errors.gaps_of[m], 1));
        errors.rms += squares;
        seen += frames - errors.gaps_of[m];
    }
    errors.rms = sqrt(errors.rms / seen);
    note_errors(scope, tracking, &errors);
    return errors;
}

static void write_errors(Results *results, const Tracking *tracking) {
    Scope *scope = results->scope;
    int count = tracking->match.count;
    const char **names = NEW(scope, const char *, SUMS + count);
    names[SQUARED] = "total_squared_error"; // these three are OpenSim's
    names[RMS] = "marker_error_RMS";
    names[LARGEST_ERROR] = "marker_error_max";
    for (int m = 0; m < count; m++)
        names[SUMS + m] = tracked_name(tracking, m);
    TableWriter *table = table_open(results, "marker_errors.sto", names, SUMS + count);
    table->figures = 5;
    double *row = NEW(scope, double, SUMS + count);
    const double *error = tracking->errors;
    for (int f = 0; f < tracking->trial.frame_count; f++) {
        double seen = row[SQUARED] = row[LARGEST_ERROR] = 0;
        for (int m = 0; m < count; m++, error++) {
            row[SUMS + m] = fabs(*error);
            row[SQUARED] += isnan(*error) ? 0 : square(*error);
            row[LARGEST_ERROR] = fmax(row[LARGEST_ERROR], *error);
            seen += !isnan(*error);
        }
        row[RMS] = seen > 0 ? sqrt(row[SQUARED] / seen) : NAN;
        table_write(scope, table, tracking->trial.times[f], row);
    }
    table_finish(scope, table);
}

void tracking_write(Results *results, const Tracking *tracking, const Skeleton *skeleton) {
    Scope *scope = results->scope;
    const char **names = NEW(scope, const char *, skeleton->dof_count);
    for (int d = 0; d < skeleton->dof_count; d++)
        names[d] = skeleton_coordinate(skeleton, d)->name;
    TableWriter *table = table_open(results, "motion.sto", names, skeleton->dof_count);
    for (int f = 0; f < tracking->trial.frame_count; f++)
        table_write(scope, table, tracking->trial.times[f], tracked_pose(tracking, f));
    table_finish(scope, table);
    write_errors(results, tracking);
}

void tracking_add_json(cJSON *json, const Tracking *tracking, const MarkerErrors *errors) {
    cJSON_AddNumberToObject(json, "frames", tracking->trial.frame_count);
    json_add_figure(json, "microseconds_per_frame", 1e6 * tracking->seconds / tracking->trial.frame_count);
    json_add_figure(json, "marker_error_rms", errors->rms);
    json_add_figure(json, "marker_error_max", errors->largest);
    cJSON *markers = cJSON_AddObjectToObject(json, "markers");
    for (int m = 0; m < tracking->match.count; m++) {
        cJSON *marker = cJSON_AddObjectToObject(markers, tracked_name(tracking, m));
        json_add_figure(marker, "weight", tracking->match.markers[m].weight);
        json_add_figure(marker, "rms", errors->rms_of[m]);
        json_add_figure(marker, "max", errors->largest_of[m]);
        cJSON_AddNumberToObject(marker, "gaps", errors->gaps_of[m]);
    }
}
