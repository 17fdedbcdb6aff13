#pragma once

#include <chrono>
#include <cstdio>
#include <string>

#include "platform/system.h"

namespace lambent::cli {

// A bar on a terminal, for work that takes long enough to wonder about.
class Progress {
public:
    ~Progress() { clear(); }

    void show(double done) {
        if (std::chrono::steady_clock::now() < due_ || !platform::errors_go_to_terminal()) return;
        constexpr int width = 30;
        const std::string filled(static_cast<std::size_t>(width * done), '#');
        std::fprintf(stderr, "rendering [%-*s] %3.0f%%\r", width, filled.c_str(), 100.0 * done);
        shown_ = true;
    }
    void clear() const {
        if (shown_) std::fputs("\r\x1b[K", stderr);
    }

private:
    std::chrono::steady_clock::time_point due_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
    bool shown_ = false;
};

}  // namespace lambent::cli
