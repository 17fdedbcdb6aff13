#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "assets/geometry.h"
#include "core/math.h"

namespace lambent {

// Each corner takes the mean of the faces around its position that lie near enough its own. A face counts by its angle
// there (Thurmer and Wuthrich 1998), so the way that a surface is divided does not matter.
void generate_normals(Geometry& geometry, float crease_angle) {
    const std::vector<std::uint32_t> corners = geometry.indices;
    if (geometry.topology != Topology::triangles || corners.empty()) return;
    const std::vector<Vec3>& positions = geometry.positions;
    std::vector<std::uint32_t> place_of(positions.size());
    meshopt_generatePositionRemap(place_of.data(), &positions[0].x, positions.size(), sizeof(Vec3));

    std::vector<Vec4> faces(corners.size());  // for each corner, its face's normal and its angle
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto edge = [&](std::size_t step) {
            return DVec3(positions[corners[i - i % 3 + (i + step) % 3]] - positions[corners[i]]);
        };
        const DVec3 area = cross(edge(1), edge(2));
        faces[i] = {normalize_or(area, DVec3(0.0)), std::atan2(length(area), dot(edge(1), edge(2)))};
    }
    std::vector<std::uint32_t> order(corners.size());
    std::ranges::iota(order, 0u);
    const auto place = [&](std::uint32_t corner) { return place_of[corners[corner]]; };
    std::ranges::stable_sort(order, {}, place);

    // The tip of a fine cone has thousands of faces, and a sample of those does as well.
    constexpr std::ptrdiff_t most_faces = 256;
    const float least_cosine = std::cos(glm::radians(crease_angle));
    std::vector<Vec3> normals(corners.size());
    for (auto first = order.begin(); first != order.end();) {
        const auto end =
            std::find_if(first, order.end(), [&](std::uint32_t one) { return place(one) != place(*first); });
        const std::span around(std::exchange(first, end), end);
        for (const std::uint32_t corner : around) {
            const Vec3 own = faces[corner];
            Vec3 sum(0.0f);
            for (std::size_t i = 0; i < around.size(); i += 1 + around.size() / most_faces) {
                const Vec4& other = faces[around[i]];
                if (dot(own, Vec3(other)) >= least_cosine) sum += other.w * Vec3(other);
            }
            normals[corner] = normalize_or(sum, normalize_or(own, Vec3(0, 1, 0)));
        }
    }

    const meshopt_Stream streams[] = {{corners.data(), 4, 4}, {normals.data(), sizeof(Vec3), sizeof(Vec3)}};
    std::vector<std::uint32_t> sources(
        meshopt_generateVertexRemapMulti(geometry.indices.data(), nullptr, corners.size(), corners.size(), streams, 2));
    for (std::size_t i = 0; i < corners.size(); ++i) sources[geometry.indices[i]] = corners[i];
    gather_vertices(geometry, sources);
    geometry.normals.resize(sources.size());
    for (std::size_t i = 0; i < corners.size(); ++i) geometry.normals[geometry.indices[i]] = normals[i];
}

}  // namespace lambent
