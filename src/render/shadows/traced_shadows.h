// Shadows by rays, on the opaque surfaces of a view. All else, and the lights past the budget, keep their maps.
#pragma once

#include "render/denoise/denoise.h"
#include "render/lighting/lights.h"

namespace lambent {

struct TracedLight {
    const PlacedLight* placed = nullptr;
    std::uint32_t number = 0;  // among the view's lights, with the suns first
};

struct TracedShadowHistory {
    Denoiser denoiser;
    std::vector<Entity> lights;
};

// It goes by the scene and not by what is in view. Caustics need it, to take from the shadow what they add.
bool traces_shadows(const FrameContext& frame, const View& view);
// The suns, and then the lamps that matter most.
std::vector<TracedLight> choose_traced_lights(const FrameContext& frame, const View& view, const LampShadows& ranked);
// Whether anything in the view reads a sun's maps.
bool needs_sun_maps(const FrameContext& frame, std::span<const TracedLight> traced);

// The canvas must have its thin G-buffer.
void add_traced_shadows(const FrameContext& frame, const View& view, const Canvas& canvas,
                        std::span<const TracedLight> traced, TracedShadowHistory& history, Lights& lights);

}  // namespace lambent
