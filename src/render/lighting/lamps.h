// Point and spot lights.
#pragma once

#include "render/frame_context.h"
#include "render/view/view.h"

namespace lambent {

struct VisibleLamp {
    const PlacedLight* placed = nullptr;
    float range = 0.0f;  // never 0
    Vec3 position;       // relative
    Vec4 sphere;         // around all that it lights; relative
};

// Those that may light something within some relative planes, in the scene's order.
std::vector<VisibleLamp> cull_lamps(const FrameContext& frame, const View& view, std::span<const Vec4> planes);

}  // namespace lambent
