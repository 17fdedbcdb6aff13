#include "render/scene/meshlets.h"

#include <meshoptimizer.h>

namespace lambent {
namespace {

constexpr std::size_t vertex_limit = 64;
constexpr std::size_t triangle_limit = 96;
constexpr float cone_weight = 0.25f;  // 0 makes clusters as round as can be, and 1 as flat

}  // namespace

Meshlets build_meshlets(std::span<const Vec3> positions, std::span<const std::uint32_t> indices) {
    if (indices.empty()) return {};
    std::vector<meshopt_Meshlet> clusters(meshopt_buildMeshletsBound(indices.size(), vertex_limit, triangle_limit));
    std::vector<std::uint32_t> all_vertices(indices.size());
    std::vector<std::uint8_t> all_corners(indices.size());
    clusters.resize(meshopt_buildMeshlets(clusters.data(), all_vertices.data(), all_corners.data(), indices.data(),
                                          indices.size(), &positions[0].x, positions.size(), sizeof(Vec3), vertex_limit,
                                          triangle_limit, cone_weight));

    Meshlets result;
    result.meshlets.reserve(clusters.size());
    result.triangles.reserve(indices.size() / 3);
    result.indices.reserve(indices.size());
    for (const meshopt_Meshlet& cluster : clusters) {
        const std::span vertices = std::span(all_vertices).subspan(cluster.vertex_offset, cluster.vertex_count);
        const std::span corners = std::span(all_corners).subspan(cluster.triangle_offset, 3 * cluster.triangle_count);
        meshopt_optimizeMeshlet(vertices.data(), corners.data(), cluster.triangle_count, cluster.vertex_count);
        const meshopt_Bounds bounds = meshopt_computeMeshletBounds(
            vertices.data(), corners.data(), cluster.triangle_count, &positions[0].x, positions.size(), sizeof(Vec3));

        result.meshlets.push_back({.center = {bounds.center[0], bounds.center[1], bounds.center[2]},
                                   .radius = bounds.radius,
                                   .cone_axis = {bounds.cone_axis[0], bounds.cone_axis[1], bounds.cone_axis[2]},
                                   .cone_cutoff = bounds.cone_cutoff,
                                   .first_vertex = static_cast<std::uint32_t>(result.vertices.size()),
                                   .vertex_count = cluster.vertex_count,
                                   .first_triangle = static_cast<std::uint32_t>(result.triangles.size()),
                                   .triangle_count = cluster.triangle_count});
        result.vertices.append_range(vertices);
        for (std::size_t i = 0; i < corners.size(); i += 3) {
            result.triangles.push_back(corners[i] | corners[i + 1] << 8 | corners[i + 2] << 16);
        }
        for (const std::uint8_t corner : corners) result.indices.push_back(vertices[corner]);
    }
    return result;
}

}  // namespace lambent
