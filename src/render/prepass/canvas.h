#pragma once

#include "render/geometry/solids.h"

namespace lambent {

// A view's images, and what has been drawn into them. One that no pass writes takes no memory.
struct Canvas {
    Canvas(const FrameContext& frame, Size size)
        : color(frame.graph.create_image("color", {size, frame.color_format})),
          depth(frame.graph.create_image("depth", {size, gpu::Format::depth32})),
          thin(frame.graph.create_image("thin g-buffer", {size, gpu::Format::rgba16f})),
          reflectors(frame.graph.create_image("reflectors", {size, gpu::Format::rgba32u})),
          diffusers(frame.graph.create_image("diffusers", {size, gpu::Format::rgba32u})) {}

    ImageId color;
    ImageId depth;
    ImageId thin;
    ImageId reflectors;
    ImageId diffusers;
    std::vector<DrawList> solids;
    std::optional<BufferId> incident_light;  // if the frame meters that

    RenderTarget target() const { return {{color}, depth}; }
};

// Only the main view has a mode.
inline ViewMode mode_of(const FrameContext& frame, const View& view) {
    return view.role == ViewRole::main ? frame.settings.view : ViewMode::lit;
}

inline bool shows_field(ViewMode mode) {
    return mode == ViewMode::surfels || mode == ViewMode::irradiance;
}

// Whether the view's thin G-buffer must say how surfaces have moved.
inline bool shows_motion(const FrameContext& frame, const View& view) {
    return view.past_clip_from_relative && !frame.repeats && frame.scene.has_motion();
}

}  // namespace lambent
