#pragma once

#include "tests/support/support.h"

// Fills the test's folder with what release 0.2.0 wrote, and with the inputs that it wrote them from.
void unpack_release(void);
