#pragma once

#include "render/scene/gpu_scene.h"

namespace lambent {

// What stands in for an image that a shader names but does not read.
struct Blanks {
    gpu::ImageView color;
    gpu::ImageView depth;
};

// What every pass of one frame may need.
struct FrameContext {
    FrameGraph& graph;
    const Settings& settings;
    const GpuScene& scene;
    const SceneSlots slots;
    const Bounds bounds;
    const Blanks& blanks;
    const GeometryPath path;  // never automatic
    const gpu::Format color_format;
    const float exposure;       // multiplies all light before it is stored
    const float allowed_error;  // of a level of detail, in pixels
    const bool continues;       // the views' histories are of a frame much like this one
    const bool repeats;         // they are of this very frame, but for its jitter
    const BufferId counts;      // what culling let through: shader::Counts for the camera, then for shadows
    FrameStats& stats;          // for what the host counts
};

}  // namespace lambent
