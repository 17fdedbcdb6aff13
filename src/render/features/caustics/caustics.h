// Light that refractive meshes bend onto the opaque surfaces of a view, in place of their coloured shadows.
#pragma once

#include "render/base/denoise/denoise.h"
#include "render/shading/lighting.h"
#include "render/tracing/tracer.h"

namespace lambent {

// Whether a material of the scene makes them.
bool has_caustic_glass(const GpuScene& scene);

// For the lights whose shadows the lighting has traced. Returns a signal, or nothing if none of them reaches any glass.
std::optional<ImageId> add_caustics(FrameGraph& graph, const Tracer& tracer, const FrameInfo& frame, const View& view,
                                    const GBuffer& gbuffer, const Lighting& lighting,
                                    std::span<const NumberedLight> lights, Denoiser& history,
                                    const CausticSettings& settings);

}  // namespace lambent
