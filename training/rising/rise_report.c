#include "training/rising/rise_report.h"

#include "base/xml.h"
#include "storage/output.h"
#include "training/session/chart.h"
#include "training/session/report.h"

enum { SLICE_STEPS = 22 };              // each way from its middle
static const double WIDEST_SLICE = 0.9; // heights of the centre of mass
static const double SHOVE_TRAVEL = 0.1; // s for which a shoved body has had its speed, once that is felt

static void write_skills(FILE *out, const Learned *learned) {
    fputs("<h2>Skills</h2><p>A precondition's accuracy is on the states of rollouts that were held out. The "
          "tries are "
          "those of the test.<div><table><tr><th>Skill<th>Precondition right<th>Held-out states<th>Of which "
          "succeed<th>Support vectors<th>Tries<th>Failures\n",
          out);
    for (Skill skill = 0; skill < SKILLS; skill++) {
        const Classifier *classifier = &learned->classifiers[skill];
        Accuracy accuracy = classifier->accuracy;
        fprintf(out, "<tr><td>%s<td>", SKILL_KINDS[skill].name);
        if (accuracy.count)
            fprintf(out, "%.0f%%", 100.0 * accuracy.right / accuracy.count);
        fprintf(out, "<td>%d<td>%d<td>%d", accuracy.count, accuracy.successes, classifier->count);
        if (skill >= FIRST_MANOEUVRE)
            fprintf(out, "<td>%d<td>%d", learned->exam.skills[skill].tries,
                    learned->exam.skills[skill].failures);
        fputc('\n', out);
    }
    fputs("</table></div>\n", out);
}

// 0 for standing, 1 for stepping, and 2 for falling.
static int choice_after_shove(const Stunt *stunt, Situation now, Vec3 capture) {
    double time = pendulum_time(now.map, now.map->biped->height) + SHOVE_TRAVEL;
    now.velocity = vec_scale(mat_apply(&now.axes, vec_sub(capture, now.capture)), 1 / time);
    now.capture = capture;
    Skill skill = SKILL_STAND;
    for (; skill < FIRST_MANOEUVRE; skill++) {
        Features features = recovery_features(stunt->recovery, &now, skill, false);
        if (precondition_margin(&stunt->recovery->repertoire->preconditions[skill], &features) > 0)
            break;
    }
    return (int)skill;
}

static void draw_slice(Scope *scope, FILE *out, const Character *character) {
    static const char *const NAMES[] = {"stand", "step", "fall"};
    StuntScene scene = stunt_scene(&(Random){0});
    Stunt *stunt = stunt_start(scope, character, &scene);
    stunt_stand(stunt, CONTROL_PERIOD);
    Situation now = recovery_situation(stunt->recovery);
    double widest = WIDEST_SLICE * now.map->biped->height;
    Chart chart =
        chart_create(out, "capture point, ahead of the ankles (m)", false, "to their left (m)", false);
    chart.to_scale = true;
    chart_cover(&chart, -widest, -widest);
    chart_cover(&chart, widest, widest);
    fputs("<h2>A slice of two preconditions</h2><p>The body has just been shoved from a quiet stance. All "
          "its features "
          "are as they were, but for its velocity and its capture point.\n",
          out);
    chart_begin(&chart, "The easiest skill that is expected to succeed");
    const char *colours[COUNT(NAMES)];
    for (int i = 0; i < COUNT(NAMES); i++)
        colours[i] = chart_key(&chart, NAMES[i]);
    for (int i = -SLICE_STEPS; i <= SLICE_STEPS; i++)
        for (int k = -SLICE_STEPS; k <= SLICE_STEPS; k++) {
            Vec3 capture = vec_scale(vec3(i, 0, k), widest / SLICE_STEPS);
            chart_dot(&chart, capture.x, -capture.z, 2.3, colours[choice_after_shove(stunt, now, capture)],
                      "");
        }
    chart_end(&chart);
}

static void write_course(Scope *scope, FILE *out, const RiseProgress *progress) {
    double *rounds = NEW(scope, double, progress->round);
    fprintf(out, "<h2>Training</h2><p>These are the skills of round %d of %d.</p>\n", progress->best_round,
            progress->round);
    if (progress->round < 2)
        return;
    Chart chart = chart_create(out, "round", false, "score (lower is better)", false);
    for (int r = 0; r < progress->round; r++)
        chart_cover(&chart, rounds[r] = r + 1, progress->scores[r]);
    chart_begin(&chart, "The score of the test");
    chart_line(&chart, rounds, progress->scores, progress->round, "score");
    chart_end(&chart);
}

static void write_page(Scope *scope, const char *path, const Character *character,
                       const RiseProgress *progress) {
    const RiseExam *exam = &progress->best.exam;
    const char *weakness = rise_exam_weakness(scope, exam);
    Output *output = output_open(scope, path);
    FILE *out = output->stream;
    report_begin(out, xml_escape(scope, character->model->body->name), "falling and rising");
    fprintf(out,
            "<p>%s A rise takes %.0f s from the fall, and a hand takes %.0f N, on average. The joint that "
            "goes farthest past its limit is %s, by %.0f°. %s"
            "<p>These trials ran in joint space, at a step of 5 ms.\n",
            rise_exam_text(scope, exam), exam->time, exam->hand_force,
            xml_escape(scope, skeleton_coordinate(character->model->skeleton, exam->overtravelled)->name),
            ceil(exam->overtravel / DEGREE), weakness ? weakness : "");
    write_skills(out, &progress->best);
    draw_slice(scope, out, character);
    write_course(scope, out, progress);
    output_commit(scope, output);
}

void rise_report_write(Scope *holder, const char *folder, const Character *character,
                       const RiseProgress *progress) {
    Scope *scope = scope_child(holder);
    write_page(scope, path_join(scope, folder, "rise.html"), character, progress);
    if (!file_exists(path_join(scope, folder, "manifest.yaml")) &&
        !file_exists(path_join(scope, folder, GAIT_FILE)))
        write_page(scope, path_join(scope, folder, "report.html"), character, progress);
    scope_destroy(scope);
}
