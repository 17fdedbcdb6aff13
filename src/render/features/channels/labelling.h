#pragma once

#include "render/base/view/lens.h"

namespace lambent {

// Gives described objects their masks, and projects their boxes and keypoints. The pixels at which an object is hidden
// are listed by its id, from 1.
Labels place_in_picture(std::vector<ObjectLabel> objects, std::span<const std::vector<glm::u16vec2>> hidden_pixels,
                        const Channels& channels, const Camera& camera, const LensView& view);

}  // namespace lambent
