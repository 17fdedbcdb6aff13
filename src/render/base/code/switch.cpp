#include "render/base/code/switch.h"

#include "core/text.h"

namespace lambent {
namespace {

struct Switch {
    std::string_view hook;  // that a shader has if it has this function
    std::string_view signature;
    std::string_view body;  // of a case; {} is the program's prefix
    std::string_view otherwise;
};

constexpr Switch switches[] = {{"surface", "void load_yours_parameters()", "load_{}parameters(); return;", ""},
                               {"surface", "void yours_surface(SurfaceInput i, inout SurfaceOutput o)",
                                "{}surface(i, o); return;", "DefaultSurface(i, o);"},
                               {"bxdf", "bool has_own_bxdf(uint index)", "return true;", "return false;"},
                               {"bxdf", "vec3 yours_bxdf(SurfaceOutput s, vec3 v, vec3 l)", "return {}bxdf(s, v, l);",
                                "return DefaultBxdf(s, v, l);"},
                               {"ambientResponse", "vec3 yours_ambientResponse(SurfaceOutput s, vec3 v, vec3 standard)",
                                "return {}ambientResponse(s, v, standard);", "return standard;"}};

std::string prefix_of(std::uint32_t program) {
    return text("yours{}_", program);
}

}  // namespace

Extras switch_between(const std::map<std::uint32_t, const Shader*>& programs) {
    Extras extras;
    if (programs.empty()) return extras;
    std::string& glsl = extras.includes["yours.glsl"];
    for (const auto& [program, shader] : programs) glsl += own_glsl(*shader, prefix_of(program));
    for (const auto& [hook, signature, body, otherwise] : switches) {
        std::string cases;
        for (const auto& [program, shader] : programs) {
            const std::string prefix = prefix_of(program);
            if (shader->has(hook))
                cases += text("case {}: {}\n", program, format_erased(body, std::make_format_args(prefix)));
        }
        if (cases.empty()) continue;
        extras.preamble += text("#define CODED_{}\n", hook);
        glsl +=
            text("{} {{\nswitch ({}) {{\n{}}}\n{}\n}}\n", signature,
                 signature.contains("index") ? "materials[index].program" : "own_material.program", cases, otherwise);
    }
    return extras;
}

}  // namespace lambent
