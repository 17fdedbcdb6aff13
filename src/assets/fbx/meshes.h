// Reads each mesh once, however many nodes show it, and with whichever materials.
#pragma once

#include "assets/fbx/deformers.h"
#include "assets/fbx/hierarchy.h"
#include "assets/model.h"

namespace lambent::fbx {

// What a node needs to know of the mesh that it shows.
struct MeshUse {
    Model::Index mesh;  // none if it has no faces
    DVec3 origin{0.0};
    std::vector<Cluster> clusters;
    std::vector<BlendChannel> channels;
};

// Fills the model's meshes and materials. The result has an item for each node.
std::vector<MeshUse> read_meshes(const Document& document, const Hierarchy& hierarchy,
                                 const std::filesystem::path& file, Model& model);

}  // namespace lambent::fbx
