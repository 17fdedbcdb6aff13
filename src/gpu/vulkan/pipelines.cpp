#include "gpu/vulkan/pipelines.h"

#include <algorithm>
#include <list>
#include <ranges>

#include "core/math.h"
#include "core/parallel.h"
#include "core/text.h"
#include "gpu/spirv/flattening.h"
#include "gpu/spirv/patches.h"
#include "gpu/spirv/pruning.h"
#include "gpu/spirv/screen_compute.h"

namespace lambent::gpu {
namespace {

VkResult create_graphics(const Context& context, const PipelineDesc& desc,
                         std::span<const VkPipelineShaderStageCreateInfo> stages, Pipeline& pipeline) {
    if (desc.blend != Blend::none && std::ranges::any_of(desc.colors, is_float32) &&
        !context.adapter.capabilities.float32_blending)
        throw Error(text("{}: the device cannot blend 32-bit floats", name_of(desc)), Error::Kind::device);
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
                        Pipeline& pipeline) {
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

void fill_shader_table(const std::shared_ptr<Context>& context, Pipeline& pipeline) {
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

// The values of one stage's constants, by id.
struct Specialisation {
    Specialisation(std::span<const ShaderConstant> declared, const Constants& given) {
        for (const auto& [name, id, initial] : declared) {
            const auto found = std::ranges::find(given, name, &Constant::name);
            values.resize(std::max<std::size_t>(values.size(), id + 1));
            values[id] = found == given.end() ? initial : found->value;
            entries.push_back({id, 4 * id, 4});
        }
        info = {static_cast<std::uint32_t>(entries.size()), entries.data(), std::span(values).size_bytes(),
                values.data()};
    }

    std::vector<std::uint32_t> values;
    std::vector<VkSpecializationMapEntry> entries;
    VkSpecializationInfo info{};
};

void check_constants(const PipelineDesc& desc, const std::set<std::string_view>& declared) {
    for (const Constant& constant : desc.constants) {
        if (std::ranges::count(desc.constants, constant.name, &Constant::name) > 1)
            throw Error(text("{}: the constant \"{}\" is given twice", name_of(desc), constant.name),
                        Error::Kind::device);
        if (!constant.is_shared && !declared.contains(constant.name))
            throw Error(text("{}: it has no constant \"{}\"", name_of(desc), constant.name), Error::Kind::device);
    }
}

}  // namespace

std::string_view name_of(const PipelineDesc& desc) {
    const auto has_name = [](std::string_view shader) { return !shader.empty() && !shader.contains(".r"); };
    return std::ranges::find_last_if(desc.shaders, has_name).front();
}

const PipelineCache::Module& PipelineCache::module(std::string_view name) {
    std::unique_lock lock(mutex_);
    if (const auto known = modules_.find(name); known != modules_.end()) return known->second;
    lock.unlock();
    const auto shader = std::ranges::find(shaders_.precompiled, name, &NamedSpirv::name);
    if (shader == shaders_.precompiled.end()) throw Error(text("there is no shader \"{}\"", name), Error::Kind::device);
    std::vector<std::uint32_t> words = source_.compile ? source_.compile(name) : std::vector<std::uint32_t>();
    if (words.empty() && shaders_.compile) words = shaders_.compile(context_->adapter.capabilities, name);
    if (words.empty()) words.assign_range(shader->spirv);
    ShaderInterface uses = reflect(words);
    lock.lock();
    return modules_.try_emplace(shader->name, std::move(words), std::move(uses)).first->second;
}

// Suits a module to one pipeline, and to the device.
std::vector<std::uint32_t> PipelineCache::adapt(const Module& source, const PipelineDesc& desc,
                                                std::span<const std::uint32_t> constants, Pipeline& pipeline) const {
    const Adapter& adapter = context_->adapter;
    std::vector<std::uint32_t> words = spirv::without_dead_code(source.spirv, constants);
    if (desc.as_compute) words = spirv::as_compute(words);
    if (adapter.capabilities.texture_array) words = spirv::with_non_uniform_propagated(words);
    if (!adapter.capabilities.scalar_layout) {
        for (const ShaderVariable& variable : reflect(words).variables) {
            if (variable.set == spirv::upload_set) pipeline.merged_uploads.push_back(variable);
        }
        words = spirv::with_flat_blocks(words);
    }
    if (!adapter.is_lavapipe) return words;
    return source.uses.stage == VK_SHADER_STAGE_RAYGEN_BIT_KHR ? spirv::with_uniforms_as_storage(words)
                                                               : spirv::with_uniforms_read_first(words);
}

void PipelineCache::add_variables(std::string_view shader, std::span<const ShaderVariable> variables,
                                  Pipeline& pipeline) const {
    const Capabilities& can = context_->adapter.capabilities;
    const auto count = [&](VkDescriptorType type) {
        return std::ranges::count(variables, type, &ShaderVariable::type);
    };
    const auto buffers = count(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    const auto images = count(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER) + count(VK_DESCRIPTOR_TYPE_STORAGE_IMAGE);
    if (!can.scalar_layout && (buffers > can.max_stage_buffers || images > can.max_stage_images))
        throw Error(text("{}: {} storage buffers and {} images are too many for the device", shader, buffers, images),
                    Error::Kind::device);

    for (const ShaderVariable& variable : variables) {
        std::vector<ShaderVariable>& set = pipeline.sets.at(variable.set);
        const auto known = std::ranges::find(set, variable.binding, &ShaderVariable::binding);
        if (known == set.end()) {
            set.push_back(variable);
        } else if (known->name == variable.name) {
            known->stages |= variable.stages;
        } else {
            throw Error(
                text("{}: nothing can be bound to \"{}\", as \"{}\" has its place", shader, variable.name, known->name),
                Error::Kind::device);
        }
    }
}

void PipelineCache::lay_out(Pipeline& pipeline) {
    for (std::uint32_t set = 0; set < pipeline.sets.size(); ++set) {
        std::vector<VkDescriptorSetLayoutBinding> bindings;
        for (const ShaderVariable& variable : pipeline.sets[set])
            bindings.push_back({variable.binding, variable.type, 1, variable.stages});
        pipeline.set_layouts[set] = set == texture_set && context_->texture_layout
                                        ? context_->texture_layout
                                        : cleanup_.create(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                                          {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                           .bindingCount = static_cast<std::uint32_t>(bindings.size()),
                                                           .pBindings = bindings.data()});
    }
    const VkPushConstantRange constants{VK_SHADER_STAGE_ALL, 0, push_constant_bytes};
    pipeline.layout = cleanup_.create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                                      {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                       .setLayoutCount = static_cast<std::uint32_t>(pipeline.set_layouts.size()),
                                       .pSetLayouts = pipeline.set_layouts.data(),
                                       .pushConstantRangeCount = 1,
                                       .pPushConstantRanges = &constants});
}

const Pipeline* PipelineCache::try_get(const PipelineDesc& desc) {
    try {
        return has_failed_ ? nullptr : &get(desc);
    } catch (const Error& error) {
        source_.on_failure(error);
        has_failed_ = true;
        return nullptr;
    }
}

void PipelineCache::prepare(std::span<const PipelineDesc> pipelines) {
    std::vector<PipelineDesc> lacking;
    std::ranges::copy_if(pipelines, std::back_inserter(lacking),
                         [&](const PipelineDesc& desc) { return !pipelines_.contains(desc); });
    parallel_for(lacking.size(), [&](std::size_t i) { get(lacking[i]); });
    if (!lacking.empty()) context_->save_pipelines();
}

std::vector<PipelineDesc> PipelineCache::pipelines() const {
    return {std::from_range, std::views::keys(pipelines_)};
}

const Pipeline& PipelineCache::get(PipelineDesc desc) {
    desc.code.reset();  // which may be this
    std::unique_lock lock(mutex_);
    if (const auto known = pipelines_.find(desc); known != pipelines_.end()) return known->second;
    lock.unlock();

    Pipeline pipeline;
    Cleanup modules(context_);
    std::vector<VkPipelineShaderStageCreateInfo> stages;
    std::list<Specialisation> specialisations;
    std::set<std::string_view> constants;
    for (const std::string_view name : desc.shaders) {
        if (name.empty()) continue;
        const Module& source = module(name);
        const Specialisation& specialisation = specialisations.emplace_back(source.uses.constants, desc.constants);
        for (const ShaderConstant& constant : source.uses.constants) constants.insert(constant.name);
        const std::vector<std::uint32_t> words = adapt(source, desc, specialisation.values, pipeline);
        const ShaderInterface uses = reflect(words);
        pipeline.declared.insert_range(source.uses.declared);
        pipeline.declared.insert_range(uses.declared);
        add_variables(name, uses.variables, pipeline);
        const VkShaderModuleCreateInfo code{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                            std::span(words).size_bytes(), words.data()};
        stages.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                          .stage = uses.stage,
                          .module = modules.create(vkCreateShaderModule, vkDestroyShaderModule, code),
                          .pName = "main",
                          .pSpecializationInfo = &specialisation.info});
    }
    check_constants(desc, constants);
    lock.lock();
    lay_out(pipeline);
    lock.unlock();

    if (stages[0].stage == VK_SHADER_STAGE_COMPUTE_BIT) {
        pipeline.bind_point = VK_PIPELINE_BIND_POINT_COMPUTE;
        const VkComputePipelineCreateInfo create{
            .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stages[0], .layout = pipeline.layout};
        check(
            vkCreateComputePipelines(context_->device, context_->pipeline_cache, 1, &create, nullptr, &pipeline.handle),
            "compile a pipeline");
    } else if (stages[0].stage == VK_SHADER_STAGE_RAYGEN_BIT_KHR) {
        pipeline.bind_point = VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR;
        check(create_tracing(*context_, stages, pipeline), "compile a pipeline");
    } else {
        check(create_graphics(*context_, desc, stages, pipeline), "compile a pipeline");
    }
    lock.lock();
    cleanup_.add([device = context_->device, handle = pipeline.handle] { vkDestroyPipeline(device, handle, nullptr); });
    if (pipeline.bind_point == VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR) fill_shader_table(context_, pipeline);
    ++context_->pipelines_made;
    return pipelines_.try_emplace(desc, std::move(pipeline)).first->second;
}

}  // namespace lambent::gpu
