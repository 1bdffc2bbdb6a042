// One mesh in every form that VTK writes.
#include "base/base64.h"
#include "body/import/mesh.h"
#include "tests/support/support.h"

#include <zlib.h>

typedef struct {
    bool appended, raw, packed, big_endian;
    size_t header; // bytes in each of a header's numbers
} Form;

static const float POINTS[] = {0, 0, 0, 1.5f, 0, 0, 1.5f, -2, 0, 0, -2, 0.25f};
static const int32_t CORNERS[] = {0, 1, 2, 3}, OFFSETS[] = {4};

static size_t put_number(unsigned char *to, uint64_t value, size_t width, Form form) {
    for (size_t i = 0; i < width; i++)
        to[i] = (unsigned char)(value >> 8 * (form.big_endian ? width - 1 - i : i));
    return width;
}

static void write_bytes(FILE *out, const unsigned char *bytes, size_t size, Form form) {
    if (form.raw)
        fwrite(bytes, 1, size, out);
    else
        base64_write(out, bytes, size);
}

// Packed data come in blocks of 32 bytes, and their header is encoded apart.
static void write_array(FILE *out, const void *values, size_t size, Form form) {
    enum { BLOCK = 32 };
    unsigned char *plain = NEW(scope, unsigned char, size), header[128], packed[256];
    for (size_t at = 0; at < size; at += 4) {
        uint32_t bits;
        memcpy(&bits, (const char *)values + at, 4);
        put_number(plain + at, bits, 4, form);
    }
    size_t blocks = (size + BLOCK - 1) / BLOCK,
           used = put_number(header, form.packed ? blocks : size, form.header, form), total = 0;
    if (!form.packed) {
        memcpy(header + used, plain, size);
        write_bytes(out, header, used + size, form);
        return;
    }
    used += put_number(header + used, BLOCK, form.header, form);
    used += put_number(header + used, size % BLOCK, form.header, form);
    for (size_t at = 0; at < size; at += BLOCK) {
        uLongf length = sizeof packed - total;
        assert_int_equal(compress(packed + total, &length, plain + at, size - at < BLOCK ? size - at : BLOCK),
                         Z_OK);
        used += put_number(header + used, length, form.header, form);
        total += length;
    }
    write_bytes(out, header, used, form);
    write_bytes(out, packed, total, form);
}

static void write_mesh(Form form) {
    const struct {
        const char *before, *attributes;
        const void *values;
        size_t size;
    } arrays[] = {{"<Points>", "type='Float32' NumberOfComponents='3'", POINTS, sizeof POINTS},
                  {"</Points><Polys>", "type='Int32' Name='connectivity'", CORNERS, sizeof CORNERS},
                  {"", "type='Int32' Name='offsets'", OFFSETS, sizeof OFFSETS}};
    char tail[2048];
    FILE *out = fopen("m.vtp", "wb"), *appended = fmemopen(tail, sizeof tail, "wb");
    fprintf(out, "<VTKFile type='PolyData' byte_order='%sEndian' header_type='UInt%zu' %s><PolyData><Piece>",
            form.big_endian ? "Big" : "Little", 8 * form.header,
            form.packed ? "compressor='vtkZLibDataCompressor'" : "");
    for (int i = 0; i < COUNT(arrays); i++) {
        fprintf(out, "%s<DataArray %s format='%s' offset='%ld'>\n  ", arrays[i].before, arrays[i].attributes,
                form.appended ? "appended" : "binary", ftell(appended));
        write_array(form.appended ? appended : out, arrays[i].values, arrays[i].size, form);
        fputs("\n</DataArray>", out);
    }
    size_t size = (size_t)ftell(appended);
    fclose(appended);
    fputs("</Polys></Piece></PolyData>", out);
    if (form.appended) {
        fprintf(out, "<AppendedData encoding='%s'>\n _", form.raw ? "raw" : "base64");
        fwrite(tail, 1, size, out);
        fputs("\n</AppendedData>", out);
    }
    fputs("</VTKFile>\n", out);
    fclose(out);
}

static Form form_numbered(int n) {
    return (Form){n % 3 > 0, n % 3 == 2, n / 3 & 1, n / 3 & 2, n / 3 & 4 ? 8 : 4};
}
enum { FORMS = 24 };

TEST(every_form_gives_the_same_mesh) {
    for (int n = 0; n < FORMS; n++) {
        write_mesh(form_numbered(n));
        Mesh mesh = mesh_read(scope, "m.vtp");
        assert_int_equal(mesh.vertex_count, 4);
        assert_int_equal(mesh.triangle_count, 2);
        assert_int_equal(mesh.triangles[1].corners[2], 3);
        for (int i = 0; i < COUNT(POINTS); i++)
            assert_near(vec_at(mesh.vertices[i / 3], i % 3), POINTS[i], 0);
    }
}

static bool is_refused(Scope *trial) {
    if (CATCH(trial))
        return true;
    mesh_read(trial, "m.vtp");
    return false;
}

TEST(damage_is_refused_or_harmless) {
    Random random = {5};
    int refused = 0;
    for (int round = 0; round < 50 * FORMS; round++) {
        write_mesh(form_numbered(round % FORMS));
        Bytes bytes = file_read_own(scope, "m.vtp", MEGABYTES(1), NOWHERE);
        bytes.data[random_below(&random, (int)bytes.size)] = (char)random_below(&random, 128);
        put_bytes("m.vtp", bytes.data, bytes.size);
        Scope *trial = scope_create();
        if (is_refused(trial)) {
            assert_contains(scope_error(trial), "m.vtp");
            refused++;
        }
        scope_destroy(trial);
    }
    assert_between(refused, 25 * FORMS, 49 * FORMS);
}

RUN_TESTS(CASE(every_form_gives_the_same_mesh), CASE(damage_is_refused_or_harmless))
