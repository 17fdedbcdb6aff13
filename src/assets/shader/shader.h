#pragma once

#include <set>

#include "assets/shader/tokens.h"
#include "lambent/material.h"

namespace lambent {

// Goes before each name that a shader declares outside functions, so that none can clash with the engine's inner ones.
inline constexpr std::string_view own_prefix = "yours_";

struct Shader {
    Files files;  // its own, then all where it looked for includes
    std::filesystem::path project;
    std::string fault;  // if it is not empty, the rest is incomplete

    std::vector<ParameterDescription> parameters;
    std::string glsl;               // with its names prefixed and its uniforms taken out
    std::vector<SourceLine> lines;  // where each line of that came from
    std::set<std::string, std::less<>> hooks;
    float displace_bound = 0.0f;  // metres

    bool has(std::string_view hook) const { return hooks.contains(hook); }
    // Throws its fault, or if it lacks the hook.
    void require(std::string_view hook) const;
};

// Throws unless the shader has a parameter of that name, which can take the value.
void check_parameter(const Shader& shader, const std::string& name, const Parameter& value);

// Whether any pixel is noticeably less than solid.
bool has_alpha(const Image& image);
// Never automatic.
AlphaMode alpha_mode_of(const Material& material, bool shader_sets_alpha = false);

}  // namespace lambent
