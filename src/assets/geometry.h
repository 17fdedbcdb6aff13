#pragma once

#include <span>

#include "lambent/geometry.h"

namespace lambent {

// Throws unless the attributes agree in length, each index names a vertex, and each position is finite.
void check_geometry(const Geometry& geometry);

// Makes vertex i a copy of the present vertex sources[i], in every attribute. The indices are the caller's to mend.
void gather_vertices(Geometry& geometry, const std::vector<std::uint32_t>& sources);

// Joins the vertices that are alike in every attribute. It is not for skinned geometry.
void weld_vertices(Geometry& geometry);

// Some exporters leave normals at zero. The faces' own then serve.
void drop_normals_if_unset(Geometry& geometry);

Bounds bounds_of(const std::vector<Vec3>& positions);

inline std::size_t weights_per_vertex(const Geometry& geometry) {
    return geometry.positions.empty() ? 0 : geometry.joint_weights.size() / geometry.positions.size();
}

// Splats, or a point cloud.
inline bool is_scan(const Geometry& geometry) {
    return geometry.splats || (geometry.topology == Topology::points && geometry.point_spacing > 0.0f);
}

// The width at which a cloud's points close its gaps, even where they lie at random.
inline float point_width(const Geometry& cloud) {
    return 2.0f * cloud.point_spacing;
}

inline std::size_t corners_of(Topology topology) {
    return topology == Topology::triangles ? 3 : topology == Topology::lines ? 2 : 1;
}

// For each part of a mesh, whether it is part of a surface with no holes: alone, or with the others that are open.
std::vector<bool> find_closed(std::span<const Geometry* const> parts);

}  // namespace lambent
