#include "body/model/separation.h"
#include "tests/support/support.h"

static Vec3 random_vec(Random *random, double low, double high) {
    double x = random_between(random, low, high), y = random_between(random, low, high);
    return vec3(x, y, random_between(random, low, high));
}

static PlacedCollider random_shape(Random *random, ColliderKind kind) {
    Collider *shape = NEW(scope, Collider, 1);
    *shape = (Collider){.kind = kind, .size = random_vec(random, 0.02, 0.2)};
    shape->size.z *= kind != COLLIDER_SPHERE;
    Mat3 turn = rotation_from_vector(random_vec(random, -3, 3));
    return (PlacedCollider){shape, {turn, random_vec(random, -0.5, 0.5)}};
}

// The gap between two convex shapes along a direction is at most their distance, and equals it along the best
// one.
static double gap_along(const PlacedCollider *a, const PlacedCollider *b, Vec3 way) {
    double reach = b->collider->kind == COLLIDER_PLANE
                       ? 0
                       : collider_reach(b->collider, mat_unapply(&b->frame.rotation, way));
    return vec_dot(vec_sub(a->frame.origin, b->frame.origin), way) - reach -
           collider_reach(a->collider, mat_unapply(&a->frame.rotation, way));
}

TEST(shapes_that_are_apart_have_that_gap_along_their_normal) {
    Random random = {4};
    int apart = 0;
    for (int trial = 0; trial < 2000; trial++) {
        PlacedCollider a = random_shape(&random, trial % 2), b = random_shape(&random, trial / 2 % 4);
        Separation found = colliders_separation(&a, &b);
        if (found.distance < 0.01)
            continue;
        apart++;
        assert_near(gap_along(&a, &b, found.normal), found.distance, 0.001);
    }
    assert_between(apart, 1000, 1900);
}

TEST(a_sphere_inside_a_box_leaves_by_the_nearest_face) {
    Collider ball = collider_sphere(GROUND, vec3(0, 0, 0), 0.1),
             box = {.kind = COLLIDER_BOX, .size = {1, 2, 3}};
    Separation found = colliders_separation(&(PlacedCollider){&ball, {MAT3_IDENTITY, {0.2, -1.7, 1}}},
                                            &(PlacedCollider){&box, FRAME_IDENTITY});
    assert_near(found.distance, -0.4, 1e-12);
    assert_near(found.normal.y, -1, 0);
}

RUN_TESTS(CASE(shapes_that_are_apart_have_that_gap_along_their_normal),
          CASE(a_sphere_inside_a_box_leaves_by_the_nearest_face))
