// WebGPU can neither clear a part of an image nor stretch one over another. These do so by drawing a triangle.
#pragma once

#include "gpu/webgpu/objects.h"

namespace lambent::gpu::webgpu {

class Fills {
public:
    explicit Fills(std::shared_ptr<Context> context) : context_(std::move(context)) {}

    // Within the pass's scissor, for those of its attachments that ask for it.
    void clear(WGPURenderPassEncoder pass, std::span<const Attachment> colors, const Attachment& depth);
    // Over the whole of the pass's one attachment.
    void stretch(WGPURenderPassEncoder pass, WebImage& source, WGPUTextureFormat target);
    // An attachment for a pass that has none, since WebGPU asks for one.
    const std::shared_ptr<Image>& unused_target(Size at_least);

private:
    Owned<WGPURenderPipeline> create(std::string_view fragment_shader, std::span<const WGPUColorTargetState> targets,
                                     const WGPUDepthStencilState* depth) const;

    std::shared_ptr<Context> context_;
    std::map<std::vector<std::pair<Format, bool>>, Owned<WGPURenderPipeline>> clears_;
    std::map<WGPUTextureFormat, Owned<WGPURenderPipeline>> stretches_;
    std::shared_ptr<Image> unused_target_;
};

}  // namespace lambent::gpu::webgpu
