// The model's nodes, at rest and in motion.
#pragma once

#include "assets/fbx/meshes.h"

namespace lambent::fbx {

// How one of the file's nodes appears in the model.
struct Placed {
    std::uint32_t node = 0;
    std::uint32_t content = 0;  // the same node, or a child that holds its content apart
    Model::Index hidden_by;     // the one of those whose Visibility is its own
    float light_scale = 0.0f;   // a light's intensity for an Intensity of 1
    MeshUse use;
};

// The first node is a root, which brings the file's units and axes to ours. The result has an item for each node.
std::vector<Placed> add_nodes(const Document& document, Hierarchy& hierarchy, std::vector<MeshUse> uses, Model& model);

Clip clip_of(const Document& document, const Hierarchy& hierarchy, std::span<const Placed> placed, const Model& model,
             const Take& take);

}  // namespace lambent::fbx
