#pragma once

#include "gpu/bindings.h"
#include "gpu/webgpu/objects.h"

namespace lambent::gpu::webgpu {

// A pass with no attachment draws into an image of this format, and writes nothing to it.
inline constexpr Format unused_target_format = Format::r8;

bool can_filter(Format format, const Capabilities& device);

// WebGPU builds into a pipeline what Vulkan leaves to the draw: the kinds of image that are bound, and the raster
// state. So one of ours stands for several, which are made as they are met.
class WebPipeline final : public Pipeline {
public:
    // For one set of kinds of image.
    struct Variant {
        std::array<Owned<WGPUBindGroupLayout>, set_count> set_layouts;
        Owned<WGPUPipelineLayout> layout;
        std::vector<Owned<WGPUShaderModule>> modules;
        Owned<WGPUComputePipeline> compute;
        std::map<RasterState, Owned<WGPURenderPipeline>> draws;
    };

    WebPipeline(std::shared_ptr<Context> context, PipelineDesc desc, std::vector<StageCode> stages,
                PipelineVariables variables);

    Variant& variant_for(const BoundSets& bound);
    WGPURenderPipeline drawing(Variant& variant, const RasterState& state) const;
    // Throws if wgpu cannot translate its shaders.
    void try_shaders() const;

private:
    // By variable: a storage image's format, or depth32 for any texture that cannot be filtered.
    using Formats = std::map<std::string_view, Format>;

    Owned<WGPUShaderModule> compile(const StageCode& code, const Formats& formats) const;
    Variant create_variant(const Formats& formats) const;

    std::shared_ptr<Context> context_;
    PipelineDesc desc_;
    std::vector<StageCode> stages_;
    std::map<Formats, Variant> variants_;
};

class WebPipelines final : public PipelineCache {
public:
    WebPipelines(const std::shared_ptr<Context>& context, ShaderLibrary shaders, Source source = {})
        : PipelineCache(context->adapter.capabilities, std::move(shaders), std::move(source)), context_(context) {}

private:
    void adapt(const PipelineDesc& desc, StageCode& code, PipelineVariables& variables) const override;
    std::unique_ptr<Pipeline> create(const PipelineDesc& desc, std::vector<StageCode> stages,
                                     PipelineVariables variables) const override;

    std::shared_ptr<Context> context_;
};

}  // namespace lambent::gpu::webgpu
