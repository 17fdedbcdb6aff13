#pragma once

#include "render/base/view/lens.h"

namespace lambent {

// The light of a view from views_for(), as that part of the picture. The faces of a panorama are weighted to add up.
ImageId add_distortion(FrameGraph& graph, ImageId light, const View& view, const LensView& picture,
                       const gpu::Rect& area);

}  // namespace lambent
