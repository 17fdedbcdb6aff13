#pragma once

#include "render/scene/material_table.h"

namespace lambent {

// The scene's decals as shaders walk them: in the order in which they are laid, under a tree of bounding spheres.
class Decals {
public:
    void rebuild(const Scene& world, MaterialTable& materials);

    std::span<const shader::DecalNode> nodes() const { return nodes_; }

private:
    void add_tree(std::span<const shader::DecalNode> leaves);

    std::vector<MaterialTable::Entry*> entries_;
    std::vector<shader::DecalNode> nodes_;
};

}  // namespace lambent
