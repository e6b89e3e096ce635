// How the C++ examples treat Lux's statuses and handles.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <memory>

#include "lux.h"

// An example stops on an error. A real mod would log it and pass the game's call on unchanged.
inline void require(LuxStatus status, const LuxError *error = nullptr) {
    if (status != LUX_STATUS_OK) {
        std::fprintf(stderr, "lux: %s\n", error ? error->message : lux_status_message(status));
        std::exit(2);
    }
}

template <class T> using Owned = std::unique_ptr<T, void (*)(T *)>;
