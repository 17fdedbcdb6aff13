// Point, spot and area lights.
#pragma once

#include "render/base/view/view.h"
#include "render/scene/gpu_scene.h"

namespace lambent {

struct VisibleLamp {
    const PlacedLight* placed = nullptr;
    float range = 0.0f;  // never 0
    Vec3 position;       // relative
    Vec4 sphere;         // around all that it lights; relative
};

// Those that may light something within some relative planes, in the scene's order.
std::vector<VisibleLamp> cull_lamps(const GpuScene& scene, float exposure, const View& view,
                                    std::span<const Vec4> planes);

// A light that has rays of its own.
struct NumberedLight {
    const PlacedLight* placed = nullptr;
    std::uint32_t number = 0;  // among the view's lights, with the suns first
};

}  // namespace lambent
