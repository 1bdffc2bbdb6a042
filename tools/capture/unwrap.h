// Angles that a recording keeps within one turn, so that they jump from 180° to −180° or from 360° to 0°.
#pragma once

typedef struct {
    int wraps;
    int first_wrap; // the row after it
    int first_jump; // the row after a jump that looks like a wrap but is not clearly one; else 0
} Unwrapping;

// Takes the wraps out of the angles (rad), in place, and then brings them by whole turns as near as they come
// to the range from `low` to `high`.
Unwrapping unwrap(const double *time, double *angles, int count, double low, double high);
