// The .wmat file. docs/materials.md describes it.
#pragma once

#include "scene/tables.h"

namespace lambent {

// With the images and shaders that the references have loaded already.
Asset<Material> read_material_file(const std::filesystem::path& file, References& references);
Asset<Material> parse_material(std::string_view contents, const std::filesystem::path& file, References& references);
// As a file in that folder has it.
std::string text_of(Material material, const std::filesystem::path& folder);

// Takes the fields and parameters of another file, but for those in which it differs from its present one.
void rebase(Material& material, const Asset<Material>& file);

// So that read_material_file does not read a material's images again.
void remember_images(References& references, const Material& material);

}  // namespace lambent
