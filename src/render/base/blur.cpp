#include "render/base/blur.h"

#include "assets/images/mipmaps.h"
#include "core/math.h"
#include "render/base/records.h"

namespace lambent {

void add_blurred_copy(FrameGraph& graph, std::string_view name, std::span<const Paste> sources, ImageId target) {
    const gpu::ImageDesc desc = graph.desc_of(target);
    std::uint32_t row = 0;
    for (const auto& [source, gain, is_opaque] : sources) {
        const std::uint32_t rows = graph.desc_of(source).size.height;
        graph.add_compute(
            {.name = name,
             .pipeline = {{"base/paste.comp"}},
             .slots = {{"source", source}, {"target", target, row == 0 ? Mode::write : Mode::modify, {}, 0}},
             .params = push_constants(shader::PasteParams{row, rows, gain, is_opaque ? 1.0f : 0.0f}),
             .groups = divide_up(std::size_t{rows} * desc.size.width, 64uz)});
        row += rows;
    }
    for (std::uint32_t level = 1; level < desc.levels; ++level) {
        graph.add_compute(
            {.name = name,
             .pipeline = {{"base/blur.comp"}},
             .slots = {{"source", target, Mode::read, {}, level - 1}, {"target", target, Mode::modify, {}, level}},
             .groups = divide_up(desc.size_of(level).area(), 64uz)});
    }
}

ImageId add_blurred_copy(FrameGraph& graph, std::string_view name, std::span<const Paste> sources) {
    Size size;
    for (const Paste& paste : sources) {
        const Size own = graph.desc_of(paste.source).size;
        size = {std::max(size.width, own.width), size.height + own.height};
    }
    const ImageId target = graph.create_image(name, {size, gpu::Format::rgba16f, count_mipmaps(size)});
    add_blurred_copy(graph, name, sources, target);
    return target;
}

}  // namespace lambent
