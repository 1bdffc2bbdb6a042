#include "control/behaviour/neighbours.h"

// Square cells are hashed into a table of lists.
Neighbours neighbours_create(Scope *scope, int capacity) {
    return (Neighbours){NEW(scope, Presence, capacity),
                        capacity,
                        NEW(scope, int, capacity),
                        NEW(scope, int, capacity),
                        scope_alloc(scope, (size_t)capacity, 2 * sizeof(int64_t)),
                        NEIGHBOURHOOD};
}

static int64_t cell_of(const Neighbours *neighbours, double place) {
    return (int64_t)floor(place / neighbours->reach);
}

static int bucket_of(const Neighbours *neighbours, int64_t x, int64_t z) {
    uint64_t mixed = (uint64_t)x * UINT64_C(0x9e3779b97f4a7c15) + (uint64_t)z * UINT64_C(0xc2b2ae3d27d4eb4f);
    return (int)(mixed >> 32 & (uint64_t)(neighbours->capacity - 1));
}

void neighbours_sort(Neighbours *neighbours, int count) {
    for (int b = 0; b < neighbours->capacity; b++)
        neighbours->firsts[b] = -1;
    for (int i = count - 1; i >= 0; i--) {
        const Presence *person = &neighbours->people[i];
        if (!person->id)
            continue;
        int64_t *cell = neighbours->cells[i];
        cell[0] = cell_of(neighbours, person->eyes.x);
        cell[1] = cell_of(neighbours, person->eyes.z);
        int *first = &neighbours->firsts[bucket_of(neighbours, cell[0], cell[1])];
        neighbours->next[i] = *first;
        *first = i;
    }
}

// Cells that share a bucket are told apart, so the answer does not depend on the table's size.
int neighbours_find(const Neighbours *neighbours, int person, int found[MOST_NEIGHBOURS]) {
    Vec3 at = neighbours->people[person].eyes;
    int count = 0;
    const int64_t home[] = {cell_of(neighbours, at.x), cell_of(neighbours, at.z)};
    for (int64_t x = home[0] - 1; x <= home[0] + 1; x++)
        for (int64_t z = home[1] - 1; z <= home[1] + 1; z++)
            for (int i = neighbours->firsts[bucket_of(neighbours, x, z)], seen = 0;
                 i >= 0 && seen < MOST_IN_CELL; i = neighbours->next[i]) {
                if (neighbours->cells[i][0] != x || neighbours->cells[i][1] != z)
                    continue;
                Vec3 gap = vec_sub(neighbours->people[i].eyes, at);
                seen++;
                if (i != person && vec_dot(gap, gap) < square(neighbours->reach))
                    found[count++] = i;
            }
    return count;
}
