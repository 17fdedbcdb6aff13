// Screen-space reflections.
#pragma once

#include "render/base/view/view.h"

namespace lambent {

struct SsrInputs {
    ImageId color;
    ImageId depth;
    std::optional<ImageId> specular_lobes;
    Bounds scene;
    bool shows_only_reflections = false;
};

// Returns the colour, with what the picture shows in place of the sky's and the probes' reflections.
ImageId add_ssr(FrameGraph& graph, const View& view, const SsrInputs& in, const ReflectionSettings& settings);

}  // namespace lambent
