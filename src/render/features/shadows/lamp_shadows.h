// The shadows of point and spot lights. All views share one atlas, and a map stays there until something changes it.
#pragma once

#include "render/raster/solids.h"

namespace lambent {

// All that a lamp's maps depend on, but for the meshes.
struct LampMaps {
    DVec3 position{0.0};
    Vec3 direction{0.0f};  // zero for a cube
    float half_angle = 0.0f;
    float range = 0.0f;
    std::uint32_t side = 0;
    std::vector<glm::uvec2> corners;
    ShadowFilter filter{};
    Detail detail;

    bool operator==(const LampMaps&) const = default;
};

struct LampShadowHistory {
    Kept<gpu::Image> atlas;
    std::map<Entity, LampMaps> drawn;
    std::uint64_t update = 0;
};

// For the lamps that matter most to any of the views.
LampShadows add_lamp_shadows(FrameGraph& graph, const Rasterizer& raster, std::span<const View> views,
                             LampShadowHistory& history, const ShadowSettings& settings);

}  // namespace lambent
