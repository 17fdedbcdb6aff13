#include "render/transmission/backdrop.h"

#include "assets/images/mipmaps.h"
#include "core/math.h"

namespace lambent {

Slot add_backdrop(FrameGraph& graph, ImageId color) {
    const Size size = graph.desc_of(color).size;
    const gpu::ImageDesc desc{size, gpu::Format::rgba16f, count_mipmaps(size)};
    const ImageId backdrop = graph.create_image("backdrop", desc);
    for (std::uint32_t level = 0; level < desc.levels; ++level) {
        graph.add_compute(
            {.name = "backdrop",
             .pipeline = {{"transmission/blur.comp"}},
             .slots = {level == 0 ? Slot{"source", color} : Slot{"source", backdrop, Mode::read, {}, level - 1},
                       {"target", backdrop, level == 0 ? Mode::write : Mode::modify, {}, level}},
             .groups = divide_up(desc.size_of(level).area(), 64uz)});
    }
    return {"backdrop", backdrop, Mode::read, {.mipmaps = MipFilter::linear}};
}

}  // namespace lambent
