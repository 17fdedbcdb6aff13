#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "lambent/splats.h"

namespace lambent {

enum class Topology { triangles, lines, points };

// Offsets that a weight of 1 adds to each vertex. Any of them may be empty.
struct MorphTarget {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec3> tangents;
};

struct JointWeight {
    std::uint32_t joint = 0;
    float weight = 0.0f;
};

// Indexed vertices. Each attribute is empty or has one value for each position.
struct Geometry {
    Topology topology = Topology::triangles;
    std::vector<std::uint32_t> indices;  // front faces wind counter-clockwise
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;   // without them triangles are faceted, and lines and points unlit
    std::vector<Vec4> tangents;  // w is the bitangent's sign; a normal map needs them
    std::vector<Vec2> uvs[2];
    std::vector<Vec4> colors;                // linear
    std::vector<JointWeight> joint_weights;  // the same number for each vertex, vertex by vertex
    std::vector<MorphTarget> morph_targets;
    std::vector<float> dual_quaternion_shares;  // 0 skins a vertex linearly, and 1 by dual quaternions
    // Each triangle has another behind it, which faces the other way. So its own back is never seen, whatever its
    // material.
    bool is_backed = false;

    std::shared_ptr<const Splats> splats;
    // Of a point cloud: the distance between neighbours. Its points are drawn wide enough to close the gaps.
    float point_spacing = 0.0f;
};

// Gives triangles MikkTSpace tangents along a UV set, splitting vertices where the mapping mirrors.
void generate_tangents(Geometry& geometry, int uv_set = 0);

// Gives triangles normals that are smooth across the edges at which they meet at less than so many degrees.
void generate_normals(Geometry& geometry, float crease_angle);

enum class ShapeKind { box, sphere, plane, cylinder, capsule, torus };

// A basic shape, centred on the origin and upright along Y. As a component, it gives its entity a mesh.
struct Shape {
    ShapeKind kind = ShapeKind::box;
    Vec3 size{1.0f};           // of a box, and in x and z of a plane
    float radius = 0.5f;       // of the round shapes; for a torus, to the middle of the tube
    float height = 1.0f;       // of a cylinder, and of a capsule's straight part
    float tube_radius = 0.2f;  // of a torus
    int segments = 48;         // around a circle
    int divisions = 1;         // along each side of a plane or a box

    bool operator==(const Shape&) const = default;
};

Geometry make_geometry(const Shape& shape);

}  // namespace lambent
