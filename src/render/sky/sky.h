#pragma once

#include "render/frame_context.h"
#include "render/sky/prefilter.h"
#include "render/view/view.h"

namespace lambent {

// The maps of one panorama, on the device.
struct Sky {
    Sky(gpu::Device& device, std::shared_ptr<const HdrImage> image);

    std::shared_ptr<const HdrImage> source;
    gpu::ImageView panorama;
    gpu::ImageView atlas;
    std::array<Vec4, sky_levels> levels{};
    float scale = 1.0f;

    // From a texel to exposed radiance.
    float scale_in(const FrameContext& frame) const { return scale * frame.settings.sky.intensity * frame.exposure; }
};

// Null if no sky lights the scene.
std::shared_ptr<const HdrImage> choose_panorama(const SkySettings& settings, bool has_lights);

// Fills what nothing has been drawn over.
void add_background(const FrameContext& frame, const View& view, const Sky& sky, const RenderTarget& target);

}  // namespace lambent
