#pragma once

#include <numbers>

#include "render/scene/gpu_scene.h"

namespace lambent {

// What stands in for an image that a shader names but does not read.
struct Blanks {
    gpu::ImageView color;
    gpu::ImageView depth;
    gpu::ImageView signal;
};

// All that decides which level of detail a mesh is drawn at.
struct Detail {
    float allowed_error = 0.0f;       // pixels
    std::size_t copies_that_pay = 0;  // of a geometry, for it to have levels

    bool operator==(const Detail&) const = default;
};

class RayScene;

// What every pass of one frame may need.
struct FrameContext {
    FrameGraph& graph;
    const Scene& world;
    const Settings& settings;  // the world's, less what a view mode switches off
    const GpuScene& scene;
    const SceneSlots slots;
    const Bounds bounds;
    const Blanks& blanks;
    const GeometryPath path;  // never automatic
    const gpu::Format color_format;
    const float exposure;  // multiplies all light before it is stored
    const Detail detail;
    const bool in_motion;
    const bool is_cut;            // in motion, it does not follow on from the last frame
    const std::uint32_t samples;  // that a still averages
    const std::uint32_t sample;
    const std::uint32_t noise;  // counts the frames that are averaged, so that each has other noise
    const bool continues;       // the views' histories are of a frame much like this one
    const bool repeats;         // they are of this very frame, but for its jitter
    const BufferId counts;      // what culling let through: shader::Counts for the main view, then for all others
    FrameStats& stats;          // for what the host counts
    RayScene& rays;
    bool meters_incident_light = false;      // in the main view
    mutable std::optional<Slots> ray_slots;  // once a pass has traced

    bool is_cpu() const { return graph.device.capabilities().info.is_cpu; }
    // From 0 to 1, and spread evenly over any run of frames.
    float dither() const { return static_cast<float>(glm::fract(noise * std::numbers::phi)); }
};

}  // namespace lambent
