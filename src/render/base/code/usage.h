// What a user's shader does, as its SPIR-V shows. Code that no hook reaches counts for nothing.
#pragma once

#include <set>
#include <string>

#include "assets/shader/shader.h"

namespace lambent {

struct ShaderUsage {
    using Names = std::set<std::string, std::less<>>;

    Names outputs;  // the members of SurfaceOutput that surface() writes
    Names inputs;   // the members of SurfaceInput and VertexInput that any hook reads
    Names engine;   // the engine's functions and variables that any hook uses, such as `time`
    bool discards = false;
};

// It compiles the shader, and throws its mistakes.
ShaderUsage usage_of(const Shader& shader);

struct CompiledShader : Shader {
    ShaderUsage usage;
};

}  // namespace lambent
