#include "render/features/edges/edges.h"

#include "render/base/screen.h"
#include "render/features/edges/records.h"

namespace lambent {

ImageId add_edge_search(FrameGraph& graph, const View& view, ImageId depth, const EdgeSettings& settings) {
    const Slot camera = slot_of(graph, view);
    const ImageId planes =
        add_screen_pass(graph, {"edges", {{"features/edges/planes.frag"}}, {camera, {"depth", depth}}}, view.size,
                        gpu::Format::rgba32f);
    const shader::EdgeParams params{settings.color, settings.width, std::cos(glm::radians(settings.angle))};
    return add_screen_pass(
        graph, {"edges", {{"features/edges/lines.frag"}}, {camera, {"planes", planes}}, push_constants(params)},
        view.size, gpu::Format::rgba16f);
}

}  // namespace lambent
