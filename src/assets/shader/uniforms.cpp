#include "assets/shader/uniforms.h"

#include <algorithm>
#include <charconv>
#include <regex>

#include "core/math.h"
#include "core/text.h"

namespace lambent {
namespace {

Parameter initial_value(const Value& value, const Parameter& blank) {
    const std::vector<float> p(value.parts.begin(), value.parts.end());
    const Parameter given = std::holds_alternative<bool>(blank) && value.is_whole ? Parameter(p[0] != 0.0f)
                            : p.size() == 1                                       ? Parameter(p[0])
                            : p.size() == 2                                       ? Parameter(Vec2(p[0], p[1]))
                            : p.size() == 3 ? Parameter(Vec3(p[0], p[1], p[2]))
                                            : Parameter(Vec4(p[0], p[1], p[2], p[3]));
    if (value.is_whole && std::holds_alternative<int>(blank) && std::abs(p[0]) < 0x1p31f)
        return static_cast<int>(value.parts[0]);
    if (const std::optional<Parameter> converted = convert(given, blank)) return *converted;
    fail("a {} cannot start as a {}", parameter_types[blank.index()], parameter_types[given.index()]);
}

void read_hints(ParameterDescription& parameter, const std::string& comment) {
    const auto has = [](const std::string& words, const char* pattern) {
        return std::regex_search(words, std::regex(pattern));
    };
    const std::string hints = lowercase(comment.substr(0, 1000));
    const bool may_be_color = std::holds_alternative<Vec3>(parameter.initial) ||
                              std::holds_alternative<Vec4>(parameter.initial) ||
                              std::holds_alternative<Texture>(parameter.initial);
    parameter.is_color =
        may_be_color && (has(hints, R"(\bcolou?r\b)") || has(lowercase(parameter.name), "colou?r|tint"));
    parameter.is_hidden = has(hints, R"(\bhide\b)");
    static const std::regex range(R"(\brange\s*\(\s*([-+.\de]+)f?\s*,\s*([-+.\de]+)f?\s*\))");
    if (std::smatch match; std::regex_search(hints, match, range)) {
        Vec2 ends(0.0f);
        for (const int i : {0, 1})
            std::from_chars(&*match[i + 1].first + (*match[i + 1].first == '+'), &*match[i + 1].second, ends[i]);
        parameter.range = ends;
    }
}

}  // namespace

std::vector<ParameterDescription> read_uniforms(std::span<const Token> tokens, const Definitions& names) {
    const Parameter blanks[] = {false, 0, 0.0f, Vec2(0.0f), Vec3(0.0f), Vec4(0.0f), Texture{}};
    ExpressionReader reader(tokens, names);
    for (const char* precision : {"lowp", "mediump", "highp"}) reader.take(precision);
    const Token& type = reader.next();
    const auto* const known = std::ranges::find(parameter_types, type.text);
    if (known == std::end(parameter_types))
        fail("a parameter is one of {}, not \"{}\"", join(parameter_types), type.text);

    std::vector<ParameterDescription> parameters;
    do {
        const Token& name = reader.next();
        if (!name.is_word()) fail("expected a name before \"{}\"", name.text);
        if (reader.take("[")) fail("a parameter cannot be an array");
        ParameterDescription& parameter = parameters.emplace_back(name.text, blanks[known - parameter_types]);
        if (reader.take("=")) parameter.initial = initial_value(reader.value(), parameter.initial);
        read_hints(parameter, tokens.back().comment);
    } while (reader.take(","));
    reader.expect(";");
    return parameters;
}

std::optional<Parameter> convert(const Parameter& value, const Parameter& like) {
    if (value.index() == like.index()) return value;
    if (!std::holds_alternative<int>(value) && !std::holds_alternative<float>(value)) return std::nullopt;
    const float number =
        std::holds_alternative<int>(value) ? static_cast<float>(std::get<int>(value)) : std::get<float>(value);
    return std::visit(
        [&]<class T>(const T&) -> std::optional<Parameter> {
            if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, Texture>) {
                return std::nullopt;
            } else {
                if (std::is_same_v<T, int> && (number != std::trunc(number) || std::abs(number) >= 0x1p31f))
                    return std::nullopt;
                return T(number);
            }
        },
        like);
}

}  // namespace lambent
