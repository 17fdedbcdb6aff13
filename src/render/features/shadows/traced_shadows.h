// Shadows by rays, on the opaque surfaces of a view. All else, and the lights past the budget, keep their maps.
#pragma once

#include "render/base/denoise/denoise.h"
#include "render/shading/lighting.h"
#include "render/tracing/tracer.h"

namespace lambent {

struct TracedShadowHistory {
    Denoiser denoiser;
    std::vector<Entity> lights;
};

// The suns, and then the lamps that matter most; or under the method of maps, area lights alone. A signal has room for
// that many.
std::vector<NumberedLight> choose_traced_lights(const GpuScene& scene, float exposure, const View& view,
                                                const LampShadows& ranked, std::size_t room,
                                                const ShadowSettings& settings);

// Whether any opaque surface reads a sun's maps.
bool needs_sun_maps(const GpuScene& scene, std::span<const NumberedLight> traced);

// With caustics, glass that makes them passes no light here, for photons will bring it.
TracedShadows add_traced_shadows(FrameGraph& graph, const Tracer& tracer, const FrameInfo& frame, const View& view,
                                 const GBuffer& gbuffer, Lighting lighting, std::span<const NumberedLight> lights,
                                 bool has_caustics, TracedShadowHistory& history, const ShadowSettings& settings);

}  // namespace lambent
