#pragma once

#include "gpu/capabilities.h"

namespace lambent {

// Every shader under src/render, by its path from there. The build generates the definition.
std::span<const gpu::NamedSpirv> precompiled_shaders();
// Those, and the means to compile them again for a device that lacks a feature which they use.
gpu::ShaderLibrary built_in_shaders();

struct ShaderSource {
    std::string_view name;  // its path from src
    std::string_view text;
};

// What users' shaders are composed with. The build generates this too.
std::span<const ShaderSource> shader_sources();

}  // namespace lambent
