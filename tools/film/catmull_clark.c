#include "tools/film/catmull_clark.h"

typedef struct {
    Vec3 *vertices;
    Quadrilateral *faces;
    int vertex_count, face_count;
} Cage;

typedef struct {
    int to, next; // the higher of its vertices; and the lower one's next edge, plus 1
    int weight;   // how many points have been summed into its own
} Edge;

static int sides_of(const Quadrilateral *face) {
    return face->corners[2] == face->corners[3] ? 3 : 4;
}

static void reverse(Quadrilateral *face) {
    const int *c = face->corners;
    *face = (Quadrilateral){{c[1], c[0], c[3], c[2]}};
}

// 1 if they run along a shared side in the same direction, -1 if in opposite ones, and 0 if they share none.
static int agreement(const Quadrilateral *a, const Quadrilateral *b) {
    for (int i = 0; i < sides_of(a); i++)
        for (int j = 0; j < sides_of(b); j++) {
            int from = a->corners[i], to = a->corners[(i + 1) % sides_of(a)],
                next = b->corners[(j + 1) % sides_of(b)];
            if ((b->corners[j] == from && next == to) || (b->corners[j] == to && next == from))
                return next == to ? 1 : -1;
        }
    return 0;
}

static void face_outward(Scope *scope, Cage *cage) {
    int *order = NEW(scope, int, cage->face_count), count = 0;
    bool *reached = NEW(scope, bool, cage->face_count);
    double volume = 0;
    for (int taken = 0, seed = 0; taken < cage->face_count; taken++) {
        for (; taken == count; seed++)
            if (!reached[seed])
                reached[order[count++] = seed] = true;
        const Quadrilateral *face = &cage->faces[order[taken]];
        for (int f = 0; f < cage->face_count; f++) {
            int sense = reached[f] ? 0 : agreement(face, &cage->faces[f]);
            if (sense > 0)
                reverse(&cage->faces[f]);
            if (sense)
                reached[order[count++] = f] = true;
        }
        const Vec3 *v = cage->vertices;
        const int *c = face->corners;
        volume += vec_dot(v[c[0]], vec_cross(vec_sub(v[c[2]], v[c[0]]), vec_sub(v[c[3]], v[c[1]])));
    }
    for (int f = 0; f < cage->face_count && volume < 0; f++)
        reverse(&cage->faces[f]);
}

// The new vertices are the old, then one for each face, and then one for each edge.
static Cage refine(Scope *scope, const Cage *old) {
    int first_edge = old->vertex_count + old->face_count, *firsts = NEW(scope, int, old->vertex_count),
        *valences = NEW(scope, int, old->vertex_count);
    Cage cage = {NEW(scope, Vec3, first_edge + 4 * old->face_count),
                 NEW(scope, Quadrilateral, 4 * old->face_count), first_edge, 0};
    Edge *edges = NEW(scope, Edge, 4 * old->face_count);
    for (int f = 0; f < old->face_count; f++) {
        const int *corners = old->faces[f].corners, sides = sides_of(&old->faces[f]);
        int middles[4];
        Vec3 *centre = &cage.vertices[old->vertex_count + f];
        for (int i = 0; i < sides; i++)
            *centre = vec_step(*centre, old->vertices[corners[i]], 1.0 / sides);
        for (int i = 0; i < sides; i++) {
            int a = corners[i], b = corners[(i + 1) % sides], *link = &firsts[min_int(a, b)];
            while (*link && edges[*link - 1].to != max_int(a, b))
                link = &edges[*link - 1].next;
            if (!*link) {
                *link = ++cage.vertex_count - first_edge;
                edges[*link - 1] = (Edge){max_int(a, b), 0, 2};
                cage.vertices[cage.vertex_count - 1] = vec_add(old->vertices[a], old->vertices[b]);
            }
            middles[i] = first_edge + *link - 1;
            cage.vertices[middles[i]] = vec_add(cage.vertices[middles[i]], *centre);
            edges[*link - 1].weight++;
            cage.vertices[a] = vec_add(cage.vertices[a], vec_add(*centre, old->vertices[b]));
            valences[a]++;
        }
        for (int i = 0; i < sides; i++)
            cage.faces[cage.face_count++] = (Quadrilateral){
                {corners[i], middles[i], old->vertex_count + f, middles[(i + sides - 1) % sides]}};
    }
    for (int v = first_edge; v < cage.vertex_count; v++)
        cage.vertices[v] = vec_scale(cage.vertices[v], 1.0 / edges[v - first_edge].weight);
    for (int v = 0; v < old->vertex_count; v++)
        cage.vertices[v] = valences[v] < 3
                               ? old->vertices[v]
                               : vec_step(vec_scale(old->vertices[v], (valences[v] - 2.0) / valences[v]),
                                          cage.vertices[v], 1 / square(valences[v]));
    return cage;
}

Mesh catmull_clark(Scope *scope, const Vec3 *vertices, int vertex_count, const Quadrilateral *faces,
                   int face_count, int levels) {
    Scope *scratch = scope_child(scope);
    Cage cage = {COPY(scratch, Vec3, vertices, vertex_count), COPY(scratch, Quadrilateral, faces, face_count),
                 vertex_count, face_count};
    face_outward(scratch, &cage);
    for (int level = 0; level < levels; level++)
        cage = refine(scratch, &cage);
    Mesh mesh = {0};
    for (int v = 0; v < cage.vertex_count; v++)
        mesh_add_vertex(scope, &mesh, cage.vertices[v]);
    for (int f = 0; f < cage.face_count; f++)
        mesh_add_polygon(scope, &mesh, cage.faces[f].corners, sides_of(&cage.faces[f]));
    scope_destroy(scratch);
    return mesh;
}
