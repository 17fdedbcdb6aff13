#include "assets/shader/uniforms.h"

#include <algorithm>
#include <charconv>
#include <regex>

#include "core/math.h"
#include "core/text.h"

namespace lambent {
namespace {

// A number or a vector. Whole numbers divide as GLSL's do.
struct Value {
    std::vector<double> parts;
    bool is_whole = false;
};

class Reader {
public:
    explicit Reader(std::span<const Token> tokens) : rest_(tokens) {}

    bool at_end() const { return rest_.empty(); }
    bool take(std::string_view symbol) {
        if (at_end() || rest_[0] != symbol) return false;
        next();
        return true;
    }
    const Token& next() {
        if (at_end()) fail("the declaration ends too soon");
        return std::exchange(rest_, rest_.subspan(1))[0];
    }
    void expect(std::string_view symbol) {
        if (const Token& token = next(); token != symbol) fail("expected {} before \"{}\"", symbol, token.text);
    }

    Value sum() {
        for (Value value = product();;) {
            if (take("+")) {
                value = combine(value, product(), std::plus());
            } else if (take("-")) {
                value = combine(value, product(), std::minus());
            } else {
                return value;
            }
        }
    }

private:
    template <class Operation>
    static Value combine(const Value& a, const Value& b, const Operation& operation) {
        const std::size_t count = std::max(a.parts.size(), b.parts.size());
        if (std::min(a.parts.size(), b.parts.size()) != 1 && a.parts.size() != b.parts.size())
            fail("the vectors differ in length");
        Value result{{}, a.is_whole && b.is_whole};
        for (std::size_t i = 0; i < count; ++i) {
            const double part = operation(a.parts[i % a.parts.size()], b.parts[i % b.parts.size()]);
            if (!(std::abs(part) <= std::numeric_limits<float>::max())) fail("the value is not finite");
            result.parts.push_back(result.is_whole ? std::trunc(part) : part);
        }
        return result;
    }

    Value product() {
        for (Value value = factor();;) {
            if (take("*")) {
                value = combine(value, factor(), std::multiplies());
            } else if (take("/")) {
                value = combine(value, factor(), std::divides());
            } else {
                return value;
            }
        }
    }

    Value arguments() {
        expect("(");
        Value all = sum();
        while (take(",")) all.parts.append_range(sum().parts);
        expect(")");
        return all;
    }

    static Value number(const std::string& digits) {
        const bool is_hex = lowercase(digits).starts_with("0x");
        double value = 0.0;
        const auto [end, error] = std::from_chars(digits.data() + (is_hex ? 2 : 0), digits.data() + digits.size(),
                                                  value, is_hex ? std::chars_format::hex : std::chars_format::general);
        const std::string suffix = lowercase(end);
        if (error != std::errc() || (!suffix.empty() && suffix != "f" && suffix != "u"))
            fail("\"{}\" is not a number", digits);
        return {{value}, is_hex || digits.find_first_of(".eEfF") == std::string::npos};
    }

    Value factor() {
        if (++factors_ > 256) fail("the value is too long");
        if (take("+")) return factor();
        if (take("-")) return combine({{0.0}, true}, factor(), std::minus());
        if (!at_end() && rest_[0] == "(") return arguments();
        const Token& token = next();
        if (token.is_number()) return number(token.text);
        if (token == "true" || token == "false") return {{token == "true" ? 1.0 : 0.0}, true};
        if (token == "PI") return {{std::numbers::pi}};
        if (token == "radians") return combine(arguments(), {{std::numbers::pi / 180}}, std::multiplies());
        if (token == "float") return {{arguments().parts[0]}};
        if (token == "int") return {{std::trunc(arguments().parts[0])}, true};
        if (token != "vec2" && token != "vec3" && token != "vec4")
            fail("a value is made of numbers, vectors, PI, radians() and + - * /, not \"{}\"", token.text);
        const std::size_t length = token.text[3] - '0';
        std::vector<double> parts = arguments().parts;
        if (parts.size() != 1 && parts.size() != length) fail("{} takes 1 or {} numbers", token.text, length);
        parts.resize(length, parts[0]);
        return {parts};
    }

    std::span<const Token> rest_;
    int factors_ = 0;
};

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

std::vector<ParameterDescription> read_uniforms(std::span<const Token> tokens) {
    const Parameter blanks[] = {false, 0, 0.0f, Vec2(0.0f), Vec3(0.0f), Vec4(0.0f), Texture{}};
    Reader reader(tokens);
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
        if (reader.take("=")) parameter.initial = initial_value(reader.sum(), parameter.initial);
        read_hints(parameter, tokens.back().comment);
    } while (reader.take(","));
    reader.expect(";");
    return parameters;
}

float read_number(std::span<const Token> tokens) {
    Reader reader(tokens);
    const Value value = reader.sum();
    if (value.parts.size() != 1 || !reader.at_end()) fail("expected one number");
    return static_cast<float>(value.parts[0]);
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
