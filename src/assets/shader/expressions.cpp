#include "assets/shader/expressions.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <numbers>
#include <utility>

#include "core/text.h"

namespace lambent {
namespace {

struct Operator {
    std::string_view symbols;
    int rank = 0;
    double (*apply)(double, double) = nullptr;
};

template <class Operation>
double apply(double a, double b) {
    return Operation()(a, b);
}

constexpr int first_arithmetic_rank = 4;
// A longer one comes before one that it starts with.
constexpr Operator operators[] = {{"||", 0, apply<std::logical_or<>>},
                                  {"&&", 1, apply<std::logical_and<>>},
                                  {"==", 2, apply<std::equal_to<>>},
                                  {"!=", 2, apply<std::not_equal_to<>>},
                                  {"<=", 3, apply<std::less_equal<>>},
                                  {">=", 3, apply<std::greater_equal<>>},
                                  {"<", 3, apply<std::less<>>},
                                  {">", 3, apply<std::greater<>>},
                                  {"+", 4, apply<std::plus<>>},
                                  {"-", 4, apply<std::minus<>>},
                                  {"*", 5, apply<std::multiplies<>>},
                                  {"/", 5, apply<std::divides<>>},
                                  {"%", 5, [](double a, double b) { return std::fmod(a, b); }}};

Value combine(const Value& a, const Value& b, double (*operation)(double, double)) {
    const auto [fewer, more] = std::minmax({a.parts.size(), b.parts.size()});
    if (fewer != 1 && fewer != more) fail("the vectors differ in length");
    Value result{{}, a.is_whole && b.is_whole};
    for (std::size_t i = 0; i < more; ++i) {
        const double part = operation(a.parts[i % a.parts.size()], b.parts[i % b.parts.size()]);
        if (!(std::abs(part) <= std::numeric_limits<float>::max())) fail("the value is not finite");
        result.parts.push_back(result.is_whole ? std::trunc(part) : part);
    }
    return result;
}

Value number(const std::string& digits) {
    const bool is_hex = lowercase(digits).starts_with("0x");
    double value = 0.0;
    const auto [end, error] = std::from_chars(digits.data() + (is_hex ? 2 : 0), digits.data() + digits.size(), value,
                                              is_hex ? std::chars_format::hex : std::chars_format::general);
    const std::string suffix = lowercase(end);
    if (error != std::errc() || (!suffix.empty() && suffix != "f" && suffix != "u"))
        fail("\"{}\" is not a number", digits);
    return {{value}, is_hex || digits.find_first_of(".eEfF") == std::string::npos};
}

}  // namespace

bool ExpressionReader::take(std::string_view symbols) {
    std::string ahead;
    for (std::size_t count = 0; count < rest_.size() && ahead.size() < symbols.size();) {
        ahead += rest_[count++].text;
        if (ahead != symbols) continue;
        rest_ = rest_.subspan(count);
        return true;
    }
    return false;
}

void ExpressionReader::expect(std::string_view symbol) {
    if (const Token& token = next(); token != symbol) fail("expected {} before \"{}\"", symbol, token.text);
}

const Token& ExpressionReader::next() {
    if (rest_.empty()) fail("the line ends too soon");
    return std::exchange(rest_, rest_.subspan(1))[0];
}

double ExpressionReader::scalar() {
    const Value all = value();
    if (!rest_.empty()) fail("\"{}\" cannot be worked out here", rest_[0].text);
    if (all.parts.size() != 1) fail("expected one number");
    return all.parts[0];
}

bool ExpressionReader::condition() {
    is_condition_ = true;
    return scalar() != 0.0;
}

Value ExpressionReader::binary(int least_rank) {
    for (Value left = factor();;) {
        const Operator* found = std::ranges::find_if(
            operators, [&](const Operator& one) { return one.rank >= least_rank && take(one.symbols); });
        if (found == std::end(operators)) return left;
        left = combine(left, binary(found->rank + 1), found->apply);
        left.is_whole |= found->rank < first_arithmetic_rank;
    }
}

Value ExpressionReader::arguments() {
    expect("(");
    Value all = value();
    while (take(",")) all.parts.append_range(value().parts);
    expect(")");
    return all;
}

Value ExpressionReader::factor() {
    if (++factors_ > 256) fail("the value is too long, or is defined by itself");
    if (take("+")) return factor();
    if (take("-")) return combine({{0.0}, true}, factor(), apply<std::minus<>>);
    if (take("!")) return combine({{0.0}, true}, factor(), apply<std::equal_to<>>);
    if (!rest_.empty() && rest_[0] == "(") return arguments();
    const Token& token = next();
    return token.is_number() ? number(token.text) : named(token);
}

Value ExpressionReader::named(const Token& name) {
    const auto truth = [](bool holds) { return Value{{holds ? 1.0 : 0.0}, true}; };
    if (name == "defined") {
        const bool has_brackets = take("(");
        const bool found = is_defined(next().text, names_);
        if (has_brackets) expect(")");
        return truth(found);
    }
    if (const auto found = names_.find(name.text); found != names_.end()) {
        const std::span outer = std::exchange(rest_, found->second);
        Value defined = value();
        if (!std::exchange(rest_, outer).empty()) fail("\"{}\" cannot be worked out here", name.text);
        return defined;
    }
    if (name == "__VERSION__") return {{460.0}, true};
    if (name == "true" || name == "false" || (is_condition_ && name.is_word())) return truth(name == "true");
    if (name == "PI") return {{std::numbers::pi}};
    if (name == "radians") return combine(arguments(), {{std::numbers::pi / 180}}, apply<std::multiplies<>>);
    if (name == "float") return {{arguments().parts[0]}};
    if (name == "int") return {{std::trunc(arguments().parts[0])}, true};
    if (name != "vec2" && name != "vec3" && name != "vec4")
        fail("a value here is made of numbers, vectors, constants, radians() and arithmetic, not \"{}\"", name.text);
    const std::size_t length = name.text[3] - '0';
    std::vector<double> parts = arguments().parts;
    if (parts.size() != 1 && parts.size() != length) fail("{} takes 1 or {} numbers", name.text, length);
    parts.resize(length, double{parts[0]});
    return {parts};
}

}  // namespace lambent
