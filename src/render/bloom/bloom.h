#pragma once

#include "graph/frame_graph.h"
#include "lambent/settings.h"

namespace lambent {

// Returns the light spread far and wide, with a texel for each 4x4 pixels. Presentation mixes it in.
ImageId add_bloom(FrameGraph& graph, ImageId light, const BloomSettings& settings);

}  // namespace lambent
