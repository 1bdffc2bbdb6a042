#include "base/delay_line.h"

#include <string.h>

DelayLine delay_line_create(Scope *scope, size_t row_size, int delay) {
    return (DelayLine){NEW(scope, char, row_size *(size_t)(delay + 1)), row_size, delay, 0};
}

void delay_line_fill(DelayLine *line, const void *row) {
    line->cursor = 0;
    for (int age = 0; age <= line->delay; age++)
        row ? memmove(delay_line_row(line, age), row, line->row_size)
            : memset(delay_line_row(line, age), 0, line->row_size);
}
