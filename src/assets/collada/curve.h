#pragma once

#include "assets/collada/document.h"

namespace lambent::collada {

// A <sampler>: some numbers over time.
class Curve {
public:
    // `width` is how many numbers its target takes.
    Curve(const Document& document, Element sampler, std::size_t width);

    bool empty() const { return times_.empty(); }
    // Writes as many numbers as both have. The ends hold outside the keys.
    void sample(double time, std::span<double> out) const;
    // Adds times between which a straight line follows the curve. `angle` is the column that holds degrees, if any.
    void add_times(std::optional<std::size_t> angle, std::vector<double>& times) const;

private:
    enum class Kind { linear, step, bezier, hermite };

    // The inner control point after a key or before it, as a time and a value.
    glm::dvec2 handle(std::size_t segment, bool is_end, std::size_t column) const;

    const Document* document_;
    std::vector<double> times_;
    std::vector<Kind> kinds_;  // of the segment after each key
    Table values_;
    Table in_tangents_;
    Table out_tangents_;
};

}  // namespace lambent::collada
