// A queue of a fixed capacity, which drops its oldest item to make room.
#pragma once

#include "base/scope.h"

typedef struct {
    char *items;      // [capacity][item_size]
    size_t item_size; // bytes
    int capacity, first, count;
} Queue;

static inline Queue queue_create(Scope *scope, size_t item_size, int capacity) {
    return (Queue){scope_alloc(scope, (size_t)capacity, item_size), item_size, capacity, 0, 0};
}

// From 0 for the oldest.
static inline void *queue_item(const Queue *queue, int index) {
    return queue->items + queue->item_size * (size_t)((queue->first + index) % queue->capacity);
}

// The oldest item, which lasts until the next push; or NULL.
static inline void *queue_take(Queue *queue) {
    if (!queue->count)
        return NULL;
    void *oldest = queue_item(queue, 0);
    queue->first = (queue->first + 1) % queue->capacity;
    queue->count--;
    return oldest;
}

// Returns the room for the newest.
static inline void *queue_push(Queue *queue) {
    if (queue->count == queue->capacity)
        queue_take(queue);
    return queue_item(queue, queue->count++);
}
