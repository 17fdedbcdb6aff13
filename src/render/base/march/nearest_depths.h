#pragma once

#include "graph/frame_graph.h"
#include "lambent/settings.h"

namespace lambent {

// The pyramid that march.glsl follows rays through.
ImageId add_nearest_depths(FrameGraph& graph, std::string_view name, ImageId depth);

// Metres that a reflected ray is followed.
inline float marching_distance(const ReflectionSettings& settings, const Bounds& scene) {
    if (settings.distance > 0.0f) return settings.distance;
    return scene.empty() ? 1.0f : 2.5f * static_cast<float>(scene.radius());
}

}  // namespace lambent
