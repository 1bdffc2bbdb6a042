// A ring of the latest rows of a signal, so that each can be read a fixed number of ticks late.
#pragma once

#include "base/scope.h"

typedef struct {
    char *rows;      // [delay + 1][row_size]
    size_t row_size; // bytes
    int delay;       // ticks
    int cursor;      // the oldest row
} DelayLine;

// Its rows start as zeros.
DelayLine delay_line_create(Scope *scope, size_t row_size, int delay);
// Sets every row to this one, or to zeros if it is NULL.
void delay_line_fill(DelayLine *line, const void *row);

// The row that was pushed `age` ticks ago, from 0 to the delay.
static inline void *delay_line_row(const DelayLine *line, int age) {
    int row = line->cursor - 1 - age;
    return line->rows + line->row_size * (size_t)(row < 0 ? row + line->delay + 1 : row);
}

// Drops the oldest row, and returns the room for the newest.
static inline void *delay_line_push(DelayLine *line) {
    line->cursor = line->cursor == line->delay ? 0 : line->cursor + 1;
    return delay_line_row(line, 0);
}

// The row that has just arrived.
static inline const void *delay_line_output(const DelayLine *line) {
    return delay_line_row(line, line->delay);
}
