// Images of half floats with ever blurrier levels, which later passes look into.
#pragma once

#include "graph/frame_graph.h"

namespace lambent {

inline constexpr gpu::Sampler blurred_copy_sampler{.mipmaps = MipFilter::linear};

struct Paste {
    ImageId source;
    float gain = 1.0f;
    bool is_opaque = false;
};

// Stacks the sources in the target from the top, and makes its other levels. They must be as high as it between them.
void add_blurred_copy(FrameGraph& graph, std::string_view name, std::span<const Paste> sources, ImageId target);
// The same into a new image.
ImageId add_blurred_copy(FrameGraph& graph, std::string_view name, std::span<const Paste> sources);

}  // namespace lambent
