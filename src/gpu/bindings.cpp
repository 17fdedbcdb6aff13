#include "gpu/bindings.h"

#include <algorithm>
#include <cstring>
#include <ranges>

#include "core/text.h"
#include "gpu/spirv/flattening.h"
#include "gpu/upload.h"

namespace lambent::gpu {
namespace {

// Whether it holds a resource, and one of the kind that a shader's variable is.
bool suits(const Binding::Resource& resource, const ShaderVariable& variable, bool is_table) {
    if (const auto* table = std::get_if<std::shared_ptr<TextureTable>>(&resource)) return is_table && *table;
    if (const auto* view = std::get_if<ImageView>(&resource)) return !is_table && variable.is_image() && view->image;
    const auto* range = std::get_if<BufferRange>(&resource);
    return !variable.is_image() && range && range->buffer;
}

void check_limits(const Binding::Resource& resource, const ShaderVariable& variable, const Capabilities& device) {
    const auto* range = std::get_if<BufferRange>(&resource);
    if (range && variable.kind != ShaderVariable::Kind::acceleration && range->size > device.max_bound_bytes)
        throw Error(text("the scene's {} take more than the device's limit of {} MB", variable.name,
                         device.max_bound_bytes >> 20),
                    Error::Kind::device);
    const auto* view = std::get_if<ImageView>(&resource);
    if (view && is_float32(view->image->desc.format) && view->sampler.magnify == Filter::linear &&
        view->layout != Layout::general && !device.float32_blending)
        throw Error("the device cannot filter 32-bit floats", Error::Kind::device);
}

// What with_flat_blocks asks for. A frame's uploads mostly lie in one block of the ring, and else are copied into one.
std::array<Binding, 2> merge_uploads(Device& device, const Pipeline& pipeline, std::span<const Binding> bindings) {
    std::map<std::uint32_t, BufferRange> ranges;
    for (const ShaderVariable& variable : pipeline.merged_uploads) {
        const auto found = std::ranges::find(bindings, variable.name, &Binding::name);
        if (found != bindings.end() && std::holds_alternative<Blank>(found->resource)) continue;
        const BufferRange* range = found == bindings.end() ? nullptr : std::get_if<BufferRange>(&found->resource);
        if (!range || !range->buffer || !range->buffer->mapped)
            throw Error(text("no upload is bound to the shader's \"{}\"", variable.name), Error::Kind::device);
        ranges[variable.binding] = *range;
    }

    const auto all = std::views::values(ranges);
    if (std::ranges::any_of(all, [&](const BufferRange& range) { return range.buffer != all.front().buffer; })) {
        const BufferRange room =
            device.scratch(std::ranges::fold_left(all | std::views::transform(&BufferRange::size), 0uz, std::plus()));
        for (std::uint64_t offset = room.offset; BufferRange& range : all) {
            std::memcpy(room.buffer->mapped + offset, range.buffer->mapped + range.offset, range.size);
            range = {room.buffer, std::exchange(offset, offset + range.size), range.size};
        }
    }
    const BufferRange places = device.scratch(spirv::most_uploads * sizeof(glm::uvec4));
    std::ranges::fill(places.mapped<glm::uvec4>(), glm::uvec4(0));
    if (ranges.empty()) return {{{"upload_words", places}, {"upload_places", places}}};

    const std::uint64_t start =
        std::ranges::min(all, {}, &BufferRange::offset).offset / Ring::alignment * Ring::alignment;
    std::uint64_t end = start + 4;
    for (const auto& [binding, range] : ranges) {
        places.mapped<glm::uvec4>()[binding] = {(range.offset - start) / 4, range.size / 4, 0, 0};
        end = std::max(end, range.offset + range.size);
    }
    return {{{"upload_words", BufferRange(all.front().buffer, start, end - start)}, {"upload_places", places}}};
}

}  // namespace

void Binder::create_blanks(Device& device, bool starts_as_zeros) {
    constexpr std::uint64_t bytes = 1024;  // more than any uniform block has
    for (Binding::Resource& blank : blank_buffers_) {
        const BufferRange zeros = device.create_buffer(bytes, starts_as_zeros ? Heap::device : Heap::stream);
        if (!starts_as_zeros) std::ranges::fill(zeros.mapped<std::uint8_t>(), 0);
        blank = zeros;
    }

    std::vector<ImageUpload> uploads;
    for (const Format format : {Format::rgba8, Format::rgba32u, Format::depth32}) {
        const ImageDesc desc{{1, 1}, format, 1, bit_of(Layout::sampled)};
        if (!starts_as_zeros)
            std::ranges::fill(uploads.emplace_back(stage_image(device, desc)).texels.mapped<std::uint8_t>(), 0);
        blank_images_[format] = ImageView{starts_as_zeros ? device.create_image(desc) : uploads.back().image,
                                          format == Format::depth32 ? Sampler{.compares = true} : nearest_sampler};
    }
    if (!uploads.empty()) upload_images(device, uploads);
}

const Binding::Resource& Binder::resource_for(const ShaderVariable& variable, std::span<const Binding> bindings) const {
    static const Binding::Resource nothing;
    const auto found = std::ranges::find(bindings, variable.name, &Binding::name);
    if (found == bindings.end()) return nothing;
    if (!std::holds_alternative<Blank>(found->resource)) return found->resource;
    return variable.kind == ShaderVariable::Kind::texture ? blank_images_.at(variable.blank_format)
                                                          : blank_buffers_[variable.may_be_written];
}

BoundSets Binder::bind(Device& device, const PipelineDesc& desc, const Pipeline& pipeline,
                       std::span<const Binding> bindings) const {
    for (const Binding& binding : bindings) {
        if (!binding.is_shared && !pipeline.declared.contains(binding.name))
            throw Error(text("{}: it has no variable \"{}\"", name_of(desc), binding.name), Error::Kind::device);
    }
    std::array<Binding, 2> merged;
    if (!pipeline.merged_uploads.empty()) merged = merge_uploads(device, pipeline, bindings);

    BoundSets bound;
    for (std::size_t set = 0; set < set_count; ++set) {
        const bool is_merged = set == spirv::upload_set && !pipeline.merged_uploads.empty();
        for (const ShaderVariable& variable : pipeline.sets[set]) {
            const Binding::Resource& resource = resource_for(variable, is_merged ? merged : bindings);
            if (!suits(resource, variable, set == texture_set && device.capabilities().texture_array))
                throw Error(text("nothing is bound to the shader's \"{}\"", variable.name), Error::Kind::device);
            check_limits(resource, variable, device.capabilities());
            bound[set].push_back(resource);
        }
    }
    return bound;
}

}  // namespace lambent::gpu
