#include "render/features/distortion/distortion.h"

#include "render/base/screen.h"
#include "render/features/distortion/records.h"

namespace lambent {

ImageId add_distortion(FrameGraph& graph, ImageId light, const View& view, const shader::Lens& lens,
                       const gpu::Rect& area) {
    View source = view;
    source.size = graph.desc_of(light).size;
    const shader::WarpParams params{lens, area.corner, 1.0f / source.pixel_sides(), source.pixel_of(Vec2(0.0f), 1.0f)};
    return add_screen_pass(
        graph, {"distort", {{"features/distortion/warp.frag"}}, {{"source", light}}, push_constants(params)}, area.size,
        graph.desc_of(light).format);
}

}  // namespace lambent
