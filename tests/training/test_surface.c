// The learned surface, and the regression and principal components under it.
#include "tests/support/support.h"
#include "training/surface/components.h"
#include "training/surface/polynomial.h"
#include "training/surface/surface_fit.h"

TEST(streamed_components_give_back_their_rows_and_own_up_to_what_they_lose) {
    enum { WIDTH = 2500, ROWS = 50, RANK = 4 };
    float *rows = NEW(scope, float, ROWS *WIDTH);
    for (int i = 0; i < ROWS * WIDTH; i++)
        for (int k = 1, row = i / WIDTH; k <= RANK; k++)
            rows[i] += (float)(cos(0.3 * k * row) * sin(0.01 * k * (i % WIDTH)) / (k * k));
    for (int most = RANK - 1; most <= RANK + 1; most += 2) {
        Components *components = components_create(scope, WIDTH, most, ROWS);
        for (int row = 0; row < ROWS; row++)
            memcpy(components_add(components), rows + row * WIDTH, sizeof(float) * WIDTH);
        components_finish(components, 0.01);
        assert_int_equal(components->count, min_int(most, RANK));
        double lost = 0;
        for (int i = 0; i < ROWS * WIDTH; i++) {
            double value = 0;
            for (int k = 0; k < components->count; k++)
                value +=
                    components_weight(components, i / WIDTH, k) * components_vector(components, k)[i % WIDTH];
            lost += square(value - rows[i]);
        }
        assert_near(lost, components->lost, 0.1);
        assert_between(lost, most < RANK ? 50 : 0, most < RANK ? 200 : 1e-3);
    }
}

static double hidden_law(const float *x, int stride) {
    return 1 + 2 * x[3 * stride] - x[3 * stride] * x[17 * stride] + 0.5 * square(x[8 * stride]);
}

TEST(a_polynomial_finds_the_few_inputs_that_matter) {
    enum { INPUTS = 40, ROWS = 300 };
    Random random = {1};
    float *x = NEW(scope, float, INPUTS *ROWS), y[ROWS], fresh[INPUTS], terms[MOST_PATCH_TERMS];
    for (int i = 0; i < INPUTS * ROWS; i++)
        x[i] = (float)random_between(&random, -1.7, 1.7);
    for (int r = 0; r < ROWS; r++)
        y[r] = (float)hidden_law(x + r, ROWS);
    Polynomial fit =
        polynomial_fit(scope, &(Regression){ROWS, INPUTS, 1, x, y, .seeds = 10}, MOST_PATCH_TERMS);
    for (int trial = 0; trial < 20; trial++) {
        for (int i = 0; i < INPUTS; i++)
            fresh[i] = (float)random_between(&random, -1.7, 1.7);
        double value = 0;
        for (int t = 0; t < fit.term_count; t++) {
            terms[t] = t ? terms[fit.terms[t].parent] * fresh[fit.terms[t].input] : 1;
            value += fit.coefficients[t] * terms[t];
        }
        assert_near(value, hidden_law(fresh, 1), 0.01);
    }
}

static double rms_between(const Vec3 *a, const Vec3 *b, int count) {
    double sum = 0;
    for (int v = 0; v < count; v++)
        sum += square(vec_distance(a[v], b[v]));
    return sqrt(sum / count);
}

static const char LIMB[] = SOURCE_DIR "/tests/tools/limb.yaml";

TEST(a_stored_surface_follows_the_tissue_when_one_muscle_tenses) {
    Result result = sinew("surface %s -o limb.surface --tets 1000 --samples 60", LIMB);
    assert_contains(result.err, "mm RMS from the tissue");
    const Model *model = model_load(scope, LIMB, NOWHERE);
    SkinSettings settings = skin_settings_read(scope, model, NULL);
    const Flesh *flesh = flesh_create(scope, model, &settings);
    const Surface *surface = surface_read(scope, model, "limb.surface", NOWHERE);
    SurfaceWork *work = surface_work_create(scope, surface);
    Tissue *tissue = tissue_create(scope, flesh, &(TissueSettings){.tets = 1000});
    int count = flesh->skin.vertex_count;
    Pose *pose = pose_create(scope, model->skeleton);
    pose_set(pose, (double[]){65 * DEGREE}, NULL);
    Vec3 *actual[2], *learned[2], *skinned = NEW(scope, Vec3, count);
    for (int tense = 0; tense < 2; tense++) {
        const float forces[] = {tense ? 350 : 20, 20};
        tissue_step(tissue, pose, forces, 0);
        tissue_skin(tissue, actual[tense] = NEW(scope, Vec3, count), NULL);
        surface_evaluate(work, pose, forces, learned[tense] = NEW(scope, Vec3, count));
        skinning_apply(surface->skinning, work->moves, skinned);
        assert_between(rms_between(learned[tense], actual[tense], count), 0,
                       fmin(1.5e-3, rms_between(skinned, actual[tense], count) / 2));
    }
    for (int v = 0; v < count; v++) // the learned bulge, on the simulated skin
        learned[1][v] = vec_add(actual[0][v], vec_sub(learned[1][v], learned[0][v]));
    assert_between(rms_between(learned[1], actual[1], count), 0,
                   rms_between(actual[0], actual[1], count) / 2);

    put("s.yaml", "format: 1\nbody: %s\nduration: 0.1\ntissue: {surface: limb.surface, obj: true}\n", LIMB);
    assert_contains(sinew("run s.yaml -o out").err, "4 frames of a learned surface");
    assert_int_equal(mesh_read(scope, "out/skin/00003.obj").vertex_count, count);
    assert_int_equal(sinew("skin out --surface limb.surface").status, 0);

    put("n.yaml", "format: 1\nbody: neck\nduration: 0.1\ntissue: {surface: limb.surface}\n");
    assert_contains(sinew("run n.yaml -o neck").err, "learned for another body");
    Bytes bytes = file_read(scope, "limb.surface", MEGABYTES(64), NOWHERE);
    bytes.data[bytes.size / 2] ^= 1;
    put_bytes("limb.surface", bytes.data, bytes.size);
    assert_contains(sinew("run s.yaml -o out").err, "is damaged");
    put("limb.surface", "sinew surface 1 b");
    assert_contains(sinew("run s.yaml -o out").err, "is damaged");
    put("limb.surface", "sinew surface 2 body\n");
    assert_contains(sinew("run s.yaml -o out").err, "upgrade");
}

RUN_TESTS(CASE(streamed_components_give_back_their_rows_and_own_up_to_what_they_lose),
          CASE(a_polynomial_finds_the_few_inputs_that_matter),
          CASE(a_stored_surface_follows_the_tissue_when_one_muscle_tenses))
