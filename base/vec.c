#include "base/vec.h"

Mat3 rotation_about(Vec3 axis, double angle) {
    double c = cos(angle);
    Vec3 s = vec_scale(axis, sin(angle));
    return mat_add(mat_outer(axis, vec_scale(axis, 1 - c)),
                   (Mat3){{c, s.z, -s.y}, {-s.z, c, s.x}, {s.y, -s.x, c}});
}

Mat3 rotation_from_vector(Vec3 vector) {
    return rotation_about(vec_unit(vector), vec_length(vector));
}

Quat rotation_to_quat(Mat3 m) {
    // Each row is the quaternion times one of its own parts; the row of the largest part is the most exact.
    Quat rows[4] = {{1 + m.x.x - m.y.y - m.z.z, m.x.y + m.y.x, m.x.z + m.z.x, m.y.z - m.z.y},
                    {m.x.y + m.y.x, 1 - m.x.x + m.y.y - m.z.z, m.y.z + m.z.y, m.z.x - m.x.z},
                    {m.x.z + m.z.x, m.y.z + m.z.y, 1 - m.x.x - m.y.y + m.z.z, m.x.y - m.y.x},
                    {m.y.z - m.z.y, m.z.x - m.x.z, m.x.y - m.y.x, 1 + m.x.x + m.y.y + m.z.z}};
    double parts[4] = {rows[0].x, rows[1].y, rows[2].z, rows[3].w};
    int best = 3;
    for (int i = 0; i < 3; i++)
        if (parts[i] > parts[best])
            best = i;
    Quat q = rows[best];
    double scale = copysign(1 / sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w), q.w);
    return (Quat){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

Vec3 rotation_to_vector(Mat3 rotation) {
    Quat q = rotation_to_quat(rotation);
    Vec3 axis = {q.x, q.y, q.z};
    double sine = vec_length(axis);
    return vec_scale(axis, sine < 1e-4 ? 2 : 2 * atan2(sine, q.w) / sine);
}

Mat3 rotation_between(Vec3 from, Vec3 to) {
    Vec3 axis = vec_cross(from, to);
    return rotation_about(vec_length(axis) > 1e-12 ? vec_unit(axis) : vec_across(from), vec_angle(from, to));
}

Vec3 rotation_error(Mat3 to, Mat3 from) {
    return rotation_to_vector(mat_mul(to, mat_transpose(from)));
}

static Mat3 sequence(int first, int second, int third, Vec3 angles) {
    return mat_mul(
        mat_mul(rotation_about(vec_axis(first), angles.x), rotation_about(vec_axis(second), angles.y)),
        rotation_about(vec_axis(third), angles.z));
}

Mat3 rotation_from_xyz(Vec3 angles) {
    return sequence(0, 1, 2, angles);
}

// atan2, but quicker for the small angles of bushings.
static double bearing(double y, double x) {
    return x > fabs(y) ? atan(y / x) : atan2(y, x);
}

Vec3 rotation_to_xyz(Mat3 m) {
    double cosine = sqrt(m.x.x * m.x.x + m.y.x * m.y.x), middle = bearing(m.z.x, cosine);
    if (cosine < 1e-9)
        return vec3(atan2(m.y.z, m.y.y), middle, 0);
    return vec3(bearing(-m.z.y, m.z.z), middle, bearing(-m.y.x, m.x.x));
}

Mat3 rotation_from_yaw_pitch_roll(Vec3 angles) {
    return sequence(1, 2, 0, angles);
}

Vec3 rotation_to_yaw_pitch_roll(Mat3 m) {
    return vec3(atan2(-m.x.z, m.x.x), asin(clamp(m.x.y, -1, 1)), atan2(-m.z.y, m.y.y));
}
