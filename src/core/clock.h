#pragma once

#include <chrono>

namespace lambent {

// Milliseconds since some moment in the past.
inline double now_ms() {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace lambent
