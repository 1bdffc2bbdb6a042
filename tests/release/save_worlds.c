// Saves a world at each level of detail, and two with trained bodies. Beside each NAME.world, NAME.bones has
// the poses of its one agent, as floats.
#include <sinew/sinew.h>

#include <stdio.h>
#include <stdlib.h>

static void check(int fault) {
    if (fault) {
        fprintf(stderr, "save_worlds: %s\n", sinew_error());
        exit(1);
    }
}

static void store(const char *name, const char *suffix, const void *data, size_t size) {
    char path[64];
    snprintf(path, sizeof path, "%s.%s", name, suffix);
    FILE *out = fopen(path, "wb");
    check(!out || fwrite(data, 1, size, out) != size || fclose(out));
}

// The agent has walked 0.5 m along +X, and has just begun to look to its left.
static void save(const char *name, const char *body, const char *nets, sinew_detail detail) {
    static char data[1 << 20];
    static float bones[7 * 100];
    sinew_model *model;
    sinew_world *world;
    sinew_agent agent;
    size_t size;
    check(sinew_model_load(&(sinew_model_def){sizeof(sinew_model_def), body, nets, NULL, NULL}, &model));
    check(sinew_world_create(NULL, &world));
    sinew_agent_def def = {.size = sizeof def, .model = model, .detail = detail};
    check(sinew_agent_add(world, &def, &agent) || sinew_agent_remove(world, agent)); // so handles have a past
    check(sinew_agent_add(world, &def, &agent));
    for (int frame = 1; frame <= 25; frame++) {
        check(frame == 23 && sinew_agent_look_at(world, agent, (double[]){100, 1.6, -50}));
        check(sinew_world_move_roots(world, &agent, &(sinew_root){{0.02 * frame, 0, 0}, 0}, 1));
        check(sinew_world_step(world, 0.02));
    }
    check(sinew_world_save(world, data, sizeof data, &size));
    check(sinew_agent_read_bones(world, agent, bones, sizeof bones / sizeof *bones));
    store(name, "world", data, size);
    store(name, "bones", bones, 7 * sizeof *bones * (size_t)sinew_model_bone_count(model));
    printf("%s: agent %llu\n", name, (unsigned long long)agent);
    sinew_world_destroy(world);
    sinew_model_destroy(model);
}

int main(void) {
    save("full", "human", NULL, SINEW_DETAIL_FULL);
    save("kinematic", "human", NULL, SINEW_DETAIL_KINEMATIC);
    save("neck", "human", NULL, SINEW_DETAIL_NECK);
    save("upper-body", "human", NULL, SINEW_DETAIL_UPPER_BODY);
    save("robot", "robot.yaml", "robot-nets", SINEW_DETAIL_FULL);
    save("misread", "misread.osim", "misread-nets", SINEW_DETAIL_FULL);
}
