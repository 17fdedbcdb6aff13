#pragma once

#include <span>
#include <vector>

#include "lambent/math.h"

namespace lambent {

// Positive if the outline runs anticlockwise, with +Y up.
double signed_area(std::span<const Vec2> outline);
// Throws, and names two edges that cross. Edges may touch, as where a slit leads to a hole.
void check_outline(std::span<const Vec2> outline);
// For an outline that does not cross itself.
std::vector<glm::uvec3> triangulate(std::span<const Vec2> outline);

}  // namespace lambent
