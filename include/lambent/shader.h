// Materials and skies that are written in GLSL. docs/materials.md describes the language.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "lambent/texture.h"

namespace lambent {

// A .wshader file with its includes.
struct Shader;

// A whole number serves as a float, and one number as all the parts of a vector.
using Parameter = std::variant<bool, int, float, Vec2, Vec3, Vec4, Texture>;
using Parameters = std::map<std::string, Parameter>;

// A `uniform` of a shader.
struct ParameterDescription {
    std::string name;
    Parameter initial;
    bool is_color = false;  // a texture that is one is read as sRGB
    bool is_hidden = false;
    std::optional<Vec2> range;
};

// Includes are looked for beside the file that names them, then in the project's folder, which is by default the
// current one. Only a file that cannot be read is an error here: one with mistakes fails when it is checked or drawn.
Asset<Shader> load_shader(const std::filesystem::path& file, const std::filesystem::path& project = {});
std::span<const ParameterDescription> parameters_of(const Shader& shader);
// A line for each: its declaration, then its hints.
std::string describe_parameters(const Shader& shader);

// Compiles it, with no device. The Error has a line of "file:line: message" for each mistake.
void check_shader(const Shader& shader);
// The whole fragment shader that it becomes.
std::string composed_glsl(const Shader& shader);
// The text of "mesh", "points", "lines", "sky", "sprite" or "ui", to start a fork from.
std::string built_in_shader(std::string_view kind);

}  // namespace lambent
