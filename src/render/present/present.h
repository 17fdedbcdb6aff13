// From a view's light to the picture.
#pragma once

#include "graph/frame_graph.h"

namespace lambent {

// Adds a sample times the weight to a sum of them, in full floats.
void add_to_sum(FrameGraph& graph, ImageId sample, float weight, ImageId sum, bool is_first);
// The light times the weight, in full floats.
ImageId add_widening(FrameGraph& graph, ImageId light, float weight);

// The light that bloom spreads: a whole picture, of which the presented one may be a region.
struct Glare {
    ImageId light;
    Vec4 region{0.0f, 0.0f, 1.0f, 1.0f};
};

// Adds bloom, scales to the size, lays the background under, and for a display tone-maps and encodes. The
// overlay goes over it just before the encoding.
ImageId add_presentation(FrameGraph& graph, ImageId light, const Glare& glare, std::optional<ImageId> overlay,
                         const Settings& settings, Size size, Output output);

}  // namespace lambent
