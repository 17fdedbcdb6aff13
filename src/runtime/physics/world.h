// Jolt's world, and the way between its terms and the scene's.
#pragma once

// clang-format off
#include <Jolt/Jolt.h>
// clang-format on
#include <Jolt/Core/JobSystem.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <set>

#include "lambent/physics.h"
#include "runtime/physics/layers.h"

namespace lambent::physics {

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

    // Of a RigidBody. Removing it removes its constraints.
    JPH::Body& add_body(Entity entity, const JPH::BodyCreationSettings& settings);
    void remove_body(Entity entity);
    JPH::Body* body_of(Entity entity) const { return bodies_.contains(entity) ? bodies_.at(entity) : nullptr; }

    // Of the entity that has the Joint.
    void add_constraint(Entity entity, JPH::TwoBodyConstraint* constraint, bool collides);
    void remove_constraint(Entity entity);
    JPH::TwoBodyConstraint* constraint_of(Entity entity) const;
    bool is_jointed(Entity body) const { return joints_of_body_.contains(body); }
    // Whether a joint between them keeps them from colliding.
    bool pass_through(Entity first, Entity second) const { return passing_.contains(std::minmax(first, second)); }

    std::unique_ptr<JPH::TempAllocator> scratch;
    Layers layers;
    JPH::PhysicsSystem system;

private:
    struct Tie {
        JPH::Ref<JPH::TwoBodyConstraint> constraint;
        std::pair<Entity, Entity> bodies;
        bool collides = false;
    };

    std::map<Entity, JPH::Body*> bodies_;
    std::map<Entity, Tie> ties_;
    std::map<Entity, std::set<Entity>> joints_of_body_;
    std::multiset<std::pair<Entity, Entity>> passing_;
    std::unique_ptr<JPH::JobSystem> jobs_;
    bool has_overflowed_ = false;
};

}  // namespace lambent::physics
