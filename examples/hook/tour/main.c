// Calls each part of Lux that the two C++ examples leave out, from C99, and checks its answers.

#include <stdio.h>
#include <stdlib.h>

#include "tour.h"

void check(bool holds, const char *claim, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: not true: %s\n", file, line, claim);
        exit(1);
    }
}

int main(void) {
    CHECK(lux_abi_version() == LUX_ABI_VERSION);
    tour_audio();
    tour_trace();
    tour_config();
    tour_emulator();
    return 0;
}
