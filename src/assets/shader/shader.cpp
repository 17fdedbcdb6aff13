#include "assets/shader/shader.h"

#include <algorithm>

#include "assets/shader/preprocess.h"
#include "assets/shader/rewrite.h"
#include "assets/shader/uniforms.h"
#include "core/text.h"

namespace lambent {
namespace {

std::string initialiser_of(const Parameter& value) {
    return std::visit(
        [&]<class T>(const T& held) -> std::string {
            if constexpr (std::is_same_v<T, Texture>) {
                return "";
            } else if constexpr (std::is_arithmetic_v<T>) {
                return text(" = {}", held);
            } else {
                std::vector<std::string> parts(T::length());
                for (int i = 0; i < T::length(); ++i) parts[i] = text("{}", held[i]);
                return text(" = {}({})", parameter_types[value.index()], join(parts));
            }
        },
        value);
}

}  // namespace

Asset<Shader> load_shader(const std::filesystem::path& file, const std::filesystem::path& project) {
    return parse_shader(within(file.string(), [&] { return read_source(file); }), file, project);
}

Asset<Shader> parse_shader(std::string_view contents, const std::filesystem::path& file,
                           const std::filesystem::path& project) {
    Shader shader{{std::filesystem::absolute(file).lexically_normal()},
                  std::filesystem::absolute(project.empty() ? "." : project)};
    try {
        rewrite(read_tokens(contents, shader.project, shader.files), shader);
    } catch (const Error& error) {
        shader.fault = error.what();
    }
    const std::filesystem::path own = shader.files.front();
    return {make_asset(std::move(shader)).data, own};
}

void Shader::require(std::string_view hook) const {
    if (!fault.empty()) throw Error(fault);
    if (!has(hook)) fail("{}: there is no {}(); define {}", name_of({}, files), hook, signature_of(hook));
}

std::span<const ParameterDescription> parameters_of(const Shader& shader) {
    return shader.parameters;
}

std::string describe_parameters(const Shader& shader) {
    std::string lines;
    for (const auto& [name, initial, is_color, is_hidden, range] : shader.parameters) {
        lines += text("{} {}{}{}{}{}\n", parameter_types[initial.index()], name, initialiser_of(initial),
                      is_color ? "  color" : "", range ? text("  range({}, {})", range->x, range->y) : "",
                      is_hidden ? "  hide" : "");
    }
    return lines;
}

void check_parameter(const Shader& shader, const std::string& name, const Parameter& value) {
    const std::string file = shader.files.front().filename().string();
    const auto found = std::ranges::find(shader.parameters, name, &ParameterDescription::name);
    if (found == shader.parameters.end()) {
        std::vector<std::string> names;
        names.reserve(shader.parameters.size());
        for (const ParameterDescription& parameter : shader.parameters) names.push_back(parameter.name);
        fail("{} has no parameter \"{}\"{}", file, name,
             names.empty() ? "" : text("; did you mean \"{}\"?", nearest_word(name, names)));
    }
    if (!convert(value, found->initial))
        fail("\"{}\" of {} has the type {}, not {}", name, file, parameter_types[found->initial.index()],
             parameter_types[value.index()]);
}

bool has_alpha(const Image& image) {
    return std::ranges::any_of(image.pixels, [](const Rgba8& pixel) { return pixel.a < 250; });
}

AlphaMode alpha_mode_of(const Material& material, bool shader_sets_alpha) {
    if (material.alpha_mode != AlphaMode::automatic) return material.alpha_mode;
    if (material.alpha < 1.0f || shader_sets_alpha) return AlphaMode::blend;
    const Asset<Image>& image = material.base_color_texture.image;
    if (!image || !has_alpha(*image)) return AlphaMode::opaque;
    // If nearly all of it is clear or solid, it is a cut-out.
    const auto partial =
        std::ranges::count_if(image->pixels, [](const Rgba8& pixel) { return pixel.a > 25 && pixel.a < 230; });
    const auto clear = std::ranges::count_if(image->pixels, [](const Rgba8& pixel) { return pixel.a <= 25; });
    return clear > 0 && partial * 10 < std::ssize(image->pixels) ? AlphaMode::mask : AlphaMode::blend;
}

}  // namespace lambent
