#pragma once

#include "graph/frame_graph.h"

namespace lambent {

// What is known of a view's opaque surfaces before they are lit.
struct GBuffer {
    ImageId depth;
    std::optional<ImageId> thin;  // the thin G-buffer: normals and motion, if a pass needs them
    bool has_motion = false;      // else only the camera has moved

    std::optional<ImageId> motion() const { return has_motion ? thin : std::nullopt; }
};

}  // namespace lambent
