// Lines along creases and silhouettes, found in the depth alone.
#pragma once

#include "render/base/view/view.h"

namespace lambent {

// Gives the lines, to be laid over the view.
ImageId add_edge_search(FrameGraph& graph, const View& view, ImageId depth, const EdgeSettings& settings);

}  // namespace lambent
