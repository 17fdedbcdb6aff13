#pragma once

#include "lambent/settings.h"
#include "render/base/post/post.h"

namespace lambent {

// Spreads the light of a whole picture far and wide. The region is the share of that picture which will show the glow.
Glow add_bloom(FrameGraph& graph, ImageId light, const Vec4& region, const BloomSettings& settings);

}  // namespace lambent
