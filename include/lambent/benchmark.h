#pragma once

#include <string>

#include "lambent/renderer.h"

namespace lambent {

struct Benchmark {
    std::string device;
    Size size;
    int frames = 0;
    double first_frame_ms = 0.0;  // with uploads and shader compilation
    double median_ms = 0.0;
    double min_ms = 0.0;
    double max_ms = 0.0;
    FrameStats stats;  // of the last frame, with each pass's median times

    std::string table() const;
    std::string json() const;
};

// Times frames after a warm-up. Each turns the camera a little, advances the animations by 1/60 s, and is waited for.
Benchmark run_benchmark(Renderer& renderer, Scene& scene, RenderOptions options, int frames);

}  // namespace lambent
