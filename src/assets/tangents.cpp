// Tangent frames by the method of Mikkelsen, "Simulation of Wrinkled Surfaces Revisited" (2008), which bakers assume:
// corners that agree in position, normal, UV and handedness share the mean of their faces' tangents, weighted by angle.
#include <meshoptimizer.h>

#include <array>
#include <numeric>

#include "assets/geometry.h"
#include "core/math.h"

namespace lambent {
namespace {

void make_faceted(Geometry& geometry) {
    gather_vertices(geometry, geometry.indices);
    std::ranges::iota(geometry.indices, 0u);
    const std::vector<Vec3>& at = geometry.positions;
    for (std::size_t i = 0; i < at.size(); i += 3) {
        const Vec3 normal = normalize_or(cross(at[i + 1] - at[i], at[i + 2] - at[i]), Vec3(0, 1, 0));
        geometry.normals.insert(geometry.normals.end(), 3, normal);
    }
}

std::vector<std::uint32_t> weld(const Geometry& geometry, const std::vector<Vec2>& uvs) {
    const meshopt_Stream streams[] = {{geometry.positions.data(), sizeof(Vec3), sizeof(Vec3)},
                                      {geometry.normals.data(), sizeof(Vec3), sizeof(Vec3)},
                                      {uvs.data(), sizeof(Vec2), sizeof(Vec2)}};
    std::vector<std::uint32_t> welded(uvs.size());
    meshopt_generateVertexRemapMulti(welded.data(), nullptr, uvs.size(), uvs.size(), streams, std::size(streams));
    return welded;
}

Vec3 flatten_onto(const Vec3& vector, const Vec3& normal) {
    return normalize_or(vector - dot(vector, normal) * normal, Vec3(0.0f));
}

}  // namespace

void generate_tangents(Geometry& geometry, int uv_set) {
    check_geometry(geometry);
    const std::vector<Vec2>& uvs = geometry.uvs[uv_set == 0 ? 0 : 1];
    if (geometry.topology != Topology::triangles || uvs.empty()) return;
    if (geometry.normals.empty()) make_faceted(geometry);

    const std::vector<std::uint32_t> welded = weld(geometry, uvs);
    const std::vector<Vec3>& at = geometry.positions;
    std::vector<std::array<Vec3, 2>> sums(at.size(), {Vec3(0.0f), Vec3(0.0f)});
    // Each vertex takes the handedness of the first face to use it. A face of the other gets a copy.
    constexpr int undecided = -1;
    std::vector<int> mirrored(at.size(), undecided);
    std::vector<std::uint32_t> copies(at.size(), 0);
    std::vector<std::uint32_t> sources(at.size());
    std::ranges::iota(sources, 0u);

    for (std::size_t first = 0; first < geometry.indices.size(); first += 3) {
        const std::array v{geometry.indices[first], geometry.indices[first + 1], geometry.indices[first + 2]};
        const Vec2 uv1 = uvs[v[1]] - uvs[v[0]];
        const Vec2 uv2 = uvs[v[2]] - uvs[v[0]];
        const float area = uv1.x * uv2.y - uv2.x * uv1.y;
        if (!std::isnormal(area)) continue;
        const Vec3 along_u = ((at[v[1]] - at[v[0]]) * uv2.y - (at[v[2]] - at[v[0]]) * uv1.y) / area;
        const int side = area > 0.0f ? 1 : 0;  // v runs down the image, so an unmirrored face has a negative area
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::uint32_t vertex = v[corner];
            const Vec3 normal = geometry.normals[vertex];
            const float cosine = dot(flatten_onto(at[v[(corner + 1) % 3]] - at[vertex], normal),
                                     flatten_onto(at[v[(corner + 2) % 3]] - at[vertex], normal));
            sums[welded[vertex]][side] += std::acos(glm::clamp(cosine, -1.0f, 1.0f)) * flatten_onto(along_u, normal);

            if (mirrored[vertex] == undecided) mirrored[vertex] = side;
            if (mirrored[vertex] == side) continue;
            if (copies[vertex] == 0) {
                copies[vertex] = static_cast<std::uint32_t>(sources.size());
                sources.push_back(vertex);
                mirrored.push_back(side);
            }
            geometry.indices[first + corner] = copies[vertex];
        }
    }

    geometry.tangents.clear();
    if (sources.size() > at.size()) gather_vertices(geometry, sources);
    for (std::size_t vertex = 0; vertex < sources.size(); ++vertex) {
        const bool flip = mirrored[vertex] == 1;
        const Vec3 fallback = perpendicular(normalize_or(geometry.normals[vertex], Vec3(0, 1, 0)));
        geometry.tangents.emplace_back(normalize_or(sums[welded[sources[vertex]]][flip], fallback),
                                       flip ? -1.0f : 1.0f);
    }
}

}  // namespace lambent
