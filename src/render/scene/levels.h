// Levels of detail.
#pragma once

#include <cstdint>
#include <vector>

#include "lambent/geometry.h"

namespace lambent {

struct Level {
    std::vector<std::uint32_t> indices;
    // In the geometry's units. Where this much is under a pixel the level passes for the original, in its shading,
    // its textures and its animation as well as in its shape.
    float error = 0;
};

inline constexpr std::size_t max_levels = 8;  // with the original

// The coarser levels, with rising errors, over the same vertices and in vertex-cache order. Open borders stay in
// place. There are none for lines, points and what does not simplify.
std::vector<Level> simplify_levels(const Geometry& geometry);

}  // namespace lambent
