// From a Material to what shaders read.
#pragma once

#include <functional>

#include "render/base/code/usage.h"
#include "render/scene/material_records.h"

namespace lambent {

// Gives a texture's index in the table. One without an image is white.
using TextureIndexer = std::function<std::uint32_t(const Texture& texture, bool is_srgb)>;

shader::Material encode_material(const Material& material, const CompiledShader* code, const TextureIndexer& index_of);
// In the shader's order. A value that is missing, or of another type, leaves the initial one.
std::vector<std::uint32_t> encode_parameters(const Shader& code, const Parameters& values,
                                             const TextureIndexer& index_of);

}  // namespace lambent
