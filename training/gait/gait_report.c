#include "training/gait/gait_report.h"

#include "base/xml.h"
#include "storage/output.h"
#include "training/gait/norms.h"
#include "training/session/chart.h"
#include "training/session/report.h"

enum { SHOWN_WALK = 2 }; // whose stride is drawn

static void write_walks(FILE *out, const Exam *exam, const Biped *biped) {
    fprintf(
        out,
        "<h2>Walks</h2><p>It %s for 10 s without a step. The cost of transport is net of standing; "
        "people's is "
        "2.4 J/kg/m.<div><table><tr><th>Asked, m/s<th>Speed<th>Steps a minute<th>People's<th>Step width, m"
        "<th>Peaks of force, weights<th>Cost, J/kg/m\n",
        exam->stands ? "stands" : "does not stand");
    for (int w = 0; w < EXAM_WALKS; w++) {
        const GaitFigures *steady = &exam->walks[w].steady;
        fprintf(out, "<tr><td>%.2f", EXAM_SPEEDS[w]);
        if (exam->walks[w].fell)
            fputs("<td colspan=6>It falls\n", out);
        else
            fprintf(out, "<td>%.2f<td>%.0f<td>%.0f<td>%.2f<td>%.2f and %.2f<td>%.1f\n", steady->velocity.x,
                    steady->cadence, usual_cadence(biped, EXAM_SPEEDS[w]), steady->width, steady->peaks[0],
                    steady->peaks[1], exam->walks[w].cost_of_transport);
    }
    fputs("</table></div>\n", out);
}

static void write_falls(Scope *scope, FILE *out, const Exam *exam, const Biped *biped) {
    static const char *const NAMES[TRIAL_KINDS] = {"Three shoves in a walk",
                                                   "A slow or fast walk, and a turn",
                                                   "A slope, a kerb or 40 ms of delay",
                                                   "A shove from the front or back",
                                                   "A shove from the side",
                                                   "Backward, sideways or round on the spot",
                                                   "A crouch or a nudge"};
    fprintf(out,
            "<h2>Falls</h2><p>%s Such a shove topples it half the time.<div><table><tr><th>Trial<th>Falls in "
            "%d\n",
            exam_shoves_text(scope, exam, biped), EXAM_TURNS);
    for (TrialKind kind = 0; kind < TRIAL_KINDS; kind++)
        fprintf(out, "<tr><td>%s<td>%d\n", NAMES[kind], exam->falls[kind]);
    fputs("</table></div>\n", out);
}

static void draw_stride(FILE *out, const GaitFigures *steady, StrideCurve curve) {
    static const char *const CAPTIONS[] = {"Vertical force", "Hip flexion", "Knee flexion",
                                           "Ankle dorsiflexion"};
    bool angle = curve != CURVE_FORCE;
    double percents[STRIDE_POINTS], own[STRIDE_POINTS], usual[STRIDE_POINTS] = {0};
    if (angle)
        usual_curve(curve, usual);
    Chart chart = chart_create(out, "stride (%)", false, angle ? "degrees" : "weights", false);
    for (int i = 0; i < STRIDE_POINTS; i++) {
        percents[i] = 100.0 * i / STRIDE_POINTS;
        own[i] = steady->curves[curve][i] / (angle ? DEGREE : 1);
        usual[i] /= DEGREE;
        chart_cover(&chart, percents[i], own[i]);
        chart_cover(&chart, percents[i], usual[i]);
    }
    chart_begin(&chart, CAPTIONS[curve]);
    chart_line(&chart, percents, own, STRIDE_POINTS, "this body");
    if (angle)
        chart_line(&chart, percents, usual, STRIDE_POINTS, "people, roughly");
    chart_end(&chart);
}

static void write_course(Scope *scope, FILE *out, const GaitProgress *progress) {
    double *rounds = NEW(scope, double, progress->round + 1);
    fprintf(out, "<h2>Training</h2><p>The gait is that of round %d of %d. The nets' torques are within",
            progress->best_round, progress->rounds);
    for (int g = 0; g < MUSCLE_GROUPS && progress->best.nets[g].net; g++)
        fprintf(out, "%s %.1f N·m (%s)", g ? "," : "", progress->torque_errors[g], GROUP_NAMES[g]);
    fputs(" RMS of static optimisation's.</p>\n", out);
    if (progress->idle_rounds)
        report_early_stop(out, progress->round, progress->rounds, progress->idle_rounds);
    Chart chart = chart_create(out, "round", false, "score (lower is better)", false);
    for (int r = 0; r <= progress->round; r++)
        chart_cover(&chart, rounds[r] = r, progress->scores[r]);
    chart_begin(&chart, "The cost of the test's trials");
    chart_line(&chart, rounds, progress->scores, progress->round + 1, "score");
    chart_end(&chart);
}

static void write_page(Scope *scope, const char *path, const GaitProgress *progress) {
    Output *output = output_open(scope, path);
    FILE *out = output->stream;
    report_begin(out, xml_escape(scope, progress->model->body->name), "gait");
    fprintf(out, "<p>These trials ran in joint space, at a step of 5 ms%s.\n",
            progress->on_stand_in ? ", with all that is above the pelvis as one mass on a springy waist"
                                  : "");
    write_walks(out, &progress->exam, progress->best.biped);
    if (!progress->exam.walks[SHOWN_WALK].fell) {
        fprintf(out, "<h2>A stride at %g m/s</h2>\n", EXAM_SPEEDS[SHOWN_WALK]);
        for (StrideCurve curve = 0; curve < CURVE_HAMSTRINGS; curve++)
            draw_stride(out, &progress->exam.walks[SHOWN_WALK].steady, curve);
    }
    write_falls(scope, out, &progress->exam, progress->best.biped);
    write_course(scope, out, progress);
    output_commit(scope, output);
}

void gait_report_write(Scope *holder, const char *folder, const GaitProgress *progress) {
    Scope *scope = scope_child(holder);
    write_page(scope, path_join(scope, folder, "walk.html"), progress);
    if (!file_exists(path_join(scope, folder, "manifest.yaml")))
        write_page(scope, path_join(scope, folder, "report.html"), progress);
    scope_destroy(scope);
}
