#include "render/base/code/compiler.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <list>
#include <ranges>
#include <regex>

#include "assets/shader/uniforms.h"
#include "core/disk_cache.h"
#include "core/text.h"
#include "render/base/built_in_shaders.h"

namespace lambent {
namespace {

// The user's lines are source string 100, and so are found in the compiler's messages.
constexpr std::string_view own_line_mark = "#line 1 100\n";

std::string_view source_named(std::string_view name) {
    const auto found = std::ranges::find(shader_sources(), name, &ShaderSource::name);
    return found == shader_sources().end() ? "" : found->text;
}

class Composer : public glslang::TShader::Includer {
public:
    Composer(const Shader& shader, std::string_view stage, const Extras& extras)
        : includes_(extras.includes),
          source_(file_named(text("render/{}", stage))),
          compiler_(extras.generates_rays       ? EShLangRayGen
                    : stage.ends_with(".vert")  ? EShLangVertex
                    : stage.ends_with(".mesh")  ? EShLangMesh
                    : stage.ends_with(".task")  ? EShLangTask
                    : stage.ends_with(".rchit") ? EShLangClosestHit
                    : stage.ends_with(".rmiss") ? EShLangMiss
                    : stage.ends_with(".comp")  ? EShLangCompute
                                                : EShLangFragment) {
        static const bool started = glslang::InitializeProcess();
        if (!started) throw Error("the GLSL compiler did not start", Error::Kind::device);
        includes_.try_emplace("yours.glsl", own_glsl(shader));
        preamble_ += extras.preamble;
        if (!extras.is_built_in) preamble_ += "#define CODED\n";
        for (const std::string& hook : shader.hooks) preamble_ += text("#define CODED_{}\n", hook);
        compiler_.setStrings(&source_pointer_, 1);
        compiler_.setPreamble(preamble_.c_str());
        compiler_.setEnvInput(glslang::EShSourceGlsl, compiler_.getStage(), glslang::EShClientVulkan, 100);
        compiler_.setEnvClient(glslang::EShClientVulkan,
                               extras.is_spirv_1_3 ? glslang::EShTargetVulkan_1_1 : glslang::EShTargetVulkan_1_3);
        compiler_.setEnvTarget(glslang::EShTargetSpv,
                               extras.is_spirv_1_3 ? glslang::EShTargetSpv_1_3 : glslang::EShTargetSpv_1_6);
    }

    IncludeResult* includeLocal(const char* name, const char* /*includer*/, std::size_t /*depth*/) override {
        const std::string_view found = file_named(name);
        return &results_.emplace_back(found.empty() ? "" : name, found.data(), found.size(), nullptr);
    }
    void releaseInclude(IncludeResult* /*result*/) override {}

    std::string preprocess() {
        std::string glsl;
        if (!compiler_.preprocess(GetDefaultResources(), 460, ENoProfile, false, false, rules, &glsl, *this))
            throw Error(compiler_.getInfoLog());
        return glsl;
    }

    std::vector<std::uint32_t> compile() {
        if (!compiler_.parse(GetDefaultResources(), 460, false, rules, *this)) throw Error(compiler_.getInfoLog());
        glslang::TProgram program;
        program.addShader(&compiler_);
        if (!program.link(rules)) throw Error(program.getInfoLog());
        std::vector<std::uint32_t> spirv;
        glslang::GlslangToSpv(*program.getIntermediate(compiler_.getStage()), spirv);
        return spirv;
    }

private:
    static constexpr auto rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);

    std::string_view file_named(const std::string& name) const {
        return includes_.contains(name) ? includes_.at(name) : source_named(name);
    }

    std::map<std::string, std::string> includes_;
    std::string source_;
    const char* source_pointer_ = source_.c_str();
    std::string preamble_ = "#extension GL_GOOGLE_include_directive : require\n";
    glslang::TShader compiler_;
    std::list<IncludeResult> results_;
};

// The compiler's errors, in the user's files and with the user's names.
std::string translate(const std::string& log, const Shader& shader) {
    if (shader.lines.empty()) return log;
    static const std::regex form(R"(ERROR: (?:(\S+):(\d+): )?(?:'' : +)?(.*\S))");
    static const std::regex prefix{std::string(own_prefix)};
    std::vector<std::string> messages;
    for (std::sregex_iterator match(log.begin(), log.end(), form); match != std::sregex_iterator(); ++match) {
        const std::string cause = std::regex_replace(match->str(3), prefix, "");
        // The compiler stops at a mistake by cutting its input short, and then complains of that.
        if (!messages.empty() &&
            (cause.contains("compilation terminated") || cause.contains("compilation errors") ||
             cause.contains("syntax error") || cause.contains("cannot be preceded by another token")))
            break;
        // One that shows only in the engine's code, such as a brace left open, is put at the end of the user's.
        const std::size_t line = match->str(1) == "100" ? std::stoul(match->str(2)) : shader.lines.size();
        messages.push_back(
            text("{}: {}", name_of(shader.lines[std::clamp(line, 1uz, shader.lines.size()) - 1], shader.files), cause));
    }
    return join(messages, "\n");
}

template <class Result>
Result compose(const Shader& shader, std::string_view stage, Result (Composer::*work)(), const Extras& extras = {}) {
    try {
        Composer composer(shader, stage, extras);
        return (composer.*work)();
    } catch (const Error& error) {
        if (error.kind() != Error::Kind::input) throw;
        throw Error(translate(error.what(), shader));
    }
}

std::vector<std::uint32_t> compile_cached(const Shader& shader, const Extras& extras, std::string_view stage) {
    static const std::size_t engine = [] {
        const auto [major, minor, patch, flavor] = glslang::GetVersion();
        std::string all = text("{}.{}.{}", major, minor, patch);
        for (const ShaderSource& source : shader_sources()) all += source.text;
        return std::hash<std::string>()(all);
    }();
    std::string key = text("{} {} {} {} {} {} {}", engine, stage, extras.is_spirv_1_3, extras.is_built_in,
                           extras.generates_rays, extras.preamble, own_glsl(shader));
    for (const std::string& included : std::views::values(extras.includes)) key += included;
    return cached_on_disk(text("shaders/{:016x}.spv", std::hash<std::string>()(key)), key,
                          [&] { return compose(shader, stage, &Composer::compile, extras); });
}

// The built-in shader that shows whether a user's has mistakes.
std::string_view main_stage_of(const Shader& shader) {
    shader.require(shader.has("sky") ? "sky" : shader.has("shape") ? "shape" : "surface");
    return shader.has("surface") ? "raster/forward.frag" : "features/sky/background.frag";
}

}  // namespace

// Vulkan has no loose uniforms. Each becomes a variable that is filled from the table, or a macro if it is a texture.
std::string own_glsl(const Shader& shader, std::string_view prefix) {
    std::string declarations;
    std::string loads;
    for (std::uint32_t word = 0; const ParameterDescription& parameter : shader.parameters) {
        const std::string name = std::string(own_prefix) + parameter.name;
        const std::string_view type = parameter_types[parameter.initial.index()];
        if (std::holds_alternative<Texture>(parameter.initial)) {
            declarations += text("#define {} texture_at(parameter_word({}))\n", name, word);
        } else {
            declarations += text("{} {};\n", type, name);
            loads += text("    {} = parameter_{}({});\n", name, type, word);
        }
        word += words_of(parameter.initial);
    }
    const std::string glsl = text("{}void load_{}parameters() {{\n{}}}\n{}{}\n", declarations, own_prefix, loads,
                                  own_line_mark, shader.glsl);
    return glsl | std::views::split(own_prefix) | std::views::join_with(prefix) | std::ranges::to<std::string>();
}

std::vector<std::uint32_t> compile_with(const Shader& shader, const Extras& extras, std::string_view stage) {
    const bool moves_vertices = (stage == "raster/indexed.vert" || stage.ends_with(".mesh")) && shader.has("displace");
    if (!moves_vertices && !stage.ends_with(".frag") && !stage.ends_with(".comp")) return {};
    return compile_cached(shader, extras, stage);
}

std::string preamble_for(const gpu::OptionalFeatures& device) {
    std::string preamble;
    for (const auto& [name, has] : {std::pair{"ADDRESSES", device.addresses},
                                    {"INT64_ATOMICS", device.int64_atomics},
                                    {"SUBGROUPS", device.subgroups},
                                    {"TEXTURE_ARRAY", device.texture_array},
                                    {"WIREFRAME", device.wireframe},
                                    {"POINT_SIZES", device.point_sizes},
                                    {"FLOAT32_BLENDING", device.float32_blending}}) {
        if (!has) preamble += text("#define LACKS_{}\n", name);
    }
    return preamble;
}

gpu::ShaderSet::Source source_for(const gpu::OptionalFeatures& device, const Shader& shader, Extras extras,
                                  std::function<void(const Error&)> on_failure) {
    extras.preamble += preamble_for(device);
    extras.is_spirv_1_3 = !device.scalar_layout;
    if (!on_failure) on_failure = [](const Error& error) { throw error; };
    return {std::bind_front(compile_with, shader, std::move(extras)), std::move(on_failure)};
}

gpu::ShaderLibrary built_in_shaders() {
    return {precompiled_shaders(), [](const gpu::Capabilities& device, std::string_view stage) {
                const Extras extras{
                    .preamble = preamble_for(device), .is_spirv_1_3 = !device.scalar_layout, .is_built_in = true};
                return extras.preamble.empty() ? std::vector<std::uint32_t>() : compile_cached({}, extras, stage);
            }};
}

void check_shader(const Shader& shader) {
    for (const std::string_view stage : {main_stage_of(shader), std::string_view("raster/indexed.vert")})
        compile_with(shader, {}, stage);
}

std::string composed_glsl(const Shader& shader) {
    const std::string glsl = compose(shader, main_stage_of(shader), &Composer::preprocess);
    std::string lines;
    for (const auto line : std::views::split(glsl, '\n')) {
        if (std::string_view(line).find_first_not_of(' ') != std::string_view::npos) lines.append_range(line) += '\n';
    }
    return lines;
}

std::string built_in_shader(std::string_view kind) {
    const std::string_view found = source_named(text("render/shading/defaults/{}.wshader", kind));
    if (found.empty())
        throw Error(text("\"{}\" is not one of mesh, points, lines, sky, sprite, ui", kind), Error::Kind::usage);
    return std::string(found);
}

}  // namespace lambent
