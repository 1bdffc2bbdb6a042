#include "base/least_squares.h"
#include "tests/support/support.h"

static Vec3 random_vector(Random *random, double most) {
    double x = random_between(random, -most, most), y = random_between(random, -most, most);
    return vec3(x, y, random_between(random, -most, most));
}

TEST(rotations_convert_both_ways) {
    Random random = {1};
    for (int i = 0; i < 500; i++) {
        Vec3 v = random_vector(&random, 1.5);
        assert_near(vec_distance(rotation_to_vector(rotation_from_vector(v)), v), 0, 1e-9);
        assert_near(vec_distance(rotation_to_xyz(rotation_from_xyz(v)), v), 0, 1e-9);
        assert_near(vec_distance(rotation_to_yaw_pitch_roll(rotation_from_yaw_pitch_roll(v)), v), 0, 1e-9);
    }
}

TEST(positive_angles_are_left_up_and_toward_the_right_shoulder) {
    assert_true(rotation_from_yaw_pitch_roll(vec3(0.3, 0, 0)).x.z < 0);
    assert_true(rotation_from_yaw_pitch_roll(vec3(0, 0.3, 0)).x.y > 0);
    assert_true(rotation_from_yaw_pitch_roll(vec3(0, 0, 0.3)).y.z > 0);
}

TEST(a_spline_reproduces_a_cubic_and_goes_on_straight) {
    const double x[] = {-1, -0.2, 0.1, 0.9, 2, 2.5}, coefficients[] = {0.5, -1, 2, 3};
    Function cubic = function_polynomial(scope, coefficients, 4);
    double y[COUNT(x)];
    for (int i = 0; i < COUNT(x); i++)
        y[i] = function_at(&cubic, x[i]).value;
    Function spline = function_through(scope, FUNCTION_SPLINE, x, y, COUNT(x), NOWHERE);
    for (double at = -1; at < 2.5; at += 0.13) {
        assert_near(function_at(&spline, at).value, ((0.5 * at - 1) * at + 2) * at + 3, 1e-10);
        assert_near(function_at(&spline, at).slope, function_at(&cubic, at).slope, 1e-10);
        assert_near(function_at(&spline, at).second_derivative, 3 * at - 2, 1e-9);
    }
    assert_near(function_at(&spline, -3).value, y[0] - 2 * 5.5, 1e-9);
}

// At the answer, no variable can move downhill without leaving its bounds.
TEST(bounded_least_squares_is_optimal) {
    enum { ROWS = 5, COLUMNS = 14 };
    int start[COLUMNS + 1], row[ROWS * COLUMNS];
    for (int j = 0; j <= COLUMNS; j++)
        start[j] = j * ROWS;
    for (int k = 0; k < ROWS * COLUMNS; k++)
        row[k] = k % ROWS;
    LeastSquares *p = least_squares_create(scope, ROWS, COLUMNS, start, row);
    Random random = {2};
    for (int trial = 0; trial < 200; trial++) {
        double reach = trial % 2 ? 20 : 400, miss[ROWS], slope[COLUMNS];
        for (int k = 0; k < ROWS * COLUMNS; k++)
            p->value[k] = random_between(&random, -50, 50);
        for (int i = 0; i < ROWS; i++)
            miss[i] = p->target[i] = random_between(&random, -reach, reach);
        for (int j = 0; j < COLUMNS; j++)
            p->centre[j] = random_between(&random, 0, 0.5);
        assert_true(least_squares_solve(p));
        for (int k = 0; k < ROWS * COLUMNS; k++)
            miss[k % ROWS] -= p->value[k] * p->x[k / ROWS];
        for (int j = 0; j < COLUMNS; j++) {
            slope[j] = p->x[j] - p->centre[j];
            for (int i = 0; i < ROWS; i++)
                slope[j] -= p->value[j * ROWS + i] * miss[i];
            assert_near(clamp(p->x[j] - slope[j], 0, 1), p->x[j], 2e-3);
        }
    }
}

TEST(the_vector_tanh_is_close) {
    for (float x = -9; x < 9; x += 0.01f)
        assert_near(lanes_tanh(lanes_all(x))[3], tanhf(x), 2e-5);
}

RUN_TESTS(CASE(rotations_convert_both_ways), CASE(positive_angles_are_left_up_and_toward_the_right_shoulder),
          CASE(a_spline_reproduces_a_cubic_and_goes_on_straight), CASE(bounded_least_squares_is_optimal),
          CASE(the_vector_tanh_is_close))
