#pragma once

#include "graph/frame_graph.h"
#include "render/base/panorama/records.h"

namespace lambent {

// The sky as a view sees it. With no panorama it is black.
struct Background {
    std::optional<gpu::ImageView> panorama;
    shader::Background record{};

    // For background.glsl.
    Slots slots(FrameGraph& graph) const {
        return {{"panorama", panorama}, {"background", graph.upload_value(record)}};
    }
    gpu::Constants constants() const {
        return {{"has_panorama", panorama.has_value()},
                {"has_many_taps", record.taps > 1},
                {"has_sun", record.sun_radiance != Vec3(0.0f)}};
    }
};

}  // namespace lambent
