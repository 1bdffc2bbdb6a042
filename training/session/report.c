#include "training/session/report.h"

#include "base/xml.h"
#include "storage/output.h"
#include "training/session/chart.h"
#include "training/session/maps.h"
#include "training/trials/verdict.h"

static const char STYLE[] =
    "body{font:15px/1.45 system-ui,sans-serif;color:#222;max-width:62em;margin:2em auto;padding:0 1em;"
    "overflow-wrap:break-word}div{overflow-x:auto}"
    "table{border-collapse:collapse;margin:.5em 0}td,th{padding:.2em .8em;border-bottom:1px solid "
    "#ddd;text-align:right}"
    "td:first-child,th:first-child{text-align:left}.baseline td{color:#666;text-align:right}"
    "figure{display:inline-block;width:29em;max-width:100%;margin:.5em 0}"
    "figcaption,caption,dt{font-weight:600;text-align:left}dd{margin:0 0 .4em "
    "1em}text{font-size:12px;fill:#444}"
    ".grid{stroke:#e4e4e4}.body{fill:none;stroke:#f0dfcc;stroke-linecap:round;stroke-linejoin:round}"
    "section{padding:.1em 1em;border-left:6px solid #009e73;background:#f0f8f4}"
    "section.poor{border-color:#d55e00;background:#fdf2ea}"
    "@media(max-width:32em){body{margin:1em auto;padding:0 .7em}h1{font-size:1.5em}table{font-size:13px}"
    "td,th{padding:.2em .3em}text{font-size:14px}}";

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

void report_early_stop(FILE *out, int round, int rounds, int idle) {
    fprintf(out, "Training stopped after round %d of %d, since the last %d rounds had stopped paying.\n",
            round, rounds, idle);
}

static void write_verdict(const Page *page) {
    const Report *report = page->report;
    const State *state = report->state;
    bool works = controller_works(page->body, report->evaluation);
    fprintf(page->out, "<section%s><h2>%s</h2>\n", works ? "" : " class=poor",
            works ? "The controller works" : "The controller is poor");
    for (int e = 0; e < page->body->effector_names.count; e++)
        fprintf(page->out, "<p>%s\n",
                xml_escape(page->scope,
                           verdict_on(page->scope, report->model, report->evaluation, report->survey, e)));
    fputs("<p>", page->out);
    if (state && state_has_settled(state))
        report_early_stop(page->out, state->round, state->rounds, PATIENCE);
    else if (state && !state_is_finished(state))
        fprintf(page->out, "Training is not over: %d of %d rounds are done.\n", state->round, state->rounds);
    fputs("</section>\n", page->out);
}

static void write_terms(FILE *out) {
    fprintf(
        out,
        "<h2>Terms</h2><dl><dt>Effector<dd>A head that is turned, or a hand or foot that is sent to a point."
        "<dt>Nets<dd>The trained networks, which give each muscle its activation for a planned move. "
        "Reflexes add to that."
        "<dt>Inverse dynamics<dd>The exact but slow calculation that the nets learn from. In their place it "
        "shows "
        "how well this body can do at all."
        "<dt>Error<dd>How far an effector is from its goal 3 s after the command, over %d random goals. A "
        "controller "
        "works if its corrected errors are within %g mm or %g° on average, and %g mm or %g° at worst."
        "<dt>Correction<dd>A slow loop that takes up what error is left. Uncorrected errors are without it, "
        "and so "
        "show the nets' own accuracy."
        "<dt>Disturbed<dd>Corrected, with a load in each hand, a push and sensor noise."
        "<dt>Moving<dd>The root mean square distance from the plan during the moves.</dl>\n",
        TESTED_EPISODES * EPISODE, 1e3 * tolerated_error(&(Effector){0}, false),
        tolerated_error(&(Effector){.gazes = true}, false) / DEGREE,
        1e3 * tolerated_error(&(Effector){0}, true),
        tolerated_error(&(Effector){.gazes = true}, true) / DEGREE);
}

static void write_errors(FILE *out, const LoopErrors *errors, double unit) {
    const double values[] = {errors->mean / unit, errors->worst / unit, errors->tracking / unit};
    for (int i = 0; i < COUNT(values); i++)
        if (isnan(values[i]))
            fputs("<td>–", out);
        else
            fprintf(out, "<td>%.*f", values[i] < 1 ? 3 : values[i] < 100 ? 1 : 0, values[i]);
}

static void write_closed_loop(const Page *page) {
    fputs("<h2>Errors</h2>\n", page->out);
    for (int e = 0; e < page->body->effector_names.count; e++) {
        const Effector *effector = &page->body->effectors[e];
        const EffectorFigures *figures = &page->report->evaluation->effectors[e];
        double diverged[2] = {0};
        fprintf(page->out,
                "<div><table><caption>%s, in %s</caption><tr><th>Test<th>With<th>Mean<th>Worst<th>Moving\n",
                xml_escape(page->scope, effector->name), error_unit_name(effector));
        for (Test test = 0; test < TESTS; test++) {
            fprintf(page->out, "<tr><th rowspan=2>%s<td>nets", TEST_NAMES[test]);
            write_errors(page->out, &figures->nets[test], error_unit(effector));
            fputs("<tr class=baseline><td>inverse dynamics", page->out);
            write_errors(page->out, &figures->baseline[test], error_unit(effector));
            diverged[0] += figures->nets[test].diverged;
            diverged[1] += fmax(0, figures->baseline[test].diverged);
        }
        fputs("</table></div>\n", page->out);
        if (diverged[0] + diverged[1] > 0)
            fprintf(page->out,
                    "<p>Moves in which the simulation diverged are left out: %.0f with the nets, and %.0f "
                    "with inverse "
                    "dynamics.\n",
                    diverged[0], diverged[1]);
    }
}

static void draw_history(const Page *page, int e) {
    const State *state = page->report->state;
    const Effector *effector = &page->body->effectors[e];
    double minutes[MOST_ROUNDS], errors[TESTS][MOST_ROUNDS];
    Chart chart = chart_create(page->out, "training time (minutes)", true,
                               scope_format(page->scope, "mean error (%s)", error_unit_name(effector)), true);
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
    Chart chart = chart_create(page->out, state->recipe->trainer == TRAINER_SOAP ? "steps" : "epochs", true,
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
    fprintf(
        page->out,
        "<h2>Error against training time</h2><p>A <dfn>round</dfn> fits the nets to fresh samples, tunes the "
        "reflexes and "
        "tests the result. The effort is %s, with seed %llu; %d of %d rounds are done, and the folder holds "
        "round "
        "%d's controller. Of %.0f s, sampling took %.0f, fitting %.0f and trials %.0f. The other %.1f%% is "
        "not shared "
        "among ranks.</p>\n",
        EFFORT_NAMES[state->recipe->effort], (unsigned long long)state->recipe->seed, state->round,
        state->rounds, state->best_round + 1, state->seconds, seconds[WORK_SAMPLING], seconds[WORK_FITTING],
        seconds[WORK_TRIALS],
        100 * (1 - (seconds[WORK_SAMPLING] + seconds[WORK_FITTING] + seconds[WORK_TRIALS]) / state->seconds));
    for (int e = 0; e < page->body->effector_names.count; e++)
        draw_history(page, e);
    fputs("<h2>Learning curves</h2><p>Each round starts with larger steps, so its curve rises before it "
          "falls.</p>\n",
          page->out);
    for (int r = 0; r < state->controller->region_count; r++)
        draw_curves(page, r);
}

static void write_nets(const Page *page) {
    const Controller *controller = page->report->controller;
    const Tuning *tuning = &controller->tuning;
    fputs("<h2>Nets and gains</h2><p>A <dfn>region</dfn> is a limb's muscles. "
          "Its pose net "
          "holds a posture with least effort, its tone net holds it braced, and its movement net adds what "
          "motion needs. "
          "These errors are <dfn>held out</dfn>, which is to say of samples that no fit saw. The <dfn>task "
          "error</dfn> "
          "is how far the errors in activation move the body, where one typical muscle at full force counts "
          "as 1."
          "</p><div><table><tr><th>Net<th>Layers<th>Activation error<th>Task error\n",
          page->out);
    for (int i = 0; i < controller->region_count * NET_KINDS; i++) {
        const Region *region = &controller->regions[i / NET_KINDS];
        const Net *net = region->nets[i % NET_KINDS];
        const HeldOut *errors = &page->report->evaluation->held_out[i / NET_KINDS][i % NET_KINDS];
        fprintf(page->out, "<tr><td>%s, %s<td>", xml_escape(page->scope, region->name),
                NET_NAMES[i % NET_KINDS]);
        for (int layer = 0; layer <= net->layer_count; layer++)
            fprintf(page->out, "%s%d", layer ? "–" : "", net->sizes[layer]);
        fprintf(page->out, "<td>%.4f<td>%.4f\n", errors->activation, errors->task);
    }
    fputs("</table></div><p>The <dfn>gains</dfn> are the stretch reflex's activation for a unit of a "
          "muscle's strain, "
          "and of its rate.</p><div><table><tr><th>Region<th>Relaxed<th>Braced\n",
          page->out);
    for (int r = 0; r < controller->region_count; r++)
        fprintf(page->out, "<tr><td>%s<td>%.2f, %.3f s<td>%.2f, %.3f s\n",
                xml_escape(page->scope, controller->regions[r].name), tuning->relaxed[r].strain,
                tuning->relaxed[r].rate, tuning->braced[r].strain, tuning->braced[r].rate);
    fprintf(page->out,
            "</table></div><p>They are for senses that are %.0f ms late. The nets read the plan %.0f ms "
            "ahead, and the "
            "correction's rate is %.2f a second.\n",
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
    write_verdict(&page);
    write_terms(page.out);
    write_closed_loop(&page);
    write_workspace(scratch, page.out, report);
    write_nets(&page);
    if (report->state)
        write_course(&page);
    output_commit(scratch, output);
    scope_destroy(scratch);
}
