#include "gpu/vulkan/pipelines.h"

#include <algorithm>
#include <list>
#include <ranges>

#include "core/math.h"
#include "gpu/spirv/patches.h"
#include "gpu/spirv/screen_compute.h"

namespace lambent::gpu {
namespace {

VkResult create_graphics(const Context& context, const PipelineDesc& desc,
                         std::span<const VkPipelineShaderStageCreateInfo> stages, VulkanPipeline& pipeline) {
    std::vector<VkFormat> colors(desc.colors.size());
    std::ranges::transform(desc.colors, colors.begin(), [](Format format) { return to_vulkan(format); });
    const VkPipelineRenderingCreateInfo rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = static_cast<std::uint32_t>(colors.size()),
        .pColorAttachmentFormats = colors.data(),
        .depthAttachmentFormat = desc.depth ? to_vulkan(*desc.depth) : VK_FORMAT_UNDEFINED};
    const VkPipelineVertexInputStateCreateInfo no_inputs{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = desc.primitive == Primitive::triangles ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST
                    : desc.primitive == Primitive::lines   ? VK_PRIMITIVE_TOPOLOGY_LINE_LIST
                                                           : VK_PRIMITIVE_TOPOLOGY_POINT_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .depthClampEnable = desc.clamps_depth,
        .polygonMode = desc.wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
        .depthBiasEnable = desc.wireframe,
        .depthBiasConstantFactor = 64.0f,
        .depthBiasSlopeFactor = 1.5f,
        .lineWidth = 1.0f};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
    const auto kept = [](bool is_covered) {
        return is_covered ? VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA : VK_BLEND_FACTOR_ONE;
    };
    const VkPipelineColorBlendAttachmentState attachment{
        .blendEnable = desc.blend != Blend::none,
        .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstColorBlendFactor =
            desc.blend == Blend::screen ? VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR : kept(desc.blend == Blend::over),
        .colorBlendOp = desc.blend == Blend::max ? VK_BLEND_OP_MAX : VK_BLEND_OP_ADD,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = kept(desc.blend != Blend::add),
        .colorWriteMask =
            VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
    const std::vector attachments(colors.size(), attachment);
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = rendering.colorAttachmentCount,
                                                    .pAttachments = attachments.data()};
    constexpr VkDynamicState changing[] = {VK_DYNAMIC_STATE_VIEWPORT,          VK_DYNAMIC_STATE_SCISSOR,
                                           VK_DYNAMIC_STATE_CULL_MODE,         VK_DYNAMIC_STATE_FRONT_FACE,
                                           VK_DYNAMIC_STATE_DEPTH_TEST_ENABLE, VK_DYNAMIC_STATE_DEPTH_WRITE_ENABLE};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0,
                                                   std::size(changing), changing};
    const VkGraphicsPipelineCreateInfo create{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                              .pNext = &rendering,
                                              .stageCount = static_cast<std::uint32_t>(stages.size()),
                                              .pStages = stages.data(),
                                              .pVertexInputState = &no_inputs,
                                              .pInputAssemblyState = &assembly,
                                              .pViewportState = &viewport,
                                              .pRasterizationState = &raster,
                                              .pMultisampleState = &samples,
                                              .pDepthStencilState = &depth,
                                              .pColorBlendState = &blend,
                                              .pDynamicState = &dynamic,
                                              .layout = pipeline.layout};
    return vkCreateGraphicsPipelines(context.device, context.pipeline_cache, 1, &create, nullptr, &pipeline.handle);
}

// Its stages generate, miss and hit, in that order, and each is a group by itself.
VkResult create_tracing(const Context& context, std::span<const VkPipelineShaderStageCreateInfo> stages,
                        VulkanPipeline& pipeline) {
    std::vector<VkRayTracingShaderGroupCreateInfoKHR> groups;
    for (std::uint32_t i = 0; i < stages.size(); ++i) {
        const bool hits = stages[i].stage == VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR;
        groups.push_back({VK_STRUCTURE_TYPE_RAY_TRACING_SHADER_GROUP_CREATE_INFO_KHR, nullptr,
                          hits ? VK_RAY_TRACING_SHADER_GROUP_TYPE_TRIANGLES_HIT_GROUP_KHR
                               : VK_RAY_TRACING_SHADER_GROUP_TYPE_GENERAL_KHR,
                          hits ? VK_SHADER_UNUSED_KHR : i, hits ? i : VK_SHADER_UNUSED_KHR, VK_SHADER_UNUSED_KHR,
                          VK_SHADER_UNUSED_KHR});
    }
    const VkRayTracingPipelineCreateInfoKHR create{.sType = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
                                                   .stageCount = static_cast<std::uint32_t>(stages.size()),
                                                   .pStages = stages.data(),
                                                   .groupCount = static_cast<std::uint32_t>(groups.size()),
                                                   .pGroups = groups.data(),
                                                   .maxPipelineRayRecursionDepth = 1,
                                                   .layout = pipeline.layout};
    return context.rays.create_pipelines(context.device, VK_NULL_HANDLE, context.pipeline_cache, 1, &create, nullptr,
                                         &pipeline.handle);
}

void fill_shader_table(const std::shared_ptr<Context>& context, VulkanPipeline& pipeline) {
    constexpr std::uint64_t handle_bytes = 32;  // on every device
    constexpr std::uint64_t alignment = 64;     // the most that one may ask for
    pipeline.shader_table = std::make_shared<VulkanBuffer>(context, alignment * (pipeline.shader_regions.size() + 1),
                                                           Heap::stream, nullptr);
    const Buffer& table = *pipeline.shader_table;
    for (std::uint32_t group = 0; group < pipeline.shader_regions.size(); ++group) {
        const std::uint64_t address = (divide_up(table.address, alignment) + group) * alignment;
        check(context->rays.get_handles(context->device, pipeline.handle, group, 1, handle_bytes,
                                        table.mapped + (address - table.address)),
              "list a pipeline's shaders");
        pipeline.shader_regions[group] = {address, handle_bytes, handle_bytes};
    }
}

struct Specialisation {
    explicit Specialisation(const StageCode& code) {
        for (const auto& [id, value] : code.constants) {
            entries.push_back({id, static_cast<std::uint32_t>(4 * values.size()), 4});
            values.push_back(value);
        }
        info = {static_cast<std::uint32_t>(entries.size()), entries.data(), std::span(values).size_bytes(),
                values.data()};
    }

    std::vector<std::uint32_t> values;
    std::vector<VkSpecializationMapEntry> entries;
    VkSpecializationInfo info{};
};

// In the order of Stage.
constexpr std::array stage_flags{VK_SHADER_STAGE_VERTEX_BIT,          VK_SHADER_STAGE_TASK_BIT_EXT,
                                 VK_SHADER_STAGE_MESH_BIT_EXT,        VK_SHADER_STAGE_FRAGMENT_BIT,
                                 VK_SHADER_STAGE_COMPUTE_BIT,         VK_SHADER_STAGE_RAYGEN_BIT_KHR,
                                 VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR, VK_SHADER_STAGE_MISS_BIT_KHR};

VkShaderStageFlags flags_of(const ShaderVariable& variable) {
    VkShaderStageFlags flags = 0;
    for (const auto& [stage, flag] : std::views::enumerate(stage_flags))
        flags |= when(variable.stages >> stage & 1, flag);
    return flags;
}

}  // namespace

VkDescriptorType to_vulkan(ShaderVariable::Kind kind) {
    switch (kind) {
        using enum ShaderVariable::Kind;
        case uniforms: return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
        case storage_buffer: return VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
        case texture: return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
        case storage_image: return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
        case acceleration: return VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR;
    }
    std::unreachable();
}

VulkanPipeline::VulkanPipeline(const std::shared_ptr<Context>& context, PipelineVariables variables)
    : Pipeline(std::move(variables)), cleanup(context) {
    for (std::uint32_t set = 0; set < sets.size(); ++set) {
        std::vector<VkDescriptorSetLayoutBinding> bindings;
        for (const ShaderVariable& variable : sets[set])
            bindings.push_back({variable.binding, to_vulkan(variable.kind), 1, flags_of(variable)});
        set_layouts[set] = set == texture_set && context->texture_layout
                               ? context->texture_layout
                               : cleanup.create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                                {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .bindingCount = static_cast<std::uint32_t>(bindings.size()),
                                                 .pBindings = bindings.data()});
    }
    const VkPushConstantRange constants{VK_SHADER_STAGE_ALL, 0, push_constant_bytes};
    layout = cleanup.create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                            {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                             .setLayoutCount = static_cast<std::uint32_t>(set_layouts.size()),
                             .pSetLayouts = set_layouts.data(),
                             .pushConstantRangeCount = 1,
                             .pPushConstantRanges = &constants});
}

void VulkanPipelines::adapt(const PipelineDesc& desc, StageCode& code, PipelineVariables& variables) const {
    const Adapter& adapter = context_->adapter;
    if (desc.as_compute) code.words = spirv::as_compute(code.words);
    if (adapter.capabilities.texture_array) code.words = spirv::with_non_uniform_propagated(code.words);
    if (!adapter.capabilities.scalar_layout) flatten(code, variables);
    if (!adapter.is_lavapipe) return;
    code.words = code.stage == Stage::ray_generation ? spirv::with_uniforms_as_storage(code.words)
                                                     : spirv::with_uniforms_read_first(code.words);
    if (code.stage == Stage::fragment && !desc.as_compute && !desc.depth && desc.blend == Blend::none)
        code.words = spirv::with_full_sample_mask(code.words);
}

std::unique_ptr<Pipeline> VulkanPipelines::create(const PipelineDesc& desc, std::vector<StageCode> stages,
                                                  PipelineVariables variables) const {
    auto made = std::make_unique<VulkanPipeline>(context_, std::move(variables));
    VulkanPipeline& pipeline = *made;
    Cleanup modules(context_);
    std::vector<VkPipelineShaderStageCreateInfo> infos;
    std::list<Specialisation> specialisations;
    for (const StageCode& code : stages) {
        const VkShaderModuleCreateInfo words{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                             std::span(code.words).size_bytes(), code.words.data()};
        infos.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                         .stage = stage_flags[std::to_underlying(code.stage)],
                         .module = modules.create(vkCreateShaderModule, vkDestroyShaderModule, words),
                         .pName = "main",
                         .pSpecializationInfo = &specialisations.emplace_back(code).info});
    }

    if (stages[0].stage == Stage::compute) {
        pipeline.bind_point = VK_PIPELINE_BIND_POINT_COMPUTE;
        const VkComputePipelineCreateInfo create{
            .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = infos[0], .layout = pipeline.layout};
        check(
            vkCreateComputePipelines(context_->device, context_->pipeline_cache, 1, &create, nullptr, &pipeline.handle),
            "compile a pipeline");
    } else if (stages[0].stage == Stage::ray_generation) {
        pipeline.bind_point = VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR;
        check(create_tracing(*context_, infos, pipeline), "compile a pipeline");
    } else {
        check(create_graphics(*context_, desc, infos, pipeline), "compile a pipeline");
    }
    pipeline.cleanup.add(
        [device = context_->device, handle = pipeline.handle] { vkDestroyPipeline(device, handle, nullptr); });
    if (stages[0].stage == Stage::ray_generation) fill_shader_table(context_, pipeline);
    ++context_->pipelines_made;
    return made;
}

}  // namespace lambent::gpu
