#include "render/base/march/nearest_depths.h"

#include "core/math.h"
#include "render/base/march/records.h"

namespace lambent {

ImageId add_nearest_depths(FrameGraph& graph, std::string_view name, ImageId depth) {
    constexpr std::uint32_t coarsest = 1 << (shader::nearest_level_count - 1);
    const Size size = graph.desc_of(depth).size;
    const Size finest{coarsest * divide_up(size.width, coarsest), coarsest * divide_up(size.height, coarsest)};
    const ImageId pyramid =
        graph.create_image("nearest depths", {{finest.width, finest.height / 2 * 3}, gpu::Format::r32f});
    for (int level = 0; level < shader::nearest_level_count; ++level) {
        graph.add_compute({.name = name,
                           .pipeline = {{"base/march/nearest.comp"}},
                           .slots = {{"depth", depth}, {"pyramid", pyramid, level ? Mode::modify : Mode::write}},
                           .params = push_constants(shader::NearestParams{level}),
                           .groups = divide_up(Size{finest.width >> level, finest.height >> level}, 8).area()});
    }
    return pyramid;
}

}  // namespace lambent
