#pragma once

#include <assimp/scene.h>

#include "assets/model.h"

namespace lambent {

// Translates the scene's materials, most of them Phong's kind, and loads their textures.
std::vector<Model::NamedMaterial> import_materials(const aiScene& scene, const std::filesystem::path& file,
                                                   bool has_srgb_colors);

}  // namespace lambent
