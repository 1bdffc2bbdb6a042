// Times crowds through the public API: autonomous people who walk in lanes that oppose each other, at 30
// frames a second, with all their bones read each frame.
#include <malloc.h>
#include <math.h>
#include <sinew/sinew.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { FRAME_RATE = 30, WARM_UP_FRAMES = 45, FRAMES = 90, LANES = 20 };

typedef struct {
    int kinematic, necks, upper_bodies, legs;
} Mix;

static void check(int status) {
    if (!status)
        return;
    fprintf(stderr, "%s\n", sinew_error());
    abort();
}

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double bytes_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

static sinew_root root_of(int person, int count, double time) {
    int lane = person % LANES, row = person / LANES;
    double way = lane % 2 ? -1 : 1;
    return (sinew_root){{1.5 * row - 0.75 * count / LANES + way * (1.1 + 0.02 * lane) * time, 0, 0.8 * lane},
                        way < 0 ? M_PI : 0};
}

// Scatters the levels of detail through the crowd.
static int rank_of(int person, int count) {
    return (int)(person * 7919L % count);
}

static void time_crowd(const sinew_model *model, Mix mix, int threads) {
    int count = mix.kinematic + mix.necks + mix.upper_bodies + mix.legs;
    size_t floats = 7 * (size_t)count * (size_t)sinew_model_bone_count(model);
    sinew_agent *agents = calloc((size_t)count, sizeof *agents);
    sinew_root *roots = calloc((size_t)count, sizeof *roots);
    float *poses = calloc(floats, sizeof *poses);
    sinew_world *world;
    check(
        !agents || !roots || !poses ||
        sinew_world_create(&(sinew_world_def){.size = sizeof(sinew_world_def), .threads = threads}, &world));
    double bytes = bytes_in_use(), wall = 0, cpu = 0;
    for (int i = 0; i < count; i++) {
        int rank = rank_of(i, count);
        sinew_detail detail = rank < mix.necks                      ? SINEW_DETAIL_NECK
                              : rank < mix.necks + mix.upper_bodies ? SINEW_DETAIL_UPPER_BODY
                                                                    : SINEW_DETAIL_KINEMATIC;
        check(sinew_agent_add(world,
                              &(sinew_agent_def){sizeof(sinew_agent_def), model, 0, root_of(i, count, 0),
                                                 detail, SINEW_AUTONOMOUS},
                              &agents[i]));
    }
    bytes = bytes_in_use() - bytes;
    for (int frame = 1; frame <= WARM_UP_FRAMES + FRAMES; frame++) {
        for (int i = 0; i < count; i++)
            roots[i] = root_of(i, count, (double)frame / FRAME_RATE);
        // They take to their legs once they are up to speed.
        if (frame == WARM_UP_FRAMES && mix.legs) {
            bytes -= bytes_in_use();
            for (int i = 0; i < count; i++)
                if (rank_of(i, count) >= count - mix.legs)
                    check(sinew_agent_set_detail(world, agents[i], SINEW_DETAIL_LEGS));
            bytes += bytes_in_use();
        }
        check(sinew_world_move_roots(world, agents, roots, (size_t)count));
        check(sinew_world_step(world, 1.0 / FRAME_RATE));
        check(sinew_world_read_bones(world, agents, (size_t)count, poses, floats));
        if (frame == WARM_UP_FRAMES) {
            wall = seconds_on(CLOCK_MONOTONIC);
            cpu = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
        }
    }
    double simulated = (double)FRAMES / FRAME_RATE;
    printf("| %d | %d | %d | %d | %.2f | %.2f | %.0f |\n", mix.kinematic, mix.necks, mix.upper_bodies,
           mix.legs, simulated / (seconds_on(CLOCK_MONOTONIC) - wall),
           1e3 * (seconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu) / simulated / count, bytes / count / 1e3);
    sinew_world_destroy(world);
    free(agents);
    free(roots);
    free(poses);
}

// With no arguments it makes the manual's table; else give the first three counts, the threads and the legs.
int main(int count, char **words) {
    static const Mix MIXES[] = {{0, 100, 0, 0},    {0, 1000, 0, 0}, {0, 3000, 0, 0}, {5000, 0, 0, 0},
                                {4895, 100, 5, 0}, {0, 0, 20, 0},   {0, 0, 0, 60},   {0, 0, 0, 200}};
    int numbers[5] = {0, 0, 0, -1, 0};
    for (int i = 1; i < count && i <= 5; i++)
        numbers[i - 1] = (int)strtol(words[i], NULL, 10);
    sinew_model *model;
    check(sinew_model_load(&(sinew_model_def){.size = sizeof(sinew_model_def), .body = "human"}, &model));
    puts("| Kinematic | Necks | Upper bodies | Legs | × real time | CPU ms an agent-second | kB an agent "
         "|\n|---|---|---|---|---|---|---|");
    for (size_t i = 0; i < (count > 1 ? 1 : sizeof MIXES / sizeof *MIXES); i++)
        time_crowd(model, count > 1 ? (Mix){numbers[0], numbers[1], numbers[2], numbers[4]} : MIXES[i],
                   numbers[3]);
    sinew_model_destroy(model);
}
