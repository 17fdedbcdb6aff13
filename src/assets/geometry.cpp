#include "assets/geometry.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <bit>
#include <span>

#include "core/text.h"

namespace lambent {
namespace {

// Visits the attributes that have one value for each vertex.
template <class AnyGeometry, class Visitor>
void for_each_attribute(AnyGeometry& geometry, const Visitor& visit) {
    visit("positions", geometry.positions);
    visit("normals", geometry.normals);
    visit("tangents", geometry.tangents);
    for (auto& uvs : geometry.uvs) visit("texture coordinates", uvs);
    visit("colours", geometry.colors);
    visit("dual-quaternion shares", geometry.dual_quaternion_shares);
    for (auto& target : geometry.morph_targets) {
        visit("morphed positions", target.positions);
        visit("morphed normals", target.normals);
        visit("morphed tangents", target.tangents);
    }
}

template <class T>
void gather(std::vector<T>& values, const std::vector<std::uint32_t>& sources, std::size_t width) {
    if (values.empty()) return;
    std::vector<T> gathered;
    gathered.reserve(sources.size() * width);
    for (const std::uint32_t source : sources) gathered.append_range(std::span(values).subspan(source * width, width));
    values = std::move(gathered);
}

void check_finite(const std::vector<Vec3>& positions) {
    for (const Vec3& position : positions) {
        if (!std::isfinite(position.x + position.y + position.z)) fail("a position is not a finite number");
    }
}

}  // namespace

void check_geometry(const Geometry& geometry) {
    const std::size_t count = geometry.positions.size();
    for_each_attribute(geometry, [&](std::string_view name, const auto& values) {
        if (!values.empty() && values.size() != count)
            fail("there are {} {} for {} positions", values.size(), name, count);
    });
    if (weights_per_vertex(geometry) * count != geometry.joint_weights.size()) {
        fail("there are {} joint weights for {} positions", geometry.joint_weights.size(), count);
    }
    if (geometry.indices.size() % corners_of(geometry.topology) != 0) {
        fail("{} indices do not make whole primitives", geometry.indices.size());
    }
    for (const std::uint32_t index : geometry.indices) {
        if (index >= count) fail("index {} is past the end of the {} vertices", index, count);
    }
    check_finite(geometry.positions);
    if (!(geometry.point_spacing >= 0.0f)) fail("the points' spacing is below 0");
    if (const Splats* splats = geometry.splats.get()) {
        if (geometry.topology != Topology::points || splats->degree > 3) fail("splats are points, of degree 0 to 3");
        if (splats->gaussians.size() != count || splats->harmonics.size() != count * splats->words_for_each())
            fail("there are {} Gaussians for {} positions, or their harmonics do not match", splats->gaussians.size(),
                 count);
    }
    for (const MorphTarget& target : geometry.morph_targets) check_finite(target.positions);
}

void gather_vertices(Geometry& geometry, const std::vector<std::uint32_t>& sources) {
    gather(geometry.joint_weights, sources, weights_per_vertex(geometry));
    for_each_attribute(geometry, [&](std::string_view /*name*/, auto& values) { gather(values, sources, 1); });
}

void weld_vertices(Geometry& geometry) {
    if (geometry.indices.empty()) return;
    std::vector<meshopt_Stream> streams;
    for_each_attribute(geometry, [&](std::string_view /*name*/, const auto& values) {
        if (!values.empty()) streams.push_back({values.data(), sizeof(values[0]), sizeof(values[0])});
    });
    std::vector<std::uint32_t> welded(geometry.positions.size());
    std::vector<std::uint32_t> sources(meshopt_generateVertexRemapMulti(welded.data(), geometry.indices.data(),
                                                                        geometry.indices.size(), welded.size(),
                                                                        streams.data(), streams.size()));
    for (std::uint32_t& index : geometry.indices) {
        sources[welded[index]] = index;
        index = welded[index];
    }
    gather_vertices(geometry, sources);
}

void drop_normals_if_unset(Geometry& geometry) {
    if (std::ranges::any_of(geometry.normals, [](const Vec3& normal) { return !std::isnormal(dot(normal, normal)); }))
        geometry.normals.clear();
}

Bounds bounds_of(const std::vector<Vec3>& positions) {
    Bounds bounds;
    for (const Vec3& position : positions) bounds.add(DVec3(position));
    return bounds;
}

// A surface is closed if each edge is run along as often one way as the other. Then a sum over the edges, whose terms
// change sign with the direction, comes to zero; otherwise it almost surely does not.
std::vector<bool> find_closed(std::span<const Geometry* const> parts) {
    Bounds bounds;
    for (const Geometry* part : parts) bounds.add(bounds_of(part->positions));
    const double grid = 0x1p18 / std::exp2(std::ceil(std::log2(bounds.radius())));  // so that rounding opens no seam
    std::vector<std::uint64_t> rims;
    for (const Geometry* part : parts) {
        std::vector<std::uint64_t> names;
        names.reserve(part->positions.size());
        for (const Vec3& position : part->positions) {
            const DVec3 cell = round(grid * DVec3(position)) + 0.0;
            names.push_back(std::hash<std::string_view>()({reinterpret_cast<const char*>(&cell), sizeof(cell)}));
        }
        std::uint64_t rim = 0;
        for (std::size_t i = 0; part->topology == Topology::triangles && i < part->indices.size(); ++i) {
            const std::uint64_t from = names[part->indices[i]];
            const std::uint64_t to = names[part->indices[i % 3 == 2 ? i - 2 : i + 1]];
            rim += from * std::rotl(to, 32) - to * std::rotl(from, 32);
        }
        rims.push_back(rim);
    }
    const bool close_together = std::ranges::fold_left(rims, std::uint64_t{0}, std::plus()) == 0;
    std::vector<bool> closed(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i)
        closed[i] = parts[i]->topology == Topology::triangles && (close_together || rims[i] == 0);
    return closed;
}

}  // namespace lambent
