// meshoptimizer prices a change of an attribute as weight * change * the width of the patch that it affects (Hoppe
// 1999, not divided by the area), which is a length like the error in position. The weights here follow from that.
#include "render/scene/levels.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <span>

#include "assets/geometry.h"
#include "core/math.h"

namespace lambent {
namespace {

// At a weight of 1, a patch ten pixels wide may have its normals off by 0.1, or its lightness by 10%.
constexpr float normal_weight = 1.0f;
constexpr float color_weight = 2.0f;
// A facet's normal is off by about 3 * its height error / its width, and no attribute tells of that.
constexpr float facet_factor = 3.0f * normal_weight;
// The simplifier gives a mean over a patch. A chord's greatest distance from its arc is this many times its mean one.
constexpr float peak_factor = 1.5f;
// How far one joint is taken to move a vertex from where another would, as a share of the geometry's radius.
constexpr float joint_reach = 0.5f;

constexpr float last_level_triangles = 128.0f;  // big meshes take longer strides than halves, to get down to this
constexpr std::size_t fewest_triangles = 16;
constexpr float worthwhile_share = 0.8f;  // of the triangles of the level before

using Indices = std::vector<std::uint32_t>;

// All that a vertex has besides its position, a row for each. The normal comes first, if there is one.
struct Attributes {
    std::vector<float> values;
    std::size_t width = 0;
    std::vector<float> shading_weights;  // of the first columns; the rest are lengths, by which something slides

    std::span<const float> row(std::size_t vertex) const { return std::span(values).subspan(vertex * width, width); }
};

template <class Point>
float area_of(const std::vector<Point>& points, const Indices& indices) {
    double sum = 0.0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const Point a = points[indices[i + 1]] - points[indices[i]];
        const Point b = points[indices[i + 2]] - points[indices[i]];
        if constexpr (Point::length() == 2) {
            sum += std::abs(a.x * b.y - a.y * b.x);
        } else {
            sum += length(cross(a, b));
        }
    }
    return static_cast<float>(0.5 * sum);
}

// Directions that are far apart for indices that are near (Roberts's R2 sequence).
Vec3 scattered_direction(std::size_t index) {
    return direction_from_octahedral(2.0f * glm::fract(static_cast<float>(index) * Vec2(0.7548777f, 0.5698403f)) -
                                     1.0f);
}

// Where a vertex goes in one made-up pose that moves every joint and morph target differently. A level that follows
// this pose keeps its elbows and eyelids in the real ones.
Vec3 trial_displacement(const Geometry& geometry, std::size_t vertex, float radius) {
    Vec3 sum(0.0f);
    const std::size_t count = weights_per_vertex(geometry);
    for (const auto [joint, weight] : std::span(geometry.joint_weights).subspan(vertex * count, count)) {
        sum += weight * joint_reach * radius * scattered_direction(joint);
    }
    for (std::size_t index = 0; index < geometry.morph_targets.size(); ++index) {
        const std::vector<Vec3>& offsets = geometry.morph_targets[index].positions;
        if (!offsets.empty()) sum += glm::angleAxis(2.0f, scattered_direction(index)) * offsets[vertex];
    }
    return sum;
}

Attributes gather_attributes(const Geometry& geometry, float area) {
    Attributes attributes;
    if (!geometry.normals.empty()) attributes.shading_weights.assign(3, normal_weight);
    if (!geometry.colors.empty()) attributes.shading_weights.insert(attributes.shading_weights.end(), 4, color_weight);

    std::array<float, 2> length_per_uv{};
    for (std::size_t set = 0; set < 2; ++set) {
        const float uv_area = geometry.uvs[set].empty() ? 0.0f : area_of(geometry.uvs[set], geometry.indices);
        // A palette texture's coordinates have no area, and yet their seams matter.
        length_per_uv[set] = std::sqrt(uv_area > 1e-6f ? area / uv_area : area);
    }
    const bool deforms = !geometry.joint_weights.empty() || !geometry.morph_targets.empty();
    const float radius = deforms ? static_cast<float>(bounds_of(geometry.positions).radius()) : 0.0f;

    const auto add = [&](const auto& vector) {
        for (int i = 0; i < vector.length(); ++i) {
            attributes.values.push_back(std::isfinite(vector[i]) ? vector[i] + 0.0f : 0.0f);  // -0 must weld with 0
        }
    };
    for (std::size_t vertex = 0; vertex < geometry.positions.size(); ++vertex) {
        if (!geometry.normals.empty()) add(geometry.normals[vertex]);
        if (!geometry.colors.empty()) add(sqrt(geometry.colors[vertex]));  // roughly as the eye sees it
        for (std::size_t set = 0; set < 2; ++set) {
            // Small values keep the quadrics precise.
            const std::vector<Vec2>& uvs = geometry.uvs[set];
            if (!uvs.empty()) add((uvs[vertex] - uvs[0]) * length_per_uv[set]);
        }
        if (deforms) add(trial_displacement(geometry, vertex, radius));
    }
    attributes.width = attributes.values.size() / geometry.positions.size();
    return attributes;
}

// What the simplifier needs to know of vertices that share a position.
struct Welding {
    Indices indices;  // which name just one of any vertices that are alike
    std::vector<unsigned char> locks;
};

// Seams are protected, except among three or more vertices that differ in their normals alone. Those are the facets
// of a file such as STL, where protecting them would pin every vertex; their price keeps the real creases.
Welding weld(const Geometry& geometry, const Attributes& attributes) {
    const std::size_t count = geometry.positions.size();
    const auto agree_from = [&](std::size_t column, std::uint32_t a, std::uint32_t b) {
        return std::ranges::equal(attributes.row(a).subspan(column), attributes.row(b).subspan(column)) &&
               (geometry.tangents.empty() || geometry.tangents[a].w == geometry.tangents[b].w);
    };

    Indices groups(count);
    auto are_alike = [&](std::uint32_t a, std::uint32_t b) { return agree_from(0, a, b); };
    Indices leaders(meshopt_generateVertexRemapCustom(groups.data(), geometry.indices.data(), geometry.indices.size(),
                                                      &geometry.positions[0].x, count, sizeof(Vec3), are_alike));
    for (const std::uint32_t vertex : geometry.indices) leaders[groups[vertex]] = vertex;
    Welding welding{.indices = geometry.indices, .locks = std::vector<unsigned char>(count)};
    for (std::uint32_t& vertex : welding.indices) vertex = leaders[groups[vertex]];

    struct Place {
        std::uint32_t vertices = 0;
        std::uint32_t latest = 0;
        bool is_seam = false;
    };
    Indices place_of(count);
    meshopt_generatePositionRemap(place_of.data(), &geometry.positions[0].x, count, sizeof(Vec3));
    std::vector<Place> places(count);
    for (const std::uint32_t vertex : leaders) {
        Place& place = places[place_of[vertex]];
        if (place.vertices++ > 0) place.is_seam |= !agree_from(geometry.normals.empty() ? 0 : 3, place.latest, vertex);
        place.latest = vertex;
    }
    for (const std::uint32_t vertex : leaders) {
        const Place& place = places[place_of[vertex]];
        if (place.is_seam || place.vertices == 2) welding.locks[vertex] = meshopt_SimplifyVertex_Protect;
    }
    return welding;
}

}  // namespace

std::vector<Level> simplify_levels(const Geometry& geometry) {
    const std::size_t triangles = geometry.indices.size() / 3;
    if (geometry.topology != Topology::triangles || triangles < 2 * fewest_triangles) return {};
    const float area = area_of(geometry.positions, geometry.indices);
    if (!std::isnormal(area)) return {};

    const Attributes attributes = gather_attributes(geometry, area);
    const Welding welding = weld(geometry, attributes);
    const float stride =
        std::min(0.5f, std::pow(last_level_triangles / static_cast<float>(triangles), 1.0f / (max_levels - 1)));
    // Sparse, so that the work follows the vertices that are left, and ignores those that were welded away.
    constexpr unsigned options = meshopt_SimplifyLockBorder | meshopt_SimplifySparse | meshopt_SimplifyErrorAbsolute |
                                 meshopt_SimplifyPermissive;

    std::vector<Level> levels;
    while (levels.size() + 1 < max_levels) {
        const Indices& finer = levels.empty() ? welding.indices : levels.back().indices;
        const auto target = static_cast<std::size_t>(stride * static_cast<float>(finer.size()) / 3);
        if (target < fewest_triangles) break;

        // A slide shows by its own length, so its weight cancels the width of a patch: the six triangles at a vertex.
        std::vector<float> weights = attributes.shading_weights;
        weights.resize(attributes.width, 1.0f / std::sqrt(6.0f * area / static_cast<float>(target)));

        Indices indices(finer.size());
        float error = 0.0f;
        indices.resize(meshopt_simplifyWithAttributes(
            indices.data(), finer.data(), finer.size(), &geometry.positions[0].x, geometry.positions.size(),
            sizeof(Vec3), attributes.values.data(), attributes.width * sizeof(float), weights.data(), attributes.width,
            welding.locks.data(), 3 * target, std::numeric_limits<float>::max(), options, &error));
        if (indices.empty() ||
            static_cast<float>(indices.size()) > worthwhile_share * static_cast<float>(finer.size())) {
            break;
        }
        indices.shrink_to_fit();
        meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), geometry.positions.size());

        // Each level is measured against the one before, so the errors add up. They peak in different places.
        if (geometry.normals.empty()) error *= facet_factor;
        error = std::max(peak_factor * error, error + (levels.empty() ? 0.0f : levels.back().error));
        levels.push_back({.indices = std::move(indices), .error = error});
    }
    return levels;
}

}  // namespace lambent
