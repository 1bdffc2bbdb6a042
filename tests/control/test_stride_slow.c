// A stride of each bundled walker beside people's.
#include "tests/support/support.h"
#include "tools/table/table.h"
#include "training/gait/trial.h"

#include <gsl/gsl_statistics_double.h>

#define BODIES WORDS("human", "walker")
#define WALKING "body: %s\nground: true\nduration: %g\nevents: [{at: 1, walk: {speed: %g}}]\n"

// The measured walk's right heel strikes at these times, in s. Its angles start at the last.
static const double STRIKE = 0.267, NEXT_STRIKE = 1.4115, ANGLES_START = 0.45;
enum { POINTS = 100, ANGLES = 3, MUSCLES = 10, CURVES = ANGLES + MUSCLES };
// Its columns, and how the names of ours begin.
static const char *const NAMES[CURVES][3] = {{"hip_flexion_r", "hip_flexion_r"},
                                             {"knee_angle_r", "knee_flexion_r"},
                                             {"ankle_angle_r", "ankle_dorsiflexion_r"},
                                             {"soleus", "soleus"},
                                             {"gastrocnemius", "gastrocnemius"},
                                             {"tibialis_anterior", "tibialis_anterior"},
                                             {"medial_hamstrings", "semi"},
                                             {"biceps_femoris", "biceps_femoris_long"},
                                             {"vastus_lateralis", "vastus_lateralis"},
                                             {"vastus_medius", "vastus_medialis"},
                                             {"rectus_femoris", "rectus_femoris"},
                                             {"gluteus_maximus", "gluteus_maximus"},
                                             {"gluteus_medius", "gluteus_medius"}};

static void measured_stride(double curves[CURVES][POINTS]) {
    const Table *tables[] = {table_read(scope, shared("gait/walk3d/coordinates.sto"), NOWHERE),
                             table_read(scope, shared("gait/walk3d/electromyography.sto"), NOWHERE)};
    for (int c = 0; c < CURVES; c++)
        for (int i = 0; i < POINTS; i++) {
            const Table *table = tables[c >= ANGLES];
            double time = lerp(STRIKE, NEXT_STRIKE, (double)i / POINTS);
            time += c < ANGLES && time < ANGLES_START ? NEXT_STRIKE - STRIKE : 0;
            curves[c][i] = table_between(table, table_moment(table, time),
                                         table_column(scope, table, NAMES[c][0], WORDS("value")));
        }
}

static void read_row(const Agent *agent, double *row) {
    const Simulation *simulation = agent->simulation;
    const Body *body = simulation->model->body;
    const MuscleGroup *leg = agent->character->gait->biped->groups;
    for (int c = 0; c < CURVES; c++) {
        row[c] = c < ANGLES
                     ? simulation->pose->q[simulation->model->skeleton
                                               ->dof_of[names_find(&body->coordinate_names, NAMES[c][1])]]
                     : 0;
        for (const int *m = leg->muscles; c >= ANGLES && m < leg->muscles + leg->muscle_count; m++)
            if (!strncmp(body->muscles[*m].name, NAMES[c][1], strlen(NAMES[c][1])))
                row[c] += simulation->muscles->activation[*m];
    }
}

// The sum of the right leg's strides after the seventh second.
static const Run *our_stride(const char *body, double curves[CURVES][POINTS]) {
    Run *run = run_start(scope, scenario_load(scope, put("s.yaml", "format: 1\n" WALKING, body, 15.0, 1.2)));
    double(*rows)[CURVES] = scope_alloc(scope, (size_t)run->last_row + 1, sizeof *rows);
    long strike = 0;
    while (run_advance(run)) {
        read_row(run->actors->agent, rows[run->row]);
        if (run->actors->walks->meter.legs[0].count != 1)
            continue;
        for (int i = 0; strike > 700 && i < CURVES * POINTS; i++)
            curves[i / POINTS][i % POINTS] +=
                rows[strike + lround((double)(run->row - strike) * (i % POINTS) / POINTS)][i / POINTS];
        strike = run->row;
    }
    return run;
}

TEST(angles_forces_and_muscles_are_like_a_persons) {
    double theirs[CURVES][POINTS];
    measured_stride(theirs);
    for (const char *const *body = BODIES; *body; body++) {
        double ours[CURVES][POINTS] = {{0}}, likeness[CURVES];
        const GaitFigures *steady = &our_stride(*body, ours)->actors->walks->list->steady;
        int alike = 0;
        print_message("%s: peaks of %.2f and %.2f weights; correlations", *body, steady->peaks[0],
                      steady->peaks[1]);
        for (int c = 0; c < CURVES; c++) {
            likeness[c] = gsl_stats_correlation(ours[c], 1, theirs[c], 1, POINTS);
            alike += c >= ANGLES && likeness[c] >= 0.5;
            print_message(" %s %.2f%s", NAMES[c][0], likeness[c], c + 1 < CURVES ? "," : "\n");
        }
        for (int c = 0; c < ANGLES; c++)
            assert_between(likeness[c], 0.9, 1);
        assert_between(alike, 7, MUSCLES);
        assert_between(steady->peaks[0], 1, 1.25);
        assert_between(steady->peaks[1], 1, 1.25);
    }
}

TEST(speed_cadence_and_cost_are_a_persons) {
    static const struct {
        double speed, cadence; // m/s; steps a minute, or 0 where none is known
    } PACES[] = {{0.3, 0}, {0.6, 0}, {1, 96}, {1.3, 110}, {1.6, 122}, {1.7, 0}};
    for (const char *const *body = BODIES; *body; body++)
        for (int i = 0; i < COUNT(PACES); i++) {
            const Walks *walks = play(WALKING, *body, 13.0, PACES[i].speed)->actors->walks;
            const GaitFigures *steady = &walks->list->steady;
            print_message("%s at %g m/s: %s\n", *body, PACES[i].speed, walk_text(scope, walks, walks->list));
            assert_near(steady->velocity.x / PACES[i].speed, 1, 0.05);
            if (PACES[i].cadence)
                assert_near(steady->cadence / PACES[i].cadence, 1, 0.1);
            if (PACES[i].speed == 1.3)
                assert_between(cost_of_transport(walks->meter.biped, steady, walks->standing_power), 2, 4.5);
        }
}

RUN_TESTS(CASE(angles_forces_and_muscles_are_like_a_persons), CASE(speed_cadence_and_cost_are_a_persons))
