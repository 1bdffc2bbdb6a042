#include "training/rising/demands.h"

#include "training/rising/cohort.h"
#include "training/rising/manoeuvre_search.h"
#include "training/rising/upsets.h"

#include <string.h>

// Of each so many rollouts, the first is on a seat and the next few are whole rises. The rest end as the body
// settles, since falls vary the most.
enum { KINDS = 8, RISES = 4 };
enum { BALANCING = 3 }; // times that a period counts while the body balances, which needs the finest torques
static const double SEAT_TIME = 10, SEATED_TIME = 4.5, RISE_TIME = 22, FALL_TIME = 3; // s
static const double MOST_SHAKING = 0.7;                                               // spreads

typedef struct {
    const Character *character;
    Random random;
} Collector;

static int row_size(int dof_count) {
    return 1 + 3 * dof_count;
}

static void write_row(float *row, const BodyDemand *demand, int dof_count) {
    row[0] = (float)demand->tone;
    for (int d = 0; d < dof_count; d++) {
        row[1 + d] = (float)demand->q[d];
        row[1 + dof_count + d] = (float)demand->speeds[d];
        row[1 + 2 * dof_count + d] = (float)demand->torques[d];
    }
}

// An even sample of the periods in which the tracker works (Vitter's algorithm R). Returns how many.
static int sample_rollout(Stunt *stunt, double seconds, Random *random, float *rows) {
    Recovery *recovery = stunt->recovery;
    int seen = 0, dofs = stunt->map->biped->model->skeleton->dof_count;
    for (double start = stunt->world->time; stunt->world->time < start + seconds && stunt_tick(stunt);) {
        recovery->goal.sits &= stunt->world->time < start + SEATED_TIME;
        if (!recovery_performs(recovery) && seen)
            break;
        int copies = !recovery_performs(recovery) ? 0 : recovery->performer.now.balance > 0 ? BALANCING : 1;
        for (; copies; copies--, seen++) {
            int place = seen < DEMANDS_A_ROLLOUT ? seen : random_below(random, seen + 1);
            if (place < DEMANDS_A_ROLLOUT)
                write_row(&rows[place * row_size(dofs)], &recovery->performer.tracker->demand, dofs);
        }
    }
    return min_int(seen, DEMANDS_A_ROLLOUT);
}

// The result is the count, and then the rows.
static void roll_out(void *context, Scope *scope, int index, void *result) {
    const Collector *collector = context;
    Random random = random_stream(collector->random.state, (uint64_t)index);
    Upset upset = toppling_or_tripping_upset(&random);
    Repertoire shaken = *collector->character->repertoire;
    double shaking = MOST_SHAKING * square(random_between(&random, 0, 1));
    for (Skill skill = FIRST_MANOEUVRE; skill < SKILLS; skill++)
        shaken = repertoire_shaken(scope, &shaken, skill, shaking, (Random){random_bits(&random)});
    bool seated = index % KINDS == 0;
    Stunt *stunt = seated ? stunt_before_seat(scope, collector->character, 1, &random)
                          : upset_start(scope, collector->character, &upset);
    stunt->recovery->repertoire = &shaken;
    if (seated)
        agent_sit(stunt->agent, SEAT_THING);
    else if (!upset_play(stunt, &upset))
        return;
    stunt->recovery->passive = false;
    stunt->recovery->goal.rises = true;
    float *values = result;
    values[0] = (float)sample_rollout(stunt,
                                      seated                   ? SEAT_TIME
                                      : index % KINDS <= RISES ? RISE_TIME
                                                               : FALL_TIME,
                                      &random, values + 1);
}

Demands demands_collect(Scope *scope, const Executor *executor, const Character *character, int rollouts,
                        Random random) {
    int dofs = character->model->skeleton->dof_count;
    size_t row = (size_t)row_size(dofs), size = 1 + DEMANDS_A_ROLLOUT * row;
    Demands demands = {0, dofs, NEW(scope, float, (size_t)rollouts *size)};
    executor_run_scoped(executor, &(ScopedJobs){WORK_SAMPLING, rollouts, sizeof(float) * size, demands.rows,
                                                roll_out, &(Collector){character, random}});
    for (const float *result = demands.rows; result < demands.rows + (size_t)rollouts * size;
         result += size) {
        int count = (int)result[0];
        memmove(&demands.rows[(size_t)demands.count * row], result + 1, sizeof(float) * (size_t)count * row);
        demands.count += count;
    }
    return demands;
}

BodyDemand demands_draw(const Demands *demands, Random *random, double *values) {
    int dofs = demands->dof_count;
    const float *row = &demands->rows[(size_t)random_below(random, demands->count) * (size_t)row_size(dofs)];
    for (int i = 0; i < 3 * dofs; i++)
        values[i] = row[1 + i];
    return (BodyDemand){values, values + dofs, values + 2 * dofs, row[0]};
}
