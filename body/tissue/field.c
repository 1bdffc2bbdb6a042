#include "body/tissue/field.h"

#include <string.h>

Field field_create(Scope *scope, Box box, double cell, double value) {
    Field field = {.corner = box.low, .cell = cell, .count = 1};
    for (int i = 0; i < 3; i++) {
        field.size[i] = (int)(vec_at(box_size(box), i) / cell) + 2;
        field.stride[i] = field.count;
        field.count *= field.size[i];
    }
    field.values = NEW(scope, float, field.count);
    for (int i = 0; i < field.count; i++)
        field.values[i] = (float)value;
    return field;
}

Box field_box(const Field *field) {
    const int *size = field->size;
    return (Box){field->corner,
                 vec_step(field->corner, vec3(size[0] - 1, size[1] - 1, size[2] - 1), field->cell)};
}

Walk field_walk(const Field *field, Box box) {
    Walk walk = {.field = field};
    for (int i = 0; i < 3; i++) {
        double corner = vec_at(field->corner, i);
        walk.place[i] = walk.low[i] =
            (int)clamp((vec_at(box.low, i) - corner) / field->cell + 0.999, 0, field->size[i]);
        walk.high[i] =
            (int)clamp((vec_at(box.high, i) - corner) / field->cell + 1.001, 0, field->size[i]) - 1;
        if (walk.high[i] < walk.low[i])
            return (Walk){.field = field};
    }
    walk.place[0]--;
    return walk;
}

double field_at(const Field *field, Vec3 point) {
    Vec3 p = vec_scale(vec_sub(point, field->corner), 1 / field->cell);
    double t[3] = {p.x, p.y, p.z};
    const float *v = field->values;
    for (int i = 0; i < 3; i++) {
        t[i] = clamp(t[i], 0, field->size[i] - 1.0001);
        v += (int)t[i] * field->stride[i];
        t[i] -= (int)t[i];
    }
    int y = field->stride[1], z = field->stride[2];
    return lerp(lerp(lerp(v[0], v[1], t[0]), lerp(v[y], v[y + 1], t[0]), t[1]),
                lerp(lerp(v[z], v[z + 1], t[0]), lerp(v[y + z], v[y + z + 1], t[0]), t[1]), t[2]);
}

// Repeated passes of a three-point filter, each of which adds up to half a cell squared of variance.
void field_blur(Scope *scope, Field *field, double deviation) {
    Scope *scratch = scope_child(scope);
    double variance = square(deviation / field->cell);
    int passes = (int)ceil(2 * variance);
    float *from = field->values, *to = NEW(scratch, float, field->count),
          side = (float)(variance / (2 * passes));
    for (int pass = 0; pass < 3 * passes; pass++) {
        int step = field->stride[pass % 3], span = step * field->size[pass % 3];
        for (int start = 0; start < field->count; start += span) {
            memcpy(to + start, from + start, sizeof(float) * (size_t)span);
            for (int i = start + step; i < start + span - step; i++)
                to[i] += side * (from[i - step] + from[i + step] - 2 * from[i]);
        }
        float *done = to;
        to = from;
        from = done;
    }
    memmove(field->values, from, sizeof(float) * (size_t)field->count);
    scope_destroy(scratch);
}

void field_add_ball(Field *field, Vec3 centre, double radius, double margin) {
    Vec3 reach = vec_scale(vec3(1, 1, 1), radius + margin);
    Walk walk = field_walk(field, (Box){vec_sub(centre, reach), vec_add(centre, reach)});
    int first = walk.low[0], last = walk.high[0];
    float cell = (float)field->cell;
    walk.high[0] = first;
    while (walk_next(&walk)) {
        Vec3 off = vec_sub(walk.at, centre);
        float *row = &field->values[walk.index], across = (float)(square(off.y) + square(off.z));
        for (int i = 0; i <= last - first; i++) {
            float x = (float)off.x + (float)i * cell, distance = sqrtf(x * x + across) - (float)radius;
            row[i] = distance < row[i] ? distance : row[i];
        }
    }
}
