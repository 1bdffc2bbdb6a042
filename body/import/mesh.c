#include "body/import/mesh.h"

#include "base/file.h"
#include "base/text.h"
#include "body/import/vtp.h"

#include <string.h>

enum { LARGEST_FILE_MB = 256, MOST_CORNERS = 1024, STL_HEADER = 84, STL_FACET = 50 };

typedef struct {
    Scope *scope;
    Place place;
    Mesh mesh;
    Vtp vtp;
} Reader;

int mesh_add_vertex(Scope *scope, Mesh *mesh, Vec3 vertex) {
    *APPEND(scope, mesh->vertices, mesh->vertex_count) = vertex;
    return mesh->vertex_count - 1;
}

void mesh_add_polygon(Scope *scope, Mesh *mesh, const int *corners, int count) {
    for (int i = 2; i < count; i++)
        *APPEND(scope, mesh->triangles, mesh->triangle_count) =
            (Triangle){{corners[0], corners[i - 1], corners[i]}};
}

void mesh_add(Scope *scope, Mesh *mesh, const Mesh *part, Vec3 scale, Frame frame) {
    int first = mesh->vertex_count, flipped = scale.x * scale.y * scale.z < 0;
    for (int v = 0; v < part->vertex_count; v++)
        mesh_add_vertex(scope, mesh, frame_apply(&frame, vec_times(part->vertices[v], scale)));
    for (int t = 0; t < part->triangle_count; t++) {
        const int *c = part->triangles[t].corners;
        mesh_add_polygon(scope, mesh, (int[]){first + c[0], first + c[1 + flipped], first + c[2 - flipped]},
                         3);
    }
}

static void add_vertex(Reader *reader, Vec3 vertex) {
    if (!(vec_length(vertex) < 1e7))
        fail(reader->scope, reader->place, "a vertex is not a finite point; export the mesh again");
    if (reader->mesh.vertex_count == MOST_MESH_VERTICES)
        fail(reader->scope, reader->place, "the mesh has more than %d vertices; simplify it",
             MOST_MESH_VERTICES);
    mesh_add_vertex(reader->scope, &reader->mesh, vertex);
}

static int corner(const Reader *reader, double index) {
    if (!(index >= 0 && index < reader->mesh.vertex_count))
        fail(reader->scope, reader->place, "a face names a vertex that the mesh lacks; export it again");
    return (int)index;
}

static double *read_array(Reader *reader, const Xml *owner, const char *name, int *count) {
    *count = 0;
    for (const Xml *array = xml_first(owner); array; array = array->next) {
        if (name && strcmp(xml_attribute(array, "Name", ""), name) != 0)
            continue;
        reader->place = array->place;
        return vtp_numbers(&reader->vtp, array, count);
    }
    return NULL;
}

static void read_cells(Reader *reader, const Xml *cells, bool strips, int first) {
    int count, cell_count, corners[MOST_CORNERS];
    const double *indices = read_array(reader, cells, "connectivity", &count);
    const double *ends = read_array(reader, cells, "offsets", &cell_count);
    for (int cell = 0, start = 0; cell < cell_count; start = (int)ends[cell++]) {
        if (!(ends[cell] >= start && ends[cell] <= count && (strips || ends[cell] - start <= MOST_CORNERS)))
            fail(reader->scope, reader->place, "the faces' offsets are out of order; export the mesh again");
        int size = (int)ends[cell] - start;
        for (int i = 0; i < size; i++) {
            corners[strips ? i % 3 : i] = corner(reader, first + indices[start + i]);
            if (strips && i >= 2)
                mesh_add_polygon(reader->scope, &reader->mesh,
                                 (int[]){corners[0], corners[1 + i % 2], corners[2 - i % 2]}, 3);
        }
        if (!strips)
            mesh_add_polygon(reader->scope, &reader->mesh, corners, size);
    }
}

static void read_vtp(Reader *reader, Scope *scratch) {
    reader->vtp = vtp_load(scratch, reader->place.file, MEGABYTES(LARGEST_FILE_MB));
    for (const Xml *piece = xml_first(xml_child(reader->vtp.root, "PolyData")); piece; piece = piece->next) {
        int count, first = reader->mesh.vertex_count;
        const double *points = read_array(reader, xml_child(piece, "Points"), NULL, &count);
        for (int i = 0; i + 3 <= count; i += 3)
            add_vertex(reader, vec_from(points + i));
        read_cells(reader, xml_child(piece, "Polys"), false, first);
        read_cells(reader, xml_child(piece, "Strips"), true, first);
    }
}

// NaN if there is none. Of an OBJ corner such as 3/1/2, the first.
static double word_number(char *word) {
    double value;
    if (word)
        word[strcspn(word, "/")] = 0;
    return word && text_number(word, &value) ? value : NAN;
}

static double next_number(char **rest) {
    return word_number(strtok_r(NULL, " \t", rest));
}

// Cuts off a line, less its comment. A backslash at its end joins the next to it.
static char *next_line(Reader *reader, char **text) {
    char *line = *text;
    for (char *end = line; end;) {
        reader->place.line++;
        bool comment = end[strcspn(end, "#\r\n")] == '#';
        end += strcspn(end, "\r\n");
        size_t ending = end[0] == '\r' && end[1] == '\n' ? 2 : *end != 0;
        if (!ending || end == line || end[-1] != '\\' || comment) {
            *text = ending ? end + ending : NULL;
            line[strcspn(line, "#\r\n")] = 0;
            break;
        }
        memset(end - 1, ' ', ending + 1);
    }
    return line;
}

// OBJ, and STL as text.
static void read_lines(Reader *reader, char *text) {
    int corners[MOST_CORNERS];
    for (char *line, *rest; (line = next_line(reader, &text));) {
        const char *key = strtok_r(line, " \t\xef\xbb\xbf", &rest);
        int count = 0, total = reader->mesh.vertex_count;
        if (!key)
            continue;
        if (text_same(key, "v") || text_same(key, "vertex")) {
            double x = next_number(&rest), y = next_number(&rest);
            add_vertex(reader, vec3(x, y, next_number(&rest)));
        } else if (text_same(key, "f")) {
            for (char *word; (word = strtok_r(NULL, " \t", &rest));) {
                if (count == MOST_CORNERS)
                    fail(reader->scope, reader->place, "a face has more than %d corners; export triangles",
                         MOST_CORNERS);
                double index = word_number(word);
                corners[count++] = corner(reader, index < 0 ? total + index : index - 1);
            }
        } else if (text_same(key, "endloop")) {
            for (; count < 3; count++)
                corners[count] = corner(reader, total - 3 + count);
        }
        mesh_add_polygon(reader->scope, &reader->mesh, corners, count);
    }
}

// A binary STL may begin with "solid" too, so it is told by its size.
static bool read_binary_stl(Reader *reader, Bytes bytes) {
    uint32_t count = 0;
    if (bytes.size >= STL_HEADER)
        memcpy(&count, bytes.data + STL_HEADER - sizeof count, sizeof count);
    if (bytes.size != STL_HEADER + (size_t)count * STL_FACET)
        return false;
    for (const char *facet = bytes.data + STL_HEADER; count--; facet += STL_FACET) {
        float values[4][3]; // a normal, and the corners
        memcpy(values, facet, sizeof values);
        int first = reader->mesh.vertex_count;
        for (int i = 1; i < 4; i++)
            add_vertex(reader, vec3(values[i][0], values[i][1], values[i][2]));
        mesh_add_polygon(reader->scope, &reader->mesh, (int[]){first, first + 1, first + 2}, 3);
    }
    return true;
}

Mesh mesh_read(Scope *scope, const char *path) {
    Reader reader = {.scope = scope, .place = IN_FILE(path)};
    Scope *scratch = scope_child(scope);
    if (text_ends(path, ".vtp")) {
        read_vtp(&reader, scratch);
    } else if (text_ends(path, ".obj") || text_ends(path, ".stl")) {
        Bytes bytes = file_read(scratch, path, MEGABYTES(LARGEST_FILE_MB), NOWHERE);
        bool binary = text_ends(path, ".stl") && read_binary_stl(&reader, bytes);
        if (!binary && text_ends(path, ".obj") && strlen(bytes.data) + 1 < bytes.size)
            fail(scope, reader.place,
                 "the file holds zero bytes, so it is damaged or not plain text; export it again as UTF-8");
        if (!binary)
            read_lines(&reader, bytes.data);
    } else {
        fail(scope, reader.place, "Sinew reads meshes as .vtp, .obj or .stl; convert this one");
    }
    if (!reader.mesh.triangle_count)
        fail(scope, IN_FILE(path), "the mesh has no faces; check that the file is whole");
    scope_destroy(scratch);
    return reader.mesh;
}
