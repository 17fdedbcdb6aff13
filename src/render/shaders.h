#pragma once

#include "gpu/types.h"

namespace lambent {

// Every shader under src/render, by its path from there. The build generates the definition.
std::span<const gpu::Shader> built_in_shaders();

}  // namespace lambent
