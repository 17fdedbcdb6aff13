#include "assets/geometry.h"

#include <algorithm>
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
    for (const MorphTarget& target : geometry.morph_targets) check_finite(target.positions);
}

void gather_vertices(Geometry& geometry, const std::vector<std::uint32_t>& sources) {
    gather(geometry.joint_weights, sources, weights_per_vertex(geometry));
    for_each_attribute(geometry, [&](std::string_view /*name*/, auto& values) { gather(values, sources, 1); });
}

Bounds bounds_of(const std::vector<Vec3>& positions) {
    Bounds bounds;
    for (const Vec3& position : positions) bounds.add(DVec3(position));
    return bounds;
}

}  // namespace lambent
