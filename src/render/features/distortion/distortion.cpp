#include "render/features/distortion/distortion.h"

#include "render/base/screen.h"
#include "render/features/distortion/records.h"

namespace lambent {

ImageId add_distortion(FrameGraph& graph, ImageId light, const View& view, const LensView& picture,
                       const gpu::Rect& area) {
    View source = view;
    source.size = graph.desc_of(light).size;
    const Mat3 flip(1, 0, 0, 0, -1, 0, 0, 0, -1);
    const shader::WarpParams params{picture.lens, flip * transpose(view.axes) * picture.view.axes * flip, area.corner,
                                    1.0f / source.pixel_sides(), source.pixel_of(Vec2(0.0f), 1.0f)};
    return add_screen_pass(
        graph,
        {"distort", {{"features/distortion/warp.frag"}}, {{"source", light}, {"params", graph.upload_value(params)}}},
        area.size, graph.desc_of(light).format);
}

}  // namespace lambent
