// Where a sun's shadow maps lie.
#pragma once

#include "render/raster/culling.h"

namespace lambent {

struct FittedCascade {
    CullRequest casters;
    float fade_start = 0.0f;  // the camera's depths between which the next cascade, or none, takes over
    float end = 0.0f;
};

// Nearest first. There are fewer than asked for if one holds the whole scene, and none if the view has none of it.
std::vector<FittedCascade> fit_cascades(const View& camera, const Bounds& scene, const Vec3& to_sun,
                                        const ShadowSettings& settings, std::uint32_t resolution);

}  // namespace lambent
