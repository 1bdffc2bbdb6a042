#include "tests/support/markers.h"
#include "tools/capture/force_plates.h"
#include "tools/table/table.h"

enum { FRAMES = 12, IDLE = 3 };

// `walker` stands with his right foot at (0.3, 0.2), and bears on it once the idle frames are over.
static C3dRecipe standing(void) {
    const Skeleton *skeleton = model_load(scope, "walker", NOWHERE)->skeleton;
    Trial *trial = NEW(scope, Trial, 1);
    double *poses = NEW(scope, double, FRAMES * skeleton->dof_count);
    Spatial *wrenches = NEW(scope, Spatial, FRAMES);
    for (int f = 0; f < FRAMES; f++) {
        memcpy(&poses[f * skeleton->dof_count], skeleton->rest, sizeof(double) * (size_t)skeleton->dof_count);
        wrenches[f] = spatial_scale(wrench_at(vec3(0.33, 0.21, 0), vec3(30, -20, 700)), f >= IDLE);
        wrenches[f].angular.z += 2 * (f >= IDLE);
    }
    *trial = trial_of_poses(skeleton, poses, FRAMES);
    for (Vec3 *p = trial->points; p < trial_frame(trial, FRAMES); p++)
        *p = vec3(p->x + 0.3, 0.287 - p->z, p->y);
    trial_frame(trial, 5)[1] = GAP;
    return (C3dRecipe){.processor = C3D_INTEL, .plate_type = 2, .trial = trial, .wrenches = wrenches};
}

TEST(every_processor_number_format_and_plate_reads_alike) {
    C3dRecipe recipe = standing();
    for (int kind = 0; kind < 3 * 2 * 4; kind++) {
        recipe.processor = C3D_INTEL + kind % 3;
        recipe.integers = kind / 3 % 2;
        recipe.plate_type = 1 + kind / 6;
        Trial trial = trial_read(scope, put_c3d("t.c3d", recipe), NOWHERE);
        assert_int_equal(trial.frame_count, FRAMES);
        assert_string_equal(trial.names[2], recipe.trial->names[2]);
        assert_near(trial.times[5], 0.05, 1e-12);
        assert_near(trial.up.z, 1, 0);
        assert_false(is_seen(trial_frame(&trial, 5)[1]));
        assert_near(
            vec_distance(vec_scale(trial_frame(&trial, 5)[2], trial.unit), trial_frame(recipe.trial, 5)[2]),
            0, 1e-4);
        ForcePlates plates = force_plates_read(scope, trial.c3d, trial.unit);
        Spatial error = spatial_step(plates.plates->wrenches[2 * IDLE], recipe.wrenches[IDLE], -1);
        assert_near(plates.rate, 200, 0);
        assert_near(vec_length(error.linear) + vec_length(error.angular), 0, recipe.integers ? 0.15 : 1e-3);
    }
}

TEST(a_baseline_is_taken_off_and_a_plate_that_pulls_is_reversed) {
    C3dRecipe recipe = standing();
    Spatial *wrenches = COPY(scope, Spatial, recipe.wrenches, FRAMES);
    for (int f = 0; f < FRAMES; f++)
        wrenches[f] = spatial_step(wrench_at(vec3(0.2, 0.2, 0), vec3(1, 2, 15)), wrenches[f], -1);
    recipe.wrenches = wrenches;
    recipe.zero_frames = IDLE;
    ForcePlates plates = force_plates_read(scope, c3d_read(scope, put_c3d("t.c3d", recipe), NOWHERE), 1e-3);
    assert_near(plates.plates->wrenches[2 * IDLE].linear.z, 700, 1e-3);
    assert_contains(scope_take_note(scope), "reversed");
    recipe.zero_frames = FRAMES;
    force_plates_read(scope, c3d_read(scope, put_c3d("t.c3d", recipe), NOWHERE), 1e-3);
    assert_contains(scope_take_note(scope), "none is taken off");
}

static double value(const char *path, const char *column, int row) {
    const Table *table = table_read(scope, path, NOWHERE);
    return table_at(table, row, table_column(scope, table, column, WORDS(NULL)));
}

TEST(a_plate_pushes_the_foot_on_it_in_one_step_or_in_two) {
    put_c3d("t.c3d", standing());
    assert_int_equal(sinew("ik walker t.c3d -o ik").status, 0);
    static const struct {
        const char *column;
        double value;
    } EXPECTED[] = {{"force_r_vx", 30},    {"force_r_vy", 700}, {"force_r_vz", 20}, {"force_r_px", 0.33},
                    {"force_r_pz", -0.21}, {"torque_r_y", 2},   {"force_l_vy", 0}};
    for (int i = 0; i < COUNT(EXPECTED); i++)
        assert_near(
            value("ik/ground_reactions.mot", scope_format(scope, "ground_%s", EXPECTED[i].column), 10),
            EXPECTED[i].value, 1e-3);
    assert_int_equal(sinew("analyze walker t.c3d -o one --static").status, 0);
    assert_int_equal(
        sinew("analyze walker ik/motion.sto --loads ik/ground_reactions.xml -o ik --static").status, 0);
    assert_int_equal(sinew("analyze walker ik/motion.sto --loads t.c3d -o two --static").status, 0);
    for (const char *const *path = WORDS("one/residuals.sto", "ik/residuals.sto", "two/residuals.sto"); *path;
         path++)
        assert_near(value(*path, "fy", 8),
                    body_mass(model_load(scope, "walker", NOWHERE)->body) * STANDARD_GRAVITY - 700, 0.01);
}

TEST(what_cannot_be_read_is_named) {
    C3dRecipe recipe = standing();
    Bytes bytes = c3d_bytes(recipe);
    put_bytes("short.c3d", bytes.data, bytes.size - 1);
    assert_contains(sinew("ik walker short.c3d -o out").err, "ends after 11 of its 12 frames");
    assert_contains(sinew("ik walker %s -o out", put("text.c3d", "%600s", "Frame#")).err, "not a C3D file");
    ((char *)memmem(bytes.data, bytes.size, "TYPE", 4))[10] = 7;
    put_bytes("seven.c3d", bytes.data, bytes.size);
    Result result = sinew("ik walker seven.c3d -o out");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "force plate 1 is of type 7");
    assert_false(file_exists("out/ground_reactions.mot"));
    assert_int_equal(sinew("analyze walker out/motion.sto --loads seven.c3d -o loads").status, 2);
}

// OpenSim 4.5.2's C3DFileAdapter gives these values at 2.55 s, with z up.
TEST(a_lab_s_file_gives_opensim_s_forces) {
    Result result = sinew("ik walker %s -o out", shared("gait/walking5.c3d"));
    assert_contains(result.err, "force plate 2 reads -18 N");
    assert_contains(
        sinew("analyze walker out/motion.sto --loads out/ground_reactions.xml --lowpass 6 --until 3 -o loads")
            .err,
        "The longest span without that is --from 2.");
    assert_near(value("out/ground_reactions.mot", "ground_force_r_vy", 5100), 816.1, 0.06);
    assert_near(value("out/ground_reactions.mot", "ground_force_r_px", 5100), 0.3769, 1e-4);
    assert_near(value("out/ground_reactions.mot", "ground_force_r_pz", 5100), -0.5424, 1e-4);
    assert_near(value("out/ground_reactions.mot", "ground_force_l_vy", 4200), 497.2, 0.06);
    assert_near(fabs(value("out/motion.sto", "pelvis_rotation", 200)), M_PI, 0.3);
}

// Bytes of the header, the parameters and the frames are changed at random. FUZZ_ROUNDS lengthens the search.
TEST(damaged_files_are_read_or_refused) {
    C3dRecipe recipe = standing();
    volatile int accepted = 0;
    int rounds = 5 * setting("FUZZ_ROUNDS", 400);
    for (volatile int round = 0; round < rounds; round++) {
        Scope *outer = scope, *trial = scope = scope_create();
        Random random = random_stream(5, (uint64_t)round);
        recipe.processor = C3D_INTEL + round % 3;
        recipe.integers = round % 2;
        recipe.plate_type = 1 + random_below(&random, 4);
        Bytes bytes = c3d_bytes(recipe);
        int start = (int)((char *)memmem(bytes.data, bytes.size, "UNITS", 5) - bytes.data);
        for (int changes = 1 + random_below(&random, 4); changes--;) {
            const int spans[][2] = {{0, 24}, {512, 30}, {start, 500}, {start, 500}, {0, (int)bytes.size}};
            const int *span = spans[random_below(&random, COUNT(spans))];
            bytes.data[span[0] + random_below(&random, span[1])] =
                (char)((int[]){0, 1, 127, 128, 255, random_below(&random, 256)})[random_below(&random, 6)];
        }
        FILE *out = fopen("m.c3d", "w");
        fwrite(bytes.data, 1, round % 20 ? bytes.size : (size_t)random_below(&random, (int)bytes.size), out);
        fclose(out);
        scope = outer;
        if (!CATCH(trial)) {
            force_plates_read(trial, trial_read(trial, "m.c3d", NOWHERE).c3d, 1e-3);
            accepted++;
        } else {
            assert_contains(scope_error(trial), "m.c3d");
        }
        scope_destroy(trial);
    }
    assert_between(accepted, 0.1 * rounds, 0.9 * rounds);
}

RUN_TESTS(CASE(every_processor_number_format_and_plate_reads_alike),
          CASE(a_baseline_is_taken_off_and_a_plate_that_pulls_is_reversed),
          CASE(a_plate_pushes_the_foot_on_it_in_one_step_or_in_two), CASE(what_cannot_be_read_is_named),
          CASE(a_lab_s_file_gives_opensim_s_forces), CASE(damaged_files_are_read_or_refused))
