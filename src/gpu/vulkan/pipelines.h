#pragma once

#include <mutex>
#include <set>

#include "gpu/vulkan/objects.h"
#include "gpu/vulkan/reflection.h"

namespace lambent::gpu {

// Set 0 is the scene and the view, set 2 a pass's own, and set 3 the arrays that are uploaded for each frame.
inline constexpr std::uint32_t texture_set = 1;
inline constexpr std::uint32_t push_constant_bytes = 128;

struct Pipeline {
    VkPipeline handle = VK_NULL_HANDLE;
    VkPipelineBindPoint bind_point = VK_PIPELINE_BIND_POINT_GRAPHICS;
    VkPipelineLayout layout = VK_NULL_HANDLE;
    std::array<VkDescriptorSetLayout, 4> set_layouts{};
    std::array<std::vector<ShaderVariable>, 4> sets;
    std::vector<ShaderVariable> merged_uploads;   // those of set 3, if its shaders have them as one
    std::set<std::string, std::less<>> declared;  // the variables of all its stages, used or not
    // For rays: where the device finds the shaders that generate, miss and hit.
    std::shared_ptr<Buffer> shader_table;
    std::array<VkStridedDeviceAddressRegionKHR, 3> shader_regions{};
};

// The shader by which messages know it.
std::string_view name_of(const PipelineDesc& desc);

class PipelineCache final : public ShaderSet {
public:
    PipelineCache(const std::shared_ptr<Context>& context, ShaderLibrary shaders, Source source = {})
        : context_(context), shaders_(std::move(shaders)), source_(std::move(source)), cleanup_(context) {}

    const Pipeline& get(PipelineDesc desc);
    // Null once the set has failed.
    const Pipeline* try_get(const PipelineDesc& desc);
    void prepare(std::span<const PipelineDesc> pipelines) override;
    std::vector<PipelineDesc> pipelines() const override;

private:
    struct Module {
        std::vector<std::uint32_t> spirv;
        ShaderInterface uses;
    };
    const Module& module(std::string_view name);
    std::vector<std::uint32_t> adapt(const Module& source, const PipelineDesc& desc,
                                     std::span<const std::uint32_t> constants, Pipeline& pipeline) const;
    void add_variables(std::string_view shader, std::span<const ShaderVariable> variables, Pipeline& pipeline) const;
    void lay_out(Pipeline& pipeline);

    std::shared_ptr<Context> context_;
    ShaderLibrary shaders_;
    Source source_;
    bool has_failed_ = false;
    std::mutex mutex_;  // among the threads of prepare()
    Cleanup cleanup_;
    std::map<std::string_view, Module> modules_;
    std::map<PipelineDesc, Pipeline> pipelines_;
};

}  // namespace lambent::gpu
