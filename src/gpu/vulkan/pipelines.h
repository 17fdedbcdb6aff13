#pragma once

#include "gpu/pipeline_cache.h"
#include "gpu/vulkan/objects.h"

namespace lambent::gpu {

struct VulkanPipeline : Pipeline {
    VulkanPipeline(const std::shared_ptr<Context>& context, PipelineVariables variables);

    Cleanup cleanup;
    VkPipeline handle = VK_NULL_HANDLE;
    VkPipelineBindPoint bind_point = VK_PIPELINE_BIND_POINT_GRAPHICS;
    VkPipelineLayout layout = VK_NULL_HANDLE;
    std::array<VkDescriptorSetLayout, set_count> set_layouts{};
    // For rays: where the device finds the shaders that generate, miss and hit.
    std::shared_ptr<Buffer> shader_table;
    std::array<VkStridedDeviceAddressRegionKHR, 3> shader_regions{};
};

VkDescriptorType to_vulkan(ShaderVariable::Kind kind);

class VulkanPipelines final : public PipelineCache {
public:
    VulkanPipelines(const std::shared_ptr<Context>& context, ShaderLibrary shaders, Source source = {})
        : PipelineCache(context->adapter.capabilities, std::move(shaders), std::move(source)), context_(context) {}

private:
    void adapt(const PipelineDesc& desc, StageCode& code, PipelineVariables& variables) const override;
    std::unique_ptr<Pipeline> create(const PipelineDesc& desc, std::vector<StageCode> stages,
                                     PipelineVariables variables) const override;
    void after_preparing() const override { context_->save_pipelines(); }

    std::shared_ptr<Context> context_;
};

}  // namespace lambent::gpu
