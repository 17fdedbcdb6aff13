// Euler angles as FBX has them: in degrees, about fixed axes, in the order that RotationOrder names.
#pragma once

#include "lambent/math.h"

namespace lambent::fbx {

enum class RotationOrder { xyz, xzy, yzx, yxz, zxy, zyx };

DQuat rotation_of(const DVec3& degrees, RotationOrder order = RotationOrder::xyz);
DVec3 degrees_of(const DQuat& rotation, RotationOrder order);

}  // namespace lambent::fbx
