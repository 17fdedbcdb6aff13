// The light from around, by rays: the sky's occlusion, bounces, reflections, and what is seen in glass.
#pragma once

#include "render/denoise/denoise.h"
#include "render/surfels/surfels.h"

namespace lambent {

struct IndirectHistory {
    LightSources sources;
    Surfels surfels;
    Denoiser diffuse;
    Denoiser specular;
    Denoiser glass;
};

// The source_ bits of the light that opaque surfaces must leave to this. Only the main view has any.
std::uint32_t traced_sources(const FrameContext& frame, const View& view, const Lights& lights);

class Indirect {
public:
    Indirect(const FrameContext& frame, const View& view, const Lights& lights, const Surroundings& around,
             IndirectHistory& history)
        : frame_(frame), view_(view), lights_(lights), around_(around), history_(history) {}

    // Adds what the opaque pass has left out.
    void add_to_solids(const Canvas& canvas);

    bool traces_glass() const;
    // Gives what refraction.glsl reads, for the surfaces of that depth.
    Signal add_glass(const Canvas& canvas, ImageId glass_depth);

private:
    const Gathering& gathering();
    shader::GatherParams params_for(std::uint32_t job, const Signal& signal, const Denoiser& denoiser, int samples);
    void add_gather(std::string_view name, const shader::GatherParams& params, const Signal& signal, const Slots& slots,
                    std::optional<BufferId> queue = {});
    BufferId add_march(const Canvas& canvas, const Signal& signal, shader::GatherParams params) const;
    void add_combination(std::string_view name, const Canvas& canvas, ImageId lobes, const Signal& signal,
                         bool replaces) const;
    void add_diffuse(const Canvas& canvas);
    void add_specular(const Canvas& canvas);

    const FrameContext& frame_;
    const View& view_;
    const Lights& lights_;
    const Surroundings& around_;
    IndirectHistory& history_;
    std::optional<Gathering> gathering_;
};

}  // namespace lambent
