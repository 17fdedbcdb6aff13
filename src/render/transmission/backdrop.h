#pragma once

#include "graph/frame_graph.h"

namespace lambent {

// A copy of what has been drawn so far, with ever blurrier levels, for transmissive surfaces to look through.
Slot add_backdrop(FrameGraph& graph, ImageId color);

}  // namespace lambent
