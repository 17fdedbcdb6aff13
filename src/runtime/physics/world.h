// Jolt's world, and the way between its terms and the scene's.
#pragma once

// clang-format off
#include <Jolt/Jolt.h>
// clang-format on
#include <Jolt/Core/JobSystem.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "lambent/physics.h"

namespace lambent::physics {

inline constexpr JPH::ObjectLayer fixed_layer = 0;
inline constexpr JPH::ObjectLayer moving_layer = 1;

inline JPH::Vec3 to_jolt(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}
inline JPH::Quat to_jolt(const DQuat& rotation) {
    const Quat unit(normalize(rotation));
    return {unit.x, unit.y, unit.z, unit.w};
}
inline Vec3 from_jolt(JPH::Vec3Arg vector) {
    return {vector.GetX(), vector.GetY(), vector.GetZ()};
}
inline DQuat from_jolt(JPH::QuatArg rotation) {
    return normalize(DQuat(rotation.GetW(), rotation.GetX(), rotation.GetY(), rotation.GetZ()));
}

// A body's user data is its entity.
class World {
public:
    explicit World(double units);

    const double units_per_meter;
    // Of places, lengths and velocities.
    JPH::Vec3 in_metres(const DVec3& vector) const { return to_jolt(Vec3(vector / units_per_meter)); }
    float in_metres(float length) const { return static_cast<float>(length / units_per_meter); }
    DVec3 in_units(JPH::Vec3Arg vector) const { return DVec3(from_jolt(vector)) * units_per_meter; }

    void step(float seconds);
    JPH::BodyInterface& bodies() { return system.GetBodyInterfaceNoLock(); }
    // What sleeps on a body would otherwise not notice it go.
    void wake_around(JPH::BodyID body);

    std::unique_ptr<JPH::TempAllocator> scratch;
    JPH::PhysicsSystem system;

private:
    std::unique_ptr<JPH::JobSystem> jobs_;
    bool has_overflowed_ = false;
};

}  // namespace lambent::physics
