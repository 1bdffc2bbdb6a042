#include "training/swimming/swim_exam.h"

static const double SLOWEST_SWIMMER = 0.5; // lengths a second
static const uint64_t EXAM_STREAM = 1 << 20;

static void try_strokes(const SwimPool *pool, const SwimGait *gait, SwimExam *exam) {
    SwimTrial trials[BEATS + 2];
    SwimOutcome outcomes[BEATS + 2];
    double seconds = (STEADY_SPAN.seconds - STEADY_SPAN.settling) * pool->time_scale;
    for (int i = 0; i < COUNT(trials); i++)
        trials[i] = (SwimTrial){
            gait, {SWIM_STROKE, .stroke = {i < BEATS ? i : 1, 1, .turn = (i == BEATS) - (i > BEATS)}}};
    swim_trials_run(pool, trials, COUNT(trials), STEADY_SPAN, outcomes);
    for (int b = 0; b < BEATS; b++) {
        double frequency = gait->beats[b].frequency, speed = vec_length(outcomes[b].travel) / seconds;
        exam->beats[b] = (BeatFigures){frequency, speed, outcomes[b].sweep,
                                       frequency * outcomes[b].sweep / fmax(speed, 1e-9)};
    }
    for (int side = 0; side < 2; side++) {
        const SwimOutcome *turn = &outcomes[BEATS + side];
        exam->turn_rates[side] = (side ? -1 : 1) * turn->turned / seconds;
        exam->turn_radii[side] = turn->path / fmax(fabs(turn->turned), 1e-9);
    }
}

SwimExam swim_exam_take(Scope *scope, const SwimPool *pool, const SwimGait *gait) {
    SwimExam exam = {.time_limit = TARGET_TIME * pool->time_scale};
    SwimTrial *trials = NEW(scope, SwimTrial, EXAM_TARGETS);
    SwimOutcome *outcomes = NEW(scope, SwimOutcome, EXAM_TARGETS);
    Random random = random_stream(0, EXAM_STREAM);
    try_strokes(pool, gait, &exam);
    for (int i = 0; i < EXAM_TARGETS; i++)
        trials[i] = (SwimTrial){gait, random_target(pool, gait, &random)};
    swim_trials_run(pool, trials, EXAM_TARGETS, (SwimSpan){0, TARGET_TIME}, outcomes);
    for (int i = 0; i < EXAM_TARGETS; i++) {
        exam.reached += outcomes[i].reached > 0;
        exam.mean_time += outcomes[i].reached;
        exam.score += (outcomes[i].reached > 0 ? outcomes[i].reached : 2 * exam.time_limit) / EXAM_TARGETS;
    }
    exam.mean_time /= max_int(exam.reached, 1);
    return exam;
}

const char *swim_exam_fault(const SwimExam *exam) {
    double fastest = 0;
    for (int b = 0; b < BEATS; b++)
        fastest = fmax(fastest, exam->beats[b].speed);
    if (2 * exam->reached > EXAM_TARGETS)
        return NULL;
    if (fastest < SLOWEST_SWIMMER)
        return "the body swims too slowly to reach its targets; give it stiffer muscles that shorten more, a "
               "larger tail fin, or a slimmer front";
    return "the body misses most of its targets; give it fins that steer, well ahead of its centre of mass, "
           "and a lower 'metacentric_height', or try '--effort standard'";
}

void swim_exam_print(FILE *out, const SwimExam *exam) {
    fprintf(out, "  %-10s %-20s %-20s %s\n", "beat, Hz", "speed, lengths/s", "tail sweep, lengths",
            "Strouhal number");
    for (const BeatFigures *beat = exam->beats; beat < exam->beats + BEATS; beat++)
        fprintf(out, "  %-10.2f %-20.2f %-20.2f %.2f\n", beat->frequency, beat->speed, beat->sweep,
                beat->strouhal);
    fprintf(out, "  %-10s %-20s %-20s %s\n", "real fish", "as the beat", "0.1 to 0.3", "0.2 to 0.4");
    fprintf(out, "It turns left at %.0f°/s and right at %.0f°/s, with radii of %.2g and %.2g lengths.\n",
            exam->turn_rates[0] / DEGREE, exam->turn_rates[1] / DEGREE, exam->turn_radii[0],
            exam->turn_radii[1]);
    fprintf(out, "Given %.0f s each, it reaches %d of %d targets within ten lengths, in %.1f s on average.\n",
            exam->time_limit, exam->reached, EXAM_TARGETS, exam->mean_time);
}
