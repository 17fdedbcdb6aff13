// The light from around, by rays: the sky's occlusion, bounces, reflections, and what is seen in glass.
#pragma once

#include "render/base/denoise/denoise.h"
#include "render/tracing/transport/hit_lighting.h"

namespace lambent {

// What these passes work from.
struct GatherInputs {
    const Tracer& tracer;
    const FrameInfo& frame;
    const View& view;
    const HitLighting& hits;
    GBuffer gbuffer;
    StoredLobes lobes;
    int max_crossings = 0;   // of transparent surfaces, by one ray
    float lod_error = 0.0f;  // pixels by which what was drawn may differ from what rays see
};

// Each of these returns a denoised signal.

// Surfels have been calm for that many frames. With `occludes`, rays find what hides the sky.
Signal add_diffuse_light(FrameGraph& graph, const GatherInputs& in, bool occludes, std::uint32_t calm_frames,
                         Denoiser& history, const GiSettings& settings);
// The colour is the picture so far, which the hybrid mode looks into.
Signal add_reflections(FrameGraph& graph, const GatherInputs& in, ImageId color, Denoiser& history,
                       const ReflectionSettings& settings);
// What is seen through the surfaces of that depth, and what they reflect.
Signal add_traced_glass(FrameGraph& graph, const GatherInputs& in, ImageId glass_depth, Denoiser& history,
                        const ReflectionSettings& settings);

// Draws the answer of some stored lobes to such a signal.
void add_relit_lobes(FrameGraph& graph, const GatherInputs& in, std::optional<ImageId> lobes, const Signal& signal,
                     gpu::Blend blend, ImageId target);

}  // namespace lambent
