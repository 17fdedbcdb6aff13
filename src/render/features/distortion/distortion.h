#pragma once

#include "render/base/view/lens.h"

namespace lambent {

// The light of a view from view_for(), as that part of the picture.
ImageId add_distortion(FrameGraph& graph, ImageId light, const View& view, const shader::Lens& lens,
                       const gpu::Rect& area);

}  // namespace lambent
