#pragma once

#include "render/raster/solids.h"

namespace lambent {

// All that a cascade's map was drawn from.
struct DrawnCascade {
    DVec3 origin{0.0};
    Mat3 axes{1.0f};
    Vec2 half_size{0.0f};
    std::vector<Vec4> planes;
    glm::uvec2 corner{0};
    Size size;
    Size atlas_size;
    Detail detail;
    std::uint64_t caster_revision = 0;

    bool operator==(const DrawnCascade&) const = default;
};

struct ShadowHistory {
    Kept<gpu::Image> atlas;
    std::vector<OcclusionHistory> cascades;
    std::vector<DrawnCascade> drawn;
};

// Draws every cascade of every sun into one atlas, unless it is there already. One that holds the whole scene serves
// any camera.
SunShadows add_sun_shadows(FrameGraph& graph, const Rasterizer& raster, const View& camera, const Bounds& receivers,
                           ShadowHistory& history, const ShadowSettings& settings);

}  // namespace lambent
