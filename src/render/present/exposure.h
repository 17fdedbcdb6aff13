// Metering. It looks at meshes alone, because a dark or a bright background says nothing of how to expose them.
#pragma once

#include "graph/frame_graph.h"

namespace lambent {

// Returns a buffer of floats for the two functions below.
BufferId add_metering(FrameGraph& graph, ImageId light);

struct Meter {
    float median = 0.0f;  // of the luminances that are not zero
    float highlight = 0.0f;

    explicit Meter(std::span<const float> readings);

    // The stops to add so that the picture is well exposed.
    float correction() const;
    // Whether the picture, with that many stops added, is blown out or black.
    bool is_unusable(float stops) const;
};

}  // namespace lambent
