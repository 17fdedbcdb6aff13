// A command list's passes.
#include "gpu/webgpu/commands.h"

#include <ranges>

#include "core/math.h"
#include "core/text.h"
#include "gpu/spirv/lowering.h"

namespace lambent::gpu::webgpu {

WebCommands::WebCommands(Equipment& equipment)
    : equipment_(equipment),
      context_(equipment.context),
      encoder_(checked(WGPU(DeviceCreateCommandEncoder)(context_->device(), nullptr), "begin a command buffer")) {}

void WebCommands::begin_rendering(std::span<const Attachment> colors, const Attachment& depth, const Rect& viewport,
                                  const Rect& area) {
    Attachment unused;
    if (colors.empty() && !depth.image) {
        unused.image =
            equipment_.fills.unused_target({area.corner.x + area.size.width, area.corner.y + area.size.height});
        colors = {&unused, 1};
    }
    const Size size = (depth.image ? depth : colors[0]).image->desc.size;
    const bool is_whole = area.size == size;
    const auto loading = [&](const Attachment& each) {
        return each.clears && is_whole ? WGPULoadOp_Clear : WGPULoadOp_Load;
    };
    std::vector<WGPURenderPassColorAttachment> targets;
    for (const Attachment& color : colors) {
        targets.push_back({.view = use(color.image).view(0),
                           .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                           .loadOp = loading(color),
                           .storeOp = WGPUStoreOp_Store});
    }
    const WGPURenderPassDepthStencilAttachment depths{depth.image ? use(depth.image).view(0) : nullptr, loading(depth),
                                                      WGPUStoreOp_Store};
    const WGPURenderPassDescriptor desc{.colorAttachmentCount = targets.size(),
                                        .colorAttachments = targets.data(),
                                        .depthStencilAttachment = depth.image ? &depths : nullptr};
    pass_.reset(WGPU(CommandEncoderBeginRenderPass)(encoder_.get(), &desc));
    WGPU(RenderPassEncoderSetScissorRect)(pass_.get(), area.corner.x, area.corner.y, area.size.width, area.size.height);
    if (!is_whole && ((depth.image && depth.clears) || std::ranges::any_of(colors, &Attachment::clears)))
        equipment_.fills.clear(pass_.get(), colors, depth);
    const Vec4 box(viewport.corner, viewport.size.width, viewport.size.height);
    WGPU(RenderPassEncoderSetViewport)(pass_.get(), box.x, box.y, box.z, box.w, 0.0f, 1.0f);
    state_ = {};
}

void WebCommands::end_rendering() {
    WGPU(RenderPassEncoderEnd)(pass_.get());
    pass_.reset();
}

void WebCommands::present(const std::shared_ptr<Image>& source, const std::shared_ptr<Swapchain>& target) {
    auto swapchain = std::static_pointer_cast<WebSwapchain>(target);
    const WGPURenderPassColorAttachment window{.view = swapchain->acquire(),
                                               .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                               .loadOp = WGPULoadOp_Clear,
                                               .storeOp = WGPUStoreOp_Store};
    if (!window.view) return;
    const WGPURenderPassDescriptor desc{.colorAttachmentCount = 1, .colorAttachments = &window};
    pass_.reset(WGPU(CommandEncoderBeginRenderPass)(encoder_.get(), &desc));
    equipment_.fills.stretch(pass_.get(), use(source), swapchain->format());
    end_rendering();
    shown_ = std::move(swapchain);
}

void WebCommands::bind(const PipelineDesc& desc, std::span<const Binding> bindings) {
    pipeline_ = &static_cast<WebPipeline&>(equipment_.pipelines.find(desc));
    if (desc.code) held_.push_back(desc.code);
    std::vector<Binding> all(std::from_range, bindings);
    all.push_back({spirv::pushed_block, pushed_.buffer ? Binding::Resource(pushed_) : Blank(), true});
    all.push_back({spirv::draw_index_block, Blank(), true});
    bound_ = equipment_.binder.bind(equipment_.device, desc, *pipeline_, all);
    variant_ = &pipeline_->variant_for(bound_);
    groups_ = {};
}

void WebCommands::push_constants(ByteSpan bytes) {
    if (bytes.empty()) return;
    pushed_ = equipment_.device.scratch(push_constant_bytes);
    std::ranges::copy(bytes, pushed_.mapped<std::uint8_t>().begin());
    rebind(spirv::pushed_block, pushed_);
}

bool WebCommands::has_block(std::string_view name) const {
    return std::ranges::contains(pipeline_->sets[texture_set], name, &ShaderVariable::name);
}

void WebCommands::rebind(std::string_view block, const BufferRange& range) {
    for (auto&& [variable, resource] : std::views::zip(pipeline_->sets[texture_set], bound_[texture_set])) {
        if (variable.name == block) resource = range;
    }
    groups_[texture_set] = nullptr;
}

WGPUBindGroup WebCommands::group_of(std::size_t set) {
    if (groups_[set]) return groups_[set];
    std::vector<WGPUBindGroupEntry> entries;
    for (const auto& [variable, resource] : std::views::zip(pipeline_->sets[set], bound_[set])) {
        if (const auto* range = std::get_if<BufferRange>(&resource)) {
            // A uniform block is made of whole vectors.
            const std::uint64_t unit = variable.kind == ShaderVariable::Kind::uniforms ? 16 : 4;
            const std::uint64_t bytes = divide_up(std::max(range->size, unit), unit) * unit;
            entries.push_back(
                {nullptr, variable.binding, use({range->buffer, range->offset, bytes}), range->offset, bytes});
            continue;
        }
        const auto& [image, sampler, layout, level] = std::get<ImageView>(resource);
        entries.push_back({.binding = variable.binding, .textureView = use(image).view(level)});
        if (variable.kind != ShaderVariable::Kind::texture) continue;
        Sampler allowed = sampler;
        if (!sampler.compares && !can_filter(image->desc.format, context_->adapter.capabilities))
            allowed = {Filter::nearest, Filter::nearest, MipFilter::nearest, sampler.wrap_u, sampler.wrap_v};
        entries.push_back({.binding = variable.binding + spirv::sampler_offset, .sampler = context_->sampler(allowed)});
    }
    const WGPUBindGroupDescriptor desc{
        .layout = variant_->set_layouts[set].get(), .entryCount = entries.size(), .entries = entries.data()};
    Owned<WGPUBindGroup> group =
        checked(WGPU(DeviceCreateBindGroup)(context_->device(), &desc), "bind a shader's resources");
    groups_[set] = group.get();
    held_.push_back(std::move(group));
    return groups_[set];
}

void WebCommands::compute(const std::function<void(WGPUComputePassEncoder)>& dispatch) {
    // OpenGL has no views. To sample one level wgpu hides the others, and what is written to those is then lost. So a
    // level is written by way of an image of its own.
    std::vector<std::pair<std::shared_ptr<Image>, WGPUTexelCopyTextureInfo>> stand_ins;
    for (auto&& [variable, resource] : std::views::zip(std::views::join(pipeline_->sets), std::views::join(bound_))) {
        auto* view = std::get_if<ImageView>(&resource);
        if (!context_->adapter.is_opengl || !view || !variable.may_be_written || view->image->desc.levels == 1)
            continue;
        WebImage& image = use(view->image);
        const std::uint32_t level = view->level.value_or(0);
        *view = {stand_ins.emplace_back(image.stand_in(level), image.level(level)).first};
    }

    const Owned<WGPUComputePassEncoder> pass(WGPU(CommandEncoderBeginComputePass)(encoder_.get(), nullptr));
    WGPU(ComputePassEncoderSetPipeline)(pass.get(), variant_->compute.get());
    for (std::uint32_t set = 0; set < set_count; ++set)
        WGPU(ComputePassEncoderSetBindGroup)(pass.get(), set, group_of(set), 0, nullptr);
    dispatch(pass.get());
    WGPU(ComputePassEncoderEnd)(pass.get());

    for (const auto& [written, level] : stand_ins) {
        const WGPUTexelCopyTextureInfo source = use(written).level(0);
        const WGPUExtent3D extent{written->desc.size.width, written->desc.size.height, 1};
        WGPU(CommandEncoderCopyTextureToTexture)(encoder_.get(), &source, &level, &extent);
    }
}

void WebCommands::dispatch(glm::uvec3 groups) {
    compute([&](auto pass) { WGPU(ComputePassEncoderDispatchWorkgroups)(pass, groups.x, groups.y, groups.z); });
}

void WebCommands::dispatch(const BufferRange& size) {
    compute([&](auto pass) { WGPU(ComputePassEncoderDispatchWorkgroupsIndirect)(pass, use(size), size.offset); });
}

void WebCommands::set_indices(const BufferRange& indices) {
    // OpenGL's indirect draws count from the start of the buffer, whatever is bound. The device's own indices lie
    // there.
    const bool is_copied = indices.offset > 0 && context_->adapter.is_opengl;
    WGPUBuffer buffer = is_copied ? staging(indices, WGPUBufferUsage_Index) : use(indices);
    WGPU(RenderPassEncoderSetIndexBuffer)(pass_.get(), buffer, WGPUIndexFormat_Uint32, is_copied ? 0 : indices.offset,
                                          indices.size);
}

void WebCommands::select_draw(std::uint32_t index) {
    const std::uint32_t offset = index * Ring::alignment;
    WGPU(RenderPassEncoderSetBindGroup)(pass_.get(), texture_set, group_of(texture_set),
                                        has_block(spirv::draw_index_block), &offset);
}

// wgpu drops what repeats the present state.
void WebCommands::prepare_draws() {
    WGPU(RenderPassEncoderSetPipeline)(pass_.get(), pipeline_->drawing(*variant_, state_));
    for (std::uint32_t set = 0; set < set_count; ++set) {
        if (set != texture_set) WGPU(RenderPassEncoderSetBindGroup)(pass_.get(), set, group_of(set), 0, nullptr);
    }
    select_draw(0);
}

void WebCommands::draw(std::uint32_t vertices, std::uint32_t first) {
    prepare_draws();
    WGPU(RenderPassEncoderDraw)(pass_.get(), vertices, 1, first, 0);
}

void WebCommands::draw_indexed(const IndirectCommands& commands) {
    const bool counts = has_block(spirv::draw_index_block);
    if (counts) {
        const BufferRange indices = equipment_.device.scratch(commands.count * Ring::alignment);
        for (std::uint32_t i = 0; i < commands.count; ++i) indices.mapped<std::uint32_t>()[i * Ring::alignment / 4] = i;
        use(indices);
        rebind(spirv::draw_index_block, {indices.buffer, indices.offset, 4});
    }
    prepare_draws();
    WGPUBuffer buffer = use(commands.first);
    for (std::uint32_t i = 0; i < commands.count; ++i) {
        if (counts) select_draw(i);
        WGPU(RenderPassEncoderDrawIndexedIndirect)(pass_.get(), buffer,
                                                   commands.first.offset + std::uint64_t{i} * commands.stride);
    }
}

}  // namespace lambent::gpu::webgpu
