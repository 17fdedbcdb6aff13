// The constant expressions that must be known before a shader is compiled: conditions, initialisers and bounds.
#pragma once

#include <map>
#include <span>

#include "assets/shader/tokens.h"

namespace lambent {

// A number or a vector. Whole numbers divide as GLSL's do, and a truth is 0 or 1.
struct Value {
    std::vector<double> parts;
    bool is_whole = false;
};

// What macros and constants stand for.
using Definitions = std::map<std::string, std::vector<Token>>;

// Errors give the cause; the caller adds the place.
class ExpressionReader {
public:
    ExpressionReader(std::span<const Token> tokens, const Definitions& names) : rest_(tokens), names_(names) {}

    bool take(std::string_view symbols);
    void expect(std::string_view symbol);
    const Token& next();

    Value value() { return binary(0); }
    // All that is left, as one number.
    double scalar();
    // The same for an #if, in which an unknown name is 0.
    bool condition();

private:
    Value binary(int least_rank);
    Value factor();
    Value named(const Token& name);
    Value arguments();

    std::span<const Token> rest_;
    const Definitions& names_;
    bool is_condition_ = false;
    int factors_ = 0;
};

// The engine's PI counts, so that a file which guards its own gives way.
inline bool is_defined(const std::string& name, const Definitions& names) {
    return names.contains(name) || name == "PI";
}

}  // namespace lambent
