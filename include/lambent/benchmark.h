#pragma once

#include <filesystem>
#include <string>
#include <vector>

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
    std::vector<Overrule> overruled;
    FrameStats stats;                // of the last frame, with each pass once, at its median times
    std::vector<FrameStats> traced;  // the very first frame, then the first few that were timed
    std::string graph;               // of a warm frame, if the options ask for it

    std::string table() const;
    std::string json() const;
    // The traced frames, end to end, as the Trace Event JSON that Perfetto and Chrome open.
    std::string trace() const;

    // Each file is written whole or not at all.
    void save_graph(const std::filesystem::path& file) const;
    void save_trace(const std::filesystem::path& file) const;
};

// Times frames after a warm-up. Each turns the camera a little, advances the animations by 1/60 s, and is waited for.
Benchmark run_benchmark(Renderer& renderer, Scene& scene, RenderOptions options, int frames);

}  // namespace lambent
