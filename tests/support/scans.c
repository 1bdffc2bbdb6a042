#include "tests/support/scans.h"

#include "body/tissue/closed_mesh.h"

static const double WAVE_NUMBER = 10, AMPLITUDE = 0.008, NOISE = 5e-4;

static Vec3 random_vec3(Random *random) {
    double x = random_normal(random), y = random_normal(random);
    return vec3(x, y, random_normal(random));
}

KnownField known_field(uint64_t seed) {
    Random random = random_stream(seed, 7);
    KnownField field;
    field.stretch = vec_step(vec3(1, 1, 1), vec_unit(random_vec3(&random)), 0.08);
    for (int i = 0; i < 3; i++)
        field.waves[i] = vec_scale(vec_unit(random_vec3(&random)), WAVE_NUMBER);
    field.phases = vec_scale(random_vec3(&random), M_PI);
    field.scanner.rotation = rotation_from_vector(vec_scale(random_vec3(&random), 2));
    field.scanner.origin = random_vec3(&random);
    return field;
}

Vec3 known_field_apply(const KnownField *field, Vec3 point) {
    Vec3 warped = vec_times(point, field->stretch);
    for (int i = 0; i < 3; i++)
        warped = vec_step(warped, vec_axis(i),
                          AMPLITUDE * sin(vec_dot(field->waves[i], point) + vec_at(field->phases, i)));
    return frame_apply(&field->scanner, warped);
}

const char *put_scan(const char *name, const KnownField *field, const Mesh *mesh, Frame frame, bool half) {
    Random random = random_stream(3, (uint64_t)mesh->vertex_count);
    double middle = box_centre(mesh_box(mesh)).y;
    FILE *out = fopen(name, "w");
    for (int v = 0; v < mesh->vertex_count; v++) {
        Vec3 p = vec_scale(vec_step(known_field_apply(field, frame_apply(&frame, mesh->vertices[v])),
                                    random_vec3(&random), NOISE),
                           1000);
        fprintf(out, "v %.3f %.3f %.3f\n", p.x, p.y, p.z);
    }
    for (const Triangle *t = mesh->triangles; t < mesh->triangles + mesh->triangle_count; t++)
        if (!half || mesh->vertices[t->corners[0]].y > middle)
            fprintf(out, "f %d %d %d\n", t->corners[0] + 1, t->corners[1] + 1, t->corners[2] + 1);
    fclose(out);
    return name;
}
