#include "render/base/march/nearest_depths.h"

#include "core/math.h"
#include "render/base/march/records.h"

namespace lambent {

ImageId add_nearest_depths(FrameGraph& graph, std::string_view name, ImageId depth) {
    constexpr std::uint32_t coarsest = 1 << (shader::nearest_level_count - 1);
    const Size size = graph.desc_of(depth).size;
    const gpu::ImageDesc desc{{coarsest * divide_up(size.width, coarsest), coarsest * divide_up(size.height, coarsest)},
                              gpu::Format::r32f,
                              shader::nearest_level_count};
    const ImageId pyramid = graph.create_image("nearest depths", desc);
    for (std::uint32_t level = 0; level < desc.levels; ++level) {
        const Slot source =
            level ? Slot{"source", pyramid, Mode::read, gpu::nearest_sampler, level - 1} : Slot{"source", depth};
        graph.add_compute({.name = name,
                           .pipeline = {{"base/march/nearest.comp"}, {{"span", level ? 2u : 1u}}},
                           .slots = {source, {"target", pyramid, level ? Mode::modify : Mode::write, {}, level}},
                           .groups = divide_up(desc.size_of(level), 8).area()});
    }
    return pyramid;
}

}  // namespace lambent
