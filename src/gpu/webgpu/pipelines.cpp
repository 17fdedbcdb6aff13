#include "gpu/webgpu/pipelines.h"

#include <ranges>

#include "core/math.h"
#include "core/text.h"
#include "gpu/spirv/exact_depth.h"
#include "gpu/spirv/lowering.h"

namespace lambent::gpu::webgpu {
namespace {

using Kind = ShaderVariable::Kind;

// For a pass that has no fragment shader: see spirv/exact_depth.h.
constexpr std::string_view exact_depth_shader = R"(
@fragment fn main(@builtin(position) place: vec4f, @location({}) clip_z: f32) -> @builtin(frag_depth) f32 {{
    return clip_z * place.w;
}})";

// A texture has a second, for its sampler.
void add_entries(std::vector<WGPUBindGroupLayoutEntry>& entries, const ShaderVariable& variable,
                 std::optional<Format> bound) {
    WGPUBindGroupLayoutEntry entry{.binding = variable.binding};
    for (const auto& [stage, flag] : {std::pair{Stage::vertex, WGPUShaderStage_Vertex},
                                      {Stage::fragment, WGPUShaderStage_Fragment},
                                      {Stage::compute, WGPUShaderStage_Compute}})
        entry.visibility |= when(variable.stages & bit_of(stage), flag);

    if (variable.kind == Kind::texture) {
        const bool compares = variable.blank_format == Format::depth32;
        const bool is_whole = holds_integers(variable.blank_format);
        const bool filters = !is_whole && !bound;
        entries.push_back({.binding = variable.binding + spirv::sampler_offset,
                           .visibility = entry.visibility,
                           .sampler = {.type = compares  ? WGPUSamplerBindingType_Comparison
                                               : filters ? WGPUSamplerBindingType_Filtering
                                                         : WGPUSamplerBindingType_NonFiltering}});
        entry.texture = {.sampleType = compares   ? WGPUTextureSampleType_Depth
                                       : is_whole ? WGPUTextureSampleType_Uint
                                       : filters  ? WGPUTextureSampleType_Float
                                                  : WGPUTextureSampleType_UnfilterableFloat,
                         .viewDimension = WGPUTextureViewDimension_2D};
    } else if (bound) {
        entry.storageTexture = {.access = !variable.may_be_read     ? WGPUStorageTextureAccess_WriteOnly
                                          : variable.may_be_written ? WGPUStorageTextureAccess_ReadWrite
                                                                    : WGPUStorageTextureAccess_ReadOnly,
                                .format = to_wgpu(*bound),
                                .viewDimension = WGPUTextureViewDimension_2D};
    } else {
        entry.buffer.type = variable.kind == Kind::uniforms ? WGPUBufferBindingType_Uniform
                            : variable.may_be_written       ? WGPUBufferBindingType_Storage
                                                            : WGPUBufferBindingType_ReadOnlyStorage;
        entry.buffer.hasDynamicOffset = variable.name == spirv::draw_index_block;
    }
    entries.push_back(entry);
}

WGPUBlendState blend_state(Blend blend) {
    const auto kept = [](bool is_covered) {
        return is_covered ? WGPUBlendFactor_OneMinusSrcAlpha : WGPUBlendFactor_One;
    };
    return {{blend == Blend::max ? WGPUBlendOperation_Max : WGPUBlendOperation_Add, WGPUBlendFactor_One,
             blend == Blend::screen ? WGPUBlendFactor_OneMinusSrc : kept(blend == Blend::over)},
            {WGPUBlendOperation_Add, WGPUBlendFactor_One, kept(blend != Blend::add)}};
}

}  // namespace

bool can_filter(Format format, const Capabilities& device) {
    return format != Format::depth32 && !holds_integers(format) &&
           (device.float32_blending || !is_float32(stored_as(format)));
}

WebPipeline::WebPipeline(std::shared_ptr<Context> context, PipelineDesc desc, std::vector<StageCode> stages,
                         PipelineVariables variables)
    : Pipeline(std::move(variables)), context_(std::move(context)), desc_(std::move(desc)), stages_(std::move(stages)) {
    for (StageCode& code : stages_) code.words = spirv::lowered(code.words, code.constants);
}

Owned<WGPUShaderModule> WebPipeline::compile(const StageCode& code, const Formats& formats) const {
    const std::vector<std::uint32_t> words = spirv::with_image_formats(code.words, formats);
    const WGPUShaderSourceSPIRV source{
        {nullptr, WGPUSType_ShaderSourceSPIRV}, static_cast<std::uint32_t>(words.size()), words.data()};
    const WGPUShaderModuleDescriptor create{&source.chain, to_wgpu(code.name)};
    return checked(WGPU(DeviceCreateShaderModule)(context_->device(), &create), text("translate {}", code.name));
}

void WebPipeline::try_shaders() const {
    Formats formats;
    for (const ShaderVariable& variable : std::views::join(sets)) {
        if (variable.kind == Kind::storage_image) formats[variable.name] = variable.blank_format;
    }
    for (const StageCode& code : stages_) compile(code, formats);
}

WebPipeline::Variant WebPipeline::create_variant(const Formats& formats) const {
    WGPUDevice device = context_->device();
    const std::string action = text("compile {}", name_of(desc_));
    Variant variant;
    std::array<WGPUBindGroupLayout, set_count> layouts{};
    Formats of_storage;
    for (std::size_t set = 0; set < set_count; ++set) {
        std::vector<WGPUBindGroupLayoutEntry> entries;
        for (const ShaderVariable& variable : sets[set]) {
            const auto format = formats.find(variable.name);
            add_entries(entries, variable, format == formats.end() ? std::nullopt : std::optional(format->second));
            if (variable.kind == Kind::storage_image) of_storage.insert(*format);
        }
        const WGPUBindGroupLayoutDescriptor create{.entryCount = entries.size(), .entries = entries.data()};
        variant.set_layouts[set] = checked(WGPU(DeviceCreateBindGroupLayout)(device, &create), action);
        layouts[set] = variant.set_layouts[set].get();
    }
    const WGPUPipelineLayoutDescriptor layout{.bindGroupLayoutCount = layouts.size(),
                                              .bindGroupLayouts = layouts.data()};
    variant.layout = checked(WGPU(DeviceCreatePipelineLayout)(device, &layout), action);
    for (const StageCode& code : stages_) variant.modules.push_back(compile(code, of_storage));
    if (context_->adapter.is_opengl && stages_.back().stage == Stage::vertex)
        variant.modules.push_back(compile_wgsl(device, text(exact_depth_shader, spirv::clip_z_location)));
    if (stages_[0].stage != Stage::compute) return variant;

    const WGPUComputePipelineDescriptor create{.label = to_wgpu(name_of(desc_)),
                                               .layout = variant.layout.get(),
                                               .compute = {nullptr, variant.modules[0].get(), to_wgpu("main")}};
    variant.compute = checked(WGPU(DeviceCreateComputePipeline)(device, &create), action);
    return variant;
}

WebPipeline::Variant& WebPipeline::variant_for(const BoundSets& bound) {
    Formats formats;
    for (const auto& [variable, resource] : std::views::zip(std::views::join(sets), std::views::join(bound))) {
        if (!variable.is_image()) continue;
        const Format format = std::get<ImageView>(resource).image->desc.format;
        if (variable.kind == Kind::storage_image) {
            formats[variable.name] = stored_as(format);
        } else if (!can_filter(format, context_->adapter.capabilities)) {
            formats[variable.name] = Format::depth32;
        }
    }
    const auto known = variants_.find(formats);
    return known != variants_.end() ? known->second : variants_.emplace(formats, create_variant(formats)).first->second;
}

WGPURenderPipeline WebPipeline::drawing(Variant& variant, const RasterState& state) const {
    Owned<WGPURenderPipeline>& made = variant.draws[state];
    if (made) return made.get();
    const WGPUBlendState blend = blend_state(desc_.blend);
    std::vector<WGPUColorTargetState> targets;
    targets.reserve(desc_.colors.size());
    for (const Format format : desc_.colors)
        targets.push_back(
            {nullptr, to_wgpu(format), desc_.blend == Blend::none ? nullptr : &blend, WGPUColorWriteMask_All});
    if (targets.empty() && !desc_.depth) targets.push_back({nullptr, to_wgpu(unused_target_format)});
    const WGPUFragmentState fragment{.module = variant.modules.back().get(),
                                     .entryPoint = to_wgpu("main"),
                                     .targetCount = targets.size(),
                                     .targets = targets.data()};
    const WGPUDepthStencilState depth{
        .format = WGPUTextureFormat_Depth32Float,
        .depthWriteEnabled = state.depth == DepthTest::write ? WGPUOptionalBool_True : WGPUOptionalBool_False,
        .depthCompare = state.depth == DepthTest::off ? WGPUCompareFunction_Always : WGPUCompareFunction_GreaterEqual,
        .stencilFront = no_stencil,
        .stencilBack = no_stencil};
    const WGPURenderPipelineDescriptor create{
        .label = to_wgpu(name_of(desc_)),
        .layout = variant.layout.get(),
        .vertex = {.module = variant.modules[0].get(), .entryPoint = to_wgpu("main")},
        .primitive = {.topology = desc_.primitive == Primitive::triangles ? WGPUPrimitiveTopology_TriangleList
                                  : desc_.primitive == Primitive::lines   ? WGPUPrimitiveTopology_LineList
                                                                          : WGPUPrimitiveTopology_PointList,
                      .frontFace = state.mirrored ? WGPUFrontFace_CW : WGPUFrontFace_CCW,
                      .cullMode = state.culls_back_faces ? WGPUCullMode_Back : WGPUCullMode_None,
                      .unclippedDepth = desc_.clamps_depth},
        .depthStencil = desc_.depth ? &depth : nullptr,
        .multisample = {nullptr, 1, ~0u},
        .fragment = variant.modules.size() > 1 ? &fragment : nullptr};
    made = checked(WGPU(DeviceCreateRenderPipeline)(context_->device(), &create), text("compile {}", name_of(desc_)));
    return made.get();
}

void WebPipelines::adapt(const PipelineDesc& desc, StageCode& code, PipelineVariables& variables) const {
    code.words = spirv::with_push_constants_bound(code.words, texture_set);
    code.words = spirv::with_draw_index_bound(code.words, texture_set);
    flatten(code, variables);
    if (context_->adapter.is_opengl && code.stage != Stage::compute)
        code.words = spirv::with_exact_depth(code.words, desc.depth.has_value());
}

std::unique_ptr<Pipeline> WebPipelines::create(const PipelineDesc& desc, std::vector<StageCode> stages,
                                               PipelineVariables variables) const {
    auto pipeline = std::make_unique<WebPipeline>(context_, desc, std::move(stages), std::move(variables));
    if (has_own_source()) pipeline->try_shaders();  // while the built-in ones can still stand in
    ++context_->pipelines_made;
    return pipeline;
}

}  // namespace lambent::gpu::webgpu
