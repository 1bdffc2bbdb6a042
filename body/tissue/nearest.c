#include "body/tissue/nearest.h"

#include "body/tissue/field.h"

enum { LEAF = 8, MOST_CUTS = 128, MOST_CELLS_ACROSS = 400 };

typedef struct {
    Vec3 at, normal;
    int index, axis;
} Node;

// The middle node of any range splits the rest of it along its axis.
struct Nearest {
    Node *nodes;
    int count;
};

typedef struct {
    Vec3 at, normal;
    double least; // squared distance
    int found;
} Search;

// Hoare's selection.
static void place_middle(Node *nodes, int count, int axis) {
    for (int low = 0, high = count - 1, middle = count / 2; low < high;) {
        double pivot = vec_at(nodes[middle].at, axis);
        int i = low, j = high;
        while (i <= j) {
            while (vec_at(nodes[i].at, axis) < pivot)
                i++;
            while (vec_at(nodes[j].at, axis) > pivot)
                j--;
            if (i <= j) {
                Node swapped = nodes[i];
                nodes[i++] = nodes[j];
                nodes[j--] = swapped;
            }
        }
        low = j < middle ? i : low;
        high = middle < i ? j : high;
    }
}

static void split(Node *nodes, int count) {
    if (count <= LEAF)
        return;
    Box box = BOX_EMPTY;
    for (int i = 0; i < count; i += 1 + count / 32)
        box = box_include(box, nodes[i].at, 0);
    Vec3 size = box_size(box);
    int axis = size.x > fmax(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2, middle = count / 2;
    place_middle(nodes, count, axis);
    nodes[middle].axis = axis;
    split(nodes, middle);
    split(nodes + middle + 1, count - middle - 1);
}

Nearest *nearest_create(Scope *scope, const Vec3 *points, const Vec3 *normals, int count) {
    Nearest *nearest = NEW(scope, Nearest, 1);
    *nearest = (Nearest){NEW(scope, Node, count), count};
    for (int i = 0; i < count; i++)
        nearest->nodes[i] = (Node){points[i], normals ? normals[i] : vec3(0, 0, 0), .index = i};
    split(nearest->nodes, count);
    return nearest;
}

static void try_node(Search *search, const Node *node) {
    Vec3 offset = vec_sub(node->at, search->at);
    if (vec_dot(offset, offset) < search->least && vec_dot(node->normal, search->normal) >= 0) {
        search->least = vec_dot(offset, offset);
        search->found = node->index;
    }
}

static void descend(Search *search, const Node *nodes, int count) {
    if (count <= LEAF) {
        for (int i = 0; i < count; i++)
            try_node(search, &nodes[i]);
        return;
    }
    int middle = count / 2;
    double beyond = vec_at(vec_sub(search->at, nodes[middle].at), nodes[middle].axis);
    try_node(search, &nodes[middle]);
    for (int far = 0; far < 2 && (!far || square(beyond) < search->least); far++) {
        bool above = (beyond > 0) != far;
        descend(search, above ? nodes + middle + 1 : nodes, above ? count - middle - 1 : middle);
    }
}

int nearest_find(const Nearest *nearest, Vec3 point, Vec3 normal, double reach) {
    Search search = {point, normal, square(reach), -1};
    descend(&search, nearest->nodes, nearest->count);
    return search.found;
}

// Keeps the first point that falls in each cell of a grid.
Vec3 *mesh_scatter(Scope *scope, const Mesh *mesh, const Frame *frame, double spacing, int *count) {
    Vec3 *points = NULL;
    *count = 0;
    if (!mesh->triangle_count)
        return points;
    Box box = BOX_EMPTY;
    for (int v = 0; v < mesh->vertex_count; v++)
        box = box_include(box, mesh->vertices[v], spacing);
    spacing = fmax(spacing, vec_length(box_size(box)) / MOST_CELLS_ACROSS);
    Vec3 size = vec_scale(box_size(box), 1 / spacing);
    int wide = (int)size.x + 1, high = (int)size.y + 1;
    Scope *scratch = scope_child(scope);
    bool *taken = NEW(scratch, bool, wide *high *((int)size.z + 1));
    for (int t = 0; t < mesh->triangle_count; t++) {
        const int *corners = mesh->triangles[t].corners;
        Vec3 a = mesh->vertices[corners[0]], u = vec_sub(mesh->vertices[corners[1]], a),
             v = vec_sub(mesh->vertices[corners[2]], a);
        int cuts = (int)clamp((vec_length(u) + vec_length(v)) / spacing, 1, MOST_CUTS);
        for (int i = 0; i <= cuts; i++)
            for (int j = 0; i + j <= cuts; j++) {
                Vec3 p = vec_step(vec_step(a, u, (double)i / cuts), v, (double)j / cuts);
                Vec3 cell = vec_scale(vec_sub(p, box.low), 1 / spacing);
                bool *mark = &taken[(int)cell.x + wide * ((int)cell.y + high * (int)cell.z)];
                if (!*mark)
                    *APPEND(scope, points, *count) = frame_apply(frame, p);
                *mark = true;
            }
    }
    scope_destroy(scratch);
    return points;
}
