#include "training/swimming/swim_store.h"

#include "base/xml.h"
#include "training/session/chart.h"
#include "training/session/report.h"
#include "training/session/store.h"

static void write_list(FILE *out, const char *before, const double *values, int count, int places) {
    for (int i = 0; i < count; i++)
        fprintf(out, "%s%.*f", i ? ", " : before, places, values[i]);
    fputs("]\n", out);
}

void swim_store(Scope *holder, const char *folder, const SoftBody *body, const SwimGait *gait,
                const char *lines) {
    Scope *scope = scope_child(holder);
    Output *output = store_skill_begin(scope, &SWIM_SKILL, folder, soft_body_identity(body), lines);
    FILE *out = output->stream;
    int pairs = body->antagonist_count;
    fputs("beats: # each list has a value for each pair of antagonists\n", out);
    for (const Beat *beat = gait->beats; beat < gait->beats + BEATS; beat++) {
        fprintf(out, "  - frequency: %.5g\n    speed: %.5g\n", beat->frequency, beat->speed);
        write_list(out, "    cosines: [", beat->cosines, pairs, 5);
        write_list(out, "    sines: [", beat->sines, pairs, 5);
    }
    fputs("turns: # to the left, and to the right\n", out);
    for (int side = 0; side < 2; side++) {
        write_list(out, "  - bends: [", gait->turns[side].bends, pairs, 5);
        write_list(out, "    gains: [", gait->turns[side].gains, pairs, 5);
    }
    fputs("steering:\n", out);
    for (int i = 0; i < STEERING_CONSTANTS; i++)
        fprintf(out, "  %s: %.5g\n", STEERING_NAMES[i], gait->steering[i]);
    fputs("lessons:\n", out);
    for (const Twitches *lesson = gait->lessons; lesson < gait->lessons + LESSONS; lesson++) {
        fprintf(out, "  - generation: %d\n    interval: %.5g\n    signals:\n", lesson->generation,
                lesson->interval);
        for (int p = 0; p < pairs; p++)
            write_list(out, "      - [", lesson->signals[p], TWITCH_KNOTS, 2);
    }
    store_skill_end(scope, &SWIM_SKILL, folder, output, &(Names){0});
    scope_destroy(scope);
}

static void draw_curve(FILE *out, const char *const titles[3], const double *x, const double *y, int count) {
    Chart chart = chart_create(out, titles[1], false, titles[2], false);
    chart_cover(&chart, 0, 0);
    for (int i = 0; i < count; i++)
        chart_cover(&chart, x[i], y[i]);
    chart_begin(&chart, titles[0]);
    chart_line(&chart, x, y, count, titles[2]);
    chart_end(&chart);
}

static void draw_twitches(Scope *scope, FILE *out, const SoftBody *body, const Twitches *twitches) {
    double times[TWITCH_KNOTS];
    Chart chart = chart_create(out, "time, s", false, "signal", false);
    for (int k = 0; k < TWITCH_KNOTS; k++)
        chart_cover(&chart, times[k] = k * twitches->interval, k % 2 ? 1 : -1);
    chart_begin(&chart, scope_format(scope, "Twitches of generation %d", twitches->generation));
    for (int i = 0, shown = min_int(3, body->antagonist_count); i < shown; i++) {
        int p = i * (body->antagonist_count - 1) / max_int(shown - 1, 1);
        chart_line(&chart, times, twitches->signals[p], TWITCH_KNOTS,
                   xml_escape(scope, body->antagonist_names.names[p]));
    }
    chart_end(&chart);
}

void swim_report_write(Scope *holder, const char *folder, const SwimLearner *learner, const SwimExam *exam) {
    Scope *scope = scope_child(holder);
    const SoftBody *body = learner->pool.body;
    Output *output = output_open(scope, path_join(scope, folder, "swim.html"));
    FILE *out = output->stream;
    report_begin(out, xml_escape(scope, body->name), "swimming");
    fprintf(out,
            "<p>From random twitches, it found a rhythm of %.2f Hz, and made its beats from that.</p><pre>\n",
            learner->found_frequency);
    swim_exam_print(out, exam);
    fputs("</pre><p>The figures of real fish are those of doi 10.1103/physrevfluids.2.083102.</p>\n", out);
    double *generations = NEW(scope, double, learner->twitch_generations), frequencies[BEATS], speeds[BEATS];
    for (int g = 0; g < learner->twitch_generations; g++)
        generations[g] = g;
    for (int b = 0; b < BEATS; b++) {
        frequencies[b] = exam->beats[b].frequency;
        speeds[b] = exam->beats[b].speed;
    }
    draw_curve(out, WORDS("Speed against beat", "beat, Hz", "lengths a second"), frequencies, speeds, BEATS);
    draw_curve(out, WORDS("The twitches' mean speed from rest", "generation", "lengths a second"),
               generations, learner->twitch_speeds, learner->twitch_generations);
    draw_twitches(scope, out, body, &learner->lessons[0]);
    draw_twitches(scope, out, body, &learner->lessons[LESSONS - 1]);
    output_commit(scope, output);
    scope_destroy(scope);
}
