// Composes a user's shader with the engine's, and compiles that.
#pragma once

#include <map>

#include "assets/shader/shader.h"
#include "gpu/capabilities.h"

namespace lambent {

// The part of every composition that is the user's. Two shaders that agree in it can share their pipelines.
// With another prefix, it can stand beside other users' shaders. load_PREFIXparameters() fills its uniforms.
std::string own_glsl(const Shader& shader, std::string_view prefix = own_prefix);

// What else a composition may have.
struct Extras {
    std::string preamble;
    std::map<std::string, std::string> includes;  // by name; they come before the engine's files and the user's
    bool generates_rays = false;                  // a compute shader becomes the first stage of a ray-tracing pipeline
    bool is_spirv_1_3 = false;                    // the last version that wgpu reads
    bool is_built_in = false;                     // it has no user's code, and no place for any

    auto operator<=>(const Extras&) const = default;
};

// A built-in shader with the user's hooks; empty if it calls none of them. Results are cached on disk.
std::vector<std::uint32_t> compile_with(const Shader& shader, const Extras& extras, std::string_view stage);

// Defines a LACKS_ macro for each feature that shaders use and the device does not have. base/shared.h lists them.
std::string preamble_for(const gpu::OptionalFeatures& device);
// Compiles as compile_with does, for that device. A mistake is thrown, unless something else is to be done with it.
gpu::ShaderSet::Source source_for(const gpu::OptionalFeatures& device, const Shader& shader, Extras extras,
                                  std::function<void(const Error&)> on_failure = {});

// The words of the table that a parameter takes.
constexpr std::uint32_t words_of(const Parameter& parameter) {
    constexpr std::uint32_t words[] = {1, 1, 1, 2, 3, 4, 1};
    return words[parameter.index()];
}

}  // namespace lambent
