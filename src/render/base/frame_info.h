#pragma once

#include <numbers>

#include "graph/frame_graph.h"

namespace lambent {

// Where one frame stands among those that make a picture, and how it stores light.
struct FrameInfo {
    float exposure = 1.0f;  // multiplies all light before it is stored
    gpu::Format color_format = gpu::Format::rgba16f;
    bool is_linear = false;    // the picture will not be tone-mapped
    bool is_denoised = false;  // in the end, which goes best if no pass has blurred its noise
    bool in_motion = false;
    bool is_camera_cut = false;  // in motion, it does not follow on from the last frame
    std::uint32_t samples = 1;   // that a still averages
    std::uint32_t sample = 0;
    std::uint32_t noise = 0;     // counts the frames that are averaged, so that each has other noise
    bool continues = false;      // the views' histories are of a frame much like this one
    bool repeats = false;        // they are of this very frame, but for its jitter
    bool light_changes = false;  // a light or a shadow may have moved since the last frame
    std::uint64_t update = 0;    // counts the times that the scene has been taken in
    BufferId counts;             // for FrameStats: shader::Counts of the main view, then of all others

    // From 0 to 1, and spread evenly over any run of frames.
    float dither() const { return static_cast<float>(glm::fract(noise * std::numbers::phi)); }
};

}  // namespace lambent
