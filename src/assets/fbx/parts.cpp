#include "assets/fbx/parts.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <utility>

#include "assets/geometry.h"
#include "assets/polygon.h"
#include "core/math.h"
#include "core/text.h"

namespace lambent::fbx {
namespace {

constexpr std::uint32_t none = ~0u;
constexpr int most_compared = 16;  // vertices of one point; the tip of a faceted cone has thousands, all different

const Layer<Vec2>* find_uv_set(const Polygons& polygons, std::string_view name, std::size_t place) {
    const auto& sets = polygons.uv_sets;
    const auto named = std::ranges::find(sets, name, &Layer<Vec2>::name);
    if (!name.empty() && named != sets.end()) return &*named;
    if (!name.empty() && !sets.empty()) return sets.data();
    return place < sets.size() ? &sets[place] : nullptr;
}

// A shape's own normals are most often zeros, and cannot follow hard edges. So each normal is turned as the faces
// that share it turn.
void add_morphed_normals(Geometry& geometry) {
    const std::size_t count = geometry.positions.size();
    const meshopt_Stream streams[] = {{geometry.positions.data(), sizeof(Vec3), sizeof(Vec3)},
                                      {geometry.normals.data(), sizeof(Vec3), sizeof(Vec3)}};
    std::vector<std::uint32_t> shared(count);
    meshopt_generateVertexRemapMulti(shared.data(), nullptr, count, count, streams, std::size(streams));
    const auto area_sums = [&](std::span<const Vec3> offsets) {
        const auto at = [&](std::uint32_t v) {
            return geometry.positions[v] + (offsets.empty() ? Vec3(0.0f) : offsets[v]);
        };
        std::vector<Vec3> sums(count, Vec3(0.0f));
        for (const auto triangle : geometry.indices | std::views::chunk(3)) {
            const Vec3 area = cross(at(triangle[1]) - at(triangle[0]), at(triangle[2]) - at(triangle[0]));
            for (const std::uint32_t vertex : triangle) sums[shared[vertex]] += area;
        }
        return sums;
    };
    const std::vector<Vec3> before = area_sums({});
    for (MorphTarget& target : geometry.morph_targets) {
        if (target.positions.empty()) continue;
        const std::vector<Vec3> after = area_sums(target.positions);
        target.normals.assign(count, Vec3(0.0f));
        for (std::size_t vertex = 0; vertex < count; ++vertex) {
            if (after[shared[vertex]] == before[shared[vertex]]) continue;
            const Vec3 normal = geometry.normals[vertex];
            const Vec3 from = normalize_or(before[shared[vertex]], normal);
            target.normals[vertex] = Quat(from, normalize_or(after[shared[vertex]], from)) * normal - normal;
        }
    }
}

}  // namespace

struct PartBuilder::Vertex {
    std::optional<Vec3> normal;
    std::optional<Vec2> uvs[2];
    std::optional<Vec4> color;
};

PartBuilder::PartBuilder(const Document& document, const Polygons& polygons, const Deformers& deformers)
    : document_(document), polygons_(polygons), deformers_(deformers), newest_of_point_(polygons.points.size(), none) {}

std::uint32_t PartBuilder::find_or_add(std::uint32_t point, const Vertex& vertex, Geometry& geometry) {
    std::uint32_t index = newest_of_point_[point];
    const auto agrees = [&](const auto& value, const auto& list) { return !value || *value == list[index]; };
    for (int compared = 0; index != none && compared < most_compared; ++compared, index = older_of_vertex_[index]) {
        if (agrees(vertex.normal, geometry.normals) && agrees(vertex.uvs[0], geometry.uvs[0]) &&
            agrees(vertex.uvs[1], geometry.uvs[1]) && agrees(vertex.color, geometry.colors))
            return index;
    }
    const auto add = [](const auto& value, auto& list) {
        if (value) list.push_back(*value);
    };
    older_of_vertex_.push_back(std::exchange(newest_of_point_[point], point_of_vertex_.size()));
    point_of_vertex_.push_back(point);
    geometry.positions.push_back(polygons_.points[point]);
    add(vertex.normal, geometry.normals);
    add(vertex.uvs[0], geometry.uvs[0]);
    add(vertex.uvs[1], geometry.uvs[1]);
    add(vertex.color, geometry.colors);
    return newest_of_point_[point];
}

void PartBuilder::add_skin(Geometry& geometry) const {
    if (deformers_.clusters.empty()) return;
    std::size_t width = 0;
    for (const std::uint32_t point : point_of_vertex_) width = std::max(width, deformers_.weights[point].size());
    document_.spend(2 * width * point_of_vertex_.size());
    geometry.joint_weights.resize(width * point_of_vertex_.size());
    for (std::size_t vertex = 0; const std::uint32_t point : point_of_vertex_) {
        std::ranges::copy(deformers_.weights[point], &geometry.joint_weights[width * vertex++]);
        if (!deformers_.dual_quaternion_shares.empty())
            geometry.dual_quaternion_shares.push_back(deformers_.dual_quaternion_shares[point]);
    }
}

void PartBuilder::add_morph_targets(Geometry& geometry) const {
    for (const Deformers::Offsets& offsets : deformers_.shapes) {
        document_.spend(16 + offsets.size());
        std::vector<Vec3>& moved = geometry.morph_targets.emplace_back().positions;
        for (const auto& [point, offset] : offsets) {
            if (newest_of_point_[point] == none || offset == Vec3(0.0f)) continue;
            if (moved.empty()) {
                document_.spend(6 * point_of_vertex_.size());
                moved.assign(point_of_vertex_.size(), Vec3(0.0f));
            }
            for (std::uint32_t vertex = newest_of_point_[point]; vertex != none; vertex = older_of_vertex_[vertex])
                moved[vertex] = offset;
        }
    }
    if (!geometry.morph_targets.empty() && !geometry.normals.empty()) add_morphed_normals(geometry);
}

Geometry PartBuilder::build(std::span<const std::uint32_t> chosen_polygons, const VertexNeeds& needs) {
    const std::array uv_sets{find_uv_set(polygons_, needs.uv_sets[0], 0), find_uv_set(polygons_, needs.uv_sets[1], 1)};
    const auto vertex_at = [&](const Corner& corner, const Vec3& area) {
        Vertex vertex;
        if (polygons_.normals) {
            const Vec3 given = polygons_.normals.at(corner, area);
            vertex.normal = std::isnormal(dot(given, given)) ? normalize(given) : normalize_or(area, Vec3(0, 1, 0));
        }
        for (std::size_t set = 0; set < 2; ++set) {
            if (!uv_sets[set]) continue;
            const Vec2 uv = uv_sets[set]->at(corner, Vec2(0.0f));
            vertex.uvs[set] = std::isfinite(uv.x + uv.y) ? Vec2(uv.x, 1.0f - uv.y) : Vec2(0.0f, 1.0f);
        }
        if (polygons_.colors && needs.colors) vertex.color = polygons_.colors.at(corner, Vec4(1.0f));
        return vertex;
    };

    Geometry geometry;
    std::vector<std::uint32_t> ring;
    for (const std::uint32_t polygon : chosen_polygons) {
        const Vec3 area = polygons_.area_of(polygon);
        ring.clear();
        for (std::uint32_t index = polygons_.starts[polygon]; index < polygons_.starts[polygon + 1]; ++index) {
            const Corner corner = polygons_.corner(polygon, index);
            ring.push_back(find_or_add(corner.point, vertex_at(corner, area), geometry));
        }
        add_polygon(ring, geometry.positions, geometry.indices);
    }
    document_.spend(geometry.indices.size() + 8 * geometry.positions.size());
    // Their alpha is most often a mask for some game's shader.
    for (Vec4& color : geometry.colors) {
        for (int i = 0; i < 3; ++i) color[i] = color[i] > 0.0f ? linear_from_srgb(std::min(color[i], 1.0f)) : 0.0f;
        color.a = 1.0f;
    }
    add_skin(geometry);
    add_morph_targets(geometry);

    for (const std::uint32_t point : point_of_vertex_) newest_of_point_[point] = none;
    older_of_vertex_.clear();
    point_of_vertex_.clear();
    needs.tangent_set ? generate_tangents(geometry, *needs.tangent_set) : check_geometry(geometry);
    return geometry;
}

}  // namespace lambent::fbx
