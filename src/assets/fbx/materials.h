#pragma once

#include "assets/fbx/parts.h"
#include "assets/model.h"

namespace lambent::fbx {

// What some polygons are drawn with.
struct Surface {
    const Object* material = nullptr;  // or none
    // Those that the polygons have themselves, by the material property that each feeds.
    std::vector<std::pair<std::string_view, const Object*>> textures;
    bool has_vertex_colors = false;  // matters only without a material

    auto operator<=>(const Surface&) const = default;
};

// One of each for each surface.
struct Materials {
    std::vector<Model::NamedMaterial> materials;
    std::vector<VertexNeeds> needs;
};

Materials read_materials(const Document& document, std::span<const Surface> surfaces,
                         const std::filesystem::path& file);

}  // namespace lambent::fbx
