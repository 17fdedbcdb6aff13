// A mesh's skin and blend shapes, by control point.
#pragma once

#include "assets/fbx/polygons.h"
#include "lambent/geometry.h"

namespace lambent::fbx {

struct Cluster {
    const Object* bone = nullptr;
    std::optional<DMat4> bone_from_node;  // from the mesh's node, as they were bound
};

// One slider. It passes through its in-between shapes on the way to the last.
struct BlendChannel {
    const Object* owner = nullptr;  // of the property that holds its percentage
    std::string_view property;
    std::vector<double> full_at;  // for each shape, the percentage at which it is whole

    // Adds each shape's weight to the list.
    void add_weights(double percent, std::vector<float>& weights) const;
};

struct Deformers {
    using Offsets = std::vector<std::pair<std::uint32_t, Vec3>>;  // of some control points

    std::vector<Cluster> clusters;
    // For each point, the strongest first. A joint is a cluster, or, one past the last of those, the mesh's own node.
    std::vector<std::vector<JointWeight>> weights;
    std::vector<float> dual_quaternion_shares;
    std::vector<BlendChannel> channels;
    std::vector<Offsets> shapes;  // channel by channel
};

Deformers read_deformers(const Document& document, const Object& mesh, Polygons& polygons);

}  // namespace lambent::fbx
