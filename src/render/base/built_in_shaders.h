#pragma once

#include "gpu/types.h"

namespace lambent {

// Every shader under src/render, by its path from there. The build generates the definition.
std::span<const gpu::NamedSpirv> built_in_shaders();

struct ShaderSource {
    std::string_view name;  // its path from src
    std::string_view text;
};

// What users' shaders are composed with. The build generates this too.
std::span<const ShaderSource> shader_sources();

}  // namespace lambent
