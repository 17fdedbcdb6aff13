// A take, or animation stack: layers of curves that drive objects' properties.
#pragma once

#include <memory>

#include "assets/fbx/curve.h"
#include "assets/fbx/euler.h"

namespace lambent::fbx {

// Up to three numbers, each of which has a curve or a fixed value.
struct Curves {
    DVec3 fixed{0.0};
    std::array<std::shared_ptr<const Curve>, 3> components;

    DVec3 at(double time) const;
    bool is_constant() const;
};

// What one layer says of one property.
struct Track {
    enum class Blend { add, replace, mix };

    Curves curves;
    Blend blend = Blend::replace;
    Curves weight{DVec3(100.0)};  // percent
    bool composes = false;        // rotations turn and scales multiply, where otherwise each number blends by itself
};

// A property as a function of time. It must not outlive its take.
struct Signal {
    DVec3 rest{0.0};
    std::span<const Track> tracks;       // from the bottom layer up; none if it is constant
    std::optional<RotationOrder> order;  // if it is a rotation
    bool is_driven = false;              // the take sets it, if only to a constant

    DVec3 at(double time) const;
    double number_at(double time) const { return at(time).x; }
};

// A take that has no tracks leaves everything at rest.
struct Take {
    std::string name;
    double start = 0.0;
    double stop = 0.0;
    std::map<std::pair<const Object*, std::string_view>, std::vector<Track>> tracks;

    Signal signal(const Object& object, std::string_view property, double fallback,
                  std::optional<RotationOrder> order = std::nullopt) const;
};

std::vector<Take> read_takes(const Document& document);

}  // namespace lambent::fbx
