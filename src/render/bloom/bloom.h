#pragma once

#include "graph/frame_graph.h"
#include "lambent/settings.h"

namespace lambent {

// Returns the light spread far and wide, at a lower resolution. Presentation mixes it in.
ImageId add_bloom(FrameGraph& graph, ImageId light, const BloomSettings& settings);

}  // namespace lambent
