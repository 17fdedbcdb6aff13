#include "assets/fbx/euler.h"

#include <array>
#include <cmath>

namespace lambent::fbx {
namespace {

std::array<int, 3> axes_of(RotationOrder order) {
    constexpr std::array<int, 3> axes[] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
    return axes[static_cast<int>(order)];
}

}  // namespace

DQuat rotation_of(const DVec3& degrees, RotationOrder order) {
    DQuat rotation(1.0, 0.0, 0.0, 0.0);
    for (const int axis : axes_of(order)) {
        if (degrees[axis] != 0.0) rotation = angleAxis(glm::radians(degrees[axis]), DMat3(1.0)[axis]) * rotation;
    }
    return rotation;
}

// Shoemake, "Euler Angle Conversion", Graphics Gems IV (1994).
DVec3 degrees_of(const DQuat& rotation, RotationOrder order) {
    const auto [i, j, k] = axes_of(order);
    const double parity = j == (i + 1) % 3 ? 1.0 : -1.0;
    const DMat3 m = mat3_cast(rotation);
    const double cosine = std::hypot(m[i][i], m[i][j]);
    const bool is_locked = cosine < 1e-9;
    DVec3 angles;
    angles[i] = is_locked ? std::atan2(-m[k][j], m[j][j]) : std::atan2(m[j][k], m[k][k]);
    angles[j] = std::atan2(-m[i][k], cosine);
    angles[k] = is_locked ? 0.0 : std::atan2(m[i][j], m[i][i]);
    return degrees(parity * angles);
}

}  // namespace lambent::fbx
