#include "assets/shader/rewrite.h"

#include <algorithm>
#include <array>
#include <utility>

#include "assets/shader/uniforms.h"
#include "core/text.h"

namespace lambent {
namespace {

using namespace std::string_view_literals;

struct Hook {
    std::string_view name;
    std::string_view types;  // of its result and its arguments
    std::string_view signature;
};

constexpr Hook hooks[] = {
    {"surface", "void SurfaceInput inout SurfaceOutput", "void surface(in SurfaceInput i, inout SurfaceOutput o)"},
    {"displace", "void VertexInput inout VertexOutput", "void displace(in VertexInput i, inout VertexOutput o)"},
    {"bxdf", "vec3 SurfaceOutput vec3 vec3", "vec3 bxdf(in SurfaceOutput s, vec3 viewDir, vec3 lightDir)"},
    {"ambientResponse", "vec3 SurfaceOutput vec3 vec3",
     "vec3 ambientResponse(in SurfaceOutput s, vec3 viewDir, vec3 standard)"},
    {"sky", "vec3 vec3 vec3", "vec3 sky(vec3 direction, vec3 standard)"},
    {"shape", "float vec3", "float shape(vec3 p)"},
};

// Do not add to these: a shader that already declares a new name of the engine's must go on meaning its own.
constexpr std::string_view reserved[] = {"SurfaceInput",
                                         "SurfaceOutput",
                                         "VertexInput",
                                         "VertexOutput",
                                         "DefaultSurface",
                                         "DefaultBxdf",
                                         "SampleNormalMap",
                                         "CookTorrance",
                                         "ShadowCalculation",
                                         "SampleEnvironment",
                                         "EnvironmentSpecularWeight",
                                         "SpecularOcclusion",
                                         "material",
                                         "time",
                                         "camPos",
                                         "camFront",
                                         "screenDimensions",
                                         "zNear",
                                         "zFar",
                                         "fogColor",
                                         "fogDensity",
                                         "fogStart",
                                         "debugMode",
                                         "PI",
                                         "MIN_ROUGHNESS",
                                         "main"};

constexpr std::array qualifiers{"const"sv, "in"sv, "lowp"sv, "mediump"sv, "highp"sv, "precise"sv};
constexpr std::array material_maps{"albedo"sv, "metallic"sv, "roughness"sv, "normal"sv, "ao"sv, "emissive"sv};

class Rewriter {
public:
    Rewriter(std::vector<Token> tokens, Shader& shader) : tokens_(std::move(tokens)), shader_(shader) {}

    void run() {
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            const std::string place = name_of(tokens_[i].source, shader_.files);
            within(place, [&] { read(i); });
        }
        if (shader_.has("displace") && !own_.contains("displaceBound")) {
            fail("{}: displace() needs the farthest that it moves a vertex, such as: const float displaceBound = 0.5;",
                 name_of(std::ranges::find(tokens_, "displace", &Token::text)->source, shader_.files));
        }
        write();
    }

private:
    // Past either end there is an empty token.
    const Token& at(std::size_t i) const {
        static const Token none;
        return i < tokens_.size() ? tokens_[i] : none;
    }

    std::span<Token> until(std::size_t first, std::string_view last) {
        const std::span rest = std::span(tokens_).subspan(first);
        const auto end = std::ranges::find(rest, last, &Token::text);
        if (end == rest.end()) fail("expected {}", last);
        return {rest.begin(), end + 1};
    }

    void declare(const std::string& name) {
        if (std::ranges::contains(reserved, name)) fail("\"{}\" is a name of the engine's; choose another", name);
        own_.insert(name);
    }

    void read_parameters(std::size_t i) {
        const std::span declaration = until(i, ";");
        for (ParameterDescription& parameter : read_uniforms(declaration.subspan(1), definitions_)) {
            if (std::ranges::contains(shader_.parameters, parameter.name, &ParameterDescription::name))
                fail("\"{}\" is declared twice", parameter.name);
            declare(parameter.name);
            if (std::holds_alternative<Texture>(parameter.initial)) samplers_.insert(parameter.name);
            shader_.parameters.push_back(std::move(parameter));
        }
        for (Token& token : declaration) token.text.clear();
    }

    void read_hook(std::size_t i, const Hook& hook) {
        std::vector<std::string> types{at(i - 1).text};
        const std::span arguments = until(i + 2, ")");
        for (std::size_t k = 0; k + 1 < arguments.size(); ++k) {
            if (arguments[k].is_word() && arguments[k + 1].is_word() &&
                !std::ranges::contains(qualifiers, arguments[k].text))
                types.push_back(arguments[k].text);
        }
        if (join(types, " ") == hook.types) {
            shader_.hooks.emplace(hook.name);
        } else if (hook.name != "sky" && hook.name != "shape") {  // a material may well have one of its own
            fail("it must be {}", hook.signature);
        }
    }

    // Outside all brackets, a name that follows a type or a comma is being declared.
    void read_declaration(std::size_t i) {
        const Token& before = at(i - 1);
        const std::string& after = at(i + 1).text;
        const bool follows_type =
            !before.in_directive && ((before.is_word() && !std::ranges::contains(qualifiers, before.text)) ||
                                     before == "]" || before == "," || (before == "}" && after != "["));
        if (!follows_type || after.size() != 1 || !"(=;,[{"sv.contains(after)) return;
        const std::string& name = at(i).text;
        declare(name);
        if (const auto* hook = std::ranges::find(hooks, name, &Hook::name); hook != std::end(hooks) && after == "(")
            read_hook(i, *hook);
        if (after == "=") {
            const std::span value = until(i + 2, ";");
            definitions_[name].assign_range(value.first(value.size() - 1));
        }
        if (name == "displaceBound")
            shader_.displace_bound = std::abs(ExpressionReader(definitions_[name], definitions_).scalar());
    }

    void read_macro(std::size_t i) {
        const std::span rest = std::span(tokens_).subspan(i + 1);
        own_.insert(at(i).text);
        definitions_[at(i).text].assign(rest.begin(), std::ranges::find_if(rest, &Token::starts_line));
    }

    // A texture parameter becomes a macro, so a variable or an argument of its name must keep clear of that.
    void read_inner(std::size_t i) {
        const Token& token = at(i);
        if (at(open_.back() - 2) == "struct" && !at(i + 1).is_word()) unprefixed_.insert(i);
        if (!samplers_.contains(token.text)) return;
        if (at(i - 1).is_word() && at(i - 1) != "return") {
            unprefixed_.insert(i);
            hidden_[token.text] = {at(i + 1) == "=" ? i + until(i, ";").size() : i, open_.size()};
        } else if (hidden_.contains(token.text) && i >= hidden_.at(token.text).from) {
            unprefixed_.insert(i);
        }
    }

    void read(std::size_t i) {
        const Token& token = tokens_[i];
        if (token.in_directive) {
            if (at(i - 1) == "define" && at(i - 2) == "#") read_macro(i);
            return;
        }
        if (token == "{" || token == "(" || token == "[") {
            open_.push_back(i);
        } else if (token == "}" || token == ")" || token == "]") {
            if (!open_.empty()) open_.pop_back();
        } else if (!open_.empty()) {
            read_inner(i);
        } else if (token == "layout") {
            for (Token& part : until(i, ")")) part.text.clear();
        } else if (token == "uniform") {
            read_parameters(i);
        } else if (token.is_word()) {
            read_declaration(i);
        }
        if (token == "}" || token == ";")
            std::erase_if(hidden_, [&](const auto& entry) { return entry.second.depth > open_.size(); });
    }

    // What only some stages have, or no struct can hold, goes by a macro of code/interface.glsl.
    std::string spell(std::size_t i) {
        const Token& token = tokens_[i];
        if (at(i - 1) == "." || (at(i - 1) == "#" && at(i - 1).starts_line) || unprefixed_.contains(i))
            return token.text;
        if (own_.contains(token.text)) return std::string(own_prefix) + token.text;
        if (token == "texture2D") return "texture";
        if (token == "gl_FragCoord" || token == "gl_FrontFacing") return "stage_" + token.text;
        if (token != "material" || at(i + 1) != "." || !std::ranges::contains(material_maps, at(i + 2).text))
            return token.text;
        tokens_[i + 1].text.clear();
        return "material_" + std::exchange(tokens_[i + 2].text, {}) + "_map";
    }

    void write() {
        for (std::size_t i = 0; i < tokens_.size(); ++i) {
            const Token& token = tokens_[i];
            if (token.starts_line || (token.source.line != shader_.lines.back().line && !token.in_directive)) {
                if (i > 0) shader_.glsl += '\n';
                shader_.lines.push_back(token.source);
            }
            if (token.follows_space) shader_.glsl += ' ';
            shader_.glsl += spell(i);
        }
    }

    std::vector<Token> tokens_;
    Shader& shader_;
    std::vector<std::size_t> open_;  // brackets
    Definitions definitions_;
    std::set<std::string> own_;
    std::set<std::string> samplers_;
    struct Scope {
        std::size_t from;
        std::size_t depth;
    };
    std::map<std::string, Scope> hidden_;  // samplers, by variables
    std::set<std::size_t> unprefixed_;     // those variables, and the members of structs
};

}  // namespace

void rewrite(std::vector<Token> tokens, Shader& shader) {
    Rewriter(std::move(tokens), shader).run();
}

std::string_view signature_of(std::string_view hook) {
    return std::ranges::find(hooks, hook, &Hook::name)->signature;
}

}  // namespace lambent
