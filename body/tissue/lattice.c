#include "body/tissue/lattice.h"

#include <stdlib.h>
#include <string.h>

enum { TETS_A_CELL = 12, MOST_TRIES = 24 };
#define SAMPLES_WANTED 3e6
#define SURPLUS 0.02 // of elements, at which the search for a spacing ends

// One of the lattice's places for an element. A site is a place for a node: a cell's corner, then its centre.
typedef struct {
    int index, sites[4];
    float weights[4];
} Tet;

// The material around a site, in pieces that do not touch there. Each piece has a node.
typedef struct {
    int first_node, piece_count;
    Index3 low;      // voxel of the box that `pieces` fills
    uint8_t *pieces; // counted from 1; NULL if there is only one
} Site;

typedef struct {
    Element element;
    int inside, samples;
} Draft;

typedef struct {
    Scope *scope;
    Lattice *lattice;
    Voxels voxels;
    int *filled;             // [cell_count]: voxels inside
    int totals[TETS_A_CELL]; // samples in each of a cell's twelve places
    Site *sites;             // in order of use
    int *site_at;            // its place in `sites`, from 1
    int *site_of;            // [node_count]
    Draft *drafts;
    int site_count, node_count, draft_count;
    uint8_t *pieces; // room for one site's
    int *queue;
} Builder;

static int cell_index(const Lattice *lattice, Index3 cell) {
    return (cell.z * lattice->cells.y + cell.y) * lattice->cells.x + cell.x;
}

// `at` is in cells from the origin. An element joins the centres of two cells to an edge of the face between.
static Tet tet_at(const Lattice *lattice, Vec3 at) {
    Index3 whole = {(int)at.x, (int)at.y, (int)at.z};
    double d[3] = {at.x - whole.x - 0.5, at.y - whole.y - 0.5, at.z - whole.z - 0.5};
    int strides[3] = {1, lattice->cells.x, lattice->cells.x * lattice->cells.y};
    int a = fabs(d[1]) > fabs(d[0]);
    a = fabs(d[2]) > fabs(d[a]) ? 2 : a;
    bool cyclic = fabs(d[(a + 1) % 3]) > fabs(d[(a + 2) % 3]);
    int b = (a + (cyclic ? 1 : 2)) % 3, c = 3 - a - b;
    bool ahead = d[a] > 0, above = d[b] > 0, upright = cyclic == above;
    int cell = cell_index(lattice, whole) - (ahead ? 0 : strides[a]);
    int corner = cell + strides[a] + (above ? strides[b] : 0);
    double along = fabs(d[a]), across = fabs(d[b]);

    Tet tet = {.index = TETS_A_CELL * cell + 4 * a + 2 * cyclic + above,
               .sites = {2 * cell + 1, 2 * (cell + strides[a]) + 1}};
    tet.sites[3 - upright] = 2 * corner;
    tet.sites[2 + upright] = 2 * (corner + strides[c]);
    tet.weights[!ahead] = (float)(1 - along - across);
    tet.weights[ahead] = (float)(along - across);
    tet.weights[3 - upright] = (float)(across - d[c]);
    tet.weights[2 + upright] = (float)(across + d[c]);
    return tet;
}

static Vec3 in_cells(const Lattice *lattice, Vec3 point) {
    return vec_scale(vec_sub(point, lattice->origin), 1 / lattice->spacing);
}

static Vec3 site_in_cells(const Lattice *lattice, int site) {
    Index3 cell = index_in_box(site / 2, lattice->cells);
    return vec_step(vec3(cell.x, cell.y, cell.z), vec3(1, 1, 1), 0.5 * (site % 2));
}

static bool deep_inside(const Builder *builder, int site) {
    Index3 cell = index_in_box(site / 2, builder->lattice->cells);
    int n = builder->voxels.fineness, side = 2 + site % 2;
    for (int i = 0; i < side * side * side; i++) {
        Index3 step = index_in_box(i, (Index3){side, side, side});
        Index3 near = {cell.x - 1 + step.x, cell.y - 1 + step.y, cell.z - 1 + step.z};
        if (builder->filled[cell_index(builder->lattice, near)] < n * n * n)
            return false;
    }
    return true;
}

// Numbers the connected pieces of material in the site's elements, widened by a voxel or two.
static void find_pieces(Builder *builder, Site *site) {
    enum { UNSEEN = UINT8_MAX };
    int n = builder->voxels.fineness, side = 2 * n + 4, size = side * side * side, reach = 2 * n + 6;
    uint8_t *pieces = memset(builder->pieces, 0, (size_t)size);
    for (int z = 1; z < side - 1; z++)
        for (int y = 1; y < side - 1; y++) {
            int far_z = abs(2 * z + 1 - side), far_y = abs(2 * y + 1 - side);
            if (far_y + far_z > reach)
                continue;
            const int8_t *row =
                voxels_state(&builder->voxels, (Index3){site->low.x, site->low.y + y, site->low.z + z});
            for (int x = 1; x < side - 1; x++)
                if (row[x] != VOXEL_OUTSIDE && abs(2 * x + 1 - side) + max_int(far_y, far_z) <= reach)
                    pieces[(z * side + y) * side + x] = UNSEEN;
        }
    const int steps[6] = {1, -1, side, -side, side * side, -side * side};
    int *queue = builder->queue;
    for (int seed = 0; seed < size; seed++) {
        if (pieces[seed] != UNSEEN)
            continue;
        site->piece_count = min_int(site->piece_count + 1, UNSEEN - 1);
        pieces[seed] = (uint8_t)site->piece_count;
        queue[0] = seed;
        for (int taken = 0, count = 1; taken < count; taken++)
            for (int k = 0; k < 6; k++)
                if (pieces[queue[taken] + steps[k]] == UNSEEN) {
                    pieces[queue[taken] + steps[k]] = pieces[seed];
                    queue[count++] = queue[taken] + steps[k];
                }
    }
    if (site->piece_count > 1)
        site->pieces = COPY(builder->scope, uint8_t, pieces, size);
}

static int node_for(Builder *builder, int index, Index3 voxel) {
    int n = builder->voxels.fineness, side = 2 * n + 4;
    if (!builder->site_at[index]) {
        Site *site = APPEND(builder->scope, builder->sites, builder->site_count);
        builder->site_at[index] = builder->site_count;
        Vec3 at = vec_scale(site_in_cells(builder->lattice, index), n);
        *site = (Site){.first_node = builder->node_count,
                       .low = {(int)at.x - n - 2, (int)at.y - n - 2, (int)at.z - n - 2}};
        if (!deep_inside(builder, index))
            find_pieces(builder, site);
        for (int i = 0; i < max_int(site->piece_count, 1); i++)
            *APPEND(builder->scope, builder->site_of, builder->node_count) = index;
    }
    const Site *site = &builder->sites[builder->site_at[index] - 1];
    if (!site->pieces)
        return site->first_node;
    int piece =
        site->pieces[((voxel.z - site->low.z) * side + voxel.y - site->low.y) * side + voxel.x - site->low.x];
    return site->first_node + max_int(piece - 1, 0);
}

// Finds or makes the element that holds a point of material.
static Embedding add_sample(Builder *builder, Vec3 at, Index3 voxel, bool inside) {
    Tet tet = tet_at(builder->lattice, at);
    int nodes[4], *first = &builder->lattice->first_element[tet.index], found = *first;
    for (int k = 0; k < 4; k++)
        nodes[k] = node_for(builder, tet.sites[k], voxel);
    while (found >= 0 && memcmp(builder->drafts[found].element.nodes, nodes, sizeof nodes) != 0)
        found = builder->drafts[found].element.twin;
    if (found < 0) {
        found = builder->draft_count;
        APPEND(builder->scope, builder->drafts, builder->draft_count)->element =
            (Element){.nodes = {nodes[0], nodes[1], nodes[2], nodes[3]}, .twin = *first};
        *first = found;
    }
    Draft *draft = &builder->drafts[found];
    draft->inside += inside;
    draft->samples++;
    draft->element.centre = vec_add(draft->element.centre, at);
    return (Embedding){found, {tet.weights[0], tet.weights[1], tet.weights[2], tet.weights[3]}};
}

static void add_surface_sample(void *context, Vec3 point, double area) {
    (void)area;
    Builder *builder = context;
    add_sample(builder, in_cells(builder->lattice, point), voxels_holding(&builder->voxels, point), false);
}

static void add_inner_samples(Builder *builder) {
    const Lattice *lattice = builder->lattice;
    int n = builder->voxels.fineness, cell_count = lattice->cells.x * lattice->cells.y * lattice->cells.z;
    Vec3 *samples = NEW(builder->scope, Vec3, n * n * n);
    Index3 *steps = NEW(builder->scope, Index3, n * n * n);
    for (int i = 0; i < n * n * n; i++) {
        steps[i] = index_in_box(i, (Index3){n, n, n});
        samples[i] = voxels_sample(&builder->voxels, steps[i]);
        builder->totals[tet_at(lattice, vec_add(samples[i], vec3(1, 1, 1))).index % TETS_A_CELL]++;
    }
    for (int c = 0; c < cell_count; c++) {
        Index3 cell = index_in_box(c, lattice->cells);
        for (int i = 0; i < n * n * n; i += n) {
            const int8_t *row = voxels_state(
                &builder->voxels, (Index3){n * cell.x, n * cell.y + steps[i].y, n * cell.z + steps[i].z});
            for (int x = 0; x < n; x++)
                builder->filled[c] += row[x] == VOXEL_INSIDE;
        }
    }
    for (int c = 0; c < cell_count; c++) {
        Index3 cell = index_in_box(c, lattice->cells);
        for (int i = 0; builder->filled[c] && i < n * n * n; i++) {
            Index3 voxel = {n * cell.x + steps[i].x, n * cell.y + steps[i].y, n * cell.z + steps[i].z};
            if (*voxels_state(&builder->voxels, voxel) == VOXEL_INSIDE)
                add_sample(builder, vec_add(vec3(cell.x, cell.y, cell.z), samples[i]), voxel, true);
        }
    }
}

// Numbers the elements by their places, and the nodes by their first use.
static void finish(Scope *scope, Builder *builder, int place_count, int vertex_count) {
    Lattice *lattice = builder->lattice;
    int *node_numbers = NEW(builder->scope, int, builder->node_count);
    int *element_numbers = NEW(builder->scope, int, builder->draft_count);
    lattice->nodes = NEW(scope, Vec3, builder->node_count);
    lattice->elements = NEW(scope, Element, builder->draft_count);
    for (int place = 0; place < place_count; place++) {
        int first = lattice->first_element[place];
        if (first >= 0)
            lattice->first_element[place] = lattice->element_count;
        for (int d = first; d >= 0; d = builder->drafts[d].element.twin) {
            const Draft *draft = &builder->drafts[d];
            element_numbers[d] = lattice->element_count;
            Element *element = &lattice->elements[lattice->element_count++];
            element->share = (float)draft->inside / (float)builder->totals[place % TETS_A_CELL];
            element->twin = draft->element.twin < 0 ? -1 : lattice->element_count;
            element->centre =
                vec_step(lattice->origin, draft->element.centre, lattice->spacing / draft->samples);
            for (int k = 0; k < 4; k++) {
                int node = draft->element.nodes[k];
                if (!node_numbers[node]) {
                    lattice->nodes[lattice->node_count] = vec_step(
                        lattice->origin, site_in_cells(lattice, builder->site_of[node]), lattice->spacing);
                    node_numbers[node] = ++lattice->node_count;
                }
                element->nodes[k] = node_numbers[node] - 1;
            }
        }
    }
    for (int v = 0; v < vertex_count; v++)
        lattice->surface[v].element = element_numbers[lattice->surface[v].element];
}

static double enclosed_volume(const Mesh *surface, double *area) {
    double volume = 0;
    *area = 0;
    for (int t = 0; t < surface->triangle_count; t++) {
        const int *corners = surface->triangles[t].corners;
        Vec3 a = surface->vertices[corners[0]];
        Vec3 normal =
            vec_cross(vec_sub(surface->vertices[corners[1]], a), vec_sub(surface->vertices[corners[2]], a));
        volume += vec_dot(a, normal) / 6;
        *area += vec_length(normal) / 2;
    }
    return fabs(volume);
}

// Elements that the surface cuts reach about 0.3 of the spacing beyond it, on average.
static double expected_count(double volume, double area, double spacing) {
    return TETS_A_CELL * (volume + 0.3 * area * spacing) / pow(spacing, 3);
}

Lattice *lattice_with_spacing(Scope *scope, const Mesh *surface, double spacing) {
    double area, volume = enclosed_volume(surface, &area);
    double cells = expected_count(volume, area, spacing) / TETS_A_CELL;
    int n = 2 * (int)clamp(round(cbrt(SAMPLES_WANTED / cells) / 2), 3, 6), side = 2 * n + 4;
    Builder builder = {.scope = scope_child(scope), .lattice = NEW(scope, Lattice, 1)};
    builder.voxels = voxels_create(builder.scope, surface, spacing, n);
    Lattice *lattice = builder.lattice;
    *lattice = (Lattice){.origin = builder.voxels.origin, .spacing = spacing, .cells = builder.voxels.cells};
    int cell_count = lattice->cells.x * lattice->cells.y * lattice->cells.z;
    lattice->first_element = NEW(scope, int, TETS_A_CELL *cell_count);
    memset(lattice->first_element, -1, sizeof(int) * TETS_A_CELL * (size_t)cell_count);
    builder.filled = NEW(builder.scope, int, cell_count);
    builder.site_at = NEW(builder.scope, int, 2 * cell_count);
    builder.pieces = NEW(builder.scope, uint8_t, side * side * side);
    builder.queue = NEW(builder.scope, int, side *side *side);

    add_inner_samples(&builder);
    scatter_on_surface(surface, 0.7 * spacing / n, add_surface_sample, &builder);
    lattice->surface = NEW(scope, Embedding, surface->vertex_count);
    for (int v = 0; v < surface->vertex_count; v++)
        lattice->surface[v] = add_sample(&builder, in_cells(lattice, surface->vertices[v]),
                                         voxels_holding(&builder.voxels, surface->vertices[v]), false);
    finish(scope, &builder, TETS_A_CELL * cell_count, surface->vertex_count);
    scope_destroy(builder.scope);
    return lattice;
}

Lattice *lattice_with_count(Scope *scope, const Mesh *surface, int count) {
    double area, volume = enclosed_volume(surface, &area), aim = count * (1 + SURPLUS / 2);
    if (!(volume > 0))
        fail(scope, NOWHERE, "the skin encloses nothing. Give a closed mesh");
    double spacing = cbrt(volume);
    for (int i = 0; i < 30; i++)
        spacing *= cbrt(expected_count(volume, area, spacing) / aim);

    Lattice *best = NULL;
    Scope *best_scope = NULL;
    for (int tries = 0; !best || (tries < MOST_TRIES && best->element_count > count * (1 + SURPLUS));
         tries++) {
        Scope *trial = scope_child(scope);
        Lattice *lattice = lattice_with_spacing(trial, surface, spacing);
        spacing *= pow(lattice->element_count / aim, 1 / 2.8);
        // The count is not smooth in the spacing, so it could circle below the aim for ever.
        if (tries >= MOST_TRIES)
            aim *= 1 + SURPLUS;
        if (lattice->element_count < count || (best && lattice->element_count >= best->element_count)) {
            scope_destroy(trial);
            continue;
        }
        if (best)
            scope_destroy(best_scope);
        best = lattice;
        best_scope = trial;
    }
    return best;
}

// Of the elements in a range of places, keeps the one whose material is nearest.
static void search(const Lattice *lattice, int first, int count, Vec3 point, int *best) {
    for (int place = first; place < first + count; place++)
        for (int e = lattice->first_element[place]; e >= 0; e = lattice->elements[e].twin)
            if (*best < 0 || vec_distance(point, lattice->elements[e].centre) <
                                 vec_distance(point, lattice->elements[*best].centre))
                *best = e;
}

bool lattice_locate(const Lattice *lattice, Vec3 point, Embedding *embedding) {
    Vec3 at = in_cells(lattice, point);
    if (!(at.x >= 1 && at.y >= 1 && at.z >= 1 && at.x < lattice->cells.x - 1 && at.y < lattice->cells.y - 1 &&
          at.z < lattice->cells.z - 1))
        return false;
    Tet tet = tet_at(lattice, at);
    *embedding = (Embedding){-1, {tet.weights[0], tet.weights[1], tet.weights[2], tet.weights[3]}};
    search(lattice, tet.index, 1, point, &embedding->element);
    return embedding->element >= 0;
}

Embedding lattice_nearest(const Lattice *lattice, Vec3 point) {
    Embedding embedding;
    if (lattice_locate(lattice, point, &embedding))
        return embedding;
    Vec3 at = in_cells(lattice, point);
    Index3 cells = lattice->cells;
    Index3 cell = {(int)clamp(at.x, 0, cells.x - 1), (int)clamp(at.y, 0, cells.y - 1),
                   (int)clamp(at.z, 0, cells.z - 1)};
    int best = -1;
    for (int reach = 1; best < 0; reach *= 2) {
        int low = max_int(cell.x - reach, 0), high = min_int(cell.x + reach, cells.x - 1);
        for (int z = max_int(cell.z - reach, 0); z <= min_int(cell.z + reach, cells.z - 1); z++)
            for (int y = max_int(cell.y - reach, 0); y <= min_int(cell.y + reach, cells.y - 1); y++)
                search(lattice, TETS_A_CELL * cell_index(lattice, (Index3){low, y, z}),
                       TETS_A_CELL * (high - low + 1), point, &best);
    }
    Mat3 dual = mat_dual(lattice_edges(lattice, best));
    Vec3 w = mat_unapply(&dual, vec_sub(point, lattice->nodes[lattice->elements[best].nodes[0]]));
    return (Embedding){best, {(float)(1 - w.x - w.y - w.z), (float)w.x, (float)w.y, (float)w.z}};
}
