// From a .wshader's tokens to GLSL that Vulkan takes.
#pragma once

#include "assets/shader/shader.h"

namespace lambent {

// Fills in all of a shader but its files.
void rewrite(std::vector<Token> tokens, Shader& shader);

// As the manual writes it.
std::string_view signature_of(std::string_view hook);

}  // namespace lambent
