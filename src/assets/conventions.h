// From a file's own axes and units to ours.
#pragma once

#include "core/text.h"
#include "lambent/components.h"

namespace lambent {

// By the names that 3MF, AMF and IFC have for them.
inline double metres_in(std::string_view unit) {
    constexpr std::pair<std::string_view, double> units[] = {
        {"micron", 1e-6},   {"millimeter", 1e-3}, {"centimeter", 1e-2}, {"meter", 1.0},
        {"inch", 0.0254},   {"foot", 0.3048},     {"feet", 0.3048},     {"yard", 0.9144},
        {"mile", 1609.344}, {"millimetre", 1e-3}, {"centimetre", 1e-2}, {"metre", 1.0}};
    for (const auto& [name, metres] : units) {
        if (lowercase(unit).starts_with(name)) return metres;
    }
    fail("\"{}\" is not a unit of length", unit.substr(0, 40));
}

// Turns that axis to +Y, about Z for X and else about X, and scales into metres.
inline Transform y_up_in_metres(UpAxis up, double metres_per_unit) {
    constexpr double half_root = 0.70710678118654752440;
    Transform transform{.scale = DVec3(metres_per_unit)};
    if (up == UpAxis::x) transform.rotation = {half_root, 0.0, 0.0, half_root};
    if (up == UpAxis::minus_y) transform.rotation = {0.0, 1.0, 0.0, 0.0};
    if (up == UpAxis::z) transform.rotation = {half_root, -half_root, 0.0, 0.0};
    return transform;
}

}  // namespace lambent
