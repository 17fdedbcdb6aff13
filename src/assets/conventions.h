// From a file's own axes and units to ours.
#pragma once

#include "lambent/components.h"

namespace lambent {

// Turns that axis to +Y, about the third one, and scales into metres.
inline Transform y_up_in_metres(UpAxis up, double metres_per_unit) {
    constexpr double half_root = 0.70710678118654752440;
    Transform transform{.scale = DVec3(metres_per_unit)};
    if (up == UpAxis::x) transform.rotation = {half_root, 0.0, 0.0, half_root};
    if (up == UpAxis::z) transform.rotation = {half_root, -half_root, 0.0, 0.0};
    return transform;
}

}  // namespace lambent
