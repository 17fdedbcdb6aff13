#pragma once

#include "gpu/vulkan/objects.h"
#include "gpu/vulkan/reflection.h"

namespace lambent::gpu {

// Set 0 is the scene and the view, and set 2 a pass's own.
inline constexpr std::uint32_t texture_set = 1;
inline constexpr std::uint32_t push_constant_bytes = 128;

struct Pipeline {
    VkPipeline handle = VK_NULL_HANDLE;
    VkPipelineBindPoint bind_point = VK_PIPELINE_BIND_POINT_GRAPHICS;
    VkPipelineLayout layout = VK_NULL_HANDLE;
    std::array<VkDescriptorSetLayout, 3> set_layouts{};
    std::array<std::vector<ShaderVariable>, 3> sets;
};

class PipelineCache {
public:
    PipelineCache(const std::shared_ptr<Context>& context, std::span<const Shader> shaders)
        : context_(*context), shaders_(shaders), cleanup_(context) {}

    const Pipeline& get(const PipelineDesc& desc);

private:
    struct Module {
        VkShaderModule handle = VK_NULL_HANDLE;
        std::vector<ShaderVariable> variables;
    };
    const Module& module(std::string_view name);
    void lay_out(Pipeline& pipeline);

    Context& context_;
    std::span<const Shader> shaders_;
    Cleanup cleanup_;
    std::map<std::string_view, Module> modules_;
    std::map<PipelineDesc, Pipeline> pipelines_;
};

}  // namespace lambent::gpu
