// Triangles in small clusters, each of which can be culled alone.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lambent/math.h"

namespace lambent {

// All of its triangles face away from an eye, in the geometry's space, if
// dot(center - eye, cone_axis) >= cone_cutoff * length(center - eye) + radius.
struct Meshlet {
    Vec3 center;
    float radius;
    Vec3 cone_axis;
    float cone_cutoff;
    std::uint32_t first_vertex, vertex_count, first_triangle, triangle_count;
};

struct Meshlets {
    std::vector<Meshlet> meshlets;
    std::vector<std::uint32_t> vertices;
    std::vector<std::uint32_t> triangles;  // three indices into the meshlet's vertices, a byte each, lowest first
    std::vector<std::uint32_t> indices;    // the same triangles in the same order, as plain indices
};

// Each has at most 64 vertices and 96 triangles.
Meshlets build_meshlets(std::span<const Vec3> positions, std::span<const std::uint32_t> indices);

}  // namespace lambent
