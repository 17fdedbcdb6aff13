// One number as a function of time, in seconds.
#pragma once

#include "assets/fbx/document.h"

namespace lambent::fbx {

// Times at which a function may have a corner, and those at which it may jump.
struct Breaks {
    std::vector<double> corners;
    std::vector<double> jumps;
};

struct Curve {
    enum class Shape { step, step_next, linear, cubic };
    // A Bezier handle. Its weight is how far it reaches, as a fraction of the time between the two keys.
    struct Handle {
        double slope = 0.0;
        double weight = 1.0 / 3.0;
    };
    struct Key {
        double time = 0.0;
        double value = 0.0;
        Shape shape = Shape::linear;  // of the way to the next key
        Handle in;
        Handle out;
    };
    // The values are the letters that a file has.
    enum class Mode : char { constant = 'C', slope = 'K', repeat = 'R', mirror = 'M', accumulate = 'A' };
    struct Extrapolation {
        Mode mode = Mode::constant;
        double cycles = std::numeric_limits<double>::infinity();  // after which it holds still
    };

    std::vector<Key> keys;  // at least one, in order
    Extrapolation before;
    Extrapolation after;

    double at(double time) const;
    bool is_constant() const;
    void add_breaks(const Document& document, double start, double stop, Breaks& breaks) const;
};

// From an AnimationCurve, or a Channel of a version before 7000. Nothing if it has no keys.
std::optional<Curve> read_curve(const Document& document, const Record& record);

}  // namespace lambent::fbx
