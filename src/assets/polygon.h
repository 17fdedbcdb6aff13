#pragma once

#include <span>
#include <vector>

#include "lambent/math.h"

namespace lambent {

// Positive if the outline runs anticlockwise, with +Y up.
double signed_area(std::span<const Vec2> outline);
// Throws, and names two edges that cross. Edges may touch, as where a slit leads to a hole.
void check_outline(std::span<const Vec2> outline);
// Joins holes to their outline by slits, and returns the corners of the one outline that results. `points` has the
// outline's and then each hole's, `sizes` says how many each has, and they may run either way.
std::vector<std::uint32_t> bridge_holes(std::span<const Vec2> points, std::span<const std::uint32_t> sizes);
// For an outline that does not cross itself.
std::vector<glm::uvec3> triangulate(std::span<const Vec2> outline);

// Drops the axis that is nearest a polygon's normal, so that the polygon runs anticlockwise.
Vec2 flatten(const Vec3& position, const Vec3& normal);
// Throws for a face that would take too long to triangulate.
void check_concave_corners(std::size_t count);
// Adds the triangles of a face, wound as it is: a fan, unless that would fold over.
void add_polygon(std::span<const std::uint32_t> ring, std::span<const Vec3> positions,
                 std::vector<std::uint32_t>& indices);

}  // namespace lambent
