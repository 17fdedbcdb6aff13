// Takes the grain out of a traced still. One frame hands its light to the host, and the next takes it back.
#pragma once

#include "render/base/readback.h"
#include "render/features/denoiser/records.h"
#include "render/tracing/transport/hit_lighting.h"

namespace lambent {

struct DenoiseRequest {
    Denoising method = Denoising::automatic;
    bool is_exposed = true;
    bool has_background = false;  // in the light, or fog before that. It is left as it is.
};

class StillDenoiser {
public:
    // For a picture of so many samples. If the scene moves, each is of a moment of its own, and has a frame.
    void add_guides(FrameGraph& graph, const Tracer& tracer, const View& view, const HitLighting& hits,
                    const shader::RayCamera& camera, std::uint32_t samples, std::optional<std::uint32_t> moment);
    // In the frame of the last moment, or a later one. The first image's alpha is what is covered.
    void add_readbacks(FrameGraph& graph, std::span<const ImageId> images);
    // Once that frame has run.
    void denoise(gpu::Device& device, const DenoiseRequest& request);
    std::vector<ImageId> add_results(FrameGraph& graph);

private:
    Size size_;
    Kept<gpu::Buffer> guides_;
    std::optional<BufferId> imported_guides_;  // in this frame
    Readback read_guides_;
    std::vector<Readback> noisy_;
    std::vector<gpu::ImageView> results_;
};

}  // namespace lambent
