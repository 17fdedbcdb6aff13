#include "graph/frame_graph.h"

#include <algorithm>

#include "core/math.h"
#include "core/text.h"

namespace lambent {

using gpu::Access;
using gpu::Layout;

namespace {

// The use that a slot makes of its resource, if the graph tracks that.
std::optional<graph::Use> use_of(const Slot& slot, Access read, Access write, Layout read_layout, Layout write_layout) {
    const Access access = slot.mode == Mode::read ? read : slot.mode == Mode::write ? write : read | write;
    const bool discards = slot.mode == Mode::write;
    if (const auto* buffer = std::get_if<BufferId>(&slot.resource))
        return {{buffer->index, access, Layout::undefined, discards}};
    const auto* image = std::get_if<ImageId>(&slot.resource);
    if (!image) return std::nullopt;
    return {{image->index, access, slot.mode == Mode::read ? read_layout : write_layout, discards}};
}

}  // namespace

PassContext::PassContext(gpu::CommandList& list, const FrameGraph& graph, std::uint32_t pass)
    : device(graph.device), commands(list), graph_(graph), target_(graph.work_[pass].target) {
    for (const Slot& slot : graph.work_[pass].slots) {
        if (slot.name.empty()) continue;
        const auto resolve = [&]<class T>(const T& resource) -> gpu::Binding {
            if constexpr (std::is_same_v<T, ImageId>) {
                const auto use = std::ranges::find(graph.passes_[pass].uses, resource.index, &graph::Use::resource);
                return {slot.name, gpu::ImageView{(*this)[resource], slot.sampler, use->layout, slot.level}};
            } else if constexpr (std::is_same_v<T, BufferId>) {
                return {slot.name, (*this)[resource]};
            } else {
                return {slot.name, resource};
            }
        };
        bindings_.emplace_back(std::visit(resolve, slot.resource)).is_shared = slot.is_shared;
    }
}

void PassContext::bind(gpu::PipelineDesc pipeline, std::vector<gpu::Binding> more) const {
    for (const ImageId color : target_.colors) pipeline.colors.push_back(graph_.desc_of(color).format);
    if (target_.depth) pipeline.depth = graph_.desc_of(*target_.depth).format;
    if (!more.empty()) more.append_range(bindings_);
    commands.bind(pipeline, more.empty() ? bindings_ : more);
}

const std::shared_ptr<gpu::Image>& PassContext::operator[](ImageId id) const {
    return graph_.storage_[id.index].image;
}

gpu::BufferRange PassContext::operator[](BufferId id) const {
    const FrameGraph::Storage& storage = graph_.storage_[id.index];
    return {storage.buffer, 0, storage.bytes};
}

std::uint32_t FrameGraph::add_resource(std::string_view name, bool is_image, Storage storage) {
    resources_.push_back({std::string(name), is_image, storage.kept ? std::optional(*storage.kept) : std::nullopt});
    storage_.push_back(std::move(storage));
    return storage_.size() - 1;
}

ImageId FrameGraph::create_image(std::string_view name, const gpu::ImageDesc& desc) {
    return {add_resource(name, true, {.desc = desc})};
}

BufferId FrameGraph::create_buffer(std::string_view name, std::uint64_t bytes) {
    return {add_resource(name, false, {.bytes = std::max<std::uint64_t>(bytes, 4)})};
}

ImageId FrameGraph::import(std::string_view name, Kept<gpu::Image>& image) {
    return {add_resource(name, true, {.desc = image.resource->desc, .image = image.resource, .kept = &image.state})};
}

BufferId FrameGraph::import(std::string_view name, Kept<gpu::Buffer>& buffer) {
    return {
        add_resource(name, false, {.bytes = buffer.resource->size, .buffer = buffer.resource, .kept = &buffer.state})};
}

ImageId FrameGraph::import_target(std::string_view name, Kept<gpu::Image>& image, Size size, gpu::Format format) {
    const gpu::ImageDesc desc{size, format, 1,
                              gpu::bit_of(Layout::attachment) | gpu::bit_of(Layout::sampled) |
                                  gpu::bit_of(Layout::copy_source) | gpu::bit_of(Layout::copy_target) |
                                  when(device.capabilities().prefers_compute() && format != gpu::Format::depth32,
                                       gpu::bit_of(Layout::general))};
    if (!image.resource || image.resource->desc != desc) image = {device.create_image(desc)};
    return import(name, image);
}

gpu::BufferRange FrameGraph::upload(ByteSpan bytes) {
    gpu::BufferRange range = device.scratch(bytes.size());
    std::ranges::copy(bytes, range.mapped<std::uint8_t>().begin());
    return range;
}

void FrameGraph::add_pass(std::string_view name, gpu::Queue wish, Slots slots, Record record) {
    for (auto slot = slots.begin(); slot != slots.end(); ++slot) {
        if (!slot->name.empty() && std::ranges::contains(slots.begin(), slot, slot->name, &Slot::name))
            throw Error(text("the pass \"{}\" gives \"{}\" twice", name, slot->name), Error::Kind::device);
    }
    passes_.push_back({std::string(name), wish});
    work_.push_back({std::move(slots), std::move(record)});
}

void FrameGraph::use(graph::Use use) {
    std::vector<graph::Use>& uses = passes_.back().uses;
    const auto earlier = std::ranges::find(uses, use.resource, &graph::Use::resource);
    if (earlier == uses.end()) return uses.push_back(use);
    *earlier = {use.resource, earlier->access | use.access,
                earlier->layout == use.layout ? use.layout : Layout::general, earlier->discards && use.discards};
}

void FrameGraph::add_compute(ComputePass pass) {
    constexpr std::size_t row = 32768;  // a device need not take more than 65535 groups along an axis
    const glm::uvec3 groups(std::min(pass.groups, row), divide_up(pass.groups, row), 1);
    add_compute(pass.name, pass.wish, std::move(pass.slots),
                [pipeline = pass.pipeline, params = std::move(pass.params), groups,
                 size = pass.size](const PassContext& context) {
                    context.bind(pipeline);
                    context.commands.push_constants(params);
                    size ? context.commands.dispatch(context[*size]) : context.commands.dispatch(groups);
                });
    passes_.back().ends_submit = pass.ends_submit;
    if (pass.size) use({pass.size->index, Access::indirect_read});
}

void FrameGraph::add_compute(std::string_view name, gpu::Queue wish, Slots slots, Record record) {
    add_pass(name, wish, std::move(slots), std::move(record));
    for (const Slot& slot : work_.back().slots) {
        if (const auto used =
                use_of(slot, Access::compute_read, Access::compute_write, Layout::sampled, Layout::general))
            use(*used);
    }
}

void FrameGraph::add_raster(std::string_view name, const RenderTarget& target, Slots slots, Record draw) {
    const std::optional<ImageId> image = target.colors.empty() ? target.depth : target.colors[0];
    const Size size = image ? desc_of(*image).size : Size{};
    const gpu::Rect viewport = target.area.value_or(gpu::Rect{.size = size});
    const gpu::Rect area = target.scissor.value_or(viewport);
    add_pass(name, gpu::Queue::graphics, std::move(slots),
             [target, viewport, area, draw = std::move(draw)](const PassContext& context) {
                 std::vector<gpu::Attachment> colors;
                 colors.reserve(target.colors.size());
                 for (const ImageId color : target.colors) colors.push_back({context[color], target.clears_colors});
                 context.commands.begin_rendering(
                     colors, {target.depth ? context[*target.depth] : nullptr, target.clears_depth}, viewport, area);
                 draw(context);
                 context.commands.end_rendering();
             });
    work_.back().target = target;
    // What lies outside a scissor that is cleared is never read.
    const bool whole = viewport.size == size;
    for (const ImageId color : target.colors)
        use({color.index, Access::color_write, Layout::attachment, whole && target.clears_colors});
    if (target.depth) use({target.depth->index, Access::depth_write, Layout::attachment, whole && target.clears_depth});
    for (const Slot& slot : work_.back().slots) {
        const Access shaders = Access::vertex_read | Access::fragment_read;
        const Access read = std::holds_alternative<BufferId>(slot.resource)
                                ? shaders | Access::indirect_read | Access::index_read
                                : shaders;
        if (const auto used = use_of(slot, read, Access::fragment_write, Layout::sampled, Layout::general)) use(*used);
    }
}

void FrameGraph::add_copy(std::string_view name, gpu::Queue wish, Slots slots, Record copy) {
    add_pass(name, wish, std::move(slots), std::move(copy));
    for (const Slot& slot : work_.back().slots) {
        if (const auto used =
                use_of(slot, Access::copy_read, Access::copy_write, Layout::copy_source, Layout::copy_target))
            use(*used);
    }
}

void FrameGraph::add_clear(RenderTarget target) {
    target.clears_colors = true;
    target.clears_depth = target.depth.has_value();
    add_raster("clear", target, {}, [](const PassContext&) {});
}

void FrameGraph::add_clear(BufferId buffer, gpu::Queue wish) {
    add_copy("clear", wish, {{"", buffer, Mode::write}},
             [buffer](const PassContext& pass) { pass.commands.clear(pass[buffer]); });
}

BufferId FrameGraph::add_zeroed_buffer(std::string_view name, std::uint64_t bytes, gpu::Queue wish) {
    const BufferId buffer = create_buffer(name, bytes);
    add_clear(buffer, wish);
    return buffer;
}

void FrameGraph::add_host_read(BufferId buffer) {
    add_pass("read back", gpu::Queue::graphics, {}, [](const PassContext&) {});
    passes_.back().has_side_effects = true;
    use({buffer.index, Access::host_read});
}

void FrameGraph::add_hand_over(ImageId image) {
    add_pass("hand over", gpu::Queue::graphics, {}, [](const PassContext&) {});
    passes_.back().has_side_effects = true;
    use({image.index, Access::fragment_read, Layout::sampled});
}

void FrameGraph::add_present(ImageId picture, std::shared_ptr<gpu::Swapchain> swapchain) {
    add_copy("show", gpu::Queue::graphics, {{"picture", picture}},
             [picture, target = std::move(swapchain)](const PassContext& pass) {
                 pass.commands.present(pass[picture], target);
             });
    passes_.back().has_side_effects = true;
}

}  // namespace lambent
