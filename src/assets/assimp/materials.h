#pragma once

#include "assets/model.h"

struct aiScene;

namespace lambent {

// Translates the scene's materials, most of them Phong's kind, and loads their textures.
std::vector<Model::NamedMaterial> import_materials(const aiScene& scene, const std::filesystem::path& file);

}  // namespace lambent
