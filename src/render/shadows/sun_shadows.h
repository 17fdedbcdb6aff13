#pragma once

#include "render/geometry/solids.h"
#include "render/shadows/records.h"

namespace lambent {

struct SunShadows {
    std::vector<shader::SunShadow> of_sun;  // in the order of the scene's suns
    std::optional<ImageId> atlas;           // none if no sun has a cascade
};

struct ShadowHistory {
    Kept<gpu::Image> atlas;
    std::vector<OcclusionHistory> cascades;
};

// Draws every cascade of every sun into one atlas, unless the frame repeats the last.
SunShadows add_sun_shadows(const FrameContext& frame, const View& camera, bool is_needed, ShadowHistory& history);

}  // namespace lambent
