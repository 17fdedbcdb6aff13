#pragma once

#include "runtime/physics/world.h"

namespace lambent::physics {

// Keeps a constraint for each of the scene's Joints. One that cannot be made is a warning, and waits until it can.
class Joints {
public:
    explicit Joints(World& world) : world_(world) {}

    // After the bodies have been taken in.
    void take(const Scene& scene);
    void give(Scene& scene) const;

private:
    struct Made {
        Joint recipe;
        std::array<Entity, 2> bodies;  // the other, and its own
        // The joint's frame in each one's space, with the axis along X. So it keeps its zero when a body is made again.
        std::array<DMat4, 2> frames;
        float length = 0.0f;
        std::string fault;  // that has been warned of
    };

    void take(const Scene& scene, Entity entity, Made& made);
    JPH::TwoBodyConstraint* make_constraint(const Made& made) const;
    void drive(JPH::TwoBodyConstraint& constraint, const Joint& joint) const;
    // Of a joint's position, in one of Jolt's.
    float unit_of(const Joint& joint) const;

    World& world_;
    std::map<Entity, Made> made_;
};

}  // namespace lambent::physics
