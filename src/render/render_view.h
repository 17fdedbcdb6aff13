#pragma once

#include "render/shadows/sun_shadows.h"
#include "render/sky/sky.h"

namespace lambent {

// What a view keeps from one frame for the next.
struct ViewHistory {
    OcclusionHistory occlusion;
    ShadowHistory shadows;
};

// Returns the view's light: linear, exposed and premultiplied. Its alpha is what meshes cover.
ImageId render_view(const FrameContext& frame, const View& view, const Sky* sky, ViewHistory& history);

}  // namespace lambent
