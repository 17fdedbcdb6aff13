// Reads `uniform` declarations. Errors give the cause; the caller adds the place.
#pragma once

#include "assets/shader/expressions.h"
#include "lambent/shader.h"

namespace lambent {

// GLSL's name for each alternative of a Parameter.
inline constexpr std::string_view parameter_types[] = {"bool", "int", "float", "vec2", "vec3", "vec4", "sampler2D"};

// From after the word `uniform` to its semicolon, which may declare several.
std::vector<ParameterDescription> read_uniforms(std::span<const Token> tokens, const Definitions& names);

// The value in the type of another, if it can stand for one.
std::optional<Parameter> convert(const Parameter& value, const Parameter& like);

}  // namespace lambent
