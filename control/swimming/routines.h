// The routines that turn an intention or an order into a way and a speed. Avoiding obstacles is a reflex
// beneath them all, so it interrupts no intention.
#pragma once

#include "control/swimming/swimmer.h"

// Sets the swimmer's `way` and `speed`, once a `period`.
void swimmer_decide(Swimmer *swimmer, int index, const Waters *waters, double period);
