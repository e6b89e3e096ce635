/* The sounds that play until they are stopped. Made by `lux moves FILE --loops --c`. */
#pragma once

#include <stdint.h>

enum { LUX_LOOP_COUNT = 1 };

static const uint32_t LUX_LOOPS[LUX_LOOP_COUNT + 1] = {
    0x77,
    UINT32_MAX, /* the end */
};
