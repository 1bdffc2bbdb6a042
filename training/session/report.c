#include "training/session/report.h"

#include "base/xml.h"
#include "storage/output.h"
#include "training/session/chart.h"

static const char STYLE[] =
    "body{font:15px/1.45 system-ui,sans-serif;color:#222;max-width:62em;margin:2em auto;padding:0 1em}"
    "table{border-collapse:collapse}td,th{padding:.2em .8em;border-bottom:1px solid #ddd;text-align:right}"
    "td:first-child,th:first-child{text-align:left}figure{display:inline-block;width:28em;max-width:100%;"
    "margin:.5em}"
    "figcaption{font-weight:600}text{font-size:12px;fill:#444}.grid{stroke:#e4e4e4}";

typedef struct {
    Scope *scope;
    FILE *out;
    const Report *report;
    const Body *body;
} Page;

const char *milestone_text(Scope *scope, const State *state) {
    const Body *body = state->model->body;
    const char *text = "";
    for (int e = 0; e < body->effector_names.count; e++) {
        const double *errors = state->milestones[state->round - 1].errors[e],
                     unit = error_unit(&body->effectors[e]);
        text = scope_format(scope, "%s%s %.3f %s, or %.3f uncorrected; ", text, body->effectors[e].name,
                            errors[TEST_CORRECTED] / unit, error_unit_name(&body->effectors[e]),
                            errors[TEST_UNCORRECTED] / unit);
    }
    return scope_format(scope, "%sthe best is round %d's", text, state->best_round + 1);
}

static void write_errors(FILE *out, const LoopErrors *errors, double unit) {
    fprintf(out, "<td>%.3f<td>%.3f<td>%.3f<td>%.0f", errors->mean / unit, errors->worst / unit,
            errors->tracking / unit, errors->diverged);
}

static void write_closed_loop(const Page *page) {
    const char *columns = "<th>Mean<th>Worst<th>Tracking<th>Diverged";
    fprintf(page->out,
            "<h2>Closed loop</h2><p>Errors 3 s after each of %d random commands, and the root mean square "
            "during the moves. "
            "Disturbed moves have the correction, loads in the hands, a push and sensor noise. The baseline "
            "has the same reflexes, "
            "with inverse dynamics in place of the nets.<table><tr><th><th colspan=4>Nets<th "
            "colspan=4>Inverse-dynamics baseline<tr><th>%s%s\n",
            TESTED_EPISODES * EPISODE, columns, columns);
    for (int e = 0; e < page->body->effector_names.count; e++)
        for (Test test = 0; test < TESTS; test++) {
            const Effector *effector = &page->body->effectors[e];
            fprintf(page->out, "<tr><td>%s, %s (%s)", xml_escape(page->scope, effector->name),
                    TEST_NAMES[test], error_unit_name(effector));
            write_errors(page->out, &page->report->evaluation->effectors[e].nets[test], error_unit(effector));
            write_errors(page->out, &page->report->evaluation->effectors[e].baseline[test],
                         error_unit(effector));
        }
    fputs("</table>\n", page->out);
}

static void draw_history(const Page *page, int e) {
    const State *state = page->report->state;
    const Effector *effector = &page->body->effectors[e];
    double minutes[MOST_ROUNDS], errors[TESTS][MOST_ROUNDS];
    Chart chart =
        chart_create(page->out, "training time (minutes)", true,
                     scope_format(page->scope, "mean held error (%s)", error_unit_name(effector)), true);
    for (int r = 0; r < state->round; r++)
        for (Test test = 0; test < TESTS; test++)
            chart_cover(&chart, minutes[r] = state->milestones[r].seconds / 60,
                        errors[test][r] = state->milestones[r].errors[e][test] / error_unit(effector));
    chart_begin(&chart, xml_escape(page->scope, effector->name));
    for (Test test = 0; test < TESTS; test++)
        chart_line(&chart, minutes, errors[test], state->round, TEST_NAMES[test]);
    chart_end(&chart);
}

static void draw_curves(const Page *page, int region) {
    const State *state = page->report->state;
    int count = POINTS_A_PASS * state_passes_before(state, state->round), point = 0;
    double *steps = NEW(page->scope, double, count + 1), *errors = NEW(page->scope, double, NET_KINDS *count);
    Chart chart = chart_create(page->out, state->recipe->trainer == TRAINER_MUON ? "steps" : "epochs", true,
                               "held-out task error", true);
    for (int r = 0; r < state->round; r++) {
        Round round = recipe_round(state->recipe, state->model, r);
        for (int i = 0; i < round.passes * POINTS_A_PASS; i++, point++) {
            steps[point + 1] = steps[point] + (double)round.steps / POINTS_A_PASS;
            for (int kind = 0; kind < NET_KINDS; kind++) {
                HeldOut held_out = state_curve(state, kind * state->controller->region_count + region)[point];
                chart.y.title =
                    held_out.task > 0 || !held_out.activation ? chart.y.title : "held-out activation error";
                chart_cover(&chart, steps[point + 1],
                            errors[kind * count + point] =
                                held_out.task > 0 ? held_out.task : held_out.activation);
            }
        }
    }
    chart_begin(&chart, xml_escape(page->scope, state->controller->regions[region].name));
    for (int kind = 0; kind < NET_KINDS; kind++)
        chart_line(&chart, steps + 1, &errors[kind * count], count, NET_NAMES[kind]);
    chart_end(&chart);
}

static void write_course(const Page *page) {
    const State *state = page->report->state;
    const double *seconds = state->work_seconds;
    fprintf(page->out,
            "<h2>Error against training time</h2><p>Effort %s, seed %llu. %d of %d rounds are done, and the "
            "folder holds round %d's "
            "controller. Of %.0f s, sampling took %.0f, fitting %.0f and trials %.0f.</p>\n",
            EFFORT_NAMES[state->recipe->effort], (unsigned long long)state->recipe->seed, state->round,
            state->rounds, state->best_round + 1, state->seconds, seconds[WORK_SAMPLING],
            seconds[WORK_FITTING], seconds[WORK_TRIALS]);
    for (int e = 0; e < page->body->effector_names.count; e++)
        draw_history(page, e);
    fputs("<h2>Learning curves</h2><p>The task error is the torque along the effector's motion, in typical "
          "muscles at full force. "
          "Each round starts with larger steps, so its curve rises before it falls.</p>\n",
          page->out);
    for (int r = 0; r < state->controller->region_count; r++)
        draw_curves(page, r);
}

static void draw_map(const Page *page, int e, int up, double worst) {
    static const char *const TITLES[][3] = {{"forward (m)", "up (m)", "right (m)"},
                                            {"yaw (degrees)", "pitch (degrees)", "roll (degrees)"}};
    const Effector *effector = &page->body->effectors[e];
    const EffectorFigures *figures = &page->report->evaluation->effectors[e];
    const Survey *survey = page->report->survey;
    const Vec3 *places = survey->places + e;
    int stride = page->body->effector_names.count;
    double unit = effector->gazes ? DEGREE : 1;
    Chart chart =
        chart_create(page->out, TITLES[effector->gazes][0], false, TITLES[effector->gazes][up], false);
    chart.to_scale = true;
    for (int i = 0; i < SURVEY_POSTURES + MAPPED_MOVES; i++) {
        Vec3 place = i < SURVEY_POSTURES ? places[i * stride] : figures->places[i - SURVEY_POSTURES];
        chart_cover(&chart, place.x / unit, vec_at(place, up) / unit);
    }
    chart_begin(&chart,
                scope_format(page->scope, "%s: errors up to %.2f %s", xml_escape(page->scope, effector->name),
                             worst / error_unit(effector), error_unit_name(effector)));
    for (int i = 0; i < SURVEY_POSTURES; i++)
        chart_dot(&chart, places[i * stride].x / unit, vec_at(places[i * stride], up) / unit, 1.6,
                  survey->lacks[i] <= 1 ? "#bbb" : "#000", "");
    for (int i = 0; i < MAPPED_MOVES; i++) {
        double share = fmin(1, figures->errors[i] / worst);
        chart_dot(&chart, figures->places[i].x / unit, vec_at(figures->places[i], up) / unit, 3 + 4 * share,
                  scope_format(page->scope, "rgb(%.0f %.0f %.0f)", lerp(0, 213, share), lerp(114, 60, share),
                               lerp(178, 0, share)),
                  scope_format(page->scope, "%.2f %s", figures->errors[i] / error_unit(effector),
                               error_unit_name(effector)));
    }
    chart_end(&chart);
}

static void write_workspace(const Page *page) {
    const Workspace *workspace = &page->report->controller->workspace;
    const Skeleton *skeleton = page->report->model->skeleton;
    fputs("<h2>Workspace</h2><p>Grey postures can be held, and black ones cannot. Coloured ones were tested "
          "without the correction; "
          "larger and redder is worse.</p>\n",
          page->out);
    for (int e = 0; e < page->body->effector_names.count; e++) {
        double worst = 0;
        for (int i = 0; i < MAPPED_MOVES; i++)
            worst = fmax(worst, page->report->evaluation->effectors[e].errors[i]);
        for (int up = 1; up < 3; up++)
            draw_map(page, e, up, worst);
    }
    for (int d = 0, listed = 0; workspace->low && d < skeleton->dof_count; d++) {
        const Coordinate *c = skeleton_coordinate(skeleton, d);
        double low, high, unit = c->slides ? 1 : DEGREE;
        limbs_range(skeleton, d, &low, &high);
        if (workspace->high[d] - workspace->low[d] < high - low - 1e-6)
            fprintf(page->out, "%s %s %.3g to %.3g%s",
                    listed++ ? "," : "<p>Narrowed ranges:", xml_escape(page->scope, c->name),
                    workspace->low[d] / unit, workspace->high[d] / unit, c->slides ? " m" : "°");
    }
}

static void write_nets(const Page *page) {
    const Controller *controller = page->report->controller;
    const Tuning *tuning = &controller->tuning;
    fputs("<h2>Nets and gains</h2><table><tr><th>Net<th>Layers<th>Activation error<th>Task error<th>Relaxed "
          "gains<th>Braced gains\n",
          page->out);
    for (int r = 0; r < controller->region_count; r++)
        for (int kind = 0; kind < NET_KINDS; kind++) {
            const Net *net = controller->regions[r].nets[kind];
            const HeldOut *errors = &page->report->evaluation->held_out[r][kind];
            fprintf(page->out, "<tr><td>%s, %s<td>", xml_escape(page->scope, controller->regions[r].name),
                    NET_NAMES[kind]);
            for (int layer = 0; layer <= net->layer_count; layer++)
                fprintf(page->out, "%s%d", layer ? "–" : "", net->sizes[layer]);
            fprintf(page->out, "<td>%.4f<td>%.4f", errors->activation, errors->task);
            if (!kind)
                fprintf(page->out, "<td rowspan=3>%.2f, %.3f s<td rowspan=3>%.2f, %.3f s\n",
                        tuning->relaxed[r].strain, tuning->relaxed[r].rate, tuning->braced[r].strain,
                        tuning->braced[r].rate);
        }
    fprintf(page->out, "</table><p>Delay %.0f ms, lead %.0f ms, correction %.2f a second.\n",
            1e3 * tuning->delay, 1e3 * tuning->lead, tuning->correction);
}

void report_begin(FILE *out, const char *body, const char *subject) {
    fprintf(
        out,
        "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'>"
        "<title>%s: %s</title><style>%s</style>\n<h1>The %s of %s</h1>\n",
        body, subject, STYLE, subject, body);
}

void report_write(Scope *scope, const char *folder, const Report *report) {
    Scope *scratch = scope_child(scope);
    Output *output = output_open(scratch, path_join(scratch, folder, "report.html"));
    Page page = {scratch, output->stream, report, report->model->body};
    report_begin(page.out, xml_escape(scratch, page.body->name), "controller");
    write_closed_loop(&page);
    if (report->state)
        write_course(&page);
    write_workspace(&page);
    write_nets(&page);
    output_commit(scratch, output);
    scope_destroy(scratch);
}
